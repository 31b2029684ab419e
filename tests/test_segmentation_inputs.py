"""What the measures accept and refuse. Both paths must give the same values and the same words."""

import array
import copy
import pickle
import re
from fractions import Fraction

import numpy as np
import pytest

import roughcut
import roughcut_spec as spec
from roughcut import InputError, Segmentation
from roughcut.measures.pair import fastest_pair

pytestmark = pytest.mark.usefixtures("sweep_path")

REFERENCE, PREDICTION, LABELS = [0, 1, 2, 10], [0, 8, 9, 10], ["x", "y", "z"]

MEASURES = {
    "minerr": roughcut.minerr,
    "minerrc": roughcut.minerrc,
    "minerrc_matching": roughcut.minerrc_matching,
    "minerrc_ordered": roughcut.minerrc_ordered,
    "labelling_error": lambda *pair: roughcut.labelling_error(*pair, LABELS, LABELS),
    "min_labelling_error": lambda *pair: roughcut.min_labelling_error(*pair, LABELS),
    "best_labelling": lambda *pair: roughcut.best_labelling(*pair, LABELS),
}


def read_only(cuts):
    return np.frombuffer(np.array(cuts, np.int64).tobytes(), np.int64)


def unaligned(cuts):
    return np.frombuffer(b"\0" + np.array(cuts, np.int64).tobytes(), np.int64, offset=1)


DTYPES = [f"{order}{kind}{size}" for order in "<>" for kind in "iu" for size in (1, 2, 4, 8)]
FORMS = {
    "list": list,
    "tuple": tuple,
    "iterator": iter,
    "Segmentation": Segmentation,
    "the spec's Segmentation": spec.Segmentation,
    "array.array": lambda cuts: array.array("H", cuts),
    "numpy scalars": lambda cuts: [np.uint8(cut) for cut in cuts],
    "strided": lambda cuts: np.repeat(cuts, 3)[::3],
    "reversed": lambda cuts: np.array(cuts[::-1])[::-1],
    "read-only": read_only,
    "unaligned": unaligned,
    "objects": lambda cuts: np.array(cuts, object),
    **{dtype: lambda cuts, dtype=dtype: np.array(cuts, dtype) for dtype in DTYPES},
}


def raises(message):
    return pytest.raises(InputError, match=f"^{re.escape(message)}")


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_every_form_gives_the_same_plain_values(form, sweep_path):
    results = [measure(form(REFERENCE), form(PREDICTION)) for measure in MEASURES.values()]
    # A numpy scalar equals its plain value, but does not print like it.
    assert repr(results) == repr([2, 4, [(2, 0)], 14, Fraction(80), Fraction(20), ["z"] * 3])
    assert roughcut.minerr(form(REFERENCE), PREDICTION) == 2
    assert fastest_pair(form(REFERENCE), PREDICTION).is_compiled == (sweep_path == "compiled")


@pytest.mark.parametrize("tokens", [2**63 - 1, 2**63, 2**64 - 1])
@pytest.mark.parametrize("form", [list, Segmentation, lambda cuts: np.array(cuts, np.uint64)])
def test_integers_around_the_end_of_int64(form, tokens, sweep_path):
    pair = form([0, 1, tokens]), form([0, tokens - 3, tokens])
    assert roughcut.minerr(*pair) == 1
    assert roughcut.minerrc(*pair) == 4
    assert roughcut.minerrc_ordered(*pair) == tokens - 4
    wrong = roughcut.labelling_error(*pair, ["x", "y"], ["z", "y"])
    assert wrong == Fraction(100 * (tokens - 3), tokens)
    assert fastest_pair(*pair).is_compiled == (sweep_path == "compiled" and tokens < 2**63)


BAD_CUTS = [
    ([], " needs 0 and the number of tokens at least, but is []"),
    ([0], " needs 0 and the number of tokens at least, but is [0]"),
    (np.array([], np.uint64), " needs 0 and the number of tokens at least, but is []"),
    ([1, 10], "[0] is 1, but must be 0"),
    ([-1, 0, 10], "[0] is -1, but must be 0"),
    ([0, 5, 5, 10], "[2] is 5, but must be greater than the cut before it, 5"),
    ([0, 5, 10, 10], "[3] is 10, but must be greater than the cut before it, 10"),
    (np.array([0, 7, 3, 10], np.uint8), "[2] is 3, but must be greater than the cut before it, 7"),
    ([0, 2**64 + 5, 10], f"[2] is 10, but must be greater than the cut before it, {2**64 + 5}"),
    ([0, 5.0, 10], "[1] is 5.0, but must be an integer"),
    ([0, True, 10], "[1] is True, but must be an integer"),
    ([0, np.True_, 10], f"[1] is {np.True_!r}, but must be an integer"),
    ([0, "5", 10], "[1] is '5', but must be an integer"),
    ([0, Fraction(5), 10], "[1] is Fraction(5, 1), but must be an integer"),
    ([(0, 5), (5, 10)], "[0] is (0, 5), but must be an integer"),
    (np.array([0.0, 10.0]), "[0] is 0.0, but must be an integer"),
    (np.array([False, True]), "[0] is False, but must be an integer"),
    (np.array([0, 10], "m8[ns]"), "[0] is n"),
    (np.ma.array([0, 5, 10], mask=[0, 1, 0]), "[1] is None, but must be an integer"),
    (np.array([[0, 10]]), " has 2 dimensions, but must have 1"),
    (np.array(10), " has 0 dimensions, but must have 1"),
    (None, " must be a sequence of cuts, not NoneType"),
    (10, " must be a sequence of cuts, not int"),
    ("010", " must be a sequence of cuts, not str"),
    (b"\x00\x0a", " must be a sequence of cuts, not bytes"),
    ({0, 10}, " must be a sequence of cuts, not set"),
    ({0: "x", 10: "y"}, " must be a sequence of cuts, not dict"),
]


@pytest.mark.parametrize(("cuts", "complaint"), BAD_CUTS)
def test_bad_cuts_are_named_with_their_position(cuts, complaint):
    for measure in MEASURES.values():
        with raises("reference" + complaint):
            measure(cuts, PREDICTION)
        with raises("prediction" + complaint):
            measure(REFERENCE, cuts)
    with raises("cuts" + complaint):
        Segmentation(cuts)


@pytest.mark.parametrize("form", [list, iter, np.array, Segmentation])
@pytest.mark.parametrize("end", [9, 11])
def test_unequal_totals(form, end):
    for measure in MEASURES.values():
        with raises(f"prediction[2] is {end}, but the reference ends at 10"):
            measure(form(REFERENCE), form([0, 3, end]))


@pytest.mark.parametrize(
    ("labels", "complaint"),
    [
        (["x", "y"], " has length 2, but must have one label for each segment: 3"),
        (["x"] * 10, " has length 10, but must have one label for each segment: 3"),
        (["x", ["y"], "z"], "[1] is ['y'], but must be hashable"),
        (["x", "y", float("nan")], "[2] is nan, but must be equal to itself"),
        ("xyz", " must be a sequence of labels, not str"),
        ({"x", "y", "z"}, " must be a sequence of labels, not set"),
        (None, " must be a sequence of labels, not NoneType"),
    ],
)
def test_bad_labels_are_named_with_their_position(labels, complaint):
    for measure in (roughcut.min_labelling_error, roughcut.best_labelling):
        with raises("labels" + complaint):
            measure(REFERENCE, PREDICTION, labels)
    with raises("labels" + complaint):
        roughcut.labelling_error(REFERENCE, PREDICTION, labels, LABELS)
    with raises("predicted_labels" + complaint):
        roughcut.labelling_error(REFERENCE, PREDICTION, LABELS, labels)


@pytest.mark.parametrize("labels", [[None, ("a", 1), frozenset()], [-1, -2, 2**70], [0, "0", ""]])
def test_labels_are_any_hashable_values(labels):
    assert roughcut.best_labelling(REFERENCE, REFERENCE, labels) == labels
    assert roughcut.labelling_error(REFERENCE, REFERENCE, labels, labels[1:] + labels[:1]) == 100


@pytest.mark.parametrize("labels", [LABELS, [7, 8, 9]])
def test_labels_from_an_array_come_back_plain(labels):
    assert repr(roughcut.best_labelling(REFERENCE, REFERENCE, np.array(labels))) == repr(labels)


def test_arguments_are_left_as_they_were():
    reference, prediction = np.array(REFERENCE), list(PREDICTION)
    for measure in MEASURES.values():
        measure(reference, prediction)
    assert (reference.tolist(), prediction) == (REFERENCE, PREDICTION)
    assert reference.flags.writeable


@pytest.mark.parametrize("form", [list, np.array])
def test_a_segmentation_cannot_be_changed(form):
    source = form(REFERENCE)
    segmentation = Segmentation(source)
    source[1] = 99
    assert segmentation.cuts == tuple(REFERENCE)
    with pytest.raises(AttributeError):
        segmentation.cuts = (0, 0)


def test_a_segmentation_is_a_value():
    segmentation = Segmentation(np.array(REFERENCE))
    assert roughcut.minerr(segmentation, PREDICTION) == 2
    pickled = pickle.dumps(segmentation)
    assert b"numpy" not in pickled
    copies = {pickle.loads(pickled), copy.deepcopy(segmentation), Segmentation(segmentation)}
    assert copies == {segmentation}
    assert segmentation != Segmentation(PREDICTION)
    assert repr(segmentation) == "Segmentation([0, 1, 2, 10])"
