"""The source of every definition under the claims, each once."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from types import FunctionType
from typing import cast

from markupsafe import Markup

from ...deciding import Result
from ...translator.source import Definition, module_of, scope_of, source_of
from ...verifier.claim import Claim, Verdict
from ..mentions import definitions_under
from ..snippets import definition_of
from .highlighting import highlighted

VOCABULARY = "roughcut_spec.vocabulary"
PACKAGES = "roughcut_spec", "roughcut", "roughcut_proofs"
OUTSIDE = "Users' own helpers"


@dataclass(frozen=True)
class Listing:
    name: str
    anchor: str
    code: Markup


class Definitions:
    def __init__(self, results: Sequence[Result]) -> None:
        self._under = {result.claim: _reached_by(result) for result in results}
        self._anchors: dict[Definition, str] = {}
        namesakes: Counter[str] = Counter()
        for each in dict.fromkeys(each for found in self._under.values() for each in found):
            count = namesakes[each.__name__] = namesakes[each.__name__] + 1
            self._anchors[each] = f"def-{each.__name__}" + f"-{count}" * (count > 1)

    def links_under(self, claim: Claim) -> list[tuple[str, str]]:
        """Without the vocabulary, which is under nearly every claim and is linked from the code."""
        found = (each for each in self._under[claim] if not module_of(each).startswith(VOCABULARY))
        return [(each.__name__, self._anchors[each]) for each in found]

    def code_of(self, claim: Claim) -> Markup:
        try:
            return self._linked(definition_of(claim), cast(FunctionType, claim.text))
        except Exception:  # A text that cannot be read has a verdict too: `unknown`.
            return Markup()

    def by_module(self) -> dict[str, list[Listing]]:
        modules: dict[str, list[Listing]] = {}
        for each in sorted(self._anchors, key=_reading_order):
            code = self._linked(source_of(each).text, each)
            listing = Listing(each.__name__, self._anchors[each], code)
            modules.setdefault(_module_of(each), []).append(listing)
        return modules

    def _linked(self, source: str, owner: Definition) -> Markup:
        anchors = {
            name: self._anchors[value]
            for name, value in scope_of(owner).items()
            if isinstance(value, FunctionType | type) and value in self._anchors
        }
        return highlighted(source, anchors)


def _reached_by(result: Result) -> list[Definition]:
    if result.verdict is Verdict.UNKNOWN:  # Its text may reach anything, or be unreadable.
        return []
    # A text uses the methods of its inputs, such as `segments`, without naming their classes.
    cases = filter(None, [*result.witnesses.values(), result.counterexample])
    classes = (type(value) for case in cases for value in case.values.values())
    inputs = [each for each in classes if each.__module__.startswith("roughcut_spec")]
    # A lambda is shown within the definition that holds it.
    named = [each for each in definitions_under(result.claim) if each.__name__ != "<lambda>"]
    wrapped = {getattr(each, "__wrapped__", None) for each in named}  # Shown with its decorator.
    return [each for each in dict.fromkeys([*named, *inputs]) if each not in wrapped]


def _module_of(definition: Definition) -> str:
    module = module_of(definition)
    return module if module.partition(".")[0] in PACKAGES else OUTSIDE


def _reading_order(definition: Definition) -> tuple[bool, int, str, str]:
    module = _module_of(definition)
    package = [*PACKAGES, OUTSIDE].index(module.partition(".")[0])
    return module.startswith(VOCABULARY), package, module, definition.__name__.lower()
