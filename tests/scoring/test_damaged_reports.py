"""However a saved report is changed, it is refused, or it adds up and can be shown."""

import copy
import json
import os
import random

import pytest

import roughcut
from roughcut.output.csv_text import as_csv
from roughcut.output.latex import as_latex
from roughcut.output.terminal import as_terminal
from score_runs import EXAMPLES

ROUNDS = int(os.environ.get("ROUGHCUT_FUZZ_ROUNDS", "60"))
ODD = [None, True, -1, 0, 1, 10**400, 1.5, "", "x", "1/0", [], [1], [[]], {}, {"x": 1}, "deleted"]
TAGS, UNDECIDED = [["B-x", "O"], ["B-y"]], [[{"B-x", "O"}, "B-y"], [None]]
WRONG = [["O", "B-x"], ["B-x"]]


def example(*names, **options):
    return roughcut.score(*(EXAMPLES / name for name in names), **options)


CASES = {
    "spans": lambda: roughcut.score(TAGS, WRONG, bootstrap=40, weights={"x": 2}, distance=["f1"]),
    "systems": lambda: roughcut.compare(TAGS, [TAGS, WRONG], bootstrap=40, distance=["f1"]),
    "ranges": lambda: roughcut.score(TAGS, UNDECIDED, points=True, narrowing=True, beta=2),
    "dominance": lambda: roughcut.compare(TAGS, [TAGS, UNDECIDED]),
    "sweep": lambda: example("probabilities.jsonl", sweep="top-k"),
    "aligned": lambda: example(
        "alignment/reference.conll", "alignment/prediction.conll", align=True
    ),
    "mean": lambda: example("tasks/judgements.qrels", "tasks/search.run"),
    "trees": lambda: example("tasks/treebank.mrg", "tasks/parsed.trees"),
    "rough": lambda: example(
        "tasks/reference.links", "tasks/aligned.links", bootstrap=40, reference_base=1
    ),
}


def paths(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from paths(value[key], (*path, key))


def changed(saved, path, value):
    part = saved = copy.deepcopy(saved)
    for key in path[:-1]:
        part = part[key]
    if value == "deleted":
        del part[path[-1]]
    else:
        part[path[-1]] = value
    return saved


@pytest.mark.parametrize("case", CASES)
def test_a_changed_report_is_refused_or_usable(case):
    sound = CASES[case]()
    saved = json.loads(json.dumps(sound.to_dict()))
    changes = [(path, value) for path in paths(saved) for value in ODD]
    refused = 0
    for path, value in random.Random(case).sample(changes, min(ROUNDS, len(changes))):
        try:
            opened = type(sound).from_dict(changed(saved, path, value))
            for render in (as_terminal, as_csv, as_latex):
                render(opened.to_dict())
            as_terminal((opened + sound).to_dict())
        except roughcut.InputError:
            refused += 1
        except Exception as error:
            pytest.fail(f"{path} = {value!r:.20} gives {error!r}")
    assert refused > min(ROUNDS, len(changes)) / 2


@pytest.mark.parametrize(
    ("case", "path", "value", "message"),
    [
        ("spans", ("bootstrap", "systems", 0, "figures"), [], "in 'bootstrap', expected `object`"),
        ("spans", ("worst", "passages", 0, "reference", 0, 1), 9, "do not cover its units"),
        ("spans", ("errors", "total"), -1, "in 'errors', expected `int` >= 0 at `total`"),
        ("aligned", ("alignment", "altered", "first"), [], "do not agree with the count"),
        ("mean", ("mean", "each", 0, "name"), 1, "expected `str`, got `int` at `each"),
    ],
)
def test_the_refusal_names_the_part(case, path, value, message):
    with pytest.raises(roughcut.InputError, match=f"the report is damaged: .*{message}"):
        roughcut.Report.from_dict(changed(CASES[case]().to_dict(), path, value))
