"""One module for each part of a report."""

from collections.abc import Callable
from importlib import import_module

from ..core.items import View
from .metric import Metric, Setup


def _if_items_hold(*views: View) -> Callable[[Setup], object]:
    return lambda setup: setup.dataset.views & set(views)


def _if_given(*options: str) -> Callable[[Setup], object]:
    return lambda setup: setup.options.given & set(options)


def _if_every_unit_is_labelled(setup: Setup) -> bool:
    return setup.dataset.has_lengths and bool(setup.dataset.views & {"spans", "labels"})


def _if_tags_compare(setup: Setup) -> bool:
    """A label without a mark is never the same answer as a tag with one."""
    has_marks = {decoder.scheme.name != "runs" for decoder in setup.decoders}
    return "tags" in setup.dataset.views and len(has_marks) == 1


def _if_marks_are_guessed(setup: Setup) -> bool:
    is_guessed = setup.options.scheme is None and setup.options.repair == "conlleval"
    return is_guessed and {"tags", "spans"} <= setup.dataset.views


METRICS: dict[str, Callable[[Setup], object]] = {
    "spans": _if_items_hold("spans"),
    "segmentation": _if_items_hold("segments"),
    "boundaries": _if_given("window", "boundary_tolerance"),
    "errors": _if_every_unit_is_labelled,
    "span_errors": _if_items_hold("spans"),
    "semeval": _if_given("semeval"),
    "confusion": _if_every_unit_is_labelled,
    "worst": _if_items_hold("spans", "labels"),
    "alignment": _if_items_hold("alignment"),
    "repairs": lambda setup: any(each.scheme.name != "plain" for each in setup.decoders),
    "span_ends": _if_marks_are_guessed,
    "tags": _if_tags_compare,
    "potential": lambda setup: setup.options.asks_for_ranges,
    "sweep": _if_given("sweep"),
    "relations": _if_items_hold("relations"),
    "mean": lambda setup: False,
    "left_out": lambda setup: False,
    "error_list": _if_given("errors"),
}
"""In the order of the report: each module, which is also the key of its section, and when it runs.

A dataset may ask for more by name. A module is imported only if it runs.
"""


def metric_named(name: str) -> type[Metric]:
    home = import_module(f"{__name__}.{name}").__name__
    return next(each for each in Metric.__subclasses__() if each.__module__ == home)
