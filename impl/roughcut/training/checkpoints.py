"""What training needs in order to go on after an interruption. It is deleted at the end."""

import io
from pathlib import Path
from typing import Any

import torch

from ..core.errors import InputError
from ..core.messages import location
from ..files.writing import require_writable, write_atomically
from .tagger import Tagger

VERSION = 1


class Checkpoints:
    """`identity` is a digest of the settings and the data. With no `output`, nothing is written."""

    def __init__(self, output: Path | None, identity: str, model: Tagger, *others: Any) -> None:
        self._path = output and output.with_name(f"{output.name}.checkpoint")
        self._identity, self._model, self._parts = (VERSION, identity), model, (model, *others)
        self.best: dict[str, torch.Tensor] = {}

    def keep_as_best(self) -> None:
        weights = self._model.state_dict()
        self.best = {name: each.to("cpu", copy=True) for name, each in weights.items()}

    def write(self, epoch: int) -> None:
        about = self._model.description
        if self._path and epoch < about.settings.epochs:
            content = io.BytesIO()
            states = [each.state_dict() for each in self._parts]
            best = about.epoch, about.development_score, self.best
            torch.save((self._identity, epoch, states, best), content)
            write_atomically(self._path, content.getvalue())

    def restore(self) -> int:
        """The number of epochs that are done."""
        if self._path:
            require_writable(self._path, inputs=())
        if not (self._path and self._path.exists()):
            return 0
        try:
            identity, epoch, states, best = torch.load(self._path, "cpu", weights_only=True)
        except Exception:  # It raises many kinds.
            identity = None
        if identity != self._identity:
            raise InputError(
                f"{location(self._path)}: this is no checkpoint of these settings and data; "
                "repeat the command that wrote it, or delete it to start afresh"
            )
        for part, state in zip(self._parts, states, strict=True):
            part.load_state_dict(state)
        about = self._model.description
        about.epoch, about.development_score, self.best = best
        return epoch

    def remove(self) -> None:
        if self._path:
            self._path.unlink(missing_ok=True)
