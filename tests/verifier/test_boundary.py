"""Generated claims in the vocabulary mean the same to Python and to the solver."""

from collections import Counter

import pytest
from boundary import MismatchError, examine

from roughcut_proofs.translator.machine import Machine
from roughcut_proofs.translator.words import WORDS
from roughcut_spec.vocabulary import Row, tabulate

SEEDS = range(12)


def test_formulas_agree_with_python():
    seen = sum(map(examine, SEEDS), Counter())
    for sizes in ("unknown sizes", "known sizes"):
        assert seen[f"{sizes}: same value"] > 20
        assert seen[f"{sizes}: error foreseen"] > 0


def finds_a_mismatch():
    with pytest.raises(MismatchError):
        sum(map(examine, range(400)), Counter())


def test_it_would_notice_a_word_that_waits(monkeypatch):
    monkeypatch.setitem(WORDS, tabulate, WORDS[Row])
    finds_a_mismatch()


def test_it_would_notice_a_forgotten_requirement(monkeypatch):
    monkeypatch.setattr(Machine, "require", lambda *_: None)
    finds_a_mismatch()
