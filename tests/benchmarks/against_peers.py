"""Time the measures beside other libraries: `python tests/benchmarks/against_peers.py`.

Each peer gets its input ready-made in its own form, and must agree with roughcut's answer.
"""

import subprocess
import sys

from mir_eval.chord import directional_hamming_distance
from scipy.optimize import linear_sum_assignment
from sklearn.metrics.cluster import contingency_matrix
from stopwatch import best_seconds, compile_early, describe_machine, without_numba
from workloads import intervals, per_token, random_pair

import roughcut

FIRST_CALL = """
import time
start = time.process_time()
from roughcut import minerr
imported = time.process_time()
import numpy
cuts = numpy.arange(3_000_000)
ready = time.process_time()
minerr(cuts, cuts)
print(imported - start, time.process_time() - ready)
"""


def show(name, seconds, *, peer=None, target=None):
    line = f"  {name:<42}{1000 * seconds:10.2f} ms"
    if peer is not None:
        line += f"  {peer / seconds:6.2f} times as fast"
    if target is not None:
        line += f"  (target {target}: {'met' if peer / seconds >= target else 'MISSED'})"
    print(line)


def one_large_corpus():
    tokens = 10_000_000
    print("MINERR: 10,000,000 tokens, 2,000,000 segments a side, int64 arrays")
    reference, prediction = random_pair(tokens, 2_000_000)
    gold, guess = per_token(reference), per_token(prediction)

    def plain():
        with without_numba():
            return roughcut.minerr(reference, prediction)

    expected = tokens - contingency_matrix(gold, guess, sparse=True).max(axis=0).sum()
    assert roughcut.minerr(reference, prediction) == plain() == expected
    peer, fast, slow, read = best_seconds(
        lambda: contingency_matrix(gold, guess, sparse=True),
        lambda: roughcut.minerr(reference, prediction),
        plain,
        lambda: (reference.sum(), prediction.sum()),
    )
    show("scikit-learn, sparse contingency matrix", peer)
    show("roughcut.minerr with numba", fast, peer=peer, target=20)
    show("roughcut.minerr without numba", slow, peer=peer)
    show("a plain read: numpy sums both arrays", read)
    print(f"  With numba, minerr takes as long as {fast / read:.1f} plain reads.")


def sentence_by_sentence():
    print("MINERR: 2,000 sentences of 25 tokens, 12 segments a side, lists")
    arrays = [random_pair(25, 12, seed=seed) for seed in range(2_000)]
    lists = [(gold.tolist(), guess.tolist()) for gold, guess in arrays]
    spans = [(intervals(gold), intervals(guess)) for gold, guess in arrays]

    def theirs():
        return [directional_hamming_distance(guess, gold) for gold, guess in spans]

    def ours():
        return [roughcut.minerr(gold, guess) for gold, guess in lists]

    assert ours() == [round(25 * share) for share in theirs()]
    peer, seconds = best_seconds(theirs, ours)
    show("mir_eval, directional Hamming distance", peer)
    show("roughcut.minerr", seconds, peer=peer, target=5)


def one_document():
    tokens = 25_000
    print("MINERRC: 25,000 tokens, 5,000 segments a side, int64 arrays")
    pair = random_pair(tokens, 5_000)
    overlaps = contingency_matrix(*map(per_token, pair))
    # The solver minimises floats; anything else would charge it for a copy of the matrix.
    costs = -overlaps.astype(float)
    assert roughcut.minerrc(*pair) == tokens - overlaps[linear_sum_assignment(costs)].sum()
    peer, value, matching = best_seconds(
        lambda: linear_sum_assignment(costs),
        lambda: roughcut.minerrc(*pair),
        lambda: roughcut.minerrc_matching(*pair),
    )
    show("scipy, linear_sum_assignment", peer)
    show("roughcut.minerrc", value, peer=peer, target=30)
    show("roughcut.minerrc_matching", matching, peer=peer)


def start_up():
    print("Once in each process")
    runs = [subprocess.check_output([sys.executable, "-c", FIRST_CALL]).split() for _ in range(3)]
    show("import roughcut", min(float(run[0]) for run in runs))
    show("first large minerr: load numba, compile", min(float(run[1]) for run in runs))


if __name__ == "__main__":
    describe_machine()
    compile_early()
    one_large_corpus()
    sentence_by_sentence()
    one_document()
    start_up()
