"""Every name under `--against`, with a right implementation and a wrong one."""

from fractions import Fraction
from itertools import pairwise
from pathlib import Path

import pytest
from trap_helpers import right

import roughcut
import roughcut.sweeps
import roughcut_spec as spec
from roughcut_proofs import testing
from roughcut_proofs.claims.definitions import DEFINITIONS


def ratio(part, whole):
    return Fraction(part) / whole if whole else None


def by_spec(measure):
    """The literal text, for the definitions whose expected value comes from the fast loops."""
    return lambda r, p, **options: measure(spec.Segmentation(r), spec.Segmentation(p), **options)


def by_token(cuts, labels):
    return [
        label for label, (a, b) in zip(labels, pairwise(cuts), strict=True) for _ in range(a, b)
    ]


def mislabelled(r, p, labels, predicted):
    return sum(a != b for a, b in zip(by_token(r, labels), by_token(p, predicted), strict=True))


def best_labelling(r, p, labels):
    pieces = [by_token(r, labels)[start:end] for start, end in pairwise(p)]
    return [max(piece, key=piece.count) for piece in pieces]


def fewest(r, p, labels):
    return mislabelled(r, p, labels, best_labelling(r, p, labels))


def residual(gold, guess):
    return max(gold[0] - guess[0], 0) + max(guess[1] - gold[1], 0)


def lower(classes, target):
    return {x for members in classes if members <= target for x in members}


def upper(classes, target):
    return {x for members in classes if members & target for x in members}


def precision(r, p):
    return ratio(len(r & p), len(p))


def touched(classes, target):
    return {n for n, members in enumerate(classes) if members & target}


def alpha_of_true_positives(r, p):
    pairs = [(gold or set(), guess) for gold, guess in zip(r, p, strict=True) if guess]
    return ratio(sum(h <= g for g, h in pairs), sum(bool(h & g) for g, h in pairs))


RIGHT = {
    "minerr": right,
    "algorithm_1": right,
    "minerrc": by_spec(spec.minerrc),
    "minerrc_closed": by_spec(spec.minerrc_closed),
    "heaviest_matching": by_spec(spec.heaviest_matching),
    "minerrc_ordered": roughcut.minerrc_ordered,
    "minerrc_k": roughcut.minerrc_ordered,
    "algorithm_2": by_spec(spec.algorithm_2),
    "basic_association": lambda r, p: sum(map(residual, pairwise(r), pairwise(p))),
    "residual_difference": residual,
    "pk": by_spec(spec.pk),
    "window_diff": by_spec(spec.window_diff),
    "boundary_f1": by_spec(spec.boundary_f1),
    "segment_f1": by_spec(spec.segment_f1),
    "spans": spec.spans,
    "span_counts": spec.span_counts,
    "min_labelling_error": lambda r, p, labels: 100 * fewest(r, p, labels) / r[-1],
    "fewest_mislabelled": fewest,
    "best_labelling": best_labelling,
    "labelling_error": lambda r, *rest: ratio(100 * mislabelled(r, *rest), r[-1]),
    "labelling_accuracy": lambda r, *rest: 100 - ratio(100 * mislabelled(r, *rest), r[-1]),
    "mislabelled": mislabelled,
    "lower": lower,
    "upper": upper,
    "boundary": lambda c, t: frozenset(upper(c, t) - lower(c, t)),
    "alpha": lambda c, t: ratio(len(lower(c, t)), len(upper(c, t))),
    "precision": precision,
    "recall": lambda r, p: precision(p, r),
    "jaccard": lambda r, p: ratio(len(r & p), len(r | p)),
    "f1": lambda r, p: ratio(2 * len(r & p), len(r) + len(p)),
    "accuracy": lambda r, p, universe: ratio(len(universe - (r ^ p)), len(universe)),
    "error": lambda r, p, universe: ratio(len(r ^ p), len(universe)),
    "f_measure": lambda r, p, weight: (
        len(r & p) / (weight * len(p) + (1 - weight) * len(r)) if r & p else None
    ),
    "f_beta": lambda r, p, beta: ratio((1 + beta**2) * len(r & p), beta**2 * len(r) + len(p)),
    "relaxed_precision": lambda c, r, p: precision(upper(c, r), p),
    "quotient_precision": lambda c, r, p: precision(touched(c, r), touched(c, p)),
    "upper_precision": lambda c, r, p: precision(r, upper(c, p)),
    "lower_precision": lambda c, r, p: precision(r, lower(c, p)),
    "both_upper_precision": lambda c, r, p: precision(upper(c, r), upper(c, p)),
    "both_lower_precision": lambda c, r, p: precision(lower(c, r), lower(c, p)),
    "decision": lambda p: ratio(sum(len(h) == 1 for h in p if h), sum(map(bool, p))),
    "alpha_of_true_positives": alpha_of_true_positives,
}


@pytest.mark.parametrize("name", DEFINITIONS)
def test_a_right_implementation_agrees(name, check):
    size = 2 if name in ("decision", "alpha_of_true_positives", "span_counts") else 3
    data = check(RIGHT[name], name, max_tokens=size).to_dict()
    assert (data["verdict"], data["scope"]["max_tokens"]) == ("bounded", size)


@pytest.mark.parametrize("name", DEFINITIONS)
def test_a_wrong_one_is_refuted_and_the_pasted_test_passes_once_mended(name, check):
    def wrong(*arguments, **options):
        value = RIGHT[name](*arguments, **options)
        if isinstance(value, set | frozenset | list | tuple):
            return type(value)(list(value)[1:])
        return value and 2 * value

    result = check(wrong, name)
    assert result.to_dict()["counterexample"]["fault"] == "wrong value"
    pasted = "\n".join(line[2:] for line in str(result).split("paste:\n\n")[1].splitlines())
    scope = {}
    exec(pasted, scope)
    (test,) = (value for key, value in scope.items() if key.startswith("test_"))
    scope["function"] = wrong
    with pytest.raises(AssertionError):
        test()
    scope["function"] = RIGHT[name]
    test()


@pytest.mark.parametrize("name", [name for name, each in DEFINITIONS.items() if each.fast])
def test_what_stands_in_for_a_text_agrees_with_it(name, check):
    text = DEFINITIONS[name].text
    size = 2 if name == "span_counts" else 3
    assert check(text, name, max_tokens=size, max_segments=0).verdict == "bounded"


def test_a_proof_too_passes_a_definition_only_what_it_takes():
    def error(reference, prediction, universe):
        return Fraction(len(reference ^ prediction), len(universe)) if universe else None

    testing.assert_proved(error, against="error", store=None)


def rarely_wrong(reference, prediction):
    return roughcut.sweeps.minerrc_sweep(reference, prediction) + (prediction[1] == 7919)


@pytest.mark.parametrize("name", ["minerrc", "minerrc_closed"])
def test_paths_are_explored_against_the_loops_too(name, check):
    assert check(roughcut.sweeps.minerrc_sweep, name).to_dict()["scope"]["max_segments"] == 2
    assert check(rarely_wrong, name).to_dict()["counterexample"]["prediction"] == [0, 7919]


def test_labels_are_not_vouched_for_and_the_scope_says_what_it_leaves_out(check):
    scope = check(mislabelled, "mislabelled").to_dict()["scope"]
    assert scope["max_segments"] is None
    assert scope["description"] == "up to 3 tokens; with labels up to renaming"


def test_the_guide_lists_every_name():
    guide = (Path(__file__).parents[2] / "docs/guides/checking.md").read_text(encoding="utf-8")
    assert [name for name in DEFINITIONS if f"`{name}`" not in guide] == []
