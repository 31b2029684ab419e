"""Every claim that ships with roughcut, in reading order."""

from functools import cache
from importlib import import_module

from ..tactics.declaring import DECLARED
from ..verifier.claim import Claim

SECTIONS = {
    "Segmentation": (
        "segmentation.definitions",
        "segmentation.minerr",
        "segmentation.minlaberr",
        "segmentation.training",
        "segmentation.minerrc",
        "segmentation.pairings",
        "segmentation.overlap_graph",
        "segmentation.algorithms",
        "segmentation.recursions",
        "segmentation.algorithm_2",
    ),
    "Rough evaluation": (
        "rough_sets.approximation",
        "rough_sets.attributes",
        "rough_sets.dependency",
        "rough_sets.measures",
        "rough_sets.resolutions",
        "rough_sets.ambiguity",
        "rough_sets.special_cases",
    ),
    "Equation 8": ("rough_sets.equation_8",),
    "Between the papers": ("between",),
    "Properties of measures": (
        "measures.edits",
        "measures.residuals",
        "measures.windows",
        "measures.f1",
    ),
    "Spans": ("spans",),
    "The code that runs": (
        "implementation.sweeps",
        "implementation.boundaries",
        "implementation.spans",
        "implementation.rough_sets",
    ),
    "Notation": ("notation",),
}


@cache
def sections() -> dict[str, list[Claim]]:
    def declared_in(name: str) -> list[Claim]:
        module = import_module(f"{__package__}.{name}").__name__
        return [claim for claim in DECLARED if claim.text.__module__ == module]

    return {
        title: [claim for name in names for claim in declared_in(name)]
        for title, names in SECTIONS.items()
    }


@cache
def claims() -> dict[str, Claim]:
    by_id: dict[str, Claim] = {}
    for section in sections().values():
        for claim in section:
            if by_id.setdefault(claim.id, claim) is not claim:
                raise ValueError(f"two claims have the id {claim.id}")
    return by_id


def in_order() -> list[Claim]:
    return list(claims().values())


def repairs_of(claim: Claim) -> list[Claim]:
    return [other for other in claims().values() if claim.id in other.repairs]
