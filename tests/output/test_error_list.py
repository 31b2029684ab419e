"""`--errors`: its three forms, and the page in a browser."""

import csv
import json
from pathlib import Path

import pytest

import roughcut
from roughcut.output.error_list import write_errors
from score_runs import EXAMPLES, refusal, report, run

pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")

NAMES = [EXAMPLES / f"names{system}.conll" for system in ("", "-bold", "-shy")]
MARKUP = ["</script><script>document.title=1</script>", '"><img src=x>', "{{7*7}}&amp;", "=1+1"]


def listed(name="e.jsonl"):
    return [json.loads(line) for line in Path(name).read_text("utf-8").splitlines()]


def test_each_error_has_its_text_context_and_location():
    assert report(run(*NAMES[:2], "--errors", "e.jsonl")) == report(run(*NAMES[:2]))
    rows = listed()
    assert [
        (row["kind"], row["reference_text"], row["prediction_text"], row["location"].split(":")[-1])
        for row in rows
    ] == [
        ("wrong_boundary", "Ada King", "Ada", "1"),
        ("wrong_type", "Turin", "Turin", "7"),
        ("wrong_both", "Royal Society", "The Royal Society", "9"),
        ("missed", "Babbage", None, "13"),
        ("spurious", None, "May", "15"),
    ]
    assert rows[4]["context"] == "The Royal Society met Babbage in May"


@pytest.mark.parametrize(
    "arguments",
    [
        ["brat/reference", "brat/prediction"],
        ["spans-reference.jsonl", "spans-prediction.jsonl"],
        ["names.conll", "names-bold.conll", "--align"],
    ],
)
def test_the_list_has_the_counted_errors_in_any_format(arguments):
    arguments = [each if each.startswith("-") else EXAMPLES / each for each in arguments]
    counts = report(run(*arguments, "--errors", "e.jsonl"))["span_errors"]
    kinds = [row["kind"] for row in listed()]
    assert kinds
    assert counts == {kind: kinds.count(kind) for kind in counts}
    assert all(row["text"] in row["context"] for row in listed() if "..." not in row["text"])


def test_text_stays_text_in_a_spreadsheet_and_on_its_line():
    words = ["=1+1", 'a,"b\u2028\n']
    found = roughcut.score([["B-@X", "B-Y"]], [["O", "O"]], tokens=[words], errors=True).to_dict()
    write_errors(found, "e.csv")
    write_errors(found, "e.jsonl")
    with Path("e.csv").open(newline="", encoding="utf-8") as file:
        rows = [(row["text"], row["reference_label"]) for row in csv.DictReader(file)]
    assert rows == [("'=1+1", "'@X"), (words[1], "Y")]
    assert [row["text"] for row in listed()] == words


def test_the_lists_of_batches_add_up():
    batch = roughcut.score([["B-X"]], [["O"]], errors=True)
    whole = roughcut.score([["B-X"]] * 2, [["O"]] * 2, errors=True)
    reopened = roughcut.Report.from_dict(json.loads(json.dumps(batch.to_dict())))
    assert (reopened + batch).sections["error_list"] == whole.sections["error_list"]


def test_a_file_that_would_be_lost_is_refused():
    Path("in.jsonl").write_text('["B-X"]\n')
    assert "is an input" in refusal(run("in.jsonl", "in.jsonl", "--errors", "in.jsonl"))
    assert "must end in" in refusal(run(*NAMES, "--errors", "e.txt"))
    assert "replace the result" in refusal(run(*NAMES, "--errors", "e.csv", "-o", "e.csv"))
    assert [path.name for path in Path().iterdir()] == ["in.jsonl"]


@pytest.fixture
def page(browser):
    """A test that opens it also fails on a request, or on a message in the console."""
    page, events = browser.new_context(offline=True).new_page(), []
    page.on("request", lambda request: events.append(request.url))
    page.on("console", lambda message: events.append(message.text))
    page.on("pageerror", events.append)
    yield page
    page.context.close()
    assert events == [Path("e.html").absolute().as_uri()]


def shown(page):
    return page.locator("article:not([hidden]) > div:first-of-type mark").all_text_contents()


def test_the_page_filters_and_shows_where_systems_differ(page):
    report(run(*NAMES, "--errors", "e.html"))
    page.goto(Path("e.html").absolute().as_uri())
    assert shown(page) == ["Ada King", "New York", "Turin", "Royal Society", "Babbage"]
    page.get_by_label("Only where these differ").check()
    assert shown(page) == ["Ada King", "New York", "Turin", "Royal Society"]
    page.get_by_label("Kind").select_option("missed")
    assert shown(page) == ["New York", "Royal Society"]
    page.select_option("[name=type]", "ORG")
    assert (shown(page), page.locator("output").inner_text()) == (
        ["Royal Society"],
        "1 of 8 errors",
    )
    page.get_by_label("names-shy.conll").uncheck()
    assert shown(page) == []


def test_the_page_holds_ten_thousand_errors_with_markup_in_their_text(page):
    tokens = [[MARKUP[number % 4], f"word{number}."] for number in range(10_000)]
    reference = [[f"B-{MARKUP[1]}", "O"]] * 10_000
    prediction = [["O", "O"], ["B-<b>", "O"]] * 5_000
    found = roughcut.compare(reference, {MARKUP[0]: prediction}, tokens=tokens, errors=True)
    write_errors(found.systems[0].to_dict(), "e.html")
    page.goto(Path("e.html").absolute().as_uri(), timeout=0)
    assert page.title().startswith(f"Span errors: {MARKUP[0]}")
    assert page.evaluate("document.querySelectorAll('script, img, main b').length") == 1
    assert page.inner_text("output") == "10,000 of 10,000 errors"
    page.select_option("[name=type]", "<b>")
    assert page.inner_text("output") == "5,000 of 10,000 errors"
    page.select_option("[name=type]", MARKUP[1])
    page.fill("[name=text]", "word9998.")
    assert shown(page) == [MARKUP[2]]
