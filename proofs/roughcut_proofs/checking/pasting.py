"""A counterexample as a test that fails now, and passes once the function is mended."""

import json

from .calls import Fault, are_equal
from .comparison import Comparison
from .forms import Form
from .loading import import_path
from .options import CheckOptions
from .trials import Counterexample, Function

LONGEST_WRITTEN_OUT = 40
"""Tokens. A longer input is shorter as cuts than with an entry for each token."""


def _imported(function: Function, taken: str = "") -> tuple[str, str]:
    """A line that imports the function, and what it is then called."""
    module, name = import_path(function)
    if not all(part.isidentifier() for part in f"{module}.{name}".split(".")):
        alias = "old_function" if taken else "function"
        return f"{alias} = ...  # {name}, which cannot be imported from {module}", alias
    first = name.partition(".")[0]
    if first == taken.partition(".")[0]:
        return f"from {module} import {first} as old_{first}", f"old_{name}"
    return f"from {module} import {first}", name


def regression_test(check: Comparison, found: Counterexample) -> str:
    (line, name), expected = _imported(check.function), found.finding.values.get("expected")
    imports, form = [line], Form(check.options.form)
    is_plain_equality = (
        found.finding.fault is Fault.WRONG_VALUE
        and type(expected) in (int, set)
        and not are_equal(expected, found.finding.values["actual"])
        and not (check.options.tolerance or check.options.arrays)
        and not (form.is_per_token and found.instance["size"] > LONGEST_WRITTEN_OUT)
        and not any(parameter.is_keyword for parameter in check.family.parameters)
    )
    if is_plain_equality:
        arguments = check.family.arguments(found.instance, form).values()
        body = [f"assert {name}({', '.join(map(repr, arguments))}) == {expected!r}"]
    else:
        against = repr(check.against)
        if callable(check.against):
            line, against = _imported(check.against, taken=name)
            if import_path(check.against) == import_path(check.function):
                line += "  # Import the older one here: both files have this name."
                line = f"# {line}"
            imports.append(line)
        imports.append("from roughcut_proofs.testing import assert_agrees")
        body = _assertion(check, found, f"{name}, against={against}")
    title = f"test_{name.replace('.', '_')}_on_{found.instance['size']}_{check.family.unit}"
    return "\n".join([*imports, "", f"def {title}():", *(f"    {line}" for line in body)])


def _assertion(check: Comparison, found: Counterexample, subjects: str) -> list[str]:
    """The helper, which also notices a crash, a hang, a wrong type or a changed argument."""
    implied = {"size"} if check.family.segmentations else set()
    case = {key: value for key, value in found.instance.items() if key not in implied}
    form = check.options.form if check.options.form != Form.CUTS else None
    options = {"like": check.options.like, "form": form, "tolerance": check.options.tolerance}
    options["arrays"] = check.options.arrays
    if check.options.call_timeout != CheckOptions.call_timeout:
        options["call_timeout"] = check.options.call_timeout
    given = "".join(f", {key}={value!r}" for key, value in options.items() if value)
    return [f"case = {json.dumps(case)}", f"assert_agrees({subjects}, on=case{given})"]
