"""A counterexample as a test that fails now, and passes once the function is mended."""

from ...verifier.inputs import Tags
from ..loading import has_borrowed_name, import_path
from ..options import CheckOptions
from ..search.calls import Fault, Function, are_equal
from ..search.trials import Counterexample
from .checks import Check
from .pictures import written

LONGEST_WRITTEN_OUT = 40
"""Tokens. A longer input is shorter as cuts than with an entry for each token."""


def _imported(function: Function, taken: str = "") -> tuple[str, str]:
    """A line that imports the function, and what it is then called."""
    module, name = import_path(function)
    name = "wrapper of " * has_borrowed_name(function) + name
    if not all(part.isidentifier() for part in f"{module}.{name}".split(".")):
        alias = "old_function" if taken else "function"
        return f"{alias} = ...  # {name}, which cannot be imported from {module}", alias
    first = name.partition(".")[0]
    if first == taken.partition(".")[0]:
        return f"from {module} import {first} as old_{first}", f"old_{name}"
    return f"from {module} import {first}", name


def regression_test(check: Check, found: Counterexample) -> str:
    comparison, size = check.comparison, found.instance["size"]
    (line, name), expected = _imported(comparison.function), found.finding.values.get("expected")
    imports, callee = [line], comparison.callee(comparison.function, comparison.form)
    is_plain_equality = (
        found.finding.fault is Fault.WRONG_VALUE
        and not are_equal(expected, found.finding.values["actual"])
        and not (check.options.tolerance or check.options.arrays)
        and not (comparison.form.is_per_token and size > LONGEST_WRITTEN_OUT)
        and _is_literal([expected, arguments := callee.arguments(found.instance)])
    )
    if is_plain_equality:
        given = [
            f"{key}=" * (key in callee.keywords) + written(arguments[key]) for key in arguments
        ]
        body = [f"assert {name}({', '.join(given)}) == {expected!r}"]
    else:
        against = repr(comparison.against_name)
        if callable(comparison.reference):
            line, against = _imported(comparison.reference, taken=name)
            if import_path(comparison.reference) == import_path(comparison.function):
                line = f"# {line}  # Import the older one here: both files have this name."
            imports.append(line)
        imports.append("from roughcut_proofs.testing import assert_agrees")
        body = _assertion(check, found, f"{name}, against={against}")
    title = f"test_{name.replace('.', '_')}_on_{size}_{comparison.domain.unit}"
    return "\n".join([*imports, "", f"def {title}():", *(f"    {line}" for line in body)])


def _is_literal(value: object) -> bool:
    """Whether its `repr` can be pasted, and compared without a thought for rounding."""
    if type(value) is dict:
        return _is_literal(list(value.items()))
    if type(value) is list or type(value) is tuple or type(value) is set:
        return all(map(_is_literal, value))
    return type(value) in (int, str, bool, type(None))


def _assertion(check: Check, found: Counterexample, subjects: str) -> list[str]:
    """The helper, which also notices a crash, a hang, a wrong type or a changed argument."""
    domain = check.comparison.domain
    implied = {"size"} if domain.segmentations or domain.named(Tags) else set()
    case = [
        f'"{key}": {written(found.instance[key])}' for key in found.instance if key not in implied
    ]
    names = "like", "form", "arrays", "tags", "types", "set", "tolerance", "call_timeout"
    options = {name: getattr(check.options, name) for name in names}
    changed = (name for name in names if options[name] != getattr(CheckOptions, name))
    given = "".join(f", {name}={options[name]!r}" for name in changed)
    return [f"case = {{{', '.join(case)}}}", f"assert_agrees({subjects}, on=case{given})"]
