"""Running the scorer on lists of tags, and comparing all that it says with the spec."""

import json
from fractions import Fraction

import roughcut
from roughcut_spec.exhaustive import potential as spec
from roughcut_spec.exhaustive.potential import Protocol

MARKS = {"iob1": "BI", "iob2": "BI", "io": "I", "bioes": "BIES", "bilou": "BILU"}
SCHEMES = [*MARKS, "runs", "plain"]
REPAIRS = ["conlleval", "discard", "strict"]
USUAL = Protocol()


def tags_of(scheme, types="XY"):
    if scheme not in MARKS:
        return ["O", *types]
    return ["O", *(f"{mark}-{label}" for mark in MARKS[scheme] for label in types)]


def items(*sentences):
    """`items("B-X|O ?")` has one sentence, whose second item is unanswered."""
    return [[[] if word == "?" else word.split("|") for word in text.split()] for text in sentences]


def answer(item):
    if isinstance(item, dict):
        return item
    return dict.fromkeys(item, 1) if len(item) > 1 else next(iter(item), None)


def report_of(reference, prediction, protocol=USUAL, **options):
    sides = ([[*map(answer, tags)] for tags in side] for side in (reference, prediction))
    names = "scheme", "repair", "label_map", "beta", "weights", "credit"
    options |= {name: getattr(protocol, name) for name in names}
    return roughcut.score(*sides, potential=True, **options)


def potential(*arguments, **options):
    return report_of(*arguments, **options).sections["potential"]


def as_json(found):
    return json.loads(json.dumps(found.to_dict(), allow_nan=False))


def fractions(*texts):
    return tuple(map(Fraction, texts))


def assert_agrees(reference, prediction, protocol, allowed, **options):
    """Ranges, resolutions, points, outline and narrowing, given the resolutions `allowed`."""
    found = potential(
        reference, prediction, protocol, resolutions=True, points=True, narrowing=True, **options
    )
    scores = {each: spec.scores(reference, each, protocol) for each in allowed}
    # Without those options, decided sentences are counted without their lattices.
    unkept = {name: value for name, value in options.items() if name == "constraints"}
    counted = potential(reference, prediction, protocol, points=True, **unkept)
    assert as_json(counted) | {"narrowing": None} == as_json(found) | {"narrowing": None}
    assert found.is_exact
    assert found.layer == spec.layer(reference, protocol)

    def extremes(name, resolutions):
        return spec.extremes(scores[each][name] for each in resolutions)

    for name, found_range in found.ranges.items():
        assert (found_range and found_range[:2]) == extremes(name, allowed), name
        if found_range:
            worst, best, *attaining, _ = found_range
            assert [scores[tuple(map(tuple, each))][name] for each in attaining] == [worst, best]
            is_partial = any(each[name] is None for each in scores.values())
            assert (name in found.to_dict()["sometimes_undefined"]) == is_partial

    counts = {spec.counts(reference, each, protocol) for each in allowed}
    assert [(tp, tp + fp, tp + fn) for tp, fp, fn in found.points] == sorted(counts)
    outline = spec.outline({each[:2] for each in counts})
    assert sorted(map(tuple, found.to_dict()["outline"])) == sorted(outline)

    # The spec lists resolutions with the first alternatives first.
    choices = options.get("choices") or allowed[0]
    order = [stage.item for stage in found.narrowing[1:]]
    assert order == options.get("order", open_items(prediction))
    for stage, left in zip(found.narrowing, spec.narrowing(allowed, order, choices), strict=True):
        assert stage.choice == (stage.item and choices[stage.item[0]][stage.item[1]])
        assert stage.ranges == {name: extremes(name, left) for name in found.ranges}
    return found


def open_items(prediction):
    return [
        (number, position)
        for number, tags in enumerate(prediction)
        for position, item in enumerate(tags)
        if len(item) > 1
    ]
