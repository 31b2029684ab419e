"""Columns as corpora and spreadsheets have them: scored rightly, or refused by name."""

import csv
import io
import re
from pathlib import Path

import pytest

import roughcut
from score_runs import counts, refusal, report, run, run_on

pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")


def column(tags):
    return "".join(f"w{n} {tag}\n" for n, tag in enumerate(tags.split()))


def scored(reference, prediction, flags=""):
    return run_on(column(reference), column(prediction), flags=flags)


@pytest.mark.parametrize(
    ("scheme", "reference", "prediction"),
    [
        ("bmes", "B-X M-X M-X E-X O S-Y", "B-X M-X E-X O O S-Y"),
        ("bmes", "b-X m-X m-X e-X o s-Y", "B-X M-X E-X O O S-Y"),
        ("bmes", "X-B X-M X-M X-E O Y-S", "X-B X-M X-E O O Y-S"),
        ("BMES", "B M M E O S", "B M E O O S"),
        ("bmes", "b m m e o s", "b m e o o s"),
        ("bmeow", "B-X M-X M-X E-X O W-Y", "B-X M-X E-X O O W-Y"),
        ("iobes", "B-X I-X I-X E-X O S-Y", "B-X I-X E-X O O S-Y"),
        ("ioe", "I-X I-X I-X E-X O E-Y", "I-X I-X E-X O O E-Y"),
        ("iob2", "b-x i-x i-x i-x o b-y", "B-x I-x I-x O O B-y"),
        ("iob2", "b i i i o b", "b i i o o b"),
        ("brackets", "(X* * * *) * (Y)", "(X* * *) * * (Y*)"),
    ],
)
def test_every_scheme_gives_the_same_spans(scheme, reference, prediction):
    for flags in "", f"--scheme {scheme} --repair strict", "--repair strict":
        found = report(scored(reference, prediction, flags))
        assert (counts(found), found["warnings"]) == ((1, 1, 1), [])
        assert found["segmentation"]["minerr"] == 1


@pytest.mark.parametrize(
    ("reference", "prediction", "expected"),
    [
        ("B M E S", "S S S S", (1, 3, 1)),
        ("B M E S", "B E S S", (1, 2, 1)),
        ("(X* *) * (Y)", "* * * *", (0, 0, 2)),
        ("(X* *) * (Y)", "(X* * *) (Y)", (1, 1, 1)),
    ],
)
def test_a_side_that_shows_little_follows_the_other(reference, prediction, expected):
    result = scored(reference, prediction)
    assert (counts(report(result)), result.stderr) == (expected, "")


@pytest.mark.parametrize(
    "labels",
    ["B M B", "B M S", "S M L", "a b c", "M-SG F-SG M-PL", "N-M N-F V", "* ( NN", "e-mail url url"],
)
def test_labels_that_only_resemble_marks_stay_plain(labels):
    assert "spans" not in report(scored(labels, labels))["layers"]


def test_brackets_in_python():
    found = roughcut.score([["(X*", "*)", "*", "(Y)"]], [["(X*", "*", "*)", "(Y)"]])
    assert found.layers["spans"].counts == (1, 1, 1)


ONTONOTES = """#begin document (nw/a); part 000
nw/a 0 0 Ada NNP (TOP(S(NP* - - - - (PER* (ARG0* (1
nw/a 0 1 Byron NNP *) - - - - *) *) 1)
nw/a 0 2 left VBD (VP*))) leave 01 - - * (V*) -

nw/a 0 0 Lyon NNP (TOP(NP*)) - - - - (GPE) (2)
#end document
"""


def test_conll_2012_whose_sentences_differ_in_width():
    guess = ONTONOTES.replace("(GPE)", "(ORG)")
    found = report(run_on(ONTONOTES, guess, flags="--columns 11,11"))
    assert (found["tokens"], counts(found)) == (4, (1, 1, 1))
    assert "could be column 11 or column 12" in refusal(run_on(ONTONOTES, guess))
    assert "Nested brackets" in refusal(run_on(ONTONOTES, guess, flags="--columns 6,6"))


@pytest.mark.parametrize(
    ("tags", "message"),
    [
        ("(1 1) - (1)", "a:1: .* marks coreference"),
        ("- (1|(2 2)|1) (3)", "a:2: .* marks coreference"),
        ("(X* (Y) *)", "a:2: .*Nested brackets"),
        ("B-X [SEP]", r"a:2: '\[SEP\]' is not a tag.*--map"),
        ("B_X I_X", "a:1: 'B_X' looks like a span tag.*--map"),
    ],
)
def test_a_refusal_names_the_guess_and_gives_no_flattering_advice(tags, message):
    refused = refusal(scored(tags, tags))
    assert re.match(rf"{message}.* \[guessed: conll \(--format\), \w+ \(--scheme\)\]$", refused)
    assert not re.search("--skip-damaged|--scheme plain", refused)


@pytest.mark.parametrize(("tags", "cause"), [("(X* *", "a:1: .*not closed"), ("(X) *)", "a:2: ")])
def test_unbalanced_brackets(tags, cause):
    assert re.match(cause, refusal(scored(tags, tags)))


@pytest.mark.parametrize(
    ("reference", "prediction", "flags"),
    [
        ("B-X I-X O", "B-X I-X [SEP]", "--map [SEP]=O"),
        ("B I O", "B I X", "--map X=O"),
        ("B_X I_X O", "B-X I-X O", "--map B_X=B-X --map I_X=I-X"),
        ("1 2 0", "1 2 0", "--map 0=O --map 1=B-X --map 2=I-X"),
        ("(X* *) *", "(X* *) -", "--map -=O"),
    ],
)
def test_a_tag_is_renamed_before_it_is_judged(reference, prediction, flags):
    result = scored(reference, prediction, flags)
    assert (counts(report(result)), result.stderr) == ((1, 0, 0), "")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a PER PER\nb 0 0", "may stand for O"),
        ("a PER PER\nb o o", "may stand for O"),
        ("Results run 3\na NN NN\nb VB NN", "is a title|no label in common"),
        ("Results run three\na pos neg\nb neg neg\nc pos pos", "is a title"),
        ("a BeginSeg=Yes _\nb _ _", "DISRPT"),
        pytest.param("".join(f"a w{n} w{n}\n" for n in range(200)), "as words do", id="words"),
        ("a 0.5 0.5\nb 1.5 1.5", "is a number"),
        ("a 1-1 1-1\nb 2-2 2-2", "a link"),
        ("a BPER BPER\nb IPER IPER", "fit no scheme"),
        ("a PER_B PER_B\nb PER_I PER_I", "fit no scheme"),
        ("a B B\nb I I\nc X X", "fit no scheme"),
    ],
)
def test_doubtful_plain_labels_are_scored_only_if_confirmed(text, cause):
    refused = refusal(run_on(text))
    assert re.search(cause, refused)
    assert refused.endswith("[guessed: conll (--format), plain (--scheme)]")
    assert report(run_on(text, flags="--scheme plain"))["tokens"] == len(text.splitlines())


def test_tags_in_another_column():
    sides = "a O +\nb B-X -", "a O +\nb O -"
    assert counts(report(run_on(*sides))) == (0, 0, 1)
    assert "spans" not in report(run_on(*sides, flags="--columns 3,3"))["layers"]


def test_germeval():
    text = "#\thttp://a.example/b\t[2009-10-17]\t\n1\tIn\tO\tO\n2\tBad Ems\tB-LOC\tO\n\n" * 2
    found = report(run_on(text, text.replace("B-LOC", "B-ORG", 1), flags="--columns 3,3"))
    assert (found["tokens"], counts(found)) == (4, (1, 1, 1))
    assert found["worst"]["passages"][0]["units"] == ["In", "Bad Ems"]
    for nested in text + "1\tBonner\tB-ORG\tB-LOC\n", text * 40 + "1\tBonner\tB-ORG\tB-LOC\n":
        assert re.search(
            "column 4.*--columns", refusal(run_on(nested, nested.replace("LOC\tO", "X\tO")))
        )


@pytest.mark.parametrize("rows", ["#go B-X B-X\n# O O\n", "#go B-X\n# O\n", "1 #go B-X\n2 # O\n"])
@pytest.mark.parametrize(
    "comment",
    [
        "#\tsource\t[date]",
        "# corpus:document_id = d1",
        "# id 5f2c-11\tdomain=en",
        "# sentence 1",
        "#id=3",
        "## a note\n# and another one",
        "# text = plan B-X",
    ],
)
def test_comments_are_passed_over_and_hashtags_are_not(comment, rows):
    text = f"{comment}\n{rows}\n" * 2
    result = run_on(text, text)
    found = report(result)
    assert (found["tokens"], counts(found), result.stderr) == (4, (2, 0, 0), "")


def test_hashtags_that_open_every_sentence_of_plain_labels():
    assert report(run_on("#go HT HT\nnow RB RB\n\n# SYM SYM\nsign NN NN"))["tokens"] == 4
    assert report(run_on("# sentence 1\nnow RB RB\n\n# sentence 2\nsign NN NN"))["tokens"] == 2


def test_a_comment_inside_a_sentence_moves_no_location():
    text = "a B-X B-X\n# segment:link = 7\nb I-X I-X\nc O I-Y\n"
    found = report(run_on(text))
    assert (counts(found), found["warnings"][0]["first"]) == ((1, 1, 0), "a:4")


TABLE = [
    ["s1", "New York", "B-X", "B-X"],
    ["s1", ",", "I-X", "O"],
    ["s2", '"', "B-X", "I-X"],
    ["s2", "a;b", "O", "O"],
]


def table(names, order="0123", **dialect):
    saved = io.StringIO()
    rows = [[row[int(index)] for index in order] for row in TABLE]
    csv.writer(saved, **dialect).writerows([names.split(","), *rows] if names else rows)
    return saved.getvalue()


def assert_is_the_table(result):
    found = report(result)
    assert (found["tokens"], found["passages"], counts(found)) == (4, 2, (1, 1, 1))
    assert found["worst"]["passages"][0]["units"] == ["New York", ","]


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    ("names", "order", "flags"),
    [
        ("sentence_id,token,gold,pred", "0123", ""),
        ("Prediction,Word,Sentence #,Label", "3102", ""),
        ("Satz,Wort,richtig,pred", "0123", "--header"),
        ("Satz,Wort,geraten,richtig", "0132", "--columns richtig,geraten"),
        ("", "2310", "--columns 1,2 --token-column 3 --sentence-column -1"),
    ],
)
def test_a_table_is_cut_where_its_id_changes(names, order, flags, delimiter, quoting):
    if not names and delimiter == "\t":
        flags += " --delimiter tab"
    text = table(names, order, delimiter=delimiter, quoting=quoting)
    assert_is_the_table(run_on(text, flags=flags))


def test_tables_as_they_are_published_and_joined():
    text = table("sentence_id,token,gold,pred")
    assert_is_the_table(run_on(text, text))
    assert_is_the_table(run_on(text.replace('s1,",', ',",').replace("s2,a", ",a")))
    assert_is_the_table(run_on(text.replace("s2,", "sentence_id,token,gold,pred\ns2,", 1)))
    assert_is_the_table(run_on(table("sent,word,gold,pred", delimiter="|"), flags="--delimiter |"))
    assert "no column is named 'guess'" in refusal(run_on(text, flags="--columns gold,guess"))


@pytest.mark.parametrize("flags", ["--header --columns 2,3", "--columns richtig,geraten"])
def test_a_comment_above_a_header(flags):
    found = report(run_on("# made by me\nWort richtig geraten\na B-X B-X\nb O O", flags=flags))
    assert (found["tokens"], counts(found)) == (2, (1, 0, 0))


@pytest.mark.parametrize("stray", ["NaN", "#N/A", "\N{FULLWIDTH DIGIT ONE}"])
def test_a_stray_id_does_not_make_a_sentence(stray):
    text = f"sentence,token,gold,pred\n{stray},Ada,B-X,B-X\n1,Bo,B-X,O\n2,left,O,O\n"
    assert "this row alone has the id" in refusal(run_on(text))
    assert counts(report(run_on(text, flags="--sentence-column sentence"))) == (1, 0, 1)


@pytest.mark.parametrize(
    ("gold", "perfect", "flags"),
    [
        ("x0 Ada B-X\nx1 left O\n", "_ Ada B-X\n_ left O\n", "--token-column 2"),
        ("Ada N B-X\nleft V O\n", "Ada _ B-X\nleft _ O\n", "--token-column -3"),
        ("n w t\nx0 Ada B-X\n", "_ token tag\n_ Ada B-X\n", "--token-column 2 --header"),
    ],
)
def test_an_unused_column_is_no_prediction(gold, perfect, flags):
    assert counts(report(run_on(gold, perfect, flags=flags))) == (1, 0, 0)


def test_rows_that_break_a_sentence_of_a_table():
    text = table("sentence_id,token,gold,pred")
    assert "goes on after a blank" in refusal(run_on(text.replace("s2,a", ",,,\ns2,a")))
    assert_is_the_table(run_on(text.replace("s2,", ",,,\ns2,", 1)))
    assert "must end on its line" in refusal(run_on(text.replace("New York", '"New\nYork"')))


def test_a_header_that_leaves_a_choice():
    text = "token gold_ner gold_pos pred score\na B-X NN B-X 0.5"
    assert "could be 'gold_ner' or 'gold_pos'" in refusal(run_on(text, flags="--header"))


def test_a_title_is_blamed_and_not_the_lines_below_it():
    refused = refusal(run_on("My best run so far\n\na B-X B-X\nb O O\n"))
    assert refused.startswith("a:1: 5 columns")
    assert "--skip-damaged" not in refused


def test_each_side_has_its_own_encoding():
    text = "café B-Café\n"
    result = run_on(text.encode("latin-1"), text, flags="--encoding latin-1,utf-8")
    assert (counts(report(result)), result.stderr) == ((1, 0, 0), "")


def test_types_that_hold_links():
    text = "".join(f"{n}\tword{n}\tB-Premise:{n}:Support\n" for n in range(1, 201))
    guess = text.replace(":1:", ":2:")
    result = run_on(text, guess)
    assert "--cut-at : " in result.stderr
    assert report(result)["worst"]["passages"][0]["units"][0] == "word1"
    assert counts(report(run("a", "b", "--cut-at", ":"))) == (200, 0, 0)


@pytest.mark.parametrize("word", ["BZh", "BZh9", "BZhang"])
def test_text_that_starts_as_bzip2_does(word):
    assert counts(report(run_on(f"{word} B-X B-X\nb O O"))) == (1, 0, 0)


def test_the_headline_says_what_share_was_scored():
    Path("a").write_text("a B-X B-X\nb O O\n\nc O O\nd O O\n\ne O O\nf ? O\n")
    with pytest.warns(roughcut.ScoringWarning):
        headline = str(roughcut.score("a", skip_damaged=True)).splitlines()[0]
    assert headline == "a: 4 tokens in 2 passages; 66.67% of the 3 records were scored"
