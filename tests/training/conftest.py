"""`planted` needs torch, so it is imported only once a test runs."""

import pytest


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    """A tiny `encoder`, and the planted corpus as `train.conll` and `train.cdcp`."""
    from planted import WRITERS, build_encoder, sentences

    made = tmp_path_factory.mktemp("training")
    build_encoder(made / "encoder")
    for seed, name in enumerate(["conll", "cdcp"]):
        WRITERS[name](made / f"train.{name}", sentences(seed, 60))
    return made


@pytest.fixture(scope="session")
def train(folder):
    """The arguments of a quick `roughcut train`, less the corpus and the output."""
    from planted import QUICK

    return ["train", "--encoder", folder / "encoder", *QUICK]


@pytest.fixture(scope="session")
def span_model(folder, train):
    from planted import run

    run(*train, folder / "train.conll", folder / "train.cdcp", "--crf", "-o", folder / "spans")
    return folder / "spans"


@pytest.fixture(scope="session")
def label_model(folder, train, span_model):
    from planted import run

    run(
        *train,
        folder / "train.cdcp",
        "--spans",
        span_model,
        "--tags",
        "binary",
        "-o",
        folder / "labels",
    )
    return folder / "labels"
