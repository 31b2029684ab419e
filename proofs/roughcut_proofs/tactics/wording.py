"""A formula as text, in the spec's own names where it can be recognised. For messages only."""

from functools import cache

from roughcut_spec import (
    Partition,
    Segment,
    Segmentation,
    Subset,
    algorithm_2,
    all_distinct,
    best_fit,
    fewest_mislabelled,
    lower,
    min_labelling_error,
    minerr,
    minerrc,
    minerrc_k,
    minerrc_ordered,
    mislabelled,
    overlap,
    refines,
    residual_difference,
    upper,
)
from roughcut_spec.vocabulary import (
    count,
    distance,
    exists,
    for_all,
    indices,
    larger,
    maximum,
    minimum,
    smaller,
    total,
)

from ..kernel.formulas import ARROW, BOOL, Node, make, variable
from ..kernel.terms import lift
from ..verifier.unknowns import integers, unknown_row
from .patterns import match, parameter_sort, sides
from .words import up_to

_BOUND_NAMES = "pqrsuvw"
_LEVELS = {"=": 1, "<": 1, "<=": 1, "+": 2, "-": 2, "*": 3, "/": 3, "div": 3}
_OPPOSITES = {"=": "!=", "<": ">=", "<=": ">"}


@cache
def _templates() -> list[tuple[Node, str]]:
    """Each pattern with its text, in which a field stands for the variable of that name."""
    a, b, c, d, n, m = integers("a b c d n m")
    one, other = Segmentation(unknown_row("one", n)), Segmentation(unknown_row("other", m))
    labels, predicted = unknown_row("labels", one.size), unknown_row("predicted", other.size)
    span, second = Segment(a, b), Segment(c, d)
    value, holds = unknown_row("value", n).at, unknown_row("holds", n, BOOL).at
    classes, members = Partition(unknown_row("classes", n)), Subset(unknown_row("members", n, BOOL))
    wrong = mislabelled(one, other, labels, predicted)
    named: list[tuple[object, str]] = [
        (minerr(one, other), "minerr({one}, {other})"),
        (up_to(minerr(one, other), a), "up_to(minerr({one}, {other}), {a})"),
        (minerrc(one, other), "minerrc({one}, {other})"),
        (minerrc_ordered(one, other), "minerrc_ordered({one}, {other})"),
        (minerrc_k(one, other, k=a), "minerrc_k({one}, {other}, k={a})"),
        (algorithm_2(one, other), "algorithm_2({one}, {other})"),
        (best_fit(one.segments, span), "best_fit({one}.segments, Segment({a}, {b}))"),
        (wrong, "mislabelled({one}, {other}, {labels}, {predicted})"),
        (fewest_mislabelled(one, other, labels), "fewest_mislabelled({one}, {other}, {labels})"),
        (min_labelling_error(one, other, labels), "min_labelling_error({one}, {other}, {labels})"),
        (refines(one, other), "refines({one}, {other})"),
        (one == other, "({one} == {other})"),
        (one.is_valid, "{one}.is_valid"),
        (one.segment_of[a], "{one}.segment_of[{a}]"),
        (all_distinct(unknown_row("labels", n)), "all_distinct({labels})"),
        (lower(classes, members).has(a), "lower({classes}, {members}).has({a})"),
        (upper(classes, members).has(a), "upper({classes}, {members}).has({a})"),
        (overlap(span, second), "overlap(Segment({a}, {b}), Segment({c}, {d}))"),
        (
            residual_difference(span, second),
            "residual_difference(Segment({a}, {b}), Segment({c}, {d}))",
        ),
        (count(indices(n), holds), "count(indices({n}), {holds})"),
        (total(indices(n), value), "total(indices({n}), {value})"),
        (for_all(indices(n), holds), "for_all(indices({n}), {holds})"),
        (exists(indices(n), holds), "exists(indices({n}), {holds})"),
        (maximum(indices(n), value), "maximum(indices({n}), {value})"),
        (minimum(indices(n), value), "minimum(indices({n}), {value})"),
        (distance(a, b), "distance({a}, {b})"),
        (larger(a, b), "larger({a}, {b})"),
        (smaller(a, b), "smaller({a}, {b})"),
    ]
    return [(lift(pattern), text) for pattern, text in named]


def written(node: Node, depth: int = 0, level: int = 0) -> str:
    """`depth` counts the binders around it, and `level` is how tightly its neighbours bind."""
    if name := _name_of(node):
        return name
    for pattern, text in _templates():
        if pattern.operator == node.operator and (bindings := match(pattern, node)):
            fields = {str(key.value): _field(key, value, depth) for key, value in bindings.items()}
            return text.format(**fields)
    if node.operator == "lambda":
        bound = _BOUND_NAMES[depth % len(_BOUND_NAMES)]
        parameter = variable(bound, parameter_sort(node))
        return f"lambda {bound}: {written(make('apply', node, parameter), depth + 1)}"
    if node.operator == "not":
        return _negation(node, depth, level)
    if node.operator in _LEVELS:
        return _infix(node, {"=": "=="}.get(node.operator, node.operator), depth, level)
    if node.operator == "to_real":
        return written(node.arguments[0], depth, level)
    if node.operator == "recursion":  # Its measure and its step would fill the page.
        return f"recurse(..., {', '.join(written(each, depth) for each in node.arguments[2:])})"
    inside = [written(argument, depth) for argument in node.arguments]
    if node.operator == "apply":
        return f"{inside[0]}[{inside[1]}]"
    if node.operator == "first":
        return f"first(indices({inside[0]}), {inside[1]})"
    name = {"and": "all_of", "ite": "if_else"}.get(node.operator, node.operator)
    return f"{name}({', '.join(inside)})"


def all_written(conditions: list[Node]) -> list[str]:
    """Each once, and with the three conditions that make a segmentation valid as one."""
    texts: list[str] = []
    while conditions:
        together = written(make("and", *conditions[:3]))
        is_valid = together.endswith(".is_valid")
        texts.append(together if is_valid else written(conditions[0]))
        conditions = conditions[3 if is_valid else 1 :]
    return list(dict.fromkeys(texts))


def _name_of(node: Node) -> str:
    match node:
        case Node("constant", _, _, value):
            return str(value)
        case Node("variable", _, _, str(name)):
            return name.lstrip("#")
        case Node("variable"):
            return "undefined"
        case Node("-", _, (Node("variable", _, _, str(name)), Node("constant", _, _, 1))):
            return name.replace(".cuts.size", ".size") * name.endswith(".cuts.size")
        case Node("apply", _, (Node("variable", _, _, str(name)), position)):
            owner = name.removesuffix(".cuts")
            return f"{owner}.length" * (_name_of(position) == f"{owner}.size")
    return ""


def _field(key: Node, value: Node, depth: int) -> str:
    if key.value in ("value", "holds") and value.operator == "variable":
        return f"{_name_of(value)}.at"
    if key.sort.startswith(ARROW) and value.operator == "variable":
        return _name_of(value).split(".")[0]
    return written(value, depth)


def _negation(node: Node, depth: int, level: int) -> str:
    (inner,) = node.arguments
    if inner.operator == "not":
        return written(inner.arguments[0], depth, level)
    if inner.operator in _OPPOSITES and inner.arguments[0].operator != "first":
        return _infix(inner, _OPPOSITES[inner.operator], depth, level)
    assumed, conclusion = sides(node)
    if assumed and inner.arguments[0].operator == "not":
        premise = make("not", inner.arguments[0].arguments[0])
        return f"implies({written(premise, depth)}, {written(conclusion, depth)})"
    return f"negate({written(inner, depth)})"


def _infix(node: Node, sign: str, depth: int, level: int) -> str:
    own = _LEVELS[node.operator]
    left, right = node.arguments
    text = f"{written(left, depth, max(own, 2))} {sign} {written(right, depth, own + 1)}"
    return f"({text})" if own < level else text
