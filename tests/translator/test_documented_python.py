"""The tables of docs/guides/python.md say what the translator does."""

import re
import runpy
from collections import Counter
from importlib import import_module
from operator import attrgetter
from pathlib import Path

import pytest

from roughcut_proofs.translator import attributes, containers
from roughcut_proofs.translator.library import MODELS, WRITTEN
from roughcut_proofs.translator.machine import Reading
from roughcut_proofs.translator.translation import UnsupportedCodeError
from roughcut_proofs.verifier.proving import setting_of

PAGE = (Path(__file__).parents[2] / "docs/guides/python.md").read_text(encoding="utf-8")
CLAIM = """
import collections, math, numpy, random
from roughcut_proofs.testing import claim
from roughcut_spec import Segmentation

@claim("it")
def it(reference: Segmentation, labels, n: int):
    cuts = reference.cuts
    return ({}) is None
"""


def rows_under(heading):
    """Of each row of a table, the pieces of code in each of its two columns."""
    table = PAGE.split(f"| {heading} |")[1].split("\n\n")[0].splitlines()[2:]
    return [[re.findall("`(.*?)`", cell) for cell in row.split(" | ")] for row in table]


def translate(expression, folder):
    (file := folder / "snippet.py").write_text(CLAIM.format(expression), encoding="utf-8")
    setting_of(runpy.run_path(str(file))["it"], Reading())


def test_the_listed_functions_are_the_modelled_ones():
    listed = {
        attrgetter(name)(import_module(module))
        for (module,), names in rows_under("From")
        for name in names
    }
    assert listed == {*MODELS, *WRITTEN}


def test_the_listed_methods_are_the_modelled_ones():
    def shared(real, model):
        return {name for name in dir(real) if hasattr(model, name) and name[0] != "_"}

    assert {kind: set(names) for (kind,), names in rows_under("Of")} == {
        "list": {*attributes._OF_LISTS, *attributes._OF_SEQUENCES, "copy"},
        "set": shared(set, containers.Set),
        "dict": shared(dict, containers.Dict),
        "Counter": shared(Counter, containers.Counter) - shared(dict, containers.Dict),
    }


@pytest.mark.parametrize("code", [code for refused, _ in rows_under("Refused") for code in refused])
def test_what_is_listed_as_refused_is(code, tmp_path):
    with pytest.raises(UnsupportedCodeError, match="line 9"):
        translate(code, tmp_path)


@pytest.mark.parametrize("code", ["n // 3", "-(-n // 3)", "n % 2", "list(cuts).append(n)"])
def test_what_is_advised_is_understood(code, tmp_path):
    translate(code, tmp_path)
