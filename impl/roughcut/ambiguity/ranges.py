"""Add up the potential performance space, one sentence at a time."""

from collections import Counter
from dataclasses import replace
from typing import Any, NamedTuple

from ..core.annotation import Annotation, Answer
from ..core.items import Item
from ..core.options import Options
from ..core.relabelling import OUTSIDE
from ..core.reward import Reward
from ..core.spelling import spelt
from ..core.warnings import Warnings
from ..tags.schemes import Scheme
from .component import Component
from .constrained import Constrained
from .corpus import Corpus
from .decisions import Decisions
from .lattices import Lattice, LatticeBuilder, pieces
from .narrowing import narrowing
from .ordering import checked_order, given_choices, preferred_choices
from .outcomes import MEASURES, Tariff
from .polygons import add_hulls
from .readings import OpenBoundary, partly_read, reference_spans
from .section import Potential
from .sentences import Sentence, SentenceParser, Token
from .solver import GaveUpError
from .space import Space

_BATCH_TOKENS = 10_000
"""Equal pieces within this many tokens are solved once. It bounds the memory in use."""

POINT_LIMIT = 2_000
"""With more reachable points than this, none is listed."""


class Prepared(NamedTuple):
    """A sentence that was read without error, and is not counted yet."""

    sentence: Sentence
    lattices: dict[str, Lattice]
    open_boundary: OpenBoundary | None = None


class RangeFinder:
    """Any files that the options name must have been read."""

    def __init__(
        self,
        reference_scheme: Scheme,
        prediction_scheme: Scheme,
        options: Options,
        warnings: Warnings,
    ) -> None:
        self._reference_scheme, self._repair = reference_scheme, options.repair
        self._options: Any = options
        self._warnings, self._tariff = warnings, Tariff(options.reward)
        self._narrows = options.narrowing or bool(options.given & {"order", "choices"})
        self._parser = SentenceParser(reference_scheme, prediction_scheme, options.relabelling)
        self._builder = LatticeBuilder(prediction_scheme, options.repair, self._tariff)
        constraints: Any = options.constraints
        self._constrained = Constrained(constraints, timeout=float(options.timeout))

        measures = [name for name in MEASURES if name != "reward_f" or options.reward != Reward()]
        limit = POINT_LIMIT if options.points else 0
        self._spaces = {"tokens": Space.of_nothing(measures, limit)}
        if "plain" not in (reference_scheme.name, prediction_scheme.name):
            # Accuracy is of tokens in any case, and is copied over at the end.
            of_spans = [name for name in measures if name != "accuracy"]
            self._spaces["spans"] = Space.of_nothing(of_spans, limit)
        self._decisions = Decisions()

        self._sentences = self._batch_size = 0
        self._batch_tokens: Counter[Token] = Counter()
        self._batch = {layer: Counter[Lattice]() for layer in self._spaces}
        self._held: list[Prepared] = []
        self._kept: list[Prepared] = []
        self._words: dict[str, str] = {}

        self._decided_tags = Counter[tuple[Answer, Answer]]()
        self._decided_spans = Counter[tuple[str | None, str | None]]()

    def needs_lattice(self) -> bool:
        """Whether the next sentence must be prepared even if nothing in it is ambiguous."""
        return self._narrows or self._constrained.touches(self._sentences)

    def add_decided(self, item: Item) -> None:
        """A decoded sentence has one resolution, so it only moves the space by its counts.

        That is cheap enough to do for every sentence, in case a later one is ambiguous.
        """
        reference, prediction = item.reference, item.prediction
        if self._options.resolutions:
            self._keep(self._parser.parse(self._sentences, reference, prediction), {})
        self._sentences += item.passages
        self._decided_tags.update(zip(reference.tags, prediction.tags, strict=True))
        if gaps := len(reference.tags) - item.size:
            self._decided_tags[OUTSIDE, OUTSIDE] -= gaps
        predicted = {span[:2]: span.label for span in prediction.spans}
        for span in reference.spans:
            self._decided_spans[span.label, predicted.pop(span[:2], None)] += 1
        for label in predicted.values():
            self._decided_spans[None, label] += 1

    def prepare(self, reference: Annotation, prediction: Annotation) -> Prepared:
        """This can fail, but counts nothing, so that the sentence can be skipped."""
        sentence = self._parser.parse(self._sentences, reference, prediction)
        spans = None
        if "spans" in self._spaces or self._repair == "strict":
            spans = reference_spans(sentence, self._reference_scheme, self._repair)
        lattices = {"tokens": self._builder.of_tokens(sentence)}
        if spans is None or "spans" not in self._spaces:
            return Prepared(sentence, lattices)
        if isinstance(spans, OpenBoundary):
            return Prepared(sentence, lattices, spans)
        return Prepared(sentence, lattices | {"spans": self._builder.of_spans(sentence, spans)})

    def add(self, prepared: Prepared) -> None:
        sentence, lattices, open_boundary = prepared
        if open_boundary:
            del self._spaces["spans"], self._batch["spans"]
            self._warnings.warn(
                "open-reference-boundaries",
                sentence.reference.location(open_boundary.position),
                "the reference's alternatives disagree on where a span starts or ends, "
                "so the ranges of precision, recall and F are of tokens, not of spans",
            )
        if sentence.reference.is_ambiguous:
            self._note_reference(sentence)
        if self._options.resolutions or self._narrows:
            self._keep(sentence, lattices)
        if self._constrained.touches(sentence.number):
            self._held.append(prepared)
        else:
            for layer, lattice in lattices.items():
                self._batch[layer].update(pieces(lattice))
        self._sentences += 1
        self._batch_tokens.update(sentence.tokens)
        self._batch_size += len(sentence.tokens)
        if self._batch_size >= _BATCH_TOKENS:
            self._solve_batch()

    def finish(self) -> Potential:
        """Call it once, after the last sentence."""
        self._solve_batch()
        self._move_by_decided()
        if "spans" in self._spaces:
            self._spaces["spans"].hulls["accuracy"] = self._spaces["tokens"].hulls["accuracy"]
        potential = Potential(self._decisions, self._spaces, not self._builder.rules_out_sequences)
        components = self._add_constrained(potential) if self._options.constraints else []
        kept = [(each.sentence, each.lattices.get(potential.layer, ())) for each in self._kept]
        corpus = Corpus(kept, components)
        if self._options.resolutions:
            _resolve(potential, corpus)
        if self._narrows:
            self._narrow(potential, corpus)
        return potential

    def _keep(self, sentence: Sentence, lattices: dict[str, Lattice]) -> None:
        for side in sentence.reference, sentence.prediction:
            if isinstance(side.units, list):  # Words repeat, and all of them are held.
                side.units = list(map(self._words.setdefault, side.units, side.units))
        self._kept.append(Prepared(sentence, lattices))

    def _note_reference(self, sentence: Sentence) -> None:
        location = sentence.reference.location
        for position, token in enumerate(sentence.tokens):
            if not token.acceptable:
                message = "the reference has no answer here, so any prediction counts as wrong"
                self._warnings.warn("unanswered-reference", location(position), message)
        if "spans" in self._spaces:
            for position in partly_read(sentence, self._reference_scheme):
                message = (
                    "an alternative of the reference is ill-formed in "
                    f"{self._reference_scheme.name.upper()}, so its spans are read without it; "
                    f"{spelt('scheme')} names another scheme"
                )
                self._warnings.warn("unread-alternative", location(position), message)

    def _solve_batch(self) -> None:
        self._decisions.count(self._batch_tokens)
        self._batch_tokens.clear()
        for layer, batch in self._batch.items():
            self._spaces[layer].add_pieces(batch)
            batch.clear()
        self._batch_size = 0

    def _move_by_decided(self) -> None:
        price, tokens = self._tariff.outcome, self._spaces["tokens"]
        for tags, times in (+self._decided_tags).items():
            token = self._parser.decided(*tags)
            (expected,), (found,) = token.acceptable, token.candidates
            self._decisions.count({token: times})
            outcome = price(frozenset([expected.label]), found.tag.label)
            tokens.move(outcome._replace(tokens=1, correct=int(token.is_right(found))), times)
        if spans := self._spaces.get("spans"):
            for (answer, label), times in self._decided_spans.items():
                spans.move(price(frozenset([answer]), label), times)

    def _add_constrained(self, potential: Potential) -> list[Component]:
        """Only the layer that is reported is worth the solver's time."""
        layer, space = potential.layer, potential.space
        potential.spaces, potential.is_independent = {layer: space}, False
        held = [(each.sentence, each.lattices[layer]) for each in self._held]
        free, components = self._constrained.split(held, sentences=self._sentences)
        space.add_pieces(Counter(each.lattice for each in free))
        predictions = {sentence.number: sentence.prediction for sentence, _ in held}
        solved = [each.hulls(space.hulls, {}) for each in components]  # Before any listing.
        for component, (hulls, is_exact) in zip(components, solved, strict=True):
            add_hulls(space.hulls, hulls)
            if space.tallies is not None:
                space.add_tallies(component.tallies(space.limit))
            potential.is_exact &= is_exact
            warn = self._warnings.at(predictions[component.stretches[0].sentence].location())
            if not is_exact:
                warn(
                    "constraints-timed-out",
                    "the solver gave up on constraints that touch this sentence, so the ranges are "
                    f"only bounds and come with no resolution; {spelt('timeout')} gives it longer",
                )
            if not component.is_satisfiable:
                message = "it is not known whether any resolution meets the constraints here"
                warn("constraints-unsettled", message)
        return components

    def _narrow(self, potential: Potential, corpus: Corpus) -> None:
        order, given = checked_order(corpus, self._options.order), self._options.choices
        try:
            choices = preferred_choices(corpus) if given is None else given_choices(corpus, given)
        except GaveUpError:
            message = "the solver gave up before the choices were settled, so there is no narrowing"
            location = self._held[0].sentence.prediction.location()
            self._warnings.warn("no-narrowing", location, message)
        else:
            potential.narrowing = list(narrowing(corpus, potential.space.hulls, order, choices))


def _resolve(potential: Potential, corpus: Corpus) -> None:
    for name, found in potential.ranges.items():
        if found and potential.is_exact:
            most, _ = max(potential.space.hulls[name].vertices)
            potential.resolutions[name] = (
                corpus.attaining(MEASURES[name], found.worst, -1, most),
                corpus.attaining(MEASURES[name], found.best, 1, most),
            )
    potential.references = [
        replace(gold, units=gold.tokens or guess.units) for *_, gold, guess in corpus.sentences
    ]
