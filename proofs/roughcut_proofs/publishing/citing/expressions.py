"""Python expressions in the spec's vocabulary, as mathematics. What has no notation is refused."""

import ast
import inspect
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from types import FunctionType
from typing import Any

import roughcut_spec as spec
from roughcut_spec import vocabulary as v

from ...verifier.source import MISSING, resolved
from ...verifier.statements import defined
from .notation import (
    Binding,
    Math,
    applied,
    bracketed,
    fraction,
    holding,
    indexed,
    number,
    row,
    separated,
    sign,
    upright,
    variable,
    words,
)

_NAMES: dict[Any, str] = {
    spec.minerr: "MINERR",
    spec.minerrc: "MINERRC",
    spec.residual_difference: "ResDiff",
    spec.labelling_error: "LabErr",
    spec.min_labelling_error: "MinLabErr",
    spec.alpha: "α",
    spec.true_positives: "TP",
    spec.false_positives: "FP",
    spec.false_negatives: "FN",
    spec.true_negatives: "TN",
    v.smaller: "min",
    v.larger: "max",
}
_RELATIONS = {ast.Eq: "=", ast.NotEq: "≠", ast.Lt: "<", ast.LtE: "≤", ast.Gt: ">", ast.GtE: "≥"}
_OPERATIONS = {ast.Add: "+", ast.Sub: "−", ast.Mult: "·", ast.BitAnd: "∩", ast.BitOr: "∪"}
_ON_SETS = {"≤": "⊆", "≥": "⊇", "−": "∖"}
_BIG: dict[Any, Math] = {v.total: sign("Σ"), v.minimum: upright("min"), v.maximum: upright("max")}
TRUE, FALSE = upright("true"), upright("false")


class NoNotationError(Exception):
    """The text has to be quoted as code."""


@dataclass
class Translator:
    scope: dict[str, Any]
    symbols: dict[str, Math] = field(default_factory=dict)
    types: dict[str, Any] = field(default_factory=dict)  # Only to choose between signs.
    sentence: set[str] = field(default_factory=set)  # The segmentations whose length is N.
    on_defined: Callable[[Math], None] = lambda _: None
    functions: list[FunctionType] = field(default_factory=list)

    def math(self, node: ast.expr) -> Math:
        value = MISSING if getattr(node, "id", None) in self.symbols else resolved(node, self.scope)
        match node:
            case _ if isinstance(value, int):
                return self.math(ast.Constant(value))
            case _ if callable(value):
                self.functions += [value] * isinstance(value, FunctionType)
                return upright(_NAMES.get(value, value.__name__))
            case ast.Name(name) if value is MISSING:
                return self.symbols.get(name) or variable(name)
            case ast.Constant(bool(truth)):
                return TRUE if truth else FALSE
            case ast.Constant(int(amount)):
                return number(amount) if amount >= 0 else bracketed(number(amount))
            case ast.Constant(str(text)):
                return words(repr(text))
            case ast.Attribute(ast.Name(name), "length") if name in self.sentence:
                return variable("N")
            case ast.Attribute(base, "size"):
                return bracketed(self.math(base), "||")
            case ast.Attribute(base, name):
                return row(self.within(base, Binding.ATOM), sign("."), upright(name))
            case ast.Subscript(base, index):
                return row(self.within(base, Binding.ATOM), bracketed(self.math(index), "[]"))
            case ast.Tuple(entries) | ast.List(entries):
                return bracketed(separated(sign(","), map(self.math, entries)))
            case ast.Starred(entries):
                return row(sign("…"), self.within(entries, Binding.ATOM))
            case ast.UnaryOp(ast.USub() | ast.Invert() as op, operand):
                negation = sign("−" if isinstance(op, ast.USub) else "∁")
                return row(negation, self.within(operand, Binding.ATOM), binding=Binding.SUM)
            case ast.BinOp(left, op, right) if type(op) in _OPERATIONS:
                return self.operation(left, _OPERATIONS[type(op)], right)
            case ast.Compare(left, [op], [right]) if type(op) in _RELATIONS:
                return self.relation(left, _RELATIONS[type(op)], right)
            case ast.IfExp(test, then, otherwise):
                return self.choice(test, then, otherwise)
            case ast.Lambda(parameters, body):
                names = [parameter.arg for parameter in parameters.args]
                taken = bracketed(separated(sign(","), map(variable, names)))
                mapped = self.binding(names).math(body)
                return row(taken, sign("↦", spaced=True), mapped, binding=Binding.QUANTIFIER)
            case ast.Call():
                return self.call(node)
        raise NoNotationError(ast.unparse(node))

    def within(self, node: ast.expr, binding: Binding) -> Math:
        return holding(self.math(node), binding)

    def binding(self, names: list[str], kind: Any = None) -> "Translator":
        """The translator under a binder, whose variables hide whatever had their names."""
        symbols = self.symbols | {name: variable(name) for name in names}
        types = self.types | dict.fromkeys(names, kind)
        return replace(self, symbols=symbols, types=types, sentence=self.sentence - set(names))

    def type_of(self, node: ast.expr) -> Any:
        match node:
            case ast.Name(name):
                return self.types.get(name)
            case ast.BinOp(ast.expr() as operand) | ast.UnaryOp(_, operand):
                return self.type_of(operand)
            case ast.Compare():
                return bool
            case ast.Subscript(base) if self.type_of(base) == spec.Answers:
                return spec.Subset
            case ast.Attribute(_, "is_inhabited"):
                return bool
            case ast.Call(ast.Attribute(_, "where" | "class_of" | "has" | "relates" as method)):
                kinds = {"class_of": spec.Subset, "has": bool, "relates": bool}
                return (
                    spec.Subset if ast.unparse(node.func) == "Subset.where" else kinds.get(method)
                )
            case ast.Call(function) if isinstance(
                f := resolved(function, self.scope), FunctionType
            ):
                return inspect.get_annotations(f).get("return")
        return None

    def operation(self, left: ast.expr, name: str, right: ast.expr) -> Math:
        if name in "∩∪" or self.type_of(left) is spec.Subset:
            sides = self.within(left, Binding.ATOM), self.within(right, Binding.ATOM)
            return separated(sign(_ON_SETS.get(name, name), spaced=True), sides, Binding.SUM)
        binding = Binding.PRODUCT if name == "·" else Binding.SUM
        sides = self.within(left, binding), self.within(right, Binding(binding + 1))
        return separated(sign(name, spaced=True), sides, binding)

    def relation(self, left: ast.expr, name: str, right: ast.expr) -> Math:
        kinds = self.type_of(left), self.type_of(right)
        if name == "=" and bool in kinds:
            sides = (self.within(side, Binding.RELATION) for side in (left, right))
            return separated(sign("⇔", spaced=True), sides, Binding.IMPLICATION)
        written = sign(_ON_SETS.get(name, name) if spec.Subset in kinds else name, spaced=True)
        return separated(
            written, (self.within(s, Binding.SERIES) for s in (left, right)), Binding.RELATION
        )

    def choice(self, test: ast.expr, then: ast.expr, otherwise: ast.expr) -> Math:
        condition = self.math(test)
        if condition in (TRUE, FALSE):
            return self.math(then if condition == TRUE else otherwise)
        cases = words("if "), condition, words(" then "), self.math(then), words(" else ")
        return bracketed(row(*cases, self.math(otherwise)))

    def call(self, node: ast.Call) -> Math:
        is_local = getattr(node.func, "id", None) in self.symbols
        function = MISSING if is_local else resolved(node.func, self.scope)
        is_simple = not node.keywords and not any(isinstance(a, ast.Starred) for a in node.args)
        if is_simple and (word := self.word(function, node.args)):
            return word
        if function is defined:
            raise NoNotationError("an assumption that could not be read")
        options = (
            row(variable(k.arg or "…"), sign("="), self.math(k.value)) for k in node.keywords
        )
        return applied(self.within(node.func, Binding.ATOM), *map(self.math, node.args), *options)

    def word(self, function: Any, arguments: list[ast.expr]) -> Math | None:
        match arguments:
            case [ratio] if function is defined:
                self.on_defined(self.math(ratio))
                return self.math(ratio)
            case [condition] if function is v.negate:
                return row(
                    sign("¬"), self.within(condition, Binding.ATOM), binding=Binding.RELATION
                )
            case [size] if function is v.indices:
                return row(sign("["), number(0), sign(","), self.math(size), sign(")"))
            case [left, right] if function in (v.quotient, v.ratio):
                return fraction(self.math(left), self.math(right))
            case [left, right] if function is v.distance:
                return bracketed(self.operation(left, "−", right), "||")
            case [premise, conclusion] if function is v.implies:
                given, follows = self.math(premise), self.math(conclusion)
                if given in (TRUE, FALSE):
                    return follows if given == TRUE else TRUE
                sides = (holding(side, Binding.RELATION) for side in (given, follows))
                return separated(sign("⇒", spaced=True), sides, Binding.IMPLICATION)
            case [test, then, otherwise] if function is v.if_else:
                self.math(then), self.math(otherwise)  # Both are computed, so both may assume.
                return self.choice(test, then, otherwise)
            case [domain, ast.Lambda(ast.arguments(args=[ast.arg(name)]), body)]:
                if quantified := self.quantified(function, domain, name, body):
                    return quantified
        if function not in (v.all_of, v.any_of):
            return None
        joiner, neutral = ("∧", TRUE) if function is v.all_of else ("∨", FALSE)
        parts = [part for part in map(self.math, arguments) if part != neutral] or [neutral]
        held = (holding(part, Binding.RELATION) for part in parts)
        return (
            separated(sign(joiner, spaced=True), held, Binding.CONNECTIVE)
            if parts[1:]
            else parts[0]
        )

    def quantified(self, function: Any, domain: ast.expr, name: str, body: ast.expr) -> Math | None:
        if function not in (v.for_all, v.exists, v.count, *_BIG):
            return None
        kind = spec.Subset if self.type_of(domain) == spec.Answers else None
        over = row(variable(name), sign("∈", spaced=True), self.math(domain))
        inner = self.binding([name], kind).math(body)
        if function is v.count:
            return row(sign("#"), bracketed(row(over, sign(":"), inner), "{}"))
        if function in _BIG:
            return row(
                indexed(_BIG[function], over),
                words(" "),
                holding(inner, Binding.PRODUCT),
                binding=Binding.SERIES,
            )
        quantifier = sign("∀" if function is v.for_all else "∃")
        return row(quantifier, over, sign(":"), inner, binding=Binding.QUANTIFIER)
