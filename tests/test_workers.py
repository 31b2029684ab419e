"""Work on several cores gives what one core gives."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from roughcut import InputError
from roughcut_proofs.cli import main
from roughcut_proofs.workers import LostWorkerError, in_parallel

# Between them, these have every kind of input, shared lemmas and every verdict.
SHIPPED = [
    *("lemma-1-as-printed", "minerr-range", "segments-partition", "minerr-symmetric"),
    *("equation-8-upper", "alpha-range", "decision-range", "impl-validation"),
]
OWN_CLAIMS = """
from roughcut_proofs.testing import assume, claim
from roughcut_spec import minerr

print("loading")

@claim("never-negative", max_size=2, max_segments=1)
def never_negative(reference, prediction):
    return minerr(reference, prediction) >= 0

@claim("empty", max_size=2, max_segments=1)
def empty(reference):
    assume(reference.length < 0)
    return True

@claim("misnamed")
def misnamed(whatever):
    return whatever == 0
"""

pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")


def roughcut(*arguments):
    return CliRunner().invoke(main, arguments, prog_name="roughcut")


@pytest.mark.parametrize("command", [["prove", "--json"], ["report", "-o", "page.html"]])
def test_the_output_does_not_depend_on_the_number_of_jobs(command, capfd):
    Path("own.py").write_text(OWN_CLAIMS)
    outputs = []
    for jobs in "12":
        Path("page.html").write_text("")
        ids = ["empty", *SHIPPED, "never-negative", "misnamed"]
        result = roughcut(*command, "--jobs", jobs, "own.py", *ids)
        assert result.exit_code == 1
        problems = result.stderr.removeprefix("loading\n")
        outputs.append((result.stdout, problems, Path("page.html").read_text()))
    assert outputs[0] == outputs[1]
    assert "never-negative" in "".join(outputs[0])
    assert "loading" not in "".join(capfd.readouterr())


def test_a_file_that_changes_before_the_workers_read_it_is_refused():
    edit = "import os; os.getppid() == {} and open(__file__, 'a').write('\\n')"
    Path("own.py").write_text(OWN_CLAIMS + edit.format(os.getpid()))
    result = roughcut("prove", "--jobs=2", "own.py")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "changed while it was being loaded" in result.stderr


def test_a_script_needs_no_guard_and_its_neighbours_hide_no_module():
    Path("claims").mkdir()
    Path("claims/own.py").write_text(OWN_CLAIMS)
    Path("claims/fractions.py").write_text("raise SystemExit('the wrong module')")
    Path("script.py").write_text(
        "from roughcut_proofs.cli import main\n"
        "print('started', flush=True)\n"
        "main(['prove', '-j2', 'claims/own.py', 'never-negative', 'alpha-range'])"
    )
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    output = subprocess.check_output([sys.executable, "script.py"], env=environment, text=True)
    assert output.count("started") == 1
    assert output.endswith("1 proved, 1 bounded: all as expected\n")


def test_answers_keep_the_order_of_the_work():
    work = ["__import__('time').sleep(0.5) or 0", "print('noise') or 1", "2", "3"]
    assert in_parallel(eval, work, jobs=2, description="") == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("statement", "error", "message"),
    [
        ("import os; os._exit(7)", LostWorkerError, "status 7"),
        ("1 / 0", LostWorkerError, "status 1 "),
        ("import roughcut; raise roughcut.InputError('bad')", InputError, "bad"),
        ("raise MemoryError", MemoryError, None),
    ],
)
def test_a_worker_that_fails_stops_the_others(statement, error, message):
    with pytest.raises(error, match=message):
        in_parallel(exec, ["import time; time.sleep(600)", statement], jobs=2, description="")
