"""The expected losses against enumeration with the spec."""

from itertools import compress, pairwise, product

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
from torch.utils._python_dispatch import TorchDispatchMode

import roughcut
import roughcut_spec as spec
from roughcut.training import expected_minerr, expected_minerr_reversed, softmax_chain

LOSSES = [expected_minerr, expected_minerr_reversed]
both_losses = pytest.mark.parametrize("loss", LOSSES)

# Each set of tags, with the pairs of neighbours that stay in one segment.
STAYING = {
    ("O", "I"): {"O O", "I I"},
    ("O", "B", "I"): {"O O", "B I", "I I"},
    ("I-X", "B-X", "I-Y"): {"B-X I-X", "I-X I-X", "I-Y I-Y"},
    ("B-X", "E-X", "S-X"): {"B-X E-X"},
    ("claim", "O", "premise"): {"claim claim", "O O", "premise premise"},
}


def cuts_at(gaps):
    return [0, *compress(range(1, len(gaps) + 1), gaps), len(gaps) + 1]


def segmentations(length):
    return st.lists(st.booleans(), min_size=length - 1, max_size=length - 1).map(cuts_at)


def mean_by_the_spec(loss, reference, predictions, probabilities):
    values = {}
    for cuts in set(map(tuple, predictions)):
        pair = spec.Segmentation(reference), spec.Segmentation(cuts)
        values[cuts] = spec.minerr(*(pair if loss is expected_minerr else pair[::-1]))
    return (torch.tensor([values[tuple(cuts)] for cuts in predictions]) * probabilities).sum()


def mean_over_gaps(loss, reference, probabilities):
    choices = list(product([False, True], repeat=len(probabilities)))
    is_cut = torch.tensor(choices, dtype=torch.bool)
    chances = torch.where(is_cut, probabilities, 1 - probabilities).prod(1)
    return mean_by_the_spec(loss, reference, list(map(cuts_at, choices)), chances)


@both_losses
@settings(max_examples=40)
@given(st.lists(st.integers(1, 8).flatmap(segmentations), min_size=1, max_size=3), seeds)
def test_independent_gaps_alone_and_in_a_padded_batch(loss, references, seed):
    probabilities = random_tensor(seed, len(references), 8).sigmoid().detach().requires_grad_()
    is_gap = torch.arange(8) < torch.tensor([[cuts[-1] - 1] for cuts in references])
    rows = [row[own] for row, own in zip(probabilities, is_gap, strict=True)]
    expected = torch.stack(
        [mean_over_gaps(loss, *each) for each in zip(references, rows, strict=True)]
    )

    torch.testing.assert_close(loss(references[0], rows[0]), expected[0])
    found = loss(references, probabilities.masked_fill(~is_gap, torch.nan))
    assert_same_values_and_gradients(found, expected, [probabilities])


@both_losses
@pytest.mark.parametrize("has_crf", [False, True])
@settings(max_examples=40)
@given(masks(7), st.sampled_from(list(STAYING)), seeds, st.data())
def test_a_softmax_and_a_crf_under_any_mask(loss, has_crf, mask, tags, seed, data):
    crf = random_crf(seed, len(tags)) if has_crf else None
    scores = random_tensor(seed, *mask.shape, len(tags))
    references = [data.draw(segmentations(int(row.sum()))) for row in mask]
    expected = []
    for reference, row, kept in zip(references, scores, mask, strict=True):
        paths, probabilities = every_path(row[kept], crf)
        predictions = [
            cuts_at([f"{tags[i]} {tags[j]}" not in STAYING[tags] for i, j in pairwise(path)])
            for path in paths
        ]
        expected.append(mean_by_the_spec(loss, reference, predictions, probabilities))

    spoilt = scores.masked_fill(~mask[:, :, None], torch.nan)
    chain = (crf.chain if crf else softmax_chain)(spoilt, dict(enumerate(tags)), mask=mask)
    inputs = [scores, *(crf.parameters() if crf else ())]
    assert_same_values_and_gradients(loss(references, chain), torch.stack(expected), inputs)


@both_losses
@settings(max_examples=15)
@given(segmentations(60), segmentations(60))
def test_certain_cuts_give_minerr_itself_and_finite_gradients(loss, reference, prediction):
    certain = torch.tensor([float(gap in prediction) for gap in range(1, 60)], requires_grad=True)
    pair = (reference, prediction) if loss is expected_minerr else (prediction, reference)
    found = loss(roughcut.Segmentation(reference), certain)
    assert found == roughcut.minerr(*pair)
    assert torch.autograd.grad(found, certain)[0].isfinite().all()


@both_losses
def test_gradients_of_a_longer_passage_match_finite_differences(loss):
    probabilities = (random_tensor(0, 29) - 3).sigmoid().detach().requires_grad_()
    assert torch.autograd.gradcheck(
        lambda gaps: loss([0, 17, 18, 30], gaps), [probabilities], fast_mode=True
    )


@both_losses
def test_mixed_precision_keeps_its_accuracy(loss):
    crf, scores = random_crf(0, 3), random_tensor(5, 1, 200, 3).bfloat16()
    references, tags = [[0, 90, 95, 200]], ["O", "B", "I"]
    exact = loss(references, crf.chain(scores.double(), tags))
    with torch.autocast("cpu", torch.bfloat16):
        found = loss(references, crf.float().chain(scores, tags))
    assert found.item() == pytest.approx(exact.item(), rel=1e-4)


class Work(TorchDispatchMode):
    """Counts the numbers that torch writes, in both passes."""

    numbers = 0

    def __torch_dispatch__(self, operation, types, arguments=(), keywords=None):
        result = operation(*arguments, **keywords or {})
        if operation._schema.is_mutable:
            self.numbers += max(
                each.numel()
                for each in [*arguments[1:], torch.ones(1)]
                if isinstance(each, torch.Tensor)
            )
        elif isinstance(result, torch.Tensor) and not operation.is_view:
            self.numbers += result.numel()
        return result


@both_losses
@pytest.mark.parametrize("shape", ["one segment", "one long and many short"])
def test_the_work_is_at_most_quadratic(loss, shape):
    def work(length):
        reference = [0, *range(length if shape == "one segment" else length // 2, length + 1)]
        with Work() as counter:
            loss(reference, torch.full([length - 1], 0.1, requires_grad=True)).backward()
        return counter.numbers

    assert work(160) < 4.2 * work(80)


@both_losses
@pytest.mark.parametrize(
    ("reference", "prediction", "message"),
    [
        ([0, 3], torch.zeros(3), "the reference has 3 tokens, and the prediction 4"),
        ([[0, 5]], torch.zeros(1, 3), "5 tokens in passage 0, and the prediction 4"),
        ([[0, 2]], torch.zeros(2, 1), "1 references for 2 predictions"),
        ([0, 2], torch.tensor([1.5]), "not between 0 and 1"),
        ([0, 2, 1], torch.zeros(1), "cuts"),
        ([[0, 2]], torch.zeros(1, 2, 3), "use softmax_chain"),
        ([[0, 1]], softmax_chain(torch.zeros(1, 2, 2), ["O", "I"]), "1 tokens in passage 0"),
    ],
)
def test_what_does_not_fit_is_refused(loss, reference, prediction, message):
    with pytest.raises(roughcut.InputError, match=message):
        loss(reference, prediction)


def test_the_two_losses_alone_lead_to_the_reference():
    logits = torch.zeros(11, requires_grad=True)
    for _ in range(40):
        total = sum(loss([0, 3, 8, 12], logits.sigmoid()) for loss in LOSSES)
        logits.data -= 2 * torch.autograd.grad(total, logits)[0]
    assert cuts_at((logits > 0).tolist()) == [0, 3, 8, 12]


@both_losses
def test_one_reference_serves_a_batch_and_may_be_a_tensor(loss):
    probabilities = random_tensor(0, 2, 4).sigmoid()
    expected = loss([[0, 2, 5], torch.tensor([0, 2, 5])], probabilities)
    assert loss(torch.tensor([0, 2, 5]), probabilities).equal(expected)
