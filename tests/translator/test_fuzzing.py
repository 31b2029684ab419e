"""Generated programs against CPython, under each reading.

For a long run: python tests/translator/test_fuzzing.py FIRST_SEED HOW_MANY
"""

import signal
import sys
from collections import Counter
from pathlib import Path
from random import Random

import pytest

sys.path.insert(0, str(Path(__file__).parents[1]))

from differential import MismatchError, examine, program_of
from random_programs import Writer

from roughcut_proofs.translator import heap, loops, machine

SEEDS = range(50)
SECONDS = 2  # Of processor time for one program, in a long run.


def outcomes(seed):
    random = Random(seed)
    source = Writer(random).program()
    try:
        seen = examine(program_of(source), random)
    except Exception as error:
        error.add_note(f"seed {seed}:\n{source}")
        raise
    return Counter(outcome.partition(":")[0] for _, outcome in seen.elements())


def test_generated_programs_do_what_they_are_read_to():
    seen = sum(map(outcomes, SEEDS), Counter())
    assert seen["same value"] > 10 * len(SEEDS)
    assert seen["error foreseen"] > 2 * len(SEEDS)
    assert seen["refused"] + seen["too careful"] < 3 * len(SEEDS)


@pytest.mark.parametrize(
    ("owner", "name", "fault"),
    [
        (machine.Machine, "require", lambda *_: None),
        (machine.Machine, "least", lambda *_: 0),
        (loops, "first", lambda rounds, _: rounds.size),
        (heap, "_mark", lambda *_: None),
    ],
    ids=["no error", "no negative number", "no early exit", "no sharing"],
)
def test_it_would_notice_a_fault(owner, name, fault, monkeypatch):
    monkeypatch.setattr(owner, name, fault)
    with pytest.raises(MismatchError):
        sum(map(outcomes, range(1000)), Counter())


class SlowError(BaseException):
    pass


def give_up(*_):
    raise SlowError


if __name__ == "__main__":
    first, how_many = map(int, sys.argv[1:])
    tally = Counter()
    signal.signal(signal.SIGVTALRM, give_up)
    for seed in range(first, first + how_many):
        signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS)
        try:
            tally += outcomes(seed)
        except SlowError:
            tally["programs given up as slow"] += 1
        except Exception as error:
            tally["FAULTS"] += 1
            print(repr(error), *error.__notes__, sep="\n", flush=True)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    print(*(f"{count:>8,}  {outcome}" for outcome, count in sorted(tally.items())), sep="\n")
    sys.exit(bool(tally["FAULTS"]))
