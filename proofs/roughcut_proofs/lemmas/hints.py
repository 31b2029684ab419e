"""Which lemmas the automatic prover takes, and at which terms. Proved claims need no hint."""

from roughcut_spec import (
    Segment,
    Segmentation,
    best_fit,
    fewest_mislabelled,
    minerrc,
    mislabelled,
    refines,
)

from ..kernel.terms import lift
from ..tactics.automatic.premises import Hint, Library
from ..tactics.words import everywhere
from ..verifier.unknowns import Parameter, unknown_row
from .fits import best_fit_is_largest_overlap
from .labellings import no_labelling_beats_fewest, no_labelling_beats_minerr
from .segments import cuts_rise, mutual_refinement, token_has_segment
from .variables import i, j, t

_one, _other = (Parameter(name, Segmentation).unknown() for name in ("one", "other"))
_guess = Parameter("guess", Segment).unknown()
_labels, _predicted = unknown_row("labels", _one.size), unknown_row("predicted", _other.size)
_wrong = mislabelled(_one, _other, _labels, _predicted)
_fewest = fewest_mislabelled(_one, _other, _labels)
(_rising,) = everywhere([lift(_one.is_valid)], "first")

HINTS = Library(
    [
        Hint(lambda: cuts_rise(_one, i, j), about=[_one.is_valid, _one.cuts[i], _one.cuts[j]]),
        Hint(lambda: token_has_segment(_one, t), about=[_one.segment_of[t]]),
        Hint(
            lambda: mutual_refinement(_one, _other),
            about=[refines(_one, _other), refines(_other, _one)],
        ),
        Hint(
            lambda: best_fit_is_largest_overlap(_one, _guess, 0),
            about=[best_fit(_one.segments, _guess)],
        ),
        Hint(
            lambda: no_labelling_beats_fewest(_one, _other, _labels, _predicted),
            about=[_wrong, _fewest],
        ),
        Hint(lambda: no_labelling_beats_minerr(_one, _other, _labels, _predicted), about=[_wrong]),
    ],
    sealed=[_rising, lift(minerrc(_one, _other)), lift(_fewest)],
)
"""A word is sealed where reading it at points would only repeat, slowly, what a lemma says."""
