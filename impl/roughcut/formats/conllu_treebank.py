"""One CoNLL-U file: its tokens, its words and their trees."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from ..core.errors import InputError
from ..core.messages import counted, quoted
from ..files.source import Source

if TYPE_CHECKING:
    from ..alignment.text import Text

COLUMNS = ["ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"]
UNSPECIFIED = "_"
ROOT = -1
BLANKS = {"tags": UNSPECIFIED, "relations": UNSPECIFIED, "heads": None}
"""What each field of `Words` holds where it is unspecified."""

_RANGE = re.compile("([0-9]{1,9})-([0-9]{1,9})")
_EMPTY_NODE = re.compile(r"([0-9]{1,9})\.[1-9][0-9]*")
_SPACE = re.compile("[ \xa0\u1680\u2000-\u200a\u202f\u205f\u3000]")  # Unicode's category Zs.


@dataclass(eq=False, repr=False)
class Words:
    """A column for each field, with a row for each word."""

    forms: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    heads: list[int | None] = field(default_factory=list)
    """The head's row, `ROOT`, or None if it is unspecified."""

    relations: list[str] = field(default_factory=list)
    """Without their subtypes."""

    tokens: list[int] = field(default_factory=list)
    """The position of the token that each word is, or is a part of."""

    def specified(self) -> set[str]:
        """The fields for which some word has a value."""
        columns = vars(self)
        return {name for name, blank in BLANKS.items() if set(columns[name]) - {blank}}


class Treebank(NamedTuple):
    """A file, or a run of its sentences."""

    text: "Text"
    words: Words
    multiword: set[int]
    """The positions of the tokens that have a range for their ID."""

    damaged: list[range]
    """The tokens of each sentence whose heads make no tree, under --skip-damaged."""


def columns_of(line: str) -> list[str]:
    """Spaces separate columns only in a line without tabs, since a FORM may hold some."""
    columns = line.split("\t")
    if len(columns) == len(COLUMNS):
        return columns
    line = line.strip(" \t")
    return line.split("\t") if "\t" in line else re.split(" +", line)


class TreebankReader:
    def __init__(self, source: Source, *, is_prediction: bool = False) -> None:
        self._source, self._is_prediction = source, is_prediction
        self._unread = source.lines()
        self._token_lines: list[int] = []
        self.begin_part()
        self._begin_sentence()

    def begin_part(self) -> None:
        """Let go of the sentences read so far."""
        from ..alignment.text import Text  # Guessing any format imports this module.

        source, earlier = self._source, self._token_lines[-1] if self._token_lines else None

        def place(token: int) -> str:
            return source.location(lines[min(token, len(lines) - 1)] if lines else earlier)

        self._token_lines = lines = list[int]()
        self._tokens: list[str] = []
        self._breaks = [0]
        self._words = Words()
        self.treebank = Treebank(Text(self._tokens, self._breaks, place), self._words, set(), [])
        self.characters = 0
        """How many the treebank has."""

    def read_sentence(self) -> bool:
        """Add the next to the treebank, if there is one."""
        for number, line in self._unread:
            if not line or line.isspace():
                if self._end_sentence():
                    return True
            elif line[0] == "#":
                self._add_comment(number, line)
            else:
                self._add_row(number, line)
        return self._end_sentence()

    def read_rest(self) -> Treebank:
        while self.read_sentence():
            pass
        return self.treebank

    def _begin_sentence(self) -> None:
        self._heads: list[str] = []
        self._lines: list[int] = []
        self._valid_heads: dict[str, int | None] = {UNSPECIFIED: None, "0": 0}
        self._range_end = 0

    def _add_comment(self, number: int, line: str) -> None:
        if line.startswith("# global.columns") and line.partition("=")[2].split() != COLUMNS:
            cause = f"this is CoNLL-U Plus; only the columns {' '.join(COLUMNS)} are read"
            raise self._source.error(number, cause)

    def _add_row(self, number: int, line: str) -> None:
        columns = columns_of(line)
        if len(columns) != len(COLUMNS):
            found = counted(len(columns), "column")
            cause = f"{found}, but CoNLL-U has 10, separated by tabs: {quoted(line)}"
            raise self._source.error(number, cause)
        name, form, _, tag, _, _, head, relation, _, _ = columns
        name, tag, relation = name.strip(), tag.strip(), relation.strip()
        expected = len(self._heads) + 1
        if name != str(expected):
            self._add_other_row(number, name, form, expected)
            return
        if not tag or not relation:
            cause = f"{'DEPREL' if tag else 'UPOS'} is empty; an unspecified field is written _"
            raise self._source.error(number, cause)
        if expected > self._range_end:
            form = self._add_token(number, form)
        words = self._words
        words.forms.append(form.strip(" "))
        words.tags.append(tag)
        words.relations.append(relation.partition(":")[0] or relation)
        words.tokens.append(len(self._tokens) - 1)
        self._heads.append(head.strip())
        self._lines.append(number)
        self._valid_heads[name] = expected

    def _end_sentence(self) -> bool:
        if self._range_end > len(self._heads):
            cause = f"the sentence ends before word {self._range_end} of this multiword token"
            raise self._source.error(self._token_lines[-1], cause)
        if not self._heads:
            return False
        try:
            heads = self._tree()
        except InputError as error:
            self._source.warnings.damaged(error, is_prediction=self._is_prediction)
            self.treebank.damaged.append(range(self._breaks[-1], len(self._tokens)))
            heads = [None] * len(self._heads)
        else:
            self._note_gaps(heads)
        before = len(self._words.heads) - 1
        self._words.heads += [
            before + head if head else ROOT if head == 0 else None for head in heads
        ]
        self.characters += len("".join(self._tokens[self._breaks[-1] :]))
        self._breaks.append(len(self._tokens))
        self._begin_sentence()
        return True

    def _add_other_row(self, number: int, name: str, form: str, expected: int) -> None:
        """A multiword token, or an empty node, which is no part of the text or of the tree."""
        if (found := _EMPTY_NODE.fullmatch(name)) and int(found[1]) == expected - 1:
            return
        if (found := _RANGE.fullmatch(name)) and int(found[1]) == expected <= int(found[2]):
            if expected <= self._range_end:
                raise self._source.error(number, f"the range {name} overlaps the one before it")
            self.treebank.multiword.add(len(self._tokens))
            self._add_token(number, form)
            self._range_end = int(found[2])
            return
        hint = "; a blank line ends each sentence" if name.partition("-")[0] == "1" else ""
        cause = f"the ID is {quoted(name)}, but word {expected} comes next"
        raise self._source.error(number, cause + (hint if expected > 1 else ""))

    def _add_token(self, number: int, form: str) -> str:
        if not (form.isalnum() or (form := _SPACE.sub("", form))):
            raise self._source.error(number, "FORM is empty, or nothing but spaces")
        self._tokens.append(form)
        self._token_lines.append(number)
        return form

    def _tree(self) -> list[int | None]:
        """The sentence's heads, as IDs."""
        valid = self._valid_heads
        if wrong := set(self._heads).difference(valid):
            position = next(at for at, head in enumerate(self._heads) if head in wrong)
            raise self._source.error(
                self._lines[position],
                f"HEAD is {quoted(self._heads[position])}, but must be _ or from 0 to "
                f"{len(self._heads)}, the sentence's last word",
            )
        heads = list(map(valid.get, self._heads))
        if cycle := _cycle(heads):
            shown = [*cycle[:8], *(["..."] if cycle[8:] else []), cycle[0]]
            cause = f"the heads make a cycle: {' -> '.join(map(str, shown))}"
            raise self._source.error(self._lines[cycle[0] - 1], cause)
        return heads

    def _note_gaps(self, heads: Sequence[int | None]) -> None:
        start = -len(heads)
        words = self._words
        fields = {
            "UPOS": words.tags[start:],
            "HEAD": self._heads,
            "DEPREL": words.relations[start:],
        }
        for name, values in fields.items():
            if count := values.count(UNSPECIFIED):
                line = self._lines[values.index(UNSPECIFIED)]
                message = (
                    f"{name} is _, which in a prediction is a miss, and in a reference unscored"
                )
                self._source.warn(f"unspecified-{name.lower()}", line, message, count=count)
        if heads.count(0) > 1:
            message = "a sentence with several roots, which is scored as it stands"
            self._source.warn("several-roots", self._lines[0], message)


def _cycle(heads: Sequence[int | None]) -> list[int]:
    """The IDs round a cycle, if there is one. Each word is walked over once."""
    reached_from = [0] * (len(heads) + 1)
    for start in range(1, len(heads) + 1):
        word: int | None = start
        while word and not reached_from[word]:
            reached_from[word] = start
            word = heads[word - 1]
        if word and reached_from[word] == start:
            cycle = [word]
            while (head := heads[cycle[-1] - 1]) and head != word:
                cycle.append(head)
            return cycle
    return []
