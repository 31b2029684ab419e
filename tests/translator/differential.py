"""Holds the formulas of a program to what CPython makes of it.

A program takes two lists of integers `a` and `b`, an integer `n` and a list of tags `t`. Where
Python raises an error, an obligation must fail. Where it returns, the formulas must give the same
value, unless an obligation fails that no verdict can waive.
"""

import linecache
import math
import sys
import warnings
from collections import Counter
from dataclasses import dataclass, fields, is_dataclass
from fractions import Fraction
from itertools import count
from textwrap import indent

import sample_module

from formula_meaning import Meaning
from roughcut_proofs.kernel.formulas import ARROW, BOOL, INT, is_function, variable
from roughcut_proofs.kernel.solver import GaveUpError
from roughcut_proofs.kernel.terms import Term, lift, term
from roughcut_proofs.translator.heap import frozen, new
from roughcut_proofs.translator.logic import fresh
from roughcut_proofs.translator.machine import Reading, machine
from roughcut_proofs.translator.sequences import derived
from roughcut_proofs.translator.translation import UnsupportedCodeError
from roughcut_proofs.translator.values import Listing, Opaque, Record, Union
from roughcut_proofs.verifier.inputs import Tags
from roughcut_proofs.verifier.translating import translated
from roughcut_spec import Row
from roughcut_spec.vocabulary.rows import UnknownSizeError

TAGS = Tags("IOB2", ["X", "X-Y"])
ANY_SIZE = {
    "terms": Reading(),
    "wrapping": Reading(wraps=True),
    "unchained": Reading(chains=False, wraps=True),
    "invariants": Reading(summarises=False, wraps=True),
}
UNROLLED = Reading(wraps=True, rounds=5)
POSITIONS = *range(40), -1  # At which an obligation about any position is tried.
MOST_LINES = 20_000  # After so many, a program counts as endless, if an obligation fails too.

_numbers = count()


class MismatchError(AssertionError):
    pass


class EndlessError(BaseException):
    pass


def program_of(body, before=""):
    """A function from its body or from an expression, among the names of `sample_module`."""
    if not body.rpartition("\n")[2].startswith("return"):
        *earlier, last = body.split("\n")
        body = "\n".join([*earlier, f"return {last}"])
    source = f"{before}\ndef program(a, b, n, t):\n{indent(body, '    ')}\n"
    name, scope = f"<program {next(_numbers)}>", vars(sample_module) | {"__name__": "program"}
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
        exec(compile(source, name, "exec"), scope)
    return scope["program"]


def random_inputs(random, sizes=None):
    a, b, t = sizes or [random.choice([0, 1, 2, 3, 3, 4, 5]) for _ in "abt"]
    return {
        "a": random.choices(range(-2, 5), k=a),
        "b": random.choices(range(4), k=b),
        "n": random.randint(-2, 4),
        "t": random.choices(TAGS.tags, k=t),
    }


def in_python(program, inputs, most_lines):
    """Its value, or the error that it raises."""
    lines = count()

    def counting(frame, *_):
        if next(lines) > most_lines:
            raise EndlessError
        return counting if frame.f_code.co_filename.startswith("<program") else None

    before = sys.gettrace()
    sys.settrace(counting)
    try:
        return program(*(each if type(each) is int else list(each) for each in inputs.values()))
    except (Exception, EndlessError) as error:
        return error
    finally:
        sys.settrace(before)


def keep(value):
    """Stands for a model that hands the program's value to the test."""


class Translation:
    """For lists of any length, or of these `sizes`, or for these `plain` inputs alone."""

    def __init__(self, program, reading, sizes=None, plain=None):
        self.program, self.reading, self.sizes, self.plain = program, reading, sizes, plain

        def text(a, b, n, t):
            keep(program(a, b, n, t))
            return True

        home = program.__code__.co_filename
        self.statement = translated(text, self.inputs, reading, models={keep: self.keep}, home=home)

    def keep(self, value):
        self.value, self.within = frozen(value), machine().within

    def inputs(self):
        state = machine()
        if self.plain:
            loaded = {name: state.load(each) for name, each in self.plain.items()}
            return {name: each if name == "n" else new(each) for name, each in loaded.items()}
        sizes = self.sizes or [state.at_least(term(variable(f"#{x}", INT)), 0) for x in "abt"]
        a, b, t = (term(variable(name, ARROW + INT)) for name in "abt")
        entries = a, b, lambda at: TAGS.tag(t(at))
        lists = {x: new(derived(*pair)) for x, *pair in zip("abt", sizes, entries, strict=True)}
        return lists | {"n": term(variable("n", INT))}

    def compare(self, inputs):
        """Says how the two agree, or raises."""
        run = _Replay(self, inputs)
        try:
            run.follow(self.statement.run.heads)
        except EndlessError:
            run.unmet["the loop ends"] = False
        expected = in_python(self.program, inputs, MOST_LINES * (1 if run.unmet else 100))
        if isinstance(expected, BaseException):
            if run.unmet:
                return "error foreseen"
            raise MismatchError(f"Python raises {expected!r} on {inputs}, but no obligation fails")
        if not all(run.unmet.values()):
            return f"too careful: {[*run.unmet]} on {inputs}"
        meaning = Meaning(run.known)
        if not (hasattr(self, "value") and meaning(lift(self.statement.run.finished))):
            raise MismatchError(f"Python returns on {inputs}, but the formulas end: {run.unmet}")
        found = self.within(_plain, self.value, meaning)
        if not _is_same(found, expected):
            raise MismatchError(f"Python gives {expected} on {inputs}, but the formulas {found}")
        return f"too careful: {[*run.unmet]} on {inputs}" if run.unmet else "same value"


class _Open(Exception):  # noqa: N818
    """The value of this variable is needed."""


class _Partial(Meaning):
    def of_variable(self, node):
        if node in self.known:
            return self.known[node]
        if self.outer:
            return self.outer.of_variable(node)
        raise _Open(node)


class _Replay:
    """Takes the unknowns of each loop through the values that its edges give them."""

    def __init__(self, translation, inputs):
        self.statement, self.unmet, self.rounds = translation.statement, {}, count()
        self.known = {variable("n", INT): inputs["n"]}
        for name in "abt":
            entries = map(TAGS.tags.index, inputs[name]) if name == "t" else inputs[name]
            self.known[variable(f"#{name}", INT)] = len(inputs[name])
            self.known[variable(name, ARROW + INT)] = _array(dict(enumerate(entries)))
        for head in self.statement.run.heads:
            self.known |= {head.holds: False} | {e: _constant(e.sort, 0) for e in head.unknowns}

    def follow(self, heads):
        if not heads:
            return self.check()
        head, *later = heads
        self.known[head.holds] = False
        if not self.take(head, head.entry):
            return self.follow(later)
        self.follow(later)
        while self.take(head, head.again):
            if next(self.rounds) > 1000:
                raise EndlessError
            self.follow(later)
        return None

    def take(self, head, edge):
        meaning = Meaning(dict(self.known))
        if is_taken := meaning(edge.reached):
            self.known |= {each: meaning(edge.values[each]) for each in head.unknowns}
            self.known[head.holds] = True
        return is_taken

    def check(self):
        """Notes each obligation that fails, and whether "wherever it has a value" waives it."""
        meaning, statement = _Partial(dict(self.known)), self.statement
        for each in *statement.requirements, *statement.run.checks:
            is_waived = getattr(each, "is_error", False)
            if self.unmet.get(each.description, True) and _can_fail(lift(each.condition), meaning):
                self.unmet[each.description] = is_waived


def _can_fail(condition, meaning):
    try:
        return not meaning(condition)
    except _Open as needed:
        (node,) = needed.args
    values = (False, True) if node.sort == BOOL else (0, 1) if is_function(node) else POSITIONS
    trials = (_Partial({node: _constant(node.sort, each)}, outer=meaning) for each in values)
    return any(_can_fail(condition, trial) for trial in trials)


def _array(entries):
    return lambda index: entries.get(index, 3)


def _constant(sort, value):
    return (lambda _: _constant(sort.partition("->")[2], value)) if "->" in sort else value


def _plain(value, meaning):
    match value:
        case Term():
            return meaning(value.node)
        case Union():
            (option,) = (each for guard, each in value.options if meaning(lift(guard)))
            return _plain(option, meaning)
        case tuple():
            return tuple(_plain(each, meaning) for each in value)
        case Record():
            return value.kind, {name: _plain(each, meaning) for name, each in value.fields.items()}
        case Listing():
            size, index = _plain(value.positions, meaning), fresh()
            if value.items is not None:
                entries = [_plain(each, meaning) for each in value.items]
            else:
                entry = value.at(index) if size > 0 else None
                places = (Meaning(meaning.known | {index.node: at}) for at in range(size))
                entries = [_plain(entry, place) for place in places]
            _require_order(value, entries)
            return "".join(entries) if value.kind is str else _KINDS[value.kind](entries)
    return value


_KINDS = {list: list, Row: list, range: list, tuple: tuple}


def _require_order(items, entries):
    """What the translator takes itself to know of a list must be so."""
    is_distinct = all(each not in entries[:at] for at, each in enumerate(entries))
    if (
        (items.order.is_distinct and not is_distinct)
        or (items.order.is_rising and not (is_distinct and entries == sorted(entries)))
        or (items.most is not None and len(entries) > items.most)
    ):
        raise MismatchError(f"{entries} is taken for {items.order}, of at most {items.most}")
    if not items.order.is_known:
        entries[:] = [_Shuffled(each, list(entries)) for each in entries]


@dataclass
class _Shuffled:
    """An entry of a list whose order is not known."""

    value: object
    among: list


def _is_same(found, expected):
    if type(found) is Opaque:  # Any use of it would be refused.
        return True
    if is_dataclass(expected):
        parts = {each.name: getattr(expected, each.name) for each in fields(expected)}
        return found[0] is type(expected) and all(_is_same(found[1][n], parts[n]) for n in parts)
    if isinstance(expected, list | tuple | range | Row):
        kind = tuple if isinstance(expected, tuple) else list
        if type(found) is not kind or len(found) != len(expected):
            return False
        if found and type(found[0]) is _Shuffled:
            return sorted(found[0].among, key=repr) == sorted(expected, key=repr)
        return all(map(_is_same, found, expected))
    if type(expected) is float and type(found) in (int, Fraction):
        return math.isclose(found, expected, abs_tol=1e-12)
    return found == expected and (type(found) is bool) == (type(expected) is bool)


def translations(program, random):
    """Under each reading, with inputs to try. A refusal comes in place of its translation."""
    sizes, plain = [random.randint(0, 3) for _ in "abt"], random_inputs(random)
    ways = {name: (reading, None, None) for name, reading in ANY_SIZE.items()}
    ways |= {"unrolled": (UNROLLED, sizes, None), "plain": (Reading(rounds=0), None, plain)}
    for name, (reading, sizes, plain) in ways.items():
        try:
            yield name, Translation(program, reading, sizes, plain)
        except (UnsupportedCodeError, UnknownSizeError, GaveUpError) as refusal:
            yield name, refusal


def examine(program, random, instances=4):
    """Counts how each comparison came out, by reading."""
    seen = Counter()
    for name, found in translations(program, random):
        if isinstance(found, Exception):
            seen[name, f"refused: {found}"] += 1
            continue
        tried = (random_inputs(random, found.sizes) for _ in range(instances))
        for inputs in [found.plain] if found.plain else tried:
            try:
                seen[name, found.compare(inputs)] += 1
            except MismatchError as mismatch:
                raise MismatchError(f"read as {name}: {mismatch}") from None
    return seen
