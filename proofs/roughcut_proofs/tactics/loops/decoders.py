"""Finding the helpers that seem to decode tags, so that `spans` can stand in for them."""

import ast
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import permutations, product
from random import Random
from types import FunctionType
from typing import Any

from roughcut_spec import spans

from ...translator.calls import call
from ...translator.machine import Reading, StandIn
from ...translator.source import NoSourceError, module_of, scope_of, source_of
from ...translator.translation import evaluate
from ...verifier.inputs import Tags
from ...verifier.sizes import Shape
from ..random_inputs import random_value

MOST_HELPERS = 40


def stand_ins(candidates: Iterable[Any], kind: Tags, reading: Reading) -> tuple[StandIn, ...]:
    """For the candidates, or else their helpers. Each is compared with its own in the `reading`."""
    tags, found = random_value(kind, Random(0), Shape({kind.dimensions[0]: 60}), {}), []
    pending, seen = [*filter(_is_users, candidates)], set[Any]()
    while pending and len(seen) < MOST_HELPERS:
        if (helper := pending.pop()) in seen:
            continue
        seen.add(helper)
        if simpler := _like(helper, tags, kind.scheme):
            # Its comprehensions are read as loops, unless it has a loop to hold to the other.
            own = replace(reading, chains=True, summarises=False) if _is_terms(helper) else reading
            found.append(StandIn(helper, simpler, own))
        else:
            pending += named_by(helper)
    return tuple(found)


def named_by(function: Any) -> Iterator[FunctionType]:
    """The functions that one of a user's calls by name."""
    if _is_users(function):
        codes, scope = [function.__code__], scope_of(function)
        for code in codes:
            codes += [each for each in code.co_consts if type(each) is type(code)]
            named = (scope.get(name) for name in (*code.co_names, *code.co_freevars))
            yield from filter(_is_users, named)


def _is_terms(function: FunctionType) -> bool:
    """Whether it does its work in comprehensions, and calls no helper that could do it."""
    with suppress(NoSourceError):
        nodes = ast.walk(source_of(function.__code__).syntax)
        return not any(isinstance(e, ast.For | ast.While) for e in nodes) and not [
            *named_by(function)
        ]
    return False


def _is_users(function: Any) -> bool:
    return type(function) is FunctionType and not module_of(function).startswith("roughcut_")


def _like(helper: FunctionType, tags: list[str], scheme: str) -> Callable[..., Any] | None:
    with suppress(Exception):  # Most helpers take no tags. The translator runs them harmlessly.
        _, given = evaluate(partial(call, helper), tags)
        layouts = product(permutations(range(3)), (0, 1), (None, scheme))
        return next(each for each in map(_laid_out, layouts) if given and each(tags) == given)
    return None


def _laid_out(layout: tuple[Any, int, str | None]) -> Callable[..., Any]:
    (one, two, three), short, strict = layout

    def simpler(tags: list[str]) -> list[Any]:
        rows = ((start, end - short, kind) for start, end, kind in spans(tags, strict=strict))
        return [(row[one], row[two], row[three]) for row in rows]

    return simpler
