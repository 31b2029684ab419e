"""A user's function against a definition, or against another function of theirs."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from roughcut import InputError

from .calls import Caller, Finding, NotApplicableError, require_signature
from .definitions import Definition, Returns, definition_named
from .families import Family, Form, Instance
from .loading import import_path, name_of
from .options import CheckOptions, Watcher
from .stages import search, try_only
from .store import Store
from .trials import Function, Limits, Outcome, Question, Trials
from .values import compared, snapshot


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
    known: Outcome | None = None,
) -> Comparison:
    """Search for a disagreement; or try `only` one input; or report what is already `known`."""
    if isinstance(against, str):
        if options.like:
            raise InputError("`like` is for comparing two functions, not one with a definition")
        functions, model = [function], definition_named(against)
    else:
        functions, model = [function, against], definition_named(options.like or "minerr")
        model = model if options.like else replace(model, returns=Returns.ANYTHING)
    family = model.family
    call = Caller(Form(options.form), options.call_timeout, options.budget, watcher.calling)
    for each in functions:
        require_signature(each, family)

    def result(each: Function, instance: Instance) -> Any:
        value = call(each, family, instance)
        return value if model.returns in (Returns.COUNT, Returns.RATIO) else snapshot(value)

    def judge(instance: Instance, value: Callable[[], Any]) -> Finding | None:
        if not model.applies(instance):
            raise NotApplicableError
        actual, *older = (result(each, instance) for each in functions)
        return compared(
            older[0] if older else value(), actual, model.returns, options.tolerance or 0
        )

    tokens = family.enumerated if options.max_tokens is None else options.max_tokens
    limits = Limits(options.budget, tokens, options.max_segments, seed=options.seed)
    question = Question(family, functions, judge, model if isinstance(against, str) else None)
    trials = Trials(question, call, limits, watcher.progress, known or Outcome())
    comparison = Comparison(function, against, options, family, trials.outcome)
    if only is not None:
        try_only(trials, _completed(only, model))
        return comparison
    store = None
    if options.store is not None:
        subject = comparison.against_name + f" like {options.like}" * bool(options.like)
        store = Store(Path(options.store), ":".join(import_path(function)), subject)
    if not known:
        search(trials, store.saved(family) if store else ())
    if store and trials.outcome.counterexample:
        store.keep(trials.outcome.counterexample.instance)
    return comparison


def _completed(case: Instance, model: Definition) -> Instance:
    """An input as a user writes it, with the size that its cuts imply."""
    ends = [case[side][-1:] for side in model.family.segmentations if type(case.get(side)) is list]
    instance = {"size": ends[0][0], **case} if ends and ends[0] else case
    if not (model.family.admits(instance) and model.applies(instance)):
        raise InputError(f"{case!r} is not a valid input for this comparison")
    return instance
