"""Each option of scoring, as a flag and as a keyword."""

from roughcut.commands.flags import formats_taking, repeats
from roughcut.core.options import OPTIONS
from roughcut.core.spelling import flag_of
from roughcut.output.layouts import as_markdown
from roughcut.output.table import Table


def option_tables() -> str:
    rows: dict[str, list[list[str]]] = {}
    for name, option in OPTIONS.items():
        value = "|".join(option.value) if isinstance(option.value, tuple) else option.value
        flag = f"`{flag_of(name)} {value}".strip() + "`" + (", repeated" if repeats(option) else "")
        formats = "all" if option.family is None else ", ".join(formats_taking(name))
        if option.family == "lists":
            flag, formats = "none", "lists and arrays"
        row = [flag, f"`{name}={option.default!r}`", formats, option.help]
        rows.setdefault(option.heading, []).append(row)
    heading = ["Flag", "Keyword", "Formats", "Does"]
    return "".join(
        f"## {title}\n\n{as_markdown(Table(heading, each))}\n\n" for title, each in rows.items()
    )
