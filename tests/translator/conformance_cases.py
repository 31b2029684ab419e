"""Programs that use each modelled construct, function and method. The last line is the value."""

# ruff: noqa: E501

NUMBERS = """
(n + 1, n - len(a), n * n, -n, +n, n ** 2, n ** 0, abs(n), abs(n - 2), True + n)
(7 // n, 7 % n, n // 2, n % 3, n // -2, n % -3, divmod(n, 3), 7 // len(a))
(1 / n, n / 4 + 0.5, float(n), float(0.25), Fraction(n, 3) * 2, Fraction(n), Fraction(1, 2) ** 2)
(int(n), int(n > 0), int(Fraction(-7, 2)), int("12"), int(), bool(n), bool(a), bool())
(math.floor(n), math.ceil(n), math.floor(Fraction(-7, 2)), math.ceil(Fraction(-7, 2)))
(n < math.inf, -math.inf < n, min(n, float("inf")), max(float("-inf"), n), math.inf + n, n - math.inf)
(math.inf == n, math.inf == float("inf"), float(math.inf), bool(math.inf))
((n > 0) & (n < 3), (n > 0) | (n < -1), (n > 0) ^ (n > 2), (n > 0) == 1, (n > 0) * n, not n)
(0 < n < 3, n <= 1 >= len(a), n != 2, n == Fraction(2), n and 5, n or 5, a and a[0], a or b)
(math.isclose(n, 2), math.isclose(n, 2, abs_tol=1), math.isclose(n, 3, rel_tol=Fraction(1, 2)))
math.isclose(1, 2, abs_tol=n)
(math.fsum(a), statistics.mean(a), statistics.fmean(a))
(operator.add(n, 1), operator.sub(n, 1), operator.mul(n, 2), operator.index(n), PLUS_TWO(n))
(operator.lt(n, 1), operator.le(n, 1), operator.gt(n, 1), operator.ge(n, 1))
(operator.eq(n, 1), operator.ne(n, 1), typing.cast(int, n))
(None if n else 1) + 1
(len(a if n else None), len((1, 2)), len("abc"))
(a if n else None)[0]
(a if n else None).count(1)
(abs if n else None)(-2)
[x for x in (a if n else None)]
(first_above(a, n) is None, first_above(a, n) or 7, (n > 0) is True, None is not first_above(a, 0))
(isinstance(n, int), isinstance(n > 0, bool), isinstance(a, (tuple, list)), isinstance((), tuple))
(isinstance(first_above(a, n), int), isinstance({1}, set), isinstance(Counter(), dict))
(isinstance(Point(n), Point), isinstance(iter(a), list), type(Point(n)) is Point)
"""

SEQUENCES = """
(a[0], a[-1], a[-n], a[len(a) // 2])
(a[n:], a[:n], a[1:-1], a[::-1], a[::2], a[n::-2], a[:n:-1], a[-5:n])
((1, 2, 3)[-n], (1, 2, 3)[1:], (1, 2, 3)[n:], tuple(a), tuple(a)[1:], tuple([n]), list(), tuple())
(a + b, (1,) + (n,), tuple(a) + (n,), [n] * 2, 2 * (n, 1), [0] * n, [*a, n, *b], (*a, n))
a + (1,) if n else a
[0] * (n * 2 ** 63) if n != -1 else []
(a == b, a != a[:], a == [], a == [1, n], (1, n) == (1, 2), tuple(a) == a, [a] == [b], a == None)
((1, n) < (1, 2), (n, 1) >= (2,), (n, 0) <= (n, 0), (n,) > ())
(n in a, n not in (1, 2), n in [1, len(a)], n in range(1, 4), (n, n) in zip(a, b), n in STEPS)
(list(range(n)), list(range(1, n)), list(range(n, -3, -2)), len(range(0, n, 3)), range(n)[-1])
(range(1, n).start, range(1, n).stop, list(reversed(range(n))), list(range(n)[1:]))
(a.count(n), (1, n).count(1), a.copy(), WEIGHTS[-n])
(a.index(n), (0, 1, 2).index(n))
(a.index(n, 1), (0, 1, 2, 1).index(1, n))
(list(zip(a, b)), list(zip(a, a[1:], a[2:])), list(zip(a, (1, 2))), list(zip(a, a, strict=True)))
(list(enumerate(a)), list(enumerate(a, n)), list(enumerate(positives(a), start=1)))
(list(reversed(a)), list(pairwise(a)), list(pairwise(positives(a))), list(iter(a)))
(list(map(abs, a)), list(map(min, a, b)), list(filter(None, a)), list(filter(lambda x: x > n, a)))
(sum(a), sum(a, n), sum(x > 0 for x in a), sum(x for x in a if x > n), sum(1 for x in a if x))
(sum(Fraction(x, 2) for x in a), sum(x * y for x in a for y in b), sum(positives(a)))
(sum(6 // x for x in a), sum(([x] for x in a), []))
(min(a), max(a), min(x for x in a if x > 0))
(min(a, default=n), max(b, default=None), min(n, 1, 2), max(n, 1, key=abs), max((n, 1), (1, 2)))
(min(a, key=abs), max(a, key=lambda x: x % 2), max(range(len(a)), key=lambda at: a[at]))
(min(zip(a, b)), max(positives(a), default=0), min(positives(a), key=lambda x: -x, default=0))
(any(a), all(a), any(x > n for x in a), all(x > n for x in a if x), any(positives(a)), all(runs(a)))
(any(x and 6 // x > 2 for x in a), all(x > 9 for x in positives(a)), any(False for x in a))
(next(x for x in a if x > n), next(positives(a)))
(next(iter(a), None), next((i for i in range(len(a)) if a[i] > n), len(a)), next(positives(a), 0))
(next(iter([]), n), next(x for x in () if n))
(sorted(a), sorted(a, reverse=True), sorted([n, 2, 1]), sorted(range(n)))
(sorted(a, key=abs), sorted(a, key=abs, reverse=True), sorted(zip(b, a)))
(sorted(x for x in (3, n, 1) if x > 0), sorted(set(b)))
(list(accumulate(a)), list(accumulate(a, max)), list(accumulate(a, initial=n)))
list(accumulate(x > 0 for x in a))
([(k, list(g)) for k, g in groupby(a)], [(k, sum(g)) for k, g in groupby(a, key=lambda x: x > n)])
([k for k, _ in groupby(positives(a), abs)], [len(list(g)) for _, g in groupby((1, n, 1))])
(list(zip_longest(a, b)), list(zip_longest(a, a[1:], (n,), fillvalue=n)), list(zip_longest(a)))
(list(reversed([x for x in a if x > n])), sorted({"xy"[x > n] for x in a}), len({str(x > 0) for x in a}))
(list(chain(a, b)), list(chain.from_iterable([x, n] for x in a)), list(takewhile(bool, a)))
(list(combinations(b, 2)), list(product(a, b)))
(list(combinations((n, 1, 2), 2)), list(itertools.permutations((n, 1))), list(product((n, 1), repeat=2)))
(functools.reduce(operator.sub, a), functools.reduce(max, a, n))
(bisect.bisect_left(a, n), bisect.bisect_right(a, n), bisect.bisect(b, 1, key=abs))
(bisect.bisect_left(range(len(a)), n), bisect.bisect_right(range(len(a)), n))
bisect.bisect_left(a, 1, n, len(b))
bisect.bisect_left([], 1, 0, n * 2 ** 62) if n > 1 else 0
(operator.itemgetter(0)(a), operator.itemgetter(1, 0)(a))
([x + y for x in a if x for y in b if y > x], [[y for y in b if y > x] for x in a])
([y for x in a if (y := x * 2) > n], [x for x in a if x > 0][-n])
x, y = a; (y, x)
x, *rest, y = a; (x, rest, y)
(x, y), [z] = (n, 1), [2]; (x, y, z)
a.append(n); a.extend(b); a += (1,); a.extend(x for x in b if x); a
a.insert(n, 9); a.reverse(); a
a.sort(); b.sort(key=lambda x: x % 2, reverse=True); (a, b)
(a.pop(), a.pop(n), a)
a.remove(n); b.clear(); (a, b)
del a[n]; a
a[-1] = n; a[0] += 1; a[0], a[-1] = a[-1], a[0]; a
a[1:n] = b; b[:1] = []; b[n:] = (7,); (a, b)
m = a; m.append(n); c = a[:]; c.append(0); (a, c)
m = a if n > 0 else b; m.append(9); m += [1]; (a, b)
m = [[0] * 2 for _ in a]; m[0][1] = n; m[-1].append(5); m
row = [n]; m = [row, [2]]; row.append(1); m[0][0] += 1; (m, row)
m = [[1], [2]]; row = m[n > 0]; row.append(n); m
pair = ([], n); pair[0].append(1); (pair, list(pair))
"""

SETS_AND_DICTS = """
(len(set(a)), n in set(a), bool(set(a)), sum(set(a)), max(set(a), default=0), list(set(a)))
(sorted(set(a) & set(b)), sorted(set(a) | {n}), len(set(a) - set(b)), len(set(a) ^ set(b)))
(set(a) <= set(b), set(a) < set(b), set(a) >= {n}, set(a) > {n}, set(a) == set(b), set(a) == a)
s = set(a); (len(s.union(b)), len(s.intersection(b)), len(s.difference(b)), len(s.copy()))
s = set(a); (s.issubset(b), s.issuperset(b), s.isdisjoint(b), len(s.symmetric_difference(b)))
(len(frozenset(a) | SMALL), n in SMALL, {x % 2 for x in a} == {0}, len({(x, n) for x in a}))
(len({Point(x) for x in a}), len({Span(x) for x in a}), len({1, True, n}))
s = set(a); s.add(n); s.update(b); s.discard(1); sorted(s)
s = set(a); s.remove(n); len(s)
s = u = set(a); s |= {n}; s &= set(b); s -= {0}; s ^= {1}; sorted(u)
d = dict(zip(a, b)); (list(d.items()), len(d), n in d, d.get(n), d.get(n, 0), d.get(n, 5), bool(d))
d = {x: x * x for x in a}; (d[n], list(d), list(d.values()), len(d.values()))
d = {x: n for x in set(a)}; (sum(d.values()), len(d.keys() & set(b)), n in d.keys())
d = {1: 2, n: 3}; d[2] = 5; d[1] += 1; d[n] = 0; (d.setdefault(0, 7), list(d.items()))
d = dict.fromkeys(a, 1); d.update({n: 2}); d |= {0: 4}; list((d | {1: 1}).items())
d = {n: 1}; e = d.copy(); e[0] = 2; (d == e, d == {0: 2}, d == [], list({**d, 3: 3}))
d = dict(x=n, y=1); d["z"] = 2; (d.pop("x"), d.pop("w", 0), len(d))
d = {"O": 1}; d.pop(t[0])
d = {"O": 1, "B-X": 2}; del d[t[0]]; len(d)
(NAMES[t[0]], NAMES.get(t[-1], n), list(NAMES.items()), NAMES == {"O": 0, "B-X": n})
d = {}; d[t[0]] = 1; d[t[-1], None] = 2; d[Side.LEFT] = 3; (len(d), sum(d.values()), d.get("O", 0))
c = Counter(a); (c[n], len(c), c.total(), list(c.items()), TALLY[n], c == Counter(b))
c = Counter(a); c.update(b); c.update({n: 2}); c[0] += 1; c[1] = 5; list(c.items())
c, e = Counter(a), Counter(b); ((c & e).total(), (c | e).total(), (c + e)[n], len(c - e))
c = Counter(a) & Counter(b); (sum(c.values()), sum(k * v for k, v in c.items()), c[n], n in c)
c = Counter(a) - Counter(b); c[n] += 2; c[0] = 1; (sum(c.values()), len(c))
c = Counter(t); (c["O"], len(c), c.total(), (c & Counter(t[1:]))["B-X"])
c = Counter(x[2:] for x in set(t) if x != "O"); (c["X"], c[""], len(c), "Y" in c)
c = Counter(t[:1]); c.update(x for x in t if x < "O"); (c["O"], c["B-X"], "B-X" in c, len(c))
c = Counter({"O": n, "B-X": 0.5}); c.update(x for x in t if x in c); (c["O"], c["B-X"], len(c))
d = defaultdict(int); d[n] += 1; d[0]; (list(d.items()), d.get(3))
d = defaultdict(float); d[n] += 0.5; d[1] += n; (d[1], d[2], sum(d.values()))
d = defaultdict(list); d[t[0]].append(n); d[t[-1]].append(1); (d["O"], len(d))
d = defaultdict(lambda: 5, {1: 2}); (d[n], len(d))
"""

STRINGS = """
(["-".join(tag.split("-")[1:]) for tag in t], ["".join(tag.split("-")[:-1]) for tag in t])
(t[0].split("-"), t[0].split("-", 1)[1], t[0].partition("-"), t[0].lower(), t[0].startswith("B"))
(t[0][0], t[0][2:], t[0][2], len(t[0]), list(t[0]), t[0] + "!", t[0] * 2, str(t[0]), str(n > 0))
(t[0] == "O", t[0] != t[-1], t[0] < t[-1], "X" in t[0], t[0] in ("O", "B-X"), t[0][0] in FROZEN)
(f"{t[0]!r:>6}-{t[-1]}", "{}:{x}".format(t[0], x=1), "-".join(t[0].partition("-")), "%s" % t[0])
(t[0] == (None if n else "O"), (t[0] if n else None) == t[-1], (t[0] if n else 1) == (n or "O"))
(t[0] if n else None).upper()
(t[0].index("X"), int(t[0][:0] + "3"), t.count("O"), "O" in t, t == ["O"], len(set(t)), t[0][n])
s = "".join(tag[0] for tag in t); (s, len(s), s.count("B"), "I" in s, s[1:], s == "BI", s + "O")
(bool(re.match("B", t[0])), re.fullmatch("O", t[0]) is None, re.search("-(.)", t[0]).group(1))
(re.split("-", t[0]), re.sub("X", "Z", t[0]), PATTERN.match(t[0]).groups())
parts = t[0].split("-"); parts.append("Z"); parts
[tag[2:] for tag in t if tag != "O"]
(sorted(t[:2]), max(t, default=""), "ab" * 2, "a" * n)
print(f"{n} of {a}", end="", file=sys.stderr); logging.debug("%s", n); logging.info(n); LOGGER.info("x"); n
(logging.warning("x"), warnings.warn("x", ImportWarning)) if n > 3 else 0
"""

OBJECTS = """
p = Point(n); (p.x, p.y, p == Point(1, 0), p != ORIGIN, p == n, bool(p), getattr(p, "x"), p)
s = Span(n); x, y = s; (s.width(), s.end, s[0], s == (1, 9), s < Span(1, end=2), x + y, WIDTH())
(operator.attrgetter("x")(Point(n)), operator.attrgetter("y", "x")(Point(n)))
box = same = Box(n); box.grow(2); same.size += 1; (box, box == Box(4, [2]))
boxes = [Box(x) for x in a]; boxes[0].size = 7; [box.size for box in boxes]
Checked(n).size
m = Money.of(n).plus(PENNY); (m.whole, m.twice(n), Money.twice(1), Money.UNIT, m.of(1).cents)
m = Euros.of(n); (m.cents, m.whole, m.plus(PENNY).cents, isinstance(m, Money))
made = Builder(start=n); made.found.append(made.LIMIT); (made, made == Builder())
side = Side.LEFT if n else Side.RIGHT; (side.value, side.name, side is Side.LEFT, side == Side.RIGHT)
(clipped(n), clipped(n, 1), clipped(high=1, number=n), clipped(*(n, 1), **{"high": 2}), doubled(n))
(functools.partial(clipped, high=1)(n), (lambda *x, **y: len(x) + y["k"])(1, 2, k=n))
(triangle(len(a)), triangle(3))
(list(runs(a)), pushed(a, n), a)
cuts = Segmentation([0, n, 5]); (minerr(cuts, WHOLE), minerr(WHOLE, WHOLE), cuts[1], list(cuts))
[(s.start, s.length) for s in Segmentation([0, 2, 2 + len(a)]).segments]
"""

WORDS = """
(v.all_of(n > 0, True), v.any_of(n > 0, n < -1), v.negate(n > 0), v.implies(n > 0, n > 1))
(v.smaller(n, 1), v.larger(n, 1), v.distance(n, 1), v.if_else(n > 0, 1, n), v.if_else(n > 0, 1, None))
(v.quotient(1, n), v.ratio(1, n - 1), v.if_defined(lambda r: r + 1, v.ratio(1, n - 1)))
v.by_cases((n < 0, lambda: 0), (n < 2, lambda: 6 // n), otherwise=lambda: n)
r = v.row_of(a); (v.total(r, abs), v.count(r, lambda x: x > n), v.first(r, lambda x: x > n), r.size)
r = v.row_of(a); (v.exists(r, lambda x: x > n), v.for_all(r, lambda x: x > n), r.positions)
r = v.row_of(a); (v.minimum(r, abs), v.maximum(r.where(lambda x: x > 0), abs), r.map(abs).at(0))
v.fold(v.indices(n), 1, lambda so_far, at: 2 * so_far + at)
(v.tabulate(len(a), lambda at: a[at] + 1), v.tabulate(n, lambda at: at)[1], v.Row(3, abs)[n * n])
v.total(v.Collection(len(a), lambda at: a[at], lambda at: at != n), abs)
v.total(v.sequences(len(b), 2), lambda row: v.total(row, abs))
v.recurse(lambda again, k: 0 if k <= 0 else k + again(k - 1), n, measure=lambda k: k)
"""

STATEMENTS = """
places, rests = defaultdict(set), defaultdict(set)
for at, tag in enumerate(t):
    places[tag[0]].add(at // 2)
for x in a:
    rests[x % 2].add(x)
seen = ("B" in places, len(places), sorted(places.get("I", ())), len(places["B"] & rests[0]))
(seen, sorted(places), list(rests), [len(each) for each in rests.values()], n in rests[1])

tally, places = defaultdict(lambda: {"seen": 0}), defaultdict(list)
for at, tag in enumerate(t):
    tally[tag[0]]["seen"] += 1
    places[tag[0]].append(at)
(tally["B"]["seen"], tally["O"]["seen"], places["I"])

marks, tally = [0] * 9, [n] * 9
for x in a:
    marks[x] = 1
    tally[x] += x
(marks, tally)

totals, shares, twice = [7, n], [0.5], [1, 1]
for at, x in enumerate(a):
    totals.append(totals[-1] + x - at)
    shares.append(shares[at] + x / 2)
    twice.append(twice[at] + x)
(totals, shares, twice)

totals, tops = [n], [0]
for x in a:
    totals.append(totals[-1] + x if x > 0 else totals[-1])
    if x > 1:
        tops.append(tops[-1] + x)
(totals, tops)

totals = [0]
for x in a:
    totals.append(totals[-1] + x)
totals

last, flags, shares = [-1] * 4, [False] * 4, [0.5] * 4
for at, x in enumerate(a):
    if x > n:
        last[x % 4] = at
        flags[x % 4] = x > 1
        shares[at % 4] += x / 2
(last, flags, shares)

ids = [0] * len(a)
for x in b:
    for at in range(max(x, 0), len(a)):
        ids[at] = ids[at] * 2 + x
ids

shifted = a[:]
for at in range(1, len(a)):
    shifted[at] = shifted[at - 1] + n
shifted

turned = [n] * len(a)
for at, x in enumerate(a):
    if x == n:
        break
    turned[len(a) - 1 - at] = x
turned

starts = {0}
starts.update(x for x in (n, n + 1) if x - 1 not in starts)
sorted(starts)

[parts for parts in (tag.split("-") for tag in t) if parts.pop(0) == "B"]

[box.size for box in map(Box, (1, n)) if box.grow(1) > 0]

(any([y for y in a if y == x] for x in set(b)), all(Box(x) for x in set(b)))

v.if_defined(lambda x: x, "a" if n > 0 else "b")

((1, n) in {1: 2}.items(), n in {1: 2}.values())

def spread(*given, last):
    return given
m = [1]
spread(*m, last=pushed(m, n))

ranks = []
for at, x in enumerate(b):
    ranks.extend(range(at + 1))
    6 // (ranks[at] - 1)
n

if n > 0:
    x = 1
elif n < -1:
    x = ()
x

x = 1
if n:
    del x
x

count = total = 0
low, high, seen, last = math.inf, None, False, -1
for x in a:
    total += x
    count += x > 0
    low = min(low, x)
    if high is None or x > high:
        high = x
    if x == n:
        seen = True
    last = x
(count, total, low, high, seen, last)

best, value, is_all = 0, 1, True
for x in a:
    if x > best:
        best = x
    value = 2 * value - best
    is_all = is_all and x > 0
(best, value, is_all)

found = []
for x in a:
    if x < 0:
        continue
    if x == n:
        break
    found.append(x)
else:
    found.append(None)
found

found = []
for x in a:
    for y in b:
        if x < y:
            found.append((x, y))
(found, [y for _, y in found], sum(x for x, _ in found), x)

low, high = 0, 1
for _ in a:
    low, high = high, low + high
low

at = 0
while at < len(a) and a[at] != n:
    if a[at] == 4:
        break
    at += 1
else:
    at = -at
at

while n != 0:
    n -= n > 0
n

stack = []
for x in a:
    while stack and stack[-1] < x:
        stack.pop()
    stack.append(x)
stack

for at in range(1, len(a)):
    a[at] += a[at - 1]
a

rows = [[0, 0] for _ in a]
for at, x in enumerate(a):
    rows[at][x % 2] += x
rows

total = 0
for x in set(a):
    total += x
    if x == n:
        return None
total

is_found = False
for x in set(a):
    if x > n:
        is_found = True
        break
is_found

counts = {}
for x in a:
    counts[x] = counts.get(x, 0) + 1
list(counts.items())

spans, start, kind = [], None, ""
for at, tag in enumerate(t + ["O"]):
    if start is not None and tag != "I-" + kind:
        spans.append(Span(start, at))
        start = None
    if tag[0] == "B":
        start, kind = at, tag[2:]
spans

box = Box(0)
for x in a:
    box.grow(x)
box

try:
    x = a[-n] // n
except (IndexError, ZeroDivisionError) as error:
    x = None
else:
    x += 1
x

try:
    x = min(a) + {1: 2}[n]
except KeyError:
    x = 0
x

try:
    x = statistics.mean(a)
except statistics.StatisticsError:
    x = 0
x

assert n > 0, "no"
if n > 3:
    raise ValueError(f"{n} is too large")
n

match t[0][0], n:
    case ("B" | "I", 1):
        x = 1
    case (_, 2) if a:
        x = 2
    case other:
        x = other
match first_above(a, n):
    case None:
        pass
    case 0:
        x = 0
x

total: int = 0
def add(x: int, by=n) -> None:
    nonlocal total
    total += x * by
for x in a:
    add(x)
total

def both():
    yield from a
    yield n
(list(both()), sum(both()), list(zip(both(), b)))

summed(a)

import math as m
from bisect import bisect_left as place
(m.floor(n), place(range(3), n))

x = 5
late, early = lambda: x, lambda x=x: x
y = [x for x in a]
x = 7
(late(), early(), x)

max = min
max(n, len([0 for _ in a for _ in b]))
"""


def _cases(lines, blocks):
    one_liners = (line.replace("; ", "\n") for line in lines.splitlines() if line)
    return [*one_liners, *blocks.strip().split("\n\n")]


CASES = _cases(NUMBERS + SEQUENCES + SETS_AND_DICTS + STRINGS + OBJECTS + WORDS, STATEMENTS)

# Python's corners. Each may be refused, but not misread.
CORNER_LINES = """
range(3).index(1, n)
v.indices(3).index(1, n * n >= 0)
v.row_of([5, 6]).index(6, None if n > 9 else True)
a.index(1, None)
"+".join(t[0].split("-")[n:])
"+".join(part for part in t[0].split("-") if part != "X")
"+".join(t[0].split("-")[2::-2])
d = defaultdict(set); rows = [d[n]]; rows[0].add(1); len(d[n])
d = defaultdict(set); one = d[n]; d[1].add(2); e = dict(d); d[1].add(3); (len(one), len(e[1]))
d = defaultdict(set); d[n].add(1); e = d.copy(); e[n].add(2); len(d[n])
d = defaultdict(set); d[n].add(1); d[n].remove(1); len(d[n])
d = defaultdict(set); d[1] |= {2}; len(d[n])
d = defaultdict(set); d[n].add(1); (d == {n: {1}}, d.get(1, 0) == 0, d.setdefault(n) == {1}, bool(d))
d = defaultdict(set); d[n].add(1); (isinstance(d, defaultdict), isinstance(d[n], set))
d = defaultdict(set); d[n].add(1); d.pop(n) == {1}
s = set(); s.update(v.Row(3, lambda i: len(s))); len(s)
m = [set(), None]; x = m[n % 2]; x |= {1}; len(m[0])
m = [Counter(), 0]; x = m[n % 2]; x += Counter(a); len(m[0])
m = [[], None]; x = m[n % 2]; x += [1]; m
log = []; (Noisy(1, log),) == (Noisy(1, None), 2); log
(v.Row(1, lambda i: 6 // n),) == ([1], 2)
tuple([Noisy(0, None)] * 3000) == (Noisy(1, None),)
list(product(None, repeat=0))
[each.stop for each in {range(0)} & {range(-1)}]
[each.note for each in {NOTED_POINTS[0]} & {NOTED_POINTS[1]}]
c = Counter([1]); c.update({n: None}); len(c)
c = Counter(); c[n] = None; c.update([n]); len(c)
c = Counter(); c["O"] = "a"; c.update({"O": "b"}); c["O"]
c = Counter(); c[n] = 2; c.update(a); c[1]
(Weighted().weight, Heavy().weight)
NOTED_SPAN.note
Private.renamed()
Borrower(1, n) == Borrower(1, 9)
(functools.reduce if n > 0 else lambda *x: 5)(round, a, 0)
(Money(n) == PENNY, 1)
(n + PENNY).cents
(~Money(n)).cents
sum(a[:0], True) is True
Undecided() < Undecided()
Undecided.size
Undecided().twice(n)
Shade.DARK != Shade.DARK
len({sys.argv})
len({sys.modules.get: 1, sys.path_importer_cache: 2})
len({Segment([n], 2)})
d = {n: 1}; d.get = 1; n
s = {n}; s._entries += s._entries; n
a[9]: int; n
list(combinations(a, 2.0))
operator.attrgetter(n) is None
(Counter({"O": 1.0}) & Counter({"O": 1}))["O"] * [n]
[1, 2][(Counter({"O": 1}) & Counter({"O": 1.0}))["O"]]
(Counter(["O"]) & Counter({"O": True}))["O"]
bisect.bisect(a, 0, key=lambda x: pushed(a, a.pop(0)) * 0 + x)
"ab".maketrans("a", "b", "c") is None
t[0].mro is None
print(n, file=sys.stdin)
print(n, file=sys.maxsize)
warnings.warn("x", int)
warnings.warn("x", stacklevel="1")
logging.warning("x", category=None)
list(map(stopped, a))
list(filter(stopped, a))
v.indices(1).map(lambda x: 6 // x) == None
print(v.indices(1).map(lambda x: 6 // x))
log = []; Noisy(1, log) == Noisy(2, log); log
list(dict(Stretch(1)))
list(Stretch(n))
Undecorated(n).size
Fixed(n).items
Private()._Private__size
operator.ne(Odd(n), 1)
k = Noisy(1, None); r = Noisy(2, None) < k; k.number = 7; r.number
m = [Noisy(1, None) if n > -2 else None]; f = m[0].get; m[0].number = 5; f()
m = [x for x in {1, 8}]; x = [1]; m.append(x); x.append(2); m[0]
m = [1, 2, 3]; m[:1] = (m.pop() for _ in range(1)); m
sorted([True if x else 1 for x in {1, 0}])[0]
sum(each is True for each in {True if x else 1 for x in {1, 0}})
(any(Segmentation([0, x]).length > 0 for x in {n - 3, 8}), len(range(n - 3)))
a.insert(None, 1); a
a.insert(2**70, 1); a
sum(["a"], "")
math.isclose(None, None)
Fraction(n / 2, 1)
v.quotient(n / 2, 1)
v.smaller(n > 0, 2)
v.fold(v.indices(n), True, lambda so_far, x: so_far)
len(getattr({1}, "_entries"))
len({PATTERN.match(tag) for tag in t})
functools.partial(5) is None
([1], 2) in {1: 2}.items()
("x" + f"{n}", 1)[1]
("%d" % n, 1)[1]
(Fraction("1/2"), Fraction(n, None))
Fraction(n, None)
int(t[0][:0] + "3" if n else 4)
"a" < "".join(tag[0] for tag in t)
len(Counter(a) | {9: 1})
len(Counter(a) & {1: 1}.keys())
len({1: 1} | Counter(a))
len(set(a) - {1: 1}.keys()) + len({1: 1}.keys() & b)
[len(s) for s in sorted([{1, 2}, {n}, {1}, set(b)])]
[len(s) for s, _ in sorted([({1, 2}, 0), ({n}, 0), ({1}, 0), (set(b), 0)])]
list(map(lambda x: next(y for y in b if y > x), a))
sorted([None] * (n > 0))
sum(([x] for x in a), ())
statistics.mean(set(a))
isinstance(statistics.mean([1, 3]), float)
isinstance(Fraction(n) ** 0, int)
isinstance({}.keys(), set) or isinstance({}.values(), list) or isinstance(frozenset(), set)
[1, 2][Fraction(n)]
[1, 2][statistics.fmean([1])]
range(n) == range(0)
(range(n) == list(range(n)), range(0, n, 2)[1:].start)
{1: 2}.values() == {1: 2}.values()
{1: 2}.items() == {1: 2}.items()
{1: 2}.keys() == {1}
(1, 2) in {1: n}.items()
{1} in {n}
[n] in {1: 2}
{1: 2}.get([n], 0)
s = {n}; s.discard([1]); len(s)
s = set(); s.discard([1]); len(s)
d = {1: True}; d[1] += 0; d[1] is True
d = {1: 2}; d[True] = n; [k is True for k in d]
d = {n: 1}; d[n] = None; d[n] is None
d = {n: 1}; d[n] += 1; d[n] = True; d[n] is True
c = Counter({1: n > 0}); c[1] is True
c = Counter(); c.update(None); len(c)
c = Counter(None); len(c)
c = Counter(["O"]); del c[t[0]]; len(c)
c = Counter(a); c[n]; list(c)
c = Counter(a); c.setdefault(9, 1); (c.get(7), c == {9: 1})
d = defaultdict(None); d[n]
d = defaultdict(float); isinstance(d[n], int)
d = defaultdict(int); (d.copy()[n], len(d))
d = defaultdict(int); d["x"] += n; d.pop("x"); d["y"] = 1; d["x"] = 2; list(d)
d = dict(Counter(a)); d[9]
len({1: 1} | defaultdict(int))
d = dict.fromkeys("xy", []); d["x"].append(1); d["y"]
d = dict.fromkeys((1, 2), []); d[1].append(1); d[2]
d = {x: [] for x in a}; d[a[0]].append(1); d[a[-1]]
m = [[]] * 2; m[0].append(n); m
m = [a, a]; m[0].append(n); m
m = [a]; k = m[:]; k[0].append(1); m
m = [[1], [2]]; row = m[0]; m.reverse(); row.append(n); m
m = [[1], [2]]; row = m.pop(); row.append(n); (m, row)
m = [[1], [2]]; m[0] = m[1]; m[0].append(n); m
m = [[2], [1]]; sorted(m)[0].append(n); m
m = [[1]]; max(m, key=len).append(n); m
m = [[1]]; [row.append(n) for row in m]; m
m = [1]; m[-1] += pushed(m, 2); m
m = [1]; m.append(m); len(m)
m = [1]; p = enumerate(m); m.append(2); list(p)
m = a[:]; p = reversed(m); m.clear(); list(p)
p = iter(a); (list(p), list(p))
p = iter(a); list(zip(p, p))
p = (x for x in a); (n in p, list(p))
p = (pushed(b, x) for x in a); (any(p), b)
p = zip((pushed(b, x) for x in a), ()); (list(p), b)
fs = [lambda: x for x in a]; [f() for f in fs]
[len(row) for row in reversed((a,))]
[f() for f in (lambda: 1,)[:]]
[1 for _ in a for y in b if _ for _ in a]
filter(abs, 5) is None
accumulate(5) is None
list(zip(a, b, strict=True))
list(zip(a, (1 // x for x in b)))
min(a, b, key=len)
min([], default=1, key=None)
max(0, False) is False
sum([True]) is True
a.index(n, 1)
a[None]
a[n > 0 :: 0]
(1, 2) * -1
t[0] * -1
n.real
(n > 0) & n
math.inf - math.inf == 0
math.inf * 0 == 0
0.1 * 10 == 1
print(n, sep=1)
print(f"{n:q}")
f"{n}" == "1"
x: Unimported = 1; x
WEIGHTS[:].pop() + len(WEIGHTS)
Point(n) < Point(1)
Point(n, 1, 2)
Span(n)._replace(end=1)
Span(n).count(9)
Box(n) in {1}
p = Point(n); p.x = 2; p
box = Box(n, a); box.items.append(1); a
box = Box(n); pair = (box, box); pair[0].size += 1; pair[1].size
box = Box(n); boxes = [box, box]; boxes[0].size += 1; boxes[1].size
Money(n) != Money(1)
Money(n) <= Money(1)
(Money(n) in [PENNY], [Money(n)] == [PENNY], (Money(n),) < (PENNY,))
Side.LEFT < Side.RIGHT
v.row_of(a)[-1]
v.row_of(a) + (1,)
v.total(v.row_of(a), lambda x: pushed(b, x)) + len(b)
doubled(a)
doubled(n > 0)
t[0].nothing
(Plain() == Plain(), 1)
Plain(n)
Odd(n).size
(Odd(n) != 1, 1)
Odd(n) == 1
Odd(n) + 1
(len(Odd(n)), bool(Odd(n)))
list(Odd(n))
print(Odd(n))
a += Odd(n); a
sys.stderr is None
n in (a if n else (1, 2))
bool(Point(n) if n else None)
len(v.Row(n, abs))
list({x + 1: x for x in a if x}.items())
m = [[1]]; k = [m[0]]; k[0].append(n); m
m = [[1]]; m.extend([[n]]); m[1].append(2); m
m = [[n]]; print(m[0]); m
list(v.indices(n).where(lambda x: x > 0))
isinstance(v.indices(n), list)
isinstance(iter(a), zip)
{n: 1}.listed
(1, 2)[:1] = a; n
(a if n else (1, 2))[1:]
1 + (first_above(a, n) or Fraction(1, 2))
"O" + ("x" if n else None)
"ab"[1 if n else 0] + "abc"[1 + (n > 0)]
str(n if n else None)
[x for x in (y for y in (1, 2) if y > 1) if x > n]
x: int; box = Box(n); box.size: int = 1; box
v.negate(n > 0 if n else None)
v.total(v.row_of(a) if n else v.row_of(b), abs)
v.row_of(v.row_of(a)).size + v.row_of(a).count(n)
v.recurse(lambda again, r: r.size, v.row_of(a), measure=lambda r: r.size)
v.fold(v.row_of([1]), 0, lambda so_far, x: None if n > 0 else 1)
list(v.row_of([1]).where(lambda x: None if n > 0 else True))
list(v.Collection(2, abs, None))
v.indices(n - 3) == v.row_of([])
v.indices(n > 0).size
v.recurse(lambda again, k: k > 0, n, measure=lambda k: 0)
v.first(v.row_of(x for x in (-n * n, 1) if x > 0) if n > -9 else None, lambda x: True)
"""
CORNER_BLOCKS = """
[list(group) for _, group in list(groupby(a))]

[(list(one), list(other)) for (_, one), (_, other) in pairwise(groupby(a))]

late = iter(())
for _, group in groupby(a):
    late = (x for x in group)
list(late)

for _, group in groupby((n, n, 1)):
    kept = group
list(kept)

seen = []
for key, group in groupby(a, key=lambda x: x > n):
    seen.append((key, len(list(group))))
    n += 1
seen

seen = []
for key, _ in groupby(a):
    seen.append(key)
    a[-1] = 9
seen

items = [n, n]
_, group = next(groupby(items))
items.append(n)
list(group)

width, sizes = 1, []
for _, group in groupby([0, 1], key=lambda x: x // width):
    width = 9
    sizes.append(len(list(group)))
    width = 1
sizes

items, size = [0, 1], 0
for _, group in groupby(items):
    for entry in group:
        items[-1] = entry
        size += 1
    break
size

[isinstance(key, bool) for key, _ in groupby([1, n > 0, 0, n < 0])]

filler = [1]
pairs = zip_longest(a, b, fillvalue=filler)
filler.append(2)
list(pairs)

rows = {}
for tag in t:
    if tag[0] not in rows:
        rows[tag[0]] = rows["last"] = []
    rows[tag[0]].append(1)
(rows.get("last"), rows.get("B"))

rows = {}
for tag in t:
    if tag[0] not in rows:
        inner = []
        rows[tag[0]], rows[tag[-1]] = {"x": inner}, {"x": inner}
    rows[tag[0]]["x"].append(1)
[rows[key]["x"] for key in "XB" if key in rows]

pairs = [("a",), ("b",), None]
found = [pairs[min(at, 2)] for at in range(len(a) + 3)]
((found + [5])[2], (found if n else [1, 2, 3])[2])

share = Fraction(1, 2)
while n > 0:
    Fraction(share, 2)
    share, n = 0.5, n - 1
n

def gives():
    return 1
    [x for x in (yield)]
gives() + 1

match 1:
    case 1 | NOTHING.size:
        n = 0
n

try:
    n = 0
except NOTHING.error:
    pass
n

cuts, is_later = None, False
for x in [*b, 1, 2]:
    cuts = v.row_of(a) if is_later else Segmentation(a).cuts if n > 99 else None
    is_later = True
sorted(cuts)

entry = 0
row = v.row_of(v.Row(2, lambda at: entry) if n else v.row_of([1]))
entry = 5
list(row)

outer, inner, row = [], [], [n]
outer.append(inner)
inner.append(row)
outer[0][0] = [9]
row

ends, found = [None], 0
for x in a:
    found += len(b[: ends[0]])
    ends.append(1)
found

last = [0] * (len(a) + 1)
for x in {1} | {y for y in (8,) if n}:
    last[0] = 2**x
last

last = [0] * (len(a) + 1)
for x in {1} | {y for y in (8,) if n}:
    last[0] = (2 if n else True) ** x
last

cut = None
for x in a:
    if n > 9:
        cut = Segmentation([k * (x * x + 1) for k in range(n - 9)])
len(range(n - 9))

cuts = []
if n > 9:
    cut = Segmentation(range(n - 9))
    for x in a:
        cuts.extend(cut.cuts)
len(range(sum(n - 9 for x in a)))

pair = range(2, 2), 0
for x in [*a, 1, 2]:
    pair = range(3, 3) if pair[1] else pair[0], 1
pair[0].start

ends = [n]
for x in range(n):
    ends += ends
    a.append(x)
    rows = [ends, a]
n
last = [0, 0]
for x in set(a):
    last[x % 2] = x
last

c, found = Counter(a) | Counter(b), 0
for times in c.values():
    found += times
    c[a[0]] += 1
found

log = []
for x in logged([1, 2], log) if n > -2 else [3]:
    break
log

try:
    return Noisy(1, None) in (Noisy(1, None), Noisy(0, None))
except ZeroDivisionError:
    return 7
return 0

try:
    return [1].pop(2**70)
except IndexError:
    return 7
return 0

caught = ZeroDivisionError
try:
    caught = KeyError
    1 // 0
except caught:
    pass
n

def read():
    return later
try:
    read()
except UnboundLocalError:
    later = 1
n

one = other = {"ends": []}
for x in a:
    one = other = {"ends": []}
one["ends"].append(n)
other["ends"]

total = 0
for x in a:
    total = x + total
    total = total + Fraction(x, 2)
total

for x in a:
    try:
        n = 6 // x
    except ZeroDivisionError as error:
        break
n

match n, 1:
    case (1, 2, 3):
        n = 0
n

for x in a:
    b = one = [x]
    one.append(n)
b

for x in a:
    b = list({x, n})
b[0]

d = {}
for x in a:
    d = {"O": x} if x else {"X": x}
list(d)

for x in set(a) | set(b):
    if x > n:
        return True
return False

total = 0
for x in set(a):
    total += 6 // (total + 1)
    n += x
n

try:
    x = 1 // n
except ZeroDivisionError as error:
    x = 0
error = error if n == 0 else 0
x

try:
    x = sum(next(y for y in b if y > x) for x in a)
except StopIteration:
    x = -1
x

try:
    x = next(y for y in b if y > n)
except StopIteration:
    x = -1
x

try:
    a.append(1)
    a.pop(9)
except IndexError:
    pass
a

try:
    b.extend(6 // x for x in a)
except ZeroDivisionError:
    pass
b

try:
    a.sort(key=lambda x: 6 // x)
except ZeroDivisionError:
    pass
a

try:
    raise ValueError
except ValueError:
    n = 0
n

later = (6 // x for x in a)
try:
    n = sum(later)
except ZeroDivisionError:
    n = 0
n

try:
    x = Segmentation([0, n]).length
except ValueError:
    x = -1
x

for x in a:
    a.pop()
a

for x in a:
    y = a[0]
    a = a[1:]
a

for at, x in enumerate(a):
    a[-1] = x + at
a

d = {x: 1 for x in a}
for x in d:
    d[x + 1] = 2
len(d)

for x in set(a):
    n = x
n

for x in set(a):
    n = 2 * n + x
n

found = []
for x in {3, 1, n}:
    found.append(x)
found[0]

for x in set(a):
    if x > 0:
        return x
return 0

def remembering(x, seen=[]):
    seen.append(x)
    return len(seen)
remembering(1) + remembering(n)

def itself():
    return itself
[itself()() is None for x in a]

def noting():
    b.append(1)
    yield 1
    b.append(2)
(next(noting()), b)

def f(x: (lambda q: q)(1 // 0)):
    return x
f(n)

row, rows = [], []
for x in a:
    row.append(x)
    rows.append(row)
rows

groups, group = [], []
for x in a:
    group.append(x)
    if x > n:
        groups.append(group)
        group = []
(groups, group)
"""
CORNERS = _cases(CORNER_LINES, CORNER_BLOCKS)
