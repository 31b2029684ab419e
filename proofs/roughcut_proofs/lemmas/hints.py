"""Which lemmas the automatic prover takes, and at which terms. Proved claims need no hint."""

from functools import partial

from roughcut_spec import (
    Segment,
    Segmentation,
    Subset,
    best_fit,
    fewest_mislabelled,
    matchings,
    minerrc,
    mislabelled,
    potential_performance_space,
    refines,
    resolutions,
)
from roughcut_spec.vocabulary import sequences

from ..kernel.formulas import BOOL
from ..kernel.terms import lift
from ..tactics.automatic.premises import Hint, Library
from ..tactics.words import everywhere
from ..verifier.unknowns import Parameter, unknown_row, unknown_table
from .fits import best_fit_is_largest_overlap
from .labellings import no_labelling_beats_fewest, no_labelling_beats_minerr
from .segments import cuts_rise, mutual_refinement, token_has_segment
from .totality import (
    distinct_closed_labellings,
    distinct_open_labellings,
    enough_labels_can_be_distinct,
    is_inhabited,
    some_labelling_is_distinct,
    some_matching_exists,
    some_resolution_exists,
    some_sequence_exists,
)
from .variables import i, j, t

_one, _other = (Parameter(name, Segmentation).unknown() for name in ("one", "other"))
_guess = Parameter("guess", Segment).unknown()
_labels, _predicted = unknown_row("labels", _one.size), unknown_row("predicted", _other.size)
_wrong = mislabelled(_one, _other, _labels, _predicted)
_fewest = fewest_mislabelled(_one, _other, _labels)
_answers = unknown_table("answers", i, j, BOOL).map(Subset)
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
        Hint(lambda: some_sequence_exists(i, j), about=[sequences(i, j).size]),
        Hint(
            lambda: some_labelling_is_distinct(_one, _other),
            about=[is_inhabited(distinct_open_labellings(_one, _other))],
        ),
        Hint(
            lambda: enough_labels_can_be_distinct(_one, _other),
            about=[is_inhabited(distinct_closed_labellings(_one, _other))],
        ),
        Hint(
            lambda: some_matching_exists(_one, _other),
            about=[is_inhabited(matchings(_one, _other))],
        ),
        *(
            Hint(partial(some_resolution_exists, _answers, each), about=[is_inhabited(each)])
            for each in (resolutions(_answers), potential_performance_space(_answers, _answers))
        ),
    ],
    sealed=[_rising, lift(minerrc(_one, _other)), lift(_fewest)],
)
"""A word is sealed where reading it at points would only repeat, slowly, what a lemma says."""
