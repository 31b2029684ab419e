"""From tags as users write them to TP, FP and FN: the whole path beside the spec, and seqeval."""

import random

import pytest

import roughcut
from roughcut_spec import Tagging, decoded, exact_matches, listed, row_of
from roughcut_spec.spans import ALWAYS_MARKED, MARKED_BETWEEN, UNMARKED

pytestmark = pytest.mark.filterwarnings("ignore::roughcut.ScoringWarning")

SCHEMES = {
    "iob1": ("IB", MARKED_BETWEEN, UNMARKED),
    "iob2": ("IB", ALWAYS_MARKED, UNMARKED),
    "bioes": ("IBES", ALWAYS_MARKED, ALWAYS_MARKED),
}


def sentences(marks):
    draw, tags = random.Random(0), ["O", *(f"{mark}-{type}" for mark in marks for type in "12")]
    return [[draw.choices(tags, k=size) for _ in range(2)] for size in [*range(1, 9)] * 25]


def spans_of(tags, *rules):
    types = row_of(0 if tag == "O" else int(tag[2]) for tag in tags)
    return decoded(Tagging(types, row_of(max("IBES".find(tag[0]), 0) for tag in tags)), *rules)


@pytest.mark.parametrize("repair", ["conlleval", "discard"])
@pytest.mark.parametrize("scheme", SCHEMES)
def test_the_pipeline_counts_as_the_spec_does(scheme, repair):
    marks, *rules = SCHEMES[scheme]
    for pair in sentences(marks):
        golds, guesses = (spans_of(tags, *rules * (repair == "discard")) for tags in pair)
        found = exact_matches(golds, guesses)
        report = roughcut.score(pair[:1], pair[1:], scheme=scheme, repair=repair).to_dict()
        counts = [report["layers"]["spans"][key] for key in ("tp", "fp", "fn")]
        assert counts == [found, listed(guesses).size - found, listed(golds).size - found], pair


def as_triples(spans):
    return [(str(span.label), span.extent.start, span.extent.end) for span in spans]


def test_the_spec_reads_tags_as_seqeval_does():
    pytest.importorskip("seqeval")
    from seqeval.metrics.sequence_labeling import get_entities
    from seqeval.scheme import IOB2, Tokens

    for tags, _ in sentences("IBES"):
        lenient = [(label, start, last + 1) for label, start, last in get_entities(tags)]
        assert as_triples(spans_of(tags)) == lenient, tags
    for tags, _ in sentences("IB"):
        strict = [(each.tag, each.start, each.end) for each in Tokens(tags, IOB2).entities]
        assert as_triples(spans_of(tags, ALWAYS_MARKED)) == strict, tags
