"""A public path to claims."""

from .checking.own_claims import OwnClaim
from .tactics.declaring import DECLARED
from .verifier.claim import Bounds, Claim, Origin, Verdict

__all__ = ["DECLARED", "Bounds", "Claim", "Origin", "Verdict", "claim"]

claim = OwnClaim.as_in_the_catalogue
