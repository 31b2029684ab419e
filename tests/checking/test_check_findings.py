"""Each kind of finding, the options, and two functions against each other."""

import time
from fractions import Fraction
from functools import wraps
from itertools import accumulate

import numpy as np
import pytest
from trap_helpers import right

import roughcut
from roughcut import InputError
from roughcut_proofs import testing
from roughcut_proofs.checking.search import stages


def crashes(reference, prediction):
    return right(reference, prediction) // (3 - len(prediction)) * (3 - len(prediction))


def exits(reference, prediction):
    raise SystemExit(0)


def spoils(reference, prediction):
    lost = right(reference, prediction)
    prediction.pop()
    return lost


def hangs(reference, prediction):
    while len(reference) == 3:
        pass
    return right(reference, prediction)


def hangs_and_swallows(reference, prediction):
    while len(reference) == 3:
        try:  # noqa: SIM105
            time.sleep(1)
        except:  # noqa: E722
            pass
    return right(reference, prediction)


@pytest.mark.parametrize(
    ("function", "fault", "size", "words"),
    [
        (roughcut.minerrc, "wrong value", 2, "it returned 1"),
        (lambda *pair: float(right(*pair)), "wrong type", 1, "of type float, for an integer"),
        (lambda *pair: None, "wrong type", 1, "of type NoneType"),
        (lambda *pair: (n for n in [0]), "wrong type", 1, "of type list"),
        (crashes, "crash", 2, "ZeroDivisionError at test_check_findings.py:"),
        (exits, "crash", 1, "SystemExit"),
        (spoils, "changed argument", 1, "changed `prediction` from [0, 1] to [0]"),
    ],
)
def test_a_finding_comes_with_its_smallest_input(function, fault, size, words, check):
    found = check(function).to_dict()["counterexample"]
    assert (found["fault"], found["size"], found["smallest"]) == (fault, size, True)
    assert words in found["detail"]


@pytest.fixture
def calls_take_no_time(monkeypatch):
    """A busy machine must not make a quick function look like one that slows down."""
    monkeypatch.setattr("roughcut_proofs.checking.search.pace.Pace.record", lambda *_: None)


@pytest.mark.usefixtures("calls_take_no_time")
@pytest.mark.parametrize("function", [hangs, hangs_and_swallows])
def test_an_endless_loop_is_a_finding(function, check):
    found = check(function, call_timeout=0.3).to_dict()["counterexample"]
    assert (found["fault"], found["reference"]) == ("does not return", [0, 1, 2])


def test_a_slow_first_call_is_no_finding(check):
    warm = []

    def compiles_first(reference, prediction):
        if not warm:
            time.sleep(1.1)
            warm.append(True)
        return right(reference, prediction)

    assert check(compiles_first, call_timeout=1).to_dict()["scope"]["max_tokens"] == 3


@pytest.mark.usefixtures("calls_take_no_time")
def test_code_that_only_slows_down_is_no_finding():
    def exponential(reference, prediction):
        if reference[-1] > 5:
            time.sleep(0.06 * 2 ** min(reference[-1] - 6, 10))
        return right(reference, prediction)

    with pytest.MonkeyPatch.context() as patch:
        large = {"size": 40, "reference": [0, 40], "prediction": [0, 40]}
        patch.setattr(stages, "sample", lambda trials: (large, trials.attempt(large)))
        patch.setattr(stages, "SECONDS_TO_MINIMISE", 600)
        options = {"max_tokens": 3, "max_segments": 0, "call_timeout": 1, "store": None}
        data = testing.check(exponential, against="minerr", budget=600, **options).to_dict()
    assert (data["verdict"], data["stopped_early"]) == ("bounded", True)


def test_running_out_of_memory_on_a_long_sentence_is_no_finding(check):
    def greedy(reference, prediction):
        if reference[-1] > 1000:
            raise MemoryError
        return right(reference, prediction)

    data = check(greedy).to_dict()
    assert (data["verdict"], data["scope"]["max_segments"]) == ("bounded", None)


def test_a_spent_budget_shows_nothing_and_fails_the_assertion():
    options = {"against": "minerr", "budget": 1e-9, "store": None}
    data = testing.check(right, **options).to_dict()
    assert (data["verdict"], data["scope"]["max_tokens"]) == ("unknown", None)
    with pytest.raises(AssertionError, match="nothing was shown"):
        testing.assert_agrees(right, **options)


def from_lengths(reference, prediction):
    return right([0, *accumulate(reference)], [0, *accumulate(prediction)])


def from_spans(reference, prediction):
    return right([0, *(end for _, end in reference)], [0, *(end for _, end in prediction)])


@pytest.mark.parametrize(("function", "form"), [(from_lengths, "lengths"), (from_spans, "spans")])
def test_other_forms(function, form, check):
    assert check(function, form=form).to_dict()["scope"]["max_segments"] == 2
    assert check(function).verdict == "refuted"


def test_tolerance(check):
    def nearly(reference, prediction):
        return right(reference, prediction) + 1e-7

    assert check(nearly, tolerance=1e-6).verdict == "bounded"
    assert check(nearly, tolerance=1e-8).verdict == "refuted"


def test_old_against_new(check):
    def new(reference, prediction):
        return right(reference, prediction) + (prediction[1] == 4096)

    assert check(from_lengths, from_lengths, form="lengths").to_dict()["scope"]["max_segments"] == 2
    assert check(new, right).to_dict()["counterexample"]["prediction"] == [0, 4096]


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        (lambda r, p: np.array(r), lambda r, p: np.array(r), "bounded"),
        (lambda r, p: np.array(r), lambda r, p: np.array(p), "refuted"),
        (lambda r, p: (1, float("nan")), lambda r, p: (1, float("nan")), "bounded"),
        (lambda r, p: 1 / 3, lambda r, p: Fraction(1, 3), "bounded"),
        (lambda r, p: {"f1": [0.5]}, lambda r, p: {"f1": [0.6]}, "refuted"),
        (lambda r, p: [1], lambda r, p: [1, 1], "refuted"),
    ],
)
def test_results_are_compared_entry_by_entry(old, new, verdict, check):
    assert check(new, old).verdict == verdict


def test_tolerance_reaches_inside_results(check):
    old, new = lambda r, p: {"f1": (0.3,)}, lambda r, p: {"f1": (0.1 + 0.2,)}
    assert check(new, old, tolerance=1e-9).verdict == "bounded"


def test_a_shared_buffer_hides_no_difference(check):
    buffer = [0]

    def into_buffer(measure):
        def stored(reference, prediction):
            buffer[0] = measure(reference, prediction)
            return buffer

        return stored

    assert check(into_buffer(right), into_buffer(roughcut.minerrc)).verdict == "refuted"


def test_like_gives_the_inputs_of_a_definition(check):
    def lower(classes, target):
        return {x for members in classes if members <= target for x in members}

    assert check(lower, lower, like="lower").verdict == "bounded"
    assert check(lambda _, target: target, lower, like="lower").verdict == "refuted"


def test_a_wrapper_may_supply_an_argument(check):
    def scaled(reference, prediction, scale):
        return scale * right(reference, prediction)

    @wraps(scaled)
    def unscaled(reference, prediction):
        return scaled(reference, prediction, 1)

    assert check(unscaled).verdict == "bounded"


@pytest.mark.parametrize(
    ("function", "options", "words"),
    [
        (lambda only: 0, {}, r"must accept \(reference, prediction\)"),
        (5, {}, "not a function"),
        (right, {"against": "minerrr"}, "the nearest are minerr"),
        (right, {"like": "lower"}, "two functions"),
        (right, {"form": "tags"}, "must be one of cuts"),
        (right, {"tolerance": float("nan")}, "finite number"),
        (lambda r, p: object(), {"against": lambda r, p: object()}, "cannot be compared"),
    ],
)
def test_bad_usage(function, options, words, check):
    with pytest.raises(InputError, match=words):
        check(function, **options)


def test_a_result_cannot_be_mistaken_for_a_pass(check):
    with pytest.raises(TypeError, match="assert_agrees"):
        bool(check(roughcut.minerrc))


def test_one_given_input():
    case = {"reference": [0, 2], "prediction": [0, 1, 2]}
    testing.assert_agrees(right, against="minerr", on=case)
    with pytest.raises(AssertionError, match="REFUTED"):
        testing.assert_agrees(right, against="minerrc", on=case)
    with pytest.raises(InputError, match="not a valid input"):
        testing.assert_agrees(right, against="minerr", on={**case, "prediction": [0, 3]})
