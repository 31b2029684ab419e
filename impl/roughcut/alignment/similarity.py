"""The similarity σ of equation 3, and the one that is used unless the user gives another."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from typing import SupportsFloat, TypeAlias

Similarity: TypeAlias = Callable[[str, str], SupportsFloat]
"""From 0 to 1, given a run of reference tokens and a run of predicted ones, each joined up."""

# What tokenisers write in place of the character that they read.
_STAND_INS = {
    **dict.fromkeys(["``", "''", "“", "”", "„", "«", "»", "&quot;"], '"'),
    **dict.fromkeys(["`", "‘", "’", "‚", "&apos;"], "'"),
    **dict.fromkeys(["--", "‐", "–", "—", "−"], "-"),
    **{"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "-lcb-": "{", "-rcb-": "}"},
    **{"&amp;": "&", "&lt;": "<", "&gt;": ">"},
}
_STAND_IN = re.compile("|".join(map(re.escape, _STAND_INS)) + r"|\s+")
_ACCENT = re.compile("(?<=.)[\u0300-\u036f]")


def spelling_similarity(reference: str, prediction: str) -> float:
    """The share of the longer text that needs no edit, or 0 if that is under half.

    Case, accents and the usual stand-ins for quotes, dashes and brackets make no difference.
    Without the floor, any two words that share a letter would be counterparts.

    >>> spelling_similarity("cart", "card"), spelling_similarity("Paris", "Berlin")
    (0.75, 0.0)
    >>> spelling_similarity("(Café", "-LRB-cafe")
    1.0
    """
    if reference == prediction:
        return 1.0
    share = _unedited_share()(plain_spelling(reference), plain_spelling(prediction))
    return share if share >= 0.5 else 0.0


@lru_cache(maxsize=4096)
def plain_spelling(text: str) -> str:
    bare = _ACCENT.sub("", unicodedata.normalize("NFKD", text.casefold()))
    return _STAND_IN.sub(lambda found: _STAND_INS.get(found[0], " "), bare)


@cache
def _unedited_share() -> Callable[[str, str], float]:
    from rapidfuzz.distance import Levenshtein

    return Levenshtein.normalized_similarity
