"""Every rewrite of the benchmark, in one shape."""

from collections.abc import Callable
from dataclasses import dataclass

import blind_measures
import blind_right
import blind_wrong
import own_measures
import right_rewrites
import wrong_rewrites

from roughcut_proofs.checking.forms import Form


@dataclass(frozen=True)
class Case:
    function: Callable
    against: str | Callable
    form: str
    failing: tuple = ()  # For a wrong one, an input that shows it. Segmentations are cuts.

    @property
    def name(self):
        return f"{self.function.__module__}.{self.function.__name__}"

    def on(self, reference, prediction, *labels):
        return self.function(Form(self.form).of(reference), Form(self.form).of(prediction), *labels)


SETS = {
    "right": [Case(*each) for each in right_rewrites.RIGHT.values()],
    "blind-right": [Case(*each) for each in blind_right.CASES],
    "own-right": [Case(*each) for each in own_measures.RIGHT.values()],
    "own-wrong": [Case(*each) for each in own_measures.WRONG.values()],
    "measures-right": [Case(*each, "cuts") for each in blind_measures.RIGHT],
    "measures-wrong": [Case(new, old, "cuts", on) for new, old, on in blind_measures.WRONG],
    "wrong": [Case(*each) for each in wrong_rewrites.WRONG.values()],
    "blind-wrong": [Case(*each) for each in blind_wrong.CASES],
}
BY_NAME = {case.name: case for cases in SETS.values() for case in cases}
