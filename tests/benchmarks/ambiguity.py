"""The cost of the potential performance space: on a large corpus, and on one long sentence.

Run it from the project's root, with ROUGHCUT_CORPORA set: python tests/benchmarks/ambiguity.py
Each time is the CPU time of a whole `roughcut score`, start-up and reading included.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from stopwatch import describe_machine

SYSTEMS = ["uh_ritual", "arcada", "spinningbytes.txt"]
LONG = 10_000


class Run(NamedTuple):
    seconds: float
    megabytes: float
    report: dict


def score(*arguments):
    command = [Path(sys.executable).with_name("roughcut"), "score", "--json", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        printed = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {' '.join(map(str, command))}")
    return Run(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, json.loads(printed))


def repeated_wnut(folder, copies):
    wnut = Path(os.environ["ROUGHCUT_CORPORA"], "wnut17")
    originals = [wnut / "emerging.test.annotated", *(wnut / "submissions" / x for x in SYSTEMS)]
    for original in originals:
        text = original.read_text(encoding="utf-8").strip() + "\n\n"
        with (folder / original.name).open("w", encoding="utf-8") as file:
            file.writelines([text] * copies)
    return [folder / original.name for original in originals]


def corpus(folder):
    print("\n   tokens  three plain  combined  ratio  memory")
    for copies in (11, 22, 43):
        reference, *systems = repeated_wnut(folder, copies)
        plain = sum(score(reference, system).seconds for system in systems)
        seconds, megabytes, report = score(reference, *systems, "--combine")
        assert report["potential"]["fractions"]["f1"] == ["119/562", "554/863"]
        print(
            f"{report['tokens']:9,}  {plain:9.1f} s  {seconds:6.1f} s  {seconds / plain:5.1f}"
            f"  {megabytes:3.0f} MB"
        )
    with_resolutions = score(reference, *systems, "--combine", "--resolutions", folder / "out")
    print("with resolutions: {:.1f} s, {:.0f} MB".format(*with_resolutions))
    narrowed = score(*repeated_wnut(folder, 1), "--combine", "--narrowing")
    stages = len(narrowed.report["potential"]["narrowing"])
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
        runs = [score(path, "--alternatives", "|", *flags) for flags in ways.values()]
        print(f"{name:22}", *(f"{run.seconds:10.1f} s" for run in runs))


if __name__ == "__main__":
    describe_machine()
    with tempfile.TemporaryDirectory() as temporary:
        corpus(Path(temporary))
        long_sentences(Path(temporary))
