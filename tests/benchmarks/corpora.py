"""Real text and real systems' tags, at any size. ROUGHCUT_CORPORA names the public corpora."""

import os
import random
import sys
from pathlib import Path

CORPORA = Path(os.environ["ROUGHCUT_CORPORA"])


def wnut17(*systems):
    """Sparse: one token in 13 lies in a span. A row has the word, its tag, and each system's."""
    names = ["emerging.test.annotated", *(f"submissions/{each}" for each in systems or ["arcada"])]
    sides = [_sentences(CORPORA / "wnut17" / name) for name in names]
    return [
        [(rows[0][0], *(row[1] for row in rows)) for rows in zip(*sentence, strict=True)]
        for sentence in zip(*sides, strict=True)
    ]


def conll2000():
    """Dense: nearly every token lies in a chunk, and a third of the predicted ones are wrong."""
    sentences = _sentences(CORPORA / "conll2000-chunking" / "output.txt")
    return [[(word, *tags) for word, _, *tags in rows] for rows in sentences]


def grown(sentences, tokens):
    """Each joins the start of one sentence to the end of another, so that few come twice."""
    chance = random.Random(0)

    def parted():
        rows = chance.choice(sentences)
        between = [at for at, row in enumerate(rows) if all(tag[0] != "I" for tag in row[1:])]
        at = chance.choice([*between, len(rows)])
        return rows[:at], rows[at:]

    while tokens > 0:
        if rows := parted()[0] + parted()[1]:
            tokens -= len(rows)
            yield rows


def column(sentences, index):
    return [[row[index] for row in rows] for rows in sentences]


def written(path, sentences, *columns):
    """The words, and these columns of tags."""
    with path.open("w", encoding="utf-8") as file:
        for rows in sentences:
            file.writelines(" ".join(row[at] for at in (0, *columns)) + "\n" for row in rows)
            file.write("\n")
    return path


def _sentences(path):
    paragraphs = path.read_text(encoding="utf-8").strip().split("\n\n")
    return [
        [list(map(sys.intern, line.split())) for line in each.split("\n")] for each in paragraphs
    ]
