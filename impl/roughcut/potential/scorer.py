"""Add up the potential performance space, one sentence at a time."""

from collections import Counter

from ..files.notices import Notices
from ..scoring.passages import TaggedSentence
from ..scoring.relabelling import Relabelling
from ..scoring.reward import Reward
from ..scoring.tags import Repair, Scheme
from .corpus import Corpus, best_choices, towards
from .decisions import Decisions
from .lattices import Lattice, LatticeBuilder, Step, pieces
from .narrowing import FreePart, narrowing
from .options import PotentialOptions
from .ordering import checked_order, given_choices, preferred_choices
from .outcomes import MEASURES, Tariff
from .readings import OpenBoundary, reference_spans
from .section import Potential
from .sentences import Sentence, SentenceParser, Token
from .space import Space

_BATCH_TOKENS = 10_000
"""Equal pieces within this many tokens are solved once. It bounds the memory in use."""


class PotentialScorer:
    def __init__(
        self,
        reference_scheme: Scheme,
        prediction_scheme: Scheme,
        *,
        repair: Repair,
        relabelling: Relabelling,
        reward: Reward,
        options: PotentialOptions,
        notices: Notices,
    ) -> None:
        self._reference_scheme, self._repair = reference_scheme, repair
        self._options, self._notices = options, notices
        self._parser = SentenceParser(reference_scheme, prediction_scheme, relabelling)
        self._builder = LatticeBuilder(prediction_scheme, repair, Tariff(reward))
        self._measures = [name for name in MEASURES if name != "reward_f" or reward != Reward()]

        limit = options.point_limit if options.points else 0
        self._decisions = Decisions()
        self._spaces = {"tokens": Space.of_nothing(self._measures, limit)}
        if "plain" not in (reference_scheme.name, prediction_scheme.name):
            self._spaces["spans"] = Space.of_nothing(self._measures[1:], limit)

        self._sentences = self._batch_size = 0
        self._batch_tokens: Counter[Token] = Counter()
        self._batch: dict[str, Counter[tuple[Step, ...]]] = {
            layer: Counter() for layer in self._spaces
        }
        self._kept: list[tuple[Sentence, dict[str, Lattice]]] = []

    def add(self, reference: TaggedSentence, prediction: TaggedSentence) -> None:
        sentence = self._parser.parse(self._sentences, reference, prediction)
        self._sentences += 1
        lattices = self._lattices(sentence)
        if self._options.resolutions or self._options.narrows:
            self._kept.append((sentence, lattices))
        self._batch_tokens.update(sentence.tokens)
        for layer, lattice in lattices.items():
            self._batch[layer].update(steps for _, steps in pieces(lattice))
        self._batch_size += len(sentence.tokens)
        if self._batch_size >= _BATCH_TOKENS:
            self._solve_batch()

    def finish(self) -> Potential:
        self._solve_batch()
        if "spans" in self._spaces:
            self._spaces["spans"].hulls["accuracy"] = self._spaces["tokens"].hulls["accuracy"]
        potential = Potential(self._decisions, self._spaces, not self._builder.rules_out_sequences)
        options = self._options
        corpus = Corpus(
            [sentence for sentence, _ in self._kept],
            [lattices[potential.layer] for _, lattices in self._kept],
        )
        open_pieces = corpus.open_pieces(range(len(self._kept)))
        if options.resolutions:
            for name, found in potential.ranges.items():
                if found:
                    worst, best = (
                        corpus.resolution(
                            best_choices(open_pieces, towards(MEASURES[name], extreme, sign))
                        )
                        for extreme, sign in ((found.worst, -1), (found.best, 1))
                    )
                    potential.resolutions[name] = worst, best
        if options.narrows:
            parts = [
                FreePart(
                    number, piece, [(number, at) for at in corpus.open_positions(number, piece)]
                )
                for number, piece in open_pieces
            ]
            order = checked_order(corpus, options.order)
            choices = (
                preferred_choices(corpus)
                if options.choices is None
                else given_choices(corpus, options.choices)
            )
            potential.narrowing = list(
                narrowing(corpus, parts, potential.space.hulls, order, choices)
            )
        return potential

    def _lattices(self, sentence: Sentence) -> dict[str, Lattice]:
        lattices = {"tokens": self._builder.of_tokens(sentence)}
        if "spans" not in self._spaces and self._repair != "strict":
            return lattices
        spans = reference_spans(sentence, self._reference_scheme, self._repair)
        if "spans" in self._spaces and isinstance(spans, OpenBoundary):
            del self._spaces["spans"], self._batch["spans"]
            self._notices.note(
                "open-reference-boundaries",
                sentence.reference.place(spans.position),
                "the reference's alternatives disagree on where a span starts or ends, "
                "so the ranges of precision, recall and F are of tokens, not of spans",
            )
        elif "spans" in self._spaces and not isinstance(spans, OpenBoundary):
            lattices["spans"] = self._builder.of_spans(sentence, spans)
        return lattices

    def _solve_batch(self) -> None:
        self._decisions.count(self._batch_tokens)
        self._batch_tokens.clear()
        for layer, batch in self._batch.items():
            for steps, times in batch.items():
                self._spaces[layer].add_lattice(steps, times)
            batch.clear()
        self._batch_size = 0
