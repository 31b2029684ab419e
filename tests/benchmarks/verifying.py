"""`roughcut verify` beside its peers: `python tests/benchmarks/verifying.py [SET or NAME]...`.

CrossHair's `diffbehavior` and touchstone-prover are asked the same question, on lists of any
length, wherever the reference is a function. They want an older Z3 than roughcut does, so they are
installed apart, with `pip install --target FOLDER crosshair-tool touchstone-prover`, and named by
`--peers FOLDER`. Each case has a process of its own. Times are processor seconds after the imports.
"""

import argparse
import contextlib
import inspect
import io
import json
import os
import resource
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from functools import partial
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "verifying"))

IMPORTS = """from bisect import bisect_left, bisect_right
from collections import Counter
from itertools import accumulate, pairwise
"""
GUARDED = """
def guarded(a: list[int], b: list[int]):
    if len(a) < 2 or len(b) < 2 or a[0] != 0 or b[0] != 0 or a[-1] != b[-1]:
        return 0
    for i in range(len(a) - 1):
        if a[i] >= a[i + 1]:
            return 0
    for i in range(len(b) - 1):
        if b[i] >= b[i + 1]:
            return 0
    return {name}(a, b)
"""


def with_roughcut(name):
    from rewrite_cases import BY_NAME

    from roughcut_proofs.testing import verify

    case = BY_NAME[name]
    # The short budget is that of the search for a counterexample, not of the proof.
    options = {"against": case.against, "form": case.form, "store": None}
    options |= {"tags": case.tags, "well_formed": case.well_formed}
    options |= {} if "_wrong." in name else {"budget": 1}
    return lambda: verify(case.function, **options).verdict


def with_crosshair(*sides):
    from crosshair.main import unwalled_main

    def attempt():
        with (
            tempfile.TemporaryDirectory() as folder,
            contextlib.redirect_stdout(io.StringIO()) as said,
        ):
            for module, (name, source) in zip(("one", "other"), sides, strict=True):
                Path(folder, f"{module}.py").write_text(
                    IMPORTS + source + GUARDED.format(name=name)
                )
            sys.path.insert(0, folder)
            status = unwalled_main(["diffbehavior", "one.guarded", "other.guarded"])
        if status not in (0, 1):
            raise SystemExit(f"CrossHair failed: {said.getvalue()}")
        is_exhausted = "All paths exhausted" in said.getvalue()
        return "refuted" if status else "proved" if is_exhausted else "unknown"

    return attempt


def with_touchstone(*sides):
    from touchstone import verify_equiv

    sources = (GUARDED.format(name=name) for name, _ in sides)
    return partial(
        lambda *given: verify_equiv("same", "guarded", *given, dict(sides)).status.lower(), *sources
    )


TOOLS = {"roughcut": with_roughcut, "CrossHair": with_crosshair, "touchstone": with_touchstone}


def measure(tool, seconds, *given):
    """In the process of one case: print its verdict, its time and its peak memory in MiB."""

    def report(verdict):
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(json.dumps([verdict, time.process_time() - start, peak]), file=sys.__stdout__)
        sys.__stdout__.flush()
        os._exit(0)

    attempt, start = TOOLS[tool](*given), time.process_time()
    if tool != "roughcut":
        signal.signal(signal.SIGPROF, lambda *_: report("unknown"))
        signal.setitimer(signal.ITIMER_PROF, seconds)
    report(attempt())


def measured(tool, case, options):
    given, environment = [case.name], dict(os.environ)
    if tool != "roughcut":
        given = [(each.__name__, source_of(each)) for each in (case.function, case.against)]
        environment["PYTHONPATH"] = options.peers
    command = [sys.executable, __file__, "--one", json.dumps([tool, options.seconds, *given])]
    done = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True, check=True)
    return json.loads(done.stdout.splitlines()[-1])


def source_of(function):
    source = inspect.getsource(function)
    return source[source.index("def ") :]


def main():
    from rewrite_cases import BY_NAME, SETS

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(SETS))
    parser.add_argument("--peers", metavar="FOLDER")
    parser.add_argument("--seconds", type=float, default=10, help="for each peer on each case")
    options = parser.parse_args()
    for name in options.names:
        results = {}
        for case in SETS.get(name) or [BY_NAME[name]]:
            is_pair = inspect.isfunction(case.against) and case.against.__name__ != "<lambda>"
            is_pair = is_pair and not case.tags
            for tool in TOOLS if options.peers and is_pair else ["roughcut"]:
                verdict, seconds, peak = row = measured(tool, case, options)
                results.setdefault(tool, []).append(row)
                print(
                    f"{case.name:48} {tool:11} {verdict:8} {seconds:5.1f} s {peak:4.0f} MiB",
                    flush=True,
                )
                if tool == "roughcut" and "wrong" in name and verdict == "proved":
                    raise SystemExit(f"{case.name} is wrong, and was proved")
        for tool, rows in results.items():
            verdicts, seconds, peaks = zip(*rows, strict=True)
            counts = ", ".join(f"{n} {verdict}" for verdict, n in Counter(verdicts).most_common())
            print(
                f"{name}, {tool}: {counts}; median {median(seconds):.1f} s, {median(peaks):.0f} MiB"
            )


if __name__ == "__main__":
    measure(*json.loads(sys.argv[2])) if sys.argv[1:2] == ["--one"] else main()
