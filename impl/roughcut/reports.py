"""A corpus's figures as JSON and as a table."""

import json
from importlib.metadata import PackageNotFoundError, version

from .scoring import Totals
from .tags import REPAIR_POLICY

FORMAT_VERSION = 1
"""Of the JSON. Adding a key leaves it unchanged."""


def as_json(totals: Totals) -> str:
    report = {
        "format_version": FORMAT_VERSION,
        "tokens": totals.tokens,
        "segmentation": {
            "minerr": totals.minerr,
            "minerr_reversed": totals.minerr_reversed,
            "minerrc": totals.minerrc,
        },
        "repairs": {
            "policy": REPAIR_POLICY,
            "reference": totals.reference.repairs.count,
            "prediction": totals.prediction.repairs.count,
        },
        "signature": signature(),
    }
    return json.dumps(report, indent=2)


def as_table(totals: Totals) -> str:
    errors = {
        "MINERR": totals.minerr,
        "MINERR reversed": totals.minerr_reversed,
        "MINERRC": totals.minerrc,
    }
    return "\n".join(
        [
            f"{'Segmentation error':<18}{'tokens':>12}{'share':>9}",
            *(
                f"{name:<18}{count:>12,}{count / totals.tokens:>9.2%}"
                for name, count in errors.items()
            ),
            "",
            f"Tokens     {totals.tokens:,}",
            f"Sentences  {totals.sentences:,}",
            f"Repairs    {totals.reference.repairs.count:,} in the reference, "
            f"{totals.prediction.repairs.count:,} in the prediction",
            f"Signature  {signature()}",
        ]
    )


def signature() -> str:
    """The version, and every choice that affects a figure."""
    try:
        release = version("roughcut")
    except PackageNotFoundError:  # A checkout that was never installed.
        release = "unknown"
    return f"roughcut:{release}|format:conll|repair:{REPAIR_POLICY}"
