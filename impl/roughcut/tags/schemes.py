"""What a tag says of its token, and how tags make spans."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from ..core.errors import InputError
from ..core.messages import quoted
from ..core.relabelling import OUTSIDE, Relabelling
from ..measures.span_sweeps import ALWAYS_MARKED, MARKED_BETWEEN, UNMARKED

SchemeName: TypeAlias = Literal["iob1", "iob2", "io", "bioes", "bilou", "runs", "plain"]
"""`plain` labels make no spans. In `runs` they do: neighbours with one label are one span."""

UNTYPED = "_"
"""The type of spans tagged with a bare B or I."""

_MARKS: dict[SchemeName, str] = {
    "iob1": "BI",
    "iob2": "BI",
    "io": "I",
    "bioes": "BIES",
    "bilou": "BILU",
}
_ANY_MARK = "BIESLU"
_PREFIX = re.compile(f"([{_ANY_MARK}])(?:-(.+))?", re.DOTALL)
_SUFFIX = re.compile(f"(?:(.+)-)?([{_ANY_MARK}])", re.DOTALL)


class Tag(NamedTuple):
    """Two tags are the same answer if their marks and labels are equal."""

    mark: str
    """B, I, E or S, where L and U count as E and S. Empty for `O` and for plain labels."""

    label: str | None
    """The type as it is compared; None outside every span."""

    written: str | None
    """The type that decides where spans end, which relabelling must not move."""


OUTSIDE_TAG = Tag("", None, None)


def continues(previous: Tag, tag: Tag) -> bool:
    """Whether `tag` extends the span of the token before. This is conlleval's rule."""
    return (
        tag.written is not None
        and tag.written == previous.written
        and previous.mark not in ("E", "S")
        and tag.mark not in ("B", "S")
    )


class Scheme(NamedTuple):
    name: SchemeName
    suffixed: bool = False
    """Whether the mark comes last, as in `NP-B`."""

    lenient: bool = False
    """Whether the marks of the other schemes are read too, as conlleval reads them."""

    def __str__(self) -> str:
        return f"{self.name}-suffix" if self.suffixed else self.name

    @property
    def opening(self) -> int:
        """How the first tag of a span must be marked."""
        if self.name == "iob1":
            return MARKED_BETWEEN
        return UNMARKED if self.name in ("io", "runs", "plain") else ALWAYS_MARKED

    @property
    def closing(self) -> int:
        return ALWAYS_MARKED if self.name in ("bioes", "bilou") else UNMARKED

    def opens_well(self, previous: Tag, first: Tag) -> bool:
        """Whether a span may start with `first` after the tag `previous`."""
        if first.mark in ("B", "S"):
            return self.opening != MARKED_BETWEEN or previous.written == first.written
        return self.opening != ALWAYS_MARKED

    def closes_well(self, last: Tag) -> bool:
        return self.closing != ALWAYS_MARKED or last.mark in ("E", "S")

    def parse(self, text: str, relabelling: Relabelling) -> Tag:
        """Raises an error without a place if the scheme has no such tag."""
        if text == OUTSIDE:
            return OUTSIDE_TAG
        mark, written = self._parts(text)
        label = relabelling(written)
        if label is None:
            return OUTSIDE_TAG
        if relabelling.cut_at:
            written = written.partition(relabelling.cut_at)[0] or written
        return Tag({"L": "E", "U": "S"}.get(mark, mark), label, written)

    def _parts(self, text: str) -> tuple[str, str]:
        if not text.isprintable() or text != text.strip() or not text:
            # It would make a second type that looks just like the first.
            raise InputError(f"the tag {quoted(text)} is empty or holds an invisible character")
        if self.name not in _MARKS:
            return "", text
        found = (_SUFFIX if self.suffixed else _PREFIX).fullmatch(text)
        if found:
            mark, written = found.group(2, 1) if self.suffixed else found.group(1, 2)
            if self.lenient or mark in _MARKS[self.name]:
                return mark, written or UNTYPED
        example = f"NP-{_MARKS[self.name][0]}" if self.suffixed else f"{_MARKS[self.name][0]}-NP"
        raise InputError(
            f"{quoted(text)} is not a tag of {self.name.upper()}, such as O or {example}; "
            "--scheme names another scheme"
        )


def guess_scheme(tags: Iterable[str], name: SchemeName | None = None) -> Scheme:
    """The scheme of a sample of tags. If `name` is given, only the side of the mark is guessed.

    >>> str(guess_scheme(["O", "NP-B"])), str(guess_scheme(["NN", "VB"]))
    ('iob2-suffix', 'plain')
    """
    if name in ("runs", "plain"):
        return Scheme(name)
    seen = Counter(tags)
    del seen[OUTSIDE]
    prefixed = [tag for tag in seen if _PREFIX.fullmatch(tag)]
    suffixed = [tag for tag in seen if _SUFFIX.fullmatch(tag)]
    is_suffixed = len(suffixed) > len(prefixed)
    marked = suffixed if is_suffixed else prefixed
    marks: Counter[str] = Counter()
    for tag in marked:
        marks[tag[-1 if is_suffixed else 0]] += seen[tag]
    if name is not None:
        return Scheme(name, is_suffixed)
    # Among plain labels, a bare letter is one more label. Alone, B and I are chunks.
    is_chunked = len(marked) == len(seen) and (marks["B"] or marks["I"])
    if seen and not is_chunked and all(len(tag) == 1 for tag in marked):
        return Scheme("plain")
    # A stray closing tag is a fault in IOB2, and no sign of another scheme.
    bioes, bilou = marks["E"] + marks["S"], marks["L"] + marks["U"]
    if 2 * (bioes + bilou) <= marks["B"]:
        return Scheme("iob2", is_suffixed)
    return Scheme("bioes" if bioes >= bilou else "bilou", is_suffixed)
