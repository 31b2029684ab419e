"""The CRF against enumeration, and against pytorch-crf."""

import pytest
import torch
from enumeration import (
    assert_same_values_and_gradients,
    every_path,
    masks,
    random_crf,
    random_tensor,
    seeds,
)
from hypothesis import given, settings
from hypothesis import strategies as st


@settings(max_examples=50)
@given(masks(5), st.integers(1, 3), seeds)
def test_likelihood_and_best_path_are_those_of_enumeration(mask, tag_count, seed):
    crf, emissions = random_crf(seed, tag_count), random_tensor(seed, *mask.shape, tag_count)
    labels = random_tensor(seed + 9, *mask.shape, tag_count).argmax(-1).masked_fill(~mask, -100)
    likelihoods, best = [], []
    for row, kept, own in zip(emissions, mask, labels, strict=True):
        paths, probabilities = every_path(row[kept], crf)
        likelihoods.append(probabilities[paths.index(own[kept].tolist())].log())
        best.append(paths[probabilities.argmax()])

    spoilt = emissions.masked_fill(~mask[:, :, None], torch.nan)
    assert crf.decode(spoilt, mask=mask) == best
    assert_same_values_and_gradients(
        crf.log_likelihood(spoilt, labels, mask=mask),
        torch.stack(likelihoods),
        [emissions, *crf.parameters()],
    )


def test_long_passages_agree_with_pytorch_crf():
    torchcrf = pytest.importorskip("torchcrf")
    ours, theirs = random_crf(0, 7), torchcrf.CRF(7, batch_first=True)
    theirs.start_transitions, theirs.end_transitions = ours.start, ours.end
    theirs.transitions = ours.transitions
    emissions, labels = random_tensor(7, 4, 200, 7), random_tensor(8, 4, 200, 7).argmax(-1)
    mask = torch.arange(200) < torch.tensor([[200], [1], [77], [199]])

    assert ours.decode(emissions, mask=mask) == theirs.decode(emissions, mask)
    assert_same_values_and_gradients(
        ours.log_likelihood(emissions, labels, mask=mask),
        theirs(emissions, labels, mask, reduction="none"),
        [emissions, *ours.parameters()],
    )


def test_a_row_with_no_token_has_one_path():
    crf, emissions = random_crf(0, 2), random_tensor(0, 2, 1, 2)
    mask = torch.tensor([[0], [1]])
    assert crf.decode(emissions, mask=mask)[0] == []
    assert crf.log_likelihood(emissions, mask, mask=mask)[0] == 0
