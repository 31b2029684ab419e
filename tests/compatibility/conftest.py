from functools import cache

import pytest
from recordings import lay_out


@pytest.fixture(scope="session")
def folder_of(tmp_path_factory):
    @cache
    def folder(release):
        lay_out(release, made := tmp_path_factory.mktemp("release"))
        return made

    return folder


@pytest.fixture
def among_its_files(release, folder_of, monkeypatch):
    monkeypatch.chdir(folder_of(release))
