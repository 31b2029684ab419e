"""A sentence's resolutions as the paths through a lattice, whose arcs carry the counts.

A lattice has one step for each token and one for the sentence's end. A path starts in state 0
and takes one arc at each step. The paths are exactly the resolutions that the repair policy
allows, and the outcomes along one add up to its counts. All knowledge of spans stays here.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from ..core.errors import InputError
from ..core.options import Repair
from ..tags.schemes import OUTSIDE_TAG, Junction, Scheme, Tag, junction
from .outcomes import NOTHING, Outcome, Tariff, total
from .readings import ReferenceSpan, no_valid_sequence
from .sentences import UNANSWERED, Sentence, Token

_REMEMBERED_STEPS = 4_096
_REMEMBERED_TRANSITIONS = 65_536
_END = Token((), (UNANSWERED,))

_Labels: TypeAlias = frozenset[str | None]
_NO_LABELS: _Labels = frozenset()


class Arc(NamedTuple):
    source: int
    target: int
    """States are numbered afresh after each step. Under `strict`, some lead nowhere."""

    choice: int
    """An index into the token's candidates. A state has at most one arc for each."""

    outcome: Outcome


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    arcs: Sequence[Arc]
    width: int
    """The number of states after it."""


Lattice: TypeAlias = tuple[Step, ...]


def pieces(lattice: Lattice) -> Iterator[Lattice]:
    """The stretches whose choices have no effect on the rest."""
    ends = [end for end, step in enumerate(lattice, 1) if step.width == 1]
    return map(lattice.__getitem__, map(slice, [0, *ends], ends))


def trimmed(lattice: Lattice, fixed: Mapping[int, int], source: int | None = None) -> Lattice:
    """Only the arcs of whole paths that make the `fixed` choice at each of its positions."""
    reached, forward = {arc.source for arc in lattice[0].arcs if source in (None, arc.source)}, []
    for position, step in enumerate(lattice):
        choice = fixed.get(position)
        arcs = [arc for arc in step.arcs if arc.source in reached and choice in (None, arc.choice)]
        reached = {arc.target for arc in arcs}
        forward.append(arcs)
    steps = []
    for step, arcs in zip(reversed(lattice), reversed(forward), strict=True):
        kept = [arc for arc in arcs if arc.target in reached]
        reached = {arc.source for arc in kept}
        steps.append(step if len(kept) == len(step.arcs) else Step(kept, step.width))
    return tuple(steps[::-1])


class _State(NamedTuple):
    """All that the rest of the sentence needs to know of the choices so far."""

    tag: Tag = OUTSIDE_TAG
    is_aligned: bool = False
    """The open span started with a reference span, which has not ended since."""

    is_dropped: bool = False


class _Boundary(NamedTuple):
    """What the reference does just before a token."""

    ended: _Labels = _NO_LABELS
    starts: bool = False


_START = (_State(),)
_QUIET = _Boundary()
_SAME_SEQUEL = {"B": "I", "S": "E"}
"""Marks that have the same effect on the next token share a state."""


class LatticeBuilder:
    def __init__(self, scheme: Scheme, repair: Repair, tariff: Tariff) -> None:
        self._scheme, self._repair, self._tariff = scheme, repair, tariff
        self.rules_out_sequences = repair == "strict" and scheme.name not in ("io", "runs", "plain")
        self._step = lru_cache(_REMEMBERED_STEPS)(self._new_step)
        # Tokens of any number of types have few shapes of step. One object for each is solved once.
        self._shared_step = lru_cache(_REMEMBERED_STEPS)(Step)
        self._transition = lru_cache(_REMEMBERED_TRANSITIONS)(self._new_transition)

    def of_tokens(self, sentence: Sentence) -> Lattice:
        """Counts tokens by their type."""
        return self._walk(sentence, [None] * (len(sentence.tokens) + 1))

    def of_spans(self, sentence: Sentence, reference: Sequence[ReferenceSpan]) -> Lattice:
        """Counts each span at the step after its last token."""
        boundaries = [_QUIET] * (len(sentence.tokens) + 1)
        for start, end, labels in reference:
            boundaries[start] = _Boundary(boundaries[start].ended, starts=True)
            boundaries[end] = _Boundary(labels)
        return self._walk(sentence, boundaries)

    def _walk(self, sentence: Sentence, boundaries: Sequence[_Boundary | None]) -> Lattice:
        steps: list[Step] = []
        states: tuple[_State, ...] = _START
        for token, boundary in zip([*sentence.tokens, _END], boundaries, strict=True):
            step, states = self._step(states, token, boundary)
            if not states:
                location = sentence.prediction.location(min(len(steps), len(sentence.tokens) - 1))
                raise InputError(f"{location}: {no_valid_sequence(self._scheme)}")
            steps.append(step)
        return tuple(steps)

    def _new_step(
        self, states: tuple[_State, ...], token: Token, boundary: _Boundary | None
    ) -> tuple[Step, tuple[_State, ...]]:
        arcs = []
        targets: dict[_State, int] = {}
        # Tokens are counted against the reference's labels, and spans against its boundaries.
        reference = boundary or frozenset(tag.label for tag in token.acceptable)
        for choice, candidate in enumerate(token.candidates):
            counts = (token is not _END, token.is_right(candidate))
            for source, state in enumerate(states):
                if found := self._transition(state, candidate.tag, reference, *counts):
                    target = targets.setdefault(found[0], len(targets))
                    arcs.append(Arc(source, target, choice, found[1]))
        return self._shared_step(tuple(arcs), len(targets)), tuple(targets)

    def _new_transition(
        self,
        state: _State,
        tag: Tag,
        reference: _Boundary | _Labels,
        is_token: bool,
        is_right: bool,
    ) -> tuple[_State, Outcome] | None:
        here = junction(self._scheme, state.tag, tag)
        if self.rules_out_sequences and here.ill_formed:
            return None
        own = Outcome(tokens=int(is_token), correct=int(is_right))
        tag = tag._replace(mark=_SAME_SEQUEL.get(tag.mark, tag.mark))
        if isinstance(reference, _Boundary):
            target = self._next_state(state, tag, here, reference)
            return target, total([own, *self._closed(state, here, reference)])
        target = _State(tag) if self.rules_out_sequences else _State()
        return target, total([own, self._tariff.outcome(reference, tag.label)])

    def _next_state(self, state: _State, tag: Tag, here: Junction, boundary: _Boundary) -> _State:
        if tag.label is None:
            return _State()
        if not here.opens:
            return _State(tag, state.is_aligned and not boundary.ended, state.is_dropped)
        is_dropped = here.opens_badly and self._repair == "discard"
        return _State(tag, boundary.starts and not is_dropped, is_dropped)

    def _closed(
        self, state: _State, here: Junction, boundary: _Boundary
    ) -> tuple[Outcome, Outcome]:
        """The counts of the spans that end here: one pair in the same place, or each on its own."""
        is_dropped = state.is_dropped or (here.closes_badly and self._repair == "discard")
        label = state.tag.label if here.closes and not is_dropped else None
        price = self._tariff.outcome
        if state.is_aligned:
            return price(boundary.ended, label), NOTHING
        return price(boundary.ended, None), price(_NO_LABELS, label)
