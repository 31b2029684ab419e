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
from .trees import Tree

_distributions = cache(packages_distributions)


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


def description(function: Any, name: str) -> Phrase:
    if is_ours(function):
        words = " ".join((inspect.getdoc(function) or "").split("\n\n")[0].split())
        summary = f' ("{words.split(". ")[0].rstrip(".")}")' * bool(words)
        return inline(Tree("name", value=str(name))), f" is as roughcut defines it{summary}"
    opening, called = f"`{name}` is the Python function", getattr(function, "__name__", name)
    library, module = library_of(function), str(getattr(function, "__module__", ""))
    module = module.lstrip("_") if module in sys.stdlib_module_names else module
    is_packaged = library or module.partition(".")[0] in ("roughcut", *sys.stdlib_module_names)
    if is_packaged or not isinstance(function, FunctionType):
        return (f"{opening} `{module}.{called}`" + f" of {library}" * bool(library),)
    libraries = libraries_under(function)
    which = "of that name" if called == name else f"`{called}`"
    file = Path(inspect.getfile(function)).name
    return (f"{opening} {which} in `{file}`" + f", which uses {libraries}" * bool(libraries),)
