"""The folds over the tags in a formula, each taken as far as a loop has read."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

from roughcut_spec.vocabulary import larger, smaller

from ...kernel.formulas import INT, Node, make, postorder, variables
from ...kernel.terms import lift, term
from ...translator.logic import chosen, fresh
from ..patterns import WORDS, with_parts
from ..words import outermost
from .followers import Follower, Followers, reads, windows
from .linear import cases, inside, sum_of
from .regions import Feature


def resized(formula: Node, size: Node, other: Node) -> Node:
    """With another number of tokens, except inside the steps of words."""
    steps = {each: each for each in inside([formula]) if each.operator == "lambda"}
    return with_parts(formula, steps | {size: other})


@dataclass
class Folds:
    loops: Followers
    follower: Follower

    @property
    def here(self) -> Any:
        return term(self.follower.pointer or lift(0))

    @property
    def is_bare(self) -> bool:
        """Whether the only loop just passes over the tags, with no variable of its own."""
        return [e.unknowns for e in self.loops.run.heads] == [(self.follower.pointer,)]

    @cached_property
    def so_far(self) -> list[Node]:
        """Those that the result or a loop holds."""
        follower, loops, here = self.follower, self.loops, self.here
        code = [loops.result, *(node for head in loops.run.heads for node in loops.code(head))]
        steps = []
        for node in postorder(code, lambda each: each.arguments):
            if node.operator == "fold" and not any(each.loose for each in node.arguments[1:]):
                used = variables(node.arguments[1]) | variables(node.arguments[2])
                is_read = used.intersection(loops.kinds) <= follower.arrays
                if used.isdisjoint(loops.run.unknowns) and is_read and node.sort == INT:
                    steps.append(node.arguments[1:])

        def looks_ahead(code: list[Node]) -> bool:
            return any(sum_of(lift(here + 1)) in cases(at) for _, at in reads(code))

        # A fold that looks at the next tag is taken a token behind a loop that does not.
        is_level = follower.leader or (len(follower.arrays) < 2 and not self.is_bare)
        is_level = is_level or looks_ahead(loops.code(follower.head))

        def taken(start: Node, step: Node) -> Node:
            is_behind = not is_level and looks_ahead([lift(term(step)(term(start))(here))])
            end = smaller(larger(here - 1, 0) if is_behind else here, loops.size)
            return make("fold", lift(end), start, step)

        return [taken(*each) for each in dict.fromkeys(steps)]

    def _last_step(self, fold: Node) -> Node:
        before = make("fold", lift(self.here - 1), *fold.arguments[1:])
        return lift(term(fold.arguments[2])(term(before))(self.here - 1))

    def features(self) -> list[Feature]:
        """The flags, and what the steps ask about the open span."""
        steps, has_begun = [*map(self._last_step, self.so_far)], lift(0 < self.here)
        searches = (each for each in windows(steps) if each.operator == "first")
        found = [Feature(each) for each in self.so_far if _has_few_values(each)]
        found += (_whether(term(e) < term(e.arguments[0]), has_begun) for e in searches)
        for array, index in reads(steps) if self.is_bare else ():
            for at in cases(index) if array in self.loops.kinds else ():
                if [each.operator for each, _ in at.form] == ["fold"]:
                    found.append(self.loops.tag(array, term(at.node)))
        return found

    def numbers(self) -> list[Node]:
        folds = [each for each in self.so_far if not _has_few_values(each)]
        ends = [each.arguments[0] for each in folds]
        if not self.is_bare:
            return [*ends, *folds]
        # Any other matters only through the `gaps`.
        steps = postorder([each.arguments[2] for each in folds], lambda each: each.arguments)
        used = {each.arguments[1:] for each in steps if each.operator == "fold"}
        folds = [each for each in folds if each.arguments[1:] in used]
        starts = (lift(term(e.arguments[0]) - term(e)) for e in folds if _is_length(e))
        return [*ends, *folds, *starts]

    def gaps(self) -> list[Node]:
        compared = self.compared("=", "<", "<=") if self.is_bare else []
        return [lift(term(one) - term(other)) for one, other in compared]

    def compared(self, *signs: str) -> list[tuple[Node, ...]]:
        """Both sides of each such comparison in the result, were the tags to end here."""
        so_far = {each.arguments[1:]: self._ended(each) for each in self.so_far}
        hidden = {*self.loops.run.unknowns} - {*self.follower.head.unknowns}

        def ended(node: Node) -> Node:
            folds = outermost(term(node), "fold")
            return with_parts(node, {each: so_far.get(each.arguments[1:], each) for each in folds})

        pairs = (e.arguments for e in inside([self.loops.result]) if e.operator in signs)
        found = ((pair, tuple(map(ended, pair))) for pair in pairs if pair[0].sort == INT)
        changed = (new for old, new in found if new != old)
        return [pair for pair in changed if all(map(hidden.isdisjoint, map(variables, pair)))]

    def _ended(self, fold: Node) -> Node:
        """With the open span closed, unless its step searches all the tags."""
        size, last = lift(self.loops.size), self._last_step(fold)
        words = (each for each in inside([last]) if each.operator in WORDS)
        if not self.is_bare or any(each.arguments[0] is size for each in words):
            return fold
        closed = term(resized(last, size, lift(self.here)))
        return lift(chosen(0 < self.here, closed, term(fold.arguments[1])))

    def meetings(self) -> list[Feature]:
        """Whether two sequences' spans start together. Bounds cannot say that they do not."""

        def tags_of(fold: Node) -> frozenset[Node]:
            return variables(fold).intersection(self.loops.kinds)

        starts = [each for each in self.so_far if is_start(each) and len(tags_of(each)) == 1]
        pairs = (pair for pair in combinations(starts, 2) if len({*map(tags_of, pair)}) > 1)
        return [_whether(term(one) == term(other), lift(True)) for one, other in pairs]


def _whether(condition: Any, given: Node) -> Feature:
    return Feature(lift(chosen(condition, 1, 0)), given)


_SO_FAR, _AT = fresh().node, fresh().node


def _outcomes(fold: Node) -> set[tuple[Any, ...]]:
    """What a step can give, less any constant, where it does not keep the value."""
    steps = cases(lift(term(fold.arguments[2])(term(_SO_FAR))(term(_AT))))
    return {each.form for each in steps if each.node is not _SO_FAR}


def _has_few_values(fold: Node) -> bool:
    """As a flag has, or the type of the open span."""
    return _outcomes(fold) <= {()}


def is_start(fold: Node) -> bool:
    return _outcomes(fold) - {()} == {((_AT, 1),)}


def _is_length(fold: Node) -> bool:
    """It counts the tokens of the open span, and so is the way back to its start."""
    return _outcomes(fold) == {(), ((_SO_FAR, 1),)}
