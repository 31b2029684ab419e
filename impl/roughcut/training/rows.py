"""The rows of the experiment's tables: the models of Guilluy et al., and ours beside them."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from itertools import product
from typing import Literal, NamedTuple

from ..core.errors import InputError
from ..core.messages import quoted

PAPERS_CORPORA = ("AURC", "CDCP", "ARG2020", "UKP")


class Model(NamedTuple):
    """A row that is trained."""

    name: str
    tags: Literal["binary", "bio"]
    crf: bool
    merged: bool = False
    our_loss: bool = False
    labelled: bool = False


class Row(NamedTuple):
    name: str
    model: Model
    spans: Model | None = None
    """That of step 1, if the row only normalises its model's labels to these spans."""


def slug(name: str) -> str:
    """
    >>> slug("Baseline, on the spans of: Merged, BIO, CRF")
    'on-merged-bio-crf'
    """
    return "-".join(name.replace(_ON_SPANS, "on ").lower().replace(",", "").split())


def _span_rows() -> Iterator[Row]:
    for merged, bio, our_loss, crf in product([False, True], repeat=4):
        words = ["Merged" if merged else "Separate", "BIO" if bio else "binary"]
        name = ", ".join(words + ["CRF"] * crf + ["our loss"] * our_loss)
        yield Row(name, Model(name, "bio" if bio else "binary", crf, merged, our_loss))


_ON_SPANS = "Baseline, on the spans of: "
_SPAN_ROWS = {row.name: row for row in _span_rows()}
_BASELINE = Model("Baseline", "binary", crf=False, labelled=True)
_TAGGER = Model("Baseline, BIO, CRF", "bio", crf=True, labelled=True)
_PAPERS_SPANS = _SPAN_ROWS["Merged, binary, CRF"].model

ROWS = {
    slug(row.name): row
    for row in [
        *_SPAN_ROWS.values(),
        *(Row(each.name, each) for each in (_BASELINE, _TAGGER)),
        # The claim `minerr-loss-is-constant` says why these need no training of their own.
        *(Row(f"{term} loss", _BASELINE, _PAPERS_SPANS) for term in ("MINERR", "MINERRC")),
        *(Row(_ON_SPANS + name, _BASELINE, row.model) for name, row in _SPAN_ROWS.items()),
    ]
}
DEFAULT_ROWS = [
    *("separate-binary", "separate-binary-crf", "merged-binary", "merged-binary-crf"),
    *("merged-bio*", "baseline", "minerr*", "on-merged-binary-crf", "on-merged-bio-crf*"),
]

PRINTED = {  # Guilluy et al., Tables 1 and 2: token F1 on each of their corpora.
    "Separate, binary": ("77.7", "99.7", "75.7", "91.8"),
    "Separate, binary, CRF": ("77.7", "99.7", "76.5", "92.9"),
    "Merged, binary": ("76.7", "99.4", "92.1", "76.2"),
    "Merged, binary, CRF": ("76.6", "99.5", "91.9", "72.1"),
    "Baseline": ("68", "80", "75", "81"),
    "MINERR loss": ("68.5", "81.1", "79.3", "76.8"),
    "MINERRC loss": ("67.2", "78.4", "76.7", "72.1"),
}


def chosen(patterns: Sequence[str], corpora: int) -> list[Row]:
    """With one corpus, a separate model is the merged one."""
    wanted = set()
    for pattern in patterns or DEFAULT_ROWS:
        if not (found := [key for key in ROWS if fnmatchcase(key, slug(pattern))]):
            listed = ", ".join(key for key in ROWS if not key.startswith("on-"))
            cause = f"the rows are {listed}, and on- before any row of step 1"
            raise InputError(f"--rows {quoted(pattern)} matches no row; {cause}")
        wanted |= {key if corpora > 1 else key.replace("separate", "merged") for key in found}
    return [row for key, row in ROWS.items() if key in wanted]
