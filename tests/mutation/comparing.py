"""Comparing a mutated definition with the original, as a claim that the two always agree.

This runs in a process that imports the unmutated copy.
"""

import ast
import inspect
import linecache
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from mutants import SWEEPS, Mutant, module_of

# A step is compared through the definitions that use it.
CALLERS = {
    "boundaries.boundary_matchings": ["matched_boundaries"],
    "boundaries.pairs_boundaries": ["matched_boundaries"],
    "windows._wrong_windows": ["pk_errors", "window_diff_errors"],
    "algorithms.algorithm_2_on": ["algorithm_2"],
    "ordered.ordered_step": ["minerrc_ordered", "minerrc_k"],
    "ordered.relaxed_step": ["minerrc_k"],
}


@dataclass(frozen=True)
class Comparison:
    agrees: bool
    description: str


def compare(mutant: Mutant, root: Path) -> Comparison:
    from roughcut_proofs.verifier.cases import survey

    is_plain_only = mutant.file in SWEEPS  # The solver meets them only in their own claims.
    if not mutant.changed_definition.startswith(("def ", "@")):
        return Comparison(False, "Not compared with the original: it is not a function")
    scopes = []
    for original, mutated in _versions(mutant, root):
        try:
            agreement = _agreement(original, mutated)
        except TypeError as error:
            return Comparison(False, f"Not compared with the original: {error}")
        try:
            small = survey(agreement, agreement.bounds.enumerated)
        except Exception as error:
            return Comparison(False, f"Comparing it with the original raises {error!r}")
        result = None if small.counterexample or is_plain_only else _solve(agreement)
        if case := small.counterexample or (result and result.counterexample):
            return Comparison(False, f"Differs from the original on {case}")
        if not small.cases:
            return Comparison(False, "Not compared with the original: no input was found")
        limit = agreement.bounds.enumerated
        sizes = " and ".join(dimension.amount(limit) for dimension in agreement.dimensions)
        scope = f"on {small.cases} enumerated inputs of up to {sizes}"
        if result:
            scope += f"; by the solver, {result.scope.description}"
        scopes.append(f"Agrees with the original {original.__name__} {scope}")
    return Comparison(True, ". ".join(scopes))


def _solve(agreement):
    """A proof in one step, or else a bounded search; None if the solver can do neither."""
    from roughcut_proofs.deciding import decide
    from roughcut_proofs.verifier.claim import Verdict

    for argument in (lambda proof, **_: proof.show("both mean the same", proof.goal), None):
        agreement.argument = argument
        result = decide(agreement)
        if result.verdict in (Verdict.PROVED, Verdict.BOUNDED, Verdict.REFUTED):
            return result
    return None


def _versions(mutant, root):
    """The original and the mutated function, side by side and sharing the same classes."""
    module, tree = import_module(module_of(mutant.file)), ast.parse(mutant.source(root))
    _, *owner, name = mutant.definition.split(".")
    body = [node for node in tree.body if not isinstance(node, ast.ClassDef)]
    if owner:
        (method,) = ast.parse(mutant.changed_definition).body
        method.decorator_list = []
        body.append(method)
    mutated = vars(module).copy()
    source, file = ast.unparse(ast.Module(body, [])), f"<mutant {mutant.id}>"
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    exec(compile(source, file, "exec"), mutated)
    originals = vars(getattr(module, *owner) if owner else module)
    for each in CALLERS.get(mutant.definition, [name]):
        original = originals[each]
        for wrapped in ("fget", "func", "__func__"):  # A property, or a static method.
            original = getattr(original, wrapped, original)
        yield inspect.unwrap(original), mutated[each]


def _agreement(original, mutated):
    from observations import observation_of

    from roughcut_proofs.tactics.declaring import claim
    from roughcut_proofs.verifier.claim import Bounds
    from roughcut_proofs.verifier.statements import witness

    observe = observation_of(original)

    def text(**values):
        witness("there is an input", True)
        return observe(original, **values) == observe(mutated, **values)

    _, *parameters = inspect.signature(observe).parameters.values()
    text.__signature__ = inspect.Signature(parameters)
    # The largest sizes that take no more than a few seconds.
    dimensions = {dimension.key for dimension in claim("probe")(text).dimensions}
    names = {*original.__annotations__, *(parameter.name for parameter in parameters)}
    if dimensions & {"items", "reference_spans"}:
        bounds = Bounds(enumerated=2, searched=3)
    elif len(dimensions) > 1 or len(parameters) > 3 or names & {"partners", "marks"}:
        bounds = Bounds(enumerated=3, searched=3, segments=3)
    elif dimensions == {"tokens"} and "labels" not in names:
        bounds = Bounds(enumerated=5, searched=5, segments=5)
    else:
        bounds = Bounds(enumerated=4, searched=4)
    return claim("mutant-agrees", bounds=bounds)(text)
