"""Plain measures on two lists of cuts, and right rewrites of them. All are model-written."""

# ruff: noqa: B905, RUF007

from bisect import bisect_left, bisect_right
from collections import Counter
from itertools import accumulate, pairwise


def overshoot(reference, prediction):
    """Total distance from each gold cut on to the next predicted cut."""
    return sum(min(p for p in prediction if p >= r) - r for r in reference)


def overshoot_sweep(reference, prediction):
    total = j = 0
    for r in reference:
        while prediction[j] < r:
            j += 1
        total += prediction[j] - r
    return total


def worst_shatter(reference, prediction):
    """Most pieces into which a gold segment is broken."""
    return max(1 + len([p for p in prediction if s < p < e]) for s, e in pairwise(reference))


def worst_shatter_bisect(reference, prediction):
    worst = 1
    for i in range(1, len(reference)):
        pieces = (
            bisect_left(prediction, reference[i]) - bisect_right(prediction, reference[i - 1]) + 1
        )
        if pieces > worst:
            worst = pieces
    return worst


def gap_agreement(reference, prediction):
    """Share of the gaps between tokens on which the two agree."""
    n = reference[-1]
    if n == 1:
        return 1.0
    return sum((g in reference) == (g in prediction) for g in range(1, n)) / (n - 1)


def gap_agreement_sets(reference, prediction):
    gaps = reference[-1] - 1
    return 1 - len(set(reference) ^ set(prediction)) / gaps if gaps else 1.0


def exact_mass(reference, prediction):
    """Share of tokens in exactly recovered segments."""
    predicted = list(pairwise(prediction))
    return sum(e - s for s, e in pairwise(reference) if (s, e) in predicted) / reference[-1]


def exact_mass_dict(reference, prediction):
    end_of = dict(zip(prediction, prediction[1:]))
    mass = 0
    for start, end in zip(reference, reference[1:]):
        if end_of.get(start) == end:
            mass += end - start
    return mass / reference[-1]


def contacts(reference, prediction):
    """Pairs of a gold and a predicted segment that share a token."""
    return sum(
        1 for a, b in pairwise(reference) for c, d in pairwise(prediction) if max(a, c) < min(b, d)
    )


def contacts_closed_form(reference, prediction):
    return len(set(reference) | set(prediction)) - 1


def lone_token_errors(reference, prediction):
    """Tokens that stand alone on one side only."""
    errors = 0
    for t in range(reference[-1]):
        gold = t in reference and t + 1 in reference
        system = t in prediction and t + 1 in prediction
        if gold != system:
            errors += 1
    return errors


def lone_token_errors_sets(reference, prediction):
    def lone(cuts):
        return {s for s, e in pairwise(cuts) if e - s == 1}

    return len(lone(reference).symmetric_difference(lone(prediction)))


def cut_confusion(reference, prediction):
    """Shared, spurious and missed cuts."""
    both = [c for c in prediction if c in reference]
    spurious = [c for c in prediction if c not in reference]
    missed = [c for c in reference if c not in prediction]
    return len(both), len(spurious), len(missed)


def cut_confusion_merge(reference, prediction):
    i = j = both = 0
    while i < len(reference) and j < len(prediction):
        if reference[i] == prediction[j]:
            both += 1
            i += 1
            j += 1
        elif reference[i] < prediction[j]:
            i += 1
        else:
            j += 1
    return both, len(prediction) - both, len(reference) - both


def peak_lead(reference, prediction):
    """The most cuts by which the prediction is ever ahead."""
    return max(
        sum(p <= t for p in prediction) - sum(r <= t for r in reference)
        for t in range(reference[-1] + 1)
    )


def peak_lead_prefix(reference, prediction):
    delta = [0] * (reference[-1] + 1)
    for p in prediction:
        delta[p] += 1
    for r in reference:
        delta[r] -= 1
    return max(accumulate(delta))


def same_length_pairs(reference, prediction):
    """Chance that a gold and a predicted segment are equally long."""
    same = 0
    for a, b in pairwise(reference):
        for c, d in pairwise(prediction):
            same += b - a == d - c
    return same / ((len(reference) - 1) * (len(prediction) - 1))


def same_length_pairs_counter(reference, prediction):
    lengths = Counter(d - c for c, d in pairwise(prediction))
    same = sum(lengths[b - a] for a, b in pairwise(reference))
    return same / (len(reference) - 1) / (len(prediction) - 1)


def longest_stretch_adrift(reference, prediction):
    """The longest stretch with no shared cut inside."""
    shared = sorted(set(reference) & set(prediction))
    return max(b - a for a, b in pairwise(shared))


def longest_stretch_adrift_one_pass(reference, prediction):
    predicted = frozenset(prediction)
    anchor = longest = 0
    for cut in reference[1:]:
        if cut not in predicted:
            continue
        longest, anchor = max(longest, cut - anchor), cut
    return longest


PAIRS = [
    (overshoot_sweep, overshoot),
    (worst_shatter_bisect, worst_shatter),
    (gap_agreement_sets, gap_agreement),
    (exact_mass_dict, exact_mass),
    (contacts_closed_form, contacts),
    (lone_token_errors_sets, lone_token_errors),
    (cut_confusion_merge, cut_confusion),
    (peak_lead_prefix, peak_lead),
    (same_length_pairs_counter, same_length_pairs),
    (longest_stretch_adrift_one_pass, longest_stretch_adrift),
]
