"""What a claim's parameters range over, chosen by their annotations.

Each kind of input says what an unknown one looks like, which ones are well formed, and how to
list the small ones. Well-formedness is the only thing assumed without an `assume`.
"""

import inspect
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import combinations, pairwise, product, starmap
from typing import Annotated, Any, get_args, get_origin

from roughcut_spec import (
    Answers,
    InformationSystem,
    Partition,
    Row,
    Segment,
    Segmentation,
    Subset,
    row_of,
)
from roughcut_spec.spans import ALWAYS_MARKED, MARKED_BETWEEN
from roughcut_spec.tags import SCHEMES, scheme_named
from roughcut_spec.vocabulary import all_of, for_all, indices, negate, sequences

from ..kernel.formulas import BOOL, INT, SORTS, variable
from ..kernel.terms import lift, term
from ..translator.logic import Value, both, either
from ..translator.sequences import derived
from ..translator.values import Label, Listing, choice, one_of, options
from .sizes import (
    ATTRIBUTES,
    ENTRIES,
    ITEMS,
    LABELS,
    OBJECTS,
    SECOND_TOKENS,
    TOKENS,
    Dimension,
    Shape,
)
from .unknowns import any_segmentation, integers, unknown_row, unknown_segmentation, unknown_table

Values = Mapping[str, Any]

DEFAULT_TYPES = "LOC", "ORG", "ORG-LOC"
"""Code that splits a tag at every hyphen takes the third for one of the others."""


class Kind(ABC):
    """`earlier` holds the values of the parameters to the left, on which a kind may depend."""

    description: str
    dimensions: tuple[Dimension, ...] = ()
    follows: tuple[str, ...] = ()  # The segmentations that it needs among those.

    @abstractmethod
    def unknown(self, name: str, shape: Shape, earlier: Values) -> Any: ...

    @abstractmethod
    def examples(self, shape: Shape, earlier: Values) -> Iterable[Any]: ...

    def admits(self, value: Any, shape: Shape) -> bool:
        return True

    def limit(self, name: str) -> str:
        """In the words of a scope."""
        return f"where {name} is {self.description}"

    def typed(self, value: Value) -> Value:
        """A symbolic value, for the translator. Proofs see the numbers that it is made of."""
        return value

    def readable(self, value: Any) -> Any:
        """A plain value from the solver, as a person would write it."""
        return value


class Segmentations(Kind):
    def __init__(self, tokens: Dimension = TOKENS, *, short_by: int = 0) -> None:
        self.dimensions = (tokens,)
        self.short_by = short_by
        self.description = (
            "cut points that end at the sentence's last index"
            if short_by
            else f"a segmentation of {tokens.whole}"
        )

    def end(self, shape: Shape) -> int:
        return shape.sizes[self.dimensions[0]] - self.short_by

    def unknown(self, name: str, shape: Shape, earlier: Values) -> Any:
        if name not in shape.segments:
            return any_segmentation(name)
        return unknown_segmentation(name, shape.segments[name], lift(self.end(shape)))

    def admits(self, value: Segmentation, shape: Shape) -> bool:
        # Definition 1, said again: were `is_valid` ever too strong, "all sizes" must not shrink.
        cuts = value.cuts
        rising = for_all(indices(cuts.size - 1), lambda index: cuts[index] < cuts[index + 1])
        is_segmentation = all_of(cuts.size >= 2, cuts[0] == 0, rising)
        return all_of(is_segmentation, cuts[cuts.size - 1] == self.end(shape))

    def examples(self, shape: Shape, earlier: Values) -> Iterator[Segmentation]:
        end = self.end(shape)
        for cuts in range(end):
            for inner in combinations(range(1, end), cuts):
                yield Segmentation([0, *inner, end])


class Segments(Kind):
    description = "a segment of the sentence"
    dimensions = (TOKENS,)

    def unknown(self, name: str, shape: Shape, earlier: Values) -> Any:
        return Segment(*integers(f"{name}.start {name}.end"))

    def admits(self, value: Segment, shape: Shape) -> bool:
        return all_of(0 <= value.start, value.start < value.end, value.end <= shape.sizes[TOKENS])

    def examples(self, shape: Shape, earlier: Values) -> Iterator[Segment]:
        return (Segment(*ends) for ends in combinations(range(shape.sizes[TOKENS] + 1), 2))


class Tags(Kind):
    """A list with one of a scheme's tags for each token, such as `["B-LOC", "I-LOC", "O"]`."""

    dimensions = (replace(TOKENS, least=0),)

    def __init__(
        self, scheme: str, types: Iterable[str] = DEFAULT_TYPES, well_formed: bool = False
    ) -> None:
        self.scheme, self.types, self.well_formed = scheme_named(scheme), tuple(types), well_formed
        are_names = all(type(each) is str and each for each in self.types)
        if type(types) is str or not are_names or not 0 < len(self.types) == len({*self.types}):
            raise ValueError(f"types is {types!r}, but must list one or more different names")
        # One such name among others may be a type, as `B-cell` is.
        like_tags = [each for each in self.types if each == "O" or each.startswith(("B-", "I-"))]
        if len(like_tags) >= min(2, len(self.types)):
            raise ValueError(f"types is {types!r}, but must list types, such as LOC, and not tags")
        marks = SCHEMES[self.scheme][0]
        self.tags = ("O", *(f"{mark}-{each}" for each in self.types for mark in marks))
        which = "well-formed sequences only" if well_formed else "ill-formed sequences included"
        # Without quotes, " B" or "A, B" would read as other types.
        listed = ", ".join(repr(e) if re.search(r"""[\s,{}'"]""", e) else e for e in self.types)
        self.description = f"{self.scheme} tags over {{{listed}}}, {which}"

    def limit(self, name: str) -> str:
        return self.description

    def may_follow(self, previous: str, tag: str) -> bool:
        """Whether two neighbours are well formed. `O` stands before the start and after the end."""
        _, opening, closing = SCHEMES[self.scheme]
        begins, ends, is_alike = tag[0] in "BSU", previous[0] in "ELSU", previous[2:] == tag[2:]
        goes_on = is_alike and not begins and not ends
        return not (
            (opening == ALWAYS_MARKED and tag != "O" and not begins and not goes_on)
            or (closing == ALWAYS_MARKED and previous != "O" and not ends and not goes_on)
            or (opening == MARKED_BETWEEN and begins and not is_alike)
            or (closing == MARKED_BETWEEN and ends and not is_alike)
        )

    def unknown(self, name: str, shape: Shape, earlier: Values) -> Any:
        return unknown_row(name, shape.sizes[self.dimensions[0]])

    def tag(self, number: Any) -> Value:
        """Every number stands for a tag: `O`, unless it is the index of another."""
        others = [(number == index, tag) for index, tag in enumerate(self.tags) if index]
        return one_of([(both(*(negate(is_it) for is_it, _ in others)), "O"), *others])

    def typed(self, value: Listing) -> Listing:
        return derived(value.positions, lambda at: self.tag(value.at(at)))

    def readable(self, value: Iterable[int]) -> list[str]:
        return [self.tags[number] if 0 < number < len(self.tags) else "O" for number in value]

    def admits(self, value: Any, shape: Shape) -> bool:
        if not self.well_formed:
            return True
        if type(value) is list:
            return all(starmap(self.may_follow, pairwise(["O", *value, "O"])))

        def tag_at(at: Any) -> Value:
            is_inside = all_of(0 <= at, at < value.size)
            return "O" if is_inside is False else choice(is_inside, self.tag(value.at(at)), "O")

        def may_stand(at: Any) -> Any:
            before, after = options(tag_at(at - 1)), options(tag_at(at))
            fitting = (
                both(g, either(*(h for h, b in after if self.may_follow(a, b)))) for g, a in before
            )
            return either(*fitting)

        return for_all(indices(value.size + 1), may_stand)

    def examples(self, shape: Shape, earlier: Values) -> Iterator[list[str]]:
        def continued(tags: list[str], left: int) -> Iterator[list[str]]:
            if not left:
                yield tags[1:]
                return
            for tag in self.successors(tags[-1], left == 1) if self.well_formed else self.tags:
                yield from continued([*tags, tag], left - 1)

        return continued(["O"], shape.sizes[TOKENS])

    def successors(self, previous: str, is_last: bool) -> list[str]:
        allowed = [tag for tag in self.tags if self.may_follow(previous, tag)]
        return [tag for tag in allowed if not is_last or self.may_follow(tag, "O")]


class Labels(Kind):
    """A label is anything but None that can be told from another. Examples have x, y and z."""

    def __init__(self, of: str) -> None:
        self.of, self.follows = of, (of,)
        self.description = f"a label for each segment of `{of}`"

    def unknown(self, name: str, shape: Shape, earlier: Values) -> Any:
        return unknown_row(name, earlier[self.of].size)

    def examples(self, shape: Shape, earlier: Values) -> Iterator[Row[str]]:
        used = {label for value in earlier.values() if isinstance(value, Row) for label in value}
        return map(self.readable, up_to_renaming(earlier[self.of].size, len(used)))

    def typed(self, value: Listing) -> Listing:
        return derived(value.positions, lambda at: Label(value.at(at)), Row)

    def readable(self, value: Iterable[int]) -> Row[str]:
        return row_of("xyzuvw"[number] if 0 <= number < 6 else f"l{number}" for number in value)


class NumberedLabels(Labels):
    """Labels as the sweeps take them."""

    typed = Kind.typed

    def readable(self, value: Iterable[int]) -> Row[Any]:
        return row_of(value)


class Partitions(Kind):
    description = "an equivalence relation on the objects"
    dimensions = (OBJECTS,)

    def unknown(self, name: str, shape: Shape, earlier: Values) -> Any:
        return Partition(unknown_row(name, shape.sizes[OBJECTS]))

    def examples(self, shape: Shape, earlier: Values) -> Iterator[Partition]:
        return map(Partition, up_to_renaming(shape.sizes[OBJECTS], 0))


class Subsets(Kind):
    def __init__(self, of: Dimension) -> None:
        self.dimensions = (of,)
        self.description = f"a set of {of.plural}"

    def universe(self, shape: Shape) -> int:
        return shape.sizes[self.dimensions[0]]

    def unknown(self, name: str, shape: Shape, earlier: Values) -> Any:
        return Subset(unknown_row(name, self.universe(shape), BOOL))

    def examples(self, shape: Shape, earlier: Values) -> Iterator[Subset]:
        return map(Subset, _rows(self.universe(shape), (False, True)))


class Universe(Subsets):
    def __init__(self) -> None:
        self.dimensions, self.description = (OBJECTS,), "the set of all objects"

    def unknown(self, name: str, shape: Shape, earlier: Values) -> Any:
        return Subset.where(self.universe(shape), lambda _: True)

    def examples(self, shape: Shape, earlier: Values) -> Iterator[Subset]:
        yield self.unknown("", shape, earlier)


class Dependencies(Subsets):
    def __init__(self) -> None:
        self.dimensions = (ITEMS, LABELS)
        self.description = "a set of the ways to choose a label for every item"

    def universe(self, shape: Shape) -> int:
        return sequences(shape.sizes[ITEMS], shape.sizes[LABELS]).size


class Integers(Kind):
    def __init__(self, each: Dimension, samples: tuple[int, ...] = (0, 1, 2)) -> None:
        self.dimensions, self.samples = (each,), samples
        self.description = f"an integer for each {each.singular}"

    def unknown(self, name: str, shape: Shape, earlier: Values) -> Any:
        return unknown_row(name, shape.sizes[self.dimensions[0]])

    def examples(self, shape: Shape, earlier: Values) -> Iterator[Row[int]]:
        return _rows(shape.sizes[self.dimensions[0]], self.samples)


class Tables(Kind):
    """A row of rows, or of subsets where the entries are conditions."""

    def __init__(self, description: str, sort: str, *dimensions: Dimension) -> None:
        self.description, self.sort, self.dimensions = description, sort, dimensions

    def extent(self, shape: Shape, earlier: Values) -> list[int]:
        return [shape.sizes[dimension] for dimension in self.dimensions]

    def unknown(self, name: str, shape: Shape, earlier: Values) -> Any:
        rows, columns = self.extent(shape, earlier)
        table = unknown_table(name, rows, columns, self.sort)
        return table.map(Subset) if self.sort == BOOL else table

    def examples(self, shape: Shape, earlier: Values) -> Iterator[Row[Any]]:
        rows, columns = self.extent(shape, earlier)
        if self.sort == BOOL:
            return _rows(rows, [Subset(row) for row in _rows(columns, (False, True))])
        return _rows(rows, list(_rows(columns, (0, 1))))


class SegmentPairs(Tables):
    follows = "reference", "prediction"

    def __init__(self) -> None:
        super().__init__("for each reference segment, a set of predicted segments", BOOL)

    def extent(self, shape: Shape, earlier: Values) -> list[int]:
        return [earlier[name].size for name in self.follows]


class Numbers(Kind):
    def __init__(self, description: str, *samples: int | Fraction) -> None:
        self.description, self.samples = description, samples

    def unknown(self, name: str, shape: Shape, earlier: Values) -> Any:
        return term(variable(name, SORTS[type(self.samples[0])]))

    def examples(self, shape: Shape, earlier: Values) -> Iterable[int | Fraction]:
        return self.samples


class Fractions(Numbers):
    def limit(self, name: str) -> str:
        return f"where {name} is a Fraction"


class AtLeast(Numbers):
    """The integers from the least sample up."""

    def __init__(self, description: str, *samples: int) -> None:
        super().__init__(description, *samples)
        self.least = min(samples)

    def admits(self, value: int, shape: Shape) -> bool:
        return value >= self.least

    def limit(self, name: str) -> str:
        return f"for every integer {name} from {self.least}"


class Distances(AtLeast):
    """The same integers, of which searches try every one that is shorter than the sentence."""

    def examples(self, shape: Shape, earlier: Values) -> range:
        return range(self.least, max(shape.sizes[TOKENS], self.least + 1))


def examples(kinds: Mapping[str, Kind], shape: Shape, earlier: Values) -> Iterator[Values]:
    """Every choice of values of this shape, for the parameters that `earlier` lacks."""
    name = next((name for name in kinds if name not in earlier), None)
    if name is None:
        yield earlier
        return
    for value in kinds[name].examples(shape, earlier):
        yield from examples(kinds, shape, {**earlier, name: value})


def _rows(size: int, entries: Iterable[Any]) -> Iterator[Row[Any]]:
    return map(row_of, product(entries, repeat=size))


def up_to_renaming(size: int, names_in_use: int) -> Iterator[tuple[int, ...]]:
    """Rows of names, in which a name not yet in use is always the next free number."""
    if size == 0:
        yield ()
        return
    for name in range(names_in_use + 1):
        for rest in up_to_renaming(size - 1, max(names_in_use, name + 1)):
            yield name, *rest


SecondSentence = Annotated[Segmentation, Segmentations(SECOND_TOKENS)]
CutsToLastIndex = Annotated[Segmentation, Segmentations(short_by=1)]
ReferenceLabels = Annotated[Row[int], Labels(of="reference")]
PredictedLabels = Annotated[Row[int], Labels(of="prediction")]
LabelNumbers = Annotated[Row[int], NumberedLabels(of="reference")]
PredictedLabelNumbers = Annotated[Row[int], NumberedLabels(of="prediction")]
Attributes = Annotated[Subset, Subsets(of=ATTRIBUTES)]
Bonuses = Annotated[Row[int], Integers(each=OBJECTS)]
AllowedChoices = Annotated[Subset, Dependencies()]
AnyIntegers = Annotated[Row[int], Integers(each=ENTRIES, samples=(-1, 0, 1, 2, 3))]
ScratchByLabel = Annotated[Row[int], Integers(each=LABELS, samples=(7,))]
Links = Annotated[Row[Subset], SegmentPairs()]
Window = Annotated[int, AtLeast("a window of 1 gap or more", 1, 2, 3)]
Tolerance = Annotated[int, AtLeast("a tolerance of 0 tokens or more", 0, 1)]

_BY_TYPE: dict[object, Kind] = {
    Segmentation: Segmentations(),
    Segment: Segments(),
    Partition: Partitions(),
    Subset: Subsets(of=OBJECTS),
    Answers: Tables("a set of labels for each of one or more items", BOOL, ITEMS, LABELS),
    InformationSystem: Tables("each object's value for each attribute", INT, OBJECTS, ATTRIBUTES),
    int: Numbers("an integer", -1, 0, 1, 2, 3, 4),
    Fraction: Numbers("a rational number", Fraction(1, 5), Fraction(1, 2), Fraction(2)),
}


_BY_NAME: dict[str, object] = {
    **dict.fromkeys(("reference", "prediction", "middle", "finer", "third"), Segmentation),
    "labels": ReferenceLabels,
    "predicted_labels": PredictedLabels,
    "classes": Partition,
    "target": Subset,
}
"""What a parameter without an annotation ranges over."""


_EVIDENT = Segmentations, Segments, Labels, NumberedLabels, Partitions, Subsets, Numbers
"""The spec's own types, of one sentence and one universe, and all numbers. No subclass counts."""


def limits(kinds: Mapping[str, Kind]) -> list[str]:
    """What a scope must say of any other kind: what it admits, and what holds of its sizes."""
    spoken = {name: kind for name, kind in kinds.items() if type(kind) not in _EVIDENT}
    said = [kind.limit(name) for name, kind in spoken.items()]
    for size in (each for kind in spoken.values() for each in kind.dimensions):
        names = [name for name, kind in kinds.items() if size in kind.dimensions]
        if names[1:] and all(isinstance(kinds[name], Tags | Integers) for name in names):
            said.append("lists of equal length")
        elif names[1:]:
            said.append(f"with {' and '.join(names)} over the same {size.plural}")
        if size.least and size != TOKENS and f"one or more {size.plural}" not in " ".join(said):
            said.append(f"with one or more {size.plural} in all")
    return list(dict.fromkeys(said))


def kind_of(name: str, annotation: object) -> Kind:
    if annotation is inspect.Parameter.empty:
        annotation = _BY_NAME.get(name)
    if get_origin(annotation) is Annotated and isinstance(get_args(annotation)[1], Kind):
        kind: Kind = get_args(annotation)[1]
        return kind
    if annotation not in _BY_TYPE:
        raise TypeError(
            f"parameter `{name}` needs an annotation that says what it ranges over, "
            "or a name that does, such as `reference` or `prediction`"
        )
    return _BY_TYPE[annotation]
