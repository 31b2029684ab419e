r"""A report as LaTeX tabulars that need no package, and use booktabs' rules if it is loaded.

`as_latex(report.to_dict())` gives the tables. They need no package.

`-o scores.tex` writes a fragment for `\input{scores}`. The terminal's limits apply, and large
tables are split to about the size of an `article` page.

The file is ASCII, so that it compiles under any engine. Common accents are kept. Other characters
show their number, so a label in Chinese or Cyrillic reads `[U+4EBA]`.

Of several systems, the table of results is a float labelled `tab:results`, with the signature in a
comment. It is a `table*` if wider than 7.7 cm.
"""

import textwrap
from collections.abc import Sequence

from .latex_text import escaped
from .layouts import Grid, as_tabulars, latex_row, latex_words, tabular
from .report_tables import tables
from .results import Results, results
from .systems import Report, remarks, signatures, title
from .table import percentage

# About what fits the text block of the article class.
_PAGE_WIDTH = 84
_PAGE_ROWS = 40

_ABBREVIATIONS = {"precision": "P", "recall": "R"}
_RULES = [rf"\providecommand{{\{rule}rule}}{{\hline}}" for rule in ("top", "mid", "bottom")]


# In points, at the \footnotesize of an 11-point paper whose columns are 7.7 cm, as ACL's are.
_COLUMN, _PADDING = 218, 3
_NAME_LINE = 24


def as_latex(report: Report, *, confusion: bool = False, details: bool = False) -> str:
    """A fragment to `\\input`, in ASCII. Of several systems, just their results unless asked."""
    ranked = results(report)
    parts = [_float(ranked, signatures(report))] if ranked else []
    if details or confusion or not ranked:
        parts.append(_details(report, confusion))
    return "\n".join(parts)


def _float(ranked: Results, comments: Sequence[str]) -> str:
    """It takes both columns of a paper if one would be too narrow."""
    numbered = ranked.is_tested  # The last column refers to the numbers.
    headings = [_ABBREVIATIONS.get(each, each) for each in ranked.headings]
    rows = [[*[""] * numbered, "System", *map(latex_words, headings), *["Beats"] * numbered]]
    for number, row in enumerate(ranked.rows, 1):
        values = [
            rf"\textbf{{{percentage(each.value)}}}" if each.is_best else percentage(each.value)
            for each in row.figures
        ]
        beats = row.beats.replace("-", "--")
        rows.append([*[str(number)] * numbered, _name(row.name), *values, *[beats] * numbered])
        if ranked.has_intervals:
            intervals = [rf"{{\scriptsize {each.interval_text}}}" for each in row.figures]
            rows.append([*[""] * numbered, "", *intervals, *[""] * numbered])
    width = max(_width(name) for name in ["System", *(row.name for row in ranked.rows)])
    width += sum(2 * _PADDING + max(_width("100.00"), _width(each)) for each in headings)
    is_wide = ranked.has_intervals or width > _COLUMN
    kind, padding = ("table*", 5) if is_wide else ("table", _PADDING)
    figures = ("c" if ranked.has_intervals else "r") * len(headings)
    alignment = "r" * numbered + "l" + figures + "l" * numbered
    heading, *body = map(latex_row, rows)
    if ranked.has_intervals:
        body[1:-1:2] = [f"{line}[2pt]" for line in body[1:-1:2]]
    lines = [
        *(f"% {line.encode('ascii', 'backslashreplace').decode()}" for line in comments),
        rf"\begin{{{kind}}}[t]",
        rf"\centering\footnotesize\setlength{{\tabcolsep}}{{{padding}pt}}",
        *_RULES,
        tabular(f"@{{}}{alignment}@{{}}", heading, body),
        rf"\caption{{Results in percent, with the best in bold. {_caption(ranked)}}}",
        r"\label{tab:results}",
        rf"\end{{{kind}}}",
    ]
    return "\n".join(lines) + "\n"


def _width(text: str) -> float:
    """Roughly, in points. A character outside ASCII may be printed as its number."""
    return sum(
        2.9 if each in "fijlt.,-I " else 7 if each.isupper() or each in "mw%&#@" else 4.7
        for each in text.encode("ascii", "xmlcharrefreplace").decode()
    )


def _caption(ranked: Results) -> str:
    note = latex_words(ranked.note).replace(
        "Precision, recall and", "Precision (P), recall (R) and"
    )
    return note.replace(r"p \textless{} 0.05", "$p < 0.05$")


def _name(name: str) -> str:
    """A long one takes several lines."""
    first, *others = map(latex_words, textwrap.wrap(name, _NAME_LINE) or [""])
    if not others:
        return first
    lines = r" \\ {}".join([first, *others])
    return rf"\begin{{tabular}}[t]{{@{{}}l@{{}}}}{lines}\end{{tabular}}"


def _details(report: Report, confusion: bool) -> str:
    opening = [r"\begingroup\footnotesize\raggedright\setlength{\tabcolsep}{4pt}", *_RULES]
    paragraphs = ["\n".join(opening), *_paragraphs(*title(report))]
    for grid in map(Grid, tables(report, confusion=confusion)):
        parts = as_tabulars(grid, _PAGE_WIDTH, _PAGE_ROWS)
        paragraphs += [*(f"\\medskip\\noindent\n{part}" for part in parts), *_paragraphs(grid.note)]
    return "\n\n".join([*paragraphs, *_paragraphs(*remarks(report)), r"\endgroup"]) + "\n"


def _paragraphs(*texts: str) -> list[str]:
    # A signature is one long word, so it may break after each of its fields.
    bar = escaped("|")
    broken = [latex_words(text).replace(bar, bar + r"\allowbreak{}") for text in texts if text]
    return [rf"\smallskip\noindent {text}" for text in broken]
