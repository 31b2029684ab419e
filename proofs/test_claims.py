"""One test for each claim: its verdict is computed, and then compared with the expected one."""

import pkgutil
from importlib import import_module
from pathlib import Path

import pytest

import roughcut_proofs
from roughcut_proofs.claims.catalogue import claims
from roughcut_proofs.deciding import decide
from roughcut_proofs.publishing.explanation import explanation
from roughcut_proofs.publishing.records import record
from roughcut_proofs.tactics.declaring import DECLARED


@pytest.mark.parametrize("claim", claims().values(), ids=claims())
def test_claim(claim, request, pytestconfig):
    result = decide(claim, depth=pytestconfig.getoption("depth"))
    request.node.user_properties.append(("result", record(result)))
    print(explanation(result))
    if not result.is_expected:
        summary = f"{result.verdict} ({result.scope.description}), expected {claim.expected}"
        pytest.fail(f"{summary}. {result.problem}".strip(), pytrace=False)


def test_every_claim_is_collected(collected_claims):
    for module in pkgutil.walk_packages(roughcut_proofs.__path__, "roughcut_proofs."):
        import_module(module.name)
    here = Path(__file__).parent
    declared = [c for c in DECLARED if here in Path(c.text.__code__.co_filename).parents]
    assert declared
    assert [claim.id for claim in declared if claim not in collected_claims] == []
