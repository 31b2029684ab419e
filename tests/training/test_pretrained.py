"""With a real encoder, which these tests fetch from the Hugging Face hub."""

from pathlib import Path

import pytest
from planted import conll, run, scored, sentences

MINILM = "sentence-transformers/all-MiniLM-L6-v2"


@pytest.mark.usefixtures("in_a_scratch_folder")
def test_minilm_learns_the_pattern():
    conll(Path("train"), sentences(0, 36))
    conll(Path("test"), sentences(1, 8))
    settings = ["--epochs", 2, "--learning-rate", 1e-3, "--batch-size", 4, "--crf"]
    run("train", "train", "--encoder", MINILM, *settings, "--expected-minerr", 0.1, "-o", "model")
    assert scored("model", "test", "predicted", "--collapse")["layers"]["spans"]["f1"] > 0.9
