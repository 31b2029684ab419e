"""Segmentation measures and true statements about them. All are model-written."""

from collections import Counter
from itertools import combinations, pairwise

from roughcut_proofs.testing import assume, claim


def boundaries(cuts):
    return set(cuts[1:-1])


def segment_ids(cuts):
    ids = []
    for number, (start, end) in enumerate(pairwise(cuts)):
        ids.extend([number] * (end - start))
    return ids


def overlap(a, b):
    return max(0, min(a[1], b[1]) - max(a[0], b[0]))


def boundary_precision(gold, pred, tolerance=0):
    proposed = pred[1:-1]
    if len(proposed) == 0:
        return 1.0
    correct = [p for p in proposed if any(abs(p - g) <= tolerance for g in gold[1:-1])]
    return len(correct) / len(proposed)


def boundary_recall(gold, pred, tolerance=0):
    found = total = 0
    for g in gold[1:-1]:
        total += 1
        for p in pred[1:-1]:
            if g - tolerance <= p <= g + tolerance:
                found += 1
                break
    return found / total if total else 1.0


def dice(gold, pred):
    g, p = boundaries(gold), boundaries(pred)
    if not g and not p:
        return 1.0
    return 2 * len(g & p) / (len(g) + len(p))


def jaccard(gold, pred):
    g, p = boundaries(gold), boundaries(pred)
    union = g | p
    return len(g & p) / len(union) if union else 1.0


def hamming(gold, pred):
    """Share of tokens whose begins-a-segment flag is wrong."""
    n = gold[-1]
    return sum((i in gold) != (i in pred) for i in range(n)) / n


def rand_index(gold, pred):
    n = gold[-1]
    if n < 2:
        return 1.0
    g, p = segment_ids(gold), segment_ids(pred)
    agree = sum(1 for i, j in combinations(range(n), 2) if (g[i] == g[j]) == (p[i] == p[j]))
    return agree / (n * (n - 1) / 2)


def purity(gold, pred):
    return sum(max(overlap(p, g) for g in pairwise(gold)) for p in pairwise(pred)) / gold[-1]


def coverage(gold, pred):
    covered = 0
    for start, end in pairwise(gold):
        longest = 0
        for a, b in pairwise(pred):
            shared = min(end, b) - max(start, a)
            if shared > longest:
                longest = shared
        covered += longest
    return covered / gold[-1]


def iou(a, b):
    shared = overlap(a, b)
    return shared / (a[1] - a[0] + b[1] - b[0] - shared)


def mean_iou(gold, pred):
    scores = [max(iou(g, p) for p in pairwise(pred)) for g in pairwise(gold)]
    return sum(scores) / len(scores)


def over_segmentation(gold, pred):
    """How many gold segments the prediction splits."""
    return sum(1 for start, end in pairwise(gold) if any(start < c < end for c in pred))


def nearest(position, cuts):
    return min(abs(position - c) for c in cuts)


def mean_displacement(gold, pred):
    return sum(nearest(g, pred) for g in gold) / len(gold)


def hausdorff(gold, pred):
    return max(max(nearest(g, pred) for g in gold), max(nearest(p, gold) for p in pred))


def word_scores(gold, pred):
    gold_words, pred_words = set(pairwise(gold)), set(pairwise(pred))
    correct = len(gold_words & pred_words)
    p, r = correct / len(pred_words), correct / len(gold_words)
    f = 2 * p * r / (p + r) if correct else 0.0
    return {"precision": p, "recall": r, "f1": f}


def cuts_in_window(cuts, i, k):
    return sum(1 for c in cuts if i < c <= i + k)


def window_diff(gold, pred, k):
    windows = gold[-1] - k
    errors = 0
    for i in range(windows):
        if cuts_in_window(gold, i, k) != cuts_in_window(pred, i, k):
            errors += 1
    return errors / windows


def pk(gold, pred, k):
    windows = gold[-1] - k
    return (
        sum(
            (cuts_in_window(gold, i, k) == 0) != (cuts_in_window(pred, i, k) == 0)
            for i in range(windows)
        )
        / windows
    )


def bcubed_precision(gold, pred):
    total = 0.0
    for p in pairwise(pred):
        for g in pairwise(gold):
            total += overlap(g, p) ** 2 / (p[1] - p[0])
    return total / gold[-1]


def length_profile_distance(gold, pred):
    g = Counter(b - a for a, b in pairwise(gold))
    p = Counter(b - a for a, b in pairwise(pred))
    return sum(abs(g[size] - p[size]) for size in set(g) | set(p))


def refines(fine, coarse):
    return all(c in fine for c in coarse)


@claim("precision-range", expected="proved")
def precision_range(reference, prediction, k: int):
    """Precision lies in [0, 1] at any tolerance."""
    assume(k >= 0)
    return 0 <= boundary_precision(reference, prediction, k) <= 1


@claim("precision-recall-dual", expected="proved")
def precision_recall_dual(reference, prediction, k: int):
    """Swapping the arguments turns precision into recall."""
    assume(k >= 0)
    return boundary_precision(reference, prediction, k) == boundary_recall(prediction, reference, k)


@claim("recall-grows-with-tolerance", expected="proved")
def recall_grows_with_tolerance(reference, prediction, k: int):
    """A wider tolerance never lowers recall."""
    assume(k >= 0)
    return boundary_recall(reference, prediction, k) <= boundary_recall(
        reference, prediction, k + 1
    )


@claim("refinement-has-full-recall", expected="proved")
def refinement_has_full_recall(reference, prediction):
    """A refinement finds every boundary."""
    assume(refines(prediction, reference))
    return boundary_recall(reference, prediction) == 1


@claim("precision-perfect-on-equal", expected="proved")
def precision_perfect_on_equal(reference, k: int):
    """The reference has precision 1."""
    assume(k >= 0)
    return boundary_precision(reference, reference, k) == 1


@claim("dice-symmetric", expected="proved")
def dice_symmetric(reference, prediction):
    """Dice is symmetric."""
    return dice(reference, prediction) == dice(prediction, reference)


@claim("dice-one-iff-equal", expected="proved")
def dice_one_iff_equal(reference, prediction):
    """Dice is 1 exactly on equal segmentations."""
    return (dice(reference, prediction) == 1) == (list(reference) == list(prediction))


@claim("jaccard-below-dice", expected="proved")
def jaccard_below_dice(reference, prediction):
    """Jaccard never exceeds Dice."""
    return jaccard(reference, prediction) <= dice(reference, prediction)


@claim("dice-from-jaccard", expected="proved")
def dice_from_jaccard(reference, prediction):
    """D = 2J / (1 + J)."""
    j = jaccard(reference, prediction)
    return dice(reference, prediction) == 2 * j / (1 + j)


@claim("dice-between-precision-and-recall", expected="proved")
def dice_between_precision_and_recall(reference, prediction):
    """Dice lies between exact precision and recall."""
    p, r = boundary_precision(reference, prediction), boundary_recall(reference, prediction)
    return min(p, r) <= dice(reference, prediction) <= max(p, r)


@claim("hamming-range", expected="proved")
def hamming_range(reference, prediction):
    """The first token is always right, so the rate is below 1."""
    return 0 <= hamming(reference, prediction) < 1


@claim("hamming-triangle", expected="proved")
def hamming_triangle(reference, middle, prediction):
    """Hamming obeys the triangle inequality."""
    return hamming(reference, prediction) <= hamming(reference, middle) + hamming(
        middle, prediction
    )


@claim("hamming-zero-only-if-equal", expected="proved")
def hamming_zero_only_if_equal(reference, prediction):
    """Only the reference has no error."""
    assume(hamming(reference, prediction) == 0)
    return list(reference) == list(prediction)


@claim("hamming-of-one-segment", expected="proved")
def hamming_of_one_segment(reference):
    """The one-segment baseline misses each boundary once."""
    n = reference[-1]
    return hamming(reference, [0, n]) == (len(reference) - 2) / n


@claim("rand-symmetric", expected="proved")
def rand_symmetric(reference, prediction):
    """The Rand index is symmetric."""
    return rand_index(reference, prediction) == rand_index(prediction, reference)


@claim("rand-range", expected="proved")
def rand_range(reference, prediction):
    """The Rand index lies in [0, 1]."""
    return 0 <= rand_index(reference, prediction) <= 1


@claim("purity-coverage-dual", expected="proved")
def purity_coverage_dual(reference, prediction):
    """Coverage is purity with the roles swapped."""
    return coverage(reference, prediction) == purity(prediction, reference)


@claim("purity-range", expected="proved")
def purity_range(reference, prediction):
    """Purity is positive and at most 1."""
    return 0 < purity(reference, prediction) <= 1


@claim("one-segment-has-full-coverage", expected="proved")
def one_segment_has_full_coverage(reference):
    """One segment covers everything."""
    return coverage(reference, [0, reference[-1]]) == 1


@claim("refinement-is-pure", expected="proved")
def refinement_is_pure(reference, prediction):
    """A refinement of the reference is pure."""
    assume(refines(prediction, reference))
    return purity(reference, prediction) == 1


@claim("mean-iou-range", expected="proved")
def mean_iou_range(reference, prediction):
    """Mean IoU is positive and at most 1."""
    return 0 < mean_iou(reference, prediction) <= 1


@claim("mean-iou-perfect-on-equal", expected="proved")
def mean_iou_perfect_on_equal(reference):
    """The reference has mean IoU 1."""
    return mean_iou(reference, reference) == 1


@claim("word-recall-below-mean-iou", expected="proved")
def word_recall_below_mean_iou(reference, prediction):
    """Partial credit is at least exact credit."""
    return word_scores(reference, prediction)["recall"] <= mean_iou(reference, prediction)


@claim("no-splits-iff-coarser", expected="proved")
def no_splits_iff_coarser(reference, prediction):
    """Nothing is split exactly when the prediction only merges."""
    return (over_segmentation(reference, prediction) == 0) == refines(reference, prediction)


@claim("splits-bounded-by-false-alarms", expected="proved")
def splits_bounded_by_false_alarms(reference, prediction):
    """Each split segment needs a false boundary of its own."""
    return over_segmentation(reference, prediction) <= len(
        boundaries(prediction) - boundaries(reference)
    )


@claim("displacement-below-hausdorff", expected="proved")
def displacement_below_hausdorff(reference, prediction):
    """The mean displacement is at most the worst one."""
    return mean_displacement(reference, prediction) <= hausdorff(reference, prediction)


@claim("more-cuts-less-displacement", expected="proved")
def more_cuts_less_displacement(reference, middle, prediction):
    """Adding cuts never raises the displacement."""
    assume(refines(prediction, middle))
    return mean_displacement(reference, prediction) <= mean_displacement(reference, middle)


@claim("hausdorff-triangle", expected="proved")
def hausdorff_triangle(reference, middle, prediction):
    """Hausdorff obeys the triangle inequality."""
    return hausdorff(reference, prediction) <= hausdorff(reference, middle) + hausdorff(
        middle, prediction
    )


@claim("hausdorff-at-most-half", expected="proved")
def hausdorff_at_most_half(reference, prediction):
    """No cut is further than half the text from an end."""
    return hausdorff(reference, prediction) <= reference[-1] / 2


@claim("word-f1-range", expected="proved")
def word_f1_range(reference, prediction):
    """Word F1 lies in [0, 1]."""
    return 0 <= word_scores(reference, prediction)["f1"] <= 1


@claim("word-f1-symmetric", expected="proved")
def word_f1_symmetric(reference, prediction):
    """Word F1 is symmetric."""
    return word_scores(reference, prediction)["f1"] == word_scores(prediction, reference)["f1"]


@claim("word-recall-one-only-if-equal", expected="proved")
def word_recall_one_only_if_equal(reference, prediction):
    """Finding every word leaves no room for another."""
    if word_scores(reference, prediction)["recall"] < 1:
        return True
    return list(reference) == list(prediction)


@claim("window-diff-range", expected="proved")
def window_diff_range(reference, prediction, k: int):
    """WindowDiff lies in [0, 1]."""
    assume(1 <= k < reference[-1])
    return 0 <= window_diff(reference, prediction, k) <= 1


@claim("pk-below-window-diff", expected="proved")
def pk_below_window_diff(reference, prediction, k: int):
    """WindowDiff penalises whatever Pk does."""
    assume(1 <= k < reference[-1])
    return pk(reference, prediction, k) <= window_diff(reference, prediction, k)


@claim("window-diff-triangle", expected="proved")
def window_diff_triangle(reference, middle, prediction, k: int):
    """WindowDiff obeys the triangle inequality."""
    assume(1 <= k < reference[-1])
    return window_diff(reference, prediction, k) <= window_diff(reference, middle, k) + window_diff(
        middle, prediction, k
    )


@claim("pk-is-window-diff-at-one", expected="proved")
def pk_is_window_diff_at_one(reference, prediction):
    """With a window of one the two agree."""
    assume(reference[-1] >= 2)
    return pk(reference, prediction, 1) == window_diff(reference, prediction, 1)


@claim("bcubed-below-purity", expected="proved")
def bcubed_below_purity(reference, prediction):
    """B-cubed precision never exceeds purity."""
    return bcubed_precision(reference, prediction) <= purity(reference, prediction)


@claim("singletons-have-full-bcubed-precision", expected="proved")
def singletons_have_full_bcubed_precision(reference):
    """Cutting everywhere gives B-cubed precision 1."""
    return bcubed_precision(reference, list(range(reference[-1] + 1))) == 1


@claim("length-profile-symmetric", expected="proved")
def length_profile_symmetric(reference, prediction):
    """The distance of length histograms is symmetric."""
    return length_profile_distance(reference, prediction) == length_profile_distance(
        prediction, reference
    )


@claim("length-profile-bounds-count-gap", expected="proved")
def length_profile_bounds_count_gap(reference, prediction):
    """It is at least the difference in the number of segments."""
    return length_profile_distance(reference, prediction) >= abs(len(reference) - len(prediction))
