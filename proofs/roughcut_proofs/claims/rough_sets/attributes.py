"""Claims on the classes that the attributes of an information system make."""

from roughcut_spec import InformationSystem, Subset, indiscernibility, indiscernible, lower, upper
from roughcut_spec.vocabulary import implies, indices

from ...lemmas.subsets import deciders
from ...lemmas.variables import within, x, y
from ...tactics.declaring import OpenClaim
from ...tactics.reasoning import Fact, Proof, definition
from ...tactics.words import example
from ...verifier.claim import Bounds
from ...verifier.inputs import Attributes
from ...verifier.statements import assume, witness
from ..background import claim
from ..sources import PAROUBEK

FOOTNOTE_3 = f"{PAROUBEK}, section 3 and footnote 3"


def classes_are_agreement(proof: Proof, system: InformationSystem, attributes: Subset) -> Fact:
    """That two objects, `x` and `y`, share a class exactly when they agree on the attributes."""
    classes = indiscernibility(system, attributes)
    first_of_x, first_of_y = classes.class_numbers[x], classes.class_numbers[y]

    def agree(one: int, other: int) -> bool:
        return indiscernible(system, attributes, one, other)

    pairs = [(x, x), (y, y), (x, y), (x, first_of_y), (y, first_of_x)]
    return proof.supposing(within(x, system.size), within(y, system.size)).show(
        "agreement is an equivalence, so objects that agree have the same first classmate",
        classes.relates(x, y) == agree(x, y),
        [definition(first_of_x, point) for point in (x, first_of_y)],
        [definition(first_of_y, point) for point in (y, first_of_x)],
        at=[example(agree(*pair)) for pair in pairs],
    )


@claim("indiscernibility-is-agreement", source=FOOTNOTE_3, bounds=Bounds(enumerated=2, searched=3))
def classes_hold_objects_that_agree(system: InformationSystem, attributes: Attributes) -> bool:
    """Two objects share a class exactly when they have the same value for each chosen attribute."""
    classes, objects = indiscernibility(system, attributes), indices(system.size)
    chosen = indices(attributes.universe).where(attributes.has)

    def class_tells_agreement(one: int, other: int) -> bool:
        agree = all(system[one][attribute] == system[other][attribute] for attribute in chosen)
        return classes.relates(one, other) == agree

    merges = any(classes.relates(0, o) and system[0] != system[o] for o in objects)
    witness("different objects share a class", attributes.is_inhabited and merges)
    return all(all(class_tells_agreement(one, o) for o in objects) for one in objects)


@claim("finer-classes-tighten", source=FOOTNOTE_3, bounds=Bounds(enumerated=2, searched=3))
def more_attributes_tighten(
    system: InformationSystem, few: Attributes, more: Attributes, target: Subset
) -> bool:
    """More attributes never shrink the lower approximation, nor grow the upper."""
    assume(few <= more)
    coarse, fine = indiscernibility(system, few), indiscernibility(system, more)
    witness("the lower approximation grows", lower(coarse, target) != lower(fine, target))
    return lower(coarse, target) <= lower(fine, target) and upper(fine, target) <= upper(
        coarse, target
    )


@more_attributes_tighten.proof
def _(
    proof: OpenClaim, system: InformationSystem, few: Subset, more: Subset, target: Subset
) -> Fact:
    coarse, fine = indiscernibility(system, few), indiscernibility(system, more)
    refined = proof.supposing(within(x, system.size), within(y, system.size)).show(
        "objects that agree on more attributes agree on fewer",
        implies(fine.relates(x, y), coarse.relates(x, y)),
        [classes_are_agreement(proof, system, attributes) for attributes in (few, more)],
        at=[example(indiscernible(system, few, x, y))],
    )

    def tightens(goal: bool, with_fine: Subset, with_coarse: Subset) -> Fact:
        member, classmate, coarse_classmate = deciders(example(goal), with_fine, with_coarse)
        return proof.show(
            "so a classmate under the finer classes is one under the coarser",
            goal,
            refined.at(x=member, y=classmate),
            definition(coarse_classmate, classmate),
        )

    below, above = lower(fine, target), upper(fine, target)
    return proof.show(
        "for both approximations",
        proof.goal,
        tightens(lower(coarse, target) <= below, below, lower(coarse, target)),
        tightens(above <= upper(coarse, target), above, upper(coarse, target)),
    )
