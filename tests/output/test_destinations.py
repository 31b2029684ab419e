"""No output replaces an input, and a failure of the system is one line with status 2."""

import csv
import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import roughcut
from roughcut.output.figure import draw
from roughcut.output.terminal import as_terminal
from roughcut_proofs.cli import main

ROOT = Path(__file__).parents[2]
BRAT = "score brat/reference brat/prediction"
AMBIGUOUS = "score ambiguous.conll --alternatives |"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full and a shell")


@pytest.fixture(autouse=True)
def among_examples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "tests" / "examples", tmp_path / "examples"))


def run(line):
    return CliRunner().invoke(main, line.split(), catch_exceptions=False)


def run_in_shell(line, *, stdout=subprocess.PIPE, **environment):
    path = os.pathsep.join(str(ROOT / package) for package in ("spec", "impl", "proofs"))
    program = f"{sys.executable} -c 'from roughcut_proofs.cli import main; main()'"
    return subprocess.run(
        line.replace("roughcut", program),
        shell=True,
        stdout=stdout,
        stderr=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": path} | environment,
    )


def assert_refused(line, kept, cause="this is an input"):
    before = Path(kept).read_bytes()
    result = run(line)
    assert (result.exit_code, Path(kept).read_bytes()) == (2, before)
    assert cause in result.stderr


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("score arguments.conll -o", "brat/../arguments.conll"),
        (f"{BRAT} -o", "brat/prediction/move.ann"),
        (f"{BRAT} -o", "brat/reference/trams.txt"),
        ("merge reports-1/tags.json -o", "reports-1/tags.json"),
    ],
)
@pytest.mark.parametrize("link", [None, os.symlink, os.link])
def test_an_input_is_never_replaced(line, kept, link):
    if link:
        link(kept, "other")
    # A hard link to a file in a folder is just a file of the user's: replacing it spares the other.
    if link is os.link and line.startswith(BRAT):
        return assert_refused(f"{line} other", kept, "left alone")
    for force in "", "--force":
        assert_refused(f"{line} {'other' if link else kept} {force}", kept)
    return None


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("score names.conll -o names-bold.conll names-shy.conll", "names-bold.conll"),
        ("score tags.jsonl --errors spans-prediction.jsonl", "spans-prediction.jsonl"),
        ("score tags.jsonl --errors a.csv", "a.csv"),
        ("score tags.jsonl --plot a.pdf", "a.pdf"),
        ("score brat/reference/move.ann brat/prediction/move.ann -o brat/reference/move.txt", ""),
        ("merge -o reports-1/tags.json reports-1/brat.json", "reports-1/tags.json"),
        ("report my_claims.py at-most-half -o my_claims.py", ""),
        ("properties --only pk -o my_claims.py", ""),
    ],
)
def test_a_file_of_the_users_is_replaced_only_by_force(line, kept):
    Path("a.csv").write_text("token,tag\nAda,B-PER\n")
    Path("a.pdf").write_text("%PDF-1.4 a paper that cites roughcut")
    kept = Path(kept or line.split()[-1])
    assert_refused(line, kept, "--force")
    if not line.startswith("properties"):  # It would prove a whole column.
        before = kept.read_bytes()
        assert run(f"{line} --force").exit_code == 0
        assert kept.read_bytes() != before


@pytest.mark.parametrize("systems", ["names-bold.conll", "names-bold.conll names-shy.conll"])
@pytest.mark.parametrize(
    "output",
    [
        *("-o a.txt", "-o a.json", "-o a.csv", "-o a.tex", "--details -o a.tex"),
        *("--errors a.csv", "--errors a.jsonl", "--errors a.html"),
    ],
)
def test_a_command_replaces_its_own_output(systems, output):
    for _ in range(2):
        assert run(f"score names.conll {systems} {output}").exit_code == 0


@pytest.mark.parametrize(
    "line",
    [
        *(f"score names.conll names-bold.conll --plot a.{each}" for each in ("png", "svg", "pdf")),
        "merge reports-1/systems.json copy.json -o all.json",
        "merge reports-1/tags.json -o all.csv",
        "merge reports-1/tags.json -o all.json",
        "report minerr-symmetric -o page.html",
    ],
)
def test_so_do_the_others(line):
    shutil.copy("reports-1/systems.json", "copy.json")
    for _ in range(2):
        assert run(line).exit_code == 0


@pytest.mark.parametrize("form", ["", "--csv", "--latex", "--latex --details"])
def test_every_task_s_report_is_known_as_ours(form):
    systems = [Path(f"reports-1/{name}.json").read_text() for name in ("tags", "aligned")]
    unequal = {"systems": list(map(json.loads, systems))}
    for report in Path("reports-1").iterdir():
        assert run(f"merge {report} {form} -o result").exit_code == 0
    Path("result").write_text(as_terminal(unequal), "utf-8")  # Its title gives no size.
    assert run(f"score tags.jsonl {form} -o result").exit_code == 0


def test_an_output_of_another_kind_is_left_alone_and_so_is_a_paper_that_quotes_one():
    run("score tags.jsonl -o a.csv")
    assert_refused("score tags.jsonl --errors a.csv", "a.csv", "not a list of errors")
    run("score tags.jsonl --errors e.csv")
    Path("e.csv").write_text(Path("e.csv").read_text().replace("\n", ",my note\n"))
    assert_refused("score tags.jsonl --errors e.csv", "e.csv", "not a list of errors")
    table = run("score names.conll names-bold.conll names-shy.conll --latex").stdout
    for text in f"\\section{{Results}}\n{table}", f"{table}As the table shows\n":
        Path("paper.tex").write_text(text)
        assert_refused("score tags.jsonl -o paper.tex", "paper.tex", "not a report")


@on_linux
@pytest.mark.parametrize("stream", ["/dev/stdout >>", "/dev/fd/3 3>>", "/proc/self/fd/2 2>>"])
def test_a_stream_goes_on_from_where_it_is(stream):
    Path("log").write_text("earlier\n")
    assert run_in_shell(f"roughcut score tags.jsonl --csv -o {stream} log").returncode == 0
    assert Path("log").read_text().startswith("earlier\nsystem,section,")


@on_linux
@pytest.mark.parametrize("form", ["--csv", "--json"])
def test_unbuffered_output_is_not_cut_short_unnoticed(form):
    line = f"ulimit -f 1; roughcut score arguments.conll {form} > result"
    result = run_in_shell(line, PYTHONUNBUFFERED="1")
    assert (result.returncode, b"cannot be written" in result.stderr) == (2, True)


def test_nor_by_a_figure_or_a_resolution():
    Path("figure.svg").symlink_to("brat/reference/move.txt")
    assert_refused(f"{BRAT} --plot figure.svg", "figure.svg")
    shutil.copy("ambiguous.conll", "f1-best.conll")
    assert_refused("score f1-best.conll --alternatives | --resolutions .", "f1-best.conll")


@on_linux
def test_nor_is_standard_input():
    result = run_in_shell("roughcut score - -o arguments.conll < arguments.conll")
    assert (result.returncode, b"this is an input" in result.stderr) == (2, True)


def test_earlier_results_are_replaced_even_inside_an_input_folder():
    for line in [f"{BRAT} -o brat/prediction/scores.csv", f"{AMBIGUOUS} --resolutions out"] * 2:
        assert run(line).exit_code == 0


def test_the_figure_and_the_result_need_a_file_each():
    assert "would replace" in run("score arguments.conll -o a.svg --plot ./a.svg").stderr


def test_the_result_does_not_replace_a_resolution_of_the_same_run():
    run(f"{AMBIGUOUS} --resolutions out")
    resolution = Path("out/f1-best.conll").read_text()
    result = run(f"{AMBIGUOUS} --resolutions out -o out/../out/f1-best.conll --force")
    assert (result.exit_code, "would replace a resolution" in result.stderr) == (2, True)
    assert Path("out/f1-best.conll").read_text() == resolution


@pytest.mark.parametrize("line", ["score arguments.conll -o", "report lemma-1 -o"])
def test_a_read_only_file_is_left_alone(line):
    Path("old").write_text("kept")
    Path("old").chmod(0o444)
    assert_refused(f"{line} old", "old", "read-only")


@on_linux
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_file_keeps_its_mode_and_a_link_stays_a_link(mode):
    Path("old").touch()
    Path("old").chmod(mode)
    Path("link").symlink_to("old")
    run("score arguments.conll -o link")
    assert (Path("old").stat().st_mode & 0o777, Path("link").is_symlink()) == (mode, True)
    assert "MINERR" in Path("old").read_text()


@on_linux
@pytest.mark.parametrize(
    "line",
    [
        "roughcut score arguments.conll > /dev/full",
        "roughcut score arguments.conll -o /dev/full",
        "roughcut merge reports-1/tags.json --csv >&-",
        "roughcut prove minerr-symmetric > /dev/full",
        "roughcut --help > /dev/full",
        "ulimit -f 1; roughcut score arguments.conll -o tags.jsonl --force",
    ],
)
def test_output_that_cannot_be_written(line):
    result = run_in_shell(line)
    (message,) = result.stderr.splitlines()
    assert (result.returncode, b"cannot be written" in message) == (2, True)
    assert Path("tags.jsonl").read_text().startswith('{"tokens"')
    assert not list(Path().glob(".*"))


@on_linux
def test_a_pipe_that_nobody_reads():
    reading, writing = os.pipe()
    os.close(reading)
    result = run_in_shell("roughcut score arguments.conll", stdout=writing)
    os.close(writing)
    assert (result.returncode, len(result.stderr.splitlines())) == (2, 1)


@on_linux
def test_a_closed_standard_output_does_not_matter_if_it_is_not_used():
    assert run_in_shell("roughcut score arguments.conll -o result >&-").returncode == 0


@on_linux
def test_a_closed_standard_error_only_silences_warnings():
    Path("a").write_text("a I-地 B-地\nb O O\n", encoding="utf-8")
    result = run_in_shell("roughcut score a 2>&-")
    assert (result.returncode, b"MINERR" in result.stdout) == (0, True)
    assert run_in_shell("roughcut score missing 2>&-").returncode == 2


@on_linux
@pytest.mark.parametrize("command", ["score missing", "score --no-such-flag", "prove no-such"])
def test_an_error_that_cannot_be_shown_keeps_its_status(command):
    assert run_in_shell(f"roughcut {command} 2> /dev/full").returncode == 2


@on_linux
def test_a_closed_standard_input_cannot_be_read():
    result = run_in_shell("roughcut score - <&-")
    assert result.returncode == 2
    assert result.stderr == b"Error: <stdin>: cannot be read: Bad file descriptor\n"


def test_lack_of_memory(monkeypatch):
    monkeypatch.setattr("roughcut.files.source.partial", lambda *_, **__: bytearray(1 << 60))
    result = run("score arguments.conll")
    assert (result.exit_code, result.stderr) == (2, "Error: there is not enough memory\n")


@on_linux
def test_redirected_csv_is_utf_8_whatever_the_code_page():
    Path("a").write_text("a B-地 B-地\nb O O\n", encoding="utf-8")
    printed = run_in_shell("roughcut score a --csv", PYTHONIOENCODING="cp1252").stdout
    assert "地" in {row["label"] for row in csv.DictReader(io.StringIO(printed.decode()))}


def test_a_figure_can_be_named_by_a_string():
    draw(roughcut.score("arguments.conll").to_dict(), "figure.svg")
    assert "<svg" in Path("figure.svg").read_text(encoding="utf-8")
