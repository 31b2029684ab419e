"""CoNLL columns as people save them: the clean file's result, or one located message."""

import bz2
import gzip
import lzma
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from roughcut.files.source import LONGEST_LINE, Source
from score_runs import EXAMPLES, counts, refusal, report, run, run_on

CLEAN = (EXAMPLES / "arguments.conll").read_text(encoding="utf-8")
REFERENCE = re.sub(r"(?m) \S+$", "", CLEAN)
PREDICTION = re.sub(r"(?m) \S+( \S+)$", r"\1", CLEAN)

# Sentence by sentence: MINERR 4 + 0 + 1 + 0, reversed 0 + 2 + 1 + 0, MINERRC 4 + 2 + 1 + 0.
FIGURES = (28, 5, 3, 7, (1, 5, 5))

pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")


def figures(result):
    saved = report(result)
    errors = [saved["segmentation"][name] for name in ("minerr", "minerr_reversed", "minerrc")]
    return saved["tokens"], *errors, counts(saved)


SAVED = {
    "as it is": lambda text: text,
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    **{
        codec: lambda text, codec=codec: f"\ufeff{text}".replace("\n", "\r\n").encode(codec)
        for codec in ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
    },
    "gzip": lambda text: gzip.compress(text.encode()),
    "bzip2": lambda text: bz2.compress(text.encode()),
    "xz": lambda text: lzma.compress(text.encode()),
    "gzip in parts": lambda text: b"".join(gzip.compress(part.encode()) for part in text),
    "gzipped UTF-16": lambda text: gzip.compress(text.encode("utf-16")),
    "joined files with marks": lambda text: text.replace("\n\n", "\n\n\ufeff-DOCSTART- O\n"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "CR CR LF": lambda text: text.replace("\n", "\r\r\n"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "padding": lambda text: text.replace(" ", " \t ").replace("\n", " \n\t"),
    "extra blank lines": lambda text: "\n\n" + text.replace("\n\n", "\n\n\n\n\n") + "\n\n",
    "no final newline": lambda text: text.rstrip(),
    "document markers": lambda text: "-DOCSTART- -X- -X- O\n\n" + text,
    "markers for blank lines": lambda text: text.replace("\n\n", "\n-DOCSTART- O O\n"),
    "conlleval's boundaries": lambda text: text.replace("\n\n", "\n-X- O O\n"),
    "comments": lambda text: "# newdoc\n" + text.replace("\n\n", "\n\n# id = 7\n# text = a b\n"),
    "another column": lambda text: re.sub(r"(?m)^(\S+)", r"\1 NN", text),
    "no tokens": lambda text: re.sub(r"(?m)^\S+ ", "", text),
    "suffix tags": lambda text: re.sub(r"([BI])-(\w+)", r"\2-\1", text),
}


@pytest.mark.parametrize("chunk", [7, 1 << 16])
@pytest.mark.parametrize("form", SAVED)
def test_any_way_of_saving_gives_the_clean_result(form, chunk, monkeypatch):
    monkeypatch.setattr("roughcut.files.source._CHUNK", chunk)
    save = SAVED[form]
    for files in [save(CLEAN)], [save(REFERENCE), PREDICTION], [REFERENCE, save(PREDICTION)]:
        result = run_on(*files)
        assert (figures(result), result.stderr) == (FIGURES, "")


@given(st.text("a\r\n", max_size=12), st.integers(1, 5))
def test_lines_do_not_depend_on_where_a_chunk_ends(tmp_path_factory, text, chunk):
    path = tmp_path_factory.getbasetemp() / "lines"
    path.write_bytes(text.encode())
    expected = re.split(r"\r\r\n|\r\n|\r|\n", text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("roughcut.files.source._CHUNK", chunk)
        lines = list(Source(path).lines())
    assert lines == list(enumerate(expected if expected[-1] else expected[:-1], 1))


def test_standard_input():
    Path("a").write_text(REFERENCE)
    assert figures(run("-", stdin=CLEAN)) == FIGURES
    assert figures(run("a", "-", stdin=gzip.compress(PREDICTION.encode()))) == FIGURES
    assert "only one input" in refusal(run("-", "-", stdin=CLEAN))
    assert refusal(run("-", stdin="a O O\nb O")).startswith("<stdin>:2: ")


def test_the_content_says_whether_a_file_is_compressed_and_not_its_name():
    Path("unpacked.gz").write_text(CLEAN)
    Path("packed.xz").write_bytes(gzip.compress(CLEAN.encode()))
    assert figures(run("unpacked.gz")) == figures(run("packed.xz")) == FIGURES


def test_a_named_encoding():
    content = CLEAN.replace("Cities", "Cités").encode("latin-1")
    assert figures(run_on(content, flags="--encoding latin-1")) == FIGURES
    assert "encoding is 'rot13'" in refusal(run_on(content, flags="--encoding rot13"))


@pytest.mark.parametrize("header", ["token gold pred", "Word\tTrue_Tag\tPredicted", "gold pred"])
def test_a_header_is_passed_over(header):
    result = run_on(f"{header}\n{CLEAN}")
    assert (figures(result), result.stderr) == (FIGURES, "")


def test_any_other_header_needs_its_columns_named():
    text = "Wort richtig geraten\n" + CLEAN
    assert "could be 'richtig' or 'geraten'" in refusal(run_on(text, flags="--header"))
    assert figures(run_on(text, flags="--columns richtig,geraten")) == FIGURES


def test_columns_can_be_chosen():
    content = re.sub(r"(?m)(\S)$", r"\1 0.98", CLEAN)
    assert figures(run_on(content, flags="--columns 2,3")) == FIGURES
    assert figures(run_on(REFERENCE, content, flags="--columns -1,-2")) == FIGURES
    assert refusal(run_on(content, flags="--columns 2,5")).startswith("a:1: there is no column 5")


@pytest.mark.parametrize("replaced", ["Cities", "crack"])
@pytest.mark.parametrize(
    "token", ["#", "#go", "\xa0", "1\xa0000", "\u2028", "\x85", "\ufffd", "|", "{", "(", "="]
)
def test_an_odd_token_is_a_token(replaced, token):
    assert figures(run_on(CLEAN.replace(replaced, token))) == FIGURES


@pytest.mark.parametrize("replaced", ["Cities", "crack"])
def test_between_tabs_a_token_may_hold_spaces(replaced):
    saved = report(run_on(CLEAN.replace(" ", "\t").replace(replaced, "Hà  Nội ")))
    assert (saved["tokens"], counts(saved)) == (28, FIGURES[-1])
    assert any(
        "Hà  Nội" in each["units"] for each in report(run("a", "--worst", 4))["worst"]["passages"]
    )


def test_pasted_files_mix_spaces_and_tabs():
    assert figures(run_on(re.sub(r"(?m) (\S+)$", r"\t\1", CLEAN))) == FIGURES


def test_a_byte_order_mark_that_fills_a_column_is_a_token():
    assert figures(run_on(CLEAN.replace("crack", "\ufeff"))) == FIGURES


REFUSED = [
    ([""], "a: the file is empty"),
    (["\ufeff\n-DOCSTART- O O\n\n"], "a: the file is empty"),
    (["a O", ""], "b: the file is empty"),
    ([gzip.compress(CLEAN.encode())[:-12]], "a: cannot be read: Compressed file ended"),
    ([b"PK\x03\x04\x14\x00"], "a:1: a zero byte.*zip archive"),
    ([lzma.compress(CLEAN.encode())[:20] + b"damage" * 9], "a: cannot be read: "),
    ([b"\x7fELF\x02\x00\x00"], "a:1: a zero byte"),
    ([CLEAN.encode("utf-16-le")], "a:1: a zero byte.*UTF-16 without"),
    ([b"a O O\n" * 20_000 + b"caf\xe9 O O\n"], "a:20001: bytes that are not valid UTF-8"),
    (["a O O\nb O O".encode("utf-16")[:-1]], "a:2: bytes that are not valid UTF-16"),
    (["a O O\n" + "b" * LONGEST_LINE + " O O"], "a:2: the line is longer than"),
    (["a x O O\n\nb O O"], "a:3: 3 columns in 'b O O', but line 1 has 4;"),
    (["a O O\nb O O O\nc O"], "a:2: 4 columns"),
    (["a O O\nb O O\nNew York B-X B-X"], "a:3: 4 columns.*hold a space only between tabs"),
    (["a a\tO\tO\nc\tO\tO\nb O\tO"], "a:3: 2 columns in 'b O O'"),
    (["a\tO\tO\nb\tO\t"], "a:2: the tag is empty.*--map =O"),
    (["a B-X O B-X"], "a:1: column 2 holds tags.*--columns"),
    (["EU NNP B-NP B-ORG\nwins VBZ B-VP O\nBonn NNP B-NP B-LOC"], "a:1: .*no label in common"),
    (["a B-V B-V\nb B-V B-V|B-N"], r"a:2: 'B-V\|B-N' may list .*--alternatives '\|'"),
    (["a NN NN\nb VB NN|VB"], r"a:2: 'NN\|VB' may list alternatives"),
    (["a B-X _\nb O _", "a _\nb _"], "b:1: column 2 has no label in common"),
    (["Wort NN Klasse\n" + "a NN NN\n" * 50], "a:1: 'Klasse' comes only here.*--header"),
    (["a O\nb O\nc O", "a O\nx O\ny O"], "b:2: .*most words differ"),
    (["a B-Per B-Per\nb B-Per B-PER"], "a: the labels 'PER' and 'Per' look alike.*--map"),
    (["a B-\xe9 B-\xe9\nb O B-e\u0301"], "a: the labels .* look alike"),
    (["a B-X B-X\n\nb I-X I-X"], "a:1: many spans go on where none has begun"),
    (["Wort richtig geraten\n" + CLEAN], "a:1: 'richtig' is not a tag of IOB2.*--header"),
    ([CLEAN + "#note\n"], "a:32: .*a comment inside a sentence must"),
    ([CLEAN.replace(" ", ",")], "a:26: 4 columns.*the delimiter only in quotation marks"),
    ([CLEAN.replace(" ", "|")], "a:1: only 1 column.*--delimiter"),
    (["a;NN\nb;VB"] * 2, "a:1: .*looks like several columns"),
    ([REFERENCE], "a:1: .*no label in common.*give two files"),
    (["a B_PER B_PER\nb O O"], "a:1: 'B_PER' looks like a span tag"),
    (["a B-X B-X\nb O 0"], "a:2: '0' is not a tag"),
    (["a B-X B-X\nb I-X NP-I"], "a:2: 'NP-I' is not a tag"),
    (["a NN NN\n\n" * 2_001 + "b B-X NN"], "a:4003: 'B-X' is a span tag"),
    (["a O O\n\n" * 2_001 + "b NN NN"], "a:4003: 'NN' is not a tag.*--scheme"),
    (["a B-X B-X\nb I-X I-X\xa0"], r"a:2: the tag 'I-X\\xa0' .*an invisible character"),
    (["a B-X B-\x1b[2J"], r"a:1: the tag 'B-\\x1b\[2J' .*an invisible character"),
    (["a O\n\nb O", "a O\n"], "b:1: the tokens end here, but another sentence starts at a:3"),
    (["a O\n", "a O\n\nb O"], "a:1: the tokens end here, but another sentence starts at b:3"),
    (["a O\nb O\nc O", "\na O\nc O"], "b:3: out of step with a:2: .* 2 tokens in the prediction"),
    (["a O\nb O\n\nc O", "a O\n\nb O\nc O"], "b:2: out of step with a:2"),
]


@pytest.mark.parametrize(("contents", "message"), REFUSED, ids=[case[1] for case in REFUSED])
def test_what_cannot_be_read_gets_one_located_message(contents, message):
    assert re.match(message, refusal(run_on(*contents)))


@pytest.mark.parametrize("name", ["missing", "escape\x1b[2J", "x" * 300])
def test_a_file_that_cannot_be_opened(name):
    assert ": cannot be read: " in refusal(run(name))


DOUBTFUL = [
    (["a O O\nb B-X I-X\nc I-X I-X"], "a:2: in the prediction, a span is not well formed in IOB2"),
    (["a B-X\nb B-X\nc S-X\nd S-X", "O\nO\nO\nO"], r"a:1: in the reference.* BIOES.*\(2 in all"),
    (["a O\nb O\nc O", "a O\nB O\n[UNK] O"], r"b:2: the token differs .*\(2 in all"),
    (["EU NNP B-NP B-ORG"], "a: the two sides have no label in common"),
]


@pytest.mark.parametrize(("contents", "warning"), DOUBTFUL, ids=[case[1] for case in DOUBTFUL])
def test_what_is_doubtful_is_scored_with_a_warning(contents, warning):
    result = run_on(*contents)
    assert report(result)["tokens"] == len([line for line in contents[0].split("\n") if line])
    assert re.fullmatch(f"Warning: {warning}.*\n", result.stderr)


def test_features_are_one_label_without_a_warning():
    result = run_on("a Case=Nom|Num=Sing Case=Nom|Num=Sing")
    assert list(report(result)["layers"]["tokens"]["types"]) == ["Case=Nom|Num=Sing"]
    assert result.stderr == ""


def test_a_damaged_prediction_is_empty_and_a_damaged_reference_is_left_out():
    whole = "a B-X\nb O\n\nc B-X\nd O\n\ne B-X\nf O\n"
    ragged, mistagged = whole.replace("d O", "d"), whole.replace("f O", "f 0")
    systems = report(run_on(whole, ragged, mistagged, whole, flags="--skip-damaged"))["systems"]
    assert [counts(each) for each in systems] == [(2, 0, 1), (2, 0, 1), (3, 0, 0)]
    assert [[w["first"] for w in each["warnings"]] for each in systems] == [["b:5"], ["c:8"], []]
    assert "skip-damaged:yes" in systems[0]["signature"]
    found = report(run_on(ragged, whole, flags="--skip-damaged"))
    assert (counts(found), found["skipped"][0][:4]) == ((2, 0, 0), "a:5:")


def test_a_row_without_its_last_cell_lacks_the_prediction():
    assert counts(report(run_on("a B-X B-X\nb O O\n\nc B-X", flags="--skip-damaged"))) == (1, 0, 1)


def test_nothing_left_is_an_error():
    assert "No record of a is left" in refusal(run_on("a B-X B-X\nb ? O", flags="--skip-damaged"))


@given(st.integers(0, len(CLEAN)), st.integers(0, 12), st.binary(max_size=4))
def test_a_damaged_file_is_scored_in_full_or_refused(tmp_path_factory, start, lost, inserted):
    damaged = CLEAN.encode()[:start] + inserted + CLEAN.encode()[start + lost :]
    path = tmp_path_factory.getbasetemp() / "damaged.conll"
    path.write_bytes(damaged)
    result = run(path)
    if result.exit_code == 0:
        assert figures(result)[0] == sum(bool(line.strip()) for line in damaged.splitlines())
    else:
        assert re.match(rf"{re.escape(str(path))}(:\d+: |: cannot be read)", refusal(result))


def test_padding_and_markers_anywhere_leave_the_clean_files_figures_and_lines():
    clean = "a-X-b B-X\n#end I-X\n\n\n\n\nc O\nd I-X\n"
    padded = "  a-X-b   B-X \n #end   I-X \n \n-X- O\n1 -DOCSTART- O \n  \n c O\nd  I-X  \n"
    assert report(run_on(padded, padded)) == report(run_on(clean, clean))
