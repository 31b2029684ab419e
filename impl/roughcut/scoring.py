"""Add up the segmentation measures over the sentences of CoNLL files."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from .conll import Sentence, differing_tokens, read_one_file, read_two_files
from .residual import minerr, minerrc
from .tags import PREFIXES, REPAIR_POLICY, TagColumn, Tally
from .text_files import place


@dataclass
class Totals:
    """A corpus's figures, in tokens, and what its reader should be told about them."""

    tokens: int = 0
    sentences: int = 0
    minerr: int = 0
    minerr_reversed: int = 0
    minerrc: int = 0
    reference: TagColumn = field(default_factory=TagColumn)
    prediction: TagColumn = field(default_factory=TagColumn)
    rewritten_tokens: Tally = field(default_factory=Tally)

    def add(self, gold: Sentence, guess: Sentence) -> None:
        gold_cuts = self.reference.segment(gold.tags, first_line=gold.first_line)
        guess_cuts = self.prediction.segment(guess.tags, first_line=guess.first_line)
        self.tokens += len(gold.tags)
        self.sentences += 1
        self.minerr += minerr(gold_cuts, guess_cuts)
        self.minerr_reversed += minerr(guess_cuts, gold_cuts)
        self.minerrc += minerrc(gold_cuts, guess_cuts)
        for position in differing_tokens(gold, guess):
            self.rewritten_tokens.add(guess.first_line + position)


def score_files(reference: Path, prediction: Path | None) -> Totals:
    """Score two files, or one that holds both sides."""
    totals = Totals()
    pairs = read_two_files(reference, prediction) if prediction else read_one_file(reference)
    for gold, guess in pairs:
        totals.add(gold, guess)
    return totals


def warnings_about(totals: Totals, reference: Path, prediction: Path | None) -> Iterator[str]:
    """Whatever could be read, but perhaps not as its author meant."""
    yield from _column_warnings("reference", totals.reference, reference)
    yield from _column_warnings("prediction", totals.prediction, prediction or reference)

    rewritten = totals.rewritten_tokens
    if prediction and rewritten.count:
        yield (
            f"{place(prediction, rewritten.first_line)}: the token differs from the reference's, "
            f"in {rewritten.count:,} of {totals.tokens:,} places; tags are paired by position"
        )
    if totals.tokens == totals.sentences > 1:
        yield (
            f"{place(reference)}: every sentence has one token, so every measure is 0; "
            "is there a blank line after each line?"
        )
    # A gold file with a column of chunks and one of entities looks like a file with both sides.
    gold_types, guess_types = totals.reference.types, totals.prediction.types
    if not prediction and gold_types and guess_types and gold_types.isdisjoint(guess_types):
        yield (
            f"{place(reference)}: the last two columns have no type in common; "
            "are they a reference and a prediction?"
        )


def _column_warnings(side: str, column: TagColumn, path: Path) -> Iterator[str]:
    if count := column.repairs.count:
        fault = (
            "without an opening or a closing tag"
            if column.marks_ends
            else "opened by I- (normal in IOB1 and IO)"
        )
        yield (
            f"{place(path, column.repairs.first_line)}: the {side} has {count:,} "
            f"{'span' if count == 1 else 'spans'} {fault}, the first here; "
            f"kept by {REPAIR_POLICY}'s repair"
        )
    if column.types and column.types <= PREFIXES:
        yield (
            f"{place(path)}: the {side}'s only types are {', '.join(sorted(column.types))}, so "
            "its tags could be suffix tags; they are read as prefix tags"
        )
