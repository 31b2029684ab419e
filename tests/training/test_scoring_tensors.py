"""Scoring takes torch's tensors as a training loop has them."""

import pytest
import torch

import roughcut

NAMES = ["O", "B-X", "I-X"]
LABELS = torch.tensor([[-100, 1, 2, 0], [1, -100, 1, -100]])
PREDICTED = torch.tensor([[2, 1, 0, 0], [1, 2, 1, 2]])


@pytest.mark.parametrize("precision", [torch.float32, torch.bfloat16])
def test_ids_and_logits_that_need_a_gradient(precision):
    logits = torch.nn.functional.one_hot(PREDICTED).to(precision).requires_grad_()
    metrics = roughcut.compute_metrics(NAMES)((logits, LABELS))
    assert (metrics["f1"], metrics["accuracy"]) == (2 / 3, 4 / 5)
    assert roughcut.score(LABELS, PREDICTED, id2label=NAMES).metrics() == metrics
