"""Running a function inside a claim, which makes its obligations part of what is claimed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from types import FunctionType
from typing import Any

from roughcut_spec import Row, row_of
from roughcut_spec.vocabulary import all_of, for_all, is_symbolic, tabulate
from roughcut_spec.vocabulary.requirements import Requirement, note, noting, only_if

from ...kernel.formulas import ARROW, BOOL, INT
from ...kernel.terms import lift
from ..cases import DisagreementError
from ..statements import current_statement
from . import core
from .execution import execute
from .lowering import Lowering
from .runs import Obligation, Run
from .scopes import Scope
from .sequences import List, new_list
from .writing import (
    INTEGER,
    LABEL,
    Scalar,
    UnsupportedCodeError,
    Writer,
    fits_64_bits,
    new,
    scalars_in,
)

NUMBER, NUMBERS, PAIRS, LABELS = "an integer", "integers", "pairs of integers", "labels"


def run(function: Callable[..., Any], *arguments: Row[int] | int) -> Run:
    """Run a function as numba does: on separate arrays that it may write to, in 64 bits."""
    return _ran(function, *_read_in_full(arguments, ()), is_compiled=True)


def call(
    function: Callable[..., Any], *arguments: Row[Any], labels: Sequence[Row[Any]] = ()
) -> Run:
    """Run a function as Python does, on lists that it must leave alone. Lists of labels go last."""
    return _ran(function, *_read_in_full(arguments, labels), is_compiled=False)


def _read_in_full(
    numbers: Sequence[Any], labels: Sequence[Any]
) -> tuple[list[Any], tuple[str, ...], bool]:
    """The arguments, their types, and whether all are plain.

    The function gets lists, so an entry that has no value is an error even if it is not used.
    """
    arguments = [*numbers, *labels]
    with noting(None):
        types = *map(_type_of, numbers), *(LABELS for _ in labels)
        is_plain = _is_plain(arguments)
    requirements: list[Requirement] = []
    with noting(requirements):
        for given, kind in zip(arguments, types, strict=True):
            require = partial(_require_integers, kind, is_plain)
            row = row_of([given]) if kind == NUMBER else given
            tabulate(row.size, row.map(require).at)
    for each in requirements:
        if lift(each.condition) not in map(lift, each.guards):
            only_if(all_of(*each.guards), note, each.condition)
    return arguments, types, is_plain


def _require_integers(kind: str, is_plain: bool, entry: Any) -> int:
    """A string is read as a number, which is safe only where Python itself is then asked too."""
    parts = _parts(entry) if kind == PAIRS else (entry,)
    is_shaped = len(parts) == 1 + (kind == PAIRS)
    if not (is_shaped and all(is_plain if type(p) is str else _is_integer(p) for p in parts)):
        raise TypeError(
            f"code is given only lists of {NUMBERS}, of {PAIRS} or of {LABELS}, and single integers"
        )
    return 0


def _is_integer(value: Any) -> bool:
    return type(value) is int or (is_symbolic(value) and lift(value).sort == INT)


@dataclass(frozen=True, eq=False)
class Program:
    body: list[core.Statement]
    parameters: list[Any]
    inputs_fit: Any
    result: Any


def lowered(function: Callable[..., Any], types: tuple[str, ...], *, is_compiled: bool) -> Program:
    """The function in the core language, for arguments of these types."""
    if type(function) is not FunctionType:
        raise UnsupportedCodeError(
            f"{type(function).__name__} is outside the proved language: give a plain function, "
            "without its decorator"
        )
    code = Writer(new(BOOL) if is_compiled else False)
    code.place, code.text = f"line {function.__code__.co_firstlineno}", function.__name__
    lowering = Lowering(code, Scope(code, set(), {}, ""), object())
    lowering.file = function.__code__.co_filename

    def parameter(kind: str) -> Scalar | List:
        if kind == NUMBER:
            return Scalar(new())
        items = new_list(code, lowering.owner if is_compiled else None, size=new())
        columns = [Scalar(new(ARROW + INT), code.variable(INTEGER)) for _ in range(2)]
        code.assign(columns[0].kind, LABEL if kind == LABELS else INTEGER)
        code.sizes |= {lift(column.number): lift(items.size) for column in columns}
        items.columns = tuple(columns) if kind == PAIRS else columns[0]
        return items

    parameters = [parameter(kind) for kind in types]
    sizes = [code.kept(getattr(each, "size", 0)) for each in parameters]
    value = lowering.call(function, *parameters)
    for each, size in zip(parameters, sizes, strict=True):
        code.require(getattr(each, "size", 0) == size, "leaves its arguments' lengths alone")
    code.put(result := code.cell(value), value)
    for part in scalars_in(result):
        code.require(part.kind == INTEGER, "returns an integer")
    return Program(code.body, parameters, code.inputs_fit, result)


@lru_cache(maxsize=16)
def _lowered_for(
    function: Callable[..., Any], types: tuple[str, ...], is_compiled: bool, *state: object
) -> Program:
    return lowered(function, types, is_compiled=is_compiled)


@noting(None)  # The code's own obligations say when it has a value.
def _ran(
    function: Callable[..., Any],
    arguments: list[Any],
    types: tuple[str, ...],
    is_plain: bool,
    *,
    is_compiled: bool,
) -> Run:
    statement = current_statement()
    rows = [each for each in arguments if isinstance(each, Row)]
    sizes = sorted((0, 0, *(row.size for row in rows if not is_symbolic(row.size))))
    is_sized = not is_symbolic(*(row.size for row in rows))
    # The many plain cases share one reading of the source, since each is compared with Python.
    program = (
        _lowered_for(function, types, is_compiled, getattr(function, "__code__", None))
        if is_plain
        else lowered(function, types, is_compiled=is_compiled)
    )
    outcome = Run(program.body, _inputs(program, arguments))
    statement.runs.append(outcome)
    are_arrays = all_of(*(0 <= row.size for row in rows))
    outcome.checks.append(Obligation("no array has a negative size", are_arrays))
    # Rows of cuts, which start with a plain 0, make three pieces fewer than they have entries.
    are_cuts = is_sized and any(row.size and not is_symbolic(row[0]) for row in rows[:1])
    # With an unknown number, such as a window, a loop may pass each entry twice.
    rounds = max(sum(sizes[-2:]) - 3 * are_cuts, sizes[-1]) * (1 + is_symbolic(*arguments))
    end = execute(outcome, rounds if is_sized else None)
    outcome.result = _value(program.result, end)
    names = function.__code__.co_varnames
    for name, parameter, given in zip(names, program.parameters, arguments, strict=False):
        if is_compiled and isinstance(given, Row):
            left = end[lift(parameter.columns.number)] if end else given.at
            outcome.arrays[name] = tabulate(given.size, left)
    if is_plain:
        _compare_with_python(function, arguments, outcome)
    return outcome


def _is_plain(arguments: Sequence[Any]) -> bool:
    rows = [each for each in arguments if isinstance(each, Row)]
    entries = (part for row in rows for entry in row for part in _parts(entry))
    return not (is_symbolic(*arguments, *(row.size for row in rows)) or is_symbolic(*entries))


def _type_of(argument: Any) -> str:
    if not isinstance(argument, Row):
        return NUMBER
    has_entry = is_symbolic(argument.size) or argument.size > 0
    return PAIRS if has_entry and isinstance(argument.at(0), tuple) else NUMBERS


def _parts(entry: Any) -> tuple[Any, ...]:
    return entry if isinstance(entry, tuple) else (entry,)


def _inputs(program: Program, arguments: list[Any]) -> core.Values:
    values: core.Values = {}
    numbered: dict[str, int] = {}

    def column(row: Row[Any], place: int) -> Callable[[Any], Any]:
        def at(index: Any) -> Any:
            # Out of range, any value will do: an obligation is then false, or the way is not taken.
            if not is_symbolic(index, row.size) and not 0 <= index < row.size:
                return 0
            entry = _parts(row.at(index))[place]
            return numbered.setdefault(entry, len(numbered)) if isinstance(entry, str) else entry

        return at

    for parameter, given in zip(program.parameters, arguments, strict=True):
        if isinstance(parameter, Scalar):
            values[lift(parameter.number)] = given
            continue
        values[lift(parameter.size)] = given.size
        for place, each in enumerate(scalars_in(parameter.columns)):
            values[lift(each.number)] = column(given, place)
    if program.inputs_fit is not False:
        values[lift(program.inputs_fit)] = all_of(*map(_fits, arguments))
    return values


def _fits(argument: Any) -> Any:
    if isinstance(argument, Row):
        return all_of(fits_64_bits(argument.size), for_all(argument, fits_64_bits))
    return fits_64_bits(argument)


def _value(cell: Any, values: core.Values | None) -> Any:
    """After an error it is zeros, so that the claim can go on, and fail for that error."""
    if isinstance(cell, tuple):
        return tuple(_value(part, values) for part in cell)
    return 0 if values is None else values[lift(cell.number)]


def _compare_with_python(function: Callable[..., Any], arguments: list[Any], outcome: Run) -> None:
    """On plain values the function itself is called too, and must do what it was read to."""
    if all(obligation.condition for obligation in outcome.obligations):
        given = [list(each) if isinstance(each, Row) else each for each in arguments]
        returned, names = function(*given), function.__code__.co_varnames
        left = dict(zip(names, given, strict=False))
        if returned != outcome.result or any(left[n] != list(a) for n, a in outcome.arrays.items()):
            raise DisagreementError(f"{function.__name__} does not do what its source was read to")
