"""What a paper quotes: the systems' names, and every option that affects a figure."""

import pytest

import roughcut
from roughcut.core.options import OPTIONS
from score_runs import refusal, report, run_on

pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")

TAGS = [["B-X", "O"], ["B-Y", "O"]]

# They name the systems, give the input itself, or add figures that no setting changes.
UNSIGNED = {"names", "id2label", "tokens", "semeval", "potential", "points", "narrowing"}
UNSIGNED |= {"resolutions", "sweep", "errors", "worst"}
BY_THEIR_READERS = {"format", "min_relevance", "evalb_params", "reference_base", "prediction_base"}
SIGNED_SPECIALLY = {
    "scheme": "iob1",
    "repair": "discard",
    "label_map": {"X": "Y"},
    "equivalent": [["X", "Y"]],
    "normalise_to": TAGS,
    "beta": 2,
    "weights": {"X": 2},
    "credit": {("X", "Y"): 0.5},
    "constraints": [roughcut.same_label((0, 1), (1, 1))],
    "order": [(0, 0)],
    "choices": TAGS,
    "bootstrap": 10,
    "ignore_index": None,
    "timeout": 5,
}


def test_every_option_is_accounted_for():
    signed = {name for name, option in OPTIONS.items() if option.signed}
    assert OPTIONS.keys() - signed - UNSIGNED - BY_THEIR_READERS - SIGNED_SPECIALLY.keys() == {
        "seed"
    }


@pytest.mark.parametrize("name", SIGNED_SPECIALLY)
def test_an_option_shows_in_the_signature(name):
    signature = roughcut.score(TAGS, TAGS, **{name: SIGNED_SPECIALLY[name]}).signature
    assert signature != roughcut.score(TAGS, TAGS).signature


def test_the_seed_is_signed_with_its_intervals_and_goes_with_them():
    one, other = (roughcut.score(TAGS, TAGS, bootstrap=10, seed=seed) for seed in (0, 7))
    assert one.signature.endswith("|bootstrap:10|seed:0")
    assert other.signature.endswith("|bootstrap:10|seed:7")
    assert (one + other).signature == roughcut.score(TAGS, TAGS).signature


def test_systems_are_named():
    texts = "a B-X", "a B-X", "a O"
    found = report(run_on(*texts, flags="--names ours,theirs --bootstrap 10"))
    assert [each["name"] for each in found["systems"]] == ["ours", "theirs"]
    assert report(run_on("a B-X O", flags="--names ours"))["name"] == "ours"
    assert "1 name for 2 systems" in refusal(run_on(*texts, flags="--names ours"))
    assert "a different name" in refusal(run_on(*texts, flags="--names ours,ours"))
    for systems, names in ({"x": "b", "y": "c"}, {}), (["b", "c"], {"names": ["x", "y"]}):
        assert [
            each.name for each in roughcut.compare("a", systems, columns=(-1, -1), **names).systems
        ] == ["x", "y"]
