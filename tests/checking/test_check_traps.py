"""Wrong code is never vouched for, and right code raises no alarm."""

import importlib
import re

import pytest
import trap_functions as traps
from trap_helpers import right

import roughcut
from roughcut_proofs import testing


def each(group):
    return pytest.mark.parametrize("function", group, ids=lambda f: getattr(f, "__name__", "other"))


@each(traps.FOUND)
def test_a_rare_fault_is_found_among_the_paths(function, check, monkeypatch):
    # With no random cases, nothing has shown that long sentences are quick.
    monkeypatch.setattr("roughcut_proofs.checking.search.pace.Pace.is_leap", lambda *_: False)
    data = check(function).to_dict()
    assert data["verdict"] == "refuted"
    assert data["scope"]["max_segments"] is None
    found = data["counterexample"]
    assert (found["found_by"], found["smallest"]) == ("symbolic paths", False)
    pair = found["reference"], found["prediction"]
    if found["fault"] == "wrong value":
        assert function(*pair) == found["actual"] != found["expected"] == roughcut.minerr(*pair)


@each(traps.NOT_VOUCHED)
def test_what_the_translator_cannot_read_is_not_vouched_for(function, check):
    data = check(function).to_dict()
    assert data["scope"]["max_segments"] is None
    assert data["not_vouched"]


@each(traps.VOUCHED)
def test_plain_integer_code_is_vouched_for(function, check):
    data = check(function).to_dict()
    assert (data["verdict"], data["not_vouched"]) == ("bounded", None)
    assert (data["scope"]["max_tokens"], data["scope"]["max_segments"]) == (3, 2)


@each(traps.RIGHT_BUT_UNMODELLED)
def test_unmodelled_code_raises_no_alarm_and_the_obstacle_is_named(function, check):
    data = check(function, max_segments=3).to_dict()
    assert (data["verdict"], data["scope"]["max_segments"]) == ("bounded", None)
    assert re.match(r"line \d+: `|the work grows with", data["not_vouched"])


def test_the_users_module_is_left_as_it_was(check):
    before = dict(vars(traps))
    check(traps.talkative)
    assert vars(traps) == before


def test_code_that_differs_from_its_file_is_not_vouched_for(check, tmp_path, monkeypatch):
    source = "from trap_helpers import right\ndef f(r, p):\n    return right(r, p){}\n"
    (tmp_path / "since_edited.py").write_text(source.format(" + (r[0] is r[1])"))
    monkeypatch.syspath_prepend(tmp_path)
    loaded = importlib.import_module("since_edited").f
    (tmp_path / "since_edited.py").write_text(source.format(""))
    assert "unchanged since its import" in check(loaded).to_dict()["not_vouched"]


def test_the_scope_stops_short_of_an_input_that_fails_the_second_time(check):
    seen = set()

    def forgetful(reference, prediction):
        key = repr((reference, prediction))
        is_again = key in seen
        seen.add(key)
        return right(reference, prediction) + (is_again and reference[-1] > 1)

    data = check(forgetful).to_dict()
    assert data["verdict"] == "refuted"
    assert data["scope"]["max_tokens"] < data["counterexample"]["size"] <= 3
    assert not data["counterexample"]["smallest"]


def by_sets(reference, prediction):
    return len(set(reference.cuts) & set(prediction.cuts))


def test_any_python_that_can_be_proved_is_covered_at_any_length(check):
    def counted(reference, prediction):
        return sum(cut in reference for cut in prediction)

    assert check(by_sets, counted).to_dict()["scope"]["max_segments"] == 2


def test_floats_are_not_covered_since_the_solver_does_not_round(check):
    def thirds(reference, prediction):
        return reference[-1] / 3 * 3 == reference[-1]

    data = check(thirds, lambda r, p: True).to_dict()
    assert (data["scope"]["max_segments"], "floats" in data["not_vouched"]) == (None, True)


def test_random_cases_reach_many_segments():
    def first_twenty(reference, prediction):
        return right(reference, prediction[:21])

    options = {"max_tokens": 2, "max_segments": 0, "budget": 600, "store": None}
    found = testing.check(first_twenty, against="minerr", **options).to_dict()["counterexample"]
    assert found["found_by"] == "random cases"
    assert len(found["prediction"]) > 21
