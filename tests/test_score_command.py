"""`roughcut score` from end to end: the clean file's result, or one located message."""

import gzip
import json
import os
import re
from importlib.metadata import version
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from roughcut.cli import score
from roughcut.text_files import LONGEST_LINE

EXAMPLE = Path(__file__).parent / "examples" / "arguments.conll"
CLEAN = EXAMPLE.read_text(encoding="utf-8")
REFERENCE = re.sub(r"(?m) \S+$", "", CLEAN)
PREDICTION = re.sub(r"(?m) \S+( \S+)$", r"\1", CLEAN)

# Sentence by sentence: MINERR 4 + 0 + 1, reversed 0 + 2 + 1, MINERRC 4 + 2 + 1.
FIGURES = (19, 5, 3, 7)


def run(*paths):
    return CliRunner().invoke(score, [*map(str, paths), "--json"], catch_exceptions=False)


def figures(result):
    assert result.exit_code == 0, result.stderr
    report = json.loads(result.stdout)
    errors = report["segmentation"]
    return report["tokens"], errors["minerr"], errors["minerr_reversed"], errors["minerrc"]


def refusal(result):
    assert (result.exit_code, result.stdout) == (2, "")
    (message,) = result.stderr.splitlines()
    assert message.isprintable()
    return message.removeprefix("Error: ")


@pytest.fixture
def run_on(tmp_path, monkeypatch):
    """Score the given contents, saved as the files `a` and `b`."""
    monkeypatch.chdir(tmp_path)

    def save_and_run(*contents):
        names = "ab"[: len(contents)]
        for name, content in zip(names, contents, strict=True):
            Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return run(*names)

    return save_and_run


def test_the_json_of_the_example():
    result = run(EXAMPLE)
    assert (result.exit_code, result.stderr) == (0, "")
    assert json.loads(result.stdout) == {
        "format_version": 1,
        "tokens": 19,
        "segmentation": {"minerr": 5, "minerr_reversed": 3, "minerrc": 7},
        "repairs": {"policy": "conlleval", "reference": 0, "prediction": 0},
        "signature": f"roughcut:{version('roughcut')}|format:conll|repair:conlleval",
    }


def test_the_docs_show_the_real_output():
    page = (Path(__file__).parents[1] / "docs" / "scoring.md").read_text(encoding="utf-8")
    assert f"\n{CliRunner().invoke(score, [str(EXAMPLE)]).stdout}```" in page
    assert f"\n{run(EXAMPLE).stdout}```" in page


SAVED = {
    "as it is": lambda text: text,
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    **{
        codec: lambda text, codec=codec: f"\ufeff{text}".replace("\n", "\r\n").encode(codec)
        for codec in ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
    },
    "joined files with marks": lambda text: text.replace("\n\n", "\n\n\ufeff-DOCSTART- O\n"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "CR CR LF": lambda text: text.replace("\n", "\r\r\n"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "padding": lambda text: text.replace(" ", " \t ").replace("\n", " \n\t"),
    "extra blank lines": lambda text: "\n\n" + text.replace("\n\n", "\n\n\n\n") + "\n\n",
    "no final newline": lambda text: text.rstrip(),
    "document markers": lambda text: "-DOCSTART- -X- -X- O\n\n" + text,
    "markers for blank lines": lambda text: text.replace("\n\n", "\n-DOCSTART- O O\n"),
    "conlleval's boundaries": lambda text: text.replace("\n\n", "\n-X- O O\n"),
    "another column": lambda text: re.sub(r"(?m)^(\S+)", r"\1 NN", text),
    "no tokens": lambda text: re.sub(r"(?m)^\S+ ", "", text),
}


@pytest.mark.parametrize("form", SAVED)
def test_any_way_of_saving_gives_the_clean_result(run_on, form):
    save = SAVED[form]
    for files in [save(CLEAN)], [save(REFERENCE), PREDICTION], [REFERENCE, save(PREDICTION)]:
        result = run_on(*files)
        assert (figures(result), result.stderr) == (FIGURES, "")


@pytest.mark.parametrize("replaced", ["Cities", "crack"])
@pytest.mark.parametrize("token", ["#", "#go", "\xa0", "1\xa0000", "\u2028", "\x85", "\ufffd", "|"])
def test_an_odd_token_is_a_token(run_on, replaced, token):
    assert figures(run_on(CLEAN.replace(replaced, token))) == FIGURES


def test_a_byte_order_mark_that_fills_a_column_is_a_token(run_on):
    assert figures(run_on(CLEAN.replace("crack", "\ufeff"))) == FIGURES


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("a U-X B-X\nb U-X L-X", (2, 1, 0, 1)),
        ("a B-X B-X\nb I-X I-X\nc O I-X\nd B-X I-X\ne I-X I-X", (5, 3, 0, 3)),
        ("a O O\nb O O\n\nc O B-X\nd O I-X", (4, 0, 0, 0)),
    ],
    ids=["unit spans", "a gap is a segment", "a sentence end is a cut"],
)
def test_the_rule_from_tags_to_segments(run_on, content, expected):
    assert figures(run_on(content)) == expected


REFUSED = [
    ([""], "a: the file is empty"),
    (["\ufeff\n-DOCSTART- O O\n\n"], "a: the file is empty"),
    (["a O", ""], "b: the file is empty"),
    ([gzip.compress(CLEAN.encode())], "a:1: this is a gzip file"),
    ([b"\x7fELF\x02\x00\x00"], "a:1: a zero byte"),
    ([CLEAN.encode("utf-16-le")], "a:1: a zero byte.*UTF-16 without"),
    ([b"a O O\n" * 5000 + b"caf\xe9 O O\n"], "a:5001: bytes that are not valid UTF-8"),
    (["a O O\nb O O".encode("utf-16")[:-1]], "a:2: bytes that are not valid UTF-16"),
    (["a O O\n" + "b" * LONGEST_LINE + " O O"], "a:2: the line is longer than"),
    (["a O O O\n\nb O O"], "a:3: 3 columns in 'b O O', but line 1 has 4;"),
    (["a\tO\tO\nNew York\tB-X\tB-X"], "a:2: 4 columns.*hold a space"),
    (["a\tO\tO\nb\tO\t"], "a:2: 2 columns.*be empty"),
    (['"a"\t"O"\t"B-X"'], "a:1: .*without quotation marks"),
    (["a B-X B-X 0.98"], "a:1: '0.98' is not O.*tags must come last"),
    (["token gold guess\n" + CLEAN], "a:1: 'gold' is not O or a prefix tag.*header"),
    (["# sent_id = 1\n" + CLEAN], "a:1: .*Comments are not supported"),
    ([CLEAN + "\n# sent_id = 4\n"], "a:23: .*Comments are not supported"),
    ([CLEAN.replace(" ", ",")], "a:1: only 1 column.*separated by spaces or tabs"),
    (['{"tags": ["O", "O"]}'], "a:1: .*looks like JSON"),
    ([REFERENCE], "a:1: 'Cities' is not O.*give both files"),
    (["a O O\nb NP-B NP-B"], "a:2: 'NP-B' looks like a suffix tag"),
    (["a NN NN\nb VB RB"], "a:1: 'NN' is not O.*plain labels"),
    (["a O O\nb O 0"], "a:2: '0' is not O"),
    (["a O O\nb B B"], "a:2: 'B' has no type"),
    (["a O O\nb B-X B-"], "a:2: 'B-' has no type"),
    (["a B-V", "a B-V|B-N"], r"b:1: 'B-V\|B-N' looks like several tags"),
    (["a O O\nb B-X B-X+B-Y"], "a:2: .* looks like several tags"),
    (["a B-X B-X\nb I-X I-X\xa0"], r"a:2: 'I-X\\xa0' holds an invisible character"),
    (["a O \x1b[2J"], r"a:1: '\\x1b\[2J' holds an invisible character"),
    (["a O\n\nb O", "a O\n"], "b:1: the tokens end here, but another sentence starts at a:3"),
    (["a O\n", "a O\n\nb O"], "a:1: the tokens end here, but another sentence starts at b:3"),
    (["a O\nb O\nc O", "\na O\nc O"], "b:3: out of step with a:2: .* 2 in the prediction and 3"),
    (["a O\nb O\n\nc O", "a O\n\nb O\nc O"], "b:2: out of step with a:2"),
]


@pytest.mark.parametrize(("contents", "message"), REFUSED, ids=[case[1] for case in REFUSED])
def test_what_cannot_be_read_gets_one_located_message(run_on, contents, message):
    assert re.match(message, refusal(run_on(*contents)))


@pytest.mark.parametrize("name", ["missing", ".", "escape\x1b[2J"])
def test_a_file_that_cannot_be_opened(tmp_path, name):
    assert ": cannot be read: " in refusal(run(tmp_path / name))


@pytest.mark.parametrize(
    ("contents", "warning"),
    [
        (["a O O\nb B-X I-X\nc I-X I-X"], "a:2: the prediction has 1 span opened by I-.*conlleval"),
        (["a B-X\nb B-X\nc S-X", "O\nO\nO"], "a:1: the reference has 2 spans without an opening"),
        (["a O\nb O\nc O", "a O\nx O\ny O"], "b:2: the token differs .* 2 of 3 places"),
        (["a O O\n\nb O O"], "a: every sentence has one token"),
        (["EU NNP B-NP B-ORG"], "a: the last two columns have no type in common"),
        (["a S-B O\nb S-I O"], "a: the reference's only types are B, I, .* suffix tags"),
    ],
)
def test_what_is_doubtful_is_scored_with_a_warning(run_on, contents, warning):
    result = run_on(*contents)
    assert figures(result)[0] == len([line for line in contents[0].split("\n") if line])
    assert re.fullmatch(f"Warning: {warning}.*\n", result.stderr)


@given(st.integers(0, len(CLEAN)), st.integers(0, 12), st.binary(max_size=4))
def test_a_damaged_file_is_scored_in_full_or_refused(tmp_path_factory, start, lost, inserted):
    damaged = CLEAN.encode()[:start] + inserted + CLEAN.encode()[start + lost :]
    path = tmp_path_factory.getbasetemp() / "damaged.conll"
    path.write_bytes(damaged)
    result = run(path)
    if result.exit_code == 0:
        assert figures(result)[0] == sum(bool(line.strip()) for line in damaged.splitlines())
    else:
        assert re.match(rf"{re.escape(str(path))}:\d+: ", refusal(result))


@pytest.fixture
def corpus_folder():
    if not os.environ.get("ROUGHCUT_CORPORA"):
        pytest.skip("ROUGHCUT_CORPORA is not set to the folder of public corpora")
    return Path(os.environ["ROUGHCUT_CORPORA"])


def test_conll_2000(corpus_folder):
    folder = corpus_folder / "conll2000-chunking"
    assert figures(run(folder / "output.txt")) == (961, 7, 101, 107)
    assert ":1: 'NP-B' looks like a suffix tag" in refusal(run(folder / "ground_truth_inv.txt"))


@pytest.mark.parametrize(
    ("system", "errors", "repairs", "rewritten"),
    [
        ("uh_ritual", (2492, 594, 2970), 0, False),
        ("spinningbytes.txt", (2091, 845, 2802), 34, False),
        ("mic-cis.txt", (2063, 1283, 3190), 13, True),
    ],
)
def test_wnut_2017(corpus_folder, system, errors, repairs, rewritten):
    folder = corpus_folder / "wnut17"
    result = run(folder / "emerging.test.annotated", folder / "submissions" / system)
    assert figures(result) == (23394, *errors)
    assert json.loads(result.stdout)["repairs"]["prediction"] == repairs
    assert ("1,283 of 23,394 places" in result.stderr) == rewritten
