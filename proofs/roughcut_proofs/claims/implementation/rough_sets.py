"""Claims on the loops behind `approximate` and `precision_range`."""

from roughcut.measures import rough_sweeps
from roughcut_spec import Partition, Row, Subset, lower, true_positives, upper
from roughcut_spec.definitions import definition as statement
from roughcut_spec.vocabulary import all_of, first, for_all, if_else, indices, ratio

from ...lemmas.variables import within
from ...tactics.declaring import OpenClaim
from ...tactics.loops.written import State, Written, by_hand
from ...tactics.reasoning import Fact, definition
from ...tactics.words import example, up_to
from ...verifier.claim import Bounds
from ...verifier.compiled import run
from ...verifier.statements import assume, show, witness
from ..background import claim
from ..rough_sets.resolutions import extremes
from . import entry_points

THREE = Bounds(enumerated=3, searched=3)


@statement
def as_row(members: Subset) -> Row[int]:
    return members.membership.map(lambda is_member: 1 if is_member else 0)


@statement
def are_numbered(classes: Partition) -> bool:
    return all(0 <= n < classes.universe for n in classes.class_numbers)


@claim(
    "impl-approximations", source="roughcut.measures.rough_sweeps.approximation_sweep", bounds=THREE
)
def sweep_approximates(classes: Partition, target: Subset) -> bool:
    """The loop behind `roughcut.approximate` ends safely, and writes the lower and the upper
    approximation.
    """
    assume(are_numbered(classes))
    zeros = classes.class_numbers.map(lambda _: 0)
    rows = classes.class_numbers, as_row(target), zeros, zeros, zeros, zeros
    outcome = run(rough_sweeps.approximation_sweep, *rows)
    below, above = lower(classes, target), upper(classes, target)
    witness("they differ, and neither is empty", below.is_inhabited and below != above)
    return (
        outcome.result == classes.universe
        and show("lower", outcome.arrays["lower"]) == as_row(below)
        and (show("upper", outcome.arrays["upper"]) == as_row(above))
    )


def first_in_class(classes: Partition, number: int, members: Subset) -> int:
    objects = indices(classes.universe)
    return first(objects, lambda x: all_of(classes.class_numbers[x] == number, members.has(x)))


def are_noted(classes: Partition, members: Subset, notes: Row[int], end: int) -> bool:
    """Whether the notes say of each class if it has a member before `end`."""
    return for_all(
        indices(classes.universe),
        lambda n: notes[n] == if_else(first_in_class(classes, n, members) < end, 1, 0),
    )


def are_written(members: Subset, row: Row[int], end: int) -> bool:
    return for_all(indices(end), lambda x: row[x] == as_row(members)[x])


def approximation_loops(classes: Partition, target: Subset) -> tuple[Written, Written]:
    def has_noted(state: State) -> bool:
        return all_of(
            within(state.member, classes.universe + 1),
            are_noted(classes, target, state.met, state.member),
            are_noted(classes, ~target, state.left, state.member),
        )

    def has_written(state: State) -> bool:
        return all_of(
            within(state.member, classes.universe + 1),
            are_written(lower(classes, target), state.lower, state.member),
            are_written(upper(classes, target), state.upper, state.member),
        )

    def objects_left(state: State) -> int:
        left: int = classes.universe - state.member
        return left

    return (
        Written("met left member", has_noted, objects_left),
        Written("lower upper member", has_written, objects_left),
    )


sweep_approximates.annotator = lambda run, at: by_hand(*approximation_loops(**at.unknowns))(run, at)


@sweep_approximates.proof
def _(proof: OpenClaim, classes: Partition, target: Subset) -> Fact:
    outcome = proof.stated.run
    noting, writing = (
        loop.states(head)
        for loop, head in zip(approximation_loops(classes, target), outcome.heads, strict=True)
    )
    (_, noted, more_noted), (_, written, more_written) = noting, writing
    seen, member = noted.member, written.member
    facts = [definition(example(are_numbered(classes)), x) for x in (seen, member)]
    for members, name in (target, "met"), (~target, "left"):
        before, after = (
            example(are_noted(classes, members, getattr(state, name), state.member))
            for state in (noted, more_noted)
        )
        own = classes.class_numbers[member]
        facts += [definition(before, number) for number in (after, own)]
        facts.append(definition(first_in_class(classes, after, members), seen))
        side = upper if name == "met" else lower
        decider, earliest = (
            example(side(classes, target).has(member)),
            first_in_class(classes, own, members),
        )
        facts += [definition(decider, earliest), definition(earliest, decider)]
        wanted, name = side(classes, target), side.__name__
        before, after = (
            example(are_written(wanted, getattr(state, name), state.member))
            for state in (written, more_written)
        )
        at_last = example(getattr(written, name) == as_row(wanted))
        facts += [definition(before, x) for x in (after, at_last)]
    return proof.show(
        "the notes on an object's class decide both approximations", proof.goal, facts
    )


def extreme_counts(classes: Partition, reference: Subset, prediction: Subset) -> list[int]:
    worst, best = extremes(classes, reference, prediction)
    return [
        true_positives(reference, worst),
        worst.size,
        true_positives(reference, best),
        best.size,
    ]


@claim("impl-precision-range", source="roughcut.measures.rough_sweeps.extremes_sweep", bounds=THREE)
def sweep_counts_the_extremes(classes: Partition, reference: Subset, prediction: Subset) -> bool:
    """The loop behind `roughcut.precision_range` ends safely, with the hits and the sizes of
    L ∪ (U - R) and L ∪ (U ∩ R).
    """
    sets = reference, lower(classes, prediction), upper(classes, prediction)
    counts = show("returned", run(rough_sweeps.extremes_sweep, *map(as_row, sets)).results)
    expected = extreme_counts(classes, reference, prediction)
    worst, best = ratio(counts[0], counts[1]), ratio(counts[2], counts[3])
    show("range", (1 if counts[1] == 0 else worst, 0 if counts[3] == 0 else best))
    witness("the extremes differ", expected[0] < expected[2])
    return all_of(*(found == wanted for found, wanted in zip(counts, expected, strict=True)))


def extremes_loop(classes: Partition, reference: Subset, prediction: Subset) -> Written:
    names = "worst_hits worst_size best_hits best_size"

    def has_counted(state: State) -> bool:
        found = [getattr(state, name) for name in names.split()]
        wanted = extreme_counts(classes, reference, prediction)
        return all_of(
            within(state.member, classes.universe + 1),
            *(within(count, state.member + 1) for count in found),
            *(one == up_to(other, state.member) for one, other in zip(found, wanted, strict=True)),
        )

    return Written(f"{names} member", has_counted, lambda state: classes.universe - state.member)


sweep_counts_the_extremes.annotator = lambda run, at: by_hand(extremes_loop(**at.unknowns))(run, at)


@sweep_counts_the_extremes.proof
def _(proof: OpenClaim, classes: Partition, reference: Subset, prediction: Subset) -> Fact:
    (head,) = proof.stated.run.heads
    _, state, _ = extremes_loop(classes, reference, prediction).states(head)
    counts = extreme_counts(classes, reference, prediction)
    return proof.show(
        "each round adds one object to each count",
        proof.goal,
        [definition(up_to(count, 0), state.member) for count in counts],
    )


sweep_approximates.entry_point = entry_points.APPROXIMATIONS
sweep_counts_the_extremes.entry_point = entry_points.PRECISION_RANGE
