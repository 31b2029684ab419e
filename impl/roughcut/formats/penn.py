"""Constituents: bracketed trees, with the words, brackets and sentences that evalb would count.

Brackets are counted as evalb counts them, with labels cut at `-` or `=`, and SPMRL's
`##features##` cut off. The layers are `brackets`, `brackets_up_to_40` and `tags`; crossing
brackets and complete matches are not given. A failed parse is `()`, `(())`, or a blank line if
each tree has one line. Trees may nest 1,000 deep.

Without `--evalb-params`, punctuation, traces and `TOP` all count, an unlabelled outer bracket does
not, and a parse that failed or has other words misses all its brackets. With a file such as
`COLLINS.prm`, the rules are evalb's: those sentences are left out, and listed under `left_out`,
and the outer bracket counts unless the file has `DELETE_LABEL (unlabelled)`. Past `MAX_ERROR` the
run stops, unless `--skip-damaged`. An unknown key is an error, and the signature holds a digest of
the settings.

On evalb's sample all 24 sentences agree with it, with 86 matches among 98 and 95 brackets. Unlike
evalb, `EQ_LABEL` is transitive, `QUOTE_LABEL` puts back the right one of two adjacent marks, and a
space before a bracket or a label is only layout. SPMRL's evalb also cuts tags and deletes no
words.
"""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

from ..core.annotation import Annotation
from ..core.errors import InputError
from ..core.items import Dataset, Item, Omission
from ..core.messages import counted, quoted
from ..core.options import Options
from ..core.protocol import Protocol
from ..core.relabelling import Relabelling
from ..core.relations import Extent, Relation
from ..core.spelling import spelt
from ..core.warnings import Warnings
from ..files.source import Source
from .evalb_parameters import UNLABELLED, WITHOUT_A_FILE, Parameters, read_parameters
from .format import Format, in_turns
from .trees import Entry, Leaf, Tree, opens_with_trees, paired_entries, parse_tree

_FUNCTION_TAGS = re.compile("[-=].*")
_FEATURES = re.compile(r"(\(\s*[^\s()#]+)##[^\s()]*", re.ASCII)
_QUOTES = ("'", '"', "/")
"""The words that QUOTE_LABEL applies to. evalb fixes them."""

_FAILED = "failed-parse"


def read(reference: Source, predictions: Sequence[Source], options: Options) -> Dataset:
    if options.evalb_params is None:
        rules = _Rules(WITHOUT_A_FILE, leaves_out=False)
        digest = "none"
    else:
        source = Source(Path(options.evalb_params))
        rules = _Rules(read_parameters(source), leaves_out=True)
        rules.warn_of_implied_pair(source.name, reference.warnings)
        digest = rules.parameters.digest()
    relabelling = Relabelling(
        representatives=rules.class_names, collapse_to=None if rules.parameters.labelled else "any"
    )
    return Dataset(
        in_turns(rules.items, reference, predictions),
        {"relations"},
        "words",
        protocol=Protocol(relabelling, verbatim={"tags"}),
        layers=["brackets", rules.short_layer, "tags"],
        metrics={"left_out"},
        choices={"evalb-params": digest},
    )


class _Sentence(NamedTuple):
    tree: Tree
    is_kept: list[bool]
    """For each leaf."""

    @property
    def words(self) -> list[Leaf]:
        return [leaf for leaf, kept in zip(self.tree.leaves, self.is_kept, strict=True) if kept]


class _Rules:
    """evalb's way from a pair of trees to what is compared."""

    def __init__(self, parameters: Parameters, *, leaves_out: bool) -> None:
        self.parameters = parameters
        self._leaves_out = leaves_out
        """Whether a failed parse counts in no figure, as in evalb. That raises the score."""

        self.short_layer = f"brackets_up_to_{parameters.cutoff_length}"
        classes = parameters.label_classes()
        names = {members: "=".join(sorted(members)) for members in set(classes.values())}
        self.class_names = {label: names[members] for label, members in classes.items()}
        self._deleted_brackets = parameters.deleted_brackets()

    def items(self, reference: Source, prediction: Source) -> Iterator[Item]:
        mismatches: list[Omission] = []
        for number, entries in enumerate(paired_entries(reference, prediction), 1):
            location = prediction.location(entries[1].line)
            gold = self._sentence(entries[0], reference, is_prediction=False)
            if gold is None:
                yield Item.left_out()
                continue
            place = reference.location(entries[0].line)
            if (guess := self._sentence(entries[1], prediction, is_prediction=True)) is None:
                yield self._item(gold, None, place)
                continue
            if sum(guess.is_kept) not in (0, sum(gold.is_kept)):
                self._note_adjacent_quotes(gold, guess, location, prediction)
                self._restore_quotes(gold, guess)
            if not (objection := self._objection(gold.words, guess.words)):
                yield self._item(gold, guess, place)
                continue
            kind, reason = objection
            omission = Omission(number, location, kind, reason)
            outcome = "are left out, as in evalb" if self._leaves_out else "count as empty"
            prediction.warnings.warn(kind, location, f"{reason}; such parses {outcome}")
            if kind != _FAILED:
                mismatches.append(omission)
                self._check_patience(mismatches, prediction)
            yield (
                Item.left_out(evidence=omission)
                if self._leaves_out
                else self._item(gold, None, place)
            )

    def _sentence(self, entry: Entry, source: Source, *, is_prediction: bool) -> _Sentence | None:
        """None for a damaged tree that is skipped."""
        if "##" in entry.text and (bare := _FEATURES.sub(r"\1", entry.text)) != entry.text:
            entry = entry._replace(text=bare)
            message = (
                "features such as ##case=nom## are cut off, as in SPMRL's evalb; that one also "
                "cuts tags at - and =, and deletes no words, so its figures can differ"
            )
            source.warn("label-features", entry.line, message)
        try:
            tree = parse_tree(entry, source)
        except InputError as error:
            source.warnings.damaged(error, is_prediction=is_prediction)
            return None
        is_wrapped = tree.leaves and tree.brackets and not tree.brackets[-1].label
        if is_wrapped and UNLABELLED not in self._deleted_brackets:
            source.warn(
                "unlabelled-bracket",
                entry.line,
                "an outer bracket with no label counts, as it does in evalb; "
                f"to leave it out, add DELETE_LABEL {UNLABELLED} to the parameters",
            )
        return _Sentence(tree, [leaf.tag not in self.parameters.deleted for leaf in tree.leaves])

    def _restore_quotes(self, gold: _Sentence, guess: _Sentence) -> None:
        """Where one side deletes a quotation mark that the other tags as a word, keep both."""
        golds, guesses = self._words_and_quotes(gold), self._words_and_quotes(guess)
        while golds and guesses:
            left, right = golds[0], guesses[0]
            if self._is_quote(gold.tree.leaves[left]) and self._is_quote(guess.tree.leaves[right]):
                is_word = gold.is_kept[left] or guess.is_kept[right]
                gold.is_kept[left] = guess.is_kept[right] = is_word
            # A word waits until the other side has passed its deleted marks.
            if gold.is_kept[left] <= guess.is_kept[right]:
                golds.popleft()
            if guess.is_kept[right] <= gold.is_kept[left]:
                guesses.popleft()

    def _note_adjacent_quotes(
        self, gold: _Sentence, guess: _Sentence, location: str, prediction: Source
    ) -> None:
        for sentence in (gold, guess):
            leaves = [sentence.tree.leaves[each] for each in self._words_and_quotes(sentence)]
            if any(map(all, pairwise(map(self._is_quote, leaves)))):
                message = (
                    "QUOTE_LABEL meets quotation marks side by side, where evalb can put back "
                    "the wrong one, so its counts for such sentences may differ"
                )
                prediction.warnings.warn("adjacent-quotes", location, message)
                return

    def _words_and_quotes(self, sentence: _Sentence) -> deque[int]:
        leaves = enumerate(sentence.tree.leaves)
        return deque(at for at, leaf in leaves if sentence.is_kept[at] or self._is_quote(leaf))

    def _is_quote(self, leaf: Leaf) -> bool:
        return leaf.word in _QUOTES and leaf.tag in self.parameters.quote_tags

    def _objection(self, expected: list[Leaf], found: list[Leaf]) -> tuple[str, str] | None:
        """Why evalb would leave the sentence out: a fixed name, and the reason in words."""
        if not found:
            return _FAILED, "the parse is missing, or has no word that counts"
        if len(found) != len(expected):
            words = counted(len(found), "word")
            return "different-length", f"the tree has {words}, and the reference {len(expected):,}"
        for number, ((_, gold), (_, guess)) in enumerate(zip(expected, found, strict=True), 1):
            if gold != guess and frozenset({gold, guess}) not in self.parameters.equal_words:
                reason = f"word {number} is {quoted(guess)}, and {quoted(gold)} in the reference"
                return "different-words", reason
        return None

    def _check_patience(self, mismatches: Sequence[Omission], prediction: Source) -> None:
        """evalb tests its count before adding to it, so it bears one error more than MAX_ERROR."""
        most = self.parameters.max_error
        if len(mismatches) > most + 1 and not prediction.warnings.skip_damaged:
            first = mismatches[0]
            raise InputError(
                f"{first.place}: {first.reason}. By {mismatches[-1].place}, "
                f"{len(mismatches):,} sentences differ in their words, and evalb stops there too. "
                f"To go on, raise MAX_ERROR from {most} or pass {spelt('skip_damaged', True)}"
            )

    def _item(self, gold: _Sentence, guess: _Sentence | None, location: str) -> Item:
        uncounted = self.parameters.deleted_for_length
        length = sum(leaf.tag not in uncounted for leaf in gold.tree.leaves)
        is_short = length <= self.parameters.cutoff_length
        expected = self._annotation(gold, is_short)
        found = expected.emptied() if guess is None else self._annotation(guess, is_short)
        expected.source = location
        return Item(expected, [found])

    def _annotation(self, sentence: _Sentence, is_short: bool) -> Annotation:
        words_before = [0, *accumulate(map(int, sentence.is_kept))]
        brackets = []
        for start, end, written in sentence.tree.brackets:
            label = _FUNCTION_TAGS.sub("", written) or UNLABELLED
            if words_before[start] < words_before[end] and label not in self._deleted_brackets:
                brackets.append(Relation(label, (Extent(words_before[start], words_before[end]),)))
        # Tags take EQ_LABEL but not LABELED 0, so the protocol's μ cannot serve them.
        tags = [
            Relation(self.class_names.get(leaf.tag, leaf.tag), (position,))
            for position, leaf in enumerate(sentence.words)
        ]
        short = brackets if is_short else []
        return Annotation(len(tags), {"brackets": brackets, self.short_layer: short, "tags": tags})

    def warn_of_implied_pair(self, location: str, warnings: Warnings) -> None:
        if pair := self.parameters.implied_pair():
            warnings.warn(
                "chained-labels",
                location,
                f"EQ_LABEL lines lead from {quoted(pair[0])} to {quoted(pair[1])}, so the two are "
                "equal here, though not in evalb; pair them too, and the counts agree",
            )


FORMAT = Format(read, {"evalb_params", "match", "min_overlap"}, opens_with_trees)
