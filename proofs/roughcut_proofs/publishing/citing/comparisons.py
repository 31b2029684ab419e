"""That a function computes a definition, or what another function does, as mathematics."""

from dataclasses import replace
from typing import Any

from roughcut_spec import Segmentation, Subset

from ...claims.definitions import Definition
from ...verifier.claim import Claim
from .evaluating import Symbol
from .layout import inline
from .libraries import description
from .notation import Phrase
from .parameters import written
from .reading import Reader
from .scopes import Value
from .trees import ONE, Code, Tree, Word, call, name, operands, relation
from .values import imported


def compared(reader: Reader, claim: Claim, letters: dict[str, Tree]) -> Tree:
    """The function is named, and never written out."""
    comparison = claim.comparison
    values = letters | {key: imported(value) for key, value in comparison.fixed.items()}

    def arguments(function: Any, form: Any) -> tuple[list[Value], dict[str, Value]]:
        callee = comparison.callee(function, form)
        given = {key: _in_form(reader, value, form) for key, value in values.items()}
        return [given[key] for key in callee.positional], {k: given[k] for k in callee.keywords}

    def of(function: Any, form: Any) -> Value:
        positional, keywords = arguments(function, form)
        return reader.call(function, *positional, **keywords)

    like, reference = comparison.like, comparison.reference
    conditions = [relation(name("N"), "≥", ONE)] * comparison.needs_tokens
    if like and like.applies:
        conditions.append(reader.call(like.applies, **{key: values[key] for key in like.inputs}))
    if comparison.precondition:
        conditions.append(of(comparison.precondition, comparison.form))
    for each in conditions:
        reader.found.assumptions += operands("∧", reader.condition(each))
    if isinstance(reference, Definition):
        in_order = [values[key] for key in reference.inputs if key not in reference.keywords]
        named = {key: values[key] for key in reference.keywords}
        expected = reader.call(reference.text, *in_order, **named)
    else:
        expected = of(reference, comparison.reference_form)
    reader.found.by_name.add(comparison.function)
    result = reader.named(comparison.function, *arguments(comparison.function, comparison.form))
    reader.found.programs.append(call("Ends", result))
    return relation(result, "=", reader.tree(expected))


def _in_form(reader: Reader, value: Value, form: Any) -> Value:
    if not isinstance(value, Tree) or form == "segmentation":
        return value
    kind = reader.scope.kind(value)
    if kind is not Segmentation or form == "cuts":
        is_set = kind is Subset
        is_list = isinstance(reader.scope.sample(value), tuple | frozenset)
        return replace(value, cast=set if is_set else list if is_list else None)
    symbol, example = Word(form.value.replace("-", "_")), [0, 2, 3]
    shown = inline(call(symbol, written(frozenset(example))))
    gloss = shown, f" is, for example, the Python value `{form.of(example)!r}`"
    reader.found.symbols[symbol] = Symbol(lambda side: form.of(list(side.cuts)), gloss=gloss)
    return call(symbol, value)


def in_words(claim: Claim) -> tuple[Phrase, list[Phrase]]:
    """The conclusion and its glosses, for when the mathematics fails its check."""
    comparison = claim.comparison
    called = getattr(comparison.function, "__name__", "f")
    conditions = "".join(f"; {each}" for each in claim.conditions)
    is_ours = isinstance(comparison.reference, Definition)  # It may have the function's name.
    reference = "roughcut's definition" if is_ours else "the reference"
    form = f", given them in the form `{comparison.form}`," * bool(comparison.domain.segmentations)
    conclusion = (
        *(inline(name(Code(called))), f"{form} "),
        f"ends without an error and returns what {reference} `{comparison.against_name}` does",
        conditions,
    )
    return conclusion, [description(f, getattr(f, "__name__", "f")) for f in comparison.functions]
