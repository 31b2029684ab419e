"""Lemmas on rising rows of indices, and on the pairings in order that they stand for."""

from roughcut_spec import Row, basic_association, residual_difference
from roughcut_spec.runs import Run
from roughcut_spec.selections import cheapest_pairing, is_rising, pairing_cost, selections
from roughcut_spec.vocabulary import all_of, exists, if_else, implies, indices, sequences

from ..tactics.reasoning import Fact, Proof, definition, lemma
from ..tactics.words import attaining, example, summands
from .sums import fits, number_of, sequence_is_listed, sides_of, sum_of, sum_splits
from .variables import j, within


def is_selection(row: Row[int], choices: int) -> bool:
    return all_of(0 <= row.size, 0 <= choices, fits(row, choices), is_rising(row))


def flaws_of(row: Row[int], choices: int) -> list[int]:
    """The places at which a row fails to be a selection, if it does."""
    falling = example(is_rising(row))
    return [example(fits(row, choices)), falling, falling + 1]


@lemma
def selection_rises(proof: Proof, row: Row[int], earlier: int, later: int) -> Fact:
    """A rising row gains at least one at each place."""
    proof.assume(is_rising(row), 0 <= earlier, later < row.size)
    return proof.induct(
        "each entry exceeds the one before",
        row[earlier] + (later - earlier) <= row[later],
        on=later,
        start=earlier,
        at=[later],
    )


@lemma
def selection_leaves_room(proof: Proof, row: Row[int], choices: int, place: int) -> Fact:
    """Each entry of a selection leaves enough choices for the entries on both sides of it."""
    proof.assume(is_selection(row, choices), within(place, row.size))
    return proof.show(
        "it rises from the first entry and up to the last",
        all_of(place <= row[place], row[place] - place <= choices - row.size),
        selection_rises(row, 0, place),
        selection_rises(row, place, row.size - 1),
        at=[0, row.size - 1],
    )


@lemma
def selection_is_listed(proof: Proof, row: Row[int], choices: int, place: int) -> Fact:
    """Any rising row of numbers below `choices` is one of the `selections`."""
    proof.assume(is_selection(row, choices))
    listed, number = selections(row.size, choices), number_of(row, choices)
    falling = example(listed.keeps(number))
    return proof.show(
        "the sequence with the same entries rises too",
        all_of(
            within(number, listed.positions),
            listed.keeps(number),
            implies(within(place, row.size), listed.at(number)[place] == row[place]),
        ),
        [sequence_is_listed(row, choices, each) for each in (place, falling, falling + 1)],
        definition(example(is_rising(row)), falling),
    )


@lemma
def listed_is_selection(proof: Proof, length: int, choices: int, number: int) -> Fact:
    """Each of the `selections` is a rising row of numbers below `choices`."""
    listed = selections(length, choices)
    proof.assume(0 <= length, length <= choices, listed.keeps(number))
    return proof.show("its entries are digits", is_selection(listed.at(number), choices))


def has_selection(length: int, choices: int) -> bool:
    listed = selections(length, choices)
    return exists(indices(listed.positions), listed.keeps)


@lemma
def some_selection_exists(proof: Proof, length: int, choices: int) -> Fact:
    """With enough to choose from, there is a selection of any length."""
    proof.assume(0 <= length, length <= choices)
    return proof.show(
        "take the first choices",
        has_selection(length, choices),
        selection_is_listed(indices(length), choices, 0),
        definition(example(has_selection(length, choices)), number_of(indices(length), choices)),
    )


def cheapest(golds: Run, guesses: Run) -> int:
    return cheapest_pairing(golds.segments, guesses.segments)


def cost_of(golds: Run, guesses: Run, partners: Row[int]) -> int:
    return pairing_cost(golds.segments, guesses.segments, partners)


def best_partners(golds: Run, guesses: Run) -> Row[int]:
    return sequences(guesses.size, golds.size)[attaining(cheapest(golds, guesses))]


@lemma
def some_pairing_is_cheapest(proof: Proof, golds: Run, guesses: Run) -> Fact:
    """With no more predicted than reference segments, a pairing in order attains the least cost."""
    proof.assume(0 <= guesses.size, guesses.size <= golds.size)
    least, best = cheapest(golds, guesses), best_partners(golds, guesses)
    return proof.show(
        "it is not a minimum of nothing",
        all_of(is_selection(best, golds.size), least == cost_of(golds, guesses, best)),
        some_selection_exists(guesses.size, golds.size),
        definition(least, example(has_selection(guesses.size, golds.size))),
        listed_is_selection(guesses.size, golds.size, attaining(least)),
    )


@lemma
def no_pairing_is_cheaper(proof: Proof, golds: Run, guesses: Run, partners: Row[int]) -> Fact:
    """The cheapest pairing in order costs no more than any other."""
    proof.assume(is_selection(partners, golds.size), partners.size == guesses.size)
    least, number = cheapest(golds, guesses), number_of(partners, golds.size)
    listed = sequences(guesses.size, golds.size)[number]
    is_listed = selection_is_listed(partners, golds.size, j)
    cost = cost_of(golds, guesses, partners)
    same = proof.termwise(
        "it is one of the selections", cost == cost_of(golds, guesses, listed), is_listed, index=j
    )
    return proof.show(
        "so it is a candidate", least <= cost, same, is_listed, definition(least, number)
    )


@lemma
def equal_sizes_pair_one_way(proof: Proof, golds: Run, guesses: Run) -> Fact:
    """With equally many segments, the cheapest pairing in order is Algorithm 3's."""
    proof.assume(0 <= guesses.size, guesses.size == golds.size)
    best, attained = best_partners(golds, guesses), some_pairing_is_cheapest(golds, guesses)
    paired = basic_association(golds.segments, guesses.segments)
    same = proof.termwise(
        "no partner has room to move",
        cost_of(golds, guesses, best) == paired,
        attained,
        selection_leaves_room(best, golds.size, j),
        index=j,
    )
    return proof.show("so it is the only one", cheapest(golds, guesses) == paired, same, attained)


def sides_at(golds: Run, guesses: Run, partner: int, middle: int) -> list[tuple[Run, Run]]:
    """What is left to pair once the predicted segment at `middle` has this partner."""
    return [
        (golds.before(partner), guesses.before(middle)),
        (golds.after(partner), guesses.after(middle)),
    ]


def cheapest_through(golds: Run, guesses: Run, partner: int, middle: int) -> int:
    left, right = sides_at(golds, guesses, partner, middle)
    return cheapest(*left) + residual_difference(golds[partner], guesses[middle]) + cheapest(*right)


def _splits(
    proof: Proof,
    golds: Run,
    guesses: Run,
    middle: int,
    partner: int,
    whole: Row[int],
    parts: list[Row[int]],
) -> Fact:
    """That a pairing costs its `middle` pair and its two sides, which pair as the `parts` do."""
    terms = summands(cost_of(golds, guesses, whole))
    sides = sides_at(golds, guesses, partner, middle)
    costs = [cost_of(*side, part) for side, part in zip(sides, parts, strict=True)]
    alike = [
        proof.termwise("a side pairs the same segments", sum_of(side) == cost, index=j)
        for side, cost in zip(sides_of(terms, middle), costs, strict=True)
    ]
    own = residual_difference(golds[partner], guesses[middle])
    goal = sum_of(terms) == costs[0] + own + costs[1]
    return proof.show("add up the sides", goal, alike, sum_splits(terms, middle))


@lemma
def sides_join_to_a_pairing(
    proof: Proof, golds: Run, guesses: Run, partner: int, middle: int
) -> Fact:
    """Fixing one pair, and pairing its two sides apart, costs at least the cheapest pairing."""
    proof.assume(within(middle, guesses.size))
    proof.assume(middle <= partner, partner - middle <= golds.size - guesses.size)
    sides = sides_at(golds, guesses, partner, middle)
    left, right = (best_partners(*side) for side in sides)
    attained = [some_pairing_is_cheapest(*side) for side in sides]

    def partner_of(index: int) -> int:
        beyond = partner + 1 + right[index - middle - 1]
        return if_else(index < middle, left[index], if_else(index == middle, partner, beyond))

    whole = Row(guesses.size, partner_of)
    flaws = flaws_of(whole, golds.size)
    in_order = proof.show(
        "each side stays on its side of the partner",
        is_selection(whole, golds.size),
        attained,
        [
            definition(example(condition), place - start)
            for part, (room, _), start in [(left, sides[0], 0), (right, sides[1], middle + 1)]
            for condition in (fits(part, room.size), is_rising(part))
            for place in flaws
        ],
    )
    return proof.show(
        "the cheapest pairings of the sides make up a pairing of the whole",
        cheapest(golds, guesses) <= cheapest_through(golds, guesses, partner, middle),
        [in_order, attained, no_pairing_is_cheaper(golds, guesses, whole)],
        _splits(proof, golds, guesses, middle, partner, whole, [left, right]),
    )


@lemma
def cheapest_pairing_splits(proof: Proof, golds: Run, guesses: Run, middle: int) -> Fact:
    """The cheapest pairing costs at least a pair of its own and the cheapest on its two sides."""
    proof.assume(within(middle, guesses.size), guesses.size <= golds.size)
    whole, attained = best_partners(golds, guesses), some_pairing_is_cheapest(golds, guesses)
    partner = whole[middle]
    sides, room = sides_at(golds, guesses, partner, middle), golds.size - guesses.size
    left, beyond = sides_of(whole, middle)
    parts = [left, beyond.map(lambda index: index - partner - 1)]
    has_room, bounded = selection_leaves_room(whole, golds.size, middle), []
    for part, side, start in zip(parts, sides, (0, middle + 1), strict=True):
        stray, falling, _ = (start + place for place in flaws_of(part, side[0].size))
        in_order = proof.show(
            "a side's partners lie on that side",
            is_selection(part, side[0].size),
            [attained, has_room, selection_leaves_room(whole, golds.size, stray)],
            [selection_rises(whole, *span) for span in [(stray, middle), (middle, stray)]],
            selection_rises(whole, falling, falling + 1),
        )
        bounded += [in_order, no_pairing_is_cheaper(*side, part)]
    return proof.show(
        "each side of it is a pairing of that side",
        all_of(
            within(partner - middle, room + 1),
            cheapest_through(golds, guesses, partner, middle) <= cheapest(golds, guesses),
        ),
        [attained, has_room, bounded],
        _splits(proof, golds, guesses, middle, partner, whole, parts),
    )
