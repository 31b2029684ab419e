"""Code on which a careless model differs from CPython. The proof alone must not accept it."""

# The cases are odd on purpose.
# ruff: noqa

import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, wraps
from itertools import accumulate
from typing import Annotated, NamedTuple

import pytest

from roughcut_proofs.checking.options import VerifyOptions, Watcher
from roughcut_proofs.checking.functions.proofs import claimed
from roughcut_proofs.deciding import decide, proved_scope
from roughcut_proofs.kernel.theorems import NotProvedError
from roughcut_proofs.tactics import strategy
from roughcut_proofs.tactics.declaring import DeclaredClaim
from roughcut_proofs.tactics.strategy import Strategy
from roughcut_proofs.translator.translation import UnsupportedCodeError
from roughcut_proofs.verifier.claim import Bounds, Origin, Verdict
from roughcut_proofs.verifier.inputs import Tags
from roughcut_proofs.verifier.proving import goal_of, prove
from roughcut_proofs.verifier.statements import assume
from roughcut_spec import row_of
from roughcut_spec.vocabulary import implies

CASES = []


def case(function):
    """It takes the number 3, which the translator sees as an unknown."""
    CASES.append(function)
    return function


@pytest.fixture(autouse=True)
def without_random_cases(monkeypatch):
    """They would find each falsehood before the proof was tried."""
    monkeypatch.setattr(strategy, "large_cases", lambda claim: ())


def is_proved(text, *, must_be_total, seeks_invariants=True):
    claim = DeclaredClaim("it", text, Origin.USER, "", Verdict.PROVED, Bounds(), is_automatic=True)
    claim.must_be_total = must_be_total
    if seeks_invariants:
        Strategy().attach(claim)
    try:
        prove(claim)
    except (NotProvedError, UnsupportedCodeError):
        return False
    return True


class Sized(NamedTuple):
    start: int
    end: int

    def __bool__(self):
        return self.start < self.end


class Counted(NamedTuple):
    label: str
    count: int


@dataclass(frozen=True)
class Span:
    start: int
    end: int

    def __len__(self):
        return self.end - self.start

    def __lt__(self, other):
        return self.end <= other.start


class Overlapping:
    def __init__(self, start, end):
        self.start, self.end = start, end

    def __eq__(self, other):
        return self.start < other.end and other.start < self.end

    def __bool__(self):
        return self.end - self.start

    def __iter__(self):
        return [self.start, self.end]

    def __str__(self):
        return self.label

    def pop(self, index):
        return index


class Loose:
    def __eq__(self, other):
        return 2

    def __add__(self, other):
        return 1

    def __lt__(self, other):
        return True


class Strict(Loose):
    def __eq__(self, other):
        return False

    def __radd__(self, other):
        return 2

    def __gt__(self, other):
        return False


class Lenient(Strict):
    def __eq__(self, other):
        return True


@case
def named_tuple_with_its_own_truth(n):
    return 1 if Sized(n, n) else 0


@case
def field_called_count(n):
    return 1 if Counted("LOC", n - 3).count else 0


@case
def negative_length(n):
    return len(Span(n, 0))


@case
def truth_that_is_a_number(n):
    return 1 if Overlapping(0, n) else 0


@case
def iterator_that_is_a_list(n):
    return sum(Overlapping(0, n))


@case
def equality_that_is_a_number(n):
    return (Loose() == Loose()) + 0


@case
def membership_goes_by_identity_first(n):
    empty = Overlapping(n, n)
    return empty in [empty]


@case
def subclass_adds_first(n):
    return Loose() + Strict()


@case
def subclass_orders_first(n):
    return Loose() < Strict()


@case
def subclass_equates_first(n):
    return Strict() == Lenient()


@case
def sorting_by_a_partial_order(n):
    return sorted([Span(4, 5), Span(0, 9), Span(1, 2), Span(0, 1)])[2].start if n > 2 else 7


@case
def sorting_sets(n):
    return len(sorted([{1, 2, 3}, {4}, {1, 2}, set()])[2]) if n > 2 else 7


@case
def deleting_is_not_popping(n):
    del Overlapping(0, n)[0]


@case
def deleting_from_a_counter(n):
    counts = Counter()
    try:
        del counts["LOC"]
    except KeyError:
        return 1
    return 0


@case
def mean_of_nothing(n):
    try:
        return statistics.mean([1] * (n - 3))
    except ZeroDivisionError:
        return 0


@case
def stopping_inside_a_generator(n):
    try:
        return sum(next(x for x in (1, 2) if x > n) for _ in (1, 2))
    except StopIteration:
        return 0


@case
def stopping_inside_map(n):
    return len(list(map(lambda y: next(x for x in (1, 2) if x > y), (0, n))))


@case
def formatting_is_no_error(n):
    try:
        message = "%d" % n
    except Exception:
        return 1
    return 0


@case
def formatting_has_a_value(n):
    if n > 2:
        message = "%d" % n
        return 1
    return 0


@case
def accumulating_strings(n):
    try:
        return len(list(accumulate(["a", "b"])))
    except TypeError:
        return 0


@case
def slice_to_none(n):
    return len([1, 2, 3, 4][: None if n > 2 else 1])


@case
def key_that_may_be_none(n):
    return max([1, -2], key=None if n > 2 else abs)


@case
def none_among_counts(n):
    counts = Counter([n])
    if n > 2:
        counts[0] = None
        return 1
    return 0


@case
def counter_of_none(n):
    if n > 2:
        return len(Counter(None))
    return 1


@case
def counter_or_dict(n):
    if n > 2:
        return len(Counter() | {})
    return 1


@case
def name_of_an_error_is_deleted(n):
    try:
        1 // (n - 3)
    except ZeroDivisionError as error:
        pass
    print(error)


@case
def items_are_a_set(n):
    return {n: 1}.items() == {(n, 1)}


@case
def values_are_iterable(n):
    return isinstance({n: 1}.values(), Iterable)


@case
def kinds_of_iterator(n):
    return isinstance(enumerate([n]), enumerate)


@case
def keys_have_few_methods(n):
    return {n: 1}.keys().issubset({n})


@case
def set_with_keys_is_a_new_set(n):
    seen = alias = {0}
    seen |= {n: 1}.keys()
    return n in alias


@case
def list_with_a_row_is_a_new_list(n):
    cuts = alias = [0]
    cuts += row_of([n])
    return len(alias)


@case
def row_is_not_repeated(n):
    return len(row_of([n]) * 2)


@case
def row_is_no_key(n):
    return len({row_of([n])})


@case
def default_float_is_no_index(n):
    return [1, 2][defaultdict(float)[n]]


@case
def power_of_a_float_is_no_index(n):
    base = 1.5
    return [1, 2][base**0]


@case
def printing_calls_methods(n):
    print(Overlapping(0, n))


@case
def formatting_calls_methods(n):
    message = f"{[0, Overlapping(0, n)][1]}"


@case
def printing_takes_few_keywords(n):
    print(n, digits=2)


@case
def order_of_keywords(n):
    def first(**named):
        return next(iter(named.values()))

    given = {"a": 1, "b": 2}
    del given["a"]
    given["a"] = 1
    return first(**given)


@case
def leaving_a_set_of_constants(n):
    for x in {1, 8}:
        return x > 3


@case
def flag_from_a_set_of_constants(n):
    is_large = None
    for x in {1, 8}:
        is_large = x > 3
        break
    return is_large


@case
def unchanged_by_chance_in_a_set(n):
    found = 1
    for x in {1, 8}:
        found = x
        break
    return found


@case
def partial_sums_of_a_set(n):
    total = 0
    for x in {1, 8}:
        total += x
        share = 1 // (total - 8)


@case
def parts_of_a_union(n):
    for x in {1} | {8 * n}:
        return x == 1


@case
def entry_of_a_list_that_moved(n):
    inner = [[1]]
    entry = inner[0]
    outer = [inner]
    outer[0][0] = [9]
    return entry[0]


@case
def copy_of_a_list_that_moved(n):
    inner = [[1]]
    outer = [inner]
    copy = list(outer[0])
    inner[0].append(2)
    return len(copy[0])


@case
def joining_an_empty_slice(n):
    cuts = [7] + [5][1:n]
    if n > 2:
        return cuts[n - 3]
    return 0


@case
def too_many_keys(n):
    tag = ["a", "b", "c", "d", "e", "f", "g", "h", "i"]
    key = tag[n], tag[n + 1], tag[n + 2], tag[n + 3]
    if n > 2:
        return {"a": 1}.get(key, 1)
    return 0


@case
def methods_in_a_list(n):
    copiers = [[x].copy for x in range(n)]
    return copiers[0]() == copiers[1]()


@case
def filter_that_changes_its_list(n):
    cuts = [1, 2, 3, 4]
    kept = [cut for cut in cuts if cuts.pop() < 0]
    return len(cuts)


def refused_in_the_summary_only(n):
    previous, marks = 0, []
    for _ in range(n):
        marks.append(str(previous))
        previous = 1
    return len(marks)


def refused_for_one_option_in_the_summary_only(n):
    previous, total = 0, 0
    for at in range(n):
        write = str if at == 1 else abs
        write(previous)
        if at == 1:
            total += 1
        previous = 1
    return total


@case
def dict_asks_the_other_side(n):
    return {} == Lenient()


@case
def set_asks_the_other_side(n):
    return set() == Lenient()


@wraps(abs)
@cache
def negated(n):
    return -n


@case
def cache_under_another_name(n):
    return negated(n)


@case
def tie_of_a_float_and_an_integer(n):
    return [1, 2][max(1.0, 1)]


@case
def keys_of_another_kind_on_each_way(n):
    counts = {}
    if n > 2:
        counts[None] = 1
    else:
        counts[n] = 1
    return len(counts)


@dataclass(frozen=True)
class Entity:
    start: int
    label: int = field(compare=False)


@dataclass(frozen=True)
class Hashed:
    start: int
    label: int = field(compare=False, hash=True)


@cache
def label_of(entity):
    return entity.label


@cache
def is_true(flag, n):
    return flag is True


@case
def cache_ignores_a_field(n):
    return label_of(Entity(n, 1)) + label_of(Entity(n, 2))


@case
def intersection_ignores_a_field(n):
    return sum(each.label for each in {Entity(n, 1), Entity(0, 0)} & {Entity(n, 2)})


@case
def equal_keys_with_other_hashes(n):
    return len({Hashed(n, 1), Hashed(n, 2)})


@case
def intersection_keeps_one_for_true(n):
    return sum(each is True for each in {True, n} & {1})


@case
def cache_takes_true_for_one(n):
    return is_true(1, n) + is_true(True, n)


@case
def range_too_long_to_measure(n):
    return len(range(n * 2**63))


@case
def pairs_are_no_mapping(n):
    return len({**[(n, 1)]})


@case
def dict_comprehension_changes_its_list(n):
    cuts = [1, 2, n]
    return len({cut: cuts.pop() for cut in cuts})


@case
def dict_comprehension_takes_keys_in_turn(n):
    seen = []
    return len({x: seen.append(x) for x in (y for y in (1, n) if not seen)})


@case
def update_looks_at_its_own_set(n):
    starts = set()
    starts.update(x for x in (n, n + 1) if x - 1 not in starts)
    return len(starts)


@case
def disjointness_stops_early(n):
    seen = []
    {1}.isdisjoint(seen.append(x) or x for x in (1, n))
    return len(seen)


@case
def inclusion_stops_before_an_error(n):
    try:
        return int({1}.issuperset(1 // x for x in (n, 0)))
    except ZeroDivisionError:
        return 7


@case
def frozen_set_with_keys_is_a_set(n):
    return isinstance(frozenset([n]) | {1: 1}.keys(), set)


@case
def default_that_is_no_function(n):
    defaultdict(0)


@case
def list_is_empty_while_it_is_sorted(n):
    lengths = [n, n, 1]
    lengths.sort(key=lengths.count)
    return lengths[0]


@case
def condition_among_counts(n):
    counts = {0: True, 1: n}
    counts[1] += 1
    return counts[0] is True


def spins(n):
    if n > 2:
        while True:
            pass
    return 0


def counts_for_ever(n):
    def naturals():
        number = 0
        while True:
            yield number
            number += 1

    return sum(naturals()) if n > 2 else 0


@pytest.mark.parametrize(
    "function", [refused_in_the_summary_only, refused_for_one_option_in_the_summary_only]
)
def test_a_summary_leaves_nothing_out(function):
    def has_another_value(n: int):
        return n != 3 or function(n) != value

    value = function(3)
    assert not is_proved(has_another_value, must_be_total=True, seeks_invariants=False)


@pytest.mark.parametrize("function", [spins, counts_for_ever])
def test_a_loop_with_no_way_out_does_not_end(function):
    def ends(n: int):
        return function(n) == 0

    assert not is_proved(ends, must_be_total=False, seeks_invariants=False)


@pytest.mark.parametrize("function", CASES)
def test_no_falsehood_is_proved(function):
    def has_a_value(n: int):
        assume(n == 3)
        function(n)
        return True

    def has_another_value(n: int):
        assume(n == 3)
        return function(n) != value

    try:
        value = function(3)
    except Exception:
        assert not is_proved(has_a_value, must_be_total=True)
    else:
        assert not is_proved(has_another_value, must_be_total=False)


def test_a_truth_is_proved():
    def has_its_value(n: int):
        assume(n == 3)
        return Span(0, n).end != 2

    assert is_proved(has_its_value, must_be_total=True)


def divides_before_it_assumes(n: int):
    share = 1 // (n - 70)
    assume(n != 70)
    return True


def divides_inside_its_assumption(n: int):
    assume(1 // (n - 70) < 9 and n != 70)
    return True


@pytest.mark.parametrize("text", [divides_before_it_assumes, divides_inside_its_assumption])
def test_an_assumption_excuses_no_earlier_error(text):
    assert not is_proved(text, must_be_total=True)
    searched = DeclaredClaim("it", text, Origin.USER, "", Verdict.BOUNDED, Bounds())
    assert "ZeroDivisionError" in decide(searched).problem


def always_returns_early(reference):
    if any(map(lambda cut: cut == 0, reference)):
        return True
    return reference.length < 0


def has_no_small_case(n: int):
    assume(n > 10)
    return implies(n < 0, n == 77)


@pytest.mark.parametrize("text", [always_returns_early, has_no_small_case])
def test_a_conclusion_that_is_never_reached_says_nothing(text):
    claim = DeclaredClaim("it", text, Origin.USER, "", Verdict.BOUNDED, Bounds())
    claim.needs_witness = False
    assert "says nothing" in decide(claim).problem


def length_of(first, second):
    return len(first)


def is_short(first, second):
    return len(first) < 9


@pytest.mark.parametrize(
    "options, words",
    [
        ({"precondition": is_short}, "where is_short holds"),
        ({"tags": "IOB2"}, "IOB2 tags over {LOC, ORG, ORG-LOC}"),
        ({"form": "bio"}, "the types X and Y"),
    ],
)
def test_the_sentence_of_a_comparison_is_no_wider_than_its_scope(options, words):
    claim, *_ = claimed(length_of, length_of, Watcher(), VerifyOptions(store=None, **options))
    assert words in claim.sentence
    assert words in proved_scope(claim, goal_of(claim).stated, False).description


def test_the_scope_says_that_lists_of_tags_are_equally_long():
    def are_equally_long(gold: Annotated[list, Tags("IOB2")], found: Annotated[list, Tags("IOB2")]):
        return len(gold) == len(found)

    claim = DeclaredClaim("it", are_equally_long, Origin.USER, "", Verdict.PROVED, Bounds())
    assert "equal length" in proved_scope(claim, goal_of(claim).stated, False).description
