"""The terms by which the states of a loop over tags are described."""

from dataclasses import dataclass
from typing import Any

from roughcut_spec.vocabulary import implies, negate

from ...kernel.formulas import ARROW, INT, Node, make, variables
from ...kernel.terms import lift, term
from ...translator.logic import chosen, sort_of
from ...translator.runs import Head
from ...translator.values import UNBOUND
from ..evaluating import evaluator
from .folds import Folds
from .followers import Follower, Followers, reads
from .linear import cases, sum_of, tidied
from .outputs import Outputs, clamped
from .regions import Feature, Region

MOST_SLOTS = 8
"""Of dicts that count. With more, only the sums that the result takes are followed."""


@dataclass
class Description:
    loops: Followers
    follower: Follower

    def make(self) -> None:
        follower, loops = self.follower, self.loops
        self.own = [follower.head, *loops.enclosing(follower.head)]
        self.heads = [*self.own, *([follower.leader.head] if follower.leader else [])]
        self.features: list[Feature] = []
        self.numbers = [Feature(lift(0)), Feature(lift(loops.size))]
        self.folds = Folds(loops, follower)
        follower.entries = []
        if follower.pointer:
            self._add_tokens(term(follower.pointer))
        self._add_variables()
        self._add_what_is_read()
        outputs = Outputs(loops, follower, self.features, self.numbers)
        self._add_optional(outputs.neighbours())
        outputs.relate()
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

        if follower.region.related is not None:
            follower.region.related |= {
                (0, numbers.index(Feature(each))) for each in self.folds.gaps()
            }

    def _add_optional(self, numbers: list[Feature]) -> None:
        self.numbers += numbers
        self.features += [Feature(lift(chosen(term(each.given), 1, 0))) for each in numbers]

    def _add_tokens(self, here: Any) -> None:
        folds, tag = self.folds, self.loops.tag
        self.numbers += map(Feature, [lift(here), *folds.numbers(), *folds.gaps()])
        arrays = [each for each in self.loops.kinds if each in self.follower.arrays]
        self.features += [*folds.features(), *(tag(each, here - 1) for each in arrays)]
        if arrays[1:]:  # Two tags of each of two sequences would make too many cases.
            self.features += folds.meetings()
        else:
            self.features += [tag(each, here - 2 if folds.is_bare else here) for each in arrays]
            self.features.append(clamped(here - self.loops.size, 1))

    def _add_variables(self) -> None:
        follower, heads = self.follower, self.heads
        selectors = {each for head in heads for each in head.selectors}
        sizes = {size for head in heads for size in head.sizes.values()}
        clock = follower.leader and follower.leader.rounds
        live = [e for head in heads for e in head.unknowns if e in self.loops.live]
        scalars = [each for each in live if each.sort == INT and each is not clock]
        slots = {each: held for head in heads for each in scalars if (held := _slot(head, each))}
        slots = slots if len(slots) > 1 else {}  # One alone is a name that is bound late.
        scalars = [e for e in scalars if e not in {*slots, *(count for _, count in slots.values())}]
        self.features += [Feature(each) for each in scalars if each in selectors]
        numbers = [each for each in scalars if each not in selectors]
        numbers += self._lengths([each for each in numbers if each not in sizes])
        if len(slots) > MOST_SLOTS and follower.pointer:
            numbers, slots = (
                numbers + [side for pair in self.folds.compared("=") for side in pair],
                {},
            )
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
                self.features.append(self.loops.tag(array, term(index.node)))
            elif atoms[0].operator == "fold" and follower.pointer:
                start = make("fold", follower.pointer, *atoms[0].arguments[1:])
                self.features.append(self.loops.tag(array, term(start) + index.constant))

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


def _slot(head: Head, selector: Node) -> tuple[Any, Node] | None:
    """If it says whether a key has a count: that condition, and the count."""
    kinds = head.selectors.get(selector, ())
    tests = term(selector) == 0, negate(term(selector) == 0)
    counts = [(has, lift(e)) for has, e in zip(tests, kinds, strict=False) if sort_of(e) == INT]
    return counts[0] if len(kinds) == 2 and counts and any(e is UNBOUND for e in kinds) else None
