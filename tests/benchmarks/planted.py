"""The planted bugs, each with an input that was worked out from its text, and the correct rewrites.

The inputs live apart from the functions, so that no tool can harvest them as literals.
"""

from collections.abc import Callable
from typing import NamedTuple

import rewrites as r


class Rewrite(NamedTuple):
    function: Callable
    kind: str
    fails_on: tuple[list[int], list[int]] | None = None
    against: str = "minerr"
    per_token: bool = False  # Its time and memory grow with the number of tokens.

    @property
    def name(self):
        return self.function.__name__


BUGS = [
    Rewrite(r.inclusive_end, "off by one", ([0, 1, 2], [0, 2])),
    Rewrite(r.swapped_sides, "swapped arguments", ([0, 2], [0, 1, 2])),
    Rewrite(r.best_not_reset, "missing reset", ([0, 2, 3, 4], [0, 2, 4])),
    Rewrite(r.last_not_flushed, "last segment dropped", ([0, 1, 2], [0, 2])),
    Rewrite(r.midpoint_match, "false shortcut", ([0, 2, 3, 5], [0, 5])),
    Rewrite(r.memo_by_length, "wrong cache key", ([0, 2, 3, 4], [0, 2, 4])),
    Rewrite(r.tied_votes, "tie counted twice", ([0, 1, 2], [0, 2]), per_token=True),
    Rewrite(r.shared_cut, "`elif` for `if`", ([0, 1, 2], [0, 1, 2]), "minerrc"),
    Rewrite(r.greedy_matching, "greedy choice", ([0, 2, 7], [0, 5, 7]), "minerrc"),
    Rewrite(r.runs_off_the_end, "crash", ([0, 1], [0, 1])),
    Rewrite(r.stuck_on_a_tie, "endless loop", ([0, 1, 2], [0, 1, 2])),
    Rewrite(r.consumes_reference, "changed argument", ([0, 1, 2], [0, 1, 2])),
    Rewrite(r.true_division, "float for an integer", ([0, 1], [0, 1])),
    Rewrite(r.none_when_perfect, "`None` for 0", ([0, 1], [0, 1])),
    Rewrite(r.small_sentinel, "sentinel too small", ([0, 10**6, 2 * 10**6], [0, 2 * 10**6])),
    Rewrite(r.sixteen_bits, "16-bit wrap, numpy", ([0, 2**15], [0, 2**15])),
    Rewrite(r.single_precision, "float32, numpy", ([0, 2**24, 2**24 + 1], [0, 2**24 + 1])),
    Rewrite(r.short_lookahead, "over 16 segments", ([*range(17), 18], [0, 18])),
    Rewrite(r.byte_labels, "over 256 segments, numpy", ([*range(258)], [0, 257]), per_token=True),
    Rewrite(r.full_block, "exact length, a literal", ([0, 1, 4096], [0, 4096])),
    Rewrite(r.empty_last_window, "multiple of a window", ([0, 8190], [0, 8190])),
    Rewrite(r.padding_id, "exact cut", ([0, 50_256, 50_257], [0, 50_256, 50_257])),
    Rewrite(r.masked_padding, "exact cut, numpy", ([0, 1, 32_001], [0, 32_001])),
    Rewrite(
        r.equal_checksums,
        "checksum collision",
        ([0, 2, 3, 1_000_007], [0, 1, 1_000_006, 1_000_007]),
    ),
    Rewrite(r.packed_spans, "packed keys collide", ([0, 1, 2, 100_002], [0, 100_002])),
    Rewrite(r.offsets_in_shard, "cuts a shard apart", ([0, 1, 250_001], [0, 250_001])),
    Rewrite(r.full_second_page, "exact cut and length", ([0, 3000, 6000], [0, 6000]), "minerrc"),
    Rewrite(r.unset_marker, "overlap equals a marker", ([0, 9999, 10_000], [0, 10_000])),
]

PLAIN_AND_CORRECT = [
    Rewrite(r.all_pairs, "every pair of segments"),
    Rewrite(r.five_cases, "the paper's five cases"),
    Rewrite(r.two_pointers, "one sweep"),
    Rewrite(r.binary_search, "`bisect`"),
    Rewrite(r.matching_sweep, "dynamic programme", against="minerrc"),
]

CORRECT = [
    *PLAIN_AND_CORRECT,
    Rewrite(r.numpy_matrix, "numpy"),
    Rewrite(r.token_votes, "token by token", per_token=True),
]
