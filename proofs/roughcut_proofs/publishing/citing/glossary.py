"""The notation for each definition of the spec, and what a reader must be told about it.

What the papers define is written as they write it, and is explained only where it is a reading.
"""

import inspect
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from operator import attrgetter
from typing import Any

import roughcut_spec as spec
from roughcut_spec import Partition, Row, Segment, Segmentation, Subset, vocabulary
from roughcut_spec.boundaries import boundaries
from roughcut_spec.selections import cheapest_pairing, coarsenings
from roughcut_spec.spans import Tagging, decoded, exact_matches, listed
from roughcut_spec.vocabulary import sequences

from ...claims.measures.questions import has_value
from ...claims.sources import GUILLUY, PAROUBEK, PEVZNER
from .binders import OMEGA
from .operators import (
    ADJACENT,
    DEFINED,
    INNER,
    LENGTH,
    as_tuple,
    collection,
    condition,
    converted,
    last_cut,
    number,
    size,
    sliced,
    taken_for,
)
from .primitives import METHODS, Local
from .sorts import (
    CUTS,
    NUMBER,
    NUMBERS,
    SEGMENT,
    SEGMENTATION,
    SUBSET,
    TOKENS,
    TRUTH,
    Sort,
    annotated,
    require,
)
from .trees import EXTREMES, ONE, Code, Symbol, Tree, call, constant, node, relation

_ON_SEGMENTATIONS: dict[Any, Symbol] = {
    spec.minerr: Symbol("MINERR"),
    spec.residual_difference: Symbol("ResDiff"),
    spec.labelling_error: Symbol("LabErr"),
    spec.min_labelling_error: Symbol("MinLabErr"),
    spec.mislabelled: Symbol("Err", "$Err$ counts the tokens whose labels differ"),
    spec.fewest_mislabelled: Symbol("MinErr", " is the fewest tokens mislabelled"),
    spec.labelling_accuracy: Symbol("Acc", "$Acc$ is the percentage of tokens whose labels agree"),
    spec.labellings: Symbol(
        "Lab",
        "$Lab(B, L)$ holds the labellings of the segments of $B$ with labels from $L$",
    ),
    spec.token_labels: Symbol("Tok", "$Tok(A, L)$ gives each token the label of its segment"),
    spec.normalise_labels: Symbol(
        "Maj",
        "$Maj(T, B)$ gives each segment of $B$ the commonest label that $T$ gives its tokens, "
        "and on a tie the earliest",
    ),
    spec.votes: Symbol("Votes"),
    spec.training_loss: Symbol(
        "Loss",
        " is the loss at a cross-entropy of $e$, "
        "with step 2c read as taking MINERR on the fixed spans of step 1",
    ),
    spec.minerrc: Symbol(
        "MINERRC",
        "$MINERRC$ is Definition 7 in tokens, where a predicted segment may take a label that "
        "the reference lacks",
    ),
    spec.minerrc_closed: Symbol(
        "MINERRC_{ref}", "$MINERRC_{ref}$ allows only the labels of the reference"
    ),
    spec.minerrc_ordered: Symbol(
        "MINERRC_{ord}",
        "$MINERRC_{ord}$ is the ordered MINERRC, one reading of the prose of section 4.4.2",
    ),
    spec.minerrc_k: Symbol(
        "MINERRC_", "$MINERRC_k$ is one reading of the MINERRC($k$) of section 6"
    ),
    spec.heaviest_matching: Symbol(
        "Match",
        "$Match$ is the most tokens that partners share in a one-to-one matching of segments",
    ),
    spec.algorithm_1: Symbol("Alg_1", "$Alg_1$ is the result of Algorithm 1"),
    spec.algorithm_2: Symbol(
        "Alg_2",
        "$Alg_2$ is the result of Algorithm 2, under one reading of its pseudo-code",
    ),
    spec.basic_association: Symbol("Alg_3", "$Alg_3$ is the result of Algorithm 3"),
}

_ON_SETS: dict[Any, Symbol] = {
    spec.lower: Symbol("lower_", "$lower(X)$ is the lower approximation of $X$"),
    spec.upper: Symbol("upper_", "$upper(X)$ is the upper approximation of $X$"),
    spec.boundary: Symbol("Bd_", " is the boundary of $X$"),
    spec.alpha: Symbol("α_", " is the accuracy of approximation"),
    spec.is_definable: Symbol(
        "Exact_",
        "$Exact(X)$ says that $X$ is a union of classes",
        in_words="$#2$ is a union of classes of $#1$",
    ),
    spec.positive_region: Symbol(
        "POS",
        "$POS(P, Q)$ is the positive region: the objects whose class under $P$ lies inside their "
        "class under $Q$",
    ),
    spec.degree_of_dependency: Symbol(
        "γ",
        "$γ(P, Q)$ is the degree of dependency: the share of the objects whose class under $P$ "
        "lies inside their class under $Q$",
    ),
    spec.is_resolution: Symbol(
        "Res_",
        " says that $X$ is a resolution of $H$",
        in_words="$#3$ is a resolution of $#2$",
    ),
    spec.indiscernibility: Symbol(
        "Ind", "$Ind(T, B)$ is indiscernibility in $T$ by the attributes $B$"
    ),
    spec.true_positives: Symbol("TP"),
    spec.false_positives: Symbol("FP"),
    spec.false_negatives: Symbol("FN"),
    spec.true_negatives: Symbol("TN"),
    spec.precision: Symbol("Prec", " is precision"),
    spec.recall: Symbol("Rec", " is recall"),
    spec.quotient_precision: Symbol(
        "QPrec_",
        "$QPrec(R, H)$ is the share of the classes that meet $H$ which also meet $R$",
    ),
    spec.accuracy: Symbol(
        "Accuracy",
        "$Accuracy$ is the $a$ of equation 4, with its union of two numbers read as a sum",
    ),
    spec.error: Symbol("Error", "$Error$ is the $e$ of equation 4"),
    spec.jaccard: Symbol("J", " is the Jaccard coefficient"),
    spec.f1: Symbol("F_1"),
    spec.f_beta: Symbol("Fbeta"),
    spec.f_measure: Symbol(
        "f_", "$f_λ$ is the $f$ of equation 6, with the weight $λ$ on precision"
    ),
    spec.decision: Symbol("D", " is decision"),
    spec.answered: Symbol("Ans", "$Ans$ counts the items that have a label"),
    spec.potential_performance_space: Symbol(
        "PPS",
        "$PPS(R, H)$ is the potential performance space, which holds the precision and recall of "
        "each way to choose one of the labels of $H$ for each item that has any, where every "
        "label of $R$ is acceptable",
    ),
    spec.alpha_of_true_positives: Symbol(
        "α_{tp}",
        "$α_{tp}$ is equation 9, read as the number of answered items with no wrong label over "
        "the number with a right one",
    ),
}

_WINDOWS = "the $n − k$ windows of $k$ neighbouring gaps between the $n$ tokens segmented"
_ON_WINDOWS: dict[Any, Symbol] = {
    spec.pk: Symbol("P_", f"$P_k$ is the share of {_WINDOWS} in which just one side has a cut"),
    spec.window_diff: Symbol(
        "WindowDiff_",
        f"$WindowDiff_k$ is the share of {_WINDOWS} in which the sides differ in number of cuts",
        paper=PEVZNER,
    ),
    spec.pk_errors: Symbol(
        "PkErr_", f"$PkErr_k$ counts those of {_WINDOWS} in which just one side has a cut"
    ),
    spec.window_diff_errors: Symbol(
        "WinErr_",
        f"$WinErr_k$ counts those of {_WINDOWS} in which the sides differ in number of cuts",
    ),
}

_ON_CUTS: dict[Any, Symbol] = {
    spec.matched_boundaries: Symbol(
        "Pairs_",
        "$Pairs_t$ is the most pairs in a one-to-one matching of inner cuts "
        "at most $t$ tokens apart",
    ),
    spec.boundary_f1: Symbol("BF_", " is boundary F1"),
    spec.segment_f1: Symbol("SF", " is segment F1"),
    spec.can_add_cut: Symbol(
        "Free",
        "$Free(A, p)$ says that $p$ lies between two tokens of one segment of $A$",
        in_words="$#2$ lies between two tokens of one segment of $#1$",
    ),
    spec.can_move_cut: Symbol(
        "Movable",
        "$Movable(A, p, s)$ says that $p$ is an inner cut of $A$, and that it meets and passes no "
        "other when it moves by $s$",
    ),
    spec.with_cut_moved: Symbol(
        "Move", "$Move(A, p, s)$ is $A$ with its cut at $p$ moved to $p + s$"
    ),
}

_STRICT = Symbol(
    "Strict",
    "$Strict(t, s)$ lists in order the (start, end, type) of the spans in the tags $t$ that are "
    "well formed in the scheme $s$, where an end is the token after the last",
)
SYMBOLS: dict[Any, Symbol] = {
    **_ON_WINDOWS,
    **_ON_CUTS,
    **{f: replace(entry, paper=GUILLUY) for f, entry in _ON_SEGMENTATIONS.items()},
    **{f: replace(entry, paper=PAROUBEK) for f, entry in _ON_SETS.items()},
    spec.all_distinct: Symbol(
        "Distinct",
        "$Distinct(L)$ says that no two labels of $L$ are equal",
        in_words="the labels of $#1$ are distinct",
    ),
    spec.joined: Symbol("⊕", "$A ⊕ B$ puts one sentence after another, with a cut between them"),
    cheapest_pairing: Symbol(
        "Ordered",
        "$Ordered(G, H)$ is the least sum of ResDiff over the ways to give the segments of $H$ "
        "distinct partners in $G$, in order",
    ),
    coarsenings: Symbol(
        "Coarser_", "$Coarser_m(B)$ holds the segmentations $C ⊆ B$ with $m$ segments"
    ),
    spec.resolutions: Symbol(
        "Choices",
        "$Choices(H)$ holds the ways to choose a label for each item, from $H$ where it has any",
    ),
    spec.spans: Symbol(
        "Spans",
        "$Spans(t)$ lists in order the (start, end, type) of the spans that conlleval reads in "
        "the tags $t$, where an end is the token after the last",
    ),
    spec.span_counts: Symbol(
        "Counts",
        "$Counts(R, H)$ is the (TP, FP, FN) of the spans that conlleval reads in the tags",
    ),
    sequences: Symbol("Seq", "$Seq(n, c)$ holds the lists of $n$ numbers from 0 to $c − 1$"),
    Tagging: Symbol(
        "Tags",
        "$Tags(t, m)$ gives each token a type, which is 0 for O, and a mark: 0, 1, 2 and 3 for I, "
        "B, E and S",
    ),
    decoded: Symbol(
        "Decode",
        "$Decode(T, o, c)$ lists the longest runs of tokens of one type, not O, that have B or S "
        "at most first and E or S at most last, if their first token follows the rule $o$ and "
        "their last the rule $c$: rule 1 requires a mark of that edge, rule 2 allows one only "
        "beside a token of the same type, and any other allows anything",
    ),
    listed: Symbol("List", "$List(G)$ copies the entries of $G$ into a list"),
    exact_matches: Symbol("Hits"),
    Segment: Symbol("Span", "$Span(i, j)$ is the segment of the tokens from $i$ to $j − 1$"),
    spec.partition_of: Symbol("Same", "$Same(B)$ relates the tokens of each segment of $B$"),
}

OPTIONS: dict[Any, tuple[str, Symbol | None]] = {
    spec.spans: ("strict", _STRICT),
    spec.potential_performance_space: ("dependency", None),
    Tagging: ("outside", None),
}
"""The parameter that a symbol leaves out, and the symbol for when it is given."""

WITH_EQUATIONS = {
    *(spec.true_positives, spec.false_positives, spec.false_negatives, spec.true_negatives),
    *(spec.precision, spec.recall, spec.jaccard, spec.f1, spec.f_beta),
    *(spec.boundary, spec.alpha, spec.is_resolution, spec.training_loss),
    *(spec.segment_f1, spec.boundary_f1, spec.fewest_mislabelled, spec.votes, spec.decision),
    exact_matches,
}
"""The gloss of each follows its equation, which is read from the spec."""

SPELT_OUT = {
    *(spec.relaxed_precision, spec.upper_precision, spec.lower_precision, spec.share_most),
    *(spec.both_upper_precision, spec.both_lower_precision, spec.best_fit, spec.total_shift),
}
"""These are clearest as the one line that defines them."""


def _segments(owner: Tree) -> Tree:
    made = node("segments", owner, sort=Sort(Row, (SEGMENT,), is_distinct=True))
    return made.marked("$S^A$ is the sequence of the segments of $A$")


def _shared(one: Tree, other: Tree) -> Tree:
    return node("||", node("∩", one, other, sort=Sort(set)))


def _with_cut(cuts: Tree, position: Tree) -> Tree:
    union = node("∪", cuts, node("set", position, sort=NUMBERS), sort=NUMBERS)
    return converted(union, lambda each: Segmentation(sorted(each)), SEGMENTATION)


FORMULAS: dict[Any, Callable[..., Tree]] = {
    spec.refines: lambda finer, coarser: relation(coarser, "⊆", finer).marked(CUTS),
    spec.has_cut: lambda cuts, position: relation(position, "∈", cuts).marked(CUTS),
    spec.overlap: lambda one, other: _shared(one, other).marked(TOKENS),
    spec.matched_segments: lambda one, other: _shared(_segments(one), _segments(other)),
    spec.with_cut: _with_cut,
    boundaries: lambda cuts: converted(
        sliced(cuts, ONE, constant(-1)), vocabulary.row_of, replace(NUMBERS, kind=Row)
    ),
    has_value: lambda value: call(DEFINED, value, sort=TRUTH),
}

_ENDS = "a segment $a$ holds the tokens from $start(a)$ to $end(a) − 1$"
_CLASS = Symbol("[]_", "$[x]$ is the class of $x$", Partition.class_of)
_RANGE = Symbol("Range", "$X$ is drawn from the numbers below $Range(X)$", attrgetter("universe"))
_NUMBERS = Symbol(
    "Num", "$Num(P)$ gives each object its class's number", attrgetter("class_numbers")
)
_ATTRIBUTES = {
    "start": Symbol("start", _ENDS),
    "end": Symbol("end", _ENDS),
    "segment_of": Symbol("Seg", "$Seg(A)$ gives each token the index of its segment"),
    "precision": Symbol("PrecOf", "$PrecOf(z)$ is the precision of a point $z$"),
    "recall": Symbol("RecOf", "$RecOf(z)$ is the recall of a point $z$"),
}


def _as_row(name: str, owner: Tree) -> Tree:
    return converted(owner, _getter(name), replace(owner.sort, kind=Row))


def _universe(owner: Tree) -> Tree:
    return node("||", OMEGA) if owner.sort.extent else call(_RANGE, owner)


def _class_of(classes: Tree, x: Tree) -> Tree:
    return call(_CLASS, classes, number(x), sort=SUBSET)


MEMBERS: dict[tuple[Any, str], Callable[[Tree], Any]] = {
    (Segmentation, "cuts"): partial(_as_row, "cuts"),
    (Segmentation, "segments"): _segments,
    (Segmentation, "size"): lambda owner: node("||", _segments(owner)),
    (Segmentation, "length"): last_cut,
    (Segment, "tokens"): partial(_as_row, "tokens"),
    (Segment, "length"): lambda owner: node("||", owner).marked(TOKENS),
    (Segment, "contains"): lambda a: Local(lambda t: relation(number(t), "∈", a).marked(TOKENS)),
    (Row, "size"): size,
    (Subset, "size"): size,
    (Subset, "is_inhabited"): condition,
    (Subset, "has"): lambda owner: Local(lambda x: relation(number(x), "∈", owner)),
    (Subset, "universe"): _universe,
    (Partition, "universe"): _universe,
    (Partition, "class_numbers"): partial(call, _NUMBERS, sort=Sort(Row, (NUMBER,))),
    (Partition, "class_of"): lambda owner: Local(partial(_class_of, owner)),
    (Partition, "relates"): lambda p: Local(lambda x, y: relation(number(y), "∈", _class_of(p, x))),
}
_getter = cache(attrgetter)


def member(owner: Tree, name: str) -> Any:
    """An attribute, or a method of something that cannot change."""
    kind = owner.sort.kind
    if formula := MEMBERS.get((kind, name)):
        return formula(owner)
    if name in METHODS and owner.sort.entries:
        return partial(METHODS[name], owner)
    if kind is set and (sign := {"issubset": "⊆", "issuperset": "⊇"}.get(name)):
        return Local(lambda other: relation(owner, sign, collection(other)))
    symbol, sort, is_method = _member(kind, name)
    if is_method:
        return Local(lambda *others: call(symbol, owner, *as_tuple(others).parts, sort=sort))
    return call(symbol, owner, sort=sort)


@cache
def _member(kind: Any, name: str) -> tuple[Symbol, Sort, bool]:
    is_ours = kind.__module__.startswith("roughcut_spec.") and kind is not vocabulary.Collection
    is_fixed = kind is str or (kind is set and hasattr(frozenset, name))
    require(name[0] != "_" and (is_ours or is_fixed or kind is object), f"the attribute {name}")
    found = getattr(kind, name, None)
    getter = getattr(found, "fget", getattr(found, "func", found))
    hint = getattr(getter, "__annotations__", {}).get(
        "return", getattr(kind, "__annotations__", {}).get(name, Any)
    )
    hint = bool if kind is str and name.startswith(("is", "startswith", "endswith")) else hint
    what = "method" if callable(found) else "attribute"
    owner = "a Python value" if kind is object else f"the class `{kind.__name__}`"
    symbol = Symbol(Code(name), (f"`{name}` is the {what} `{name}` of {owner}",))
    function = (lambda x, *others: getattr(x, name)(*others)) if callable(found) else _getter(name)
    symbol = _ATTRIBUTES.get(name, symbol) if is_ours else symbol
    return replace(symbol, function=function), annotated(hint), callable(found)


def fitting(function: Any, values: dict[str, Any]) -> list[Tree]:
    """The arguments, if they are of the sorts for which the notation was made."""
    parameters, arguments = inspect.signature(function).parameters, []
    for name, value in values.items():
        require(isinstance(value, Tree) and value.sort.kind is not iter, "an argument")
        wanted = annotated(parameters[name].annotation)
        if wanted.kind in (Segmentation, Segment, Subset, Partition):
            value = taken_for(value, (wanted.kind,), wanted)
        arguments.append(number(value) if wanted == NUMBER else value)
    return arguments


ENDS = Symbol(
    "Ends",
    "$Ends(x)$ says that computing $x$ raises no error",
    in_words="$#1$ ends without an error",
)
SAFE = Symbol("Safe", in_words="$#1$ ends safely")
SAFELY = (
    "to end safely is to end with every index in range, and with no sum or difference leaving "
    "64 bits when the inputs are within them"
)
CONVENTIONS = {
    "_": "indices start at 0",
    "slice": "$x_{i:j}$ lists the entries of $x$ from $i$ to $j − 1$, as far as it has any, "
    "and indices start at 0",
    "complement": "$X^c$ is the complement of $X$",
    "1[]": "$1[c]$ is 1 if the condition $c$ holds, and otherwise 0",
    "list": "$(f(x): x ∈ X)$ is the list of the values $f(x)$, in order",
}
"""What a reader is told of each of these heads."""

_OTHERS = (
    _STRICT,
    _RANGE,
    _NUMBERS,
    ENDS,
    SAFE,
    DEFINED,
    LENGTH,
    INNER,
    ADJACENT,
    *EXTREMES.values(),
)
NAMES = {each.name.rstrip("_") for each in [*SYMBOLS.values(), *_ATTRIBUTES.values(), *_OTHERS]}
