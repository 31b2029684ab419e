"""Other libraries agree with the measures at sizes that the spec cannot reach."""

from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from mir_eval.chord import directional_hamming_distance
from sklearn.metrics.cluster import contingency_matrix

import roughcut
from segmentation_cases import shared_tokens

pytestmark = pytest.mark.usefixtures("sweep_path")


@pytest.fixture(params=[(300, 300), (400, 60), (60, 400), (900, 950)], ids=str)
def pair(request):
    """Two segmentations of 1,000 tokens, with the given numbers of segments."""
    random = np.random.default_rng(request.param)
    return [
        np.array([0, *np.sort(random.choice(999, size - 1, replace=False)) + 1, 1_000])
        for size in request.param
    ]


def per_token(cuts, labels=None):
    return np.repeat(np.arange(len(cuts) - 1) if labels is None else labels, np.diff(cuts))


def test_minerr_against_the_contingency_matrix(pair):
    overlaps = contingency_matrix(*map(per_token, pair))
    assert roughcut.minerr(*pair) == 1_000 - overlaps.max(axis=0).sum()


def test_minerr_against_the_directional_hamming_distance(pair):
    reference, prediction = (np.column_stack([cuts[:-1], cuts[1:]]) for cuts in pair)
    share = directional_hamming_distance(prediction, reference)  # It takes the prediction first.
    assert roughcut.minerr(*pair) == round(1_000 * share)


def test_minerrc_and_its_matching_against_a_general_matching(pair):
    overlaps = contingency_matrix(*map(per_token, pair))
    graph = nx.Graph()
    for gold, guess in np.argwhere(overlaps).tolist():
        graph.add_edge(("gold", gold), ("guess", guess), weight=int(overlaps[gold, guess]))
    parts = (graph.subgraph(nodes).copy() for nodes in nx.connected_components(graph))
    heaviest = sum(
        part.edges[edge]["weight"] for part in parts for edge in nx.max_weight_matching(part)
    )
    assert roughcut.minerrc(*pair) == 1_000 - heaviest
    assert shared_tokens(*pair, roughcut.minerrc_matching(*pair)) == heaviest


def test_labelling_errors_against_token_by_token_counts(pair):
    reference, prediction = pair
    random = np.random.default_rng(0)
    labels, predicted = (random.integers(4, size=len(cuts) - 1) for cuts in pair)
    gold = per_token(reference, labels)

    wrong = int((gold != per_token(prediction, predicted)).sum())
    assert roughcut.labelling_error(*pair, labels, predicted) == Fraction(wrong, 10)

    fewest = 1_000 - int(contingency_matrix(gold, per_token(prediction)).max(axis=0).sum())
    assert roughcut.min_labelling_error(*pair, labels) == Fraction(fewest, 10)
    assert (gold != per_token(prediction, roughcut.best_labelling(*pair, labels))).sum() == fewest
