"""Checks a bundle of roughcut's certificates. It needs cvc5 and Python 3.11, and not roughcut.

    pip install cvc5
    python check_bundle.py [FOLDER] [--timeout SECONDS]

It repeats every step of each derivation, writes each obligation itself, and asks cvc5. Nothing in
the bundle is taken on trust. The exit status is 0 if every claim is confirmed, 1 if anything
fails, and 3 if cvc5 gave up on an obligation.
"""

import argparse
import hashlib
import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial, reduce
from itertools import zip_longest
from pathlib import Path
from typing import Any

Json = dict[str, Any]


class RejectedError(Exception):
    """The bundle does not show what it says."""


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise RejectedError(complaint)


# Terms. ("bound", n) is the argument of the nth lambda further out. That is an integer, unless the
# lambda has a second part: a function, of which only the sort matters.

SORT = re.compile(r"(Int->)*(Int|Real|Bool)")
BOUND_SORT = re.compile(r"Real|(Int->|\(Int->Int\)->)+Int")  # A fold's value, a row or a call.
ARITHMETIC = {"Int Int": "Int", "Real Real": "Real"}
ORDER = {"Int Int": "Bool", "Real Real": "Bool"}
BUILT_IN = {
    **{"+": ARITHMETIC, "-": ARITHMETIC, "*": ARITHMETIC, "<": ORDER, "<=": ORDER},
    "=": {**ORDER, "Bool Bool": "Bool"},
    "/": {"Real Real": "Real"},
    "div": {"Int Int": "Int"},
    "to_real": {"Int": "Real"},
    "not": {"Bool": "Bool"},
    "ite": {"Bool Int Int": "Int", "Bool Real Real": "Real", "Bool Bool Bool": "Bool"},
}
WORDS = {
    "fold": {"Int Int Int->Int->Int": "Int", "Int Real (Real)->Int->Real": "Real"},
    "first": {"Int Int->Bool": "Int"},
    "minimum": {"Int Int->Bool Int->Int": "Int", "Int Int->Bool Int->Real": "Real"},
    "power": {"Int Int": "Int"},
    "digit": {"Int Int Int": "Int"},
}
SIGNATURES = BUILT_IN | WORDS


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Term:
    head: str
    sort: str
    parts: tuple["Term", ...]
    value: Any
    reach: int  # How many lambdas it needs around it: 0 if it is closed.


@cache  # So equal terms are one object, and `is` compares them.
def shared(head: str, sort: str, parts: tuple[Term, ...], value: Any) -> Term:
    reach = value + 1 if head == "bound" else max((part.reach for part in parts), default=0)
    return Term(head, sort, parts, value, max(reach - (head == "lambda"), 0))


def bound(index: int, sort: str = "Int") -> Term:
    return shared("bound", sort, (), index)


def arrow(sort: str) -> str:
    return "Int->" if sort == "Int" else f"({sort})->"


def term(head: str, *operands: Term | int) -> Term:
    """An operator on operands of the right sorts. Applying a lambda is carried out at once."""
    parts = tuple(shared("constant", "Int", (), p) if isinstance(p, int) else p for p in operands)
    sorts = [part.sort for part in parts]
    if head == "lambda" and len(parts) == 1:
        return shared(head, f"Int->{sorts[0]}", parts, None)
    if head == "lambda" and len(parts) == 2 and ("->" in sorts[1] or sorts[1] == "Real"):
        return shared(head, arrow(sorts[1]) + sorts[0], parts, None)
    if head == "recursion" and len(parts) > 2 and set(sorts[2:]) <= {"Int", "Int->Int"}:
        itself = "".join(map(arrow, sorts[2:])) + "Int"
        if sorts[:2] == [itself, arrow(itself) + itself]:
            return shared(head, "Int", parts, None)
    if head == "apply" and len(parts) == 2 and sorts[0].startswith(arrow(sorts[1])):
        if parts[0].head == "lambda":
            return applied(parts[0].parts[0], parts[1], 0)
        return shared(head, sorts[0].removeprefix(arrow(sorts[1])), parts, None)
    if head == "and" and len(parts) > 1 and set(sorts) == {"Bool"}:
        return shared(head, "Bool", parts, None)
    sort = SIGNATURES.get(head, {}).get(" ".join(sorts), "")
    require(sort, f"{head!r} does not apply to the sorts {sorts}")
    if head == "to_real" and parts[0].head == "constant":
        return shared("constant", sort, (), Fraction(parts[0].value))
    return shared(head, sort, parts, None)


@cache
def applied(body: Term, argument: Term, depth: int) -> Term:
    """Put the argument for the variable of the lambda `depth` further out, and drop that lambda."""
    if body.reach <= depth:
        return body
    if body.head == "bound":
        if body.value != depth:
            return bound(body.value - 1, body.sort)
        require(body.sort == argument.sort, "a bound variable is not of its lambda's sort")
        return moved_under(argument, depth, 0)
    depth += body.head == "lambda"
    return term(body.head, *(applied(part, argument, depth) for part in body.parts))


@cache
def moved_under(inner: Term, lambdas: int, depth: int) -> Term:
    if inner.reach <= depth:
        return inner
    if inner.head == "bound":
        return bound(inner.value + lambdas, inner.sort)
    depth += inner.head == "lambda"
    return term(inner.head, *(moved_under(part, lambdas, depth) for part in inner.parts))


def substituted(formula: Term, values: dict[Term, Term]) -> Term:
    for variable, value in values.items():
        require(variable.head == "variable", "only a variable can be replaced")
        require(variable.sort == value.sort, "a variable is replaced by a term of another sort")

    @cache
    def visit(each: Term) -> Term:
        return term(each.head, *map(visit, each.parts)) if each.parts else values.get(each, each)

    return visit(formula)


def read_terms(rows: list[Any]) -> list[Term]:
    terms: list[Term] = []
    for row in rows:
        match row:
            case ["variable", str(sort), str() | int() as name] if SORT.fullmatch(sort):
                terms.append(shared("variable", sort, (), name))
            case ["constant", "Bool" | "Int" as sort, int(value)]:
                require(isinstance(value, bool) == (sort == "Bool"), f"{value} is no {sort}")
                terms.append(shared("constant", sort, (), value))
            case ["constant", "Real", int(numerator), int(denominator)] if denominator > 0:
                terms.append(shared("constant", "Real", (), Fraction(numerator, denominator)))
            case ["bound", int(index)] if index >= 0:
                terms.append(bound(index))
            case ["bound", int(index), str(sort)] if index >= 0 and BOUND_SORT.fullmatch(sort):
                terms.append(bound(index, sort))
            case [head, *parts]:
                terms.append(term(head, *earlier(terms, parts)))
            case _:
                raise RejectedError(f"{row!r} is not a term")
    return terms


def earlier(table: list[Term], numbers: list[Any]) -> list[Term]:
    known = all(type(number) is int and 0 <= number < len(table) for number in numbers)
    require(known, f"{numbers!r} refers to something that does not come before it")
    return [table[number] for number in numbers]


# Rules. A theorem is true for all values of its variables, and whatever value is given to a ratio
# over zero, to the minimum of nothing, or to 0 to the power -1.


def implies(premise: Term, conclusion: Term) -> Term:
    return either(term("not", premise), conclusion)


def either(one: Term, other: Term) -> Term:
    return term("not", term("and", term("not", one), term("not", other)))


def exists(size: Term, body: Term) -> Term:
    return term("<", term("first", size, term("lambda", body)), size)


def for_all(size: Term, body: Term) -> Term:
    return term("not", exists(size, term("not", body)))


def below(number: Term, limit: Term) -> tuple[Term, Term]:
    return term("<=", 0, number), term("<", number, limit)


def called(function: Term, arguments: Iterable[Term]) -> Term:
    return reduce(partial(term, "apply"), arguments, function)


def definition(word: Term, point: Term) -> Term:
    """All that is assumed of the words. `i` is the variable of the nearest quantifier."""
    i = bound(0)
    match word.head, word.parts:
        case "fold", (size, start, step):  # value = step(value)(i), for each i below the size.
            before, after = (term("fold", n, start, step) for n in (point, term("+", point, 1)))
            stepped = term("apply", term("apply", step, before), point)
            if_empty = implies(term("<=", size, 0), term("=", word, start))
            return term("and", if_empty, implies(term("<=", 0, point), term("=", after, stepped)))
        case "first", (size, meets):  # The least i below the size that meets it, or max(size, 0).
            return term(
                "and",
                term("<=", 0, word),
                either(term("<=", word, size), term("=", word, 0)),
                implies(term("<", word, size), term("apply", meets, word)),
                implies(term("and", *below(point, word)), term("not", term("apply", meets, point))),
            )
        case "minimum", (size, keeps, entry):  # The least entry(i) of the i that it keeps.
            is_least = term(
                "and", term("apply", keeps, i), term("=", term("apply", entry, i), word)
            )
            return implies(
                term("and", *below(point, size), term("apply", keeps, point)),
                term("and", term("<=", word, term("apply", entry, point)), exists(size, is_least)),
            )
        case "digit", (_, base, _):  # number // base**place % base.
            return implies(term("<", 0, base), term("and", *below(word, base)))
        case "power", (base, length):  # Each row of digits spells a number below base**length.
            digit = term("apply", point, i)
            fits = for_all(length, term("and", *below(digit, base)))
            spells = for_all(length, term("=", term("digit", bound(1), base, i), digit))
            return implies(
                term("and", term("<=", 0, length), term("<=", 0, base), fits),
                exists(word, term("and", term("=", length, length), spells)),
            )
        case "recursion", (measure, step, *given):  # f = step(f), where calls lower the measure.
            inner = [bound(len(given) - 1 - n, each.sort) for n, each in enumerate(given)]
            is_lower = term("and", *below(called(measure, inner), called(measure, given)))
            call = term("recursion", measure, step, *inner)
            again = term("ite", is_lower, call, term("power", 0, -1))
            for each in reversed(given):
                again = term("lambda", again, *[term("lambda", 0)] * (each.sort != "Int"))
            return term("=", word, called(step, [again, *given]))
    raise RejectedError(f"{word.head!r} has no definition")


def instantiation(theorem: Term, *pairs: Term) -> Term:
    return substituted(theorem, dict(zip(pairs[::2], pairs[1::2], strict=True)))


def induction(base: Term, step: Term, statement: Term, counter: Term, start: Term) -> Term:
    following = {counter: term("+", counter, 1)}
    require(substituted(start, following) is start, "the start depends on the counter")
    require(base is substituted(statement, {counter: start}), "it has the wrong base case")
    from_start = term("<=", start, counter)
    needed = implies(term("and", from_start, statement), substituted(statement, following))
    require(step is needed, "it has the wrong inductive step")
    return implies(from_start, statement)


def descent(step: Term, statement: Term, measure: Term, count: Term, *rest: Term) -> Term:
    """Induction on a measure. After `count` variables come their values, case after case."""
    require(count.head == "constant" and 0 < count.value < len(rest), "it has no smaller case")
    hypotheses = []
    for start in range(count.value, len(rest), count.value):
        values = dict(zip(rest[: count.value], rest[start : start + count.value], strict=True))
        is_lower = term("and", *below(substituted(measure, values), measure))
        hypotheses.append(implies(is_lower, substituted(statement, values)))
    assumed = term("and", *hypotheses) if hypotheses[1:] else hypotheses[0]
    require(step is implies(assumed, statement), "it has the wrong inductive step")
    return statement


# Each rule but the solver's: how many theorems it takes, and what it makes of them and its terms.
RULES: dict[str, tuple[int, Callable[..., Term]]] = {
    "definition": (0, definition),
    "instantiation": (1, instantiation),
    "induction": (2, induction),
    "descent": (1, descent),
}

# Obligations. cvc5 sees each word and each pattern of lambda as an unknown function. That only
# forgets things, so what it finds unsatisfiable is unsatisfiable in the meaning given above.


@cache
def pattern(open_term: Term) -> tuple[Term, tuple[Term, ...]]:
    """The term with a hole for each closed part, and the parts that were in the holes."""
    split = [
        pattern(part) if part.reach else (shared("hole", part.sort, (), None), (part,))
        for part in open_term.parts
    ]
    holed = shared(open_term.head, open_term.sort, tuple(p for p, _ in split), open_term.value)
    return holed, tuple(part for _, closed in split for part in closed)


def literal(value: bool | int | Fraction) -> str:
    size = abs(value)
    text = f"(/ {size.numerator}.0 {size.denominator}.0)" if type(size) is Fraction else str(size)
    return json.dumps(value) if type(value) is bool else f"(- {text})" if value < 0 else text


def obligation(about: Json, status: str, assertions: list[Term], nonlinear: bool = True) -> str:
    """SMT-LIB text. Only its comment holds words from the bundle."""
    require(all(a.sort == "Bool" and not a.reach for a in assertions), "not a closed condition")
    lines = ["; " + ascii(f"{about['of']}: {about['step']}")[1:-1]]
    lines += ["(set-info :smt-lib-version 2.6)", "(set-logic ALL)", f"(set-info :status {status})"]
    lines += ["(declare-sort Function 0)"]
    names: dict[Term, str] = {}
    symbols: dict[object, str] = {}
    pending = assertions[::-1]
    while pending:
        each = pending.pop()
        kind, parts = pattern(each) if each.head == "lambda" else (each.head, each.parts)
        if each in names:
            continue
        if waiting := [part for part in parts if part not in names]:
            pending += [each, *waiting[::-1]]
            continue
        require(
            status == "unsat" or each.head not in (*WORDS, "recursion"),
            "an example must be unrolled",
        )
        *domain, sort = ("Function" if "->" in t.sort else t.sort for t in (*parts, each))
        factors = {"*": parts, "/": parts[1:], "div": parts[1:]}.get(each.head)
        is_exact = nonlinear or not factors or any(f.head == "constant" for f in factors)
        if each.head == "constant":
            symbol = literal(each.value)
        elif (each.head in BUILT_IN or each.head == "and") and is_exact:
            symbol = each.head
        else:
            key = (kind, *domain, each.sort) if parts else each
            if key not in symbols:
                symbols[key] = f"{each.head}_{len(symbols)}"
                lines.append(f"(declare-fun {symbols[key]} ({' '.join(domain)}) {sort})")
            symbol = symbols[key]
        names[each] = f"t{len(names)}" if parts else symbol
        if parts:
            operands = " ".join(names[part] for part in parts)
            lines.append(f"(define-fun {names[each]} () {sort} ({symbol} {operands}))")
    return "\n".join([*lines, *(f"(assert {names[a]})" for a in assertions), "(check-sat)\n"])


def obligations(derivation: Json) -> Iterator[tuple[Json, str, str]]:
    """Repeat a derivation. Gives each step that rests on the solver, its answer and its text."""
    terms, theorems = read_terms(derivation["terms"]), list[Term]()
    for number, step in enumerate(derivation["steps"]):
        try:
            stated, *given = earlier(terms, [step["formula"], *step["given"]])
            require(not any(each.reach for each in (stated, *given)), "a term is not closed")
            require(stated.sort == "Bool", "it is not a condition")
            premises = earlier(theorems, step["premises"])
            if step["rule"] in ("solver", "algebra"):
                denied = [*premises, term("not", stated)]
                yield step, "unsat", obligation(step, "unsat", denied, step["rule"] == "algebra")
            else:
                require(step["rule"] in RULES, "there is no such rule")
                taken, rule = RULES[step["rule"]]
                require(len(premises) == taken, f"the rule takes {taken} premises")
                require(rule(*premises, *given) is stated, "the rule gives another formula")
        except RejectedError as error:
            raise RejectedError(f"step {number}, by {step['rule']!r}: {error}") from None
        theorems.append(stated)
    if derivation["formula"] is not None:
        is_shown = theorems[-1:] == earlier(terms, [derivation["formula"]])
        require(is_shown, "its last theorem is not the claim's formula")
    for question in derivation["questions"]:
        status = question["status"]
        require(status in ("sat", "unsat"), f"{status!r} is no answer")
        yield question, status, obligation(question, status, [read_terms(question["terms"])[-1]])


def answer(text: str, seconds: float) -> str:
    """cvc5's `sat`, `unsat` or `unknown`."""
    import cvc5

    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("tlimit-per", str(max(round(1000 * seconds), 1)))
    solver.setOption("incremental", "false")
    if " Int" not in text:  # Pure algebra, on which cvc5's complete method beats its default.
        solver.setOption("nl-ext", "none")
        solver.setOption("nl-cov", "true")
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, text, "obligation")
    # Other commands could set options or write files.
    stating = "set-info", "set-logic", "declare-sort", "declare-fun", "define-fun", "assert"
    try:
        while not (command := parser.nextCommand()).isNull():
            name = command.getCommandName()
            if name == "check-sat" and parser.nextCommand().isNull():
                result = solver.checkSat()
                return "sat" if result.isSat() else "unsat" if result.isUnsat() else "unknown"
            require(name in stating, f"it has the command {name} out of place")
            if name != "set-info":  # On a status that it disagrees with, cvc5 ends the process.
                said = command.invoke(solver, parser.getSymbolManager())
                require(not said, f"cvc5 cannot read it: {said.strip()}")
    except RuntimeError as error:
        raise RejectedError(f"cvc5 cannot read it: {' '.join(str(error).split())}") from None
    raise RejectedError("it asks nothing")


# The bundle.

FILE_NAME = re.compile(r"[a-z0-9-]+\.[0-9a-f]{12}\.(smt2|json)")
MALFORMED = LookupError, TypeError, ValueError, AttributeError, RecursionError


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def checksum(manifest: Json) -> str:
    """Of everything but itself. It covers the files too, through their digests."""
    rest = {key: value for key, value in manifest.items() if key != "checksum"}
    return sha256(json.dumps(rest, sort_keys=True).encode())


def read_file(folder: Path, name: str, digest: str) -> bytes:
    require(FILE_NAME.fullmatch(name), f"{name!r} is not the name of a file of the bundle")
    try:
        content = (folder / name).read_bytes()
    except OSError as error:
        raise RejectedError(f"{name} cannot be read: {error.strerror}") from None
    if sha256(content) != digest:
        is_converted = sha256(content.replace(b"\r\n", b"\n")) == digest
        cause = "had its line ends changed" if is_converted else "was altered or swapped"
        raise RejectedError(f"{name} {cause}")
    return content


def is_confirmed(folder: Path, name: str, entry: Json, seconds: float) -> bool:
    """Whether cvc5 gives the recorded answer to a file. False if it gives none."""
    text = read_file(folder, name, entry["sha256"]).decode("ascii", "replace")
    try:
        given = answer(text, seconds)
    except RejectedError as error:
        raise RejectedError(f"{name}: {error}") from None
    contrary = f"{name}: cvc5 answers {given}, where the bundle says {entry['status']}"
    require(given in (entry["status"], "unknown"), contrary)
    return given != "unknown"


def replayed(folder: Path, claim: Json, files: Json) -> Json:
    """A claim's derivation, if it gives the claim's verdict from just the claim's files."""
    stored = claim["derivation"]
    derivation: Json = json.loads(read_file(folder, stored["file"], stored["sha256"]))
    answers = [question["status"] for question in derivation["questions"]]
    has_proof, examples = derivation["formula"] is not None, answers.count("sat")
    shown = {(True, 0): "proved", (False, 0): "bounded", (False, 1): "refuted"}
    is_supported = (has_proof or answers) and shown.get((has_proof, examples)) == claim["verdict"]
    require(is_supported, f"its derivation is not that of a {claim['verdict']} claim")
    built = {sha256(text.encode()): status for _, status, text in obligations(derivation)}
    listed = [(files[name]["sha256"], files[name]["status"]) for name in claim["obligations"]]
    for number, (needed, held) in enumerate(zip_longest(built.items(), listed), 1):
        require(needed == held, f"obligation {number} is not the one that its derivation needs")
    return derivation


def check(folder: Path, seconds: float) -> int:
    manifest = json.loads((folder / "manifest.json").read_bytes())
    require(manifest["format_version"] == 2, "this file checks bundles of format 2 only")
    require(manifest["checksum"] == checksum(manifest), "the manifest does not match its checksum")
    require(manifest["claims"], "the bundle holds no claim")
    files, outcomes = manifest["files"], []
    confirms = cache(lambda name: is_confirmed(folder, name, files[name], seconds))
    for claim in manifest["claims"]:
        try:
            replayed(folder, claim, files)
            answers = [confirms(name) for name in claim["obligations"]]
            outcome = "confirmed" if all(answers) else "unconfirmed"
            detail = f"cvc5 confirms {sum(answers)} of {len(answers)} obligations"
            detail += f"; recorded as {claim['verdict']} ({claim['scope']['description']})"
        except (RejectedError, *MALFORMED) as error:
            outcome, detail = "FAILED", complaint(error)
        outcomes.append(outcome)
        print(ascii(f"{outcome:11}  {claim['id']}: {detail}")[1:-1], flush=True)
    status = 1 if "FAILED" in outcomes else 3 if "unconfirmed" in outcomes else 0
    print(
        f"\n{({0: 'PASSED', 1: 'FAILED', 3: 'INCONCLUSIVE'})[status]}: "
        f"{outcomes.count('confirmed')} of {len(outcomes)} claims are confirmed\n"
        f"Bundle {manifest['checksum']}\n\n"
        "This is about the formulas in the bundle, which were compared with nothing. Whether they\n"
        "say what the claims' texts say, and cover the recorded scopes, `roughcut recheck` shows."
    )
    return status


def complaint(error: BaseException) -> str:
    return str(error) if isinstance(error, RejectedError) else f"it is malformed: {error!r}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Check a bundle of roughcut's certificates.")
    parser.add_argument("folder", nargs="?", type=Path, default=Path(__file__).parent)
    parser.add_argument("--timeout", type=float, default=60, help="seconds for one obligation")
    options = parser.parse_args()
    try:
        sys.exit(check(options.folder, options.timeout))
    except (OSError, ImportError) as error:
        parser.error(str(error))
    except (RejectedError, *MALFORMED) as error:
        sys.exit(f"FAILED: {complaint(error)}")
