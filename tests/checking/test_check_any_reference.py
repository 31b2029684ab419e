"""Tags, options that range or are set, other references, and how far the random cases reach."""

import json
from bisect import bisect_left
from collections import Counter
from itertools import pairwise

import pytest
from click.testing import CliRunner
from nltk.metrics import segmentation
from seqeval.metrics.sequence_labeling import get_entities
from trap_helpers import right

import roughcut
import roughcut_spec as spec
from roughcut import InputError
from roughcut_proofs import testing
from roughcut_proofs.checking.functions.checks import Check
from roughcut_proofs.checking.options import CheckOptions, Watcher
from roughcut_proofs.cli import main


def scope(result):
    return result.to_dict()["scope"]["description"]


def quickly(function, against, **given):
    """The instance that the quick search finds, or None."""
    options = CheckOptions(store=None, budget=600, max_tokens=3, **given)
    check = Check.of(function, against, options, Watcher())
    found = check.searched(is_glance=True).outcome.counterexample
    return found and found.instance


def pasted_test(result, **functions):
    lines = [line[2:] for line in str(result).split("paste:\n\n")[1].splitlines()]
    names = {}
    exec("\n".join(lines), names)
    names.update(functions)
    return next(value for key, value in names.items() if key.startswith("test_"))


def by_seqeval(tags):
    return [(start, last + 1, label) for label, start, last in get_entities(tags)]


def needs_a_beginning(tags):
    found = []
    for token, tag in enumerate(tags):
        if tag[0] == "B":
            found.append((token, token + 1, tag[2:]))
        elif found and found[-1][1:] == (token, tag[2:]):
            found[-1] = (found[-1][0], token + 1, tag[2:])
    return found


def test_ill_formed_tags_are_tried_unless_they_are_ruled_out(check):
    result = check(needs_a_beginning, "spans", tags="bio")
    assert result.to_dict()["counterexample"]["tags"] == ["I-LOC"]
    assert result.to_dict()["counterexample"]["expected"] == [[0, 1, "LOC"]]
    assert "^ ill-formed in IOB2" in str(result)
    assert "assert needs_a_beginning(['I-LOC']) == [(0, 1, 'LOC')]" in str(result)
    tidy = check(needs_a_beginning, "spans", tags="IOB2", types="A,B", well_formed=True)
    assert scope(tidy) == "up to 3 tokens; IOB2 tags over {A, B}, well-formed sequences only"
    assert check(needs_a_beginning, "spans", set={"strict": "IOB2"}).verdict == "bounded"


def test_the_default_types_catch_a_split_at_every_hyphen(check):
    def splits(tags):
        return [tag.split("-")[-1] for tag in tags]

    found = check(splits, lambda tags: [tag[2:] or "O" for tag in tags], tags="IO").to_dict()
    assert found["counterexample"]["tags"] == ["I-ORG-LOC"]


def test_the_empty_sequence_counts_unless_the_reference_fails_on_it(check):
    def last(tags):
        return tags[-1]

    found = check(last, lambda tags: "".join(tags[-1:]), tags="IO").to_dict()["counterexample"]
    assert (found["tags"], found["fault"], found["smallest"]) == ([], "crash", True)
    assert scope(check(last, last, tags="IO")).endswith("where last raises no error")


def test_an_error_of_the_reference_refutes_nothing(check):
    def old(reference, prediction):
        return right(reference, prediction) + 0 // (len(prediction) - 4)

    result = check(right, old, max_segments=0)
    assert scope(result) == "up to 3 tokens; where old raises no error"
    assert "old raised ZeroDivisionError" in result.to_dict()["left_out"]
    assert check(old, right).verdict == "refuted"


def test_a_reference_that_fails_on_most_inputs_shows_nothing(check):
    result = check(spec.spans, lambda tags: [span.start for span in spec.spans(tags)], tags="IOB2")
    assert result.verdict == "unknown"
    assert "raised AttributeError" in str(result)


def test_an_endless_loop_on_few_tags_is_found_after_slow_calls_on_many():
    def hangs(tags):
        while len(tags) == 3:
            pass
        return spec.spans(tags)

    assert quickly(hangs, "spans", call_timeout=0.3)["size"] == 3


def test_two_functions_get_labels_if_they_ask_for_them(check):
    def first_label(reference, prediction, labels):
        return labels[0]

    found = check(first_label, lambda r, p, labels: labels[-1]).to_dict()["counterexample"]
    assert found["labels"] == ["x", "y"]


def test_a_long_span_is_found_and_shrunk():
    def counts_to_a_byte(tags):
        return [
            (start, start + (end - start) % 256, label) for start, end, label in by_seqeval(tags)
        ]

    assert quickly(by_seqeval, "spans") is None
    result = testing.check(counts_to_a_byte, against="spans", max_tokens=1, store=None, budget=600)
    assert (result.to_dict()["counterexample"]["size"], "'] * 25" in str(result)) == (256, True)
    with pytest.raises(AssertionError):
        pasted_test(result, function=counts_to_a_byte)()


def test_a_counterexample_on_two_tag_sequences_is_a_shortest_one():
    def stops_at_two(reference, prediction):
        return spec.span_counts(reference[:3], prediction[:3])

    options = {"tags": "IO", "types": ["X", "Y"], "store": None, "budget": 600}
    result = testing.check(stops_at_two, against="span_counts", **options)
    assert scope(result).startswith("smallest case: 4 tokens")


@pytest.mark.parametrize(("name", "against"), [("pk", "pk"), ("windowdiff", "window_diff")])
def test_nltk_agrees_for_every_window(name, against, check):
    address = f"nltk.metrics.segmentation:{name}"
    result = check(address, against, form="boundary-string", max_tokens=5)
    assert scope(result).startswith("up to 5 tokens; for every integer k from 1, where k is less")


def test_a_window_ranges_unless_it_is_set(check):
    def up_to_three(reference, prediction, window):
        return roughcut.pk(reference, prediction, k=min(window, 3))

    result = check(up_to_three, "pk", max_tokens=5)
    assert result.to_dict()["counterexample"]["k"] == 4
    with pytest.raises(AssertionError, match="REFUTED"):
        pasted_test(result, function=up_to_three)()
    assert "with k=2" in scope(check(up_to_three, "pk", max_tokens=5, set={"k": 2}))
    assert check(lambda r, p: roughcut.pk(r, p, k=2), "pk", set={"k": 2}).verdict == "bounded"
    assert check(lambda r, p: roughcut.pk(r, p, k=2), "pk", set={"k": 1}).verdict == "refuted"
    pair = segmentation.windowdiff, segmentation.pk
    assert check(*pair, form="boundary-string").to_dict()["counterexample"]["k"] == 2


def test_an_option_that_the_function_lacks_keeps_its_default(check):
    result = check(lambda r, p: roughcut.boundary_f1(r, p), "boundary_f1")
    assert scope(result) == "up to 3 tokens; with tolerance=0"
    assert check(lambda r, p, tolerance=0: roughcut.boundary_f1(r, p), "boundary_f1").verdict == (
        "refuted"
    )


def test_any_parameter_can_be_set_and_one_segmentation_is_enough(check):
    def scaled(cuts, scale):
        return scale * len(cuts)

    assert check(scaled, lambda cuts: 2 * len(cuts), set={"scale": 2}).verdict == "bounded"
    assert check(scaled, lambda cuts: 2 * len(cuts), set={"scale": 3}).verdict == "refuted"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"against": "pk"}, r"must accept \(reference, prediction, \*, k\)"),
        ({"against": "pk", "set": {"k": 0}}, "k is 0, but must be a window"),
        ({"against": "pk", "set": {"k": "2"}}, "k is '2', but must be a window"),
        ({"set": {"k": 2}}, "neither function has such a parameter"),
        ({"set": {"reference": 2}}, "cannot be set"),
        ({"tags": "IOB2"}, "not tags"),
        ({"against": right, "well_formed": True}, "not tags"),
        ({"against": right, "tags": "IOX"}, "must be one of IO, IOB1"),
        ({"against": right, "tags": "IO", "types": "A,,B"}, "different names"),
        ({"against": right, "tags": "IO", "form": "bio"}, "no other form"),
        ({"against": "windowdiff"}, "the nearest are window_diff$"),
        ({"against": "bleu"}, "or one of minerr, "),
    ],
)
def test_bad_usage(options, words, check):
    with pytest.raises(InputError, match=words):
        check(right, **options)


def on_segments(reference, prediction):
    return sum(
        min(spec.residual_difference(gold, guess) for gold in reference.segments)
        for guess in prediction.segments
    )


def test_each_function_gets_segmentations_if_it_needs_them(check, audit):
    def on_lists(reference, prediction):
        return right(reference + [], prediction)  # noqa: RUF005

    for new, old in (on_segments, "minerr"), (on_segments, on_lists), (on_lists, on_segments):
        data = check(new, old).to_dict()
        form = "segmentation" if new is on_segments else "cuts"
        assert (data["verdict"], data["form"], data["left_out"]) == ("bounded", form, None)
    assert check(on_segments, "minerrc").to_dict()["counterexample"]["fault"] == "wrong value"
    assert audit(on_segments, max_tokens=3).verdicts == audit(right, max_tokens=3).verdicts


def test_an_audit_tries_windows_as_the_table_of_properties_does(audit):
    rows = {row["id"]: row for row in audit(spec.pk).to_dict()["properties"]}
    assert rows["false-cut-loses"]["counterexample"]["k"] == 2
    assert "with k in {1, 2, 3}" in rows["symmetric"]["scope"]["description"]


def f1_from_shares(reference, prediction):
    if not reference & prediction:
        return 0.0 if reference or prediction else None
    p, r = (
        len(reference & prediction) / len(prediction),
        len(reference & prediction) / len(reference),
    )
    return 2 * p * r / (p + r)


def test_floats_may_round_unless_the_tolerance_is_0(check):
    result = check(f1_from_shares, "f1", max_tokens=5)
    assert (result.verdict, result.to_dict()["tolerance"]) == ("bounded", 1e-9)
    assert check(f1_from_shares, "f1", max_tokens=5, tolerance=0).verdict == "refuted"


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        (0.3, 0.3 + 1e-8, "refuted"),
        (1e-10, 2e-10, "refuted"),
        (0.0, 1 - (0.7 + 0.2 + 0.1), "bounded"),
        (10**12, 10**12 + 1, "refuted"),
        ({"f1": (0.3,)}, {"f1": (0.1 + 0.2,)}, "bounded"),
        (Counter(a=1, b=0), Counter(a=1), "bounded"),
        ({"a": 1, "b": 0}, {"a": 1}, "refuted"),
        ({(0, 1)}, frozenset({(0, 1)}), "bounded"),
        ([1], (1,), "refuted"),
    ],
)
def test_which_results_are_equal(old, new, verdict, check):
    assert check(lambda r, p: new, lambda r, p: old, max_segments=0).verdict == verdict


def test_a_generator_is_compared_as_a_list(check):
    assert check(lambda tags: iter(spec.spans(tags)), "spans").verdict == "bounded"


def hits(reference, prediction):
    return sum(any(abs(cut - other) <= 1 for other in reference) for cut in prediction)


def hits_but_at_512(reference, prediction):
    found = 0
    for cut in prediction:
        i = bisect_left(reference, cut - 1)
        found += i < len(reference) and reference[i] <= cut + 1 and cut != 512
    return found


def looks_at_few(reference, prediction):
    lost, most = 0, sum(map(len, "abcdefghijklmnop"))  # No constant gives the limit away.
    for start, end in pairwise(prediction):
        touching = [(a, b) for a, b in pairwise(reference) if a < end and start < b][:most]
        lost += end - start - max(min(end, b) - max(start, a) for a, b in touching)
    return lost


@pytest.mark.parametrize("seed", range(2))
def test_the_quick_search_finds_a_limit_and_shrinks_to_it(seed):
    found = quickly(hits_but_at_512, hits, seed=seed)
    assert (found["reference"], found["prediction"]) == ([0, 512], [0, 512])
    found = quickly(looks_at_few, "minerr", seed=seed)
    assert (found["reference"], found["prediction"]) == ([*range(17), 18], [0, 18])


def test_a_slow_function_still_gets_thousands_of_segments_on_one_side(monkeypatch):
    clock = [0]
    monkeypatch.setattr("time.process_time", lambda: clock[0])

    def drops_the_tail(reference, prediction):
        clock[0] += len(reference) * len(prediction) / 1e6  # As if it compared every pair.
        return roughcut.minerr([*reference[:-1][:1500], reference[-1]], prediction)

    monkeypatch.setattr("roughcut_proofs.checking.search.stages.SECONDS_TO_MINIMISE", 0)
    assert len(quickly(drops_the_tail, "minerr")["reference"]) > 1500


def test_a_failure_on_sets_is_shrunk():
    def first_twelve(reference, prediction):
        return roughcut.precision(set(sorted(reference)[:12]), prediction)

    assert quickly(first_twelve, "precision")["size"] == 13


@pytest.mark.usefixtures("check")
def test_an_assertion_can_require_a_scope():
    options = {"against": "minerr", "store": None, "budget": 600, "max_segments": 0}
    testing.assert_agrees(right, min_tokens=3, max_tokens=3, **options)
    with pytest.raises(AssertionError, match="fell short of min_tokens=4"):
        testing.assert_agrees(right, min_tokens=4, max_tokens=3, **options)
    with pytest.raises(AssertionError, match="fell short of min_segments=1"):
        testing.assert_agrees(right, min_segments=1, max_tokens=3, **options)


def interrupts(reference, prediction):
    if len(prediction) > 2:
        raise KeyboardInterrupt
    return right(reference, prediction)


def test_raising_keyboard_interrupt_is_a_crash(check):
    assert "raised KeyboardInterrupt" in str(check(interrupts))
    arguments = ["check", f"{__file__}:interrupts", "--against=minerr", "--no-store"]
    assert CliRunner().invoke(main, arguments).exit_code == 1


def test_the_flags_and_a_saved_counterexample(tmp_path):
    def found(*flags):
        arguments = [f"{__file__}:needs_a_beginning", "--against=spans", f"--store={tmp_path}"]
        return json.loads(CliRunner().invoke(main, ["check", *arguments, "--json", *flags]).stdout)

    flags = "--tags=BILOU", "--types=A,B", "--well-formed", "--set=strict=BILOU"
    data = found(*flags)
    assert data["tags"] == {"scheme": "BILOU", "types": ["A", "B"], "well_formed": True}
    assert (data["set"], data["counterexample"]["tags"]) == ({"strict": "BILOU"}, ["U-A"])
    assert found(*flags)["counterexample"]["found_by"] == "saved counterexamples"


def test_a_type_that_the_code_tests_for_joins_the_default_ones():
    def without_people(tags):
        return [each for each in spec.spans(tags) if each[2] != "PER" and tags[0][0] in "BIO"]

    found = testing.check(without_people, against="spans", tags="IOB2", store=None).to_dict()
    assert found["verdict"] == "refuted"
    assert found["tags"]["types"] == ["LOC", "ORG", "ORG-LOC", "PER"]


def test_a_length_that_python_limits_is_not_any_length():
    def by_range(reference, prediction):
        return len(range(reference[-1]))

    def last_cut(reference, prediction):
        return reference[-1]

    result = testing.check(by_range, against=last_cut, max_tokens=3, budget=2, store=None)
    assert result.to_dict()["scope"]["max_segments"] is None
