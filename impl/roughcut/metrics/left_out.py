"""The sentences that a task's own rules leave out."""

from dataclasses import dataclass

from ..core.items import Item, Omission
from ..core.sections import Section
from .metric import Metric, Setup


@dataclass
class Omissions(Section):
    sentences: list[Omission]

    derived = ("count",)

    @property
    def count(self) -> int:
        return len(self.sentences)


class OmissionMetric(Metric):
    section = Omissions
    total: Omissions

    def __init__(self, setup: Setup) -> None:
        self.total = Omissions([])

    def add(self, item: Item) -> None:
        """An item that is scored is not listed."""

    def skip(self, item: Item) -> None:
        if item.evidence:
            self.total.sentences.append(item.evidence)
