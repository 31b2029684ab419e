"""The experiment's results as Markdown tables, with the paper's figures beside ours."""

from collections.abc import Iterator, Sequence
from statistics import mean, stdev

from .experiment import COMMONEST, EVERYTHING, LABEL_MODELS, NORMALISED, SPAN_MODELS, Results

_CORPORA = ("AURC", "CDCP", "ARG2020", "UKP")
_PAPER = {  # Guilluy et al., Tables 1 and 2, as printed.
    "Separate, binary": ("77.7", "99.7", "75.7", "91.8"),
    "Separate, binary, CRF": ("77.7", "99.7", "76.5", "92.9"),
    "Merged, binary": ("76.7", "99.4", "92.1", "76.2"),
    "Merged, binary, CRF": ("76.6", "99.5", "91.9", "72.1"),
    "Baseline": ("68", "80", "75", "81"),
    "MINERR loss": ("68.5", "81.1", "79.3", "76.8"),
    "MINERRC loss": ("67.2", "78.4", "76.7", "72.1"),
}
_COLUMNS = {
    "token_f1": "Token F1",
    "span_f1": "Span F1",
    "segmentation": "Wrong by segmentation",
    "labelling": "Wrong by labelling",
    "minerr": "MINERR",
    "minerr_reversed": "Reversed",
}
_STEPS = {
    "step 1, spans": [EVERYTHING, *SPAN_MODELS],
    "step 2, labels": [COMMONEST, *LABEL_MODELS, *NORMALISED],
}


def tables(results: Results) -> str:
    seeds = ", ".join(map(str, sorted({each.seed for each in results.results})))
    lines = [
        f"Percentages on test data: the mean ± the sample standard deviation over seeds {seeds}.",
        f"Encoder: `{results.settings.encoder}`. Errors are shares of all words.",
    ]
    for step, models in _STEPS.items():
        for corpus, sizes in results.data.items():
            lines += ["", f"### {corpus}: {step}", "", f"Passages: {sizes}.", ""]
            lines += (f"| {' | '.join(row)} |" for row in _rows(results, corpus, models))
    return "\n".join(lines) + "\n"


def _rows(results: Results, corpus: str, models: Sequence[str]) -> Iterator[list[str]]:
    yield ["Model", "Paper's token F1", *_COLUMNS.values()]
    yield ["---", *["--:"] * (1 + len(_COLUMNS))]
    for model in models:
        runs = [
            each.test for each in results.results if (each.model, each.corpus) == (model, corpus)
        ]
        printed = _PAPER[model][_CORPORA.index(corpus)] if model in _PAPER else ""
        yield [model, printed, *(_cell([100 * run[name] for run in runs]) for name in _COLUMNS)]


def _cell(values: Sequence[float]) -> str:
    if len(values) < 2:
        return "".join(f"{value:.1f}" for value in values)
    return f"{mean(values):.1f} ± {stdev(values):.1f}"
