"""The option that deepens `pytest proofs`, and the table that closes it."""

import gc

import pytest

from roughcut.core.interruption import interruptible
from roughcut_proofs.claims.catalogue import claims
from roughcut_proofs.publishing.records import table

COLLECTED = pytest.StashKey[set]()

gc.set_threshold(100_000)  # Formulas are never freed, so looking through them often is wasted.


def pytest_addoption(parser):
    parser.addoption(
        "--depth",
        type=int,
        default=0,
        help="raise every bound of enumeration and search by this much",
    )


@pytest.hookimpl(wrapper=True)
def pytest_pycollect_makeitem(collector):
    """Note each claim that has a test, before `-k` or a node id narrows the run."""
    made = yield
    for item in made if isinstance(made, list) else []:
        parameters = getattr(getattr(item, "callspec", None), "params", {})
        if "claim" in parameters:
            collector.config.stash.setdefault(COLLECTED, set()).add(parameters["claim"])
    return made


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol():
    with interruptible():
        return (yield)


@pytest.fixture
def collected_claims(pytestconfig):
    return pytestconfig.stash.get(COLLECTED, set())


def pytest_terminal_summary(terminalreporter):
    # Reports carry the results, because under `-n` the claims are decided in other processes.
    records = {
        value["id"]: value
        for reports in terminalreporter.stats.values()
        for report in reports
        for name, value in getattr(report, "user_properties", [])
        if name == "result"
    }
    if records:
        terminalreporter.section("verdicts")
        for line, colour in table([records[id] for id in claims() if id in records]):
            terminalreporter.line(line, **({colour: True} if colour else {}))
