"""What to work out beyond the ranges, and what restricts the choices."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..scoring.passages import TaggedSentence
from .constraints import Constraint


@dataclass(frozen=True)
class PotentialOptions:
    resolutions: bool = False
    """Give each extreme a resolution that attains it. The whole prediction is then kept."""

    points: bool = False
    """List every reachable point, unless there are more than `point_limit`."""

    point_limit: int = 2_000

    narrowing: bool = False
    """Follow the ranges as decisions are made. Giving `order` or `choices` asks for it too."""

    order: Sequence[tuple[int, int]] | None = None
    """The decisions as (sentence, position), counted from 0. By default, left to right."""

    order_locations: Sequence[str] = ()
    """For messages, where each decision of the order was read, if it comes from a file."""

    choices: Sequence[Sequence[str | None] | TaggedSentence] | None = None
    """A resolution that says what is chosen. By default, the heaviest or first alternative."""

    constraints: Sequence[Constraint] = ()
    timeout: float = 60.0
    """The seconds that the solver may spend on the constraints."""

    @property
    def narrows(self) -> bool:
        return self.narrowing or self.order is not None or self.choices is not None
