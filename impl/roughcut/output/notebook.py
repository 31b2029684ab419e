"""A report at a glance: a line for `repr`, and HTML for a notebook."""

from html import escape

from ..core.messages import printable
from . import layouts
from .report_tables import tables
from .results import results
from .score_tables import RATIOS
from .systems import Report, layers_of, remarks, title, warnings_of
from .table import Share, cell_text


def headline(system: Report) -> str:
    """The main layer's scores, or the range of F1 if the output is ambiguous."""
    for name, layer in layers_of(system).items():
        scores = (f"{ratio} {cell_text(Share(layer[key]))}" for key, ratio in RATIOS.items())
        return printable(f"{name} {', '.join(scores)}")
    if ends := system.get("potential", {}).get("f1"):
        kind = "from" if system["potential"]["exact"] else "bounded by"
        worst, best = (cell_text(Share(end)) for end in ends)
        return f"{system['potential']['layer']} F1 {kind} {worst} to {best}"
    return "no score"


def as_line(report: Report) -> str:
    warnings = [f"Warning: {each}" for each in warnings_of(report)]
    if "systems" in report:
        lines = ["Comparison of", *(f"{e['name']!r}: {headline(e)}" for e in report["systems"])]
    else:
        size = f"{report['tokens']:,} {report['unit']}"
        lines = [f"Report of {report['name']!r} on {size}: {headline(report)}"]
    return "<" + "\n  ".join([*lines, *warnings]) + ">"


def as_html(report: Report) -> str:
    """The headline and the warnings, with the tables folded away below them."""
    lines = [f"<strong>{escape(line)}</strong>" for line in title(report)]
    ranked = results(report)
    lead = layouts.as_html(ranked.as_table()) if ranked else escape(headline(report))
    return "\n".join(
        [
            # Without these classes, a notebook typesets what stands between two dollar signs.
            '<div class="tex2jax_ignore mathjax_ignore">',
            f"<p>{'<br>'.join(lines)}</p>",
            f"<div>{lead}</div>",
            *(f"<p><strong>Warning:</strong> {escape(each)}</p>" for each in warnings_of(report)),
            "<details><summary>Details</summary>",
            *map(layouts.as_html, tables(report)),
            *(f"<p>{escape(line)}</p>" for line in remarks(report)),
            "</details></div>",
        ]
    )
