"""A tree as it is printed."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import inf

from roughcut_spec import Partition

from .letters import EQUIVALENCE
from .notation import (
    SPACE,
    Binding,
    Math,
    approximated,
    between,
    bracketed,
    holding,
    letter,
    number,
    row,
    scripted,
    separated,
    sign,
    unbroken,
    word,
)
from .trees import ONE, Code, Symbol, Tree, Word, added

INFIX = {
    **dict.fromkeys("⇒⇔", Binding.IMPLICATION),
    **dict.fromkeys("∧∨", Binding.CONNECTIVE),
    **dict.fromkeys("+−∩∪∖⊕", Binding.SUM),
    **dict.fromkeys(["·", "/", "mod"], Binding.PRODUCT),
}
COLUMN = 34
"""Letters in a fraction or a case, which TeX cannot break, that fit in one of two columns."""
_BINDS = object()
_INDICATOR = replace(number(1), latex=r"\mathbf{1}")
_TOKEN = r"(?:lower|upper)\(\w\)|[_^](?:\{.*?\}|.)|#\d|1\[|\d+|[^\W\d_]+|\S"


def inline(tree: Tree) -> Math:
    return _Layout(is_tall=False).of(visible(tree))


def displayed(tree: Tree) -> Math:
    """With upright fractions, and with ranges under their signs."""
    return replace(
        _Layout(is_tall=True).of(visible(tree)), text=inline(tree).text, is_displayed=True
    )


def visible(tree: Tree) -> Tree:
    return tree.changed(_visible)


def _visible(tree: Tree) -> Tree:
    match tree.head, tree.parts:
        case "as", (inner, *_):
            return inner
        case "binds", parts:
            return Tree("chain", parts, ("∈",), marks=(_BINDS,))
        case "keyword", parts:
            return Tree("chain", (Tree("name", value=Code(tree.value)), *parts), ("=",))
        case "call", parts if tree.value.name == "⊕":
            return Tree("⊕", parts)
        case "Σ" | "min" | "max", (body, *clauses):
            return Tree(tree.head, (body, *map(_as_bounds, clauses)))
    return tree


def _as_bounds(clause: Tree) -> Tree:
    """`0 ≤ i < n` suits a sum, and `i ∈ {0, …, n − 1}` a quantifier."""
    if _BINDS not in clause.marks or clause.parts[1].head != "range":
        return clause
    first, last = clause.parts[1].parts
    return Tree("chain", (first, clause.parts[0], added(last, ONE)), ("≤", "<"))


def written(markup: str, arguments: Sequence[Tree] = ()) -> Math:
    """A formula in a gloss, set just as it is typed. `#1` is the first argument."""
    pieces: list[Math] = []
    for token in re.findall(_TOKEN, markup):
        if token[0] in "_^":
            pieces.append(scripted(pieces.pop(), token[0], written(token[1:].strip("{}"))))
        elif token[0] == "#":
            pieces.append(inline(arguments[int(token[1]) - 1]))
        elif token.startswith(("lower(", "upper(")):
            pieces.append(replace(approximated(token[:5], letter(token[6])), text=token))
        elif token == "1[":
            pieces += [_INDICATOR, sign("[")]
        elif (token.isalnum() and token != "mod") or token in "≈∞":
            pieces.append(_name(token, "rm"))
        else:
            pieces.append(sign(token, is_prefix=not pieces))
    return row(*pieces)


def _name(name: str, font: str) -> Math:
    if isinstance(name, Code):
        return word(name, "tt")
    if not isinstance(name, Word) and (parts := re.fullmatch(r"(.+?)([_^])\{?(.+?)\}?", name)):
        return replace(scripted(_name(parts[1], font), parts[2], _name(parts[3], "rm")), text=name)
    if len(name.rstrip("′")) > 1 or (isinstance(name, Word) and not name[0].isascii()):
        return word(name, font if isinstance(name, Word) else "rm")
    return number(name) if name.isdigit() else letter(name)


@dataclass(frozen=True)
class _Layout:
    is_tall: bool

    def held(self, tree: Tree, binding: Binding) -> Math:
        return holding(self.of(tree), binding)

    def operand(self, tree: Tree) -> Math:
        """Many would read `a + b mod c` as `(a + b) mod c`."""
        return bracketed(self.of(tree)) if tree.head == "mod" else self.of(tree)

    def commas(self, trees: tuple[Tree, ...]) -> Math:
        return separated(",", (self.held(each, Binding.IMPLICATION) for each in trees))

    def of(self, tree: Tree) -> Math:
        match tree.head, tree.parts:
            case "name", _:
                return _name(tree.value, "it")
            case "number", _:
                return (
                    letter("∞")
                    if tree.value == inf
                    else number(format(tree.value, "f" * (type(tree.value) is not int)))
                )
            case "text", _:
                return word(json.dumps(tree.value, ensure_ascii=False), "tt")
            case "truth" | "undefined", _:
                return word(str(tree.value).lower() if tree.head == "truth" else tree.head)
            case "call", _:
                return self.call(tree.value, tree.parts)
            case "chain", (first, *rest):
                pairs = zip(map(sign, tree.value), rest, strict=True)
                later = (p for s, side in pairs for p in (s, self.held(side, Binding.SERIES)))
                return row(self.held(first, Binding.SERIES), *later, binding=Binding.RELATION)
            case head, parts if head in INFIX:
                return self.operation(head, parts)
            case "minus" | "¬", (operand,):
                prefix = sign("¬" if tree.head == "¬" else "−", is_prefix=True)
                binding = Binding.RELATION if tree.head == "¬" else Binding.SUM
                return row(prefix, self.held(operand, Binding.ATOM), binding=binding)
            case "if", _:
                return self.cases(tree)
            case "∀" | "∃", (body, *clauses):
                over = self.commas(tuple(clauses))
                pieces = sign(tree.head), over, sign(":"), self.held(body, Binding.QUANTIFIER)
                return row(*pieces, binding=Binding.QUANTIFIER)
            case "Σ" | "min" | "max", (body, *clauses):
                return self.series(tree.head, body, clauses)
        return self.enclosed(tree)

    def enclosed(self, tree: Tree) -> Math:
        match tree.head, tree.parts:
            case "_" | "^", (base, script):
                below = (
                    bracketed(inline(base)) if base.head in (tree.head, "slice") else inline(base)
                )
                return scripted(below, tree.head, inline(script))
            case "slice", (base, *ends):
                start, stop = (holding(inline(each), Binding.SUM) for each in ends)
                span = row(start, replace(sign(":"), text=":", latex="{:}"), stop)
                below = bracketed(inline(base)) if base.head in ("_", "slice") else inline(base)
                return scripted(below, "_", span)
            case "complement", (base,):
                return scripted(self.of(base), "^", letter("c"))
            case "segments", (owner,):
                return scripted(letter("S"), "^", inline(owner))
            case "||" | "⌊⌋", (inner,):
                return bracketed(self.of(inner), tree.head)
            case "1[]", (condition,):
                return row(_INDICATOR, bracketed(self.of(condition), "[]"))
            case "range", (first, last):
                return bracketed(separated(",", [self.of(first), sign("…"), self.of(last)]), "{}")
            case "set", parts:
                return bracketed(self.commas(parts), "{}") if parts else letter("∅")
            case "tuple", parts:  # `x ∈ (0, 1)` would be an interval, and `(x)` a number.
                return bracketed(self.commas(parts), "⟨⟩")
            case "list" | "collect", (body, first, *rest):
                is_subset = tree.head == "collect" and first.parts[0] == body
                left, right = (first, rest) if is_subset and rest else (body, [first, *rest])
                whole = row(self.commas((left,)), sign(":"), self.condition(right))
                return bracketed(whole, "()" if tree.head == "list" else "{}")
        raise SyntaxError(f"{tree.head} has no notation")

    def condition(self, clauses: list[Tree]) -> Math:
        return (
            self.commas(tuple(clauses))
            if clauses[1:]
            else self.held(clauses[0], Binding.QUANTIFIER)
        )

    def call(self, symbol: Symbol, arguments: tuple[Tree, ...]) -> Math:
        """A subscript is an equivalence relation, or else the last argument."""
        stem, script = symbol.name, None
        if stem.endswith("_") and not isinstance(stem, Word):
            stem, is_first = stem[:-1], arguments[0].sort.kind is Partition
            script = arguments[0 if is_first else -1]
            arguments = arguments[1:] if is_first else arguments[:-1]
        listing = self.commas(arguments)

        def subscripted(base: Math) -> Math:
            is_shown = script and script.value != EQUIVALENCE
            return scripted(base, "_", inline(script)) if script and is_shown else base

        if stem == "[]":
            return subscripted(bracketed(listing, stem))
        head = subscripted(_name(stem, "rm"))
        head = replace(head, latex=head.latex + r"\mathopen{}" * (stem in ("min", "max")))
        whole = row(head, bracketed(listing))
        if symbol.name in ("lower_", "upper_"):
            return replace(subscripted(approximated(stem, listing)), text=whole.text)
        return whole

    def operation(self, head: str, parts: tuple[Tree, ...]) -> Math:
        binding = INFIX[head]
        if binding < Binding.RELATION:
            return separated(head, (self.held(each, Binding.RELATION) for each in parts), binding)
        left, right = map(self.operand, parts)
        width, is_flat = max(left.width, right.width), not (left.is_tall or right.is_tall)
        if head == "/" and self.is_tall and is_flat and width <= COLUMN:
            latex = rf"\frac{{{unbroken(left)}}}{{{unbroken(right)}}}"
            mathml = f"<mfrac><mrow>{left.mathml}</mrow><mrow>{right.mathml}</mrow></mfrac>"
            return Math("", latex, mathml, width, is_tall=True)
        # No reader knows which of ∪, ∖ and ⊕ comes first.
        is_on_sets = head in "∩∪∖⊕" and parts[0].head != head
        left = holding(left, Binding.ATOM if is_on_sets else binding)
        if head == "·" and right.binding is Binding.SERIES:  # It reaches to the end anyway.
            return separated(head, [left, right], Binding.SERIES)
        right = holding(right, Binding.ATOM if head in "∩∪∖⊕" else Binding(binding + 1))
        if head == "·" and left.text.isdigit() and re.match(r"[^\W\d]|[(|]", right.text):
            return row(left, SPACE, right, binding=binding)
        made = separated(head, [left, right], binding)
        # An author's `p * r` would look like the same author's `pr`.
        is_ours = not any(isinstance(each, Word) for part in parts for each in part.names)
        if head == "·" and is_ours and re.fullmatch(r"(\d+ )?\w( · \w)*(?<!\d)", made.text):
            return replace(made, latex=left.latex + right.latex)
        return made

    def series(self, operator: str, body: Tree, clauses: list[Tree]) -> Math:
        base, term = sign(operator) if operator == "Σ" else word(operator), self.operand(body)
        term = term if term.binding is Binding.SERIES else holding(term, Binding.PRODUCT)
        gap = replace(SPACE, latex=r"\,\penalty350 ")
        made = row(self.under(base, clauses), gap, term, binding=Binding.SERIES)
        if max(inline(each).width for each in clauses) <= COLUMN:
            return made
        listing = row(base, self.of(Tree("list", (body, *clauses))))  # TeX breaks no subscript.
        return replace(listing, text=made.text, binding=made.binding)

    def under(self, base: Math, clauses: list[Tree]) -> Math:
        lines = [holding(inline(each), Binding.IMPLICATION) for each in clauses]
        beside = scripted(base, "_", separated(",", lines))
        if not lines[1:] and not self.is_tall:
            return beside
        stack = r" \\ ".join(map(unbroken, lines))
        latex = base.latex + (rf"_{{\substack{{{stack}}}}}" if lines[1:] else f"_{{{stack}}}")
        width = max(base.width + 2, *(0.65 * line.width for line in lines))
        return replace(beside, latex=latex, width=width, is_tall=self.is_tall)

    def cases(self, tree: Tree) -> Math:
        rows = []
        while tree.head == "if":
            condition, then, tree = tree.parts
            rows.append(
                (self.held(then, Binding.IMPLICATION), self.held(condition, Binding.QUANTIFIER))
            )
        last = self.held(tree, Binding.IMPLICATION)
        ending = sign(","), between("otherwise ")
        pieces = [p for value, when in rows for p in (value, between(" if "), when, *ending)]
        line = row(*pieces, last, binding=Binding.CASES)
        widest = max(last.width, *(v.width for v, _ in rows)) + max(
            9, *(c.width + 3 for _, c in rows)
        )
        if not self.is_tall or widest + 5 > COLUMN:
            return line
        body = "".join(
            rf"{unbroken(v)} & \textup{{{'else ' * bool(n)}if }} {unbroken(c)} \\ "
            for n, (v, c) in enumerate(rows)
        )
        latex = rf"\begin{{cases}}{body}{unbroken(last)} & \textup{{otherwise}}\end{{cases}}"
        return replace(line, latex=latex, width=widest + 5, is_tall=True)
