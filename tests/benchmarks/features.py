"""Each feature of the scorer, at a usual size and at ten times that: tests/benchmarks/features.py

Each is a whole process on real annotations, timed once. Name some to run only those.
"""

import json
import random
import shutil
import sys
import tempfile
from itertools import accumulate
from pathlib import Path

from corpora import CORPORA, grown, wnut17, written
from processes import best_of, roughcut

TOKENS = 100_000


def features(folder, scale):
    def sentences():
        return grown(wnut17("arcada", "uh_ritual"), scale * TOKENS)

    def saved(name, lines):
        with (folder / name).open("w", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in lines)
        return folder / name

    def both(name, lines):
        return [
            saved(f"{name}{side}", (x for rows in sentences() for x in lines(rows, side)))
            for side in (1, 2)
        ]

    gold, guess, other = (written(folder / str(side), sentences(), side) for side in (1, 2, 3))
    yield "columns", lambda: ["score", gold, guess]
    yield "columns with comments", lambda: ["score", *both("commented", _commented)]
    yield "plain labels", lambda: ["score", gold, guess, "--scheme", "plain"]
    yield "JSON Lines of tags", lambda: ["score", *both("tags", _tag_record)]
    yield "JSON Lines of offsets", lambda: ["score", *both("offsets", _span_record)]
    yield "brat", lambda: ["score", *[_essays(folder, scale)] * 2, "--trust-offsets"]
    yield "--errors", lambda: ["score", gold, guess, "--errors", folder / "errors.csv"]
    yield "--semeval", lambda: ["score", gold, guess, "--semeval"]
    yield "--match overlap", lambda: ["score", gold, guess, "--match", "overlap"]
    yield "--window", lambda: ["score", gold, guess, "--window", "3"]
    yield "--bootstrap", lambda: ["score", gold, guess, other, "--bootstrap", "1000"]
    yield "--align, equal", lambda: ["score", gold, guess, "--align"]
    yield "--align, 1% changed", lambda: ["score", gold, _changed(folder, sentences()), "--align"]
    combined = ["score", gold, guess, other, "--combine"]
    yield "--combine", lambda: combined
    yield "--resolutions", lambda: [*combined, "--resolutions", folder / "resolutions"]
    yield "--constraints", lambda: [*combined, "--constraints", saved("same", _ties(sentences()))]
    yield "merge", lambda: ["merge", *_reports(folder, 10 * scale, sentences())]


def _commented(rows, side):
    return [
        "# text = " + " ".join(row[0] for row in rows),
        *(f"{row[0]}\t{row[side]}" for row in rows),
        "",
    ]


def _tag_record(rows, side):
    return [json.dumps({"tokens": [row[0] for row in rows], "tags": [row[side] for row in rows]})]


def _span_record(rows, side):
    starts, spans = list(accumulate((len(row[0]) + 1 for row in rows), initial=0)), []
    for at, row in enumerate(rows):
        if row[side][0] == "B":
            spans.append({"start": starts[at], "label": row[side][2:]})
        if row[side] != "O":
            spans[-1]["end"] = starts[at + 1] - 1
    return [json.dumps({"text": " ".join(row[0] for row in rows), "spans": spans})]


def _essays(folder, copies):
    for copy in range(copies):
        shutil.copytree(CORPORA / "arg2020" / "essays", folder / "essays" / str(copy))
    return folder / "essays"


def _changed(folder, sentences):
    chance = random.Random(0)
    changed = (
        [(row[0] + "s" * (chance.random() < 0.01), row[2]) for row in rows] for rows in sentences
    )
    return written(folder / "changed", changed, 1)


def _ties(sentences):
    """In every fourth sentence, tokens on which the systems differ alike are tied in pairs."""
    waiting = {}
    for number, rows in enumerate(sentences, 1):
        for at, (_, _, *tags) in enumerate(rows, 1):
            if len(labels := frozenset(tag[2:] for tag in tags)) > 1 and number % 4 == 0:
                if labels in waiting:
                    yield f"same {waiting.pop(labels)} {number}:{at}"
                else:
                    waiting[labels] = f"{number}:{at}"


def _reports(folder, shards, sentences):
    from roughcut import score

    for shard in range(shards):
        rows = [next(sentences) for _ in range(100)]
        report = score(*([[row[side] for row in each] for each in rows] for side in (1, 2)))
        (folder / f"{shard}.json").write_text(json.dumps(report.to_dict()))
        yield folder / f"{shard}.json"


def main():
    results = {}
    for scale in (1, 10):
        with tempfile.TemporaryDirectory() as folder:
            for name, arguments in features(Path(folder), scale):
                if not sys.argv[1:] or name in sys.argv[1:]:
                    (run,) = best_of(roughcut(*arguments()), rounds=1)
                    results.setdefault(name, []).append(
                        f"{run.seconds:.1f} s, {run.mebibytes:.0f} MiB"
                    )
    print("| Feature | Usual | Ten times |\n|---|--:|--:|")
    for name, cells in results.items():
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
