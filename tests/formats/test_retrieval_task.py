"""TREC runs, against trec_eval's stored output and on faulty files."""

from functools import partial

import pytest

from roughcut.core.errors import InputError
from score_runs import EXAMPLES, Run

MEASURES = {"set_P": "precision", "set_recall": "recall", "set_F": "f1"}


@pytest.fixture
def score(tmp_path):
    return partial(Run.of_texts, "trec", tmp_path)


@pytest.mark.parametrize("judgements", ["qrels.test", "qrels.test.with-comments"])
def test_every_topic_and_the_mean_agree_with_trec_eval(score, corpora, judgements):
    folder = corpora / "trec-eval"
    result = score(folder / judgements, folder / "results.test")
    mean = result.section("mean")
    ours = {each["name"]: each for each in mean["each"]} | {"all": mean}
    rows = [line.split() for line in (folder / "out.test.aq").read_text().splitlines()]
    theirs = {(name, topic): value for name, topic, value in rows if name in MEASURES}
    assert theirs == {
        (name, topic): f"{figures[ratio]:.4f}"
        for topic, figures in ours.items()
        for name, ratio in MEASURES.items()
    }
    assert theirs["set_F", "all"] == "0.1194"
    assert result.counts("documents") == (131, 1500 - 131, 561 - 131)
    assert not result.warnings.found


def test_a_judged_topic_with_no_answer_counts_as_zero(score):
    result = score("a 0 d1 1\nb 0 d2 1\n", "a Q0 d1 1 1.0 x\n")
    assert [result.section("mean")[ratio] for ratio in MEASURES.values()] == [0.5, 0.5, 0.5]
    assert "gold:2: the topic 'b' has no answer" in result.warning("unanswered-topic")


def test_a_topic_with_no_judgements_is_left_out(score):
    result = score("a 0 d1 1\n", "a Q0 d1 1 1 x\nz Q0 d1 1 1 x\n")
    assert result.counts("documents") == (1, 0, 0)
    assert "guess:2: the topic 'z'" in result.warning("unjudged-topic")


def test_a_topic_with_nothing_relevant_counts_as_zero(score):
    result = score("a 0 d1 1\nb 0 d1 0\n", "a Q0 d1 1 1 x\nb Q0 d1 1 1 x\n")
    assert result.section("mean")["recall"] == 0.5


@pytest.mark.parametrize(("least", "counts"), [(0, (4, 1, 2)), (1, (3, 2, 2)), (2, (2, 3, 0))])
def test_min_relevance(score, least, counts):
    result = score(
        EXAMPLES / "tasks" / "judgements.qrels",
        EXAMPLES / "tasks" / "search.run",
        min_relevance=least,
    )
    assert result.counts("documents") == counts
    assert result.signature["min-relevance"] == str(least)


def test_a_negative_grade_is_never_relevant(score):
    assert score("a 0 d -1\n", "a Q0 d 1 1 x\n", min_relevance=-1).counts("documents") == (0, 1, 0)


def test_names_stay_text_and_topics_may_be_interleaved(score):
    result = score(
        "1 0 d#1 1\n01 0 7 1.0\n\n1 0 07 1\n",
        "01 Q0 07 1 -1e-3 x\n  # note\n1 Q0 d#1 1 0,5 x more\n1 Q0 d#2 2 0 x\n",
    )
    assert result.counts("documents") == (1, 2, 2)
    assert "guess:3" in result.warning("extra-columns")


@pytest.mark.parametrize(
    ("judgements", "answers", "message"),
    [
        (
            "a 0 d1 1\n",
            "a Q0 d1 1 2 x\nb Q0 d1 1 2 x\na Q0 d1 2 1 x\n",
            "guess:3: the document 'd1' is listed twice for the topic 'a', first on line 1",
        ),
        ("a 0 d1 1\na 0 d1 0\n", "a Q0 d1 1 2 x\n", "gold:2: the document 'd1' is listed twice"),
        ("a 0 d1 1\n", "a Q0 d1 1 2 x\na Q0 d", "guess:2: expected .* found 3 columns"),
        ("a Q0 d1 1 2 x\n", "a 0 d1 1\n", "gold:1: .* the judgements go first"),
        ("a 0 d1 0.5\n", "", "gold:1: the relevance '0.5' is not a whole number"),
        ("topic it doc grade\n", "", "gold:1: .* start it with #"),
        ("a 0 d1 " + "9" * 5000, "", "gold:1: the relevance"),
        ("a 0 d1 1\n", "a Q0 d1 1 high x\n", "guess:1: the score 'high' is not a number"),
        ("a 0 d1 1\n", "# nothing\n", "guess: the file lists no documents"),
    ],
    ids=range(9),
)
def test_faults_are_located(score, judgements, answers, message):
    with pytest.raises(InputError, match=message):
        score(judgements, answers)


def test_damaged_lines_can_be_skipped(score):
    result = score("a 0 d1 1\nb 0\n", "a Q0 d1 1 2 x\na Q0 d1 2 1 x\n", skip_damaged=True)
    assert result.counts("documents") == (1, 0, 0)
    assert len(result.warnings.skipped) == result.warnings.found["damaged-predictions"].count == 1
