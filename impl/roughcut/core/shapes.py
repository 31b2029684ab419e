"""Check parsed JSON against a type."""

from typing import Annotated, Any, TypeAlias, TypeVar

import msgspec

from .errors import InputError
from .messages import printable

Shape = TypeVar("Shape")

Count: TypeAlias = Annotated[int, msgspec.Meta(ge=0, le=2**63 - 1)]
Exact: TypeAlias = Annotated[str, msgspec.Meta(pattern=r"^[0-9]{1,999}(/[1-9][0-9]{0,999})?$")]
"""A fraction, such as `2/3`."""


def shaped(value: Any, shape: type[Shape]) -> Shape:
    """The value as that type. The error names the path to what does not fit."""
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        cause = printable(str(error)).replace("- at `$.", "at `").replace("- at `$", "at `")
        raise InputError(cause[0].lower() + cause[1:]) from None
