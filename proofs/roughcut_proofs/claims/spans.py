"""Claims on spans: that listing them changes no count, and that a large overlap needs no choice."""

from typing import Annotated, Any

from roughcut_spec import (
    Row,
    Segment,
    Span,
    Tagging,
    decoded,
    exact_matches,
    listed,
    overlap,
    share_most,
)
from roughcut_spec.definitions import definition as statement
from roughcut_spec.vocabulary import (
    Collection,
    exists,
    implies,
)

from ..lemmas.listings import each_rank_is_taken, rank, rank_grows, rank_is_in_range, ranked
from ..lemmas.variables import t
from ..tactics.declaring import OpenClaim
from ..tactics.reasoning import Fact, definition
from ..tactics.words import example, up_to
from ..verifier.claim import Bounds, Verdict
from ..verifier.inputs import Integers, Numbers
from ..verifier.sizes import TOKENS
from ..verifier.statements import assume, witness
from .background import claim

Types = Annotated[Row[int], Integers(each=TOKENS, samples=(0, 1))]
Marks = Annotated[Row[int], Integers(each=TOKENS, samples=(0, 1))]
Rule = Annotated[int, Numbers("a rule for one edge of a span", 0)]


def kept_positions(spans: Collection[Any]) -> Row[bool]:
    return Row(spans.positions, spans.keeps)


@statement
def ends_rise(spans: Row[Span]) -> bool:
    return all(spans[n].extent.end < spans[n + 1].extent.end for n in range(spans.size - 1))


@claim("decoded-spans-are-in-order", bounds=Bounds(enumerated=3, searched=3))
def decoding_gives_rising_ends(types: Types, marks: Marks, opening: Rule, closing: Rule) -> bool:
    """In the list of a sentence's spans each ends after the one before, as matching requires."""
    spans = listed(decoded(Tagging(types, marks), opening, closing))
    witness("there are several spans", spans.size > 1)
    return ends_rise(spans)


@decoding_gives_rising_ends.proof
def _(proof: OpenClaim, types: Row[int], marks: Row[int], opening: int, closing: int) -> Fact:
    kept, n = kept_positions(decoded(Tagging(types, marks), opening, closing)), example(proof.goal)
    return proof.show(
        "a higher rank comes from a later token",
        proof.goal,
        [each_rank_is_taken(kept, number) for number in (n, n + 1)],
        rank_grows(kept, ranked(kept, n + 1), ranked(kept, n)),
    )


@claim("span-counts-from-tags", bounds=Bounds(enumerated=2, searched=2))
def listing_changes_no_count(
    types: Types,
    marks: Marks,
    predicted_types: Types,
    predicted_marks: Marks,
    opening: Rule,
    closing: Rule,
) -> bool:
    """Matching the two lists of spans gives the TP that the two sentences' tags define."""
    golds = decoded(Tagging(types, marks), opening, closing)
    guesses = decoded(Tagging(predicted_types, predicted_marks), opening, closing)
    found = exact_matches(golds, guesses)
    witness("only some spans are found", 0 < found < listed(golds).size)
    return exact_matches(listed(golds), listed(guesses)) == found


@listing_changes_no_count.proof
def _(
    proof: OpenClaim,
    types: Row[int],
    marks: Row[int],
    predicted_types: Row[int],
    predicted_marks: Row[int],
    opening: int,
    closing: int,
) -> Fact:
    golds = decoded(Tagging(types, marks), opening, closing)
    guesses = decoded(Tagging(predicted_types, predicted_marks), opening, closing)
    kept, guessed = kept_positions(golds), kept_positions(guesses)
    in_list, in_tags = (
        exists(each, lambda guess: guess == golds.at(t)) for each in (listed(guesses), guesses)
    )
    entry, token = example(in_list), example(in_tags)
    alike = proof.show(
        "a span is in the predicted list just when it is in the predicted tags",
        in_list == in_tags,
        [each_rank_is_taken(guessed, entry), definition(token, ranked(guessed, entry))],
        [rank_is_in_range(guessed, token), definition(entry, rank(guessed, token))],
    )
    by_list, by_tags = exact_matches(listed(golds), listed(guesses)), exact_matches(golds, guesses)
    so_far = proof.induct(
        "each reference span is the next in its list",
        implies(t <= types.size, up_to(by_list, rank(kept, t)) == up_to(by_tags, t)),
        [alike, rank_is_in_range(kept, t), definition(by_list, rank(kept, t))],
        on=t,
    )
    return proof.show("take all the tokens", proof.goal, so_far.at(t=types.size))


@claim("large-overlap-has-one-partner")
def most_is_shared_with_one(span: Segment, one: Segment, other: Segment) -> bool:
    """No span shares more than half of the longer one with each of two disjoint spans.

    So with a least overlap of a half or more, a flat span has at most one partner.
    """
    assume(overlap(one, other) == 0)
    witness(
        "it has a partner and meets another span",
        share_most(span, one) and overlap(span, other) > 0,
    )
    return not (share_most(span, one) and share_most(span, other))


@claim(
    "half-overlap-has-one-partner",
    expected=Verdict.REFUTED,
    remedy="Require strictly more than half, as `large-overlap-has-one-partner` does.",
)
def half_is_shared_with_one(span: Segment, one: Segment, other: Segment) -> bool:
    """No span shares at least half of the longer one with each of two disjoint spans."""
    assume(overlap(one, other) == 0)
    witness("it meets both", overlap(span, one) > 0 and overlap(span, other) > 0)
    return not (
        2 * overlap(span, one) >= max(span.length, one.length)
        and 2 * overlap(span, other) >= max(span.length, other.length)
    )
