"""Small random inputs, on which a search tries its guesses. Nothing rests on them."""

from collections.abc import Callable, Iterator, Mapping
from itertools import accumulate, islice
from random import Random
from typing import Any

from roughcut_spec import Segment, Segmentation, row_of

from ..kernel.formulas import Node, variables
from ..kernel.terms import lift
from ..verifier.goals import Setting
from ..verifier.inputs import Tags, Values
from ..verifier.sizes import Shape
from .evaluating import evaluator, value_of
from .random_inputs import random_value
from .values import parts_of

INPUTS = 48
INPUTS_PER_TAG = 30

Bindings = dict[Node, Any]


def random_inputs(random: Random, unknowns: Values, longest: int = 9) -> Values:
    """Small plain values shaped like the unknowns: segmentations, rows and integers."""
    sides = [name for name, value in unknowns.items() if isinstance(value, Segmentation)]
    most = random.randint(1, longest)
    pieces = [random.randint(1, random.choice([1, 3, longest])) for _ in range(most)]
    cuts, values = [0, *accumulate(pieces)], dict[str, Any]()
    sizes: Bindings = {}
    for name in sides:
        share = random.choice([0.25, 0.5, 0.8])
        inner = [cut for cut in cuts[1:-1] if random.random() < share]
        values[name] = Segmentation([0, *inner, cuts[-1]])
        sizes[lift(unknowns[name].cuts.size)] = len(inner) + 2
    for name, unknown in unknowns.items():
        if name in sides:
            continue
        size, *content = parts_of(unknown).formulas
        if isinstance(unknown, Segment):
            values[name] = Segment(*sorted(random.sample(range(9), 2)))
            continue
        if content[1:]:  # A table, which is left empty.
            values[name] = []
            continue
        if not content:
            values[name] = random.randint(1, 4)
            continue
        sizes |= dict.fromkeys(variables(size) - sizes.keys(), len(pieces))
        choices = 2 if content[-1].sort.endswith("Bool") else 3
        values[name] = row_of(random.randrange(choices) for _ in range(value_of(size, sizes)))
    return values


def bindings(unknowns: Values, inputs: Values) -> Bindings:
    """The plain value of each variable that the unknowns are made of."""
    found: Bindings = {}
    for name, unknown in unknowns.items():
        size, *content = parts_of(unknown).formulas
        if isinstance(unknown, Segment):
            found |= {size: inputs[name].start, content[0]: inputs[name].end}
            continue
        found[size] = len(inputs[name]) if content else inputs[name]
        if len(content) == 1:
            found[content[-1]] = array(dict(enumerate(inputs[name])))
    return found


def array(entries: Mapping[int, Any], otherwise: Any = 0) -> Callable[[int], Any]:
    return lambda index: entries.get(index, otherwise)


def sampled(setting: Setting) -> Iterator[tuple[Values, Bindings]]:
    """Inputs that meet the claim's own assumptions."""
    random, assumed = Random(0), evaluator(*map(lift, setting.assumptions[1:]))
    drawn = (random_inputs(random, setting.unknowns) for _ in range(10 * INPUTS))
    bound = ((inputs, bindings(setting.unknowns, inputs)) for inputs in drawn)
    return islice(((inputs, given) for inputs, given in bound if all(assumed(given))), INPUTS)


def sampled_tags(setting: Setting, kinds: Mapping[str, Tags]) -> Iterator[Bindings]:
    """The same for tags, which take more inputs to meet in every way."""
    random, assumed = Random(0), evaluator(*map(lift, setting.assumptions[1:]))
    tags = max(len(each.tags) for each in kinds.values())
    for number in range(INPUTS_PER_TAG * tags * len(kinds)):
        length = number % 4 if number % 3 == 0 else random.randint(4, 16)
        values: dict[str, Any] = {name: random.randint(1, 4) for name in setting.unknowns}
        earlier: dict[str, Any] = {}
        for name, kind in kinds.items():
            earlier[name] = random_value(kind, random, Shape({kind.dimensions[0]: length}), earlier)
            if not kind.well_formed and number % (2 * len(kinds)):
                earlier[name] = [
                    random.choice([tag, *kind.tags[: 99 * (random.random() < 0.7)]])
                    for tag in earlier[name]
                ]
            values[name] = list(map(kind.tags.index, earlier[name]))
        if all(assumed(given := bindings(setting.unknowns, values))):
            yield given
