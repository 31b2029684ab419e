import shutil
from functools import cache

import pytest
from forging import MINE, roughcut

from roughcut_proofs.publishing.certificates import checker, rechecking

remembered_answer = cache(checker.answer)


@pytest.fixture(scope="session")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificates") / "bundle"
    ids = "minerr-range", "lemma-1-as-printed", "equation-8-lower", "fixed-score-means-decided"
    assert roughcut("certify", folder, *ids, "--jobs", 1).exit_code == 0
    return folder


@pytest.fixture(scope="session")
def original_of_mine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificates") / "mine"
    assert roughcut("certify", folder, MINE, "--jobs", 1).exit_code == 0
    return folder


@pytest.fixture
def bundle(original, tmp_path):
    return shutil.copytree(original, tmp_path / "bundle")


@pytest.fixture
def mine(original_of_mine, tmp_path):
    """A bounded claim and a refuted one, from a user's file."""
    return shutil.copytree(original_of_mine, tmp_path / "mine")


@pytest.fixture
def in_this_process(monkeypatch):
    """Starting workers, and asking cvc5 the same things again, would be most of a test's time."""
    monkeypatch.setattr(rechecking, "in_parallel", lambda do, work, **_: list(map(do, work)))
    monkeypatch.setattr(checker, "answer", remembered_answer)
