"""Running one of the proved functions inside a claim."""

import ast
from collections.abc import Callable
from contextlib import suppress
from types import FunctionType

from roughcut_spec import Row
from roughcut_spec.vocabulary import is_symbolic
from roughcut_spec.vocabulary.requirements import noting

from ..cases import DisagreementError
from ..source import NoSourceError, source_of
from ..statements import current_statement
from .execution import Loop, Run, UnsupportedCodeError, execute


def run(function: Callable[..., int], loop: Loop, *arguments: Row[int]) -> Run:
    """Execute a function's source on separate arrays, and make its obligations part of the claim.

    On plain values the function itself is called as well, and must do what its source was read to.
    """
    source = _syntax(function)
    arrays = dict(zip((parameter.arg for parameter in source.args.args), arguments, strict=True))
    with noting(None):  # The code's own obligations say when it has a value.
        outcome = execute(source, loop, arrays)
    current_statement().runs.append(outcome)
    is_plain = not any(is_symbolic(row.size) or is_symbolic(*row) for row in arguments)
    if is_plain and all(obligation.condition for obligation in outcome.obligations):
        lists = [list(row) for row in arguments]
        modelled = outcome.result, [list(outcome.arrays[name]) for name in arrays]
        if (function(*lists), lists) != modelled:
            raise DisagreementError(f"{function.__name__} does not do what its source was read to")
    return outcome


def _syntax(function: Callable[..., int]) -> ast.FunctionDef:
    """The syntax of an undecorated top-level function with ordinary parameters."""
    if type(function) is not FunctionType or "len" in (
        *function.__globals__,
        *function.__code__.co_varnames,
    ):
        raise UnsupportedCodeError(f"{function!r} must be a plain function that uses Python's len")
    with suppress(NoSourceError):
        source = source_of(function)
        match source.syntax:
            case ast.FunctionDef(_, ast.arguments([], _, None, [], _, None), _, []) as syntax:
                if syntax in source.file.tree.body:
                    return syntax
    raise UnsupportedCodeError(
        f"{function.__name__} must be undecorated, at the top level of its file, with ordinary "
        "parameters, and unchanged since it was imported"
    )
