"""The cost of the potential performance space on one long sentence.

Run it from the project's root: python tests/benchmarks/ambiguity.py
Each time is the CPU time of a whole `roughcut score`, start-up and reading included.
"""

import random
import tempfile
from pathlib import Path

from processes import best_of, roughcut
from stopwatch import describe_machine

LONG = 10_000


def score(*arguments):
    return roughcut("score", "--json", *arguments)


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
        long_sentences(Path(temporary))
