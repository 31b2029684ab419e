"""Compare a random text's formulas with plain Python, at sizes past those that are enumerated.

For a long run: python tests/verifier/boundary.py FIRST_SEED HOW_MANY
"""

import linecache
import sys
from collections import Counter
from itertools import product
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1]))

from claim_texts import Writer

from formula_meaning import meaning
from roughcut import InputError
from roughcut_proofs.kernel.formulas import ARROW, BOOL, INT, is_function, variable, variables
from roughcut_proofs.kernel.terms import lift, term
from roughcut_proofs.translator.machine import Reading
from roughcut_proofs.verifier.claim import Bounds, Claim, Origin, Verdict
from roughcut_proofs.verifier.sizes import OBJECTS, TOKENS, Shape
from roughcut_proofs.verifier.statements import show, state
from roughcut_proofs.verifier.unknowns import integers
from roughcut_spec import Segmentation, Subset

ERRORS = ArithmeticError, IndexError, RecursionError, TypeError, ValueError
INSTANCES = 6
POSITIONS = range(40)  # No row of a generated text is longer.
MOST_OPEN_POSITIONS = 2


class MismatchError(AssertionError):
    pass


def compiled(source, seed):
    name, scope = f"<text {seed}>", {}
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    exec(compile(source, name, "exec"), scope)
    return scope["text"]


def instance(random):
    tokens, objects = random.randint(5, 9), random.randint(5, 8)

    def cuts():
        inner = random.sample(range(1, tokens), random.randint(0, tokens - 1))
        return Segmentation([0, *sorted(inner), tokens])

    members = random.sample(range(objects), random.randint(0, objects))
    target = Subset.of(members, universe=objects)
    return {
        "reference": cuts(),
        "prediction": cuts(),
        "target": target,
        "number": random.randint(-1, 6),
    }


def bindings(values):
    """The value of each variable, at unknown sizes and at known ones."""

    def function(name, entries, sort=INT):
        table = dict(enumerate(entries))
        return term(variable(name, ARROW + sort)), lambda at: table.get(at, sort == BOOL or 7)

    target = values["target"]
    yield from zip(integers("#objects number"), (target.universe, values["number"]), strict=True)
    yield function("target", target.membership, BOOL)
    for side in ("reference", "prediction"):
        cuts = list(values[side].cuts)
        yield from zip(integers(f"#tokens {side}.cuts.size"), (cuts[-1], len(cuts)), strict=True)
        yield function(f"{side}.cuts", cuts)
        yield function(side, cuts[1:-1])


def shapes(values):
    yield "unknown sizes", Shape({d: integers(f"#{d.key}")[0] for d in (TOKENS, OBJECTS)})
    sizes = {TOKENS: values["reference"].length, OBJECTS: values["target"].universe}
    yield "known sizes", Shape(sizes, {s: values[s].size for s in ("reference", "prediction")})


def can_fail(statement, known):
    """Whether a need is false at some positions, or None if there are too many to try."""
    tried_all = True
    for need in *statement.needs, *(each.condition for each in statement.run.checks):
        free = [term(each) for each in variables(lift(need)) if not isinstance(each.value, str)]
        if len(free) > MOST_OPEN_POSITIONS or any(is_function(lift(each)) for each in free):
            tried_all = False
            continue
        for positions in product(POSITIONS, repeat=len(free)):
            if not meaning(need, [*known, *zip(free, positions, strict=True)]):
                return True
    return False if tried_all else None


def compare(text, values, statement, shown):
    known = list(bindings(values))
    try:
        plain = state(text, values)
    except ERRORS as error:
        is_assumed = all(meaning(each.condition, known) for each in statement.assumptions)
        if is_assumed and (fails := can_fail(statement, known)) is False:
            raise MismatchError(f"Python raises {error!r}, but every need is met") from None
        return "error foreseen" if is_assumed and fails else "error not compared"
    is_assumed = all(meaning(each.condition, known) for each in statement.assumptions)
    if is_assumed != (plain is not None):
        raise MismatchError(f"the assumptions are {is_assumed} only in the formula")
    if plain is None:
        return "assumption unmet"
    expected, found = plain.shown[0].value, meaning(shown, known)
    if expected != found:
        raise MismatchError(f"Python gives {expected}, and the formula {found}")
    return "same value"


def translation(claim, shape):
    """The claim's statement, and the value that it shows."""
    shown = [0]

    def model(name, value, unit=""):
        shown.append(value)
        return value

    return claim.translated(
        claim.unknowns(shape), Reading(wraps=True), models={show: model}
    ), shown[-1]


def examine(seed):
    """What came of one text: how often each outcome was seen. A mismatch raises."""
    random, seen = Random(seed), Counter()
    source = Writer(random).text()
    text = compiled(source, seed)
    claim = Claim("fuzzed", text, Origin.USER, "", Verdict.BOUNDED, Bounds())
    for values in (instance(random) for _ in range(INSTANCES)):
        for name, shape in shapes(values):
            try:
                statement, shown = translation(claim, shape)
            except InputError:
                statement = None
            if statement is None or statement.run.heads:
                seen[f"{name}: no formula"] += 1
                continue
            try:
                seen[f"{name}: {compare(text, values, statement, shown)}"] += 1
            except MismatchError as mismatch:
                raise MismatchError(
                    f"seed {seed}, {name}: {mismatch}\n{values}\n{source}"
                ) from None
    return seen


if __name__ == "__main__":
    first, how_many = map(int, sys.argv[1:])
    tally = Counter()
    for seed in range(first, first + how_many):
        try:
            tally += examine(seed)
        except MismatchError as mismatch:
            tally["MISMATCH"] += 1
            print(mismatch, flush=True)
    print(*(f"{count:>8,}  {outcome}" for outcome, count in sorted(tally.items())), sep="\n")
    sys.exit(bool(tally["MISMATCH"]))
