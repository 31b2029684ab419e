"""The bootstrap's intervals, as tables."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from ..core.messages import counted
from .error_tables import SEGMENTATION
from .score_tables import RATIOS
from .systems import Report, short_names
from .table import UNDEFINED, Table, percentage

FEW_PASSAGES = 30
TEST = "a two-sided paired permutation test with Holm's correction over all pairs"


def interval_tables(report: Report) -> Iterator[Table]:
    if not (bootstrap := report.get("bootstrap")):
        return
    level = f"{bootstrap['level']:.0%}"
    names = short_names(report) if "systems" in report else ["value"]
    figures = [each["figures"] for each in bootstrap["systems"]]
    method = (
        f"Bootstrap percentiles of {counted(bootstrap['resamples'], 'resample')} from "
        f"{counted(bootstrap['passages'], 'passage')}, seed {bootstrap['seed']}."
    )
    if 1 < bootstrap["passages"] < FEW_PASSAGES:
        method += " With so few passages they tend to be too narrow."
    yield _table([f"Percent [{level} interval]", *names], figures, method, signed=False)
    if pairs := bootstrap["differences"]:
        between = list(map(" - ".join, combinations(names, 2)))
        yield _table(
            [f"Difference [{level} interval]", *between],
            [pair["figures"] for pair in pairs],
            "In percentage points, with both systems scored on the same resamples. "
            "Each interval stands alone, with no correction for making several comparisons.",
            signed=True,
        )
        yield from _tests(bootstrap, between)


def bracketed(interval: Report, *, signed: bool = False) -> str:
    low, high = (percentage(interval[end], signed=signed) for end in ("low", "high"))
    return f"[{UNDEFINED}]" if interval["low"] is None else f"[{low}, {high}]"


def too_few_resamples(bootstrap: Report) -> list[str]:
    """The least p-value is 1 in N + 1, and Holm's correction multiplies it by the pairs."""
    needed = 20 * len(bootstrap["differences"])
    is_enough = bootstrap["resamples"] >= needed
    return [] if is_enough else [f"No difference can be significant under {needed:,} resamples."]


def _tests(bootstrap: Report, pairs: Sequence[str]) -> Iterator[Table]:
    tests = [pair.get("tests", {}) for pair in bootstrap["differences"]]
    if keys := list(dict.fromkeys(key for each in tests for key in each)):
        rows = [
            [pair, *(each[key]["p_holm"] if key in each else None for key in keys)]
            for pair, each in zip(pairs, tests, strict=True)
        ]
        note = " ".join([f"By {TEST}, for each figure.", *too_few_resamples(bootstrap)])
        yield Table(["Adjusted p-value", *map(_name, keys)], rows, note)


def _table(heading: Sequence[str], columns: Sequence[Report], note: str, *, signed: bool) -> Table:
    rows = []
    for key in dict.fromkeys(key for column in columns for key in column):
        intervals = [column.get(key) for column in columns]
        rows.append([_name(key), *(each and _interval(each, signed) for each in intervals)])
        undefined = [each and each["undefined"] for each in intervals]
        if any(undefined):
            rows.append(["  resamples left out", *undefined])
    every = [interval for column in columns for interval in column.values()]
    if any(interval["undefined"] for interval in every):
        note += " A resample is left out where the ratio has nothing to divide by."
    if any(interval["low"] is None for interval in every):
        note += " An interval needs 2 passages and 39 resamples."
    return Table(heading, rows, note)


def _name(key: str) -> str:
    layer, _, ratio = key.rpartition(".")
    if layer:
        return f"{layer} {RATIOS[ratio]}"
    return SEGMENTATION.get(key, "wrongly labelled")


def _interval(interval: Report, signed: bool) -> str:
    return f"{percentage(interval['value'], signed=signed)} {bracketed(interval, signed=signed)}"
