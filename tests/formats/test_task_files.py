"""What holds for all four formats: files as people save them, damage, and guessing."""

import gzip
import random
import re

import pytest

from roughcut.core.errors import InputError
from roughcut.files.source import Source
from roughcut.formats import links, penn, timeml, trec
from score_runs import EXAMPLES, Run, saved

FILES = {
    trec: ("judgements.qrels", "search.run"),
    penn: ("treebank.mrg", "parsed.trees"),
    links: ("reference.links", "aligned.links"),
    timeml: ("storm.tml", "storm.system.tml"),
}
SAVINGS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "blank lines at the end": lambda text: f"{text}\n \n".encode(),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "padded": lambda text: text.replace("\n", "  \n ").encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "gzip": lambda text: gzip.compress(text.encode()),
}
SPLINTERS = [
    *(each.encode() for each in "()<>&\"'#-p?=0 \t\n\r\0\x1c\x85\u00a0\u2028\ufeff²٣"),
    *(b"\xff", b"9" * 5000, b"()", b"</EVENT>", b"<EVENT/>", b"&#0;", b"<!--", b"<TEXT/>"),
]

each_format = pytest.mark.parametrize("module", FILES, ids=lambda module: module.__name__)


def name_of(module):
    return module.__name__.rpartition(".")[2]


def texts(module):
    gold, guess = ((EXAMPLES / "tasks" / name).read_text("utf-8") for name in FILES[module])
    return [f"0-0 {gold}" if name_of(module) == "links" else gold, guess]  # It then counts from 0.


def mangled(data, rng):
    for _ in range(rng.randint(1, 3)):
        start, other = rng.randint(0, len(data)), rng.randint(0, len(data))
        filling = rng.choice([b"", rng.choice(SPLINTERS), data[other : other + 30]])
        data = data[:start] + filling + data[start + rng.choice([0, 0, 1, 4, 60]) :]
    return data


@each_format
@pytest.mark.parametrize("saving", SAVINGS)
def test_the_way_a_file_is_saved_changes_nothing(module, saving, tmp_path):
    gold, guess = texts(module)
    clean = Run.of_texts(name_of(module), tmp_path, gold, guess).figures
    for sides in ((SAVINGS[saving](gold), guess), (gold, SAVINGS[saving](guess))):
        figures = Run.of_texts(name_of(module), tmp_path, *sides).figures
        assert (figures.layers, figures.passages) == (clean.layers, clean.passages)


@each_format
def test_damage_gives_figures_or_a_located_error(module, tmp_path):
    rng = random.Random(8)
    messages = []
    for _ in range(400):
        sides = [text.encode() for text in texts(module)]
        side = rng.randrange(2)
        sides[side] = mangled(sides[side], rng)
        module.FORMAT.recognises(sides[side].decode(errors="replace"))
        try:
            Run.of_texts(name_of(module), tmp_path, *sides, skip_damaged=rng.random() < 0.3)
        except InputError as fault:
            messages.append(str(fault))
    assert 40 < len(messages) < 390
    located = re.compile(
        r".*(gold|guess)(:[0-9]+: |: the (file (holds|lists) no|labels) |: none of )"
    )
    assert [each for each in messages if not (located.match(each) and each.isprintable())] == []


def test_damaged_parameters_give_figures_or_a_located_error(tmp_path):
    rng = random.Random(8)
    messages = []
    for _ in range(200):
        path = saved(
            tmp_path, "prm", mangled((EXAMPLES / "tasks" / "brackets.prm").read_bytes(), rng)
        )
        try:
            Run.of_texts("penn", tmp_path, *texts(penn), evalb_params=path)
        except InputError as fault:
            messages.append(str(fault))
    assert 20 < len(messages) < 190
    assert [each for each in messages if not re.match(".*prm:[0-9]+: ", each)] == []


def recognising(opening):
    return [module for module in FILES if module.FORMAT.recognises(opening)]


@each_format
def test_a_reference_looks_like_its_own_format_alone(module):
    assert recognising(texts(module)[0]) == [module]


def test_public_references_are_recognised_wherever_their_opening_ends(corpora):
    references = {
        "trec-eval/qrels.test.with-comments": [trec],
        "evalb/sample/sample.gld": [penn],
        "word-alignment/enfr.gold": [links],
        "word-alignment/enfr.src-tgt": [],
    }
    for name, modules in references.items():
        opening = Source(corpora / name).opening()
        assert all(recognising(opening[:end]) == modules for end in range(1000, 1030))


@pytest.mark.parametrize(
    "columns",
    [
        "",
        "( O\n( O\nx) O\n) O\n",
        "(a O)\nb O\n",
        "( ( O\nsee VB B-VP\n) ) O\n",
        "3-1 O\n2-0 O\n",
        "1 0 B-A0 1\n2 0 I-A0 1\n",
        "EU 0 3 3\nrejects 0 0 0\n",
        "The 0 DT 1\ncat 0 NN 0\n",
        "<TimeML> O\n<TEXT> O\n",
    ],
)
def test_tag_columns_look_like_none_of_them(columns):
    assert recognising(columns) == []
