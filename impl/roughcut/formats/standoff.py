"""Stand-off documents read once, for the span scorer and then for the evaluation model."""

from collections.abc import Iterator, Sequence

from ..model.annotation import Annotation, Extent, Relation
from ..model.protocol import Protocol
from ..model.task import Pair, Task
from ..scoring.passages import Passage
from .documents import Document

LAYERS = ("spans", "events", "roles", "links", "normalisations", "attributes")
"""From the lowest up."""

# A span's wrong label is charged once, in `spans`, and not again in what refers to the span.
_PROTOCOL = Protocol(
    by_position={"events", "links", "normalisations", "attributes"},
    verbatim={"roles", "normalisations", "attributes"},
)


class Standoff(Iterator[list[Passage]]):
    """Each document's passages. It keeps the other layers of those that it has yielded."""

    def __init__(self, documents: Iterator[list[Document]]) -> None:
        self._documents = documents
        self.pairs: list[list[Pair]] = []
        """By document, then by prediction."""

        self._layers = {"spans"}

    def __next__(self) -> list[Passage]:
        gold, *guesses = documents = next(self._documents)
        self._layers.update(name for each in documents for name in each.layers)
        self.pairs.append([_pair(gold, guess) for guess in guesses])
        return [each.passage() for each in documents]

    def task(self, system: int = 0) -> Task:
        """All layers of one prediction, on exactly the documents yielded. It reads no file."""
        layers = [name for name in LAYERS if name in self._layers]
        return Task(
            lambda *_: (pairs[system] for pairs in self.pairs),
            _PROTOCOL,
            layers,
            unit="characters",
            passage="document",
        )


def _pair(gold: Document, guess: Document) -> Pair:
    location = guess.source.location()
    layers = [name for name in LAYERS if name in gold.layers or name in guess.layers]
    sides = gold.passage(), guess.passage()
    if gold.text != guess.text:
        from ..alignment.passages import on_one_axis

        sides = on_one_axis(*sides)
    return Pair(_annotation(gold, sides[0], layers), _annotation(guess, sides[1], layers), location)


def _annotation(document: Document, passage: Passage, layers: Sequence[str]) -> Annotation:
    spans = [
        Relation(label, (Extent(start, end, fragments),))
        for start, end, label, fragments in passage.spans
    ]
    above = {name: document.layers.get(name, []) for name in layers}
    return Annotation(passage.length, {"spans": spans} | above)
