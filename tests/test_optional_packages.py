"""numba and numpy are loaded late and may be missing. Each test needs a fresh interpreter."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import roughcut
from roughcut.scoring.signature import RELEASE

# Every predicted segment of three tokens has two in one reference segment and one in another.
SCORE_A_LARGE_PAIR = """
import roughcut.measures.pair
roughcut.measures.pair.COMPILE_FROM = 100_000
reference, prediction = list(range(0, 150_001, 2)), list(range(0, 150_001, 3))
labels = range(len(reference) - 1)
print(
    roughcut.minerr(reference, prediction),
    roughcut.minerrc(roughcut.Segmentation(reference), prediction),
    roughcut.min_labelling_error(reference, prediction, labels),
    roughcut.best_labelling(reference, prediction, labels)[-1],
    roughcut.measures.pair.fastest_pair(reference, prediction).is_compiled,
)
"""
SCORES = "50000 50000 100/3 74999"


def run(code, *, first_on_path=(), options=(), **environment):
    folders = [*first_on_path, Path(roughcut.__file__).parents[1]]
    environment["PYTHONPATH"] = os.pathsep.join(map(str, folders))
    done = subprocess.run(
        [sys.executable, *options, "-c", code],
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.strip(), done.stderr


def test_importing_and_scoring_a_sentence_load_nothing_heavy():
    output, _ = run(
        "import sys, roughcut; roughcut.minerr([0, 1, 2], [0, 2]); print(*sys.modules)",
    )
    loaded = set(output.split())
    assert "roughcut" in loaded
    assert not loaded & {"z3", "numba", "numpy", "roughcut_spec", "roughcut_proofs"}


def test_scoring_a_file_loads_only_what_its_format_needs():
    output, _ = run(
        "import sys, roughcut; roughcut.score('tests/examples/arguments.conll');print(*sys.modules)"
    )
    unneeded = {"numpy", "xopen", "importlib.metadata", "roughcut.alignment", "roughcut.ambiguity"}
    assert not unneeded & set(output.split())


def test_the_signature_names_this_release():
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
    assert RELEASE == project["project"]["version"]


def test_an_array_that_would_not_repay_it_does_not_load_numba():
    output, _ = run(
        "import sys, numpy, roughcut;"
        "print(roughcut.minerr(numpy.arange(300_001), [0, 300_000]), 'numba' in sys.modules)"
    )
    assert output == "299999 False"


def test_large_input_is_compiled_and_nothing_is_cached_on_disk(tmp_path):
    pytest.importorskip("numba")
    assert run(SCORE_A_LARGE_PAIR, NUMBA_CACHE_DIR=str(tmp_path)) == (f"{SCORES} True", "")
    assert not list(tmp_path.iterdir())


def test_the_standard_library_is_enough():
    assert run(SCORE_A_LARGE_PAIR, options=["-S"]) == (f"{SCORES} False", "")


@pytest.mark.parametrize(
    "source", ["raise ImportError('needs another NumPy')", "raise OSError", "import no_llvmlite"]
)
def test_a_broken_numba_costs_one_warning(tmp_path, source):
    (tmp_path / "numba.py").write_text(source)
    output, warnings = run(SCORE_A_LARGE_PAIR, first_on_path=[tmp_path], options=["-Walways"])
    assert output == f"{SCORES} False"
    assert warnings.count("RuntimeWarning: numba is installed but failed to import") == 1


@pytest.mark.parametrize("command", ["train a -o b", "predict a b -o c", "experiment --ukp a -o b"])
def test_without_torch_a_training_command_names_the_extra(command):
    output, message = run(
        "import sys; sys.modules['torch'] = None\n"
        f"from roughcut.commands.training import {command.split()[0]} as command\n"
        f"try: command({command.split()[1:]})\n"
        "except SystemExit as stop: print(stop.code)"
    )
    assert output == "2"
    assert message == (
        'Error: training needs torch: in a clone of roughcut, run pip install ".[train]"\n'
    )
