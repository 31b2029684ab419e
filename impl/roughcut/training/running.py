"""Where a model runs, and whom it tells."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from typing import Any

import torch
from torch.nn.attention import SDPBackend, sdpa_kernel

from ..core.errors import InputError
from ..core.messages import location
from ..core.option_values import choice
from ..core.spelling import spelt
from ..scoring.progress import Progress


@dataclass
class Run:
    device: Any
    """Its name, if it is not to be chosen: by default it is a GPU, if there is one."""

    precision: str
    """Of the encoder's arithmetic. Weights, losses and decoding are always float32."""

    log: Callable[[str], None]
    progress: Progress = field(default_factory=Progress)

    def __post_init__(self) -> None:
        self.device = _device(self.device)
        choice(spelt("precision"), self.precision, ("auto", "float32", "bfloat16"))
        if self.precision == "auto":
            self.precision = "bfloat16" if _has_bfloat16(self.device) else "float32"

    @contextmanager
    def encoding(self) -> Iterator[None]:
        """Without cuDNN's attention, which compiles anew for each length of a batch."""
        kernels = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]
        is_halved = self.precision == "bfloat16"
        halving = torch.autocast(self.device.type, torch.bfloat16) if is_halved else nullcontext()
        with halving, sdpa_kernel([*kernels, SDPBackend.OVERRIDEABLE]):
            yield


def _has_bfloat16(device: torch.device) -> bool:
    """In hardware. Where it is emulated, it is slower than float32."""
    if device.type == "cpu":
        return torch.cpu._is_avx512_bf16_supported()
    return device.type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)


def _device(name: str | None) -> torch.device:
    if name is None:
        return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    try:
        return torch.zeros(1, device=name).device
    except (RuntimeError, AssertionError, ImportError):
        raise InputError(f"{spelt('device', location(name))} is not available here") from None


class Countdown:
    """Estimates the time left from the pace so far."""

    def __init__(self, steps: int) -> None:
        self._steps, self._done, self._start = steps, 0, time.monotonic()

    def advance(self) -> None:
        self._done += 1

    def __str__(self) -> str:
        seconds = (time.monotonic() - self._start) * (self._steps / self._done - 1)
        if seconds < 100:
            return f"about {seconds:.0f} s left"
        hours, minutes = divmod(round(seconds / 60), 60)
        return f"about {f'{hours} h ' if hours else ''}{minutes} min left"
