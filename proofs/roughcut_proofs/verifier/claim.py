"""A claim: a sentence, the function that states it, and where it comes from."""

import inspect
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import Any

from roughcut import InputError
from roughcut_spec import Segmentation
from roughcut_spec.vocabulary import all_of

from ..kernel.theorems import NotProvedError
from ..translator.boundary import load
from ..translator.machine import Reading, machine
from ..translator.runs import Annotation, Run
from .goals import Evidence, Goal, Setting
from .inputs import Kind, Segmentations, Values, kind_of
from .sizes import Dimension, Shape
from .statements import Statement
from .translating import translated

NO_OTHER_ARGUMENTS = "with no other arguments"

Text = Callable[..., bool]
Annotator = Callable[[Run, Setting], Sequence[Annotation]]


def _unannotated(run: Run, _: Setting) -> list[Annotation]:
    return [Annotation()] * len(run.heads)


def _as_terms() -> list[Reading]:
    return [Reading()]


class Verdict(StrEnum):
    PROVED = "proved"
    BOUNDED = "bounded"
    REFUTED = "refuted"
    VACUOUS = "vacuous"
    UNKNOWN = "unknown"


class Origin(StrEnum):
    PAPER = "paper"
    SLIP = "slip"
    OURS = "ours"
    USER = "user"

    @property
    def meaning(self) -> str:
        return {
            Origin.PAPER: "the authors assert it, as we read them",
            Origin.SLIP: "a slip of wording whose intent is plain",
            Origin.OURS: "our own question, not the authors' claim",
            Origin.USER: "a user's own statement, not one of roughcut's",
        }[self]


@dataclass(frozen=True)
class Bounds:
    """How far the checks that are not proofs go. A deeper run raises all three."""

    enumerated: int = 4  # Tokens, objects or items, on plain values.
    searched: int = 5  # The same, by the solver.
    segments: int = 4  # Segments of each segmentation, by the solver, for any number of tokens.

    def deeper(self, depth: int) -> "Bounds":
        searched = max(self.searched, self.enumerated)
        return Bounds(self.enumerated + depth, searched + depth, self.segments + depth)


@dataclass(frozen=True)
class EntryPoint:
    """The public function around some proved code. Testing it can only take a verdict away."""

    file: str  # Where the proved code was read.
    test: Callable[[list[tuple[dict[str, Any], dict[str, Any]]]], str]
    """Takes the inputs and shown values of the small cases. Says what it tried, or raises."""


@dataclass(eq=False)
class Claim:
    id: str
    text: Text
    origin: Origin
    source: str
    expected: Verdict  # Compared with the verdict afterwards; it plays no part in reaching it.
    bounds: Bounds
    repairs: tuple[str, ...] = ()
    remedy: str = ""  # For a false claim that no other claim repairs: what to use instead.
    obstacle: str = ""
    by_definition: bool = False
    needs_witness: bool = True  # If not, any instance that meets the assumptions will do.
    must_be_total: bool = False  # Whether a proof counts only if it also rules out errors.
    entry_point: EntryPoint | None = field(default=None, init=False)
    reading: Reading = field(default=Reading(), init=False)  # Any is sound. A prover may choose.
    readings: Callable[[], Iterable[Reading]] = field(default_factory=lambda: _as_terms, init=False)
    conditions: Sequence[str] = field(default=(), init=False)  # What its scope must say.
    comparison: Any = field(default=None, init=False)  # Of two functions, if that is all it says.
    cell: Any = field(default=None, init=False)  # Its place in the table of properties, if any.
    # In place of the usual searches, one on large inputs, which gives `Findings` if it has any.
    counter_search: Callable[[], Any] | None = field(default=None, init=False)
    # Where no proof is found, more inputs to try. They are not trusted, but replayed.
    suspects: Callable[[], Iterable[tuple[Values, Shape]]] = field(
        default_factory=lambda: list, init=False
    )
    # Gives a context for a run on these values. It can only end the run with an error.
    time_limit: Callable[[Values], Any] = field(default_factory=lambda: nullcontext, init=False)
    home: str = field(default="", init=False)  # The file that messages are about, if not its own.
    # Gives an invariant and a bound for each loop that the text runs. It is not trusted.
    annotator: Annotator = field(default_factory=lambda: _unannotated, init=False)

    @property
    def seeks_proof(self) -> bool:
        return False

    @property
    def is_left_to_the_prover(self) -> bool:
        return False

    def large_inputs(self) -> Iterable[tuple[Values, Shape]]:
        """To be tried beside the small ones. They are not trusted, but replayed."""
        return ()

    def attempt(self, goal: Goal) -> Evidence:
        """Look for a theorem, or raise NotProvedError. What is found is checked, not trusted."""
        raise NotImplementedError

    def attempt_total(self, goal: Goal, evidence: Evidence, *, wherever_defined: bool) -> Evidence:
        """The same for `goal.formula_for`, given a theorem of `goal.formula`."""
        raise NotProvedError("that the text always has a value")

    @property
    def sentence(self) -> str:
        return self._paragraphs[0]

    @property
    def remark(self) -> str:
        return "\n\n".join(self._paragraphs[1:])

    @cached_property
    def _paragraphs(self) -> list[str]:
        paragraphs = (inspect.getdoc(self.text) or self.text.__name__.replace("_", " ")).split(
            "\n\n"
        )
        return [" ".join(paragraph.split()) for paragraph in paragraphs]

    @cached_property
    def kinds(self) -> dict[str, Kind]:
        parameters = inspect.signature(self.text, eval_str=True, follow_wrapped=False).parameters
        if any(
            each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD) for each in parameters.values()
        ):
            raise TypeError("a claim must name each of its parameters, with no `*` or `**`")
        kinds: dict[str, Kind] = {}
        for name, parameter in parameters.items():
            kind = kind_of(name, parameter.annotation)
            for side in (e for e in kind.follows if not isinstance(kinds.get(e), Segmentations)):
                raise InputError(f"parameter `{name}` must come after a segmentation `{side}`")
            kinds[name] = kind
        return kinds

    @property
    def dimensions(self) -> list[Dimension]:
        found = [each for kind in self.kinds.values() for each in kind.dimensions]
        return [
            max((e for e in found if e == d), key=lambda e: e.least) for d in dict.fromkeys(found)
        ]

    def unknowns(self, shape: Shape) -> Values:
        values: dict[str, object] = {}
        for name, kind in self.kinds.items():
            is_known = name in shape.known
            values[name] = shape.known[name] if is_known else kind.unknown(name, shape, values)
        return values

    def translated(
        self, values: Values, reading: Reading, *, are_plain: bool = False, **settings: Any
    ) -> Statement | None:
        """What the function says of symbolic values. None if an assumption is plainly false."""

        def inputs() -> Values:
            with machine().setting(takes_terms=True):
                loaded = {name: load(value) for name, value in values.items()}
            return loaded if are_plain else {n: self.kinds[n].typed(v) for n, v in loaded.items()}

        home = self.home or self.text.__code__.co_filename
        tokens = [each.length for each in values.values() if isinstance(each, Segmentation)]
        is_of_code = self.comparison or self.cell
        settings |= {"home": home, "tokens": tokens, "helpers_assume": not is_of_code}
        return translated(self.text, inputs, reading, **settings)

    def admits(self, values: Values, shape: Shape) -> bool:
        return all_of(
            *(size >= dimension.least for dimension, size in shape.sizes.items()),
            *(kind.admits(values[name], shape) for name, kind in self.kinds.items()),
        )
