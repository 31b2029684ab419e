"""One item's answer, from a value in JSON or Python, or from alternatives in a column."""

import math
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace
from fractions import Fraction
from numbers import Integral, Rational, Real

from ..core.annotation import Annotation, Answer
from ..core.errors import InputError
from ..core.messages import printable, quoted
from ..core.spelling import spelt


def answer(value: object, location: str, separator: str | None = None) -> Answer:
    """A tag, a list, tuple or set of alternatives, a mapping of them to weights, or None.

    Alternatives keep their order, and a set's are sorted. A single alternative is just a tag.
    Spaces around a tag are dropped, and so is an alternative whose weight is 0.

    >>> answer(["NN", "VB", "NN"], "prediction[0][2]")
    {'NN': None, 'VB': None}
    >>> answer({"NN": 0.1, "VB": 3}, "prediction[0][2]")
    {'NN': Fraction(1, 10), 'VB': Fraction(3, 1)}
    """
    if value is None:
        return None
    if isinstance(value, Mapping):
        weights = {_tag(tag, location): _weight(tag, each, location) for tag, each in value.items()}
        if len(weights) < len(value):
            raise InputError(f"{location}: two alternatives differ only in the spaces around them")
        if weights and not any(weights.values()):
            raise InputError(f"{location}: every alternative has the weight 0")
        return _among({tag: weight for tag, weight in weights.items() if weight}, location)
    if isinstance(value, Set):
        return _unweighted(sorted(_tag(each, location) for each in value), location)
    if isinstance(value, list | tuple):
        return _unweighted((_tag(each, location) for each in value), location)
    return split_alternatives(_tag(value, location), separator or "", location)


def split_alternatives(text: str, separator: str, location: str) -> Answer:
    """The alternatives that `separator` divides. A tag that is just the separator stays whole.

    >>> split_alternatives("NN|VB", "|", "tagged.conll:3")
    {'NN': None, 'VB': None}
    """
    if not separator or separator not in text or text == separator:
        return text
    tags = [tag.strip() for tag in text.split(separator)]
    if not all(tags):
        raise InputError(f"{location}: an empty alternative in {quoted(text)}")
    return _unweighted(tags, location)


def combined(predictions: Sequence[Annotation]) -> Annotation:
    """Several systems as one: each distinct tag is an alternative, without a weight.

    Locations are the first system's. A token is unanswered only if every system leaves it so.
    """
    systems = len(predictions)
    tags = [
        given[0]
        if given.count(given[0]) == systems and isinstance(given[0], str)
        else _union(given)
        for given in zip(*(each.tags for each in predictions), strict=True)
    ]
    is_ambiguous = not all(isinstance(tag, str) for tag in tags)
    return replace(predictions[0], tags=tags, is_ambiguous=is_ambiguous)


def _union(answers: Sequence[Answer]) -> Answer:
    texts = [
        text
        for answer in answers
        for text in ([answer] if isinstance(answer, str) else answer or ())
    ]
    distinct = dict.fromkeys(texts)
    return distinct if len(distinct) > 1 else next(iter(distinct), None)


def _unweighted(tags: Iterable[str], location: str) -> Answer:
    return _among(dict.fromkeys(tags), location)


def _among(alternatives: Mapping[str, Fraction | None], location: str) -> Answer:
    if not alternatives:
        raise InputError(
            f"{location}: an empty set of alternatives; an unanswered item is None, or null in JSON"
        )
    return alternatives if len(alternatives) > 1 else next(iter(alternatives))


def _tag(value: object, location: str) -> str:
    if isinstance(value, str):
        if not value.strip():
            raise InputError(
                f"{location}: an empty tag; an unanswered item is None, or null in JSON"
            )
        return str(value).strip()
    if isinstance(value, Integral) and not isinstance(value, bool):
        raise InputError(
            f"{location}: the tag is a number, which does not say where spans begin or which class "
            f"is O; {spelt('label_map', {'0': 'O'})} names each, or id2label in Python"
        )
    raise InputError(f"{location}: a tag must be a string, not {_described(value)}")


def _weight(tag: str, value: object, location: str) -> Fraction:
    subject = f"{location}: the weight of {quoted(tag)}"
    if isinstance(value, bool) or not isinstance(value, Real):
        raise InputError(f"{subject} must be a number, not {_described(value)}")
    if isinstance(value, Rational):
        weight = Fraction(int(value.numerator), int(value.denominator))
    elif math.isfinite(value):
        weight = Fraction(repr(float(value)))  # 0.1 means a tenth, not the float nearest to it.
    else:
        raise InputError(f"{subject} is {value}, which is not a finite number")
    if weight < 0:
        raise InputError(f"{subject} is negative")
    return weight


def _described(value: object) -> str:
    if isinstance(value, str):
        return quoted(value)
    if value is None or isinstance(value, bool | float):
        return repr(value)
    return f"a value of type {printable(type(value).__name__)}"
