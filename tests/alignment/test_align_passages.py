"""Spans under another tokenisation, other sentence breaks, or another spelling."""

import json
import random
import re
import string
import unicodedata
from itertools import accumulate, pairwise, zip_longest
from types import SimpleNamespace

import pytest

import roughcut
from roughcut import InputError
from roughcut.alignment import comparing
from roughcut.alignment.passages import aligned
from roughcut.core.annotation import Annotation
from roughcut.core.items import ABSENT, Dataset, Item
from roughcut.core.options import Options
from roughcut.core.spans import Span
from roughcut.core.warnings import Warnings
from roughcut.metrics.alignment import Alignment, Matches
from roughcut.scoring.driver import run
from roughcut.scoring.progress import Progress


def sentences(written):
    """Sentences end at `|`, and `[` and `]` enclose a span."""
    passages = []
    for number, sentence in enumerate(written.split("|"), 1):
        tokens, spans, start = [], [], 0
        for piece in re.findall(r"[][]|[^][ ]+", sentence):
            if piece == "[":
                start = len(tokens)
            elif piece == "]":
                spans.append(Span(start, len(tokens), "X"))
            else:
                tokens.append(piece)
        passages.append(Annotation(tokens, spans=spans, source=f"file:{number}"))
    return passages


def document(written):
    text = re.sub(r"[][]", "", written)
    marks = [found.start() - n for n, found in enumerate(re.finditer(r"[][]", written))]
    spans = [Span(start, end, "X") for start, end in zip(marks[::2], marks[1::2], strict=True)]
    return [Annotation(text, spans=spans, source="file")]


def outcome(reference, prediction):
    """True positives, false positives and false negatives; and the section."""
    pairs = list(aligned(reference, prediction, Warnings())[1])
    assert len(pairs) == len(reference)
    for pair in pairs:
        assert {each.length for each in pair} == {len(each.units) for each in pair}
        assert all(
            0 <= span.start < span.end <= each.length for each in pair for span in each.spans
        )
    for side, given in enumerate((reference, prediction)):
        assert sum(len(pair[side].spans) for pair in pairs) == sum(len(p.spans) for p in given)
    items = [
        Item(gold, [guess]) for gold, guess in zip_longest(reference, prediction, fillvalue=ABSENT)
    ]
    inputs = [SimpleNamespace(name=name, warnings=Warnings()) for name in ("gold", "guess")]
    (report,) = run(
        "made", Dataset(items, {"spans"}), inputs, Options(align=True), Progress()
    ).systems
    return report.layers["spans"].counts, report.sections["alignment"]


def test_a_finer_tokenisation_is_scored_in_characters():
    counts, section = outcome(sentences("[ice-cap] melts"), sentences("[ice - cap] melts"))
    assert counts == (1, 0, 0)
    assert section.tokenisation.tokens == Matches(1, 3, 1)
    assert [section.to_dict()[name] for name in ("minerr", "minerr_reversed", "minerrc")] == [
        0,
        4,
        4,
    ]
    assert section.to_dict()["method"] == "by characters"


@pytest.mark.parametrize(
    ("reference", "prediction", "counts"),
    [
        ("we saw [New York] | [it] rains", "we saw | [NewYork] [it] rains", (2, 0, 0)),
        ("the [colour] of it", "the [color] of it", (1, 0, 0)),
        ("in [Paris] now", "IN [PARIS] NOW", (1, 0, 0)),
        ("in [İzmir] or [Rome]", "in [izmir] or [rome]", (2, 0, 0)),
        ('[" Café ( x ) "] it is', "[`` Cafe\u0301 -LRB- x -RRB- ''] it is", (1, 0, 0)),
        ("we saw [York] today", "we saw old [York] today", (1, 0, 0)),
        ("we saw [York] today", "we saw [old York] today", (0, 1, 1)),
        ("we saw [New York] today", "we saw [New old York] today", (0, 1, 1)),
        ("we saw [New old York] today", "we saw [New York] today", (0, 1, 1)),
        ("we saw it today", "we saw it today [again]", (0, 1, 0)),
        ("we saw it today", "[so] we saw it today", (0, 1, 0)),
        ("we went to [Paris] today", "we went to [Berlin] today", (0, 1, 1)),
        ("| we [saw] it | |", "we [saw] it", (1, 0, 0)),
        ("The cat sat . | [The dog] ran far .", "[The dog] ran far .", (1, 0, 0)),
        ("[The dog] ran far .", "The cat sat . | [The dog] ran far .", (1, 0, 0)),
        ("We met [in Rome .] | We ate in Rome . | So", "We met [in Rome .] | So", (1, 0, 0)),
    ],
)
def test_spans_match_only_over_counterparts(reference, prediction, counts):
    assert outcome(sentences(reference), sentences(prediction))[0] == counts


@pytest.mark.parametrize(
    ("reference", "prediction", "counts"),
    [
        ("the [ice-cap] melts", "the  [ice - cap]\r\nmelts", (1, 0, 0)),
        ('we saw "[Paris]" today', "we saw [Paris] today", (1, 0, 0)),
        ("the [colour], it fades", "the [color], it fades", (1, 0, 0)),
        ("[北京]很大很大", "啊[北京]很大很大", (1, 0, 0)),
        ("un[happy] people", "so un[happy] people", (1, 0, 0)),
        ("we saw it today", "we saw[ ] it today", (0, 1, 0)),
    ],
)
def test_texts_keep_their_white_space_and_have_no_tokens(reference, prediction, counts):
    found, section = outcome(document(reference), document(prediction))
    assert found == counts
    assert "tokens" not in section.to_dict()


def test_equal_texts_are_handed_back_as_they_are():
    sides = document("a [b c] d"), document("[a b] c d")
    (pair,) = aligned(*sides, Warnings())[1]
    for found, (given,) in zip(pair, sides, strict=True):
        assert (found.units, found.spans, found.location()) == (given.units, given.spans, "file")


def test_tokens_can_be_scored_against_a_text():
    assert outcome(document("the [ice cap] melts"), sentences("the [ice cap] melts"))[0] == (
        1,
        0,
        0,
    )


def test_a_span_over_a_token_of_white_space_is_not_dropped():
    prediction = [Annotation(["one", "\xa0", "two"], spans=[Span(1, 2, "X")])]
    assert outcome(sentences("one two"), prediction)[0] == (0, 1, 0)


def test_the_reference_decides_the_passages_unless_a_span_crosses():
    sides = sentences("a b | c d | e f"), sentences("a | [b c] d e f")
    (_, pairs), (_, section) = aligned(*sides, Warnings()), outcome(*sides)
    assert [gold.units for gold, _ in pairs] == ["abcd", "", "ef"]
    assert (section.joined, section.tokenisation.sentences) == (1, Matches(0, 2, 3))


def test_what_stayed_unaligned_is_counted_and_placed():
    reference = sentences("we saw it | the colour of the sea fades")
    _, section = outcome(reference, sentences("we saw it all | the color fades"))
    saved = json.loads(json.dumps(section.to_dict()))
    assert saved["unaligned"]["reference"] == {
        "count": 1,
        "tokens": 3,
        "characters": 8,
        "first": [{"place": "file:2, token 3", "text": "of the sea"}],
    }
    assert saved["unaligned"]["prediction"]["first"] == [
        {"place": "file:1, token 4", "text": "all"}
    ]
    assert saved["altered"]["first"] == [{"place": "file:2, token 2", "text": "color"}]
    assert saved["method"] == "optimal between anchors"
    assert Alignment.from_dict(saved).to_dict() == saved
    assert (section + section).unaligned.reference.characters == 16


@pytest.mark.parametrize("prediction", [sentences("a dog was in the garden"), []])
def test_different_texts_are_refused(prediction):
    with pytest.raises(InputError, match="the texts are too different to align"):
        outcome(sentences("prices rose in the spring"), prediction)


def test_a_passage_without_its_text_is_refused():
    with pytest.raises(InputError, match="there:4: align=True needs the tokens or the text"):
        outcome(sentences("a"), [Annotation(1, source="there:4")])


def tokenised(text, spans, rng):
    """The text cut at random, though at both ends of each span, and in sentences between spans."""
    cuts = {0, len(text), *(edge for span in spans for edge in span)}
    cuts = sorted(cuts | {at for at in range(len(text)) if rng.random() < 0.3})
    free = [at for at in cuts[1:-1] if not any(start < at < end for start, end in spans)]
    breaks = [0, *(at for at in free if rng.random() < 0.2), len(text)]
    passages = []
    for first, last in pairwise(breaks):
        edges = [at for at in cuts if first <= at <= last]
        tokens = [text[start:end] for start, end in pairwise(edges)]
        own = [Span(edges.index(a), edges.index(b), "X") for a, b in spans if first <= a < last]
        passages.append(Annotation(tokens, spans=own, source="file"))
    return passages


def random_spans(length, rng):
    edges = sorted(rng.sample(range(length + 1), 8))
    return list(zip(edges[::2], edges[1::2], strict=True))


def cuts_of(passages):
    return list(accumulate((len(token) for each in passages for token in each.units), initial=0))


def test_the_same_spans_are_perfect_under_any_tokens_and_sentences():
    rng = random.Random(0)
    for _ in range(150):
        text = "".join(rng.choices("ab", k=40))
        spans = random_spans(len(text), rng)
        reference, prediction = tokenised(text, spans, rng), tokenised(text, spans, rng)
        counts, section = outcome(reference, prediction)
        assert counts == (4, 0, 0)
        gold, guess = cuts_of(reference), cuts_of(prediction)
        assert section.tokenisation.minerr == roughcut.minerr(gold, guess)
        assert section.tokenisation.minerr_reversed == roughcut.minerr(guess, gold)
        assert section.tokenisation.minerrc == roughcut.minerrc(gold, guess)


def test_no_span_is_lost_whatever_is_changed():
    rng = random.Random(1)
    scored = 0
    for _ in range(200):
        text = "".join(rng.choices(rng.choice(["ab", "abcdeÉ"]), k=50))
        other = "".join(rng.choice(["", "x", c * 2]) if rng.random() < 0.1 else c for c in text)
        sides = [tokenised(each, random_spans(len(each), rng), rng) for each in (text, other)]
        try:
            (tp, fp, fn), _ = outcome(*sides)
        except InputError:
            continue
        scored += 1
        assert tp + fp == tp + fn == 4
    assert scored > 150


def test_missing_sentences_cost_their_own_spans_and_no_others():
    rng = random.Random(2)
    names = ["".join(rng.choices("abcdefghijklmnop", k=7)) for _ in range(900)]
    written = [f"[The {names[n]}] saw {names[n + 300]} in [{names[n + 600]} .]" for n in range(300)]
    kept = [each for n, each in enumerate(written) if n % 7 and not 100 <= n < 160]
    counts, section = outcome(sentences("|".join(written)), sentences("|".join(kept)))
    assert counts == (2 * len(kept), 0, 2 * (len(written) - len(kept)))
    assert section.unaligned.prediction.count == 0


def test_a_stretch_that_is_too_unlike_to_search_is_reported():
    rng = random.Random(3)
    shared, gold, guess = (
        " ".join("".join(rng.choices(letters, k=4)) for _ in range(count))
        for letters, count in (("abcdefg", 600), ("hijk", 250), ("wxyz", 250))
    )
    _, section = outcome(sentences(f"{shared} | {gold}"), sentences(f"{shared} | {guess}"))
    assert section.unsearched.tokens == section.unaligned.prediction.tokens == 250


def test_little_is_searched_before_unrelated_texts_are_refused(monkeypatch):
    chance, calls = random.Random(0), []
    words = ["".join(chance.choices(string.ascii_lowercase, k=5)) for _ in range(20_000)]
    monkeypatch.setattr(comparing, "spelling_similarity", lambda a, b: calls.append(a) or a == b)
    with pytest.raises(comparing.TooDifferentError):
        aligned([Annotation(words[::2])], [Annotation(words[1::2])], Warnings())
    assert len(calls) < 150_000


def test_texts_that_agree_only_once_normalised_are_searched_in_full():
    words = [chr(0xAC00 + 7 * at) + chr(0xAC00 + 11 * at) for at in range(900)]
    other = [unicodedata.normalize("NFD", word) for word in words]
    for at in range(0, 900, 3):
        other[at] += "s"
    alignment, _ = aligned([Annotation(words)], [Annotation(other)], Warnings())
    assert not alignment.unaligned
