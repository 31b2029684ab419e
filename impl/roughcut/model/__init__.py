"""One model of evaluation for every task (Paroubek and Tannier, sections 1 and 2)."""

from ..core.annotation import Annotation
from ..core.protocol import Protocol
from ..core.relabelling import Relabelling
from ..core.relations import UNALIGNED, Extent, Ref, Relation
from ..core.reward import Reward
from .evaluation import Evaluation, evaluate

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
