"""A searched instance as a picture in text."""

from roughcut_spec import Segment, Segmentation, row_of

from ..publishing.drawing import WIDEST, aligned, cells, pictured, segmentation_cells
from .definitions import spec_value
from .families import Family, Instance
from .parameters import LABELS_OF


def picture(family: Family, instance: Instance) -> str:
    size, names = instance["size"], [parameter.name for parameter in family.parameters]
    if not 0 < size <= WIDEST or family.unit == "items":
        return aligned([(name, _abridged(instance[name])) for name in names])
    lines = [(family.unit.removesuffix("s"), cells(range(size)))]
    for parameter in family.parameters:
        name, value = parameter.name, instance[parameter.name]
        if name in family.segmentations:
            labels = instance.get(LABELS_OF.get(name, ""))
            lines.append((name, segmentation_cells(Segmentation(value), labels and row_of(labels))))
        elif name in ("gold", "guess"):
            lines.append((name, pictured(Segment(*value), size)))
        elif family.unit == "objects" and not parameter.is_keyword:
            lines.append((name, pictured(spec_value(name, instance), size)))
        elif name not in LABELS_OF.values():
            lines.append((name, f"  {value}"))
    return aligned(lines)


def _abridged(value: object) -> str:
    text = str(value)
    return text if len(text) <= 80 else f"{text[:50]} ... {text[-25:]}"
