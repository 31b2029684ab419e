"""From what a reader gives to what metrics take: decode tags, relabel, align and flatten.

Each stage takes a stream of items and gives one. Only alignment holds the whole corpus.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any

from ..core.annotation import Annotation
from ..core.batch import Batch
from ..core.errors import InputError
from ..core.items import ABSENT, Dataset, Item
from ..core.option_values import share
from ..core.options import Options
from ..core.relabelling import OUTSIDE, Relabelling
from ..core.spans import flattened
from ..core.spelling import spelt
from ..core.warnings import Warnings
from ..tags.answers import combined
from ..tags.brackets import rewrite_as_bioes
from ..tags.decoding import Decoder
from ..tags.guessing import SAMPLE, Sample, settle
from ..tags.probabilities import Cutoff, RankedSentence
from .batching import batched, unbatched

# These count sentences, so leaving one out would shift them.
_BY_POSITION = frozenset({"constraints", "order", "choices", "narrowing", "resolutions"})
_OF_SPANS = frozenset({"errors", "min_overlap", "semeval"})

_Step = Callable[[Decoder, Annotation], None]


def prepared(
    dataset: Dataset, sides: Sequence[Warnings], options: Options
) -> tuple[Dataset, list[Decoder]]:
    """`sides` is the reference's, each prediction's, and last those of spans to normalise to."""
    items, views, metrics = iter(dataset.items), set(dataset.views), dataset.metrics
    decoders: list[Decoder] = []
    if options.combine or options.normalise_to is not None:
        views.discard("relations")
        metrics -= {"mean"}
    if "relations" in views and not dataset.is_valid:
        items = _validated(items)
    if "tags" in views:
        is_mixed = "spans" in views  # Some sides have spans in place of tags.
        items, decoders = _with_decoders(items, sides, options, is_mixed=is_mixed)
        if options.asks_for_probabilities:
            items = _cut_off(items, sides, options)
        is_plain = decoders[0].scheme.name == "plain" and not (options.align or is_mixed)
        decode: _Step = Decoder.decode_labels if is_plain else Decoder.decode_spans
        if is_mixed:
            items, decode = _relabelled(items, options.relabelling), _decode_if_tagged
            views.discard("tags")
        items = _decoded(items, decoders, sides, options, decode)
        views |= {"labels"} if is_plain else {"spans", "segments"}
    elif "spans" in views:
        items = _relabelled(items, options.relabelling)
        views |= {"segments"} if dataset.has_lengths else set()
    if "spans" not in views and "relations" not in views:
        _refuse(options, _OF_SPANS, "needs spans, but these tags are plain labels")
    if "spans" in views and options.align:
        items = _aligned(items, sides)
        views = views - {"tags"} | {"alignment"}
        dataset = replace(dataset, unit="characters")
    elif "spans" in dataset.views:
        items = _flattened(items, sides, is_aligned=False)
        if options.normalise_to is None and not options.skip_damaged:
            items = batched(items)
    if "spans" in views and "tags" not in views:
        dataset = replace(dataset, choices={"overlaps": "longest", **dataset.choices})
    if options.normalise_to is not None:
        items = _normalised(items)
        views.discard("tags")
    if "tags" not in views:
        metrics -= {"potential"}
    return replace(dataset, items=items, views=views, metrics=metrics), decoders


def _validated(items: Iterable[Item]) -> Iterator[Item]:
    """A reader reports the errors in its files with their lines. This guards against its own."""
    from ..core.validation import validate_pair

    for item in items:
        try:
            for prediction in item.predictions:
                validate_pair(item.reference, prediction)
        except InputError as error:
            raise InputError(f"{item.reference.location()}: {error}") from None
        yield item


def _with_decoders(
    items: Iterator[Item], sides: Sequence[Warnings], options: Options, *, is_mixed: bool
) -> tuple[Iterator[Item], list[Decoder]]:
    """Settle each side's scheme by its first sentences, or by the labels of its model."""
    first, sampled = [], 0
    while options.id2label is None and sampled < SAMPLE and (item := next(items, None)):
        first.append(item)
        sampled += item.passages
    rows = [(item.reference, *item.predictions) for item in first]
    samples = [
        Sample([row[side] for row in rows], options.relabelling) for side in range(len(sides))
    ]
    schemes = settle(samples, sides, options)
    decoders = [Decoder(*each, options) for each in zip(schemes, sides, strict=True)]
    items = chain(first, items)
    bracketed = [scheme.name == "brackets" for scheme in schemes]
    compares_sentences = options.asks_for_ranges or options.combine
    if is_mixed or any(bracketed) or compares_sentences or options.normalise_to is not None:
        items = unbatched(items)  # Some stage is to come that does not take a batch.
    elif not (options.skip_damaged or options.align):
        # Reading ahead would list the damaged ones out of order.
        items = batched(items)
    if any(bracketed):
        items = _unbracketed(items, bracketed, sides, options)
    if options.asks_for_ranges:
        _require_ranges_to_fit(options)
    if not options.combine:
        return items, decoders
    if len(set(schemes[1:])) > 1:
        raise InputError(
            f"{spelt('combine', True)} needs one tagging scheme; name it with {spelt('scheme')}"
        )
    return (replace(item, predictions=[combined(item.predictions)]) for item in items), decoders[:2]


def _unbracketed(
    items: Iterable[Item], bracketed: Sequence[bool], sides: Sequence[Warnings], options: Options
) -> Iterator[Item]:
    def rewrite(side: int, sentence: Annotation) -> None:
        if bracketed[side]:
            rewrite_as_bioes(sentence, options.relabelling)

    return (item for item in items if _is_kept(item, rewrite, sides, options))


def _is_kept(
    item: Item, step: Callable[[int, Annotation], None], sides: Sequence[Warnings], options: Options
) -> bool:
    """Take each side through a step. Where it fails, a prediction counts as empty."""
    for side, sentence in enumerate((item.reference, *item.predictions)):
        try:
            step(side, sentence)
        except InputError as error:
            if options.align and not side:  # Its counterpart is not known, so it cannot go too.
                raise
            sides[side].damaged(error, is_prediction=side > 0)
            if not side:
                return False
            sentence.tags, sentence.is_ambiguous = [OUTSIDE] * len(sentence.tags), False
            step(side, sentence)
    return True


def _require_ranges_to_fit(options: Options) -> None:
    idle = {"align", "match", "min_overlap", "normalise_to"}
    _refuse(options, idle, "does not apply to ambiguous tags, or to their ranges")
    if options.skip_damaged:
        _refuse(
            options,
            _BY_POSITION,
            f"counts sentences, so it cannot go with {spelt('skip_damaged', True)}",
        )
    if options.asks_for_probabilities:
        _refuse(options, {"combine"}, "keeps no probabilities to choose by")
    if options.sweep:
        _refuse(
            options, _BY_POSITION, f"is about one setting, so it cannot go with {spelt('sweep')}"
        )


def _refuse(options: Options, names: Set[str], reason: str) -> None:
    if given := options.given & names:
        raise InputError(f"{spelt(min(given))} {reason}")


def _cut_off(items: Iterable[Item], sides: Sequence[Warnings], options: Options) -> Iterator[Item]:
    """Keep each token's likeliest tags. The evidence has them all, for a sweep."""
    threshold, mass = (
        None if each is None else share("", each) for each in (options.threshold, options.mass)
    )
    cutoff = Cutoff(threshold, options.top_k, mass)
    cutoff = Cutoff(top_k=1) if cutoff == Cutoff() else cutoff
    lacking: dict[int, str] | None = None
    for item in items:
        ranked: list[RankedSentence] = []
        _is_kept(item, partial(_rank, ranked), sides, options)
        if lacking is None:
            lacking = {system: each.location() for system, each in enumerate(item.predictions)}
        lacking = {each: lacking[each] for each in lacking if not ranked[each].has_probabilities}
        yield replace(item, predictions=[each.cut(cutoff) for each in ranked], evidence=ranked)
    for system, location in (lacking or {}).items():
        message = "no token has probabilities for several tags, so there is nothing to cut off"
        sides[1 + system].warn("no-probabilities", location, message)


def _rank(ranked: list[RankedSentence], side: int, sentence: Annotation) -> None:
    if side:
        ranked.append(RankedSentence(sentence))


def _decode_if_tagged(decoder: Decoder, sentence: Annotation) -> None:
    if sentence.tags:
        decoder.decode_spans(sentence)


def _decoded(
    items: Iterable[Item],
    decoders: Sequence[Decoder],
    sides: Sequence[Warnings],
    options: Options,
    decode: _Step,
) -> Iterator[Item]:
    roles = [
        "reference",
        *["prediction"] * (len(decoders) - 1 - (options.normalise_to is not None)),
    ]

    def decoded(item: Item) -> Iterator[Item]:
        row = item.reference, *item.predictions
        try:
            for decoder, sentence in zip(decoders, row, strict=True):
                decode(decoder, sentence)
        except InputError:
            if isinstance(item.reference, Batch):  # Only the sentences at fault are damaged.
                for index in range(item.passages):
                    yield from decoded(item.passage(index))
                return
            if not _is_kept(item, lambda side, own: decode(decoders[side], own), sides, options):
                return
        for decoder, sentence, role in zip(decoders, row, roles, strict=False):
            if sentence.repairs:
                decoder.warn_of_repairs(sentence, role)
        yield item

    has_ambiguity = False
    for item in items:
        for sentence in (item.reference, *item.predictions):
            if sentence.is_ambiguous:
                if options.align:
                    raise InputError(
                        f"{sentence.location()}: {spelt('align', True)} needs one tag for each "
                        "token"
                    )
                if not has_ambiguity:
                    _require_ranges_to_fit(options)
                    _refuse(
                        options, _OF_SPANS, f"needs one tag a token, unlike {sentence.location()}"
                    )
                item.is_ambiguous = has_ambiguity = True
        yield from [item] if item.is_ambiguous else decoded(item)
    if has_ambiguity:  # Repairs were counted in the decided sentences only.
        for side, role in zip(sides, roles, strict=False):
            side.found.pop(f"{role}-repairs", None)


def _relabelled(items: Iterable[Item], relabelling: Relabelling) -> Iterator[Item]:
    for item in items:
        for side in (item.reference, *item.predictions):
            side.spans = [
                span._replace(label=label)
                for span in side.spans
                if (label := relabelling(span.label)) is not None
            ]
        yield item


def _aligned(items: Iterable[Item], sides: Sequence[Warnings]) -> Iterator[Item]:
    """Aligning moves the reference too, so each system has its own items."""
    from ..alignment.passages import aligned

    reference, *predictions = read = [list[Annotation]() for _ in sides]
    one_copy = dict[Any, Any]().setdefault  # Words and tags repeat, and all of them are held.
    for item in items:
        for side, each in zip(read, (item.reference, *item.predictions), strict=True):
            each.numbers = ()
            for column, gold in (each.units, item.reference.units), (each.tags, None):
                if isinstance(column, list):
                    is_copy = column is not gold and column == gold
                    column[:] = gold if is_copy else map(one_copy, column, column)  # type: ignore[assignment]
            side += [each] * (each is not ABSENT)
    for system, prediction in enumerate(predictions):
        alignment, pairs = aligned(reference, prediction, sides[1 + system])
        own = (Item(gold, [guess], system=system, evidence=alignment) for gold, guess in pairs)
        yield from batched(_flattened(own, sides, is_aligned=True))


def _flattened(
    items: Iterable[Item], sides: Sequence[Warnings], *, is_aligned: bool
) -> Iterator[Item]:
    for item in items:
        _flatten(item.reference, sides[1 + item.system if is_aligned else 0])
        for side, prediction in enumerate(item.predictions, 1 + item.system):
            _flatten(prediction, sides[side])
        yield item


def _flatten(annotation: Annotation, warnings: Warnings) -> None:
    annotation.flat, left_out = flattened(annotation.spans)
    if left_out:
        message = (
            "a span overlaps one that is at least as long; such spans count in span F1, "
            "but not in the segmentation or unit by unit"
        )
        warnings.warn("overlapping-spans", annotation.location(), message, count=left_out)
    if annotation.flat is annotation.spans:
        return
    if broken := sum(bool(span.fragments) for span in annotation.spans):
        message = (
            "a span is discontinuous; such spans count once in span F1, "
            "and each fragment is a segment"
        )
        warnings.warn("discontinuous-spans", annotation.location(), message, count=broken)


def _normalised(items: Iterable[Item]) -> Iterator[Item]:
    """Step 2b: each segment of the given spans takes the majority of its predicted labels."""
    from ..measures.labelling import normalised

    for item in items:
        *item.predictions, given = item.predictions
        for each in item.predictions:
            each.spans = each.flat = normalised(each.flat, given.flat, item.size, label_gaps=True)
        yield item
