"""Deciding the claims on the unmutated copy, and noting what each executes and costs."""

import ast
import builtins
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from mutants import SWEEPS, definitions, files, module_of
from workers import Job, WorkerError, results

SECONDS = 3600


@dataclass(frozen=True)
class Record:
    claim: str
    seconds: float
    executes: frozenset[str]
    problem: str  # Empty if the verdict is the expected one.


def baseline(root: Path, workers: int) -> list[Record]:
    """A record of each claim, cheapest first."""
    sources = {module_of(file): _marked(root, file) for file in files(root) if file not in SWEEPS}
    jobs = [
        Job("the unmutated copy", partial(_record, share, workers), SECONDS, sources)
        for share in range(workers)
    ]
    shares = [records for _, records in results(root, jobs, workers)]
    if None in shares:
        raise WorkerError(f"the unmutated copy took more than {SECONDS} seconds")
    return sorted((record for share in shares for record in share), key=lambda r: r.seconds)


def claims_on(definition: str, records: list[Record]) -> list[Record]:
    """The claims that execute a definition. Where none is seen to, any of them might."""
    return [record for record in records if definition in record.executes] or records


def _marked(root, file):
    """A module whose functions each note their own name. A profiler would triple the time."""
    tree = ast.parse((root / file).read_bytes())
    for name, node in definitions(file, tree).items():
        if isinstance(node, ast.FunctionDef):
            after_docstring = 1 if ast.get_docstring(node) else 0
            node.body.insert(after_docstring, ast.parse(f"_executed({name!r})").body[0])
    return ast.unparse(tree)


def _record(share, shares):
    executed = set()
    note = builtins._executed = lambda name: executed.add(name)

    from roughcut_proofs.claims.catalogue import claims
    from roughcut_proofs.deciding import decide
    from roughcut_proofs.translator import calls
    from roughcut_proofs.translator.library import MODELS

    MODELS[note] = note  # So a definition is noted when it is read, as when it is run.
    catalogue = list(claims().values())
    closure_of = calls.closure_of

    def watched(function):
        """The sweeps are not marked, so each is noted when its source is read."""
        note(f"{function.__module__.rpartition('.')[2]}.{function.__name__}")
        return closure_of(function)

    calls.closure_of = watched
    on_import, records = frozenset(executed), []
    for claim in catalogue[share::shares]:
        executed.clear()
        started = time.process_time()
        result = decide(claim)
        seconds = time.process_time() - started
        problem = "" if result.is_expected else f"{result.verdict}. {result.problem}"
        records.append(Record(claim.id, seconds, on_import | executed, problem))
    return records
