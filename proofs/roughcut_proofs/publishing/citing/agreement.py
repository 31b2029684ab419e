"""The check on a citation: its formulas are read back from their text, evaluated, and compared
with the claim's own Python, on small inputs and on random ones."""

import ast
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from itertools import chain, combinations, islice
from numbers import Real
from random import Random
from time import process_time
from types import FunctionType
from typing import Any

from ...translator.source import scope_of, source_of
from ...verifier import inputs
from ...verifier.claim import Claim, Origin
from ...verifier.sizes import OBJECTS, TOKENS, Shape, shapes_up_to
from ...verifier.statements import state
from .evaluating import Evaluator, MismatchError, Symbol, World, agree, mathematical
from .expressions import Place, place_of
from .layout import inline
from .parameters import Parameters
from .parsing import parsed
from .trees import Tree, integer

Instance = tuple[Mapping[str, Any], Shape]
Sides = dict[Any, dict[Place, list[Tree]]]
"""For each function, what each side of a comparison in it was written as."""
Seen = dict[tuple[Any, Place], list[Any]]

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
    symbols: dict[str, Symbol]  # Just those that it uses, each after those that it needs.
    sides: Sides
    units: dict[Tree, str]

    @property
    def stated(self) -> list[Tree]:
        return [*self.where.values(), *self.assumptions, self.conclusion]

    @property
    def printed(self) -> list[Tree]:
        bodies = ((s.body, *s.where.values()) for s in self.symbols.values() if s.body)
        return [*(tree for each in bodies for tree in each), *self.stated]

    def on(self, instance: Instance, *, is_checking: bool = False) -> tuple[Evaluator, World]:
        evaluator = Evaluator(self.symbols, is_checking)
        return evaluator, evaluator.world(world_of(self.parameters.letters, instance), self.where)


def world_of(letters: Mapping[str, Tree], instance: Instance) -> World:
    values, shape = instance
    world = {tree.value: mathematical(values[name]) for name, tree in letters.items()}
    for dimension, size in shape.sizes.items():
        if dimension == OBJECTS:
            world["Ω"] = mathematical(next(iter(inputs.Universe().examples(shape, {}))))
        elif dimension.key.endswith("tokens"):
            world["N" if dimension.key == TOKENS.key else "N′"] = size
    return world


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
    return inputs.sample(claim.kinds, random, shape), shape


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


def require_agreement(claim: Claim, formulas: Formulas, known: Iterable[Instance] = ()) -> None:
    """Raises MismatchError, which names the definition if the fault lies in one."""
    for tree in formulas.printed:
        with suppress(SyntaxError, IndexError):
            if parsed(inline(tree).text, {*formulas.symbols, *tree.names}) == _as_it_looks(tree):
                continue
        raise MismatchError(f"{inline(tree).text} could be misread")
    seen: Seen = {}
    text, deadline, met = _probed(claim.text, formulas.sides, seen), process_time() + SECONDS, 0
    numbers = {integer(each) for tree in formulas.printed for each in tree.walk()}
    for instance in chain(known, instances(claim, sorted(n for n in numbers if n and n > 2))):
        met += _agrees_on(instance, text, formulas, seen)
        if process_time() > deadline:
            break
    random = Random(1)
    while met < 10 and process_time() < deadline:  # Few meet the assumptions.
        size = random.choice([3, 4, 6, 12, 30])
        met += _agrees_on(drawn(claim, random, size, min(size, 4)), text, formulas, seen)
    if not met:
        raise MismatchError("no input that was tried meets the assumptions")


def _as_it_looks(tree: Tree) -> Tree:
    parts = tuple(map(_as_it_looks, tree.parts))
    if tree.head in ("as cuts", "as subset", "as record", "keyword"):
        return parts[0] if tree.head != "keyword" else Tree("chain", parts, ("=",))
    return Tree(tree.head, parts, tree.value)


def _agrees_on(
    instance: Instance, text: Callable[..., bool], formulas: Formulas, seen: Seen
) -> bool:
    """Whether the input counted. The scope of a verdict leaves out those that raise an error."""
    seen.clear()
    try:
        stated = state(
            text, {k: v.copy() if type(v) is list else v for k, v in instance[0].items()}
        )
    except Exception:
        return False
    evaluator, world = formulas.on(instance, is_checking=True)
    try:
        is_met = all(evaluator.holds(each, world) for each in formulas.assumptions)
        answers = is_met, is_met and evaluator.holds(formulas.conclusion, world)
    except MismatchError:
        raise
    except Exception as error:
        raise MismatchError(f"a formula has no value on {instance[0]}: {error!r}") from error
    for (function, place), values in seen.items():
        trees = formulas.sides[function][place]
        ours = [value for tree in trees for value in evaluator.seen.get(tree, ())]
        if not (_are_among(values, ours) or _are_among(ours, values)):  # Either may stop early.
            raise MismatchError(f"{inline(trees[0]).text} differs on {instance[0]}")
    is_same = answers == (stated is not None, stated is not None and stated.conclusion)
    if not is_same and not _hangs_on_rounding(seen):
        raise MismatchError(f"the statement differs on {instance[0]}")
    return stated is not None


def _are_among(some: list[Any], others: list[Any]) -> bool:
    return all(each in others or any(agree(each, other) for other in others) for each in some)


def _hangs_on_rounding(seen: Seen) -> bool:
    numbers = {each for values in seen.values() for each in values if isinstance(each, Real)}
    return any(agree(*pair) for pair in combinations(numbers, 2))


def _probed(function: Any, sides: Sides, seen: Seen) -> Any:
    """The function, and the helpers that were written out in place, reporting their sides."""
    if function not in sides or not isinstance(source_of(function).syntax, ast.FunctionDef):
        return function
    syntax: Any = deepcopy(source_of(function).syntax)
    places = list(sides[function])

    def probe(number: int, value: Any) -> Any:
        seen.setdefault((function, places[number]), []).append(mathematical(value))
        return value

    class Probing(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> Any:
            place, node = isinstance(node, ast.expr) and place_of(node), self.generic_visit(node)
            if place not in places or not isinstance(node, ast.expr):
                return node
            number = ast.Constant(places.index(place))
            return ast.Call(ast.Name("<probe>", ast.Load()), [number, node], [])

    syntax.decorator_list, syntax.returns, syntax.args.defaults = [], None, []
    syntax.args.kw_defaults = [None] * len(syntax.args.kwonlyargs)
    for each in ast.iter_child_nodes(syntax.args):
        vars(each)["annotation"] = None
    others = {each: places for each, places in sides.items() if each is not function}
    scope = {
        name: _probed(each, others, seen) if type(each) is FunctionType and each in others else each
        for name, each in scope_of(function).items()
    }
    module = ast.fix_missing_locations(ast.Module([Probing().visit(syntax)], []))
    made: dict[str, Any] = {}
    exec(compile(module, function.__code__.co_filename, "exec"), scope | {"<probe>": probe}, made)
    probed = made[syntax.name]
    probed.__defaults__, probed.__kwdefaults__ = function.__defaults__, function.__kwdefaults__
    return probed
