import pytest

from roughcut_proofs import testing


@pytest.fixture
def check(monkeypatch):
    """A small check without random cases, so that each verdict is the other stages' own."""
    monkeypatch.setattr("roughcut_proofs.checking.search.stages.sample", lambda _: None)
    monkeypatch.setattr("roughcut_proofs.checking.search.stages.sample_large", lambda _: None)

    def run(function, against="minerr", **options):
        limits = {"max_tokens": 3, "max_segments": 2, "budget": 600, "call_timeout": 60}
        return testing.check(function, against=against, **{"store": None, **limits, **options})

    return run


@pytest.fixture
def audit(monkeypatch):
    monkeypatch.setattr("roughcut_proofs.checking.search.stages.sample", lambda _: None)
    monkeypatch.setattr("roughcut_proofs.checking.search.stages.sample_large", lambda _: None)

    def run(function, **options):
        limits = {"max_tokens": 4, "max_segments": 0, "budget": 6000, "call_timeout": 60}
        return testing.audit(function, **{**limits, **options})

    return run
