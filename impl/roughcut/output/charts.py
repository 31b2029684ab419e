"""The panels of a report's figure. Importing this module loads matplotlib."""

import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.layout_engine import ConstrainedLayoutEngine

from ..core.errors import InputError
from ..core.messages import printable
from .grids import UNDEFINED, percentage
from .plain_text import shortened
from .potential_figure import COLOURS, draw_on
from .system_tables import ERRORS, MOST_LAYERS_BY_TYPE, RATIOS, commonest, type_sizes
from .systems import Report, layers_of, short_names, signatures, systems_of, title, unit_of

MOST_TYPES = 20
LONGEST_NAME = 28
_WIDTH = 9  # Inches, as are all heights.
_POTENTIAL_HEIGHT = 4
_ERROR_COLOURS = {"segmentation": "#3B4A5A", "labelling": "#B4C0CC"}
_PANEL_TITLE: dict[str, Any] = {"x": 0.01, "ha": "left", "fontsize": "large"}

_Lettering = Callable[[str], str]


class _Panel(NamedTuple):
    height: float
    draw_on: Callable[[SubFigure], object]


def figure_of(report: Report, *, embeds_font: bool) -> Figure:
    lettered = _in_the_font if embeds_font else printable
    names = [lettered(name) for name in short_names(report)] if "systems" in report else [""]
    systems = systems_of(report)
    panels = []
    if split := {name: each for name, each in zip(names, systems, strict=True) if "errors" in each}:
        panels.append(_Panel(1.1 + 0.3 * len(split), partial(_errors, split)))
    if any(system.get("layers") for system in systems):
        subject, rows = _score_rows(systems, lettered)
        height = 1.1 + len(rows) * (0.12 + 0.13 * len(names))
        panels.append(_Panel(height, partial(_scores, names, subject, rows)))
    if any("potential" in system for system in systems):
        panels.append(_Panel(_POTENTIAL_HEIGHT, partial(draw_on, report=report)))
    if not panels:
        raise InputError("this report has nothing to draw: no errors, layers or potential")
    heading, *numbered = title(report)
    heights = [panel.height for panel in panels]
    figure = Figure(
        figsize=(_WIDTH, sum(heights) + 0.7 + 0.1 * len(numbered)),
        layout=ConstrainedLayoutEngine(h_pad=0.08, w_pad=0.08),
    )
    without_folders = re.sub(r"\S*/(?=[^\s:])", "", heading)
    figure.suptitle(shortened(lettered(without_folders), 90), fontweight="bold")
    small_print = [textwrap.fill(lettered(line), 170) for line in [*numbered, *signatures(report)]]
    figure.supxlabel("\n".join(small_print), fontsize=6, color="dimgrey")
    areas = figure.subfigures(len(heights), height_ratios=heights, squeeze=False)
    for panel, area in zip(panels, areas.flat, strict=True):
        panel.draw_on(area)
    return figure


def _in_the_font(text: str) -> str:
    """With a code point for each character that would be drawn as an empty box."""
    font = get_font(findfont(FontProperties()))
    return "".join(
        each if font.get_char_index(ord(each)) else ascii(each)[1:-1] for each in printable(text)
    )


def _errors(by_name: Mapping[str, Report], area: SubFigure) -> None:
    names, systems = list(by_name), list(by_name.values())
    axes = area.subplots()
    ends = [0] * len(systems)
    for key, cause in ERRORS.items():
        counts = [system["errors"][key] for system in systems]
        axes.barh(range(len(names)), counts, 0.65, ends, color=_ERROR_COLOURS[key], label=cause)
        ends = [end + count for end, count in zip(ends, counts, strict=True)]
    for row, (system, end) in enumerate(zip(systems, ends, strict=True)):
        _caption(axes, " + ".join(f"{system['errors'][key]:,}" for key in ERRORS), end, row)
    axes.set_xlim(0, max(1, *ends) * 1.25)
    axes.locator_params(axis="x", integer=True)
    axes.ticklabel_format(axis="x", style="plain")
    area.suptitle(f"Wrongly labelled {unit_of(systems[0])}", **_PANEL_TITLE)
    area.legend(loc="upper right", ncols=2, frameon=False, borderaxespad=0)
    _name_rows(axes, names)


class _Row(NamedTuple):
    name: str
    by_system: Sequence[Report | None]
    """None where a system has no such type or layer."""


def _score_rows(systems: Sequence[Report], lettered: _Lettering) -> tuple[str, list[_Row]]:
    """The main layer's types, or the layers themselves if it has few types or they are many."""

    def rows(keys: Sequence[str], figures: Sequence[Mapping[str, Report]]) -> list[_Row]:
        return [
            _Row(shortened(lettered(key), LONGEST_NAME), [each.get(key) for each in figures])
            for key in keys
        ]

    layers = [layers_of(system) for system in systems]
    every = list(dict.fromkeys(name for each in layers for name in each))
    main = [each.get(every[0]) for each in layers]
    sizes = type_sizes(*filter(None, main))
    if len(sizes) < 2 or len(every) > MOST_LAYERS_BY_TYPE:
        return "Scores by layer", rows(every, layers)
    shown = commonest(sizes, MOST_TYPES)
    subject = f"Scores of {shortened(lettered(every[0]), LONGEST_NAME)} by type"
    if len(shown) < len(sizes):
        subject += f": the {len(shown)} commonest of {len(sizes):,}"
    types: list[Report] = [layer["types"] if layer else {} for layer in main]
    return subject, [*rows(shown, types), _Row("micro average", main)]


def _scores(names: Sequence[str], subject: str, rows: Sequence[_Row], area: SubFigure) -> None:
    area.suptitle(subject, **_PANEL_TITLE)
    thickness = 0.8 / len(names)
    every_axes = area.subplots(1, len(RATIOS), sharey=True, squeeze=False)[0]
    for axes, (key, ratio) in zip(every_axes, RATIOS.items(), strict=True):
        for index, colour in enumerate(_colours(len(names))):
            offset = (index + 0.5) * thickness - 0.4
            places = [row + offset for row in range(len(rows))]
            values = [(row.by_system[index] or {}).get(key) for row in rows]
            lengths = [100 * (value or 0) for value in values]
            axes.barh(places, lengths, thickness * 0.9, color=colour)
            for value, length, place in zip(values, lengths, places, strict=True):
                _caption(axes, UNDEFINED if value is None else percentage(value), length, place)
        axes.set(xlim=(0, 118), xticks=range(0, 101, 25), xlabel=f"{ratio}, %")
        axes.spines["bottom"].set_bounds(0, 100)
        _name_rows(axes, [row.name for row in rows])
    if len(names) > 1:
        # Given outright, since a name that starts with _ would otherwise be left out.
        area.legend(axes.containers, names, loc="outside lower center", ncols=4, frameon=False)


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
    axes.spines[["top", "right"]].set_visible(False)
