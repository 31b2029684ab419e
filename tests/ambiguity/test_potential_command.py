"""Through the command: resolutions, the files of a narrowing, damaged sentences and shards."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import roughcut
from roughcut.commands.score import score

BOTH_SIDES = "#Ada B-X|B-Y B-X|O\nleft O O|B-Y\n\nLyon B-Y B-Y|B-X\n"
CHOICES = "#Ada B-X\nleft O\n\nLyon B-Y\n"
EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("both").write_text(BOTH_SIDES)


def run(*arguments):
    return CliRunner().invoke(score, [*arguments, "--alternatives", "|"])


def report(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


def test_a_resolution_of_a_file_with_both_sides_is_scored_alone():
    ranges = report("both", "--resolutions", "out")["potential"]["fractions"]
    assert ranges["f1"] == ["0", "1"]
    for measure, ends in ranges.items():
        for name, end in zip(("worst", "best"), ends, strict=True):
            again = report(f"out/{measure}-{name}.conll")["potential"]
            assert again["fractions"][measure] == [end, end]
    assert report("both", "--choices", "out/f1-best.conll")["potential"]["narrowing"][-1]["f1"][0]


def test_an_order_is_read_from_a_file_with_comments():
    Path("order").write_text("# The last first.\n2:1\n\n1:1 01:02\n")
    stages = roughcut.score("both", alternatives="|", order="order").sections["potential"].narrowing
    assert [stage.item for stage in stages] == [None, (1, 0), (0, 0), (0, 1)]


@pytest.mark.parametrize(
    ("flag", "text", "message"),
    [
        ("--order", "1:1\n3:1\n", "given:2: 3:1: no such sentence"),
        ("--order", "1:1\n2:2\n", "given:2: 2:2: no such token"),
        ("--order", "1:1\n1:1\n", "given:2: 1:1: the item at both:1 is decided twice"),
        ("--order", "1:0\n", "given:1: '1:0' is not an item"),
        ("--order", "\n", "given: there is no decision"),
        ("--choices", CHOICES.replace("B-Y", "O"), "given:4: 'O' is not an alternative at both:4"),
        ("--choices", CHOICES.replace("B-X", "B-X|O"), "given:1: choose just one"),
    ],
)
def test_a_fault_in_the_files_of_a_narrowing_is_located(flag, text, message):
    Path("given").write_text(text)
    result = run("both", flag, "given")
    assert result.exit_code == 2
    assert message in result.stderr


def test_choices_for_other_tokens_get_a_warning():
    Path("given").write_text(CHOICES.replace("Lyon", "Paris"))
    assert "given:4: the token differs" in run("both", "--choices", "given").stderr


@pytest.mark.parametrize("tag", ["Q-X|O", "I-X|I-Y"])
def test_a_damaged_prediction_counts_as_empty_for_its_own_system(tag):
    for name, last in {"gold": "B-X", "one": "B-X|O", "two": tag}.items():
        Path(name).write_text(f"a B-X\n\nb {last}\n")
    strict = ("--repair", "strict", "--scheme", "iob2")
    assert run("gold", "one", "two", *strict).exit_code == 2
    one, two = report("gold", "one", "two", *strict, "--skip-damaged")["systems"]
    assert (one["potential"]["recall"], one["warnings"]) == ([0.5, 1], [])
    assert two["potential"]["recall"] == [0.5, 0.5]
    assert [each["kind"] for each in two["warnings"]] == ["damaged-predictions"]


def test_a_shard_with_an_empty_file_of_constraints_merges():
    Path("none").write_text("")
    Path("some").write_text("excludes 1:1 O 2:1 B-X\n")
    shards = [roughcut.score("both", alternatives="|", constraints=at) for at in ("none", "some")]
    assert sum(shards).to_dict()["potential"]["fractions"]["recall"] == ["1/4", "1"]


@pytest.mark.parametrize(
    ("answer", "scheme", "kinds"),
    [
        ({"I-X", "O"}, None, ["unread-alternative"]),
        ({"I-X", "O"}, "iob1", ["open-reference-boundaries"]),
        ({"B-X", "B-Y"}, None, []),
        (None, None, ["unanswered-reference"]),
    ],
)
def test_a_reference_that_is_not_taken_as_written_gets_a_warning(answer, scheme, kinds):
    found = roughcut.score([["O", answer]], [["O", "I-X"]], scheme=scheme).warnings
    assert [(each.kind, each.first) for each in found] == [(k, "reference[0][1]") for k in kinds]


def test_sense_keys_are_reported_in_items_and_not_by_type():
    found = roughcut.score(EXAMPLES / "senses-reference.key", EXAMPLES / "senses-prediction.key")
    assert "item F1" in str(found)
    assert not any(word in str(found) for word in ("token", "passage", "river"))
    assert "river" in found.to_dict()["layers"]["senses"]["types"]
