import pytest


@pytest.fixture
def unvetted(monkeypatch):
    """Opens the door, to test the defences behind it."""
    for module in ("deciding", "proving"):
        monkeypatch.setattr(f"roughcut_proofs.verifier.{module}.vet", lambda _: None)
