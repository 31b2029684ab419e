"""A counterexample as a picture in text."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase
from typing import Any

from roughcut_spec import (
    Partition,
    Row,
    Segment,
    Segmentation,
    Subset,
    normalise_labels,
    token_labels,
)

from ..verifier.cases import Case
from ..verifier.claim import Claim
from ..verifier.inputs import Labels
from ..verifier.sizes import OBJECTS, SECOND_TOKENS, TOKENS
from ..verifier.statements import Shown

WIDEST = 20
"""Tokens or objects in a picture. Anything wider is only listed."""

Line = tuple[str, str]


def draw(claim: Claim, case: Case) -> str:
    """The inputs, and under them the values that the claim compared."""
    inputs = aligned(list(_inputs(claim, case)))
    values = aligned([(shown.name, with_unit(shown)) for shown in case.statement.shown])
    return "\n\n".join(filter(None, [inputs, values]))


def written(value: Any) -> str:
    """A plain value as it would be written on paper."""
    match value:
        case Segmentation():
            return str(list(value.cuts))
        case Segment():
            return f"({value.start}, {value.end})"
        case Subset():
            return f"{{{', '.join(map(str, value))}}}"
        case Partition():
            return " ".join(written(value.class_of(first)) for first in value.representatives)
        case Row():
            return f"[{', '.join(map(written, value))}]"
    return str(value)


def in_brief(case: Case) -> str:
    return "; ".join(f"{name} {written(value)}" for name, value in case.values.items())


def with_unit(shown: Shown) -> str:
    unit = shown.unit + "s" * (shown.unit == "token" and shown.value != 1)
    return f"{written(shown.value)} {unit}"


def aligned(lines: list[Line]) -> str:
    width = max((len(name) for name, _ in lines), default=0)
    return "\n".join(f"  {name:<{width}}  {picture}".rstrip() for name, picture in lines)


def cells(contents: Sequence[object], walls: dict[int, str] | None = None) -> str:
    """One cell a token or object, with `walls[n]` drawn before cell n."""
    walls = walls or {}
    cells = (f"{walls.get(n, ' ')} {content!s:<2}" for n, content in enumerate(contents))
    return "".join(cells) + walls.get(len(contents), "")


def _inputs(claim: Claim, case: Case) -> Iterator[Line]:
    sizes = case.shape.sizes
    dimension = TOKENS if TOKENS in sizes else OBJECTS
    width = sizes.get(dimension, 0)
    if not 0 < width <= WIDEST or SECOND_TOKENS in sizes:
        yield from ((name, written(value)) for name, value in case.values.items())
        return
    yield dimension.singular, cells(range(width))
    labelled = {k.of: case.values[name] for name, k in claim.kinds.items() if isinstance(k, Labels)}
    for name, value in case.values.items():
        kind = claim.kinds[name]
        if name == "prediction" and isinstance(value, Segmentation) and "reference" in labelled:
            gold = token_labels(case.values["reference"], labelled["reference"])
            yield from _against(gold, value, labelled.get(name))
        elif isinstance(value, Segmentation):
            yield name, segmentation_cells(value, labelled.get(name))
        elif not isinstance(kind, Labels):
            is_pictured = kind.dimensions == (dimension,)
            yield name, pictured(value, width) if is_pictured else f"  {written(value)}"


def segmentation_cells(segmentation: Segmentation, labels: Row[Any] | None) -> str:
    walls = {**dict.fromkeys(segmentation.cuts, "|"), 0: "[", segmentation.length: "]"}
    if labels is None:
        return cells("." * segmentation.length, walls)
    return cells(list(token_labels(segmentation, labels)), walls)


def _against(gold: Row[Any], prediction: Segmentation, labels: Row[Any] | None) -> Iterator[Line]:
    note = "    one best labelling" if labels is None else ""
    chosen = normalise_labels(gold, prediction) if labels is None else labels
    yield "prediction", segmentation_cells(prediction, chosen) + note
    pairs = zip(gold, token_labels(prediction, chosen), strict=True)
    if marks := cells(["^" * (one != other) for one, other in pairs]).rstrip():
        yield "", f"{marks} mislabelled"


def pictured(value: Any, width: int) -> str:
    match value:
        case Segment():
            inside = ["." * value.contains(token) for token in range(width)]
            return cells(inside, {value.start: "[", value.end: "]"})
        case Partition():
            numbers = list(value.class_numbers)
            letters = dict(zip(dict.fromkeys(numbers), ascii_lowercase, strict=False))
            return cells([letters[number] for number in numbers])
        case Subset():
            return cells(["#" if is_member else "." for is_member in value.membership])
    return cells(list(value))


def printable(text: str) -> str:
    """Users' text stays text: a control character is shown, not sent to the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in text)
