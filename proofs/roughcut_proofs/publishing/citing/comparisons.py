"""That a function computes a definition, or what another function does, as mathematics."""

from dataclasses import replace
from typing import Any

from roughcut_spec import Segmentation, Subset

from ...claims.definitions import Definition
from ...verifier.claim import Claim
from .expressions import Value, as_tree, imported
from .glossary import ENDS
from .layout import inline
from .libraries import address_of, description
from .notation import Phrase
from .operators import condition, converted
from .parameters import literal
from .primitives import as_sequence
from .reading import Reader
from .sorts import RATIO, TRUTH, UNKNOWN, require
from .trees import ONE, Code, Symbol, Tree, Word, call, name, operands, relation

NONE_IS_UNDEFINED = "where a ratio is undefined, the function that equals it returns `None`"


def compared(reader: Reader, claim: Claim, letters: dict[str, Tree]) -> Tree:
    """The function is named, and never written out."""
    comparison = claim.comparison
    require(comparison.form != "bio", "tags that are made of cuts and labels")
    for form in {comparison.form, comparison.reference_form} - {"cuts", "segmentation"}:
        reader.found.meanings[_name_of(form)] = form  # A function may be called `lengths` too.
    values = letters | {key: imported(value) for key, value in comparison.fixed.items()}

    def arguments(function: Any, form: Any) -> tuple[list[Value], dict[str, Value]]:
        callee = comparison.callee(function, form)
        given = {key: _in_form(value, form) for key, value in values.items()}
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
        reader.found.assumptions += operands("∧", condition(each))
    if isinstance(reference, Definition):
        in_order = [values[key] for key in reference.inputs if key not in reference.keywords]
        named = {key: values[key] for key in reference.keywords}
        expected = reader.call(reference.text, *in_order, **named)
    else:
        expected = of(reference, comparison.reference_form)
    result = reader.named(comparison.function, *arguments(comparison.function, comparison.form))
    is_ratio = as_tree(expected).sort == RATIO
    reader.found.programs.append(call(ENDS, result, sort=TRUTH))
    return relation(result, "=", as_tree(expected)).marked(NONE_IS_UNDEFINED * is_ratio)


def _name_of(form: Any) -> Word:
    return Word(form.value.replace("-", "_"))


def _in_form(value: Value, form: Any) -> Value:
    if not isinstance(value, Tree) or not value.names or not value.sort.entries:
        return value
    if value.sort.kind is Subset:
        return converted(value, set, replace(value.sort, kind=set, extent=""))
    if value.sort.kind is not Segmentation or form == "cuts":
        return as_sequence(list, value)
    if form == "segmentation":
        return value
    symbol, example = Symbol(_name_of(form)), [0, 2, 3]
    shown = inline(call(symbol, literal(frozenset(example))))
    gloss = shown, f" is, for example, the Python value `{form.of(example)!r}`"
    return call(
        replace(symbol, gloss=gloss, function=lambda side: form.of([*side])), value, sort=UNKNOWN
    )


def assumed(claim: Claim) -> list[str]:
    """The conditions of its scope that `compared` states as formulas."""
    return [*claim.comparison.conditions, "of one token or more"] if claim.comparison else []


def in_words(claim: Claim) -> tuple[Phrase, list[Phrase]]:
    """The conclusion and its glosses, for when the mathematics fails its check."""
    comparison = claim.comparison
    called = address_of(comparison.function)[0]
    is_ours = isinstance(comparison.reference, Definition)  # It may have the function's name.
    reference = "roughcut's definition" if is_ours else "the reference"
    form = f", given them in the form `{comparison.form}`," * bool(comparison.domain.segmentations)
    conclusion = (
        *(inline(name(Code(called))), f"{form} "),
        f"ends without an error and returns what {reference} `{comparison.against_name}` does",
    )
    return conclusion, [description(f, address_of(f)[0]) for f in comparison.functions]
