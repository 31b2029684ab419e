"""The translator against CPython, on generated programs.

`ROUGHCUT_PROGRAMS=5000 pytest tests/verifier/programs/test_against_python.py` tries more.
"""

import os
from collections import Counter
from random import Random

from random_programs import random_program
from roughcut_proofs.verifier.programs import core
from roughcut_proofs.verifier.programs.execution import execute
from roughcut_proofs.verifier.programs.running import call
from roughcut_proofs.verifier.programs.writing import UnsupportedCodeError

from formula_meaning import meaning
from roughcut_proofs.kernel.formulas import INT
from roughcut_proofs.kernel.terms import lift, term
from roughcut_proofs.translator.runs import Run
from roughcut_proofs.verifier.statements import state
from roughcut_proofs.verifier.unknowns import integers, unknown_row
from roughcut_spec import row_of

PROGRAMS = int(os.environ.get("ROUGHCUT_PROGRAMS", "150"))
ROWS = [unknown_row(name, *integers(f"{name}.size")) for name in "ab"]


def ran(program, a, b):
    return state(lambda: call(program, a, b) is not None, {}).runs[0]


def in_python(program, lists):
    try:
        return program(*map(list, lists))
    except (IndexError, ValueError, TypeError, UnboundLocalError):
        return None


def follow(unknown, plain, lists):
    """Replay a plain run through the formulas for all sizes, and give their result.

    Each visit to a loop's head must be what the way in, or the last round, says that it is.
    """
    known = {}
    for row, entries in zip(ROWS, lists, strict=True):
        known[lift(row.size)] = len(entries)
        known[lift(row.at(0)).arguments[0]] = lambda i, entries=entries: dict(
            enumerate(entries)
        ).get(i, 0)
    heads = {head.loop: head for head in unknown.heads}
    known |= {head.holds: True for head in unknown.heads}
    known |= {each: lambda _: 0 for each in unknown.unknowns if each.sort.startswith("Int->")}
    under_way = []

    def value(formula):
        return meaning(formula, [(term(node), held) for node, held in known.items()])

    def observe(statement, values):
        if isinstance(statement, core.Divide):
            if statement in unknown.quotients:
                known[unknown.quotients[statement]] = values[statement.target]
            return
        head = heads[statement]
        is_again = head in under_way and value(term(head.again.reached))
        edge = head.again if is_again else head.entry
        assert value(term(edge.reached))
        for name, each in head.unknowns.items():
            if each.sort == INT:
                assert value(term(edge.values[each])) == values[name]
            else:
                assert all(value(term(edge.values[each])(k)) == values[name](k) for k in range(3))
        known.update({each: values[name] for name, each in head.unknowns.items()})
        under_way[:] = [each for each in under_way if each.steps.start < head.steps.start] + [head]

    inputs = dict(zip(unknown.inputs, plain.inputs.values(), strict=True))
    execute(Run(unknown.body, inputs), 0, observe)
    assert value(unknown.finished)
    return tuple(map(value, unknown.result))


def test_generated_programs_do_what_their_source_is_read_to(load):
    counts = Counter()
    for seed in range(PROGRAMS):
        source, random = random_program(seed), Random(seed)
        program = load(source)
        try:
            unknown = ran(program, *ROWS)
        except UnsupportedCodeError:
            counts["refused"] += 1
            continue
        for _ in range(3):
            lists = [random.choices(range(-1, 4), k=random.randint(1, 3)) for _ in ROWS]
            expected, plain = in_python(program, lists), ran(program, *map(row_of, lists))
            is_safe = all(each.condition for each in plain.obligations)
            assert (plain.result if is_safe else None) == expected, (source, lists)
            if is_safe:
                assert follow(unknown, plain, lists) == expected, (source, lists)
            counts["safe" if is_safe else "raises"] += 1
    assert counts["refused"] < PROGRAMS / 10
    assert counts["safe"] > 2 * PROGRAMS
    assert counts["raises"] > PROGRAMS / 20
