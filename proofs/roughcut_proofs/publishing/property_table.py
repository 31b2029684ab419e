"""The table of measures and their properties: for the terminal, as JSON and as LaTeX."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from itertools import count, zip_longest
from textwrap import fill, wrap

from roughcut.output.latex_text import escaped

from ..claims.measures.cells import Column
from ..claims.measures.criticisms import CRITICISMS
from ..claims.measures.questions import GENERAL, Question
from ..deciding import Result
from ..translator.source import own_parameters
from ..verifier.claim import NO_OTHER_ARGUMENTS, Origin, Verdict
from .citing.notation import Phrase
from .citing.phrases import latex, plain
from .citing.rows import Rows, rows_for
from .drawing import printable
from .records import document, record

WIDTH = 100
GROUPS = {"Property": GENERAL, "Published criticisms": CRITICISMS}
LABEL = "tab:segmentation-properties"
NO_PROOF = "the automatic prover found no proof"
_RANGES = {"k": "every integer window k from 1", "tolerance": "every integer tolerance from 0"}
_ANSWERS = {Verdict.PROVED: "yes", Verdict.REFUTED: "no", Verdict.BOUNDED: "bounded"}
_SHORT = {
    **{"minerr": "ME", "minerrc": "MC", "pk": "Pk", "window-diff": "WD"},
    **{"boundary-f1": "BF", "segment-f1": "SF"},
}


@dataclass(frozen=True)
class PropertyTable:
    cells: dict[tuple[Column, Question], Result]

    @staticmethod
    def of(results: Iterable[Result]) -> "PropertyTable":
        """The cells among some results."""
        pairs = ((result.claim.cell, result) for result in results)
        return PropertyTable({(c.column, c.question): r for c, r in pairs if c})

    @property
    def columns(self) -> list[Column]:
        return list(dict.fromkeys(column for column, _ in self.cells))

    def rows(self, questions: list[Question]) -> Iterator[tuple[Question, list[Result | None]]]:
        for question in questions:
            if any(row := [self.cells.get((column, question)) for column in self.columns]):
                yield question, row

    @cached_property
    def asked(self) -> Rows:
        questions = list(dict.fromkeys(question for _, question in self.cells))
        return rows_for(questions, {each.is_similarity for each in self.columns})

    def label(self, question: Question) -> Phrase:
        return question.id, ": ", *self.asked.formulas[question]

    @property
    def reading(self) -> str:
        """What every cell takes for granted, as its claim has it."""
        settings: dict[str, list[str]] = {}
        for column in self.columns:
            results = (result for (own, _), result in self.cells.items() if own == column)
            for setting in dict.fromkeys([*_settings(column), *_caveats(results)]):
                settings.setdefault(setting, []).append(column.title)
        ranges = "".join(f"; for {_listed(titles)}, {each}" for each, titles in settings.items())
        return " ".join([f"A proof holds for all sizes{ranges}.", *_variants(self.columns)])

    @property
    def directions(self) -> str:
        titles = [column.title for column in self.columns if column.is_similarity]
        if not titles or len(titles) == len(self.columns):
            return f"{'Higher' if titles else 'Lower'} is better."
        return f"Higher is better for {_listed(titles)}, and lower for the rest."

    @property
    def limits(self) -> list[tuple[Result, str]]:
        """Each cell that is less than its word suggests, with what was shown and why no more."""
        notes = ((result, _limit(result)) for result in self.cells.values())
        return [(result, note) for result, note in notes if note]


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def fixed_parameters(column: Column) -> dict[str, object]:
    """Those that no claim of the column varies, with the defaults that they keep."""
    parameters = own_parameters(column.measure)
    sides = [each.name for each in parameters[:2] if each.kind < each.VAR_POSITIONAL]
    kept = (each for each in parameters if each.name not in (*sides, *column.options))
    return {each.name: each.default for each in kept if each.default is not each.empty}


def _settings(column: Column) -> list[str]:
    fixed = (f"only {name} = {value!r}" for name, value in fixed_parameters(column).items())
    return [*(_RANGES[name] for name in column.options), *fixed]


def _caveats(results: Iterable[Result]) -> Iterator[str]:
    """What the scope of a proof says after "all sizes", unless a cell's own mark says it."""
    for result in results:
        if result.verdict is Verdict.PROVED:
            yield from result.scope.caveats
            yield from {NO_OTHER_ARGUMENTS} & {*result.scope.conditions}


def _variants(columns: list[Column]) -> list[str]:
    """Papers and libraries differ on each of these."""
    windowed = [each.title for each in columns if each.id in ("pk", "window-diff")]
    verb = "are shares" if windowed[1:] else "is a share"
    windows = "of the N - k windows of k gaps in N tokens, unweighted and with no padding."
    matched = any(each.id == "boundary-f1" for each in columns)
    return [
        *([f"{_listed(windowed)} {verb} {windows}"] if windowed else []),
        *["Boundary F1 matches inner cuts one to one."] * matched,
    ]


def _limit(result: Result) -> str:
    scope = result.scope.description
    if result.verdict is Verdict.BOUNDED:
        return f"true {scope}; {result.claim.obstacle or NO_PROOF}"
    if result.verdict not in _ANSWERS:
        return f"{result.verdict}. {result.problem}"
    return f"proved for {scope}" * result.scope.wherever_defined


def smallest(result: Result) -> int | None:
    """The tokens of a counterexample, if no smaller one exists."""
    case = result.counterexample
    return case.shape.total if case and result.is_smallest else None


def answer(result: Result) -> str:
    size = smallest(result)
    return _ANSWERS.get(result.verdict, "?") + f" ({size})" * bool(size)


def under_its_row(formula: str) -> list[str]:
    return wrap(formula, WIDTH, initial_indent="    ", subsequent_indent="      ")


def paragraph(note: str) -> str:
    return fill(printable(note), WIDTH, break_on_hyphens=False)


def as_text(table: PropertyTable) -> str:
    headings = [printable(column.title).rsplit(" ", 1) for column in table.columns]
    lines = [(["", *line], "") for line in zip_longest(*headings, fillvalue="")]
    for title, questions in GROUPS.items():
        lines += [([""], ""), ([f"{title}:"], "")] * (questions is not GENERAL)
        for question, row in table.rows(questions):
            cells = [question.id, *(answer(each) if each else "" for each in row)]
            lines.append((cells, plain(table.asked.formulas[question])))
    widths = [max(map(len, e)) for e in zip_longest(*(cells for cells, _ in lines), fillvalue="")]
    grid = []
    for cells, formula in lines:
        grid.append("  ".join(map(str.ljust, cells, widths)).rstrip())
        grid += under_its_row(formula)
    tally = Counter(result.verdict for result in table.cells.values())
    counts = ", ".join(f"{tally[verdict]} {verdict}" for verdict in Verdict if tally[verdict])
    has_own = any(result.claim.origin is Origin.USER for result in table.cells.values())
    advice = " For a measure of your own, put its FILE.py:FUNC before the id." * has_own
    notes = [
        f'"yes" is proved. "no (3)" is refuted, and the smallest case has 3 tokens. '
        f"{table.reading} {table.directions}",
        plain(table.asked.key),
        *(f"{result.claim.id}: {note}" for result, note in table.limits),
        f"{len(table.cells)} cells: {counts}. Each is a claim, whose statement and counterexample "
        f"`roughcut explain` shows: try table-pk-false-cut-loses. --json lists the ids.{advice}",
    ]
    return "\n\n".join(["\n".join(grid), *map(paragraph, notes)])


def as_json(table: PropertyTable) -> str:
    limits = dict(table.limits)
    return document(
        measures=[
            {
                "id": column.id,
                "name": column.title,
                "direction": "similarity" if column.is_similarity else "error",
                "options": column.options,
                "fixed": {name: repr(value) for name, value in fixed_parameters(column).items()},
            }
            for column in table.columns
        ],
        properties=[
            {"id": row.id, "statement": plain(formula), "source": row.source or None}
            for row, formula in table.asked.formulas.items()
        ],
        key=plain(table.asked.key),
        cells=[
            {"measure": column.id, "property": question.id, "claim": result.claim.id}
            | {key: value for key, value in record(result).items() if key not in ("id", "expected")}
            | {"obstacle": limits.get(result) if result.verdict is Verdict.BOUNDED else None}
            for (column, question), result in table.cells.items()
        ],
    )


def _mark(result: Result | None) -> str:
    if result is None:
        return ""
    marks = {Verdict.PROVED: r"\checkmark", Verdict.REFUTED: r"\times", Verdict.BOUNDED: r"\circ"}
    size = smallest(result) or result.scope.limits.get("max_tokens")
    mark = marks.get(result.verdict, "?") + r"^{*}" * result.scope.wherever_defined
    return f"${mark}_{{{size}}}$" if size and result.verdict in marks else f"${mark}$"


def _caption(table: PropertyTable, headings: dict[Column, str]) -> str:
    verdicts = {result.verdict for result in table.cells.values()}
    names = (f"{short}: {each.title}" for each, short in headings.items() if short != each.title)
    is_partial = any(result.scope.wherever_defined for result in table.cells.values())
    sentences = [
        "Properties of segmentation measures, machine-checked with roughcut",
        f"{version('roughcut')}.",
        *(escaped(f"{name}.") for name in names),
        r"$\checkmark$: proved. $\times_n$: refuted, and the smallest case has $n$ tokens.",
        r"$\circ_n$: true up to $n$ tokens, and not known beyond." * (Verdict.BOUNDED in verdicts),
        "$?$: not decided." * bool(verdicts - _ANSWERS.keys()),
        "$^*$: wherever it raises no error." * is_partial,
    ]
    return " ".join(filter(None, sentences))


def _latex_row(label: str, cells: Iterable[str]) -> str:
    boxes = (rf"\makebox[2em]{{{each}}}" for each in cells)
    return " & ".join([rf"\raggedright {label}", *boxes]) + r" \tabularnewline"


def as_latex(table: PropertyTable) -> str:
    """A float that needs no package. Up to 8 measures fit one column of a two-column paper."""
    own = (f"U{number}" for number in count(1))
    headings = {column: _SHORT.get(column.id) or next(own) for column in table.columns}
    environment, rows = "table" + "*" * (len(headings) > 8), list[str]()
    across = rf"\multicolumn{{{len(headings) + 1}}}{{p{{\linewidth}}}}"
    for title, questions in GROUPS.items():
        rows += [r"\midrule" if rows else r"\toprule"]
        rows += [_latex_row(rf"\textbf{{{title}}}", headings.values()), r"\midrule"]
        for question, row in table.rows(questions):
            formula = latex(table.asked.formulas[question])
            rows.append(_latex_row(escaped(question.id), map(_mark, row)))
            rows.append(rf"{across}{{\raggedright\leftskip=1em {formula}}} \tabularnewline")
    label_width = rf"\dimexpr\linewidth-{2 * len(headings)}em\relax"
    lines = [
        r"\providecommand{\checkmark}{\mbox{\usefont{U}{msa}{m}{n}\symbol{88}}}",
        rf"\begin{{{environment}}}[tp]",
        r"\begingroup\fontsize{7}{8}\selectfont\raggedright\setlength{\tabcolsep}{0pt}",
        *(rf"\providecommand{{\{rule}rule}}{{\hline}}" for rule in ("top", "mid", "bottom")),
        rf"\begin{{tabular}}{{p{{{label_width}}}{'c' * len(headings)}}}",
        *rows,
        r"\bottomrule\end{tabular}\par\smallskip",
        escaped(f"{table.reading} {table.directions}"),
        latex(table.asked.key),
        r"\par\endgroup",
        rf"\caption{{{_caption(table, headings)}}}\label{{{LABEL}}}",
        rf"\end{{{environment}}}",
    ]
    return "\n".join(lines)
