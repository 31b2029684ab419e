"""The HTML report: what it says, and how it behaves in a browser."""

import re
from dataclasses import replace
from html import unescape

import pytest

from roughcut_proofs.claims.catalogue import claims
from roughcut_proofs.commands.selection import chosen
from roughcut_proofs.deciding import NOTHING, Result, decide
from roughcut_proofs.publishing.citing.formats import citations
from roughcut_proofs.publishing.citing.mathematics import statement_of
from roughcut_proofs.publishing.drawing import draw
from roughcut_proofs.publishing.explanation import lemmas
from roughcut_proofs.publishing.report.page import render
from roughcut_proofs.publishing.report.typesetting import breakable
from roughcut_proofs.verifier.claim import Verdict

ERRATUM, SLIP, OUR_QUESTION = "lemma-1-as-printed", "laberr-is-accuracy", "minerr-symmetric"
PROVED, BOUNDED, ROUGH = "minerr-range", "subset-lists-its-members", "approximation-idempotent"
EQUATION, CELLS = (
    "equation-8-relaxed-lower-half",
    ["table-pk-symmetric", "table-window-diff-symmetric"],
)
MARKUP = """</script><script>window.ran = 1</script><img src=x> "a" 'b' &amp; {{ 7 * 7 }}"""
OWN_CLAIMS = f'''
from roughcut_proofs.testing import assume, claim, show, witness
from roughcut_spec import minerr

def helper(reference, prediction):
    # helper {MARKUP}
    return minerr(reference, prediction)

@claim("marked-up", source={"source " + MARKUP!r}, repairs={"repairs " + MARKUP!r})
def marked_up(reference, prediction):
    """sentence {MARKUP}

    remark `{MARKUP}` \\u202e
    """
    witness({"witness " + MARKUP!r}, reference != prediction)
    return show({"shown " + MARKUP!r}, helper(reference, prediction)) == 0

@claim("empty", max_size=2)
def empty(reference):
    """Nothing meets this."""
    assume(reference.length < 0)
    return reference.length == 7

@claim("broken", max_size=2)
def broken(reference):
    """This cannot be run."""
    return minerr(reference) == 0

@claim("misnamed", max_size=2)
def misnamed(whatever):
    return whatever == 0
'''


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    file = tmp_path_factory.mktemp("own") / "own_claims_for_report.py"
    file.write_text(OWN_CLAIMS, encoding="utf-8")
    ids = [ERRATUM, SLIP, OUR_QUESTION, PROVED, BOUNDED, ROUGH, EQUATION, *CELLS]
    return {claim.id: decide(claim) for claim in [*chosen(ids), *chosen([str(file)])]}


@pytest.fixture(scope="module")
def html(results):
    return render(list(results.values()))


def words(markup):
    return " ".join(unescape(re.sub(r"<[^>]*>", "", markup)).split())


def section(html, id):
    return re.search(rf'<section id="{id}">.*?</section>', html, re.DOTALL)[0]


def entry(html, id):
    return re.search(rf'id="claim-{id}"[^>]*>(.*?)</dl>', html, re.DOTALL)[1]


def test_claims_stand_under_their_papers(html):
    headings = {}
    for group in html.split('<section class="group">')[1:]:
        title = words(re.search("<h3>.*?</h3>", group)[0])
        headings |= dict.fromkeys(re.findall(r'id="claim-([^"]+)"', group), title)
    assert headings[ERRATUM].startswith("Guilluy")
    assert headings[ROUGH].startswith("Paroubek")
    assert headings["marked-up"] == "Users' own claims"


def test_every_verdict_has_its_scope_beside_it(results, html):
    assert {result.verdict for result in results.values()} == set(Verdict)
    for id, result in results.items():
        summary = words(entry(html, id).partition("</summary>")[0])
        assert f"{result.verdict} {result.scope.description}" in summary


def test_only_a_proof_is_called_a_theorem(results, html):
    for id, result in results.items():
        # The LaTeX of any citation declares all three environments.
        text = re.sub(r"\\ifcsname.*", "", entry(html, id))
        assert ("theorem" in text.lower()) == (result.verdict is Verdict.PROVED), id


def test_only_what_a_paper_asserts_is_an_erratum(results, html):
    errata = section(html, "errata")
    assert re.findall(r'href="#claim-([^"]+)"', errata) == [ERRATUM]
    assert draw(claims()[ERRATUM], results[ERRATUM].counterexample) in unescape(errata)
    assert "only if the authors assert it: here, 1 of 4." in words(html)
    assert SLIP in section(html, "slips")
    assert 'id="errata"' not in render([results[SLIP], results[OUR_QUESTION]])


def test_a_repair_that_was_not_decided_gets_no_verdict(html):
    assert "lemma-1 (not decided in this run)" in words(section(html, "errata"))


def test_an_expected_refutation_that_was_not_reached_is_no_erratum():
    html = render([Result(claims()[ERRATUM], Verdict.UNKNOWN, NOTHING, problem="out of time")])
    assert 'id="errata"' not in html
    assert "unknown nothing was shown expected refuted" in words(html)
    assert "out of time" in html


def test_a_failed_proof_is_not_true_by_definition(results):
    claim = replace(claims()[PROVED], by_definition=True, is_automatic=False)
    result = replace(results[BOUNDED], claim=claim, problem="The proof fails")
    text = words(entry(render([result]), PROVED))
    assert "expected proved" in text
    assert "by definition" not in text


def test_failures_are_announced_and_cannot_be_cited(html):
    assert "4 not as expected: marked-up, empty, broken, misnamed." in words(html)
    for id in ("empty", "broken", "misnamed"):
        assert "Not established" in entry(html, id)
        assert "<button" not in entry(html, id)


def test_the_page_names_no_folder(results, html, tmp_path_factory):
    folder = str(tmp_path_factory.getbasetemp())
    assert folder in results["broken"].problem
    assert folder not in html
    assert "own_claims_for_report.py:" in entry(html, "broken")


def test_every_link_leads_to_one_place_on_the_page(html):
    ids = re.findall(r'<[^<>]* id="([^"]+)"', html)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'<[^<>]* (?:href|src)="([^"]*)"', html)) <= {f"#{id}" for id in ids}


def test_a_definition_is_shown_once_and_linked(html):
    assert words(html).count("def minerr(") == 1
    assert '<a href="#def-minerr">minerr</a>' in entry(html, PROVED)


def test_each_lemma_lists_what_it_uses(results, html):
    used = {lemma for result in results.values() for lemma in lemmas(result)}
    assert (
        section(html, "lemmas").count('href="#lemma-') == sum(len(each.uses) for each in used) > 0
    )
    assert all(f'id="lemma-{lemma.name}"' in html for lemma in used)


def test_breaking_a_formula_loses_nothing():
    (conclusion,) = filter(None, statement_of(claims()["equation-8-upper"]).conclusion)
    assert breakable(conclusion).count("<math>") > 1
    assert words(breakable(conclusion)) == words(conclusion.mathml)


def test_no_results_make_an_empty_page():
    assert "0 claims" in render([])


@pytest.fixture
def visit(browser, html, tmp_path):
    """Opens the page. Every test that does also fails on a request or a message in the console."""
    file, requests, messages = tmp_path / "report.html", [], []
    file.write_text(html, encoding="utf-8")

    def opened(**options):
        page = browser.new_context(offline=True, **options).new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: messages.append(message.text))
        page.on("pageerror", messages.append)
        page.goto(file.as_uri())
        return page

    yield opened
    for context in browser.contexts:
        context.close()
    assert set(requests) == {file.as_uri()}
    assert messages == []


def shown(page):
    return page.locator(".claim:visible > summary .id").all_inner_texts()


def open_everything(page):
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")


def test_the_filter_narrows_the_claims_and_a_link_undoes_it(visit, results):
    page = visit()
    page.select_option("[name=verdict]", "refuted")
    assert set(shown(page)) == {ERRATUM, SLIP, OUR_QUESTION, "marked-up"}
    page.select_option("[name=origin]", "paper")
    assert shown(page) == [ERRATUM]
    assert page.locator(".group:visible").count() == 1
    page.get_by_role("searchbox").fill("PAROUBEK")
    assert page.inner_text("output") == "No claim matches"
    page.click("#surprises a[href='#claim-empty']")
    page.wait_for_selector("#claim-empty[open]")
    assert len(shown(page)) == len(results)
    page.get_by_role("searchbox").fill("idempotent PAROUBEK")
    assert shown(page) == [ROUGH]


def test_the_filter_finds_a_digest_an_erratum_and_an_equation(visit, html):
    page = visit()
    digest = re.search(r"digest:(\w+)", entry(html, PROVED))[1]
    for typed, found in {digest: PROVED, "erratum": ERRATUM, "Eq. 8": EQUATION}.items():
        page.get_by_role("searchbox").fill(typed)
        assert shown(page) == [found]


def test_filtering_after_scrolling_shows_the_match(visit):
    page = visit(viewport={"width": 1000, "height": 400})
    page.evaluate("document.querySelector('#claim-misnamed').scrollIntoView()")
    page.get_by_role("searchbox").fill(ERRATUM)
    assert 0 < page.locator(f"#claim-{ERRATUM}").bounding_box()["y"] < 350


def test_a_second_click_on_a_cell_leads_to_its_claim(visit):
    page = visit()
    for _ in range(2):
        page.get_by_role("searchbox").fill("no such words")
        page.click(f"td a[href='#claim-{CELLS[0]}']")
        page.wait_for_selector(f"#claim-{CELLS[0]}[open]", timeout=5000)


def test_a_citation_is_copied_by_keyboard(visit, results):
    page = visit(permissions=["clipboard-read", "clipboard-write"])
    claim = page.locator(f"#claim-{BOUNDED}")
    claim.locator("summary").first.press("Enter")
    for name in ("text", "LaTeX", "BibTeX"):
        claim.get_by_role("button", name=f"Copy {name}").press("Enter")
        claim.get_by_text(f"Copied as {name}.").wait_for()
        copied = page.evaluate("navigator.clipboard.readText()")
        assert copied == citations([results[BOUNDED]], name.lower())


def test_without_a_clipboard_the_citation_is_selected(visit, results):
    page = visit()
    page.evaluate("delete Navigator.prototype.clipboard")
    page.click(f"#claim-{PROVED} > summary")
    page.click(f"#claim-{PROVED} button[value=text]")
    assert page.evaluate("getSelection().toString()") == citations([results[PROVED]], "text")


def test_a_phone_does_not_scroll_sideways(visit):
    page = visit(viewport={"width": 375, "height": 700}, color_scheme="dark")
    open_everything(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert page.evaluate("document.querySelector('.scrolling').scrollWidth") <= 375


def test_the_page_can_be_read_without_a_script(visit):
    page = visit(java_script_enabled=False)
    page.click(f"#claim-{PROVED} > summary")
    assert page.locator(f"#claim-{PROVED} math").first.is_visible()
    assert page.locator("input:visible, button:visible").count() == 0
    page.click(f"#claim-{PROVED} a.id[href='#def-minerr']")
    page.wait_for_selector("#def-minerr")


def test_text_from_a_users_claim_stays_text(visit):
    page = visit()
    open_everything(page)
    assert page.evaluate("[window.ran, document.scripts.length]") == [None, 1]
    assert page.locator("img").count() == 0
    for place, selector in {
        "sentence": ".sentence",
        "source": "summary .aside",
        "remark": ".body > p",
        "witness": "dd > p",
        "repairs": "dd > p",
        "shown": ".drawing",
    }.items():
        texts = page.locator(f"#claim-marked-up {selector}").all_inner_texts()
        assert any(f"{place} {MARKUP}" in text for text in texts), place
    assert f"helper {MARKUP}" in page.inner_text("#def-helper")
    assert "\u202e" not in page.content()
