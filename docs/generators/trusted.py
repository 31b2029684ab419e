"""How much code a verdict rests on, counted from the installed source."""

import ast
import io
import tokenize
from importlib.resources import files
from importlib.resources.abc import Traversable

from roughcut.output.layouts import as_markdown
from roughcut.output.table import Table

_PROOFS, _SPEC, _CORE = files("roughcut_proofs"), files("roughcut_spec"), files("roughcut") / "core"

DECIDING = {
    "The vocabulary": _SPEC / "vocabulary",
    "The mark on a definition": _SPEC / "definitions.py",
    "Stopping the solver on Ctrl-C": _CORE / "interruption.py",
    "The classes of errors": _CORE / "errors.py",
    "The kernel": _PROOFS / "kernel",
    "The translator": _PROOFS / "translator",
    "The verifier": _PROOFS / "verifier",
    "Giving the verdict": _PROOFS / "deciding.py",
}
REPORTING = {
    "The wording of a citation, and its digest": _PROOFS / "publishing" / "citing",
    "The scopes of `check` and `audit`": _PROOFS / "checking",
    "A certificate, in place of the kernel and Z3": _PROOFS / "publishing/certificates/checker.py",
}
_LAYOUT = tokenize.COMMENT, tokenize.NL, tokenize.NEWLINE, tokenize.INDENT, tokenize.DEDENT


def lines_of_code(path: Traversable) -> int:
    """In a file or a folder, without blank lines, comments and docstrings."""
    if path.is_dir():
        return sum(map(lines_of_code, path.iterdir()))
    if not path.name.endswith(".py"):
        return 0
    text = path.read_text(encoding="utf-8")
    tokens = tokenize.generate_tokens(io.StringIO(text).readline)
    code = (token for token in tokens if token.string and token.type not in _LAYOUT)
    lines = {line for token in code for line in range(token.start[0], token.end[0] + 1)}
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            lines -= set(range(node.lineno, (node.end_lineno or 0) + 1))
    return len(lines)


def trusted_tables() -> str:
    deciding = {part: lines_of_code(path) for part, path in DECIDING.items()}
    deciding["**In all**"] = sum(deciding.values())
    reporting = {part: lines_of_code(path) for part, path in REPORTING.items()}
    parts = [
        _table("Every verdict rests on", deciding),
        _table("Other statements rest on code of their own", reporting),
    ]
    return "\n\n".join(parts) + "\n"


def _table(heading: str, sizes: dict[str, int]) -> str:
    return as_markdown(Table([heading, "Lines"], list(sizes.items())))
