"""The proved loops behind span F1: from numbered tags to spans, and from spans to matches.

Like those of `sweeps.py`, they check nothing, and editing one re-opens its proof.
"""

from collections.abc import MutableSequence, Sequence

UNMARKED, ALWAYS_MARKED, MARKED_BETWEEN = 0, 1, 2
"""How a scheme marks one edge of a span: in no set way, always, or only beside one of its type."""

NO_PARTNER = -1


def decode_sweep(
    tags: Sequence[int],
    tagged: Sequence[int],
    opening: int,
    closing: int,
    is_strict: int,
    starts: MutableSequence[int],
    ends: MutableSequence[int],
    repairs: MutableSequence[int],
) -> tuple[int, int]:
    """Count the spans that are kept and those that are ill formed, and write where they lie.

    A tag is 0 outside every span. Any other is 4 times its type, plus 1 if its mark begins a span
    and 2 if it ends one. `tagged` lists the positions of those others in order, so that an `O`
    costs nothing. The rows that are written need an entry for each tag.
    """
    last = len(tags) - 1
    earlier = 0  # The tokens that the present span has before this one.
    spans = 0
    ill_formed = 0
    for position in tagged:
        tag = tags[position]
        mark = tag % 4
        end = position + 1
        # This is from 0 to 3 only if the next tag has the same type.
        next_mark = tags[end] - tag + mark if position < last else -1
        if (next_mark == 0 or next_mark == 2) and mark < 2:
            earlier += 1
            continue
        start = position - earlier
        earlier = 0
        if (
            opening == ALWAYS_MARKED
            if tags[start] % 2 == 0
            else opening == MARKED_BETWEEN
            and (start == 0 or tags[start - 1] // 4 != tags[start] // 4)
        ) or (
            closing == ALWAYS_MARKED
            if mark < 2
            else closing == MARKED_BETWEEN and not 0 <= next_mark < 4
        ):
            repairs[ill_formed] = start
            ill_formed += 1
            if is_strict != 0:
                continue
        starts[spans] = start
        ends[spans] = end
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
