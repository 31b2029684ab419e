"""A model as one safetensors file, which one rename replaces whole.

It holds all that predicting needs: the weights, the files of the encoder's configuration and
tokenizer as tensors of bytes, and a description. A label model holds its span model too.
"""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
import safetensors.torch
import torch
from torch import Tensor

from ..core.errors import InputError
from ..core.messages import location, printable
from ..files.writing import OutputKind, write_atomically
from .encoders import configured, model_class, quietly, without_decoder
from .tagger import Description, Tagger

VERSION = 1
MODEL = OutputKind("a model", rb'.{8}\{"__metadata__":\{"roughcut":')


@dataclass
class _Versioned:
    format_version: int


@dataclass
class _Contents(_Versioned):
    taggers: list[Description]
    """The model, and then its span model if it has one."""


def save(model: Tagger, path: Path, span_model: Tagger | None = None) -> None:
    taggers = [model, *filter(None, [span_model])]
    # Copies, since safetensors refuses weights that share their memory.
    tensors = {
        "span_model." * number + name: weight.to("cpu", copy=True).contiguous()
        for number, tagger in enumerate(taggers)
        for name, weight in tagger.state_dict().items()
    }
    for number, tagger in enumerate(taggers):
        with TemporaryDirectory() as folder:
            tagger.encoder.config.save_pretrained(folder)
            tagger.tokenizer.save_pretrained(folder)
            for file in filter(Path.is_file, Path(folder).iterdir()):
                content = torch.frombuffer(bytearray(file.read_bytes()), dtype=torch.uint8)
                tensors[f"files/{number}/{file.name}"] = content
    contents = _Contents(VERSION, [each.description for each in taggers])
    metadata = {"roughcut": msgspec.json.encode(contents).decode()}
    write_atomically(path, safetensors.torch.save(tensors, metadata))


def load(path: Path) -> Tagger:
    if not path.is_file():
        raise InputError(f"{location(path)}: there is no such model; `roughcut train` writes one")
    try:
        with safetensors.safe_open(path, "pt") as file:
            described = (file.metadata() or {}).get("roughcut", "{}")
            version = msgspec.json.decode(described, type=_Versioned).format_version
            if version != VERSION:
                raise ValueError(f"its format is version {version}, and this one reads {VERSION}")
            tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        descriptions = msgspec.json.decode(described, type=_Contents).taggers
        model, *others = (_empty(*each, tensors) for each in enumerate(descriptions))
        model.span_model = others[0] if others else None
        model.load_state_dict(tensors)
    except MemoryError:
        raise
    except Exception as error:  # Each of three libraries has its own kinds.
        cause = printable(str(error).strip().partition("\n")[0])
        raise InputError(f"{location(path)}: not a model that roughcut can read: {cause}") from None
    return model


def _empty(number: int, description: Description, tensors: dict[str, Tensor]) -> Tagger:
    """A tagger that lacks only its weights. Its files are taken out of `tensors`."""
    with TemporaryDirectory() as folder, quietly():
        for name in [name for name in tensors if name.startswith(f"files/{number}/")]:
            Path(folder, Path(name).name).write_bytes(tensors.pop(name).numpy().tobytes())
        config, tokenizer = configured(folder)
        model = model_class(config).from_config(config, trust_remote_code=False)
    # A head that was trained on a decoder's states needs that decoder.
    decoder = "span_model." * number + "encoder.decoder."
    has_decoder = any(name.startswith(decoder) for name in tensors)
    return Tagger(description, model if has_decoder else without_decoder(model), tokenizer)
