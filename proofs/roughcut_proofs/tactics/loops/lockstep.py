"""Invariants for loops over tags: each is held, token by token, to the history of a leading loop.

What decoders keep between tokens is small: a few strings, some positions that equal each other,
and the spans that one has written and the other not yet. So a `Region` can describe it.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, islice, product
from random import Random
from typing import Any

import z3

from roughcut.core.interruption import z3_check
from roughcut_spec.vocabulary import all_of, for_all, implies, indices, larger, smaller

from ...kernel.formulas import ARROW, INT, Node, is_function, make, postorder, substitute, variables
from ...kernel.smtlib import script
from ...kernel.solver import load
from ...kernel.terms import lift, term
from ...kernel.theorems import NotProvedError
from ...translator.logic import both, chosen, fresh, increase
from ...translator.runs import Annotation, Edge, Head, Run
from ...verifier.goals import Setting
from ...verifier.inputs import Tags
from ...verifier.sizes import Shape
from ..automatic.premises import Library
from ..automatic.solving import plain
from ..declaring import OpenClaim
from ..evaluating import evaluator
from ..facts import Fact, reading, step
from ..patterns import subterms
from .histories import History
from .inference import RESULT, Findings
from .linear import Sum, cases, inside, sum_of
from .pointers import live_unknowns
from .regions import NEAR, Feature, Region
from .subject import ENTRY, array_of
from .traces import Bindings, bindings, nested_in, states

SAMPLES = 30
"""Sequences for each tag of the set."""
MOST_CASES = 4000
MOST_REPAIRS = 30
MOST_AT_ONCE = 60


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
class Follower:
    """A loop, with the terms of which its invariant is made. They hold the leader's own unknowns."""

    head: Head
    arrays: frozenset[Node]  # The tags that it reads.
    pointer: Node | None  # The token that it is about to read.
    leader: History | None = None
    time: Node | None = None  # The leader's rounds at that token.
    region: Region = field(default_factory=lambda: Region((), ()))
    entries: list[tuple[Node, Region]] = field(default_factory=list)  # Below a size, at `ENTRY`.
    seen: list[Bindings] = field(default_factory=list)

    def in_time(self, value: Any) -> Any:
        if not (self.leader and self.time):
            return term(lift(value))
        return term(substitute(lift(value), self.leader.after(term(self.time))))


@dataclass
class LockStep:
    tags: Mapping[str, Tags]
    library: Callable[[], Library]
    progress: Callable[[str], None]
    findings: Findings = field(default_factory=Findings)

    def annotations(self, run: Run, setting: Setting) -> Sequence[Annotation]:
        self.run, self.setting = run, setting
        self.kinds = {array_of(setting.unknowns[name]): kind for name, kind in self.tags.items()}
        self.size = setting.unknowns[next(iter(self.tags))].size
        self.result = lift(implies(run.finished, setting.stated.returned))
        self.live = live_unknowns(run, self.result)
        self.followers = {head: self._follower(head) for head in run.heads}
        self._choose_leaders()
        self._observe()
        for self.is_fine in False, True:
            for follower in self.followers.values():
                self._describe(follower)
            lost = self._settle()
            self.findings = Findings(unproved=[lost] if lost else self._open_obligations())
            if not self.findings.unproved:
                return list(self._annotated().values())
        raise NotProvedError(f'at "{self.findings.unproved[0]}": no invariant was found for it')

    # What each loop reads, and which it follows.

    def _enclosing(self, head: Head) -> list[Head]:
        return [each for each in self.run.heads if head in nested_in(each, self.run.heads)]

    def _code(self, head: Head) -> list[Node]:
        steps = self.run.computed[head.steps.start : head.steps.stop]
        return [
            head.again.reached,
            *(v for u, v in head.again.values.items() if u in self.live),
            *steps,
        ]

    def _reads(self, formulas: list[Node]) -> Iterator[tuple[Node, Node]]:
        return (node.arguments for node in inside(formulas) if node.operator == "apply")  # type: ignore[misc]

    def _follower(self, head: Head) -> Follower:
        reads = [
            (array, index) for array, index in self._reads(self._code(head)) if array in self.kinds
        ]
        own = [each for each in head.unknowns if each.sort == INT]
        places = [case for _, index in reads for case in cases(index)]
        moving = [each for each in own if any(place.form == sum_of(each).form for place in places)]
        steady = (
            e for e in reversed(moving) if sum_of(e).shifted(1) in cases(head.again.values[e])
        )
        if "rounds" in head.names:  # Perhaps it starts at a token that an outer loop has reached.
            shifted = (p for p in places if (own[-1], 1) in p.form and len(p.form) < 3)
            pointer = min(
                shifted, key=lambda place: (len(place.form), abs(place.constant)), default=None
            )
            return Follower(head, frozenset(array for array, _ in reads), pointer and pointer.node)
        return Follower(
            head, frozenset(array for array, _ in reads), next(steady, next(iter(moving), None))
        )

    def _choose_leaders(self) -> None:
        local, self.histories = set(self.run.unknowns), dict[Head, History]()
        for arrays in dict.fromkeys(each.arrays for each in self.followers.values() if each.arrays):
            alike = [
                each for each in self.followers.values() if each.arrays == arrays and each.pointer
            ]
            histories = (
                History.of(each.head, self.live, local)
                for each in alike
                if not self._enclosing(each.head)
            )
            leader = next(filter(None, histories), None)
            if leader is None or not alike[1:] or not leader.unknowns:
                continue
            self.histories[leader.head] = leader
            lead = sum_of(self.followers[leader.head].pointer or leader.rounds).constant
            last = self.run.computed[leader.head.steps.start].arguments[1]
            for each in alike:
                if each.head is not leader.head and each.pointer:
                    time = term(each.pointer) if not lead else larger(term(each.pointer) - lead, 0)
                    each.leader, each.time = leader, lift(smaller(time, term(last)))

    # The states of some runs, and the terms that describe them.

    def _samples(self) -> Iterator[dict[str, Any]]:
        random, kinds = Random(0), self.tags
        tags = max(len(each.tags) for each in kinds.values())
        for number in range(SAMPLES * tags * len(kinds) ** 2):
            length = number % 4 if number % 3 == 0 else random.randint(4, 16)
            values: dict[str, Any] = {name: random.randint(1, 4) for name in self.setting.unknowns}
            earlier: dict[str, Any] = {}
            for name, kind in kinds.items():
                shape = Shape({kind.dimensions[0]: length})
                earlier[name] = kind.sample(random, shape, earlier)
                if not kind.well_formed and number % 2:
                    earlier[name] = [
                        random.choice([tag, *kind.tags[: 99 * (random.random() < 0.7)]])
                        for tag in earlier[name]
                    ]
                values[name] = list(map(kind.tags.index, earlier[name]))
            yield values

    def _observe(self) -> None:
        self.progress("running the loops side by side")
        assumed = evaluator(*map(lift, self.setting.assumptions[1:]))
        for inputs in self._samples():
            given = bindings(self.setting.unknowns, inputs)
            if not all(assumed(given)):
                continue
            trace: dict[Head, list[Bindings]] = {head: [] for head in self.run.heads}
            for head, values in states(self.run, given):
                trace[head].append(values)
            for follower in self.followers.values():
                for values in trace[follower.head]:
                    if follower.leader and follower.time:
                        (time,), led = evaluator(follower.time)(values), trace[follower.leader.head]
                        if time >= len(led):
                            raise NotProvedError("since the loop that leads is left early")
                        values |= {each: led[time][each] for each in follower.leader.head.unknowns}
                    follower.seen.append(values)

    def _outputs(self, heads: Sequence[Head]) -> list[Output]:
        by_size: dict[Node, list[Column]] = {}
        for head in heads:
            for array, size in head.sizes.items():
                if array in self.live and array.sort == ARROW + INT:
                    by_size.setdefault(size, []).append(Column(array, array in head.selectors))
        return [Output(size, tuple(columns)) for size, columns in by_size.items()]

    def _tag(self, array: Node, index: Any) -> Feature:
        number, last = term(array)(index), len(self.kinds[array].tags) - 1
        is_inside = both(0 <= index, index < self.size)
        return Feature(lift(chosen(both(1 <= number, number <= last), number, 0)), lift(is_inside))

    def _describe(self, follower: Follower) -> None:
        own = [follower.head, *self._enclosing(follower.head)]
        heads = [*own, *([follower.leader.head] if follower.leader else [])]
        selectors = {each for head in heads for each in head.selectors}
        sizes = {size for head in heads for size in head.sizes.values()}
        scalars = [
            e
            for head in heads
            for e in head.unknowns
            if e.sort == INT and (e in self.live or e is follower.pointer)
        ]
        if follower.leader:
            scalars = [each for each in scalars if each is not follower.leader.rounds]
        visible = {e for head in heads for e in head.unknowns} | follower.head.earlier & self.live
        features = [Feature(each) for each in scalars if each in selectors]
        numbers = [lift(0), lift(self.size), *(each for each in scalars if each not in selectors)]
        if "rounds" in follower.head.names:
            numbers += self.run.computed[follower.head.steps.start].arguments
        if follower.pointer:
            here = term(follower.pointer)
            folds = self._folds(follower)
            numbers[2:2] = [follower.pointer, *(each for row in folds for each in row)]
            features[:0] = [_sign(here - self.size, 1)]
            # Two tags of each of two sequences would make too many cases.
            offsets = (-1,) if len(follower.arrays) > 1 else (-1, 0)
            arrays = [each for each in self.kinds if each in follower.arrays]
            features += [self._tag(each, here + offset) for offset in offsets for each in arrays]
            features += self._meetings(folds)
            numbers += self._lengths(follower, [e for e in scalars if e not in selectors | sizes])
        pending: list[Feature] = []
        code = [node for head in heads for node in self._code(head)]
        moving = {lift(head.names["rounds"]) for head in heads if "rounds" in head.names}
        lists = {array: size for head in own for array, size in head.sizes.items()}
        reads = self._reads([*code, self.result])
        for array, index in dict.fromkeys((a, e.node) for a, at in reads for e in cases(at)):
            hidden = variables(make("apply", array, index)) & {*self.run.unknowns} - visible
            if hidden or array.sort != ARROW + INT:
                continue
            atoms = [atom for atom, _ in sum_of(index).form]
            if array in lists and array in self.live and atoms in ([], [lists[array]]):
                entry = _entry(array, term(index), lists[array])
                (features if array in selectors else pending).append(entry)
            elif array in follower.arrays and len(atoms) == 1 and atoms[0] in numbers:
                if atoms[0] not in (follower.pointer, lift(self.size), *moving):
                    features.append(self._tag(array, term(index)))
            elif array in follower.arrays and index.operator == "fold" and follower.pointer:
                start = make("fold", follower.pointer, *index.arguments[1:])
                features.append(self._tag(array, term(start)))
        follower.entries = []
        pending += self._neighbours(follower)
        features += [Feature(lift(chosen(term(each.given), 1, 0))) for each in pending]
        pending += self._pair_outputs(follower, own, features)
        follower.region = Region(
            list(dict.fromkeys(features)), list(dict.fromkeys([*map(Feature, numbers), *pending]))
        )
        evaluate = evaluator(*follower.region.formulas)
        for values in follower.seen:
            follower.region.add(evaluate(values))

    def _folds(self, follower: Follower) -> list[list[Node]]:
        """The sums and the like over the tokens so far, and over all of them but the last."""
        assert follower.pointer
        code = [self.result, *(node for head in self.run.heads for node in self._code(head))]
        steps = []
        for node in postorder(code, lambda each: each.arguments):
            if node.operator == "fold" and not any(each.loose for each in node.arguments[1:]):
                used = variables(node.arguments[1]) | variables(node.arguments[2])
                is_read = used.intersection(self.kinds) <= follower.arrays
                if used.isdisjoint(self.run.unknowns) and is_read and node.sort == INT:
                    steps.append(node.arguments[1:])
        here = term(follower.pointer)
        ends = [here] if follower.leader or follower.head in self.histories else [here, here - 1]
        return [
            [make("fold", lift(smaller(end, self.size)), *each) for each in dict.fromkeys(steps)]
            for end in ends
        ]

    def _meetings(self, folds: list[list[Node]]) -> list[Feature]:
        """Whether two sequences' spans start together. Bounds cannot say that they do not."""

        def tags_of(fold: Node) -> frozenset[Node]:
            return variables(fold).intersection(self.kinds)

        starts = ([e for e in row if not _is_sum(e) and len(tags_of(e)) == 1] for row in folds)
        return [
            Feature(lift(chosen(term(one) == term(other), 1, 0)))
            for row in starts
            for one, other in combinations(row, 2)
            if tags_of(one) != tags_of(other)
        ]

    def _neighbours(self, follower: Follower) -> list[Feature]:
        """If the result asks whether a list is in order, describe each entry beside the one before.

        Gives the numbers of the last entry.
        """
        compared = {
            node.arguments[0]
            for node in postorder([self.result], lambda each: each.arguments)
            if node.operator == "apply" and node.loose
            if any(each.constant == -1 for each in cases(node.arguments[1]))
        }
        last = []
        for output in self._outputs([follower.head]):
            arrays = [e.array for e in output.columns if e.array in compared and not e.is_finite]
            places = larger(term(ENTRY) - 1, 0), term(ENTRY)
            entries = [Feature(lift(term(array)(at))) for array in arrays for at in places]
            if entries:
                self._describe_entries(follower, output.size, Region([], entries))
            last += [_entry(each, term(output.size) - 1, output.size) for each in arrays]
        return last

    def _describe_entries(self, follower: Follower, size: Node, region: Region) -> None:
        follower.entries.append((size, region))
        evaluate, size_at = evaluator(*region.formulas), evaluator(size)
        for values in follower.seen[::3]:
            for index in range(size_at(values)[0])[-2:]:
                region.add(evaluate(values | {ENTRY: index}))

    def _lengths(self, follower: Follower, unknowns: list[Node]) -> list[Node]:
        """A variable that counts the tokens of the open span is the way back to its start."""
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

    def _pair_outputs(
        self, follower: Follower, own: list[Head], features: list[Feature]
    ) -> list[Feature]:
        """Relate the lists that stay about as long. Gives the numbers of the entries that wait."""
        numbers: list[Feature] = []
        theirs = self._outputs([follower.leader.head]) if follower.leader else []
        for mine, other in product(self._outputs(own), theirs):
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
            columns = [
                (each, Feature(lift(term(each.array)(term(ENTRY)))))
                for each in (*mine.columns, *other.columns)
            ]
            ends = [entry.value for each, entry in columns if not each.is_finite]
            sums = [Feature(lift(term(a) + term(b))) for a, b in combinations(ends, 2)] * (
                len(ends) <= 4
            )
            region = Region([f for c, f in columns if c.is_finite], [*map(Feature, ends), *sums])
            self._describe_entries(follower, lift(shared), region)
        return numbers

    # The invariants, and whether the loops keep them.

    def _on_entries(self, follower: Follower) -> list[Any]:
        def of(size: Node, region: Region) -> Any:
            body = lift(follower.in_time(region.formula(is_fine=False)))
            return for_all(
                indices(follower.in_time(term(size))),
                lambda at: term(substitute(body, {ENTRY: lift(at)})),
            )

        found = [of(*each) for each in follower.entries]
        if history := self.histories.get(follower.head):
            for unknown, value in history.after(term(history.rounds)).items():
                if is_function(unknown):
                    size = term(follower.head.sizes[unknown])
                    found.append(
                        for_all(
                            indices(size), lambda at, u=unknown, v=value: term(u)(at) == term(v)(at)
                        )
                    )
                elif unknown is not history.rounds:
                    found.append(term(unknown) == term(value))
        return found

    def _annotated(self) -> dict[Head, Annotation]:
        found = {}
        for head, follower in self.followers.items():
            described = follower.in_time(follower.region.formula(is_fine=self.is_fine))
            if "rounds" in head.names:
                done, last = map(term, self.run.computed[head.steps.start].arguments)
            else:
                done, last = term(follower.pointer or lift(0)), self.size + NEAR
            found[head] = Annotation(all_of(described, *self._on_entries(follower)), last - done)
        return found

    def _facts(self, hypothesis: Node, goal: Node, depth: int = 1) -> list[Fact]:
        """Each quantifier is read where another fails and where tags are read, and each history is
        taken back by some rounds.
        """
        facts: dict[Fact, None] = {}
        asserted = list(map(lift, self.setting.assumptions))
        words = [each for each in inside([goal, hypothesis, *asserted]) if each.operator == "first"]
        failing = [each for each in subterms(goal) if each.operator == "first"]
        for word in failing:  # Which may uncover more.
            facts[fact := reading(word, word)] = None
            inner = (each for each in subterms(fact.theorem.formula) if each.operator == "first")
            failing += [each for each in inner if each not in failing and len(failing) < 40]
        for word, point in product(dict.fromkeys([*words, *failing]), failing):
            if word not in inside(asserted):
                facts[reading(word, point)] = None
        fresh = [goal, *(fact.theorem.formula for fact in facts)]
        for _ in range(depth):
            words = [each for each in inside(fresh) if each.operator in ("recursion", "fold")]
            fresh = [fact.theorem.formula for fact in map(_unfolded, words) if fact not in facts]
            facts |= dict.fromkeys(map(_unfolded, words))
            for word in (each for each in words if each.operator == "fold"):
                facts |= dict.fromkeys(_sought_in_the_last_step(word))
        read = self._reads([hypothesis, goal, *(fact.theorem.formula for fact in facts)])
        places = dict.fromkeys(
            case for array, index in read if array in self.kinds for case in cases(index)
        )
        points = dict.fromkeys(
            each.shifted(by).node for each in [Sum(()), *places] for by in (0, 1)
        )
        for word in (each for each in inside(asserted) if each.operator == "first"):
            facts |= dict.fromkeys(reading(word, point) for point in points)
        return list(facts)

    def _question(self, reached: Node, goal: Node, depth: int = 1) -> tuple[Node, list[Fact]]:
        invariants = {head.holds: lift(each.invariant) for head, each in self.current.items()}
        hypothesis = substitute(reached, invariants)
        return hypothesis, self._facts(hypothesis, goal, depth)

    def _examples(
        self, failure: list[Node], facts: list[Fact], wanted: list[Node], varied: int = 0
    ) -> Iterator[list[Any]]:
        """The values of some formulas in a failure. Each differs in one of the first `varied`."""
        given = [*map(lift, self.setting.assumptions), *failure]
        whole = lift(all_of(*map(term, given), *(term(fact.theorem.formula) for fact in facts)))
        solver = load("", quick=True)
        text = script([whole, *(make("=", each, each) for each in wanted)], nonlinear=False).text
        asserted, *equations = z3.parse_smt2_string(text, ctx=solver.ctx)
        handles = [each.arg(0) for each in equations]
        solver.add(asserted)
        while (answer := z3_check(solver)) == z3.sat:
            model = solver.model()
            values = [model.eval(each, True) for each in handles]
            yield list(map(plain, values))
            if not varied:
                return
            solver.add(z3.Or([a != b for a, b in zip(handles[:varied], values, strict=False)]))
        if answer == z3.unknown:
            raise NotProvedError(f"since the solver gave up ({solver.reason_unknown()})")

    def _settle(self) -> str:
        """Add each state to which a round could lead, until there is none. Or say what is lost."""
        edges = [
            (f, edge) for f in self.followers.values() for edge in (f.head.entry, f.head.again)
        ]
        self.kept: dict[Edge, list[Fact]] = {}
        for _ in range(MOST_REPAIRS):
            self.current = self._annotated()
            pending = ((follower, edge) for follower, edge in edges if edge not in self.kept)
            broken = next((f for f, edge in pending if not self._is_kept(f, edge)), None)
            if broken is None:
                return ""
            if not self.is_repaired:
                break
            holds = broken.head.holds
            stale = {broken.head.entry, *(e for e in self.kept if holds in variables(e.reached))}
            self.kept = {edge: facts for edge, facts in self.kept.items() if edge not in stale}
        return f"{broken and broken.head.place}: a round keeps the invariant"

    def _is_kept(self, follower: Follower, edge: Edge) -> bool:
        self.progress(f"finding the states of the loop at {follower.head.place}")

        def after(formula: Node) -> Node:
            return substitute(lift(follower.in_time(term(formula))), edge.values)

        goal = substitute(lift(self.current[follower.head].invariant), edge.values)
        hypothesis, facts = self._question(edge.reached, goal)
        regions = [(follower.region, [*map(after, follower.region.formulas), lift(True)])]
        for (_, region), holds in zip(follower.entries, self._on_entries(follower), strict=False):
            fails = substitute(lift(holds), edge.values).arguments[0]
            at = {ENTRY: fails.arguments[0]}
            regions.append((region, [*(substitute(after(e), at) for e in region.formulas), fails]))
        wanted = [node for _, formulas in regions for node in formulas]
        varied, failure = len(follower.region.features), [hypothesis, make("not", goal)]
        equations = [region.equations for _, region in follower.entries]
        is_kept, self.is_repaired = True, False
        for values in islice(self._examples(failure, facts, wanted, varied), MOST_AT_ONCE):
            is_kept = False
            for region, formulas in regions:
                (*own, applies), values = values[: len(formulas)], values[len(formulas) :]
                self.is_repaired |= applies and region.add(own)
            # Entries that agree in every run are what is to be proved, so they are not given up.
            if equations != [region.equations for _, region in follower.entries]:
                self.is_repaired = False
                break
        self.is_repaired &= len(follower.region.cases) <= MOST_CASES
        if is_kept:
            self.kept[edge] = facts
        return is_kept

    def _open_obligations(self) -> list[str]:
        self.progress("comparing the results")
        run, self.last = self.run, list[Fact]()
        run.annotate(list(self.current.values()))
        goals = [(each.description, each.condition) for each in run.checks]
        for head, annotation in self.current.items():
            goals.append(
                (f"{head.place}: the loop ends", run.on_loop(head, annotation)[-1].condition)
            )
        safe = run.given_invariants(all_of(*(condition for _, condition in goals)))
        self.safety = self._facts(lift(safe), lift(True))
        each_safe = [lift(run.given_invariants(condition)) for _, condition in goals]
        values = next(self._examples([make("not", lift(safe))], self.safety, each_safe), ())
        found = [name for (name, _), holds in zip(goals, values, strict=False) if not holds]
        returned = lift(self.setting.stated.returned)
        hypothesis, self.last = self._question(lift(run.finished), returned)
        self.last += self._facts(lift(True), lift(all_of(*self._at_the_end())), 2)
        if list(self._examples([hypothesis, make("not", returned)], self.last, [])):
            found.append(RESULT)
        return found

    def _at_the_end(self) -> list[Any]:
        """The leaders' last states, which may lie a round or two past those of their followers."""
        returned = lift(self.setting.stated.returned)
        failing = [each for each in subterms(returned) if each.operator == "first"]
        found = []
        for history in self.histories.values():
            for value in history.after(term(history.rounds)).values():
                entries = (
                    [make("apply", value, at) for at in failing] if is_function(value) else [value]
                )
                found += [term(each) == 0 for each in entries]
        return found

    def proof(self, proof: OpenClaim, **_: Any) -> Fact:
        run, steps = self.run, []

        def show(why: str, condition: Any, facts: list[Fact]) -> None:
            self.progress(f"proving that {why}")
            steps.append(
                step(proof.name, why, proof.statement(run.given_invariants(condition)), facts)
            )

        ending = []
        for head, annotation in zip(run.heads, run.annotations, strict=True):
            *kept, ends = run.on_loop(head, annotation)
            ending.append(ends.condition)
            for edge, obligation in zip((head.entry, head.again), kept, strict=True):
                show(obligation.description, obligation.condition, self.kept[edge])
        show(
            "no error is raised, and the loops end",
            all_of(*(e.condition for e in run.checks), *ending),
            self.safety,
        )
        show(RESULT, term(self.result), self.last)
        return step(proof.name, "every obligation holds", proof.statement(proof.goal), steps)


def _unfolded(word: Node) -> Fact:
    """A history is its last round, and a fold its last step."""
    return reading(word, lift(0 if word.operator == "recursion" else term(word.arguments[0]) - 1))


def _sought_in_the_last_step(fold: Node) -> Iterator[Fact]:
    """Where a step looks for a token, it is read at what it finds, and at the step's own token."""
    last = lift(term(fold.arguments[0]) - 1)
    for word in inside([_unfolded(fold).theorem.formula]):
        if word.operator == "first":
            yield from (reading(word, word), reading(word, last))


def _is_sum(fold: Node) -> bool:
    so_far = fresh()
    return increase(lift(term(fold.arguments[2])(so_far)(fresh())), so_far.node) is not None


def _sign(number: Any, most: int) -> Feature:
    return Feature(lift(larger(smaller(number, most), -most)))


def _entry(array: Node, index: Any, size: Node) -> Feature:
    return Feature(lift(term(array)(index)), lift(both(0 <= index, index < term(size))))
