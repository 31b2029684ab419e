"""A claim in mathematics, which is given out only if it agrees with the claim's own Python."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache
from inspect import signature
from random import Random
from typing import Any

from ...translator.source import source_of
from ...verifier.claim import Claim, Origin
from ..snippets import with_closure_named
from .agreement import QUICK, THOROUGH, Formulas, Instance, drawn, require_agreement, world_of
from .comparisons import compared, in_words
from .digests import definitions_under, referents
from .evaluating import Evaluator, MismatchError, Symbol
from .glossary import ENTRIES
from .layout import inline
from .notation import Math, Phrase, joined, listed
from .papers import Paper
from .parameters import Given, Parameters, introduced
from .phrases import code_line
from .reading import Findings, Reader, can_assume, description, is_written, library_of, used
from .scopes import Scope
from .trees import (
    NoNotationError,
    Tree,
    call,
    connected,
    constant,
    name,
    operands,
)
from .wording import all_said, definition, equation, notes_on, said, spoken_in


@dataclass(frozen=True)
class Statement:
    """For all that is `given`, the `assumptions` imply the `conclusion`."""

    given: list[Given]
    assumptions: list[Phrase]
    conclusion: Phrase
    abbreviations: list[Phrase] = field(default_factory=list)
    definitions: dict[str, list[Phrase]] = field(default_factory=dict)  # The lines of each.
    glosses: list[Phrase] = field(default_factory=list)
    glosses_of_definitions: list[Phrase] = field(default_factory=list)
    papers: list[Paper] = field(default_factory=list)  # Those whose notation it uses.
    code: list[Math] = field(default_factory=list)  # For a claim that is quoted.


def parameters_of(
    claim: Claim, *, as_code: bool = False
) -> tuple[Parameters, Scope, list[Instance]]:
    random = Random(0)
    samples = [drawn(claim, random, size, 3) for size in (4, 5, 4, 6, 3, 2, 7, 3)]
    scope = Scope([], keeps_names=claim.origin is Origin.USER and not claim.cell)
    return introduced(claim, scope, None if as_code else samples[0][0]), scope, samples


def read(claim: Claim, by_name: Iterable[object] = ()) -> tuple[Formulas, Findings]:
    """As yet unchecked."""
    parameters, scope, samples = parameters_of(claim)
    found = Findings(by_name={*by_name})
    scope.worlds = [(Evaluator(found.symbols), world_of(parameters.letters, s)) for s in samples]
    reader, values = (
        Reader(scope, dict(parameters.known), found=found),
        dict[str, Any](parameters.letters),
    )
    for each in signature(claim.text).parameters.values():
        if each.kind is each.VAR_KEYWORD:
            others = values.keys() - signature(claim.text).parameters.keys()
            values[each.name] = {constant(key): values.pop(key) for key in sorted(others)}
    if claim.comparison:
        value = compared(reader, claim, parameters.letters)
    else:
        value = reader.condition(reader.body(claim.text, values, names_values=True))
    letters = {tree: name(letter) for letter, tree in scope.where.items()}
    ratios = (call("Defined", letters.get(each, each)) for each in found.ratios)
    assumptions = list(dict.fromkeys([*found.assumptions, *ratios]))
    conclusion = connected("∧", [*found.programs, value])
    where = used(scope.where, [*assumptions, conclusion])
    stated = [*where.values(), *assumptions, conclusion]
    if not all(map(is_written, stated)):
        raise NoNotationError("an operation on sequences")
    if any(e.value == ("=",) and len({*e.parts}) == 1 for e in operands("∧", conclusion)):
        raise NoNotationError("what the claim compares looks the same on both sides")
    symbols = dict(_symbols_in(stated, found.symbols))
    units = {letters.get(tree, tree): unit for tree, unit in found.units.items()}
    return Formulas(
        parameters.letters, where, assumptions, conclusion, symbols, found.sides, units
    ), found


def _symbols_in(trees: Iterable[Tree], symbols: dict[str, Symbol]) -> Iterator[tuple[str, Symbol]]:
    for each in (inner for tree in trees for inner in tree.walk()):
        if each.head == "call" and (symbol := symbols.get(each.value)):
            yield from _symbols_in([*symbol.where.values(), *filter(None, [symbol.body])], symbols)
            yield next(key for key in symbols if key == each.value), symbol


def checked(claim: Claim, known: Sequence[Instance] = (), effort: int = THOROUGH) -> Formulas:
    """A helper whose definition fails the check is named instead."""
    by_name: list[object] = []
    while True:
        formulas, found = read(claim, by_name)
        try:
            require_agreement(claim, formulas, known, effort)
        except MismatchError as error:
            if (function := found.functions.get(str(error))) is None:
                raise
            by_name.append(function)
        else:
            return formulas


def formulas_of(claim: Claim, known: Sequence[Instance] = (), effort: int = 0) -> Formulas | None:
    """None if the claim has no notation, or if that does not pass the check.

    Unless more is asked for, our own claims get a quick check, since a report cites them all.
    """
    try:
        return checked(claim, known, effort or (THOROUGH if claim.origin is Origin.USER else QUICK))
    except Exception:  # Whatever went wrong, quoting the code is right.
        return None


usual_formulas = cache(formulas_of)


def statement_of(claim: Claim) -> Statement | None:
    formulas = usual_formulas(claim)
    return worded(claim, formulas) if formulas else None


def formulas_for(claim: Claim, known: Sequence[Instance], effort: int) -> Formulas | None:
    """The solver's cases may be the only ones that meet the assumptions, or break the claim."""
    if not effort and (formulas := usual_formulas(claim)):
        with suppress(MismatchError):
            if known:
                require_agreement(claim, formulas, known, effort=0)
            return formulas
    return formulas_of(claim, known, effort)


def worded(claim: Claim, formulas: Formulas) -> Statement:
    ratios = [each for each in formulas.assumptions if each.value == "Defined"]
    conditions = [each for each in formulas.assumptions if each not in ratios]
    assumptions = [*map(said, conditions)]
    if ratios:
        names = listed((inline(each.parts[0]),) for each in ratios)
        assumptions.append((*names, " are defined" if ratios[1:] else " is defined"))
    own = {name: s for name, s in formulas.symbols.items() if s.body and name not in ENTRIES}
    conclusions = operands("∧", formulas.conclusion)
    spoken = [each for tree in [*formulas.assumptions, *conclusions] for each in spoken_in(tree)]
    bodies = [tree for s in own.values() for tree in [s.body, *s.where.values()] if tree]
    notes = list(notes_on(formulas.printed, formulas.symbols, spoken))
    return Statement(
        parameters_of(claim)[0].given,
        assumptions,
        all_said(conclusions),
        [(equation(name(letter), tree, inline),) for letter, tree in formulas.where.items()],
        {key: definition(key, symbol) for key, symbol in own.items()},
        list(dict.fromkeys(each for each in notes if not isinstance(each, Paper))),
        [each for each in notes_on(bodies, formulas.symbols, []) if not isinstance(each, Paper)],
        list(dict.fromkeys(each for each in notes if isinstance(each, Paper))),
    )


def quoted(claim: Claim) -> Statement:
    """For a claim that cannot be given in mathematics: its function, as it was decided."""
    given = parameters_of(claim, as_code=True)[0].given
    if claim.comparison:
        conclusion, glosses = in_words(claim)
        return Statement(given, [], conclusion, glosses=glosses)
    syntax: Any = deepcopy(source_of(claim.text).syntax)
    if isinstance(syntax, ast.Lambda):
        syntax = ast.parse(
            f"def claim({ast.unparse(syntax.args)}): return {ast.unparse(syntax.body)}"
        ).body[0]
    syntax.decorator_list, syntax.returns = [], None
    syntax.body = syntax.body[bool(ast.get_docstring(syntax)) :]
    if not helpers_assume(claim):  # Then a witness adds nothing, unless it names `defined`.
        idle = r"witness\((?!.*\b(assume|defined)\b)(?!.*:=)"
        has_inner = any(isinstance(each, ast.FunctionDef) for each in syntax.body)
        syntax.body = [e for e in syntax.body if has_inner or not re.match(idle, ast.unparse(e))]
    for each in ast.iter_child_nodes(syntax.args):
        vars(each)["annotation"] = None
    lines = with_closure_named(claim, ast.unparse(syntax)).splitlines()
    return Statement(
        given,
        [],
        (f"the function `{syntax.name}` below returns true wherever its assumptions hold",),
        glosses=[description(each, each.__name__) for each in _libraries_under(claim)],
        code=[code_line(each) for each in lines if each],
    )


def _libraries_under(claim: Claim) -> list[Any]:
    return [*dict.fromkeys(e for e in referents(claim.text) if callable(e) and library_of(e))]


def helpers_assume(claim: Claim) -> bool:
    """Whether something that the claim's text calls could make an assumption."""
    return any(map(can_assume, definitions_under(claim)))


def clauses(statement: Statement, verbs: tuple[str, str]) -> list[Phrase]:
    """What each variable is, with the verb for one or for several."""
    return [
        (*listed((each,) for each in given.letters), verbs[len(given.letters) > 1], *given.noun)
        for given in statement.given
    ]


def defining(definitions: Iterable[list[Phrase]]) -> list[Phrase]:
    lines = [line for each in definitions for line in each]
    ends = ["." if n == len(lines) else "," for n in range(1, len(lines) + 1)]
    return [("Define",), *((*line, end) for line, end in zip(lines, ends, strict=True))] * bool(
        lines
    )


def sentences(statement: Statement, inference: str, proviso: str = "") -> list[Phrase]:
    """The statement as a theorem has it. `inference` leads to the conclusion."""
    first, *others = clauses(statement, (" be ", " be ")) or [()]
    later = clauses(statement, (" ", " "))[1:] if others else []
    parts: list[tuple[str, Phrase]] = [
        ("Let ", joined([first, *later], ", ", ", and ") if first else ()),
        ("Write ", listed(statement.abbreviations)),
        ("Assume that ", joined(statement.assumptions, ", that ", ", and that ")),
        (f"{inference} ", (*statement.conclusion, proviso)),
    ]
    lines = [(opening, *rest, ".") for opening, rest in parts if rest]
    return [
        *defining(statement.definitions.values()),
        *lines,
        *((line,) for line in statement.code),
    ]


def explained(statement: Statement) -> Phrase:
    """The sentence that explains the symbols, where any need it."""
    glosses = joined(statement.glosses, "; ", "; and ")
    return ("Here ", *glosses, ".") if glosses else ()
