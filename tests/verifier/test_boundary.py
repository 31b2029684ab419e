"""Generated claim texts mean the same to Python and to the solver."""

from collections import Counter

import pytest
from boundary import MismatchError, examine
from roughcut_proofs.verifier.vetting import vet

from roughcut_spec.vocabulary import Row, is_symbolic, requirements, tabulate
from roughcut_spec.vocabulary.requirements import Requirement

SEEDS = range(40)


def test_formulas_agree_with_python():
    seen = sum(map(examine, SEEDS), Counter())
    for sizes in ("unknown sizes", "known sizes"):
        assert seen[f"{sizes}: same value"] > 100
        assert seen[f"{sizes}: error foreseen"] > 0


def finds_a_mismatch(vetting=vet):
    with pytest.raises(MismatchError):
        sum((examine(seed, vetting) for seed in range(400)), Counter())


def test_it_would_notice_a_word_that_waits_where_the_size_is_unknown():
    def waiting(size, entry):
        return (Row if is_symbolic(size) else tabulate)(size, entry)

    def vetting(text):  # The text as written passes the door; only then is the word replaced.
        vet(text)
        text.__globals__["tabulate"] = waiting

    finds_a_mismatch(vetting=vetting)


def test_it_would_notice_an_open_door():
    finds_a_mismatch(vetting=lambda _: None)


def test_it_would_notice_a_forgotten_requirement(monkeypatch):
    monkeypatch.setattr(requirements, "Requirement", lambda *_: Requirement((), True))
    finds_a_mismatch()
