from functools import cache

import pytest
from differences import RELEASES
from observing import lay_out


@pytest.fixture(scope="session")
def inputs_of(tmp_path_factory):
    @cache
    def folder(release):
        made = tmp_path_factory.mktemp("release")
        lay_out(RELEASES[release]["files"], made)
        return made

    return folder


@pytest.fixture
def among_inputs(release, inputs_of, monkeypatch):
    monkeypatch.chdir(inputs_of(release))
