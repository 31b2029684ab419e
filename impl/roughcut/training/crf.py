"""A linear-chain conditional random field (Lafferty, McCallum and Pereira)."""

import torch
from torch import Tensor

from .chains import Chain, TagNames, markov_chain, unmasked


class CRF(torch.nn.Module):
    """Scores a sequence of tags by its emissions, its first and last tags, and each pair in it.

    `emissions` is [B, L, K]. Only the positions where `mask` is true are tokens, and the others may
    be anywhere, so `mask=labels != -100` works on word pieces.

    >>> CRF(2).decode(torch.tensor([[[0.0, 1.0], [2.0, 0.0]]]))
    [[1, 0]]
    """

    def __init__(self, tag_count: int) -> None:
        super().__init__()
        self.start = torch.nn.Parameter(torch.zeros(tag_count))
        self.end = torch.nn.Parameter(torch.zeros(tag_count))
        self.transitions = torch.nn.Parameter(torch.zeros(tag_count, tag_count))

    def log_likelihood(
        self, emissions: Tensor, labels: Tensor, *, mask: Tensor | None = None
    ) -> Tensor:
        """For each passage, the log probability of `labels`, [B, L]."""
        conditionals, is_token = self._log_conditionals(emissions, mask)
        kept = labels.flatten() if mask is None else labels[mask.bool()]
        path = kept.new_zeros(is_token.shape).masked_scatter(is_token, kept)
        pairs = path.roll(1, 1) * len(self.start) + path
        steps = conditionals.flatten(2).gather(2, pairs[:, :, None].long())[:, :, 0]
        return steps.masked_fill(~is_token, 0).sum(1)

    def chain(self, emissions: Tensor, tags: TagNames, *, mask: Tensor | None = None) -> Chain:
        """The distribution over segmentations, for `expected_minerr`."""
        conditionals, is_token = self._log_conditionals(emissions, mask)
        transitions = conditionals.exp()
        first, *others = transitions.unbind(1)
        marginals = [first[:, :1]]
        with torch.autocast(transitions.device.type, enabled=False):
            for step in others:
                marginals.append(marginals[-1].bmm(step))
        return markov_chain(transitions, torch.cat(marginals, 1), is_token, tags)

    @torch.no_grad()
    def decode(self, emissions: Tensor, *, mask: Tensor | None = None) -> list[list[int]]:
        """The likeliest tags of each passage's tokens, by Viterbi's algorithm."""
        potentials, is_token = self._potentials(emissions, mask)
        ahead = torch.zeros_like(potentials[:, 0, 0])
        choices = []
        for step in reversed(potentials.unbind(1)):
            ahead, choice = (step + ahead.log_softmax(-1)[:, None]).max(-1)
            choices.append(choice)
        paths = []
        for row, length in zip(torch.stack(choices[::-1], 1), is_token.sum(1), strict=True):
            tag = 0
            paths.append([tag := best_after[tag] for best_after in row[:length].tolist()])
        return paths

    def _potentials(self, emissions: Tensor, mask: Tensor | None) -> tuple[Tensor, Tensor]:
        """[B, L, K, K]: what tag j at token t adds to the score, after tag i. Padding adds 0."""
        emissions, is_token = unmasked(emissions, mask)
        position = torch.arange(is_token.shape[1], device=is_token.device)
        is_last = position == is_token.sum(1, keepdim=True) - 1
        emissions = emissions + torch.where(is_last[:, :, None], self.end, 0)
        pairs = torch.where(position[:, None, None] == 0, self.start, self.transitions)
        potentials = emissions[:, :, None] + pairs
        return potentials.masked_fill(~is_token[:, :, None, None], 0), is_token

    def _log_conditionals(self, emissions: Tensor, mask: Tensor | None) -> tuple[Tensor, Tensor]:
        """The field as a Markov chain: log P(tag j at token t | tag i before it)."""
        potentials, is_token = self._potentials(emissions, mask)
        ahead = [torch.zeros_like(potentials[:, 0, :1])]
        for step in reversed(potentials.unbind(1)[1:]):
            # Only differences between tags matter, and normalising keeps them from rounding away.
            ahead.append((step + ahead[-1]).logsumexp(-1).log_softmax(-1)[:, None])
        return (potentials + torch.stack(ahead[::-1], 1)).log_softmax(-1), is_token
