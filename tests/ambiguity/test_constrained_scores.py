"""Constraints through `roughcut.score`, against scoring every allowed resolution."""

import random
from fractions import Fraction
from functools import partial
from pathlib import Path

import pytest

import roughcut
from roughcut import excludes, implies, same_label
from roughcut.ambiguity.constrained import Constrained
from roughcut.core.errors import InputError
from roughcut_spec.exhaustive import potential
from roughcut_spec.exhaustive.constraints import Excludes, Implies, SameLabel, allowed

EXAMPLES = Path(__file__).parent.parent / "examples"
TAGS = ["B-X", "I-X", "B-Y", "I-Y", "B-Z"]
REFERENCE = [["B-X", "I-X", "O"], ["B-Y", "B-X"]]
ITEMS = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1)]


def random_constraints(generator, prediction, protocol):
    """The same three for the scorer and for the spec. O everywhere meets them."""
    same = generator.sample(ITEMS, 2)
    ours = [same_label(*same)]
    theirs = [SameLabel(same, lambda tag: potential.parsed(tag, protocol).label)]
    for make, define in ((implies, Implies), (excludes, Excludes)):
        arguments = []
        for sentence, position in generator.sample(ITEMS, 2):
            tag = generator.choice(sorted(prediction[sentence][position] - {"O"}))
            arguments += [(sentence, position), tag]
        ours.append(make(*arguments))
        theirs.append(define(*arguments))
    return ours, theirs


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("repair", ["conlleval", "discard", "strict"])
def test_z3_finds_each_extreme_and_an_allowed_resolution_with_it(monkeypatch, repair, seed):
    monkeypatch.setattr("roughcut.ambiguity.solver.ENUMERATE_UP_TO", 0)
    generator = random.Random(f"{repair}{seed}")
    choices = {
        "repair": repair,
        "label_map": {"Z": "Y"},
        "beta": Fraction(1, 2),
        "weights": {"X": Fraction(7, 3)},
        "credit": {("X", "Y"): Fraction(1, 4)},
    }
    protocol = potential.Protocol(**choices)
    prediction = [[{"O", tag, generator.choice(TAGS)} for tag in tags] for tags in REFERENCE]
    prediction[0][2].add("I-X")
    constraints, defined = random_constraints(generator, prediction, protocol)
    gold = [[{tag} for tag in tags] for tags in REFERENCE]
    scores = {
        each: potential.scores(gold, each, protocol)
        for each in allowed(potential.resolutions(prediction, protocol), defined)
    }

    report = roughcut.score(
        REFERENCE, prediction, constraints=constraints, resolutions=True, **choices
    )
    ranges = report.figures.sections["potential"].ranges
    assert len(ranges) == 5
    for name, found in ranges.items():
        assert found[:2] == potential.extremes(each[name] for each in scores.values())
        assert scores[tuple(map(tuple, found.worst_resolution))][name] == found.worst
        assert scores[tuple(map(tuple, found.best_resolution))][name] == found.best


@pytest.mark.parametrize(
    ("constraint", "message"),
    [
        (same_label((0, 0), (1, 0)), r"no item \(1, 0\): the prediction has 1 sentence"),
        (same_label((0, 0), (0, 3)), r"no item \(0, 3\): .* prediction\[0\] has 3 tokens"),
        (same_label((0, 0), (0, 2)), r"item \(0, 2\) is unanswered"),
        (implies((0, 0), "A", (0, 1), "N"), r"'A' is not an alternative.*\[0\]\[0\] has 'N', 'V'"),
        (excludes((0, 0), "N", (0, 1), "V"), r"'V' is not an alternative of item \(0, 1\)"),
        (excludes((0, 1), "N", (0, 1), "N"), "no resolution .* meets this constraint:"),
        ("same 1:1 1:2", "must be a constraint"),
    ],
)
def test_a_constraint_that_does_not_fit_is_located(constraint, message):
    constraints = [same_label((0, 0), (0, 1)), constraint]
    with pytest.raises(InputError, match=rf"^constraints\[1\]: .*{message}"):
        roughcut.score([["N", "N", "V"]], [[{"N", "V"}, "N", None]], constraints=constraints)


def test_a_file_s_faults_count_from_1(tmp_path):
    (tmp_path / "rules.txt").write_text("\nsame 1:1 2:4\n")
    sides = (EXAMPLES / f"constrained-{side}.conll" for side in ("reference", "prediction"))
    with pytest.raises(InputError, match=r"rules\.txt:2: .* item 2:4: .*conll:5 has 3 tokens"):
        roughcut.score(*sides, alternatives="|", constraints=tmp_path / "rules.txt")


def test_a_constraint_may_contradict_the_strict_policy():
    sides = [["B-X", "I-X"]], [[{"B-X", "O"}, "I-X"]]
    constraints = [excludes((0, 0), "B-X", (0, 1), "I-X")]
    assert roughcut.score(*sides, constraints=constraints).to_dict()["potential"]["f1"] == [0, 0]
    with pytest.raises(InputError, match="no resolution"):
        roughcut.score(*sides, constraints=constraints, repair="strict")


def test_a_resource_limit_gives_marked_bounds(monkeypatch):
    monkeypatch.setattr("roughcut.ambiguity.ranges.Constrained", partial(Constrained, resources=1))
    reference, prediction = [["N", "V"] * 6], [[{"N", "V"}] * 12]
    tied = same_label(*((0, position) for position in range(12)))
    report = roughcut.score(reference, prediction, constraints=[tied], resolutions=True)
    assert report.figures.sections["potential"].ranges["accuracy"] == (0, 1, None, None, False)
    assert {each["kind"] for each in report.to_dict()["warnings"]} == {
        "constraints-timed-out",
        "constraints-unsettled",
    }
