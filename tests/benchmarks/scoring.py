"""Scoring a million tokens whose sentences do not repeat, beside the first release and two peers.

The release comes from this repository's history, and the peers with the `benchmarks` extra. Name
any of `files`, `lists`, `types` and `sentence` to run only those parts.
"""

import json
import random
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from itertools import chain
from pathlib import Path

from processes import best_of, roughcut

RELEASE = "4d032bd"
TOKENS = 1_000_000

# Each side of a comparison in memory is a process too, which prints its own least CPU time.
TIMED_CALL = """
import json, sys, time, warnings
{}
warnings.simplefilter("ignore")
sides = [[list(map(sys.intern, tags)) for tags in side] for side in json.load(open(sys.argv[1]))]
score([["B-X"]], [["B-X"]])
start = time.process_time()
score(*sides)
print(time.process_time() - start)
"""


def corpus(tokens, types=6):
    """About as in WNUT-17: 18 tokens and 0.8 spans to a sentence, and most spans not found."""
    chance = random.Random(0)
    reference, prediction = [], []

    def tags(length):
        label = f"T{chance.randrange(types)}"
        return [f"B-{label}", *[f"I-{label}"] * (length - 1)]

    while tokens > 0:
        gold, guess, length = [], [], chance.randint(5, 31)
        while len(gold) < length:
            if chance.random() < 0.045:
                span = tags(chance.choice([1, 1, 2, 3]))
                wrong = [tags(len(span)), ["O"] * len(span), [*span[:-1], "O"]]
                gold += span
                guess += span if chance.random() < 0.4 else chance.choice(wrong)
            else:
                gold.append("O")
                guess += tags(1) if chance.random() < 0.008 else ["O"]
        reference.append(gold)
        prediction.append(guess)
        tokens -= len(gold)
    return reference, prediction


def written(folder, sides):
    paths = [Path(tempfile.mkdtemp(dir=folder)) / "side.conll" for _ in sides]
    for path, side in zip(paths, sides, strict=True):
        words = random.Random(1)
        with path.open("w") as file:
            for sentence in side:
                file.writelines(f"w{words.randrange(50_000)}\t{tag}\n" for tag in sentence)
                file.write("\n")
    return paths


def in_release(folder, command):
    """The same Python command, with the release first on its path."""
    paths = [str(folder / "release" / part) for part in ("spec", "impl", "proofs")]
    return [*command[:2], f"import sys; sys.path[:0] = {paths}\n{command[2]}", *command[3:]]


def show(name, run):
    print(f"{name:44}{run.seconds:7.2f} s{run.mebibytes:7.0f} MiB", flush=True)


def files(folder):
    # The corpus is made by another process, whose memory the measured ones would inherit.
    small, large = (_made(folder, tokens) for tokens in (TOKENS, 4 * TOKENS))
    command = roughcut("score", *small, "--json")
    release, ours = best_of(in_release(folder, command), command, rounds=4)
    (fourfold,) = best_of(roughcut("score", *large, "--json"), rounds=1)
    before, now = (json.loads(each.output) for each in (release, ours))
    assert all(before[key] == now[key] for key in ("segmentation", "errors", "confusion"))
    show("from files, the release", release)
    show("from files", ours)
    show("from files, four times the tokens", fourfold)
    print(f"{release.seconds / ours.seconds:.2f} times as fast as the release (target: 1.5)")

    seqscore = Path(sys.executable).with_name("seqscore")
    if seqscore.exists():
        options = "score", "--labels", "BIO", "--repair-method", "conlleval", "--reference"
        (peer,) = best_of([seqscore, *options, *small], rounds=1)
        spans = now["layers"]["spans"]
        totals = re.search(r"\| ALL .*", peer.output)[0].split("|")[-4:-1]
        expected = [spans["tp"] + spans["fn"], spans["tp"] + spans["fp"], spans["tp"]]
        assert list(map(int, totals)) == expected, "the two scorers count different spans"
        show("seqscore", peer)
        print(f"{peer.seconds / ours.seconds:.1f} times as fast as seqscore (target: 4)")


def lists(folder):
    (path := folder / "lists.json").write_text(json.dumps(corpus(TOKENS)))
    ours, peer = (
        [sys.executable, "-c", TIMED_CALL.format(line), path]
        for line in ("from roughcut import score", "from seqeval.metrics import f1_score as score")
    )
    rounds = [best_of(in_release(folder, ours), peer, ours, rounds=1) for _ in range(3)]
    seconds = [min(float(run.output) for run in runs) for runs in zip(*rounds, strict=True)]
    for name, each in zip(("the release", "seqeval's f1_score", "roughcut"), seconds, strict=True):
        print(f"{'from lists, ' + name:44}{each:7.2f} s")
    print(f"{seconds[1] / seconds[2]:.2f} times as fast as seqeval (target: over 1)")


def types(folder):
    for count in (50, 500, 5_000):
        gold, guess = _made(folder, 200_000, count)
        for flags in ([], ["--bootstrap", "100"], [gold, "--combine"]):
            (run,) = best_of(roughcut("score", gold, guess, *flags, "--json"), rounds=2)
            show(f"{count:,} types {' '.join(each for each in flags if each is not gold)}", run)


def sentence(folder):
    paths = _made(folder, 1_500_000, joined=True)
    for flags in ([], ["--json"]):
        (run,) = best_of(roughcut("score", *paths, *flags), rounds=1)
        show(f"one sentence of 1.5M tokens {' '.join(flags)}", run)
    print("target: under 500 MB")


def _made(folder, tokens, types=6, *, joined=False):
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(_make, folder, tokens, types, joined).result()


def _make(folder, tokens, types, joined):
    sides = corpus(tokens, types)
    return written(folder, [[list(chain(*side))] for side in sides] if joined else sides)


def main():
    parts = {part.__name__: part for part in (files, types, sentence, lists)}
    with tempfile.TemporaryDirectory() as name:
        (release := Path(name) / "release").mkdir()
        archive = subprocess.check_output(
            ["git", "archive", RELEASE], cwd=Path(__file__).parents[2]
        )
        subprocess.run(["tar", "x"], input=archive, cwd=release, check=True)
        for part in sys.argv[1:] or parts:
            parts[part](Path(name))


if __name__ == "__main__":
    main()
