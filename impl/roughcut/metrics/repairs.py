"""The spans that their scheme does not allow."""

from dataclasses import dataclass

from ..core.items import Item
from ..core.options import Repair
from ..core.sections import Section
from ..core.shapes import Count
from .metric import Metric, Setup


@dataclass
class Repairs(Section):
    policy: Repair
    reference: Count
    prediction: Count


class RepairMetric(Metric):
    section = Repairs
    total: Repairs
    takes_batches = True

    def __init__(self, setup: Setup) -> None:
        self.total = Repairs(setup.options.repair, 0, 0)

    def add(self, item: Item) -> None:
        self.total.reference += len(item.reference.repairs)
        self.total.prediction += len(item.prediction.repairs)
