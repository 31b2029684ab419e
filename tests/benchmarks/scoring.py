"""The whole report on real corpora, beside the fastest peers: python tests/benchmarks/scoring.py

Name any of `files`, `lists`, `logits` and `treebank` to run only those parts. Perl's conlleval is a
peer too if CONLLEVAL_PL names the script.
"""

import json
import os
import re
import sys
import tempfile
import warnings
from functools import partial
from pathlib import Path

from corpora import CORPORA, column, conll2000, grown, wnut17, written
from processes import best_of, roughcut, write_repeated
from stopwatch import best_seconds

SIZES = {
    "WNUT-17": wnut17,
    "WNUT-17, 1M tokens": lambda: grown(wnut17(), 1_000_000),
    "CoNLL-2000, 1M tokens": lambda: grown(conll2000(), 1_000_000),
}


def show(work, ours, peer, theirs):
    print(f"| {work} | {ours:.3g} s | {peer} {theirs:.3g} s | {theirs / ours:.2f} |", flush=True)


def files(folder):
    """A whole process. conlleval takes one file with both sides, and roughcut that or two."""
    for name, sentences in SIZES.items():
        gold, guess, both = (
            written(folder / str(columns), sentences(), *columns) for columns in ([1], [2], [1, 2])
        )
        peers = {"PyPI's conlleval": [sys.executable, "-m", "conlleval", both]}
        if script := os.environ.get("CONLLEVAL_PL"):
            peers["Perl's conlleval"] = ["sh", "-c", 'exec perl "$0" < "$1"', script, both]
        two, one, *theirs = best_of(
            roughcut("score", gold, guess), roughcut("score", both), *peers.values()
        )
        fastest, peer = min(zip(theirs, peers, strict=True))
        f1 = re.search(r"FB1: +(\S+)", fastest.output)[1]
        for kind, run in ("Two files", two), ("One file", one):
            assert re.search(r"micro average.* (\S+)%", run.output)[1] == f1
            show(f"{kind}, {name} ({run.mebibytes:.0f} MiB)", run.seconds, peer, fastest.seconds)


def lists(_):
    from seqeval.metrics import f1_score

    from roughcut import score

    for name, sentences in SIZES.items():
        sides = column(sentences(), 1), column(sentences(), 2)
        first = _beside(f"Lists, {name}", "seqeval", score, f1_score, *sides)
        print(f"| its first call | {first:.3g} s | | |")


def logits(_):
    """Rows are padded to 128 positions. The peer masks them before it takes the argmax."""
    import numpy
    from seqeval.metrics import f1_score

    from roughcut import compute_metrics

    for name in list(SIZES)[:2]:
        sentences = [rows[:126] for rows in SIZES[name]()]
        names = sorted({tag for rows in sentences for row in rows for tag in row[1:]})
        labels = numpy.full((len(sentences), 128), -100)
        scores = numpy.random.default_rng(0).random((*labels.shape, len(names)), numpy.float32)
        for at, rows in enumerate(sentences):
            labels[at, 1 : len(rows) + 1] = [names.index(row[1]) for row in rows]
            scores[at, range(1, len(rows) + 1), [names.index(row[2]) for row in rows]] += 1

        def usual(evaluation, names=names):
            scores, labels = evaluation
            kept = labels != -100
            ends = kept.sum(1).cumsum()[:-1]
            sides = (
                numpy.array(names, object)[ids] for ids in (labels[kept], scores[kept].argmax(1))
            )
            return f1_score(*([row.tolist() for row in numpy.split(side, ends)] for side in sides))

        ours = compute_metrics(names)
        _beside(f"Logits, {name}", "numpy and seqeval", ours, usual, (scores, labels))


def treebank(folder):
    udeval = Path(sys.executable).with_name("udeval")
    for copies in (1, 10):
        originals = sorted((CORPORA / "ud-czech-pud").glob("*.conllu"))
        paths = [write_repeated(each, copies, folder) for each in originals]
        ours, theirs = best_of(roughcut("score", *paths, "--json"), [udeval, *paths, "--counts"])
        rows = ([cell.strip() for cell in line.split("|")] for line in theirs.output.splitlines())
        official = {row[0].lower(): row[1:4] for row in rows}
        for name, layer in json.loads(ours.output)["layers"].items():
            counts = layer["tp"], layer["tp"] + layer["fn"], layer["tp"] + layer["fp"]
            assert list(map(str, counts)) == official[name]
        work = f"Czech-PUD × {copies} ({ours.mebibytes:.0f} MiB)"
        show(work, ours.seconds, "udeval", theirs.seconds)


def _beside(work, peer, ours, theirs, *arguments):
    results = []
    (first,) = best_seconds(lambda: results.append(ours(*arguments)), rounds=1)
    figures = results[0] if isinstance(results[0], dict) else results[0].metrics()
    assert abs(figures["f1"] - theirs(*arguments)) < 1e-9
    seconds = best_seconds(partial(ours, *arguments), partial(theirs, *arguments), rounds=3)
    show(work, seconds[0], peer, seconds[1])
    return first


def main():
    warnings.simplefilter("ignore")
    # Processes come first, since they would inherit the memory that the other parts take.
    parts = {part.__name__: part for part in (files, treebank, lists, logits)}
    print("| Work | roughcut | Peer | Speed of roughcut |\n|---|--:|---|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[1:] or parts:
            parts[name](Path(folder))


if __name__ == "__main__":
    main()
