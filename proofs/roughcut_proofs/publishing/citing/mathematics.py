"""A claim in mathematics, which is given out only if it agrees with the claim's own Python."""

import ast
from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from inspect import signature
from random import Random
from typing import Any

from ...translator.source import source_of
from ...verifier.claim import Claim, Origin
from ..snippets import with_closure_named
from .agreement import Formulas, Instance, drawn, require_agreement, world_of
from .comparisons import compared, in_words
from .digests import definitions_under
from .evaluating import Evaluator, MismatchError, Symbol
from .glossary import ENTRIES
from .layout import inline
from .libraries import is_ours, libraries_under
from .notation import Math, Phrase, joined, listed
from .papers import Paper
from .parameters import Given, Parameters, introduced
from .phrases import code_line
from .reading import Findings, Reader, can_assume, is_written, used
from .scopes import Scope
from .trees import NoNotationError, Tree, call, connected, constant, name, operands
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


def as_code(claim: Claim) -> Parameters:
    """The parameters under their own names."""
    return introduced(claim, Scope([], keeps_names=True), None)


def read(claim: Claim, by_name: Iterable[object] = ()) -> tuple[Formulas, Findings]:
    """As yet unchecked."""
    random = Random(0)
    samples = [drawn(claim, random, size, 3) for size in (4, 5, 4, 6, 3, 2, 7, 3)]
    scope = Scope([], keeps_names=claim.origin is Origin.USER and not claim.cell)
    parameters = introduced(claim, scope, samples[0][0])
    found = Findings(by_name={*by_name})
    scope.worlds = [(Evaluator(found.symbols), world_of(parameters.letters, s)) for s in samples]
    reader = Reader(scope, dict(parameters.known), found=found)
    values = dict[str, Any](parameters.letters)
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
    formulas = Formulas(parameters, where, assumptions, conclusion, symbols, found.sides, units)
    return formulas, found


def _symbols_in(trees: Iterable[Tree], symbols: dict[str, Symbol]) -> Iterator[tuple[str, Symbol]]:
    for each in (inner for tree in trees for inner in tree.walk()):
        if each.head == "call" and (symbol := symbols.get(each.value)):
            yield from _symbols_in([*symbol.where.values(), *filter(None, [symbol.body])], symbols)
            yield next(key for key in symbols if key == each.value), symbol


def checked(
    claim: Claim, known: Sequence[Instance] = (), by_name: Iterable[object] = ()
) -> Formulas:
    """A helper whose definition fails the check is named instead.

    The solver's `known` cases may be the only ones that meet the assumptions, or break the claim.
    """
    formulas, found = read(claim, by_name)
    try:
        require_agreement(claim, formulas, known)
    except MismatchError as error:
        in_place = [each for each in found.sides if each is not claim.text and not is_ours(each)]
        culprit = found.functions.get(str(error))
        if not (suspects := {*([culprit] if culprit else in_place)} - {*by_name}):
            raise
        return checked(claim, known, {*by_name, *suspects})
    return formulas


def formulas_of(claim: Claim, known: Sequence[Instance] = ()) -> Formulas | None:
    """None if the claim has no notation, or if that does not pass the check."""
    try:
        return checked(claim, known)
    except Exception:  # Whatever went wrong, quoting the code is right.
        return None


def statement_of(claim: Claim) -> Statement | None:
    formulas = formulas_of(claim)
    return worded(formulas) if formulas else None


def worded(formulas: Formulas) -> Statement:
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
        formulas.parameters.given,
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
    given = as_code(claim).given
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
    for each in ast.iter_child_nodes(syntax.args):
        vars(each)["annotation"] = None
    lines = with_closure_named(claim, ast.unparse(syntax)).splitlines()
    return Statement(
        given,
        [],
        (f"the function `{syntax.name}` below returns true wherever its assumptions hold",),
        glosses=[("the code uses ", used_by)] if (used_by := libraries_under(claim.text)) else [],
        code=[code_line(each) for each in lines if each],
    )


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
    """A comma parts the lines of one definition, and a semicolon two definitions."""
    ended = [
        (line, ";" if n == len(lines) else ",")
        for lines in definitions
        for n, line in enumerate(lines, 1)
    ]
    if not ended:
        return []
    return [("Define",), *((*line, end) for line, end in ended[:-1]), (*ended[-1][0], ".")]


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
