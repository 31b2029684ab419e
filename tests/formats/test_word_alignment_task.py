"""Word alignments with sure and possible links."""

from fractions import Fraction
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from roughcut.core.errors import InputError
from score_runs import Run

LINKS = st.frozensets(st.tuples(st.integers(0, 2), st.integers(0, 2)))


@pytest.fixture(scope="module")
def score(tmp_path_factory):
    return partial(Run.of_texts, "links", tmp_path_factory.mktemp("links"), bootstrap=1)


def rough(result):
    return result.figures.layers["links"].rough_counts


def test_hansards_agree_with_the_published_figures(score, corpora):
    files = [corpora / "word-alignment" / f"enfr.{end}" for end in ("gold", "awesome-align.out")]
    result = score(*files, reference_base=1)
    counts = rough(result)
    assert (counts.precision, counts.recall) == (Fraction(5813, 6038), Fraction(3853, 4038))
    assert counts.alpha == Fraction(4038, 17438)
    assert f"{float(counts.aer):.1%}" == "4.1%"
    assert (result.figures.passages, result.warnings.found) == (447, {})
    with pytest.raises(InputError, match="reference_base=1"):
        score(*files)


@given(LINKS.filter(bool), LINKS, LINKS.filter(bool), st.sampled_from("p?"))
def test_ratios_are_those_of_the_sets(score, sure, possible, found, mark):
    gold = [f"{i + 1}-{j + 1}" for i, j in sure] + [f"{i + 1}{mark}{j + 1}" for i, j in possible]
    guess = [f"{i}-{j}" for i, j in found]
    counts = rough(score(" ".join(gold), " ".join(guess), reference_base=1))
    in_lower, in_upper = len(found & sure), len(found & (sure | possible))
    assert counts.precision == Fraction(in_upper, len(found))
    assert counts.recall == Fraction(in_lower, len(sure))
    assert counts.aer == 1 - Fraction(in_lower + in_upper, len(found) + len(sure))


@pytest.mark.parametrize(
    ("gold", "guess", "counts", "sentences"),
    [
        ("0-0\n\n0-1\n", "\n0-0\n0-1\n", (1, 1, 1), 3),
        ("0-0\n\n0-1\n", "0-0\n\n0-1\n", (2, 0, 0), 3),
        ("0-0\n0-1\n", "0-0\n\n", (1, 0, 1), 2),
        ("0-0\n\n", "0-0\n0-1\n", (1, 1, 0), 2),
        ("0-0\n\n\n", "0-0", (1, 0, 0), 1),
        ("0-0", "0-0\n \n\n", (1, 0, 0), 1),
    ],
)
def test_blank_lines_are_sentences_until_both_files_end(score, gold, guess, counts, sentences):
    result = score(gold, guess)
    assert (result.counts("links"), result.figures.passages) == (counts, sentences)
    # Systems are resampled together, so the rows may depend on the reference alone.
    assert len(result.samples["tokens"]) == len(gold.splitlines())


def test_a_likely_wrong_base_names_its_flag(score):
    with pytest.raises(InputError, match=r"guess:2: no link has.*prediction_base=1"):
        score("\n0-1", "\n1-2")
    assert score("0-1", "1-2", prediction_base=0).counts("links") == (0, 1, 1)
    assert score("0-0 1-1", "1-1").counts("links") == (1, 0, 1)
    assert not score("0-1", "1-2", prediction_base=1).warnings.found


def test_predicted_links_are_a_set_and_all_count_alike(score):
    result = score("0-0 1-1", "0-0 0-0 1p1")
    assert result.counts("links") == (2, 0, 0)
    assert set(result.warnings.found) == {"repeated-link", "possible-prediction"}


@pytest.mark.parametrize(
    ("gold", "guess", "message"),
    [
        ("0-0\n0-1\n", "0-0\n", "guess:1: the prediction ends here, but .*gold:2 has links"),
        ("0-0\n", "", "guess:1: the prediction ends here"),
        ("0-0\n", "0-0\n\n1-1\n", "guess:3: the prediction goes on, but .*gold has no sentence 3"),
        ("0-0\n1-1\n", "0-0\n1-\n", "guess:2: '1-' is not a link"),
        ("0-0 -1-2", "0-0", "gold:1: '-1-2' is not a link"),
        ("\n", "\n", "gold: the file holds no links"),
    ],
)
def test_faults_are_located(score, gold, guess, message):
    with pytest.raises(InputError, match=message):
        score(gold, guess)


def test_a_link_before_the_first_word_is_never_skipped(score):
    with pytest.raises(InputError, match=r"gold:2: the link 2-0 .* reference_base=1"):
        score("1-1\n2-0\n", "0-0\n0-0\n", reference_base=1, skip_damaged=True)


def test_a_damaged_line_of_a_prediction_has_no_links(score):
    result = score("0-0\n0-1 1-0\n", "0-0\n0-1 x\n", skip_damaged=True)
    assert (result.counts("links"), len(result.warnings.skipped)) == ((1, 0, 2), 0)
