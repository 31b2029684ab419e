"""Decision against the worst, the best and the most likely score, as a setting moves."""

from math import inf, nan

from matplotlib.axes import Axes
from matplotlib.figure import SubFigure
from matplotlib.lines import Line2D

from .potential_figure import coloured, edges
from .sweep_tables import RULES
from .systems import Report

_EDGES = {"worst": "v", "best": "^"}
_CROWDED = 0.07
"""A setting is not captioned within this share of both axes from the last that is."""


def draw_sweep(area: SubFigure, report: Report) -> None:
    sweeps = [(name, each["sweep"], colour) for name, each, colour in coloured("sweep", report)]
    first = sweeps[0][1]
    subject = f"Decision and score, by {RULES[first['by']]}"
    area.suptitle(subject, x=0.01, ha="left", fontsize="large")
    measures = {"f1": f"F1 of {first['layer']}", "accuracy": "tag accuracy"}
    for axes, (key, measure) in zip(area.subplots(1, 2), measures.items(), strict=True):
        for _, sweep, colour in sweeps:
            _band(axes, sweep, key, colour, captioned=len(sweeps) == 1)
        axes.set(xlabel="decision, %", ylabel=f"{measure}, %")
        axes.margins(y=0.1)
    keys = [Line2D([], [], color="dimgrey", marker=marker) for marker in _EDGES.values()]
    keys.append(Line2D([], [], color="dimgrey", linestyle="dashed"))
    labels = [*_EDGES, "most likely"]
    for name, _, colour in sweeps if "systems" in report else ():
        keys.append(Line2D([], [], color=colour))
        labels.append(name)
    area.legend(keys, labels, loc="outside lower center", ncols=5)


def _band(axes: Axes, sweep: Report, key: str, colour: str, *, captioned: bool) -> None:
    steps = [*sweep["steps"], sweep["most_likely"]]
    decisions = [nan if step["decision"] is None else 100 * step["decision"] for step in steps]
    worst, best = edges(steps, key)
    axes.fill_between(decisions, worst, best, color=colour, alpha=0.12, linewidth=0)
    for edge, marker in zip((worst, best), _EDGES.values(), strict=True):
        axes.plot(decisions, edge, color=colour, marker=marker, markersize=4)
    axes.plot(decisions, [worst[-1]] * len(steps), color=colour, linestyle="dashed")
    room = [_CROWDED * (max(each) - min(each)) for each in (decisions, best + worst)]
    last = (-inf, -inf)
    for step, point in zip(sweep["steps"], zip(decisions, best, strict=True), strict=False):
        if captioned and any(abs(point[axis] - last[axis]) > room[axis] for axis in (0, 1)):
            text, last = f"{step['setting']:g}", point
            axes.annotate(text, point, (3, 4), textcoords="offset points", fontsize=7)
