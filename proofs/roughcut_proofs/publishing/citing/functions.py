"""The statements of a claim's text, and the functions that it calls, as mathematics."""

import ast
import inspect
import re
from dataclasses import dataclass, field, replace
from fractions import Fraction
from types import FunctionType
from typing import Any

from roughcut_spec import Row, Segment

from ...verifier.programs.running import call, run
from ...verifier.source import entries_of, module_of, resolved, scope_of
from ...verifier.statements import assume, defined, witness
from .expressions import Translator, bound, gathered
from .glossary import FUNCTIONS, MEMBERS, SAFELY, SPELT_OUT
from .markup import formula, phrase
from .notation import Binding, Math, Note, applied, holding, noted, separated, upright
from .parameters import Letters
from .syntax import acts, changes_a_value, meaning_of
from .terms import PARTIAL, TRUE, NoNotationError, Term, constant

SHORT = 40
"""Characters. A longer value that is used twice gets a letter."""

_RESERVED = {
    word
    for entry in [*FUNCTIONS.values(), *MEMBERS.values()]
    for word in re.findall(r"[A-Za-z]+", entry.markup)
}


@dataclass
class Reader:
    """Reads one claim, and gathers what it assumes on the way."""

    letters: Letters = field(default_factory=Letters)
    helpers_assume: bool = False  # Then each is spelt out, since a name would hide that.
    inner_functions_assume: bool = False
    assumptions: list[Term] = field(default_factory=list)
    ratios: list[Math] = field(default_factory=list)  # Those assumed to be defined.
    programs: list[Math] = field(default_factory=list)  # The runs that must end safely.
    names: dict[Any, str] = field(default_factory=dict)
    open_calls: list[Any] = field(default_factory=list)

    def body(self, function: FunctionType, values: dict[str, Term]) -> Term:
        syntax = meaning_of(function)
        if not isinstance(syntax, ast.FunctionDef) or changes_a_value(syntax):
            raise NoNotationError(function.__name__)
        if rest := syntax.args.kwarg:
            named = {each.arg for each in syntax.args.args}
            others = {name: value for name, value in values.items() if name not in named}
            values = {**values, rest.arg: gathered(others)}
        return self._block(Translator(scope_of(function), self, dict(values)), syntax)

    def _block(self, translator: Translator, syntax: ast.FunctionDef) -> Term:
        if syntax in self.open_calls:
            raise NoNotationError(f"{syntax.name} recurses")
        self.open_calls.append(syntax)
        try:
            for statement in syntax.body:
                if isinstance(statement, ast.Return) and statement.value:
                    return translator.term(statement.value)
                self._statement(translator, statement, syntax)
        finally:
            self.open_calls.pop()
        raise NoNotationError("nothing is returned")

    def _statement(self, translator: Translator, node: ast.stmt, within: ast.FunctionDef) -> None:
        has_effect = assumes(node, translator.scope)
        self.inner_functions_assume |= has_effect and isinstance(node, ast.FunctionDef)
        has_effect |= self.helpers_assume or self.inner_functions_assume
        match node:
            case ast.Expr(ast.Call(function)) if (
                translator.outside(function) is witness and not has_effect
            ):
                pass
            case ast.Expr(value):
                translator.term(value)
            case ast.Assign([target], value):
                try:
                    term: Term | None = translator.term(value)
                except NoNotationError:
                    if has_effect:
                        raise
                    term = None  # It may serve only a witness.
                self._assign(translator, target, term, within)
            case ast.FunctionDef(name, parameters, _, [], None) if (
                name not in translator.names and not acts(parameters)
            ):
                translator.names[name] = lambda *values: self._block(
                    translator.knowing(bound(parameters, values)), node
                )
            case _:
                raise NoNotationError(ast.unparse(node))

    def _assign(
        self, translator: Translator, target: ast.expr, term: Term | None, within: ast.FunctionDef
    ) -> None:
        match target:
            case ast.Tuple(targets):
                is_spread = term is not None and len(term.entries) == len(targets)
                for n, each in enumerate(targets):
                    self._assign(
                        translator, each, term.entries[n] if term and is_spread else None, within
                    )
            case ast.Name(name) if name not in translator.names:  # A name has one value.
                translator.names[name] = term and self._named(name, term, within)
            case _:
                raise NoNotationError(ast.unparse(target))

    def _named(self, name: str, term: Term, within: ast.FunctionDef) -> Term:
        """The value itself, or a letter for it where that is easier to read."""
        stating = (each for each in within.body if not isinstance(each, ast.Expr))
        names = [getattr(node, "id", None) for each in stating for node in ast.walk(each)]
        is_in_equation_8 = name in ("p", "rough_p") and "rough_p" in names
        is_wanted = is_in_equation_8 or (names.count(name) > 2 and len(term.math.text) > SHORT)
        if not is_wanted or len(self.open_calls) > 1 or term.kind is bool or term.member:
            return term
        symbol = formula("p_≈") if name == "rough_p" else self.letters.fresh(name, term.kind)
        equation = separated("=", [symbol, holding(term.math, Binding.SERIES)])
        symbol = noted(symbol, Note((equation,), is_definition=True))
        self.ratios = [symbol if ratio == term.math else ratio for ratio in self.ratios]
        return Term(symbol, term.kind, known=term.known)

    def called(self, function: Any, values: list[Term], options: dict[str, Term]) -> Term:
        if function in (assume, defined, witness):
            return self._recorded(function, [*values, *options.values()][-1])
        if not isinstance(function, FunctionType):
            raise NoNotationError(repr(function))
        try:
            given = inspect.signature(function, follow_wrapped=False).bind(*values, **options)
        except TypeError as error:
            raise NoNotationError(str(error)) from error
        named = {
            name: given.arguments[name]
            for name in given.signature.parameters
            if name in given.arguments
        }
        if not all(isinstance(each, Term) for each in named.values()):
            raise NoNotationError(f"{function.__name__} takes any number of arguments")
        pieces, kind = [each.math for each in named.values()], _result_kind(function)
        if entry := FUNCTIONS.get(function):
            if len(pieces) > len(set(re.findall(r"#\d", entry.markup))):
                raise NoNotationError(f"an option of {function.__name__}")
            defaults = [p.default for p in given.signature.parameters.values()][len(pieces) :]
            pieces += [constant(each).math for each in defaults if type(each) is int]
            in_words = phrase(entry.in_words, pieces) if entry.in_words else ()
            return Term(entry.applied(pieces), kind, in_words)
        package = module_of(function).partition(".")[0]
        if package == "roughcut_spec" and function not in SPELT_OUT:
            return self._opaque(function, named, "the specification of roughcut")
        named = {
            name: named.get(name) or constant(parameter.default)
            for name, parameter in given.signature.parameters.items()
        }
        if package in ("roughcut_spec", "roughcut_proofs") or self.helpers_assume:
            return self.body(function, named)
        try:
            return self._defined(function, named)
        except NoNotationError:
            return _doubted(self._opaque(function, named, "the source of the claim"))

    def _recorded(self, function: Any, value: Term) -> Term:
        if self.letters.bound:
            raise NoNotationError("an assumption that is made only sometimes")
        if function is assume:
            self.assumptions += value.conjuncts or [value]
        if function is defined and value.kind is not int:
            self.ratios.append(value.math)
        return replace(value, kind=Fraction) if value.kind == PARTIAL else value

    def ran(self, program: Any, values: list[Term]) -> Term:
        if self.letters.bound or not isinstance(program, FunctionType):
            raise NoNotationError("a program that is not named")
        name = self._name(program)
        glosses = Note((name, f" is the program `{program.__name__}`")), Note((SAFELY,))
        self.programs.append(applied(noted(name, *glosses), *(each.math for each in values)))
        return replace(TRUE, known={"result": Term(self.programs[-1])})

    def _name(self, function: FunctionType) -> Math:
        """`both_ways` is written BothWays, as the papers write MinLabErr."""
        if function not in self.names:
            name = "".join(each[:1].upper() + each[1:] for each in function.__name__.split("_"))
            name = "Function" if name == "<lambda>" else name
            while name in _RESERVED or name in self.names.values() or len(name) < 2:
                name += "′"
            self.names[function] = name
        return upright(self.names[function])

    def _defined(self, function: FunctionType, values: dict[str, Term]) -> Term:
        """A user's own measure keeps its name, and the statement defines it."""
        inner = Reader(names=self.names, open_calls=[*self.open_calls])
        variables = {n: Term(inner.letters.fresh(n, t.kind), t.kind) for n, t in values.items()}
        value, name = inner.body(function, variables), self._name(function)
        head = applied(name, *(each.math for each in variables.values()))
        sides = [
            head,
            holding(value.math, Binding.RELATION if value.kind is bool else Binding.SERIES),
        ]
        equation = separated("⇔" if value.kind is bool else "=", sides)
        name = noted(name, Note((equation,), is_definition=True))
        return Term(applied(name, *(each.math for each in values.values())), value.kind)

    def _opaque(self, function: FunctionType, values: dict[str, Term], place: str) -> Term:
        name = self._name(function)
        words = "" if hasattr(function, "__wrapped__") else inspect.getdoc(function) or ""
        summary = " ".join(words.split("\n\n")[0].split()).rstrip(".")
        gloss = Note((name, f" is as {place} defines it", f' ("{summary}")' * bool(summary)))
        arguments = (each.math for each in values.values())
        return Term(applied(noted(name, gloss), *arguments), _result_kind(function))


def _result_kind(function: FunctionType) -> Any:
    return inspect.get_annotations(function).get("return")


def _doubted(result: Term) -> Term:
    """Nothing checks a user's annotation. An `int` may be None, and a `bool` may be 2."""
    if result.kind == Row[Segment]:  # Unlike those of a segmentation, these may repeat.
        return replace(result, kind=list[Segment])
    return replace(result, kind=None) if result.kind in (int, bool) else result


def assumes(syntax: ast.AST, scope: dict[str, Any]) -> bool:
    """Whether the code adds to what a claim says other than by its value."""
    return can_assume(tuple(resolved(node, scope) for node in ast.walk(syntax)))


def can_assume(value: object) -> bool:
    return any(each is word for each in entries_of(value) for word in (assume, defined, run, call))
