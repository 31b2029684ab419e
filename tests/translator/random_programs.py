"""Writes programs in the Python that can be proved, each hole by the type that it needs.

In a pattern, `<int>` is any expression of that type, and `<int x>` one that may also use the
integer `x`. `<=list>` is a variable of that type. `...` is a block, and `...loop` a loop's body.
"""

import re
from textwrap import indent

VARIABLES = {
    "int": {"i": "0", "j": "n"},
    "bool": {"p": "False"},
    "ratio": {"r": "Fraction(1, 2)"},
    "maybe": {"m": "None"},
    "pair": {"q": "(0, n)"},
    "list": {"a": "a", "b": "b", "xs": "[]", "ys": "[n, 1]"},
    "grid": {"g": "[[0, 1], [n]]"},
    "pairs": {"qs": "[]"},
    "set": {"s": "set()"},
    "dict": {"d": "{}"},
    "counter": {"c": "Counter()"},
    "box": {"box": "Box(0)"},
    "text": {"w": "'O'"},
    "tags": {"t": "t"},
    "names": {"e": "{'O': 0}"},
}
# A set's order is its own, and the others hold no plain value.
SHOWN = {"set": "sorted({})", "dict": "list({}.items())", "counter": "{}[n]", "names": "len({})"}

LEAVES = {
    "int": "0; 1; 2; -1; n; len(a); len(b)",
    "bool": "True; n > 0; n == 1",
    "ratio": "Fraction(n, 2)",
    "maybe": "None; n",
    "pair": "(n, 1); Span(1, n)",
    "list": "a; b; [1, 2]",
    "grid": "[[n], []]",
    "pairs": "list(zip(a, b))",
    "entries": "a; b; range(n)",
    "set": "set(a); set(b); {1, n}",
    "dict": "{1: n}; dict(zip(a, b))",
    "counter": "Counter(a); Counter(b)",
    "box": "Box(n)",
    "text": "'O'; 'B-X'",
    "tags": "t",
    "names": "NAMES.copy()",
}
EXPRESSIONS = {
    "int": """<int> + <int>; <int> - <int>; <int> * <int> % 7; <int> // <int>; <int> % 3; -<int>
        abs(<int>); min(<int>, <int>); max(<int>, <int>); <int> if <bool> else <int>; int(<bool>)
        <list>[<int>]; <list>[-1]; len(<list>); <list>.count(<int>); <list>.index(<int>)
        sum(<entries>); min(<entries>); max(<entries>, default=<int>); next(iter(<entries>), <int>)
        min(<entries>, key=lambda x: <int x>, default=0); <pair>[0]; <pair>[<bool>]; <maybe> or 0
        <maybe> + 1; len(<set>); sum(<set>); <dict>[<int>]; <dict>.get(<int>, <int>); len(<dict>)
        sum(<dict>.values()); <counter>[<int>]; <counter>.total(); <box>.size; <box>.grow(<int>)
        clipped(<int>); pushed(<=list>, <int>); <=list>.pop(); len(<text>); <names>.get(<text>, 0)
        (lambda x: <int x>)(<int>); triangle(<int> % 4); <grid>[<int>][<int>]; <int> and <int>
        bisect.bisect_left(<list>, <int>); functools.reduce(lambda x, y: <int x y> % 5, <entries>)
        sum(<int z> for z in <set>); sum(<bool tag> for tag in <tags>); Point(<int>, <int>).y""",
    "bool": """<int> < <int>; <int> == <int>; <int> <= <int> < <int>; <int> != <int>; not <bool>
        <bool> and <bool>; <bool> or <bool>; <int> in <entries>; <int> in <set>; <int> in <dict>
        any(<bool x> for x in <entries>); all(<bool y> for y in <entries>); <list> == <list>
        <pair> < <pair>; <pair> == <pair>; <maybe> is None; <maybe> == <int>; bool(<list>)
        <set> <= <set>; <set> == <set>; <ratio> < <ratio>; <text> == <text>; <text> in <names>
        <text>.startswith('B'); <pair> in <pairs>; <dict> == <dict>; <counter> == <counter>
        any(<bool z> for z in <set>); <box> == <box>; <text> < <text>""",
    "ratio": """Fraction(<int>, <int>); <ratio> + <ratio>; <ratio> * <int>; <ratio> / <int>
        sum((<ratio x> for x in <entries>), Fraction(0)); max(<ratio>, <ratio>); abs(<ratio>)
        min((<ratio y> for y in <entries>), default=<ratio>); <ratio> if <bool> else <ratio>""",
    "maybe": """<int>; <int> if <bool> else None; first_above(<entries>, <int>); <dict>.get(<int>)
        max(<entries>, default=None); next((x for x in <entries> if <bool x>), None)""",
    "pair": """(<int>, <int>); Span(<int>, <int>); divmod(<int>, 2); <pairs>[<int>]
        max(<pair>, <pair>); min(<pairs>, default=<pair>); <pair> if <bool> else <pair>""",
    "list": """list(<entries>); [<int>, <int>]; [<int x> for x in <entries>]; <list> + <list>
        [y for y in <entries> if <bool y>]; [<int x y> for x in <list> for y in <entries x>]
        <list>[<int>:]; <list>[:<int>]; <list>[<int>:<int>:-1]; <list>[::2]; [<int>] * (<int> % 3)
        sorted(<entries>); sorted(<list>, key=lambda x: <int x>, reverse=True); sorted(<set>)
        <list> if <bool> else <list>; <list> or <list>; <grid>[<int>]; <box>.items; list(<dict>)
        [*<entries>, <int>]; <list>.copy()""",
    "grid": "[<list>, <list>]; [<list x> for x in <entries>]; <grid>[:]; [<list>] * 2",
    "pairs": """list(zip(<entries>, <entries>)); list(enumerate(<entries>)); list(<dict>.items())
        list(pairwise(<entries>)); [<pair x> for x in <entries>]; sorted(<pairs>)
        list(combinations(<list>, 2)); list(<counter>.items())
        list(zip_longest(<entries>, <list>, fillvalue=<int>))""",
    "entries": """<list>; <list>; <list>; range(<int> % 5); range(<int> % 3, len(<list>)); <pair>
        (<int x> for x in <entries>); (y for y in <entries> if <bool y>); reversed(<list>)
        runs(<list>); positives(<entries>); accumulate(<entries>); chain(<entries>, <entries>)
        map(abs, <entries>); takewhile(lambda x: <bool x>, <entries>); <dict>.values()
        (x - y for x, y in <pairs>); (x for row in <grid> for x in row)
        (k + sum(g) for k, g in groupby(<entries>, key=lambda x: <int x>))""",
    "set": """set(<entries>); {<int x> for x in <entries>}; <set> & <set>; <set> | <set>
        <set> - <set>; <set> ^ <set>; {<int>, <int>}; set(<dict>); <set> if <bool> else <set>""",
    "dict": """{<int>: <int>}; dict(<pairs>); {x: <int x> for x in <entries>}; <dict>.copy()
        {<int y>: <int y> for y in <entries>}; <dict> | <dict>; dict(<counter>)""",
    "counter": "Counter(<entries>); <counter> & <counter>; <counter> - <counter>",
    "box": "Box(<int>); Box(<int>, <list>); <box> if <bool> else <box>",
    "text": """<tags>[<int>]; <text>[:1]; <text>[2:]; <text>.split('-')[-1]; <text>[0]
        <text> if <bool> else <text>; f"I-{<=text>[2:]}"; <text>.split('-')[1]""",
    "tags": "<tags>[1:]; <tags> + ['O']; [<text tag> for tag in <tags>]; sorted(set(<tags>))",
    "names": "{<text>: <int>}; Counter(<tags>); <names>.copy()",
}
SIMPLE = """<=int> += <int>; <=int> -= <int>; <=int> = max(<=int>, <int>); <=int>, <=int> = <pair>
    <=int> = <int>; <=bool> = <=bool> or <bool>; <=ratio> += <ratio>; <=list>.append(<int>)
    <=list>.append(<int>); <=list>[<int>] = <int>; <=list>[<int>] += 1; <=list> += <entries>
    <=list>.pop(<int>); <=list>.insert(<int>, <int>); <=list>.sort(); <=list>.reverse()
    <=list>[<int>:<int>] = <list>; <=int>, *<=list> = <list>; <=grid>.append(<list>)
    <=grid>[<int>].append(<int>); <=grid>[<int>][<int>] = <int>; <=grid>[<int>] = <list>
    <=grid>.pop(); <=pairs>.append(<pair>); <=set>.add(<int>); <=set>.discard(<int>)
    <=set> |= <set>; <=dict>[<int>] = <int>; <=dict>[<int>] += <int>; <=counter>[<int>] += 1
    <=dict>.setdefault(<int>, <int>); <=counter>.update(<entries>); <=box>.size += <int>
    <=box>.items.append(<int>); <=box>.items = <list>; <=names>[<text>] = <int>
    <=names>[w] = <=names>.get(<=text>, 0) + 1; <=names>.pop(<text>, None); assert <bool>"""
ALIASING = """<=list> = <=list>; <=list> = <=grid>[0]; <=list> = <=grid>[-1]; <=list> = <=list>[:]
    <=list> = [n]; <=list>.append(<int>); <=list>.append(n); <=grid>.append(<=list>)
    <=grid>[0] = <=list>; <=grid>[0].append(<int>); <=grid>[-1].append(n); <=grid>.reverse()
    <=grid> = <=grid>[:]; <=grid> = [<=list>, <=list>]; <=box>.items = <=list>; <=list> += <=list>
    <=list> = <=box>.items; <=box>.grow(n); <=list> = <=list> if <bool> else <=list>"""
ACCUMULATING = """<=int> += <int>; <=int> = max(<=int>, <int>); <=int> = min(<int>, <=int>)
    <=int> = <int>; <=bool> = <=bool> or <bool>; <=bool> = <bool>; xs.append(<int>); <=int> += 1
    <=maybe> = <int>; <=set>.add(<int>); <=counter>[<int>] += 1"""
COMPOUND = [
    "if <bool>:\n...",
    "if <bool>:\n...\nelse:\n...",
    "if <bool>:\n    return <int>",
    "if m is None or <int> < m:\n    <=maybe> = <int>",
    "for x in <entries>:\n...loop x",
    "for y in <entries>:\n...loop y",
    "for x in <list>:\n...loop x\nelse:\n...",
    "for x, y in <pairs>:\n...loop x y",
    "for z in <set>:\n...loop z",
    "for tag in <tags>:\n...loop tag",
    "for row in <grid>:\n...loop row",
    "k = 0\nwhile k < 3 and <bool k>:\n    k += 1\n...loop k",
    "try:\n...\nexcept (IndexError, KeyError):\n...",
    "try:\n...\nexcept Exception:\n...",
    "def inner(x):\n    <=list>.append(<int x>)\n    return <int x>\n<=int> = inner(<int>)",
    "later = (<int x> for x in <list>)\n<simple>\n<=int> = sum(later)",
    "later = lambda: <int>\n<simple>\n<=int> = later()",
]
BOUND = {"tag": "text", "row": "list"}  # Any other is an integer.

_HOLE = re.compile(r"<(=?)([a-z]+)((?: [a-z]+)*)>|^\.\.\.(loop)?(.*)", re.MULTILINE)


def _listed(patterns):
    return [each.strip() for each in re.split("[;\n]", patterns)]


class Writer:
    def __init__(self, random):
        self.random, self.used = random, {}
        # A program keeps to a few types, so that its statements bear on each other.
        self.types = {"int", "list", *random.sample(sorted(VARIABLES), 2)}
        self.simple = random.choice([SIMPLE, SIMPLE, ALIASING, ACCUMULATING])

    def variable(self, kind):
        self.used[name := self.random.choice(list(VARIABLES[kind]))] = kind
        return name

    def pattern(self, patterns):
        """Of a few, the one with the fewest types that the program does not keep to."""
        drawn = self.random.choices(patterns, k=2)
        wanted = {*self.types, "bool", "entries", "simple", ""}
        return min(drawn, key=lambda p: len({hole[1] for hole in _HOLE.findall(p)} - wanted))

    def expression(self, kind, depth, names):
        if kind == "simple":
            return self.statement(0, names, in_loop=False)
        if depth > 0 and self.random.random() < 0.65:
            return f"({self.filled(self.pattern(_listed(EXPRESSIONS[kind])), depth - 1, names)})"
        near = [name for name in names if BOUND.get(name, "int") == kind]
        if near and self.random.random() < 0.6:
            return self.random.choice(near)
        if kind in VARIABLES and self.random.random() < 0.5:
            return self.variable(kind)
        return f"({self.random.choice(_listed(LEAVES[kind]))})"

    def filled(self, pattern, depth, names, nesting=0, in_loop=False):
        def fill(hole):
            is_variable, kind, more, is_loop, bound = hole.groups()
            if is_variable:
                return self.variable(kind)
            if kind:
                return self.expression(kind, depth, (*names, *more.split()))
            inner = nesting - 1, (*names, *bound.split()), in_loop or bool(is_loop)
            return indent(self.block(*inner), "    ")

        self.used |= {"m": "maybe"} if "m is None" in pattern else {}
        self.used |= {"xs": "list"} if "xs." in pattern else {}
        self.used |= {"w": "text"} if "[w]" in pattern else {}
        return _HOLE.sub(fill, pattern)

    def statement(self, nesting, names, in_loop):
        chance, depth = self.random.random(), self.random.choice([0, 1, 1, 2])
        if self.simple is not SIMPLE:  # Plain expressions, so that the statements are what counts.
            depth = min(depth, self.simple is ACCUMULATING)
        if in_loop and chance < (0.3 if self.simple is ACCUMULATING else 0.15):
            pattern = f"if <bool>:\n    {self.random.choice(['break', 'continue'])}"
        elif nesting > 0 and chance < 0.5:
            pattern = self.pattern(COMPOUND)
        elif chance < 0.8 or self.simple is not SIMPLE:
            pattern = self.pattern(_listed(self.simple))
        else:
            kind = self.random.choice(sorted(self.types))
            pattern = f"<={kind}> = <{kind}>"
        return self.filled(pattern, depth, names, nesting, in_loop)

    def block(self, nesting, names, in_loop):
        count = self.random.choice([1, 2, 2, 3])
        return "\n".join(self.statement(nesting, names, in_loop) for _ in range(count))

    def program(self):
        if self.simple is ACCUMULATING:
            body = self.filled("for x in <entries>:\n...loop x", 0, (), nesting=2)
        elif self.simple is ALIASING:
            body = "\n".join(self.block(nesting, (), in_loop=False) for nesting in (0, 0, 1, 0))
        else:
            body = self.block(2, (), in_loop=False)
        starts = [f"{name} = {VARIABLES[kind][name]}" for name, kind in self.used.items()]
        shown = [SHOWN.get(kind, "{}").format(name) for name, kind in self.used.items()]
        return "\n".join([*starts, body, f"return ({', '.join([*shown, 'n'])},)"])
