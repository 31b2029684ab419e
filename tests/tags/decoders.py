"""Decoders of tags in the ways that people write them, and some that go wrong late."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from roughcut_spec import spans


def with_a_sentinel(tags):
    found, start, kind = [], 0, None
    for index, tag in enumerate([*tags, "O"]):
        if kind is not None and tag != "I-" + kind:
            found.append((start, index, kind))
            kind = None
        if kind is None and tag != "O":
            start, kind = index, tag[2:]
    return found


def looking_ahead(tags):
    found, start = [], None
    for index, tag in enumerate(tags):
        if tag == "O":
            continue
        if start is None:
            start = index
        if index + 1 == len(tags) or tags[index + 1] != "I-" + tag[2:]:
            found.append((start, index + 1, tag[2:]))
            start = None
    return found


def with_an_inner_while(tags):
    found, start = [], 0
    while start < len(tags):
        if tags[start] == "O":
            start += 1
            continue
        kind = tags[start].split("-", 1)[1]
        end = start + 1
        while end < len(tags) and tags[end] == f"I-{kind}":
            end += 1
        found.append((start, end, kind))
        start = end
    return found


def with_an_open_dict(tags):
    found, current = [], None
    for index, tag in enumerate(tags):
        prefix, _, kind = tag.partition("-")
        if current and prefix == "I" and current["type"] == kind:
            current["end"] = index + 1
            continue
        if current:
            found.append(current)
        current = None if tag == "O" else {"start": index, "end": index + 1, "type": kind}
    if current:
        found.append(current)
    return [(each["start"], each["end"], each["type"]) for each in found]


@dataclass
class Entity:
    start: int
    end: int
    kind: str


def with_an_open_record(tags):
    found, current = [], None
    for index, tag in enumerate(tags):
        if current is not None and tag == "I-" + current.kind:
            current.end += 1
        else:
            if current is not None:
                found.append((current.start, current.end, current.kind))
            current = Entity(index, index + 1, tag[2:]) if tag != "O" else None
    if current is not None:
        found.append((current.start, current.end, current.kind))
    return found


def changing_the_last_list(tags):
    found = []
    for index, tag in enumerate(tags):
        if tag == "O":
            continue
        if tag[0] == "I" and found and found[-1][1] == index and found[-1][2] == tag[2:]:
            found[-1][1] += 1
        else:
            found.append([index, index + 1, tag[2:]])
    return [tuple(each) for each in found]


def replacing_the_last_tuple(tags):
    found, previous = [], "O"
    for index, tag in enumerate(tags):
        if tag.startswith("I-") and previous[2:] == tag[2:]:
            start, _, kind = found.pop()
            found.append((start, index + 1, kind))
        elif tag != "O":
            found.append((index, index + 1, tag[2:]))
        previous = tag
    return found


def _chunks(tags):
    start = kind = None
    for index, tag in enumerate(tags):
        if kind and (tag[0] != "I" or tag[2:] != kind):
            yield start, index, kind
            kind = None
        if tag != "O" and not kind:
            start, kind = index, tag[2:]
    if kind:
        yield start, len(tags), kind


def with_a_generator(tags):
    return list(_chunks(tags))


def with_the_open_tokens(tags):
    found, tokens, kind = [], [], None
    for index, tag in enumerate(tags):
        if tokens and tag != f"I-{kind}":
            found.append((tokens[0], tokens[-1] + 1, kind))
            tokens = []
        if tag != "O":
            tokens.append(index)
            kind = tag[2:]
    if tokens:
        found.append((tokens[0], tokens[-1] + 1, kind))
    return found


def with_a_length(tags):
    found, length, kind = [], 0, ""
    for index, tag in enumerate([*tags, "O"]):
        if length and tag != "I-" + kind:
            found.append((index - length, index, kind))
            length = 0
        if tag != "O":
            length, kind = length + 1, tag[2:]
    return found


def as_a_set(tags):
    found, start, kind = set(), 0, None
    for index, tag in enumerate([*tags, "O"]):
        if kind is not None and tag != "I-" + kind:
            found.add((start, index, kind))
            kind = None
        if kind is None and tag != "O":
            start, kind = index, tag[2:]
    return found


def set_of_spans(tags):
    return set(spans(tags))


def counts_by_type(tags):
    counts, previous = defaultdict(int), "O"
    for tag in tags:
        if tag != "O" and (tag[0] == "B" or previous[2:] != tag[2:]):
            counts[tag[2:]] += 1
        previous = tag
    return dict(counts)


def types_of_the_spans(tags):
    return dict(Counter(kind for _, _, kind in spans(tags)))


def counting_starts(tags):
    return sum(
        tag != "O" and (tag[0] == "B" or before[2:] != tag[2:])
        for before, tag in zip(["O", *tags], tags, strict=False)
    )


def number_of_spans(tags):
    return len(spans(tags))


def trusting_iobes(tags):
    found, start = [], 0
    for index, tag in enumerate(tags):
        if tag[0] in "BS":
            start = index
        if tag[0] in "ES":
            found.append((start, index + 1, tag[2:]))
    return found


def intersecting(gold, guess):
    golds, guesses = set(with_a_sentinel(gold)), set(with_a_sentinel(guess))
    return len(golds & guesses), len(guesses - golds), len(golds - guesses)


def looking_each_up(gold, guess):
    golds, guesses = with_a_sentinel(gold), with_a_sentinel(guess)
    matched = sum(1 for each in golds if each in guesses)
    return matched, len(guesses) - matched, len(golds) - matched


def in_one_pass(gold, guess):
    matched = golds = guesses = 0
    is_open, before = False, ("O", "O")
    for one, other in zip([*gold, "O"], [*guess, "O"], strict=True):
        one_goes_on = before[0] != "O" and one == "I" + before[0][1:]
        other_goes_on = before[1] != "O" and other == "I" + before[1][1:]
        if is_open and not (one_goes_on and other_goes_on):
            matched += not one_goes_on and not other_goes_on
            is_open = False
        one_starts, other_starts = (
            one != "O" and not one_goes_on,
            other != "O" and not other_goes_on,
        )
        golds, guesses = golds + one_starts, guesses + other_starts
        if one_starts and other_starts and one[2:] == other[2:]:
            is_open = True
        before = one, other
    return matched, guesses - matched, golds - matched


def sorting(tags):
    return sorted(with_a_sentinel(tags))


def cutting_long_spans(tags):
    found, start, kind = [], 0, None
    for index, tag in enumerate([*tags, "O"]):
        if kind is not None and (tag != "I-" + kind or index - start == 10**9):
            found.append((start, index, kind))
            kind = None
        if kind is None and tag != "O":
            start, kind = index, tag[2:]
    return found


def intersecting_cut_spans(gold, guess):
    golds, guesses = set(cutting_long_spans(gold)), set(cutting_long_spans(guess))
    return len(golds & guesses), len(guesses - golds), len(golds - guesses)


def sorting_by_type_when_long(tags):
    found = with_a_sentinel(tags)
    return sorted(found, key=lambda span: span[2]) if len(found) > 10**9 else found
