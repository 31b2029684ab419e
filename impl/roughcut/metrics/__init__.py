"""One module for each part of a report."""

from importlib import import_module

from .metric import Metric

METRICS = (
    "spans",
    "segmentation",
    "boundaries",
    "errors",
    "span_errors",
    "semeval",
    "confusion",
    "worst",
    "alignment",
    "repairs",
    "span_ends",
    "tags",
    "potential",
    "sweep",
    "relations",
    "mean",
    "left_out",
    "error_list",
)
"""In the order of the report. Each is a module's name, and the key of its section."""


def metric_named(name: str) -> type[Metric]:
    metric: type[Metric] = import_module(f"{__name__}.{name}").METRIC
    return metric
