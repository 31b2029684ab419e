"""The values of formulas on plain values, for a search to guess from. Nothing rests on them."""

from collections import ChainMap
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache, partial, reduce
from itertools import count
from typing import Any

from ..kernel.formulas import ARROW, Node, make, postorder, variable, variables
from ..kernel.smtlib import parts
from .patterns import parameter_sort

Values = Mapping[Node, Any]
"""An array is a function of the index."""

_CODE = {
    **{sign: f"{{}} {sign} {{}}" for sign in ("+", "-", "*", "<", "<=")},
    "=": "{} == {}",
    "/": "Fraction({0}) / {1} if {1} else 0",
    "div": "{0} // {1} if {1} else 0",
    "to_real": "{}",
    "not": "not {}",
    "ite": "{1} if {0} else {2}",
    "apply": "{}({})",
    "fold": "fold({}, {}, {})",
    "first": "next(filter({1}, range({0})), max({0}, 0))",
    "minimum": "min(map({2}, filter({1}, range({0}))), default=0)",
    "power": "{0} ** {1} if {1} >= 0 else 0",
    "digit": "{0} // {1} ** {2} % {1} if {1} and {2} >= 0 else 0",
}


def _fold(size: int, start: Any, step: Any) -> Any:
    """A step remembers how far it got, since a sum is mostly wanted at every length in turn."""
    so_far = vars(step).setdefault(start, [start])
    for at in range(len(so_far) - 1, size):
        so_far.append(step(so_far[-1])(at))
    return so_far[max(size, 0)]


def _recursion(measure: Any, step: Any, *given: Any) -> Any:
    def called(function: Any, arguments: Any) -> Any:
        return reduce(lambda partly, argument: partly(argument), arguments, function)

    def again(*taken: Any) -> Any:
        if len(taken) < len(given):
            return partial(again, *taken)
        is_lower = 0 <= called(measure, taken) < called(measure, given)
        return _recursion(measure, step, *taken) if is_lower else 0

    return called(step(again), given)


def unset(sort: str) -> Any:
    return (lambda _: unset(sort.removeprefix(ARROW))) if sort.startswith(ARROW) else 0


@cache
def evaluator(*formulas: Node) -> Callable[[Values], tuple[Any, ...]]:
    """Python that works out each part of the formulas once."""
    lines: list[str] = []
    constants: dict[str, Any] = {"Fraction": Fraction, "fold": _fold, "recursion": _recursion}
    latest: dict[Node, tuple[list[Any], Any]] = {}
    numbers = count()

    def held(value: object) -> str:
        constants[name := f"c{len(constants)}"] = value
        return name

    def kept(node: Node, values: Values, function: Any) -> Any:
        """The function of the call before, if its variables have the same values."""
        given = [*map(values.get, variables(node))]
        if node not in latest or latest[node][0] != given:
            latest[node] = given, function
        return latest[node][1]

    def written(roots: list[Node], names: ChainMap[Node, str], indent: str) -> list[str]:
        for node in postorder(roots, lambda each: () if each in names else parts(each)):
            if node in names:
                continue
            if node.operator == "constant":
                names[node] = held(node.value)
                continue
            name = names[node] = f"v{next(numbers)}"
            if node.operator == "lambda":
                bound = variable(name, parameter_sort(node))
                lines.append(f"{indent}def {name}(a{name}):")
                inner = names.new_child({bound: f"a{name}"})
                (body,) = written([make("apply", node, bound)], inner, indent + " ")
                lines.append(f"{indent} return {body}")
                if len(names.maps) == 1:
                    lines.append(f" {name} = {held(partial(kept, node))}(values, {name})")
                continue
            operands = [names[each] for each in node.arguments]
            code = {
                "variable": f"values.get({held(node)}, {held(unset(node.sort))})"
                if not operands
                else "",
                "and": " and ".join(operands),
                "recursion": f"recursion({', '.join(operands)})",
            }.get(node.operator) or _CODE[node.operator].format(*operands)
            lines.append(f"{indent}{name} = {code}")
        return [names[root] for root in roots]

    results = written(list(formulas), ChainMap(), " ")
    source = "\n".join(
        ["def evaluate(values):", *lines, f" return ({''.join(f'{r}, ' for r in results)})"]
    )
    exec(source, constants)
    return constants["evaluate"]  # type: ignore[no-any-return]


def value_of(formula: Node, values: Values) -> Any:
    return evaluator(formula)(values)[0]
