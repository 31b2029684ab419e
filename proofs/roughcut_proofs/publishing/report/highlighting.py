"""Python source as markup, in which the name of a definition leads to it."""

from collections.abc import Mapping

from markupsafe import Markup
from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Operator, String, is_token_subtype

from ..drawing import printable


def highlighted(source: str, anchors: Mapping[str, str]) -> Markup:
    lexer = PythonLexer(stripnl=False, ensurenl=False)
    pieces, previous = [], ""
    for kind, text in lexer.get_tokens(printable(source.expandtabs(4).rstrip())):
        if is_token_subtype(kind, Comment) or is_token_subtype(kind, String):
            pieces.append(Markup("<i>{}</i>").format(text))
        elif is_token_subtype(kind, Keyword) or kind is Operator.Word:
            pieces.append(Markup("<b>{}</b>").format(text))
        elif text in anchors and previous != ".":
            pieces.append(Markup('<a href="#{}">{}</a>').format(anchors[text], text))
        else:
            pieces.append(Markup.escape(text))
        previous = text
    return Markup("").join(pieces)
