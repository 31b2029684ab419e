"""How much of the translator its tests reach. `pytest -s` prints the figures and what is missed."""

import ast
from pathlib import Path
from random import Random

import coverage
from conformance_cases import CASES, CORNERS
from differential import program_of, translations
from random_programs import Writer
from refused_cases import REFUSED
from test_fuzzing import SEEDS

from roughcut_proofs.translator import containers, prelude
from roughcut_proofs.translator.source import source_of
from roughcut_proofs.translator.statements import Statements

FOLDER = Path(prelude.__file__).parent
WRITTEN = {"prelude": prelude.collect, "containers": containers.fill}  # Read, and never run.


def test_the_cases_and_the_fuzzer_reach_nearly_every_branch(monkeypatch):
    read, collecting = set(), Statements.collecting
    monkeypatch.setattr(
        Statements, "collecting", lambda self, node, f: read.add(node) or collecting(self, node, f)
    )
    sources = [*CASES, *CORNERS, *REFUSED, *(Writer(Random(seed)).program() for seed in SEEDS[:25])]
    measure = coverage.Coverage(data_file=None, branch=True, include=[f"{FOLDER}/*"])
    with measure.collect():
        for source in sources:
            list(translations(program_of(source), Random(source)))

    taken = branches = 0
    for path in sorted(FOLDER.glob("*.py")):
        if path.stem not in WRITTEN:
            exits = measure.branch_stats(str(path))
            branches += sum(total for total, _ in exits.values())
            taken += sum(seen for _, seen in exits.values())
            print(path.name, [line for line, (total, seen) in exits.items() if seen < total])
    statements = [
        node
        for function in WRITTEN.values()
        for definition in source_of(function).file.definitions
        if isinstance(definition, ast.FunctionDef)
        for node in ast.walk(definition)
        if isinstance(node, ast.stmt) and node is not definition
    ]
    unread = [ast.unparse(node) for node in statements if node not in read]
    print(f"{taken} of {branches} branches; of {len(statements)} statements, unread: {unread}")
    assert taken >= 0.9 * branches
    assert set(unread) <= {"raise NotImplementedError"}  # Those of an abstract class.
