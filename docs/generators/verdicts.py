"""The generated pages of the docs that give verdicts."""

from textwrap import fill

from roughcut.output.layouts import as_markdown
from roughcut.output.table import Table
from roughcut_proofs.claims.catalogue import repairs_of, sections
from roughcut_proofs.claims.measures.criticisms import QUESTIONS
from roughcut_proofs.deciding import Result
from roughcut_proofs.publishing.citing.phrases import plain
from roughcut_proofs.publishing.citing.rows import rows_for
from roughcut_proofs.publishing.drawing import draw, in_brief
from roughcut_proofs.publishing.explanation import NOTATION, summary
from roughcut_proofs.verifier.claim import Claim, Origin, Verdict

ERRATA = f"""\
# Errata

Statements of the two papers that are false under the
[readings](../reference/measures.md#readings) that we take. We
worked from text extractions with damaged formulas and no figures, and did not compare them with
the typeset versions. The statements are in our words. Each counterexample was found by the solver
and replayed without it; `roughcut explain ID` prints it as a program to run.

In a picture, `|` is a cut, objects with one letter form a class, and `#` marks a set's members.
{fill(NOTATION, 100)}"""

Results = dict[str, Result]


def verdict_tables(results: Results) -> str:
    parts = [NOTATION, plain(rows_for([*QUESTIONS.values()], {False}).key)]
    for title, section in sections().items():
        rows = [_row(results[claim.id]) for claim in section]
        heading = ["Claim", "Origin", "Statement", "Verdict", "Scope"]
        parts += [f"## {title}", as_markdown(Table(heading, rows))]
    parts.append("## Why some claims are only bounded")
    bounded = [each.claim for each in results.values() if each.verdict is Verdict.BOUNDED]
    for obstacle in dict.fromkeys(claim.obstacle for claim in bounded):
        ids = ", ".join(f"`{claim.id}`" for claim in bounded if claim.obstacle == obstacle)
        parts.append(_wrapped(f"{ids}: {obstacle}"))
    return "\n\n".join(parts) + "\n"


def errata_page(results: Results) -> str:
    def refuted(origin: Origin) -> list[Result]:
        return [r for r in results.values() if r.counterexample and r.claim.origin is origin]

    parts = [ERRATA]
    for result in refuted(Origin.PAPER):
        claim, case = result.claim, result.counterexample
        assert case is not None
        size = "Smallest counterexample" if result.is_smallest else "Counterexample"
        parts += [
            f"## `{claim.id}`",
            _wrapped(f"**{claim.source}.** {claim.sentence}"),
            _wrapped(claim.remark),
            f"**{size}:** {case.shape}.",
            f"```text\n{draw(claim, case)}\n```",
            *(_wrapped(f"**Repair:** {text}") for text in _repairs(claim, results)),
        ]
    parts.append("## Slips of wording")
    slips = []
    for result in refuted(Origin.SLIP):
        claim, case = result.claim, result.counterexample
        assert case is not None
        repairs = ", ".join(f"`{repair.id}`" for repair in repairs_of(claim))
        repair = claim.remedy or f"See {repairs}."
        text = f"`{claim.id}` ({claim.source}). {claim.sentence} False on `{in_brief(case)}`."
        slips.append(_wrapped(f"- {text} {claim.remark} {repair}", hanging="  "))
    return "\n\n".join([*parts, "\n".join(slips)]) + "\n"


def _repairs(claim: Claim, results: Results) -> list[str]:
    return [claim.remedy] * bool(claim.remedy) + [
        f"`{each.id}` ({results[each.id].verdict}, {results[each.id].scope.description}). "
        f"{summary(results[each.id])}"
        for each in repairs_of(claim)
    ]


def _row(result: Result) -> list[str]:
    claim = result.claim
    scope = result.scope.description + "; true by definition" * claim.by_definition
    return [f"`{claim.id}`", claim.origin, summary(result), result.verdict, scope]


def _wrapped(text: str, hanging: str = "") -> str:
    return fill(text, 100, subsequent_indent=hanging, break_on_hyphens=False)
