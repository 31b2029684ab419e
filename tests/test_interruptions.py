"""Ctrl-C stops the work and is never a verdict, and no worker outlives its parent."""

import contextlib
import ctypes
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
import z3

from roughcut.core.interruption import interruptible
from roughcut_proofs import deciding
from roughcut_proofs.claims.catalogue import claims
from roughcut_proofs.commands.selection import chosen

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="processes are found in /proc")

# Z3 would spend its whole minute on each of these. Each process notes that it has got there.
HARD_CLAIMS = """
import os, pathlib, z3
from roughcut_proofs.testing import assume, claim
from roughcut_spec.vocabulary import all_of

def noting(solver, check=z3.Solver.check):
    pathlib.Path(f"{os.getpid()}.pid").touch()
    return check(solver)

if os.environ.get("NOTE_CHECKS"):
    z3.SimpleSolver = z3.Solver  # Which would soon give up.
    z3.Solver.check = noting

def no_cubes(a: int, b: int, c: int):
    assume(all_of(a > 0, b > 0, c > 0))
    return a * a * a + b * b * b != c * c * c

claim("cubes")(no_cubes)
claim("cubes-again")(no_cubes)
"""
COMMAND = "from roughcut_proofs.cli import main; main()"
PATIENCE = 20  # Seconds, for a busy machine. Without being stopped, each run takes far longer.


@pytest.fixture(autouse=True)
def listening(in_a_scratch_folder):
    """A shell starts background jobs with Ctrl-C ignored."""
    Path("hard.py").write_text(HARD_CLAIMS)
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, earlier)


@contextlib.contextmanager
def running(program, *arguments, busy):
    """A process, once `busy` of it and its workers have left a note, and the ids of those."""
    environment = os.environ | {"NOTE_CHECKS": "1", "PYTHONPATH": os.pathsep.join(sys.path)}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-c", program, *arguments]
    with subprocess.Popen(command, env=environment, text=True, process_group=0, **pipes) as process:
        try:
            assert soon(lambda: len(list(Path().glob("*.pid"))) == busy, seconds=120)
            time.sleep(0.2)
            yield process, [int(note.stem) for note in Path().glob("*.pid")]
        finally:
            process.kill()


def soon(condition, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def is_running(pid):
    with contextlib.suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    return False


def assert_stopped(process, pids):
    output, errors = process.communicate(timeout=PATIENCE)
    assert (process.returncode, output) == (130, "")
    assert errors.strip() in ("", "Interrupted.")
    assert not any(map(is_running, pids))


@pytest.mark.parametrize(("jobs", "send"), [(1, os.kill), (2, os.killpg)])
def test_ctrl_c_inside_z3_leaves_the_earlier_page(jobs, send):
    Path("page.html").write_text("earlier")
    arguments = "report", "hard.py", "-o", "page.html", "--force", f"--jobs={jobs}"
    with running(COMMAND, *arguments, busy=jobs) as (process, pids):
        send(process.pid, signal.SIGINT)
        assert_stopped(process, pids)
    assert Path("page.html").read_text() == "earlier"


def test_ctrl_c_stops_scoring():
    os.mkfifo("slow.conll")
    with (
        running(COMMAND, "score", "slow.conll", busy=0) as (process, _),
        Path("slow.conll").open("w"),  # This returns once the command has opened it.
    ):
        process.send_signal(signal.SIGINT)
        assert_stopped(process, [])


def test_ctrl_c_while_the_command_is_imported():
    Path("click.py").write_text("import time; open('0.pid', 'w').close(); time.sleep(100)")
    with running(COMMAND, "--help", busy=1) as (process, _):
        process.send_signal(signal.SIGINT)
        assert_stopped(process, [])


def test_workers_that_let_no_thread_run_end_with_a_killed_parent():
    Path("stuck.py").write_text(
        "import os\n"
        "def work(size):\n"
        "    open(f'{os.getpid()}.pid', 'w').close()\n"
        "    return sum(range(size))\n"
    )
    program = (
        "import stuck; from roughcut_proofs.workers import in_parallel\n"
        "in_parallel(stuck.work, [10**11] * 2, jobs=2, description='')"
    )
    with running(program, busy=2) as (process, pids):
        process.kill()
        assert soon(lambda: not any(map(is_running, pids)))


STARTS_A_PROCESS = """
import pathlib, subprocess, time
def slow(reference, prediction):
    pathlib.Path(f"{subprocess.Popen(['sleep', '100']).pid}.pid").touch()
    time.sleep(100)
"""


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_a_check_that_is_stopped_leaves_nothing_behind(number, monkeypatch):
    Path("mine.py").write_text(STARTS_A_PROCESS)
    (scratch := Path("scratch").absolute()).mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    arguments = "check", "mine.py:slow", "--against=minerr", "--call-timeout=99", "--budget=99"
    with running(COMMAND, *arguments, busy=1) as (process, pids):
        assert list(scratch.iterdir())
        process.send_signal(number)
        assert soon(lambda: not any(map(is_running, pids)))
        if number != signal.SIGKILL:
            assert (process.wait(PATIENCE), list(scratch.iterdir())) == (128 + number, [])


@pytest.mark.parametrize(
    "line", ["certify bundle minerr-symmetric", "score tags.conll -o result.json"]
)
def test_termination_in_the_middle_of_writing_leaves_no_file(line):
    Path("tags.conll").write_text("Ada B-X B-X\n")
    program = (
        "import pathlib, signal; replace = pathlib.Path.replace\n"
        "pathlib.Path.replace = lambda draft, path: "
        "signal.raise_signal(15) if path.stem in ('manifest', 'result') else replace(draft, path)\n"
    )
    with running(program + COMMAND, *line.split(), busy=0) as (process, _):
        assert process.wait(120) == 143
    assert {each.name for each in Path().rglob("*") if each.is_file()} == {"hard.py", "tags.conll"}


def test_importing_the_command_leaves_the_callers_garbage_alone():
    program = "import gc, roughcut_proofs.cli; raise SystemExit(gc.get_freeze_count() > 1000)"
    with running(program, busy=0) as (process, _):
        assert process.wait(PATIENCE) == 0


def press():
    signal.raise_signal(signal.SIGINT)


def inside_del():
    type("Doomed", (), {"__del__": lambda _: press()})()


def inside_ctypes():
    converter = type("Converter", (), {"from_param": staticmethod(lambda _: press())})
    function = ctypes.CDLL(None).abs
    function.argtypes = [converter]
    function(1)


def swallowed():
    with contextlib.suppress(KeyboardInterrupt):
        press()


@pytest.mark.parametrize("interrupt", [press, inside_del, inside_ctypes, swallowed])
def test_ctrl_c_is_no_verdict_wherever_it_lands(monkeypatch, interrupt):
    monkeypatch.setattr(deciding, "survey", lambda *_, **__: interrupt() or 1 / 0)
    with pytest.raises(KeyboardInterrupt):
        deciding.decide(claims()["alpha-range"])
    monkeypatch.undo()
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler
    assert deciding.decide(claims()["alpha-range"]).verdict == "proved"


def test_ctrl_c_inside_z3_is_not_the_solver_giving_up(monkeypatch):
    check, reasons = z3.Solver.check, []

    def interrupted(solver):
        threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start()
        answer = check(solver)
        reasons.append(solver.reason_unknown())
        return answer

    monkeypatch.setattr(z3, "SimpleSolver", z3.Solver)
    monkeypatch.setattr(z3.Solver, "check", interrupted)
    with pytest.raises(KeyboardInterrupt):
        deciding.decide(*chosen(["hard.py", "cubes"]))
    assert soon(lambda: reasons), "Z3 was left running"


def test_a_lost_ctrl_c_comes_again_and_spares_the_clean_up():
    steps = []

    @interruptible()
    def work():
        try:
            inside_del()
            soon(lambda: False)
            steps.append("finished")
        finally:
            time.sleep(0.3)
            steps.append("cleaned up")

    with pytest.raises(KeyboardInterrupt):
        work()
    assert steps == ["cleaned up"]


def test_the_calling_programs_own_handler_is_left_in_place():
    presses = []
    signal.signal(signal.SIGINT, lambda *_: presses.append(1))
    with interruptible():
        press()
    assert presses == [1]
