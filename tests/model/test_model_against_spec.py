"""The engine against exhaustive search, on seeded annotations that are small and crowded."""

from collections import Counter
from fractions import Fraction
from random import Random

import networkx
import pytest

from roughcut.core.counts import number
from roughcut.core.layers import Layer
from roughcut.core.spans import Span
from roughcut.model import (
    UNALIGNED,
    Annotation,
    Extent,
    Protocol,
    Ref,
    Relabelling,
    Relation,
    Reward,
    evaluate,
)
from roughcut.model.matching import match_spans
from roughcut.model.pairing import maximum_matching
from roughcut_spec import measures
from roughcut_spec.exhaustive import model as spec
from roughcut_spec.sets import Subset

UNITS = 4
LAYERS = ("low", "middle", "high")


def starts_nearby(gold, guess):
    """Neither symmetric nor transitive."""
    return 0 <= guess.start - gold.start <= 1


def units_start_nearby(gold, guess):
    if not gold or not guess or any(isinstance(unit, str) for unit in gold | guess):
        return spec.equal(gold, guess)
    return 0 <= min(guess) - min(gold) <= 1


MATCHINGS = {"exact": spec.equal, "overlap": spec.overlap, starts_nearby: units_start_nearby}


def some_extent(random):
    start = random.randrange(UNITS)
    return Extent(start, random.randint(start + 1, UNITS))


def some_argument(random, lower):
    if (refs := [Ref(x, i) for x in lower for i in range(len(lower[x]))]) and random.random() < 0.8:
        return random.choice(refs)
    broken = Extent.covering([(0, 1), (random.randint(2, 3), 4)])
    kinds = [some_extent(random), random.randrange(UNITS), broken, "name", UNALIGNED]
    return random.choices(kinds, [12, 5, 2, 1, 1])[0]


def some_relation(random, lower):
    arguments = tuple(some_argument(random, lower) for _ in range(random.choice([1, 1, 2])))
    return Relation(random.choice("AABC"), arguments)


def some_pair(random, *, rough):
    """Unrelated sides would hardly match above the lowest layer, so one is an edit of the other."""
    golds, guesses, possible = {}, {}, {}
    for name in LAYERS:
        relations = [some_relation(random, golds) for _ in range(random.randint(0, 4))]
        edits = [
            random.choice(
                [
                    each,
                    each,
                    Relation(random.choice("ABC"), each.arguments),
                    Relation(random.choice("ABC"), each.arguments[::-1]),
                    random.choice(relations),
                    some_relation(random, guesses),
                ]
            )
            for each in relations
        ]
        edits += [some_relation(random, guesses) for _ in range(random.randint(0, 1))]
        if rough:
            possible[name] = [some_relation(random, golds)]
            possible[name] += [x for x in edits[: len(relations)] if is_within(x, golds)][:1]
        golds[name], guesses[name] = relations, edits
    return Annotation(UNITS, golds, possible), Annotation(UNITS, guesses)


def is_within(relation, layers):
    refs = [each for each in relation.arguments if isinstance(each, Ref)]
    return all(each.position < len(layers[each.layer]) for each in refs)


def some_protocols(random, matching):
    label_map = random.choice([{}, {}, {"B": "A"}, {"C": "O"}, {"C": "B"}, {"A": "C"}])
    inverses = random.choice([{}, {}, {"A": "B"}, {"A": "A"}, {"A": "B", "C": "C"}])
    by_position = frozenset(random.sample(LAYERS, random.randint(0, 2)))

    def mu(label):
        return None if label_map.get(label) == "O" else label_map.get(label, label)

    return (
        Protocol(
            Relabelling(label_map=label_map), matching, inverses=inverses, by_position=by_position
        ),
        spec.Protocol(mu, MATCHINGS[matching], inverses, by_position),
    )


def in_spec(annotation, name, part="layers"):
    def argument(each):
        if isinstance(each, Ref):
            return relation(each.layer, annotation.layers[each.layer][each.position])
        if isinstance(each, Extent):
            return frozenset(unit for piece in each.pieces for unit in range(*piece))
        return frozenset([] if each is UNALIGNED else [each])

    def relation(layer, each):
        return spec.Relation(layer, tuple(map(argument, each.arguments)), each.label)

    return [relation(name, each) for each in getattr(annotation, part).get(name, [])]


def shuffled(annotation, random):
    layers, moved = {}, {}

    def renumbered(relation):
        return Relation(
            relation.label,
            tuple(
                Ref(x.layer, moved[x.layer].index(x.position)) if isinstance(x, Ref) else x
                for x in relation.arguments
            ),
        )

    for name, relations in annotation.layers.items():
        moved[name] = random.sample(range(len(relations)), len(relations))
        layers[name] = [renumbered(relations[old]) for old in moved[name]]
    possible = {name: [*map(renumbered, each[::-1])] for name, each in annotation.possible.items()}
    return Annotation(annotation.units, layers, possible)


@pytest.mark.parametrize("rough", [False, True])
@pytest.mark.parametrize("matching", MATCHINGS)
def test_counts_by_label_are_those_of_exhaustive_search(matching, rough):
    random, seen = Random(1), Counter()
    for _ in range(300):
        reference, prediction = some_pair(random, rough=rough)
        protocol, meaning = some_protocols(random, matching)
        found = evaluate(reference, prediction, protocol=protocol)
        assert spec.is_layered({name: in_spec(reference, name) for name in LAYERS})
        for name, layer in found.items():
            sides = (
                in_spec(reference, name),
                in_spec(reference, name, "possible"),
                in_spec(prediction, name),
            )
            assert layer.counts == spec.rough_outcome(*sides, meaning)
            for label, counts in layer.by_label.items():
                own = ([x for x in side if spec.label_of(x, meaning) == label] for side in sides)
                assert counts == spec.rough_outcome(*own, meaning)
            if rough:
                upper = spec.outcome(sides[0] + sides[1], sides[2], meaning)
                assert layer.rough_counts.upper == upper
            seen.update({(name, part): n for part, n in layer.counts._asdict().items()})
    assert min(seen.values()) > 40


@pytest.mark.parametrize("matching", MATCHINGS)
def test_confusions_pair_all_that_some_maximum_matching_leaves_in_one_place(matching):
    random, confused = Random(2), 0
    for _ in range(200):
        reference, prediction = some_pair(random, rough=False)
        protocol, meaning = some_protocols(random, matching)
        for name, layer in evaluate(reference, prediction, protocol=protocol).items():
            golds, guesses = (
                [each for each in in_spec(side, name) if spec.is_kept(each, meaning)]
                for side in (reference, prediction)
            )
            assert layer.confusions in list(admissible_confusions(golds, guesses, meaning))
            confused += layer.confusions.total()
    assert confused > 50


def admissible_confusions(golds, guesses, meaning):
    def largest(ones, others, relation):
        every = list(spec.matchings(ones, others, lambda a, b: relation(a, b, meaning)))
        return [each for each in every if len(each) == max(map(len, every))]

    for pairing in largest(golds, guesses, spec.matches):
        missed = [each for i, each in enumerate(golds) if i not in pairing]
        wrong = [each for i, each in enumerate(guesses) if i not in pairing.values()]
        for rest in largest(missed, wrong, spec.in_same_place):
            yield Counter(
                (spec.label_of(missed[i], meaning), spec.label_of(wrong[j], meaning))
                for i, j in rest.items()
            )


@pytest.mark.parametrize("matching", MATCHINGS)
def test_no_figure_depends_on_the_order_of_relations(matching):
    random = Random(3)
    for trial in range(200):
        sides = some_pair(random, rough=trial % 3 == 0)
        protocol, _ = some_protocols(random, matching)
        again = evaluate(*(shuffled(side, random) for side in sides), protocol=protocol)
        assert again.to_dict() == evaluate(*sides, protocol=protocol).to_dict()


@pytest.mark.parametrize("match", ["exact", "overlap"])
def test_spans_are_matched_as_exhaustive_search_matches_them(match):
    random = Random(4)

    def some_span():
        start = random.randrange(9)
        if random.random() < 0.05:
            return Span(start, start + 4, "X", ((start, start + 1), (start + 3, start + 4)))
        return Span(start, start + random.randint(1, 4), random.choice("XXXY"))

    def as_relation(span):
        pieces = span.fragments or [span[:2]]
        return spec.Relation("", (frozenset(x for p in pieces for x in range(*p)),), span.label)

    for _ in range(500):
        sides = [[some_span() for _ in range(random.randint(0, 5))] for _ in range(2)]
        match_spans(*(Annotation(None, spans=side) for side in sides), layer := Layer(), match)
        golds, guesses = ([*map(as_relation, side)] for side in sides)
        meaning = spec.Protocol(tolerates=MATCHINGS[match])
        assert layer.counts == spec.outcome(golds, guesses, meaning)


def test_matchings_are_as_large_as_those_of_networkx():
    random = Random(5)
    for _ in range(100):
        edges = {gold: random.sample(range(40), random.randint(0, 3)) for gold in range(40)}
        graph = networkx.Graph((gold, ~guess) for gold in edges for guess in edges[gold])
        expected = networkx.bipartite.maximum_matching(graph, [x for x in graph if x >= 0])
        found = maximum_matching(edges)
        assert len(set(found.values())) == len(found) == len(expected) // 2
        assert all(guess in edges[gold] for gold, guess in found.items())


def test_equations_4_to_6_on_every_two_subsets_of_four_units():
    subsets = [[unit for unit in range(4) if bits >> unit & 1] for bits in range(16)]
    equations = ("accuracy", "error", "jaccard", "precision", "recall", "f1")
    for relevant in subsets:
        for retrieved in subsets:
            golds, guesses = (
                {"documents": [Relation("relevant", (unit,)) for unit in side]}
                for side in (relevant, retrieved)
            )
            reference = Annotation(4, golds, universe={"documents": 4})
            protocol = Protocol(reward=Reward(beta=Fraction(2)))
            result = evaluate(reference, Annotation(4, guesses), protocol=protocol)
            found = result["documents"].to_dict()
            sets = Subset.of(relevant, universe=4), Subset.of(retrieved, universe=4)
            assert found["tn"] == measures.true_negatives(*sets)
            for name in equations:
                assert found[name] == number(getattr(measures, name)(*sets))
            if found["tp"]:
                f = measures.f_measure(*sets, weight=Fraction(1, 5))
                assert result.rewarded("documents").f == f
