"""A public path to the annotations that say what a claim's parameters range over."""

from .verifier.inputs import (
    AllowedChoices,
    AnyIntegers,
    Attributes,
    Bonuses,
    CutsToLastIndex,
    LabelNumbers,
    Links,
    PredictedLabelNumbers,
    PredictedLabels,
    ReferenceLabels,
    ScratchByLabel,
    SecondSentence,
    Tags,
)

__all__ = [
    "AllowedChoices",
    "AnyIntegers",
    "Attributes",
    "Bonuses",
    "CutsToLastIndex",
    "LabelNumbers",
    "Links",
    "PredictedLabelNumbers",
    "PredictedLabels",
    "ReferenceLabels",
    "ScratchByLabel",
    "SecondSentence",
    "Tags",
]
