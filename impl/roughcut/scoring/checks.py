"""Warnings that only the finished scores can give."""

from collections.abc import Iterator
from unicodedata import normalize

from ..core.messages import counted, quoted
from ..core.options import Options
from ..core.relabelling import OUTSIDE
from ..core.warnings import InputWarning
from .scores import Scores

CHECKED = ("one-token-sentences", "no-common-label", "similar-labels", "many-types")
"""The kinds that `checks` gives. What holds of a shard need not hold of the whole."""


def checks(scores: Scores, location: str) -> Iterator[InputWarning]:
    if "repairs" in scores.sections and scores.tokens == scores.passages > 1:
        message = "there are as many sentences as tokens; is there a blank line after each line?"
        yield InputWarning("one-token-sentences", message, location, 1)
    expected, found = _labels(scores)
    if expected and found and expected.isdisjoint(found):
        message = (
            f"the two sides have no label in common, as {quoted(min(expected))} against "
            f"{quoted(min(found))}; check the columns and files, or use --map"
        )
        yield InputWarning("no-common-label", message, location, 1)
    if "spans" in scores.layers and (many := _many_types(expected | found)):
        yield InputWarning("many-types", many, location, 1)
    spellings: dict[str, str] = {}
    for label in sorted(expected | found):
        if (first := spellings.setdefault(normalize("NFKC", label).casefold(), label)) != label:
            message = f"the labels {first!a} and {label!a} look alike, but count as two"
            yield InputWarning("similar-labels", message, location, 1)
            break


def _many_types(labels: set[str]) -> str | None:
    """`Premise:109:Support` is a type and a link, and each link would make a class of its own."""
    for separator in ":|/#@;,+_.-" if len(labels) >= 10 else "":
        parts = [label.partition(separator) for label in sorted(labels)]
        stems = {stem for stem, _, _ in parts}
        are_numbered = 2 * sum(rest.lstrip("-")[:1].isdigit() for *_, rest in parts) > len(parts)
        if 5 * len(stems) <= len(labels) and (len(labels) >= 100 or are_numbered):
            return (
                f"{len(labels):,} types, such as {quoted(''.join(parts[-1]))}, start in only "
                f"{counted(len(stems), 'way')}; --cut-at '{separator}' scores the first part alone"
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
