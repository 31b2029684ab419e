"""An encoder, a linear layer and perhaps a CRF (Guilluy et al., section 3.2), in either step."""

from collections.abc import Iterator, Sequence, Sized
from dataclasses import dataclass
from itertools import islice
from typing import Any

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from ..core.messages import quoted
from ..core.spans import Span
from ..measures.labelling import normalised
from .corpus import Passage
from .crf import CRF
from .running import Run
from .settings import Settings
from .tags import spans_of
from .windows import Splitter, Window

_PIECES_AT_ONCE = 1024
_DECODED_AT_ONCE = 16_384


@dataclass
class Description:
    """What a tagger is, beside its weights."""

    settings: Settings
    tags: list[str]
    spaced_formats: list[str]
    """The formats whose spans, in training, mostly began with the space before them, as CDCP's."""

    epoch: int = 0
    development_score: float = 0.0


class Tagger(torch.nn.Module):
    def __init__(self, description: Description, encoder: Any, tokenizer: Any) -> None:
        super().__init__()
        self.description, self.encoder, self.tokenizer = description, encoder, tokenizer
        self.dropout = torch.nn.Dropout(description.settings.dropout)
        self.head = torch.nn.Linear(encoder.config.hidden_size, len(description.tags))
        self.crf = CRF(len(description.tags)) if description.settings.crf else None
        self.span_model: Tagger | None = None
        """For a label model, the model of step 1, whose spans it keeps to."""

        self.splitter = Splitter(tokenizer, description.settings.window)

    def on(self, device: torch.device) -> "Tagger":
        """Only the encoder moves. The CRF and our loss take many small steps, which suit a CPU."""
        self.encoder.to(device)
        if self.span_model:
            self.span_model.on(device)
        return self

    def forward(self, windows: Sequence[Window], run: Run) -> tuple[Tensor, Tensor]:
        """On the CPU: the tags' scores at each window's words, [B, L, K], and the words' mask."""
        pieces, is_piece = padded([each.pieces for each in windows])
        firsts, is_word = padded([each.firsts for each in windows])
        pieces = pieces.masked_fill(~is_piece, self.tokenizer.pad_token_id or 0)
        pieces, is_piece, firsts = (each.to(run.device) for each in (pieces, is_piece, firsts))
        with run.encoding():
            states = self.encoder(input_ids=pieces, attention_mask=is_piece.long())[0]
        states = states.take_along_dim(firsts[:, :, None], 1).float()
        return self.head(self.dropout(states).cpu()), is_word

    def unseen_labels(self, passages: Sequence[Passage]) -> list[str]:
        """A warning, if the passages have labels that a label model can never give."""
        known = {tag[2:] for tag in self.description.tags}
        unseen: dict[str, str] = {}
        for passage in passages if self.description.settings.labelled else ():
            for label in {span.label for span in passage.spans} - known:
                unseen.setdefault(label, passage.item.reference.location())
        if not unseen:
            return []
        listed = ", ".join(map(quoted, sorted(unseen)[:10])) + ("..." if len(unseen) > 10 else "")
        return [f"{unseen[min(unseen)]}: not seen in training, so never predicted: {listed}"]

    def predict(
        self, passages: Sequence[Sequence[str]], run: Run, *, label_gaps: bool = False
    ) -> list[list[Span]]:
        """The spans of each list of words. A label model's are normalised to step 1's."""
        emissions = self.emissions(passages, run)
        paths = [each.argmax(-1).tolist() for each in emissions]
        for batch in _by_length(emissions, _DECODED_AT_ONCE) if self.crf else ():
            scores = pad_sequence([emissions[index] for index in batch], batch_first=True)
            _, is_word = padded([paths[index] for index in batch])
            for index, path in zip(batch, self.crf.decode(scores, mask=is_word), strict=True):  # type: ignore[union-attr]
                paths[index] = path
        found = [spans_of(path, self.description.tags) for path in paths]
        if self.span_model is None:
            return found
        rows = zip(found, self.span_model.predict(passages, run), map(len, passages), strict=True)
        return [normalised(*row, label_gaps=label_gaps) for row in rows]

    @torch.no_grad()
    def emissions(self, passages: Sequence[Sequence[str]], run: Run) -> list[Tensor]:
        """[words, K] for each passage. Its windows are joined, so that a span may cross them."""
        self.eval()
        by_passage = [list(self.splitter.windows(words, overlapping=True)) for words in passages]
        windows = [window for own in by_passage for window in own]
        scores: dict[int, Tensor] = {}
        batches = _by_length([each.pieces for each in windows], _PIECES_AT_ONCE)
        run.progress.start(f"of {len(windows):,} windows predicted")
        for batch in run.progress.counting(batches, len):
            emissions, is_word = self([windows[index] for index in batch], run)
            by_window = emissions[is_word].split(is_word.sum(1).tolist())
            scores.update(zip(batch, by_window, strict=True))
        in_order = (scores[index] for index in range(len(windows)))
        no_words = torch.zeros(0, len(self.description.tags))
        return [torch.cat([no_words, *islice(in_order, len(own))]) for own in by_passage]


def padded(rows: Sequence[Sequence[int]]) -> tuple[Tensor, Tensor]:
    """The rows filled up with zeros, and the mask of their own values."""
    values = pad_sequence([torch.tensor(row) for row in rows], True, -1)
    return values.clamp(min=0), values >= 0


def _by_length(rows: Sequence[Sized], room: int) -> Iterator[list[int]]:
    """The positions of the rows that are not empty, in batches of one length and `room` in all."""
    order = sorted((at for at, row in enumerate(rows) if len(row)), key=lambda at: len(rows[at]))
    while order:
        count = max(1, room // len(rows[order[-1]]))
        yield order[-count:]
        del order[-count:]
