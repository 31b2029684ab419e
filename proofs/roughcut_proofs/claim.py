"""A public path to claims."""

from .checking.own_claims import claim_as_in_the_catalogue as claim
from .tactics.declaring import DECLARED
from .verifier.claim import Bounds, Claim, Origin, Verdict

__all__ = ["DECLARED", "Bounds", "Claim", "Origin", "Verdict", "claim"]
