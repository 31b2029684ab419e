"""The potential performance space, drawn: the ranges, the points or their outline, and Figure 3."""

from collections.abc import Sequence
from itertools import cycle
from math import nan
from typing import Literal, NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import SubFigure
from matplotlib.lines import Line2D

from .grids import UNDEFINED, percentage
from .potential_tables import MEASURE_NAMES, counted_unit, measure_name
from .systems import Report, short_names, systems_of

# Okabe and Ito's, which stay distinct to colour-blind readers.
COLOURS = ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442", "#000000"]
_NARROWED = ("precision", "f1")
_MARGIN = 4
_MOST_CAPTIONED = 4


class _System(NamedTuple):
    name: str
    report: Report
    colour: str

    @property
    def section(self) -> Report:
        section: Report = self.report["potential"]
        return section

    @property
    def line(self) -> Literal["solid", "dashed"]:
        return "solid" if self.section["exact"] else "dashed"


def coloured(section: str, report: Report) -> list[tuple[str, Report, str]]:
    """The systems that have a section, each with its name and its colour in every panel."""
    named = zip(short_names(report), systems_of(report), cycle(COLOURS))
    return [(name, system, colour) for name, system, colour in named if section in system]


def edges(stages: Sequence[Report], key: str) -> list[list[float]]:
    """A measure's worst at each stage, and its best, in percent. A gap is where it has no value."""
    return [[100 * stage[key][end] if stage[key] else nan for stage in stages] for end in (0, 1)]


def draw_on(figure: SubFigure, report: Report) -> None:
    """One row of panels, best about 9 by 4 inches. Some system must have a `potential`."""
    systems = [_System(*each) for each in coloured("potential", report)]
    narrowed = [system for system in systems if "narrowing" in system.section]
    layout = [["ranges", "space", key][: 3 if narrowed else 2] for key in _NARROWED]
    panels = figure.subplot_mosaic(layout)  # type: ignore[arg-type]
    _ranges(panels["ranges"], systems)
    if all(system.section.get("points") for system in systems):
        _points(panels["space"], systems)
    else:
        _outlines(panels["space"], systems)
    if narrowed:
        for key in _NARROWED:
            _narrowing(panels[key], narrowed, key)
        panels[_NARROWED[0]].set_title("As decisions are made", loc="left")
        panels[_NARROWED[-1]].set_xlabel("decisions made")
    if "systems" in report:
        handles = [Line2D([], [], color=each.colour, linestyle=each.line) for each in systems]
        names = [each.name + " (bounds)" * (not each.section["exact"]) for each in systems]
        figure.legend(handles, names, loc="outside lower center", ncols=4)


def _are_exact(systems: Sequence[_System]) -> bool:
    return all(system.section["exact"] for system in systems)


def _ranges(axes: Axes, systems: Sequence[_System]) -> None:
    keys = [key for key in MEASURE_NAMES if key in systems[0].section]
    spacing = 0.8 / len(systems)
    for index, system in enumerate(systems):
        for row, key in enumerate(keys):
            height = row + (index + 0.5) * spacing - 0.4
            extremes = system.section.get(key)
            ends = [100 * value for value in extremes or ()]
            marker = "o" if system.section["exact"] else "|"
            axes.plot(
                ends,
                [height] * len(ends),
                color=system.colour,
                linestyle=system.line,
                marker=marker,
                markersize=4,
            )
            if len(systems) <= _MOST_CAPTIONED:
                _caption(axes, extremes or (), height, system.colour)
    axes.set_yticks(range(len(keys)), [measure_name(systems[0].report, key) for key in keys])
    axes.set(xlim=(-_MARGIN, 100 + _MARGIN), ylim=(len(keys) - 0.5, -0.6), xlabel="%")
    axes.tick_params(axis="y", length=0)
    axes.set_title(
        "Worst to best" if _are_exact(systems) else "Bounds (solver gave up)", loc="left"
    )


def _caption(axes: Axes, extremes: Sequence[float], height: float, colour: str) -> None:
    text = " to ".join(dict.fromkeys(map(percentage, extremes))) or UNDEFINED
    worst, best = (100 * value for value in extremes or (0.5, 0.5))
    # Near an edge, it hangs from the end of the range so as to stay inside.
    middle = (worst + best) / 2
    side, x = (
        ("left", worst) if middle < 20 else ("right", best) if middle > 80 else ("center", middle)
    )
    axes.annotate(
        text, (x, height), (0, 3.5), textcoords="offset points", ha=side, fontsize=7, color=colour
    )


def _points(axes: Axes, systems: Sequence[_System]) -> None:
    undefined = 0
    for index, system in enumerate(systems):
        pairs = [(point["recall"], point["precision"]) for point in system.section["points"]]
        defined = [pair for pair in pairs if None not in pair]
        undefined += len(pairs) - len(defined)
        # Later systems are drawn smaller, so that a shared point shows all of them.
        area = (18 if len(pairs) < 200 else 3) * (len(systems) - index) ** 1.5
        recalls, precisions = ([100 * pair[axis] for pair in defined] for axis in (0, 1))
        axes.scatter(recalls, precisions, area, color=system.colour, linewidths=0)
    left_out = f"\n({undefined:,} with an undefined ratio not shown)" if undefined else ""
    limits = (-_MARGIN, 100 + _MARGIN)
    axes.set(xlim=limits, ylim=limits, xlabel=f"recall, %{left_out}", ylabel="precision, %")
    axes.set_title("Every reachable point", loc="left")


def _outlines(axes: Axes, systems: Sequence[_System]) -> None:
    for system in systems:
        corners = system.section["outline"]
        tps, predicted = zip(*corners, corners[0], strict=True)
        marker = "o" if system.section["exact"] else ""
        axes.fill(predicted, tps, color=system.colour, alpha=0.12, linewidth=0)
        axes.plot(
            predicted, tps, color=system.colour, linestyle=system.line, marker=marker, markersize=3
        )
    axes.locator_params(integer=True, nbins=5, min_n_ticks=1)
    axes.ticklabel_format(style="plain", useOffset=False)
    axes.set(xlabel=f"predicted {counted_unit(systems[0].report)}s", ylabel="true positives")
    title = "Outline of the counts" if _are_exact(systems) else "Outer bound of the counts"
    axes.set_title(title, loc="left")


def _narrowing(axes: Axes, systems: Sequence[_System], key: str) -> None:
    is_exact = True
    for system in systems:
        stages = system.section["narrowing"]
        made = [stage["decisions"] for stage in stages]
        worst, best = edges(stages, key)
        line = "solid" if all(stage["exact"] for stage in stages) else "dashed"
        is_exact &= line == "solid"
        marker = "o" if len(stages) < 30 else ""
        axes.fill_between(made, worst, best, color=system.colour, alpha=0.15, linewidth=0)
        for edge in (worst, best):
            axes.plot(made, edge, color=system.colour, linestyle=line, marker=marker, markersize=3)
    axes.locator_params(axis="x", integer=True, nbins=5, min_n_ticks=1)
    label = MEASURE_NAMES[key] if is_exact else f"bounds on {MEASURE_NAMES[key]}"
    axes.set(ylim=(-_MARGIN, 100 + _MARGIN), ylabel=f"{label}, %")
