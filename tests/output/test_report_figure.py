"""Reports as pictures."""

import sys
from xml.etree import ElementTree

import pytest
from sample_reports import labelled, layer, side_by_side, system, with_nothing_to_divide_by

from roughcut.core.errors import InputError
from roughcut.output.figure import draw, require_plotting


@pytest.fixture
def matplotlib():
    return pytest.importorskip("matplotlib")


def texts_in(path):
    return [each.text for each in ElementTree.parse(path).findall(".//{*}text")]


def test_bars_are_as_long_as_the_figures(matplotlib):
    from roughcut.output.charts import figure_of

    other = system("other", errors={"total": 9, "segmentation": 8, "labelling": 1})
    other["layers"] = {"spans": layer({"LOC": (1, 0, 3), "ORG": (0, 1, 0)})}
    figure = figure_of({"systems": [other, system()]}, embeds_font=True)
    f1, _, _, errors, precision, recall, _ = figure.axes
    assert [label.get_text() for label in f1.get_yticklabels()] == ["tagger", "other"]
    assert [bar.get_width() for bar in f1.patches] == pytest.approx([40, 100 / 3])
    assert [(bar.get_x(), bar.get_width()) for bar in errors.patches] == [
        *[(0, 5), (0, 8)],
        *[(5, 15), (8, 1)],
    ]
    assert [label.get_text() for label in precision.get_yticklabels()] == ["LOC", "PER", "ORG"]
    assert [bar.get_width() for bar in recall.containers[1]] == [25, 0, 0]
    assert [text.get_text() for text in recall.texts[:3]] == ["50.00", "0.00", "n/a"]


def test_error_bars_are_the_intervals(matplotlib):
    from roughcut.output.charts import figure_of

    report = side_by_side("a", "b")
    interval = report["bootstrap"]["systems"][0]["figures"]["spans.f1"]
    ((low, _), (high, _)) = (
        figure_of(report, embeds_font=True).axes[0].collections[0].get_segments()[0]
    )
    assert [low, high] == pytest.approx([100 * interval["low"], 100 * interval["high"]])


def test_a_system_that_lacks_a_section_hides_no_other(matplotlib):
    from roughcut.output.charts import figure_of

    *_, errors, _, recall, _ = figure_of(
        {"systems": [{"name": "bare"}, system()]}, embeds_font=True
    ).axes
    assert [label.get_text() for label in errors.get_yticklabels()] == ["tagger"]
    assert [text.get_text() for text in recall.texts] == ["50.00", "0.00", "n/a", "n/a"]


def test_labels_stay_text_and_no_global_state_changes(matplotlib, tmp_path):
    report = side_by_side("_first", "$b$")
    report["systems"][0]["layers"] = labelled([r"$\frac$", "<a>&", "\x1b", "人名"])["layers"]
    with matplotlib.rc_context({"text.usetex": True}):
        draw(report, tmp_path / "scores.svg")
        assert matplotlib.rcParams["text.usetex"]
    texts = texts_in(tmp_path / "scores.svg")
    assert {r"$\frac$", "<a>&", r"\x1b", "人名", "$b$"} <= set(texts)
    assert texts.count("_first") == 3  # Beside its bars, and in the legend.
    assert "Signature: roughcut:0.1.0|format:conll" in texts


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize(("name", "opening"), [("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF")])
def test_the_suffix_picks_the_format(matplotlib, tmp_path, name, opening):
    draw(with_nothing_to_divide_by() | {"name": "人名"}, tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(opening)
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_report_with_nothing_to_draw_is_refused(matplotlib, tmp_path):
    with pytest.raises(InputError, match="nothing to draw"):
        draw({"tokens": 0}, tmp_path / "a.png")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "message"),
    [("a.jpg", r"\.png, \.svg or \.pdf"), ("none/a.png", "folder does not exist")],
)
def test_a_bad_path_is_refused_beforehand(tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        require_plotting(tmp_path / name, (), force=False)


def test_without_matplotlib_one_line_says_how_to_install_it(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(InputError, match=r'^a figure needs matplotlib: .* install "\.\[plot\]"$'):
        draw(system(), tmp_path / "a.png")
