"""Senseval keys, as alternatives and as sets."""

import json
import random
from fractions import Fraction
from pathlib import Path

import pytest
from click.testing import CliRunner

from roughcut.commands.score import score
from roughcut.core.errors import InputError
from score_runs import Run
from score_runs import saved as written_to

EXAMPLES = Path(__file__).parent.parent / "examples"
GOLD = "w.n 1 a/5\nw.n 2 a/4 b/2\n"


@pytest.fixture
def sources(tmp_path):
    def written(*texts):
        names = ["gold.key", "one.key", "two.key"][: len(texts)]
        return [written_to(tmp_path, name, text) for name, text in zip(names, texts, strict=True)]

    return written


def answers(*paths):
    return [[sentence.tags[0] for sentence in row] for row in Run("senses", *paths).rows]


def mean(*paths):
    return Run("senses", *paths).figures.sections["mean"]


def scored(*arguments, piped=None):
    result = CliRunner().invoke(score, [*map(str, arguments), "--json"], input=piped)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_the_example_as_alternatives_and_as_sets():
    both = [EXAMPLES / f"senses-{side}.key" for side in ("reference", "prediction")]
    assert answers(*both) == [
        ["river", {"river": Fraction(3, 4), "firm": Fraction(1, 4)}],
        [{"firm": None, "building": None}, "building"],
        ["firm", "river"],
        ["manage", None],
    ]
    assert mean(*both).of("jaccard") == Fraction(1, 4)


@pytest.mark.parametrize(
    ("baseline", "jaccard"), [("semcor.mfs", "0.454581"), ("all-senses.wn", "0.148853")]
)
def test_the_official_jaccard_of_semeval_2013(corpora, baseline, jaccard):
    folder = corpora / "semeval2013-task13"
    found = mean(folder / "gold/all.key", folder / f"baselines/{baseline}.key")
    assert f"{found.to_dict()['jaccard']:.6f}" == jaccard
    assert found.counts.total() == 4664


def test_an_id_is_the_word_with_the_instance(sources):
    assert answers(*sources("x.n 1 a\ny.n 1 b\n", "y.n 1 c\nx.n 1 d\n")) == [["a", "d"], ["b", "c"]]


def test_odd_lines_are_counted_once(sources):
    gold, one = sources(GOLD, "w.n 2 a b\nw.n 2 b a\nw.n 2 a/1 b b\nw.n 9 a\nv.n 1 a\n")
    assert [row[1] for row in answers(gold, one)] == [None, {"a": None, "b": None}]
    report = scored(gold, one, "--format", "senses")
    assert report["mean"]["jaccard"] == 0.5
    assert sorted((w["kind"], Path(w["first"]).name, w["count"]) for w in report["warnings"]) == [
        ("missing-item", "gold.key:1", 1),
        ("partial-weights", "one.key:3", 1),
        ("repeated-sense", "one.key:3", 1),
        ("undefined-as-zero", "gold.key:1", 1),
        ("unknown-item", "one.key:4", 2),
    ]


def test_the_command_joins_both_readings_even_of_a_pipe():
    piped = (EXAMPLES / "senses-prediction.key").read_text()
    report = scored(EXAMPLES / "senses-reference.key", "-", piped=piped)
    assert report["mean"]["jaccard"] == 0.25
    assert report["potential"]["accuracy"] == [0.25, 0.5]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("a/1.0E-4 b/.5 c/2. d/0", {"a": Fraction(1, 10**4), "b": 0.5, "c": 2}),
        ("24/7%1:28:00::", "24/7%1:28:00::"),
        ("24/7%1:28:00::/3 b/1", {"24/7%1:28:00::": 3, "b": 1}),
        ("a!! b/-1", "a"),
    ],
)
def test_weights(sources, written, read):
    assert answers(*sources("w.n 1 a", f"w.n 1 {written}")) == [["a", read]]


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("a/-1 b/2", "'a/-1' is negative"),
        *(
            (f"a/{weight}", "not a finite number")
            for weight in ["nan", "inf", "", "0,5", "50%", "1_0", "1e999999999", "9" * 5000]
        ),
        ("a/0 b/0", "every sense has the weight 0"),
        ("/4", "is empty"),
        ("a\u200b", "invisible"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_a_faulty_line_is_located(sources, written, cause):
    with pytest.raises(InputError, match=rf"one\.key:2: .*{cause}"):
        answers(*sources(GOLD, f"w.n 1 a\nw.n 2 {written}\n"))


def test_a_reference_needs_an_item_and_a_prediction(sources):
    with pytest.raises(InputError, match=r"gold\.key: there is no item"):
        answers(*sources("\n", GOLD))
    with pytest.raises(InputError, match="needs a reference and a prediction"):
        answers(*sources(GOLD))


def test_an_item_may_not_have_two_lines_that_differ(sources):
    with pytest.raises(InputError, match=r"one\.key:2: the item has other senses on line 1"):
        Run("senses", *sources(GOLD, "w.n 2 a\nw.n 2 b"))


def test_weights_after_their_senses_are_refused(sources):
    with pytest.raises(InputError, match="write a weight as"):
        Run("senses", *sources(GOLD, "w.n 1 a 0.75 b 0.25"))


def test_an_item_damaged_in_one_prediction_is_unanswered_there(sources):
    paths = sources(GOLD, "w.n 1 x\nw.n 2 a b\n", "w.n 1 a/-1\n")
    run = Run("senses", *paths, skip_damaged=True)
    assert (len(run.rows), len(run.warnings.skipped), run.section("mean")["jaccard"]) == (2, 0, 0.5)


@pytest.mark.parametrize(
    "saved",
    [
        GOLD.replace("\n", "\r\n").rstrip().encode("utf-8-sig"),
        GOLD.replace(" ", "\t").encode("utf-16"),
        "!! a comment\n\n" + GOLD.replace(" ", "  "),
    ],
)
def test_a_key_reads_the_same_however_it_was_saved(sources, saved):
    assert answers(*sources(saved, saved)) == answers(*sources(GOLD, GOLD))


@pytest.mark.parametrize(
    ("line", "kinds"),
    [
        ("# made by my system\nw.n 1 a", ["hash-comment"]),
        ("w.n 1 3 7", []),
    ],
)
def test_a_line_that_may_be_meant_otherwise_gets_a_warning(sources, line, kinds):
    gold, one = sources(line, "w.n 1 a")
    found = Run("senses", gold, one).warnings.found
    assert [kind for kind in found if kind != "no-common-label"] == kinds


def test_fuzzed_keys_are_read_or_refused_with_their_line(sources):
    generator = random.Random(0)
    pieces = [
        "w.n 1 ",
        "w.n 2 ",
        "a",
        "b",
        " ",
        "/",
        "1",
        "0",
        "-",
        "e",
        ".",
        "!!",
        "%",
        "\n",
        "\0",
    ]
    means, faults = [], []
    for _ in range(300):
        text = "w.n 1 " + "".join(generator.choices(pieces, k=generator.randrange(8)))
        both = sources(GOLD, text)
        try:
            assert len(answers(*both)) == 2
            means.append(mean(*both).of("jaccard"))
        except InputError as fault:
            faults.append(str(fault))
    assert 0 == min(means) < max(means) <= 1
    assert {"one.key:" in fault for fault in faults} == {True}
