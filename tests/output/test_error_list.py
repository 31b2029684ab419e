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


def test_a_cut_is_marked_and_falls_between_words():
    text = "Long ago, " * 10 + "Ada left" + " for Turin" * 10
    Path("gold.jsonl").write_text(json.dumps({"text": text, "spans": [[100, 103, "PER"]]}))
    Path("none.jsonl").write_text(json.dumps({"text": text, "spans": []}))
    report(run("gold.jsonl", "none.jsonl", "--errors", "e.jsonl"))
    assert listed()[0]["context"] == f"… ago, {'Long ago, ' * 5}Ada left{' for Turin' * 5} for …"

    words = list("abcdefghijklmnopqrstuvwxyz")
    tags = ["B-X" if word in "am" else "O" for word in words]
    found = roughcut.score([tags], [["O"] * 26], tokens=[words], errors=True)
    write_errors(found.to_dict(), "e.jsonl")
    contexts = [row["context"] for row in listed()]
    assert contexts == [" ".join("abcdefghijk…"), " ".join("…cdefghijklmnopqrstuvw…")]


def test_aligned_text_keeps_its_spaces():
    Path("gold").write_text("It O\nis O\n\nNew B-LOC\nYork I-LOC\nnever O\nsleeps O\n")
    Path("guess").write_text("It O\nis O\n\nNew B-LOC\nYork O\nnever O\never O\nsleeps O\n")
    report(run("gold", "guess", "--align", "--errors", "e.jsonl"))
    assert [(row["text"], row["context"]) for row in listed()] == [
        ("New York", "New York never ever sleeps")
    ]


def test_the_list_does_not_grow_with_the_length_of_nested_spans():
    text = "<" + "word " * 2000 + ">"
    spans = [[start, len(text) - start, "X"] for start in range(100)]
    Path("gold.jsonl").write_text(json.dumps({"text": text, "spans": spans}))
    Path("none.jsonl").write_text(json.dumps({"text": text, "spans": []}))
    report(run("gold.jsonl", "none.jsonl", "--errors", "e.jsonl"))
    outermost = listed()[0]
    assert outermost["text"] == f"{text[:60]} … {text[-60:]}"
    assert (outermost["reference_start"], outermost["reference_end"]) == (0, len(text))
    assert Path("e.jsonl").stat().st_size < 100 * 1000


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
    options = {"tokens": tokens, "errors": True, "label_map": {"<b>": "<b>"}}
    found = roughcut.compare(reference, {MARKUP[0]: prediction}, **options)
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


def visit(page, *sentences):
    """Each word with a * before it is a span that the prediction missed."""
    tokens = [[word.lstrip("*") for word in each.split(" ")] for each in sentences]
    tags = [["B-X" if word[0] == "*" else "O" for word in each.split(" ")] for each in sentences]
    found = roughcut.score(tags, [["O"] * len(each) for each in tags], tokens=tokens, errors=True)
    write_errors(found.to_dict(), "e.html")
    page.goto(Path("e.html").absolute().as_uri())


WORDS_FROM_THE_LEFT = """(line) => {
  const found = [], nodes = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
  while (nodes.nextNode()) {
    for (const word of nodes.currentNode.data.matchAll(/\\S+/g)) {
      const range = new Range();
      range.setStart(nodes.currentNode, word.index);
      range.setEnd(nodes.currentNode, word.index + word[0].length);
      found.push([range.getBoundingClientRect().left, word[0]]);
    }
  }
  return found.sort((one, other) => one[0] - other[0]).map((each) => each[1]);
}"""
IN, CITY, DUBAI, SAID = "في", "مدينة", "دبي", "قال"


@pytest.mark.parametrize(
    ("words", "from_the_left"),
    [
        (["Google", IN, CITY, f"*{DUBAI}"], [DUBAI, CITY, IN, "Google"]),
        ([SAID, "*John", "*Smith"], ["John", "Smith", SAID]),
        ([f"*{DUBAI}", "is", "hot"], [DUBAI, "is", "hot"]),
        # What is shown of this one starts with a Latin word.
        ([SAID, "Pixel", *[IN] * 9, f"*{DUBAI}"], [DUBAI, *[IN] * 9, "Pixel", "…"]),
    ],
)
def test_words_stand_in_the_order_of_their_sentence(page, words, from_the_left):
    visit(page, " ".join(words))
    for line in page.locator(".text").all():
        assert line.evaluate(WORDS_FROM_THE_LEFT) == from_the_left


def test_joiners_marks_and_new_emoji_are_spelling_and_controls_are_not(page):
    spelt = ["می\u200cخواهم", "ශ්\u200dරී", "a\u200f", "\U0001fae8", "👩\u200d👧"]
    visit(page, " ".join(f"*{word}" for word in [*spelt, "\x1b", "\u202eevil"]))
    assert shown(page) == [*spelt, r"\x1b", r"\u202eevil"]


def test_the_filter_finds_text_as_it_is_typed(page):
    visit(page, "在 *北 京", "*Kelli ’s book", "*می\u200cخواهم")
    for typed, found in {"北京": "北", "kelli's": "Kelli", "میخواهم": "می\u200cخواهم"}.items():
        page.fill("[name=text]", typed)
        assert shown(page) == [found]
    page.fill("[name=text]", "book")
    assert shown(page) == ["Kelli"]
    page.get_by_label("Where to search").select_option("span")
    assert shown(page) == []


def test_filtering_after_scrolling_shows_the_first_match(page):
    visit(page, *(f"*word{number % 2}" for number in range(200)))
    page.evaluate("scrollTo(0, 5000)")
    page.fill("[name=text]", "word1")
    first, form = (page.locator(each).first.bounding_box() for each in ("article:visible", "form"))
    assert first["y"] == pytest.approx(form["y"] + form["height"], abs=2)


def test_a_phone_shows_every_count_and_no_folder(page):
    report(run(*NAMES[:2], "--errors", "e.html"))
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto(Path("e.html").absolute().as_uri())
    boxes = [each.bounding_box() for each in page.locator("td").all()]
    assert max(box["x"] + box["width"] for box in boxes) <= 390
    assert page.locator(".where").first.inner_text() == "names.conll:1"
    assert str(EXAMPLES) not in page.content()
