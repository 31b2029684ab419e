"""evalb's parameter files: which labels are deleted, and which are taken as the same."""

import re
from dataclasses import dataclass, fields
from hashlib import sha256

from ..core.messages import quoted
from ..files.source import Source

UNLABELLED = "(unlabelled)"
"""Stands for the empty label of `( (S ...) )`. No real label holds a bracket."""

MOST_PAIRS = 1_000
"""For each of EQ_LABEL and EQ_WORD. evalb has room for 100."""

_NUMBERS = ("DEBUG", "MAX_ERROR", "CUTOFF_LEN", "LABELED")
_LABELS = ("DELETE_LABEL", "DELETE_LABEL_FOR_LENGTH", "QUOTE_LABEL")
_PAIRS = ("EQ_LABEL", "EQ_WORD")

Pair = frozenset[str]


@dataclass(frozen=True)
class Parameters:
    """The defaults are evalb's, for a key that a file does not set."""

    max_error: int = 10
    cutoff_length: int = 40
    labelled: bool = True
    deleted: frozenset[str] = frozenset()
    deleted_for_length: frozenset[str] = frozenset()
    quote_tags: frozenset[str] = frozenset()
    equal_labels: frozenset[Pair] = frozenset()
    equal_words: frozenset[Pair] = frozenset()

    def digest(self) -> str:
        """For the signature: the same for the same settings, however the file is written."""
        settings = [_in_order(getattr(self, each.name)) for each in fields(self)]
        return sha256(repr(settings).encode()).hexdigest()[:8]

    def deleted_brackets(self) -> frozenset[str]:
        """A bracket is also deleted if its label is equal to a deleted one. A word is not."""
        return self.deleted.union(*(pair for pair in self.equal_labels if pair & self.deleted))

    def label_classes(self) -> dict[str, frozenset[str]]:
        """For each label in a pair, all those that pairs lead to."""
        classes: dict[str, frozenset[str]] = {}
        for pair in self.equal_labels:
            joined = pair.union(*(classes.get(label, ()) for label in pair))
            classes |= dict.fromkeys(joined, joined)
        return classes

    def implied_pair(self) -> tuple[str, str] | None:
        """Two labels in one class that no line pairs. evalb would keep them apart."""
        for label, members in sorted(self.label_classes().items()):
            for other in sorted(members - {label}):
                if frozenset({label, other}) not in self.equal_labels:
                    return label, other
        return None


def _in_order(setting: object) -> object:
    if isinstance(setting, frozenset):
        return sorted(sorted(each) if isinstance(each, frozenset) else each for each in setting)
    return setting


WITHOUT_A_FILE = Parameters(deleted=frozenset({UNLABELLED}))


def read_parameters(source: Source) -> Parameters:
    numbers: dict[str, int] = {}
    labels: dict[str, set[str]] = {key: set() for key in _LABELS}
    pairs: dict[str, set[Pair]] = {key: set() for key in _PAIRS}
    for number, line in source.statements():
        key, *values = line.split()
        if key in _NUMBERS:
            # evalb reads the number and no further, so only a number can have a comment after it.
            if not (found := re.fullmatch("([0-9]{1,18}) ?(?:#.*)?", " ".join(values))):
                raise source.error(number, f"{key} takes a whole number: {quoted(line)}")
            numbers[key] = int(found[1])
        elif key in _LABELS:
            if len(values) != 1:
                raise source.error(number, f"{key} takes one label: {quoted(line)}")
            labels[key].add(values[0])
        elif key in _PAIRS:
            if len(values) != 2:
                raise source.error(number, f"{key} takes two values: {quoted(line)}")
            pairs[key].add(frozenset(values))
            if len(pairs[key]) > MOST_PAIRS:
                raise source.error(number, f"{key} is given more than {MOST_PAIRS:,} times")
        else:
            known = ", ".join(_NUMBERS + _LABELS + _PAIRS)
            raise source.error(number, f"{quoted(key)} is not a key of evalb's, which are {known}")
    if not (numbers or any(labels.values()) or any(pairs.values())):
        raise source.error(1, "the file sets no parameter")
    return Parameters(
        max_error=numbers.get("MAX_ERROR", Parameters.max_error),
        cutoff_length=numbers.get("CUTOFF_LEN", Parameters.cutoff_length),
        labelled=numbers.get("LABELED") != 0,
        deleted=frozenset(labels["DELETE_LABEL"]),
        deleted_for_length=frozenset(labels["DELETE_LABEL_FOR_LENGTH"]),
        quote_tags=frozenset(labels["QUOTE_LABEL"]),
        equal_labels=frozenset(pairs["EQ_LABEL"]),
        equal_words=frozenset(pairs["EQ_WORD"]),
    )
