"""TimeML: a worked example, the algebra of its links, and XML that must be refused."""

import gzip
from functools import partial

import pytest

from roughcut.core.errors import InputError
from score_runs import EXAMPLES, Run

TEXT = '<EVENT eid="e1">came</EVENT> and <EVENT eid="e2">left</EVENT>'
INSTANCES = '<MAKEINSTANCE eiid="ei1" eventID="e1"/><MAKEINSTANCE eiid="ei2" eventID="e2"/>'


@pytest.fixture
def score(tmp_path):
    return partial(Run.of_texts, "timeml", tmp_path)


def document(links="", text=TEXT, header=""):
    instances = INSTANCES if text == TEXT else ""
    return f"<TimeML>{header}\n<TEXT>{text}</TEXT>\n{links}\n{instances}</TimeML>"


def link(first, relation, second):
    ends = f'eventInstanceID="ei{first}" relatedToEventInstance="ei{second}"'
    return f'<TLINK relType="{relation}" {ends}/>'


def test_the_worked_example(score):
    result = score(EXAMPLES / "tasks" / "storm.tml", EXAMPLES / "tasks" / "storm.system.tml")
    # `hit BEFORE closed` follows from the reference's links, and is false without a closure.
    assert result.counts("links") == (3, 1, 1)
    assert result.counts("events") == (2, 2, 1)
    assert result.counts("times") == (1, 0, 0)
    assert (result.signature["closure"], result.warnings.found) == ("none", {})


@pytest.mark.parametrize(
    "pair",
    [
        "BEFORE AFTER",
        "IBEFORE IAFTER",
        "INCLUDES IS_INCLUDED",
        "DURING DURING_INV",
        "BEGINS BEGUN_BY",
        "ENDS ENDED_BY",
        "SIMULTANEOUS SIMULTANEOUS",
        "IDENTITY IDENTITY",
    ],
)
def test_a_link_equals_its_inverse_and_no_other_reading(score, pair):
    relation, inverse = pair.split()
    gold = document(link(1, relation, 2))
    assert score(gold, document(link(2, inverse, 1))).counts("links") == (1, 0, 0)
    for reading in (link(1, inverse, 2), link(2, relation, 1)):
        assert score(gold, document(reading)).counts("links")[0] == (relation == inverse)
    both_ways = score(gold, document(link(1, relation, 2) + link(2, inverse, 1)))
    assert both_ways.counts("links") == (1, 0, 0)
    assert "guess:3" in both_ways.warning("repeated-link")


def test_equal_ids_do_not_make_a_match(score):
    swapped = '<EVENT eid="e2" eiid="ei2">came</EVENT> and <EVENT eid="e1" eiid="ei1">left</EVENT>'
    links = link(1, "BEFORE", 2)
    assert score(document(links), document(links, swapped)).counts("links") == (0, 1, 1)


@pytest.mark.parametrize(
    "links",
    [
        '<TLINK eventID="e1" relatedToEvent="e2" relType="before"/>',
        '<TLINK eventInstanceID="e1" timeID="" relatedToEventInstance="e2" relType="BEFORE"/>',
        '<MAKEINSTANCE eiid="ei3" eventID="e2"/>' + link(1, "BEFORE", 3),
    ],
)
def test_a_link_is_between_events_however_it_names_them(score, links):
    assert score(document(link(1, "BEFORE", 2)), document(links)).counts("links") == (1, 0, 0)


def test_links_follow_their_events_under_overlap(score):
    wider = '<EVENT eiid="ei1">came and</EVENT> <EVENT eiid="ei2">left</EVENT>'
    sides = document(link(1, "BEFORE", 2)), document(link(2, "AFTER", 1), wider)
    assert score(*sides).counts("links") == (0, 1, 1)
    assert score(*sides, match="overlap").counts("links") == (1, 0, 0)


def test_white_space_and_escapes_move_nothing(score):
    gold = document(text="R&amp;D <EVENT>came</EVENT>")
    guess = (
        "\n<?xml version='1.0'?><TimeML><s><![CDATA[R & D]]><EVENT>\n&#99;ame </EVENT></s></TimeML>"
    )
    assert score(gold, guess).counts("events") == (1, 0, 0)


def test_a_header_is_compared_only_if_it_is_annotated(score):
    plain, marked = "<TITLE>Fire</TITLE>", "<TITLE><EVENT>Fire</EVENT></TITLE>"
    assert score(document(header=plain), document()).counts("events") == (2, 0, 0)
    assert score(document(header=marked), document(header=plain)).counts("events") == (2, 0, 1)
    with pytest.raises(InputError, match=r"the text ends where .*gold:1 has 'Fire'"):
        score(document(header=marked), document())


def test_a_time_with_no_text_is_known_by_its_value(score):
    gold = document('<TIMEX3 value="2001"/><TIMEX3 value="2002"/>')
    guess = document(header='<TIMEX3 value="2002"/><TIMEX3 value="2003"/>')
    assert score(gold, guess).counts("times") == (1, 1, 1)


def test_what_is_not_scored_is_pointed_out(score):
    result = score(document(), document(f"<SLINK/>{link(1, 'CAUSES', 2)}"))
    assert set(result.warnings.found) == {"other-links", "unknown-relation"}
    with pytest.raises(InputError, match="tlink elements are not read"):
        score(document(), document("<tlink/>"))
    assert result.counts("links") == (0, 1, 0)


@pytest.mark.parametrize(
    ("declared", "actual"),
    [("ISO-8859-1", "latin-1"), ("UTF-16", "utf-16"), ("UTF-16", "utf-8"), ("GB18030", "gb18030")],
)
def test_declared_encodings(score, declared, actual):
    gold = document(text="<EVENT>fermé</EVENT>")
    guess = f'<?xml version="1.0" encoding="{declared}"?>{gold}'.encode(actual)
    assert score(gold, guess).counts("events") == (1, 0, 0)


def test_a_doctype_is_accepted_and_what_it_names_is_not_read(score, tmp_path):
    (tmp_path / "own.dtd").write_text('<!ENTITY word "and">')
    doctype = f'<!DOCTYPE TimeML SYSTEM "{tmp_path / "own.dtd"}" [<!ELEMENT TEXT ANY>]>'
    assert score(document(), doctype + document()).counts("events") == (2, 0, 0)
    with pytest.raises(InputError, match=r"guess:2: invalid XML at column 35: undefined entity"):
        score(document(), doctype + document().replace(" and ", "&word;"))
    with pytest.raises(InputError, match=r"guess:2: invalid XML .*: undefined entity"):
        score(document(), doctype + document(text="<EVENT a='>&amp;' class='&word;'>x</EVENT>"))
    marked = document(text="<EVENT class='&amp;&#38;'>x</EVENT><!-- &word; -->")
    assert score(marked, doctype + marked).counts("events") == (1, 0, 0)


@pytest.mark.parametrize(
    ("guess", "message"),
    [
        ('<!DOCTYPE a [\n<!ENTITY b "c">]>' + document(), "guess:2: the entity 'b' is refused"),
        ('<!DOCTYPE a [<!ENTITY % b SYSTEM "gold">]>' + document(), "guess:1: the entity 'b'"),
        (document(text="<a>" * 99 + "</a>" * 99), "guess:2: elements are nested more than 100"),
        ("\n\n" + document(text="R & D"), "guess:4: invalid XML .* not well-formed"),
        ('\n<?xml version="1.0" standalone="no"?>\n' + document(text="&b;"), "guess:4: .* entity"),
        ("<!DOCTYPE a [%b;]>" + document(text="<a c='&d;'/>"), "guess:2: .* undefined entity"),
        (document()[:-9], "guess:4: invalid XML"),
        ('<?xml version="1.0" encoding="rot13"?><TimeML/>', "guess:1: the declared encoding"),
        ("<html/>", "guess:1: the root element is 'html'"),
        (document(text="came\nor left"), "guess:3: the text has 'or left' where .*gold:2 has 'and"),
        (document(text="came and"), "guess:2: the text ends where .*gold:2 has 'left'"),
        (document(link(1, "BEFORE", 7)), "guess:3: .* dangling .* relatedToEventInstance is 'ei7'"),
        (document('<MAKEINSTANCE eiid="x" eventID="e9"/>'), "guess:3: .* dangling .* 'e9'"),
        (document('<TLINK relType="BEFORE" eventID="e1"/>'), "guess:3: the TLINK needs exactly"),
        (document(link(1, "", 2)), "guess:3: the TLINK has no relType"),
        (document(text=TEXT.replace("e2", "e1")), "guess:2: the eid 'e1' is taken, on line 2"),
    ],
    ids=range(16),
)
def test_faults_are_located(score, guess, message):
    with pytest.raises(InputError, match=message):
        score(document(), guess)


def test_a_dangling_link_can_be_skipped(score):
    good = link(1, "BEFORE", 2)
    result = score(document(good + link(1, "BEFORE", 7)), document(good), skip_damaged=True)
    assert (result.counts("links"), len(result.warnings.skipped)) == ((1, 0, 0), 1)


@pytest.mark.parametrize("ending", ["tml", "xml"])
def test_folders_are_paired_by_name(score, tmp_path, ending):
    golds, guesses = tmp_path / "golds", tmp_path / "guesses"
    for folder in (golds, guesses):
        folder.mkdir()
        (folder / f"a.{ending}").write_text(document())
        (folder / f"._a.{ending}").write_bytes(b"\0")
    (golds / f"b.{ending}").write_text(document(link(1, "BEFORE", 2)))
    with pytest.raises(InputError, match=f"guesses: there is no 'b.{ending}'"):
        score(golds, guesses)

    (guesses / f"b.{ending}.gz").write_bytes(gzip.compress(document().encode()))
    result = score(golds, guesses)
    assert (result.counts("events"), result.counts("links")) == ((4, 0, 0), (0, 0, 1))

    (guesses / f"a.{ending}").write_text("<TimeML>")
    assert score(golds, guesses, skip_damaged=True).counts("events") == (2, 0, 2)
