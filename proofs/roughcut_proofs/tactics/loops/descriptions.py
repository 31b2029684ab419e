"""The terms by which the states of a loop over tags are described."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import Any

from roughcut_spec.vocabulary import implies, larger, negate, smaller

from ...kernel.formulas import ARROW, INT, Node, make, postorder, variables
from ...kernel.terms import lift, term
from ...translator.logic import both, chosen, fresh, increase, sort_of
from ...translator.runs import Head
from ...translator.values import UNBOUND
from ..evaluating import evaluator
from ..patterns import with_parts
from ..words import outermost
from .followers import Follower, Followers, reads
from .linear import cases, inside, sum_of, tidied
from .regions import NEAR, Feature, Region
from .subject import ENTRY

MOST_SLOTS = 8
"""Of dicts that count. With more, only the sums that the result takes are followed."""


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
class Description:
    loops: Followers
    follower: Follower

    def _outputs(self, heads: Sequence[Head]) -> list[Output]:
        by_size: dict[Node, list[Column]] = {}
        for head in heads:
            for array, size in head.sizes.items():
                if array in self.loops.live and array.sort == ARROW + INT:
                    by_size.setdefault(size, []).append(Column(array, array in head.selectors))
        return [Output(size, tuple(columns)) for size, columns in by_size.items()]

    def _tag(self, array: Node, index: Any) -> Feature:
        number, last = term(array)(index), len(self.loops.kinds[array].tags) - 1
        is_inside = both(0 <= index, index < self.loops.size)
        return Feature(lift(chosen(both(1 <= number, number <= last), number, 0)), lift(is_inside))

    def make(self) -> None:
        follower, loops = self.follower, self.loops
        self.own = [follower.head, *loops.enclosing(follower.head)]
        self.heads = [*self.own, *([follower.leader.head] if follower.leader else [])]
        self.features: list[Feature] = []
        self.numbers = [Feature(lift(0)), Feature(lift(loops.size))]
        follower.entries = []
        if follower.pointer:
            self._add_tokens(term(follower.pointer))
        self._add_variables()
        self._add_what_is_read()
        self._add_optional(self._neighbours())
        (self._mirror_outputs if follower.is_backward else self._pair_outputs)()
        numbers = list(dict.fromkeys(self.numbers))
        follower.region = Region(list(dict.fromkeys(self.features)), numbers)
        evaluate = evaluator(*follower.region.formulas)
        for values in follower.seen:
            follower.region.add(evaluate(values))
        if follower.pointer:
            follower.region.discount_chance(numbers.index(Feature(follower.pointer)))
        if len(follower.arrays) > 1 and follower.region.related:
            # With so many cases, each says only what it must: how the loop's own variables stand.
            unknowns = {*loops.run.unknowns} - {follower.pointer}
            own = {n for n, each in enumerate(numbers) if variables(each.value) & unknowns}
            follower.region.related = {e for e in follower.region.related if own & {*e} and e[0]}

    def _add_optional(self, numbers: list[Feature]) -> None:
        self.numbers += numbers
        self.features += [Feature(lift(chosen(term(each.given), 1, 0))) for each in numbers]

    def _add_tokens(self, here: Any) -> None:
        folds = self._folds()
        states = [each for each in folds if _has_few_values(each)]
        folds = [each for each in folds if each not in states]
        self.numbers += map(Feature, [lift(here), *(each.arguments[0] for each in folds), *folds])
        self.features += map(Feature, states)
        arrays = [each for each in self.loops.kinds if each in self.follower.arrays]
        self.features += [self._tag(each, here - 1) for each in arrays]
        if arrays[1:]:  # Two tags of each of two sequences would make too many cases.
            self.features += self._meetings(folds)
        else:
            self.features += [self._tag(each, here) for each in arrays]
            self.features.append(_sign(here - self.loops.size, 1))

    def _add_variables(self) -> None:
        follower, heads = self.follower, self.heads
        selectors = {each for head in heads for each in head.selectors}
        sizes = {size for head in heads for size in head.sizes.values()}
        clock = follower.leader and follower.leader.rounds
        live = [e for head in heads for e in head.unknowns if e in self.loops.live]
        scalars = [each for each in live if each.sort == INT and each is not clock]
        slots = {each: held for head in heads for each in scalars if (held := _slot(head, each))}
        scalars = [e for e in scalars if e not in {*slots, *(count for _, count in slots.values())}]
        self.features += [Feature(each) for each in scalars if each in selectors]
        numbers = [each for each in scalars if each not in selectors]
        numbers += self._lengths([each for each in numbers if each not in sizes])
        if len(slots) > MOST_SLOTS and follower.pointer:
            numbers, slots = numbers + self._totals(), {}
        numbers += [lift(chosen(has, term(count), 0)) for has, count in slots.values()]
        if "rounds" in follower.head.names:
            numbers += self.loops.run.computed[follower.head.steps.start].arguments
        self.numbers += map(Feature, numbers)
        positive = (lift(implies(has, 0 < term(count))) for has, count in slots.values())
        follower.always = [
            each for each in positive if all(evaluator(each)(seen)[0] for seen in follower.seen)
        ]

    def _add_what_is_read(self) -> None:
        """The ends of the loop's own lists, and the tags at the positions that it keeps."""
        follower, loops = self.follower, self.loops
        visible = {each for head in self.heads for each in head.unknowns}
        hidden = {*loops.run.unknowns} - visible - (follower.head.earlier & loops.live)
        moving = {lift(head.names["rounds"]) for head in self.heads if "rounds" in head.names}
        kept = {each.value for each in self.numbers} - {follower.pointer, lift(loops.size), *moving}
        lists = {array: size for head in self.own for array, size in head.sizes.items()}
        read = reads([*(node for head in self.heads for node in loops.round(head)), loops.result])
        for array, index in dict.fromkeys((a, case) for a, at in read for case in cases(at)):
            entry, atoms = make("apply", array, index.node), [atom for atom, _ in index.form]
            if variables(entry) & hidden or array.sort != ARROW + INT:
                continue
            if array in lists and index.node in (lift(0), tidied(term(lists[array]) - 1)):
                found = Feature(entry, lift(0 < term(lists[array])))
                if any(array in head.selectors for head in self.own):
                    self.features.append(found)
                else:
                    self._add_optional([found])
            elif array not in follower.arrays or len(atoms) != 1:
                continue
            elif atoms[0] in kept:
                self.features.append(self._tag(array, term(index.node)))
            elif atoms[0].operator == "fold" and follower.pointer:
                start = make("fold", follower.pointer, *atoms[0].arguments[1:])
                self.features.append(self._tag(array, term(start) + index.constant))

    def _folds(self) -> list[Node]:
        """The sums and the like, over the tokens so far, that the result or a loop holds."""
        follower, loops = self.follower, self.loops
        assert follower.pointer
        code = [loops.result, *(node for head in loops.run.heads for node in loops.code(head))]
        steps = []
        for node in postorder(code, lambda each: each.arguments):
            if node.operator == "fold" and not any(each.loose for each in node.arguments[1:]):
                used = variables(node.arguments[1]) | variables(node.arguments[2])
                is_read = used.intersection(self.loops.kinds) <= follower.arrays
                if used.isdisjoint(self.loops.run.unknowns) and is_read and node.sort == INT:
                    steps.append(node.arguments[1:])
        here = term(follower.pointer)

        def looks_ahead(code: list[Node]) -> bool:
            return any(sum_of(lift(here + 1)) in cases(at) for _, at in reads(code))

        # A fold that looks at the next tag is taken a token behind a loop that does not.
        is_level = follower.leader or len(follower.arrays) < 2
        is_level = is_level or looks_ahead(loops.code(follower.head))

        def so_far(start: Node, step: Node) -> Node:
            is_behind = not is_level and looks_ahead([lift(term(step)(term(start))(here))])
            end = smaller(larger(here - 1, 0) if is_behind else here, loops.size)
            return make("fold", lift(end), start, step)

        return [so_far(*each) for each in dict.fromkeys(steps)]

    def _totals(self) -> list[Node]:
        """Both sides of each equation in the result, were the tags to end here."""
        so_far = {each.arguments[1:]: each for each in self._folds()}
        hidden = {*self.loops.run.unknowns} - {*self.follower.head.unknowns}

        def ended(node: Node) -> Node:
            folds = outermost(term(node), "fold")
            return with_parts(node, {each: so_far.get(each.arguments[1:], each) for each in folds})

        equations = (each.arguments for each in inside([self.loops.result]) if each.operator == "=")
        numbers = (pair for pair in equations if pair[0].sort == INT)
        changed = (pair for pair in numbers if any(ended(side) is not side for side in pair))
        return [ended(side) for pair in changed for side in pair if not variables(side) & hidden]

    def _meetings(self, folds: list[Node]) -> list[Feature]:
        """Whether two sequences' spans start together. Bounds cannot say that they do not."""

        def tags_of(fold: Node) -> frozenset[Node]:
            return variables(fold).intersection(self.loops.kinds)

        starts = [each for each in folds if not _is_sum(each) and len(tags_of(each)) == 1]
        return [
            Feature(lift(chosen(term(one) == term(other), 1, 0)))
            for one, other in combinations(starts, 2)
            if tags_of(one) != tags_of(other)
        ]

    def _neighbours(self) -> list[Feature]:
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
                self._describe_entries(output.size, Region([_sign(term(ENTRY), 1)], entries))
            last += [_entry(each, term(output.size) - 1, output.size) for each in arrays]
        return last

    def _describe_entries(self, size: Node, region: Region) -> None:
        self.follower.entries.append((size, region))
        evaluate, size_at = evaluator(*region.formulas), evaluator(size)
        for values in self.follower.seen[::3]:
            for index in range(size_at(values)[0])[-2:]:
                region.add(evaluate(values | {ENTRY: index}))

    def _lengths(self, unknowns: list[Node]) -> list[Node]:
        """A variable that counts the tokens of the open span is the way back to its start."""
        follower = self.follower
        heads = [follower.head, *([follower.leader.head] if follower.leader else [])]
        counting = (
            each
            for head in heads
            for each in unknowns
            if each in head.again.values and each is not follower.pointer
            if sum_of(each).shifted(1) in (steps := cases(head.again.values[each]))
            and any(not e.form for e in steps)
        )
        return [lift(term(follower.pointer) - term(each)) for each in counting if follower.pointer]

    def _pair_outputs(self) -> None:
        """Relate the lists that stay about as long, and the entries that wait for the other."""
        follower, features, numbers = self.follower, self.features, self.numbers
        theirs = self._outputs([follower.leader.head]) if follower.leader else []
        for mine, other in product(self._outputs(self.own), theirs):
            lag = term(mine.size) - term(other.size)
            lags = {evaluator(lift(lag))(values)[0] for values in follower.seen}
            if not lags or max(map(abs, lags)) > NEAR:
                continue
            features.append(_sign(lag, NEAR + 1))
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
            self.features.append(_sign(size + passed - total, NEAR))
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
        tags = (self._tag(each, term(entry.value)) for each in self.loops.kinds if each in arrays)
        return [Feature(tag.value, lift(both(term(entry.given), term(tag.given)))) for tag in tags]


def _at(output: Output, index: Any) -> list[tuple[Column, Feature]]:
    return [(each, Feature(lift(term(each.array)(index)))) for each in output.columns]


def _is_sum(fold: Node) -> bool:
    so_far = fresh()
    return increase(lift(term(fold.arguments[2])(so_far)(fresh())), so_far.node) is not None


def _has_few_values(fold: Node) -> bool:
    """As a flag has, or the type of the open span."""
    so_far = fresh()
    steps = cases(lift(term(fold.arguments[2])(so_far)(fresh())))
    return all(not each.form or each.node is so_far.node for each in steps)


def _slot(head: Head, selector: Node) -> tuple[Any, Node] | None:
    """If it says whether a key has a count: that condition, and the count."""
    kinds = head.selectors.get(selector, ())
    tests = term(selector) == 0, negate(term(selector) == 0)
    counts = [(has, lift(e)) for has, e in zip(tests, kinds, strict=False) if sort_of(e) == INT]
    return counts[0] if len(kinds) == 2 and counts and any(e is UNBOUND for e in kinds) else None


def _sign(number: Any, most: int) -> Feature:
    return Feature(lift(larger(smaller(number, most), -most)))


def _entry(array: Node, index: Any, size: Node) -> Feature:
    return Feature(lift(term(array)(index)), lift(both(0 <= index, index < term(size))))
