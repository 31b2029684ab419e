"""Warnings and refusals that only the finished scores can give."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import replace
from string import punctuation
from unicodedata import normalize

from ..core.errors import InputError
from ..core.messages import counted, quoted
from ..core.option_values import id2label
from ..core.options import Options
from ..core.relabelling import OUTSIDE
from ..core.spelling import spelt
from ..core.warnings import InputWarning, Warnings
from ..tags.lookalikes import LABEL_ID, PLACEHOLDER
from ..tags.schemes import UNTYPED, renamed
from .findings import Scores

CHECKED = ("no-common-label", "many-types")
"""The kinds that `checks` gives. What holds of a shard need not hold of the whole."""


_EMPTIED = "damaged-predictions"
_ENOUGH = 10
"""Fewer spans or sentences may look odd by chance."""


def checks(scores: Scores, location: str) -> Iterator[InputWarning]:
    expected, found = _labels(scores)
    if expected and found and expected.isdisjoint(found):
        message = (
            f"the two sides have no label in common, as {quoted(min(expected))} against "
            f"{quoted(min(found))}; to rename one, use {spelt('label_map')}"
        )
        yield InputWarning("no-common-label", message, location, 1)
    if "spans" in scores.layers and (many := _many_types(expected | found)):
        yield InputWarning("many-types", many, location, 1)


def require_one_spelling(scores: Scores, location: str, options: Options) -> None:
    """A label that one side spells in its own way would count as wrong each time."""
    expected, found = _labels(scores)
    classes = set() if options.id2label is None else _classes(options)
    # Whoever gives credit for one label in another's place knows that they are two.
    named = {each: each for pair in options.reward.credit for each in pair} | {**options.label_map}
    seen = options.relabelling.seen - {OUTSIDE}  # The scores lack what was collapsed or ambiguous.
    unnamed = [*filter(PLACEHOLDER.fullmatch, seen - classes - {*named, *named.values()})]
    if unnamed and not all(map(LABEL_ID.fullmatch, seen)):
        cause = f"some labels are ids, as {quoted(min(unnamed))}"
        place = f"{location}: " * (min(unnamed) in found)
        raise InputError(f"{place}{cause}; {spelt('label_map')} names each")
    if classes >= expected | found:
        return  # One list names both sides, and no prediction may stop a training run.
    spellings = defaultdict[str, list[str]](list)
    for label in sorted(
        expected | found, key=lambda each: (each not in expected, each not in found, each)
    ):
        # Among plain labels punctuation matters, as in `PRP$`.
        bare = label.strip(punctuation) if "spans" in scores.layers else label
        spellings[_spelling(bare or label)].append(label)
    for first, *others in spellings.values():
        for label in () if len(first) == 1 and first.isascii() else others:
            if label in expected ^ found and label not in named:
                if "," in label:  # An option cannot name it.
                    raise InputError(f"{location}: {label!a} looks like {first!a}; mend the label")
                raise InputError(
                    f"{location}: the labels {label!a} and {first!a} look alike. If they are one, "
                    f"use {spelt('label_map', {label: first})}; if they are two, "
                    f"{spelt('label_map', {label: label})}"
                )
    if "spans" in scores.layers and {UNTYPED} < expected | found and UNTYPED not in named:
        cause = "some spans have no type, as when a tag is cut to a bare B; add their types"
        if {UNTYPED} in (expected, found):
            cause = "only one side's spans have types"
        raise InputError(f"{location}: {cause}. {spelt('collapse', True)} scores without them")
    expected, found = (each - set(named.values()) for each in (expected, found))
    are_apart = expected and found and expected.isdisjoint(found)
    are_ids = [all(map(LABEL_ID.fullmatch, each)) for each in (expected, found)]
    if are_apart and "spans" in scores.layers and are_ids[0] != are_ids[1]:
        cause = (
            f"one side's labels are ids, as {quoted(min(expected))} against {quoted(min(found))}"
        )
        raise InputError(f"{location}: {cause}; {spelt('label_map')} names each")
    if replaced := _renamed_types(scores, options, named.keys()):
        own, other = next(iter(replaced.items()))
        raise InputError(
            f"{location}: only one side has {quoted(own)}, and it stands where the other has "
            f"{quoted(other)}. If they are one, use {spelt('label_map', replaced)}; "
            f"if they are two, {spelt('label_map', {each: each for each in replaced})}"
        )
    name, main = next(iter(scores.layers.items()), ("", None))
    if main and name in ("spans", "tokens") and are_apart:
        is_confirmed = found != _labels(scores)[1]
        if min(main.fp.total(), main.fn.total()) >= _ENOUGH and not is_confirmed:
            own, other = min(found), min(expected)
            raise InputError(
                f"{location}: the two sides have no label in common. Rename each, as in "
                f"{spelt('label_map', {own: other})}; if all are wrong, use "
                f"{spelt('label_map', {own: own})}"
            )


def _classes(options: Options) -> set[str | None]:
    """Every label that the tags in `id2label` can give, in any scheme."""
    relabelling = replace(options.relabelling, seen=set())
    tags = [renamed(each, relabelling) for each in id2label("", options.id2label).values()]
    parts = (part for tag in tags for part in (tag, tag[2:], tag[:-2], tag.strip("(*)"), UNTYPED))
    return {*map(relabelling, parts)} | relabelling.seen


def _renamed_types(scores: Scores, options: Options, named: Set[str]) -> dict[str, str]:
    """Each type of one side alone, with the type on whose extents it stands.

    A system may well confuse two types every time. So one name must be short for the other, or
    two types be replaced throughout, or the sides agree on two other types.
    """
    confusions = scores.layers["spans"].confusions if "spans" in scores.layers else {}
    expected, found = _labels(scores)
    missed, added = expected - found, found - expected - named
    totals = Counter[str]()
    for pair, count in confusions.items():
        totals.update(dict.fromkeys(pair, count))
    replaced = {
        guess: gold
        for (gold, guess), count in sorted(confusions.items())
        if gold in missed and guess in added and 2 * count > max(totals[gold], totals[guess], 2)
    }
    replaced = replaced if len(replaced) > 1 or len(expected & found) > 1 else {}
    lone = (expected ^ found) - named
    for pair in sorted(confusions):
        short, long = sorted(map(_spelling, pair), key=len)
        is_part = long.startswith(short) or long.endswith(f"-{short}")
        if is_part and OUTSIDE not in pair and not lone.isdisjoint(pair):
            gold, guess = pair
            if options.label_map.keys().isdisjoint(pair):
                replaced |= {guess: gold} if guess in lone else {gold: guess}
    return replaced


def require_most_read(scores: Scores, location: str, sides: Sequence[Warnings]) -> None:
    """Where most records are damaged, or each is one token, the file is likely misread."""
    if "repairs" in scores.sections and scores.tokens == scores.passages >= _ENOUGH:
        raise InputError(
            f"{location}: there are as many sentences as tokens, so no span can go on; end only "
            f"whole sentences. If each token is an item to classify, use {spelt('scheme', 'plain')}"
        )
    skipped = sum(len(side.skipped) for side in sides)
    emptied = [side.found[_EMPTIED] for side in sides if _EMPTIED in side.found]
    damaged, total = skipped + sum(each.count for each in emptied), skipped + scores.passages
    if 2 * damaged > total and damaged > 4:
        causes = [each for side in sides for each in side.skipped[:1]]
        causes += [f"{each.first}: {each.message}" for each in emptied]
        raise InputError(
            f"{causes[0]}. {damaged:,} of {total:,} records are damaged, so {location} may be "
            "misread or out of order; mend them, or write out an empty answer for each"
        )


def _spelling(label: str) -> str:
    return normalize("NFKC", label).casefold()


def _many_types(labels: set[str]) -> str | None:
    """`Premise:109:Support` is a type and a link, and each link would make a class of its own."""
    for separator in ":|/#@;,+_.-" if len(labels) >= 10 else "":
        parts = [label.partition(separator) for label in sorted(labels)]
        stems = {stem for stem, _, _ in parts}
        are_numbered = 2 * sum(rest.lstrip("-")[:1].isdigit() for *_, rest in parts) > len(parts)
        if 5 * len(stems) <= len(labels) and (len(labels) >= 100 or are_numbered):
            return (
                f"{len(labels):,} types, such as {quoted(''.join(parts[-1]))}, start in only "
                f"{counted(len(stems), 'way')}; {spelt('cut_at', separator)} scores the first part "
                "alone"
            )
    return None


def unused_labels(scores: Scores, location: str, options: Options) -> Iterator[InputWarning]:
    relabelling, reward = options.relabelling, options.reward
    unmet = {*relabelling.label_map, *relabelling.representatives} - relabelling.seen - {OUTSIDE}
    rewarded = {*reward.weights, *(label for pair in reward.credit for label in pair)}
    unmet |= rewarded - (set.union(*_labels(scores)) if scores.layers else relabelling.seen)
    for label in sorted(unmet):
        message = f"an option names the label {quoted(label)}, which nothing scored has"
        yield InputWarning("unused-label", message, location, 1)


def _labels(scores: Scores) -> tuple[set[str], set[str]]:
    """Of the main layer: the reference's, and the prediction's."""
    for main in scores.layers.values():
        return set(main.tp + main.fn), set(main.tp + main.fp)
    return set(), set()
