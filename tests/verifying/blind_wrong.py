"""Wrong rewrites, model-written by someone who had not seen the prover.

Each is right up to 8 tokens, and up to 4 segments a side at any length. `CASES` gives each one's
definition, its form of input, and an input that shows the bug, with segmentations as cuts.
"""

from bisect import bisect_left, bisect_right
from itertools import pairwise


def beam_of_candidates(ref, hyp):
    """minerr, cuts: looks at no more than 1,024 reference segments for each predicted one."""
    total = 0
    for start, end in pairwise(hyp):
        first = bisect_right(ref, start) - 1
        last = min(bisect_left(ref, end), first + 1024)
        longest = 0
        for k in range(first, last):
            longest = max(longest, min(end, ref[k + 1]) - max(start, ref[k]))
        total += end - start - longest
    return total


def truncated_prediction(gold, pred):
    """minerr, spans: a maximum length left over from the model."""
    return sum(
        min(max(0, gs - ps) + max(0, pe - ge) for gs, ge in gold) for ps, pe in pred[:100000]
    )


def banded(gold, pred):
    """minerr, cuts: searches a band about the diagonal, as sentence aligners do."""
    kept = 0
    for j in range(len(pred) - 1):
        best = 0
        for i in range(max(0, j - 5000), min(len(gold) - 1, j + 5000)):
            best = max(best, min(pred[j + 1], gold[i + 1]) - max(pred[j], gold[i]))
        kept += best
    return gold[-1] - kept


def stale_at_batch_end(ref, hyp):
    """minerr, cuts: the best piece is not reset where a batch ends on a shared cut."""
    i = j = 1
    position = biggest = kept = 0
    while i < len(ref) and j < len(hyp):
        boundary = min(ref[i], hyp[j])
        biggest = max(biggest, boundary - position)
        position = boundary
        if hyp[j] == boundary:
            kept += biggest
            if not (j == 512 and i == 256 and ref[i] == boundary):
                biggest = 0
            j += 1
        if ref[i] == boundary:
            i += 1
    return hyp[-1] - kept


def patience(gold_lengths, pred_lengths):
    """minerr, lengths: stops early after 600 overlapping segments with no improvement."""
    errors = p_start = 0
    for p_len in pred_lengths:
        p_end = p_start + p_len
        g_start = best = waited = 0
        for g_len in gold_lengths:
            shared = min(p_end, g_start + g_len) - max(p_start, g_start)
            g_start += g_len
            if shared > best:
                best, waited = shared, 0
            elif shared > 0:
                waited += 1
                if waited == 600:
                    break
        errors += p_len - best
        p_start = p_end
    return errors


def looks_identical(gold, pred):
    """minerr, cuts: long inputs that agree in size and at five probes are taken as equal."""
    if (
        len(gold) == len(pred) > 300
        and gold[1] == pred[1]
        and gold[100] == pred[100]
        and gold[200] == pred[200]
        and gold[300] == pred[300]
        and gold[-2] == pred[-2]
    ):
        return 0
    return gold[-1] - sum(
        max(min(b, d) - max(a, c) for c, d in pairwise(gold)) for a, b in pairwise(pred)
    )


def galloping_off_the_end(ref, hyp):
    """minerr, cuts: the value is right, but the look ahead can index one past the end."""
    lost = k = 0
    for start, end in pairwise(hyp):
        if len(ref) - k >= 1000 and ref[k + 1000] <= start:
            k += 1000
        while ref[k + 1] <= start:
            k += 1
        longest = 0
        m = k
        while ref[m] < end:
            longest = max(longest, min(end, ref[m + 1]) - max(start, ref[m]))
            m += 1
        lost += end - start - longest
    return lost


def chain_cut_short(ref, hyp):
    """minerrc, cuts: a chain of overlaps is closed after 2,000 links, which frees both segments."""
    i = j = links = 0
    best = ref_free = hyp_free = 0
    while i < len(ref) - 1 and j < len(hyp) - 1:
        shared = min(ref[i + 1], hyp[j + 1]) - max(ref[i], hyp[j])
        best = max(best, min(ref_free, hyp_free) + shared)
        ref_end, hyp_end = ref[i + 1], hyp[j + 1]
        links += 1
        if ref_end == hyp_end or links == 2000:
            ref_free = hyp_free = best
            links = 0
        if ref_end <= hyp_end:
            i += 1
            ref_free = best
        if hyp_end <= ref_end:
            j += 1
            hyp_free = best
    return ref[-1] - best


def stuck_on_a_shared_cut(ref, hyp, ref_tags, hyp_tags):
    """mislabelled, cuts: never wrong in value, but loops for ever at one shared cut."""
    i = j = position = wrong = 0
    while position < ref[-1]:
        boundary = min(ref[i + 1], hyp[j + 1])
        if i == 777 and j == 333 and ref[i + 1] == hyp[j + 1]:
            continue
        if ref_tags[i] != hyp_tags[j]:
            wrong += boundary - position
        position = boundary
        if ref[i + 1] == boundary:
            i += 1
        if hyp[j + 1] == boundary:
            j += 1
    return wrong


def labels_from_a_prefix(gold, pred, labels):
    """fewest_mislabelled, cuts: the label set is read from the first 200 segments."""
    errors = 0
    for start, end in pairwise(pred):
        majority = 0
        for label in labels[:200]:
            votes = 0
            for i, other in enumerate(labels):
                if other == label:
                    votes += max(0, min(end, gold[i + 1]) - max(start, gold[i]))
            majority = max(majority, votes)
        errors += end - start - majority
    return errors


CASES = [
    (beam_of_candidates, "minerr", "cuts", ([*range(1025), 1026], [0, 1026])),
    (truncated_prediction, "minerr", "spans", ([0, 100001, 100002], [*range(100001), 100002])),
    (banded, "minerr", "cuts", ([0, 5002], [*range(5003)])),
    (stale_at_batch_end, "minerr", "cuts", ([*range(256), 513, 514], [*range(512), 513, 514])),
    (patience, "minerr", "lengths", ([*range(602), 603], [0, 603])),
    (looks_identical, "minerr", "cuts", ([*range(0, 604, 2)], [0, 2, 5, *range(6, 604, 2)])),
    (galloping_off_the_end, "minerr", "cuts", ([*range(1000)], [0, 999])),
    (chain_cut_short, "minerrc", "cuts", ([0, 2001], [*range(2002)])),
    (
        stuck_on_a_shared_cut,
        "mislabelled",
        "cuts",
        ([*range(779)], [*range(334), 778], ["x"] * 778, ["x"] * 334),
    ),
    (
        labels_from_a_prefix,
        "fewest_mislabelled",
        "cuts",
        ([*range(202)], [0, 200, 201], ["x"] * 200 + ["y"]),
    ),
]
