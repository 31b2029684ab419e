"""The small faults that can be put into one node of syntax."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from itertools import combinations

Change = tuple[str, ast.AST]  # The operator's name, and what replaces the node.
ParameterTypes = Mapping[str, Sequence[str]]

OTHER_OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.FloorDiv: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
OPPOSITES = [
    ("min", "max"),
    ("all", "any"),
    ("lower", "upper"),
    ("start", "end"),
    ("cuts", "segment_of"),
    ("precision", "recall"),
    ("true_positives", "true_negatives"),
    ("false_positives", "false_negatives"),
    ("certainly_correct", "possibly_correct"),
    ("relaxed_precision", "quotient_precision"),
    ("lower_precision", "upper_precision"),
    ("both_lower_precision", "both_upper_precision"),
]
OTHER_WORD = {**dict(OPPOSITES), **{b: a for a, b in OPPOSITES}}
OTHER_WORD |= {"sum": "max"}

# Like `+`, these take their operands in any order. Or else they take two of different types.
NOT_SWAPPED = {"min", "max", "next", "isinstance", "getattr", "cast", "map"}
# How many of a call's first arguments say how far something ranges.
SIZES = {"range": 1, "Subset.where": 1, "sequences": 2}

# An id is a hash of the changed statement, so writing these otherwise would rename mutants.
MINUS_ONE = ast.BinOp(ast.Constant(0), ast.Sub(), ast.Constant(1))
NO_STATEMENT = ast.Expr(ast.Constant("dropped"))


def changes(node: ast.AST, types: ParameterTypes, *, returns: str) -> Iterator[Change]:
    """Every fault for this node, in a function that is annotated to return `returns`."""
    for name, replacements in {
        "operator": _other_operators(node),
        "word": _other_words(node),
        "bound": _moved_bounds(node),
        "swap": _swapped(node, types),
        "drop": _dropped(node),
        "result": _other_results(node, returns),
    }.items():
        yield from ((name, replacement) for replacement in replacements)


def _other_operators(node):
    match node:
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.BoolOp(op=op):
            yield from (_with(node, op=other()) for other in OTHER_OPERATORS.get(type(op), ()))
        case ast.Compare(ops=ops):
            for place, op in enumerate(ops):
                for other in OTHER_OPERATORS[type(op)]:
                    yield _with(node, ops=_put(ops, place, other()))


def _other_words(node):
    match node:
        case ast.Call(ast.Name(name)) if name in OTHER_WORD:
            yield _with(node, func=ast.Name(OTHER_WORD[name]))
        case ast.Attribute(_, name, ast.Load()) if name in OTHER_WORD:
            yield _with(node, attr=OTHER_WORD[name])
        case ast.Dict(_, values):
            for place, value in enumerate(values):
                if isinstance(value, ast.Name) and value.id in OTHER_WORD:
                    yield _with(node, values=_put(values, place, ast.Name(OTHER_WORD[value.id])))
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)


def _moved_bounds(node):
    match node:
        case ast.Constant(value) if type(value) is int:
            yield ast.Constant(value + 1)
            yield ast.Constant(value - 1) if value else MINUS_ONE
        case ast.Call(function, arguments):
            for place in range(SIZES.get(ast.unparse(function), 0)):
                for moved in _off_by_one(arguments[place]):
                    yield _with(node, args=_put(arguments, place, moved))
        case ast.Slice():
            for end in ("lower", "upper"):
                yield from (_with(node, **{end: at}) for at in _off_by_one(getattr(node, end)))
        case ast.Subscript(_, index) if not isinstance(index, ast.Slice):
            yield from (_with(node, slice=moved) for moved in _off_by_one(index))


def _off_by_one(number):
    match number:
        case None | ast.Constant() | ast.BinOp(_, ast.Add() | ast.Sub(), ast.Constant()):
            return []  # Moving the constant makes the same two mutants.
    return [ast.BinOp(number, op, ast.Constant(1)) for op in (ast.Add(), ast.Sub())]


def _swapped(node, types):
    match node:
        case ast.BinOp(left, ast.Sub() | ast.FloorDiv(), right):
            yield _with(node, left=right, right=left)
        case ast.IfExp(_, then, otherwise):
            yield _with(node, body=otherwise, orelse=then)
        case ast.Call(ast.Name(name) | ast.Attribute(_, name), given) if name not in NOT_SWAPPED:
            # Arguments of different types would only crash, which says nothing about the claims.
            declared = dict(enumerate(types.get(name, ())))
            for i, j in combinations(range(len(given)), 2):
                if declared.get(i) == declared.get(j):
                    yield _with(node, args=_put(_put(given, i, given[j]), j, given[i]))


def _dropped(node):
    match node:
        case ast.UnaryOp(_, operand) | ast.Call(ast.Name("abs"), [operand]):
            yield operand
        case ast.comprehension(ifs=conditions):
            yield from (_with(node, ifs=_put(conditions, i)) for i in range(len(conditions)))
        case ast.BoolOp(_, conditions):
            for place in range(len(conditions)):
                rest = _put(conditions, place)
                yield _with(node, values=rest) if rest[1:] else rest[0]
        case ast.BinOp(left, _, right):
            if not isinstance(right, ast.Constant):
                yield left
            if not isinstance(right, ast.Constant) or right.value != 1:
                yield right
        case ast.If(body=body) | ast.For(body=body) | ast.While(body=body):
            for place, statement in enumerate(body):
                # Without the assignment that creates a variable, the code would only crash.
                if isinstance(node, ast.If) or not isinstance(statement, ast.Assign):
                    yield _with(node, body=_put(body, place, NO_STATEMENT))


def _other_results(node, returns):
    match node, returns:
        case ast.Return(value), "int":
            yield from (ast.Return(moved) for moved in _off_by_one(value))
        case ast.Return(value), "bool":
            yield ast.Return(ast.UnaryOp(ast.Not(), value))


def _with(node, **fields):
    changed = copy(node)
    vars(changed).update(fields)
    return changed


def _put(entries, place, *new):
    return [*entries[:place], *new, *entries[place + 1 :]]
