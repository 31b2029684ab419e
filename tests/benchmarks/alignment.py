"""Time and memory of alignment: python tests/benchmarks/alignment.py

A fifth of the changes delete a token and a fifth insert one, so with 1% changed a right alignment
leaves out about one token in 500 on each side.
"""

import random
import string
from itertools import accumulate

from stopwatch import best_seconds, peak_bytes

from roughcut import InputError
from roughcut.alignment import align
from roughcut.alignment.passages import aligned
from roughcut.core.annotation import Annotation
from roughcut.core.spans import Span
from roughcut.core.warnings import Warnings

TOKENS = 100_000
SENTENCE = 20


def prose(size, seed=0):
    """Made-up words whose frequencies follow Zipf's law, the commonest being the shortest."""
    rng = random.Random(seed)
    lengths = (min(2 + rank.bit_length() // 2, 9) for rank in range(20_000))
    words = ["".join(rng.choices(string.ascii_lowercase, k=length)) for length in lengths]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    return rng.choices(words, cum_weights=weights, k=size)


def changed(tokens, share):
    """Substitute, insert, delete, split and merge, in equal parts."""
    rng = random.Random(1)
    result = []
    for token in tokens:
        kind = rng.randrange(5) if rng.random() < share and result else None
        if kind == 0:
            result.append(token[:-1] + "#")
        elif kind == 1:
            result += [rng.choice(tokens), token]
        elif kind == 3:
            result += filter(None, [token[:1], token[1:]])
        elif kind == 4:
            result[-1] += token
        elif kind != 2:
            result.append(token)
    return result


def workloads():
    text = prose(TOKENS)
    for size in (TOKENS // 10, TOKENS, TOKENS * 10):
        tokens = prose(size)
        yield "prose, 1% changed", tokens, changed(tokens, 0.01)
    yield "prose, 10% changed", text, changed(text, 0.1)
    yield "prose in capitals, 1% changed", text, [each.upper() for each in changed(text, 0.01)]
    yield "prose, a tenth cut out, 1% changed", text, changed(text[:40_000] + text[50_000:], 0.01)
    for name, period in {"one sentence": text[:10], "`ha`": ["ha"], "`aaa`": ["aaa"]}.items():
        tokens = period * (TOKENS // len(period))
        yield f"{name} repeated, 1% changed", tokens, changed(tokens, 0.01)
    yield "same words, unrelated order", text, random.Random(2).sample(text, len(text))
    yield "different words", text, prose(TOKENS, seed=3)


def passages(tokens):
    sentences = (tokens[at : at + SENTENCE] for at in range(0, len(tokens), SENTENCE))
    return [Annotation(each, spans=[Span(0, 1, "X")]) for each in sentences]


def linked(reference, prediction):
    try:
        found = align(reference, prediction)
    except InputError:
        return "refused"
    return f"{len(found.unaligned_reference):,} + {len(found.unaligned_prediction):,}"


def scored(reference, prediction):
    try:
        found, _ = aligned(reference, prediction, Warnings())
    except InputError:
        return "refused"
    return " + ".join(f"{sum(len(gap[side]) for gap in found.unaligned):,}" for side in (0, 1))


def measure(function, *sides):
    outcome = []
    (seconds,) = best_seconds(lambda: outcome.append(function(*sides)), rounds=1)
    return f"{seconds:.1f} s | {outcome[0]}"


def main():
    print("| Text | Tokens | `align` | Tokens left out | `--align` | Tokens left out |")
    print("|---|---|---|---|---|---|")
    for name, reference, prediction in workloads():
        tokens = measure(linked, reference, prediction)
        spans = measure(scored, passages(reference), passages(prediction))
        print(f"| {name} | {len(reference):,} | {tokens} | {spans} |", flush=True)

    print("\n| Peak memory of `--align` | Tokens | MB |\n|---|---|---|")
    for name, tokens in {
        "prose": prose(TOKENS),
        "one sentence repeated": prose(10) * TOKENS,
    }.items():
        for size in (TOKENS // 10, TOKENS):
            sides = passages(tokens[:size]), passages(changed(tokens[:size], 0.01))
            peak = peak_bytes(lambda sides=sides: scored(*sides))
            print(f"| {name} | {size:,} | {peak / 1e6:.0f} |", flush=True)


if __name__ == "__main__":
    main()
