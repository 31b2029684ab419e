"""A call as mathematics: by its notation, written out in place, defined, or only named."""

import ast
import inspect
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from types import FunctionType
from typing import Any

from roughcut_spec import Partition, Row

from ...translator.source import NoSourceError, module_of, scope_of, source_of
from ...verifier.compiled import run
from ...verifier.statements import assume, defined, show, witness
from . import glossary, primitives
from .effects import is_recursive, may_change_its_arguments
from .expressions import SHARED, Frame, Place, Value, as_tree, imported
from .layout import inline
from .letters import EQUIVALENCE, Letters, primed
from .libraries import address_of, description, is_ours, library_of
from .operators import DEFINED, condition, converted, is_a_guess
from .primitives import Local
from .sorts import CUTS, NUMBER, TRUTH, UNKNOWN, NoNotationError, Sort, annotated, require
from .statements import Statements
from .trees import Code, Symbol, Tree, Word, call, connected, implication, name, operands

UNREADABLE = NoNotationError, NoSourceError, TypeError, LookupError, AttributeError, ValueError
SHORT = 50
"""Nodes up to which a helper of ours is written out in place, and not defined."""
_SETTINGS = "text", "undefined"
_GIVEN_AS = "a Python function is given a segmentation as the {} of its cut points"


@dataclass(frozen=True)
class Unit:
    """Marks a value that is shown with one."""

    name: str


@dataclass
class Findings:
    """What the readers of a statement and of its definitions share."""

    by_name: set[Any] = field(default_factory=set)  # The functions that are not to be written out.
    written_out: set[Any] = field(default_factory=set)
    meanings: dict[str, Any] = field(default_factory=lambda: dict.fromkeys(glossary.NAMES))
    symbols: dict[Any, Symbol] = field(default_factory=dict)  # By function and sorts of argument.
    assumptions: list[Tree] = field(default_factory=list)
    routes: Counter[tuple[Place, ...]] = field(default_factory=Counter)  # To each one that is made.
    ratios: list[Tree] = field(default_factory=list)  # Those assumed to be defined.
    programs: list[Tree] = field(default_factory=list)  # That each run of code ends well.

    def name_for(self, function: Any, meaning: object, kind: type[str]) -> str:
        """A name has one meaning."""
        if is_ours(function):  # As the papers write MinLabErr.
            words = function.__name__.replace("<lambda>", "f").split("_")
            wanted = "".join(each.capitalize() for each in words)
        else:
            wanted = address_of(function)[0]
        chosen = primed([kind(wanted)], {k for k, m in self.meanings.items() if m != meaning})
        self.meanings[chosen] = meaning
        return chosen


@dataclass
class Reader(Statements):
    found: Findings = field(default_factory=Findings)

    def body(self, function: Any, values: dict[str, Value], **settings: Any) -> Value:
        syntax = source_of(function).syntax
        if not isinstance(syntax, ast.Lambda | ast.FunctionDef):
            raise NoNotationError(function.__name__)
        return self.entered(syntax, Frame(scope_of(function), **settings), values)

    def attempt(self, syntax: ast.expr, frame: Frame) -> Tree:
        """Only a call of named code on plain arguments fails in a citation just as in Python."""
        calls = [each for each in ast.walk(syntax) if isinstance(each, ast.Call)]
        callees = [self.value(each.func, frame) for each in calls]
        self.found.by_name |= {*callees[-1:]}
        made = self.tree(syntax, frame)
        is_plain = made.head == "call" and not any(each.parts for each in made.parts)
        require(is_plain and {*callees} <= {show, made.value.function}, ast.unparse(syntax))
        return call(glossary.ENDS, made, sort=TRUTH)

    def call(self, function: Value, /, *arguments: Value, **keywords: Value) -> Value:
        if isinstance(function, Local):
            return function.apply(*arguments, **keywords)
        if isinstance(function, partial) and function.func in primitives.METHODS.values():
            return function(*map(self._for_each_entry, arguments), **keywords)
        require(not isinstance(function, Tree | dict), "a call of a value")
        if function in (assume, defined, witness, show):
            return self._recorded(
                function, *inspect.signature(function).bind(*arguments, **keywords).args
            )
        if function is run:
            return self._ran(arguments[0], [*map(as_tree, arguments[1:])])
        if primitive := primitives.FUNCTIONS.get(function):
            try:
                return primitive(*map(self._for_each_entry, arguments), **keywords)
            except UNREADABLE:
                if function.__module__ != "builtins":  # One of Python's can still be named.
                    raise
        is_read = isinstance(function, FunctionType) or function in glossary.SYMBOLS
        if is_read and (made := self._worded(function, arguments, keywords)) is not None:
            return made
        require(is_ours(function) or address_of(function)[1], "a function that no file names")
        return self.named(function, arguments, keywords)

    def _worded(
        self, function: Any, arguments: Sequence[Value], keywords: dict[str, Value]
    ) -> Value:
        signature = inspect.signature(function, follow_wrapped=is_ours(function))
        given = signature.bind(*arguments, **keywords).arguments
        parameters = signature.parameters.values()
        values = {p.name: given[p.name] if p.name in given else _default(p) for p in parameters}
        return self._in_notation(function, values) or self._helper(function, values)

    def _for_each_entry(self, value: Value) -> Value:
        """A function that a primitive is given runs under its binder."""
        if not (isinstance(value, Local) or callable(value)):
            return value

        def apply(*given: Value) -> Value:
            with self.within(loops=1):
                return self.call(value, *given)

        return Local(apply, getattr(value, "variable", "x"), value)

    def _recorded(self, function: Any, *arguments: Value) -> Value:
        if function is show:
            return arguments[1].marked(*(Unit(each.value) for each in arguments[2:]))
        require(not (self.depth or self.is_defining), "an assumption that would be hidden")
        value, premise = as_tree(arguments[-1]), connected("∧", self.path)
        require(function is not defined or not is_a_guess(value), "a condition that may be None")
        if function is assume:
            self.found.assumptions += operands("∧", implication(premise, condition(value)))
        elif function is defined and (value.sort.is_partial or value.head in ("min", "max")):
            if value.sort.kind is not object:
                value = replace(value, sort=replace(value.sort, is_partial=False))
            if self.path:
                self.found.assumptions.append(
                    implication(premise, call(DEFINED, value, sort=TRUTH))
                )
            else:
                self.found.ratios.append(value)
        self.found.routes[self.route] += function is not witness
        return value

    def _in_notation(self, function: Any, values: dict[str, Value]) -> Tree | None:
        """An option that the notation leaves out must have its default."""
        if formula := glossary.FORMULAS.get(function):
            return formula(*glossary.fitting(function, values))
        symbol = glossary.SYMBOLS.get(function)
        if option := glossary.OPTIONS.get(function):
            parameter = inspect.signature(function).parameters[option[0]]
            if values[option[0]] == _default(parameter):
                values = {key: each for key, each in values.items() if key != option[0]}
            else:
                symbol = option[1]
        if not symbol:
            return None
        arguments = glossary.fitting(function, values)
        if function in glossary.WITH_EQUATIONS:
            return self._defined(function, dict(zip(values, arguments, strict=True)), symbol)
        key = function, symbol
        symbol = self.found.symbols.setdefault(
            key, replace(symbol, function=_taking(function, values))
        )
        return call(symbol, *arguments, sort=_returned_by(function))

    def _helper(self, function: Any, values: dict[str, Value]) -> Value:
        """None if it can only be named."""
        home = module_of(function)
        require(not home.startswith("roughcut_spec.vocabulary"), function.__name__)
        if library_of(function) or function in self.found.by_name or is_recursive(function):
            return None
        # A function, a condition, a string or None as an argument picks one of several definitions.
        are_data = all(
            isinstance(each, Tree) and each.sort.kind is not bool and each.head not in _SETTINGS
            for each in values.values()
        )
        is_short = home.startswith("roughcut_proofs.") or function in glossary.SPELT_OUT
        if are_data and not is_short:
            with suppress(*UNREADABLE):
                return self._defined(function, values)
        with suppress(*UNREADABLE):
            made = self.body(function, values)
            self.found.written_out.add(function)
            is_long = are_data and isinstance(made, Tree) and made.size > SHORT
            return self._defined(function, values) if is_long else made
        return None

    def _defined(self, function: Any, values: dict[str, Tree], known: Symbol | None = None) -> Tree:
        sorts = {key: replace(each.sort, extent="") for key, each in values.items()}
        if (key := (function, *sorts.values())) not in self.found.symbols:
            letters = Letters(keeps_names=not is_ours(function))
            parameters = {
                each: name(EQUIVALENCE, sort)
                if known and sort.kind is Partition
                else letters.parameter(each, sort)
                for each, sort in sorts.items()
            }
            inner = Reader(
                letters=letters, is_defining=True, open_calls=self.open_calls, found=self.found
            )
            body = as_tree(inner.body(function, dict(parameters), names_values=not known))
            require(body.sort.kind is not iter, "an iterator")
            (body,), where = letters.finished([body])
            text = [inline(each).text for each in [body, *where.values()]]
            symbol = known or Symbol(self.found.name_for(function, (function, text), Word))
            self.found.symbols[key] = replace(
                symbol,
                function=_taking(function, values),
                parameters=tuple(parameters.values()),
                body=body,
                where=where,
            )
        symbol = self.found.symbols[key]
        return call(symbol, *values.values(), sort=as_tree(symbol.body).sort)

    def named(self, function: Any, arguments: Sequence[Value], keywords: dict[str, Value]) -> Tree:
        """A function that the statement refers to, and does not define."""
        given = [*map(as_tree, arguments)]
        given += [Tree("keyword", (as_tree(v),), k, v.sort) for k, v in keywords.items()]
        require(all(each.sort.kind is not iter for each in given), "an iterator")
        is_exposed = any(
            e.sort.can_change and any(SHARED in p.marks for p in e.walk()) for e in given
        )
        require(
            not (is_exposed and may_change_its_arguments(function)), "a list that it could change"
        )
        # `f(list(A))` and `f(set(A))` would look alike.
        containers = [each.sort.kind for each in given if each.sort.entries]
        name = self.found.name_for(
            function, (function, containers), Word if is_ours(function) else Code
        )
        symbol = self.found.symbols.setdefault(
            name, Symbol(name, description(function, name), function)
        )
        notes = (
            _GIVEN_AS.format(each.sort.kind.__name__)
            for each in given
            if each.sort.convention == CUTS and each.sort.kind in (list, tuple, set)
        )
        return call(symbol, *given, sort=_returned_by(function)).marked(*notes)

    def _ran(self, program: Any, arguments: Sequence[Tree]) -> dict[str, Value]:
        """One of our loops, which gets lists of its own."""
        arrays, letters = inspect.signature(program).parameters, dict[Tree, Tree]()
        for array, each in zip(arrays, arguments, strict=True):
            if each.size > 4 and each not in letters:
                letters[each] = self.letters.let(Word(array), each)
        lists = [
            converted(e, list, replace(e.sort, kind=list, entries=(NUMBER,), is_input=True))
            if e.sort.entries
            else e
            for e in (letters.get(each, each) for each in arguments)
        ]
        result = self.named(program, lists, {})
        self.found.programs.append(call(glossary.SAFE, result, sort=TRUTH).marked(glossary.SAFELY))
        left = {}
        for place, array in enumerate(arrays):
            key = Code(f"{result.value.name}.{array}")
            gloss = f"`{key}` is the list `{array}` as `{result.value.name}` leaves it"
            symbol = Symbol(key, (gloss,), partial(_left_in, program, place))
            left[array] = call(symbol, *lists, sort=Sort(Row, (NUMBER,)))
        return {".result": result, ".results": result, ".arrays": left}


def _left_in(program: Any, place: int, *given: Any) -> Any:
    program(*given)
    return given[place]


def _default(parameter: inspect.Parameter) -> Value:
    return {} if parameter.kind is parameter.VAR_KEYWORD else imported(parameter.default)


def _taking(function: Any, names: Iterable[str]) -> Callable[..., Any]:
    """The function, with these parameters taken by position."""
    return lambda *given: function(**dict(zip(names, given, strict=True)))


def _returned_by(function: Any) -> Sort:
    if isinstance(function, type):
        return annotated(function) if function.__module__.startswith("roughcut") else UNKNOWN
    return (
        annotated(inspect.signature(function).return_annotation) if is_ours(function) else UNKNOWN
    )
