"""The page, put together from its templates."""

import base64
import hashlib
from collections import Counter
from collections.abc import Sequence
from importlib.metadata import version
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from roughcut.files.writing import OutputKind

from ...deciding import Result
from ...verifier.claim import Origin, Verdict
from ..citing.phrases import plain
from ..drawing import printable
from ..explanation import CAVEAT, NOTATION
from ..property_table import GROUPS, PropertyTable, answer
from .definitions import Definitions
from .entries import Entry, by_paper
from .lemma_index import LemmaIndex
from .typesetting import prose

PAGE = OutputKind("a page of verdicts", rb"\s*<!DOCTYPE html>.{,900}<title>roughcut: verdicts<")
MEANINGS = {
    Verdict.PROVED: "true for every size, by a proof that the kernel checked",
    Verdict.BOUNDED: "true in the scope printed beside it, and not known beyond",
    Verdict.REFUTED: "false: a counterexample was replayed without the solver",
    Verdict.VACUOUS: "a failure: nothing in the scope meets the assumptions, or shows they matter",
    Verdict.UNKNOWN: "a failure: the solver gave up, or the run met an error",
}


def render(results: Sequence[Result]) -> str:
    """The same results give the same page: it holds no date and no path."""
    definitions = Definitions(results)
    entries = {result.claim.id: Entry(result, definitions) for result in results}
    tally = Counter(entry.result.verdict for entry in entries.values())
    origins = {entry.claim.origin for entry in entries.values()}
    refuted = [entry for entry in entries.values() if entry.result.verdict is Verdict.REFUTED]
    style, script = _asset("style.css"), _asset("script.js")
    return (
        _environment()
        .get_template("page.html")
        .render(
            entries=entries,
            groups=by_paper(entries.values()),
            tally=[(each, tally[each], MEANINGS[each]) for each in Verdict if tally[each]],
            origins=[origin for origin in Origin if origin in origins],
            surprises=[entry for entry in entries.values() if not entry.result.is_expected],
            refuted=refuted,
            errata=[entry for entry in refuted if entry.claim.origin is Origin.PAPER],
            slips=[entry for entry in refuted if entry.claim.origin is Origin.SLIP],
            properties=PropertyTable.of(results),
            groups_of_questions=GROUPS,
            answer=answer,
            lemmas=LemmaIndex(results),
            modules=definitions.by_module(),
            caveat=CAVEAT,
            notation=NOTATION,
            versions={"roughcut": version("roughcut"), "z3": version("z3-solver")},
            style=style,
            script=script,
            policy=f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}",
        )
    )


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=_visible,
    )
    environment.filters |= {"prose": prose, "plain": plain}
    return environment


def _visible(value: object) -> object:
    """A control character in a user's text is shown, so that it cannot reorder what is read."""
    return printable(value) if type(value) is str else value


def _asset(name: str) -> Markup:
    return Markup((files(__package__) / "templates" / name).read_text(encoding="utf-8"))


def _hash(asset: str) -> str:
    """Names the one style or script that the browser may use, should escaping ever fail."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(asset.encode()).digest()).decode()}'"
