"""Regular inputs built around one number, which uniform draws would hardly ever give.

The number becomes a count, a length, a position or a window: so many equal segments, a span so
long, a pattern that starts so far in. Little pieces before and after it give a fault room to show.
"""

from itertools import accumulate, cycle, islice, pairwise
from random import Random

from ...tactics.random_inputs import varied
from ...verifier.inputs import Distances, Tags
from .domains import Domain, Instance

MOST_ENTRIES = 250_000
Cuts = list[int]


class Patterns:
    def __init__(self, domain: Domain, random: Random, constants: list[int]) -> None:
        self.domain, self.random = domain, random
        self.constants = [each for each in constants if each < 5_000] or [5]

    def around(self, number: int) -> Instance | None:
        """None if the case would be too large for this domain."""
        domain, random = self.domain, self.random
        beyond = [2 * number, 2 * number + 1, random.randint(number, 2 * number)]
        n = random.choice([number - 1, *[number, number + 1] * 3, number + 2, *beyond])
        if domain.segmentations:
            return self._of_cuts(n) if n <= domain.most_size else None
        if domain.named(Tags):
            return self._of_tags(n) if n <= MOST_ENTRIES else None
        return domain.sample(random, n) if n <= domain.most_size else None

    def _few(self) -> int:
        return self.random.choice([1, 1, 2, 2, 3, 4, self.random.randint(1, 12)])

    def _of_cuts(self, n: int) -> Instance | None:
        domain, random, names = self.domain, self.random, self.domain.segmentations
        if n <= MOST_ENTRIES and random.random() < 0.7:
            others = [n, n, 1, self._few(), random.choice(self.constants)]
            counts = random.sample([n, *random.choices(others, k=len(names) - 1)], len(names))
            size = max(counts) * random.choice([1, 1, 1, 2, 3, self._few(), min(n, 100)])
            size += random.choice([0, 1, self._few(), self._few(), random.choice(self.constants)])
        else:
            size, counts = n, [random.choice([self._few(), min(n, 40)]) for _ in names]
        sides = self._sides(size, counts)
        for is_before in True, False:
            if random.random() < 0.4:
                length = random.choice(
                    [self._few(), self._few() + 3, random.choice(self.constants)]
                )
                pairs = zip(sides, self._sides(length, [self._few() for _ in names]), strict=True)
                sides = [self._joined(*pair[:: -1 if is_before else 1]) for pair in pairs]
        size, given = sides[0][-1], dict[str, object](zip(names, sides, strict=True))
        if max(map(len, sides)) - 1 > domain.most_segments or size > domain.most_size:
            return None
        for name, kind in domain.kinds.items():
            if isinstance(kind, Distances) and random.random() < 0.7:
                start, end = random.choice(list(pairwise(random.choice(sides))))
                distance = random.choice([n, n, end - start, size - self._few(), size // 2])
                given[name] = max(min(distance, size - 1), kind.least)
        return domain.sample(random, size, (), **given)

    def _sides(self, size: int, counts: list[int]) -> list[Cuts]:
        random = self.random
        sides = [self._spaced(size, min(count, size)) for count in counts]
        if random.random() < 0.35:  # A prediction is seldom unlike its reference.
            model = random.choice(sides)
            sides = [side if side is model else self._edited(model) for side in sides]
        return sides

    def _spaced(self, size: int, count: int) -> Cuts:
        """Cuts at random, or equal, rising or falling lengths, of which one takes the rest."""
        random = self.random
        if random.random() < 0.3:
            return [0, *sorted(random.sample(range(1, size), count - 1)), size]
        lengths = [random.choice([1, size // count, size // count])] * count
        if count * (count + 1) // 2 <= size and random.random() < 0.5:
            lengths = [*range(1, count + 1)][:: random.choice([1, -1])]
        lengths[random.choice([0, -1, -1, random.randrange(count)])] += size - sum(lengths)
        return [0, *accumulate(lengths)]

    def _edited(self, cuts: Cuts) -> Cuts:
        """With every cut moved alike, with most left out, or with one or two changed."""
        random, size = self.random, cuts[-1]
        step = random.choice([-1, 1]) * random.choice([1, 1, 2, random.choice(self.constants)])
        match random.randrange(5):
            case 0:
                edited = {cut + step for cut in cuts}
            case 1:
                edited = set(cuts[:: self._few()])
            case _:
                edited = set(cuts)
                for cut in random.choices(cuts, k=random.randint(1, 2)):
                    edited ^= random.choice([{cut}, {cut + step}, {cut, cut + step}])
        return [0, *sorted(cut for cut in edited if 0 < cut < size), size]

    def _joined(self, front: Cuts, back: Cuts) -> Cuts:
        is_merged = self.random.random() < 0.3
        return front[:-1] + [front[-1] + cut for cut in back[is_merged:]]

    def _of_tags(self, n: int) -> Instance:
        random, names = self.random, self.domain.named(Tags)
        kind = self.domain.kinds[names[0]]
        assert isinstance(kind, Tags)
        # Few types make it likely that tags far apart have the same one.
        types = random.choices(kind.types, k=random.choice([1, 1, 2, 5]))
        tags = [tag for tag in kind.tags if tag == "O" or tag[2:] in types]
        model = self._sequence(tags, n)
        size, given = len(model), dict[str, list[str]]()
        for name in random.sample(names, len(names)):
            is_alike = not given or random.random() < 0.6
            copied = model if is_alike else (self._sequence(tags, n) + ["O"] * size)[:size]
            changes = random.choice([1, 3]) / size if given and is_alike else 0
            given[name] = varied(kind, random, size, copied, changes, kind.well_formed)
        return self.domain.sample(random, size, (), **given)

    def _sequence(self, tags: list[str], n: int) -> list[str]:
        random = self.random
        head, motif, tail = (random.choices(tags, k=self._few()) for _ in range(3))
        first = random.choice(tags[1:])
        match random.randrange(6):
            case 0:
                body = ["O"] * n
            case 1:
                body = [first] + [f"I{first[1:]}"] * (n - 1)
            case 2:
                body = list(islice(cycle(motif), min(n * len(motif), MOST_ENTRIES)))
            case 3:
                body = list(islice(cycle(motif[:2]), n))
            case _:
                body = random.choices(tags, k=n)
        return head * (random.random() < 0.5) + body + tail * (random.random() < 0.6)
