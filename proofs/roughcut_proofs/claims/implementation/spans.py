"""Claims on the loops behind span F1, which together lead from numbered tags to TP, FP and FN."""

from functools import partial
from typing import Annotated, Any

from roughcut.measures import span_sweeps
from roughcut_spec import Row, Segment, Span, Tagging, decoded, exact_matches, listed
from roughcut_spec.definitions import definition as statement
from roughcut_spec.vocabulary import (
    Collection,
    all_of,
    first,
    for_all,
    if_else,
    implies,
    indices,
)

from ...lemmas.listings import (
    each_rank_is_taken,
    later_is_greater,
    rank,
    rank_grows,
    rank_is_in_range,
    ranked,
)
from ...lemmas.variables import t, within
from ...tactics.declaring import OpenClaim
from ...tactics.loops.written import State, Written, by_hand
from ...tactics.reasoning import Fact, Facts, definition
from ...tactics.words import example, up_to
from ...translator.numbers import within_64_bits
from ...verifier.claim import Bounds
from ...verifier.compiled import run
from ...verifier.inputs import Integers, Numbers, Values
from ...verifier.sizes import TOKENS, Dimension
from ...verifier.statements import assume, show, witness
from ..background import claim
from ..spans import ends_rise, kept_positions
from . import entry_points

GOLDS = Dimension("reference_spans", "reference span", "reference spans", 0)
GUESSES = Dimension("predicted_spans", "predicted span", "predicted spans", 0)

Types = Annotated[Row[int], Integers(each=TOKENS, samples=(0, 1))]
Marks = Annotated[Row[int], Integers(each=TOKENS, samples=(0, 1, 2, 3))]
Opening = Annotated[int, Numbers("a rule for the mark that opens a span", 1, 2)]
Closing = Annotated[int, Numbers("a rule for the mark that closes a span", 0, 1)]
Switch = Annotated[int, Numbers("an integer that stands for true unless it is 0", 0, 1)]
# Other samples than those above, and few, so that the two claims on decoding try different cases.
TwoTypes = Annotated[Row[int], Integers(each=TOKENS, samples=(0, 1, 2))]
EdgeMarks = Annotated[Row[int], Integers(each=TOKENS, samples=(0, 3))]
OneRule = Annotated[int, Numbers("a rule for one edge of a span", 2)]
Strict = Annotated[int, Numbers("an integer that stands for true unless it is 0", 1)]
OfGolds = Annotated[Row[int], Integers(each=GOLDS, samples=(0, 1))]
GoldEnds = Annotated[Row[int], Integers(each=GOLDS, samples=(1, 2))]
GuessedEnds = Annotated[Row[int], Integers(each=GUESSES, samples=(1, 2))]
OfGuesses = Annotated[Row[int], Integers(each=GUESSES, samples=(0, 1))]

TWO = Bounds(enumerated=2, searched=2)


@statement
def are_tags(types: Row[int], marks: Row[int]) -> bool:
    return all(0 <= types[at] and 0 <= marks[at] and (marks[at] <= 3) for at in range(types.size))


@statement
def numbered(types: Row[int], marks: Row[int]) -> Row[int]:
    return Row(types.size, lambda at: 0 if types[at] == 0 else 4 * types[at] + marks[at])


@statement
def tagged_positions(types: Row[int]) -> Collection[int]:
    return Collection(types.size, lambda at: at, lambda at: types[at] != 0)


@statement
def are_written(spans: Row[Span], starts: Row[int], ends: Row[int]) -> bool:
    return all(spans[k].extent == Segment(starts[k], ends[k]) for k in range(spans.size))


@statement
def kept_spans(tags: Tagging, opening: int, closing: int, is_strict: int) -> Collection[Span]:
    return decoded(tags, opening if is_strict != 0 else 0, closing if is_strict != 0 else 0)


@statement
def ill_formed_spans(tags: Tagging, opening: int, closing: int) -> int:
    return sum(
        tags.is_last(at) and (not tags.is_well_formed(at, opening, closing))
        for at in range(tags.types.size)
    )


@claim("impl-decoding", source="roughcut.measures.span_sweeps.decode_sweep", bounds=TWO)
def sweep_decodes_tags(
    types: Types, marks: Marks, opening: Opening, closing: Closing, is_strict: Switch
) -> bool:
    """The loop that `roughcut.score` runs on tags ends safely, lists their spans, and counts those
    that are ill formed.

    If it is strict it lists only the spans that are well formed under the scheme's two rules.
    Otherwise it lists all of them, as conlleval does.
    """
    assume(are_tags(types, marks))
    tags, blank = Tagging(types, marks), types.map(lambda _: 0)
    given = numbered(types, marks), listed(tagged_positions(types))
    settings = opening, closing, is_strict
    outcome = run(span_sweeps.decode_sweep, *given, *settings, blank, blank, blank)
    spans, (kept, repairs) = listed(kept_spans(tags, *settings)), outcome.results
    witness("one span is kept and one dropped", is_strict != 0 and kept > 0 and (repairs > 0))
    starts, ends = show("starts", outcome.arrays["starts"]), show("ends", outcome.arrays["ends"])
    return (
        show("kept", kept) == spans.size
        and show("ill formed", repairs) == ill_formed_spans(tags, opening, closing)
        and are_written(spans, starts, ends)
    )


def tokens_read(types: Row[int], state: State) -> int:
    """Up to the last tagged position that the loop has taken."""
    previous = ranked(kept_positions(tagged_positions(types)), state.rounds - 1)
    return if_else(state.rounds == 0, 0, previous + 1)


def rounds_left(types: Row[int], state: State) -> int:
    left: int = listed(tagged_positions(types)).size - state.rounds
    return left


def is_within_its_span(tags: Tagging, state: State) -> bool:
    """Whether the loop knows where the present span starts, and has room to write it."""
    types, position = tags.types, tokens_read(tags.types, state)
    start = position - state.earlier
    is_inside = all_of(position < types.size, types[start] != 0, types[position] != 0)
    return all_of(
        within(position, types.size + 1),
        all_of(0 <= state.rounds, 0 <= rounds_left(types, state)),
        state.rounds == rank(kept_positions(tagged_positions(types)), position),
        start == tags.start_of(position),
        implies(start < position, is_inside),
        *(within(each, position + 1) for each in (start, state.spans, state.ill_formed)),
    )


def on_a_round(
    proof: OpenClaim, tags: Tagging, head: State, spans: Collection[Any], *totals: int
) -> Facts:
    """What the next tagged token adds to each total, and that those skipped before it add nothing.

    After the last round, the rest of the sentence is skipped.
    """
    types, size = tags.types, tags.types.size
    tagged, read = kept_positions(tagged_positions(types)), tokens_read(types, head)
    position, totals = ranked(tagged, head.rounds), (listed(spans).size, *totals)
    start = position - head.earlier
    fit = for_all(indices(size), lambda at: within_64_bits(numbered(types, tags.marks)[at]))
    skipped = proof.induct(
        "a token outside every span ends no span, and none goes on through it",
        implies(
            all_of(0 <= read, t <= size, rank(tagged, t) == rank(tagged, read)),
            all_of(
                *(up_to(total, t) == up_to(total, read) for total in totals),
                implies(read < t, all_of(types[read] == 0, tags.start_of(t) == t)),
            ),
        ),
        rank_grows(tagged, read, t),
        on=t,
        start=read,
    )
    return [
        [skipped.at(t=position), skipped.at(t=size)],
        each_rank_is_taken(tagged, head.rounds),
        [definition(example(fit), at) for at in (position, position + 1)],
        [rank_grows(tagged, *pair) for pair in [(0, size), (position, read), (read, size)]],
        rank_is_in_range(kept_positions(spans), position),
        [
            definition(up_to(total, 0), position)
            for total in (tags.start_of(size), rank(tagged, size), *totals)
        ],
        [
            definition(example(are_tags(types, tags.marks)), at)
            for at in (position, position + 1, start, start - 1)
        ],
    ]


def decoding_loop(
    types: Row[int], marks: Row[int], opening: int, closing: int, is_strict: int
) -> Written:
    tags = Tagging(types, marks)
    spans = kept_spans(tags, opening, closing, is_strict)

    def has_read(state: State) -> bool:
        read = tokens_read(types, state)
        return all_of(
            is_within_its_span(tags, state),
            state.spans == rank(kept_positions(spans), read),
            state.ill_formed == up_to(ill_formed_spans(tags, opening, closing), read),
            are_written(Row(state.spans, listed(spans).at), state.starts, state.ends),
        )

    names = "starts ends earlier spans ill_formed rounds"
    return Written(names, has_read, partial(rounds_left, types))


sweep_decodes_tags.annotator = lambda run, at: by_hand(decoding_loop(**at.unknowns))(run, at)


@sweep_decodes_tags.proof
def _(
    proof: OpenClaim, types: Row[int], marks: Row[int], opening: int, closing: int, is_strict: int
) -> Fact:
    tags, outcome = Tagging(types, marks), proof.stated.run
    spans = kept_spans(tags, opening, closing, is_strict)
    _, head, tail = decoding_loop(types, marks, opening, closing, is_strict).states(
        outcome.heads[0]
    )
    before, after = (
        example(are_written(Row(state.spans, listed(spans).at), state.starts, state.ends))
        for state in (head, tail)
    )
    return code_is_right(
        proof,
        on_a_round(proof, tags, head, spans, ill_formed_spans(tags, opening, closing)),
        [definition(before, at) for at in (after, example(proof.stated.returned))],
    )


@statement
def starts_of_ill_formed(tags: Tagging, opening: int, closing: int) -> Collection[int]:
    def keeps(token: int) -> bool:
        return tags.is_last(token) and (not tags.is_well_formed(token, opening, closing))

    return Collection(tags.types.size, tags.start_of, keeps)


@statement
def opens_with(row: Row[int], entries: Row[int], size: int) -> bool:
    return all(row[k] == entries[k] for k in range(size))


@claim("impl-ill-formed-spans", source="roughcut.measures.span_sweeps.decode_sweep", bounds=TWO)
def sweep_locates_ill_formed_spans(
    types: TwoTypes, marks: EdgeMarks, opening: OneRule, closing: OneRule, is_strict: Strict
) -> bool:
    """The loop that `roughcut.score` runs on tags lists where each ill-formed span starts."""
    assume(are_tags(types, marks))
    tags, blank = Tagging(types, marks), types.map(lambda _: -1)
    given = numbered(types, marks), listed(tagged_positions(types))
    settings = opening, closing, is_strict
    outcome = run(span_sweeps.decode_sweep, *given, *settings, blank, blank, blank)
    starts, (_, repairs) = listed(starts_of_ill_formed(tags, opening, closing)), outcome.results
    witness("there are several", repairs > 1)
    written = show("written", outcome.arrays["repairs"])
    return repairs == starts.size and opens_with(written, starts, starts.size)


def locating_loop(
    types: Row[int], marks: Row[int], opening: int, closing: int, is_strict: int
) -> Written:
    tags = Tagging(types, marks)
    starts = starts_of_ill_formed(tags, opening, closing)

    def has_located(state: State) -> bool:
        return all_of(
            is_within_its_span(tags, state),
            state.ill_formed == rank(kept_positions(starts), tokens_read(types, state)),
            opens_with(state.repairs, listed(starts), state.ill_formed),
        )

    names = "repairs earlier spans ill_formed rounds"
    return Written(names, has_located, partial(rounds_left, types))


sweep_locates_ill_formed_spans.annotator = lambda run, at: by_hand(locating_loop(**at.unknowns))(
    run, at
)


@sweep_locates_ill_formed_spans.proof
def _(
    proof: OpenClaim, types: Row[int], marks: Row[int], opening: int, closing: int, is_strict: int
) -> Fact:
    tags, outcome = Tagging(types, marks), proof.stated.run
    starts = starts_of_ill_formed(tags, opening, closing)
    _, head, tail = locating_loop(types, marks, opening, closing, is_strict).states(
        outcome.heads[0]
    )
    before, after = (
        example(opens_with(state.repairs, listed(starts), state.ill_formed))
        for state in (head, tail)
    )
    return code_is_right(
        proof,
        on_a_round(proof, tags, head, starts),
        [definition(before, at) for at in (after, example(proof.stated.returned))],
    )


def code_is_right(proof: OpenClaim, *facts: Facts) -> Fact:
    return proof.show("a round keeps the invariant, which gives the result", proof.goal, facts)


def spans_of(starts: Row[int], ends: Row[int], labels: Row[int]) -> Row[Span]:
    return Row(ends.size, lambda k: Span(Segment(starts[k], ends[k]), labels[k]))


@statement
def partner_of(gold: Span, guesses: Row[Span]) -> int:
    """The first predicted span with the same extent, or -1."""
    found = first(guesses, lambda guess: guess.extent == gold.extent)
    return found if found < guesses.size else -1


@claim("impl-span-matches", source="roughcut.measures.span_sweeps.match_sweep", bounds=TWO)
def sweep_matches_spans(
    starts: OfGolds,
    ends: GoldEnds,
    labels: OfGolds,
    predicted_starts: OfGuesses,
    predicted_ends: GuessedEnds,
    predicted_labels: OfGuesses,
) -> bool:
    """The loop that `roughcut.score` runs on flat spans ends safely, with the number of exact
    matches. It also pairs each reference span with the predicted one of the same extent.
    """
    golds = spans_of(starts, ends, labels)
    guesses = spans_of(predicted_starts, predicted_ends, predicted_labels)
    assume(ends_rise(golds) and ends_rise(guesses))
    sides = starts, ends, labels, predicted_starts, predicted_ends, predicted_labels
    outcome = run(span_sweeps.match_sweep, *sides, ends.map(lambda _: 0))
    expected = show("TP", exact_matches(golds, guesses))
    witness("only some spans are found", 0 < expected < golds.size)
    return show("returned", outcome.result) == expected and show(
        "written", outcome.arrays["partners"]
    ) == golds.map(lambda g: partner_of(g, guesses))


def partners_are_right(partners: Row[int], golds: Row[Span], guesses: Row[Span], end: int) -> bool:
    return for_all(indices(end), lambda k: partners[k] == partner_of(golds[k], guesses))


def matching_loop(golds: Row[Span], guesses: Row[Span]) -> Written:
    def has_merged(state: State) -> bool:
        is_behind = guesses[state.guess - 1].extent.end < golds[state.gold].extent.end
        return all_of(
            all_of(within(state.gold, golds.size + 1), within(state.guess, guesses.size + 1)),
            implies(all_of(state.gold < golds.size, 0 < state.guess), is_behind),
            state.matched == up_to(exact_matches(golds, guesses), state.gold),
            within(state.matched, state.gold + 1),
            partners_are_right(state.partners, golds, guesses, state.gold),
        )

    def spans_left(state: State) -> int:
        left: int = golds.size - state.gold + guesses.size - state.guess
        return left

    return Written("partners gold guess matched", has_merged, spans_left)


def sides(unknowns: Values) -> tuple[Row[Span], Row[Span]]:
    rows = list(unknowns.values())
    return spans_of(*rows[:3]), spans_of(*rows[3:])


sweep_matches_spans.annotator = lambda run, at: by_hand(matching_loop(*sides(at.unknowns)))(run, at)


@sweep_matches_spans.proof
def _(proof: OpenClaim, **rows: Row[int]) -> Fact:
    (golds, guesses), outcome = sides(rows), proof.stated.run
    _, head, tail = matching_loop(golds, guesses).states(outcome.heads[0])
    gold = golds[head.gold]
    rivals = first(guesses, lambda g: g == gold), first(guesses, lambda g: g.extent == gold.extent)
    before, after = (
        example(partners_are_right(state.partners, golds, guesses, state.gold))
        for state in (head, tail)
    )
    return code_is_right(
        proof,
        definition(up_to(exact_matches(golds, guesses), 0), head.gold),
        definition(example(ends_rise(golds)), head.gold),
        [definition(rival, head.guess) for rival in rivals],
        [later_is_greater(rows["predicted_ends"], rival, head.guess - 1) for rival in rivals],
        [later_is_greater(rows["predicted_ends"], head.guess, rival) for rival in rivals],
        [definition(before, at) for at in (after, example(proof.stated.returned))],
    )


sweep_decodes_tags.entry_point = entry_points.DECODING
sweep_matches_spans.entry_point = entry_points.SPAN_MATCHES
