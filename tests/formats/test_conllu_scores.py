"""CoNLL-U: the official scorer's counts, and files as people and programs leave them."""

import io
import random
import re
from dataclasses import astuple
from functools import partial
from itertools import pairwise

import pytest
from udtools import udeval

from roughcut import InputError
from roughcut.formats import conllu
from score_runs import Run


def treebank(written):
    """Rows end at `;`, sentences at `|`. A row is ID, FORM and, if given, UPOS, HEAD and DEPREL."""
    lines = []
    for sentence in written.split("|"):
        for row in sentence.split(";"):
            name, form, tag, head, relation = [*row.split(), "_", "_", "_"][:5]
            lines.append(f"{name}\t{form}\t_\t{tag}\t_\t_\t{head}\t{relation}\t_\t_\n")
        lines.append("\n")
    return "".join(lines)


GOLD = treebank(
    "1-2 al; 1 a ADP 3 case; 1.1 gap; 2 el DET 3 det; 3 mar NOUN 0 root"
    "| 1 ice NOUN 2 nsubj:pass; 2 melts VERB 0 root"
)


@pytest.fixture
def score(tmp_path):
    return partial(Run.of_texts, "conllu", tmp_path)


def counts(run):
    return run.layers()


def test_the_czech_files_give_the_official_counts(corpora):
    found = Run("conllu", *sorted((corpora / "ud-czech-pud").glob("*.conllu"))).layers()
    assert [(name, tp, tp + fn, tp + fp) for name, (tp, fp, fn) in found.items()] == [
        ("las", 16605, 18609, 18665),
        ("uas", 17197, 18609, 18665),
        ("upos", 17893, 18609, 18665),
        ("words", 18572, 18609, 18665),
        ("sentences", 986, 1000, 1006),
        ("tokens", 18527, 18564, 18620),
    ]


def random_treebank(text, rng):
    """Few forms, tags and relations, so that chance agreements and ties are common."""
    cuts = [0, *(at for at in range(1, len(text)) if rng.random() < 0.55), len(text)]
    tokens = [text[start:end] for start, end in pairwise(cuts)]
    breaks = [0, *(at for at in range(1, len(tokens)) if rng.random() < 0.25), len(tokens)]
    sentences = []
    for first, last in pairwise(breaks):
        parts = [
            rng.choices(["a", "A", "b", "ab"], k=rng.randint(2, 3))
            if rng.random() < 0.3
            else [each]
            for each in tokens[first:last]
        ]
        order = rng.sample(range(1, sum(map(len, parts)) + 1), sum(map(len, parts)))
        heads = {word: rng.choice(order[:n] or [0]) for n, word in enumerate(order)}
        rows, word = [], 1
        for token, forms in zip(tokens[first:last], parts, strict=True):
            rows += [f"{word}-{word + len(forms) - 1} {token}"] if forms[1:] else []
            for form in forms:
                relation = rng.choice(["obj", "obl", "obl:arg"])
                rows.append(f"{word} {form} {rng.choice('NV')} {heads[word]} {relation}")
                rows += [f"{word}.1 gap"] if rng.random() < 0.05 else []
                word += 1
        sentences.append(";".join(rows))
    return treebank("|".join(sentences))


def test_random_treebanks_get_the_counts_of_udtools(score, monkeypatch):
    monkeypatch.setattr(conllu, "PART_SIZE", 1)
    rng = random.Random(0)
    for _ in range(300):
        text = "".join(rng.choices("ab", k=rng.randint(1, 14)))
        sides = random_treebank(text, rng), random_treebank(text, rng)
        loaded = (udeval.load_conllu(io.StringIO(side), "", {}) for side in sides)
        official = {name.lower(): each for name, each in udeval.evaluate(*loaded).items()}
        for name, (tp, fp, fn) in counts(score(*sides)).items():
            expected = (
                official[name].correct,
                official[name].system_total,
                official[name].gold_total,
            )
            assert (tp, tp + fp, tp + fn) == expected, (name, sides)


def test_files_read_in_parts_give_what_the_whole_files_give(score, monkeypatch):
    def outcome(sides, size):
        monkeypatch.setattr(conllu, "PART_SIZE", size)
        try:
            return score(*sides).layers()
        except InputError as error:
            return str(error)

    rng = random.Random(0)
    for _ in range(100):
        text = "".join(rng.choices("ab", k=20))
        gold = random_treebank(text, rng)
        guess = random_treebank(rng.choice([text, text, text[:15], text + "ab"]), rng)
        cut = rng.choice([0, len(gold) // 2, len(gold)])
        blanked = [re.sub("\t[NV]\t", "\t_\t", part) for part in (gold[:cut], gold[cut:])]
        sides = rng.choice([blanked[0] + gold[cut:], gold[:cut] + blanked[1]]), guess
        whole, parted = outcome(sides, 1_000), outcome(sides, 1)
        assert whole == parted, sides


def test_ranges_are_tokens_and_empty_nodes_are_nothing(score):
    first = GOLD.partition("\n\n")[0]
    found = counts(score(first, first))
    assert (found["tokens"], found["words"], found["las"]) == ((2, 0, 0), (3, 0, 0), (3, 0, 0))


def test_the_segmentation_is_that_of_the_tokens_in_characters(score):
    run = score(treebank("1 ice-cap; 2 melts"), treebank("1 ice; 2 -; 3 cap; 4 melts"))
    errors = run.figures.sections["segmentation"]
    assert counts(run)["tokens"] == (1, 3, 1)
    assert (run.figures.tokens, errors.minerr, errors.minerr_reversed) == (12, 0, 4)


def test_a_token_may_cross_a_sentence_end(score):
    run = score(treebank("1 ab; 2 c | 1 d; 2 e"), treebank("1 ab; 2 cd; 3 e"))
    assert counts(run)["words"] == (2, 1, 2)
    assert (run.figures.passages, run.figures.sections["segmentation"].minerr) == (2, 1)


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + GOLD.replace("\n", "\r\n"),
        GOLD.rstrip(),
        GOLD.replace("\t", "  "),
        GOLD.replace("\t", " \t"),
        GOLD.replace("_\n", "_\t\n"),
        GOLD.replace("\n\n", "\n\t\t\n\n# text = ice melts\n"),
        GOLD.replace("melts", "mel\xa0t s"),
        GOLD.replace(":pass", ""),
    ],
)
def test_other_ways_to_save_it_score_the_same(score, saved):
    assert counts(score(GOLD, saved)) == counts(score(GOLD, GOLD))


def test_unspecified_fields_of_a_prediction_are_missed_but_not_wrong(score):
    tagged = treebank("1-2 al; 1 a ADP; 2 el; 3 mar X | 1 ice NOUN 2; 2 melts")
    found = counts(run := score(GOLD, tagged))
    assert (found["upos"], found["uas"], found["las"]) == ((2, 1, 3), (1, 0, 4), (0, 0, 5))
    assert run.warnings.found["unspecified-head"].count == 4


def test_unspecified_fields_of_the_reference_are_not_scored(score):
    found = counts(
        score(treebank("1 a N; 2 b; 3 cd N"), treebank("1 a N 0 x; 2 b V 1 x; 3 c N 1 x; 4 d"))
    )
    assert (found["upos"], found["uas"], found["las"]) == ((1, 1, 1), (0, 0, 0), (0, 0, 0))


def test_several_roots_are_scored_with_a_warning(score):
    found = counts(run := score(GOLD, GOLD.replace("2\tnsubj", "0\tnsubj")))
    assert (found["uas"], run.warnings.found["several-roots"].count) == ((4, 1, 1), 1)


@pytest.mark.parametrize(
    ("prediction", "message"),
    [
        (treebank("1 a X 3 x; 2 b X 0 x"), "guess:1: HEAD is '3', but must be _ or from 0 to 2"),
        (treebank("1 a X -1 x"), "guess:1: HEAD is '-1'"),
        (treebank(f"1 a X {'9' * 5000} x"), "guess:1: HEAD is '999"),
        (treebank("1 a X 0 x; 2 b X 3 x; 3 c X 2 x"), "guess:2: .* cycle: 2 -> 3 -> 2"),
        (treebank("1 a X 1 x"), "guess:1: .* cycle: 1 -> 1"),
        (treebank("1 a; 3 b"), "guess:2: the ID is '3', but word 2 comes next$"),
        (treebank("1.0 a"), "guess:1: the ID is '1.0'"),
        (treebank("1 a; 2 b; 1 c"), "guess:3: .* a blank line ends each sentence"),
        (treebank("1-3 abc; 1 a; 2 b"), "guess:1: the sentence ends before word 3"),
        (treebank("1-2 ab; 1 a; 2-3 bc"), "guess:3: the range 2-3 overlaps"),
        ("1\ta\tX\n", "guess:1: 3 columns, but CoNLL-U has 10"),
        ("1\t25 000\t_\tX\t_\t_\t0\troot\t_\n", "guess:1: 9 columns"),
        (GOLD.replace("mar", " "), "guess:5: FORM is empty"),
        (GOLD.replace("DET", ""), "guess:4: UPOS is empty"),
        ("# global.columns = ID FORM UPOS\n", "guess:1: this is CoNLL-U Plus"),
        (GOLD.partition("\n\n")[0], "guess:5: the prediction stops early: .*gold:7 goes on"),
        ("", "guess: the prediction stops early: .*gold:1 goes on"),
        (GOLD + treebank("1 more"), "guess:10: the prediction goes on with 'more'"),
        (
            GOLD.replace("melts", "molts"),
            "guess:8: .*'molts', but .*gold:8 has 'melts'. align=True",
        ),
    ],
)
def test_faults_are_located(score, prediction, message):
    with pytest.raises(InputError, match=message):
        score(GOLD, prediction)


def test_an_empty_reference_is_refused(score):
    with pytest.raises(InputError, match="gold: there is no sentence"):
        score("# nothing\n", GOLD)


def test_a_sentence_that_is_no_tree_has_no_attachments_right(score):
    run = score(GOLD, GOLD.replace("VERB\t_\t_\t0", "VERB\t_\t_\t1"), skip_damaged=True)
    assert (counts(run)["las"], run.figures.passages) == ((3, 0, 2), 2)
    assert "damaged-predictions" in run.warnings.found


def test_a_deep_tree_needs_no_recursion(score):
    chain = treebank(";".join(f"{n} w X {(n + 1) % 3001} dep" for n in range(1, 3001)))
    assert counts(score(chain, chain))["las"] == (3000, 0, 0)


def test_texts_that_differ_are_scored_once_aligned(score):
    prediction = treebank(
        "1-2 Al; 1 A ADP 3 case; 2 el DET 3 det; 3 mar NOUN 0 root"
        "| 1 ice NOUN 3 nsubj; 2 now ADV 3 advmod; 3 molts VERB 0 root"
    )
    run = score(GOLD, prediction, align=True)
    section = run.figures.sections["alignment"]
    assert counts(run)["las"] == (5, 1, 0)
    assert counts(run)["tokens"] == astuple(section.tokenisation.tokens) == (4, 1, 0)
    assert section.altered.count == 2
    assert run.warnings.found["unaligned-prediction"].first.endswith("guess:7")


def test_damage_at_random_gives_figures_or_a_located_error(score):
    rng = random.Random(0)
    pieces = ["", "\t", "\n", "\n\n", " ", "_", "-", ".", "0", "1", "2", "#", "²", "\x85", "1-9"]
    refusals = []
    for _ in range(400):
        text = list(GOLD)
        for _ in range(rng.randint(1, 3)):
            text[rng.randrange(len(text))] = rng.choice(pieces)
        sides = rng.sample([GOLD, "".join(text)], 2)
        try:
            found = counts(score(*sides, align=rng.random() < 0.5, skip_damaged=rng.random() < 0.5))
        except InputError as fault:
            refusals.append(str(fault))
        else:
            assert found["las"][0] <= found["uas"][0] <= found["words"][0] <= 5
    assert 50 < len(refusals) < 390
    assert all("gold:" in each or "guess:" in each for each in refusals)


@pytest.mark.parametrize(
    ("opening", "is_safe"),
    [
        (GOLD, True),
        ("# sent_id = 1\r\n" + GOLD[:40], True),
        (GOLD.replace("\t", " "), True),
        (GOLD.replace("_\n", "O\n"), False),
        ("1\ta\tB-X\n", False),
        ("a b c d e f g h i j\n", False),
        ("# only a comment\n", False),
        ("", False),
    ],
)
def test_the_format_is_guessed_only_where_safe(opening, is_safe):
    assert conllu.recognises(opening) == is_safe
