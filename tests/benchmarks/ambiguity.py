"""The cost of the potential performance space: on a large corpus, and on one long sentence.

Run it from the project's root, with ROUGHCUT_CORPORA set: python tests/benchmarks/ambiguity.py
Each time is the CPU time of a whole `roughcut score`, start-up and reading included.
"""

import json
import os
import random
import tempfile
from pathlib import Path

from processes import best_of, roughcut, write_repeated
from stopwatch import describe_machine

SYSTEMS = ["uh_ritual", "arcada", "spinningbytes.txt"]
LONG = 10_000


def score(*arguments):
    return roughcut("score", "--json", *arguments)


def repeated_wnut(folder, copies):
    wnut = Path(os.environ["ROUGHCUT_CORPORA"], "wnut17")
    originals = [wnut / "emerging.test.annotated", *(wnut / "submissions" / x for x in SYSTEMS)]
    return [write_repeated(original, copies, folder) for original in originals]


def corpus(folder):
    print("\n   tokens  three plain  combined  ratio   memory")
    for copies in (11, 22, 43):
        files = repeated_wnut(folder, copies)
        plain, combined = best_of(score(*files), score(*files, "--combine"), rounds=2)
        report = json.loads(combined.output)
        assert report["potential"]["fractions"]["f1"] == ["119/562", "554/863"]
        print(
            f"{report['tokens']:9,}  {plain.seconds:9.1f} s  {combined.seconds:6.1f} s"
            f"  {combined.seconds / plain.seconds:5.1f}  {combined.mebibytes:3.0f} MiB"
        )
    resolved, narrowed = best_of(
        score(*files, "--combine", "--resolutions", folder / "out"),
        score(*repeated_wnut(folder, 1), "--combine", "--narrowing"),
        rounds=2,
    )
    print(f"with resolutions: {resolved.seconds:.1f} s, {resolved.mebibytes:.0f} MiB")
    stages = len(json.loads(narrowed.output)["potential"]["narrowing"])
    print(f"one copy, narrowed in {stages:,} stages: {narrowed.seconds:.1f} s")


def regular_sentence():
    return [(tag, ["B-X", "I-X", "O"]) for tag in ["B-X", "I-X", "O", "B-X"] * (LONG // 4)]


def random_sentence(types, alternatives):
    """Every token has the right tag among others, so that `strict` has a valid sequence."""
    generator = random.Random(0)
    labels = [f"T{number}" for number in range(types)]
    tags = ["O", *(f"{mark}-{label}" for mark in "BI" for label in labels)]
    truth = []
    while len(truth) < LONG:
        label = generator.choice(labels)
        span = [f"B-{label}", *[f"I-{label}"] * generator.randrange(3)]
        truth += ["O"] if generator.random() < 0.3 else span
    rows = []
    for tag in truth[:LONG]:
        others = generator.sample([other for other in tags if other != tag], alternatives - 1)
        rows.append((tag, generator.sample([tag, *others], alternatives)))
    return rows


def long_sentences(folder):
    sentences = {
        "regular, 3 of 3 tags": regular_sentence(),
        "random, 2 of 5 tags": random_sentence(2, 2),
        "random, 4 of 13 tags": random_sentence(6, 4),
        "random, 9 of 9 tags": random_sentence(4, 9),
    }
    resolutions = ["--resolutions", folder / "out"]
    ways = {
        "ranges": [],
        "resolutions": resolutions,
        "and strict": [*resolutions, "--repair", "strict"],
        "and a reward": [*resolutions, "--weight", "T0=2.3", "--credit", "T0,T1=0.4"],
    }
    print(f"\none sentence of {LONG:,}", *(f"{way:>12}" for way in ways))
    path = folder / "long.conll"
    for name, rows in sentences.items():
        path.write_text("".join(f"word {tag} {'|'.join(offered)}\n" for tag, offered in rows))
        commands = [score(path, "--alternatives", "|", *flags) for flags in ways.values()]
        runs = best_of(*commands, rounds=2)
        print(f"{name:22}", *(f"{run.seconds:10.1f} s" for run in runs))


if __name__ == "__main__":
    describe_machine()
    with tempfile.TemporaryDirectory() as temporary:
        corpus(Path(temporary))
        long_sentences(Path(temporary))
