"""What is claimed of a user's function: that it computes one of the definitions."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from roughcut import InputError
from roughcut_spec import Row, Segmentation, fewest_mislabelled, minerr, minerrc, mislabelled

from ...kernel.theorems import NotProvedError
from ...lemmas import quantities
from ...tactics.declaring import DeclaredClaim
from ...tactics.loops.hints import Hints
from ...tactics.loops.inference import Inference
from ...tactics.loops.supplied import Supplied
from ...verifier.claim import Bounds, Origin, Text, Verdict
from ...verifier.goals import Setting
from ...verifier.inputs import PredictedLabels, ReferenceLabels
from ...verifier.programs.running import LABELS, NUMBERS, PAIRS, call, lowered
from ...verifier.programs.runs import Annotation, Run
from ...verifier.programs.writing import UnsupportedCodeError
from ..background import background

Function = Callable[..., Any]
Measure = Callable[..., int]
Form = Callable[[Segmentation], Row[Any]]


def cuts(segmentation: Segmentation) -> Row[int]:
    return segmentation.cuts


def lengths(segmentation: Segmentation) -> Row[int]:
    return segmentation.segments.map(lambda segment: segment.length)


def spans(segmentation: Segmentation) -> Row[tuple[int, int]]:
    return segmentation.segments.map(lambda segment: (segment.start, segment.end))


def on_pairs(function: Function, form: Form, definition: Measure) -> Text:
    def text(reference: Segmentation, prediction: Segmentation) -> bool:
        returned: int = call(function, form(reference), form(prediction)).result
        return returned == definition(reference, prediction)

    return text


def on_a_labelled_reference(function: Function, form: Form, definition: Measure) -> Text:
    def text(reference: Segmentation, prediction: Segmentation, labels: ReferenceLabels) -> bool:
        returned: int = call(function, form(reference), form(prediction), labels=(labels,)).result
        return returned == definition(reference, prediction, labels)

    return text


def on_labelled_pairs(function: Function, form: Form, definition: Measure) -> Text:
    def text(
        reference: Segmentation,
        prediction: Segmentation,
        labels: ReferenceLabels,
        predicted_labels: PredictedLabels,
    ) -> bool:
        both = labels, predicted_labels
        returned: int = call(function, form(reference), form(prediction), labels=both).result
        return returned == definition(reference, prediction, labels, predicted_labels)

    return text


FORMS: dict[str, Form] = {"cuts": cuts, "lengths": lengths, "spans": spans}
PROVABLE: dict[str, tuple[Function, Callable[..., Text], Callable[..., Hints]]] = {
    "minerr": (minerr, on_pairs, quantities.minerr_hints),
    "minerrc": (minerrc, on_pairs, quantities.minerrc_hints),
    "mislabelled": (mislabelled, on_labelled_pairs, quantities.mislabelled_hints),
    "fewest_mislabelled": (
        fewest_mislabelled,
        on_a_labelled_reference,
        quantities.fewest_mislabelled_hints,
    ),
}
"""Each definition, the text that claims it of a function, and its hints."""


def language_obstacle(function: Function, against: str, form: str) -> str:
    """What keeps a function out of the proved language, with its line, or an empty string."""
    labels = PROVABLE[against][0].__code__.co_argcount - 2
    types = (PAIRS if form == "spans" else NUMBERS,) * 2 + (LABELS,) * labels
    try:
        lowered(function, types, is_compiled=False)
    except UnsupportedCodeError as refusal:
        return str(refusal)
    return ""


@dataclass(eq=False)
class Rewrite(DeclaredClaim):
    name: str = field(init=False)  # The function's.
    against: str = field(init=False)
    form: str = field(init=False)
    inference: Inference = field(init=False)

    @staticmethod
    def of(function: Function, name: str, against: str, form: str, supplied: Supplied) -> "Rewrite":
        definition, text_for, hints = PROVABLE[against]
        words = f"{name} computes {against}" + f" from {form}" * (form != "cuts")
        id = "-".join(re.findall("[a-z0-9]+", words.lower()))
        text = text_for(function, FORMS[form], definition)
        claim = Rewrite(id, text, Origin.USER, "", Verdict.PROVED, Bounds(3), needs_witness=False)
        claim.background = background
        claim.name, claim.against, claim.form = name, against, form
        claim.inference = Inference(hints, supplied=supplied)
        claim.inference.attach(claim)
        claim.annotator = claim.invariants_or_nothing
        return claim

    def invariants_or_nothing(self, run: Run, setting: Setting) -> Sequence[Annotation]:
        """Without a proof the verdict is `unknown`: `check` searches such code better."""
        try:
            return self.inference.annotations(run, setting)
        except NotProvedError as gap:
            raise InputError(f"the proof fails {gap}") from None

    @property
    def sentence(self) -> str:
        return (
            f"Given the {self.form} of any two segmentations of one sentence, `{self.name}` ends, "
            f"raises no error and returns `{self.against}`."
        )
