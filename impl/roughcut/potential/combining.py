"""Several systems as one, whose alternatives are their tags."""

from collections.abc import Sequence

from ..core.errors import InputError
from ..core.messages import counted
from ..scoring.passages import Answer, TaggedSentence


def combined(predictions: Sequence[TaggedSentence]) -> TaggedSentence:
    """Each distinct raw tag is one alternative, without a weight. Places are the first system's.

    An item is unanswered only if every system leaves it so.
    """
    first = predictions[0]
    for other in predictions:
        if len(other.tags) != len(first.tags):
            raise InputError(
                f"{other.location()}: the sentence has {counted(len(other.tags), 'tag')}, "
                f"and {first.location()} has {len(first.tags):,}"
            )
    systems = len(predictions)
    tags = [
        given[0]
        if given.count(given[0]) == systems and isinstance(given[0], str)
        else _union(given)
        for given in zip(*(each.tags for each in predictions), strict=True)
    ]
    is_ambiguous = not all(isinstance(tag, str) for tag in tags)
    return TaggedSentence(
        first.source, first.line, first.tokens, tags, first.token_a_line, is_ambiguous
    )


def _union(answers: Sequence[Answer]) -> Answer:
    texts = [
        text
        for answer in answers
        for text in ([answer] if isinstance(answer, str) else answer or ())
    ]
    distinct = dict.fromkeys(texts)
    return distinct if len(distinct) > 1 else next(iter(distinct), None)
