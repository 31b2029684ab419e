"""A distribution over segmentations, as a Markov chain of tags that cuts between some pairs."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

import torch
from torch import Tensor

from ..core.errors import InputError
from .tags import cuts_between

TagNames: TypeAlias = Sequence[str] | Mapping[int, str]
"""The name of each tag, such as `["O", "B", "I"]`, or a Hugging Face model's `id2label`."""


class Chain(NamedTuple):
    """For a batch of B passages, padded to L tokens, with K tags.

    `cut[b, t, i, j]` is the probability that token t has tag j and opens a segment, given that the
    token before has tag i; `stay` is the same for going on with that token's segment. The first
    token always opens one, whatever i is, and so does padding.
    """

    cut: Tensor
    stay: Tensor
    marginals: Tensor
    """[B, L, K]: the probability of each tag at each token."""

    lengths: list[int]


def softmax_chain(logits: Tensor, tags: TagNames, *, mask: Tensor | None = None) -> Chain:
    """Each token takes its tag on its own, by a softmax of `logits`, [B, L, K].

    Only the positions where `mask` is true are tokens. The others may be anywhere.
    """
    logits, is_token = unmasked(logits, mask)
    marginals = logits.softmax(-1)
    return markov_chain(marginals[:, :, None], marginals, is_token, tags)


def markov_chain(transitions: Tensor, marginals: Tensor, is_token: Tensor, tags: TagNames) -> Chain:
    names = (
        tuple(tags[key] for key in sorted(tags, key=int))
        if isinstance(tags, Mapping)
        else tuple(tags)
    )
    if len(names) != marginals.shape[-1]:
        raise InputError(f"tags has {len(names)} names for {marginals.shape[-1]} scores a token")
    is_cut = torch.tensor(cuts_between(names), device=is_token.device)
    is_cut = is_cut | _opens_surely(is_token)[:, :, None, None]
    return Chain(transitions * is_cut, transitions * ~is_cut, marginals, is_token.sum(1).tolist())


def independent_chain(probabilities: Tensor, lengths: list[int]) -> Chain:
    """Each gap is cut on its own, with `probabilities`, [B, L - 1]. There is one tag."""
    cut = torch.nn.functional.pad(_widened(probabilities), (1, 0))
    is_token = torch.arange(cut.shape[1]) < torch.tensor(lengths)[:, None]
    cut = cut.masked_fill(_opens_surely(is_token.to(cut.device)), 1)[:, :, None, None]
    if ((cut < 0) | (cut > 1)).any():
        raise InputError("a probability is not between 0 and 1; give logits to a sigmoid first")
    return Chain(cut, 1 - cut, torch.ones_like(cut[:, :, 0]), lengths)


def unmasked(scores: Tensor, mask: Tensor | None) -> tuple[Tensor, Tensor]:
    """Each row's tokens moved to its start and followed by zeros, and where they now are."""
    if scores.ndim != 3 or not scores.numel():
        raise InputError(f"the scores have shape {list(scores.shape)}, not [batch, tokens, tags]")
    mask = scores.new_ones(scores.shape[:2]) if mask is None else mask
    if mask.shape != scores.shape[:2]:
        raise InputError(f"mask has shape {list(mask.shape)}, not {list(scores.shape[:2])}")
    mask = mask.bool()
    lengths = mask.sum(1, keepdim=True)
    is_token = torch.arange(max(1, int(lengths.max())), device=mask.device) < lengths
    kept = _widened(scores)[mask]
    padded = kept.new_zeros(*is_token.shape, scores.shape[-1])
    return padded.masked_scatter(is_token[:, :, None], kept), is_token


def _opens_surely(is_token: Tensor) -> Tensor:
    return ~is_token | (torch.arange(is_token.shape[1], device=is_token.device) == 0)


def _widened(values: Tensor) -> Tensor:
    """Half precision would not survive a product over a whole passage."""
    return values.to(torch.promote_types(values.dtype, torch.float32))
