"""The dynamic programmes against scoring every resolution."""

import random
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from potential_cases import (
    REPAIRS,
    SCHEMES,
    as_json,
    assert_agrees,
    open_items,
    potential,
    tags_of,
)

import roughcut_spec
from roughcut.ambiguity import paths
from roughcut.ambiguity.dominance import dominance
from roughcut.ambiguity.polygons import Polygon
from roughcut.ambiguity.section import Potential
from roughcut.core.constraints import excludes, implies, same_label
from roughcut.core.errors import InputError
from roughcut_spec import Subset, ambiguity, row_of
from roughcut_spec.exhaustive import potential as spec
from roughcut_spec.exhaustive.potential import Protocol

LABEL_MAPS = [{}, {}, {"Y": "X"}, {"Y": "O"}, {"Z": "Y"}]
REWARDS = [
    {},
    {"beta": Fraction(1, 2)},
    {"beta": Fraction(1, 100), "weights": {"X": Fraction(0)}},
    {"weights": {"X": Fraction(7, 3), "Z": Fraction(1, 2)}},
    {
        "beta": Fraction(2),
        "weights": {"Y": Fraction(3, 2)},
        "credit": {("X", "Y"): Fraction(1, 3), ("Y", "Z"): Fraction(1), ("Z", "X"): Fraction(1, 2)},
    },
]


def valid_tags(rng, protocol, length):
    """A well-formed sentence, so that `strict` has something to score."""
    tags = []
    while len(tags) < length:
        label, size = rng.choice("XYZO"), rng.randint(1, min(3, length - len(tags)))
        marks = {
            "iob2": "B" + "I" * (size - 1),
            "bioes": "S" if size == 1 else "B" + "I" * (size - 2) + "E",
            "bilou": "U" if size == 1 else "B" + "I" * (size - 2) + "L",
        }.get(protocol.scheme, "I" * size)
        is_bare = label == "O" or protocol.scheme in ("runs", "plain")
        tags += [label if is_bare else f"{mark}-{label}" for mark in marks]
    return tags


def random_case(rng, scheme, repair, most_open=4):
    """The prediction is near the reference, or few spans would ever match."""
    protocol = Protocol(scheme, repair, rng.choice(LABEL_MAPS), **rng.choice(REWARDS))
    tags = tags_of(scheme, "XYZ")
    truth = [valid_tags(rng, protocol, rng.randint(0, 5)) for _ in range(rng.randint(1, 2))]
    places = [(number, at) for number, each in enumerate(truth) for at in range(len(each))]

    def varied(opened, spoilt):
        side = [[[tag] for tag in each] for each in truth]
        for number, at in rng.sample(places, min(spoilt, len(places))):
            side[number][at] = rng.sample(tags, rng.randint(0, 1))
        for number, at in rng.sample(places, min(opened, len(places))):
            item = list(dict.fromkeys(side[number][at] + rng.sample(tags, rng.randint(1, 2))))
            side[number][at] = rng.sample(item, len(item))
        return side

    reference = varied(rng.choice([0, 0, 1, 2]), rng.choice([0, 0, 1]))
    if rng.random() < 0.3:
        for item in (item for each in reference for item in each if len(item) == 1):
            item += [item[0].replace("X", "Y")] if "X" in item[0] else []
    return reference, varied(rng.randint(1, most_open), rng.choice([0, 0, 1])), protocol


def check(reference, prediction, protocol, **options):
    allowed = spec.resolutions(prediction, protocol)
    if allowed and spec.resolutions(reference, protocol):
        return assert_agrees(reference, prediction, protocol, allowed, **options)
    with pytest.raises(
        InputError, match=r"no choice of tags makes the sentence|is not well formed"
    ):
        potential(reference, prediction, protocol)
    return None


@pytest.mark.parametrize("repair", REPAIRS)
@pytest.mark.parametrize("scheme", SCHEMES)
def test_random_cases(scheme, repair):
    rng = random.Random(f"{scheme} {repair}")
    found = [check(*random_case(rng, scheme, repair)) for _ in range(12)]
    assert sum(each is not None for each in found) >= 3


@pytest.mark.parametrize("repair", REPAIRS)
@pytest.mark.parametrize("scheme", SCHEMES)
def test_every_reference_of_two_tokens_against_every_tag(scheme, repair):
    tags = tags_of(scheme, "X" if scheme in ("bioes", "bilou") else "XY")
    for reference in product(tags[:1] + tags[1::2] if "iob" in scheme else tags, repeat=2):
        check([[[tag] for tag in reference]], [[tags, tags]], Protocol(scheme, repair))


@pytest.mark.parametrize("repair", REPAIRS)
def test_every_pair_of_sets_on_either_side(repair):
    sets = [list(each) for size in range(3) for each in combinations(tags_of("iob2", "X"), size)]
    other = [[["B-X", "O"], ["I-X"]]]
    for pair in product(sets, repeat=2):
        check([list(pair)], other, Protocol("iob2", repair))
        check([[["B-X"], ["I-X"]]], [list(pair)], Protocol("iob2", repair))


@settings(max_examples=settings().max_examples // 3)
@given(st.randoms(use_true_random=False), st.sampled_from(SCHEMES), st.sampled_from(REPAIRS))
def test_any_order_of_any_choices(rng, scheme, repair):
    reference, prediction, protocol = random_case(rng, scheme, repair, most_open=3)
    every = [(number, at) for number, tags in enumerate(prediction) for at in range(len(tags))]
    order = rng.sample(every, rng.randint(0, len(every)))
    choices = rng.choice(spec.resolutions(prediction, protocol) or [None])
    check(reference, prediction, protocol, order=order, choices=choices)


def test_setting_shared_edges_aside_changes_no_hull(monkeypatch):
    """Sentences too long to enumerate, against the same programme with whole chains."""
    rng = random.Random(1)
    for scheme, repair in zip(SCHEMES, REPAIRS * 3, strict=False):
        protocol = Protocol(scheme, repair, **REWARDS[-1])
        truth, tags = valid_tags(rng, protocol, 60), tags_of(scheme, "XYZ")
        case = [[[tag] for tag in truth]], [[sorted({tag, *rng.sample(tags, 2)}) for tag in truth]]
        found = []
        for longest in (0, 10**6):
            monkeypatch.setattr(paths, "_LONGEST_CHAIN", longest)
            found.append(potential(*case, protocol).to_dict())
        assert found[0] == found[1]
        assert len(found[0]["outline"]) > 3


def test_shards_add_up_from_their_json():
    rng = random.Random(2)
    layers = set()
    for scheme, repair in product(SCHEMES, REPAIRS * 3):
        *one, protocol = random_case(rng, scheme, repair)
        *other, _ = random_case(rng, scheme, repair)
        with suppress(InputError):
            shards = [potential(*each, protocol, points=True) for each in (one, other)]
            first, second = (Potential.from_dict(as_json(each)) for each in shards)
            whole = potential(one[0] + other[0], one[1] + other[1], protocol, points=True)
            assert as_json(first + second) == as_json(whole)
            layers.add((first.layer, second.layer))
    assert len(layers) == 4


def test_tokens_agree_with_the_definitions_that_claims_are_about():
    rng = random.Random(3)
    labels = {"A": 0, "B": 1, "C": 2, "D": 2}
    protocol = Protocol("plain", label_map={"D": "C"})
    for _ in range(60):
        sides = [[rng.sample("ABCD", rng.randint(0, 3)) for _ in range(3)] for _ in range(2)]
        gold, guess = (
            row_of(Subset.of({labels[tag] for tag in item}, universe=3) for item in side)
            for side in sides
        )
        found = potential([sides[0]], [sides[1]], protocol, points=True)
        assert found.decisions.decision == roughcut_spec.decision(guess)
        assert found.decisions.certain == ambiguity.certainly_correct(gold, guess).size
        assert found.decisions.possible == ambiguity.possibly_correct(gold, guess).size
        assert found.decisions.alpha == ambiguity.alpha_of_true_positives(gold, guess)
        right = [ambiguity.correct_choices(gold, guess, c) for c in ambiguity.resolutions(guess)]
        assert found.ranges["accuracy"][:2] == (Fraction(min(right), 3), Fraction(max(right), 3))
        if all(map(any, sides)):
            space = ambiguity.potential_performance_space(gold, guess)
            points = {(point.precision, point.recall) for point in space}
            assert {(each.precision, each.recall) for each in found.points} == points


@pytest.mark.parametrize("is_weighted", [False, True])
def test_expected_accuracy_is_the_mean_over_resolutions(is_weighted):
    rng = random.Random(4)
    for scheme in SCHEMES * 4:
        reference, prediction, protocol = random_case(rng, scheme, "conlleval")
        weights = [
            [
                {tag: Fraction(rng.randint(1, 99) if is_weighted else 1, 7) for tag in item}
                for item in each
            ]
            for each in prediction
        ]
        written = [[item or [] for item in each] for each in weights] if is_weighted else prediction
        if any(reference):
            mean = spec.expected_accuracy(
                reference, prediction, protocol, lambda n, at, tag, by=weights: by[n][at][tag]
            )
            found = potential(reference, written, protocol).expected_accuracy
            assert found == pytest.approx(mean, abs=1e-15)


def random_constraint(rng, prediction, protocol):
    """With the test of a resolution that it stands for."""
    one, other = rng.sample(open_items(prediction), 2)
    tag, other_tag = (rng.choice(prediction[number][at]) for number, at in (one, other))

    def chosen(resolution):
        return resolution[one[0]][one[1]], resolution[other[0]][other[1]]

    return rng.choice(
        [
            (
                implies(one, tag, other, other_tag),
                lambda each: chosen(each)[0] != tag or chosen(each)[1] == other_tag,
            ),
            (excludes(one, tag, other, other_tag), lambda each: chosen(each) != (tag, other_tag)),
            (
                same_label(one, other),
                lambda each: len({spec.parsed(text, protocol).label for text in chosen(each)}) == 1,
            ),
        ]
    )


@pytest.mark.parametrize("repair", REPAIRS)
def test_constraints_leave_exactly_the_resolutions_that_meet_them(repair):
    rng = random.Random(repair)
    narrowed = 0
    for scheme in SCHEMES * 7:
        reference, prediction, protocol = random_case(rng, scheme, repair)
        free = spec.resolutions(prediction, protocol)
        if len(open_items(prediction)) < 2 or not (free and spec.resolutions(reference, protocol)):
            continue
        made = [random_constraint(rng, prediction, protocol) for _ in range(rng.randint(1, 2))]
        constraints = [constraint for constraint, _ in made]
        allowed = [each for each in free if all(holds(each) for _, holds in made)]
        if not allowed:
            with pytest.raises(InputError, match="no resolution"):
                potential(reference, prediction, protocol, constraints=constraints)
            continue
        found = assert_agrees(reference, prediction, protocol, allowed, constraints=constraints)
        assert found.expected_accuracy is None
        narrowed += len(allowed) < len(free)
    assert narrowed >= 5


def test_dominance_is_what_holds_of_every_pair_of_resolutions():
    rng = random.Random(5)
    protocol, seen = Protocol(), set()
    for _ in range(60):
        reference = [[[tag] for tag in valid_tags(rng, protocol, 2)]]
        systems = [
            [[sorted({rng.choice([tag, "O", "B-X"]) for _ in range(2)}) for (tag,) in reference[0]]]
            for _ in range(2)
        ]
        scores = [
            [spec.scores(reference, each, protocol) for each in spec.resolutions(system, protocol)]
            for system in systems
        ]
        reports = [
            {"name": index, "potential": as_json(potential(reference, system))}
            for index, system in enumerate(systems)
        ]
        for found in dominance(reports):
            values = [{each[found["measure"]] for each in system} for system in scores]
            expected = spec.verdict(*(each - {None} for each in values))
            assert (found["verdict"], found["winner"]) == expected
            if expected[0] != "undefined":
                assert found["where_defined"] == (None in values[0] | values[1])
            seen.add(expected[0])
    assert seen == {"wins", "never loses", "tie", "depends", "undefined"}


POINTS = st.sets(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=6)


@given(POINTS, POINTS)
def test_polygons_add_as_their_points_do(ones, others):
    sums = {(a + x, b + y) for a, b in ones for x, y in others}
    vertices = (Polygon.around(ones) + Polygon.around(others)).vertices
    assert sorted(vertices) == sorted(spec.outline(sums))
