"""Batches are only for speed: a run gives what it gives with one sentence at a time."""

import json
import random
from collections import Counter

import numpy
import pytest
from seqeval.metrics.sequence_labeling import get_entities

import roughcut
from roughcut.core import batch
from roughcut.core.spans import segments
from roughcut.metrics.spans import SpanMetric

TAGS = ["O"] * 8 + ["B-X", "I-X", "I-X", "B-Y", "I-Y"]
WORDS = ["the", "O", "#tag", "#", "New York", "é", "a", "b"]

# What may be wrong with one line of one file.
FLAWS = [
    lambda line: line,
    lambda line: f"# sent_id = 7\n{line}",
    lambda line: f"{line}\n\n-DOCSTART-\tO\n",
    lambda line: f"{line}\n\n# newdoc\n# text = b\nb\tI-X\n\n# newpar",
    lambda line: f"x{line}",
    lambda line: f"{line}\n{line}",
    lambda line: f"{line}\n",
    lambda line: f"x\t{line}",
    lambda line: line.rpartition("\t")[0],
    lambda line: line.rpartition("\t")[0] + "\tZ-X",
    lambda line: line.rpartition("\t")[0] + "\tB-X|B-Y",
]
OPTIONS = [
    {},
    {"worst": 40},
    {"skip_damaged": True},
    {"skip_damaged": True, "repair": "strict"},
    {"repair": "strict"},
    {"repair": "discard", "errors": True},
    {"bootstrap": 40, "window": 2},
    {"bootstrap": 40, "match": "overlap"},
    {"bootstrap": 40, "scheme": "plain"},
    {"match": "overlap", "semeval": True},
    {"label_map": {"Y": "O"}},
    {"potential": True},
]


def sides_from(chance, shortest=1):
    """Most spans are ill formed, and many touch the end of a sentence."""
    gold = [chance.choices(TAGS, k=chance.randint(shortest, 6)) for _ in range(90)]
    guess = [[chance.choice([tag] * 30 + TAGS) for tag in tags] for tags in gold]
    return gold, guess


def outcome(*inputs, **options):
    try:
        report = roughcut.score(*inputs, **options).to_dict()
    except TypeError:  # A misspelt option would be refused alike both ways.
        raise
    except roughcut.InputError as error:
        return str(error)
    return report | {"warnings": sorted(report["warnings"], key=json.dumps)}


@pytest.fixture
def both_ways(monkeypatch):
    def score(*inputs, **options):
        outcomes = []
        for size in (0, 40):
            monkeypatch.setattr(batch, "BATCH_SIZE", size)
            outcomes.append(outcome(*inputs, **options))
        return outcomes

    return score


@pytest.mark.filterwarnings("ignore::roughcut.ScoringWarning")
@pytest.mark.parametrize("options", OPTIONS, ids=str)
class TestAsOneAtATime:
    def test_in_two_files_of_which_one_has_a_flaw(self, both_ways, tmp_path, options):
        chance = random.Random(str(options))
        for flaw in FLAWS:
            flawed, paths = chance.randrange(2), [tmp_path / "gold", tmp_path / "guess"]
            for index, side in enumerate(sides_from(chance)):
                words = random.Random(0)
                rows = [[f"{words.choice(WORDS)}\t{tag}" for tag in tags] for tags in side]
                if index == flawed:
                    late = chance.choice(rows[55:])
                    late[-1] = flaw(late[-1])
                paths[index].write_text("\n\n".join(map("\n".join, rows)), encoding="utf-8")
            alone, together = both_ways(*paths, **options)
            assert together == alone

    def test_in_one_file(self, both_ways, tmp_path, options):
        pairs = zip(*sides_from(random.Random(1)), strict=True)
        sentences = ("".join(map("w {} {}\n".format, *pair)) for pair in pairs)
        (path := tmp_path / "both").write_text("\n\n".join(sentences))
        alone, together = both_ways(path, **options)
        assert together == alone

    def test_in_lists_with_empty_sentences(self, both_ways, options):
        alone, together = both_ways(*sides_from(random.Random(2), shortest=0), **options)
        assert together == alone

    def test_in_json_lines_that_turn_ambiguous(self, both_ways, tmp_path, options):
        gold, guess = sides_from(random.Random(3))
        guess[70][0] = ["B-X", "O"]
        for name, side in ("gold", gold), ("guess", guess):
            (tmp_path / name).write_text("\n".join(json.dumps({"tags": tags}) for tags in side))
        alone, together = both_ways(tmp_path / "gold", tmp_path / "guess", **options)
        assert together == alone


@pytest.mark.parametrize("shorter", ["gold", "guess"])
def test_a_file_that_ends_early_is_named_with_its_last_line(both_ways, tmp_path, shorter):
    for sentences in range(60, 75):
        for name in ("gold", "guess"):
            (tmp_path / name).write_text("a O\nb B-X\n\n" * (sentences if name == shorter else 99))
        for message in both_ways(tmp_path / "gold", tmp_path / "guess"):
            assert f"{shorter}:{3 * sentences - 1}: the tokens end here" in message
            assert f":{3 * sentences + 1}" in message


def test_files_and_lists_do_come_in_batches(monkeypatch, tmp_path):
    sizes, add = set(), SpanMetric.add
    monkeypatch.setattr(SpanMetric, "add", lambda own, it: sizes.add(it.passages) or add(own, it))
    (path := tmp_path / "both").write_text("#a O O\nb B-X O\n\n" * 60)
    roughcut.score(path)
    roughcut.score([["O", "B-X"]] * 7, [["O", "O"]] * 7)
    assert sizes == {50, 10, 7}


@pytest.mark.filterwarnings("ignore::roughcut.ScoringWarning")
@pytest.mark.parametrize("seed", range(20))
def test_passing_over_what_both_sides_agree_on_changes_no_measure(seed):
    chance = random.Random(seed)
    gold = [chance.choices(["O", "B-X", "I-X", "B-Y"], k=chance.randint(1, 30)) for _ in range(40)]
    guess = [[chance.choice([tag] * 3 * seed + TAGS) for tag in tags] for tags in gold]
    expected = Counter()
    for sides in zip(gold, guess, strict=True):
        spans = [[(a, b + 1, label, ()) for label, a, b in get_entities(tags)] for tags in sides]
        (ones, labels), (others, _) = (segments(each, len(sides[0])) for each in spans)
        expected.update(
            minerr=roughcut.minerr(ones, others),
            minerr_reversed=roughcut.minerr(others, ones),
            minerrc=roughcut.minerrc(ones, others),
            minerrc_ordered=roughcut.minerrc_ordered(ones, others),
            forced=roughcut.min_labelling_error(ones, others, labels) * ones[-1] / 100,
        )
    report = outcome(gold, guess, scheme="bio")
    assert report["segmentation"] | {"forced": report["errors"]["segmentation"]} == expected


def test_sentences_under_comments_keep_their_lines(both_ways, tmp_path):
    (path := tmp_path / "both").write_text("# id = 1\n# x = y\na O O\n\n" * 99 + "# a = b\nb O I-X")
    alone, together = both_ways(path, scheme="bio", repair="strict")
    assert together == alone
    assert "both:398: " in together


@pytest.mark.filterwarnings("ignore::roughcut.ScoringWarning")
@pytest.mark.parametrize("flaw", [None, "tie", "nan", "infinite", "id", "width", "labels"])
@pytest.mark.parametrize(
    "options", [{}, {"errors": True, "worst": 9}, {"skip_damaged": True}], ids=str
)
def test_arrays_give_what_their_lists_give(flaw, options):
    chance, names = numpy.random.default_rng(0), ["O", "B-X", "I-X"]
    labels = chance.choice([0, 1, 2, -100], (30, 7))
    labels[3], labels[20, 2] = -100, 7 if flaw == "id" else 1
    logits = chance.random((30, 7 + (flaw == "width"), 3 + (flaw == "labels")), numpy.float32)
    logits[3] = numpy.nan  # Masked, so of no account.
    logits[20, 2, 1:] = {"tie": 2, "nan": numpy.nan, "infinite": numpy.inf}.get(flaw, 0)
    for given in (logits, logits.argmax(-1), logits.tolist()):
        as_lists = labels.tolist(), given if isinstance(given, list) else given.tolist()
        expected = outcome(*as_lists, id2label=names, **options)
        assert outcome(labels, given, id2label=names, **options) == expected
