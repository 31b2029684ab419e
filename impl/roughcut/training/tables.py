"""The experiment's results as Markdown tables, with the paper's figures beside ours."""

from collections.abc import Iterator, Sequence
from statistics import mean, stdev

from ..output.layouts import as_markdown
from ..output.table import Table
from .baselines import STEP_1, STEP_2
from .results import Result, Results
from .rows import PAPERS_CORPORA, PRINTED, ROWS

_COLUMNS = {
    "token_f1": "Token F1",
    "span_f1": "Span F1",
    "segmentation": "Wrong by segmentation",
    "labelling": "Wrong by labelling",
    "minerr": "MINERR",
    "minerr_reversed": "Reversed",
}
_STEPS = {
    "step 1, spans": [*STEP_1, *(row.name for row in ROWS.values() if not row.model.labelled)],
    "step 2, labels": [*STEP_2, *(row.name for row in ROWS.values() if row.model.labelled)],
}
_WEIGHED_BY = {row.name: (row.spans or row.model).name for row in ROWS.values()}


def tables(results: Results) -> str:
    seeds = sorted({each.seed for each in results.results})
    listed = ", ".join(map(str, seeds))
    lines = [
        f"Percentages on test data: the mean ± the sample standard deviation over seeds {listed}.",
        f"Encoder: `{results.settings.encoder}`. Errors are shares of all words.",
        "Where a row names a weight of our loss, it did best on development data.",
        "The rows MINERR loss and MINERRC loss are not trained: their term changes no gradient.",
    ]
    if len(results.data) > 1:
        lines.append(
            f"Merged: {', '.join(results.data)}; in the paper, {', '.join(PAPERS_CORPORA)}."
        )
    if results.label_gaps:
        lines.append("Step 2 labels the gaps between step 1's spans too.")
    for step, models in _STEPS.items():
        for corpus, sizes in results.data.items():
            lines += ["", f"### {corpus}: {step}", "", f"Passages: {sizes}.", ""]
            rows = list(_rows(results, corpus, models, len(seeds)))
            lines.append(
                as_markdown(Table(["Model", "Paper's token F1", *_COLUMNS.values()], rows))
            )
    return "\n".join(lines) + "\n"


def _rows(results: Results, corpus: str, models: Sequence[str], seeds: int) -> Iterator[list[str]]:
    own = [each for each in results.results if each.corpus == corpus]
    is_alone = len(results.data) == 1
    for model in models:
        weights = _development_scores(own, _WEIGHED_BY.get(model))
        best = max(weights, key=weights.__getitem__, default=None)
        runs = [each.test for each in own if (each.model, each.weight) == (model, best)]
        if not runs or (is_alone and "Separate" in model):
            continue
        name = model.replace("Merged", "Separate") if is_alone else model
        printed = dict(zip(PAPERS_CORPORA, PRINTED.get(name, ()), strict=False))
        name += f" (weight {best:g})" if len(weights) > 1 else ""
        name += f" ({len(runs)} of {seeds} seeds)" if len(runs) < seeds else ""
        cells = (_cell([100 * run[column] for run in runs]) for column in _COLUMNS)
        yield [name, printed.get(corpus.upper(), ""), *cells]


def _development_scores(results: Sequence[Result], model: str | None) -> dict[float, float]:
    """For each weight of our loss, the mean over seeds."""
    scores: dict[float, list[float]] = {}
    for each in results:
        if each.model == model and each.weight is not None:
            scores.setdefault(each.weight, []).append(each.development_score)
    return {weight: mean(own) for weight, own in sorted(scores.items())}


def _cell(values: Sequence[float]) -> str:
    if len(values) < 2:
        return f"{values[0]:.1f}"
    return f"{mean(values):.1f} ± {stdev(values):.1f}"
