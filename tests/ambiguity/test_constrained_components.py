"""Components against brute force, both enumerated and through Z3, and what happens at a limit."""

import os
import re
import signal
from itertools import combinations, product
from operator import add
from unittest.mock import patch

import pytest
import z3
from hypothesis import given
from hypothesis import strategies as st

from roughcut.ambiguity.constrained import Constrained
from roughcut.ambiguity.lattices import LatticeBuilder
from roughcut.ambiguity.outcomes import Tariff, total
from roughcut.ambiguity.readings import reference_spans
from roughcut.ambiguity.sentences import SentenceParser
from roughcut.ambiguity.solver import GaveUpError
from roughcut.core.annotation import Annotation
from roughcut.core.constraints import Decision, excludes, implies, same_label
from roughcut.core.errors import InputError
from roughcut.core.relabelling import Relabelling
from roughcut.core.reward import Reward
from roughcut.tags.answers import answer
from roughcut.tags.schemes import Scheme
from roughcut_spec.exhaustive import constraints as spec


def lattices_of(reference, prediction, scheme="plain", repair="conlleval"):
    scheme = Scheme(scheme)
    parser = SentenceParser(scheme, scheme, Relabelling())
    builder = LatticeBuilder(scheme, repair, Tariff(Reward()))
    held = []
    for number, sides in enumerate(zip(reference, prediction, strict=True)):
        gold, guess = (
            Annotation(
                len(tags), tags=[answer(tag, name) for tag in tags], source=f"{name}[{number}]"
            )
            for name, tags in zip(("reference", "prediction"), sides, strict=True)
        )
        sentence = parser.parse(number, gold, guess)
        if scheme.name == "plain":
            held.append((sentence, builder.of_tokens(sentence)))
        else:
            spans = reference_spans(sentence, scheme, "conlleval")
            held.append((sentence, builder.of_spans(sentence, spans)))
    return held


def split(held, constraints, **limits):
    constrained = Constrained(constraints, **{"timeout": 60, **limits})
    return constrained.split(held, sentences=len(held))


def paths(steps):
    """The outcome of each sequence of choices."""
    walks = [[]]
    for step in steps:
        walks = [
            [*walk, arc]
            for walk in walks
            for arc in step.arcs
            if arc.source == (walk[-1].target if walk else 0)
        ]
    return {tuple(a.choice for a in walk): total(a.outcome for a in walk) for walk in walks}


def as_spec(constraint):
    if constraint.kind == "same":
        return spec.SameLabel(constraint.items, lambda tag: tag.rpartition("-")[2])
    kind = spec.Implies if constraint.kind == "implies" else spec.Excludes
    (item, other), (tag, other_tag) = constraint.items, constraint.tags
    return kind(item, tag, other, other_tag)


TAGS = {
    "plain": ["N", "V", "A", "O"],
    "iob2": ["O", "B-X", "I-X", "B-Y", "I-Y"],
    "bioes": ["O", "B-X", "I-X", "E-X", "S-X", "S-Y"],
}


@st.composite
def cases(draw):
    scheme = draw(st.sampled_from(sorted(TAGS)))
    repair = draw(st.sampled_from(["conlleval", "discard", "strict"]))
    tags = st.sampled_from(TAGS[scheme])
    lengths = draw(st.sampled_from([[5], [3, 2], [1, 4], [2, 1, 2]]))
    reference = [[draw(tags) for _ in range(length)] for length in lengths]
    # Under `strict`, O everywhere keeps some sequence valid.
    always = ["O"] if repair == "strict" else [draw(tags)]
    prediction = [
        [list(dict.fromkeys([draw(tags), draw(tags), *always])) for _ in range(length)]
        for length in lengths
    ]
    items = st.sampled_from([(s, p) for s, length in enumerate(lengths) for p in range(length)])
    choices = items.flatmap(
        lambda item: st.tuples(st.just(item), st.sampled_from(prediction[item[0]][item[1]]))
    )
    pair = st.builds(
        lambda kind, one, other: kind(*one, *other),
        st.sampled_from([implies, excludes]),
        choices,
        choices,
    )
    same = st.lists(items, min_size=2, max_size=3).map(lambda each: same_label(*each))
    constraints = draw(st.lists(pair | same, min_size=1, max_size=5))
    return lattices_of(reference, prediction, scheme, repair), constraints


def every_resolution(held):
    """The choices and the outcome of each resolution, before any constraint."""
    found = {}
    for rows in product(*(paths(lattice).items() for _, lattice in held)):
        tags = tuple(
            tuple(token.candidates[row[at]].text for at, token in enumerate(sentence.tokens))
            for (sentence, _), (row, _) in zip(held, rows, strict=True)
        )
        choices = {Decision(s, p): c for s, (row, _) in enumerate(rows) for p, c in enumerate(row)}
        found[tags] = choices, total(outcome for _, outcome in rows)
    return found


def share(stretches, choices):
    """What these stretches add to the outcome of a resolution."""
    return total(
        paths(steps)[tuple(choices[sentence, start + at] for at in range(len(steps)))]
        for sentence, start, steps, _ in stretches
    )


@pytest.mark.parametrize("enumerate_up_to", [0, 10**6], ids=["z3", "enumerated"])
@given(cases(), st.tuples(*[st.integers(-3, 3)] * 3), st.integers(0, 50))
def test_components_agree_with_brute_force(enumerate_up_to, case, weights, pick):
    with patch("roughcut.ambiguity.solver.ENUMERATE_UP_TO", enumerate_up_to):
        compare_with_brute_force(*case, weights, pick)


def compare_with_brute_force(held, constraints, weights, pick):
    every = every_resolution(held)
    allowed = [every[each] for each in spec.allowed(every, list(map(as_spec, constraints)))]
    if not allowed:
        with pytest.raises(InputError, match="no resolution") as raised:
            split(held, constraints)
        named = set(re.findall(r"constraints\[(\d+)\]", str(raised.value)))
        assert spec.is_minimal_contradiction(every, [as_spec(constraints[int(i)]) for i in named])
        return

    def gain(outcome):
        return (
            weights[0] * outcome.tp + weights[1] * outcome.predicted + weights[2] * outcome.correct
        )

    free, components = split(held, constraints)

    def tally(outcome):
        return outcome.tp, outcome.predicted, outcome.expected

    sums = {(0, 0, 0)}
    for reached in [
        *(map(tally, paths(each.lattice).values()) for each in free),
        *(component.tallies(1_000) for component in components),
    ]:
        sums = {tuple(map(add, one, other)) for other in reached for one in sums}
    assert sums == {tally(outcome) for _, outcome in allowed}

    for component in components:
        stretches = component.stretches
        items = [place for each in stretches for place in each.places]
        assert component.is_satisfiable
        for fixed in ({}, {items[pick % len(items)]: pick % 2}):
            left = [choices for choices, _ in allowed if fixed.items() <= choices.items()]
            best = component.solved(gain, fixed)
            assert (best is None) == (not left)
            if best:
                outcome, chosen = best[0], dict.fromkeys(items, 0) | best[1]
                assert any(chosen.items() <= choices.items() for choices in left)
                assert outcome == share(stretches, chosen)
                own = {tuple(map(choices.get, items)): choices for choices in left}
                assert gain(outcome) == max(gain(share(stretches, c)) for c in own.values())


def correct(outcome):
    return outcome.correct


def pigeons(count, holes):
    """Each takes one of the holes, and no two the same. The first hole is right for all."""
    names = [f"h{hole}" for hole in range(holes)]
    constraints = [
        excludes((0, one), name, (0, other), name)
        for one, other in combinations(range(count), 2)
        for name in names
    ]
    return lattices_of([["h0"] * count], [[names] * count]), constraints


def test_plain_labels_of_one_sentence_may_be_in_different_components():
    held = lattices_of([["N"] * 5], [[["N", "V"]] * 5])
    _, components = split(held, [same_label((0, 0), (0, 3)), same_label((0, 1), (0, 4))])
    assert [[piece.start for piece in each.stretches] for each in components] == [[0, 3], [1, 4]]


def test_a_long_sentence_makes_no_large_problem():
    held = lattices_of([["B-X"] * 2_000], [[["B-X", "I-X", "O"]] * 2_000], "iob2")
    _, (component,) = split(held, [excludes((0, 10), "B-X", (0, 1_500), "B-X")])
    assert len(component.problem.groups) == 2
    assert component.solved(lambda outcome: outcome.tp, {})[0].tp == 1_999


def test_gains_beyond_64_bits_are_exact():
    _, (component,) = split(*pigeons(5, 5))
    best, _ = component.solved(lambda each: (10**30 + 1) * each.correct - each.predicted, {})
    assert best.correct == 1


@pytest.mark.parametrize("limit", [{"resources": 1}, {"timeout": 0}])
@pytest.mark.parametrize("holes", [4, 5])
def test_at_a_limit_nothing_is_claimed(limit, holes):
    _, (component,) = split(*pigeons(5, holes), **limit)
    assert component.is_satisfiable is None
    with pytest.raises(GaveUpError):
        component.solved(correct, {})


def test_every_resource_limit_gives_the_optimum_or_nothing():
    found = []
    for resources in (round(1.6**power) for power in range(8, 30)):
        _, (component,) = split(*pigeons(5, 5), resources=resources)
        try:
            found.append(component.solved(correct, {})[0].correct)
        except GaveUpError:
            found.append(None)
    assert set(found) == {None, 1}


def test_ctrl_c_is_not_taken_for_a_time_out(monkeypatch):
    check = z3.Optimize.check

    def interrupted(solver, *assumptions):
        os.kill(os.getpid(), signal.SIGINT)
        return check(solver, *assumptions)

    monkeypatch.setattr(z3.Optimize, "check", interrupted)
    with pytest.raises(KeyboardInterrupt):
        split(*pigeons(5, 5))


def test_a_hard_component_leaves_the_small_ones_exact():
    _, constraints = pigeons(5, 5)
    holes = [f"h{hole}" for hole in range(5)]
    held = lattices_of([["h0"] * 5, ["N", "V"]], [[holes] * 5, [["N", "V"]] * 2])
    _, (small, hard) = split(held, [*constraints, same_label((1, 0), (1, 1))], resources=1)
    assert (small.solved(correct, {})[0].correct, hard.is_satisfiable) == (1, None)


def test_a_contradiction_that_was_not_narrowed_down_says_so():
    with pytest.raises(InputError, match=r"these 6 constraints \(the solver gave up on narrowing"):
        split(*pigeons(3, 2), resources=1)


def test_a_long_contradiction_places_every_constraint():
    with pytest.raises(InputError, match="these 18 constraints:") as raised:
        split(*pigeons(4, 3))
    assert set(re.findall(r"constraints\[(\d+)\]", str(raised.value))) == set(map(str, range(18)))


@pytest.mark.parametrize(
    ("selected", "fixed", "fault"),
    [
        ([0, 5, 10, 15, 20], {}, "does not meet"),
        ([0, 6], {}, "does not meet"),
        ([0, 6, 12, 18, 24], {Decision(0, 0): 1}, "against a decision"),
        ([1, 7, 13, 19, 25], {}, "does not meet"),
    ],
)
def test_a_wrong_model_is_not_believed(monkeypatch, selected, fixed, fault):
    _, (component,) = split(*pigeons(5, 5))
    pretend_that_z3_selects(selected, monkeypatch)
    with pytest.raises(GaveUpError, match=fault):
        component.solved(correct, fixed)


def test_a_model_that_misses_the_solvers_own_optimum_is_not_believed(monkeypatch):
    _, (component,) = split(*pigeons(5, 6))
    pretend_that_z3_selects([1, 8, 15, 22, 29], monkeypatch)
    with pytest.raises(GaveUpError, match="is the best"):
        component.solved(correct, {})


def pretend_that_z3_selects(options, monkeypatch):
    text = "".join(f"(define-fun o{option} () Bool true)" for option in options)
    monkeypatch.setattr("z3.ModelRef.sexpr", lambda _: text)
