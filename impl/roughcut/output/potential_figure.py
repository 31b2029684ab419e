"""The potential performance space, drawn: the ranges, the points or their outline, and Figure 3."""

from collections.abc import Sequence
from itertools import cycle
from math import inf, nan
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import SubFigure
from matplotlib.lines import Line2D

from .potential_tables import MEASURE_NAMES, RULES, counted_unit, measure_name
from .systems import Report, short_names, systems_of
from .table import UNDEFINED, percentage

# Okabe and Ito's, which stay distinct to colour-blind readers.
COLOURS = ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442", "#000000"]
_NARROWED = ("precision", "f1")
_LIMITS = (-4, 104)
_MOST_CAPTIONED = 4
_CROWDED = 0.07
"""A setting is not captioned within this share of both axes from the last that is."""


class _System(NamedTuple):
    name: str
    report: Report
    section: Report
    colour: str

    def line(self, *parts: Report) -> dict[str, Any]:
        """It is dashed if the section, or one of these parts of it, has only bounds."""
        is_exact = all(each.get("exact", True) for each in parts or [self.section])
        return {"color": self.colour, "linestyle": "solid" if is_exact else "dashed"}


def _having(section: str, report: Report) -> list[_System]:
    named = zip(short_names(report), systems_of(report), cycle(COLOURS))
    return [
        _System(name, own, own[section], colour) for name, own, colour in named if section in own
    ]


def draw_potential(area: SubFigure, report: Report) -> None:
    """One row of panels, best about 9 by 4 inches."""
    systems = _having("potential", report)
    is_exact = all(system.section["exact"] for system in systems)
    narrowed = [system for system in systems if "narrowing" in system.section]
    layout: Any = [["ranges", "space", key][: 3 if narrowed else 2] for key in _NARROWED]
    panels = area.subplot_mosaic(layout)
    _ranges(panels["ranges"], systems)
    titles = {"ranges": "Worst to best" if is_exact else "Bounds (solver gave up)"}
    if all(system.section.get("points") for system in systems):
        _points(panels["space"], systems)
        titles["space"] = "Every reachable point"
    else:
        _outlines(panels["space"], systems)
        titles["space"] = "Outline of the counts" if is_exact else "Outer bound of the counts"
    if narrowed:
        for key in _NARROWED:
            _narrowing(panels[key], narrowed, key)
        titles[_NARROWED[0]] = "As decisions are made"
        panels[_NARROWED[-1]].set_xlabel("decisions made")
    for key, title in titles.items():
        panels[key].set_title(title, loc="left")
    if "systems" in report:
        names = [each.name + " (bounds)" * (not each.section["exact"]) for each in systems]
        keys = [Line2D([], [], **each.line()) for each in systems]
        area.legend(keys, names, loc="outside lower center", ncols=4)


def _ranges(axes: Axes, systems: Sequence[_System]) -> None:
    keys = [key for key in MEASURE_NAMES if key in systems[0].section]
    spacing = 0.8 / len(systems)
    for index, system in enumerate(systems):
        for row, key in enumerate(keys):
            height = row + (index + 0.5) * spacing - 0.4
            extremes = system.section.get(key)
            ends = [100 * value for value in extremes or ()]
            marker = "o" if system.section["exact"] else "|"
            axes.plot(ends, [height] * len(ends), marker=marker, markersize=4, **system.line())
            if len(systems) <= _MOST_CAPTIONED:
                _caption(axes, extremes or (), height, system.colour)
    axes.set_yticks(range(len(keys)), [measure_name(systems[0].report, key) for key in keys])
    axes.set(xlim=_LIMITS, ylim=(len(keys) - 0.5, -0.6), xlabel="%")
    axes.tick_params(axis="y", length=0)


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
    axes.set(xlim=_LIMITS, ylim=_LIMITS, xlabel=f"recall, %{left_out}", ylabel="precision, %")


def _outlines(axes: Axes, systems: Sequence[_System]) -> None:
    for system in systems:
        corners = system.section["outline"]
        tps, predicted = zip(*corners, corners[0], strict=True)
        marker = "o" if system.section["exact"] else ""
        axes.fill(predicted, tps, color=system.colour, alpha=0.12, linewidth=0)
        axes.plot(predicted, tps, marker=marker, markersize=3, **system.line())
    axes.locator_params(integer=True, nbins=5, min_n_ticks=1)
    axes.ticklabel_format(style="plain", useOffset=False)
    axes.set(xlabel=f"predicted {counted_unit(systems[0].report)}s", ylabel="true positives")


def _band(
    axes: Axes, places: list[float], stages: list[Report], key: str, markers: str, **line: Any
) -> list[list[float]]:
    """Draws a measure's worst at each stage, and its best, with a gap where it has no value."""
    edges = [[100 * stage[key][end] if stage[key] else nan for stage in stages] for end in (0, 1)]
    axes.fill_between(places, edges[0], edges[1], color=line["color"], alpha=0.15, linewidth=0)
    for edge, marker in zip(edges, markers, strict=True):
        axes.plot(places, edge, marker=marker, markersize=3, **line)
    return edges


def _narrowing(axes: Axes, systems: Sequence[_System], key: str) -> None:
    for system in systems:
        stages = system.section["narrowing"]
        made, markers = [stage["decisions"] for stage in stages], "oo" if len(stages) < 30 else "  "
        _band(axes, made, stages, key, markers, **system.line(*stages))
    axes.locator_params(axis="x", integer=True, nbins=5, min_n_ticks=1)
    is_exact = all(stage["exact"] for each in systems for stage in each.section["narrowing"])
    axes.set(ylim=_LIMITS, ylabel=f"{'bounds on ' * (not is_exact)}{MEASURE_NAMES[key]}, %")


def draw_sweep(area: SubFigure, report: Report) -> None:
    """Decision against the worst, the best and the most likely score, as a setting moves."""
    systems = _having("sweep", report)
    first = systems[0].section
    area.suptitle(f"Decision and score, by {RULES[first['by']]}", x=0.01, ha="left", size="large")
    measures = {"f1": f"F1 of {first['layer']}", "accuracy": "tag accuracy"}
    for axes, (key, measure) in zip(area.subplots(1, 2), measures.items(), strict=True):
        for system in systems:
            _sweep(axes, system, key, captioned=len(systems) == 1)
        axes.set(xlabel="decision, %", ylabel=f"{measure}, %")
        axes.margins(y=0.1)
    styles: list[Any] = [{"marker": "v"}, {"marker": "^"}, {"linestyle": "dashed"}]
    named = systems if "systems" in report else []
    keys = [Line2D([], [], color="dimgrey", **style) for style in styles]
    keys += [Line2D([], [], color=each.colour) for each in named]
    labels = ["worst", "best", "most likely", *(each.name for each in named)]
    area.legend(keys, labels, loc="outside lower center", ncols=5)


def _sweep(axes: Axes, system: _System, key: str, *, captioned: bool) -> None:
    steps = [*system.section["steps"], system.section["most_likely"]]
    decisions = [nan if step["decision"] is None else 100 * step["decision"] for step in steps]
    worst, best = _band(axes, decisions, steps, key, "v^", color=system.colour)
    axes.plot(decisions, [worst[-1]] * len(steps), color=system.colour, linestyle="dashed")
    room = [_CROWDED * (max(each) - min(each)) for each in (decisions, best + worst)]
    last = (-inf, -inf)
    for step, point in zip(steps[:-1], zip(decisions, best, strict=True), strict=False):
        if captioned and any(abs(point[axis] - last[axis]) > room[axis] for axis in (0, 1)):
            text, last = f"{step['setting']:g}", point
            axes.annotate(text, point, (3, 4), textcoords="offset points", fontsize=7)
