"""From mathematics as text to its tree, so that a test can tell whether a bracket is missing."""

import json
import re
from collections.abc import Iterable
from decimal import Decimal

from roughcut_proofs.publishing.citing import layout, letters
from roughcut_proofs.publishing.citing.notation import Binding
from roughcut_proofs.publishing.citing.trees import (
    EMPTY,
    FALSE,
    TRUE,
    UNDEFINED,
    Tree,
    Word,
    call,
    constant,
    name,
    node,
)
from roughcut_spec import Partition

EQUIVALENCE = name(letters.EQUIVALENCE)
INFIX = layout.INFIX | dict.fromkeys("=≠<>≤≥⊆⊇⊊⊋∈∉", Binding.RELATION)
WORDS = {"true": TRUE, "false": FALSE, "undefined": UNDEFINED, "∅": EMPTY, "∞": constant(1e999)}
_NAME = r"[A-Za-z]{2,}\d*′*|[^\W\d_]′*|≈"
_PRODUCT = r"(?<=\d) (?!if |mod )(?=[\w(|⌊])"
_TOKEN = rf'"(?:[^"\\]|\\.)*"|1\[|\d+(?:\.\d+)?|{_PRODUCT}|{_NAME}|\S'


def reads_back(tree: Tree) -> bool:
    looks = layout.visible(tree).changed(_as_it_looks)
    symbols = {each.value for each in looks.walk() if each.head == "call"}
    return parsed(layout.inline(tree).text, symbols | looks.names) == looks


def _as_it_looks(tree: Tree) -> Tree:
    if tree.head != "call":
        return tree
    symbol, parts = tree.value.name, tree.parts
    if symbol[-1] == "_" and not isinstance(symbol, Word) and parts[0].sort.kind is not Partition:
        parts = parts[-1], *parts[:-1]
    return call(symbol, *parts, sort=tree.sort)


def parsed(text: str, names: Iterable[str] = ()) -> Tree:
    """`names` are those that would not be taken for one, as `L^A`, or that end in _."""
    parser = _Parser(text, {each: each for each in names})
    tree = parser.cases()
    parser.expect("")
    return tree


class _Parser:
    def __init__(self, text: str, names: dict[str, str]) -> None:
        whole = sorted((each for each in names if each[-1] != "_"), key=len, reverse=True)
        known = "".join(rf"{re.escape(each)}(?![^\W_]|′)|" for each in whole)
        self.names, self.tokens = names, ["", *reversed(re.findall(known + _TOKEN, text))]

    def takes(self, token: str) -> bool:
        return self.tokens[-1] == token and self.tokens.pop() == token

    def expect(self, token: str) -> None:
        if not self.takes(token):
            raise SyntaxError(f"{token!r} is due, not {self.tokens[-1]!r}")

    def closed(self, bracket: str) -> Tree:
        inner = self.cases()
        self.expect(bracket)
        return inner

    def cases(self) -> Tree:
        value = self.above(Binding.CASES)
        if not self.takes("if"):
            return value
        condition = self.above(Binding.CASES)
        self.expect(",")
        self.expect("otherwise")
        return node("if", condition, value, self.cases())

    def listed(self, closing: str) -> list[Tree]:
        entries: list[Tree] = []
        while not self.takes(closing):
            if entries:
                self.expect(",")
            entries.append(node("…") if self.takes("…") else self.above(Binding.CASES))
        return entries

    def above(self, floor: Binding) -> Tree:
        """The longest expression whose operators all bind more tightly than `floor`."""
        left, before = self.operand(), ""
        while INFIX.get(sign := self.tokens[-1].replace(" ", "·"), Binding.CASES) > floor:
            self.tokens.pop()
            right = self.above(INFIX[sign])
            if INFIX[sign] is Binding.RELATION:
                is_chained = INFIX.get(before) is Binding.RELATION
                sides, signs = (left.parts, left.value) if is_chained else ((left,), ())
                left = Tree("chain", (*sides, right), (*signs, sign))
            elif sign == before and sign in "∧∨":
                left = node(sign, *left.parts, right)
            else:
                left = node(sign, left, right)
            before = sign
        return left

    def operand(self) -> Tree:
        token = self.tokens.pop()
        if token in ("∀", "∃"):
            clauses = self.listed(":")
            return node(token, self.above(Binding.QUANTIFIER), *clauses)
        if token in ("Σ", "min", "max") and self.takes("_"):
            self.expect("{")
            clauses = self.listed("}")
            return node(token, self.above(Binding.SUM), *clauses)
        if token in ("−", "¬"):
            return node("minus" if token == "−" else token, self.above(Binding.PRODUCT))
        tree = self.atom(token)
        while (mark := self.tokens[-1]) in ("_", "^"):
            self.tokens.pop()
            is_braced = self.takes("{")
            script = self.cases() if is_braced else self.simple(self.tokens.pop())
            if is_braced and self.takes(":"):
                tree = node("slice", tree, script, self.closed("}"))
                continue
            if is_braced:
                self.expect("}")
            if mark == "_" and tree.head == "name" and self.takes("("):
                tree = call(tree.value + "_", script, *self.listed(")"))
            elif mark == "_" and tree.head == "call" and tree.value == "[]_" and token == "[":
                tree, token = call("[]_", script, tree.parts[1]), ""
            elif (mark, tree) == ("^", name("S")):
                tree = node("segments", script)
            else:
                is_complement = (mark, script) == ("^", name("c"))
                tree = node("complement", tree) if is_complement else node(mark, tree, script)
        return tree

    def atom(self, token: str) -> Tree:
        if token == "⟨":
            return node("tuple", *self.listed("⟩"))
        if token in ("(", "{"):
            return self.enclosed(token)
        if token in ("|", "⌊", "1["):
            closing = {"|": "|", "⌊": "⌋", "1[": "]"}[token]
            return node(token + closing, self.closed(closing))
        if token == "[":
            return call("[]_", EQUIVALENCE, self.closed("]"))
        tree = self.simple(token)
        if tree.head != "name" or not self.takes("("):
            return tree
        if token + "_" in self.names and token not in self.names:
            return call(token + "_", EQUIVALENCE, *self.listed(")"))
        return call(tree.value, *self.listed(")"))

    def simple(self, token: str) -> Tree:
        if token in self.names or (re.fullmatch(_NAME, token) and token not in WORDS):
            return name(self.names.get(token, token))
        if token[:1].isdigit():
            return Tree("number", value=Decimal(token) if "." in token else int(token))
        if token[:1] == '"':
            return constant(json.loads(token))
        if token not in WORDS:
            raise SyntaxError(f"{token!r} is out of place")
        return WORDS[token]

    def enclosed(self, opening: str) -> Tree:
        closing, is_set = ")" if opening == "(" else "}", opening == "{"
        first = self.cases()
        if self.takes(":"):
            rest = self.listed(closing)
            if is_set and (first.head, first.value) == ("chain", ("∈",)):
                return node("collect", first.parts[0], first, *rest)
            return node("collect" if is_set else "list", first, *rest)
        if not self.takes(","):
            self.expect(closing)
            return node("set", first) if is_set else first
        rest = self.listed(closing)
        if rest[:1] == [node("…")]:
            return node("range", first, *rest[1:])
        return node("set" if is_set else "interval", first, *rest)
