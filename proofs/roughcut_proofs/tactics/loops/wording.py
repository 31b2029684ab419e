"""Invariants as Python, in the names that the function itself uses."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress

from roughcut_spec import Row, Segmentation

from ...kernel.formulas import INT, Node, variable, variables
from ...kernel.terms import lift, term
from ...verifier.programs import core, writing
from ...verifier.programs.runs import Head, Run
from .linear import Form, sum_of
from .subject import ENTRY, Subject, array_of

_OPPOSITES = {"<": ">=", "<=": ">", "=": "!="}
_TYPES = {
    writing.INTEGER: "int",
    writing.INFINITY: "float",
    writing.MINUS_INFINITY: "float",
    writing.NONE: "NoneType",
    writing.LABEL: "label",
    writing.UNBOUND: "unassigned",
}


def names_at(head: Head) -> dict[str, tuple[Node, ...]]:
    """What each name of the source holds at a loop's head: a number, or a size and arrays."""
    found = {}
    for name, parts in head.loop.names.items():
        with suppress(KeyError):  # It is worked out only inside the round.
            values = (core.evaluator(part)(head.values) for part in parts)
            found[name] = tuple(_formula(value) for value in values)
    return found


def _formula(value: object) -> Node:
    node = lift(value)
    is_wrapped = node.operator == "lambda" and node.arguments[0].operator == "apply"
    array, index = node.arguments[0].arguments if is_wrapped else (node, node)
    return array if index.operator == "bound" and not array.loose else node


def inputs_of(subject: Subject) -> Iterator[tuple[str, Row[int]]]:
    """The claim's own inputs, for code that takes them in another form."""
    for name, value in subject.setting.unknowns.items():
        if isinstance(value, Segmentation):
            yield f"{name}_cuts", value.cuts
        elif isinstance(value, Row):
            yield name, value


class Wording:
    def __init__(self, subject: Subject, head: Head) -> None:
        self.subject, self.names = subject, {ENTRY: "k"}
        for name, row in inputs_of(subject):
            self.names |= {array_of(row): name, lift(row.size): f"len({name})"}
        for other in subject.run.heads:
            suffix = "" if other is head else f"@{other.loop.place.rpartition(' ')[2]}"
            named = (pair for pair in _named(other) if pair[0] in other.unknowns.values())
            self.names |= {unknown: name + suffix for unknown, name in named}
        # Sums that a variable holds, such as the `i` of `for i in range(1, n)`.
        self.sums: dict[Form, tuple[str, int]] = {}
        own = set(head.unknowns.values())
        for node, name in _named(head):
            if node.sort != INT or name.startswith("len("):
                self.names[node] = name
            elif name != "rounds" and "(" not in name and sum_of(node).form:
                is_own = node in own and self.names.get(node) == name
                if is_own or sum_of(node).form not in self.sums:
                    self.sums[sum_of(node).form] = name, sum_of(node).constant

    def of_all(self, invariants: Iterable[Node]) -> list[str]:
        """One line for each, the equations first, without those that another plainly implies."""
        lines = dict.fromkeys(map(self.of, invariants))
        for line in list(lines):
            condition, colon, fact = line.rpartition(": ")
            for weak, strict, converse in (" <= ", " < ", " >= "), (" >= ", " > ", " <= "):
                stricter, back, equal = (
                    condition + colon + fact.replace(weak, sign)
                    for sign in (strict, converse, " == ")
                )
                if weak in fact and lines.keys() & {stricter, back, equal}:
                    lines |= {equal: None} if back in lines else {}
                    del lines[line]
                    break
        return sorted(
            lines, key=lambda line: (" == " not in line.rpartition(": ")[2], "type(" in line)
        )

    def of(self, node: Node) -> str:
        text = self.statement(node)
        return f"for all k, {text}" if ENTRY in variables(node) else text

    def statement(self, node: Node) -> str:
        match node:
            case Node(
                "not", _, (Node("and", _, (Node("not", _, (Node("not", _, (given,)),)), fact)),)
            ):
                inner = self.statement(fact.arguments[0])
                joint = f" and {inner[3:]}" if inner.startswith("if ") else f": {inner}"
                return f"if {self.text(given)}{joint}"
        return self.text(node)

    def text(self, node: Node) -> str:
        if node.sort == INT and sum_of(node).form in self.sums:
            return self.summed(node)
        if node in self.names:
            return self.names[node]
        if node.sort == INT and node.arguments and (found := self.subject.recognised(node)):
            return f"{found[0].name}({', '.join(map(self.text, found[1]))})"
        match node.operator, node.arguments:
            case "constant", _:
                return str(node.value)
            case "+" | "-" | "*", _ if sum_of(node).form != ((node, 1),):
                return self.summed(node)
            case "=", (left, Node("constant", _, _, int(kind))) if self.text(left).startswith(
                "type("
            ):
                return f"{self.text(left)} is {_TYPES[kind]}"
            case "<" | "<=" | "=" | "*" as sign, (left, right):
                return f"{self.text(left)} {'==' if sign == '=' else sign} {self.text(right)}"
            case "not", (Node("not", _, (inner,)),):
                return self.text(inner)
            case "not", (Node("<" | "<=" | "=" as sign, _, (left, right)),):
                return f"{self.text(left)} {_OPPOSITES[sign]} {self.text(right)}"
            case "not", (Node("and", _, parts),):
                options = (self.text(lift(core.opposite(term(part)))) for part in parts)
                return f"({' or '.join(options)})"
            case "and", parts:
                return " and ".join(map(self.text, parts))
            case "apply", (array, index):
                return f"{self.text(array)}[{self.text(index)}]"
            case "ite", (Node("<" | "<=", _, sides), *picked) if set(sides) == set(picked):
                word = "min" if picked[0] is sides[0] else "max"
                return f"{word}({', '.join(map(self.text, sides))})"
            case "ite", (test, then, otherwise):
                return f"({self.text(then)} if {self.text(test)} else {self.text(otherwise)})"
        return "?"

    def summed(self, node: Node) -> str:
        whole = sum_of(node)
        if whole.form in self.sums:
            name, included = self.sums[whole.form]
            parts, constant = [(name, 1)], whole.constant - included
        else:
            parts, constant = [], whole.constant
            for atom, times in whole.form:
                name, included = self.sums.get(((atom, 1),)) or (self.text(atom), 0)
                parts.append((name, times))
                constant -= times * included
        parts = sorted(parts, key=lambda part: part[1] < 0)
        words = [(name if abs(n) == 1 else f"{abs(n)} * {name}", n) for name, n in parts]
        words += [(str(abs(constant)), constant)] if constant or not words else []
        text = "".join(f" {'-' if times < 0 else '+'} {word}" for word, times in words)
        return text[3:] if text.startswith(" +") else f"-{text[3:]}"


def named_unknowns(runs: Iterable[Run]) -> dict[Node, Node]:
    """For each unknown that some code made, a variable such as `gold@12`, after its loop's line."""
    names: dict[Node, str] = {}
    for run in runs:
        names |= dict.fromkeys(run.unknowns, "temporary")
        names |= dict.fromkeys(run.quotients.values(), "quotient")
        for head in run.heads:
            line = head.loop.place.rpartition(" ")[2]
            named = (pair for pair in _named(head) if pair[0] in head.unknowns.values())
            names |= {unknown: f"{name}@{line}" for unknown, name in named}
    taken: Counter[str] = Counter()
    renamed = {}
    for unknown, name in names.items():
        taken[name] += 1
        is_plain = "@" in name and taken[name] == 1
        renamed[unknown] = variable(name if is_plain else f"{name}#{taken[name]}", unknown.sort)
    return renamed


def _named(head: Head) -> list[tuple[Node, str]]:
    return [pair for name, parts in names_at(head).items() for pair in _worded(name, parts)]


def _worded(name: str, parts: tuple[Node, ...]) -> list[tuple[Node, str]]:
    first, *arrays = parts
    if not arrays:
        return [(first, name)]
    suffixes = [f"_{place}" for place in range(len(arrays))] if arrays[1:] else [""]
    named = [(array, name + suffix) for array, suffix in zip(arrays, suffixes, strict=True)]
    is_whole = first.operator == "variable"
    return [*named, *([(first, f"len({name})")] if is_whole else [])]
