"""The figures by which epochs are picked and models compared, all counted in words."""

import warnings
from collections.abc import Sequence

from ..core.spans import Span
from ..scoring.api import score
from .corpus import Passage
from .tags import tags_of


def figures(
    passages: Sequence[Passage], predicted: Sequence[Sequence[Span]], *, labelled: bool
) -> dict[str, float]:
    """F1 is 0 where it is undefined: with no span on either side, nothing was shown."""
    reference, prediction = (
        [
            tags_of(spans, len(passage.words), "iob2")
            for passage, spans in zip(passages, side, strict=True)
            if passage.words
        ]
        for side in ([each.spans for each in passages], predicted)
    )
    # The model has the corpus's own labels, so none is another's second name.
    distinct = {span.label: span.label for spans in predicted for span in spans if labelled}
    with warnings.catch_warnings(action="ignore"):  # A model in training may predict anything.
        report = score(
            reference, prediction, scheme="iob2", collapse=not labelled, label_map=distinct
        ).to_dict()
    errors, words = report["errors"] | report["segmentation"], report["tokens"]
    shares = ("segmentation", "labelling", "minerr", "minerr_reversed")
    return {
        "token_f1": report["layers"]["tokens"]["f1"] or 0.0,
        "span_f1": report["layers"]["spans"]["f1"] or 0.0,
        **{name: errors[name] / words for name in shares},
    }
