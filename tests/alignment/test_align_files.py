"""`--align` from files to the report, and to what the terminal shows."""

import json
import re
from pathlib import Path

import pytest

import roughcut
from roughcut import InputError

EXAMPLES = Path(__file__).parent.parent / "examples" / "alignment"
STORY = "Ada/B-PER left early . | Ships sail from Dover/B-LOC daily . | It rains ."


def columns(written):
    """Sentences end at `|`, and a tag other than O follows its token after `/`."""
    rows = (["", "", ""] if each == "|" else each.partition("/") for each in written.split())
    return "".join(f"{token} {tag or 'O'}\n" if token else "\n" for token, _, tag in rows)


@pytest.fixture
def score(tmp_path):
    def scored(reference, prediction, **options):
        for name, text in (("gold", reference), ("guess", prediction)):
            (tmp_path / name).write_text(text, encoding="utf-8")
        return roughcut.score(tmp_path / "gold", tmp_path / "guess", align=True, **options)

    return scored


def places(report):
    return {each.kind: Path(each.first).name for each in report.warnings}


def test_each_layer_is_shown_under_its_own_name():
    files = EXAMPLES / "reference.conll", EXAMPLES / "prediction.conll"
    report = roughcut.score(*files, align=True)
    assert re.search(r"characters +25 +0 +0 .*\n +tokens +9 +4 +1 ", str(report))
    both = str(roughcut.compare(files[0], files, align=True))
    assert re.search(r"characters F1 +100.00% +100.00%\n +tokens precision +100.00% +69.23%", both)


def test_every_difference_is_warned_of_at_its_own_line(score):
    changed = STORY.replace("early", "").replace("Dover", "Dove").replace("It", "It often")
    assert places(score(columns(STORY), columns(changed))) == {
        "unaligned-reference": "gold:3",
        "altered": "guess:8",
        "unaligned-prediction": "guess:13",
    }


def test_a_finer_tokenisation_has_no_minerr_in_characters(score):
    report = score(columns("ice-cap melts"), columns("ice - cap melts"))
    section = report.to_dict()["alignment"]
    assert (section["tokens"]["precision"], section["tokens"]["recall"]) == (1 / 4, 1 / 2)
    assert (section["minerr"], section["minerr_reversed"]) == (0, 4)
    assert roughcut.Report.from_dict(report.to_dict()).to_dict() == report.to_dict()


@pytest.mark.parametrize(
    ("end", "line"), [(" | It", 11), (" . | It", 10), ("aily", 10), ("aily .", 10)]
)
def test_a_prediction_that_stops_early_is_no_perfect_score(score, end, line):
    cut = columns(STORY[: STORY.index(end)])
    with pytest.raises(InputError, match=rf"guess:{line}: the prediction stops early: .*gold:1"):
        score(columns(STORY), cut)
    assert places(score(columns(STORY), cut, skip_damaged=True))["stops-early"] == f"guess:{line}"


def test_a_missing_last_token_is_only_unaligned(score):
    assert places(score(columns(STORY), columns(STORY[:-1]))) == {"unaligned-reference": "gold:15"}


def test_an_empty_last_record_is_not_an_early_stop(score):
    def records(*texts):
        return "".join(json.dumps({"text": text, "spans": []}) + "\n" for text in texts)

    report = score(records("Ships sail daily.", "Yes"), records("Ships sail daily.", ""))
    assert list(places(report)) == ["unaligned-reference"]


@pytest.mark.parametrize("prefix", ["{} ", "1-{} ", "news/7 0 {} "])
def test_words_are_aligned_and_not_their_numbers(score, prefix):
    def numbered(written):
        lines = enumerate(columns(written).splitlines(keepends=True), 1)
        return "".join(prefix.format(number) + line for number, line in lines)

    report = score(numbered("ice-cap melts/B-X now"), numbered("ice -cap/B-X melts now"))
    assert (report.layers["spans"].counts, report.tokens) == ((0, 1, 1), 15)
    assert not places(report)


def test_an_unrelated_text_is_refused(score):
    with pytest.raises(InputError, match=r"guess:1: the texts are too different to align"):
        score(columns(STORY), columns("Prices rose/B-PER in May . | We paid ."))


def brat(folder, name, text, claim, premise):
    folder.mkdir(exist_ok=True)
    lines = [
        f"T{n}\t{label} {text.index(words)} {text.index(words) + len(words)}\t{words}"
        for n, (label, words) in enumerate([("Claim", claim), ("Premise", premise)], 1)
    ]
    lines += ["R1\tSupport Arg1:T2 Arg2:T1", "N1\tReference T1 Atlas:lyon\tLyon"]
    (folder / f"{name}.txt").write_text(text)
    (folder / f"{name}.ann").write_text("\n".join(lines))


@pytest.mark.parametrize(
    ("text", "claim", "premise", "links", "normalisations"),
    [
        ("So Lyon needs night - trams : we work late", "Lyon needs night - trams", "we work", 2, 2),
        ("So Lyon needs night-trams: we work late", "Lyon needs night-trams", "work", 1, 2),
        ("Bob had a big bag of old chips: a pity!", "Bob had a big bag of o", "a pity!", 1, 1),
    ],
)
def test_layers_over_spans_are_aligned_too(tmp_path, text, claim, premise, links, normalisations):
    usual = "Lyon needs night-trams: we work late", "Lyon needs night-trams", "we work"
    for side in ("gold", "guess"):
        brat(tmp_path / side, "same", usual[0] * 2, *usual[1:])
    brat(tmp_path / "gold", "changed", *usual)
    brat(tmp_path / "guess", "changed", text, claim, premise)
    layers = roughcut.score(tmp_path / "gold", tmp_path / "guess", align=True).layers
    for name, tp in {"links": links, "normalisations": normalisations}.items():
        assert layers[name].counts == (tp, 2 - tp, 2 - tp)
