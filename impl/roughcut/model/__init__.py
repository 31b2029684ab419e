"""One model of evaluation for every task (Paroubek and Tannier, sections 1 and 2)."""

from ..scoring.relabelling import Relabelling
from ..scoring.reward import Reward
from .annotation import UNALIGNED, Annotation, Extent, Ref, Relation
from .evaluation import Evaluation, evaluate
from .protocol import Protocol

__all__ = [
    "UNALIGNED",
    "Annotation",
    "Evaluation",
    "Extent",
    "Protocol",
    "Ref",
    "Relabelling",
    "Relation",
    "Reward",
    "evaluate",
]
