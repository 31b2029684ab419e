"""Programs outside the Python that can be proved, each with a part of the advice that it gets."""

_TABLE = """
float("nan") | write the number itself
math.nan | in place of NaN
n << 1 | the operators on numbers are
~n | write `not`
2 ** n | a small constant
Fraction(n, 2) // 1 | an integer is needed
Fraction(0.5 * n, 2) | takes no floats
Fraction(n, None) | two numbers
math.floor(n / 2) | write `a // b`
math.inf * n | a finite number
len(VOCABULARY) | may have 2,000 keys
round(n) | `round` is not modelled
n.real | `.real` is not modelled
a.__class__ | two underscores
a.nothing | not modelled for this sequence
math.nothing | no such member
Point.nothing | no attribute
Point(n).nothing | no attribute
Point(n, 1, 2) | too many
unheard_of | not defined
a is b | only with None
a(1) | not a function
len(a, b) | do not fit
clipped() | do not fit
clipped(1, **{"low": 1}, **{"low": 2}) | repeated
clipped(*a) | a known number of values
clipped(**a) | takes a dict
clipped(**{n: 1}) | whose keys are known
min() | do not fit
zip() | something to pair
zip(a, b, strict=n) | True or False
sorted(a, reverse=n) | True or False
sorted([{1}, {n}]) | sort by a `key`
range(0, 9, a[0]) | a constant
a[::n] | a constant
a * n | a list of one entry
a *= 2; a | write `x = x * n`
a[1:] += b; a | assign the slice
a[::2] = b; a | without a step
del a[1:]; a | a single entry
(1, 2)[0] = n; n | only a list or a dict
WEIGHTS.append(n) | held elsewhere
m = [[1]]; k = m[:]; k[0].append(1); m | held elsewhere
m = [lambda: 1]; n | may not hold functions
reversed(set(a)) | can be reversed
{1}[0] | can be indexed
{1}[0:] | can be sliced
len(iter(a)) | has no length
list(Point(n)) | is needed here
next(a) | takes a generator
p = zip(a, b); list(p); list(p) | empty after one pass
m = [1]; p = enumerate(m); m.append(2); list(p) | changes meanwhile
list(set(a))[0] | order of a set
next(iter(set(a))) | order of a set
max(set(a), key=abs) | comes first is not known
v.row_of(set(a)) | order of a set
set(a) & b | in `set`
Counter(a) & {1: 1} | in `Counter`
c = Counter(a); c += c; n | use `update`
Counter({1: n > 0}) | in `int(...)`
{[n]} | what can change
PENNY == 1 | `__eq__` is not followed
PENNY < PENNY | `__lt__` is not followed
bool(PENNY) | `__bool__` is not followed
PENNY + 1 | a finite number
{n / 2} | may hold integers
{range(n): 1} | may hold integers
doubled(0.5) | may hold integers
Counter({"O": "a"}) | counts are numbers
c = Counter(); c[n] = None; n | counts are numbers
c = Counter(); c.setdefault("O"); n | counts are numbers
c = Counter(t); c["O"] = t[0]; n | counts are numbers
Counter({n: [1]}) | counts are numbers
warnings.warn(n) | with a string
{abs} | frozen dataclasses
{n: 1, "O": 2} | different dicts
{n: 1}.pop(n) | can be taken out
{x: lambda: x for x in a} | may not hold functions
bisect.bisect(set(a), 1) | give it a list
list(combinations(a, 3)) | lists of known length
str(n) | only from tags and constants
"{}".format(n) | an f-string
f"{n:3}" | take out the format
f"{n}" == "1" | can only be printed
"ab" in "".join(tag[0] for tag in t) | single characters
"a".encode() | it gives a bytes
print(n, sep=1) | `sep` and `end`
Box(n) == abs | cannot be compared
isinstance(n / 2, float) | not known here
isinstance(n, 1) | name a class
type(n) | use `isinstance`
getattr(a, t[0]) | plainly
p = Point(n); p.x = 1; n | held elsewhere
a.x = 1; n | only an object's attributes
m = Money(n); m.whole = 1; n | not a property
box = Box(n); box.other = 1; n | as a field
bytes(n) | `bytes` is not modelled
(y async for y in a) | leave out `async`
v.total(a, abs) | takes a `Row`
v.negate(n) | a condition is needed
v.total(v.indices(n), lambda x: b.pop()) | a side effect
import os; n | at the top of the file
class Inner: pass; n | at the top of the file
def f(x: Unimported[int]): return x; n | in quotes
def f(*x) -> "Span" | None: return 0; n | in quotes
def f(x: (lambda q: q)(1 // 0)): return x; n | in quotes
@doubled; def f(): return 0; n | take the decorator off
def f(): global g; f() | in place of `global`
def f(): x = yield; list(f()) | plain expressions
def f(x): return f(x); f(n) | seen to fall
def f(x): return x > 0 and f(x - 1); f(n) | must return an integer
def f(x, y): return f(x - 1, not y) if x > 0 else 0; f(n, True) | only integers and lists
f = lambda x: f(x); f(n) | too deeply
with open("file"): pass; n | take the `with` out
try: n += 1; finally: n += 2; n | no `finally`
try: n += 1; except 5: pass; n | name the errors
try: assert n; except AssertionError: pass; n | with `if`
del a[1:][0], Counter()[1]; n | write `pop`
match a:;     case [x]: pass; n | write `if` and `elif`
for x in a: a.append(x); n | changes meanwhile
for x in set(a): n = x; n | order of a set
s = ""; for tag in t: s += tag; s | ever more strings
x = (); for y in a: x = (x, y); n | change type
"""
REFUSED = {
    body.replace("; ", "\n"): advice
    for body, _, advice in (line.rpartition(" | ") for line in _TABLE.strip().splitlines())
}
