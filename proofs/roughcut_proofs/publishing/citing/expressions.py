"""Python in the spec's vocabulary, as mathematics. What has no notation is refused."""

import ast
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Protocol

from roughcut_spec import Segmentation, Subset
from roughcut_spec import vocabulary as v

from ...verifier.programs.running import run
from ...verifier.source import MISSING, resolved
from . import terms
from .glossary import CHOICE, COMPLEMENT, ENTRY, LENGTH, MEMBERS
from .markup import formula
from .notation import Binding, Math, applied, bracketed, holding, separated, upright
from .parameters import Letters
from .syntax import acts
from .terms import FALSE, TRUE, NoNotationError, Term, connected, constant, operation, ranged

_RELATIONS = {ast.Eq: "=", ast.NotEq: "≠", ast.Lt: "<", ast.LtE: "≤", ast.Gt: ">", ast.GtE: "≥"}
_OPERATIONS = {ast.Add: "+", ast.Sub: "−", ast.Mult: "·", ast.BitAnd: "∩", ast.BitOr: "∪"}
_OVER_RANGES: dict[Any, str] = {
    **{v.for_all: "∀", v.exists: "∃", v.count: "#"},
    **{v.total: "Σ", v.minimum: "min", v.maximum: "max"},
}
_OVER_GENERATORS: dict[Any, str] = {sum: "Σ", min: "min", max: "max", all: "∀", any: "∃"}
_EXTREMES: dict[Any, str] = {v.smaller: "min", v.larger: "max", min: "min", max: "max"}
LONGEST = 600
"""Characters in one formula. Nobody reads more, and nested helpers could double it many times."""

Function = Callable[..., Term]


class Calls(Protocol):
    """Whoever writes the calls that are not words of the vocabulary."""

    letters: Letters

    def called(self, function: Any, values: list[Term], options: dict[str, Term]) -> Term: ...

    def ran(self, program: Any, values: list[Term]) -> Term: ...


@dataclass
class Translator:
    """The expressions of one function."""

    scope: dict[str, Any]
    reader: Calls
    names: dict[str, Term | Function | None] = field(default_factory=dict)  # None: no notation.

    def knowing(self, names: dict[str, Term]) -> "Translator":
        return replace(self, names={**self.names, **names})

    def outside(self, node: ast.expr) -> Any:
        """What the node names outside the function, if anything."""
        is_local = any(getattr(each, "id", None) in self.names for each in ast.walk(node))
        return MISSING if is_local else resolved(node, self.scope)

    def term(self, node: ast.expr) -> Term:
        found = self._term(node)
        if len(found.math.text) > LONGEST:
            raise NoNotationError("too long to read")
        return found

    def _term(self, node: ast.expr) -> Term:
        match node:
            case ast.Name() | ast.Attribute() if (value := self.outside(node)) is not MISSING:
                return constant(value)
            case ast.Name(name) if isinstance(named := self.names.get(name), Term):
                return named
            case ast.Constant(value):
                return constant(value)
            case ast.Attribute(base, name):
                return member(self.term(base), name, [])
            case ast.Subscript(base, index):
                return entry(self.term(base), self.term(index))
            case ast.Tuple(entries) | ast.List(entries):
                return terms.sequence([self.term(each) for each in entries])
            case ast.UnaryOp(ast.USub(), operand):
                return terms.opposite(self.term(operand))
            case ast.UnaryOp(ast.Not(), operand):
                return terms.negation(self.condition(operand))
            case ast.UnaryOp(ast.Invert(), operand) if (inner := self.term(operand)).kind is Subset:
                return Term(COMPLEMENT.applied([inner.math]), Subset)
            case ast.BoolOp(op, values):
                joiner = "∧" if isinstance(op, ast.And) else "∨"
                first = self.condition(values[0])
                with self.only_sometimes():
                    return connected(joiner, [first, *map(self.condition, values[1:])])
            case ast.BinOp(left, op, right) if type(op) in _OPERATIONS:
                return operation(self.term(left), _OPERATIONS[type(op)], self.term(right))
            case ast.BinOp(left, ast.Div(), right):
                return terms.quotient(self.term(left), self.term(right))
            case ast.Compare(left, ops, rights) if all(type(op) in _RELATIONS for op in ops):
                sides = [self.term(left), self.term(rights[0])]
                with self.only_sometimes():
                    sides += map(self.term, rights[1:])
                signs = (_RELATIONS[type(op)] for op in ops)
                return connected("∧", map(terms.relation, sides, signs, sides[1:]))
            case ast.IfExp(test, then, otherwise):
                if (condition := self.condition(test)) in (TRUE, FALSE):
                    return self.term(then if condition == TRUE else otherwise)
                with self.only_sometimes():
                    return choice(condition, self.term(then), self.term(otherwise))
            case ast.Call():
                return self.call(node)
        raise NoNotationError(ast.unparse(node))

    def only_sometimes(self) -> AbstractContextManager[None]:
        """For code that Python may skip, in which nothing may be assumed."""
        return self.reader.letters.opened("")

    def condition(self, node: ast.expr) -> Term:
        if (found := self.term(node)).kind is not bool:
            raise NoNotationError(f"{ast.unparse(node)} as a condition")
        return found

    def function(self, node: ast.expr) -> Function:
        match node:
            case ast.Lambda(parameters, body):
                return lambda *values: self.knowing(bound(parameters, values)).term(body)
            case ast.Name(name) if callable(local := self.names.get(name)):
                return local
            case _ if (value := self.outside(node)) is not MISSING:
                return lambda *values: self.applied(value, list(values), {})
            case ast.Attribute(base, name):
                return lambda *values: member(self.term(base), name, list(values))
        raise NoNotationError(ast.unparse(node))

    def call(self, node: ast.Call) -> Term:
        function = self.outside(node.func)
        match node.func, node.args:
            case _, [domain, body] if function in _OVER_RANGES:
                return self.over(_OVER_RANGES[function], self.term(domain), body)
            case _, [ast.GeneratorExp() | ast.ListComp() as each] if function in _OVER_GENERATORS:
                if not node.keywords:
                    return self.generated(_OVER_GENERATORS[function], each)
            case _, [ast.Starred(ast.GeneratorExp() | ast.ListComp() as each)]:
                if function in (v.all_of, v.any_of):
                    return self.generated("∀" if function is v.all_of else "∃", each)
            case ast.Attribute(base, "where"), [size, condition] if self.outside(base) is Subset:
                return self.selected(
                    terms.interval(constant(0), self.term(size)), condition, Subset
                )
            case ast.Attribute(base, "where"), [condition]:
                domain_term = self.term(base)
                kind = terms.holder(v.Collection, domain_term.element)
                return self.selected(domain_term, condition, kind)
            case _, [program, *arguments] if function is run:
                values = [self.term(each) for each in arguments]
                return self.reader.ran(self.outside(program), values)
        values = [self.term(each) for each in node.args]
        options: dict[str, Term] = {}
        for keyword in node.keywords:
            value = self.term(keyword.value)
            options |= {keyword.arg: value} if keyword.arg else spread(value)
        if function is not MISSING:
            return self.applied(function, values, options)
        if options:
            raise NoNotationError(ast.unparse(node))
        return self.function(node.func)(*values)

    def applied(self, function: Any, values: list[Term], options: dict[str, Term]) -> Term:
        return (not options and word(function, values)) or self.reader.called(
            function, values, options
        )

    def over(self, operator: str, domain: Term, body: ast.expr) -> Term:
        with self.reader.letters.binding(variable_of(body), domain.element) as variable:
            return ranged(
                operator, domain.ranging(variable, operator), self.function(body)(variable)
            )

    def generated(self, operator: str, node: ast.GeneratorExp | ast.ListComp) -> Term:
        match node.generators:
            case [ast.comprehension(ast.Name(name), source, conditions)]:
                domain = self.term(source)
                with self.reader.letters.binding(name, domain.element) as variable:
                    inner = self.knowing({name: variable})
                    limits = (
                        holding(inner.condition(each).math, Binding.RELATION) for each in conditions
                    )
                    over = separated(",", [domain.ranging(variable, operator), *limits])
                    return ranged(operator, over, inner.term(node.elt))
        raise NoNotationError(ast.unparse(node))

    def selected(self, domain: Term, condition: ast.expr, kind: Any) -> Term:
        def ranging(variable: Term) -> Math:
            limit = holding(self.function(condition)(variable).math, Binding.RELATION)
            return separated(",", [domain.ranging(variable, "Σ"), limit])

        with self.reader.letters.binding(variable_of(condition), domain.element) as x:
            parts = [domain.ranging(x, "#"), self.function(condition)(x).math]
            return Term(formula("{#1 : #2}", parts), kind, member=ranging)


def gathered(keywords: dict[str, Term]) -> Term:
    """What a parameter such as `**options` holds."""
    return Term(TRUE.math, dict, known=keywords)


def spread(keywords: Term) -> Mapping[str, Term]:
    if keywords.kind is not dict:
        raise NoNotationError("keywords that are not known")
    return keywords.known


def variable_of(function: ast.expr) -> str:
    names = function.args.args if isinstance(function, ast.Lambda) else []
    return names[0].arg if names else "x"


def bound(parameters: ast.arguments, values: tuple[Term, ...]) -> dict[str, Term]:
    others = parameters.posonlyargs, parameters.vararg, parameters.kwonlyargs, parameters.kwarg
    if len(parameters.args) != len(values) or any(others):
        raise NoNotationError("a function with optional parameters")
    if acts(parameters):
        raise NoNotationError("a default that is computed")
    return {each.arg: value for each, value in zip(parameters.args, values, strict=True)}


def member(owner: Term, name: str, arguments: list[Term]) -> Term:
    if name in owner.known:
        return owner.known[name]
    if (found := MEMBERS.get((owner.kind, name))) and ("#2" in found.markup) == bool(arguments):
        return Term(found.applied([each.math for each in (owner, *arguments)]), found.kind)
    if name == "size" and terms.is_row(owner):
        return Term(LENGTH.applied([owner.math]))
    raise NoNotationError(f"{owner.math.text}.{name}")


def entry(owner: Term, index: Term) -> Term:
    if owner.entries and index.math.text in map(str, range(len(owner.entries))):
        return owner.entries[int(index.math.text)]
    if not terms.is_row(owner) or index.math.text.startswith("−"):
        raise NoNotationError(f"{owner.math.text}[{index.math.text}]")
    return Term(ENTRY.applied([owner.math, index.math]), owner.element)


def choice(condition: Term, then: Term, otherwise: Term) -> Term:
    kind = terms.shared_kind([then, otherwise])
    if kind is None and (then.element or otherwise.element):
        raise NoNotationError("a choice between unlike sequences")
    return Term(CHOICE.applied([condition.math, then.math, otherwise.math]), kind)


def word(function: Any, values: list[Term]) -> Term | None:
    """A word of the vocabulary, or of Python, that binds no variable."""
    match values:
        case _ if function in (v.all_of, v.any_of):
            return connected("∧" if function is v.all_of else "∨", values)
        case [condition] if function is v.negate:
            return terms.negation(condition)
        case [stop] if function in (v.indices, range):
            return terms.interval(constant(0), stop)
        case [start, stop] if function is range:
            return terms.interval(start, stop)
        case [same] if function in (Fraction, v.row_of):
            return same
        case [entries] if function in (list, tuple):
            return replace(entries, kind=terms.holder(list, entries.element))
        case [cuts] if function is Segmentation and cuts.entries:
            listing = separated(",", (each.math for each in cuts.entries))
            return Term(MEMBERS[Segmentation, "cuts"].applied([bracketed(listing, "{}")]), function)
        case [whole] if function is len:
            return Term(LENGTH.applied([whole.math]))
        case [signed] if function is abs:
            return Term(bracketed(signed.math, "||"))
        case [left, right] if function in (v.quotient, Fraction):
            return terms.quotient(left, right)
        case [left, right] if function is v.ratio:
            return replace(terms.quotient(left, right), kind=terms.PARTIAL)
        case [left, right] if function is v.distance:
            return Term(bracketed(operation(left, "−", right).math, "||"))
        case [_, _, *_] if function in _EXTREMES:
            return Term(applied(upright(_EXTREMES[function]), *(each.math for each in values)))
        case [premise, conclusion] if function is v.implies:
            return terms.implication(premise, conclusion)
        case [condition, then, otherwise] if function is v.if_else:
            return choice(condition, then, otherwise)
    return None
