"""A report as a flat dict of floats, which is what loggers take.

`Report.metrics()` has these keys:

- `precision`, `recall`, `f1`, `support`: those of spans, or of a task's first layer; other layers'
  as in `tokens_f1`
- `macro_f1`, `weighted_f1`, and with `by_type=True` `f1/PER`: likewise for each ratio
- `accuracy`: the share of tags that are right; without tags, of units with the right type
- `minerr`, `minerr_reversed`, `minerrc`, `minerrc_ordered`: units; with `_share`, over all units
- `errors`, `segmentation_errors`, `labelling_errors`: wrongly labelled units, and their split
- `missed`, `spurious`, `wrong_boundary`, `wrong_type`, `wrong_both`: span errors
- `strict_f1`, `exact_f1`, `type_f1`, `partial_f1`, `reward_f`, `pk`, `window_diff`, `boundary_f1`,
  `segment_f1`, `decision`, `worst_f1`, `best_f1`...: if they were asked for
"""

from .error_tables import SEGMENTATION
from .score_tables import RATIOS
from .systems import Report


def as_flat(report: Report, *, by_type: bool = False) -> dict[str, float]:
    """A ratio with nothing to divide by is left out: neither 0 nor NaN would be safe to log."""
    figures: dict[str, float | None] = {}
    units = report["tokens"]
    for rank, (name, layer) in enumerate(report.get("layers", {}).items()):
        figures |= {f"{name}_{key}" if rank else key: layer[key] for key in RATIOS}
        if rank == 0:
            for mean in ("macro", "weighted"):
                figures |= {f"{mean}_{key}": layer[mean][key] for key in RATIOS}
            figures["support"] = layer["support"]
            for label, scores in layer["types"].items() if by_type else ():
                figures |= {f"{key}/{label}": scores[key] for key in (*RATIOS, "support")}
    if errors := report.get("errors"):
        figures["accuracy"] = (units - errors["total"]) / units if units else None
        figures["errors"] = errors["total"]
        figures |= {f"{cause}_errors": errors[cause] for cause in ("segmentation", "labelling")}
    figures |= report.get("span_errors", {})
    figures |= {f"{mode}_f1": each["f1"] for mode, each in report.get("semeval", {}).items()}
    if tags := report.get("tags"):
        figures["accuracy"] = tags["accuracy"]
    for key in SEGMENTATION:
        if (count := report.get("segmentation", {}).get(key)) is not None:
            figures |= {key: count, f"{key}_share": count / units if units else None}
    if boundaries := report.get("boundaries"):
        figures |= {
            key: boundaries[key] for key in ("pk", "window_diff", "boundary_f1", "segment_f1")
        }
    if reward := report.get("reward"):
        figures["reward_f"] = reward["f"]
    if potential := report.get("potential"):
        figures["decision"] = potential["decision"]
        for key in (*RATIOS, "accuracy"):
            figures[f"worst_{key}"], figures[f"best_{key}"] = potential.get(key) or (None, None)
    return {name: float(value) for name, value in figures.items() if value is not None}
