"""What an expression stands for, and the operators that combine such terms."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, get_args, get_origin

from roughcut_spec import Row, Segment, Subset
from roughcut_spec.vocabulary import Collection

from .glossary import INDICATOR, Pairs, Rising
from .markup import formula
from .notation import (
    SPACE,
    Binding,
    Math,
    Note,
    Phrase,
    bracketed,
    holding,
    joined,
    noted,
    number,
    row,
    scripted,
    separated,
    sign,
    upright,
)


class NoNotationError(Exception):
    """The text uses something that mathematics has no plain way to write."""


@dataclass(frozen=True)
class Term:
    math: Math
    kind: Any = None  # A type, which chooses between signs such as ≤ and ⊆.
    in_words: Phrase = ()
    conjuncts: Sequence["Term"] = ()
    entries: Sequence["Term"] = ()  # Of a tuple.
    chain: Sequence[Math] = ()  # The sides and signs of an order, which the next may continue.
    known: Mapping[str, "Term"] = field(default_factory=dict)  # Attributes with a letter, like N.
    member: Callable[["Term"], Math] | None = None  # A short way to range over it, like 0 ≤ i < n.

    @property
    def element(self) -> Any:
        if self.kind is Pairs:
            raise NoNotationError("the code ranges over sets, and the notation over pairs")
        return get_args(self.kind)[0] if get_origin(self.kind) in (Row, *_NO_ROWS) else None

    def ranging(self, variable: "Term", operator: str = "∀") -> Math:
        """Under a sum or an extreme, where there is little room, the shorter form is used."""
        if self.member and operator not in "∀∃#":
            return self.member(variable)
        inside = separated("∈", [variable.math, holding(self.math, Binding.SUM)], Binding.RELATION)
        return noted(inside, REPEATS) if operator in "#Σ" and self.may_repeat else inside

    @property
    def may_repeat(self) -> bool:
        is_set = self.kind in (Rising, Subset, Row[Segment], Collection[Segment])
        return not (is_set or self.member or self.math == OMEGA)


TRUE, FALSE = Term(upright("true"), bool), Term(upright("false"), bool)
OMEGA, UNIVERSE = formula("Ω"), Term(formula("|Ω|"))
REPEATS = Note(("a count or a sum over a list takes each entry, even if some are equal",))
UNDEFINED = Note(("an undefined value equals any other undefined value, and no number",))
PARTIAL = Fraction | None
_NO_ROWS = Collection, list, tuple
"""These are only ranged over. Python's indices, `+` and `==` on them are not those of a paper."""
_ON_SETS = {"≤": "⊆", "≥": "⊇", "−": "∖"}


def constant(value: object) -> Term:
    if isinstance(value, bool):
        return TRUE if value else FALSE
    if isinstance(value, Fraction):
        whole = constant(value.numerator)
        return whole if value.denominator == 1 else quotient(whole, constant(value.denominator))
    if isinstance(value, int):
        return Term(number(value)) if value >= 0 else opposite(constant(-value))
    raise NoNotationError(repr(value))


def amount(term: Term, binding: Binding) -> Math:
    """The term where a number is due. Python counts a true condition as 1."""
    return INDICATOR.applied([term.math]) if term.kind is bool else holding(term.math, binding)


def opposite(term: Term) -> Term:
    return Term(row(sign("−", is_prefix=True), amount(term, Binding.ATOM), binding=Binding.SUM))


def quotient(numerator: Term, denominator: Term) -> Term:
    """On one line, like the rest, so that a long formula can break anywhere."""
    sides = amount(numerator, Binding.PRODUCT), amount(denominator, Binding.ATOM)
    return Term(separated("/", sides, Binding.PRODUCT))


def operation(left: Term, name: str, right: Term) -> Term:
    if left.kind is bool and name in "∩∪":
        return connected("∧" if name == "∩" else "∨", [left, right])
    if left.kind is Subset:
        sides = (holding(side.math, Binding.ATOM) for side in (left, right))
        return Term(separated(_ON_SETS.get(name, name), sides, Binding.SUM), Subset)
    if name in "∩∪" or left.kind is Segment or left.element or right.element:
        raise NoNotationError(f"{name} on {left.math.text}")
    if name == "·" and left.math == right.math and len(left.math.text) == 1:
        return Term(scripted(left.math, "^", number(2)))
    binding = Binding.PRODUCT if name == "·" else Binding.SUM
    first, second = amount(left, binding), amount(right, Binding(binding + 1))
    if name == "·" and first.text.isdigit() and not second.text[0].isdigit():
        return Term(row(first, SPACE, second, binding=binding))
    return Term(separated(name, [first, second], binding))


def relation(left: Term, name: str, right: Term) -> Term:
    if left.kind is bool and right.kind is bool and name in "=≠":
        sides = (holding(side.math, Binding.RELATION) for side in (left, right))
        same = Term(separated("⇔", sides, Binding.IMPLICATION), bool)
        in_words = _between(left, " if and only if ", right)
        return replace(same, in_words=in_words) if name == "=" else negation(same)
    kinds = left.kind, right.kind
    if any(get_origin(kind) in _NO_ROWS for kind in kinds):
        raise NoNotationError(f"{name} on Python's sequences")
    written = sign(_ON_SETS.get(name, name) if Subset in kinds else name)
    written = noted(written, UNDEFINED) if name in "=≠" and PARTIAL in kinds else written
    chain = [amount(left, Binding.SERIES), written, amount(right, Binding.SERIES)]
    return Term(row(*chain, binding=Binding.RELATION), bool, chain=chain * (name in "<≤"))


def negation(term: Term) -> Term:
    if term in (TRUE, FALSE):
        return constant(term == FALSE)
    return Term(row(sign("¬"), holding(term.math, Binding.ATOM), binding=Binding.RELATION), bool)


def implication(premise: Term, conclusion: Term) -> Term:
    if premise in (TRUE, FALSE):
        return conclusion if premise == TRUE else TRUE
    sides = (holding(side.math, Binding.RELATION) for side in (premise, conclusion))
    in_words = _between(premise, " implies ", conclusion)
    return Term(separated("⇒", sides, Binding.IMPLICATION), bool, in_words)


def _between(left: Term, words: str, right: Term) -> Phrase:
    """A quantifier reaches to the end of its sentence, so one on the left needs brackets."""

    def side(term: Term, *too_loose: Binding) -> Phrase:
        return (bracketed(term.math),) if term.math.binding in too_loose else said(term)

    first = side(left, Binding.QUANTIFIER, Binding.IMPLICATION)
    return (*first, words, *side(right, Binding.IMPLICATION))


def connected(joiner: str, terms: Iterable[Term]) -> Term:
    neutral, parts = TRUE if joiner == "∧" else FALSE, list[Term]()
    for term in terms:
        for part in term.conjuncts if term.conjuncts and joiner == "∧" else [term]:
            before = parts[-1].chain if parts and joiner == "∧" else ()
            if before and part.chain and before[-1].text == part.chain[0].text:
                chain = [*before, *part.chain[1:]]
                parts[-1] = Term(row(*chain, binding=Binding.RELATION), bool, chain=chain)
            elif part != neutral:
                parts.append(part)
    if len(parts) < 2:
        return parts[0] if parts else neutral
    held = (holding(part.math, Binding.RELATION) for part in parts)
    conjuncts = parts * (joiner == "∧")
    return Term(separated(joiner, held, Binding.CONNECTIVE), bool, conjuncts=conjuncts)


def all_said(conditions: Sequence[Term]) -> Phrase:
    """Numbered, where an "and" could be taken as part of one of them."""
    phrases = [said(each) for each in conditions]
    if len(phrases) > 1 and any(each.math.binding < Binding.RELATION for each in conditions):
        numbered = ((f"({n}) ", *each) for n, each in enumerate(phrases, 1))
        return joined(numbered, "; ", "; and ")
    return joined(phrases, ", ", ", and " if phrases[2:] else " and ")


def said(condition: Term) -> Phrase:
    return condition.in_words or (condition.math,)


def interval(start: Term, stop: Term) -> Term:
    """The integers from `start` up to, but not including, `stop`."""
    if start == constant(0) and stop == UNIVERSE:
        return Term(OMEGA, Collection[int])

    def member(variable: Term) -> Math:
        return connected("∧", [relation(start, "≤", variable), relation(variable, "<", stop)]).math

    last = operation(stop, "−", constant(1))
    return Term(formula("{#1, …, #2}", [start.math, last.math]), Collection[int], member=member)


def sequence(entries: Sequence[Term]) -> Term:
    if not entries:
        raise NoNotationError("an empty sequence")
    listing = bracketed(separated(",", (each.math for each in entries)))
    return Term(listing, holder(list, shared_kind(entries)), entries=entries)


def holder(container: Any, element: Any) -> Any:
    """The kind of a container of such elements."""
    return container[element or Any]


def shared_kind(terms: Sequence[Term]) -> Any:
    """The kind of a value that may be any of these."""
    kinds = [each.kind for each in terms]
    if PARTIAL in kinds:
        return PARTIAL
    return kinds[0] if all(kind == kinds[0] for kind in kinds) else None


def ranged(word: str, over: Math, body: Term) -> Term:
    """A quantifier, a count (#), a sum or an extreme, whose variable ranges as `over` says."""
    if word in "∀∃":
        return Term(row(sign(word), over, sign(":"), body.math, binding=Binding.QUANTIFIER), bool)
    if word == "#":
        return Term(formula("|{#1 : #2}|", [over, body.math]))
    operator = scripted(sign(word) if word == "Σ" else upright(word), "_", over)
    return Term(row(operator, SPACE, amount(body, Binding.PRODUCT), binding=Binding.SERIES))


def is_row(term: Term) -> bool:
    return term.kind is Rising or get_origin(term.kind) is Row
