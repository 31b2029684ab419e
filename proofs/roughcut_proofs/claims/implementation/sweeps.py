"""Claims on the code that users run: the loops in `roughcut.sweeps`, read from their source.

`run` adds to each claim that every index is in range and not negative, that the loop ends, and
that no sum or difference leaves 64 bits when the inputs are within them.
"""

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
from roughcut_spec.definitions import definition as statement
from roughcut_spec.vocabulary import (
    all_of,
    first,
    implies,
    indices,
)

from ...lemmas.invariants import (
    MAJORITY_LOOP,
    seen_so_far,
    tallies_are_right,
    walk,
    winners_are_right,
)
from ...lemmas.labellings import majority_is_best, majority_labelling
from ...lemmas.quantities import minerr_hints, minerrc_hints, mislabelled_hints
from ...lemmas.segments import token_has_segment
from ...lemmas.sums import fits
from ...lemmas.votes import (
    errors_by_segment,
    first_voter,
    majority_has_most_votes,
    outvoted,
    votes_grow,
    votes_need_a_voter,
)
from ...tactics.declaring import OpenClaim
from ...tactics.loops.inference import Inference
from ...tactics.loops.written import by_hand
from ...tactics.reasoning import Fact, Facts, definition
from ...tactics.strategy import Strategy
from ...tactics.words import example, up_to
from ...verifier.claim import Bounds
from ...verifier.compiled import run
from ...verifier.inputs import (
    AnyIntegers,
    LabelNumbers,
    PredictedLabelNumbers,
    ScratchByLabel,
)
from ...verifier.statements import assume, show, witness
from ..background import claim
from . import entry_points

SAFELY = Bounds(enumerated=4, searched=4, segments=3)


@statement
def first_out_of_order(cuts: Row[int]) -> int:
    def is_at_fault(index: int) -> bool:
        return cuts[0] != 0 if index == 0 else cuts[index] <= cuts[max(index - 1, 0)]

    return first(indices(cuts.size), is_at_fault)


@claim("impl-validation", source="roughcut.sweeps.first_fault", bounds=SAFELY)
def validation_finds_the_first_fault(cuts: AnyIntegers) -> bool:
    """The check of cut points stops safely at the first that is out of order, if there is one.

    So it accepts two or more integers exactly when they are a segmentation.
    """
    position = show("returned", run(sweeps.first_fault, cuts).result)
    witness("a later cut is at fault", 1 < position < cuts.size)
    witness("several cuts are accepted", 2 < position and position == cuts.size)
    return position == first_out_of_order(cuts) and (
        cuts.size >= 2 and position == cuts.size
    ) == is_segmentation(cuts)


Strategy().attach(validation_finds_the_first_fault)


@claim("impl-minerr", source="roughcut.sweeps.minerr_sweep", bounds=SAFELY)
def sweep_computes_minerr(reference: Segmentation, prediction: Segmentation) -> bool:
    """The loop behind `roughcut.minerr` ends safely, with the value of Definition 6."""
    outcome = run(sweeps.minerr_sweep, reference.cuts, prediction.cuts)
    expected = show("MINERR", minerr(reference, prediction), "token")
    witness("a boundary is missed", expected > 0)
    returned: int = show("returned", outcome.result, "token")
    return returned == expected


Inference(minerr_hints).attach(sweep_computes_minerr)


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
    outcome = run(sweeps.mislabelled_sweep, *arrays)
    expected = show(
        "mislabelled", mislabelled(reference, prediction, labels, predicted_labels), "token"
    )
    witness("only some tokens are wrong", 0 < expected < reference.length)
    returned: int = show("returned", outcome.result, "token")
    return returned == expected


Inference(mislabelled_hints).attach(sweep_counts_mislabelled_tokens)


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
    assume(all(0 <= label < scratch.size for label in labels))
    never_seen, winners = scratch.map(lambda _: -1), indices(prediction.size).map(lambda _: 0)
    arrays = reference.cuts, prediction.cuts, labels, scratch, never_seen, winners
    outcome = run(sweeps.majority_sweep, *arrays)
    expected = show("MinLabErr", fewest_mislabelled(reference, prediction, labels), "token")
    majority = show("majority", normalise_labels(token_labels(reference, labels), prediction))
    witness("labels repeat and errors remain", not all_distinct(labels) and expected > 0)
    return (
        show("returned", outcome.result, "token") == expected
        and show("written", outcome.arrays["winners"]) == majority
    )


sweep_finds_the_best_labelling.annotator = by_hand(MAJORITY_LOOP)


@sweep_finds_the_best_labelling.proof
def _(
    proof: OpenClaim,
    reference: Segmentation,
    prediction: Segmentation,
    labels: Row[int],
    scratch: Row[int],
) -> Fact:
    outcome = proof.stated.run
    states = entry, head, tail = MAJORITY_LOOP.states(outcome.heads[0])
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
    in_any_step: list[Facts] = [
        walk(*states),
        [votes_need_a_voter(tags, before, each) for each in (labels[head.gold], head.leader)],
        definition(example(tallies_are_right(head)), labels[head.gold]),
        definition(example(fits(labels, scratch.size)), head.gold),
    ]
    *checks, on_entry, kept, ends = (each.condition for each in outcome.obligations)
    result = implies(outcome.given_invariants(outcome.finished), proof.stated.returned)
    goals = {
        "no error is raised, and the loop ends": (all_of(*checks, ends), []),
        "the invariant holds on entry": (on_entry, tallying),
        "a round keeps the invariant": (kept, tallying),
        "the result is right": (result, tallying),
    }
    steps = [
        proof.show(why, goal, in_any_step, facts, at=[reference.size])
        for why, (goal, facts) in goals.items()
    ]
    return proof.show("every obligation holds", proof.goal, steps)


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
    outcome = run(sweeps.minerrc_sweep, reference.cuts, prediction.cuts)
    expected = show("MINERRC", minerrc(reference, prediction), "token")
    witness("the constraint costs something", expected > minerr(reference, prediction))
    returned: int = show("returned", outcome.result, "token")
    return returned == expected


Inference(minerrc_hints).attach(sweep_computes_minerrc)

validation_finds_the_first_fault.entry_point = entry_points.VALIDATION
sweep_computes_minerr.entry_point = entry_points.MINERR
sweep_counts_mislabelled_tokens.entry_point = entry_points.LABELLING_ERROR
sweep_finds_the_best_labelling.entry_point = entry_points.BEST_LABELLING
sweep_computes_minerrc.entry_point = entry_points.MINERRC
