"""One line that names the version and every choice that affects a score."""

import json
from collections.abc import Mapping, Sequence

from ..core.options import OPTIONS, Options
from ..tags.schemes import Scheme

RELEASE = "0.3.0"
"""As in pyproject.toml. Asking `importlib.metadata` would add a tenth to a short run."""

NOT_IN_A_SUM = ("bootstrap", "seed", "order", "choices", "timeout")
"""A sum has no intervals and no narrowing, and its shards may have had more or less time."""


def signature(
    format_name: str, choices: Mapping[str, str], schemes: Sequence[Scheme], options: Options
) -> str:
    values: dict[str, object] = {"roughcut": RELEASE, "format": format_name, **choices}
    if schemes:
        # conlleval's rule reads all marks alike, so shards may differ in what was guessed.
        names = [
            "auto" if scheme.lenient and scheme.name not in ("plain", "runs") else scheme.name
            for scheme in schemes
        ]
        values["scheme"] = ",".join(dict.fromkeys(names))
        values["repair"] = names[0] != "plain" and options.repair
    # Even with none, so that such a shard adds up with the rest.
    values["constraints"] = "constraints" in options.given
    signed = (name for name, option in OPTIONS.items() if option.signed and name in options.given)
    for name in signed:
        value = getattr(options, name)
        values[name] = repr(float(value)) if OPTIONS[name].value in ("NUMBER", "SECONDS") else value
    # A sweep with no setting of its own scores the most likely tags.
    if options.sweep and options.given.isdisjoint(["threshold", "top_k", "mass"]):
        values["top_k"] = 1
    if "ignore_index" in values:
        values["ignore_index"] = str(options.ignore_index)
    reward = options.reward.described()
    values |= {
        "label_map": options.relabelling.label_map,
        "equivalent": options.relabelling.representatives,
        "order": options.order is not None,
        "choices": options.choices is not None,
        "normalised": options.normalise_to is not None,
        **reward,
        "beta": reward["beta"] != "1" and reward["beta"],
    }
    if options.bootstrap:
        values |= {"bootstrap": options.bootstrap, "seed": options.seed}
    said = {name: each for name, each in values.items() if each or type(each) is int}
    return "|".join(f"{name.replace('_', '-')}:{_shown(each)}" for name, each in said.items())


def parts_of(signature: str) -> dict[str, str]:
    return dict(part.partition(":")[::2] for part in signature.split("|"))


def _shown(value: object) -> str:
    if value is True:
        return "yes"
    if isinstance(value, str) and value.isprintable() and "|" not in value:
        return value
    text = json.dumps(value, sort_keys=True, separators=(",", ":"), default=int)
    return text.replace("|", r"\u007c")
