"""Checked formulas with words between them, and the notes that their symbols need."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

from .agreement import nodes_under
from .glossary import CONVENTIONS
from .layout import displayed, inline
from .notation import Binding, Math, Phrase, bracketed, joined, separated
from .phrases import phrase
from .trees import Symbol, Tree, Word, call, name


def glosses_on(trees: Iterable[Tree], spoken: Sequence[Tree] = ()) -> list[Phrase]:
    return list(dict.fromkeys(g for each in nodes_under(trees) for g in _glosses(each, spoken)))


def _glosses(tree: Tree, spoken: Sequence[Tree]) -> Iterator[Phrase]:
    notes = [*(each for each in tree.marks if isinstance(each, str)), CONVENTIONS.get(tree.head)]
    if isinstance(symbol := tree.value, Symbol):
        if symbol.body and not isinstance(symbol.name, Word):
            yield (
                equation(call(symbol, *symbol.parameters), symbol.body, inline),
                *phrase(symbol.gloss),
            )
        elif symbol.gloss and tree not in spoken:
            yield phrase(symbol.gloss) if isinstance(symbol.gloss, str) else symbol.gloss
    yield from map(phrase, filter(None, notes))


def equation(left: Tree, right: Tree, lay_out: Callable[[Tree], Math]) -> Math:
    is_condition = right.sort.kind is bool
    value = lay_out(right)
    is_loose = Binding.QUANTIFIER < value.binding < Binding.RELATION
    made = separated(
        "⇔" if is_condition else "=", [inline(left), bracketed(value) if is_loose else value]
    )
    latex = re.sub("(=|Leftrightarrow) ", r"\1\\allowbreak ", made.latex, count=1)
    return replace(made, latex=latex, is_displayed=value.is_displayed)


def definition(symbol: Symbol) -> list[Phrase]:
    assert symbol.body
    lines: list[Phrase] = [(equation(call(symbol, *symbol.parameters), symbol.body, displayed),)]
    for n, (letter, tree) in enumerate(symbol.where.items()):
        lines.append(("and " if n else "where ", equation(name(letter), tree, displayed)))
    return lines


def _in_words(tree: Tree) -> str:
    return str(getattr(tree.value, "in_words", ""))


def spoken_in(tree: Tree) -> list[Tree]:
    """Its parts that are said in words, and so need no gloss."""
    return [*filter(_in_words, tree.parts if tree.head in "⇒⇔" else [tree])]


def said(tree: Tree, *, is_inner: bool = False) -> Phrase:
    if tree.head in "⇒⇔" and not is_inner:
        left, right = tree.parts
        # A quantifier reaches to the end of its sentence, so one on the left needs brackets.
        first = (bracketed(inline(left)),) if left.head in "∀∃" else said(left, is_inner=True)
        words = " implies " if tree.head == "⇒" else " if and only if "
        return (*first, words, *said(right, is_inner=True))
    if words := _in_words(tree):
        return phrase(words, tree.parts)
    return (bracketed(inline(tree)) if tree.head in ("⇒", "⇔", "if") else inline(tree),)


def all_said(conditions: Sequence[Tree]) -> Phrase:
    """Numbered, where an "and" could be taken as part of one of them."""
    phrases = [*map(said, conditions)]
    if phrases[1:] and any(inline(each).binding < Binding.RELATION for each in conditions):
        numbered = ((f"({n}) ", *each) for n, each in enumerate(phrases, 1))
        return joined(numbered, "; ", "; and ")
    return joined(phrases, ", ", ", and " if phrases[2:] else " and ")
