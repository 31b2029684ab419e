"""How the lists that a loop over tags fills stand to those of the loop that it follows."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import Any

from roughcut_spec.vocabulary import larger, smaller

from ...kernel.formulas import ARROW, INT, Node, postorder, variables
from ...kernel.terms import lift, term
from ...translator.logic import both
from ...translator.runs import Head
from ..evaluating import evaluator
from .followers import Follower, Followers
from .linear import cases
from .regions import NEAR, Feature, Region
from .subject import ENTRY


@dataclass(frozen=True)
class Column:
    array: Node
    is_finite: bool


@dataclass(frozen=True)
class Output:
    """A list that a loop fills."""

    size: Node
    columns: tuple[Column, ...]


@dataclass
class Outputs:
    """Adds to a loop's `features` and `numbers`, and describes the entries of its lists."""

    loops: Followers
    follower: Follower
    features: list[Feature]
    numbers: list[Feature]

    @property
    def own(self) -> list[Head]:
        return [self.follower.head, *self.loops.enclosing(self.follower.head)]

    def relate(self) -> None:
        (self._mirror_outputs if self.follower.is_backward else self._pair_outputs)()

    def _outputs(self, heads: Sequence[Head]) -> list[Output]:
        by_size: dict[Node, list[Column]] = {}
        for head in heads:
            for array, size in head.sizes.items():
                if array in self.loops.live and array.sort == ARROW + INT:
                    by_size.setdefault(size, []).append(Column(array, array in head.selectors))
        return [Output(size, tuple(columns)) for size, columns in by_size.items()]

    def neighbours(self) -> list[Feature]:
        """If the result asks whether a list is in order, describe each entry beside the one before.

        Gives the numbers of the last entry.
        """
        compared = {
            node.arguments[0]
            for node in postorder([self.loops.result], lambda each: each.arguments)
            if node.operator == "apply" and node.loose
            if any(e.constant == -1 and not e.form[1:] for e in cases(node.arguments[1]))
        }
        last = []
        for output in self._outputs([self.follower.head]):
            arrays = [e.array for e in output.columns if e.array in compared and not e.is_finite]
            places = term(ENTRY) - 1, term(ENTRY)
            entries = [_entry(array, at, output.size) for array in arrays for at in places]
            if entries:
                self._describe_entries(output.size, Region([clamped(term(ENTRY), 1)], entries))
            last += [_entry(each, term(output.size) - 1, output.size) for each in arrays]
        return last

    def _describe_entries(self, size: Node, region: Region) -> None:
        self.follower.entries.append((size, region))
        evaluate, size_at = evaluator(*region.formulas), evaluator(size)
        for values in self.follower.seen[::3]:
            for index in range(size_at(values)[0])[-2:]:
                region.add(evaluate(values | {ENTRY: index}))

    def _pair_outputs(self) -> None:
        """Relate the lists that stay about as long, and the entries that wait for the other."""
        follower, features, numbers = self.follower, self.features, self.numbers
        theirs = self._outputs([follower.leader.head]) if follower.leader else []
        for mine, other in product(self._outputs(self.own), theirs):
            lag = term(mine.size) - term(other.size)
            lags = {evaluator(lift(lag))(values)[0] for values in follower.seen}
            if not lags or max(map(abs, lags)) > NEAR:
                continue
            features.append(clamped(lag, NEAR + 1))
            shared = smaller(term(mine.size), term(other.size))
            for output, most in (mine, max(lags)), (other, -min(lags)):
                for offset, column in product(range(most), output.columns):
                    waiting = _entry(column.array, shared + offset, output.size)
                    (features if column.is_finite else numbers).append(waiting)
                    features += self._looked_up(column.array, waiting)
            self._describe_pairs(lift(shared), _at(mine, term(ENTRY)) + _at(other, term(ENTRY)))

    def _mirror_outputs(self) -> None:
        """A loop from the right writes the leader's whole list, from its end."""
        leader, here = self.follower.leader, term(ENTRY)
        theirs = self._outputs([leader.head]) if leader else []
        for mine, other in product(self._outputs(self.own), theirs):
            finals = leader.finals if leader else {}
            columns = tuple(replace(each, array=finals[each.array]) for each in other.columns)
            whole = Output(finals[other.size], columns)
            size, passed, total = (term(each.size) for each in (mine, other, whole))
            self.features.append(clamped(size + passed - total, NEAR))
            for column in whole.columns:  # Of the span that neither has written yet.
                waiting = _entry(column.array, passed, lift(total - size))
                (self.features if column.is_finite else self.numbers).append(waiting)
            self._describe_pairs(mine.size, _at(mine, here) + _at(whole, total - 1 - here))

    def _describe_pairs(self, size: Node, columns: list[tuple[Column, Feature]]) -> None:
        ends = [entry.value for each, entry in columns if not each.is_finite]
        sums = [Feature(lift(term(a) + term(b))) for a, b in combinations(ends, 2)] * (
            len(ends) <= 4
        )
        finite = [entry for each, entry in columns if each.is_finite]
        finite += [tag for each, entry in columns for tag in self._looked_up(each.array, entry)]
        self._describe_entries(size, Region(finite, [*map(Feature, ends), *sums]))

    def _looked_up(self, positions: Node, entry: Feature) -> list[Feature]:
        """The tags at an entry of a list, if the result looks them up there."""
        everywhere = postorder([self.loops.result], lambda each: each.arguments)
        read = (each.arguments for each in everywhere if each.operator == "apply")
        arrays = {array for array, at in read if positions in variables(at)}
        tags = (
            self.loops.tag(each, term(entry.value)) for each in self.loops.kinds if each in arrays
        )
        return [Feature(tag.value, lift(both(term(entry.given), term(tag.given)))) for tag in tags]


def _at(output: Output, index: Any) -> list[tuple[Column, Feature]]:
    return [(each, Feature(lift(term(each.array)(index)))) for each in output.columns]


def clamped(number: Any, most: int) -> Feature:
    return Feature(lift(larger(smaller(number, most), -most)))


def _entry(array: Node, index: Any, size: Node) -> Feature:
    return Feature(lift(term(array)(index)), lift(both(0 <= index, index < term(size))))
