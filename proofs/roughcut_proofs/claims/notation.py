"""That the operators in which other claims are written mean what a reader takes them to mean."""

from fractions import Fraction
from itertools import combinations

from roughcut_spec import Partition, Point, Segment, Segmentation, Span, Subset, refines
from roughcut_spec.definitions import definition
from roughcut_spec.vocabulary import indices

from ..verifier.claim import Bounds, Verdict
from ..verifier.statements import assume, witness
from .background import claim

SMALL = Bounds(enumerated=3)


@definition
def are_equal_when(one: object, other: object, condition: bool) -> bool:
    """Whether `==` holds exactly when the condition does, and `!=` exactly when it does not."""
    return (one == other) == condition and (one != other) == (not condition)


@definition
def hold_same_tokens(one: Segment, other: Segment) -> bool:
    tokens = indices(max(one.end, other.end))
    return all(one.contains(token) == other.contains(token) for token in tokens)


@claim("segment-equality", bounds=SMALL)
def segments_are_their_tokens(one: Segment, other: Segment) -> bool:
    """Two segments are equal exactly when they hold the same tokens."""
    witness("they share just their start", one.start == other.start and one.end < other.end)
    return are_equal_when(one, other, hold_same_tokens(one, other))


@claim("segment-merge-is-union")
def merging_unites_tokens(one: Segment, following: Segment, token: int) -> bool:
    """Merging two neighbouring segments gives the segment that holds the tokens of both."""
    assume(one.end == following.start)
    witness("the token is in the second", following.contains(token))
    in_either = one.contains(token) or following.contains(token)
    return (one + following).contains(token) == in_either


@claim("segmentation-equality", bounds=SMALL)
def segmentations_are_their_cuts(one: Segmentation, other: Segmentation) -> bool:
    """Two segmentations of a sentence are equal exactly when each refines the other."""
    witness("only one refines the other", refines(one, other) != refines(other, one))
    return are_equal_when(one, other, refines(one, other) and refines(other, one))


@claim("segmentation-is-valid", by_definition=True)
def proofs_assume_only_definition_1(cut: Segmentation) -> bool:
    """Every segmentation meets the condition that proofs assume of unknown cuts.

    The lemmas assume that condition. What a claim's inputs range over is stated apart from it.
    """
    witness("there are several segments", cut.size > 1)
    return cut.is_valid


@claim("subset-equality", bounds=SMALL)
def subsets_are_their_members(one: Subset, other: Subset) -> bool:
    """Two sets are equal exactly when each includes the other."""
    witness("only one includes the other", (one <= other) != (other <= one))
    return are_equal_when(one, other, one <= other <= one)


@claim(
    "subset-lists-its-members",
    expected=Verdict.BOUNDED,
    obstacle="A Python list has a known length, so each list of members is tried in turn.",
    bounds=Bounds(enumerated=3, searched=4),
)
def writing_a_subset_loses_nothing(target: Subset) -> bool:
    """A set written as a list gives that list back, and equals any set with just those members.

    Counterexamples are printed in this form.
    """
    objects = range(target.universe)
    witness("it is a proper subset", target.is_inhabited and (~target).is_inhabited)

    def holds(members: tuple[int, ...]) -> bool:
        written = Subset.of(members, universe=target.universe)
        names_them = all(target.has(x) == (x in members) for x in objects)
        return (target == written) == names_them and tuple(written) == members

    sizes = range(target.universe + 1)
    return all(holds(members) for size in sizes for members in combinations(objects, size))


@definition
def relate_same_pairs(one: Partition, other: Partition) -> bool:
    objects = indices(one.universe)
    return all(all(one.relates(x, y) == other.relates(x, y) for y in objects) for x in objects)


@claim("partition-equality", bounds=SMALL)
def partitions_are_their_relations(one: Partition, other: Partition) -> bool:
    """Two partitions are equal exactly when they relate the same pairs of objects."""
    witness("they differ", not relate_same_pairs(one, other))
    return are_equal_when(one, other, relate_same_pairs(one, other))


@claim("span-equality", by_definition=True, bounds=Bounds(enumerated=2))
def spans_are_extent_and_label(one: Segment, other: Segment, label: int, other_label: int) -> bool:
    """Two spans are equal exactly when their extents and their labels both are."""
    witness("only the extent is the same", one == other and label != other_label)
    are_alike = one == other and label == other_label
    return are_equal_when(Span(one, label), Span(other, other_label), are_alike)


@claim("point-equality", by_definition=True)
def points_are_their_coordinates(p: Fraction, r: Fraction, q: Fraction, s: Fraction) -> bool:
    """Two points of the performance space are equal exactly when precision and recall both are."""
    witness("only the precision is the same", p == q and r != s)
    return are_equal_when(Point(p, r), Point(q, s), p == q and r == s)
