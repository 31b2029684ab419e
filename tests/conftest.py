"""Shared set-up. Hypothesis is seeded and quick, unless `--hypothesis-profile=long` is given."""

import math
import os
import shutil
import signal
import textwrap
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# No deadline and no check on speed: a busy machine must not fail a test.
settings.register_profile(
    "quick",
    max_examples=100,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile(
    "long", settings.get_profile("quick"), max_examples=5_000, derandomize=False, print_blob=True
)


def pytest_configure(config):
    # A shell's background job starts with Ctrl-C ignored, and some tests press it.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    config.addinivalue_line("filterwarnings", "ignore::roughcut.ScoringWarning")
    settings.load_profile(config.getoption("--hypothesis-profile") or "quick")


@pytest.fixture(scope="module", params=["plain", "compiled"])
def sweep_path(request):
    """Send input of any size down one path, so that small cases can test the compiled one."""
    if request.param == "compiled":
        pytest.importorskip("numba")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            "roughcut.measures.pair.COMPILE_FROM", 0 if request.param == "compiled" else math.inf
        )
        yield request.param


@pytest.fixture
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def corpora():
    """The folder of public corpora, which are not shipped."""
    if not os.environ.get("ROUGHCUT_CORPORA"):
        pytest.skip("ROUGHCUT_CORPORA is not set to the folder of public corpora")
    return Path(os.environ["ROUGHCUT_CORPORA"])


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    found = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    if not (path := next(found, None)):
        pytest.skip("no Chromium is on PATH")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-quic"])


@pytest.fixture
def own_claim(tmp_path):
    """Declares a user's claim from its source, in a file of its own."""
    from roughcut_proofs.checking.own_claims import claims_in

    def declare(body, name="own"):
        path = tmp_path / f"{name}.py"
        imports = "from roughcut_proofs.testing import *\nfrom roughcut_spec import *\n"
        vocabulary = "from roughcut_spec.vocabulary import *\n"
        path.write_text(imports + vocabulary + textwrap.dedent(body), encoding="utf-8")
        return claims_in(str(path))[0]

    return declare
