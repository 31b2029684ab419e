"""What is compared: a user's function, its reference, and the inputs that both get."""

import inspect
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import islice
from typing import Any

from roughcut import InputError
from roughcut_spec import Subset

from ...claims.definitions import DEFINITIONS, Definition, definition_named
from ...verifier.inputs import DEFAULT_TYPES, Kind, Numbers, Tags, limits
from ..forms import Form
from ..loading import import_path, load_function, name_of
from ..options import CheckOptions, Watcher
from ..search.calls import Callee, Caller, FindingError, Function, TooLargeError, parameters_of
from ..search.domains import LABELS_OF, SIDES, Domain
from ..search.kinds import SegmentTypes, handling
from ..search.reachable import names_in, types_in

OnInputs = Callable[[dict[str, Any]], Any]
Names = tuple[str, ...]

_LIKE = {
    "predicted_labels": "mislabelled",
    "labels": "fewest_mislabelled",
    "k": "pk",
    "tolerance": "boundary_f1",
}
"""Two functions that need such a parameter after two others get the inputs of that definition."""

MOST_OWN_TYPES = 4
_ATTRIBUTES = {"cuts", "segments", "segment_of", "size", "length"}


@dataclass(frozen=True)
class Comparison:
    """`check` searches it, and `verify` proves it."""

    function: Function
    reference: Definition | Function
    # In the order of the call. With the form `bio`, labels reach a function inside the tags.
    inputs: dict[str, Kind]
    keywords: Names  # The inputs and fixed values that are passed by name.
    fixed: Mapping[str, Any]
    form: Form  # In which the function and the precondition take a segmentation.
    reference_form: Form  # If that is a function. A definition takes the values of the spec.
    precondition: Function | None
    like: Definition | None  # Its `applies` must hold. It is the reference, if that is one.
    needs_tokens: bool = False  # Whether a proof leaves out empty sequences of tags.

    @property
    def against_name(self) -> str:
        """A definition's name stands for the definition alone: a namesake gets its module's too."""
        if isinstance(self.reference, Definition):
            return self.reference.name
        name = name_of(self.reference)
        namesake = DEFINITIONS.get(name.lower())
        is_clear = namesake is None or namesake.text is self.reference
        return name if is_clear else ".".join(import_path(self.reference))

    @property
    def functions(self) -> list[Function]:
        """All of the user's code."""
        given = self.function, self.reference, self.precondition
        return [each for each in given if callable(each)]

    @property
    def conditions(self) -> list[str]:
        """What any verdict, a proof included, must say of its inputs."""
        conditions = [
            *limits(self.inputs),
            *(f"with {n}={repr(v) if type(v) is str else v}" for n, v in self.fixed.items()),
            self.like.condition if self.like else "",
            f"where {name_of(self.precondition)} holds" if self.precondition else "",
        ]
        return list(dict.fromkeys(filter(None, conditions)))

    @property
    def conventions(self) -> list[str]:
        """And what it must say of how they reach the user's code."""
        conventions = [
            *(words for kind in self.inputs.values() for words in handling(kind).conventions),
            *["with ids that count up from 0"] * (self.form is Form.IDS),
            *(words for f in self.functions for words in self.callee(f, self.form).conventions),
        ]
        return list(dict.fromkeys(conventions))

    @cached_property
    def domain(self) -> Domain:
        domain = Domain(self.inputs, (*self.conditions, *self.conventions))
        return (
            replace(domain, most_segments=6) if self.like and self.like.is_exponential else domain
        )

    @cached_property
    def applies(self) -> OnInputs | None:
        """The condition of the definition whose inputs these are, on values of the spec."""
        like = self.like
        if not (like and like.applies):
            return None
        return self._on_inputs(like.applies, (), tuple(like.inputs))

    def defined_by(self, text: Function) -> OnInputs:
        """The value of a reference that is a definition: by its own text, or by a stand-in."""
        definition = self.reference
        assert isinstance(definition, Definition)
        taken = [each.name for each in parameters_of(definition.text)]
        keywords = tuple(n for n in taken if n in definition.keywords or n in self.fixed)
        positional = tuple(n for n in taken if n in definition.inputs and n not in keywords)
        return self._on_inputs(text, positional, keywords)

    def _on_inputs(self, text: Function, positional: Names, keywords: Names) -> OnInputs:
        fixed = dict(self.fixed)

        def value(inputs: dict[str, Any]) -> Any:
            given = inputs | fixed
            found = text(*[given[name] for name in positional], **{n: given[n] for n in keywords})
            return set(found) if isinstance(found, Subset) else found

        return value

    def callee(self, function: Function, form: Form) -> Callee:
        """Which inputs and fixed values one of the functions gets, by position and by name."""
        names = [n for n, kind in self.inputs.items() if not isinstance(kind, SegmentTypes)]
        positional = [name for name in names if name not in self.keywords]
        parameters = parameters_of(function)
        takes_any = any(each.kind is each.VAR_KEYWORD for each in parameters)
        takes = {each.name for each in parameters if each.kind is not each.POSITIONAL_ONLY}
        keywords = [name for name in self.keywords if takes_any or name in takes]
        # A function may have its own name for an input, such as `window` for `k`.
        unfilled = [each for each in required(function)[len(positional) :] if each not in keywords]
        inputs = self.like.inputs if self.like else {}
        renamed = [name for name in self.keywords if name not in keywords and name in inputs]
        positional += renamed[: len(unfilled)]
        return Callee(function, Domain(self.inputs), form, positional, keywords, self.fixed)


def comparison_of(
    function: Function | str,
    against: Function | str,
    options: CheckOptions,
    watcher: Watcher | None = None,
) -> Comparison:
    """Either function may be given by its address, and `against` may name a definition."""
    function = load_function(function) if isinstance(function, str) else function
    reference: Definition | Function
    if isinstance(against, str):
        reference = load_function(against) if ":" in against else definition_named(against)
    else:
        reference = against
    fixed = dict(options.set or {})
    if isinstance(reference, Definition):
        if options.like:
            raise InputError("`like` is for comparing two functions, not one with a definition")
        like: Definition | None = reference
        fixed = _unused_defaults(function, reference) | fixed
    else:
        like = _like([function, reference], options)
    inputs = dict(like.inputs) if like else _own_inputs([function, reference], options)
    fixed = {name: _fixed(name, value, inputs.pop(name, None)) for name, value in fixed.items()}
    keywords = tuple(dict.fromkeys([*(like.keywords if like else ()), *fixed]))
    inputs, form = _as_asked(inputs, options, function, reference), Form(options.form)
    comparison = Comparison(
        function, reference, inputs, keywords, fixed, form, form, options.precondition, like
    )
    _require_signatures(comparison)
    call = Caller(options, watcher or Watcher())
    older = form_for(comparison.callee(reference, form), call) if callable(reference) else form
    form = form_for(comparison.callee(function, form), call)
    return replace(comparison, form=form, reference_form=older)


def required(function: object) -> list[str]:
    """The parameters that have no default."""
    named = (p for p in parameters_of(function) if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD))
    return [each.name for each in named if each.default is each.empty]


def _unused_defaults(function: Function, definition: Definition) -> dict[str, Any]:
    """An option that the function has no parameter for keeps the definition's default."""
    if len(required(function)) >= len(definition.inputs):
        return {}
    options = definition.inputs.keys() - {each.name for each in parameters_of(function)}
    parameters = inspect.signature(definition.text).parameters.values()
    return {p.name: p.default for p in parameters if p.name in options and p.default is not p.empty}


def _like(functions: list[Any], options: CheckOptions) -> Definition | None:
    if options.like:
        return definition_named(options.like)
    needed = [] if options.tags else [name for each in functions for name in required(each)[2:]]
    return next((DEFINITIONS[like] for name, like in _LIKE.items() if name in needed), None)


def _own_inputs(functions: list[Any], options: CheckOptions) -> dict[str, Kind]:
    """A segmentation or a list of tags for each parameter that has no default and is not set."""
    count = max(len({*required(each)} - {*(options.set or ())}) for each in functions) or 2
    if options.tags:
        names = [*SIDES, *(f"tags_{number}" for number in range(4, count + 1))]
        return dict.fromkeys(names[:count] if count > 1 else ["tags"], Tags("IOB2"))
    # A third parameter is more often an option than a third segmentation.
    return Domain.of_segmentations(min(count, 2)).kinds


def _fixed(name: str, value: Any, kind: Kind | None) -> Any:
    if kind is None:
        return value
    if not isinstance(kind, Numbers):
        raise InputError(f"{name} is an input that cannot be set")
    is_whole = type(kind.samples[0]) is int
    with suppress(ValueError, ZeroDivisionError):
        number = value if is_whole else Fraction(str(value))
        if (type(number) is int) == is_whole and kind.admits(number, Domain({}).shape(1)):
            return number
    raise InputError(f"{name} is {value!r}, but must be {kind.description}")


def _as_asked(inputs: dict[str, Kind], options: CheckOptions, *compared: object) -> dict[str, Kind]:
    """The inputs with the user's tag set, or with the labels that BIO tags carry."""
    sides, tagged = Domain(inputs).segmentations, Domain(inputs).named(Tags)
    form = Form(options.form)
    if not sides and (options.arrays or form.is_per_token):
        raise InputError("this comparison takes no segmentation, so it has no other form")
    if not tagged and (options.tags or options.types or options.well_formed):
        raise InputError(
            "these inputs are not tags: name a scheme with `tags`, and compare with spans, "
            "span_counts or another function; a segmentation as tags has the form bio"
        )
    if form is Form.BIO:
        return inputs | {LABELS_OF[side]: SegmentTypes(side) for side in sides}
    types = options.types
    types = [each.strip() for each in types.split(",")] if isinstance(types, str) else types
    if tagged and not types:
        # Otherwise a proof would pass over what the code does for these.
        own = [each for each in types_in(*filter(callable, compared)) if each not in DEFAULT_TYPES]
        types = [*DEFAULT_TYPES, *own[:MOST_OWN_TYPES]]
    try:
        tags = Tags(options.tags or "IOB2", types or DEFAULT_TYPES, options.well_formed)
    except ValueError as error:
        raise InputError(str(error)) from None
    return inputs | dict.fromkeys(tagged, tags)


def _require_signatures(comparison: Comparison) -> None:
    callees = [comparison.callee(each, comparison.form) for each in comparison.functions]
    ranging = [name for name in comparison.keywords if name in comparison.inputs]
    for each in callees:
        is_compared = each.function is not comparison.precondition
        left_out = [name for name in ranging if is_compared and name not in each.positional]
        replace(each, keywords=list(dict.fromkeys([*each.keywords, *left_out]))).require_signature()
    if isinstance(comparison.reference, Definition):
        callees.append(comparison.callee(comparison.reference.text, comparison.form))
    taken = {name for each in callees for name in [*each.positional, *each.keywords]}
    for name in comparison.fixed.keys() - taken:
        raise InputError(f"{name} is set, but neither function has such a parameter")


def form_for(callee: Callee, call: Caller) -> Form:
    """`segmentation`, if the function asks a list of cuts for what only a `Segmentation` has."""
    takes_cuts = callee.form is Form.CUTS and callee.domain.segmentations
    if takes_cuts and not call.options.arrays and _ATTRIBUTES & names_in(callee.function):
        for instance in islice(callee.domain.small(3), 0, 24, 3):
            call.announce(instance)
            try:
                call.result(callee, instance, is_subject=False)
            except FindingError as finding:
                error = finding.__cause__
                asked = isinstance(error, AttributeError) and type(error.obj) is list and error.name
                if asked in _ATTRIBUTES:
                    return Form.SEGMENTATION
            except TooLargeError:
                break
    return callee.form
