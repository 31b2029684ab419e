"""`roughcut check` and `roughcut audit` on users' files: exit statuses, messages and JSON."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from roughcut import InputError
from roughcut_proofs.checking.loading import load_function
from roughcut_proofs.cli import main

RIGHT = (Path(__file__).parent / "trap_helpers.py").read_text(encoding="utf-8")
SMALL = ["--max-tokens=3", "--max-segments=1", "--budget=600", "--call-timeout=60"]


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def written(name, source):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(source, encoding="utf-8")

    return written


def roughcut(*arguments):
    return CliRunner().invoke(main, [*arguments, *SMALL[: 4 - ("--budget=1e-9" in arguments) * 2]])


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], capture_output=True, text=True, check=False)


def test_json_is_clean_whatever_the_code_prints(write):
    noisy = "import os\nprint('hello')\ndef f(r, p):\n    os.write(1, b'{')\n    return right(r, p)"
    write("mine.py", RIGHT + noisy)
    command = "from roughcut_proofs.cli import main; main()"
    done = python("-c", command, "check", "mine:f", "--against=minerr", "--json", *SMALL)
    data = json.loads(done.stdout)
    assert (done.returncode, data["verdict"], data["scope"]["max_tokens"]) == (0, "bounded", 3)
    assert "hello" in done.stderr


def test_a_pasted_test_fails_and_then_passes(write):
    write("pack/__init__.py", "from .mine import score")
    source = RIGHT + "score = lambda r, p: right(r, p) // ({})"
    write("pack/mine.py", source.format("len(p) != 3"))
    result = roughcut("check", "pack/mine.py:score", "--against=minerr")
    assert result.exit_code == 1
    assert len(list(Path(".roughcut/counterexamples").iterdir())) == 1
    pasted = [line[2:] for line in result.stdout.split("paste:\n\n")[1].splitlines()]
    write("pasted.py", "\n".join([*pasted, "test_score_on_2_tokens()"]))
    assert "AssertionError: REFUTED" in python("-B", "pasted.py").stderr
    write("pack/mine.py", source.format("1"))
    assert python("-B", "pasted.py").returncode == 0


def test_the_end_of_the_interpreter_is_a_finding(write):
    write("mine.py", RIGHT + "import os\nf = lambda r, p: os._exit(0) if r[-1] > 1 else 0")
    result = roughcut("check", "mine.py:f", "--against=minerr", "--json", "--no-store")
    found = json.loads(result.stdout)["counterexample"]
    assert (result.exit_code, found["fault"], found["size"]) == (1, "crash", 2)
    assert not Path(".roughcut").exists()


ENDLESS_IN_C = "sum(range(10**13))"


def test_a_call_into_c_is_stopped_at_the_budget(write):
    write("mine.py", f"f = lambda r, p: {ENDLESS_IN_C}")
    arguments = ["check", "mine.py:f", "--against=minerr", "--budget=0.5", "--call-timeout=600"]
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 3
    assert "on an input of size 1, it was still running after 2" in result.stdout


def test_an_audit_goes_on_after_a_call_that_never_returns(write):
    write("mine.py", RIGHT + f"f = lambda r, p: {ENDLESS_IN_C} if r[-1] > 2 else right(r, p)")
    limits = ["--budget=600", "--call-timeout=0.2", "--max-segments=0", "--direction=error"]
    result = CliRunner().invoke(main, ["audit", "mine.py:f", "--json", *limits])
    rows = {row["id"]: row for row in json.loads(result.stdout)["properties"]}
    assert rows["total"]["counterexample"]["fault"] == "does not return"
    assert rows["not-negative"]["scope"]["description"] == "up to 2 tokens; where it gives a number"


@pytest.mark.skipif(sys.platform == "win32", reason="it takes a signal of Unix")
def test_a_worker_killed_on_a_large_input_keeps_what_was_shown(write):
    killed = "os.kill(os.getpid(), 9) if r[-1] > 10**6 else right(r, p)"
    write("mine.py", RIGHT + f"import os\nf = lambda r, p: {killed}")
    data = json.loads(roughcut("check", "mine.py:f", "--against=minerr", "--json").stdout)
    assert (data["verdict"], data["scope"]["max_tokens"]) == ("bounded", 3)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a call into C has to return first")
def test_no_worker_outlives_a_killed_command(write):
    write("mine.py", f"def f(r, p):\n    print('called', flush=True)\n    return {ENDLESS_IN_C}")
    command = [sys.executable, "-c", "from roughcut_proofs.cli import main; main()"]
    arguments = ["check", "mine.py:f", "--against=minerr", *SMALL]
    with subprocess.Popen([*command, *arguments], stderr=subprocess.PIPE) as running:
        assert running.stderr.readline() == b"called\n"
        running.kill()
        running.communicate(timeout=60)  # It ends when no process holds standard error open.


def test_a_file_that_ends_its_process_while_it_is_imported(write):
    write("mine.py", "import os\nos._exit(7)")
    result = roughcut("check", "mine.py:f", "--against=minerr")
    assert result.exit_code == 2
    assert "ended its process with status 7" in result.stderr


def test_nothing_shown_is_status_3(write):
    write("mine.py", RIGHT)
    assert roughcut("check", "mine.py:right", "--against=minerr", "--budget=1e-9").exit_code == 3
    assert roughcut("audit", "mine.py:right", "--budget=1e-9").exit_code == 3


@pytest.mark.parametrize(
    ("source", "folder", "status"),
    [
        ("from core import f", "", 1),
        ("from shared.core import f", "shared/", 1),
        ("def f(r, p):\n    import core\n    return core.f(r, p)", "", 3),
    ],
)
def test_two_checkouts_do_not_share_their_helpers(source, folder, status, write):
    for version, value in {"old": 0, "new": 1}.items():
        write(f"{version}/mine.py", source)
        write(f"{version}/{folder}core.py", f"def f(r, p):\n    return {value}")
    assert roughcut("check", "new/mine.py:f", "--against=old/mine.py:f").exit_code == status


@pytest.mark.parametrize(
    ("source", "address", "words"),
    [
        ("", "absent.py:f", "absent.py: no such file"),
        ("", "folder/absent:f", "folder/absent: no such file"),
        ("", "absent_module:f", "No module named 'absent_module'"),
        ("", "mine.py", "must have the form"),
        ("def score(r, p): ...", "mine.py:scor", "has no function scor; did you mean score"),
        ("f = 3", "mine.py:f", "not a function"),
        ("\nimport absent_module", "mine.py:f", "line 2: importing it failed with ModuleNotFound"),
        ("def f(:", "mine.py:f", r"SyntaxError.*line 1"),
        ("raise ValueError('one\\ntwo')", "mine.py:f", "ValueError: one two"),
        ("raise SystemExit", "mine.py:f", "SystemExit"),
    ],
)
def test_a_function_that_cannot_be_loaded(source, address, words, write):
    write("mine.py", source)
    with pytest.raises(InputError, match=words):
        load_function(address)


@pytest.mark.parametrize(
    "arguments",
    [
        ["check", "absent.py:f", "--against=minerr"],
        ["check", "mine.py:f", "--against=minerr", "--json"],
        ["check", "mine.py:f", "--against=minerr", "--tolerance=-1"],
        ["audit", "mine.py:f"],
    ],
)
def test_bad_usage_is_one_line_and_status_2(arguments, write):
    write("mine.py", "def f(only): ...")
    result = roughcut(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert [line[:7] for line in result.stderr.splitlines()] == ["error: "]
