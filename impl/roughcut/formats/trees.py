"""Bracketed trees, one to a line or spread over several. Nothing here recurses."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..core.errors import InputError
from ..core.messages import counted, quoted
from ..files.source import Source

DEEPEST = 1_000
"""Brackets within brackets."""

# Only ASCII white space separates: treebanks put no-break spaces inside words such as "2 1/2".
_PIECE = re.compile(
    r"\(\s*(?P<label>[^\s()]*)(?:\s+(?P<word>[^\s()]+)\s*\))?|(?P<close>\))|(?P<stray>[^\s()]+)",
    re.ASCII,
)


class Leaf(NamedTuple):
    tag: str
    word: str


class Bracket(NamedTuple):
    """A constituent over the leaves from `start` up to but not including `end`."""

    start: int
    end: int
    label: str


class Tree(NamedTuple):
    leaves: list[Leaf]
    brackets: list[Bracket]


class Entry(NamedTuple):
    """The text of one sentence's tree, which is empty for a blank line, and its first line."""

    line: int
    text: str


def opens_with_trees(opening: str) -> bool:
    """Whether a constituent opens, and up to the last closing bracket all is brackets."""
    pieces = list(_PIECE.finditer(opening, 0, opening.rfind(")") + 1))
    if not pieces or pieces[0]["word"] or any(piece["stray"] for piece in pieces):
        return False
    return any(piece["word"] and "\n" not in piece[0] for piece in pieces)


def paired_entries(reference: Source, prediction: Source) -> list[tuple[Entry, Entry]]:
    """Line by line, as evalb pairs them. If that does not fit, blank lines may be mere spacing."""
    sides = [_entries(reference), _entries(prediction)]
    golds, guesses = (_without_trailing_blanks(side) for side in sides)
    if not golds:
        raise reference.error(None, "the file holds no trees")
    if len(golds) != len(guesses):
        gold_trees, guess_trees = ([each for each in side if each.text] for side in sides)
        if len(gold_trees) == len(guess_trees):
            golds, guesses = gold_trees, guess_trees
        elif len(guesses) < len(golds):
            guesses = sides[1][: len(golds)]  # The last parses failed.
    if len(golds) != len(guesses):
        raise _unequal(golds, guesses, reference, prediction)
    return list(zip(golds, guesses, strict=True))


def _without_trailing_blanks(entries: list[Entry]) -> list[Entry]:
    return entries[: max((index + 1 for index, each in enumerate(entries) if each.text), default=0)]


def _unequal(
    golds: list[Entry], guesses: list[Entry], reference: Source, prediction: Source
) -> InputError:
    # A title or an unbalanced tree is a likelier cause, and says more than the counts do.
    for entries, source in ((golds, reference), (guesses, prediction)):
        try:
            for entry in entries:
                parse_tree(entry, source)
        except InputError as error:
            return InputError(f"{error}, and the files differ in their number of sentences")
    if len(guesses) > len(golds):
        cause = (
            f"the prediction goes on, but {reference.name} has {counted(len(golds), 'sentence')}"
        )
        return prediction.error(guesses[len(golds)].line, cause)
    return prediction.error(
        guesses[-1].line if guesses else 1,
        f"the prediction ends after {counted(len(guesses), 'sentence')} of {len(golds):,}, with "
        f"nothing for {reference.location(golds[len(guesses)].line)}; write () for a failed parse",
    )


def _entries(source: Source) -> list[Entry]:
    """Blank lines are entries only if every tree is on one line. Otherwise they are layout."""
    found = []
    for first, lines in _grouped(source):
        text = "\n".join(lines).rstrip()
        found.append(Entry(first, text))
        # The blank lines after a tree that is never closed are no part of it.
        after = range(first + text.count("\n") + 1, first + len(lines))
        found += [Entry(line, "") for line in after]
    if any("\n" in entry.text for entry in found):
        return [entry for entry in found if entry.text]
    return found


def _grouped(source: Source) -> Iterator[tuple[int, list[str]]]:
    lines = [line for _, line in source.lines()]
    changes = [line.count("(") - line.count(")") for line in lines]
    balanced = sum(changes) == 0
    first = depth = 0
    for index, line in enumerate(lines):
        # A tree that is never closed must not swallow those after it: indentation shows its end.
        if depth > 0 and not balanced and _starts_level_with(line, lines[first]):
            yield first + 1, lines[first:index]
            first, depth = index, 0
        depth += changes[index]
        if depth <= 0 or index == len(lines) - 1:
            yield first + 1, lines[first : index + 1]
            first, depth = index + 1, 0


def _starts_level_with(line: str, first_line: str) -> bool:
    return line.lstrip().startswith("(") and line.index("(") <= first_line.index("(")


def parse_tree(entry: Entry, source: Source) -> Tree:
    """Several trees side by side make one sentence, as they do for evalb."""

    def error(piece: re.Match[str], cause: str) -> InputError:
        return source.error(entry.line + entry.text.count("\n", 0, piece.start()), cause)

    tree = Tree([], [])
    unclosed: list[tuple[int, str]] = []
    for piece in _PIECE.finditer(entry.text):
        label, word, close, stray = piece.groups()
        if word:
            tree.leaves.append(Leaf(label, word))
        elif stray:
            raise error(piece, f"{quoted(stray)} is not in a bracket of the form (TAG word)")
        elif not close:
            if len(unclosed) == DEEPEST:
                raise error(piece, f"brackets are nested more than {DEEPEST:,} deep")
            unclosed.append((len(tree.leaves), label))
        elif unclosed:
            start, label = unclosed.pop()
            tree.brackets.append(Bracket(start, len(tree.leaves), label))
        else:
            raise error(piece, "a closing bracket has no opening one")
    if unclosed:
        raise source.error(
            entry.line, f"the tree that starts here lacks {len(unclosed):,} of its closing brackets"
        )
    return tree
