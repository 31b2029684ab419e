"""Each modelled construct, function and method against CPython, errors included."""

import ast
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
