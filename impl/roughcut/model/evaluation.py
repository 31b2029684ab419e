"""Two annotations and a protocol, from Python."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ..core.annotation import Annotation
from ..core.arguments import described, listed
from ..core.errors import InputError
from ..core.layers import Layer
from ..core.messages import counted
from ..core.protocol import Protocol
from ..core.reward import Reward, Rewarded
from ..core.validation import validate_pair
from .matching import Matcher


class Evaluation(dict[str, Layer]):
    """What matched, by layer."""

    def __init__(self, layers: Mapping[str, Layer], reward: Reward) -> None:
        super().__init__(layers)
        self._reward = reward

    def rewarded(self, layer: str) -> Rewarded:
        """Precision, recall and Fβ with the protocol's weights and partial credit."""
        if layer not in self:
            raise InputError(f"layer must be one of {list(self)}, but is {described(layer)}")
        return self._reward.ratios(self._reward.worth(self[layer]))

    def to_dict(self) -> dict[str, Any]:
        """As under `layers` in a report."""
        return {name: layer.to_dict() for name, layer in self.items()}


def evaluate(
    reference: Annotation | Iterable[Annotation],
    prediction: Annotation | Iterable[Annotation],
    *,
    protocol: Protocol | None = None,
) -> Evaluation:
    """Compare two annotations of a passage, or two lists of them, passage by passage.

    >>> from roughcut.model import Extent, Relation
    >>> gold = Annotation(3, {"chunks": [Relation("NP", (Extent(0, 2),))]})
    >>> guess = Annotation(3, {"chunks": [Relation("NP", (Extent(1, 2),))]})
    >>> evaluate(gold, guess, protocol=Protocol(matching="overlap"))["chunks"].counts
    Counts(tp=1, fp=0, fn=0)
    """
    protocol = Protocol() if protocol is None else protocol
    if not isinstance(protocol, Protocol):
        raise InputError(f"protocol must be a Protocol, but is {described(protocol)}")
    matcher = Matcher(protocol)
    for position, gold, guess in _passages(reference, prediction):
        validate_pair(gold, guess, position)
        if difference := gold.difference_in_units(guess):
            raise InputError(f"prediction{position}.units are not the reference's: {difference}")
        try:
            matcher.add(gold, guess)
        except InputError as error:
            raise InputError(f"reference{position}: {error}") from None
    for part in ("by_position", "verbatim"):
        if matcher.layers and (strays := set(getattr(protocol, part)) - set(matcher.layers)):
            stray = min(map(repr, strays))
            raise InputError(f"protocol.{part} names {stray}, which is a layer of neither side")
    return Evaluation(matcher.layers, protocol.reward)


def _passages(reference: Any, prediction: Any) -> Iterator[tuple[str, Annotation, Annotation]]:
    if isinstance(reference, Annotation) or isinstance(prediction, Annotation):
        yield "", reference, prediction
        return
    golds, guesses = listed("reference", reference), listed("prediction", prediction)
    if len(golds) != len(guesses):
        raise InputError(
            f"prediction has {counted(len(guesses), 'passage')}, but reference has {len(golds):,}"
        )
    for index, (gold, guess) in enumerate(zip(golds, guesses, strict=True)):
        yield f"[{index}]", gold, guess
