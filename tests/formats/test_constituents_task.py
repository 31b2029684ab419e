"""Bracketed trees, against evalb's stored output and on each of its parameters."""

import json
import re

import pytest

from roughcut.core.errors import InputError
from roughcut.files.source import Source
from roughcut.formats.evalb_parameters import read_parameters
from roughcut.formats.trees import DEEPEST
from roughcut.metrics.left_out import Omissions
from score_runs import EXAMPLES, Run, saved

A = "(S (NP (D a) (N b)) (VP (V c)))"
B = "(S (NP (N d)) (VP (V e)))"
SPREAD = "(S\n  (NP (D a) (N b))\n  (VP (V c))\n)"


@pytest.fixture
def score(tmp_path):
    def score(gold, guess, parameters=None, **options):
        path = None if parameters is None else saved(tmp_path, "prm", parameters)
        return Run.of_texts(
            "penn", tmp_path, gold, guess, evalb_params=path, bootstrap=1, **options
        )

    return score


def left_out(result):
    return {each["sentence"]: each["kind"] for each in result.section("left_out")["sentences"]}


def test_every_sentence_agrees_with_evalb(score, corpora):
    gold, guess, parameters, stored = (
        corpora / "evalb" / "sample" / f"sample.{end}" for end in ("gld", "tst", "prm", "rsl")
    )
    result = score(gold, guess, parameters)
    samples, omitted = result.samples, left_out(result)
    rows = [line.split() for line in stored.read_text().splitlines()[3:27]]
    assert len(rows) == len(samples["tokens"]) == 24
    for index, (_, _, status, _, _, matched, golds, guesses, _, words, tags, _) in enumerate(rows):
        tp, fp, fn = (samples[f"brackets.{part}"][index] for part in ("tp", "fp", "fn"))
        assert (tp, tp + fn, tp + fp) == (int(matched), int(golds), int(guesses))
        assert samples["tags.tp"][index] == int(tags)
        assert samples["tokens"][index] == (int(words) if status == "0" else 0)
        assert status == {None: "0", "failed-parse": "2"}.get(omitted.get(index + 1), "1")
    assert result.counts("brackets") == (86, 95 - 86, 98 - 86)
    assert result.counts("tags") == (106, 2, 2)
    short = result.figures.layers["brackets_up_to_40"].counts
    assert (f"{float(short.recall):.2%}", f"{float(short.precision):.2%}") == ("81.25%", "85.25%")
    assert result.figures.passages == 17


def test_the_parameter_files_that_come_with_evalb_are_read(corpora):
    collins, new = (
        read_parameters(Source(corpora / "evalb" / name)) for name in ("COLLINS.prm", "new.prm")
    )
    assert collins.deleted == {"TOP", "-NONE-", ",", ":", "``", "''", "."}
    assert new.deleted - collins.deleted == {"S1", "?", "!"}
    assert (len(new.quote_tags), new.equal_labels) == (7, {frozenset({"ADVP", "PRT"})})
    assert collins.digest() != new.digest()


def test_the_example_in_the_docs(score):
    result = score(
        *(EXAMPLES / "tasks" / each for each in ("treebank.mrg", "parsed.trees", "brackets.prm"))
    )
    assert (result.counts("brackets"), result.counts("tags")) == ((10, 1, 0), (8, 1, 1))
    assert left_out(result) == {3: "failed-parse"}


def test_sentences_that_are_left_out_are_located_and_survive_saving(score):
    result = score(f"{A}\n" * 4, f"{A}\n\n{B}\n{A.replace(' b', ' x')}\n", "LABELED 1")
    assert left_out(result) == {2: "failed-parse", 3: "different-length", 4: "different-words"}
    assert "guess:4: word 2 is 'x', and 'b' in the reference" in result.warning("different-words")
    restored = Omissions.from_dict(json.loads(json.dumps(result.section("left_out"))))
    assert restored == result.figures.sections["left_out"]
    assert (restored + restored).to_dict()["count"] == 6


@pytest.mark.parametrize(
    "guess",
    [
        f"{SPREAD}\n\n\n{B}\n",
        f"{SPREAD.replace('  ', '')}\n{B}",
        f"\n{A}\n\n{B}\n\n",
        f"( {A} )\n({B})\n",
        f"{A.replace('(', '( ').replace(')', ' )')}\n{B.replace(' (', '(')}\n",
    ],
)
def test_layout_changes_nothing(score, guess):
    for sides in ((f"{A}\n{B}\n", guess), (guess, f"{A}\n{B}\n")):
        result = score(*sides)
        assert (result.counts("brackets"), result.warnings.found) == ((6, 0, 0), {})


@pytest.mark.parametrize(
    ("gold", "guess", "failed"),
    [
        (f"{A}\n{B}\n", f"\n{B}\n", 1),
        (f"{A}\n{B}\n", f"{A}\n\n\n", 2),
        (f"{SPREAD}\n\n{B}\n", f"\n{B}\n", 1),
        (f"{A}\n{B}\n", f"{SPREAD}\n\n(())\n", 2),
        (f"{A}\n\n{B}\n", f"{A}\n\n{B}\n", 2),
    ],
)
def test_a_failed_parse_keeps_its_place(score, gold, guess, failed):
    assert left_out(score(gold, guess, "LABELED 1")) == {failed: "failed-parse"}


@pytest.mark.parametrize(
    ("gold", "guess", "parameters", "counts"),
    [
        ("(S (S (N a)))", "(S (S (S (N a))))", "DEBUG 0", (2, 1, 0)),
        ("(NP-SBJ=2 (N a))", "(NP=1 (N a))", "DEBUG 0", (1, 0, 0)),
        ("(O (N a))", "(O (N a))", "DEBUG 0", (1, 0, 0)),
        ("(S (N 2\u00a01/2))", "(S (N 2\u00a01/2))", "DEBUG 0", (1, 0, 0)),
        ("(S (N a))", "(X (N a))", "LABELED 0", (1, 0, 0)),
        ("(S (N a))", "(X (N a))", "EQ_LABEL X S", (1, 0, 0)),
        ("(S (N a))", "(S (N A))", "EQ_WORD A a", (1, 0, 0)),
        ("(S (X (E *)) (N a))", "(S (N a))", "DELETE_LABEL E", (1, 0, 0)),
        ("(S (X (N a)) (# b))", "(S (X (N a) (# b)))", "DELETE_LABEL #", (2, 0, 0)),
        ("(R (S (N a)))", "(S (N a))", "DELETE_LABEL TOP\nEQ_LABEL R TOP", (1, 0, 0)),
        ("( (S (N a)))", "(S (N a))", "DEBUG 0", (1, 0, 1)),
        ("( (S (N a)))", "(S (N a))", "DELETE_LABEL (unlabelled)", (1, 0, 0)),
    ],
)
def test_brackets_are_counted_as_evalb_counts_them(score, gold, guess, parameters, counts):
    assert score(gold, guess, parameters).counts("brackets") == counts


def test_tags_keep_their_labels_and_function_tags(score):
    gold, guess = "(S (N a) (V-X b) (T c))", "(S (D a) (V b) (TT c))"
    assert score(gold, guess, "LABELED 0\nEQ_LABEL T TT").counts("tags") == (1, 2, 2)


def test_the_cutoff_counts_deleted_words_unless_told_not_to(score):
    tree, parameters = "(S (N a) (. .))", "CUTOFF_LEN 1\nDELETE_LABEL .\n"
    assert score(tree, tree, parameters).counts("brackets_up_to_1") == (0, 0, 0)
    parameters += "DELETE_LABEL_FOR_LENGTH ."
    assert score(tree, tree, parameters).counts("brackets_up_to_1") == (1, 0, 0)


def test_a_quotation_mark_that_one_side_deletes_is_put_back(score):
    owner, quoter = "(S (NP (N a) (POS ')) (N b))", "(S (NP (N a)) (Q ') (N b))"
    assert left_out(score(owner, quoter, "DELETE_LABEL Q")) == {1: "different-length"}
    parameters = "DELETE_LABEL Q\nQUOTE_LABEL Q\nQUOTE_LABEL POS"
    for sides in ((owner, quoter), (quoter, owner)):
        result = score(*sides, parameters)
        assert (result.counts("brackets"), result.counts("tags")) == ((1, 1, 1), (2, 1, 1))
    assert left_out(score("(S (POS '))", "(S (Q '))", parameters)) == {1: "failed-parse"}
    crowded = score("(S (N a) (POS ') (Q '))", "(S (N a) (Q ') (Q '))", parameters)
    assert "guess:1" in crowded.warning("adjacent-quotes")


def test_conventions_that_may_surprise_are_pointed_out(score):
    assert "gold:1" in score(f"({A})", A, "DEBUG 0").warning("unlabelled-bracket")
    assert "'A' to 'C'" in score(A, A, "EQ_LABEL A B\nEQ_LABEL B C").warning("chained-labels")
    assert not score(A, A, "EQ_LABEL A B\nEQ_LABEL B C\nEQ_LABEL C A").warnings.found


def test_too_many_differing_sentences_stop_the_run_where_evalb_stops(score):
    assert len(left_out(score(f"{A}\n" * 11, f"{B}\n" * 11, "LABELED 1"))) == 11
    assert len(left_out(score(f"{A}\n" * 12, f"{B}\n" * 12, "LABELED 1", skip_damaged=True))) == 12
    with pytest.raises(InputError, match=r"guess:1: .* By .*guess:2, .* MAX_ERROR from 0"):
        score(f"{A}\n" * 3, f"{B}\n" * 3, "MAX_ERROR 0")


def test_nesting_is_limited(score):
    deep = "(X " * DEEPEST + "(N a)" + ")" * DEEPEST
    assert score(deep, deep).counts("brackets") == (DEEPEST, 0, 0)
    with pytest.raises(InputError, match="guess:1: brackets are nested more than 1,000 deep"):
        score(deep, f"(X {deep})")


@pytest.mark.parametrize(
    ("guess", "message"),
    [
        (f"{A}\n", "guess:1: the prediction ends after 1 sentence of 2, with nothing for"),
        ("", "guess:1: the prediction ends after 0 sentences"),
        (f"{A}\n{B}\n{B}\n", "guess:3: the prediction goes on"),
        (f"{A[:-1]}\n{B}\n", "guess:1: the tree that starts here lacks 1 of its closing"),
        (f"{A}\n{B})\n", "guess:2: a closing bracket has no opening one"),
        (f"{SPREAD.replace('(V c)', 'c d')}\n{B}", "guess:3: 'c' is not in a bracket"),
        (f"Parses\n{A}\n{B}\n", "guess:1: 'Parses' is not in a bracket"),
    ],
)
def test_faults_in_trees_are_located(score, guess, message):
    with pytest.raises(InputError, match=message):
        score(f"{A}\n{B}\n", guess)


def test_an_unclosed_tree_counts_as_empty(score):
    result = score(f"{A}\n{A}\n{B}\n", f"{A[:-1]}\n\n{B}\n", skip_damaged=True)
    assert (result.counts("brackets"), left_out(result)) == ((3, 0, 6), {})


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("LABELLED 1", "'LABELLED' is not a key of evalb's"),
        ("CUTOFF_LEN forty", "CUTOFF_LEN takes a whole number"),
        ("DELETE_LABEL", "DELETE_LABEL takes one label"),
        ("EQ_LABEL A B C", "EQ_LABEL takes two values"),
    ],
)
def test_faults_in_parameters_are_located(score, line, message):
    with pytest.raises(InputError, match=re.escape(f"prm:3: {message}")):
        score(A, A, f"# comment\n\n{line}\n")


def test_an_empty_parameter_file_is_not_taken_for_the_defaults(score):
    with pytest.raises(InputError, match="prm:1: the file sets no parameter"):
        score(A, A, "")


def test_the_signature_follows_the_settings_and_not_their_spelling(score):
    texts = ["EQ_LABEL A B\nDEBUG 1", "# the same\nEQ_LABEL B A", "EQ_WORD A B"]
    first, same, other = (score(A, A, text).signature for text in texts)
    assert first == same != other
