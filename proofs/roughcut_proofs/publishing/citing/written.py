"""Statements written out, for the catalogue's claims whose texts loop, or run code, or encode.

Each says what the text of its claim says, in the letters that `parameters` gives. A test keeps the
digest of every id, so a text cannot change without its statement here being looked at again.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import roughcut_spec as spec

from ...claims.implementation.rewrites import PROVABLE, Rewrite
from .glossary import SAFELY


@dataclass(frozen=True)
class Written:
    conclusion: str
    assumptions: Sequence[str] = ()
    uses: Sequence[Any] = ()  # Definitions that the glossary explains.
    glosses: Sequence[str] = ()


_SEGMENTS = "$S^A$ is the sequence of the segments of $A$, numbered from 0"
_CUTS = "$A_i$ is cut point $i$ of $A$, numbered from 0"
_PAIRINGS = "a pairing $π$ is a strictly increasing map from the segments of $B$ to those of $A$"
_RUNS = (
    "the runs are $S^B$ and, in turn, the two sides of each run's median, which is at half its "
    "length, rounded down and counted from 0"
)
_ROOM = (
    "the room of a run is the segments of $A$ strictly between the partners of its two neighbours, "
    "or the ends of the sentence"
)
_BONUS = "$Bonus_w(R, H) = Σ_{x ∈ R ∩ H}~w_x$ is the reward that pays each correct object its bonus"
_F_REWARD = "the reward $F_β$ is $(1 + β^2)~TP / ((1 + β^2)~TP + β^2~FN + FP)$"
_BOTH_ANSWER = "$R$ and $H$ each give some item a label"
_SPACE = spec.potential_performance_space
_TAGS = (
    "a token's tag is its type, which is 0 for O, and its mark: 0, 1, 2 and 3 for I, B, E and S; a "
    "span is a longest run of tokens of one type, not O, that has B or S at most on its first "
    "token and E or S at most on its last"
)
_RULES = (
    "a span is well formed if its first token follows the rule $o$ and its last the rule $c$: rule "
    "1 requires a mark of that edge, rule 2 allows one only beside a token of the same type, and "
    "any other rule allows anything"
)


def _loop(function: str, inputs: str, result: str) -> str:
    return (
        f"the loop behind `roughcut.{function}`, run on {inputs}, ends safely and returns {result}"
    )


WRITTEN = {
    "definition-1-as-printed": Written(
        "each of the tokens $0, …, N − 1$ lies in a segment of $A$",
        glosses=["a segment runs from one cut point up to, but not including, the next"],
    ),
    "open-labellings-are-pairings": Written(
        "there is one open labelling of $B$ for each way to give each segment of $B$ "
        "a partner in $A$ or none: a segment with a partner has that partner's label, and one "
        "without has a label that $A$ lacks",
        glosses=[
            "the segments of $A$ have distinct labels",
            "an open labelling gives each segment of $B$ one of those, or a new label of its own",
        ],
    ),
    "overlap-graph-is-forest": Written(
        "$|{(a, b) ∈ S^A × S^B : a ∩ b ≠ ∅}| ≤ |S^A| + |S^B| − 1$, and, unless $E$ is empty, some "
        "pair in $E$ is the only one there with its reference segment or with its predicted one",
        ["$a ∩ b ≠ ∅$ for every $(a, b) ∈ E$"],
        glosses=[_SEGMENTS, "a segment is the set of its tokens"],
    ),
    "ordered-is-cheapest-pairing": Written(
        "$MINERRC_{ord}(A, B) = min_π~Σ_{b ∈ S^B}~ResDiff(π(b), b)$",
        ["$|S^B| ≤ |S^A|$"],
        [spec.minerrc_ordered],
        [_SEGMENTS, _PAIRINGS],
    ),
    "ordered-is-nearest-coarsening": Written(
        "$MINERRC_{ord}(A, B) = min_C~Σ_i~|A_i − C_i|$, over the segmentations $C ⊆ B$ with "
        "$|S^C| = |S^A|$",
        ["$|S^B| ≥ |S^A|$"],
        [spec.minerrc_ordered, spec.refines],
        [_SEGMENTS, _CUTS],
    ),
    "minerrc-k-is-best-coarsening": Written(
        "for $1 ≤ k ≤ |S^B| − |S^A|$, $MINERRC_k(A, B) = min_C~MINERR(A, C)$, over the "
        "segmentations $C ⊆ B$ with $|S^C| = |S^A| + k − 1$",
        ["$|S^B| > |S^A|$"],
        [spec.minerrc_k, spec.refines],
        [_SEGMENTS],
    ),
    "minerrc-k-is-relaxed-pairing": Written(
        "for $1 ≤ k ≤ |S^A| − |S^B|$, $MINERRC_k(A, B) = min_π~Σ_{b ∈ S^B}~min_{a ∈ K(b)}~"
        "ResDiff(a, b)$",
        ["$|S^B| < |S^A|$"],
        [spec.minerrc_k],
        [
            *(_SEGMENTS, _PAIRINGS, _RUNS, _ROOM),
            "$K(b)$ is the room of the longest run that holds $b$ and whose room exceeds it by "
            "fewer than $k$ segments, or ${π(b)}$ if there is none",
        ],
    ),
    "algorithm-2-is-restricted-pairing": Written(
        "$Alg_2(A, B) = min(N, min_π~Σ_{b ∈ S^B}~ResDiff(π(b), b))$, over the pairings in which "
        "no run that is shorter than its room gives its median the last partner that leaves "
        "enough for the rest of the run",
        ["$|S^B| < |S^A|$"],
        [spec.algorithm_2],
        [_SEGMENTS, _PAIRINGS, _RUNS, _ROOM],
    ),
    "algorithm-2-penalises-splitting": Written(
        "$Alg_2(A, B)$ is the least of $N$ and of $N − (B_{j + 2} − B_j)$ for $0 ≤ j < |S^B| − 2$",
        ["$|S^A| = 1$", "$|S^B| > 1$"],
        [spec.algorithm_2],
        [_SEGMENTS, "$B_j$ is cut point $j$ of $B$, numbered from 0"],
    ),
    "algorithm-2-on-two-reference-segments": Written(
        "$Alg_2(A, B)$ is the least of $N$ and, for $0 ≤ j < m − 2$, of "
        "$ResDiff(b_j ∪ b_{j + 1}, a_0) + s((b_{j + 2}, …, b_{m − 1}), a_1)$ and "
        "$ResDiff(b_j ∪ b_{j + 1}, a_1) + s((b_0, …, b_{j − 1}), a_0)$",
        ["$A$ has the two segments $a_0, a_1$", "$B$ has $m > 2$ segments $b_0, …, b_{m − 1}$"],
        [spec.algorithm_2],
        [
            "$s(K, a)$ is the least $ResDiff(b, a)$ of a segment $b$ of $K$, leaving out the last "
            "unless it is the only one, and is 0 if $K$ is empty"
        ],
    ),
    "indiscernibility-is-agreement": Written(
        "any $x, y ∈ Ω$ share a class of $Ind(T, B)$ if and only if $T(x, b) = T(y, b)$ for "
        "every $b ∈ B$",
        uses=[spec.indiscernibility],
    ),
    "reward-keeps-matches": Written(
        "the counts $TP$, $FP$ and $FN$ of an evaluation of $H$ against $R$ are $|R ∩ H|$, "
        "$|H ∖ R|$ and $|R ∖ H|$, both under the reward $Bonus_w$ and under $F_β$",
        glosses=[_BONUS, _F_REWARD],
    ),
    "reward-keeps-ranking": Written(
        "$Bonus_w(R, X) > Bonus_w(R, Y)$ implies $Bonus_{w′}(R, X) ≥ Bonus_{w′}(R, Y)$",
        ["$w_x > 0$ and $w′_x > 0$ for every $x ∈ Ω$"],
        glosses=[_BONUS],
    ),
    "f-beta-reward-from-precision-to-f1": Written(
        "$H$ is worth $Prec(R, H)$ against $R$ under the reward $F_0$, and "
        "$2~TP / (2~TP + FP + FN)$ under $F_1$",
        ["$Prec(R, H)$ is defined"],
        [spec.precision],
        [_F_REWARD],
    ),
    "bonus-reward-counts-true-positives": Written(
        "$Bonus_w(R, H) = |R ∩ H|$", ["$w_x = 1$ for every $x ∈ R ∩ H$"], glosses=[_BONUS]
    ),
    "decision-one-fixes-score": Written(
        "$PPS(R, H)$ is one point", [_BOTH_ANSWER, "$D(H) = 1$"], [spec.decision, _SPACE]
    ),
    "fixed-score-means-decided": Written(
        "$D(H) = 1$", [_BOTH_ANSWER, "$PPS(R, H)$ is one point"], [spec.decision, _SPACE]
    ),
    "pps-shrinks": Written(
        "$PPS_X(R, H′) ⊆ PPS_X(R, H) ⊆ PPS(R, H)$",
        [_BOTH_ANSWER, "$H′_i ⊆ H_i$ for every item $i$, with $H′_i$ empty only if $H_i$ is"],
        [_SPACE],
        ["$PPS_X$ allows only the ways to choose that are in $X$"],
    ),
    "equation-9": Written(
        "the least precision in $PPS(R, H)$, divided by the greatest, is $α_{tp}(R, H)$",
        [_BOTH_ANSWER, "$α_{tp}(R, H)$ is defined", "some precision in $PPS(R, H)$ is not 0"],
        [_SPACE, spec.alpha_of_true_positives],
    ),
    "resolutions-label-each-item": Written(
        "every resolution $c$ of $H$ has one label $c_i$ for each item $i$, and $c_i ∈ H_i$ "
        "wherever $H_i ≠ ∅$"
    ),
    "pps-oracle-point": Written(
        "each way to choose that takes a label of $R_i ∩ H_i$ for every item $i ∈ K$ has the "
        "precision $|K| / Ans(H)$ and the recall $|K| / Ans(R)$",
        [_BOTH_ANSWER],
        [spec.answered],
        [
            "$K = {i : R_i ∩ H_i ≠ ∅}$",
            "a way to choose takes one of the labels of $H$ for each item that has any",
        ],
    ),
    "readings-reach-one": Written(
        "$Prec(Y, X) = 1$ if and only if $X ⊆ Y$, for each of those pairs",
        [
            "$Prec(Y, X)$ is defined for each pair $(Y, X)$ among $(upper{R}, H)$, "
            "$(R, upper{H})$, $(R, lower{H})$, $(upper{R}, upper{H})$ and $(lower{R}, lower{H})$"
        ],
        [spec.precision, spec.lower, spec.upper],
    ),
    "equation-8-with-roughness": Written(
        "at least one reading of $p_≈$ gives $p~α ≤ p_≈ ≤ p~(2 − α)$ both for $(R, H)$ and for "
        "$(R′, H′)$",
        ["$p$, $α$ and all six readings of $p_≈$ are defined for $(R, H)$ and for $(R′, H′)$"],
        [spec.precision, spec.quotient_precision, spec.lower, spec.upper],
        [
            "for $(R, H)$, $p = Prec(R, H)$ and $α = |lower{H}| / |upper{H}|$",
            "the readings are $Prec(upper{R}, H)$, $QPrec(R, H)$, $Prec(R, upper{H})$, "
            "$Prec(R, lower{H})$, $Prec(upper{R}, upper{H})$ and $Prec(lower{R}, lower{H})$",
        ],
    ),
    "minerr-zero-iff-definable": Written(
        "$MINERR(A, B) = 0$ if and only if $α(a) = 1$ for every segment $a$ of $A$",
        uses=[spec.minerr, spec.alpha],
        glosses=["a segment is the set of its tokens, and the classes are the segments of $B$"],
    ),
    "minerr-at-most-boundary": Written(
        "$MINERR(A, B)$ is at most the number of tokens that lie in $lower{a}$ for no segment $a$ "
        "of $A$",
        uses=[spec.minerr, spec.lower],
        glosses=["a segment is the set of its tokens, and the classes are the segments of $B$"],
    ),
    "measures-are-count-functions": Written(
        "$MINERR(A, B) = MINERR(A′, B′)$",
        ["$(A, B)$ and $(A′, B′)$ have the same $TP$, $FP$, $FN$ and $TN$"],
        [spec.minerr],
        ["the counts compare the two sets of segments, among all the spans of the sentence"],
    ),
    "impl-validation": Written(
        "roughcut's check of cut points, run on $c$, ends safely and returns the first index $i$ "
        "with $i = 0$ and $c_0 ≠ 0$, or with $i > 0$ and $c_i ≤ c_{i − 1}$, or else $|c|$; and $c$ "
        "is a segmentation if and only if $|c| ≥ 2$ and $|c|$ is returned",
        glosses=[SAFELY],
    ),
    "impl-minerr": Written(
        _loop("minerr", "$A$ and $B$", "$MINERR(A, B)$"), (), [spec.minerr], [SAFELY]
    ),
    "impl-windows": Written(
        _loop(
            "pk` and `roughcut.window_diff",
            "$A$, $B$ and $k$",
            "$PkErr_k(A, B)$ and $WinErr_k(A, B)$",
        ),
        (),
        [spec.pk_errors, spec.window_diff_errors],
        [SAFELY],
    ),
    "impl-boundary-f1": Written(
        _loop("boundary_f1", "$A$, $B$ and $t$", "$Pairs_t(A, B)$"),
        (),
        [spec.matched_boundaries],
        [SAFELY],
    ),
    "impl-segment-f1": Written(
        _loop("segment_f1", "$A$ and $B$", "$|S^A ∩ S^B|$"), (), [spec.matched_segments], [SAFELY]
    ),
    "impl-laberr": Written(
        _loop("labelling_error", "these", "$Err(A, B, L^A, L^B)$"),
        (),
        [spec.mislabelled],
        [SAFELY],
    ),
    "impl-minlaberr": Written(
        _loop("min_labelling_error", "$A$, $B$ and $L^A$", "$MinErr(A, B, L^A)$")
        + ", with $s$ as its working space, and it writes the commonest label of the tokens of "
        "each segment of $B$, on a tie the earliest",
        ["every label of $L^A$ is an integer $l$ with $0 ≤ l < |s|$"],
        [spec.fewest_mislabelled],
        [SAFELY],
    ),
    "impl-minerrc": Written(
        _loop("minerrc", "$A$ and $B$", "$MINERRC(A, B)$"), (), [spec.minerrc], [SAFELY]
    ),
    "decoded-spans-are-in-order": Written(
        "in the list of the well-formed spans of the types $t$ and the marks $m$, each ends after "
        "the one before",
        glosses=[_TAGS, _RULES],
    ),
    "span-counts-from-tags": Written(
        "as many entries of the list of the well-formed spans of $t$ and $m$ are in that of $t′$ "
        "and $m′$ as there are well-formed spans that both taggings have, with the same type",
        glosses=[_TAGS, _RULES],
    ),
    "impl-decoding": Written(
        "roughcut's loop from tags to spans, run on the types $t$ and the marks $m$, ends safely, "
        "counts the spans that are not well formed, and lists in order the extents of all the "
        "spans if $s = 0$, or else of the well-formed ones",
        ["no type is negative", "every mark is 0, 1, 2 or 3"],
        glosses=[_TAGS, _RULES, SAFELY],
    ),
    "impl-ill-formed-spans": Written(
        "roughcut's loop from tags to spans, run on the types $t$ and the marks $m$, ends safely, "
        "and lists in order the first token of each span that is not well formed",
        ["no type is negative", "every mark is 0, 1, 2 or 3"],
        glosses=[_TAGS, _RULES, SAFELY],
    ),
    "impl-span-matches": Written(
        "roughcut's loop that matches flat spans, run on reference spans with the starts $s$, ends "
        "$e$ and labels $l$ and on predicted ones with $s′$, $e′$ and $l′$, ends safely, returns "
        "the number of reference spans that are predicted with the same start, end and label, and "
        "writes for each the index of the predicted span with its start and end, or $−1$",
        ["$e$ and $e′$ rise strictly"],
        glosses=[SAFELY],
    ),
    "impl-approximations": Written(
        _loop("approximate", "$≈$ and $X$", "$|Ω|$") + ", and it writes $lower{X}$ and $upper{X}$",
        ["the classes are numbered with integers from 0 that are below $|Ω|$"],
        [spec.lower, spec.upper],
        [SAFELY],
    ),
    "impl-precision-range": Written(
        _loop("precision_range", "$R$, $lower{H}$ and $upper{H}$", "$|W ∩ R|$, $|W|$, $|B ∩ R|$")
        + " and $|B|$",
        (),
        [spec.lower, spec.upper],
        ["$W = lower{H} ∪ (upper{H} ∖ R)$ and $B = lower{H} ∪ (upper{H} ∩ R)$", SAFELY],
    ),
    "segment-equality": Written(
        "$a = b$ if and only if they hold the same tokens, and $a ≠ b$ if and only if they do not"
    ),
    "segment-merge-is-union": Written(
        "$t$ is a token of the segment that merges them if and only if $t ∈ a$ or $t ∈ b$",
        ["$b$ starts where $a$ ends"],
    ),
    "segmentation-equality": Written(
        "$A = B$ if and only if each has every cut point of the other, and $A ≠ B$ if and only if "
        "not"
    ),
    "segmentation-is-valid": Written(
        "$A$ has at least two cut points, $A_0 = 0$, and $A_i < A_{i + 1}$ for each but the last",
        glosses=[_CUTS],
    ),
    "subset-equality": Written(
        "$X = Y$ if and only if $X ⊆ Y$ and $Y ⊆ X$, and $X ≠ Y$ if and only if not"
    ),
    "subset-lists-its-members": Written(
        "for any $x_1 < … < x_m$ in $Ω$, the set written ${x_1, …, x_m}$ lists just those objects, "
        "in that order, and equals $X$ if and only if they are the members of $X$"
    ),
    "partition-equality": Written(
        "$P = P′$ if and only if they relate the same pairs of objects, and $P ≠ P′$ if and only "
        "if they do not"
    ),
    "span-equality": Written(
        "the span with the extent $a$ and the label $l$ equals that with $b$ and $l′$ if and only "
        "if $a = b$ and $l = l′$, and is unequal to it if and only if not"
    ),
    "point-equality": Written(
        "the points $(p, r)$ and $(q, s)$ of precision and recall are equal if and only if "
        "$p = q$ and $r = s$, and unequal if and only if not"
    ),
}


_REWRITTEN = {
    "minerr": ("", "$MINERR(A, B)$"),
    "minerrc": ("", "$MINERRC(A, B)$"),
    "mislabelled": (", $L^A$ and $L^B$", "$Err(A, B, L^A, L^B)$"),
    "fewest_mislabelled": (" and $L^A$", "$MinErr(A, B, L^A)$"),
}
_FORMS = {"cuts": "cut points", "lengths": "segments' lengths", "spans": "(start, end) pairs"}


def of_a_rewrite(claim: Rewrite) -> Written:
    labels, result = _REWRITTEN[claim.against]
    return Written(
        f"the Python function `{claim.name}`, given the {_FORMS[claim.form]} of $A$ and of $B$"
        f"{labels}, ends without an error and returns {result}",
        (),
        [PROVABLE[claim.against][0]],
    )
