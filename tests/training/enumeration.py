"""Distributions over tags and cuts, listed in full."""

from itertools import product

import torch
from hypothesis import strategies as st

seeds = st.integers(0, 2**31)


def random_tensor(seed, *shape):
    generator = torch.Generator().manual_seed(seed)
    return (2 * torch.randn(shape, generator=generator, dtype=torch.float64)).requires_grad_()


def random_crf(seed, tag_count):
    from roughcut.training import CRF

    crf = CRF(tag_count).double()
    for number, parameter in enumerate(crf.parameters(), 1):
        parameter.data = random_tensor(seed + number, *parameter.shape).data
    return crf


def masks(longest):
    """Rows of one width, with holes anywhere and a token in each."""
    return st.integers(1, longest).flatmap(
        lambda width: st.lists(
            st.lists(st.booleans(), min_size=width, max_size=width).filter(any),
            min_size=1,
            max_size=3,
        ).map(torch.tensor)
    )


def every_path(emissions, crf=None):
    """Each sequence of tags of one passage, and their probabilities."""
    length, tag_count = emissions.shape
    paths = torch.tensor(list(product(range(tag_count), repeat=length)))
    scores = emissions[torch.arange(length), paths].sum(1)
    if crf:
        scores = scores + crf.start[paths[:, 0]] + crf.end[paths[:, -1]]
        scores = scores + crf.transitions[paths[:, :-1], paths[:, 1:]].sum(1)
    return paths.tolist(), scores.softmax(0)


def assert_same_values_and_gradients(found, expected, inputs):
    torch.testing.assert_close(found, expected, atol=1e-10, rtol=0)
    # Unequal weights, so that a gradient given to the wrong passage shows.
    weights = torch.arange(1, found.numel() + 1).reshape(found.shape)
    ours, theirs = (
        torch.autograd.grad((each * weights).sum(), inputs, materialize_grads=True)
        for each in (found, expected)
    )
    torch.testing.assert_close(ours, theirs, atol=1e-10, rtol=0)
