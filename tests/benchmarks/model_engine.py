"""The model's engine at ten times the size: `python tests/benchmarks/model_engine.py`."""

import platform
from functools import partial
from itertools import pairwise
from random import Random

from stopwatch import best_seconds

from roughcut.model import Annotation, Extent, Protocol, Ref, Relation, evaluate


def parsed(size, random):
    """A tag and two arcs for each word, with one word in twenty changed."""
    slips = [random.random() < 0.05 for _ in range(size)]
    tags = [Relation("XY"[slip], (word,)) for word, slip in enumerate(slips)]
    arcs = [Relation("arc", (word, word // 2 + slip)) for word, slip in enumerate(slips)]
    tagged = [Relation("arc", (Ref("tags", word), head)) for _, (word, head) in arcs]
    return Annotation(size, {"tags": tags, "arcs": arcs, "tagged": tagged})


def spans(size, random):
    """Each overlaps its neighbours, so that all form one chain."""
    starts = (3 * index + random.randrange(3) for index in range(3 * size))
    return Annotation(None, {"spans": [Relation("X", (Extent(x, x + 4),)) for x in starts]})


def linked(size, random):
    """A chain of spans, each linked to the next and to the first."""
    chain = spans(size // 3, random).layers["spans"]
    refs = [Ref("spans", index) for index in range(len(chain))]
    links = [Relation("next", pair) for pair in pairwise(refs)]
    links += [Relation("first", (refs[0], ref)) for ref in refs]
    return Annotation(None, {"spans": chain, "links": links})


if __name__ == "__main__":
    print(f"{platform.machine()}, Python {platform.python_version()}")
    print("CPU seconds for one passage of 15,000 and of 150,000 relations a side")
    for make, matching in ((parsed, "exact"), (spans, "overlap"), (linked, "overlap")):
        protocol = Protocol(matching=matching)
        calls = [
            partial(evaluate, make(size, Random(0)), make(size, Random(1)), protocol=protocol)
            for size in (5_000, 50_000)
        ]
        short, long = best_seconds(*calls, rounds=3)
        print(
            f"  {make.__name__:<8}{matching:<9}{short:6.2f}{long:7.2f} ({long / short:.1f} times)"
        )
