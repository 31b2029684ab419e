"""Whether an annotation is one in the sense of equation 1. It takes linear time."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from math import inf
from typing import TypeVar

from .arguments import described
from .errors import InputError
from .messages import quoted
from .relations import UNALIGNED, Extent, Layered, Ref, Relation

Node = TypeVar("Node", bound=Hashable)


def validate_pair(reference: Layered, prediction: Layered, position: str = "") -> None:
    """`position` follows the name of a side in messages, as in `reference[3]`."""
    validate(reference, f"reference{position}")
    validate(prediction, f"prediction{position}")
    for part in ("possible", "universe"):
        if any(getattr(prediction, part).values()):
            raise InputError(f"prediction{position}.{part} must be empty: it is the reference's")


def validate(annotation: Layered, name: str) -> None:
    """`name` is what the messages call the annotation."""
    _check_fields(annotation, name)
    length = inf if annotation.length is None else annotation.length
    lower: dict[str, int] = {}
    for layer, sure in annotation.layers.items():
        for part, relations in (("layers", sure), ("possible", annotation.possible.get(layer, ()))):
            if error := _first_error(relations, length, lower):
                position, cause = error
                if isinstance(cause, Ref):
                    cause = _why_not_lower(annotation, cause)
                raise InputError(f"{name}.{part}[{quoted(layer)}][{position}] {cause}")
        lower[layer] = len(sure)


def _check_fields(annotation: Layered, name: str) -> None:
    if not isinstance(annotation, Layered):
        raise InputError(f"{name} must be an Annotation, but is {described(annotation)}")
    units = annotation.units
    if not (units is None or _is_count(units) or isinstance(units, Sequence)):
        raise InputError(
            f"{name}.units must be a text, a list of tokens, their number or None, "
            f"but is {described(units)}"
        )
    for part in ("layers", "possible", "universe"):
        by_layer = getattr(annotation, part)
        if not isinstance(by_layer, Mapping):
            raise InputError(f"{name}.{part} must be a dict by layer, but is {described(by_layer)}")
        for layer, value in by_layer.items():
            if not isinstance(layer, str) or layer not in annotation.layers:
                raise InputError(f"{name}.{part} has {described(layer)}, which names no layer")
            if not (_is_count(value) if part == "universe" else isinstance(value, list | tuple)):
                wanted = "a count" if part == "universe" else "a list of relations"
                raise InputError(
                    f"{name}.{part}[{quoted(layer)}] must be {wanted}, but is {described(value)}"
                )


def _first_error(
    relations: Sequence[Relation], length: float, lower: Mapping[str, int]
) -> tuple[int, str | Ref] | None:
    """A position, with what is wrong there or the `Ref` that leads to no lower relation."""
    for position, relation in enumerate(relations):
        if type(relation) is not Relation:
            return position, f"must be a Relation, but is {described(relation)}"
        label, arguments = relation
        if not isinstance(label, str):
            return position, f"must have a string for its label, but has {described(label)}"
        if type(arguments) is not tuple or not arguments:
            return position, f"must have a tuple of arguments, but has {described(arguments)}"
        for argument in arguments:
            if type(argument) is int:
                if not 0 <= argument < length:
                    return position, f"is over unit {argument}, {_outside(length)}"
            elif type(argument) is Ref:
                layer, target = argument
                if type(layer) is not str or type(target) is not int:
                    return position, f"has {argument}, which needs a layer's name and an int"
                if not 0 <= target < lower.get(layer, 0):
                    return position, argument
            elif type(argument) is Extent:
                if cause := _extent_error(argument, length):
                    return position, f"has {argument}, {cause}"
            elif type(argument) is not str and argument is not UNALIGNED:
                wanted = "an int, a str, an Extent or a Ref"
                return position, f"has the argument {described(argument)}, which is not {wanted}"
    return None


def _extent_error(extent: Extent, length: float) -> str | None:
    start, end, fragments = extent
    if type(start) is not int or type(end) is not int:
        return "whose start and end must be ints"
    if start >= end:
        return "which is empty: an extent leaves out its end"
    if start < 0 or end > length:
        return _outside(length)
    if fragments != () and not _is_discontinuous(extent):
        return "whose fragments must run from its start to its end with gaps; see Extent.covering"
    return None


def _is_discontinuous(extent: Extent) -> bool:
    pieces = extent.fragments
    if type(pieces) is not tuple or len(pieces) < 2:
        return False
    if not all(type(piece) is tuple and len(piece) == 2 for piece in pieces):
        return False
    ends = [end for piece in pieces for end in piece]
    return (
        all(map(_is_count, ends))
        and all(one < other for one, other in pairwise(ends))
        and (ends[0], ends[-1]) == (extent.start, extent.end)
    )


def _why_not_lower(annotation: Layered, target: Ref) -> str:
    if not 0 <= target.position < len(annotation.layers.get(target.layer, ())):
        return f"has a dangling reference: there is no {_named(target)}"
    leads_to: dict[Ref, list[Ref]] = {}
    waiting = [target]
    while waiting:
        if (ref := waiting.pop()) not in leads_to:
            leads_to[ref] = _references(annotation, ref)
            waiting += leads_to[ref]
    if cycle := named_cycle(leads_to, _named):
        return f"leads to a cycle: {cycle}"
    return f"refers to {_named(target)}, which is not in a lower layer; list layers lowest first"


def named_cycle(leads_to: Mapping[Node, Iterable[Node]], named: Callable[[Node], str]) -> str:
    """`a -> b -> a`, cut short if it is long, or nothing if there is no cycle."""
    try:
        TopologicalSorter(leads_to).prepare()
    except CycleError as error:
        names = [named(node) for node in reversed(error.args[1])]
        if len(names) > 9:
            names[6:-1] = [f"({len(names) - 7:,} more)"]
        return " -> ".join(names)
    return ""


def _references(annotation: Layered, ref: Ref) -> list[Ref]:
    """The relations that one refers to. It has not been checked yet, so it may be anything."""
    arguments = getattr(annotation.layers[ref.layer][ref.position], "arguments", ())
    return [
        each
        for each in (arguments if isinstance(arguments, tuple) else ())
        if isinstance(each, Ref)
        and isinstance(each.layer, str)
        and _is_count(each.position)
        and each.position < len(annotation.layers.get(each.layer, ()))
    ]


def _named(ref: Ref) -> str:
    return f"{quoted(ref.layer)}[{ref.position}]"


def _outside(length: float) -> str:
    return "but units count from 0" + ("" if length == inf else f" and there are {length:,}")


def _is_count(value: object) -> bool:
    return type(value) is int and value >= 0
