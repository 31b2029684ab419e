"""The panels of a report's figure. Importing this module loads matplotlib."""

import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.transforms import offset_copy

from ..core.errors import InputError
from ..core.messages import printable
from .error_tables import ERRORS, KINDS, SPLIT_CAVEAT
from .plain_text import shortened
from .potential_figure import COLOURS, draw_potential, draw_sweep
from .results import layer_name, main_layer, ranking
from .score_tables import MOST_LAYERS_BY_TYPE, RATIOS, commonest, type_sizes
from .systems import (
    Report,
    layers_of,
    row_names,
    short_names,
    signatures,
    systems_of,
    title,
    unit_of,
)
from .table import percentage

MOST_TYPES = 20
LONGEST_NAME = 28
LONGEST_SYSTEM = 40
_WIDTH = 9  # Inches, as are all heights.
_POTENTIAL_HEIGHT = 4
_ERROR_COLOURS = {
    **{"segmentation": "#3B4A5A", "labelling": "#B4C0CC"},
    **dict(zip(KINDS, ["#332288", "#88CCEE", "#44AA99", "#DDCC77", "#882255"], strict=True)),
}
_PANEL_TITLE: dict[str, Any] = {"x": 0.01, "ha": "left", "fontsize": "large"}

_Lettering = Callable[[str], str]
_Row = tuple[str, Sequence[Report | None]]
"""A type or a layer, and the figures of each system that has it."""


def figure_of(report: Report, *, embeds_font: bool) -> Figure:
    lettered = _in_the_font if embeds_font else printable
    order, several = ranking(report), "systems" in report
    systems = [systems_of(report)[index] for index in order]
    every_name = row_names(report)
    names = [shortened(lettered(every_name[index]), LONGEST_SYSTEM) * several for index in order]
    named = list(zip(names, systems, strict=True))
    panels: list[tuple[float, Callable[[SubFigure], None]]] = []  # Each with its height.
    if main_layer(report):
        draw = partial(_overall, report, order, names, lettered(layer_name(report)))
        panels.append((1.1 + 0.3 * len(names), draw))
    if any("sweep" in system for system in systems):
        panels.append((_POTENTIAL_HEIGHT, partial(draw_sweep, report=report)))
    if split := [(name, each) for name, each in named if "errors" in each]:
        panels.append((1.7 + 0.3 * len(split), partial(_errors, split)))
    if any(system.get("layers") for system in systems):
        subject, rows = _score_rows(systems, lettered)
        height = 1.1 + len(rows) * (0.12 + 0.13 * len(names))
        if len(rows) > 1:
            panels.append((height, partial(_scores, names, subject, rows)))
    if any(_is_open(system) for system in systems):
        panels.append((_POTENTIAL_HEIGHT, partial(draw_potential, report=report)))
    if not panels:
        raise InputError("this report has nothing to draw: no errors, layers or potential")
    heading, *numbered = title(report)
    numbered *= any("potential" in each for each in systems) or every_name == short_names(report)
    heights = [height for height, _ in panels]
    figure = Figure(
        figsize=(_WIDTH, sum(heights) + 0.7 + 0.1 * len(numbered)),
        layout=ConstrainedLayoutEngine(h_pad=0.08, w_pad=0.08),
    )
    without_folders = re.sub(r"\S*/(?=[^\s:])", "", heading)
    figure.suptitle(shortened(lettered(without_folders), 90), fontweight="bold")
    small_print = [textwrap.fill(lettered(line), 170) for line in [*numbered, *signatures(report)]]
    figure.supxlabel("\n".join(small_print), fontsize=6, color="dimgrey")
    areas = figure.subfigures(len(heights), height_ratios=heights, squeeze=False)
    for (_, draw_on), area in zip(panels, areas.flat, strict=True):
        draw_on(area)
    return figure


def _in_the_font(text: str) -> str:
    """With a code point for each character that would be drawn as an empty box."""
    font = get_font(findfont(FontProperties()))
    return "".join(
        each if font.get_char_index(ord(each)) else ascii(each)[1:-1] for each in printable(text)
    )


def _is_open(system: Report) -> bool:
    """Beside a sweep, the ranges of the most likely tags alone would be dots."""
    return "potential" in system and not ("sweep" in system and system.get("layers"))


def _overall(
    report: Report, order: Sequence[int], names: Sequence[str], subject: str, area: SubFigure
) -> None:
    """F1 comes first, since it ranks the systems."""
    layer, bootstrap = main_layer(report), report.get("bootstrap")
    method = f", with {bootstrap['level']:.0%} bootstrap intervals" if bootstrap else ""
    area.suptitle(f"Overall scores of {shortened(subject, LONGEST_NAME)}{method}", **_PANEL_TITLE)
    every_axes = area.subplots(1, 3, sharex=True, sharey=True, squeeze=False)[0]
    reach = 1.0
    for axes, key in zip(every_axes, ("f1", "precision", "recall"), strict=True):
        for row, (index, colour) in enumerate(zip(order, _colours(len(order)), strict=True)):
            value = systems_of(report)[index].get("layers", {}).get(layer, {}).get(key)
            end = 100 * (value or 0)
            axes.barh(row, end, 0.65, color=colour)
            figures = bootstrap["systems"][index]["figures"] if bootstrap else {}
            if (interval := figures.get(f"{layer}.{key}")) and interval["low"] is not None:
                low, high = 100 * interval["low"], 100 * interval["high"]
                middle, radius = (low + high) / 2, (high - low) / 2
                axes.errorbar(middle, row, xerr=radius, color="black", linewidth=1, capsize=3)
                end = max(end, high)
            _caption(axes, percentage(value), end, row)
            reach = max(reach, end)
        axes.set_xlabel(f"{RATIOS[key]}, %")
        _name_rows(axes, names)
    axes.set_xlim(0, 1.2 * reach)
    axes.set_xticks([tick for tick in axes.get_xticks() if tick <= min(100, 1.2 * reach)])


def _errors(named: Sequence[tuple[str, Report]], area: SubFigure) -> None:
    """The split of the error, and beside it the counts without which it can mislead."""
    names, systems = zip(*named, strict=True)
    has_spans = all("span_errors" in system for system in systems)
    every_axes = area.subplots(1, 1 + has_spans, sharey=True, squeeze=False)[0]
    _stacked(every_axes[0], [system["errors"] for system in systems], ERRORS)
    every_axes[0].set_title(f"Wrongly labelled {unit_of(systems[0])}", loc="left")
    if has_spans:
        _stacked(every_axes[1], [system["span_errors"] for system in systems], KINDS)
        every_axes[1].set_title("Span errors", loc="left")
        area.supxlabel(SPLIT_CAVEAT, fontsize=7, color="dimgrey")
    for axes in every_axes:
        _name_rows(axes, names)


def _stacked(axes: Axes, sections: Sequence[Report], parts: Mapping[str, str]) -> None:
    ends = [0] * len(sections)
    for key, part in parts.items():
        counts = [section[key] for section in sections]
        axes.barh(range(len(ends)), counts, 0.65, ends, color=_ERROR_COLOURS[key], label=part)
        ends = [end + count for end, count in zip(ends, counts, strict=True)]
    for row, (section, end) in enumerate(zip(sections, ends, strict=True)):
        _caption(axes, " + ".join(f"{section[key]:,}" for key in parts), end, row)
    axes.set_xlim(0, max(1, *ends) * (1.1 + 0.13 * len(parts)))
    axes.locator_params(axis="x", integer=True, nbins=5)
    axes.ticklabel_format(axis="x", style="plain")
    below = offset_copy(axes.transAxes, axes.figure.figure, y=-16, units="points")
    place: dict[str, Any] = {"bbox_to_anchor": (0, 0), "bbox_transform": below}
    axes.legend(loc="upper left", ncols=3, fontsize=7, borderaxespad=0, **place)


def _score_rows(systems: Sequence[Report], lettered: _Lettering) -> tuple[str, list[_Row]]:
    """The main layer's types, or the layers themselves if it has few types or they are many."""

    def rows(keys: Sequence[str], figures: Sequence[Mapping[str, Report]]) -> list[_Row]:
        return [
            (shortened(lettered(key), LONGEST_NAME), [each.get(key) for each in figures])
            for key in keys
        ]

    layers = [layers_of(system) for system in systems]
    every = list(dict.fromkeys(name for each in layers for name in each))
    main = [each.get(every[0]) for each in layers]
    sizes = type_sizes(*filter(None, main))
    if len(sizes) < 2 or len(every) > MOST_LAYERS_BY_TYPE:
        return "Scores by layer", rows(every, layers)
    shown = sorted(commonest(sizes, MOST_TYPES), key=lambda label: -sizes[label])
    subject = f"Scores of {shortened(lettered(every[0]), LONGEST_NAME)} by type"
    if len(shown) < len(sizes):
        subject += f": the {len(shown)} commonest of {len(sizes):,}"
    types: list[Report] = [layer["types"] if layer else {} for layer in main]
    return subject, rows(shown, types)


def _scores(names: Sequence[str], subject: str, rows: Sequence[_Row], area: SubFigure) -> None:
    area.suptitle(subject, **_PANEL_TITLE)
    thickness = 0.8 / len(names)
    every_axes = area.subplots(1, len(RATIOS), sharey=True, squeeze=False)[0]
    for axes, (key, ratio) in zip(every_axes, RATIOS.items(), strict=True):
        for index, colour in enumerate(_colours(len(names))):
            offset = (index + 0.5) * thickness - 0.4
            places = [row + offset for row in range(len(rows))]
            values = [(by_system[index] or {}).get(key) for _, by_system in rows]
            lengths = [100 * (value or 0) for value in values]
            axes.barh(places, lengths, thickness * 0.9, color=colour)
            for value, length, place in zip(values, lengths, places, strict=True):
                _caption(axes, percentage(value), length, place)
        axes.set(xlim=(0, 118), xticks=range(0, 101, 25), xlabel=f"{ratio}, %")
        axes.spines["bottom"].set_bounds(0, 100)
        _name_rows(axes, [name for name, _ in rows])
    if len(names) > 1:
        # Given outright, since a name that starts with _ would otherwise be left out.
        area.legend(axes.containers, names, loc="outside lower center", ncols=4)


def _colours(count: int) -> Sequence[str | tuple[float, float, float, float]]:
    if count <= len(COLOURS):
        return COLOURS[:count]
    return [colormaps["viridis"](index / (count - 1)) for index in range(count)]


def _caption(axes: Axes, text: str, end: float, row: float) -> None:
    axes.annotate(text, (end, row), (3, 0), textcoords="offset points", va="center", fontsize=7)


def _name_rows(axes: Axes, names: Sequence[str]) -> None:
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
