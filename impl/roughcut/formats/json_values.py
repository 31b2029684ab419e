"""The parts of a span, from parsed JSON."""

from ..core.errors import InputError
from ..files.json_text import shown


def whole_number(value: object, name: str, location: str) -> int:
    # A data frame turns a column of integers into floats.
    if type(value) is int or (type(value) is float and value.is_integer()):
        return int(value)
    raise InputError(f"{location}: {name} must be a whole number, not {shown(value)}")


def label_in(value: object, location: str) -> str:
    """Spaces around a label would make it another one that looks the same."""
    if not isinstance(value, str) or not value.strip():
        raise InputError(f"{location}: the label must be a name, not {shown(value)}")
    return value.strip()
