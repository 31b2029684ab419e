"""Whose a function is, and what a reader is told of one that a statement only names."""

import inspect
import sys
from functools import cache
from importlib.metadata import packages_distributions, version
from pathlib import Path
from types import FunctionType
from typing import Any

from ...translator.source import module_of
from ..mentions import reached_from, referents
from .layout import inline
from .notation import Phrase
from .trees import Code, Tree

_distributions = cache(packages_distributions)
_NEED_NO_VERSION = "roughcut", "roughcut_spec", *sys.stdlib_module_names


def is_ours(function: Any) -> bool:
    ours = "roughcut_spec.", "roughcut_proofs."
    return isinstance(function, FunctionType) and module_of(function).startswith(ours)


def library_of(function: Any) -> str:
    """The name and version of the library that a function is from, if it is from one."""
    home = function.__name__ if inspect.ismodule(function) else getattr(function, "__module__", "")
    package = str(home).partition(".")[0]
    module = sys.modules.get(package)
    if module is None or package.startswith("roughcut") or package in sys.stdlib_module_names:
        return ""
    if "-packages" in str(getattr(module, "__file__", "")) and package in _distributions():
        return f"{_distributions()[package][0]} {version(_distributions()[package][0])}"
    return f"{package} {module.__version__}" if hasattr(module, "__version__") else ""


def libraries_under(function: Any) -> str:
    """The libraries that it reaches, each with what its author's own code names of it."""
    named: dict[str, list[str]] = {}
    for each in [function, *reached_from(function)]:
        for value in referents(each):
            names = named.setdefault(library_of(value), [])
            if isinstance(value, FunctionType | type) and not library_of(each):
                names.append(f"`{value.__name__}`")
    return " and ".join(
        ", ".join(dict.fromkeys(names)) + " of " * bool(names) + library
        for library, names in named.items()
        if library
    )


def address_of(function: Any) -> tuple[str, dict[str, Any]]:
    """The name by which a reader finds it, and the globals that have it, or else none.

    A closure, a partial or a bound method has the name of something else, or no name.
    """
    own = getattr(function, "__name__", "f").replace("<lambda>", "f")
    module = sys.modules.get(getattr(function, "__module__", ""))
    home = getattr(inspect.unwrap(function), "__globals__", getattr(module, "__dict__", {}))
    if home.get(own) is function:
        return own, home
    loaded = (vars(each) for each in [*sys.modules.values()] if inspect.ismodule(each))
    files = (each for each in [home, *loaded] if each.get("__file__"))
    found = ((name, each) for each in files for name, value in each.items() if value is function)
    return next(found, (own, {}))


def description(function: Any, name: str) -> Phrase:
    if is_ours(function):
        words = " ".join((inspect.getdoc(function) or "").split("\n\n")[0].split())
        summary = f' ("{words.split(". ")[0].rstrip(".")}")' * bool(words)
        return inline(Tree("name", value=str(name))), f" is as roughcut defines it{summary}"
    # In LaTeX, only mathematics has primes.
    symbol = inline(Tree("name", value=Code(name))) if name.endswith("′") else f"`{name}`"
    opening, (called, home) = " is the Python function", address_of(function)
    module, library = home.get("__name__", ""), library_of(function)
    module = module.lstrip("_") if module in sys.stdlib_module_names else module
    is_packaged = module.partition(".")[0] in _NEED_NO_VERSION
    if is_packaged or (library and module == function.__module__):
        return symbol, f"{opening} `{module}.{called}`" + f" of {library}" * bool(library)
    inner = inspect.unwrap(getattr(function, "func", getattr(function, "__func__", function)))
    libraries = libraries_under(inner) if isinstance(inner, FunctionType) else ""
    libraries = library_of(inner) or libraries
    which = "of that name" if called == name else f"`{called}`"
    file = home and Path(home.get("__file__") or inspect.getfile(inner)).name
    place = f"{which} in `{file}`" if file else "that was checked, which no file names"
    return symbol, f"{opening} {place}" + f", which uses {libraries}" * bool(libraries)
