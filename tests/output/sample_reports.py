"""Reports as their JSON holds them, made without the scorer."""

from collections import Counter

from roughcut.core.layers import Layer
from roughcut.scoring.bootstrap import bootstrap

AWKWARD_LABELS = [
    "=SUM(A1:A9)",
    "+1",
    "-LRB-",
    "@user",
    " =1",
    "'s",
    '"a",b;c',
    "two\nlines\r",
    "\x1b[2Jred",
    "\u202eevil",
    "[3cm]",
    "*star",
    "a--b",
    r"\input{x}%&#_^~",
    r"$\frac$",
    "_hidden",
    "人名",
    "e\u0301te\u0301",
    "long" * 500,
]


def layer(types, tn=None):
    """From each label's TP, FP and FN."""
    counters = (Counter({label: types[label][i] for label in types}) for i in range(3))
    return Layer(*counters, tn=tn).to_dict()


def passage(reference, prediction, units=None):
    return {
        **{"place": "gold.txt:7", "errors": 1, "minerr": 1, "minerr_reversed": 1},
        **{"length": reference[-1][1], "units": units},
        **{"reference": reference, "prediction": prediction},
    }


def system(name="tagger", **changes):
    worst = passage(
        [[0, 1, "O"], [1, 3, "LOC"]], [[0, 2, "O"], [2, 3, "LOC"]], ["in", "New", "York"]
    )
    return {
        "format_version": 1,
        "name": name,
        "tokens": 2000,
        "unit": "tokens",
        "passages": 40,
        "segmentation": {"minerr": 7, "minerr_reversed": 9, "minerrc": 14, "minerrc_ordered": None},
        "errors": {"total": 20, "segmentation": 5, "labelling": 15},
        "layers": {"spans": layer({"LOC": (2, 1, 2), "PER": (0, 0, 3)})},
        "tags": {"correct": 1970, "total": 2000, "accuracy": 0.985},
        "confusion": {"LOC": {"LOC": 4, "O": 6}, "O": {"LOC": 8, "O": 1976}, "PER": {"O": 6}},
        "repairs": {"policy": "conlleval", "reference": 0, "prediction": 2},
        "worst": {"limit": 1, "passages": [worst]},
        "warnings": [{"kind": "odd", "message": "an odd tag", "first": "gold.txt:1", "count": 1}],
        "skipped": ["gold.txt:9: damaged"],
        "signature": "roughcut:0.1.0|format:conll",
    } | changes


def labelled(labels):
    """A system with each label wherever a report holds a user's text."""
    segments = [[index, index + 1, label] for index, label in enumerate(labels)]
    worst = passage(segments, [[0, len(labels), "O"]], list(labels)) | {"place": labels[0]}
    return system(
        labels[0],
        layers={
            "spans": layer(dict.fromkeys(labels, (1, 2, 3))),
            labels[0]: layer({"": (1, 0, 0)}),
        },
        confusion={label: {label: 1} for label in labels},
        worst={"limit": 1, "passages": [worst]},
        signature=f"roughcut:0.1.0|map:{labels[0]}",
    )


def side_by_side(*names):
    samples = [
        {"tokens": [50] * 4, "errors": [5 + index] * 4}
        | {"spans.tp": [2, 0, 0, 0], "spans.fp": [1, 0, 0, 0], "spans.fn": [0, 1, 1, 3]}
        for index in range(len(names))
    ]
    return {
        "format_version": 1,
        "systems": [system(name) for name in names],
        "bootstrap": bootstrap(names, samples, resamples=99, seed=0),
        "distances": [{"systems": list(names[:2]), "distance": 0.125}],
    }


def with_nothing_to_divide_by():
    return {
        "name": "empty",
        "tokens": 0,
        "passages": 0,
        "errors": {"total": 0, "segmentation": 0, "labelling": 0},
        "layers": {"spans": layer({}, tn=0)},
        "tags": {"correct": 0, "total": 0, "accuracy": None},
        "confusion": {},
        "reward": {"layer": "spans", "beta": 0.5, "earned": 0, "predicted": 0, "expected": 0}
        | dict.fromkeys(["precision", "recall", "f"]),
        "distance": {"measures": ["precision"], "to_perfect": None},
        "worst": {"limit": 3, "passages": []},
    }
