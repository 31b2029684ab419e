"""Random claim texts, in the Python that is most likely to mean two things.

They capture variables and rebind them, change lists, share iterators, and use partial operations.
"""

from collections import defaultdict

HEAD = """\
from fractions import Fraction
from roughcut_proofs.testing import assume, defined
from roughcut_spec import *
from roughcut_spec.vocabulary import *

def text(reference: Segmentation, prediction: Segmentation, target: Subset, number: int):
"""

# In a template, `{int}` is any expression of that kind and `{@int}` a variable of that kind.
# `{int:x}` may also use the integer x, and `{+int}` is a variable that the statement assigns.
LEAVES = {
    "int": [
        "0",
        "1",
        "2",
        "5",
        "{@int}",
        "{@int}",
        "{@cuts}.size",
        "{@cuts}.length",
        "{@set}.size",
    ],
    "size": ["{@cuts}.size", "{@cuts}.length", "target.universe", "3", "({@cuts}.size - 6)"],
    "fall": ["1", "1", "1", "2", "3", "0", "{@int}"],
    "bool": ["({@int} < {int})", "{@set}.is_inhabited"],
    "row": ["{@row}", "{@row}", "{@cuts}.cuts", "indices({size})", "{@cuts}.segment_of"],
    "some": ["{row}"],
    "set": ["{@set}"],
    "ratio": ["ratio({int}, {int})"],
}
BRANCHES = {
    "int": [
        "({int} + {int})",
        "({int} - {int})",
        "larger({int}, {int})",
        "if_else({bool}, {int}, {int})",
        "{row}[{int}]",
        "{row}.at(0)",
        "{set}.size",
        "total({some}, lambda x: {int:x})",
        "total({@row}, lambda x: x)",
        "count({some}, lambda y: {bool:y})",
        "first({some}, lambda x: {bool:x})",
        "minimum({some}, lambda y: {int:y})",
        "fold({some}, {int}, lambda so_far, z: smaller(so_far, {int:z}) + 1)",
        "by_cases(({bool}, lambda: {int}), ({bool}, lambda: {int}), otherwise=lambda: {int})",
        "recurse(lambda again, n: by_cases((n < 2, lambda: {int:n}), "
        "otherwise=lambda: again(n - {fall}) + {int:n}), {size}, measure=lambda n: n)",
        "recurse(lambda again, rest: by_cases((rest.size < 2, lambda: rest[0]), otherwise=lambda: "
        "again(Row(rest.size - {fall}, lambda x: rest[x + 1] + {int:x})) - rest[0]), "
        "{row}, measure=lambda rest: rest.size)",
        "{@function}({int})",
        "total({row}, {@function})",
        "{@list}[-1]",
        "len({@list})",
        "sum({int:w} for w in {@list})",
        "minerr({@cuts}, {@cuts})",
    ],
    "bool": [
        "({int} <= {int})",
        "({int} == {int})",
        "all_of({bool}, {bool})",
        "implies({bool}, {bool})",
        "exists({some}, lambda z: {bool:z})",
        "for_all({some}, lambda x: {bool:x})",
        "{set}.has({int})",
        "({set} <= {set})",
        "({row} == {row})",
        "(quotient({int}, {int}) < 1)",
        "({ratio} == {ratio})",
        "({ratio} != {int})",
        "({ratio} <= 1)",
    ],
    "row": [
        "tabulate({size}, lambda x: {int:x})",
        "tabulate({size}, lambda y: y + {@int})",
        "Row({size}, lambda y: {int:y})",
        "{row}.map(lambda z: {int:z})",
        "tabulate({size}, {@function})",
        "row_of({@list})",
        "tabulate({size}, lambda x: Segment(x, {int:x})).map(lambda span: span.length)",
    ],
    "some": ["{row}", "{row}.where(lambda z: {bool:z})"],
    "set": [
        "Subset.where(target.universe, lambda x: {bool:x})",
        "Subset.where({size}, lambda x: x < {@int})",
        "({set} & {set})",
        "(~{set})",
    ],
    "ratio": [
        "ratio({int}, {int})",
        "if_else({bool}, {ratio}, Fraction(1))",
        "precision({set}, {set})",
        "if_defined(lambda share: ratio(1, share), {ratio})",
    ],
}
STATEMENTS = [
    "{+int} = {int}",
    "{+row} = tabulate({size}, lambda x: x + i)\ni = {int}",
    "{+row} = {row}",
    "{+row} = {row}",
    "{+set} = {set}",
    "{+list} = [{int}, {int}]",
    "{+cuts} = {@cuts}",
    "{+cuts} = Segmentation(Row(reference.size + 1, lambda x: x + x * larger({@int}, 0)))",
    "{+cuts} = joined({@cuts}, {@cuts})",
    "{@int} += {int}",
    "{@list} += [{int}]",
    "{@list}.append({int})",
    "{@list}[0] = {int}",
    "for {+int} in ({int}, {int}):\n    {+row} = {row}\n    {@int} += {int}",
    "{+row}, {+row} = [tabulate({size}, lambda x: {int:x} + w) for w in ({int}, {int})]",
    "{+row}, {+row} = [Row({size}, lambda x: x + w) for w in ({int}, {int})]",
    "{+set}, {+set} = [Subset.where(s.universe, lambda x: s.has(x)) for s in ({set}, {set})]",
    "def {+function}(x):\n    return {int:x}",
    "def {+function}(x, y={int}):\n    z = 0\n    z += y\n    return x + z + {int}",
    "def {+function}(x):\n    own = [x]\n    own += [{int:x}]\n    return sum(own)",
    "def {+function}(x):\n    shared = {@list}\n    shared += [1]\n    return len(shared)",
    "pending = (w + 1 for w in {@list})\ndef {+function}(x):\n    return sum(pending)",
    "pairs = zip({@list}, {@list})\n{+int} = sum(x - y for x, y in pairs)",
    "assume({bool})",
    "defined({ratio})",
]
NAMES = {
    "int": ["i", "j"],
    "row": ["r", "q"],
    "set": ["one", "other"],
    "list": ["values"],
    "cuts": ["cut"],
    "function": ["f"],
}
START = ["i = 1", "r = reference.cuts", "values = [1, 2]", "def g(x):\n    return x + i"]


class Writer:
    def __init__(self, random):
        self.random = random
        self.bound = defaultdict(
            list,
            int=["number", "i"],
            row=["r"],
            set=["target"],
            list=["values"],
            cuts=["reference", "prediction"],
            function=["g"],
        )

    def text(self):
        body = [self.statement() for _ in range(self.random.randint(2, 6))]
        # Whatever was built is looked at, or most of it would not matter.
        seen = [f"total({name}, lambda x: x)" for name in sorted(set(self.bound["row"]))]
        seen += [f"{name}.size" for name in sorted(set(self.bound["set"]))]
        seen += [f"{name}.length" for name in sorted(set(self.bound["cuts"]))]
        seen += [f"total(reference.cuts, {name})" for name in self.bound["function"]]
        seen.append(self.fill("if_else({bool}, {int}, 0)", 3, ()))
        lines = "\n".join([*START, *body, f"return show('value', {' + '.join(seen)}) > 9"])
        indented = "".join(f"    {line}\n" for line in lines.splitlines())
        return HEAD.replace("defined", "defined, show") + indented

    def statement(self):
        self.assigned = []
        written = self.fill(self.random.choice(STATEMENTS), 2, ())
        for kind, name in self.assigned:
            self.bound[kind].append(name)
        return written

    def fill(self, template, depth, inner):
        head, brace, rest = template.partition("{")
        if not brace:
            return template
        hole, _, tail = rest.partition("}")
        return head + self.hole(hole, depth, inner) + self.fill(tail, depth, inner)

    def hole(self, hole, depth, inner):
        kind, _, variable = hole.lstrip("@+").partition(":")
        if hole.startswith("+"):
            name = self.random.choice(NAMES[kind])
            if kind == "function":  # A new name each time, so that none calls itself.
                name += str(len(self.bound[kind]))
            self.assigned.append((kind, name))
            return name
        if hole.startswith("@"):
            return self.random.choice([*self.bound[kind], *(inner * 2 if kind == "int" else ())])
        goes_on = depth > 0 and kind in BRANCHES and self.random.random() < 0.65
        template = self.random.choice((BRANCHES if goes_on else LEAVES)[kind])
        return self.fill(template, depth - 1, (*inner, variable) if variable else inner)
