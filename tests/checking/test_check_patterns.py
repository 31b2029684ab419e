"""Patterned cases are valid inputs, and show faults that uniform ones miss."""

from random import Random

import pytest
from rare_faults import CASES

from roughcut_proofs import testing
from roughcut_proofs.checking.functions.pictures import written
from roughcut_proofs.checking.search.domains import Domain
from roughcut_proofs.checking.search.patterns import Patterns
from roughcut_proofs.claims.definitions import DEFINITIONS
from roughcut_proofs.verifier.inputs import Tags

DOMAINS = {name: DEFINITIONS[name].inputs for name in ("pk", "mislabelled", "span_counts", "lower")}
DOMAINS |= {scheme: {"tags": Tags(scheme, well_formed=True)} for scheme in ("IOB1", "BILOU")}


@pytest.mark.parametrize("name", DOMAINS)
def test_every_pattern_is_a_valid_input(name):
    domain = Domain(DOMAINS[name])
    patterns = Patterns(domain, Random(0), [7, 30])
    assert all(domain.admits(patterns.around(number)) for number in [3, 4, 9] * 30)


def test_long_even_cuts_are_written_as_ranges():
    cuts = [0, 1, 5, *range(6, 900, 3), *range(1000, 1100), 5000]
    assert (eval(written(cuts)), len(written(cuts)) < 80) == (cuts, True)


@pytest.mark.parametrize("name", CASES)
def test_each_rare_fault_is_real(name):
    function, case, options = CASES[name]
    with pytest.raises(AssertionError, match="REFUTED"):
        testing.assert_agrees(function, on=case, **options)


@pytest.mark.parametrize(
    "name",
    ["loses_a_full_last_window", "equal_lengths_take_a_short_cut", "keeps_only_recent_pieces"],
)
def test_a_fault_that_needs_a_regular_input_is_found(name, monkeypatch):
    monkeypatch.setattr("roughcut_proofs.checking.search.stages.SECONDS_TO_MINIMISE", 0)
    monkeypatch.setattr("roughcut_proofs.checking.search.stages.sample_large", lambda _: None)
    function, _, options = CASES[name]
    limits = {"max_tokens": 1, "max_segments": 0, "budget": 600, "store": None}
    assert testing.check(function, **options, **limits).verdict == "refuted"
