"""A claim in mathematics, which is given out only if it agrees with the claim's own Python."""

import ast
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from inspect import signature
from types import FunctionType
from typing import Any

from ...verifier.claim import Claim, Origin
from ..mentions import is_a_definition, referents
from ..snippets import bindings
from .agreement import Formulas, bare_syntax, nodes_under, require_agreement, routes_to_assumptions
from .comparisons import compared, in_words
from .evaluating import MismatchError
from .expressions import as_tree
from .layout import inline
from .letters import Letters
from .libraries import address_of, description, is_ours, libraries_under, library_of
from .notation import Math, Phrase, joined, listed
from .operators import DEFINED, require_no_guess_as_a_value, truth
from .papers import PAPERS, Paper
from .parameters import Given, Instance, introduced
from .phrases import code_line
from .reading import Findings, Reader
from .sorts import TRUTH, require
from .trees import Symbol, Word, call, connected, name, operands
from .wording import all_said, definition, equation, glosses_on, said, spoken_in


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


def read(claim: Claim, found: Findings) -> Formulas:
    """As yet unchecked."""
    letters = Letters(keeps_names=claim.origin is Origin.USER and not claim.cell)
    parameters, reader = introduced(claim, letters), Reader(letters=letters, found=found)
    if claim.comparison:
        value = compared(reader, claim, parameters.letters)
    else:
        values = dict[str, Any](signature(claim.text).bind(**parameters.letters).arguments)
        values = {key: values.get(key, {}) for key in signature(claim.text).parameters}
        value = truth(as_tree(reader.body(claim.text, values, is_claim=True, names_values=True)))
    made = routes_to_assumptions(claim)
    require(not made or made <= found.routes, "an assumption that would be lost")
    named = {tree: name(letter, tree.sort) for letter, tree in letters.where.items()}
    ratios = (call(DEFINED, named.get(each, each), sort=TRUTH) for each in found.ratios)
    conclusion = connected("∧", [*found.programs, value])
    (*assumptions, conclusion), where = letters.finished([*found.assumptions, *ratios, conclusion])
    for each in operands("∧", conclusion):
        is_trivial = each.value == ("=",) and len({inline(side).text for side in each.parts}) == 1
        require(not is_trivial, "what the claim compares looks the same on both sides")
    formulas = Formulas(parameters, where, list(dict.fromkeys(assumptions)), conclusion)
    nodes = [*nodes_under(formulas.stated)]
    require_no_guess_as_a_value(nodes)
    entries = {inline(each).text for each in nodes if each.head == "_"}
    require(entries.isdisjoint(e.value for e in nodes if e.head == "name"), "`x_i` beside `x[i]`")
    return formulas


def checked(
    claim: Claim, known: Sequence[Instance] = (), by_name: Iterable[object] = ()
) -> Formulas:
    """A helper whose definition fails the check is named instead.

    The solver's `known` cases may be the only ones that meet the assumptions, or break the claim.
    """
    formulas = read(claim, found := Findings({*by_name}))
    try:
        require_agreement(claim, formulas, known)
    except MismatchError as error:
        at_fault = {key[0] for key, each in found.symbols.items() if each is error.args[0]}
        suspects = at_fault or {each for each in found.written_out if not is_ours(each)}
        if suspects <= {*by_name}:
            raise
        return checked(claim, known, {*by_name, *suspects})
    return formulas


def checked_on(claim: Claim, case: Instance) -> Formulas:
    """For a function that is wrong there, and may never return on another input.

    One case cannot vouch for a definition, so all the author's functions are only named.
    """
    formulas = read(claim, Findings({*claim.comparison.functions}))
    require_agreement(claim, formulas, [case], draws=False)
    return formulas


def formulas_of(
    claim: Claim, known: Sequence[Instance] = (), *, is_false: bool = False
) -> Formulas | None:
    """None if it has no notation, or that fails the check. A counterexample comes first."""
    try:
        return (
            checked_on(claim, known[0]) if is_false and claim.comparison else checked(claim, known)
        )
    except Exception:  # Whatever went wrong, quoting the code is right.
        return None


def statement_of(claim: Claim) -> Statement | None:
    formulas = formulas_of(claim)
    return worded(formulas) if formulas else None


def worded(formulas: Formulas) -> Statement:
    ratios = [each for each in formulas.assumptions if each.value is DEFINED]
    assumptions = [said(each) for each in formulas.assumptions if each not in ratios]
    if ratios:
        names = listed((inline(each.parts[0]),) for each in ratios)
        assumptions.append((*names, " are defined" if ratios[1:] else " is defined"))
    symbols: list[Symbol] = [e.value for e in nodes_under(formulas.stated) if e.head == "call"]
    own = [each for each in dict.fromkeys(symbols) if each.body and isinstance(each.name, Word)]
    conclusions = operands("∧", formulas.conclusion)
    spoken = [each for tree in [*formulas.assumptions, *conclusions] for each in spoken_in(tree)]
    return Statement(
        formulas.parameters.given,
        assumptions,
        all_said(conclusions),
        [(equation(name(letter), tree, inline),) for letter, tree in formulas.where.items()],
        {each.name: definition(each) for each in own},
        glosses_on(formulas.stated, spoken),
        glosses_on(call(each) for each in own),
        list(dict.fromkeys(PAPERS[each.paper] for each in symbols if each.paper)),
    )


def quoted(claim: Claim) -> Statement:
    """For a claim that cannot be given in mathematics: its function, as it was decided."""
    given = introduced(claim).given
    if claim.comparison:
        conclusion, glosses = in_words(claim)
        return Statement(given, [], conclusion, glosses=glosses)
    syntax = bare_syntax(claim.text)
    lines = [*bindings(claim), *ast.unparse(syntax).splitlines()]
    named = (each for each in referents(claim.text) if is_a_definition(each))
    # An author's own `minerr` must not be taken for roughcut's.
    own = (each for each in dict.fromkeys(named) if not (is_ours(each) or library_of(each)))
    glosses = [description(f, address_of(f)[0]) for f in own if isinstance(f, FunctionType)]
    used = libraries_under(claim.text)
    return Statement(
        given,
        [],
        (f"the function `{syntax.name}` below returns true wherever its assumptions hold",),
        glosses=glosses + [("the code uses ", used)] * bool(used),
        code=[code_line(each) for each in lines if each],
    )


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
