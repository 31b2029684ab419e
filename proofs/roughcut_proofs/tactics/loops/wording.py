"""Invariants as Python, in the names that the function itself uses."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

from roughcut_spec import Row, Segmentation

from ...kernel.formulas import INT, REAL, Node, variable, variables
from ...kernel.terms import Term, lift, term
from ...translator.logic import Value, opposite, sort_of
from ...translator.objects import as_cuts
from ...translator.runs import Head, Run
from ...translator.values import UNBOUND, Label, Listing, Marker, Record, Union
from ..patterns import abstracted
from .linear import Form, sum_of
from .subject import ENTRY, Subject, array_of, is_array

_OPPOSITES = {"<": ">=", "<=": ">", "=": "!="}


@cache
def names_at(head: Head) -> dict[str, tuple[Node, ...]]:
    """What each name of the source holds at a loop's head: a number, or a size and arrays."""
    return head.within(dict, (each for pair in head.names.items() for each in _held(*pair)))  # type: ignore[no-any-return]


def _held(name: str, value: Value) -> Iterator[tuple[str, tuple[Node, ...]]]:
    match as_cuts(value):
        case Union(options):
            if selectors := [each for each in variables(lift(options[0][0])) if each.sort == INT]:
                yield f"type({name})", (selectors[0],)
            yield from (pair for _, option in options for pair in _held(name, option))
        case Label(number):
            yield name, (lift(number),)
        case tuple(entries):
            yield from (
                pair for n, each in enumerate(entries) for pair in _held(f"{name}[{n}]", each)
            )
        case Record(_, fields):
            yield from (
                pair
                for key, each in fields.items()
                if type(key) is str
                for pair in _held(f"{name}.{key}", each)
            )
        case Listing() as items if items.most != 0:
            columns = (parts[0] for _, parts in _held("", items.at(term(ENTRY))) if not parts[1:])
            yield name, (lift(items.positions), *(abstracted(each, ENTRY) for each in columns))
        case Term(node=Node("=", _, (Node("variable") as flag, _))):
            yield name, (flag,)
        case _ if sort_of(value):
            yield name, (lift(value),)


def _kind(option: Value) -> str:
    if option is UNBOUND or type(option) is Marker:
        return "unassigned"
    return {INT: "int", REAL: "ratio"}.get(sort_of(option) or "") or (
        repr(option)
        if isinstance(option, str | float | bool | None)
        else type(option).__name__.lower()
    )


def inputs_of(subject: Subject) -> Iterator[tuple[str, Row[int]]]:
    """The claim's own inputs, for code that takes them in another form."""
    for name, value in subject.setting.unknowns.items():
        if isinstance(value, Segmentation):
            yield f"{name}_cuts", value.cuts
        elif is_array(value):
            yield name, value


class Wording:
    def __init__(self, subject: Subject, head: Head) -> None:
        self.subject, self.names = subject, {ENTRY: "k"}
        self.selectors = {k: v for each in subject.run.heads for k, v in each.selectors.items()}
        for name, row in inputs_of(subject):
            self.names |= {array_of(row): name, lift(row.size): f"len({name})"}
        for other in subject.run.heads:
            suffix = "" if other is head else f"@{other.place.rpartition(' ')[2]}"
            named = (pair for pair in _named(other) if pair[0] in other.unknowns)
            self.names |= {unknown: name + suffix for unknown, name in named}
        # Sums that a variable holds, such as the `i` of `for i in range(1, n)`.
        self.sums: dict[Form, tuple[str, int]] = {}
        own = set(head.unknowns)
        for node, name in _named(head):
            if node.sort != INT or node in self.selectors or name.startswith("len("):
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
        if node.arguments and (found := self.subject.recognised(node)):
            return f"{found[0].name}({', '.join(map(self.text, found[1]))})"
        match node.operator, node.arguments:
            case "constant", _:
                return str(node.value)
            case "+" | "-" | "*", _ if node.sort == INT and sum_of(node).form != ((node, 1),):
                return self.summed(node)
            case "=", (left, Node("constant", _, _, int(kind))) if self.text(left).startswith(
                "type("
            ):
                options = self.selectors.get(left, ())
                return (
                    f"{self.text(left)} is {_kind(options[kind]) if kind < len(options) else kind}"
                )
            case "to_real", (inner,):
                return self.text(inner)
            case "+" | "-" | "/" | "div" as sign, (left, right):
                return f"({self.text(left)} {'//' if sign == 'div' else sign} {self.text(right)})"
            case "<" | "<=" | "=" | "*" as sign, (left, right):
                return f"{self.text(left)} {'==' if sign == '=' else sign} {self.text(right)}"
            case "not", (Node("not", _, (inner,)),):
                return self.text(inner)
            case "not", (Node("<" | "<=" | "=" as sign, _, (left, right)),):
                return f"{self.text(left)} {_OPPOSITES[sign]} {self.text(right)}"
            case "not", (Node("and", _, parts),):
                others = (self.text(lift(opposite(term(part)))) for part in parts)
                return f"({' or '.join(others)})"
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


def named_unknowns(run: Run) -> dict[Node, Node]:
    """For each unknown that some code made, a variable such as `gold@12`, after its loop's line."""
    names = dict.fromkeys(run.unknowns, "temporary")
    for head in run.heads:
        line = head.place.rpartition(" ")[2]
        names |= {
            unknown: f"{name}@{line}" for unknown, name in _named(head) if unknown in head.unknowns
        }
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
