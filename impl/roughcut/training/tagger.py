"""An encoder, a linear layer and perhaps a CRF (Guilluy et al., section 3.2), in either step."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import torch
import transformers
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from ..core.errors import InputError
from ..core.messages import location, printable, quoted
from ..core.relabelling import OUTSIDE
from ..core.spans import Span, segments
from ..measures.labelling import best_labelling
from ..scoring.progress import Progress
from .corpus import Passage
from .crf import CRF
from .settings import Settings
from .tags import spans_of
from .windows import Splitter, Window

Element = TypeVar("Element")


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
        self.dropout = torch.nn.Dropout()
        for module in self.modules():
            if isinstance(module, torch.nn.Dropout):
                module.p = description.settings.dropout
        self.head = torch.nn.Linear(encoder.config.hidden_size, len(description.tags))
        self.crf = CRF(len(description.tags)) if description.settings.crf else None
        self.span_model: Tagger | None = None
        """For a label model, the model of step 1, whose spans it keeps to."""

        self.splitter = Splitter(tokenizer, description.settings.window)

    def forward(self, windows: Sequence[Window]) -> tuple[Tensor, Tensor]:
        """The scores of the tags at each window's words, [B, L, K], and the mask of the words."""
        pieces, is_piece = self.padded([each.pieces for each in windows])
        firsts, is_word = self.padded([each.firsts for each in windows])
        pieces = pieces.masked_fill(~is_piece, self.tokenizer.pad_token_id or 0)
        states = self.encoder(input_ids=pieces, attention_mask=is_piece.long())[0]
        return self.head(self.dropout(states.take_along_dim(firsts[:, :, None], 1))), is_word

    def padded(self, rows: Sequence[Sequence[int]]) -> tuple[Tensor, Tensor]:
        values = pad_sequence([torch.tensor(row) for row in rows], True, -1)
        values = values.to(self.head.weight.device)
        return values.clamp(min=0), values >= 0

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

    @torch.no_grad()
    def predict(
        self, passages: Sequence[Sequence[str]], progress: Progress | None = None
    ) -> list[list[Span]]:
        """The spans of each list of words. A label model's are normalised to step 1's.

        The windows' scores are joined before they are decoded, so a span may cross windows.
        """
        self.eval()
        by_passage = [list(self.splitter.windows(words, overlapping=True)) for words in passages]
        windows = [window for own in by_passage for window in own]
        order = sorted(range(len(windows)), key=lambda index: len(windows[index].pieces))
        scores: dict[int, Tensor] = {}
        batches = batched(order, self.description.settings.batch_size)
        progress = progress or Progress()
        progress.start(f"of {len(batches):,} batches predicted")
        for batch in progress.counting(batches):
            emissions, is_word = self([windows[index] for index in batch])
            scores.update(
                zip(batch, emissions[is_word].split(is_word.sum(1).tolist()), strict=True)
            )
        in_order = (scores[index] for index in range(len(windows)))
        found = [
            self._decoded(torch.cat(list(islice(in_order, len(own))))) if own else []
            for own in by_passage
        ]
        if self.span_model is None:
            return found
        return list(
            map(normalised, found, self.span_model.predict(passages, progress), map(len, passages))
        )

    def _decoded(self, emissions: Tensor) -> list[Span]:
        best = self.crf.decode(emissions[None])[0] if self.crf else emissions.argmax(-1).tolist()
        return spans_of(best, self.description.tags)


def normalised(labelled: Sequence[Span], spans: Sequence[Span], length: int) -> list[Span]:
    """Step 2b, as `--normalise-to` scores it: each segment takes its words' majority label."""
    if not length:
        return []
    votes, cuts = segments(labelled, length), segments(spans, length).cuts
    winners = best_labelling(votes.cuts, cuts, votes.labels)
    return [
        Span(*each) for each in zip(cuts, cuts[1:], winners, strict=False) if each[2] != OUTSIDE
    ]


def batched(items: Sequence[Element], size: int) -> list[Sequence[Element]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def pretrained(name: str) -> tuple[Any, Any, int]:
    """From a folder or the hub: an encoder, its tokenizer, and how many pieces it takes."""
    try:
        config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
        tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        encoder = encoder_class(config).from_pretrained(name, config=config, dtype=torch.float32)
    except Exception as error:  # The library raises many kinds, and so do those that it calls.
        what = "it holds no encoder" if Path(name).is_dir() else "no such folder or model was found"
        cause = printable(str(error).strip().partition("\n")[0])
        raise InputError(f"{location(name)}: {what} ({cause})") from None
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        raise InputError(f"{location(name)}: the encoder has no tokenizer with it")
    # RoBERTa and its kin count two positions that no piece can take.
    positions = getattr(config, "max_position_embeddings", 0) - 2
    limit = tokenizer.model_max_length
    return encoder, tokenizer, min(limit, positions) if positions > 0 else limit


def encoder_class(config: Any) -> Any:
    """Of a model that has a decoder too, such as T5, only the encoder is used."""
    if type(config) in transformers.MODEL_FOR_TEXT_ENCODING_MAPPING:
        return transformers.AutoModelForTextEncoding
    return transformers.AutoModel


def device_named(name: str | None) -> torch.device:
    """By default a GPU, if there is one."""
    if name is None:
        return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    try:
        return torch.zeros(1, device=name).device
    except (RuntimeError, AssertionError, ImportError):
        raise InputError(f"--device {location(name)} is not available here") from None
