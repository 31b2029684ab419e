"""Random values are ones that their kind lists, and well-formed tags are those of the spec."""

from itertools import product
from random import Random

import pytest

import roughcut_spec as spec
from roughcut_proofs.claims.catalogue import claims
from roughcut_proofs.claims.definitions import DEFINITIONS
from roughcut_proofs.inputs import Tags
from roughcut_proofs.tactics.random_inputs import sample
from roughcut_proofs.verifier.inputs import Labels
from roughcut_proofs.verifier.sizes import TOKENS, Shape
from roughcut_spec.tags import SCHEMES


def test_a_sample_of_any_claim_or_definition_is_a_listed_value():
    random = Random(0)
    tables = [each.kinds for each in claims().values()] + [d.inputs for d in DEFINITIONS.values()]
    for kinds in {tuple(each.items()): each for each in tables}.values():
        shape = Shape({dimension: 2 for kind in kinds.values() for dimension in kind.dimensions})
        values = sample(kinds, random, shape)
        for name, kind in kinds.items():
            if isinstance(kind, Labels):
                assert values[name].size == values[kind.of].size
            elif getattr(kind, "sort", "") != "Int":  # Such a table is listed with 0 and 1 alone.
                assert values[name] in list(kind.examples(shape, values))


def test_a_sample_has_the_numbers_of_segments_that_its_shape_asks():
    shape = Shape({TOKENS: 10**12}, {"reference": 300, "prediction": 2})
    values = sample(DEFINITIONS["minerr"].inputs, Random(0), shape)
    assert [(each.size, each.length) for each in values.values()] == [(300, 10**12), (2, 10**12)]


@pytest.mark.parametrize("scheme", SCHEMES)
def test_well_formed_tags_are_those_of_which_strict_decoding_drops_nothing(scheme):
    every, tidy = Tags(scheme, ["X", "X-Y"]), Tags(scheme, ["X", "X-Y"], well_formed=True)
    for size in range(4):
        shape = Shape({TOKENS: size})
        listed = list(every.examples(shape, {}))
        assert listed == list(map(list, product(every.tags, repeat=size)))
        kept = [tags for tags in listed if spec.spans(tags, strict=scheme) == spec.spans(tags)]
        assert list(tidy.examples(shape, {})) == kept
        for tags, strict in product(listed, [None, scheme]):
            assert DEFINITIONS["spans"].fast(tags, strict=strict) == spec.spans(tags, strict=strict)
    for seed in range(20):
        for tags in sample({"a": tidy, "b": tidy}, Random(seed), Shape({TOKENS: 30})).values():
            assert (len(tags), spec.spans(tags, strict=scheme)) == (30, spec.spans(tags))


@pytest.mark.parametrize(
    ("scheme", "types"),
    [("IOX", ["X"]), ("IO", "PER"), ("IO", []), ("IO", ["X", "X"]), ("IO", [""]), ("IO", ["I-X"])],
)
def test_a_tag_set_that_makes_no_sense(scheme, types):
    with pytest.raises(ValueError, match="but must"):
        Tags(scheme, types)


@pytest.mark.parametrize("others", [["E-X", "S-X"], ["O", "L-X", "U-X"], ["O", "PAD"]])
def test_a_list_of_tags_is_not_taken_for_types(others):
    with pytest.raises(ValueError, match="and not tags"):
        Tags("IOBES", ["B-X", "I-X", *others])


def test_one_type_may_look_like_a_tag():
    assert Tags("IO", ["B-cell", "DNA"]).tags == ("O", "I-B-cell", "I-DNA")
