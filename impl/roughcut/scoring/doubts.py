"""Warnings that only the finished figures can give."""

from collections.abc import Iterator
from unicodedata import normalize

from ..core.messages import quoted
from ..core.warnings import InputWarning
from .figures import Figures
from .options import Options
from .relabelling import OUTSIDE


def doubts(figures: Figures, location: str, options: Options) -> Iterator[InputWarning]:
    if "repairs" in figures.sections and figures.tokens == figures.passages > 1:
        message = "every sentence has one token; is there a blank line after each line?"
        yield InputWarning("one-token-sentences", message, location, 1)

    labels: set[str] = set()
    if main := next(iter(figures.layers.values()), None):
        expected, found = set(main.tp + main.fn), set(main.tp + main.fp)
        labels = expected | found
        if expected and found and expected.isdisjoint(found):
            message = (
                f"the two sides have no label in common, as {quoted(min(expected))} against "
                f"{quoted(min(found))}; check the columns and files, or use --map"
            )
            yield InputWarning("no-common-label", message, location, 1)

    spellings: dict[str, str] = {}
    for label in sorted(labels):
        if (first := spellings.setdefault(normalize("NFKC", label).casefold(), label)) != label:
            message = f"the labels {first!a} and {label!a} look alike, but count as two"
            yield InputWarning("similar-labels", message, location, 1)
            break

    relabelling, reward = options.relabelling, options.reward
    unmet = {*relabelling.label_map, *relabelling.representatives} - relabelling.seen - {OUTSIDE}
    rewarded = {*reward.weights, *(label for pair in reward.credit for label in pair)}
    unmet |= rewarded - labels if main else rewarded - relabelling.seen
    for label in sorted(unmet):
        message = f"an option names the label {quoted(label)}, which nothing scored has"
        yield InputWarning("unused-label", message, location, 1)
