"""The formats that can be scored, and how to tell them apart."""

import re
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from ..files.source import Source


def _named(names: str) -> frozenset[str]:
    return frozenset(names.split())


_AMBIGUITY = _named(
    "combine potential constraints timeout resolutions points narrowing order choices"
)
_SPANS = _named("match normalise_to worst align")
_TAGS = _named("scheme repair alternatives") | _AMBIGUITY | _SPANS


class Format(NamedTuple):
    name: str
    options: frozenset[str] = frozenset()
    """Those that it takes, of the options that only some formats do."""

    has_passages: bool = False
    """Whether its module has `read`, which yields tags or spans."""

    has_task: bool = True
    """Whether its module, or what its `read` returns, has `task`, for the evaluation model."""

    holds_both_sides: bool = False

    @property
    def module(self) -> ModuleType:
        return import_module(f"{__package__}.{self.name}")


FORMATS = {
    each.name: each
    for each in [
        Format("conll", _TAGS | _named("header columns"), True, False, True),
        Format("jsonl", _TAGS, True, False, True),
        Format("brat", _SPANS | {"trust_offsets"}, has_passages=True),
        Format("cdcp", _SPANS, has_passages=True),
        Format(
            "aurc", _SPANS - {"align"} | _named("annotator reference_annotator"), True, False, True
        ),
        Format("senses", _AMBIGUITY, has_passages=True),
        Format("conllu", _named("align")),
        Format("trec", _named("min_relevance")),
        Format("penn", _named("evalb_params match")),
        Format("links", _named("reference_base prediction_base")),
        Format("timeml", _named("match")),
        Format("layers", _named("match")),
    ]
}

PARTICULAR_OPTIONS = frozenset().union(*(each.options for each in FORMATS.values()))

_ENDINGS = {".ann.json": "cdcp", ".ann": "brat", ".tml": "timeml", ".conllu": "conllu"}
_JSON_ENDINGS = ".json", ".jsonl", ".ndjson"
_SIGNS = {
    "layers": re.compile(r'\s*\{.*"layers"\s*:'),
    "jsonl": re.compile(r'\s*(?:\{\s*"|\[\s*["\[{]|\[\]\s*\[|\[null\b)'),
    "aurc": re.compile(r".*\bmerged_segments\b", re.IGNORECASE),
    "brat": re.compile(r"\s*T\d+\s+\S+ \d+ \d+[;\t]"),
    "senses": re.compile(r"\s*(\S+\.[nvjar])[ \t]+(?:\1\.\S+[ \t]+\S|\S+[ \t]+\S+%\d:)"),
}
# A line of CoNLL columns, which spares the commonest format the loading of every other.
_ENDS_IN_A_TAG = re.compile(r"^(?!#)\S+[ \t](?:.*[ \t])?(?:O|[BI]-[\w-]+)\s*$", re.MULTILINE)


def guess_format(reference: Source) -> Format:
    """From the names of the files or else their first lines. CoNLL's reader checks the rest."""
    if reference.path.is_dir():
        return _of_folder(reference)
    name = reference.path.name.lower().removesuffix(".gz")
    for ending, known in _ENDINGS.items():
        if name.endswith(ending):
            return FORMATS[known]
        if name.endswith(".txt") and reference.path.with_suffix(ending).is_file():
            return FORMATS[known]
    opening = reference.opening()
    lines = [line for line in opening[:2_000].splitlines()[:20] if line.strip()]
    if 2 * sum(bool(_ENDS_IN_A_TAG.match(line)) for line in lines) > len(lines):
        return FORMATS["conll"]
    return FORMATS[_of_text(opening) or ("jsonl" if name.endswith(_JSON_ENDINGS) else "conll")]


def _of_text(opening: str) -> str | None:
    for name, sign in _SIGNS.items():
        if sign.match(opening):
            return name
    for name in ("conllu", "timeml", "penn", "links", "trec"):
        if FORMATS[name].module.looks_like(opening):
            return name
    return None


def _of_folder(folder: Source) -> Format:
    found = {
        name
        for ending, name in (_ENDINGS | {".xml": "timeml"}).items()
        if name != "conllu" and next(folder.path.rglob(f"*{ending}"), None)
    }
    if len(found) != 1:
        raise folder.error(
            None,
            "a folder must hold files of one kind: .ann (brat), .ann.json (cdcp) or .tml (timeml)"
            + ("; choose with --format" if found else ""),
        )
    return FORMATS[found.pop()]
