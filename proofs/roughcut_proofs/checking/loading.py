"""Finding the function that `FILE.py:FUNC` or `module:FUNC` names, and naming it back."""

import inspect
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from roughcut import InputError

_loaded: dict[int, tuple[object, ModuleType, str]] = {}
"""Where each function was found: a lambda, a partial or a wrapper does not know its own name."""


def name_of(function: Callable[..., Any]) -> str:
    """What a verdict calls it."""
    return "wrapper of " * has_borrowed_name(function) + bare_name(function)


def has_borrowed_name(function: Callable[..., Any]) -> bool:
    """Whether it has the name of a function that it wraps, and cannot be found by that name."""
    is_wrapper = hasattr(function, "__wrapped__") and id(function) not in _loaded
    found = getattr(inspect.getmodule(function), bare_name(function), None)
    return is_wrapper and found is not function


def bare_name(function: Callable[..., Any]) -> str:
    if id(function) in _loaded:
        return _loaded[id(function)][2]
    return getattr(function, "__name__", type(function).__name__)


def import_path(function: Callable[..., Any]) -> tuple[str, str]:
    """The module that one would import the function from, and its name there."""
    own = function, inspect.getmodule(function), getattr(function, "__qualname__", "<callable>")
    _, module, name = _loaded.get(id(function), own)
    path = getattr(module, "__file__", None)
    if module is None or path is None:
        return str(getattr(function, "__module__", "")), name
    stem = Path(path).stem
    return ".".join(filter(None, [module.__package__, stem * (stem != "__init__")])), name


def load_functions(*addresses: str) -> list[Callable[..., Any]]:
    """Load functions that will be compared, and so must not silently share a module.

    Each file gets its own neighbours while it is imported. Afterwards, a name that both folders
    have can no longer be imported, since it would be one module for both.
    """
    functions = [load_function(address) for address in addresses]
    files = [getattr(_loaded[id(function)][1], "__file__", None) for function in functions]
    roots = {_root(Path(file).resolve()) for file in files if file}
    if len(roots) > 1:
        shared = set.intersection(*map(_modules_in, roots)) - set(_OURS)
        for name in {*shared, *sys.modules}:
            if name.partition(".")[0] in shared:
                sys.modules.pop(name, None)
        sys.meta_path.insert(0, _Ambiguous(shared))
    return functions


_OURS = "roughcut", "roughcut_spec", "roughcut_proofs"


class _Ambiguous:
    def __init__(self, names: set[str]) -> None:
        self.names = names

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name in self.names:
            raise InputError(f"both folders have a module {name}; import it at the top of the file")


def load_function(address: str) -> Callable[..., Any]:
    place, _, name = address.rpartition(":")
    if not place or not all(part.isidentifier() for part in name.split(".")):
        raise InputError(f"{address!r} must have the form FILE.py:FUNCTION or module:FUNCTION")
    module = load_module(place)
    found: Any = module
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
    _loaded.setdefault(id(function), (function, module, name))
    return function


def load_module(place: str) -> ModuleType:
    is_file = place.endswith(".py") or Path(place).name != place
    if is_file and not Path(place).is_file():
        raise InputError(f"{place}: no such file")
    try:
        if is_file:
            path = Path(place).resolve()
            return _executed(path, path.read_bytes())
        with _importing_from(Path.cwd()):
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
    package = path.parent.relative_to(_root(path)).parts
    with _importing_from(_root(path)):
        if package:
            import_module(".".join(package))
        name = ".".join([*package, path.stem])
        module = ModuleType(name if name not in sys.modules else f"{name}_{len(sys.modules)}")
        module.__file__, module.__package__ = str(path), ".".join(package)
        sys.modules[module.__name__] = module
        exec(compile(source, str(path), "exec", dont_inherit=True), vars(module))
    return module


def _root(path: Path) -> Path:
    """The folder from which the file is imported: the first above it that is no package."""
    return next(folder for folder in path.parents if not (folder / "__init__.py").is_file())


def _modules_in(root: Path) -> set[str]:
    names = {path.stem for path in root.glob("*.py")} | {p.parent.name for p in root.glob("*/*.py")}
    return names - {*sys.stdlib_module_names, "__main__"}


def _has_twin(module: ModuleType, place: Path) -> bool:
    """Whether another file than the module's own could be imported from this place."""
    own = getattr(module, "__file__", None)
    files = (file for file in (place / "__init__.py", place.with_suffix(".py")) if file.is_file())
    return bool(own) and any(file.resolve() != Path(str(own)).resolve() for file in files)


@contextmanager
def _importing_from(root: Path) -> Iterator[None]:
    """Let the folder's modules be imported, even if others of the same names are loaded."""
    offered = _modules_in(root)
    namesakes = {
        name.partition(".")[0]
        for name, module in list(sys.modules.items())
        if name.partition(".")[0] in offered and _has_twin(module, root.joinpath(*name.split(".")))
    }

    def taken_out() -> dict[str, ModuleType]:
        names = [name for name in list(sys.modules) if name.partition(".")[0] in namesakes]
        return {name: sys.modules.pop(name) for name in names}

    hidden = taken_out()
    sys.path.insert(0, str(root))
    try:
        yield
    finally:
        taken_out()
        sys.modules.update(hidden)
