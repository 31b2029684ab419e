"""`roughcut experiment`, on planted corpora laid out as the real ones are."""

import json
from pathlib import Path

import pytest
from planted import QUICK, WRITERS, refusal, run, sentences

from roughcut.training import experiment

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
    assert len(fitted) == 2 * 16 + 1
    assert set(fitted) == {(16, 2), (14, 2), (30, 4)}
    assert text == Path("out/tables.md").read_text()

    results = json.loads(Path("out/results.json").read_text())["results"]
    assert (
        len({(r["model"], r["corpus"], r["seed"]) for r in results}) == len(results) == 2 * 2 * 16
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


def test_aurc_takes_its_own_split_if_that_is_beside_it():
    WRITERS["aurc"](Path("AURC_DATA.tsv"), sentences(0, 10))
    assert list(map(len, experiment.split_of(Path(), print))) == [7, 1, 2]
    parts = enumerate(["Test", "Dev", "", "Train", "Train"])
    rows = "".join(f"topic\th{number}\t{part}\tTrain\n" for number, part in parts)
    Path("AURC_DOMAIN_SPLITS.tsv").write_text(
        f"topic\tsentence_hash\tIn-Domain\tCross-Domain\n{rows}"
    )
    split = experiment.split_of(Path("AURC_DATA.tsv"), print)
    assert [[each.item.name for each in part] for part in split] == [["h3", "h4"], ["h1"], ["h0"]]
