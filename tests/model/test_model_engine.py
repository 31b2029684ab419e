"""The model from Python: worked cases, large ones, and what it refuses."""

import json
import re
from fractions import Fraction

import networkx
import pytest

from roughcut import InputError
from roughcut.core.layers import Layer, RoughLayer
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
from roughcut.output import score_tables
from roughcut.output.table import Share
from roughcut_spec.exhaustive import model as spec

OVERLAP = Protocol(matching="overlap")


def one(label, *arguments):
    return Relation(label, arguments)


def flat(*relations, **more):
    return Annotation(None, {"x": list(relations)}, **more)


def overlaps(reference, prediction):
    spans = ([Span(*ends, "X") for ends in side] for side in (reference, prediction))
    match_spans(*(Annotation(None, spans=side) for side in spans), layer := Layer(), "overlap")
    return layer.counts


@pytest.mark.parametrize("gold_step", [1, -1])
@pytest.mark.parametrize("guess_step", [1, -1])
def test_overlaps_are_settled_by_a_maximum_matching(gold_step, guess_step):
    assert overlaps([(0, 2), (2, 4)][::gold_step], [(1, 3), (3, 5)][::guess_step]) == (2, 0, 0)


def test_spans_that_only_touch_do_not_overlap():
    assert overlaps([(0, 3)], [(3, 6)]) == overlaps([(3, 6)], [(0, 3)]) == (0, 1, 1)


def test_the_gap_of_a_discontinuous_extent_overlaps_nothing():
    broken = flat(one("X", Extent.covering([(0, 3), (13, 17)])))
    assert evaluate(broken, flat(one("X", Extent(3, 13))), protocol=OVERLAP)["x"].counts.tp == 0
    assert evaluate(broken, flat(one("X", Extent(3, 14))), protocol=OVERLAP)["x"].counts.tp == 1


def test_spans_that_all_overlap_need_no_list_of_pairs():
    nested = [(start, 10_000 - start) for start in range(3_000)]
    assert overlaps(nested, nested[1:]) == (2_999, 0, 1)


def test_too_many_pairs_are_refused(monkeypatch):
    monkeypatch.setattr("roughcut.model.tolerance.MOST_PAIRS", 99)
    crowd = flat(*[one("X", 0, 1)] * 10)
    with pytest.raises(InputError, match="more than 99 pairs"):
        evaluate(crowd, crowd, protocol=OVERLAP)


def test_a_long_augmenting_path_does_not_recurse():
    edges = {gold: [gold + 1, gold] for gold in range(5_000)} | {5_000: [5_000]}
    assert maximum_matching(edges) == {gold: gold for gold in edges}


@pytest.mark.parametrize("matching", ["exact", "overlap"])
def test_many_layers_do_not_recurse(matching):
    layers = {"0": [one("X", 0)]} | {f"{n + 1}": [one("X", Ref(f"{n}", 0))] for n in range(1_500)}
    tower = Annotation(1, layers)
    assert evaluate(tower, tower, protocol=Protocol(matching=matching))["1500"].counts == (1, 0, 0)


def test_an_argument_matches_by_position_only_where_the_protocol_says_so():
    def parsed(tag):
        arc = [one("arc", Ref("tags", 0), 1)]
        return Annotation(2, {"tags": [one(tag, 0)], "loose": arc, "strict": arc})

    found = evaluate(parsed("NOUN"), parsed("VERB"), protocol=Protocol(by_position={"loose"}))
    assert (found["loose"].counts.tp, found["strict"].counts.tp) == (1, 0)


def test_an_unaligned_unit_does_not_match_itself():
    assert evaluate(*[flat(one("X", 0, UNALIGNED))] * 2)["x"].counts == (0, 1, 1)


def test_inverses_are_counted_under_one_label():
    protocol = Protocol(inverses={"BEFORE": "AFTER", "WITH": "WITH"})
    reference = flat(one("AFTER", 0, 1), one("WITH", 1, 2), one("BEFORE", 2, 3))
    prediction = flat(one("BEFORE", 1, 0), one("WITH", 2, 1), one("AFTER", 2, 3))
    found = evaluate(reference, prediction, protocol=protocol)["x"]
    assert found.by_label == {"BEFORE": (1, 1, 1), "WITH": (1, 0, 0)}


def test_a_label_o_counts_unless_it_is_mapped_away():
    side = flat(one("O", 0), one("gato", 1))
    assert evaluate(side, side)["x"].counts.tp == 2
    protocol = Protocol(Relabelling(label_map={"gato": "O"}))
    assert evaluate(side, side, protocol=protocol)["x"].by_label == {"O": (1, 0, 0)}


def test_a_users_map_is_added_to_a_tasks_own():
    own = Protocol(Relabelling(":", {"PRT": "ADVP"}), inverses={"A": "B"}, verbatim={"x"})
    chosen = own.overridden(relabelling=Relabelling(label_map={"obj": "arg", "RP": "PRT"}))
    assert [*map(chosen.mapped, ["obj:lvc", "PRT", "RP"])] == ["arg", "ADVP", "ADVP"]
    assert chosen.overridden(matching="overlap").inverses == {"A": "B"}
    found = evaluate(flat(one("Q:1", 0)), flat(one("Q:2", 0)), protocol=chosen)
    assert found["x"].counts == (0, 1, 1)


def test_partial_credit_changes_the_reward_and_not_the_counts():
    sides = flat(one("A", 0), one("A", 1)), flat(one("A", 0), one("B", 1), one("B", 2))
    found = evaluate(*sides, protocol=Protocol(reward=Reward(credit={("A", "B"): Fraction(1, 2)})))
    assert found.rewarded("x") == (Fraction(1, 2), Fraction(3, 4), Fraction(3, 5))
    assert found == evaluate(*sides)


def test_true_negatives_add_up_and_need_a_universe_that_still_holds():
    reference, prediction = flat(one("A", 0), universe={"x": 5}), flat(one("A", 1))
    assert evaluate([reference] * 2, [prediction] * 2)["x"].tn == 6
    assert evaluate([flat(), reference], [prediction] * 2)["x"].tn is None
    assert evaluate([reference, flat()], [prediction] * 2)["x"].tn is None
    for protocol in (OVERLAP, Protocol(Relabelling(collapse_to="B"))):
        assert evaluate(reference, prediction, protocol=protocol)["x"].tn is None


ROUGH = flat(one("-", 0, 0), one("-", 1, 1), possible={"x": [one("-", 1, 2), one("-", 2, 2)]})
LINKS = flat(one("-", 0, 0), one("-", 1, 2), one("-", 3, 3))


def test_precision_is_against_the_upper_approximation_and_recall_against_the_lower():
    figures = evaluate(ROUGH, LINKS)["x"].to_dict()
    wanted = {"precision": 2 / 3, "recall": 1 / 2, "f1": 4 / 7, "aer": 2 / 5, "alpha": 1 / 2}
    assert {name: figures[name] for name in wanted} == wanted
    assert figures["macro"]["precision"] == figures["types"]["-"]["precision"] == 2 / 3
    *_, table = score_tables.tables_of_one({"layers": {"x": figures}})
    assert table.rows == [["x", 2, 2, 3, 1, 1, Share(0.4)]]


def test_rough_and_plain_shards_add_up_from_their_json_in_either_order():
    rough, plain = (
        kind.from_dict(json.loads(json.dumps(evaluate(side, LINKS)["x"].to_dict())))
        for kind, side in [(RoughLayer, ROUGH), (Layer, LINKS)]
    )
    whole = evaluate([LINKS, ROUGH, LINKS], [LINKS] * 3)["x"].to_dict()
    assert (plain + rough + plain).to_dict() == whole


def test_the_graph_has_an_edge_for_each_argument():
    layers = {"chunks": [one("GN", Extent(0, 2))], "links": [one("SUJ", Ref("chunks", 0), 2)]}
    graph = Annotation(["Le", "chat", "dort"], layers).to_networkx()
    assert networkx.descendants(graph, Ref("links", 0)) == {Ref("chunks", 0), 0, 1, 2}
    assert [*graph.edges(Ref("links", 0), data="argument")] == [
        (Ref("links", 0), Ref("chunks", 0), 0),
        (Ref("links", 0), 2, 1),
    ]
    assert (graph.nodes[2]["text"], graph.nodes[Ref("links", 0)]["label"]) == ("dort", "SUJ")


def test_the_spec_refuses_a_relation_over_its_own_layer():
    low = spec.Relation("x", (frozenset({0}),), "A")
    assert not spec.is_layered({"x": [low, spec.Relation("x", (low,), "B")]})


RING = flat(*[one("A", Ref("x", (n + 1) % 3_000)) for n in range(3_000)])


@pytest.mark.parametrize(
    ("prediction", "message"),
    [
        (
            flat(one("A", Ref("y", 0))),
            "['x'][0] has the argument Ref(layer='y', position=0), which is a dangling",
        ),
        (RING, "list layers lowest first, with no cycle"),
        (flat(one("A", 0), one("A", Ref("x", 0))), "position=0), which is not in a lower layer"),
        (flat(one("A", (0, 2))), "has the argument (0, 2), which is not an int"),
        (flat(one("A", True)), "has the argument True"),
        (flat(Relation("A", [0])), "must have a tuple of arguments"),
        (flat(one(1, 0)), "must have a string for its label"),
        (flat(one("A", Extent(0, 4, ((0, 4),)))), "see Extent.covering"),
        (flat(one("A", Extent(0, 4, ((0, 1), (4, 4))))), "see Extent.covering"),
        (flat(one("A", Extent(2, 2))), "which is empty"),
        (flat(one("A", Extent(0, 4, ((0, 2), (2, 4))))), "see Extent.covering"),
        (Annotation(2, {"x": [one("A", 2)]}), "argument 2, which runs past the end"),
        (Annotation(2, [one("A", 0)]), "prediction.layers must be a dict"),
        (Annotation(3, {}), "prediction.units are not the reference's: their number is 3, not 2"),
        (Annotation(["a", "c"], {}), "unit 1 is 'c', not 'b'"),
        (ROUGH, "prediction.possible must be empty"),
        (flat(one("A", 0), one("A", 0)), "has a universe, but repeats a relation"),
        (flat(*[one(x, 0) for x in "ABC"]), "a universe of 2, but the two sides hold 3"),
        ([flat()], "prediction must be an Annotation"),
    ],
)
def test_a_bad_annotation_is_named(prediction, message):
    with pytest.raises(InputError, match=re.escape(message)):
        evaluate(Annotation(["a", "b"], {"x": []}, universe={"x": 2}), prediction)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"matching": "partial"}, "matching must be"),
        ({"relabelling": {"A": "B"}}, "relabelling must be a Relabelling"),
        ({"relabelling": Relabelling({"A": "B"})}, "got `object` at `cut_at`"),
        ({"relabelling": Relabelling(label_map={"A": None})}, "got `null` at `label_map[...]`"),
        ({"reward": Reward(beta=0.5)}, "reward.beta must be an int or a Fraction"),
        ({"reward": Reward(credit={("A", "B"): 2})}, "from 0 to 1"),
        ({"reward": Reward(credit={"AB": 1})}, "reward.credit: expected `array`"),
        ({"inverses": {"A": 1}}, "inverses: expected `str`"),
        ({"inverses": {"A": "B", "B": "A"}}, "give each pair once"),
        ({"by_position": "x"}, "by_position must be a set of layer names"),
        ({"by_position": {"y"}}, "by_position names 'y', which is a layer of neither side"),
    ],
)
def test_a_bad_protocol_is_named(options, message):
    with pytest.raises(InputError, match=re.escape(message)):
        evaluate(flat(), flat(), protocol=Protocol(**options))
