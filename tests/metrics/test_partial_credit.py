"""Overlap thresholds, SemEval's four scores and the kinds of error, against plain definitions."""

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import roughcut
from roughcut.core.annotation import Annotation
from roughcut.core.spans import Span
from roughcut.metrics.span_pairs import span_errors
from score_runs import EXAMPLES, counts, refusal, report, run

NAMES = EXAMPLES / "names.conll", EXAMPLES / "names-bold.conll"
MODES = {"strict": "strict", "exact": "exact", "type": "ent_type", "partial": "partial"}

spans = st.lists(
    st.builds(
        lambda start, length, label: (start, start + length, label),
        *(st.integers(0, 8), st.integers(1, 4), st.sampled_from("XY")),
    ),
    max_size=5,
)
tags = st.lists(st.sampled_from(["O", "B-X", "I-X", "B-Y", "I-Y"]), min_size=9, max_size=9)


def scored(golds, guesses, **options):
    sides = ([{"length": 12, "spans": each}] for each in (golds, guesses))
    return roughcut.score(*sides, **options)


def shared(one, other):
    return len(set(range(*one[:2])) & set(range(*other[:2])))


def most_pairs(golds, guesses, match):
    edges = [(i, ~j) for i, a in enumerate(golds) for j, b in enumerate(guesses) if match(a, b)]
    return len(networkx.max_weight_matching(networkx.Graph(edges)))


@given(spans, spans, st.sampled_from([0, 0.25, 0.5, 0.75]))
def test_min_overlap_pairs_as_many_as_share_more_of_the_longer(golds, guesses, share):
    def match(a, b):
        return a[2] == b[2] and shared(a, b) > share * max(a[1] - a[0], b[1] - b[0])

    found = scored(golds, guesses, min_overlap=share)
    assert found.layers["spans"].counts.tp == most_pairs(golds, guesses, match)
    assert f"min-overlap:{float(share)}" in found.signature


def test_exactly_the_threshold_is_not_enough():
    assert counts(report(run(*NAMES, "--min-overlap", "0.5"))) == (1, 4, 4)
    assert counts(report(run(*NAMES, "--min-overlap", "0.49"))) == (2, 3, 3)
    sides = ([{"length": 10, "spans": [(0, end, "X")]}] for end in (10, 3))
    assert roughcut.score(*sides, min_overlap=0.3).metrics()["f1"] == 0


def test_the_gap_in_a_discontinuous_span_is_not_shared(tmp_path):
    (tmp_path / "a.txt").write_text("abcdefghij")
    (tmp_path / "a.ann").write_text("T1\tX 0 2;8 10\tab ij\n")
    (tmp_path / "b.ann").write_text("T1\tX 2 8\tcdefgh\nT2\tX 0 3\tabc\n")
    found = report(run(tmp_path / "a.ann", tmp_path / "b.ann", "--min-overlap", "0.4", "--semeval"))
    assert counts(found) == (1, 1, 0)
    assert (found["span_errors"]["wrong_boundary"], found["semeval"]["type"]["correct"]) == (1, 1)


@pytest.mark.parametrize("flags", [["--match", "overlap"], ["--min-overlap", "0.4"]])
def test_an_empty_span_overlaps_nothing_and_hides_nothing(tmp_path, flags):
    (tmp_path / "a.txt").write_text("abcdefghij")
    (tmp_path / "a.ann").write_text("T1\tX 1 1\t\nT2\tX 4 8\tefgh\n")
    (tmp_path / "b.ann").write_text("T1\tX 0 2\tab\nT2\tX 5 8\tfgh\n")
    found = report(run(tmp_path / "a.ann", tmp_path / "b.ann", *flags))
    assert counts(found) == (1, 1, 1)
    assert list(found["span_errors"].values()) == [1, 1, 1, 0, 0]


@pytest.mark.parametrize("value", ["1", "-0.1", "50"])
def test_a_threshold_that_nothing_could_pass_is_refused(value):
    assert refusal(run(*NAMES, "--min-overlap", value)).startswith("--min-overlap is")


@pytest.mark.parametrize("option", [{"semeval": True}, {"errors": True}, {"min_overlap": 0.5}])
@pytest.mark.parametrize("sides", [([["NN"]], [["VB"]]), ([["B-X"]], [[{"B-X", "O"}]])])
def test_without_spans_these_options_are_refused(sides, option):
    with pytest.raises(roughcut.InputError, match=f"^{next(iter(option))}"):
        roughcut.score(*sides, **option)


@given(spans, spans)
def test_every_false_span_is_in_one_error(golds, guesses):
    found = scored(golds, guesses, semeval=True)
    errors, (tp, fp, fn) = found.sections["span_errors"], found.layers["spans"].counts
    paired = errors.wrong_boundary + errors.wrong_type + errors.wrong_both
    assert (errors.missed + paired, errors.spurious + paired) == (fn, fp)
    assert errors == scored(golds[::-1], guesses[::-1]).sections["span_errors"]
    semeval = found.sections["semeval"]
    assert semeval.strict.correct == tp == semeval.exact.correct - errors.wrong_type
    assert semeval.type.correct == most_pairs(
        golds, guesses, lambda a, b: a[2] == b[2] and shared(a, b)
    )


@given(tags, tags)
def test_flat_spans_have_the_same_errors_on_the_fast_path(gold, guess):
    seqeval = pytest.importorskip("seqeval.metrics.sequence_labeling")
    sides = [
        [Span(start, last + 1, label) for label, start, last in seqeval.get_entities(each)]
        for each in (gold, guess)
    ]
    fast = span_errors(*(Annotation(9, spans=each, flat=each) for each in sides))
    general = span_errors(*(Annotation(9, spans=each) for each in sides))
    assert sorted(fast, key=str) == sorted(general, key=str)


def test_a_report_without_the_counts_leaves_the_sum_without_them():
    new = scored([(0, 2, "X")], [])
    old = {key: value for key, value in new.to_dict().items() if key != "span_errors"}
    assert (new + new).sections["span_errors"].missed == 2
    assert "span_errors" not in (roughcut.Report.from_dict(old) + new).sections


def nervaluates(golds, guesses):
    nervaluate = pytest.importorskip("nervaluate")
    sides = (
        [[{"label": label, "start": start, "end": end - 1} for start, end, label in sorted(each)]]
        for each in (golds, guesses)
    )
    overall = nervaluate.Evaluator(*sides, tags=["X", "Y"], loader="dict").evaluate()["overall"]
    return {mode: overall[theirs] for mode, theirs in MODES.items()}


@given(spans.filter(bool), spans.filter(bool))
def test_nervaluate_agrees_unless_a_span_overlaps_two(golds, guesses):
    ours = scored(golds, guesses, semeval=True).to_dict()["semeval"]
    has_choice = any(
        sum(bool(shared(span, other)) for other in others) > 1
        for own, others in ((golds, guesses), (guesses, golds))
        for span in own
    )
    for mode, theirs in nervaluates(golds, guesses).items():
        assert ours[mode]["f1"] >= theirs.f1 - 1e-9
        if not has_choice:
            assert ours[mode] == pytest.approx({key: getattr(theirs, key) for key in ours[mode]})


def test_nervaluate_lets_an_earlier_prediction_take_the_span():
    golds, guesses = [(0, 3, "X")], [(0, 1, "Y"), (1, 3, "X")]
    assert nervaluates(golds, guesses)["type"].correct == 0
    assert scored(golds, guesses, semeval=True).sections["semeval"].type.correct == 1
