"""CPU time of the bootstrap, beside summing each column over the same draws.

Run: python tests/benchmarks/bootstrap_speed.py
"""

import random
import time

from roughcut.scoring.bootstrap import SHARES_OF_TOKENS, bootstrap

LAYERS = [f"{layer}.{count}" for layer in ("spans", "tokens") for count in ("tp", "fp", "fn")]
RESAMPLES = 1000
PLAIN_RESAMPLES = 20


def random_counts(generator, passages):
    names = ["tokens", *SHARES_OF_TOKENS, *LAYERS]
    return {name: generator.choices(range(40), k=passages) for name in names}


def column_by_column(samples, passages):
    generator = random.Random(0)
    for _ in range(PLAIN_RESAMPLES):
        drawn = generator.choices(range(passages), k=passages)
        for system in samples:
            for column in system.values():
                sum(map(column.__getitem__, drawn))


def seconds(function, *arguments, **options):
    start = time.process_time()
    function(*arguments, **options)
    return time.process_time() - start


def main():
    generator = random.Random(0)
    print(f"CPU seconds for {RESAMPLES} resamples; the plain time is scaled from {PLAIN_RESAMPLES}")
    for passages, systems in (1_300, 1), (1_300, 3), (55_000, 3):
        samples = [random_counts(generator, passages) for _ in range(systems)]
        packed = seconds(bootstrap, "abc"[:systems], samples, resamples=RESAMPLES, seed=0)
        plain = seconds(column_by_column, samples, passages) * RESAMPLES / PLAIN_RESAMPLES
        print(f"{passages:6} passages, {systems} systems: {packed:5.2f}, plain {plain:5.2f}")


if __name__ == "__main__":
    main()
