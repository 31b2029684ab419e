"""A public path to claims."""

from .tactics.declaring import DECLARED, claim
from .verifier.claim import Bounds, Claim, Origin, Verdict

__all__ = ["DECLARED", "Bounds", "Claim", "Origin", "Verdict", "claim"]
