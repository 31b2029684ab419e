"""Hints for any claim, from its inputs."""

from collections.abc import Callable

from roughcut_spec import Row, Segmentation

from ...verifier.goals import Setting
from .hints import Axis, Hints


def derived_hints(setting: Setting) -> Callable[..., Hints]:
    axes, tokens = [], None
    for letter, value in zip("ijlmn", setting.unknowns.values(), strict=False):
        if isinstance(value, Segmentation):
            axes.append(Axis(letter, value.size, (), value.cuts))
            tokens = tokens or Axis("token", value.length)
        elif isinstance(value, Row):
            axes.append(Axis(letter, value.size, [value]))
    return lambda **_: Hints(axes, [], [], tokens)
