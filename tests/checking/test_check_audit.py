"""The audit's answers, on measures whose properties are known."""

from fractions import Fraction

import pytest
from trap_helpers import right

from roughcut.sweeps import minerrc_sweep
from roughcut_proofs.checking.measures.questions import PROPERTIES


def lacking(result):
    assert "unknown" not in result.verdicts.values()
    return {id for id, verdict in result.verdicts.items() if verdict == "refuted"}


def rows(result):
    return {row["id"]: row for row in result.to_dict()["properties"]}


def disagreements(reference, prediction):
    return len(set(reference) ^ set(prediction))


def test_minerr(audit):
    lacks = {"only-equal-is-best", "symmetric", "at-most-one", "all-cuts-lose"}
    lacks |= {"miss-like-false-cut", "false-cut-loses", "near-miss-like-false-cut"}
    assert lacking(audit(right)) == lacks


def test_a_similarity_gets_the_answers_of_its_error(audit):
    error, similarity = audit(disagreements), audit(lambda *pair: -disagreements(*pair))
    assert (error.to_dict()["direction"], similarity.to_dict()["direction"]) == (
        "error",
        "similarity",
    )
    lacks = {"at-most-one", "finer-prediction", "finer-reference", "shift-by-one"}
    assert lacking(error) == {*lacks, "near-miss-like-false-cut"}
    assert lacking(error) ^ lacking(similarity) == {"at-most-one", "not-negative"}


def test_a_row_is_its_formula_in_the_direction_of_the_measure(audit, monkeypatch):
    asked = [each for each in PROPERTIES if each.id in ("total", "correct-cut")]
    monkeypatch.setattr("roughcut_proofs.checking.measures.auditing.PROPERTIES", asked)
    result = audit(disagreements, direction="similarity")
    formula = "M(A, B ∪ {p}) ≥ M(A, B) if p ∈ A and Free(B, p)"
    assert rows(result)["correct-cut"]["statement"] == formula
    assert formula in str(result)
    assert "Free(A, p) says" in result.to_dict()["key"]


def distance(reference, prediction):
    return abs(reference[1] - prediction[1])


BREAKERS = {
    "total": lambda r, p: float("nan") if len(p) == 4 else 0,
    "equal-is-best": lambda r, p: len(r),
    "only-equal-is-best": lambda r, p: abs(len(r) - len(p)),
    "symmetric": right,
    "triangle": lambda r, p: disagreements(r, p) ** 2,
    "not-negative": lambda r, p: -1,
    "at-most-one": lambda r, p: Fraction(1_000_000_000_001, 1_000_000_000_000),
    "at-most-length": lambda r, p: r[-1] + 1,
    "finer-prediction": lambda r, p: len(p),
    "correct-cut": lambda r, p: len(set(r) & set(p)),
    "finer-reference": lambda r, p: 9 - len(r),
    "additive": lambda r, p: 1,
    "shift-by-one": lambda r, p: 2 * distance(r, p),
    "near-miss": lambda r, p: distance(r, p) % 2,
    "one-segment-loses": lambda r, p: right(p, r),
    "all-cuts-lose": right,
    "miss-like-false-cut": right,
    "false-cut-loses": right,
    "size-blind": lambda r, p: r[1],
    "near-miss-like-false-cut": disagreements,
    "edge-blind": distance,
}


@pytest.mark.parametrize("id", [each.id for each in PROPERTIES])
def test_each_property_can_fail_and_shows_the_measures_own_values(id, audit, monkeypatch):
    asked = [PROPERTIES[0], *(each for each in PROPERTIES[1:] if each.id == id)]
    monkeypatch.setattr("roughcut_proofs.checking.measures.auditing.PROPERTIES", asked)
    row = rows(audit(BREAKERS[id], direction="error"))[id]
    assert row["verdict"] == "refuted"
    for shown in row["counterexample"].get("values", []):
        assert Fraction(shown["value"]) == BREAKERS[id](shown["reference"], shown["prediction"])


def test_the_triangle_inequality_of_a_similarity_can_fail(audit):
    assert "triangle" in lacking(audit(lambda r, p: 100 - disagreements(r, p) ** 2))


def test_a_question_that_never_arose_is_left_open(audit):
    verdicts = audit(right, max_tokens=1, max_segments=1).verdicts
    assert verdicts["not-negative"] == "bounded"
    for id in "finer-prediction", "additive", "shift-by-one", "near-miss":
        assert rows(audit(right, max_tokens=1, max_segments=1))[id]["scope"]["max_tokens"] is None
    assert verdicts["near-miss"] == "unknown"


def test_a_measure_with_no_numbers_gets_no_yes(audit):
    assert set(audit(lambda r, p: "good", max_tokens=2).verdicts.values()) == {"refuted", "unknown"}


def test_inputs_without_a_number_are_part_of_the_scope(audit):
    row = rows(audit(lambda r, p: disagreements(r, p) / (r[-1] - 1)))["symmetric"]
    assert row["scope"]["description"] == "up to 4 tokens; where it gives a number"


def rarely_negative(reference, prediction):
    print(reference, end="\n")
    return right(reference, prediction) - (reference[-1] == 7919)


def test_a_rare_breach_is_found_among_the_paths(audit):
    found = rows(audit(rarely_negative, max_segments=1))
    assert found["not-negative"]["counterexample"]["size"] == 7919
    assert found["at-most-length"]["scope"]["max_segments"] == 1


@pytest.mark.parametrize("rare", [True, "good", [1], float("inf"), None])
def test_a_rare_value_that_is_no_number_gets_no_yes(rare, audit, monkeypatch):
    monkeypatch.setattr("roughcut_proofs.checking.measures.auditing.PROPERTIES", PROPERTIES[:1])
    monkeypatch.setattr("roughcut_proofs.checking.search.stages.explore", lambda _: None)

    def measure(reference, prediction):
        return rare if reference[-1] == 7919 else 0

    total = rows(audit(measure, max_segments=1))["total"]
    assert total["verdict"] == "refuted" or total["scope"]["max_segments"] is None


def test_every_cut_is_no_case_of_few_segments(audit, monkeypatch):
    asked = [each for each in PROPERTIES if each.id in ("total", "all-cuts-lose", "additive")]
    monkeypatch.setattr("roughcut_proofs.checking.measures.auditing.PROPERTIES", asked)
    found = rows(audit(lambda r, p: right(p, r) + (r[-1] == 7919), max_segments=2))
    assert found["all-cuts-lose"]["scope"]["max_segments"] is None
    case = found["additive"]["counterexample"]
    assert 7919 in (case["size"], case["position"], case["size"] - case["position"])


def test_a_share_of_a_long_sentence_is_no_tie(audit, monkeypatch):
    long = {"size": 10**12, "reference": [0, 10**12], "prediction": [0, 1, 10**12]}

    def sample(trials):
        is_pair = trials.domain.admits(long)
        return (long, found) if is_pair and (found := trials.attempt(long)) else None

    monkeypatch.setattr("roughcut_proofs.checking.search.stages.sample", sample)
    result = audit(lambda r, p: minerrc_sweep(r, p) / r[-1])
    assert result.to_dict()["tolerance"] == 1e-9
    assert result.verdicts["only-equal-is-best"] == "bounded"
