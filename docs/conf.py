"""Settings of the site, which `python3 dev.py site` builds with Sphinx."""

import re
import textwrap
from importlib import import_module
from pathlib import Path

from roughcut_proofs.cli import main

project = html_title = "roughcut"
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx_click"]
myst_heading_anchors = 3
highlight_language = "text"
smartquotes = False  # It would turn the two hyphens of a flag into a dash.
default_role = "literal"  # Docstrings use backticks as Markdown does.
autodoc_default_options = {"members": True, "imported-members": True, "undoc-members": True}
# Inherited members are shown, except those of these classes.
autodoc_default_options["inherited-members"] = "tuple, str, BaseException, Sequence, Enum"
autodoc_typehints = "none"
autodoc_inherit_docstrings = False
html_theme = "furo"
html_show_copyright = html_show_sourcelink = False

GUIDES = sorted(Path(__file__).parent.glob("guides/*.md"))


def add_navigation(app, name, source):
    """An index lists its pages as plain links, so that it reads well as a file.

    They become the sidebar. A page that no index lists is a warning, which fails the build.
    """
    if not name.endswith("index"):
        return
    for section in re.split(r"^(?=## )", source[0], flags=re.MULTILINE):
        if pages := re.findall(r"^\| \[[^]]+\]\((?!\.\.)([^)#]+)\.md\)", section, re.MULTILINE):
            heading = re.match(r"## (.*)", section)
            caption = [f":caption: {heading[1]}"] if heading and name == "index" else []
            lines = ["", "```{toctree}", ":hidden:", *caption, *dict.fromkeys(pages), "```", ""]
            source[0] += "\n".join(lines)


def index_commands(app, name, source):
    """A search for a command finds first the guide that speaks of it most."""
    guides = {f"guides/{each.stem}": each.read_text("utf-8") for each in GUIDES}
    for command in main.list_commands(None):
        if name == max(guides, key=lambda guide: guides[guide].count(f"roughcut {command}")):
            source[0] = f"```{{index}} ! {command}\n```\n\n{source[0]}"


def add_docstrings(app, name, source):
    """`<!-- docstring: MODULE -->` stands for that module's docstring, after its summary."""
    source[0] = re.sub(
        r"<!-- docstring: (\S+) -->",
        lambda found: import_module(found[1]).__doc__.split("\n\n", 1)[1],
        source[0],
    )


def as_restructured_text(app, what, name, value, options, lines):
    """Docstrings are plain text, in which a table is indented and a list has `name: text` lines."""
    paragraphs = []
    for text in "\n".join(lines).split("\n\n"):
        if text.startswith(">>>"):
            paragraphs.append(text)
        elif re.search(r"^\s\s", text, re.MULTILINE):
            paragraphs.append(f"::\n\n{textwrap.indent(text, '    ')}")
        else:
            text = re.sub(r"`[^`]*`|([*|])", lambda x: f"\\{x[1]}" if x[1] else x[0], text)
            is_list = "\n" in text.strip() and not re.search(r"^(?!\w+: ).", text, re.MULTILINE)
            paragraphs.append(re.sub(r"(?m)^(\w+): ", r"- `\1`: ", text) if is_list else text)
    lines[:] = "\n\n".join(paragraphs).split("\n")


def setup(app):
    app.connect("source-read", add_docstrings)
    app.connect("source-read", index_commands)
    app.connect("autodoc-process-docstring", as_restructured_text)
    app.connect("source-read", add_navigation)
