"""The source of loaded code, and what its names refer to. Nothing else reads source.

A file can change after it is imported, so a function's source counts only if it still compiles to
the code that runs. The syntax trees are shared: copy one before changing it.
"""

import ast
import builtins
import dis
import inspect
import linecache
import sys
import textwrap
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from types import CodeType, FunctionType
from typing import Any

from roughcut_spec.definitions import definition as marked

Definition = FunctionType | type
FunctionSyntax = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda

_MARKED = marked(len).__code__
_MARKED_AT = _MARKED.co_freevars.index("function")

MISSING = object()
"""What a name with no value refers to."""


class NoSourceError(Exception):
    """The code came from no file, or its file has changed since."""


class SourceFile:
    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        self.tree = ast.parse(text)
        self.codes = list(nested(compile(self.tree, "", "exec", dont_inherit=True)))

    @cached_property
    def definitions(self) -> list[FunctionSyntax | ast.ClassDef]:
        """Outer ones come before inner ones."""
        nodes = ast.walk(self.tree)
        return [node for node in nodes if isinstance(node, FunctionSyntax | ast.ClassDef)]


@dataclass(frozen=True)
class Source:
    syntax: FunctionSyntax | ast.ClassDef  # Its line numbers are those of the file.
    file: SourceFile

    @property
    def text(self) -> str:
        """Its whole lines, with any decorators."""
        lines = self.file.lines[_first_line(self.syntax) - 1 : self.syntax.end_lineno]
        return textwrap.dedent("\n".join(lines)) + "\n"


def undecorated(function: Any) -> Any:
    """What the spec's `definition` marks. Any other wrapper may do more than call it."""
    is_marked = type(function) is FunctionType and function.__code__ is _MARKED
    return function.__closure__[_MARKED_AT].cell_contents if is_marked else function


def own_parameters(function: Any) -> list[inspect.Parameter]:
    """Those of the code that runs, and not of what it wraps. If unknown, they are `*` and `**`."""
    if not hasattr(function, "__signature__"):
        with suppress(ValueError):  # Some compiled functions publish none.
            found = inspect.signature(undecorated(function), follow_wrapped=False)
            return list(found.parameters.values())
    return own_parameters(lambda *_, **__: None)


def source_of(definition: Callable[..., Any] | CodeType) -> Source:
    if isinstance(definition, type):
        file = _file(inspect.getfile(definition))
        classes = [node for node in file.definitions if isinstance(node, ast.ClassDef)]
        named = [node for node in classes if node.name == definition.__name__]
        if len(named) != 1:
            raise NoSourceError(f"the source of `{definition.__name__}` cannot be found")
        return Source(named[0], file)
    # By its code, since a wrapper may pass itself off as the function that it wraps.
    code = definition if isinstance(definition, CodeType) else undecorated(definition).__code__
    file = file_behind(code)
    *outer, own = (node for node in file.definitions if _is_syntax_of(code, node))
    if outer and all(column is None for *_, column in code.co_positions()):
        raise NoSourceError("Python kept no columns, which tell the lambdas of one line apart")
    return Source(own, file)


def file_behind(code: CodeType) -> SourceFile:
    with suppress(SyntaxError):
        if code in (file := _file(code.co_filename)).codes:
            return file
    raise NoSourceError(f"`{code.co_name}` differs from its source, or has none")


def _file(name: str) -> SourceFile:
    linecache.checkcache(name)
    return _parsed("".join(linecache.getlines(name)))


_parsed = cache(SourceFile)


def _first_line(node: FunctionSyntax | ast.ClassDef) -> int:
    return min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])


def _is_syntax_of(code: CodeType, node: FunctionSyntax | ast.ClassDef) -> bool:
    if _first_line(node) != code.co_firstlineno:
        return False
    if not isinstance(node, ast.Lambda):
        return node.name == code.co_name
    # Several may start on one line. The code's own holds each of its instructions.
    start = node.body.lineno, node.body.col_offset
    end = node.body.end_lineno or 0, node.body.end_col_offset or 0
    return code.co_name == "<lambda>" and all(
        start <= (line, left) and (last, right) <= end
        for line, last, left, right in code.co_positions()
        if line and last and left is not None and right
    )


def nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


@cache
def global_reads(code: CodeType) -> tuple[tuple[int, str], ...]:
    """Each name that the code, or code inside it, reads from its module, with the line."""
    return tuple(
        ((each.positions and each.positions.lineno) or inner.co_firstlineno, each.argval)
        for inner in nested(code)
        for each in dis.get_instructions(inner)
        if each.opname in ("LOAD_GLOBAL", "LOAD_NAME")
    )


def module_of(definition: Definition) -> str:
    """Where it was written. `functools.wraps` gives a wrapper the `__module__` of another."""
    if isinstance(definition, type):
        return str(definition.__module__)
    return str(getattr(undecorated(definition), "__globals__", {}).get("__name__"))


def captured(function: FunctionType) -> dict[str, Any]:
    """What the function takes from the functions around it."""
    values = dict.fromkeys(function.__code__.co_freevars, MISSING)
    for name, cell in zip(values, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # The cell is still empty.
            values[name] = cell.cell_contents
    return values


def globals_of(definition: Definition) -> dict[str, Any]:
    """The present value of each name that the definition reads from its module or the builtins."""
    if isinstance(definition, type):
        code = compile(source_of(definition).text, "", "exec", dont_inherit=True)
        module, built_in = vars(sys.modules[definition.__module__]), vars(builtins)
    else:
        code, module = definition.__code__, definition.__globals__
        built_in = getattr(definition, "__builtins__", {})
    return {name: module.get(name, built_in.get(name, MISSING)) for _, name in global_reads(code)}


def scope_of(definition: Definition) -> dict[str, Any]:
    """The names from outside that the definition reads, so that no local variable is among them."""
    definition = undecorated(definition)
    return globals_of(definition) | ({} if isinstance(definition, type) else captured(definition))
