import runpy
from itertools import count

import pytest


@pytest.fixture
def load(tmp_path):
    """A function from source text. It comes from a real file, since its source is read."""
    numbers = count()

    def from_source(source, name="program"):
        path = tmp_path / f"program_{next(numbers)}.py"
        path.write_text(source)
        return runpy.run_path(str(path))[name]

    return from_source
