"""Every rewrite of the benchmark, in one shape."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module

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
    tags: str | None = None
    well_formed: bool = False

    @property
    def name(self):
        return f"{self.function.__module__}.{self.function.__name__}"

    def on(self, reference, prediction, *labels):
        return self.function(Form(self.form).of(reference), Form(self.form).of(prediction), *labels)


def cases_in(*names):
    return [case for name in names for case in _cases(import_module(name))]


def _cases(module):
    on_cuts = [Case(*each, "cuts") for each in getattr(module, "PAIRS", [])]
    tagged = getattr(module, "CASES", [])
    return on_cuts + [Case(new, old, "cuts", (), *tags) for new, old, *tags in tagged]


SETS = {
    **{f"unseen-{n}": cases_in(f"unseen_{n}_rewrites", f"unseen_{n}_decoders") for n in "123467"},
    **{f"unseen-{n}-wrong": cases_in(f"unseen_{n}_wrong") for n in "123467"},
    "unseen-5": cases_in("unseen_5_decoders"),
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
