"""Settings of the site, which `python3 dev.py site` builds with Sphinx."""

import re

project = html_title = "roughcut"
extensions = ["myst_parser"]
myst_heading_anchors = 3
highlight_language = "text"
smartquotes = False  # It would turn the two hyphens of a flag into a dash.
html_theme = "furo"
html_show_copyright = html_show_sourcelink = False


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


def setup(app):
    app.connect("source-read", add_navigation)
