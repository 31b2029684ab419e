"""`align` against the search of every alignment, and what it claims when it cannot search all."""

import random
import subprocess
import sys
from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from roughcut import InputError
from roughcut.alignment import align, spelling_similarity
from roughcut_spec.exhaustive.alignment import greatest_similarity, total_similarity

TOKENS = st.lists(st.text("abc", min_size=1, max_size=3), max_size=5)


def arbitrary_similarity(seed):
    """With no structure at all: equal texts may score 0, and different ones 1."""
    values = [0, 0, Fraction(1, 8), Fraction(1, 2), Fraction(7, 8), 1]
    return lambda gold, guess: random.Random(f"{seed} {gold} {guess}").choice(values)


def runs(found):
    return [(link.reference, link.prediction) for link in found.links]


def assert_well_formed(found, reference, prediction, similarity):
    for side, tokens, left_out in (
        (0, reference, found.unaligned_reference),
        (1, prediction, found.unaligned_prediction),
    ):
        linked = [position for link in found.links for position in link[side]]
        assert linked == sorted(linked)
        assert sorted([*linked, *left_out]) == list(range(len(tokens)))
    assert all(link.reference and link.prediction for link in found.links)
    recomputed = total_similarity(reference, prediction, runs(found), similarity)
    assert found.total == pytest.approx(float(recomputed))


@given(TOKENS, TOKENS, st.integers(1, 3), st.none() | st.integers(0, 999))
def test_no_alignment_has_a_greater_total(reference, prediction, longest_run, seed):
    similarity = spelling_similarity if seed is None else arbitrary_similarity(seed)
    found = align(reference, prediction, similarity=similarity, longest_run=longest_run)
    assert found.is_optimal
    assert_well_formed(found, reference, prediction, similarity)
    assert all(len(run) <= longest_run for both in runs(found) for run in both)
    best = greatest_similarity(reference, prediction, similarity, longest_run)
    assert found.total == pytest.approx(float(best))


def full_table(reference, prediction, similarity):
    """The programme with no cell spared, for cases too long to enumerate."""
    best = {}
    for i in range(len(reference) + 1):
        for j in range(len(prediction) + 1):
            linked = [
                best[a, b] + similarity("".join(reference[a:i]), "".join(prediction[b:j]))
                for a in range(max(i - 3, 0), i)
                for b in range(max(j - 3, 0), j)
            ]
            best[i, j] = max(best.get((i - 1, j), 0), best.get((i, j - 1), 0), *linked)
    return best[len(reference), len(prediction)]


def noisy(tokens, rng, share):
    result = []
    for token in tokens:
        changes = [[], [token, "zz"], [token + "q"], [token[:1], token[1:] or "y"]]
        result += rng.choice(changes) if rng.random() < share else [token]
    return result


def words(rng, count, letters="abcdefgh"):
    return ["".join(rng.choices(letters, k=rng.randint(1, 5))) for _ in range(count)]


@pytest.mark.parametrize("seed", range(12))
def test_sparing_cells_loses_nothing_on_longer_texts(seed):
    rng = random.Random(seed)
    reference = words(rng, 25, "ab")
    prediction = noisy(reference, rng, 0.4)
    best = full_table(reference, prediction, spelling_similarity)
    assert align(reference, prediction).total == pytest.approx(best)


@pytest.mark.parametrize("letters", ["abcdefgh", "a"])
def test_an_anchored_alignment_says_so_and_is_optimal_between_anchors(letters):
    rng = random.Random(0)
    reference = words(rng, 1500, letters)
    prediction = noisy(reference, rng, 0.05)
    found = align(reference, prediction, effort=3000)
    assert not found.is_optimal
    assert_well_formed(found, reference, prediction, spelling_similarity)
    anchors = [(link.reference, link.prediction) for link in found.links if link.is_anchor]
    edges = [(range(0), range(0)), *anchors]
    edges.append((range(len(reference), 0), range(len(prediction), 0)))
    between = sum(
        full_table(reference[a.stop : c.start], prediction[b.stop : d.start], spelling_similarity)
        for (a, b), (c, d) in pairwise(edges)
    )
    assert between > 0
    assert found.total == pytest.approx(len(anchors) + between)


def test_a_long_text_with_few_changes_is_searched_whole():
    reference = words(random.Random(0), 5000)
    found = align(reference, [*reference[:99], "new", *reference[99:4000], *reference[4001:]])
    assert found.is_optimal
    assert (found.unaligned_reference, found.unaligned_prediction) == ((4000,), (99,))


def test_a_token_that_adds_nothing_to_a_link_is_left_out():
    assert align(["abcd"], ["abc", "x"]).unaligned_prediction == (1,)


def test_the_similarity_decides():
    dictionary = {("chat", "cat"), ("noir", "black")}
    found = align(["le", "chat"], ["a", "cat"], similarity=lambda *pair: pair in dictionary)
    assert runs(found) == [(range(1, 2), range(1, 2))]


def test_unrelated_long_texts_are_refused():
    rng = random.Random(0)
    with pytest.raises(InputError, match=r"reference_tokens\[0:900\] .* differ too much"):
        align(words(rng, 900, "abc"), words(rng, 900, "xyz"), effort=2000)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (("a b", ["a"]), {}, "reference_tokens must be a sequence of tokens, not str"),
        ((["a"], ["a", ""]), {}, r"predicted_tokens\[1\] is ''"),
        ((["a", 3], ["a"]), {}, r"reference_tokens\[1\] is 3"),
        ((["a"], ["b"]), {"similarity": lambda *_: 100}, r"similarity\('a', 'b'\) is 100"),
        ((["a"], ["b"]), {"similarity": lambda *_: float("nan")}, "is nan"),
        ((["a"], ["b"]), {"similarity": lambda *_: None}, "is None"),
        ((["a"], ["b"]), {"similarity": "ratio"}, "must be a function"),
        ((["a"], ["b"]), {"longest_run": 0}, "longest_run is 0"),
    ],
)
def test_bad_arguments_are_named(arguments, options, message):
    with pytest.raises(InputError, match=message):
        align(*arguments, **options)


def test_rapidfuzz_is_not_loaded_by_importing():
    code = (
        "import sys, roughcut.alignment, roughcut.formats.conllu; print('rapidfuzz' in sys.modules)"
    )
    printed = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert printed.stdout == "False\n"
