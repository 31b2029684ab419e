"""A searched instance as a picture in text."""

from itertools import groupby, pairwise
from typing import Any

from roughcut_spec import Segmentation

from ...publishing.drawing import WIDEST, aligned, cells, pictured, segmentation_cells
from ...verifier.inputs import Labels, Numbers, Tags
from ..search.domains import LABELS_OF, Domain, Instance


def picture(domain: Domain, instance: Instance) -> str:
    size, values = instance["size"], domain.values(instance)
    if not 0 < size <= WIDEST or domain.unit == "items":
        return aligned([(name, abridged(written(instance[name]))) for name in domain.kinds])
    if domain.named(Tags):
        return _of_tags(domain, instance)
    lines = [(domain.unit.removesuffix("s"), cells(range(size)))]
    for name, kind in domain.kinds.items():
        if isinstance(values[name], Segmentation):
            labels = values.get(LABELS_OF.get(name, ""))
            lines.append((name, segmentation_cells(values[name], labels)))
        elif isinstance(kind, Numbers):
            lines.append((name, f"  {instance[name]}"))
        elif not isinstance(kind, Labels):
            lines.append((name, pictured(values[name], size)))
    return aligned(lines)


def _of_tags(domain: Domain, instance: Instance) -> str:
    rows = [("token", list(map(str, range(instance["size"]))))]
    width = 2 + max(len(tag) for name in domain.named(Tags) for tag in instance[name])
    for name, kind in domain.kinds.items():
        assert isinstance(kind, Tags)
        rows.append((name, instance[name]))
        fits = [kind.may_follow(*pair) for pair in pairwise(["O", *instance[name], "O"])]
        if not all(fits):
            token = min(fits.index(False), instance["size"] - 1)
            rows.append(("", [*[""] * token, f"^ ill-formed in {kind.scheme}"]))
    return aligned([(name, "".join(f"{each:<{width}}" for each in row)) for name, row in rows])


def written(value: Any) -> str:
    """As Python, in which a long list is a sum of its runs: of equal tags, or of even cuts."""
    if type(value) is not list or len(value) <= WIDEST or type(value[0]) not in (str, int):
        return repr(value)
    if type(value[0]) is str:
        runs = [f"[{tag!r}] * {len(list(run))}" for tag, run in groupby(value)]
        return min(" + ".join(runs), repr(value), key=len)
    parts: list[str] = []
    for step, run in groupby(pairwise(value), lambda pair: pair[1] - pair[0]):
        cuts = [start for start, _ in run]
        is_even = len(cuts) > 5 and step > 0
        parts += [f"*range({cuts[0]}, {cuts[-1] + 1}, {step})"] if is_even else map(str, cuts)
    return f"[{', '.join([*parts, str(value[-1])])}]"


def abridged(text: str) -> str:
    return text if len(text) <= 80 else f"{text[:50]} ... {text[-25:]}"
