"""How scoring under constraints grows: with many small components, and with one large one.

Run it from the project's root: python tests/benchmarks/constraint_components.py
"""

import platform
import random
from functools import partial
from importlib.metadata import version
from itertools import pairwise

from stopwatch import best_seconds

import roughcut

TAGS = ["B-X", "I-X", "B-Y", "I-Y"]


def corpus(sentences):
    """Sentences of 8 tokens. Every other token has three alternatives, of which one is O."""
    generator = random.Random(0)
    reference = [generator.choices([*TAGS, "O", "O"], k=8) for _ in range(sentences)]
    prediction = [
        [
            tag if position % 2 else {"O", *generator.sample(TAGS, 2)}
            for position, tag in enumerate(sentence)
        ]
        for sentence in reference
    ]
    return reference, prediction


def chains(prediction, length):
    """Constraints that each tie the third tokens of two sentences, in chains of `length`."""
    generator = random.Random(1)
    constraints = []
    for first in range(0, len(prediction), length):
        for one, other in pairwise(range(first, first + length)):
            kind = generator.choice([roughcut.implies, roughcut.excludes])
            tag, other_tag = (
                generator.choice(sorted(prediction[each][2] - {"O"})) for each in (one, other)
            )
            constraints.append(kind((one, 2), tag, (other, 2), other_tag))
    return constraints


def measure(components, size):
    reference, prediction = corpus(components * size)
    constraints = chains(prediction, size)
    reports = []

    def constrained():
        reports.append(roughcut.score(reference, prediction, constraints=constraints, timeout=600))

    free = partial(roughcut.score, reference, prediction)
    without, within = best_seconds(free, constrained, rounds=1)
    is_exact = reports[0].to_dict()["potential"]["exact"]
    print(
        f"{components:>10,} {size:>11,} {without:>9.2f} {within:>9.2f}"
        f" {1000 * within / components:>13.1f}  {'exact' if is_exact else 'bounds'}",
        flush=True,
    )


if __name__ == "__main__":
    print(f"{platform.machine()}, Python {platform.python_version()}, Z3 {version('z3-solver')}")
    print("components  items each    free s    tied s  ms/component")
    for shape in [(1_000, 2), (10_000, 2), (1_000, 5), (100, 10), (10, 100), (1, 500)]:
        measure(*shape)
