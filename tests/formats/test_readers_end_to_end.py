"""Inputs with offsets that trip other scorers, through the whole command."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from roughcut_proofs.cli import main

EXAMPLES = Path(__file__).parent.parent / "examples"

pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")


def score(*arguments, **files):
    for name, content in files.items():
        Path(name.replace("_", ".")).write_bytes(content.encode())
    return CliRunner().invoke(main, ["score", "--json", *map(str, arguments)])


def report(*arguments, **files):
    result = score(*arguments, **files)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def counts(found, layer="spans"):
    return tuple(found["layers"][layer][part] for part in ("tp", "fp", "fn"))


def spans(*pairs):
    return json.dumps({"length": 6, "spans": [[*pair, "X"] for pair in pairs]})


def test_neighbouring_spans_do_not_overlap():
    found = report("a", "b", "--match", "overlap", a=spans((0, 3)), b=spans((3, 6)))
    assert counts(found) == (0, 1, 1)


def test_offsets_count_both_characters_of_crlf():
    files = {"a_txt": "ab\r\ncd", "a_ann": "T1 X 4 6 cd", "b_ann": "T1 X 3 5 cd"}
    assert counts(report("a.ann", "a.ann", **files)) == (1, 0, 0)
    refused = score("a.ann", "b.ann")
    assert refused.exit_code == 2
    assert "b.ann:1" in refused.stderr
    assert "CRLF line end" in refused.stderr


def test_a_discontinuous_span_is_one_span_of_its_own_characters():
    files = {"a_txt": "red and blue cars", "a_ann": "T1\tX 0 3;13 17", "b_ann": "T1\tX 0 17"}
    found = report("a.ann", "b.ann", **files)
    assert (counts(found), counts(found, "tokens")) == ((0, 1, 1), (7, 10, 0))


def test_an_empty_sentence():
    assert report("a.json", "a.json", a_json='[[], ["B-X"]]')["layers"]["spans"]["f1"] == 1


def test_the_gap_between_spans_is_a_segment():
    found = report("a", "b", a=spans((0, 2), (3, 5)), b=spans((0, 5)))
    assert found["segmentation"]["minerr"] == 3


def test_a_prediction_that_stops_early():
    refused = score("a", "b", a='["B-X"]\n["O"]\n', b='["B-X"]\n')
    assert refused.exit_code == 2
    assert "b:1: the records end here, but there is another at a:2" in refused.stderr


def test_an_empty_text_adds_nothing():
    records = '{"text": "", "spans": []}\n{"text": "ab", "spans": [[0, 1, "X"]]}\n'
    found = report("a", "a", a=records)
    assert (found["tokens"], counts(found)) == (2, (1, 0, 0))


def test_links_and_normalisations_join_the_report():
    found = report(EXAMPLES / "brat" / "reference", EXAMPLES / "brat" / "prediction")
    assert [counts(found, layer) for layer in ("spans", "links", "normalisations")] == [
        (4, 1, 1),
        (1, 0, 1),
        (1, 1, 1),
    ]


def test_a_link_matches_if_its_ends_overlap():
    reference = EXAMPLES / "brat" / "reference" / "trams.ann"
    prediction = reference.read_text().replace("29 47\tNurses finish late", "29 35\tNurses")
    assert counts(report(reference, "b.ann", b_ann=prediction), "links") == (1, 1, 1)
    assert counts(report(reference, "b.ann", "--match", "overlap"), "links") == (2, 0, 0)


def test_a_file_named_as_json_is_never_read_as_columns():
    refused = score("a.jsonl", "a.jsonl", a_jsonl='// exported\n["B-X"]\n')
    assert refused.exit_code == 2
    assert "a.jsonl:1: not valid JSON" in refused.stderr


def test_an_aurc_header_in_capitals_is_recognised():
    header, rows = (EXAMPLES / "stances.tsv").read_text().split("\n", 1)
    assert report("a", "--annotator", 1, a=f"{header.upper()}\n{rows}")["tokens"] == 70


def test_a_refusal_says_when_the_format_was_a_guess():
    assert "guessed from a; --format" in score("a", "--annotator", 1, a="x O O\n").stderr
    assert "guessed" not in score("a", "--annotator", 1, "--format", "conll").stderr
