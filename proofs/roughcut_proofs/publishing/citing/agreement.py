"""The check on a citation: its formulas are evaluated, and compared with the claim's own Python,
on small inputs and on random ones."""

import ast
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from itertools import chain, combinations, islice
from numbers import Real
from random import Random
from time import process_time
from typing import Any, cast

from ...tactics import random_inputs
from ...translator.machine import Reading
from ...translator.source import scope_of, source_of
from ...verifier import inputs
from ...verifier.claim import Claim, Origin
from ...verifier.proving import setting_of
from ...verifier.sizes import OBJECTS, TOKENS, Shape, shapes_up_to
from ...verifier.statements import state
from .evaluating import Evaluator, Guess, MismatchError, World, agree, meaning
from .expressions import Place, place_of
from .parameters import Instance, Parameters
from .trees import Symbol, Tree, integer

Seen = dict[Place, list[Any]]

ROUNDS = {True: 240, False: 20}
"""Of a small input and a random one, by whether the claim is a user's."""
SECONDS = 2
"""Of processor time, after which no further input is tried. Some definitions are exponential."""


@dataclass(frozen=True)
class Formulas:
    """For all values of the `parameters`, the `assumptions` imply the `conclusion`."""

    parameters: Parameters
    where: dict[str, Tree]
    assumptions: list[Tree]
    conclusion: Tree

    @property
    def stated(self) -> list[Tree]:
        return [*self.where.values(), *self.assumptions, self.conclusion]

    def on(self, instance: Instance) -> tuple[Evaluator, World]:
        evaluator = Evaluator()
        return evaluator, evaluator.world(self.parameters.values(instance), self.where)


def nodes_under(trees: Iterable[Tree], seen: set[Symbol] | None = None) -> Iterator[Tree]:
    """Every node that is printed. Those of a definition come before its first use."""
    seen = set() if seen is None else seen
    for each in (inner for tree in trees for inner in tree.walk()):
        if each.head == "call" and each.value.body and each.value not in seen:
            seen.add(each.value)
            yield from nodes_under([*each.value.where.values(), each.value.body], seen)
        yield each


@cache
def routes_to_assumptions(claim: Claim) -> Counter[tuple[Place, ...]] | None:
    """The calls that lead to each assumption on any branch, by the translator, if it can tell."""
    if claim.comparison:  # It lets no function that is compared assume.
        return Counter()
    try:
        stated = setting_of(claim, Reading()).stated
    except Exception:
        return None
    made: list[Any] = [(*each.route, each.call()) for each in [*stated.assumptions, *stated.late]]
    return Counter(tuple(map(place_of, calls)) for calls in made)


def drawn(claim: Claim, random: Random, size: int, segments: int) -> Instance:
    """Only a sentence or a set is ever large: the other dimensions multiply."""
    is_large = {
        d: d.key in (TOKENS.key, OBJECTS.key) or claim.dimensions == [d] for d in claim.dimensions
    }
    sizes = {
        d: random.randint(max(2, n // 2), n)
        for d in claim.dimensions
        for n in [size if is_large[d] else min(size, 3)]
    }
    cut = (name for name, kind in claim.kinds.items() if isinstance(kind, inputs.Segmentations))
    shape = Shape(sizes, {name: random.randint(1, segments) for name in cut})
    return random_inputs.sample(claim.kinds, random, shape), shape


def instances(claim: Claim, constants: Sequence[int]) -> Iterator[Instance]:
    """Small ones and random ones in turn. The latter get more segments while that is cheap."""
    random, segments, since = Random(0), 3, process_time()
    shapes = shapes_up_to(claim.dimensions, claim.bounds.enumerated)
    small = ((v, shape) for shape in shapes for v in inputs.examples(claim.kinds, shape, {}))
    integers = [name for name, kind in claim.kinds.items() if kind is inputs.kind_of(name, int)]
    for step in range(ROUNDS[claim.origin is Origin.USER]):
        yield from islice(small, 1)
        yield drawn(claim, random, 4 + step // 5, segments)
        if integers and constants:  # Where a formula's cases part, and an index turns negative.
            values, shape = drawn(claim, random, 4 + step // 20, 3)
            near = random.choice(constants) * random.choice([1, -1]) + random.randint(-1, 1)
            yield {**values, random.choice(integers): near}, shape
        if step % 40 == 39:
            segments, since = segments + (process_time() - since < SECONDS / 10), process_time()


def require_agreement(
    claim: Claim, formulas: Formulas, known: Iterable[Instance] = (), *, draws: bool = True
) -> None:
    """Raises MismatchError, which holds the symbol if the fault lies in its definition."""
    nodes, seen = [*nodes_under(formulas.stated)], Seen()
    marks = {mark for each in nodes for mark in each.marks}
    text = _probed(claim.text, [each for each in marks if type(each) is tuple], seen)
    guesses, met = {each for each in marks if isinstance(each, Guess)}, 0
    constants = sorted({n for each in nodes if (n := integer(each)) and n > 2})
    deadline, random = process_time() + SECONDS, Random(1)

    def further() -> Iterator[Instance]:
        while met < 10:  # Few meet the assumptions.
            size = random.choice([3, 4, 6, 12, 30])
            yield drawn(claim, random, size, min(size, 4))

    for instance in chain(known, instances(claim, constants), further()) if draws else known:
        evaluator, world = formulas.on(instance)
        met += _agrees_on(instance, text, formulas, evaluator, world, seen)
        guesses -= evaluator.seen.keys()
        if process_time() > deadline:
            break
    if not met or guesses:
        raise MismatchError("no input that was tried reaches all that needs checking")


def _agrees_on(
    instance: Instance,
    text: Callable[..., bool],
    formulas: Formulas,
    evaluator: Evaluator,
    world: World,
    seen: Seen,
) -> bool:
    """Whether the input counted. The scope of a verdict leaves out those that raise an error."""
    seen.clear()
    try:
        stated = state(text, {k: v[:] if type(v) is list else v for k, v in instance[0].items()})
    except Exception:
        return False
    try:
        is_met = all(evaluator.value(each, world) for each in formulas.assumptions)
        answers = is_met, is_met and evaluator.value(formulas.conclusion, world)
    except (TypeError, LookupError, ValueError, ArithmeticError, AttributeError) as error:
        raise MismatchError(f"a formula has no value on {instance[0]}: {error!r}") from error
    for place, values in seen.items():
        ours = [*map(meaning, evaluator.seen.get(place, ()))]
        if not (_are_among(values, ours) or _are_among(ours, values)):  # Either may stop early.
            raise MismatchError(f"line {place[1]} differs on {instance[0]}")
    is_same = answers == (stated is not None, stated is not None and stated.conclusion)
    shown = (each.value for each in (stated.shown if stated else ()))
    if not is_same and not _hangs_on_rounding(chain(shown, *seen.values())):
        raise MismatchError(f"the statement differs on {instance[0]}")
    return stated is not None


def _are_among(some: list[Any], others: list[Any]) -> bool:
    return all(each in others or any(agree(each, other) for other in others) for each in some)


def _hangs_on_rounding(compared: Iterable[Any]) -> bool:
    numbers = {each for each in compared if isinstance(each, Real)}
    return any(agree(*pair) for pair in combinations(numbers, 2))


def _probed(function: Any, places: list[Any], seen: Seen) -> Any:
    """The function, reporting the value of the expression at each of these places."""

    def probe(number: int, value: Any) -> Any:
        seen.setdefault(places[number], []).append(meaning(value))
        return value

    class Probing(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> Any:
            place, node = isinstance(node, ast.expr) and place_of(node), self.generic_visit(node)
            if place not in places or not isinstance(node, ast.expr):
                return node
            number = ast.Constant(places.index(place))
            return ast.Call(ast.Name("<probe>", ast.Load()), [number, node], [])

    syntax = Probing().visit(bare_syntax(function))
    module, made = ast.fix_missing_locations(ast.Module([syntax], [])), dict[str, Any]()
    scope = scope_of(function) | {"<probe>": probe}
    exec(compile(module, function.__code__.co_filename, "exec"), scope, made)
    return made[syntax.name]


def bare_syntax(function: Any) -> ast.FunctionDef:
    """A copy of its source, without decorators, annotations, defaults and docstring."""
    syntax: Any = deepcopy(source_of(function).syntax)
    if isinstance(syntax, ast.Lambda):
        syntax = ast.FunctionDef("claim", syntax.args, [ast.Return(syntax.body)], [], lineno=1)
    syntax.decorator_list, syntax.returns, syntax.args.defaults = [], None, []
    syntax.args.kw_defaults = [None] * len(syntax.args.kwonlyargs)
    syntax.body = syntax.body[bool(ast.get_docstring(syntax)) :]
    for each in ast.walk(syntax.args):
        vars(each)["annotation"] = None
    return cast(ast.FunctionDef, syntax)
