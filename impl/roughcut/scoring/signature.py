"""One line that names the version and every choice that affects a figure."""

import json
from collections.abc import Mapping
from functools import cache

from .options import Options

# These are named by their value where they are given. The others do not affect a figure, or are
# named by the code that uses them.
_PLAIN = (
    *("encoding", "header", "columns", "skip_damaged", "annotator", "reference_annotator"),
    *(
        "trust_offsets",
        "align",
        "cut_at",
        "collapse",
        "match",
        "alternatives",
        "combine",
        "distance",
    ),
)


def signature(format_name: str, options: Options, choices: Mapping[str, str]) -> str:
    values: dict[str, object] = {"roughcut": _release(), "format": format_name, **choices}
    values |= {name: getattr(options, name) for name in _PLAIN if name in options.given}
    relabelling, reward = options.relabelling, options.reward.described()
    further = {
        "label_map": relabelling.label_map,
        "equivalent": relabelling.representatives,
        "normalised": options.normalise_to is not None,
        "beta": reward["beta"] if reward["beta"] != "1" else None,
        "weights": reward["weights"],
        "credit": reward["credit"],
    }
    values |= {name: value for name, value in further.items() if value}
    return "|".join(f"{name.replace('_', '-')}:{_shown(value)}" for name, value in values.items())


def _shown(value: object) -> str:
    if value is True:
        return "yes"
    if isinstance(value, str) and value.isprintable() and "|" not in value:
        return value
    plain = dict(value) if isinstance(value, Mapping) else value
    return json.dumps(plain, sort_keys=True, separators=(",", ":")).replace("|", r"\u007c")


@cache
def _release() -> str:
    from importlib.metadata import PackageNotFoundError, version

    try:
        return version("roughcut")
    except PackageNotFoundError:  # A checkout that was never installed.
        return "unknown"
