"""Asking the solver for an instance of a claim, with the spec's text unrolled at given sizes."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import product
from time import process_time

from roughcut_spec import Row, Segmentation
from roughcut_spec.vocabulary import all_of, implies, is_symbolic, negate
from roughcut_spec.vocabulary.rows import UnknownSizeError

from ..kernel.formulas import postorder
from ..kernel.smtlib import is_nonlinear, parts
from ..kernel.solver import GaveUpError
from ..kernel.terms import lift
from ..translator.logic import is_valid, substitution
from ..translator.machine import Reading
from ..translator.translation import UnsupportedCodeError
from .cases import Case, exactly, replay
from .claim import Bounds, Claim, Origin
from .inputs import Segmentations, Segments, Values
from .models import least_model
from .proving import of_any_size
from .sizes import Shape, shapes_up_to
from .statements import Statement

Wanted = Callable[[Statement], bool]

SMALLEST_UP_TO = 10
"""Ruling out every smaller sentence means trying every number of segments, so it stops here."""

SECONDS = 5
"""For the part of a search that nobody asked for. With ratios, the solver may never finish."""
SECONDS_ON_RATIOS = 3
"""For a cell of a measure with ratios of cuts. Running the measure gets further in less time."""

ROUNDS_ON_NUMBERS = 8
"""How far a loop is followed where no input has a length."""

_WORDS = {"fold", "first", "minimum", "power", "digit", "recursion"}


class NeedsTokenCountError(Exception):
    """The text visits each token, so it cannot be unrolled without knowing how many there are."""


@dataclass(frozen=True)
class Findings:
    case: Case | None
    is_smallest: bool = False
    covers_any_length: bool = False
    is_exact: bool = True
    is_costly: bool = False
    caveats: frozenset[str] = frozenset()
    stopped_after: int | None = None  # The last size that was covered, if time ran out.


def failing(statement: Statement) -> bool:
    """That the text returns False, or raises an error."""
    return negate(all_of(*statement.needs, statement.conclusion))


def raising(statement: Statement) -> bool:
    return negate(all_of(*statement.needs))


def search(claim: Claim, bounds: Bounds, wanted: Wanted, *, is_brief: bool = False) -> Findings:
    """Try small sizes in order, then few segments over any number of tokens if the text allows."""
    seen: list[Statement] = []

    def noting(statement: Statement) -> bool:
        seen.append(statement)
        return wanted(statement)

    found = _Searcher(
        claim, bounds, noting, process_time() + SECONDS if is_brief else None
    ).findings()
    is_exact, is_costly = all(e.is_exact for e in seen), any(e.is_costly for e in seen)
    caveats = frozenset[str]().union(*(each.caveats for each in seen))
    return replace(found, is_exact=is_exact, is_costly=is_costly, caveats=caveats)


def is_possible(claim: Claim, bounds: Bounds, wanted: Wanted) -> bool:
    """Whether a small instance meets a condition that only a translation can see."""
    asked = questions(claim, shapes_up_to(claim.dimensions, bounds.searched), wanted)
    return any(
        each is not False and not is_valid(negate(each), nonlinear=True) for _, each in asked
    )


def questions(
    claim: Claim, shapes: Iterable[Shape], wanted: Wanted, segments: int = 0
) -> Iterator[tuple[Shape, bool]]:
    """Conditions that between them cover these sizes. A certificate is held to the same ones."""
    for sizes in shapes:
        for shape in _with_segments(claim, sizes, segments):
            yield from unrolled(claim, shape, wanted)


def unrolled(claim: Claim, shape: Shape, wanted: Wanted) -> Iterator[tuple[Shape, bool]]:
    """That an instance of this shape is wanted: one condition, or one for each set of cuts."""
    condition = _condition(claim, shape, wanted)
    if condition is None:
        for known in _with_known_cuts(claim, shape):
            yield from unrolled(claim, known, wanted)
    else:
        yield shape, condition


def _condition(claim: Claim, shape: Shape, wanted: Wanted) -> bool | None:
    """None means that the text ranges over something whose size is still unknown."""
    unknowns = claim.unknowns(shape)
    try:
        statement = claim.translated(unknowns, Reading(wraps=True, rounds=_rounds(unknowns)))
    except UnknownSizeError:
        return None
    if statement is None:
        return False
    assumed = (_excluding(statement, number) for number in range(len(statement.assumptions)))
    condition = all_of(claim.admits(unknowns, shape), *assumed, wanted(statement))
    has_words = any(node.operator in _WORDS for node in postorder([lift(condition)], parts))
    return None if has_words else condition


def _excluding(statement: Statement, number: int) -> bool:
    """An assumption rules out only the instances that get as far as it."""
    earlier = [each.condition for each in statement.requirements if each.assumed <= number]
    holds = statement.assumptions[number].condition
    return implies(all_of(*earlier), holds) if earlier else holds


def _rounds(unknowns: Values) -> int:
    """How far a loop is followed while its test is open: once through the two longest inputs."""
    rows = (each.cuts if isinstance(each, Segmentation) else each for each in unknowns.values())
    sizes = sorted(
        [0, 0, *(row.size for row in rows if isinstance(row, Row) and type(row.size) is int)]
    )
    are_cuts = any(isinstance(each, Segmentation) for each in unknowns.values())
    # With a number such as a window, a loop may pass each entry twice.
    rounds = max(sum(sizes[-2:]) - 3 * are_cuts, sizes[-1])
    return (2 * rounds or ROUNDS_ON_NUMBERS) if is_symbolic(*unknowns.values()) else rounds


@dataclass
class _Searcher:
    claim: Claim
    bounds: Bounds
    wanted: Wanted
    deadline: float | None = None
    # By the numbers of segments. None, once the claim is seen to need its number of tokens.
    at_any_length: dict[tuple[int, ...], bool] | None = field(default_factory=dict)

    def findings(self) -> Findings:
        claim, shapes = self.claim, shapes_up_to(self.claim.dimensions, self.bounds.searched)
        for number, shape in enumerate(shapes):
            try:
                case = self.first([shape])
            except GaveUpError:
                reached = min(max(each.sizes.values(), default=0) for each in shapes[number:]) - 1
                if not self.deadline or reached < 1:
                    raise
                return Findings(None, stopped_after=reached)
            if case:
                return self.smallest(case)
        sized = [kind for kind in claim.kinds.values() if kind.dimensions]
        if not sized or not all(isinstance(kind, Segmentations | Segments) for kind in sized):
            return Findings(None)
        if claim.origin is Origin.USER:  # The scope of one of ours is the same on every run.
            self.deadline = self.deadline or process_time() + SECONDS
        asked = self.questions([of_any_size(claim)], self.bounds.segments)
        cases, is_covered = list[Case | None](), False
        try:
            cases.extend(self.solve(*question) for question in asked)
            is_covered = True
        except GaveUpError:
            if not self.deadline:
                raise
        except (NeedsTokenCountError, UnknownSizeError):
            pass  # A case that was found before then still counts.
        shortest = min(filter(None, cases), key=lambda found: found.shape.total, default=None)
        return self.smallest(shortest) if shortest else Findings(None, covers_any_length=is_covered)

    def smallest(self, case: Case) -> Findings:
        """A case is smallest when no other has sizes that add up to less, in the bounds or not."""

        def smaller_than(case: Case, above: int, limit: int) -> list[Shape]:
            return [
                shape
                for shape in shapes_up_to(self.claim.dimensions, limit)
                if shape.total < case.shape.total and max(shape.sizes.values()) > above
            ]

        limit = max(SMALLEST_UP_TO, self.bounds.searched)
        try:
            case = self.first(smaller_than(case, self.bounds.searched, limit)) or case
        except GaveUpError:
            if not self.deadline:
                raise
            return Findings(case)
        untried = smaller_than(case, limit, limit + 1)
        return Findings(case, is_smallest=bool(self.claim.dimensions) and not untried)

    def first(self, shapes: list[Shape]) -> Case | None:
        attempts = (self.solve(*each) for each in self.questions(shapes))
        return next(filter(None, attempts), None)

    def questions(self, shapes: list[Shape], segments: int = 0) -> Iterator[tuple[Shape, bool]]:
        """As `questions`, but where one translation serves every length, it is made only once."""
        lengths = of_any_size(self.claim)
        for sizes in shapes:
            sized = substitution({lift(lengths.sizes[d]): n for d, n in sizes.sizes.items()})
            for shape in _with_segments(self.claim, sizes, segments):
                general = self.general(replace(lengths, segments=shape.segments))
                if general is None:
                    yield from unrolled(self.claim, shape, self.wanted)
                else:
                    yield from self.without_ratios(shape, sized(general))

    def without_ratios(self, shape: Shape, condition: bool) -> Iterator[tuple[Shape, bool]]:
        """The solver takes longer over a ratio of cuts than it takes to place them in every way."""
        nodes = postorder([lift(condition)], parts)
        if self.deadline and self.claim.cell and any(map(is_nonlinear, nodes)):
            self.deadline = min(self.deadline, process_time() + SECONDS_ON_RATIOS)
            if not is_symbolic(*shape.sizes.values()):
                for known in _with_known_cuts(self.claim, shape):
                    yield from unrolled(self.claim, known, self.wanted)
                return
        yield shape, condition

    def general(self, shape: Shape) -> bool | None:
        def wanted(statement: Statement) -> bool:
            # Such as a loop over the tokens, which was unrolled only so far.
            if statement.run.checks or not all(each.is_error for each in statement.requirements):
                raise NeedsTokenCountError
            return self.wanted(statement)

        known, key = self.at_any_length, tuple(shape.segments.values())
        sized = (kind for kind in self.claim.kinds.values() if kind.dimensions)
        if known is None or not key or not all(isinstance(k, Segmentations) for k in sized):
            return None
        condition = known.get(key)
        if condition is None:
            with suppress(NeedsTokenCountError, UnsupportedCodeError):
                condition = _condition(self.claim, shape, wanted)
            self.at_any_length = None if condition is None else known | {key: condition}
        return condition

    def solve(self, shape: Shape, condition: bool) -> Case | None:
        claim = self.claim
        seconds = self.deadline and (self.deadline - process_time()) / 2  # It may be asked twice.
        if seconds is not None and seconds < 0.01:
            raise GaveUpError("the search ran out of time")
        if condition is False:
            return None
        # Sizes come first, so that they are the first to shrink.
        unknowns = {f"#{d.key}": n for d, n in shape.sizes.items()} | {**claim.unknowns(shape)}
        model = least_model(condition, unknowns, seconds)
        if model is None:
            return None
        values = {name: kind.readable(model[name]) for name, kind in claim.kinds.items()}
        found = Shape({dimension: model[f"#{dimension.key}"] for dimension in shape.sizes})
        case = replay(claim, values, found)
        if not (case and self.wanted(case.statement)):
            case = exactly(claim, values, found, case)
        if case and claim.admits(values, found) and self.wanted(case.statement):
            return case
        # Or the example has an error that Python never meets.
        raise UnknownSizeError(
            f"the solver's example {values} does not replay, as when a loop runs for longer than "
            "it is unrolled; `assume` can limit the numbers"
        )


def _with_known_cuts(claim: Claim, shape: Shape) -> Iterator[Shape]:
    """For a text that visits the tokens of each segment: every way to place the cuts."""
    if is_symbolic(*shape.sizes.values()):
        raise NeedsTokenCountError
    choices = {
        name: [
            each
            for each in kind.examples(shape, {})
            if not isinstance(each, Segmentation) or each.size == shape.segments[name]
        ]
        for name, kind in claim.kinds.items()
        if isinstance(kind, Segmentations | Segments)
    }
    if shape.known or not choices:
        raise UnknownSizeError(
            "a range depends on an unknown value, so the text cannot be unrolled"
        )
    for chosen in product(*choices.values()):
        yield replace(shape, known=dict(zip(choices, chosen, strict=True)))


def _with_segments(claim: Claim, shape: Shape, most: int = 0) -> Iterator[Shape]:
    """Every number of segments for each segmentation: up to `most`, or else one a token."""
    limits = {
        name: most or kind.end(shape)
        for name, kind in claim.kinds.items()
        if isinstance(kind, Segmentations)
    }
    for numbers in sorted(product(*(range(1, limit + 1) for limit in limits.values())), key=sum):
        yield replace(shape, segments=dict(zip(limits, numbers, strict=True)))
