"""Worked cases, limits and bad input."""

from fractions import Fraction

import pytest
from potential_cases import answer, as_json, fractions, items, potential, report_of

from roughcut.ambiguity import narrowing, ranges
from roughcut.ambiguity.dominance import dominance
from roughcut.ambiguity.section import Potential
from roughcut.core.annotation import Annotation
from roughcut.core.constraints import same_label
from roughcut.core.errors import InputError
from roughcut.tags.answers import combined
from roughcut_spec.exhaustive.potential import Protocol

PLAIN, STRICT = Protocol("plain"), Protocol(repair="strict")


def test_the_best_f_is_not_that_of_the_best_precision_and_recall():
    """Finding the last span splits a false one in two."""
    found = potential(items("B-X B-X O B-X O"), items("B-X B-X B-Y I-X|I-Y I-Y")).ranges
    assert (found["precision"].best, found["recall"].best) == fractions("2/3", "1")
    assert found["f1"].best == Fraction(3, 4)  # Their harmonic mean is 4/5.


def test_tags_that_are_one_answer_are_decided_but_still_move_boundaries():
    found = potential(items("B-X I-X"), items("B-X I-X|I-Y"), Protocol(label_map={"Y": "X"}))
    assert (found.decisions.decided, found.decisions.certain) == (2, 2)
    assert found.ranges["f1"][:2] == (0, 1)


def test_an_unanswered_item_costs_recall_and_accuracy_but_not_precision():
    found = as_json(potential(items("A B O"), items("A ? ?"), PLAIN))
    assert found["fractions"] == {
        "accuracy": ["1/3", "1/3"],
        "precision": ["1", "1"],
        "recall": ["1/2", "1/2"],
        "f1": ["2/3", "2/3"],
    }
    assert found["decision"] == 1


def test_nothing_is_right_where_the_reference_is_unanswered():
    found = potential(items("? ? ?"), items("A|B O ?"), PLAIN)
    assert found.ranges["accuracy"][:2] == found.ranges["precision"][:2] == (0, 0)
    assert found.ranges["recall"] is found.decisions.alpha is None


def test_no_tokens_give_no_ratios():
    found = as_json(potential([[]], [[]], resolutions=True, narrowing=True))
    assert [found[name] for name in ("decision", "accuracy", "f1", "expected_accuracy")] == [
        None
    ] * 4


def test_a_reference_span_may_have_several_types():
    found = potential(items("B-X|B-Y I-Y|I-X"), items("B-Y|B-Z I-Y"))
    assert (found.layer, found.ranges["f1"][:2]) == ("spans", (0, 1))


def test_a_reference_that_leaves_a_boundary_open_is_scored_in_tokens():
    report = report_of(items("B-X", "B-X I-X|O"), items("B-X", "B-X I-X|O"))
    found, (warning,) = report.sections["potential"], report.warnings
    assert (found.layer, found.ranges["f1"][:2]) == ("tokens", (1, 1))
    assert (warning.kind, warning.first) == ("open-reference-boundaries", "reference[1][1]")


def test_strict_choices_depend_on_each_other():
    found = potential(items("B-X I-X"), items("B-X|O I-X"), STRICT)
    assert found.ranges["accuracy"][:2] == (1, 1)
    assert (found.decisions.certain, found.expected_accuracy) == (1, None)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ({}, "an empty set of alternatives"),
        ({"B-X": Fraction(-1), "O": Fraction(2)}, "the weight of 'B-X' is negative"),
        ({"B-X": Fraction(0), "O": Fraction(0)}, "every alternative has the weight 0"),
        ({"B-X": Fraction(1), "O": None}, "the weight of 'O' must be a number"),
        (["B-X", "NN"], "'NN' is not a tag of IOB2"),
        (["I-X", "I-Y"], "no choice of tags makes the sentence valid IOB2"),
    ],
)
def test_bad_alternatives_are_located(answer, message):
    with pytest.raises(InputError, match=rf"^prediction\[1\]\[1\]: {message}"):
        potential(items("O", "O O"), [[["O"]], [["O"], answer]], STRICT)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"order": [(1, 0)]}, r"order\[0\]: no such sentence"),
        ({"order": [(0, 0), (0, 2)]}, r"order\[1\]: no such token"),
        ({"order": [(0, 0), (0, 0)]}, r"order\[1\]: .* is decided twice"),
        ({"order": [(0, -1)]}, r"order\[0\]: \(0, -1\) is not a \(sentence, position\)"),
        ({"order": [0]}, r"order\[0\]: 0 is not"),
        ({"choices": []}, "choices: has 0 sentences"),
        ({"choices": [["O"]]}, r"choices\[0\]: is not a list of 2 tags"),
        ({"choices": [["O", "B-Y"]]}, r"choices\[0\]\[1\]: 'B-Y' is not an alternative"),
        ({"choices": [["O", "I-X"]]}, r"choices\[0\]: is not a valid sequence"),
        (
            {"choices": [["B-X", "O"]], "constraints": [same_label((0, 0), (0, 1))]},
            r"choices\[0\]\[0\]: the choices break the constraints",
        ),
    ],
)
def test_bad_decisions_are_located(options, message):
    with pytest.raises(InputError, match=message):
        potential(items("B-X I-X"), items("B-X|O I-X|O"), STRICT, **options)


def test_narrowing_takes_the_heaviest_alternative_that_stays_valid():
    weights = {"B-X": Fraction(1), "O": Fraction(9), "B-Y": Fraction(2)}
    found = potential(items("B-X I-X"), [[weights, ["I-X", "I-Y"]]], STRICT, narrowing=True)
    assert [stage.choice for stage in found.narrowing] == [None, "B-Y", "I-Y"]
    assert Potential.from_dict(as_json(found)).narrowing == found.narrowing


@pytest.mark.parametrize("limit", ["MOST_STAGES", "_SPARE_ARCS"])
def test_a_long_narrowing_keeps_some_of_its_stages(monkeypatch, limit):
    case = items("B-X I-X " * 11), items("B-X|O I-X|B-X " * 11)
    every = potential(*case, narrowing=True).narrowing
    monkeypatch.setattr(narrowing, limit, 5)
    some = potential(*case, narrowing=True).narrowing
    assert 2 < len(some) < len(every) == 23
    assert some[-1] == every[-1]
    assert all(stage == every[stage.decisions] for stage in some)


def test_points_past_the_limit_leave_the_outline(monkeypatch):
    case = items("A A A"), items("A|B|O A|B|O A|B|O")
    monkeypatch.setattr(ranges, "POINT_LIMIT", 10)
    assert len(potential(*case, PLAIN, points=True).points) == 10
    monkeypatch.setattr(ranges, "POINT_LIMIT", 9)
    found = as_json(potential(*case, PLAIN, points=True))
    assert (found["points"], found["outline"]) == (None, [[0, 0], [3, 3], [0, 3]])
    assert "points" not in as_json(potential(*case, PLAIN))


def test_under_constraints_the_limit_counts_points_and_not_other_figures(monkeypatch):
    # Every resolution has one wrong span, and they differ in how many tags are right.
    sides = items("B-X I-X I-X O"), items("B-X|B-Y I-X|I-Y I-X|I-Y I-X|I-Y")
    monkeypatch.setattr(ranges, "POINT_LIMIT", 1)
    same = [same_label((0, 0), (0, 1), (0, 2), (0, 3))]
    assert potential(*sides, constraints=same, points=True).points == [(0, 1, 1)]


def test_the_size_of_a_batch_changes_nothing(monkeypatch):
    case = items("B-X I-X O") * 4, items("B-X|O I-X O|B-Y") * 4
    whole = as_json(potential(*case, points=True))
    monkeypatch.setattr(ranges, "_BATCH_TOKENS", 5)
    assert as_json(potential(*case, points=True)) == whole


def test_a_time_out_gives_bounds_and_claims_nothing_more():
    case = items("A B " * 6), items("A|B " * 12)
    options = {"constraints": [same_label(*((0, at) for at in range(12)))], "resolutions": True}
    solved = potential(*case, PLAIN, **options)
    report = report_of(*case, PLAIN, **options, timeout=0, points=True, narrowing=True)
    bounded = report.sections["potential"]
    assert solved.ranges["accuracy"][:2] == fractions("1/2", "1/2")
    assert bounded.ranges["accuracy"] == (0, 1, None, None, False)
    assert (bounded.points, bounded.narrowing) == (None, ())
    assert {"constraints-timed-out", "no-narrowing"} <= {each.kind for each in report.warnings}
    assert not (Potential.from_dict(as_json(bounded)) + solved).is_exact

    rival = potential(case[0], items("A " * 11 + "B"), PLAIN)
    reports = [{"potential": as_json(each)} for each in (rival, solved, bounded)]
    verdicts = [each["verdict"] for each in dominance(reports) if each["measure"] == "accuracy"]
    assert verdicts == ["wins", "unknown", "unknown"]


def test_dominance_tells_apart_what_floats_cannot():
    half, nearly = Fraction(1, 2), Fraction(1, 2) + Fraction(1, 10**30)
    systems = [
        potential(items("B-X O"), items("B-X B-Y"), Protocol(weights={"Y": weight}))
        for weight in (nearly, half)
    ]
    reports = [
        {"name": name, "potential": as_json(each)} for name, each in zip("ab", systems, strict=True)
    ]
    assert reports[0]["potential"]["reward_f"] == reports[1]["potential"]["reward_f"]
    assert dominance(reports)[-1]["winner"] == "b"


def test_combining_takes_each_distinct_tag_once():
    systems = items("A A ? ? A|B", "A B ? B C", "A A ? ? A")
    found = combined([Annotation(5, tags=[*map(answer, tags)]) for tags in systems])
    assert found.tags == ["A", dict.fromkeys("AB"), None, "B", dict.fromkeys("ABC")]
    assert found.is_ambiguous
