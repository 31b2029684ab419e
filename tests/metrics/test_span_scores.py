"""`roughcut.score` against the spec, and against spans found by regular expressions."""

import re
from collections import Counter
from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import roughcut
import roughcut_spec as spec
from roughcut.core.annotation import Annotation
from roughcut.core.layers import Layer
from roughcut.core.spans import Span, flattened
from roughcut.model.matching import match_spans

MARKS = {"iob1": "BI", "iob2": "BI", "io": "I", "bioes": "BIES", "bilou": "BILU"}
WELL_FORMED = {"iob2": "BI*", "io": "I+", "bioes": "S|BI*E", "bilou": "U|BI*L"}


def sentence_pairs(scheme="iob2", longest=6):
    tags = st.sampled_from(
        ["O", "O", *(f"{mark}-{kind}" for mark in MARKS[scheme] for kind in "xy")]
    )
    sentences = st.lists(
        st.lists(st.tuples(tags, tags), min_size=1, max_size=longest), min_size=1, max_size=3
    )
    return sentences.map(
        lambda pairs: [[[pair[side] for pair in each] for each in pairs] for side in (0, 1)]
    )


def spans_of(tags, scheme="iob2", repair="conlleval"):
    found = []
    for kind in "xy":
        marks = "".join(tag[0] if tag.endswith(kind) else " " for tag in tags)
        for chunk in re.finditer("[SU]|[BI]I*[EL]?|[EL]", marks):
            follows = chunk.start() > 0 and marks[chunk.start() - 1] != " "
            pattern = WELL_FORMED.get(scheme, "BI*" if follows else "I+")
            if repair == "conlleval" or re.fullmatch(pattern, chunk[0]):
                found.append((*chunk.span(), kind))
    return sorted(found)


def labelled(tags):
    spans = spans_of(tags)
    cuts = sorted({0, len(tags), *(end for span in spans for end in span[:2])})
    labels = {start: kind for start, _, kind in spans}
    return spec.Segmentation(cuts), [labels.get(cut, "O") for cut in cuts[:-1]], cuts


@pytest.mark.parametrize("repair", ["conlleval", "discard"])
@pytest.mark.parametrize("scheme", MARKS)
@given(st.data())
def test_span_counts_and_repairs(scheme, repair, data):
    sides = data.draw(sentence_pairs(scheme))
    gold, guess, all_gold, sound_gold = (
        {
            (number, *span)
            for number, tags in enumerate(side)
            for span in spans_of(tags, scheme, policy)
        }
        for side, policy in [
            (sides[0], repair),
            (sides[1], repair),
            (sides[0], "conlleval"),
            (sides[0], "discard"),
        ]
    )
    report = roughcut.score(*sides, scheme=scheme, repair=repair)
    assert report.layers["spans"].counts == (
        len(gold & guess),
        len(guess - gold),
        len(gold - guess),
    )
    assert report.sections["repairs"].reference == len(all_gold - sound_gold)
    if repair == "conlleval":
        assert roughcut.score(*sides).layers == report.layers


@settings(max_examples=40)
@given(sentence_pairs(longest=4))
def test_segmentation_and_errors_are_the_specs_sums(sides):
    expected = Counter()
    for gold_tags, guess_tags in zip(*sides, strict=True):
        (gold, labels, _), (guess, predicted, _) = labelled(gold_tags), labelled(guess_tags)
        expected["minerr"] += spec.minerr(gold, guess)
        expected["minerr_reversed"] += spec.minerr(guess, gold)
        expected["minerrc"] += gold.length - spec.heaviest_matching(gold, guess)
        expected["minerrc_ordered"] += spec.minerrc_ordered(gold, guess)
        expected["total"] += spec.mislabelled(gold, guess, labels, predicted)
        expected["segmentation"] += spec.fewest_mislabelled(gold, guess, labels)
    expected["labelling"] = expected["total"] - expected["segmentation"]
    saved = roughcut.score(*sides).to_dict()
    assert Counter(saved["segmentation"] | saved["errors"]) == expected


@given(sentence_pairs())
def test_tags_and_tokens_are_counted_one_by_one(sides):
    pairs = [
        pair for sentences in zip(*sides, strict=True) for pair in zip(*sentences, strict=True)
    ]
    types = Counter((gold[-1], guess[-1]) for gold, guess in pairs)
    report = roughcut.score(*sides)
    assert report.sections["tags"].correct == sum(gold == guess for gold, guess in pairs)
    assert report.sections["confusion"].units == types
    right = types["x", "x"] + types["y", "y"]
    gold, guess = (sum(pair[side] != "O" for pair in pairs) for side in (0, 1))
    assert report.layers["tokens"].counts == (right, guess - right, gold - right)


@given(sentence_pairs())
def test_flat_spans_match_as_they_do_in_the_engine(sides):
    engine = Layer()
    for tags in zip(*sides, strict=True):
        gold, guess = ([Span(*span) for span in spans_of(each)] for each in tags)
        match_spans(*(Annotation(None, spans=x) for x in (gold, guess)), engine, "exact")
    assert roughcut.score(*sides).layers["spans"] == engine


@given(sentence_pairs())
def test_normalising_is_step_2b(sides):
    given_tags, predicted = sides
    rewritten = []
    for tags, votes in zip(given_tags, predicted, strict=True):
        spans, _, cuts = labelled(tags)
        winners = spec.normalise_labels([tag[-1] for tag in votes], spans)
        rewritten.append(
            [
                "O" if label == "O" else f"{'I' if token > start else 'B'}-{label}"
                for (start, end), label in zip(pairwise(cuts), winners, strict=True)
                for token in range(start, end)
            ]
        )
    normalised = roughcut.score(given_tags, predicted, normalise_to=given_tags)
    plain = roughcut.score(given_tags, rewritten)
    assert (normalised.layers, normalised.sections["errors"]) == (
        plain.layers,
        plain.sections["errors"],
    )


@given(
    st.lists(st.tuples(st.integers(0, 8), st.integers(1, 4), st.sampled_from("xy")), max_size=6),
    st.randoms(),
)
def test_of_overlapping_spans_the_longest_stay_whatever_their_order(drawn, random):
    spans = [Span(start, start + length, label) for start, length, label in drawn]
    kept, left_out = flattened(spans)
    assert flattened(random.sample(spans, len(spans))) == (kept, left_out)
    assert left_out == len(spans) - len(kept)
    assert all(one.end <= other.start for one, other in pairwise(kept))
    for span in spans:
        rivals = [each for each in kept if each.start < span.end and span.start < each.end]
        assert max(each.end - each.start for each in rivals) >= span.end - span.start


def scored(reference, prediction, **options):
    return roughcut.score([reference.split()], [prediction.split()], **options)


def test_types_with_hyphens_stay_apart():
    spans = scored("B-GPE-LOC O", "B-ORG-LOC O").layers["spans"]
    assert (list(spans.by_label), spans.counts.f1) == (["GPE-LOC", "ORG-LOC"], 0)


def test_plain_labels_are_classes_and_make_no_spans():
    saved = scored("NN VB", "NN RB").to_dict()
    assert saved["tags"]["accuracy"] == 1 / 2
    assert list(saved["layers"]["tokens"]["types"]) == ["NN", "RB", "VB"]
    assert list(saved["layers"]) == ["tokens"]
    assert "segmentation" not in saved


def test_runs_of_a_label_are_spans_on_request():
    report = scored("pro pro O con", "pro pro con con", scheme="runs")
    assert report.layers["spans"].counts == (1, 1, 1)


def test_bare_marks_are_spans_of_one_type():
    assert scored("B I O B", "B I O O").layers["spans"].by_label == {"_": (1, 0, 1)}


def test_the_repair_policy_is_named_and_counted():
    for policy, f1 in [("conlleval", 1), ("discard", 0)]:
        report = scored("O B-X I-X", "O I-X I-X", repair=policy)
        assert report.layers["spans"].counts.f1 == f1
        assert report.to_dict()["repairs"] == {"policy": policy, "reference": 0, "prediction": 1}
        assert f"repair:{policy}" in report.signature
    with pytest.raises(ValueError, match=r"prediction\[0\]\[1\]: a span is not well formed"):
        scored("O B-X I-X", "O I-X I-X", repair="strict")


def test_discarding_needs_one_known_scheme():
    with pytest.raises(ValueError, match="look like BIOES and IOB2"):
        scored("B-X E-X", "B-X I-X", repair="discard")
    for scheme, f1 in [("bioes", 0), ("bioes,iob2", 1)]:
        report = scored("B-X E-X", "B-X I-X", repair="discard", scheme=scheme)
        assert report.layers["spans"].counts.f1 == f1


def test_unit_spans():
    report = scored("U-X U-X", "B-X L-X")
    assert (report.layers["spans"].counts.f1, report.sections["segmentation"].minerr) == (0, 1)


def test_an_undefined_ratio_is_null_and_counts_as_0_in_an_average():
    spans = scored("O O", "O B-X").to_dict()["layers"]["spans"]
    assert (spans["fp"], spans["precision"], spans["recall"]) == (1, 0, None)
    assert (spans["macro"]["recall"], spans["macro"]["left_out"]["recall"]) == (0, 1)


def test_empty_sentences_and_an_empty_corpus():
    assert roughcut.score([[], ["B-X"]], [[], ["B-X"]]).layers["spans"].counts.f1 == 1
    assert roughcut.score([], []).layers["spans"].counts.f1 is None


def test_a_gap_is_a_segment():
    assert scored("B-X I-X O B-X I-X", "B-X I-X I-X I-X I-X").sections["segmentation"].minerr == 3


def test_past_its_limit_the_ordered_measure_is_null(monkeypatch):
    monkeypatch.setattr("roughcut.measures.ordered.MAX_STEPS", 1)
    saved = scored("B-X O B-X", "B-X O O").to_dict()
    assert (saved["segmentation"]["minerrc_ordered"], saved["segmentation"]["minerrc"]) == (None, 1)
    assert saved["warnings"][0]["kind"] == "ordered-too-large"


def test_the_worst_sentences_come_first():
    reference = [["B-X", "O", "O"], ["B-X", "I-X", "I-X"], ["O"] * 3, ["B-X", "I-X", "O"]]
    worst = roughcut.score(reference, [["O"] * 3] * 4, worst=2).to_dict()["worst"]["passages"]
    assert [(each["place"], each["errors"]) for each in worst] == [
        ("prediction[1]", 3),
        ("prediction[3]", 2),
    ]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, (0, 3, 3)),
        ({"cut_at": ":"}, (1, 2, 2)),
        ({"cut_at": ":", "label_map": {"Major": "Claim"}}, (2, 1, 1)),
        ({"cut_at": ":", "equivalent": [["Claim", "Major"], ["Major", "Fact"]]}, (3, 0, 0)),
        ({"label_map": {"Fact": "O"}}, (0, 2, 3)),
        ({"collapse": True}, (3, 0, 0)),
    ],
)
def test_across_annotation_schemes(options, expected):
    report = scored("B-Premise:3:Support B-Major B-Claim", "B-Premise:1 B-Claim B-Fact", **options)
    assert report.layers["spans"].counts == expected


def test_mapping_two_types_to_one_keeps_their_boundary():
    report = scored("I-A I-B", "I-A I-A", collapse=True, scheme="io")
    assert (report.layers["spans"].counts, report.sections["errors"].total) == ((0, 1, 2), 0)


def test_a_misspelt_label_in_an_option_is_pointed_out():
    report = scored("B-X", "B-X", label_map={"B-X": "Y"}, weights={"Z": 2, "X": 3})
    assert [re.search("'.*'", each.message)[0] for each in report.warnings] == ["'B-X'", "'Z'"]


def test_overlap_as_the_matching_relation():
    tags = "B-X I-X B-X I-X O", "O B-X I-X B-X I-X"
    assert scored(*tags).layers["spans"].counts == (0, 2, 2)
    assert scored(*tags, match="overlap").layers["spans"].counts == (2, 0, 0)


def test_a_reward_changes_no_count():
    tags = "B-X B-Y B-Y O", "B-X B-X O B-Y"
    report = scored(*tags, beta=2, weights={"X": 3}, credit={("Y", "X"): 0.5})
    assert report.layers == scored(*tags).layers
    # Earned 3 + 1/2, of 3 + 3 + 1 predicted and 3 + 1 + 1 expected.
    assert report.reward.worth(report.layers["spans"]) == (Fraction(7, 2), 7, 5)
    assert report.to_dict()["reward"]["f"] == pytest.approx(5 * 3.5 / (4 * 5 + 7))


def test_distance_in_a_space_of_measures():
    systems = [[["B-X", "B-X", "O"]], [["O", "B-X", "B-X"]]]
    both = roughcut.compare([["B-X", "O", "O"]], systems, distance=["precision", "recall"])
    saved = both.to_dict()
    assert [each["distance"]["to_perfect"] for each in saved["systems"]] == pytest.approx(
        [0.5, 2**0.5]
    )
    assert saved["distances"][0]["distance"] == pytest.approx(1.25**0.5)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((["B-X"], ["B-X"]), {}, r"reference\[0\] is 'B-X', but must be a sentence"),
        (([["O"]], [["O"], ["O"]]), {}, "prediction has 2 sentences, but reference has 1"),
        (([["O", "O"]], [["O"]]), {}, r"prediction\[0\] has 1 tag, but reference\[0\] has 2"),
        (([["O"]], [[("word", "O")]]), {}, r"prediction\[0\]\[0\] is \('word', 'O'\)"),
        (([["O"]], [[3]]), {}, r"prediction\[0\]\[0\]: the tag is a number"),
        (([["O"]], [[set()]]), {}, r"prediction\[0\]\[0\]: an empty set"),
        (([["O"]], [[""]]), {}, r"prediction\[0\]\[0\]: .*empty"),
        (([["O"]], "a.conll"), {}, "a.conll: cannot be read"),
        (([["O"]],), {}, "prediction is missing"),
        ((None, [["O"]]), {}, "reference is None"),
        *(
            (([["O"]], [["O"]]), {name: value}, name)
            for name, value in [
                *[("repair", "fix"), ("scheme", "bio2"), ("beta", 0), ("beta", float("nan"))],
                *[("weights", {"X": -1}), ("credit", {("X", "Y"): 2}), ("credit", {"X": 1})],
                *[("label_map", ["X"]), ("equivalent", ["XY"]), ("collapse", "no"), ("worst", -1)],
                *[("distance", "f1"), ("distance", ["speed"]), ("header", True), ("seed", 0.5)],
            ]
        ),
    ],
)
def test_a_bad_argument_is_named(arguments, options, message):
    with pytest.raises(roughcut.InputError, match=message):
        roughcut.score(*arguments, **options)
