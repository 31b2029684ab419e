"""The exact expectations of MINERR and of its reverse, which have gradients.

These losses are ours. The term that Guilluy et al. add in section 5.1 is constant in the model that
it is added to. Both take time and memory quadratic in a passage's length.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from numbers import Number
from typing import Any, TypeAlias

import torch
from torch import Tensor
from torch.autograd.function import once_differentiable

from ..core.errors import InputError
from ..measures.segmentation import Segmentation, SegmentationLike
from .chains import Chain, independent_chain

References: TypeAlias = SegmentationLike | Iterable[SegmentationLike]


def expected_minerr(reference: References, prediction: Tensor | Chain) -> Tensor:
    """The mean of `minerr(reference, cuts)` over random cuts, in tokens. It charges for merging.

    For one reference of N tokens, `prediction` is the probability of a cut in each of the N - 1
    gaps. For a list of references it is a row of those for each, padded at the end with anything,
    or else a `Chain`; the result then has an entry for each. One reference may serve a whole batch.

    >>> expected_minerr([0, 2, 4], torch.tensor([0.0, 0.75, 0.0]))
    tensor(0.5000)
    """
    references, chain, shape = _batch(reference, prediction)
    with torch.autocast(chain.cut.device.type, enabled=False):
        opening = (chain.marginals.roll(1, 1)[:, :, None] @ chain.cut).unbind(1)
        costs = _costs(references, len(opening), chain.cut.device).to(chain.cut.dtype)
        # A row for each start so far: P(a segment opens there, is still open, and has this tag).
        unfinished = opening[0][:, :0]
        costs_by_tag = []
        for token, stay in enumerate(chain.stay.unbind(1)):
            unfinished = torch.cat([unfinished.bmm(stay), opening[token]], 1)
            costs_by_tag.append(costs[:, None, : token + 1, token].bmm(unfinished))
        # The last token's successor wraps round to the first, which surely opens a segment.
        closing = chain.cut.sum(-1).roll(-1, 1)
        return (torch.cat(costs_by_tag, 1) * closing).sum((1, 2)).reshape(shape)


def expected_minerr_reversed(reference: References, prediction: Tensor | Chain) -> Tensor:
    """The mean of `minerr(cuts, reference)`, as in `expected_minerr`. It charges for splitting.

    A reference segment of n tokens costs n less its longest uncut run. That is the number of m from
    1 to n for which it has no run of m tokens, so we follow that event's probability for every m.

    >>> expected_minerr_reversed([0, 2, 4], torch.tensor([0.25, 1.0, 0.0]))
    tensor(0.2500)
    """
    references, chain, shape = _batch(reference, prediction)
    _, width, tags = chain.marginals.shape
    # Longest first, so that the segments that reach any offset are the first few.
    segments = [
        (end - start, row * width + start)
        for row, cuts in enumerate(references)
        for start, end in pairwise(cuts)
    ]
    sizes, starts = torch.tensor(sorted(segments, reverse=True)).unbind(1)
    offsets = torch.arange(int(sizes[0]))
    is_inside = offsets[:, None] < sizes
    counts = is_inside.sum(1).tolist()
    tokens = (offsets[:, None] + starts)[is_inside].to(chain.cut.device)
    cuts, stays = (each.flatten(0, 1)[tokens].split(counts) for each in (chain.cut, chain.stay))
    tokens_at = tokens.split(counts)

    with torch.autocast(chain.cut.device.type, enabled=False):
        # [segment, m - 1, tag]: P(no run of m tokens so far, and this tag).
        no_run = chain.marginals.flatten(0, 1)[tokens_at[0], None].expand(-1, len(counts), -1)
        opened = no_run  # The same, and that a run opens at this token.
        same_tag = torch.eye(tags).to(no_run).expand(len(sizes), -1, -1)
        uncut = same_tag  # For each m, the product of the last m - 1 matrices of `stay`.
        history = no_run.new_zeros(2, len(references) * width, len(counts), tags)
        costs = []
        for offset, (count, going_on) in enumerate(pairwise([*counts, 0])):
            if offset:
                opened = no_run[:count].bmm(cuts[offset])
                no_run = opened + no_run[:count].bmm(stays[offset])
                uncut = torch.cat([same_tag[:count], uncut[:count].bmm(stays[offset])], 1)
            began = _Delay.apply(opened, history, tokens_at[offset], offset)
            completed = (began[..., None] * uncut.view(count, -1, tags, tags)).sum(2)
            no_run = no_run - torch.nn.functional.pad(
                completed, (0, 0, 0, len(counts) - 1 - offset)
            )
            if going_on < count:
                costs.append(no_run[going_on:, : offset + 1].sum((1, 2)))
    # Zeros that have a gradient, so that `backward` works even if every segment is one token.
    totals = chain.stay[:, 0].sum((1, 2))
    return totals.index_add(0, tokens_at[0] // width, torch.cat(costs[::-1])).reshape(shape)


class _Delay(torch.autograd.Function):
    """Stores a token's row, and returns for each column d its value from d tokens before.

    Indexing a stack of all the rows would do, but autograd would make a gradient of the stack's
    size at every token, which is cubic. Here both passes share one table each. Every row depends on
    the result for the token before, so the backward pass meets the tokens from last to first.
    """

    @staticmethod
    def forward(context: Any, rows: Tensor, history: Tensor, tokens: Tensor, offset: int) -> Tensor:
        delays = torch.arange(offset + 1, device=tokens.device)
        values, context.gradients = history
        context.tokens, context.earlier = tokens, (tokens[:, None] - delays, delays)
        values[tokens] = rows
        return values[context.earlier]

    @staticmethod
    @once_differentiable
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None, None, None]:
        context.gradients[context.earlier] = gradient
        return context.gradients[context.tokens], None, None, None


def _costs(references: list[Sequence[int]], width: int, device: torch.device) -> Tensor:
    """[B, first, last]: the tokens of a predicted segment that its best match lacks."""
    # How many tokens of its reference segment each token ends. Padding is alone in its segment.
    depths = [
        [depth for start, end in pairwise(cuts) for depth in range(1, end - start + 1)]
        + [1] * (width - cuts[-1])
        for cuts in references
    ]
    position = torch.arange(width, device=device)
    sizes = (position - position[:, None] + 1).clamp(min=0)
    overlaps = torch.minimum(torch.tensor(depths, device=device)[:, None], sizes)
    return sizes - overlaps.cummax(-1).values


def _batch(
    reference: Any, prediction: Tensor | Chain
) -> tuple[list[Sequence[int]], Chain, tuple[int, ...]]:
    """The references' cuts, the chain, and the shape of the result."""
    if isinstance(prediction, Chain):
        is_batch, found = True, prediction.lengths
    else:
        prediction = torch.as_tensor(prediction)
        if prediction.ndim not in (1, 2):
            cause = f"prediction has shape {list(prediction.shape)}, not [gaps] or [batch, gaps]"
            raise InputError(f"{cause}; for the scores of tags, use softmax_chain or CRF.chain")
        is_batch, prediction = prediction.ndim == 2, torch.atleast_2d(prediction)
        found = [prediction.shape[1] + 1] * len(prediction)
    given = [_plain(each) for each in getattr(reference, "cuts", reference)]
    is_shared = any(isinstance(each, Number) for each in given)
    references: list[Sequence[int]] = [
        Segmentation(each).cuts for each in ([given] * len(found) if is_shared else given)
    ]
    lengths = [cuts[-1] for cuts in references]
    if len(found) != len(lengths) or not found:
        raise InputError(f"there are {len(lengths)} references for {len(found)} predictions")
    may_be_padded = isinstance(prediction, Tensor) and not is_shared
    for row, (length, own) in enumerate(zip(lengths, found, strict=True)):
        if own < length or (own > length and not may_be_padded):
            which = f" in passage {row}" if is_batch else ""
            raise InputError(f"the reference has {length} tokens{which}, and the prediction {own}")
    chain = prediction if isinstance(prediction, Chain) else independent_chain(prediction, lengths)
    return references, chain, (-1,) if is_batch else ()


def _plain(cuts: Any) -> Any:
    return cuts.tolist() if isinstance(cuts, Tensor) else cuts
