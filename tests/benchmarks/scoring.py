"""`roughcut score` beside `seqscore score`, as whole processes, on WNUT-17 repeated.

ROUGHCUT_CORPORA names the folder of corpora. seqscore comes with the `benchmarks` extra.
"""

import json
import os
import re
import sys
import tempfile
from pathlib import Path

from processes import best_of, roughcut, write_repeated

TIMES = 43  # 1,005,942 tokens.
SPLIT_LINES = "import sys\nfor name in sys.argv[1:]:\n for line in open(name): line.split()"


def main():
    wnut = Path(os.environ["ROUGHCUT_CORPORA"]) / "wnut17"
    originals = wnut / "emerging.test.annotated", wnut / "submissions" / "uh_ritual"
    with tempfile.TemporaryDirectory() as folder:
        small, large = (
            [write_repeated(path, times, Path(folder)) for path in originals]
            for times in (TIMES, 10 * TIMES)
        )
        seqscore = [Path(sys.executable).with_name("seqscore"), "score", "--labels", "BIO"]
        peer, ours, floor, tenfold = best_of(
            [*seqscore, "--repair-method", "conlleval", "--reference", *small],
            roughcut("score", *small, "--json"),
            [sys.executable, "-c", SPLIT_LINES, *small],
            roughcut("score", *large, "--json"),
        )

    spans = json.loads(ours.output)["layers"]["spans"]
    totals = re.search(r"\| ALL .*", peer.output)[0].split("|")[-4:-1]
    ours_totals = [spans["tp"] + spans["fn"], spans["tp"] + spans["fp"], spans["tp"]]
    assert list(map(int, totals)) == ours_totals, "the two scorers count different spans"

    rows = {"seqscore, 1M": peer, "roughcut, 1M": ours, "split lines, 1M": floor}
    for name, run in (rows | {"roughcut, 10M": tenfold}).items():
        print(f"{name:18}{run.seconds:7.2f} s{run.mebibytes:7.0f} MiB")
    print(f"{peer.seconds / ours.seconds:.1f} times as fast as seqscore (target: 4)")
    print(
        f"At ten times the size: {tenfold.seconds / ours.seconds:.1f} times the time, "
        f"{tenfold.mebibytes / ours.mebibytes:.2f} times the memory"
    )


if __name__ == "__main__":
    main()
