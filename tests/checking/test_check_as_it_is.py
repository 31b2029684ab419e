"""Code as users have it: other forms, other libraries' numbers, preconditions, own properties."""

from collections import Counter
from decimal import Decimal
from itertools import groupby, pairwise

import numpy as np
import pytest
from nltk.metrics import segmentation
from trap_helpers import right

from roughcut import InputError
from roughcut_proofs import testing
from roughcut_proofs.checking.forms import Form
from roughcut_proofs.checking.measures.questions import PROPERTIES
from roughcut_proofs.checking.search import sampling, stages


@pytest.mark.parametrize(
    ("form", "passed"),
    [
        ("ids", [0, 0, 1, 2, 2]),
        ("boundaries", [0, 1, 1, 0]),
        ("boundary-string", "0110"),
        ("starts", [1, 0, 1, 1, 0]),
        ("ends", [0, 1, 1, 0, 1]),
        ("bi", ["B", "I", "B", "B", "I"]),
        ("bio", ["B-Y", "I-Y", "O", "B-X", "I-X"]),
    ],
)
def test_what_each_form_passes(form, passed):
    assert Form(form).of([0, 2, 3, 5], ["Y", "O", "X"]) == passed


def from_ids(reference, prediction):
    pairs = Counter(zip(prediction, reference, strict=True))
    best = (max(n for _, n in group) for _, group in groupby(pairs.items(), lambda p: p[0][0]))
    return len(reference) - sum(best)


def cuts_of_tags(tags):
    inner = (n for n in range(1, len(tags)) if tags[n][0] == "B" or tags[n - 1] != tags[n] == "O")
    return [0, *inner, len(tags)]


def from_tags(reference, prediction):
    return right(cuts_of_tags(reference), cuts_of_tags(prediction))


def forgets_outside(reference, prediction):
    def cuts(tags):
        return [0, *(n for n, tag in enumerate(tags) if n and tag[0] == "B"), len(tags)]

    return right(cuts(reference), cuts(prediction))


def tags_that_differ(reference, prediction):
    return sum(gold[2:] != guess[2:] for gold, guess in zip(reference, prediction, strict=True))


def test_a_form_with_an_entry_for_each_token_claims_no_length_beyond(check):
    scope = check(from_ids, form="ids").to_dict()["scope"]
    assert (scope["max_tokens"], scope["max_segments"]) == (3, None)
    report = str(check(from_ids, "minerrc", form="ids"))
    assert "prediction as ids  [0, 1]" in report
    assert "assert from_ids([0, 0], [0, 1]) == 1" in report


def test_tags_include_outside_and_carry_the_labels(check):
    scope = check(from_tags, form="bio").to_dict()["scope"]
    assert scope["description"] == "up to 3 tokens; well-formed tags only, with the types X and Y"
    found = check(forgets_outside, form="bio").to_dict()["counterexample"]
    assert (found["labels"], found["size"]) == (["X", "O"], 2)
    assert check(tags_that_differ, "mislabelled", form="bio").verdict == "bounded"
    case = {key: found[key] for key in ("reference", "prediction", "labels", "predicted_labels")}
    with pytest.raises(AssertionError, match="REFUTED"):
        testing.assert_agrees(forgets_outside, against="minerr", on=case, form="bio")


def test_arrays(check):
    def purity(reference, prediction):
        table = np.zeros((reference.max() + 1, prediction.max() + 1), int)
        np.add.at(table, (reference, prediction), 1)
        return reference.size - table.max(axis=0).sum()

    def spoils(reference, prediction):
        prediction += 1
        return purity(reference, prediction)

    assert check(purity, form="ids", arrays=True).verdict == "bounded"
    found = check(spoils, form="ids", arrays=True).to_dict()["counterexample"]
    assert found["fault"] == "changed argument"


@pytest.mark.parametrize("kind", [Decimal, np.uint8, np.int64, np.array])
def test_a_count_of_another_library(kind, check):
    assert check(lambda *pair: kind(right(*pair))).verdict == "bounded"
    found = check(lambda *pair: kind(right(*pair) + 1)).to_dict()["counterexample"]
    assert (found["fault"], found["actual"]) == ("wrong value", 1)


@pytest.mark.parametrize("kind", [Decimal, np.float16, np.float32, np.float64])
def test_a_ratio_must_be_the_nearest_of_its_type(kind, check):
    def precision(reference, prediction, excess=0):
        hits = kind(len(reference & prediction))
        return hits / len(prediction) + kind(excess) / 100 if prediction else None

    assert check(precision, "precision").verdict == "bounded"
    assert check(lambda r, p: precision(r, p, 1), "precision").verdict == "refuted"


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        (Decimal(1) / 3, 1 / 3, "bounded"),
        (Decimal(1) / 3, 0.3333, "refuted"),
        (Decimal("NaN"), float("nan"), "bounded"),
        (Decimal("sNaN"), 0, "refuted"),
        (Decimal("1e999"), float("inf"), "refuted"),
    ],
)
def test_a_decimal_beside_a_float(old, new, verdict, check):
    assert check(lambda r, p: new, lambda r, p: old).verdict == verdict


def has_inner_cut(reference, prediction):
    return len(reference) > 2


def needs_inner_cut(reference, prediction):
    return right(reference, prediction) + 0 * reference[2]


def test_a_precondition_is_part_of_the_scope(check):
    assert check(needs_inner_cut).verdict == "refuted"
    result = check(needs_inner_cut, precondition=has_inner_cut)
    scope = "up to 3 tokens, or up to 2 segments each at any length; where has_inner_cut holds"
    assert scope in str(result)
    assert result.to_dict()["precondition"] == "has_inner_cut"


def test_paths_go_through_the_precondition(check):
    def wrong(reference, prediction):
        return right(reference, prediction) + (reference[-1] > 5000)

    assert check(wrong, precondition=lambda r, p: r[-1] <= 5000).verdict == "bounded"
    found = check(wrong, precondition=lambda r, p: r[-1] <= 5001).to_dict()["counterexample"]
    assert found["size"] == 5001


def test_a_precondition_that_is_not_modelled_limits_the_scope(check):
    result = check(right, precondition=lambda r, p: r[-1].bit_length() > 0)
    assert result.to_dict()["scope"]["max_segments"] is None


def test_a_precondition_that_nothing_meets_shows_nothing(check):
    assert check(right, precondition=lambda r, p: False).verdict == "unknown"
    case = {"reference": [0, 1], "prediction": [0, 1]}
    with pytest.raises(InputError, match="does not meet the precondition"):
        testing.assert_agrees(right, against="minerr", on=case, precondition=has_inner_cut)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"precondition": lambda r, p: None}, "must return True or False"),
        ({"precondition": lambda r, p: r[2] > 0}, r"on \[0, 1\], \[0, 1\], .* raised IndexError"),
        ({"precondition": lambda r: True}, "must accept"),
        ({"form": "boundary-string", "arrays": True}, "no array"),
        ({"form": "ids", "against": "precision"}, "takes no segmentation"),
    ],
)
def test_bad_usage(options, words, check):
    with pytest.raises(InputError, match=words):
        check(right, **options)


def ids_in_a_byte(reference, prediction):
    ids = np.repeat(np.arange(len(reference) - 1).astype(np.uint8), np.diff(reference))
    return sum(
        end - start - np.bincount(ids[start:end]).max() for start, end in pairwise(prediction)
    )


@pytest.mark.parametrize("seed", range(3))
def test_large_samples_come_within_the_first_calls(seed, check, monkeypatch):
    monkeypatch.setattr(stages, "sample_large", sampling.sample_large)
    monkeypatch.setattr(stages, "SECONDS_TO_MINIMISE", 0)
    segments = []

    def counted(reference, prediction):
        segments.append(len(reference) - 1)
        return ids_in_a_byte(reference, prediction)

    assert check(counted, max_tokens=4, seed=seed).verdict == "refuted"
    assert max(segments[:100]) > 256


def test_a_large_failure_gives_way_to_a_small_one(check, monkeypatch):
    monkeypatch.setattr(stages, "sample_large", sampling.sample_large)
    found = check(lambda r, p: right(r, p) + (r[-1] > 3), max_tokens=5).to_dict()["counterexample"]
    assert (found["size"], found["smallest"], found["found_by"]) == (4, True, "small cases")


@pytest.fixture
def rows(audit, monkeypatch):
    """An audit's rows, of the first property and those named."""

    def run(function, *ids, **options):
        asked = [each for each in PROPERTIES if each.id in ("total", *ids)]
        monkeypatch.setattr("roughcut_proofs.checking.measures.auditing.PROPERTIES", asked)
        return {row["id"]: row for row in audit(function, **options).to_dict()["properties"]}

    return run


@pytest.mark.parametrize("kind", [Decimal, np.float32, np.float64])
def test_rounding_breaks_no_property(kind, rows):
    def share(reference, prediction):
        return kind(len(set(reference) ^ set(prediction))) / 7

    assert {row["verdict"] for row in rows(share, "triangle", "additive").values()} == {"bounded"}


def test_an_audit_under_a_precondition(rows):
    def fits_a_window(reference, prediction):
        return len(reference) >= 2

    def pk(reference, prediction):
        return segmentation.pk(reference, prediction, k=2)

    assert rows(pk, form="boundary-string")["total"]["verdict"] == "refuted"
    for row in rows(pk, "symmetric", form="boundary-string", precondition=fits_a_window).values():
        assert row["scope"]["description"] == "up to 4 tokens; where fits_a_window holds"


def test_the_direction_is_guessed_past_a_precondition(audit, monkeypatch):
    monkeypatch.setattr("roughcut_proofs.checking.measures.auditing.PROPERTIES", PROPERTIES[:1])
    result = audit(lambda r, p: -right(r, p), precondition=lambda r, p: r[-1] > 9)
    assert result.to_dict()["direction"] == "similarity"


def mirrored(measure, reference, prediction):
    """Reading from the right changes nothing."""
    return measure(reference, prediction) == measure(reference[::-1], prediction[::-1])


def test_a_property_gets_the_measures_form(rows):
    row = rows(lambda r, p: abs(len(r) - len(p)), form="lengths", properties=[mirrored])["mirrored"]
    assert (row["statement"], row["verdict"]) == (
        "mirrored returns true. "
        "In its author's unchecked words: Reading from the right changes nothing.",
        "bounded",
    )
    row = rows(lambda r, p: r[0], form="lengths", properties=[mirrored])["mirrored"]
    assert (
        row["counterexample"]["detail"] == "on [1, 2], [3]: [1, 2], [3] give 1; [2, 1], [3] give 2"
    )


def test_a_property_is_explored_at_any_length(rows):
    def total(measure, reference, prediction):
        return measure(reference, prediction) < 7919

    def bounded_by_length(measure, reference, position):
        return measure(reference, [0, reference[-1]]) <= reference[-1] + position

    found = rows(right, properties=[total, bounded_by_length], max_segments=2)
    assert found["own-total"]["counterexample"]["size"] == 2 * 7919
    assert found["bounded_by_length"]["scope"]["max_segments"] == 2


def test_a_property_is_not_asked_where_the_measure_fails(rows):
    def swallows(measure, reference, prediction):
        try:
            return measure(reference, prediction) >= 0
        except Exception:
            return False

    row = rows(needs_inner_cut, properties=[swallows])["swallows"]
    assert row["scope"]["description"] == "up to 4 tokens; where it gives a number"


def test_a_property_that_never_calls_the_measure_gets_no_yes(rows):
    assert rows(right, properties=[lambda measure, r: True])["<lambda>"]["verdict"] == "unknown"


@pytest.mark.parametrize(
    ("condition", "words"),
    [
        (lambda measure: True, "one to three segmentations"),
        (lambda measure, r: measure(r, r), "must return True or False"),
        (lambda measure, r: measure(r) == 0, "raised TypeError"),
    ],
)
def test_a_broken_property_is_not_the_measures_fault(condition, words, rows):
    with pytest.raises(InputError, match=words):
        rows(right, properties=[condition])
