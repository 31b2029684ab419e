"""`roughcut check` beside CrossHair and Hypothesis: `python tests/benchmarks/bug_finding.py`.

Name some functions of `rewrites.py` to run their rows alone. It needs the `benchmarks` extra,
and Unix. The functions were model-written before any tool ran on them, and none was changed since.

Each tool gets each function in a fresh process, and every reported input is replayed against
`oracles.py`. Times are CPU time from after the imports; roughcut's include minimising the input.

- roughcut runs `check` with default options, one seed and no saved counterexamples.
- CrossHair gets one contract on plain `int` cuts for each of the 16 shapes up to 4 segments a side,
  smallest first. They share 20 s, against roughcut's 30. To complete 3 a side, it has 300 s.
- Hypothesis draws, for each seed, 4,000 examples with up to 10 segments a side and lengths at four
  scales up to 2**32 (100 for token-by-token code), and 50 with 30 to 800 cuts. A bug gets three
  seeds. It tries the literals of a source outside `tests`, so the function is written elsewhere.
"""

import ast
import json
import os
import platform
import signal
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from planted import BUGS, CORRECT, PLAIN_AND_CORRECT
from searchers import GRACE_SECONDS, SEEDS, fails

HERE = Path(__file__).resolve().parent
CROSSHAIR_SECONDS = 20
CROSSHAIR_SECONDS_TO_COMPLETE = 300
ROUNDS = 3


def source_of(name):
    """`rewrites.py` without the other rewrites, whose literals would distract Hypothesis."""
    module = ast.parse((HERE / "rewrites.py").read_text())
    module.body = [
        node
        for node in module.body
        if not isinstance(node, ast.FunctionDef) or node.name == name or node.name.startswith("_")
    ]
    return ast.unparse(module)


def run(tool, rewrite, **options):
    # Hypothesis harvests no literals from a file under `tests`, so the function moves out.
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "subject.py").write_text(source_of(rewrite.name))
        arguments = [tool, rewrite.name, rewrite.against, json.dumps(options)]
        command = [sys.executable, HERE / "searchers.py", *arguments]
        process = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, timeout=900)
    if process.returncode == -signal.SIGPROF:
        seconds = options["budget"] + GRACE_SECONDS
        return {"input": None, "is_real": False, "segments": None, "seconds": seconds, "hung": True}
    process.check_returncode()
    result = json.loads(process.stdout.splitlines()[-1])
    result["is_real"] = bool(result["input"]) and fails(
        rewrite.function, rewrite.against, *result["input"], seconds=0.5
    )
    return result


def run_all(rewrite, seeds):
    return {
        "roughcut": run("roughcut", rewrite),
        "CrossHair": run("crosshair", rewrite, segments=4, budget=CROSSHAIR_SECONDS),
        "Hypothesis": run("hypothesis", rewrite, per_token=rewrite.per_token, seeds=seeds),
    }


def cell(result, is_bug):
    if result["input"] and not result["is_real"]:
        outcome = "**false alarm**"
    elif result["input"] and "seeds" in result:
        outcome = f"{result['seeds']} of {SEEDS}"
    elif result["input"]:
        outcome = result.get("found_by", "found").split()[0]
    elif result.get("hung"):
        outcome = "**hung**"
    elif is_bug:
        outcome = "**missed**"
    else:
        outcome = f"{result['segments']} a side" if result.get("segments") else "no alarm"
    return f"{outcome}, {result['seconds']:.1f} s" + " (cut short)" * result.get("stopped_early", 0)


def row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def heading(*cells):
    print()
    row(*cells)
    print("|" + "---|" * len(cells))


def search(title, rewrites, seeds):
    heading(title, "Kind", "roughcut", "CrossHair", "Hypothesis")
    table = []
    for rewrite in rewrites:
        table.append(run_all(rewrite, seeds))
        cells = (cell(result, rewrite in BUGS) for result in table[-1].values())
        row(f"`{rewrite.name}`", rewrite.kind, *cells)
    print()
    return table


def count(table, holds):
    return ", ".join(f"{tool} {sum(holds(each[tool]) for each in table)}" for tool in table[0])


def find_bugs(bugs):
    table = search("Bug", bugs, SEEDS)
    print(f"Found, of {len(table)}: {count(table, lambda result: result['is_real'])}")
    if rare := [each for each in table if not each["Hypothesis"]["input"]]:
        print(f"Of the {len(rare)} too rare for sampling: {count(rare, lambda r: r['is_real'])}")


def raise_no_alarm(correct):
    table = search("Correct rewrite", correct, seeds=1)
    print(f"Alarms, of {len(table)}: {count(table, lambda result: bool(result['input']))}")
    longest = max(each["roughcut"]["wall_seconds"] for each in table)
    print(f"roughcut's longest check took {longest:.1f} s by the wall clock")


def complete_three(correct):
    heading("3 segments a side", "CrossHair", "Symbolic stage", "Speed", "Whole check", "Speed")
    table = []
    for rewrite in correct:
        ours, theirs = [], []
        for _ in range(ROUNDS):
            ours.append(run("roughcut", rewrite, max_segments=3))
            theirs.append(
                run("crosshair", rewrite, segments=3, budget=CROSSHAIR_SECONDS_TO_COMPLETE)
            )
            if theirs[-1]["seconds"] > CROSSHAIR_SECONDS:
                break
        if any(result["segments"] != 3 for result in ours + theirs):
            raise SystemExit(f"{rewrite.name} was not completed: {ours + theirs}")
        measured = (theirs, "seconds"), (ours, "symbolic_seconds"), (ours, "seconds")
        table.append([min(result[key] for result in results) for results, key in measured])
        speeds(f"`{rewrite.name}`", *table[-1])
    speeds("together", *map(sum, zip(*table, strict=True)))


def speeds(name, peer, *ours):
    cells = (text for own in ours for text in (f"{own:.2f} s", f"{peer / own:.1f} times"))
    row(name, f"{peer:.2f} s", *cells)


if __name__ == "__main__":
    names = set(sys.argv[1:])
    if unknown := names - {rewrite.name for rewrite in BUGS + CORRECT}:
        raise SystemExit(f"no such rewrite: {', '.join(sorted(unknown))}")
    packages = ("crosshair-tool", "hypothesis", "z3-solver", "numpy")
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print(", ".join(f"{package} {version(package)}" for package in packages))
    parts = (find_bugs, BUGS), (raise_no_alarm, CORRECT), (complete_three, PLAIN_AND_CORRECT)
    for part, rewrites in parts:
        if chosen := [rewrite for rewrite in rewrites if rewrite.name in names or not names]:
            part(chosen)
