"""Each modelled construct, function and method against CPython, errors included."""

import ast
import inspect
import itertools
from random import Random

import pytest
import sample_module
from conformance_cases import CASES, CORNERS
from differential import examine, program_of

from roughcut_proofs.translator import containers
from roughcut_proofs.translator.attributes import _OF_LISTS, _OF_SEQUENCES
from roughcut_proofs.translator.library import MODELS, WRITTEN
from roughcut_proofs.translator.words import WORDS

NODES = [node for case in CASES for node in ast.walk(ast.parse(case))]


@pytest.mark.parametrize("case", CASES)
def test_the_formulas_give_what_python_does(case):
    seen = examine(program_of(case), Random(case), instances=6)
    # Every other reading leaves some Python to this one.
    outcomes = {outcome for reading, outcome in seen if reading == "wrapping"}
    assert outcomes <= {"same value", "error foreseen"}


@pytest.mark.parametrize("case", CORNERS)
def test_a_corner_of_python_is_read_rightly_or_refused(case):
    assert examine(program_of(case), Random(case), instances=6)


def named(node):
    """What a name, or a chain of dots, refers to outside a program."""
    if isinstance(node, ast.Attribute):
        return getattr(named(node.value), node.attr, None)
    return (__builtins__ | vars(sample_module)).get(getattr(node, "id", None))


def test_every_modelled_function_has_a_case():
    used = {each for each in map(named, NODES) if callable(each)}
    assert {*MODELS, *WRITTEN, *WORDS} - used == set()


def test_every_modelled_method_has_a_case():
    kinds = containers.Set, containers.Counter, containers.DefaultDict
    methods = {name for kind in kinds for name in dir(kind) if hasattr(kind.stands_for, name)}
    methods = {name for name in (*methods, *_OF_LISTS, *_OF_SEQUENCES) if name[0] != "_"}
    assert methods - {node.attr for node in NODES if isinstance(node, ast.Attribute)} == set()


def keywords_of(function):
    parameters = inspect.signature(function).parameters.values()
    return {e.name for e in parameters if e.kind in (e.POSITIONAL_OR_KEYWORD, e.KEYWORD_ONLY)}


def test_no_model_takes_a_keyword_that_python_does_not():
    unsigned = {min: {"key", "default"}, max: {"key", "default"}, zip: {"strict"}}
    unsigned |= {itertools.accumulate: {"iterable", "func", "initial"}}
    unsigned |= {itertools.zip_longest: {"fillvalue"}}
    pairs = [*MODELS.items(), *WRITTEN.items(), *WORDS.items()]
    for kind in containers.Set, containers.Counter, containers.DefaultDict, containers.Keys:
        names = [n for n in dir(kind) if n[0] != "_" or n in ("__getitem__", "__contains__")]
        real = {name: getattr(kind.stands_for, name, None) for name in names}
        pairs += [(real[name], getattr(kind, name)) for name in names if real[name]]
    for name, model in (_OF_LISTS | _OF_SEQUENCES).items():
        pairs.append((getattr(list, name), getattr(model, "model", model)))
    for real, model in pairs:
        try:
            allowed = keywords_of(real)
        except ValueError:
            allowed = unsigned.get(real, set())
        assert keywords_of(model) - {"self", "items"} <= allowed, real
