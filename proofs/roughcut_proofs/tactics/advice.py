"""What to tell the author of a step that fails: its goal, values that defeat it, and leads."""

import inspect
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from textwrap import shorten
from types import CodeType

import z3

import roughcut_spec

from ..kernel.formulas import BOOL, Node, is_function, make, substitute
from ..kernel.solver import GaveUpError
from ..translator.runs import Run
from ..verifier.claim import Claim
from .automatic.solving import Translation, is_satisfiable, new_solver, plain
from .facts import Fact, StepError
from .loops.wording import named_unknowns
from .patterns import conjuncts, quantities, sides, subterms
from .reasoning import LEMMAS, sentence_of
from .wording import written

MOST_LEADS = 6
LONGEST_FORMULA = 400
SMALL = 9
_TERMS = {*roughcut_spec.__all__, "cuts", "length", "segment_of", "size", "total", "Run"} - {"Row"}


def advice(failure: StepError, laws: Mapping[Claim, Node], run: Run) -> str:
    """`laws` are the claims that the proof could have used, with their conclusions."""
    names = named_unknowns(run)
    whole, *facts = (substitute(each, names) for each in (failure.goal, *failure.facts))
    _, goal = sides(whole)
    if failure.why.endswith("(step)"):
        _, goal = sides(goal)
    lines = [str(failure), f"Its goal: {_text(goal)}"]
    with suppress(GaveUpError):
        if value := _values([*facts, make("not", whole)], goal, failure.is_nonlinear):
            if len(parts := conjuncts(goal)) > 1:
                goal = next(part for part in parts if not value(part))
                lines.append(f"The part that fails: {_text(goal)}")
            lines.append(
                "This may be no real case, but the facts so far allow the goal to fail when:"
            )
            lines += [f"  {_text(term)} = {value(term)}" for term in _terms_of(goal)]
    if leads := _leads(goal, laws):
        lines += ["These mention the same terms:", *(f"  {lead}" for lead in leads)]
    return "\n".join(lines)


def _text(node: Node) -> str:
    return shorten(written(node), LONGEST_FORMULA, placeholder=" ...")


def _terms_of(goal: Node) -> list[Node]:
    """Its numbers, and its quantified conditions, as a reader would name them."""
    quantified = {
        node.arguments[0]: node
        for node in subterms(goal)
        if node.operator == "<" and node.arguments[0].arguments[:1] == node.arguments[1:]
    }
    counters = (n for n in subterms(goal) if n.operator == "variable" and "." not in str(n.value))
    found = [*(n for n in counters if not is_function(n)), *quantities(goal)]
    return list(dict.fromkeys(_as_stated(quantified.get(node, node), goal) for node in found))


def _as_stated(node: Node, goal: Node) -> Node:
    """`for_all` is a negated search, `maximum` a negated minimum, and a size one cut fewer."""
    for outer in subterms(goal):
        if node in outer.arguments and outer.operator in ("not", "-"):
            text = written(outer)
            if len(text) <= len(written(node)) and not text.startswith("negate"):
                return outer
    return node


def _values(given: list[Node], goal: Node, is_nonlinear: bool) -> Callable[[Node], object] | None:
    translation = Translation(z3.Context(), nonlinear=is_nonlinear)
    solver = new_solver(translation.context)
    solver.add(*map(translation, given))
    numbers = [translation(term) for term in _terms_of(goal) if term.sort != BOOL]
    small = [number <= SMALL for number in numbers] + [number >= -1 for number in numbers]
    if not (is_satisfiable(solver, small) or is_satisfiable(solver)):
        return None
    model = solver.model()
    return lambda node: plain(model.eval(translation(node), True))


def _leads(goal: Node, laws: Mapping[Claim, Node]) -> list[str]:
    """Those that share the most names with the goal, where a rare name counts for more."""
    offers = {_call_of(lemma): _names_in(inspect.unwrap(lemma).__code__) for lemma in LEMMAS}
    for claim, conclusion in laws.items():
        call = f'proof.use("{claim.id}", {", ".join(claim.kinds)}): {claim.sentence}'
        offers[call] = _names_of(conclusion)
    uses, wanted = Counter(name for names in offers.values() for name in names), _names_of(goal)

    def worth(names: Iterable[str]) -> float:
        return sum(uses[name] ** -0.5 for name in sorted(names))

    scores = {
        offer: worth(names & wanted) - worth(names - wanted - {"size", "length"}) / 2
        for offer, names in offers.items()
        if names & wanted
    }

    def rank(offer: str) -> tuple[float, int, int, str]:
        """On a tie, what has fewer parameters is the more basic fact."""
        parameters = offer.partition(")")[0].count(",") - offer.startswith("proof.use")
        return -scores[offer], parameters, len(offer), offer

    return sorted(scores, key=rank)[:MOST_LEADS]


def _names_of(formula: Node) -> frozenset[str]:
    text = re.sub(r"count\(", "size(", written(formula))
    return frozenset(re.findall(r"\w+(?=[(\[])|(?<=\.)\w+", text)) & _TERMS


def _call_of(lemma: Callable[..., Fact]) -> str:
    _, *parameters = inspect.signature(lemma).parameters
    module = lemma.__module__.removeprefix("roughcut_proofs.")
    return f"{module}.{lemma.__name__}({', '.join(parameters)}): {sentence_of(lemma)}"


@cache
def _names_in(code: CodeType) -> frozenset[str]:
    inner = (_names_in(each) for each in code.co_consts if isinstance(each, CodeType))
    return frozenset(code.co_names).union(*inner) & _TERMS
