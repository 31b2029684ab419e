"""Files that can be read as columns, but do not hold what they would be taken for."""

import pytest

import roughcut
from score_runs import counts, refusal, report, run_on, warning_kinds

pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")


@pytest.mark.parametrize("last", ["O B-X O", "B-X O", "O S-X O O"])
def test_a_sentence_of_tags_on_each_line_is_refused(last):
    text = f"B-X I-X O\n{last}\n"
    assert "looks like a sentence of tags" in refusal(run_on(text, text))


def test_columns_of_nothing_but_tags_can_be_chosen():
    text = "B-X B-X O\nO O B-X\n"
    assert counts(report(run_on(text, flags="--columns 1,2"))) == (1, 0, 0)


@pytest.mark.parametrize(
    ("header", "flags"),
    [("token pred gold", ""), ("word y_pred y_true", ""), ("Form Pred. Gold", "--header")],
)
def test_a_header_in_the_other_order_is_followed(header, flags):
    text = f"{header}\nAda B-X B-X\nleft B-X O\n"
    assert counts(report(run_on(text, flags=flags))) == (1, 1, 0)
    assert counts(report(run_on(text, flags=f"{flags} --columns 2,3"))) == (1, 0, 1)


@pytest.mark.parametrize("comment", ["#columns: word pred gold", "# columns = word, guess, gold\n"])
def test_a_comment_that_names_each_column_is_a_header(comment):
    assert counts(report(run_on(f"{comment}\nAda B-X B-X\nleft B-X O\n"))) == (1, 1, 0)


def test_a_comment_that_names_the_prediction_first_is_not_passed_over():
    text = "# each line is: word / pred / gold\nAda B-X B-X\nleft B-X O\n"
    assert "names the prediction first" in refusal(run_on(text))
    assert counts(report(run_on(text, flags="--columns 3,2"))) == (1, 1, 0)


@pytest.mark.parametrize("name", ["mine", "label", "pos", "score"])
def test_a_prediction_that_repeats_the_reference_is_refused_beside_other_tags_of_its_types(name):
    text = f"word gold pred {name}\nAda B-X B-X O\nleft O O B-X\n"
    for files in [text], ["Ada B-X\nleft O\n", text]:
        assert f"the prediction could be '{name}'" in refusal(run_on(*files))
    assert counts(report(run_on(text.replace("O B-X", "O B-NP")))) == (1, 0, 0)


def test_a_prediction_is_not_read_from_its_gold_column():
    reference, prediction = "token gold\nAda B-X\n", "token pred gold\nAda O B-X\n"
    assert counts(report(run_on(reference, prediction))) == (0, 0, 1)
    assert counts(report(run_on(reference, reference))) == (1, 0, 0)


def test_a_header_without_a_name_for_the_index_fits():
    text = "\ttoken\tgold\tpred\n0\tAda\tB-X\tO\n1\tleft\tO\tO\n"
    assert counts(report(run_on(text))) == (0, 0, 1)


@pytest.mark.parametrize(
    ("numbers", "sentences"), [("s1 s1 s2 s2", 2), ("1 2 1 2", 2), ("1 2 3 4", 1)]
)
def test_sentences_that_only_a_column_tells_apart(numbers, sentences):
    text = "".join(f"{number} word B-X B-X\n" for number in numbers.split())
    assert report(run_on(text))["passages"] == sentences


def test_class_numbers_must_be_named_or_confirmed():
    text = "a 1 1\nb 2 0\n\nc 0 0\nd 1 2\n"
    assert "'1' is a number" in refusal(run_on(text))
    assert warning_kinds(run_on(text, flags="--scheme plain")) == []


def test_tag_accuracy_across_two_schemes_gets_a_warning():
    result = run_on("Ada B-X B-X\nByron I-X E-X\n")
    assert (counts(report(result)), warning_kinds(result)) == ((1, 0, 0), ["two-schemes"])


def test_an_unknown_option_is_named():
    with pytest.raises(ValueError, match="no option map; did you mean label_map"):
        roughcut.score([["O"]], [["O"]], map={"A": "B"})
