"""A user's function against a definition, or against another function of theirs."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from roughcut import InputError

from .calls import Caller, Finding, NotApplicableError, require_signature
from .definitions import Definition, Returns, definition_named
from .families import Family, Instance
from .forms import Form
from .loading import import_path, name_of
from .options import CheckOptions, Options, Watcher
from .stages import search, try_only
from .store import Store
from .trials import Function, Limits, Outcome, Question, Trials
from .values import compared, snapshot, unwrapped


@dataclass(frozen=True)
class Comparison:
    """One check, before or after its search."""

    function: Function
    against: str | Function
    options: CheckOptions
    family: Family
    outcome: Outcome

    @property
    def against_name(self) -> str:
        return self.against if isinstance(self.against, str) else name_of(self.against)


def compare(
    function: Function,
    against: str | Function,
    watcher: Watcher,
    options: CheckOptions,
    only: Instance | None = None,
) -> Comparison:
    """Search for a disagreement, or try `only` one input."""
    if isinstance(against, str):
        if options.like:
            raise InputError("`like` is for comparing two functions, not one with a definition")
        functions, model = [function], definition_named(against)
    else:
        functions, model = [function, against], definition_named(options.like or "minerr")
        model = model if options.like else replace(model, returns=Returns.ANYTHING)
    family = _inputs(model, options)
    call, conditions = Caller(options, watcher), [*filter(None, [options.precondition])]
    for each in *functions, *conditions:
        require_signature(each, family)

    def result(each: Function, instance: Instance) -> Any:
        value = call(each, family, instance)
        is_scalar = model.returns in (Returns.COUNT, Returns.RATIO)
        return unwrapped(value) if is_scalar else snapshot(value)

    def judge(instance: Instance, value: Callable[[], Any]) -> Finding | None:
        if not model.applies(instance):
            raise NotApplicableError
        call.require_precondition(family, instance)
        actual, *older = (result(each, instance) for each in functions)
        return compared(
            older[0] if older else value(), actual, model.returns, options.tolerance or 0
        )

    tokens = family.enumerated if options.max_tokens is None else options.max_tokens
    limits = Limits(options.budget, tokens, options.max_segments, seed=options.seed)
    definition = model if isinstance(against, str) else None
    question = Question(family, [*functions, *conditions], judge, definition)
    trials = Trials(question, call, limits, watcher.progress, watcher.resumed(Outcome()))
    comparison = Comparison(function, against, options, family, trials.outcome)
    if only is not None:
        try_only(trials, _completed(only, family, model))
        if not (trials.answered or trials.outcome.counterexample):
            raise InputError(f"{only!r} does not meet the precondition")
        return comparison
    store = None
    if options.store is not None:
        subject = comparison.against_name + f" like {options.like}" * bool(options.like)
        subject += " on tags" * (options.form == Form.BIO)  # Those inputs have labels.
        store = Store(Path(options.store), ":".join(import_path(function)), subject)
    search(trials, store.saved(family) if store else (), watcher.losses)
    for loss in watcher.losses:
        size = f"{loss.instance['size']:,}"
        trials.outcome.lost_call = f"on an input of size {size}, {loss.detail}"
    if store and trials.outcome.counterexample:
        store.keep(trials.outcome.counterexample.instance)
    return comparison


def _inputs(model: Definition, options: CheckOptions) -> Family:
    family = model.family
    if not family.segmentations and (options.arrays or Form(options.form).is_per_token):
        raise InputError("this definition takes no segmentation, so it has no other form")
    return with_precondition(family.tagged() if options.form == Form.BIO else family, options)


def with_precondition(family: Family, options: Options) -> Family:
    """The family, with a scope that says which inputs were left out."""
    given = options.precondition
    return family.with_caveat(f"where {name_of(given)} holds") if given else family


def _completed(case: Instance, family: Family, model: Definition) -> Instance:
    """An input as a user writes it, with the size that its cuts imply."""
    ends = [case[side][-1:] for side in family.segmentations if type(case.get(side)) is list]
    instance = {"size": ends[0][0], **case} if ends and ends[0] else case
    if not (family.admits(instance) and model.applies(instance)):
        raise InputError(f"{case!r} is not a valid input for this comparison")
    return instance
