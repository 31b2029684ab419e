"""The names, arguments, flags, claim ids and keys of each release are still there."""

from importlib import import_module
from pathlib import Path

import observing
import pytest
from differences import CORRECTIONS, RELEASES, assert_kept, cases, differences


def each_of(part):
    names = [f"{release} {case}" for release, case, _ in cases(part)]
    return pytest.mark.parametrize(("release", "case", "recorded"), cases(part), ids=names)


@each_of("names")
def test_names_and_arguments(release, case, recorded):
    module = import_module(case)
    present = [name for name in recorded if hasattr(module, name)]
    now = {name: observing.interface(getattr(module, name)) for name in present}
    assert_kept(case, recorded, now)


@each_of("flags")
def test_flags(release, case, recorded):
    assert_kept(f"flags of {case}", recorded, observing.flags().get(case))


@pytest.mark.parametrize("release", RELEASES)
def test_claim_ids(release):
    # Ids are looked up before any claim is decided, so only the last should be complained of.
    ids = " ".join(RELEASES[release]["claims"])
    alone, after_ids = (observing.invoke(f"prove {each} no-such-claim") for each in ("", ids))
    assert (after_ids.exit_code, after_ids.stderr) == (2, alone.stderr)


@each_of("verdicts")
@pytest.mark.usefixtures("among_inputs")
def test_keys_of_verdicts(release, case, recorded):
    assert_kept(case, recorded, observing.shape(observing.outcome(case)))


@each_of("counterexamples")
@pytest.mark.usefixtures("among_inputs")
def test_saved_counterexample_is_tried(release, case, recorded):
    observing.lay_out(recorded["files"], Path())
    assert_kept(case, recorded["counterexample"], observing.outcome(case)["json"]["counterexample"])


def test_each_correction_has_a_reason():
    assert all(each.keys() == {"case", "path", "reason"} and each["reason"] for each in CORRECTIONS)


@pytest.mark.parametrize(
    ("old", "new", "paths"),
    [
        ({"a": [{"b": 1}]}, {"a": [{"b": 1, "c": 2}]}, []),
        ({"a": [{"b": 1}]}, {"a": [{"b": 1.0}]}, ["a.0.b"]),
        ({"a": [1], "b": None}, {"a": [1, 2]}, ["a", "b"]),
        ({"s": "roughcut:0.1.0|x"}, {"s": "roughcut:0.2.0|x"}, []),
        ({"s": "roughcut:0.1.0|x"}, {"s": "roughcut:0.1.0|y"}, ["s"]),
        ({"skipped": ["a:1: so", "a:2: so"]}, {"skipped": ["a:1: no", "a:3: so"]}, ["skipped.1"]),
        (lambda a, b=1: 0, lambda a, b=1, c=2, *, d=3: 0, []),
        (lambda *, a=1: 0, lambda **options: 0, []),
        (lambda a, b=1: 0, lambda a, *, b=1: 0, ["parameters.b"]),
        (lambda a, b=1: 0, lambda x, b=2: 0, ["parameters.a", "parameters.b"]),
        (lambda *, a=1: 0, lambda *, b: 0, ["parameters.a", "parameters.b"]),
    ],
)
def test_what_counts_as_a_departure(old, new, paths):
    old, new = (observing.interface(each) if callable(each) else each for each in (old, new))
    assert [path for path, _ in differences(old, new, "")] == paths
