"""`roughcut verify` beside CrossHair: `python tests/benchmarks/verifying.py [SET or NAME]...`.

CrossHair is asked the same question, on lists of any length. It needs the `benchmarks` extra.
Times are processor seconds, and the lemmas are proved once, with the first rewrite that needs them.
"""

import argparse
import contextlib
import importlib
import io
import signal
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "verifying"))

from rewrite_cases import BY_NAME, SETS

from roughcut_proofs.testing import verify

CONTRACT = '''
from itertools import pairwise

from rewrite_cases import BY_NAME
from roughcut import sweeps

CASE = BY_NAME["{name}"]


def rises(cuts):
    return len(cuts) >= 2 and cuts[0] == 0 and all(x < y for x, y in pairwise(cuts))


def fewest(a, b, labels):
    def votes(start, end, label):
        own = (span for span, each in zip(pairwise(a), labels) if each == label)
        return sum(max(0, min(end, e) - max(start, s)) for s, e in own)

    return a[-1] - sum(max(votes(*span, label) for label in labels) for span in pairwise(b))


def agrees(a: list[int], b: list[int]{parameters}) -> bool:
    """
    pre: rises(a) and rises(b) and a[-1] == b[-1]{fit}
    post: _
    """
    return CASE.on(a, b{labels}) == {expected}(a, b{labels})
'''
EXPECTED = {
    "minerr": ("sweeps.minerr_sweep", ""),
    "minerrc": ("sweeps.minerrc_sweep", ""),
    "mislabelled": ("sweeps.mislabelled_sweep", "ab"),
    "fewest_mislabelled": ("fewest", "a"),
}


class OutOfTime(BaseException):
    pass


def with_roughcut(case):
    # The short budget is that of the search for a counterexample, not of the proof.
    return verify(case.function, against=case.against, form=case.form, budget=1, store=None).verdict


def with_crosshair(case, seconds):
    from crosshair.main import unwalled_main

    def stop(*_):
        raise OutOfTime

    expected, labelled = EXPECTED[case.against]
    text = CONTRACT.format(
        name=case.name,
        expected=expected,
        parameters="".join(f", {side}_labels: list[int]" for side in labelled),
        fit="".join(f" and len({side}_labels) == len({side}) - 1" for side in labelled),
        labels="".join(f", {side}_labels" for side in labelled),
    )
    module = f"contract_{case.name.replace('.', '_')}"
    signal.signal(signal.SIGPROF, stop)
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()) as said:
        Path(folder, f"{module}.py").write_text(text)
        sys.path.insert(0, folder)
        importlib.invalidate_caches()
        options = ["--report_all", "--analysis_kind=PEP316", f"--per_condition_timeout={seconds}"]
        # CrossHair overlooks its time limit in a loop that makes no new decision.
        signal.setitimer(signal.ITIMER_PROF, 2 * seconds + 5)
        try:
            status = unwalled_main(["check", *options, f"{module}.agrees"])
        except OutOfTime:
            status = 0
        signal.setitimer(signal.ITIMER_PROF, 0)
    if status not in (0, 1):
        raise SystemExit(f"CrossHair failed on {case.name}: {said.getvalue()}")
    is_confirmed = "Confirmed over all paths" in said.getvalue()
    return "refuted" if status else "proved" if is_confirmed else "unknown"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(SETS))
    parser.add_argument("--crosshair", type=float, default=10, metavar="SECONDS", help="0 for none")
    options = parser.parse_args()
    tools = {"roughcut": with_roughcut}
    if options.crosshair:
        tools["CrossHair"] = lambda case: with_crosshair(case, options.crosshair)
    for name in options.names:
        results = {tool: [] for tool in tools}
        for case in SETS.get(name) or [BY_NAME[name]]:
            for tool, attempt in tools.items():
                start = time.process_time()
                results[tool].append((attempt(case), time.process_time() - start))
            cells = (f"{tool} {r[-1][0]:8} {r[-1][1]:5.1f} s" for tool, r in results.items())
            print(f"{case.name:42}", *cells, sep="   ", flush=True)
            if case.failing and results["roughcut"][-1][0] == "proved":
                raise SystemExit(f"{case.name} is wrong, and was proved")
        for tool, rows in results.items():
            verdicts = ", ".join(f"{n} {v}" for v, n in Counter(v for v, _ in rows).most_common())
            print(f"{name}, {tool}: {verdicts}; median {median(s for _, s in rows):.1f} s\n")


if __name__ == "__main__":
    main()
