"""Claims that exist for one test, and that no catalogue lists."""

from roughcut_proofs.claim import Bounds, Claim, Origin, Verdict

QUICK = Bounds(enumerated=2, searched=3, segments=2)


def stated(text, argument=None, *, bounds=QUICK, expected=Verdict.PROVED):
    claim = Claim("throwaway", text, Origin.OURS, "", expected, bounds, (), "", False)
    claim.argument = argument
    return claim


def directly(proof, **_):
    return proof.show("the solver sees it", proof.goal)
