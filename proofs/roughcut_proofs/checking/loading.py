"""Finding the function that `FILE.py:FUNC` or `module:FUNC` names."""

import sys
import traceback
from collections.abc import Callable
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from itertools import takewhile
from pathlib import Path
from types import ModuleType
from typing import Any

from roughcut import InputError


def load_function(address: str) -> Callable[..., Any]:
    place, _, name = address.rpartition(":")
    if not place or not all(part.isidentifier() for part in name.split(".")):
        raise InputError(f"{address!r} must have the form FILE.py:FUNCTION or module:FUNCTION")
    found: Any = load_module(place)
    for part in name.split("."):
        if not hasattr(found, part):
            known = [each for each in dir(found) if not each.startswith("__")]
            nearest = "".join(
                f"; did you mean {each}?" for each in get_close_matches(part, known, 1)
            )
            raise InputError(f"{place} has no function {name}{nearest}")
        found = getattr(found, part)
    if not callable(found):
        raise InputError(f"{address} is of type {type(found).__name__}, not a function")
    function: Callable[..., Any] = found
    return function


def load_module(place: str) -> ModuleType:
    is_file = place.endswith(".py")
    if is_file and not Path(place).is_file():
        raise InputError(f"{place}: no such file")
    try:
        if is_file:
            path = Path(place).resolve()
            return _executed(path, path.read_bytes())
        sys.path.insert(0, str(Path.cwd()))
        return import_module(place)
    except (Exception, SystemExit) as error:
        lines = [
            f.lineno for f in traceback.extract_tb(error.__traceback__) if f.name == "<module>"
        ]
        where = f", line {lines[0]}" if lines else ""
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        raise InputError(f"{place}{where}: importing it failed with {cause}") from None


@cache
def _executed(path: Path, source: bytes) -> ModuleType:
    """Compile from source: cached bytecode can miss an edit made within the same second."""
    package = [folder.name for folder in takewhile(_is_package, path.parents)][::-1]
    name = ".".join([*package, path.stem])
    module = ModuleType(name if name not in sys.modules else f"{name}_{len(sys.modules)}")
    module.__file__, module.__package__ = str(path), ".".join(package)
    sys.modules[module.__name__] = module
    sys.path.insert(0, str(path.parents[len(package)]))
    exec(compile(source, str(path), "exec", dont_inherit=True), vars(module))
    return module


def _is_package(folder: Path) -> bool:
    return (folder / "__init__.py").is_file()
