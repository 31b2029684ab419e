"""The search of the site that `python3 dev.py site` has built."""

from pathlib import Path

import pytest

SITE = Path(__file__).parents[2] / "build" / "site"


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("verify", "guides/verifying.html"),
        ("cite", "guides/citing.html"),
        ("roughcut.score", "reference/api/roughcut.html#roughcut.score"),
    ],
)
def test_the_first_result(browser, query, first):
    page = browser.new_context(offline=True).new_page()
    page.goto(f"{(SITE / 'search.html').as_uri()}?q={query}")
    assert page.locator("ul.search a").first.get_attribute("href").startswith(first)
