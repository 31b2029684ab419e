"""What a tag says of its token, and how tags make spans."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from ..core.errors import InputError, NotUnderstoodError
from ..core.messages import quoted
from ..core.relabelling import OUTSIDE, Relabelling
from ..core.spelling import spelt
from ..measures.span_sweeps import ALWAYS_MARKED, MARKED_BETWEEN, UNMARKED, decode_sweep

SchemeName: TypeAlias = str
"""One of `MARKS`; `plain`, whose labels make no spans; or `runs`, whose equal neighbours do."""

MARKS: Mapping[SchemeName, str] = {
    # A span's first token, an inner one, its last, a token alone; then any mark between two spans.
    "iob1": "IIIIB",
    "iob2": "BIIB",
    "io": "IIII",
    "ioe1": "IIIIE",
    "ioe2": "IIEE",
    "bioes": "BIES",
    "bilou": "BILU",
    "bmes": "BMES",
    "bmeow": "BMEW",
    "brackets": "BIES",  # As `brackets.py` rewrites them.
}
OTHER_NAMES = {"bio": "iob2", "ioe": "ioe2", "iobes": "bioes", "biluo": "bilou", "bmeso": "bmes"}

UNTYPED = "_"
"""The type of spans tagged with a bare B or I."""

_ROLES = {"B": "B", "I": "I", "M": "I", "E": "E", "L": "E", "S": "S", "U": "S", "W": "S"}
_MARK_NUMBERS = {"B": 1, "E": 2, "S": 3}
_ANY_MARK = "".join(_ROLES) + "".join(_ROLES).lower()
_PREFIX = re.compile(f"(?P<mark>[{_ANY_MARK}])(?:-(?P<type>.+))?", re.DOTALL)
_SUFFIX = re.compile(f"(?:(?P<type>.+)-)?(?P<mark>[{_ANY_MARK}])", re.DOTALL)
# Other forms, such as `M-SG` or `e-mail`, are often plain labels.
_SURELY_MARKED = re.compile("[BIESLUbi]-.+|.+-[BIESLU]", re.DOTALL)
_MUST_OPEN = frozenset(name for name, marks in MARKS.items() if marks[0] == "B")
MUST_CLOSE = frozenset(name for name, marks in MARKS.items() if marks[2] != marks[1])


class Tag(NamedTuple):
    """Two tags are the same answer if their marks and labels are equal."""

    mark: str
    """Its role, however the scheme writes it: B, I, E or S. Empty for `O` and plain labels."""

    label: str | None
    """The type as it is compared; None outside every span."""

    written: str | None
    """The type that decides where spans end, which relabelling must not move."""

    def number(self, types: dict[str | None, int]) -> int:
        """As `decode_sweep` takes it. `types` starts as `{None: 0}`, and gains each new one."""
        return 4 * types.setdefault(self.written, len(types)) + _MARK_NUMBERS.get(self.mark, 0)


OUTSIDE_TAG = Tag("", None, None)


class Junction(NamedTuple):
    """What happens between two neighbouring tags."""

    closes: bool
    opens: bool
    closes_badly: bool
    opens_badly: bool

    @property
    def ill_formed(self) -> int:
        return self.closes_badly + self.opens_badly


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
        return ALWAYS_MARKED if self.name in _MUST_OPEN else UNMARKED

    @property
    def closing(self) -> int:
        return ALWAYS_MARKED if self.name in MUST_CLOSE else UNMARKED

    def parse(self, text: str, relabelling: Relabelling) -> Tag:
        """Raises an error without a place if the scheme has no such tag."""
        if self.name in MARKS or not text.strip():
            text = renamed(text, relabelling)
        if text == OUTSIDE or (text == "o" and self.name in MARKS):
            return OUTSIDE_TAG
        mark, written = self._parts(text)
        label = relabelling(written)
        if label is None:
            return OUTSIDE_TAG
        if relabelling.cut_at:
            written = written.partition(relabelling.cut_at)[0] or written
        return Tag(_ROLES.get(mark, mark), label, written)

    def _parts(self, text: str) -> tuple[str, str]:
        if not text:
            raise InputError(
                f"the tag is empty; if it means O, use {spelt('label_map', {'': 'O'})}"
            )
        if not text.isprintable() or text != text.strip():
            # It would make a second type that looks just like the first.
            raise InputError(f"the tag {quoted(text)} holds an invisible character")
        if not (marks := MARKS.get(self.name)):
            return "", text
        found = (_SUFFIX if self.suffixed else _PREFIX).fullmatch(text)
        if found and (self.lenient or found["mark"].upper() in marks):
            return found["mark"].upper(), found["type"] or UNTYPED
        example = f"NP-{marks[0]}" if self.suffixed else f"{marks[0]}-NP"
        raise NotUnderstoodError(
            f"{quoted(text)} is not a tag of {self.name.upper()}, such as O or {example}; "
            f"{spelt('label_map')} renames a tag, and {spelt('scheme')} names another scheme. "
            "If it marks padding or a word's later pieces, remove those tokens"
        )


@lru_cache(maxsize=1 << 16)
def junction(scheme: Scheme, previous: Tag, tag: Tag) -> Junction:
    """What the proved decoder makes of the two tags, so that its rules are written only there."""
    types: dict[str | None, int] = {None: 0}
    numbers = [previous.number(types), tag.number(types)]
    tagged = [at for at, number in enumerate(numbers) if number]

    def decoded(opening: int, closing: int) -> tuple[list[int], list[int], list[int]]:
        starts, ends, repairs = rows = [0, 0], [0, 0], [0, 0]
        spans, ill_formed = decode_sweep(numbers, tagged, opening, closing, 0, *rows)
        return starts[:spans], ends[:spans], repairs[:ill_formed]

    # One rule at a time, since the far edge of either span is not in the pair.
    starts, _, badly_opened = decoded(scheme.opening, UNMARKED)
    _, ends, badly_closed = decoded(UNMARKED, scheme.closing)
    return Junction(1 in ends, 1 in starts, 1 in ends and 0 in badly_closed, 1 in badly_opened)


def renamed(tag: str, relabelling: Relabelling) -> str:
    """The map renames a whole tag, such as `[SEP]`, before its scheme judges it."""
    tag = tag if tag.strip() else ""
    new = relabelling.label_map.get(tag)
    if new is None or (_SURELY_MARKED.fullmatch(tag) and not are_all_marked([new])):
        return tag  # In `B-X=Y` the type was meant, and a warning will say that B-X is no type.
    relabelling.seen.add(tag)
    return new


def marks_in(tags: Mapping[str, int]) -> tuple[Counter[str], bool]:
    """How often each mark comes, in capitals, and whether marks come last."""
    prefixed, suffixed = (list(filter(None, map(f.fullmatch, tags))) for f in (_PREFIX, _SUFFIX))
    is_suffixed = len(suffixed) > len(prefixed)
    marks: Counter[str] = Counter()
    for found in suffixed if is_suffixed else prefixed:
        marks[found["mark"].upper()] += tags[found[0]]
    return marks, is_suffixed


def are_all_marked(tags: Collection[str]) -> bool:
    inside = set(tags) - {OUTSIDE, "o"}
    return all(map(_PREFIX.fullmatch, inside)) or all(map(_SUFFIX.fullmatch, inside))


def shows_marks(tags: Collection[str]) -> bool:
    """Whether these are evidence of a scheme with marks. Among labels, a letter is one more."""
    if any(map(_SURELY_MARKED.fullmatch, tags)):
        return True
    marks = set(marks_in(dict.fromkeys(tags, 1))[0])
    is_bmes = marks >= {"B", "E"}
    is_iob = marks >= {"B", "I"} or (marks & {"B", "I"} and "o" in tags) or marks == {"I", "E"}
    return bool(is_bmes or is_iob) and are_all_marked(tags)


def guess_scheme(tags: Iterable[str], name: SchemeName | None = None) -> Scheme:
    """Which scheme with marks the tags are in. Given `name`, only the mark's side is guessed.

    >>> str(guess_scheme(["O", "NP-B"])), str(guess_scheme(["b", "m", "e"]))
    ('iob2-suffix', 'bmes')
    """
    if name in ("runs", "plain", "brackets"):
        return Scheme(name)
    marks, is_suffixed = marks_in(Counter(tags))
    # A stray mark of another scheme is an error in IOB2, and no sign of that scheme.
    if name or 2 * (marks.total() - marks["B"] - marks["I"]) <= marks["B"]:
        return Scheme(name or "iob2", is_suffixed)
    if "E" in marks and marks.keys() <= {"I", "E"}:
        return Scheme("ioe2", is_suffixed)
    fits = {
        each: sum(marks[mark] for mark in MARKS[each])
        for each in ("bioes", "bilou", "bmes", "bmeow")
    }
    return Scheme(max(fits, key=fits.__getitem__), is_suffixed)
