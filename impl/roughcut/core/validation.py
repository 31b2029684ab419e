"""Whether an annotation is one in the sense of equation 1. It takes linear time."""

from collections.abc import Mapping, Sequence, Set

from .arguments import described
from .errors import InputError
from .messages import quoted
from .relations import UNALIGNED, Extent, Layered, Ref, Relation, range_error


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
    length, lower = annotation.length, set[str]()
    for layer, sure in annotation.layers.items():
        for part, relations in (("layers", sure), ("possible", annotation.possible.get(layer, ()))):
            for position, relation in enumerate(relations):
                if cause := _error(relation, annotation, length, lower):
                    raise InputError(f"{name}.{part}[{quoted(layer)}][{position}] {cause}")
        lower.add(layer)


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


def _error(
    relation: Relation, annotation: Layered, length: int | None, lower: Set[str]
) -> str | None:
    """`lower` names the layers below the relation's own."""
    if type(relation) is not Relation:
        return f"must be a Relation, but is {described(relation)}"
    label, arguments = relation
    if not isinstance(label, str):
        return f"must have a string for its label, but has {described(label)}"
    if type(arguments) is not tuple or not arguments:
        return f"must have a tuple of arguments, but has {described(arguments)}"
    for argument in arguments:
        cause = None
        if type(argument) is int:
            cause = range_error(argument, argument + 1, length)
        elif type(argument) is Extent:
            cause = _extent_error(argument, length)
        elif type(argument) is Ref:
            cause = _reference_error(argument, annotation, lower)
        elif type(argument) is not str and argument is not UNALIGNED:
            cause = "is not an int, a str, an Extent or a Ref"
        if cause:
            return f"has the argument {argument!r:.100}, which {cause}"
    return None


def _extent_error(extent: Extent, length: int | None) -> str | None:
    if type(extent.start) is not int or type(extent.end) is not int:
        return "needs ints for its start and its end"
    pieces = extent.fragments
    are_pieces = type(pieces) is tuple and all(map(_is_piece, pieces))
    if not are_pieces or (pieces and Extent.covering(pieces) != extent):
        return "needs fragments from its start to its end, with gaps; see Extent.covering"
    return range_error(extent.start, extent.end, length)


def _is_piece(piece: object) -> bool:
    return type(piece) is tuple and [*map(type, piece)] == [int, int] and piece[0] < piece[1]


def _reference_error(ref: Ref, annotation: Layered, lower: Set[str]) -> str | None:
    if type(ref.layer) is not str or type(ref.position) is not int:
        return "needs a layer's name and an int"
    if not 0 <= ref.position < len(annotation.layers.get(ref.layer, ())):
        return "is a dangling reference"
    if ref.layer not in lower:
        return "is not in a lower layer; list layers lowest first, with no cycle"
    return None


def _is_count(value: object) -> bool:
    return type(value) is int and value >= 0
