"""Counterexamples kept between runs."""

import json

import pytest
from trap_helpers import right

WRONG_FROM = [0]


def edited_between_runs(reference, prediction):
    return right(reference, prediction) + (reference[-1] in WRONG_FROM)


@pytest.fixture
def saved(check, tmp_path):
    WRONG_FROM[:] = [7919]
    assert check(edited_between_runs, store=tmp_path).verdict == "refuted"
    (path,) = tmp_path.iterdir()
    return path


def again(check, saved):
    """Without the paths, only the saved input can show the fault."""
    return check(edited_between_runs, store=saved.parent, max_segments=0).to_dict()


def test_the_format(saved):
    assert json.loads(saved.read_text()) == {
        "format_version": 1,
        "function": "test_check_store:edited_between_runs",
        "against": "minerr",
        "instance": {"size": 7919, "reference": [0, 7919], "prediction": [0, 7919]},
    }


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_saved_input_is_tried(encoding, check, saved):
    saved.write_text(json.dumps(json.loads(saved.read_text()), indent=2), encoding=encoding)
    found = again(check, saved)["counterexample"]
    assert (found["found_by"], found["size"]) == ("saved counterexamples", 7919)


def test_it_gives_way_to_a_smaller_one_and_to_a_mend(check, saved):
    WRONG_FROM[:] = [2, 7919]
    found = again(check, saved)["counterexample"]
    assert (found["size"], found["smallest"]) == (2, True)
    WRONG_FROM[:] = []
    assert again(check, saved)["verdict"] == "bounded"


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda text: text[:40], "not tried"),
        (lambda text: "", "not tried"),
        (lambda text: "[]", "no format version"),
        (lambda text: text.replace('version": 1', 'version": 2'), "format version is 2"),
        (lambda text: text.replace("[0, 7919]", "[0, 9, 3, 7919]"), "not a valid input"),
        (lambda text: text.replace("[0, 7919]", "[0, 7919.0]"), "not a valid input"),
        (lambda text: text.replace("instance", "case"), "not a valid input"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_and_left_alone(change, reason, check, saved):
    damaged = change(saved.read_text())
    saved.write_text(damaged)
    with pytest.warns(UserWarning, match=f"{saved.name}.*{reason}"):
        assert again(check, saved)["verdict"] == "bounded"
    with pytest.warns(UserWarning, match=reason):
        check(edited_between_runs, store=saved.parent)
    assert saved.read_text() == damaged


def test_failing_to_save_does_not_lose_the_finding(check, saved):
    with pytest.warns(UserWarning, match="could not be saved"):
        assert check(edited_between_runs, store=saved / "below a file").verdict == "refuted"
