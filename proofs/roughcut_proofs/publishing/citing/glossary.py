"""The notation for each definition of the spec, and what a reader must be told about it.

What the papers define is written as they write it, and is explained only where it is a reading.
"""

import inspect
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from typing import Any

import roughcut_spec as spec
from roughcut_spec import Partition, Segment, Segmentation, Subset
from roughcut_spec.boundaries import boundaries
from roughcut_spec.selections import cheapest_pairing, coarsenings
from roughcut_spec.spans import Tagging, decoded, exact_matches, listed
from roughcut_spec.vocabulary import sequences

from ...claims.measures.questions import has_value
from ...claims.sources import GUILLUY, PAROUBEK, PEVZNER
from .evaluating import Symbol, mathematical, ordered
from .parsing import EQUIVALENCE, parsed
from .trees import Tree, substituted


@dataclass(frozen=True)
class Entry:
    """`#1` is the first argument. A gloss that opens with the symbol's equation is checked."""

    markup: str
    gloss: str = ""
    in_words: str = ""  # For a condition that stands alone, as a hypothesis or a conclusion.
    paper: str = ""
    with_option: "Entry | None" = None  # For a call that passes the function one more argument.

    @property
    def arity(self) -> int:
        return max(map(int, re.findall(r"#(\d)", self.markup)))


_PRECISION = "$Prec(R, H) = |R ∩ H| / |H|$ is precision"
CUTS = "a segmentation is the ordered set of its cut points, both ends of the sentence included"
_LENGTH = "$Len(A)$ is the number of tokens of $A$"
_SEGMENTS = "$S^A$ is the sequence of the segments of $A$"
TOKENS = "a segment is the set of its tokens"
_ENDS = "a segment $a$ holds the tokens from $start(a)$ to $end(a) − 1$"

_ON_SEGMENTATIONS: dict[Any, Entry] = {
    spec.minerr: Entry("MINERR(#1, #2)"),
    spec.residual_difference: Entry("ResDiff(#1, #2)"),
    spec.labelling_error: Entry("LabErr(#1, #2, #3, #4)"),
    spec.min_labelling_error: Entry("MinLabErr(#1, #2, #3)"),
    spec.mislabelled: Entry("Err(#1, #2, #3, #4)", "$Err$ counts the tokens whose labels differ"),
    spec.fewest_mislabelled: Entry(
        "MinErr(#1, #2, #3)",
        "$MinErr$ is the fewest tokens that any labelling of the prediction mislabels",
    ),
    spec.labelling_accuracy: Entry(
        "Acc(#1, #2, #3, #4)", "$Acc$ is the percentage of tokens whose labels agree"
    ),
    spec.labellings: Entry(
        "Lab(#1, #2)",
        "$Lab(B, L)$ holds the labellings of the segments of $B$ with labels from $L$",
    ),
    spec.token_labels: Entry(
        "Tok(#1, #2)", "$Tok(A, L)$ gives each token the label of its segment"
    ),
    spec.normalise_labels: Entry(
        "Maj(#1, #2)",
        "$Maj(T, B)$ gives each segment of $B$ the commonest label that $T$ gives its tokens, "
        "and on a tie the earliest",
    ),
    spec.votes: Entry(
        "Votes(#1, #2, #3)", "$Votes(T, a, l)$ counts the tokens of $a$ that $T$ labels $l$"
    ),
    spec.training_loss: Entry(
        "Loss(#1, #2, #3)",
        "$Loss(A, B, e) = e + MINERR(A, B)$ is the loss at a cross-entropy of $e$, "
        "with step 2c read as taking MINERR on the fixed spans of step 1",
    ),
    spec.minerrc: Entry(
        "MINERRC(#1, #2)",
        "$MINERRC$ is Definition 7 in tokens, where a predicted segment may take a label that "
        "the reference lacks",
    ),
    spec.minerrc_closed: Entry(
        "MINERRC_{ref}(#1, #2)", "$MINERRC_{ref}$ allows only the labels of the reference"
    ),
    spec.minerrc_ordered: Entry(
        "MINERRC_{ord}(#1, #2)",
        "$MINERRC_{ord}$ is the ordered MINERRC, one reading of the prose of section 4.4.2",
    ),
    spec.minerrc_k: Entry(
        "MINERRC_#3(#1, #2)", "$MINERRC_k$ is one reading of the MINERRC($k$) of section 6"
    ),
    spec.heaviest_matching: Entry(
        "Match(#1, #2)",
        "$Match$ is the most tokens that partners share in a one-to-one matching of segments",
    ),
    spec.algorithm_1: Entry("Alg_1(#1, #2)", "$Alg_1$ is the result of Algorithm 1"),
    spec.algorithm_2: Entry(
        "Alg_2(#1, #2)",
        "$Alg_2$ is the result of Algorithm 2, under one reading of its pseudo-code",
    ),
    spec.basic_association: Entry("Alg_3(#1, #2)", "$Alg_3$ is the result of Algorithm 3"),
}

_ON_SETS: dict[Any, Entry] = {
    spec.lower: Entry("lower_#1(#2)", "$lower(X)$ is the lower approximation of $X$"),
    spec.upper: Entry("upper_#1(#2)", "$upper(X)$ is the upper approximation of $X$"),
    spec.boundary: Entry("Bd_#1(#2)", "$Bd(X) = upper(X) ∖ lower(X)$ is the boundary of $X$"),
    spec.alpha: Entry(
        "α_#1(#2)", "$α(X) = |lower(X)| / |upper(X)|$ is the accuracy of approximation"
    ),
    spec.is_definable: Entry(
        "Exact_#1(#2)",
        "$Exact(X)$ says that $X$ is a union of classes",
        in_words="$#2$ is a union of classes of $#1$",
    ),
    spec.positive_region: Entry(
        "POS(#1, #2)",
        "$POS(P, Q)$ is the positive region: the objects whose class under $P$ lies inside their "
        "class under $Q$",
    ),
    spec.degree_of_dependency: Entry(
        "γ(#1, #2)",
        "$γ(P, Q)$ is the degree of dependency: the share of the objects whose class under $P$ "
        "lies inside their class under $Q$",
    ),
    spec.is_resolution: Entry(
        "Res_#1(#2, #3)",
        "$Res(H, X) ⇔ (X ≠ ∅ ∧ lower(H) ⊆ X ⊆ upper(H))$ says that $X$ is a resolution of $H$",
        "$#3$ is a resolution of $#2$",
    ),
    spec.indiscernibility: Entry(
        "Ind(#1, #2)", "$Ind(T, B)$ is indiscernibility in $T$ by the attributes $B$"
    ),
    spec.true_positives: Entry("TP(#1, #2)", "$TP(R, H) = |R ∩ H|$"),
    spec.false_positives: Entry("FP(#1, #2)", "$FP(R, H) = |H ∖ R|$"),
    spec.false_negatives: Entry("FN(#1, #2)", "$FN(R, H) = |R ∖ H|$"),
    spec.true_negatives: Entry("TN(#1, #2)", "$TN(R, H) = |(R ∪ H)^c|$"),
    spec.precision: Entry("Prec(#1, #2)", _PRECISION),
    spec.recall: Entry("Rec(#1, #2)", "$Rec(R, H) = |R ∩ H| / |R|$ is recall"),
    spec.quotient_precision: Entry(
        "QPrec_#1(#2, #3)",
        "$QPrec(R, H)$ is the share of the classes that meet $H$ which also meet $R$",
    ),
    spec.accuracy: Entry(
        "Accuracy(#1, #2)",
        "$Accuracy$ is the $a$ of equation 4, with its union of two numbers read as a sum",
    ),
    spec.error: Entry("Error(#1, #2)", "$Error$ is the $e$ of equation 4"),
    spec.jaccard: Entry("J(#1, #2)", "$J(R, H) = |R ∩ H| / |R ∪ H|$ is the Jaccard coefficient"),
    spec.f1: Entry("F_1(#1, #2)", "$F_1(R, H) = 2 |R ∩ H| / (|R| + |H|)$"),
    spec.f_beta: Entry(
        "Fbeta(#1, #2, #3)",
        "$Fbeta(R, H, β) = (1 + β^2) · |R ∩ H| / (β^2 · |R| + |H|)$",
    ),
    spec.f_measure: Entry(
        "f_#3(#1, #2)", "$f_λ$ is the $f$ of equation 6, with the weight $λ$ on precision"
    ),
    spec.decision: Entry(
        "D(#1)", "$D$ is decision, the share of the answered items that have just one label"
    ),
    spec.answered: Entry("Ans(#1)", "$Ans$ counts the items that have a label"),
    spec.potential_performance_space: Entry(
        "PPS(#1, #2)",
        "$PPS(R, H)$ is the potential performance space, which holds the precision and recall of "
        "each way to choose one of the labels of $H$ for each item that has any, where every "
        "label of $R$ is acceptable",
    ),
    spec.alpha_of_true_positives: Entry(
        "α_{tp}(#1, #2)",
        "$α_{tp}$ is equation 9, read as the number of answered items with no wrong label over "
        "the number with a right one",
    ),
}

_WINDOWS = "the $N − k$ windows of $k$ neighbouring gaps between tokens"
_ON_WINDOWS: dict[Any, Entry] = {
    spec.pk: Entry(
        "P_#3(#1, #2)", f"$P_k$ is the share of {_WINDOWS} in which just one side has a cut"
    ),
    spec.window_diff: Entry(
        "WindowDiff_#3(#1, #2)",
        f"$WindowDiff_k$ is the share of {_WINDOWS} in which the sides differ in number of cuts",
        paper=PEVZNER,
    ),
    spec.pk_errors: Entry(
        "PkErr_#3(#1, #2)", f"$PkErr_k$ counts those of {_WINDOWS} in which just one side has a cut"
    ),
    spec.window_diff_errors: Entry(
        "WinErr_#3(#1, #2)",
        f"$WinErr_k$ counts those of {_WINDOWS} in which the sides differ in number of cuts",
    ),
}

INNER = Entry("Inner(#1)", "$Inner(A) = A ∖ {0, Len(A)}$ holds the inner cuts of $A$")
DEFINED = Entry("Defined(#1)", "$Defined(x)$ says that $x$ has a value", "$#1$ is defined")
_ENDS_WELL = Entry(
    "Ends(#1)", "$Ends(x)$ says that computing $x$ raises no error", "$#1$ ends without an error"
)
_ENDS_SAFELY = Entry("Safe(#1)", in_words="$#1$ ends safely")
_MATCHED = "the most pairs in a one-to-one matching of inner cuts at most $t$ tokens apart"
_ON_CUTS: dict[Any, Entry] = {
    spec.matched_boundaries: Entry("Pairs_#3(#1, #2)", f"$Pairs_t$ is {_MATCHED}"),
    spec.boundary_f1: Entry(
        "BF_#3(#1, #2)",
        f"$BF_t$ is boundary F1: twice {_MATCHED}, over the number of inner cuts on both sides",
    ),
    spec.matched_segments: Entry("|S^#1 ∩ S^#2|", _SEGMENTS),
    spec.segment_f1: Entry(
        "SF(#1, #2)",
        "$SF$ is segment F1: twice the number of segments in common, over the number on both sides",
    ),
    spec.has_cut: Entry("#2 ∈ #1", CUTS),
    spec.can_add_cut: Entry(
        "Free(#1, #2)",
        "$Free(A, p)$ says that $p$ lies between two tokens of one segment of $A$",
        "$#2$ lies between two tokens of one segment of $#1$",
    ),
    spec.with_cut: Entry("#1 ∪ {#2}", CUTS),
    spec.can_move_cut: Entry(
        "Movable(#1, #2, #3)",
        "$Movable(A, p, s)$ says that $p$ is an inner cut of $A$, and that it meets and passes no "
        "other when it moves by $s$",
    ),
    spec.with_cut_moved: Entry(
        "Move(#1, #2, #3)", "$Move(A, p, s)$ is $A$ with its cut at $p$ moved to $p + s$"
    ),
    boundaries: INNER,
    has_value: DEFINED,
}

_STRICT = Entry(
    "Strict(#1, #2)",
    "$Strict(t, s)$ lists in order the (start, end, type) of the spans in the tags $t$ that are "
    "well formed in the scheme $s$, where an end is the token after the last",
)
FUNCTIONS: dict[Any, Entry] = {
    **_ON_WINDOWS,
    **_ON_CUTS,
    **{f: replace(entry, paper=GUILLUY) for f, entry in _ON_SEGMENTATIONS.items()},
    **{f: replace(entry, paper=PAROUBEK) for f, entry in _ON_SETS.items()},
    spec.all_distinct: Entry(
        "Distinct(#1)",
        "$Distinct(L)$ says that no two labels of $L$ are equal",
        in_words="the labels of $#1$ are distinct",
    ),
    spec.refines: Entry("#2 ⊆ #1", CUTS),
    spec.overlap: Entry("|#1 ∩ #2|", TOKENS),
    spec.share_most: Entry("2 |#1 ∩ #2| > max(|#1|, |#2|)", TOKENS),
    spec.joined: Entry(
        "#1 ⊕ #2", "$A ⊕ B$ puts one sentence after another, with a cut between them"
    ),
    cheapest_pairing: Entry(
        "Ordered(#1, #2)",
        "$Ordered(G, H)$ is the least sum of ResDiff over the ways to give the segments of $H$ "
        "distinct partners in $G$, in order",
    ),
    coarsenings: Entry(
        "Coarser_#2(#1)", "$Coarser_m(B)$ holds the segmentations $C ⊆ B$ with $m$ segments"
    ),
    spec.resolutions: Entry(
        "Choices(#1)",
        "$Choices(H)$ holds the ways to choose a label for each item, from $H$ where it has any",
    ),
    spec.spans: Entry(
        "Spans(#1)",
        "$Spans(t)$ lists in order the (start, end, type) of the spans that conlleval reads in "
        "the tags $t$, where an end is the token after the last",
        with_option=_STRICT,
    ),
    spec.span_counts: Entry(
        "Counts(#1, #2)",
        "$Counts(R, H)$ is the (TP, FP, FN) of the spans that conlleval reads in the tags",
    ),
    sequences: Entry("Seq(#1, #2)", "$Seq(n, c)$ holds the lists of $n$ numbers from 0 to $c − 1$"),
    Tagging: Entry(
        "Tags(#1, #2)",
        "$Tags(t, m)$ gives each token a type, which is 0 for O, and a mark: 0, 1, 2 and 3 for I, "
        "B, E and S",
    ),
    decoded: Entry(
        "Decode(#1, #2, #3)",
        "$Decode(T, o, c)$ lists the longest runs of tokens of one type, not O, that have B or S "
        "at most first and E or S at most last, if their first token follows the rule $o$ and "
        "their last the rule $c$: rule 1 requires a mark of that edge, rule 2 allows one only "
        "beside a token of the same type, and any other allows anything",
    ),
    listed: Entry("List(#1)", "$List(G)$ copies the entries of $G$ into a list"),
    exact_matches: Entry(
        "Hits(#1, #2)", "$Hits(G, H)$ counts the spans of $G$ that $H$ has too, with the same type"
    ),
    spec.partition_of: Entry("Same(#1)", "$Same(B)$ relates the tokens of each segment of $B$"),
}

SPELT_OUT = (
    spec.relaxed_precision,
    spec.upper_precision,
    spec.lower_precision,
    spec.both_upper_precision,
    spec.both_lower_precision,
    spec.best_fit,
    spec.total_shift,
)
"""These are clearest as the one line that defines them."""


_CLASS = "$[x]$ is the class of $x$"
MEMBERS: dict[tuple[Any, str], Entry] = {
    (Segmentation, "cuts"): Entry("#1", CUTS),
    (Segmentation, "segments"): Entry("S^#1", _SEGMENTS),
    (Segmentation, "size"): Entry("|S^#1|", _SEGMENTS),
    (Segmentation, "length"): Entry("Len(#1)", _LENGTH),
    (Segmentation, "segment_of"): Entry(
        "Seg(#1)", "$Seg(A)$ gives each token the index of its segment"
    ),
    (Segment, "start"): Entry("start(#1)", _ENDS),
    (Segment, "end"): Entry("end(#1)", _ENDS),
    (Segment, "length"): Entry("|#1|", TOKENS),
    (Segment, "tokens"): Entry("#1", TOKENS),
    (Segment, "contains"): Entry("#2 ∈ #1", TOKENS),
    (Subset, "size"): Entry("|#1|"),
    (Subset, "has"): Entry("#2 ∈ #1"),
    (Subset, "is_inhabited"): Entry("#1 ≠ ∅"),
    (Subset, "universe"): Entry("Range(#1)", "$X$ is drawn from the numbers below $Range(X)$"),
    (Partition, "class_of"): Entry("[#2]_#1", _CLASS),
    (Partition, "relates"): Entry("#3 ∈ [#2]_#1", _CLASS),
    (Partition, "class_numbers"): Entry("Num(#1)", "$Num(P)$ gives each object its class's number"),
    (spec.Point, "precision"): Entry("PrecOf(#1)", "$PrecOf(z)$ is the precision of a point $z$"),
    (spec.Point, "recall"): Entry("RecOf(#1)", "$RecOf(z)$ is the recall of a point $z$"),
}
"""Attributes and methods, by the kind of value that has them, which is their first argument."""

ADJACENT = Entry("Adj(#1)", "$Adj(x)$ lists the pairs of neighbouring entries of $x$")
SEGMENT = Entry("Span(#1, #2)", "$Span(i, j)$ is the segment of the tokens from $i$ to $j − 1$")
CONVENTIONS = {
    "_": "indices start at 0",
    "complement": "$X^c$ is the complement of $X$",
    "1[]": "$1[c]$ is 1 if the condition $c$ holds, and otherwise 0",
    "list": "$(f(x): x ∈ X)$ is the list of the values $f(x)$, in order",
}
"""What a reader is told of each of these heads."""
UNDEFINED_VALUES = "an undefined value equals any other undefined value, and no number"
AS_LISTS = "a Python function is given a segmentation as the list of its cut points"
SAFELY = (
    "to end safely is to end with every index in range, and with no sum or difference leaving "
    "64 bits when the inputs are within them"
)


def by_position(function: Any, places: Sequence[int]) -> Callable[..., Any]:
    """The function as a symbol applies it. `places` has the parameter for each argument."""
    parameters = list(inspect.signature(function).parameters.values())
    parameters += parameters[-1:] * len(places)  # It may take any number.

    def apply(*given: Any) -> Any:
        pairs = [
            (parameters[place], each)
            for place, each in sorted(zip(places, given, strict=True), key=lambda pair: pair[0])
        ]
        named = {p.name: each for p, each in pairs if p.kind is p.KEYWORD_ONLY}
        return function(*(each for p, each in pairs if p.name not in named), **named)

    return apply


def member(name: str) -> Callable[..., Any]:
    return lambda owner, *others: getattr(owner, name)(*others) if others else getattr(owner, name)


_ALL = [
    *FUNCTIONS.items(),
    *((member(name), entry) for (_, name), entry in MEMBERS.items()),
    (lambda entries: pairwise(ordered(mathematical(entries))), ADJACENT),
    (Segment, SEGMENT),
    (spec.spans, _STRICT),
    (lambda _: True, _ENDS_WELL),
    (lambda _: True, _ENDS_SAFELY),
]
_HEAD = re.compile(r"[^\W\d_]+(?:_(?=#)|(?:_\d|_\{\w+\})?(?=\())")
NAMES = {"p_≈", *(each for _, entry in _ALL for each in _HEAD.findall(entry.markup))}


@cache
def formula(markup: str) -> Tree:
    return parsed(markup, NAMES)


def applied(entry: Entry, arguments: Sequence[Tree]) -> Tree:
    tree = formula(entry.markup)
    made = substituted(tree, {f"#{n}": replace(e, cast=None) for n, e in enumerate(arguments, 1)})
    return made if _is_a_symbol(tree) or not entry.gloss else made.noting(entry.gloss)


def _is_a_symbol(tree: Tree) -> bool:
    return tree.head == "call" and all(each.head == "name" for each in tree.parts)


def _symbol(function: Any, entry: Entry) -> Symbol:
    places = [int(each.value[1]) - 1 for each in formula(entry.markup).parts]
    symbol = Symbol(by_position(function, places))
    opening = formula(entry.gloss.split("$")[1]) if entry.gloss.startswith("$") else EQUIVALENCE
    if opening.value == ("=",) or opening.head == "⇔":
        return replace(symbol, parameters=opening.parts[0].parts, body=opening.parts[1])
    return symbol


ENTRIES = {formula(e.markup).value: e for _, e in _ALL if _is_a_symbol(formula(e.markup))}
SYMBOLS = {
    formula(e.markup).value: _symbol(f, e) for f, e in _ALL if _is_a_symbol(formula(e.markup))
}
SYMBOLS["Defined"] = Symbol(lambda value: value is not None)
