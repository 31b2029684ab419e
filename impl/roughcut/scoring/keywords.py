"""Messages are written with flags. A caller in Python is told the keywords instead."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from ..core.errors import InputError
from ..core.options import OPTIONS, flag_of

_NAMES = {flag_of(name): name for name in OPTIONS}
_FLAG = re.compile(rf"(?<![^\s(])({'|'.join(_NAMES)})(?![\w-])")
# A value in a message is quoted, or is a number, or is one of a few words.
_WORD = r"(?:io[be][12]|io|bioes|bilou|bmes|plain|runs|conlleval|discard|strict|overlap"
_WORD += r"|links|penn|disrpt|latin-1|utf-8|utf-16|code-points)"
_WITH_VALUE = re.compile(rf"{_FLAG.pattern}(?: ('[^']*'|[0-9,]*[0-9]\b|{_WORD}(?:,{_WORD})?\b))?")


def with_keywords(message: str) -> str:
    """`use --scheme plain or --header` becomes `use scheme='plain' or header=True`.

    >>> with_keywords("--beta is 0; pass --reference-base 1, --alternatives '|' or --map")
    "beta is 0; pass reference_base=1, alternatives='|' or label_map"
    """

    def keyword(found: re.Match[str]) -> str:
        name, value = _NAMES[found[1]], found[2]
        if value is None:
            is_subject = message.startswith(" is ", found.end())
            return f"{name}=True" if OPTIONS[name].default is False and not is_subject else name
        is_literal = value[0] == "'" or OPTIONS[name].value in ("N", "GRADE")
        return f"{name}={value if is_literal else repr(value)}"

    return _WITH_VALUE.sub(keyword, message)


@contextmanager
def speaking_python() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.args = (with_keywords(str(error)),)
        raise
