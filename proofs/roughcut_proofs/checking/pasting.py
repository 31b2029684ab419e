"""A counterexample as a test that fails now, and passes once the function is mended."""

import json

from .calls import Fault, name_of
from .comparison import Comparison, module_of
from .families import Form
from .trials import Counterexample


def regression_test(check: Comparison, found: Counterexample) -> str:
    name, expected = name_of(check.function), found.finding.values.get("expected")
    imports = [f"from {module_of(check.function)} import {name}"]
    is_plain_equality = (
        found.finding.fault is Fault.WRONG_VALUE
        and type(expected) in (int, set)
        and not check.options.tolerance
        and not any(parameter.is_keyword for parameter in check.family.parameters)
    )
    if is_plain_equality:
        arguments, _ = check.family.arguments(found.instance, Form(check.options.form))
        body = [f"assert {name}({', '.join(map(repr, arguments))}) == {expected!r}"]
    else:
        against = repr(check.against)
        if callable(check.against):
            other = name_of(check.against)
            against = f"old_{other}" if other == name else other
            alias = f" as {against}" * (other == name)
            imports.append(f"from {module_of(check.against)} import {other}{alias}")
        imports.append("from roughcut_proofs.testing import assert_agrees")
        body = _assertion(check, found, f"{name}, against={against}")
    title = f"test_{name.strip('<>')}_on_{found.instance['size']}_{check.family.unit}"
    return "\n".join([*imports, "", f"def {title}():", *(f"    {line}" for line in body)])


def _assertion(check: Comparison, found: Counterexample, subjects: str) -> list[str]:
    """The helper, which also notices a crash, a hang, a wrong type or a changed argument."""
    implied = {"size"} if check.family.segmentations else set()
    case = {key: value for key, value in found.instance.items() if key not in implied}
    form = check.options.form if check.options.form != Form.CUTS else None
    options = {"like": check.options.like, "form": form, "tolerance": check.options.tolerance}
    given = "".join(f", {key}={value!r}" for key, value in options.items() if value)
    return [f"case = {json.dumps(case)}", f"assert_agrees({subjects}, on=case{given})"]
