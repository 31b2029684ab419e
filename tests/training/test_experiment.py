"""`roughcut experiment`, on planted corpora laid out as the real ones are."""

import json
import re
import shlex
from pathlib import Path

import pytest
from planted import QUICK, WRITERS, conll, refusal, run, sentences

from roughcut.core.options import Options
from roughcut.training import experiment
from roughcut.training.baselines import baselines
from roughcut.training.splits import split_of

pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")


def cells(text, heading, model):
    rows = text.partition(f"### {heading}")[2].splitlines()
    return next(row for row in rows if row.startswith(f"| {model} |")).split(" | ")[1:]


def test_it_goes_on_after_an_interruption_and_writes_the_tables(folder, monkeypatch):
    for seed, (part, count) in enumerate([("train", 16), ("dev", 2), ("test", 4)]):
        WRITERS["cdcp"](Path("cdcp", part), sentences(seed, count))
    WRITERS["brat"](Path("ukp"), sentences(3, 20))
    command = ["experiment", "--cdcp", "cdcp", "--ukp", "ukp", "-o", "out", "--seeds", 2, *QUICK]
    command += ["--encoder", folder / "encoder", "--epochs", 1]
    fitted = []

    def fit(settings, training, development, *others, real=experiment.fit):
        fitted.append((len(training), len(development)))
        if len(fitted) == 7:
            raise KeyboardInterrupt
        return real(settings, training, development, *others)

    monkeypatch.setattr(experiment, "fit", fit)
    run(*command, status=130)
    text = run(*command).stdout
    assert len(fitted) == 2 * 12 + 1
    assert set(fitted) == {(16, 2), (14, 2), (30, 4)}
    assert text == Path("out/tables.md").read_text()

    results = json.loads(Path("out/results.json").read_text())["results"]
    assert (
        len({(r["model"], r["corpus"], r["seed"]) for r in results}) == len(results) == 2 * 2 * 18
    )
    first, second = (
        100 * each["test"]["span_f1"]
        for each in results
        if (each["model"], each["corpus"]) == ("Merged, BIO", "UKP")
    )
    spread = f"{(first + second) / 2:.1f} ± {abs(first - second) / 2**0.5:.1f}"
    assert cells(text, "UKP: step 1", "Merged, BIO")[2] == spread
    assert cells(text, "UKP: step 1", "Merged, binary, CRF")[0] == "72.1"

    inside = sum(end - start for _, spans in sentences(2, 4) for start, end, _ in spans)
    words = sum(len(words) for words, _ in sentences(2, 4))
    baseline = cells(text, "CDCP: step 1", "Everything is an argument")[1]
    assert baseline == f"{200 * inside / (inside + words):.1f} ± 0.0"
    with_terms = [cells(text, "CDCP: step 2", f"{term} loss") for term in ("MINERR", "MINERRC")]
    assert [row[0] for row in with_terms] == ["81.1", "78.4"]
    assert with_terms[0][1:] == with_terms[1][1:]

    assert "other settings or data" in refusal(*command, "--window", 20)
    Path("cdcp/test/0.ann.json").write_text('{"prop_offsets": [], "prop_labels": []}')
    assert "other settings or data" in refusal(*command)


@pytest.fixture
def quick(folder):
    return ["experiment", "-o", "out", "--seeds", 1, *QUICK, "--encoder", folder / "encoder"]


def names(text, heading):
    rows = text.partition(f"### {heading}")[2].partition("###")[0].splitlines()
    return [row.split(" | ")[0][2:] for row in rows if row.startswith("|")][4:]


def test_a_corpus_has_its_own_files_and_flags_and_chosen_rows(quick):
    Path("ukp").mkdir()
    for seed, part in enumerate(["train", "dev", "test"]):
        conll(path := Path("ukp", f"{part}.dat"), sentences(seed, 20 - seed))
        path.write_text(path.read_text().replace("premise", "premise:-6:Support"))
        path.with_suffix(".dat.abs").touch()
    command = [*quick, "--corpus", "UKP=ukp", "--rows", "*-binary,minerr-loss"]
    assert "--cut-at :" in refusal(*command)
    assert "matches no row" in refusal(*command, "--rows", "best")
    assert "no such folder" in refusal(*command, "--cut-at", ":", "--encoder", "./none")
    text = run(*command, "--read", "UKP=--cut-at :").stdout
    assert "20 train, 19 dev, 18 test" in text
    assert "Merged" not in text
    assert cells(text, "UKP: step 1", "Separate, binary")[0] == "91.8"
    assert names(text, "UKP: step 1") == ["Separate, binary", "Separate, binary, CRF"]
    assert names(text, "UKP: step 2")[:2] == ["Baseline", "MINERR loss"]
    listed = "UKP=ukp/train.dat,ukp/dev.dat,ukp/test.dat"
    assert run(*quick, "--corpus", listed, "--cut-at", ":", "--rows", "baseline").stdout == text


def test_development_data_chooses_the_weight_in_any_number_of_processes(quick):
    WRITERS["brat"](Path("mine"), sentences(3, 20))
    command = [*quick, "--corpus", "mine=mine", "--rows", "on-merged-bio-our-loss"]
    command += ["--expected-minerr", 0.01, "--expected-minerr", 1000]
    assert run(*command).stdout == run(*command, "--jobs", 2, "-o", "other").stdout

    saved = json.loads(Path("out/results.json").read_text())
    for best in (0.01, 1000):
        for each in saved["results"]:
            each["development_score"] = float(each["weight"] == best)
            each["test"]["span_f1"] = 0.25 if each["weight"] == best else 0.75
        Path("out/results.json").write_text(json.dumps(saved))
        text, row = (
            run("experiment", "-o", "out").stdout,
            f"Separate, BIO, our loss (weight {best})",
        )
        assert cells(text, "mine: step 1", row)[2] == "25.0"
        assert cells(text, "mine: step 2", f"Baseline, on the spans of: {row}")[2] == "25.0"


@pytest.mark.parametrize("mark", ["-DOCSTART- O\n\n", "# newdoc id = next\n"])
def test_no_document_is_on_both_sides(mark):
    documents = ("".join(f"d{n} B-X\np{k} O\n\n" for k in range(1 + n % 7)) for n in range(30))
    Path("corpus").write_text("".join(mark + each for each in documents))
    parts = [
        {each.words[0] for each in part} for part in split_of(Path("corpus"), Options(), print)
    ]
    assert list(map(len, parts)) == [21, 3, 6]


def test_a_file_that_marks_no_documents_is_not_shuffled_unasked(quick):
    conll(Path("corpus"), sentences(0, 20))
    command = [*quick, "--rows", "baseline", "--corpus"]
    assert "--shuffle-passages" in refusal(*command, "mine=corpus")
    assert "give different files" in refusal(*command, "mine=corpus,./corpus")
    assert "14 train, 2 dev, 4 test" in run(*command, "mine=corpus", "--shuffle-passages").stdout


@pytest.mark.parametrize(("last", "expected"), [("I-X", 0), ("O", 1)])
def test_sentences_as_a_baseline_end_as_the_training_spans_do(last, expected):
    Path("train").write_text(f"a B-X\nb I-X\n. {last}\n\n" * 3)
    Path("test").write_text("c B-X\n. O\nd B-X\ne I-X\n! O\n")
    found = dict(baselines(split_of(Path("train,test"), Options(), print)))
    assert found["Each sentence is an argument"]["span_f1"] == expected


def test_aurc_takes_its_own_split_if_that_is_beside_it():
    WRITERS["aurc"](Path("AURC_DATA.tsv"), sentences(0, 10))
    assert list(map(len, split_of(Path(), Options(), print, shuffled=True))) == [7, 1, 2]
    parts = enumerate(["Test", "Dev", "", "Train", "Train"])
    rows = "".join(f"topic\th{number}\t{part}\tTrain\n" for number, part in parts)
    Path("AURC_DOMAIN_SPLITS.tsv").write_text(
        f"topic\tsentence_hash\tIn-Domain\tCross-Domain\n{rows}"
    )
    split = split_of(Path("AURC_DATA.tsv"), Options(), print)
    assert [[each.item.name for each in part] for part in split] == [["h3", "h4"], ["h1"], ["h0"]]


def test_the_command_in_the_docs_works(quick):
    page = (Path(__file__).parents[2] / "docs/guides/training.md").read_text(encoding="utf-8")
    [command] = re.findall(r"^roughcut (experiment .*?)```", page, re.MULTILINE | re.DOTALL)
    for seed, corpus in enumerate(["ukp", "cdcp", "arg2020/essays"]):
        WRITERS["brat"](Path(corpus), sentences(seed, 6))
    log = run(
        *shlex.split(command.replace("\\\n", "")), *quick[1:], "--epochs", 1, "--jobs", 1
    ).stderr
    assert "25 of 25 trainings" in log  # For each of three seeds.
