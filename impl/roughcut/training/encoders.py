"""Pretrained encoders, from a folder or the Hugging Face hub."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
import transformers
from transformers import logging

from ..core.errors import InputError
from ..core.messages import location, printable


def pretrained(name: str, dropout: float) -> tuple[Any, Any, int]:
    """An encoder, its tokenizer, and how many pieces it takes."""
    try:
        with quietly():
            config, tokenizer = configured(name)
            # Each family has its own names, and some keep a number rather than a module.
            for key, value in config.to_dict().items():
                if re.search("dropout|pdrop", key) and type(value) in (int, float):
                    setattr(config, key, dropout)
            model = model_class(config).from_pretrained(name, config=config, dtype=torch.float32)
    except Exception as error:  # The library raises many kinds, and so do those that it calls.
        what = "it holds no encoder" if Path(name).is_dir() else "no such folder or model was found"
        cause = printable(str(error).strip().partition("\n")[0])
        raise InputError(f"{location(name)}: {what} ({cause})") from None
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        raise InputError(f"{location(name)}: the encoder has no tokenizer with it")
    # RoBERTa and its kin count two positions that no piece can take.
    positions = getattr(config, "max_position_embeddings", 0) - 2
    limit = tokenizer.model_max_length
    return without_decoder(model), tokenizer, min(limit, positions) if positions > 0 else limit


def configured(name: str) -> tuple[Any, Any]:
    """A configuration and a tokenizer."""
    config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
    return config, transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)


def model_class(config: Any) -> Any:
    if type(config) in transformers.MODEL_FOR_TEXT_ENCODING_MAPPING:
        return transformers.AutoModelForTextEncoding
    return transformers.AutoModel


def without_decoder(model: Any) -> Any:
    """A decoder's state at a word has seen only the words before it."""
    return model.get_encoder() if hasattr(model, "decoder") else model


@contextmanager
def quietly() -> Iterator[None]:
    """The library would list the pretraining heads, which we mean to drop."""
    verbosity, has_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if has_bars:
            logging.enable_progress_bar()
