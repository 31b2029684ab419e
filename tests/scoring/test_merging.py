"""Reports of shards add up to the report of the whole, in Python and from their JSON."""

import json
import re
from functools import reduce
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import roughcut
from roughcut.commands.merge import merge
from score_runs import EXAMPLES, refusal, report, run

TAGS = st.sampled_from(["O", "B-x", "I-x", "B-y", "I-y"])
UNDECIDED = TAGS | st.none() | st.sets(TAGS, min_size=2, max_size=3)


def figures(report):
    return json.loads(json.dumps(report.to_dict())) | {"warnings": None}


def reopened(report):
    return roughcut.Report.from_dict(json.loads(json.dumps(report.to_dict())))


@pytest.mark.parametrize(
    ("answers", "options"),
    [
        (TAGS, {}),
        (
            TAGS,
            {"repair": "discard", "beta": 0.1, "weights": {"x": 3}, "distance": ["f1", "minerr"]},
        ),
        (TAGS, {"scheme": "plain"}),
        (UNDECIDED, {"potential": True, "beta": 2}),
    ],
)
@settings(max_examples=40)
@given(st.data())
def test_shards_add_up_to_the_whole(answers, options, data):
    sentences = st.lists(st.lists(st.tuples(TAGS, answers), max_size=4), max_size=2)
    shards = data.draw(st.lists(sentences, min_size=1, max_size=3))

    def scored(pairs):
        sides = ([[pair[side] for pair in each] for each in pairs] for side in (0, 1))
        return roughcut.score(*sides, **options)

    whole = scored([sentence for shard in shards for sentence in shard])
    assert figures(sum(map(scored, shards))) == figures(whole)
    assert figures(sum(reopened(scored(shard)) for shard in shards)) == figures(whole)
    assert figures(reduce(lambda rest, one: one + rest, map(scored, shards[::-1]))) == figures(
        whole
    )


def batches(reference, prediction, **options):
    """A report for each sentence."""
    pairs = zip(reference, prediction, strict=True)
    return [roughcut.score([gold.split()], [guess.split()], **options) for gold, guess in pairs]


@pytest.mark.parametrize(
    ("reference", "prediction", "options"),
    [
        ("x O", "x x", {}),
        ("x O", "x x", {"potential": True}),
        ("B-x E-x", "B-x I-x", {}),
        ("B-x E-x", "S-x S-x", {"repair": "discard"}),
        ("U-x U-x", "B-x L-x", {"repair": "strict"}),
        ("x-B x-I", "x-B O", {"repair": "discard"}),
        ("B-x I-x", "x x", {}),
    ],
)
@pytest.mark.parametrize("position", range(3))
def test_a_batch_of_only_o_fits_any_scheme(reference, prediction, options, position):
    sides = [["O O", "O O"], ["O O", "O O"]]
    for side, tags in zip(sides, (reference, prediction), strict=True):
        side.insert(position, tags)
    first, second, third = batches(*sides, **options)
    whole = roughcut.score(*([each.split() for each in side] for side in sides), **options)
    for total in ((first + second) + third, first + (reopened(second) + third)):
        assert total.to_dict() == whole.to_dict()


def test_a_batch_of_single_tokens_in_ioe2_needs_no_repair():
    total = sum(batches(*[["I-x E-x", "E-x O"]] * 2)).to_dict()
    assert (total["repairs"]["reference"], total["warnings"]) == (0, [])


def test_batches_whose_scores_depend_on_their_guesses_do_not_add_up():
    sides = [["B-x E-x", "B-x I-x"]] * 2
    with pytest.raises(roughcut.InputError, match="name the scheme for every shard"):
        sum(batches(*sides, repair="discard"))
    assert sum(batches(*sides, repair="discard", scheme="bioes")).layers["spans"].counts.tp == 1


def test_a_sum_locates_warnings_and_skipped_sentences_in_the_whole():
    sides = ["B-x O", "x- O", "B-y O", "I-y O"], ["B-y O", "B-x O", "I-x O", "B-x O"]
    options = {"scheme": "iob2", "skip_damaged": True, "label_map": {"z": "x", "y": "w"}}
    whole = roughcut.score(*([each.split() for each in side] for side in sides), **options)
    halves = [
        roughcut.score(*([each.split() for each in side[at : at + 2]] for side in sides), **options)
        for at in (0, 2)
    ]
    assert [each.first for each in whole.warnings[:2]] == ["reference[3][0]", "prediction[2][0]"]
    assert sum(halves).to_dict() == whole.to_dict()


def test_a_sum_locates_a_sentence_that_a_system_damaged():
    def scored(*tags):
        sound = [["B-x"]] * len(tags)
        systems = {"sound": sound, "flawed": [[tag] for tag in tags]}
        return roughcut.compare(sound, systems, scheme="iob2", skip_damaged=True)

    sound, flawed = (scored("O", "O") + scored("O", "Z-x")).systems
    assert (sound.skipped, flawed.warnings[0].first) == ([], "flawed[3][0]")


def test_a_sum_with_ambiguity_does_not_count_the_repairs_of_a_part():
    parts = batches(["I-x", "I-x"], ["O", "B-x|O"], alternatives="|", potential=True)
    assert [each.kind for each in parts[0].warnings] == ["reference-repairs"]
    assert sum(parts).warnings == []


def test_a_sum_names_keywords_in_python_and_flags_in_the_command(tmp_path):
    parts = batches(["B-x", "B-x O"], ["B-y", "B-y O"])
    assert sum(parts).warnings[0].message.endswith("use label_map")
    for index, part in enumerate(parts):
        (tmp_path / f"{index}.json").write_text(json.dumps(part.to_dict()))
    merged = report(run(*tmp_path.iterdir(), command=merge))
    assert merged["warnings"][0]["message"].endswith("use --map")


def test_a_batch_that_is_added_twice_gets_a_warning():
    one, other = (roughcut.score([["B-x"]] * size, [["O"]] * size) for size in (20, 21))
    with pytest.warns(roughcut.ScoringWarning, match="if it is a copy, it counts twice"):
        assert (one + other + reopened(one)).tokens == 61


def test_reports_of_two_releases_add_up_and_name_both():
    report = roughcut.score([["B-x"]], [["O"]])
    signature = re.sub("^[^|]+", "roughcut:0.0.9", report.signature)
    total = roughcut.Report.from_dict(report.to_dict() | {"signature": signature}) + report
    assert total.signature == report.signature.replace("roughcut:", "roughcut:0.0.9,")


def test_reports_under_different_options_do_not_add_up():
    tags = [["B-x"]]
    with pytest.raises(ValueError, match="differ in 'collapse:yes'"):
        roughcut.score(tags, tags) + roughcut.score(tags, tags, collapse=True)
    with pytest.raises(ValueError, match="potential=True"):
        roughcut.score(tags, tags) + roughcut.score(tags, [[{"B-x", "O"}]])


@pytest.fixture
def shards(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sentences = (EXAMPLES / "arguments.conll").read_text().split("\n\n")
    for name, part in [("one", sentences[:1]), ("two", sentences[1:])]:
        Path(name).write_text("\n\n".join(part))
        assert run(name, "-o", f"{name}.json").exit_code == 0
    return "one.json", "two.json"


def test_the_command_merges_saved_reports(shards):
    merged, whole = report(run(*shards, command=merge)), report(run(EXAMPLES / "arguments.conll"))
    for key in ("tokens", "passages", "segmentation", "errors", "layers", "tags", "signature"):
        assert merged[key] == whole[key]


@pytest.mark.usefixtures("shards")
def test_comparisons_merge_system_by_system():
    for name in ("one", "two"):
        run(name, name, name, "--columns", "2,3", "-o", f"{name}.both.json")
    merged = report(run("one.both.json", "two.both.json", command=merge))
    assert [each["tokens"] for each in merged["systems"]] == [28, 28]
    assert "do not add up" in refusal(run("one.json", "two.both.json", command=merge))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda saved: saved | {"format_version": 2}, "format_version 2"),
        (lambda saved: [saved], "not a report"),
        (lambda saved: saved | {"errors": {"total": 1}}, "damaged"),
        (lambda saved: saved | {"tokens": "9"}, "damaged"),
        (lambda saved: saved | {"name": 9}, "damaged"),
        (
            lambda saved: saved | {"errors": saved["errors"] | {"total": 0}},
            "'errors' does not agree",
        ),
    ],
)
def test_a_changed_report_is_refused(shards, change, message):
    path = Path(shards[1])
    path.write_text(json.dumps(change(json.loads(path.read_text()))))
    found = refusal(run(*shards, command=merge))
    assert found.startswith("two.json: ")
    assert message in found


def test_a_copy_of_a_shard_gets_a_warning(shards):
    Path("copy").write_text(Path("one").read_text())
    run("copy", "-o", "copy.json")
    result = run(*shards, "copy.json", command=merge)
    assert "copy.json: this has the very scores of one;" in result.stderr
    assert [each["kind"] for each in report(result)["warnings"]].count("repeated-shard") == 1
    assert "very scores" not in run(*shards, command=merge).stderr


def test_a_shard_given_twice_is_refused(shards):
    assert "given twice" in refusal(run(*shards, f"./{shards[0]}", command=merge))


@pytest.mark.parametrize(
    "path", sorted((EXAMPLES / "reports-1").glob("*.json")), ids=lambda path: path.stem
)
def test_reports_of_format_1_open_whole(path):
    """These files stand for what users have saved. They are never written again."""

    def holds(later, saved):
        if isinstance(saved, dict):
            # An average now counts an undefined ratio as 0.
            changed = saved["left_out"] if {"f1", "left_out"} <= saved.keys() else {}
            return all(changed.get(key) or holds(later[key], saved[key]) for key in saved)
        if isinstance(saved, list):
            return len(later) == len(saved) and all(map(holds, later, saved))
        return later == (pytest.approx(saved) if isinstance(saved, float) else saved)

    assert holds(report(run(path, command=merge)), json.loads(path.read_text()))


@pytest.mark.parametrize(
    "sides",
    [
        ["B-x E-x S-y", "B-x I-x", "S-x B-y I-y E-y"],
        ["B-x I-x B-y B-y B-x", "I-x E-x", "B-x O B-x"],
        ["I-x E-x", "I-x O", "E-x E-x"],
    ],
)
def test_shards_that_guessed_different_schemes_count_the_repairs_of_the_whole(sides):
    whole = roughcut.score(*[[each.split() for each in sides]] * 2).to_dict()["repairs"]
    first, second, third = batches(sides, sides)
    for total in (first + second) + third, first + (reopened(second) + third):
        assert (total.to_dict()["repairs"], whole["reference"]) == (whole, 1)


@pytest.mark.usefixtures("in_a_scratch_folder")
def test_systems_in_another_order_do_not_add_up():
    for name in "gold", "A1", "B1", "A2", "B2", "x", "y":
        Path(name).write_text(f"a B-X\nb {'B-X' if '1' in name else 'O'}\n")
    for saved, arguments in {
        "1": "A1 B1",
        "2": "A2 B2",
        "3": "B2 A2",
        "4": "x y --names A,B",
    }.items():
        run("gold", *arguments.split(), "-o", f"{saved}.json")
    for other in "2.json", "4.json":
        assert [
            each["tokens"] for each in report(run("1.json", other, command=merge))["systems"]
        ] == [4, 4]
    assert "the same --names" in refusal(run("1.json", "3.json", command=merge))
