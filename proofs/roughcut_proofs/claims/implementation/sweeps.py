"""Claims on the code that users run: the loops in `roughcut.sweeps`, read from their source.

`run` adds to each claim that every index is in range and not negative, that the loop ends, and
that no sum or difference leaves 64 bits when the inputs are within them.
"""

from collections.abc import Sequence

from roughcut import sweeps
from roughcut_spec import (
    Row,
    Segment,
    Segmentation,
    all_distinct,
    fewest_mislabelled,
    is_segmentation,
    minerr,
    minerrc,
    mislabelled,
    normalise_labels,
    token_labels,
)
from roughcut_spec.vocabulary import (
    all_of,
    first,
    for_all,
    if_else,
    implies,
    indices,
    larger,
    negate,
    smaller,
)

from ...lemmas.fits import best_match, fit_of_segment
from ...lemmas.invariants import (
    MAJORITY_LOOP,
    MINERR_LOOP,
    MINERRC_LOOP,
    MISLABELLED_LOOP,
    VALIDATION_LOOP,
    has_risen,
    seen_so_far,
    tallies_are_right,
    walk,
    winners_are_right,
)
from ...lemmas.labellings import majority_is_best, majority_labelling
from ...lemmas.prefixes import best_grows_by_one_piece, gain_never_falls
from ...lemmas.segments import in_order, token_has_segment
from ...lemmas.sums import fits
from ...lemmas.votes import (
    errors_by_segment,
    errors_on_a_piece,
    first_voter,
    majority_has_most_votes,
    outvoted,
    votes_grow,
    votes_need_a_voter,
)
from ...tactics.declaring import OpenClaim
from ...tactics.reasoning import Fact, Facts, definition
from ...tactics.words import example, up_to
from ...verifier.claim import Bounds
from ...verifier.inputs import AnyIntegers, LabelNumbers, PredictedLabelNumbers, ScratchByLabel
from ...verifier.programs.running import run
from ...verifier.statements import assume, show, witness
from ..background import claim
from . import entry_points

SAFELY = Bounds(enumerated=4, searched=4, segments=3)


def code_is_right(
    proof: OpenClaim, *facts: Facts, at: Sequence[int], for_meaning: Facts = ()
) -> Fact:
    """Show each obligation of the claim's run in turn, and then what it returns.

    Only the invariant and the result get the facts `for_meaning`, so other steps stay small.
    """
    (outcome,) = proof.stated.runs
    steps = []
    for obligation in outcome.obligations:
        further = for_meaning if "invariant" in obligation.description else ()
        steps.append(
            proof.show(obligation.description, obligation.condition, facts, further, at=at)
        )
    returned = implies(outcome.finished, proof.stated.returned)
    result = proof.show("the result is right", returned, facts, for_meaning, at=at)
    return proof.show("every obligation holds", proof.goal, steps, result)


def first_out_of_order(cuts: Row[int]) -> int:
    def is_at_fault(index: int) -> bool:
        return if_else(index == 0, cuts[0] != 0, cuts[index] <= cuts[larger(index - 1, 0)])

    return first(indices(cuts.size), is_at_fault)


@claim("impl-validation", source="roughcut.sweeps.first_fault", bounds=SAFELY)
def validation_finds_the_first_fault(cuts: AnyIntegers) -> bool:
    """The check of cut points stops safely at the first that is out of order, if there is one.

    So it accepts two or more integers exactly when they are a segmentation.
    """
    position = show("returned", run(sweeps.first_fault, VALIDATION_LOOP, cuts).result)
    witness("a later cut is at fault", all_of(1 < position, position < cuts.size))
    witness("several cuts are accepted", all_of(2 < position, position == cuts.size))
    return all_of(
        position == first_out_of_order(cuts),
        all_of(cuts.size >= 2, position == cuts.size) == is_segmentation(cuts),
    )


@validation_finds_the_first_fault.proof
def _(proof: OpenClaim, cuts: Row[int]) -> Fact:
    _, head, tail = proof.stated.runs[0].loop_states
    fault = first_out_of_order(cuts)
    suspects = [example(has_risen(tail)), example(is_segmentation(cuts)), fault - 1]
    return code_is_right(proof, at=[0, head.position, head.position - 1, *suspects])


@claim("impl-minerr", source="roughcut.sweeps.minerr_sweep", bounds=SAFELY)
def sweep_computes_minerr(reference: Segmentation, prediction: Segmentation) -> bool:
    """The loop behind `roughcut.minerr` ends safely, with the value of Definition 6."""
    outcome = run(sweeps.minerr_sweep, MINERR_LOOP, reference.cuts, prediction.cuts)
    expected = show("MINERR", minerr(reference, prediction), "token")
    witness("a boundary is missed", expected > 0)
    return show("returned", outcome.result, "token") == expected


@sweep_computes_minerr.proof
def _(proof: OpenClaim, reference: Segmentation, prediction: Segmentation) -> Fact:
    states = _, head, _ = proof.stated.runs[0].loop_states
    wrong = minerr(reference, prediction)
    return code_is_right(
        proof,
        walk(*states),
        [fit_of_segment(reference, prediction, state.guess, state.gold) for state in states],
        [
            in_order(reference, state.gold, best_match(reference, prediction.segments[state.guess]))
            for state in states
        ],
        definition(up_to(wrong, 0), head.guess),
        at=[reference.size],
    )


@claim(
    "impl-laberr",
    source="roughcut.sweeps.mislabelled_sweep",
    bounds=Bounds(enumerated=3, searched=4),
)
def sweep_counts_mislabelled_tokens(
    reference: Segmentation,
    prediction: Segmentation,
    labels: LabelNumbers,
    predicted_labels: PredictedLabelNumbers,
) -> bool:
    """The loop behind `roughcut.labelling_error` ends safely, with Definition 3 in tokens."""
    arrays = reference.cuts, prediction.cuts, labels, predicted_labels
    outcome = run(sweeps.mislabelled_sweep, MISLABELLED_LOOP, *arrays)
    expected = show(
        "mislabelled", mislabelled(reference, prediction, labels, predicted_labels), "token"
    )
    witness("only some tokens are wrong", all_of(0 < expected, expected < reference.length))
    return show("returned", outcome.result, "token") == expected


@sweep_counts_mislabelled_tokens.proof
def _(
    proof: OpenClaim,
    reference: Segmentation,
    prediction: Segmentation,
    labels: Row[int],
    predicted_labels: Row[int],
) -> Fact:
    states = _, head, _ = proof.stated.runs[0].loop_states
    wrong = mislabelled(reference, prediction, labels, predicted_labels)
    return code_is_right(
        proof,
        walk(*states),
        errors_on_a_piece(reference, prediction, labels, predicted_labels, head.gold, head.guess),
        definition(up_to(wrong, 0), -1),
        at=[reference.size],
    )


@claim(
    "impl-minlaberr",
    source="roughcut.sweeps.majority_sweep",
    bounds=Bounds(enumerated=3, searched=4),
)
def sweep_finds_the_best_labelling(
    reference: Segmentation, prediction: Segmentation, labels: LabelNumbers, scratch: ScratchByLabel
) -> bool:
    """The loop behind `roughcut.min_labelling_error` ends safely, with Definition 4 in tokens.

    It also writes each predicted segment's majority label, the earliest on a tie, which is what
    `roughcut.best_labelling` gives. Labels are numbers below the size of the scratch space.
    """
    assume(for_all(labels, lambda label: all_of(0 <= label, label < scratch.size)))
    never_seen, winners = scratch.map(lambda _: -1), indices(prediction.size).map(lambda _: 0)
    arrays = reference.cuts, prediction.cuts, labels, scratch, never_seen, winners
    outcome = run(sweeps.majority_sweep, MAJORITY_LOOP, *arrays)
    expected = show("MinLabErr", fewest_mislabelled(reference, prediction, labels), "token")
    majority = show("majority", normalise_labels(token_labels(reference, labels), prediction))
    witness("labels repeat and errors remain", all_of(negate(all_distinct(labels)), expected > 0))
    return all_of(
        show("returned", outcome.result, "token") == expected,
        show("written", outcome.arrays["winners"]) == majority,
    )


@sweep_finds_the_best_labelling.proof
def _(
    proof: OpenClaim,
    reference: Segmentation,
    prediction: Segmentation,
    labels: Row[int],
    scratch: Row[int],
) -> Fact:
    states = entry, head, tail = proof.stated.runs[0].loop_states
    (tags, before), guess = seen_so_far(head), prediction.segments[head.guess]
    after = Segment(before.start, tail.position)
    majority = majority_labelling(reference, prediction, labels)
    winner, suspect = majority[head.guess], example(tallies_are_right(tail))
    donor = reference.segment_of[first_voter(tags, guess, winner)]
    candidates = [labels[head.gold], head.leader, winner, suspect]
    tallying: list[Facts] = [
        [votes_grow(reference, labels, before, after.end, head.gold, each) for each in candidates],
        [votes_need_a_voter(tags, span, each) for span in (before, after) for each in candidates],
        [
            votes_need_a_voter(*seen_so_far(state), label)
            for state in (entry, tail)
            for label in (state.leader, example(tallies_are_right(state)))
        ],
        [majority_has_most_votes(tags, guess, rival) for rival in (labels[head.gold], head.leader)],
        token_has_segment(reference, first_voter(tags, guess, winner)),
        definition(up_to(outvoted(tags, prediction, majority), 0), head.guess),
        errors_by_segment(reference, prediction, labels, majority),
        majority_is_best(reference, prediction, labels),
        [definition(example(tallies_are_right(head)), label) for label in candidates],
        [
            definition(example(winners_are_right(head)), example(wanted))
            for wanted in (winners_are_right(tail), proof.stated.returned)
        ],
        [definition(example(fits(labels, scratch.size)), index) for index in (0, head.gold, donor)],
    ]
    return code_is_right(
        proof,
        walk(*states),
        [votes_need_a_voter(tags, before, each) for each in (labels[head.gold], head.leader)],
        definition(example(tallies_are_right(head)), labels[head.gold]),
        definition(example(fits(labels, scratch.size)), head.gold),
        at=[reference.size],
        for_meaning=tallying,
    )


@claim(
    "impl-minerrc",
    source="roughcut.sweeps.minerrc_sweep",
    repairs=("algorithm-2-is-definition-7", "basic-association-is-definition-7"),
    bounds=SAFELY,
)
def sweep_computes_minerrc(reference: Segmentation, prediction: Segmentation) -> bool:
    """The loop behind `roughcut.minerrc` ends safely, with the value of Definition 7 in tokens, new
    labels allowed.
    """
    outcome = run(sweeps.minerrc_sweep, MINERRC_LOOP, reference.cuts, prediction.cuts)
    expected = show("MINERRC", minerrc(reference, prediction), "token")
    witness("the constraint costs something", expected > minerr(reference, prediction))
    return show("returned", outcome.result, "token") == expected


@sweep_computes_minerrc.proof
def _(proof: OpenClaim, reference: Segmentation, prediction: Segmentation) -> Fact:
    states = _, head, _ = proof.stated.runs[0].loop_states
    starts = reference.cuts[head.gold], prediction.cuts[head.guess]
    return code_is_right(
        proof,
        walk(*states),
        best_grows_by_one_piece(reference, prediction, head.gold, head.guess),
        [gain_never_falls(reference, prediction, 0, position) for position in (0, *starts)],
        gain_never_falls(reference, prediction, smaller(*starts), larger(*starts)),
        at=[reference.size],
    )


validation_finds_the_first_fault.entry_point = entry_points.VALIDATION
sweep_computes_minerr.entry_point = entry_points.MINERR
sweep_counts_mislabelled_tokens.entry_point = entry_points.LABELLING_ERROR
sweep_finds_the_best_labelling.entry_point = entry_points.BEST_LABELLING
sweep_computes_minerrc.entry_point = entry_points.MINERRC
