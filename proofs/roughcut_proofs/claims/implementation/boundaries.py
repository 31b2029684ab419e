"""Claims on the loops behind Pk, WindowDiff and the two F1s, read from their source."""

from collections.abc import Callable

from roughcut import sweeps
from roughcut_spec import (
    Segmentation,
    boundary_f1,
    matched_boundaries,
    matched_segments,
    pk,
    pk_errors,
    segment_f1,
    window_diff,
    window_diff_errors,
)
from roughcut_spec.vocabulary import all_of, implies

from ...lemmas.boundary_loops import (
    BOUNDARY_LOOP,
    SEGMENT_LOOP,
    WINDOW_LOOP,
    boundary_round,
    segment_round,
    window_round,
)
from ...tactics.declaring import DeclaredClaim, OpenClaim
from ...tactics.loops.written import State, Written, by_hand
from ...tactics.reasoning import Fact, Facts
from ...verifier.claim import Bounds
from ...verifier.compiled import run
from ...verifier.inputs import Tolerance, Window
from ...verifier.statements import show, witness
from ..background import claim
from . import entry_points

SAFELY = Bounds(enumerated=4, searched=4, segments=3)


def _prove(declared: DeclaredClaim, loop: Written, facts: Callable[[State, State], Facts]) -> None:
    """Prove a claim on one loop from its invariant, and from the facts about any one round."""
    declared.annotator = by_hand(loop)

    @declared.proof
    def _(proof: OpenClaim, reference: Segmentation, prediction: Segmentation, **_: int) -> Fact:
        outcome = proof.stated.run
        known = facts(*loop.states(outcome.heads[0])[1:])
        *checks, on_entry, kept, ends = (each.condition for each in outcome.obligations)
        goals = {
            "no error is raised, and the loop ends": all_of(*checks, ends),
            "the invariant holds on entry": on_entry,
            "a round keeps the invariant": kept,
            "the result is right": implies(
                outcome.given_invariants(outcome.finished), proof.stated.returned
            ),
        }
        last = [reference.size, prediction.size]
        steps = [proof.show(why, goal, known, at=last) for why, goal in goals.items()]
        return proof.show("every obligation holds", proof.goal, steps)


@claim("impl-windows", source="roughcut.sweeps.window_sweep", bounds=SAFELY)
def sweep_counts_wrong_windows(
    reference: Segmentation, prediction: Segmentation, k: Window
) -> bool:
    """The loop behind `roughcut.pk` and `roughcut.window_diff` ends safely, with the number of
    windows that each counts as wrong.
    """
    one_sided, unequal = run(sweeps.window_sweep, reference.cuts, prediction.cuts, k).results
    show("Pk", pk(reference, prediction, k=k))
    show("WindowDiff", window_diff(reference, prediction, k=k))
    expected = pk_errors(reference, prediction, k=k), window_diff_errors(reference, prediction, k=k)
    witness("the two measures differ", 0 < expected[0] < expected[1])
    return (
        show("returned for Pk", one_sided) == expected[0]
        and show("returned for WindowDiff", unequal) == expected[1]
    )


@claim("impl-boundary-f1", source="roughcut.sweeps.boundary_sweep", bounds=SAFELY)
def sweep_finds_a_largest_matching(
    reference: Segmentation, prediction: Segmentation, tolerance: Tolerance
) -> bool:
    """The loop behind `roughcut.boundary_f1` ends safely, with the size of a largest one-to-one
    matching of boundaries.
    """
    outcome = run(sweeps.boundary_sweep, reference.cuts, prediction.cuts, tolerance)
    show("boundary F1", boundary_f1(reference, prediction, tolerance=tolerance))
    expected = show("matched", matched_boundaries(reference, prediction, tolerance=tolerance))
    witness("different boundaries match", expected == 2 and reference != prediction)
    returned: int = show("returned", outcome.result)
    return returned == expected


@claim("impl-segment-f1", source="roughcut.sweeps.segment_sweep", bounds=SAFELY)
def sweep_counts_shared_segments(reference: Segmentation, prediction: Segmentation) -> bool:
    """The loop behind `roughcut.segment_f1` ends safely, with the number of segments in common."""
    outcome = run(sweeps.segment_sweep, reference.cuts, prediction.cuts)
    show("segment F1", segment_f1(reference, prediction))
    expected = show("matched", matched_segments(reference, prediction))
    witness("only some segments match", 0 < expected < prediction.size)
    returned: int = show("returned", outcome.result)
    return returned == expected


_prove(sweep_counts_wrong_windows, WINDOW_LOOP, window_round)
_prove(sweep_finds_a_largest_matching, BOUNDARY_LOOP, boundary_round)
_prove(sweep_counts_shared_segments, SEGMENT_LOOP, segment_round)

sweep_counts_wrong_windows.entry_point = entry_points.WINDOWS
sweep_finds_a_largest_matching.entry_point = entry_points.BOUNDARY_F1
sweep_counts_shared_segments.entry_point = entry_points.SEGMENT_F1
