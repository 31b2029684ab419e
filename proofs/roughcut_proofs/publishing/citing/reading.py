"""A claim's function as mathematics: what it assumes, what it concludes, and what it calls."""

import ast
import inspect
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, is_dataclass, replace
from types import FunctionType
from typing import Any
from warnings import warn

from roughcut_spec import Segmentation

from ...translator.source import module_of, scope_of, source_of
from ...verifier.statements import assume, defined, show, witness
from ..mentions import resolved
from .blocks import UNREADABLE, Blocks, shared_in
from .digests import is_a_definition, referents
from .evaluating import Evaluator, Set, Symbol
from .expressions import Frame, Place
from .glossary import AS_LISTS, FUNCTIONS, SAFELY, SPELT_OUT, SYMBOLS, applied, by_position, member
from .layout import inline
from .libraries import description, is_ours, library_of
from .primitives import METHODS, primitive
from .scopes import Each, Scope, Value, sort_of
from .trees import (
    CONDITIONS,
    UNDEFINED,
    Code,
    NoNotationError,
    Tree,
    Word,
    call,
    connected,
    constant,
    implication,
    node,
    operands,
)
from .values import Local, Method, imported

SHORT = 50
"""Nodes up to which a helper of ours is written out in place, and not defined."""
LARGEST = 250
"""Nodes in one formula. Nobody reads more, and nested helpers could double it many times."""


class _AssumesError(Exception):
    """A helper makes an assumption, which its name would hide."""


@dataclass
class Findings:
    """What the readers of a statement and of its definitions share."""

    symbols: dict[str, Symbol] = field(default_factory=lambda: dict(SYMBOLS))
    by_name: set[Any] = field(default_factory=set)  # The functions that are not to be written out.
    names: dict[Any, str] = field(default_factory=dict)
    functions: dict[str, Any] = field(default_factory=dict)  # Behind each definition's name.
    sorts: dict[Any, list[Any]] = field(default_factory=dict)  # Of each definition's arguments.
    open_calls: list[Any] = field(default_factory=list)
    assumptions: list[Tree] = field(default_factory=list)
    ratios: list[Tree] = field(default_factory=list)  # Those assumed to be defined.
    programs: list[Tree] = field(default_factory=list)  # That each run of code ends well.
    sides: dict[Any, dict[Place, list[Tree]]] = field(default_factory=dict)
    units: dict[Tree, str] = field(default_factory=dict)


@dataclass
class Reader(Blocks):
    found: Findings = field(default_factory=Findings)

    def local(self, function: Value) -> Local:
        return (
            function if isinstance(function, Local) else Local(lambda *a: self.call(function, *a))
        )

    def attempt(self, syntax: ast.expr, frame: Frame) -> Tree:
        """Only a call of named code on plain arguments fails in a citation just as in Python."""
        *_, innermost = (None, *(each for each in ast.walk(syntax) if isinstance(each, ast.Call)))
        if innermost:
            self.found.by_name.add(self.value(innermost.func, frame))
        made = self.tree(self.value(syntax, frame))
        if not isinstance(made.value, Code) or any(each.parts for each in made.parts):
            raise NoNotationError(ast.unparse(syntax))
        return call("Ends", made)

    def may_assume(self, syntax: ast.AST, frame: Frame) -> bool:
        """Whether the code could add to what a claim says other than by its value."""
        names = (each for each in ast.walk(syntax) if isinstance(each, ast.Name | ast.Attribute))
        values = (frame.names.get(getattr(e, "id", ""), resolved(e, frame.outside)) for e in names)
        return any(getattr(each, "assumes", None) or can_assume(each) for each in values)

    def is_remark(self, syntax: ast.expr, frame: Frame) -> bool:
        called = self.value(syntax.func, frame) if isinstance(syntax, ast.Call) else None
        return isinstance(syntax, ast.Constant) or called in (witness, show, print, warn)

    def closure(self, syntax: ast.Lambda | ast.FunctionDef, frame: Frame) -> Local:
        given = syntax.args
        if given.vararg or given.kwarg or given.kwonlyargs or given.posonlyargs:
            raise NoNotationError("an inner function with unusual parameters")
        if any(self.may_assume(each, frame) for each in given.args):
            raise NoNotationError("an annotation that makes an assumption")
        names = [each.arg for each in given.args]
        defaults = [self.value(each, frame) for each in given.defaults]

        def apply(*values: Value, **keywords: Value) -> Value:
            known = dict(zip(names[::-1], defaults[::-1], strict=False))
            known |= dict(zip(names, values, strict=False)) | keywords
            return self._entered(syntax, replace(frame, names_values=False), known)

        return Local(apply, names[0] if names else "x", self.may_assume(syntax, frame))

    def body(self, function: Any, values: dict[str, Value], *, names_values: bool = False) -> Value:
        syntax = source_of(function).syntax
        if not isinstance(syntax, ast.Lambda | ast.FunctionDef):
            raise NoNotationError(function.__name__)
        is_probed = not self.is_defining and not module_of(function).startswith("roughcut_spec.")
        sides = self.found.sides.setdefault(function, {}) if is_probed else None
        return self._entered(syntax, Frame(scope_of(function), {}, sides, names_values), values)

    def _entered(
        self, syntax: ast.Lambda | ast.FunctionDef, frame: Frame, values: dict[str, Value]
    ) -> Value:
        if self.found.open_calls.count(syntax) > 2:
            raise NoNotationError("a recursion")
        self.found.open_calls.append(syntax)
        try:
            frame = replace(frame, shared=shared_in(syntax) | frame.names.keys())
            frame = frame.knowing({name: self.scope.hold(each) for name, each in values.items()})
            lines = syntax.body if isinstance(syntax.body, list) else [ast.Return(syntax.body)]
            result = self.returned([*lines], frame)
        finally:
            self.found.open_calls.pop()
        if isinstance(result, Tree) and result.size > LARGEST:
            raise NoNotationError("too long to read")
        return result

    def call(self, function: Value, /, *arguments: Value, **keywords: Value) -> Value:
        if isinstance(function, Local):
            return function.apply(*arguments, **keywords)
        if isinstance(function, Method):
            return METHODS[function.name](self, function.owner, *arguments, **keywords)
        if function in (assume, defined, witness, show):
            return self._recorded(function, *arguments, *keywords.values())
        if known := primitive(function):
            return known(self, *arguments, **keywords)
        if _is_a_run(function):
            labels = keywords.get("labels", ())
            return self._ran(
                arguments[0], [*map(self.tree, (*arguments[1:], *labels))], function.__name__
            )
        is_record = _is_a_record(function)
        if not (isinstance(function, FunctionType) or is_record):
            return self.named(function, arguments, keywords)
        given = inspect.signature(function, follow_wrapped=is_ours(function)).bind(
            *arguments, **keywords
        )
        passed = dict(given.arguments)
        values = {
            name: _gathered(each, passed)
            if name in passed or each.default is each.empty
            else imported(each.default)
            for name, each in given.signature.parameters.items()
        }
        defaults = {p.name: imported(p.default) for p in given.signature.parameters.values()}
        notation = FUNCTIONS.get(function)
        while notation:
            shown, hidden = list(values)[: notation.arity], list(values)[notation.arity :]
            if all(values[name] == defaults[name] for name in hidden):
                made = applied(notation, [self.tree(values[name]) for name in shown])
                return replace(made, is_partial=_may_be_none(function))
            notation = notation.with_option
        if is_record:
            return Tree("as record", (node("tuple", *map(self.tree, values.values())),), function)
        made = self._helper(function, values)
        return self.named(function, arguments, keywords) if made is None else made

    def attribute(self, owner: Tree, sample: object, name: str) -> Value:
        """One that the glossary lacks. A record that the statement makes is a tuple there."""
        names = [*getattr(sample, "_fields", getattr(sample, "__dataclass_fields__", ()))]
        if name in names and (
            owner.head == "as record" or not type(sample).__module__.startswith("roughcut_spec")
        ):
            return self.entry(
                owner.parts[0] if owner.head == "as record" else owner, constant(names.index(name))
            )
        key = self._name(name, name, Code)
        gloss = (f"`{key}` is the attribute `{name}` of a `{type(sample).__name__}`",)
        self.found.symbols[key] = Symbol(member(name), gloss=gloss)
        if callable(getattr(sample, name)):
            return Local(lambda *others: call(key, owner, *map(self.tree, others)))
        return call(key, owner)

    def _recorded(self, function: Any, *arguments: Value) -> Value:
        if function is show:
            if arguments[2:] and isinstance(arguments[1], Tree):
                self.found.units[arguments[1]] = arguments[2].value
            return arguments[1]
        if self.is_defining:
            raise _AssumesError
        if self.scope.ranges:
            raise NoNotationError("an assumption under a quantifier")
        value, premise = arguments[-1], connected("∧", self.path)
        if function is assume:
            self.found.assumptions += operands("∧", implication(premise, self.condition(value)))
        elif function is defined and isinstance(value, Tree) and value.is_partial:
            value = replace(value, is_partial=False)
            if self.path:
                self.found.assumptions.append(implication(premise, call("Defined", value)))
            else:
                self.found.ratios.append(value)
        return value

    def _helper(self, function: Any, values: dict[str, Value]) -> Value:
        """Written out in place, or defined. None if it can only be named."""
        home = module_of(function).partition(".")[0] if isinstance(function, FunctionType) else ""
        is_readable = home and not library_of(function) and function not in self.found.by_name
        source = inspect.unwrap(function) if is_ours(function) else function
        if home and module_of(source).startswith("roughcut_spec.vocabulary"):
            raise NoNotationError(function.__name__)
        is_plain = all(map(_is_data, values.values()))
        if is_readable and (home == "roughcut_proofs" or function in SPELT_OUT):
            with suppress(*UNREADABLE):
                made = self.body(source, values)
                if not (is_plain and isinstance(made, Tree) and made.size > SHORT):
                    return made
        if is_readable and is_plain:
            try:
                return self._defined(function, source, values)
            except _AssumesError:
                if self.is_defining:
                    raise
            except UNREADABLE:
                is_readable = function not in self.found.by_name
        if is_readable:
            with suppress(*UNREADABLE):
                made = self.body(source, values)
                parts = self.tree(made).walk() if isinstance(made, Tree | Each) else ()
                if all(each.head != "++" for each in parts):
                    return made
        return None

    def _name(self, function: Any, key: object, kind: type[str]) -> str:
        if key not in self.found.names:
            chosen = getattr(function, "__name__", str(function)).replace("<lambda>", "f")
            if is_ours(function):  # As the papers write MinLabErr.
                chosen = "".join(each.capitalize() for each in chosen.split("_"))
            while {chosen, chosen + "_" * (chosen != "f")} & {
                *self.found.symbols,
                *self.found.names.values(),
                "min",
                "max",
            }:
                chosen += "′"
            self.found.names[key] = kind(chosen)
        return self.found.names[key]

    def _sort_in_full(self, tree: Tree) -> tuple[object, ...]:
        """All that the wording of a definition may rely on."""
        sample, entries = self.scope.sample(tree), self.sort_of_entries(tree)
        return tree.cast, tree.is_partial, sort_of(sample), isinstance(sample, Set), entries

    def _defined(self, function: Any, source: Any, values: dict[str, Value]) -> Tree:
        arguments, symbols = [*map(self.tree, values.values())], self.found.symbols
        if function in self.found.open_calls:
            self.found.by_name.add(function)
            raise NoNotationError("a recursion")
        sorts = [*map(self._sort_in_full, arguments)]
        if self.found.sorts.setdefault(function, sorts) != sorts:
            raise NoNotationError("a definition that was written for other sorts of value")
        if (name := self.found.names.get(function)) not in symbols or not name:
            samples = [each for _, each in self.scope.samples(node("tuple", *arguments))]
            scope = Scope([], keeps_names=not is_ours(function))
            letters = {
                each: scope.letter(each, samples[0][n] if samples else None).like(tree)
                for n, (each, tree) in enumerate(zip(values, arguments, strict=True))
            }
            names = [each.value for each in letters.values()]
            scope.worlds = [(Evaluator(symbols), dict(zip(names, s, strict=True))) for s in samples]
            inner = Reader(scope, found=self.found, is_defining=True)
            self.found.open_calls.append(function)
            try:
                body = inner.tree(inner.body(source, dict(letters), names_values=True))
            finally:
                self.found.open_calls.pop()
            where = used(scope.where, [body])
            self.require(any(scope.samples(body)), "a definition that has no value")
            if function in self.found.by_name or not all(map(is_written, [body, *where.values()])):
                raise NoNotationError(function.__name__)
            name = self._name(function, function, Word)
            symbols[name] = Symbol(
                by_position(function, range(len(values))), tuple(letters.values()), body, where
            )
            self.found.functions[name] = function
        body = symbols[name].body or UNDEFINED
        return call(name, *arguments).like(body)

    def named(self, function: Any, arguments: Sequence[Value], keywords: dict[str, Value]) -> Tree:
        """A function that the statement refers to, and does not define."""
        self.require(not can_assume(function), "a name that would hide an assumption")
        name = self._name(function, (function, "code"), Word if is_ours(function) else Code)
        self.found.symbols[name] = Symbol(function, gloss=description(function, name))
        given = [*map(self.tree, arguments)]
        takes_cuts = any(e.cast is list and self.scope.kind(e) is Segmentation for e in given)
        for key, value in keywords.items():
            given.append(node("keyword", Tree("name", value=Code(key)), self.tree(value)))
        made = call(name, *given).noting(*[AS_LISTS] * takes_cuts)
        return replace(made, is_partial=_may_be_none(function))

    def _ran(self, program: Any, arguments: Sequence[Tree], how: str) -> Value:
        lists = [
            replace(e, cast=list) if isinstance(self.scope.sample(e), tuple | frozenset) else e
            for e in arguments
        ]
        letters: dict[Tree, Tree] = {}
        for array, each in zip(inspect.signature(program).parameters, lists, strict=True):
            if each.size > 4 and each not in letters:
                letters[each] = self.scope.let(Word(array), each)
        lists = [letters.get(each, each) for each in lists]
        result = self.named(program, lists, {})
        name = result.value
        ending = call("Safe", result).noting(SAFELY) if how == "run" else call("Ends", result)
        self.found.programs.append(ending)
        arrays = {}
        for place, array in enumerate(inspect.signature(program).parameters):
            arrays[constant(array)] = call(key := Code(f"{name}.{array}"), *lists)
            gloss = f"`{key}` is the list `{array}` as `{name}` leaves it"
            self.found.symbols[key] = Symbol(_left_in(program, place), gloss=(gloss,))
        return {constant("result"): result, constant("results"): result, constant("arrays"): arrays}


def _is_a_record(function: Any) -> bool:
    """A user's dataclass may change its fields, or leave some out of a comparison."""
    if is_dataclass(function):
        return function.__module__.startswith("roughcut")
    return hasattr(function, "_fields") and function.__eq__ is tuple.__eq__


def _is_a_run(function: object) -> bool:
    is_machinery = str(getattr(function, "__module__", "")).startswith("roughcut_proofs.")
    return is_machinery and getattr(function, "__name__", "") in ("run", "call")


def _left_in(program: Any, place: int) -> Callable[..., Any]:
    return lambda *given: (program(*given), given[place])[1]


def _gathered(parameter: inspect.Parameter, passed: dict[str, Value]) -> Value:
    if parameter.kind is parameter.VAR_KEYWORD:
        return {constant(key): value for key, value in passed.get(parameter.name, {}).items()}
    return passed.get(parameter.name, ())


def _is_data(value: Value) -> bool:
    """A function, a condition, a string or None as an argument picks one of several definitions."""
    if isinstance(value, Tree):
        return value.head not in (*CONDITIONS, "text") and value != UNDEFINED
    return all(map(_is_data, value)) if isinstance(value, tuple) else hasattr(value, "open")


def _may_be_none(function: Any) -> bool:
    """Nothing checks the annotations of code that is not ours."""
    return not is_ours(function) or "None" in str(inspect.signature(function).return_annotation)


def is_written(tree: Tree) -> bool:
    try:
        return bool(inline(tree)) and not any(each.startswith("#") for each in tree.names)
    except SyntaxError:
        return False


def used(where: dict[str, Tree], trees: Sequence[Tree]) -> dict[str, Tree]:
    """The named values that the trees need, directly or not."""
    needed = set[str]().union(*(tree.names for tree in trees))
    for name, tree in reversed(where.items()):
        needed |= tree.names if name in needed else set()
    return {name: tree for name, tree in where.items() if name in needed}


def can_assume(value: object) -> bool:
    under, seen = [value], {id(value)}
    for each in under:
        if each is assume or each is defined or _is_a_run(each):
            return True
        new = {id(inner): inner for inner in _reached(each) if id(inner) not in seen}
        under += new.values()
        seen |= new.keys()
    return False


def _reached(value: Any) -> Iterable[Any]:
    """Through functions, classes and wrappers. The spec and Python's library never assume."""
    if isinstance(value, FunctionType):
        is_read = is_a_definition(value) and not module_of(value).startswith("roughcut_spec.")
        return referents(value) if is_read else ()
    if isinstance(value, type):
        is_pythons = value.__module__.partition(".")[0] in sys.stdlib_module_names
        is_read = not (is_pythons or value.__module__.startswith("roughcut") or library_of(value))
        return (*vars(value).values(), *value.__bases__) if is_read else ()
    held = "__wrapped__", "__func__", "func", "fget"
    return type(value), *(getattr(value, each, None) for each in held)
