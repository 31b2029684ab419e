"""Check parsed JSON against a type."""

import re
from functools import cache
from typing import Annotated, Any, TypeAlias, TypeVar, cast

import msgspec

from .errors import InputError
from .messages import printable

Shape = TypeVar("Shape")

Count: TypeAlias = Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]
Exact: TypeAlias = Annotated[str, msgspec.Meta(pattern=r"^[0-9]{1,999}(/[1-9][0-9]{0,999})?$")]
"""A fraction, such as `2/3`."""

Whole: TypeAlias = Annotated[float, msgspec.Meta(multiple_of=1)]
"""An offset or an index, to be given to `int`. A data frame turns integers into floats."""

Label: TypeAlias = Annotated[str, msgspec.Meta(pattern=r"\S")]

_PATH = re.compile(r"- at `\$\[0\]\.?")


def shaped(value: Any, shape: type[Shape], location: str = "") -> Shape:
    """The value as that type. The error names the path to what does not fit."""
    try:
        held: Any = msgspec.convert([value], _holding(shape))  # type: ignore[arg-type]
    except msgspec.ValidationError as error:
        cause = _PATH.sub("at `", printable(str(error)).removesuffix(" - at `$[0]`"))
        prefix = f"{location}: " if location else ""
        raise InputError(prefix + cause[0].lower() + cause[1:]) from None
    return cast(Shape, held.value)


@cache
def _holding(shape: Any) -> Any:
    """msgspec analyses a struct's type once, and any other type at each call."""
    return msgspec.defstruct("Holder", [("value", shape)], array_like=True)
