"""Two annotations and a protocol, from Python."""

from ..errors import InputError
from ..scoring.counts import Layer
from ..set_arguments import described
from .annotation import Annotation
from .matching import Matcher
from .protocol import Protocol
from .validation import validate


def evaluate(
    reference: Annotation, prediction: Annotation, *, protocol: Protocol | None = None
) -> dict[str, Layer]:
    """What matched in each layer.

    >>> from roughcut.model import Extent, Relation
    >>> gold = Annotation(3, {"chunks": [Relation("NP", (Extent(0, 2),))]})
    >>> guess = Annotation(3, {"chunks": [Relation("NP", (Extent(1, 2),))]})
    >>> evaluate(gold, guess, protocol=Protocol(matching="overlap"))["chunks"].counts
    Counts(tp=1, fp=0, fn=0)
    """
    validate(reference, "reference")
    validate(prediction, "prediction")
    if not isinstance(protocol, Protocol | None):
        raise InputError(f"protocol must be a Protocol, but is {described(protocol)}")
    matcher = Matcher(protocol or Protocol())
    matcher.add(reference, prediction)
    return matcher.layers
