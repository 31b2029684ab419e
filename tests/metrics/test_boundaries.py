"""Pk, WindowDiff and the two F1s in a report."""

from fractions import Fraction

import pytest
from click.testing import CliRunner

import roughcut
from roughcut.commands.score import score
from score_runs import report, run_on

# The cuts are [0, 2, 5] against [0, 1, 3, 5], then [0, 1, 3] twice, then a single token.
REFERENCE = [["B-X", "I-X", "O", "O", "O"], ["B-X", "O", "O"], ["O"]]
PREDICTION = [["O", "B-X", "I-X", "O", "O"], ["B-X", "O", "O"], ["O"]]


def test_counts_are_summed_over_sentences_and_then_divided():
    scores = roughcut.score(REFERENCE, PREDICTION, window=2, boundary_tolerance=1)
    section = scores.sections["boundaries"]
    assert (section.windows, section.pk, section.window_diff) == (4, Fraction(1, 4), Fraction(1, 4))
    assert (section.boundary_f1, section.segment_f1) == (Fraction(4, 5), Fraction(6, 11))


def test_they_come_only_on_request():
    assert "boundaries" not in roughcut.score(REFERENCE, PREDICTION).to_dict()
    section = roughcut.score(REFERENCE, PREDICTION, boundary_tolerance=0).to_dict()["boundaries"]
    assert (section["window"], section["pk"], section["boundary_f1"]) == (None, None, 0.4)


def test_shards_add_up_if_their_settings_are_the_same():
    def scored(part, **options):
        return roughcut.score(REFERENCE[part], PREDICTION[part], **options)

    first, rest = (scored(part, window=2) for part in (slice(1), slice(1, 3)))
    whole = scored(slice(3), window=2).to_dict()["boundaries"]
    assert (first + rest).to_dict()["boundaries"] == whole
    with pytest.raises(roughcut.InputError, match="boundary-tolerance:0"):
        scored(slice(1)) + scored(slice(1, 3), boundary_tolerance=0)


def test_the_command_names_each_setting(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = (
        "\n\n".join("\n".join(f"w {tag}" for tag in each) for each in side)
        for side in (REFERENCE, PREDICTION)
    )
    saved = report(run_on(*files, flags="--window 2"))
    assert "window:2" in saved["signature"]
    printed = CliRunner().invoke(score, ["a", "b", "--window", "2"]).stdout
    rows = [line.split() for line in printed.splitlines()]
    assert ["WindowDiff,", "window", "2", "25.00%"] in rows


def test_input_without_segments_is_refused():
    with pytest.raises(roughcut.InputError, match="window"):
        roughcut.score([["NOUN", "VERB"]], [["NOUN", "NOUN"]], scheme="plain", window=1)
    with pytest.raises(roughcut.InputError, match="window is 0"):
        roughcut.score(REFERENCE, PREDICTION, window=0)
