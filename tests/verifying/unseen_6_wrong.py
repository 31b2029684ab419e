"""Model-written test functions: cases and pairs in which the first function has a subtle bug."""

# ruff: noqa: B905, RUF005, RUF007, SIM102

from bisect import bisect_left


def extract_names(tags):
    names = []
    for i, tag in enumerate(tags):
        if tag.startswith("B-"):
            names.append((i, i + 1, tag.split("-")[-1]))
        elif tag.startswith("I-"):
            start, _, kind = names.pop()
            names.append((start, i + 1, kind))
    return names


def chunks_from_edges(tags):
    chunks = []
    padded = ["O"] + tags + ["O"]
    for i, (before, tag, after) in enumerate(zip(padded, padded[1:], padded[2:])):
        if tag == "O":
            continue
        if tag[0] in "BS" or before[0] in "ES" or before[2:] != tag[2:]:
            start = i
        if tag[0] in "ES" or after[0] == "B" or after[2:] != tag[2:]:
            chunks.append((start, i + 1, tag[2:]))
    return chunks


def prefix_match_counts(reference, prediction):
    tp = 0
    for start, tag in enumerate(reference):
        if not tag.startswith("B-"):
            continue
        end = start + 1
        while end < len(reference) and reference[end].startswith("I-"):
            end += 1
        if prediction[start:end] == reference[start:end]:
            tp += 1
    n_gold = sum(t.startswith("B-") for t in reference)
    n_pred = sum(t.startswith("B-") for t in prediction)
    return tp, n_pred - tp, n_gold - tp


def closing_tag_counts(reference, prediction):
    tp = fp = fn = 0
    same_opening = False
    for gold, pred in zip(reference, prediction):
        if gold[0] in "BU":
            same_opening = gold == pred
        if gold[0] in "LU" and gold == pred and same_opening:
            tp += 1
        else:
            fn += gold[0] in "LU"
            fp += pred[0] in "LU"
    return tp, fp, fn


def orphan_count_old(tags):
    orphans = 0
    for i, tag in enumerate(tags):
        if tag.startswith("I-"):
            if i == 0 or tags[i - 1] not in ("B-" + tag[2:], tag):
                orphans += 1
    return orphans


def orphan_count_new(tags):
    return sum(1 for i, tag in enumerate(tags) if tag[0] == "I" and tags[i - 1][2:] != tag[2:])


def pk_errors_old(reference, prediction):
    def same_segment(cuts, i, j):
        return not any(i < cut <= j for cut in cuts)

    return sum(
        same_segment(reference, i, i + 2) != same_segment(prediction, i, i + 2)
        for i in range(reference[-1] - 2)
    )


def pk_errors_new(reference, prediction):
    gold, system = set(reference), set(prediction)
    errors = 0
    for i in range(reference[-1] - 2):
        window = {i + 1, i + 2}
        errors += len(window & gold) != len(window & system)
    return errors


def recovered_mass_old(reference, prediction):
    system = list(zip(prediction, prediction[1:]))
    return sum(b - a for a, b in zip(reference, reference[1:]) if (a, b) in system)


def recovered_mass_new(reference, prediction):
    system = set(prediction)
    return sum(b - a for a, b in zip(reference, reference[1:]) if a in system and b in system)


def worst_miss_old(reference, prediction):
    worst = 0
    for gold in reference:
        worst = max(worst, min(abs(gold - cut) for cut in prediction))
    return worst


def worst_miss_new(reference, prediction):
    worst = 0
    for gold in reference[1:-1]:
        k = bisect_left(prediction, gold, 1)
        neighbours = prediction[max(k - 1, 1) : k + 1]
        worst = max(worst, min(abs(gold - cut) for cut in neighbours))
    return worst


def overlap_count_old(reference, prediction):
    count = 0
    for a, b in zip(reference, reference[1:]):
        for c, d in zip(prediction, prediction[1:]):
            if a < d and c < b:
                count += 1
    return count


def overlap_count_new(reference, prediction):
    i = j = 1
    count = 0
    while i < len(reference) and j < len(prediction):
        count += 1
        if reference[i] <= prediction[j]:
            i += 1
        else:
            j += 1
    return count


def longest_error_region_old(reference, prediction):
    shared = [cut for cut in reference if cut in prediction]
    lengths = [0]
    for a, b in zip(shared, shared[1:]):
        if any(a < cut < b for cut in reference + prediction):
            lengths.append(b - a)
    return max(lengths)


def longest_error_region_new(reference, prediction):
    gold, system = set(reference), set(prediction)
    longest = anchor = 0
    dirty = False
    for cut in sorted(gold | system):
        if cut not in gold or cut not in system:
            dirty = True
            continue
        if dirty and cut - anchor > longest:
            longest = cut - anchor
            dirty = False
        anchor = cut
    return longest


CASES = [
    (extract_names, "spans", "IOB2", True),
    (chunks_from_edges, "spans", "IOBES", False),
    (prefix_match_counts, "span_counts", "IOB2", True),
    (closing_tag_counts, "span_counts", "BILOU", True),
    (orphan_count_new, orphan_count_old, "IOB2", False),
]

PAIRS = [
    (pk_errors_new, pk_errors_old),
    (recovered_mass_new, recovered_mass_old),
    (worst_miss_new, worst_miss_old),
    (overlap_count_new, overlap_count_old),
    (longest_error_region_new, longest_error_region_old),
]
