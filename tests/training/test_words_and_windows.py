"""From a corpus to words, and from words to windows."""

import json
from pathlib import Path

import pytest
import transformers
from hypothesis import given
from hypothesis import strategies as st

import roughcut
from roughcut.core.options import Options
from roughcut.training.corpus import read_corpus, spaced_formats
from roughcut.training.windows import Splitter


@pytest.fixture(scope="module")
def tokenizer(folder):
    return transformers.AutoTokenizer.from_pretrained(folder / "encoder")


@given(
    st.lists(st.sampled_from(["so", "tramways", "tram" + "ways" * 20, "\u200b", "[SEP]"])),
    st.integers(8, 30),
    st.booleans(),
)
def test_each_word_is_answered_for_once_at_its_first_piece(tokenizer, words, size, overlapping):
    windows = list(Splitter(tokenizer, size).windows(words, overlapping=overlapping))
    assert [word for window in windows for word in window.words] == list(range(len(words)))
    firsts = [window.pieces[first] for window in windows for first in window.firsts]
    expected = [{"s": "so", "t": "tram"}.get(word[0], "[UNK]") for word in words]
    assert tokenizer.convert_ids_to_tokens(firsts) == expected
    for window in windows:
        assert len(window.pieces) <= size
        assert window.pieces[0] == tokenizer.cls_token_id
        assert window.pieces.index(tokenizer.sep_token_id) == len(window.pieces) - 1


def test_overlapping_windows_show_context_on_both_sides(tokenizer):
    _, middle, _ = Splitter(tokenizer, 18).windows(["so"] * 36, overlapping=True)
    assert (middle.words, middle.firsts[0], len(middle.pieces)) == (range(12, 24), 3, 18)


def test_spans_take_whole_words_and_say_so(tmp_path):
    text = "Cafe\u0301s open, 汉字 trams"
    spans = [[0, 2, "A"], [2, 11, "B"], [14, 15, "C"], [17, 19, "D"], [19, 21, "E"]]
    (tmp_path / "a.jsonl").write_text(json.dumps({"text": text, "spans": spans}))
    corpus = read_corpus(tmp_path / "a.jsonl", Options(), print)
    [passage] = corpus.passages
    assert passage.words == ["Cafe\u0301s", "open", ",", "汉", "字", "trams"]
    assert [each[:3] for each in passage.spans] == [
        (0, 1, "A"),
        (1, 2, "B"),
        (4, 5, "C"),
        (5, 6, "D"),
    ]
    assert corpus.source.warnings.found["split-words"].count == 4


def test_how_many_of_cdcps_spans_can_be_written_back_exactly(corpora):
    passages = read_corpus(corpora / "cdcp/test", Options(), print).passages
    assert spaced_formats(passages) == ["cdcp"]
    kept = sum(
        len({*each.in_own_units(each.spans, spaced=True)} & {*each.item.reference.spans})
        for each in passages
    )
    assert kept == 950


def test_aurc_as_published_is_refused_for_want_of_sentences(corpora, tmp_path):
    lines = Path(corpora / "aurc/AURC_DATA.tsv").read_text().splitlines(keepends=True)
    (tmp_path / "aurc.tsv").write_text("".join(lines[:20]))
    with pytest.raises(roughcut.InputError, match="come without their text"):
        read_corpus(tmp_path / "aurc.tsv", Options(), print)


def test_a_column_of_numbers_is_not_taken_for_the_words(tmp_path):
    (tmp_path / "a.dat").write_text("1\tso\tO\n2\tban\tB-Claim:For\n\nragged\n\n1\tlate\tO\n")
    options = Options(cut_at=":", skip_damaged=True)
    passages = read_corpus(tmp_path / "a.dat", options, print).passages
    assert [each.words for each in passages] == [["so", "ban"], ["late"]]
    assert [span[:3] for span in passages[0].spans] == [(1, 2, "Claim")]
