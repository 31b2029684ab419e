"""Random programs in the proved language, on two lists of integers."""

from random import Random
from textwrap import indent

HEADER = """\
import math
from bisect import bisect_left, bisect_right
from itertools import accumulate, chain, pairwise

LIMIT = 2


def clamp(x, low=0, *, high=LIMIT):
    if x < low:
        return low
    return min(x, high)


def rising(entries):
    last = None
    for entry in entries:
        if last is None or entry > last:
            yield entry
        last = entry


def push(stack, entry):
    stack.append(entry)
    return len(stack)


def program(a, b):
    u = v = 0
    best = None
    made = [1]
    if a[0]:
        w = 0
"""

NUMBERS = [
    *("({n} + {n})", "({n} - {n})", "({n} * {n})", "(-{n})", "({n} // 2)", "({n} % 3)"),
    *("abs({n})", "min({n}, {n})", "max({n}, {n}, {n})", "clamp({n})", "clamp({n}, high={n})"),
    *("({n} if {c} else {n})", "({n} or {n})", "({n} and {n})", "int({c})", "min(math.inf, {n})"),
    *("len({l})", "{l}[0]", "{l}[-1]", "{l}[abs({n})]", "sum({i})", "sum({i}, {n})"),
    *("max({i}, default={n})", "min({i}, default={n})", "max({l})", "({n}, {n})[{c}]"),
    *("min({i}, key=lambda x: abs(x - u), default=7)", "max(({n}, {n}), ({n}, {n}))[1]"),
    *("bisect_left({l}, {n})", "bisect_right({l}, {n})", "bisect_right({l}, {n}, 1)"),
    *("next((x for x in {i} if x > v), -1)", "(lambda x: x + u)({n})", "(best or 0)"),
]
CONDITIONS = [
    *("({n} < {n})", "({n} >= {n})", "({n} == {n})", "({n} != {n})", "({n} <= {n} < {n})"),
    *("({c} and {c})", "({c} or {c})", "(not {c})", "(not {l})", "(best is None)"),
    *("({n} in {l})", "any(x > u for x in {i})", "all({i})", "(({n}, {n}) < ({n}, {n}))"),
    "({l} == {l})",
]
LISTS = [
    *("{l}[1:]", "{l}[:-1]", "{l}[{n}:{n}]", "{l}[::-1]", "{l}[{n}::2]", "{l}[{n}:{n}:-1]"),
    *("list({i})", "[{n}, {n}]", "[{n}, *{i}]", "({l} + {l})", "([{n}] * {n})"),
    *("[x + u for x in {i}]", "[x for x in {i} if x != v]", "[y for x in {l} for y in range(x)]"),
    "[sum(row) for row in [[x * y for x in {l}] for y in b]]",
]
ITERABLES = [
    *("{l}", "{l}", "range(clamp({n}))", "range(clamp({n}), 4)", "range(3, clamp({n}), -1)"),
    *("range(clamp({n}), 6, 2)", "reversed({l})", "accumulate({i})", "rising({i})"),
    *("accumulate({i}, initial={n})", "chain({i}, {i})", "map(clamp, {i})", "({n}, {n})"),
    *("(x - y for x, y in zip({i}, {l}))", "(y - x for x, y in pairwise({i}))"),
    *("(k * x for k, x in enumerate({i}, {n}))", "(x + v for x in {i})", "filter(abs, {i})"),
]
SIMPLE = [
    *("u = {n}", "v += {n}", "u -= {n}", "u, v = v, {n}", "u = v = {n}", "best = {n}"),
    *("made.append({n})", "made[-1] += {n}", "made[0] = {n}", "u = push(made, {n}) + made[-1]"),
    *("made += a[:1]", "w = {n}", "v += w"),
    "kept = {l}\nu += 1\nmade.append(u)\nv += sum(kept)",
    "lazy = (x + u for x in a)\nu += 1\nv += sum(lazy)",
    "own = [x for x in a]\nown.append({n})\nv += max(own)",
]
COMPOUND = [
    *("if {c}:\n{b}", "if {c}:\n{b}\nelse:\n{b}", "if {c}:\n    return {n}, 0, 0, 0"),
    *("for w in {i}:\n{B}", "for w in {i}:\n{B}\nelse:\n{b}", "for k, w in enumerate({l}):\n{B}"),
    "turns{d} = 0\nwhile turns{d} < 3 and {c}:\n    turns{d} += 1\n{B}",
]
LEAVING = ["if {c}:\n    break", "if {c}:\n    continue"]
LEAVES = {
    "n": ["u", "v", "0", "1", "2", "-1", "len(a)", "a[0]", "b[-1]", "LIMIT"],
    "c": ["(u < v)", "(a[0] > 0)", "(b[-1] == u)"],
    "l": ["a", "b", "made"],
    "i": ["a", "b", "range(len(a))"],
}
GRAMMAR = {"n": NUMBERS, "c": CONDITIONS, "l": LISTS, "i": ITERABLES}


def random_program(seed):
    random = Random(seed)

    def expanded(template, depth, nesting=0, in_loop=False):
        first, *rest = template.split("{")
        parts = (part(piece[0], depth, nesting, in_loop) + piece[2:] for piece in rest)
        return first + "".join(parts)

    def part(kind, depth, nesting, in_loop):
        if kind == "d":
            return str(nesting)
        if kind in "bB":
            return indent(block(nesting + 1, in_loop or kind == "B"), "    ")
        if depth == 0 or random.random() < 0.3:
            return random.choice(LEAVES[kind])
        return expanded(random.choice(GRAMMAR[kind]), depth - 1)

    def block(nesting, in_loop):
        choices = SIMPLE + COMPOUND * 2 * (nesting < 2) + LEAVING * 2 * in_loop
        chosen = random.choices(choices, k=random.randint(1, 2))
        return "\n".join(expanded(each, 2, nesting, in_loop) for each in chosen)

    return HEADER + indent(f"{block(0, False)}\nreturn u, v, made[-1], len(made)\n", "    ")
