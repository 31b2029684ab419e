"""Numbers and conditions about spans, which are proved a token at a time."""

from collections import Counter, defaultdict
from itertools import groupby, pairwise, zip_longest

import pytest
from test_lock_step import is_proved

from roughcut_spec import spans


def covered(tags):
    return sum(tag != "O" for tag in tags), {tag[2:] for tag in tags if tag != "O"}


def covered_by_spans(tags):
    return sum(end - start for start, end, _ in spans(tags)), {kind for _, _, kind in spans(tags)}


def longest_gap(tags):
    best = run = 0
    for tag in tags:
        run = run + 1 if tag == "O" else 0
        best = max(best, run)
    return best


def longest_group(tags):
    return max((len(list(group)) for tag, group in groupby(tags) if tag == "O"), default=0)


def longest_short_group(tags):
    sizes = (len(list(group)) for tag, group in groupby(tags) if tag == "O")
    return max((size for size in sizes if size != 777), default=0)


def is_valid(tags):
    return all(tag[0] != "I" or before[2:] == tag[2:] for before, tag in pairwise(["O", *tags]))


def every_span_begins(tags):
    return all(tags[start][0] == "B" for start, _, _ in spans(tags))


def ends(tags):
    pairs = zip_longest(tags, tags[1:], fillvalue="O")
    return sum(tag != "O" and following != "I" + tag[1:] for tag, following in pairs)


def tallied(tags):
    tally = defaultdict(lambda: {"spans": 0})
    for _, _, kind in spans(tags):
        tally[kind]["spans"] += 1
    return sum(each["spans"] for each in tally.values())


def found(gold, guess):
    guesses = spans(guess)
    return sum(span in guesses for span in spans(gold))


def by_slices(gold, guess):
    return sum(gold[start:end] == guess[start:end] for start, end, _ in spans(gold))


def by_counters(gold, guess):
    return sum((Counter(spans(gold)) & Counter(spans(guess))).values())


def by_sets_of_a_type(gold, guess):
    golds, guesses = defaultdict(set), defaultdict(set)
    for side, tags in (golds, gold), (guesses, guess):
        for start, end, kind in spans(tags):
            side[kind].add((start, end))
    return sum(len(golds[kind] & guesses[kind]) for kind in set(golds) | set(guesses))


def by_a_dict(gold, guess):
    rests = {start: (end, kind) for start, end, kind in spans(gold)}
    return sum(rests.get(start) == (end, kind) for start, end, kind in spans(guess))


@pytest.mark.parametrize(
    ("function", "against"),
    [
        (covered, covered_by_spans),
        (longest_gap, longest_group),
        (is_valid, every_span_begins),
        (ends, tallied),
        (by_counters, found),
        (by_a_dict, found),
        (by_sets_of_a_type, found),
    ],
)
def test_two_ways_to_one_result_are_proved_equal(function, against):
    assert is_proved(function, against)


def test_equal_slices_are_equal_spans_where_the_ends_are_marked():
    assert is_proved(by_slices, found, "IOBES", well_formed=True)
    assert not is_proved(by_slices, found, "IOB2", well_formed=True)


def test_a_fault_in_long_spans_alone_is_not_proved():
    assert not is_proved(longest_short_group, longest_gap)
