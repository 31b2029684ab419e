"""Proofs about tags, without the search for a counterexample that comes before them."""

import blind_decoders
import decoders
import pytest
from nervaluate.utils import collect_named_entities
from rewrite_cases import BY_NAME
from seqeval.metrics.sequence_labeling import get_entities

from roughcut_proofs.checking.functions.proofs import claimed
from roughcut_proofs.checking.options import VerifyOptions, Watcher
from roughcut_proofs.kernel.theorems import NotProvedError
from roughcut_proofs.testing import verify
from roughcut_proofs.verifier.proving import prove

DECODERS = [
    *("looking_ahead", "with_an_inner_while", "with_an_open_dict", "with_an_open_record"),
    *("changing_the_last_list", "replacing_the_last_tuple", "with_a_generator", "with_a_length"),
    *("with_the_open_tokens", "sorting"),
]


def is_proved(function, against, tags="IOB2", **options):
    options = VerifyOptions(store=None, tags=tags, types="A,B-C", **options)
    claim, _, _ = claimed(function, against, Watcher(), options)
    try:
        return prove(claim)[2]
    except NotProvedError:
        return False


@pytest.mark.parametrize("name", DECODERS)
def test_a_decoder_is_proved(name):
    assert is_proved(getattr(decoders, name), "spans")


@pytest.mark.parametrize("name", ["intersecting", "looking_each_up", "in_one_pass"])
def test_counts_over_two_sequences_are_proved(name):
    assert is_proved(getattr(decoders, name), "span_counts")


@pytest.mark.parametrize(
    ("function", "against"),
    [
        (decoders.as_a_set, decoders.set_of_spans),
        (decoders.counts_by_type, decoders.types_of_the_spans),
        (decoders.counting_starts, decoders.number_of_spans),
        (blind_decoders.type_counts_direct, blind_decoders.type_counts),
    ],
)
def test_other_results_are_proved(function, against):
    assert is_proved(function, against)


@pytest.mark.parametrize(
    "name",
    [
        "unseen_2_decoders.zip_edges",
        "unseen_2_decoders.decode_backwards",
        "unseen_2_decoders.type_counts",
        "unseen_2_decoders.f1",
        "unseen_3_decoders.mentions_new",
    ],
)
def test_a_blind_function_on_tags_is_proved(name):
    case = BY_NAME[name]
    assert is_proved(case.function, case.against, case.tags, well_formed=case.well_formed)


def test_well_formed_tags_are_assumed_only_when_asked():
    assert is_proved(decoders.trusting_iobes, "spans", "IOBES", well_formed=True)
    assert not is_proved(decoders.trusting_iobes, "spans", "IOBES")


@pytest.mark.parametrize(
    ("function", "against"),
    [
        (decoders.cutting_long_spans, "spans"),
        (decoders.sorting_by_type_when_long, "spans"),
        (decoders.intersecting_cut_spans, "span_counts"),
    ],
)
def test_a_fault_that_no_search_reaches_is_not_proved(function, against):
    assert not is_proved(function, against)


@pytest.mark.parametrize("case", blind_decoders.WRONG, ids=lambda case: case[0].__name__)
def test_a_wrong_function_is_refuted(case):
    function, against, tags, well_formed, _ = case
    result = verify(function, against=against, tags=tags, well_formed=well_formed, store=None)
    assert result.verdict == "refuted"


def seqeval(tags):
    return [(start, last + 1, kind) for kind, start, last in get_entities(tags)]


def nervaluate(tags):
    return [(e["start"], e["end"] + 1, e["label"]) for e in collect_named_entities(tags)]


def skipping_ahead(tags):
    found, at = [], 0
    while at < len(tags):
        if tags[at] != "O":
            kind, first = tags[at][2:], at
            while at + 1 < len(tags) and tags[at + 1] == f"I-{kind}":
                at += 1
            found.append((kind, first, at))
        at += 1
    return found


def moving_the_last_token(tags):
    found = []
    for at, tag in enumerate(tags):
        if tag[0] == "I" and found and found[-1][0] == tag[2:] and found[-1][2] == at - 1:
            found[-1][2] = at
        elif tag != "O":
            found.append([tag[2:], at, at])
    return [tuple(each) for each in found]


def binding_the_start_late(tags):
    found = []
    for at, tag in enumerate(tags):
        if tag[0] in "BS":
            start = at
        if tag[0] in "ES":
            found.append((start, at + 1, tag[2:]))
    return found


def test_decoders_are_proved_against_seqeval_and_against_one_another():
    assert is_proved(skipping_ahead, get_entities)
    assert is_proved(moving_the_last_token, get_entities)
    assert is_proved(binding_the_start_late, "spans", "IOBES", well_formed=True)


def test_seqeval_and_nervaluate_agree_on_iob2_and_differ_on_two_tags_of_iobes():
    assert verify(seqeval, against=nervaluate, tags="IOB2", store=None).verdict == "proved"
    result = verify(seqeval, against=nervaluate, tags="IOBES", store=None)
    assert result.verdict == "refuted"
    assert "2 tokens" in str(result).splitlines()[0]
