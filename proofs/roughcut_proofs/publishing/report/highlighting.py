"""Python source as markup, in which the name of a definition leads to it."""

import keyword
import re
from collections.abc import Mapping

from markupsafe import Markup, escape

from ..drawing import printable

# A pattern, since `tokenize` refuses fragments. A wrong guess only gives the wrong colour.
_TOKEN = re.compile(
    r"""(?P<comment>\#.*)
    |(?P<string>"{3}[\s\S]*?"{3}|'{3}[\s\S]*?'{3}|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')
    |(?P<attribute>\.\w+)
    |(?P<name>\w+)
    |[\s\S]""",
    re.VERBOSE,
)


def highlighted(source: str, anchors: Mapping[str, str]) -> Markup:
    def marked(token: re.Match[str]) -> str:
        text = token[0]
        if token.lastgroup in ("comment", "string"):
            return Markup("<i>{}</i>").format(text)
        if keyword.iskeyword(text):
            return Markup("<b>{}</b>").format(text)
        if text in anchors:
            return Markup('<a href="#{}">{}</a>').format(anchors[text], text)
        return escape(text)

    return Markup(_TOKEN.sub(marked, printable(source.expandtabs(4).rstrip())))
