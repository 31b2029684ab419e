"""Each kind of input admits exactly the well-formed values, so that it hides no assumption."""

from fractions import Fraction
from itertools import product

import pytest

from formula_meaning import meaning
from roughcut_proofs.kernel.smtlib import script
from roughcut_proofs.kernel.solver import is_satisfiable, load
from roughcut_proofs.kernel.terms import lift, term
from roughcut_proofs.verifier import inputs
from roughcut_proofs.verifier.sizes import TOKENS, Shape, shapes_up_to
from roughcut_proofs.verifier.unknowns import integers
from roughcut_spec import (
    Answers,
    InformationSystem,
    Partition,
    Row,
    Segment,
    Segmentation,
    Subset,
)
from roughcut_spec.vocabulary import all_of, row_of
from throwaway_claims import stated

EARLIER = {"reference": Segmentation([0, 1, 2, 3]), "prediction": Segmentation([0, 2, 3])}


def kind(annotation):
    return inputs.kind_of("value", annotation)


@pytest.mark.parametrize("tokens", range(1, 5))
@pytest.mark.parametrize(
    ("annotation", "short_by"),
    [(Segmentation, 0), (inputs.SecondSentence, 0), (inputs.CutsToLastIndex, 1)],
)
def test_admitted_cuts_are_the_listed_ones(annotation, short_by, tokens):
    cuts, end = kind(annotation), tokens - short_by
    shape = Shape({cuts.dimensions[0]: tokens})
    candidates = [row for size in range(1, 6) for row in product(range(-1, 5), repeat=size)]
    candidates = [row for row in candidates if len(row) < 4 or row[0] == 0 <= min(row)]
    expected = {
        row
        for row in candidates
        if len(row) > 1 and (row[0], row[-1]) == (0, end) and list(row) == sorted(set(row))
    }
    assert len(expected) == (2 ** (end - 1) if end else 0)
    assert sorted(tuple(each.cuts) for each in cuts.examples(shape, {})) == sorted(expected)

    unknown = cuts.unknown("cuts", shape, {})
    is_admitted = cuts.admits(unknown, shape)

    def admits(row):
        entries = dict(enumerate(row))
        function = term(lift(unknown.cuts[0]).arguments[0])
        values = [(unknown.cuts.size, len(row)), (function, lambda i: entries.get(i, 99))]
        return meaning(is_admitted, values)

    assert set(filter(admits, candidates)) == expected

    for row in expected:
        fixed = Shape(shape.sizes, {"cuts": len(row) - 1})
        unrolled = cuts.unknown("cuts", fixed, {})
        assert can_hold(all_of(cuts.admits(unrolled, fixed), unrolled.cuts == row_of(row)))


def can_hold(condition):
    return is_satisfiable(load(script([lift(condition)], nonlinear=False).text))


@pytest.mark.parametrize("tokens", range(1, 5))
def test_admitted_segments_are_the_listed_ones(tokens):
    segments, shape = kind(Segment), Shape({TOKENS: tokens})
    unknown = segments.unknown("segment", shape, {})
    admitted = [
        (start, end)
        for start, end in product(range(-2, 7), repeat=2)
        if meaning(segments.admits(unknown, shape), [(unknown.start, start), (unknown.end, end)])
    ]
    assert admitted == [(a, b) for a in range(tokens) for b in range(a + 1, tokens + 1)]
    assert admitted == [(each.start, each.end) for each in segments.examples(shape, {})]


def leaves(value):
    match value:
        case Partition():
            return leaves(value.class_numbers)
        case Subset():
            return leaves(value.membership)
        case Row():
            return [leaf for entry in value for leaf in leaves(entry)]
    return [value]


# How many entries a value has, and how many values are listed, when every size is 2.
UNCONSTRAINED = {
    "subset": (Subset, 2, 4),
    "attributes": (inputs.Attributes, 2, 4),
    "partition": (Partition, 2, 2),
    "answers": (Answers, 4, 16),
    "system": (InformationSystem, 4, 16),
    "choices": (inputs.AllowedChoices, 4, 16),
    "links": (inputs.Links, 6, 64),
    "reference labels": (inputs.ReferenceLabels, 3, 5),
    "predicted labels": (inputs.PredictedLabels, 2, 2),
    "label numbers": (inputs.LabelNumbers, 3, 5),
    "predicted label numbers": (inputs.PredictedLabelNumbers, 2, 2),
    "bonuses": (inputs.Bonuses, 2, 9),
    "integers": (inputs.AnyIntegers, 2, 25),
    "scratch": (inputs.ScratchByLabel, 2, 1),
    "integer": (int, 1, 6),
    "fraction": (Fraction, 1, 3),
}


@pytest.mark.parametrize("name", UNCONSTRAINED)
def test_other_inputs_are_free_in_every_entry(name):
    annotation, entries, listed = UNCONSTRAINED[name]
    values = kind(annotation)
    shape = Shape(dict.fromkeys(values.dimensions, 2))
    unknown = values.unknown("value", shape, EARLIER)
    assert values.admits(unknown, shape) is True
    assert len({lift(leaf) for leaf in leaves(unknown)}) == entries
    examples = {tuple(leaves(example)) for example in values.examples(shape, EARLIER)}
    assert len(examples) == listed
    for example in examples:
        numbers = ["xyz".index(leaf) if isinstance(leaf, str) else leaf for leaf in example]
        assert can_hold(row_of(leaves(unknown)) == row_of(numbers))


def test_every_equivalence_relation_is_listed_once():
    partitions = kind(Partition)
    for shape, bell_number in zip(
        shapes_up_to(partitions.dimensions, 4), [1, 1, 2, 5, 15], strict=True
    ):
        relations = [
            tuple(each.relates(a, b) for a, b in product(range(shape.total), repeat=2))
            for each in partitions.examples(shape, {})
        ]
        assert len(relations) == len(set(relations)) == bell_number


def test_different_labels_of_the_solver_stay_different():
    assert len(set(kind(inputs.ReferenceLabels).readable(range(-9, 20)))) == 29


def test_a_claim_assumes_no_more_of_a_size_than_that_it_is_listed():
    def text(members: Subset, prediction: Answers):
        return True

    claim = stated(text)
    unknown_sizes = integers("a b c")
    shape = Shape(dict(zip(claim.dimensions, unknown_sizes, strict=True)))
    is_admitted = claim.admits(claim.unknowns(shape), shape)
    admitted = {
        sizes
        for sizes in product(range(-1, 4), repeat=3)
        if meaning(is_admitted, zip(unknown_sizes, sizes, strict=True))
    }
    assert admitted == set(product(range(4), range(1, 4), range(1, 4)))
    assert admitted == {tuple(each.sizes.values()) for each in shapes_up_to(claim.dimensions, 3)}


def test_two_parameters_of_one_kind_are_independent():
    def text(one: Subset, other: Subset):
        return True

    claim = stated(text)
    unknowns = claim.unknowns(Shape(dict.fromkeys(claim.dimensions, 1)))
    assert can_hold(unknowns["one"] != unknowns["other"])
