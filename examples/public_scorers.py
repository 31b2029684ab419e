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


def declare(library, decoder, scheme, well_formed, finding):
    """The claim of one cell. Where the finding is `differs`, it is expected to be refuted."""
    sequences = Annotated[list[str], Tags(scheme, well_formed=well_formed)]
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

    text = follows_a_rule if finding == "differs" else agrees
    text = counts_agree if decoder is conlleval_counts else text
    rule = {agrees: "the strict rule" if strict else "conlleval's rule"}.get(text)
    rule = rule or ("conlleval's rule" + " or the strict one" * (text is follows_a_rule))
    which = "well-formed" if well_formed else "any"
    text.__doc__ = f"On {which} {scheme} tags, {library} finds the spans of {rule}."
    expected = "refuted" if finding == "differs" else "proved"
    claim(f"{library}-{which}-{scheme}".lower().replace(" ", "-"), expected=expected)(text)


# For each scheme, on well-formed tags and then on any.
FINDINGS = {
    ("seqeval", seqeval_spans): "same same same same differs differs",
    ("seqeval strict", seqeval_strict_spans): "same strict same strict same strict",
    ("nervaluate", nervaluate_spans): "same same differs differs differs differs",
    ("conlleval", conlleval_counts): "same same same same differs differs",
    ("seqscore", seqscore_spans): "same differs same differs same differs",
    ("iobes", iobes_spans): "same same same same same same",
    ("spaCy", spacy_spans): "differs differs differs differs same differs",
}
for (library, decoder), findings in FINDINGS.items():
    columns = product(SCHEMES, [True, False])
    for (scheme, well_formed), finding in zip(columns, findings.split(), strict=True):
        declare(library, decoder, scheme, well_formed, finding)
