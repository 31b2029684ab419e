"""What the public scorers compute, decided on their installed code.

    pip install '.[scorers]'
    roughcut prove examples/public_scorers.py

Each adapter only gives a library's result the layout of `spans` or `span_counts`.
"""

import logging
import warnings
from itertools import product
from typing import Annotated

import conlleval
import iobes
from nervaluate.utils import collect_named_entities
from nltk.metrics import segmentation as nltk
from seqeval.metrics.sequence_labeling import get_entities
from seqeval.scheme import BILOU, IOB2, IOBES, Tokens
from seqscore.encoding import get_encoding
from spacy.training.iob_utils import tags_to_entities

from roughcut_proofs.inputs import Tags
from roughcut_proofs.testing import assume, claim, show
from roughcut_spec import Segmentation, pk, span_counts, spans, window_diff

# Two of the libraries speak up at each odd tag, and most of these inputs have one.
warnings.filterwarnings("ignore", "(.*)seems not to be NE tag")
logging.getLogger("iobes").disabled = True

CONLLEVALS = "conlleval's"
SCHEMES = ("IOB2", "IOBES", "BILOU")
SEQEVAL = {"IOB2": IOB2, "IOBES": IOBES, "BILOU": BILOU}
SEQSCORE = {
    "IOB2": get_encoding("BIO"),
    "IOBES": get_encoding("BIOES"),
    "BILOU": get_encoding("BILOU"),
}
PARSERS = {
    "IOB2": iobes.parse_spans_bio,
    "IOBES": iobes.parse_spans_iobes,
    "BILOU": iobes.parse_spans_bilou,
}


def seqeval_spans(tags, scheme):
    return [(start, last + 1, kind) for kind, start, last in get_entities(tags)]


def seqeval_strict_spans(tags, scheme):
    return [(e.start, e.end, e.tag) for e in Tokens(tags, SEQEVAL[scheme]).entities]


def nervaluate_spans(tags, scheme):
    return [(e["start"], e["end"] + 1, e["label"]) for e in collect_named_entities(tags)]


def seqscore_spans(tags, scheme):
    return [(m.span.start, m.span.end, m.type) for m in SEQSCORE[scheme].decode_labels(tags)]


def iobes_spans(tags, scheme):
    return [(span.start, span.end, span.type) for span in PARSERS[scheme](tags)]


def spacy_spans(tags, scheme):
    return [(start, last + 1, kind) for kind, start, last in tags_to_entities(tags)]


def conlleval_counts(reference, prediction):
    lines = [f"token {gold} {guess}" for gold, guess in zip(reference, prediction, strict=True)]
    found = conlleval.evaluate(lines)["overall"]["chunks"]["stats"]
    return found["correct"], found["pred"] - found["correct"], found["gold"] - found["correct"]


def boundaries(segmentation):
    ids = segmentation.segment_of
    return "".join("1" if ids[at + 1] != ids[at] else "0" for at in range(len(ids) - 1))


@claim("nltk-pk", expected="proved")
def nltk_pk(reference: Segmentation, prediction: Segmentation, k: int):
    """For every window shorter than the text, nltk's `pk` is Pk."""
    assume(0 < k < reference.length)
    found = nltk.pk(boundaries(reference), boundaries(prediction), k)
    return found == pk(reference, prediction, k=k)


@claim("nltk-windowdiff", expected="proved")
def nltk_windowdiff(reference: Segmentation, prediction: Segmentation, k: int):
    """For every window shorter than the text, nltk's `windowdiff` is WindowDiff."""
    assume(0 < k < reference.length)
    found = nltk.windowdiff(boundaries(reference), boundaries(prediction), k)
    return found == window_diff(reference, prediction, k=k)


def declare(library, decoder, scheme, which, finding):
    """The claim of one cell. Where the finding is `differs`, it is expected to be refuted."""
    # Over three types, the solver does not finish with conlleval's counts on IOBES.
    is_hard = decoder is conlleval_counts and scheme == "IOBES"
    types = ["LOC", "ORG-LOC"] if is_hard else ["LOC", "ORG", "ORG-LOC"]
    sequences = Annotated[list[str], Tags(scheme, types, well_formed=which == "well-formed")]
    strict = scheme if finding == "strict" else None

    def agrees(tags: sequences):
        return decoder(tags, scheme) == spans(tags, strict=strict)

    def follows_a_rule(tags: sequences):
        try:
            found = show("found", decoder(tags, scheme))
        except (AssertionError, ValueError):
            found = show("found", "an error")
        return found == show("expected", spans(tags)) or found == spans(tags, strict=scheme)

    def counts_agree(reference: sequences, prediction: sequences):
        found = show("found", decoder(reference, prediction))
        return found == show("expected", span_counts(reference, prediction))

    if decoder is conlleval_counts:
        text, does = counts_agree, "counts TP, FP and FN by conlleval's rule"
    elif finding == "differs":
        text, does = follows_a_rule, "finds the spans of conlleval's rule or of the strict one"
    else:
        text, does = agrees, f"finds the spans of {'the strict' if strict else CONLLEVALS} rule"
    text.__doc__ = f"On {which} {scheme} tags, {library} {does}."
    expected = "refuted" if finding == "differs" else "proved"
    claim(f"{library}-{which}-{scheme}".lower().replace(" ", "-"), expected=expected)(text)


# For each scheme, on well-formed tags and then on any. A dash is implied by the `same` after it.
FINDINGS = {
    ("seqeval", seqeval_spans): "- same  - same  differs differs",
    ("seqeval strict", seqeval_strict_spans): "same strict  same strict  same strict",
    ("nervaluate", nervaluate_spans): "- same  differs differs  differs differs",
    ("conlleval", conlleval_counts): "- same  - same  differs differs",
    ("seqscore", seqscore_spans): "same differs  same differs  same differs",
    ("iobes", iobes_spans): "- same  - same  - same",
    ("spaCy", spacy_spans): "differs differs  differs differs  same differs",
}
for (library, decoder), findings in FINDINGS.items():
    columns = product(SCHEMES, ["well-formed", "any"])
    for (scheme, which), finding in zip(columns, findings.split(), strict=True):
        if finding != "-":
            declare(library, decoder, scheme, which, finding)
