"""The bootstrap against a plain one that packs nothing and computes in fractions."""

import random
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roughcut.core.errors import InputError
from roughcut.scoring.bootstrap import bootstrap

COLUMNS = ["tokens", "errors", "minerr", "a.b.tp", "a.b.fp", "a.b.fn"]


def figures_on(system, drawn):
    tokens, errors, minerr, tp, fp, fn = (sum(system[name][i] for i in drawn) for name in COLUMNS)
    ratios = {
        "errors": (errors, tokens),
        "minerr": (minerr, tokens),
        "a.b.precision": (tp, tp + fp),
        "a.b.recall": (tp, tp + fn),
        "a.b.f1": (2 * tp, 2 * tp + fp + fn),
    }
    return {name: Fraction(*ratio) if ratio[1] else None for name, ratio in ratios.items()}


def plain_intervals(measure, passages, resamples, seed):
    generator = random.Random(seed)
    draws = [
        measure([int(generator.random() * passages) for _ in range(passages)])
        for _ in range(resamples)
    ]
    intervals = {}
    for name, value in measure(range(passages)).items():
        values = sorted(draw[name] for draw in draws if draw[name] is not None)
        rank = int(Fraction(25, 1000) * (len(values) + 1))
        intervals[name] = {
            "value": None if value is None else float(value),
            "low": float(values[rank - 1]) if rank else None,
            "high": float(values[len(values) - rank]) if rank else None,
            "undefined": resamples - len(values),
        }
    return intervals


@st.composite
def two_systems(draw):
    passages = draw(st.integers(2, 6))
    # A field is likeliest to overflow at a power of two, or one below.
    count = st.sampled_from([0, 0, 0, 1, 2, 3, 7, 8, 2**40 - 1, 2**70])
    column = st.lists(count, min_size=passages, max_size=passages)
    return [{name: draw(column) for name in COLUMNS} for _ in range(2)]


@settings(max_examples=30)
@given(two_systems(), st.sampled_from([38, 39, 80, 130]), st.integers(0, 2**64))
def test_it_agrees_with_a_plain_implementation(samples, resamples, seed):
    def difference(drawn):
        ones, others = (figures_on(system, drawn) for system in samples)
        return {k: None if None in (ones[k], others[k]) else ones[k] - others[k] for k in ones}

    result = bootstrap(["a", "b"], samples, resamples=resamples, seed=seed)
    measures = [lambda drawn, system=system: figures_on(system, drawn) for system in samples]
    assert [each["figures"] for each in result["systems"] + result["differences"]] == [
        plain_intervals(measure, len(samples[0]["tokens"]), resamples, seed)
        for measure in [*measures, difference]
    ]


def errors_of(result, part="systems"):
    return result[part][0]["figures"]["errors"]


def test_a_seed_fixes_the_result_on_every_python():
    counts = {"tokens": [100] * 50, "errors": list(range(50))}
    interval = errors_of(bootstrap(["a"], [counts], resamples=200, seed=7))
    assert interval == {"value": 0.245, "low": 0.2068, "high": 0.2876, "undefined": 0}
    assert errors_of(bootstrap(["a"], [counts], resamples=200, seed=8)) != interval


def test_pairing_finds_a_steady_lead_although_the_intervals_overlap():
    better = {"tokens": [100] * 40, "errors": [0, 50] * 20}
    worse = {"tokens": [100] * 40, "errors": [1, 51] * 20}
    result = bootstrap(["better", "worse"], [better, worse], resamples=200, seed=0)
    assert errors_of(result)["high"] > result["systems"][1]["figures"]["errors"]["low"]
    assert result["differences"][0]["systems"] == ["better", "worse"]
    lead = errors_of(result, "differences")
    assert lead["low"] == lead["value"] == lead["high"] == -0.01


def test_the_width_is_that_of_a_binomial_proportion():
    counts = {"tokens": [1] * 400, "errors": [0, 1] * 200}
    interval = errors_of(bootstrap(["a"], [counts], resamples=1000, seed=0))
    margin = 1.96 * (0.5 * 0.5 / 400) ** 0.5
    assert interval["low"] == pytest.approx(0.5 - margin, abs=0.006)
    assert interval["high"] == pytest.approx(0.5 + margin, abs=0.006)


def test_resamples_with_nothing_to_divide_by_are_counted():
    counts = {"tokens": [1, 1], "x.tp": [1, 0], "x.fp": [0, 0], "x.fn": [0, 1]}
    figures = bootstrap(["a"], [counts], resamples=1000, seed=0)["systems"][0]["figures"]
    assert 200 < figures["x.precision"]["undefined"] < 300  # One in four misses the first passage.
    assert figures["x.recall"]["undefined"] == 0


@pytest.mark.parametrize(("passages", "resamples"), [(0, 100), (1, 100), (50, 38)])
def test_too_little_gives_no_interval(passages, resamples):
    counts = {"tokens": [2] * passages, "errors": [1] * passages}
    interval = errors_of(bootstrap(["a"], [counts], resamples=resamples, seed=0))
    assert (interval["low"], interval["high"]) == (None, None)


def test_progress_is_told_of_each_resample():
    calls = []
    bootstrap(["a"], [{"tokens": [1, 2]}], resamples=5, seed=0, progress=lambda: calls.append(1))
    assert len(calls) == 5


def test_systems_must_have_the_same_passages():
    with pytest.raises(InputError, match="same passages for every system"):
        bootstrap(["a", "b"], [{"tokens": [1]}, {"tokens": [1, 1]}], resamples=9, seed=0)
