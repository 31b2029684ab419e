"""Which lemmas the automatic prover takes, and at which terms. Proved claims need no hint."""

from collections.abc import Callable

from roughcut_spec import (
    Row,
    Segment,
    Segmentation,
    Subset,
    best_fit,
    fewest_mislabelled,
    matchings,
    min_labelling_error,
    minerr,
    minerrc,
    mislabelled,
    potential_performance_space,
    refines,
    resolutions,
)
from roughcut_spec.boundaries import boundaries, boundary_matchings
from roughcut_spec.selections import coarsenings
from roughcut_spec.vocabulary import count, exists, first, indices, negate, sequences

from ..kernel.formulas import BOOL
from ..kernel.terms import lift, term
from ..tactics.automatic.premises import Hint, Library
from ..tactics.parameters import Parameter
from ..tactics.reasoning import Fact
from ..tactics.words import everywhere
from ..verifier.unknowns import integers, unknown_row, unknown_table
from .boundary_matchings import some_pairing_exists
from .coarsenings import listed_is_coarsening
from .counting import (
    cuts_are_counted_by_position,
    cuts_before,
    inner_cuts_before,
    one_to_one_keeps_count,
    refinement_has_more_segments,
)
from .fits import best_fit_is_largest_overlap, best_match, equality_costs_nothing
from .labellings import (
    fewest_at_most_minerr,
    fewest_is_not_negative,
    no_labelling_beats_fewest,
    no_labelling_beats_minerr,
    percent_follows_tokens,
)
from .listings import after_last_stop, each_rank_is_taken, last_stop_is_earlier, ranked
from .matchings import constraint_only_costs, minerrc_keeps_a_token
from .positions.loops import Loops
from .positions.proving import ByPositions
from .reordering_hints import REORDERINGS
from .restating import restatements
from .segment_hints import on_segments
from .segments import cuts_rise, mutual_refinement, some_cut_differs, token_has_segment
from .selections import has_selection, some_selection_exists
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

_one, _other, _third = (
    Parameter(name, Segmentation).unknown() for name in ("one", "other", "third")
)
_guess = Parameter("guess", Segment).unknown()
_labels, _predicted = unknown_row("labels", _one.size), unknown_row("predicted", _other.size)

_fit = best_fit(_one.segments, _guess)
_wrong = mislabelled(_one, _other, _labels, _predicted)
_fewest = fewest_mislabelled(_one, _other, _labels)
_percent = min_labelling_error(_one, _other, _labels)
_constrained = minerrc(_one, _other)
(_rising,) = everywhere([lift(_one.is_valid)], "first")
(_difference,) = everywhere([lift(_one == _other)], "first")
_answers = unknown_table("answers", i, j, BOOL).map(Subset)

_boundary_matchings = boundary_matchings(boundaries(_one), boundaries(_other), t)
_kept = unknown_row("kept", j, BOOL)

_rows, _columns = integers("rows columns")
_links = unknown_table("links", _rows, _columns, BOOL)


def _is_linked(row: int) -> bool:
    return exists(indices(_columns), _links.at(row).at)


def _partners() -> Fact:
    """Cuts or segments that have a partner on the other side are as many as their partners."""
    partner = Row(_rows, lambda row: first(indices(_columns), _links.at(row).at))
    taken = Row(_columns, lambda at: exists(indices(_rows), lambda row: _links.at(row).at(at)))
    return one_to_one_keeps_count(Row(_rows, _is_linked), partner, taken)


def _hint(lemma: Callable[..., Fact], *arguments: object, about: list[object]) -> Hint:
    return Hint(lambda: lemma(*arguments), about=about)


HINTS = Library(
    [
        _hint(cuts_rise, _one, i, j, about=[_one.is_valid, _one.cuts[i], _one.cuts[j]]),
        _hint(each_rank_is_taken, _kept, i, about=[ranked(_kept, i)]),
        _hint(last_stop_is_earlier, _kept, i, about=[after_last_stop(_kept, i)]),
        _hint(token_has_segment, _one, t, about=[_one.segment_of[t]]),
        _hint(refinement_has_more_segments, _one, _other, about=[refines(_one, _other)]),
        _hint(
            mutual_refinement, _one, _other, about=[refines(_one, _other), refines(_other, _one)]
        ),
        Hint(
            lambda: some_cut_differs(_one, _other),
            about=[term(_difference), _other.is_valid],
            age=2,
        ),
        _hint(best_fit_is_largest_overlap, _one, _guess, best_match(_one, _guess), about=[_fit]),
        _hint(no_labelling_beats_minerr, _one, _other, _labels, _predicted, about=[_wrong]),
        _hint(
            no_labelling_beats_fewest, _one, _other, _labels, _predicted, about=[_wrong, _fewest]
        ),
        _hint(fewest_is_not_negative, _one, _other, _labels, about=[_fewest]),
        _hint(fewest_at_most_minerr, _one, _other, _labels, about=[_fewest]),
        _hint(percent_follows_tokens, _one, _other, _labels, about=[_percent]),
        _hint(constraint_only_costs, _one, _other, about=[_constrained]),
        _hint(minerrc_keeps_a_token, _one, _other, about=[_constrained]),
        *(
            _hint(equality_costs_nothing, _one, _other, about=[_one == _other, error])
            for error in (minerr(_third, _other), minerr(_other, _third))
        ),
        *(
            _hint(cuts_are_counted_by_position, _one, about=[counted(_one, i)])
            for counted in (cuts_before, inner_cuts_before)
        ),
        Hint(_partners, about=[count(indices(_rows), _is_linked)], age=3),
        Hint(_partners, about=[count(indices(_rows), lambda r: negate(_is_linked(r)))], age=3),
        _hint(some_selection_exists, i, j, about=[has_selection(i, j)]),
        _hint(listed_is_coarsening, _one, i, j, about=[coarsenings(_one, i).keeps(j), _one.length]),
        _hint(some_pairing_exists, _one, _other, t, about=[is_inhabited(_boundary_matchings)]),
        _hint(some_sequence_exists, i, j, about=[sequences(i, j).size]),
        *(
            _hint(lemma, _one, _other, about=[is_inhabited(candidates(_one, _other))])
            for lemma, candidates in [
                (some_labelling_is_distinct, distinct_open_labellings),
                (enough_labels_can_be_distinct, distinct_closed_labellings),
                (some_matching_exists, matchings),
            ]
        ),
        *(
            _hint(some_resolution_exists, _answers, each, about=[is_inhabited(each)])
            for each in (resolutions(_answers), potential_performance_space(_answers, _answers))
        ),
    ],
    # Reading these at points would only repeat, slowly, what the lemmas say.
    sealed=[_rising, *map(lift, (_constrained, _fewest, _percent))],
    watched=[_difference, *everywhere([lift(refines(_one, _other))], "first")],
    reorderings=REORDERINGS,
    restate=restatements,
    on_word=on_segments,
    by_positions=ByPositions,
    along_cuts=Loops,
)
