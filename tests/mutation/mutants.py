"""What is mutated, and the name and source of each mutant."""

import ast
import hashlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from operators import changes

SPEC = Path("spec/roughcut_spec")
SWEEPS = (
    Path("impl/roughcut/sweeps.py"),
    Path("impl/roughcut/measures/span_sweeps.py"),
    Path("impl/roughcut/measures/rough_sweeps.py"),
)

# `tags` only hands strings to the definitions in `spans`, and no claim of the catalogue calls it.
NOT_MUTATED = "__init__", "definitions", "tags"
# These print a value or refuse bad plain input, so they give no measure its meaning.
NOT_DEFINITIONS = {
    "_fault",
    *("__repr__", "__bool__"),
    *("_checked_cuts", "require_integers", "require_same_sentence", "note"),
    "_is_integer",
}
# These only let a user's function take a segmentation for a list of cuts, or a subset for a set.
CONVENIENCES = {
    *(f"segmentation.Segmentation.{name}" for name in ("index", "count", "copy", "__getitem__")),
    *(f"segmentation.Segmentation.__{name}__" for name in ("len", "iter", "add", "radd")),
    *("segmentation.Segment.__iter__", "sets.Subset.__contains__", "sets.Subset.__len__"),
}


@dataclass(frozen=True)
class Mutant:
    id: str
    file: Path  # Relative to the root.
    definition: str  # The function, method or table, such as "sets.Subset.size".
    line: int
    before: str
    after: str
    changed_definition: str

    def source(self, root: Path) -> str:
        """The whole mutated module, with the words imported that only the mutant uses."""
        tree = ast.parse((root / self.file).read_text(encoding="utf-8"))
        (changed,) = ast.parse(self.changed_definition).body
        with _replaced(tree, definitions(self.file, tree)[self.definition], changed):
            text = ast.unparse(tree)
        known = {getattr(node, "name", "") for node in ast.walk(tree)}
        used = {node.id for node in ast.walk(changed) if isinstance(node, ast.Name)}
        homes = _homes(root) if self.file not in SWEEPS else {}
        imports = (f"from {homes[word]} import {word}" for word in (used - known) & set(homes))
        return "\n".join([text, *sorted(imports), ""])


def module_of(file: Path) -> str:
    return ".".join(file.with_suffix("").parts[1:])


def files(root: Path) -> list[Path]:
    """The spec's modules, without the vocabulary in which they are written, and the sweeps."""
    modules = sorted(path.relative_to(root) for path in (root / SPEC).glob("*.py"))
    return [*(path for path in modules if path.stem not in NOT_MUTATED), *SWEEPS]


def definitions(file: Path, tree: ast.Module) -> dict[str, ast.stmt]:
    def within(prefix: str, body: list[ast.stmt]) -> Iterator[tuple[str, ast.stmt]]:
        for node in body:
            match node:
                case ast.ClassDef(name):
                    yield from within(f"{prefix}.{name}", node.body)
                case ast.FunctionDef(name) | ast.AnnAssign(ast.Name(name), _, ast.Dict()):
                    if name not in NOT_DEFINITIONS and f"{prefix}.{name}" not in CONVENIENCES:
                        yield f"{prefix}.{name}", node

    return dict(within(file.stem, tree.body))


def mutants(root: Path) -> list[Mutant]:
    types = _parameter_types(root)
    return [
        mutant
        for file in files(root)
        for name, node in definitions(file, ast.parse((root / file).read_bytes())).items()
        for mutant in _mutants_of(file, name, node, types)
    ]


def _mutants_of(file, name, definition, types) -> Iterator[Mutant]:
    original = ast.unparse(definition)
    seen, repeats = {original}, Counter()
    for node, line, returns in list(_sites(definition, definition.lineno, "")):
        for operator, replacement in changes(node, types, returns=returns):
            with _replaced(definition, node, replacement):
                changed = ast.unparse(definition)
            if changed in seen:
                continue
            seen.add(changed)
            # The name depends on the changed statement alone, as Python reads it, so neither
            # layout nor an edit elsewhere renames the mutant.
            before, after = _first_difference(original, changed)
            repeats[before, after] += 1
            digest = hashlib.sha256(f"{before}\n{after}\n{repeats[before, after]}".encode())
            id = f"{name}:{operator}:{digest.hexdigest()[:6]}"
            yield Mutant(id, file, name, line, before, after, changed)


def _sites(node, line, returns):
    """Each node that may be changed, with its line and its function's return annotation."""
    if _is_guard(node):
        return
    line = getattr(node, "lineno", line)
    match node:
        case ast.FunctionDef(args=parameters, body=body):
            returns = ast.unparse(node.returns) if node.returns else ""
            parts = [*parameters.defaults, *filter(None, parameters.kw_defaults), *body]
        case ast.AnnAssign(value=value):
            parts = [value]
        case _:
            yield node, line, returns
            parts = ast.iter_child_nodes(node)
    for part in parts:
        yield from _sites(part, line, returns)


def _is_guard(node):
    match node:
        case ast.If(body=body, orelse=otherwise):
            return all(map(_is_guard, [*body, *otherwise]))
        case ast.Assign(value=value) | ast.Expr(value):
            return any(getattr(inner, "id", "") in NOT_DEFINITIONS for inner in ast.walk(value))
    return isinstance(node, ast.Raise)


@contextmanager
def _replaced(tree, old, new):
    """Put one node in the place of another for a moment, which is far quicker than copying."""
    parent, field, value = next(
        (parent, field, value)
        for parent in ast.walk(tree)
        for field, value in ast.iter_fields(parent)
        if value is old or (isinstance(value, list) and old in value)
    )
    setattr(parent, field, new if value is old else [new if n is old else n for n in value])
    try:
        yield
    finally:
        setattr(parent, field, value)


def _first_difference(original: str, changed: str) -> tuple[str, str]:
    pairs = zip(original.splitlines(), changed.splitlines(), strict=False)
    return next((before.strip(), after.strip()) for before, after in pairs if before != after)


def _symbolic_modules(root: Path) -> list[Path]:
    """The definitions that claims speak of, and their vocabulary."""
    return sorted([*(root / SPEC).glob("*.py"), *(root / SPEC / "vocabulary").rglob("*.py")])


def _parameter_types(root: Path) -> dict[str, list[str]]:
    """The annotations of the parameters of each function and class in the spec, by name."""
    types = {}
    for path in _symbolic_modules(root):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.FunctionDef):
                declared = [each for each in node.args.args if each.annotation]
            elif isinstance(node, ast.ClassDef):
                constructors = [
                    each for each in node.body if getattr(each, "name", "") == "__init__"
                ]
                fields = [each for each in node.body if isinstance(each, ast.AnnAssign)]
                declared = constructors[0].args.args[1:] if constructors else fields
            else:
                continue
            annotations = [ast.unparse(each.annotation) for each in declared]
            types[node.name] = max(types.get(node.name, []), annotations, key=len)
    return types


@cache
def _homes(root: Path) -> dict[str, str]:
    """The module that defines each function of the spec or its vocabulary."""
    return {
        node.name: module_of(path.relative_to(root))
        for path in _symbolic_modules(root)
        for node in ast.parse(path.read_bytes()).body
        if isinstance(node, ast.FunctionDef)
    }
