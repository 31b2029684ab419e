"""The proved loops behind span F1: from numbered tags to spans, and from spans to matches.

Like those of `sweeps.py`, they check nothing, and editing one re-opens its proof.
"""

from collections.abc import MutableSequence, Sequence

UNMARKED, ALWAYS_MARKED, MARKED_BETWEEN = 0, 1, 2
"""How a scheme marks one edge of a span: in no set way, always, or only beside one of its type."""

NO_PARTNER = -1


def decode_sweep(
    tags: Sequence[int],
    opening: int,
    closing: int,
    is_strict: int,
    starts: MutableSequence[int],
    ends: MutableSequence[int],
    repairs: MutableSequence[int],
) -> tuple[int, int]:
    """Count the spans that are kept and those that are ill formed, and write where they lie.

    A tag is 0 outside every span. Any other is 4 times its type, plus 1 if its mark begins a span
    and 2 if it ends one. The rows that are written need an entry for each tag.
    """
    last = len(tags) - 1
    earlier = 0  # The tokens that the present span has before this one.
    spans = 0
    ill_formed = 0
    for position, tag in enumerate(tags):
        if not tag:
            continue
        following = tags[position + 1] if position < last else 0
        is_followed = following // 4 == tag // 4
        if is_followed and tag % 4 < 2 and following % 2 == 0:
            earlier += 1
            continue
        start = position - earlier
        earlier = 0
        if tags[start] % 2 == 0:
            opens_well = opening != ALWAYS_MARKED
        else:
            opens_well = opening != MARKED_BETWEEN or (
                start > 0 and tags[start - 1] // 4 == tags[start] // 4
            )
        if tag % 4 < 2:
            closes_well = closing != ALWAYS_MARKED
        else:
            closes_well = closing != MARKED_BETWEEN or is_followed
        if not (opens_well and closes_well):
            repairs[ill_formed] = start
            ill_formed += 1
            if is_strict != 0:
                continue
        starts[spans] = start
        ends[spans] = position + 1
        spans += 1
    return spans, ill_formed


def match_sweep(
    starts: Sequence[int],
    ends: Sequence[int],
    labels: Sequence[object],
    predicted_starts: Sequence[int],
    predicted_ends: Sequence[int],
    predicted_labels: Sequence[object],
    partners: MutableSequence[int],
) -> int:
    """TP. Writes for each reference span the index of the predicted one with its extent, if any.

    On each side the ends must rise. Labels are only compared.
    """
    golds = len(ends)
    guesses = len(predicted_ends)
    gold = 0
    guess = 0
    matched = 0
    while gold < golds:
        end = ends[gold]
        if guess < guesses and predicted_ends[guess] < end:
            guess += 1
            continue
        partners[gold] = NO_PARTNER
        if (
            guess < guesses
            and predicted_ends[guess] == end
            and predicted_starts[guess] == starts[gold]
        ):
            partners[gold] = guess
            if predicted_labels[guess] == labels[gold]:
                matched += 1
        gold += 1
    return matched
