"""Without the `train` extra, its tests and doctests are skipped instead of imported."""

from importlib.util import find_spec
from pathlib import Path

import pytest

NEEDING_TORCH = ("impl/roughcut/training", "tests/training", "docs/guides/training.md")


def pytest_make_collect_report(collector):
    is_needy = isinstance(collector, pytest.File) and any(
        collector.path.is_relative_to(Path(__file__).parent / each) for each in NEEDING_TORCH
    )
    if is_needy and not (find_spec("torch") and find_spec("transformers")):
        reason = "the train extra is not installed; `python3 dev.py training` runs these"
        return pytest.CollectReport(collector.nodeid, "skipped", (__file__, 1, reason), [])
    return None
