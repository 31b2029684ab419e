"""However an example is mangled, a reader gives sound passages or one located error."""

import os
import random
import re
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

import roughcut
from roughcut.core.errors import InputError
from score_runs import Run, refusal, report, run_on

EXAMPLES = Path(__file__).parent.parent / "examples"
ROUNDS = int(os.environ.get("ROUGHCUT_FUZZ_ROUNDS", "150"))
PIECES = [
    *"\t\n\r ,;:\"'[]{}()*#\\\0\x1b\xa0\ufeff\u2028²😀",
    *["-1", "0", "3", "9" * 30, "1e400", "0.5", "null", "true", "[]", "{}", '""', "[0,1]"],
    *['"tags"', '"spans"', '"tokens"', '"text"', '"id"', '"length"', '"prediction"', '"O"'],
    *["T1", "T9", "R1", "E1", "A1", "N1", "\nE1\tX:T1 Y:E1\n", "\nA1\tX R1\n", "\\ud800"],
]
CASES = {
    "brat": ("brat", ["brat/reference/trams.ann", "brat/prediction/trams.ann"]),
    "normalised": ("brat", ["brat/reference/move.ann", "brat/prediction/move.ann"]),
    "cdcp": ("cdcp", ["cdcp/reference/calls.ann.json", "cdcp/prediction/calls.ann.json"]),
    "aurc": ("aurc", ["stances.tsv"]),
    "aurc-joined": ("aurc", ["stances.tsv", "stances.tsv"]),
    "tags": ("jsonl", ["tags.jsonl"]),
    "tags-joined": ("jsonl", ["tags.jsonl", "tags.jsonl"]),
    "spans": ("jsonl", ["spans-reference.jsonl", "spans-prediction.jsonl"]),
}


def mangled(text, chance):
    parts = re.findall(r'"[^"]*"|\[[^][]*\]|\w+|.', text, re.DOTALL)
    if chance.random() < 0.5:
        parts = re.findall(r'"[^"]*"|\w+|.', text, re.DOTALL)
    for _ in range(chance.randint(1, 2)):
        start = chance.randrange(len(parts))
        end = start + chance.choice([0, 1, 1, 1, 5, len(parts)])
        parts[start:end] = [chance.choice(chance.choice([PIECES, parts, [""]]))]
    return "".join(parts)


def require_sound(row, *, align):
    if any(side.tags for side in row):
        assert align or len({len(side.tags) for side in row}) == 1
        assert all(side.tokens is None or len(side.tokens) == len(side.tags) for side in row)
        assert all(tag is None or tag for side in row for tag in side.tags)
        return
    assert align or len({side.length for side in row}) == 1
    for side in row:
        assert side.length is not None
        assert all(0 <= span.start < span.end <= side.length and span.label for span in side.spans)


@pytest.mark.parametrize("case", CASES)
def test_mangled_files(case, tmp_path):
    format_name, names = CASES[case]
    paths = [tmp_path / f"{side}-{Path(name).name}" for side, name in enumerate(names)]
    clean = [(EXAMPLES / name).read_text(encoding="utf-8") for name in names]
    for text in (EXAMPLES / names[0]).parent.glob("*.txt") if "/" in names[0] else ():
        shutil.copy(text, tmp_path / f"0-{text.name}")
    chance, faults = random.Random(case), []
    for _ in range(ROUNDS):
        victim = chance.randrange(len(paths))
        for side, (path, text) in enumerate(zip(paths, clean, strict=True)):
            path.write_bytes((mangled(text, chance) if side == victim else text).encode())
        align = format_name != "aurc" and len(paths) > 1 and chance.random() < 0.2
        options = {"skip_damaged": chance.random() < 0.5, "align": align}
        options |= {"annotator": "2"} if format_name == "aurc" else {}
        try:
            for row in Run(format_name, *paths, **options).rows:
                require_sound(row, align=align)
        except InputError as fault:
            faults.append(str(fault))
    assert 0 < len(faults) < ROUNDS
    assert all(fault.startswith(str(tmp_path)) and fault.isprintable() for fault in faults)


PAIRS = {
    "brat": CASES["brat"][1],
    "cdcp": CASES["cdcp"][1],
    "conll": ["names-shy.conll", "names-bold.conll"],
    "conllu": ["alignment/reference.conllu", "alignment/parsed.conllu"],
    "jsonl": CASES["spans"][1],
    "layers": ["translation-reference.jsonl", "translation-prediction.jsonl"],
    "links": ["tasks/aligned.links", "tasks/aligned.links"],
    "penn": ["tasks/treebank.mrg", "tasks/parsed.trees"],
    "senses": ["senses-reference.key", "senses-prediction.key"],
    "timeml": ["tasks/storm.tml", "tasks/storm.system.tml"],
    "trec": ["tasks/judgements.qrels", "tasks/search.run"],
}


@pytest.mark.parametrize("format_name", PAIRS)
def test_what_is_left_out_does_not_depend_on_the_prediction(format_name, tmp_path):
    gold, guess = (EXAMPLES / name for name in PAIRS[format_name])
    for text in gold.parent.glob(f"{gold.name.partition('.')[0]}.txt"):
        shutil.copy(text, tmp_path)
    paths = tmp_path / gold.name, tmp_path / f"own-{guess.name}"
    gold, guess = gold.read_text("utf-8"), guess.read_text("utf-8")

    def to_find(prediction):
        paths[1].write_bytes(prediction.encode())
        run = Run(format_name, *paths, skip_damaged=True)
        main = next(iter(run.figures.layers.values()))
        return main.counts.tp + main.counts.fn, run.warnings.skipped

    chance, compared = random.Random(format_name), 0
    for _ in range(ROUNDS // 3):
        paths[0].write_bytes(chance.choice([gold, mangled(gold, chance)]).encode())
        with suppress(InputError):
            assert to_find(guess) == to_find(mangled(guess, chance))
            compared += 1
    assert compared


@pytest.mark.usefixtures("in_a_scratch_folder")
def test_a_damaged_prediction_earns_no_more_than_an_empty_one():
    def saved(sentences):
        return "\n".join("".join(f"w {tag}\n" for tag in each) for each in sentences)

    def figures(*sides):
        found = report(run_on(*map(saved, sides), flags="--skip-damaged --scheme iob2"))
        return {key: found[key] for key in found.keys() - {"warnings", "worst"}}

    chance = random.Random(0)
    for _ in range(ROUNDS // 5):
        gold, guess = ([chance.choices(["O", "B-X", "I-X"], k=4) for _ in range(4)] for _ in "ab")
        at = chance.randrange(4)
        guess[at][chance.randrange(4)] = chance.choice(["?", "", "B-X more"])
        assert figures(gold, guess) == figures(gold, [*guess[:at], "OOOO", *guess[at + 1 :]])


SOUND = '{"text": "Ada", "gold": [[0, 3, "X"]], "pred": [[0, 3, "X"]]}\n'
TAGGED = '{"tokens": ["%s", "ran"], "tags": ["B-X", "O"]}\n'
BOTH_AT_STAKE = [
    (["a B-X B-X\n\nb O B-X\nc O O O\n\nd O O\n"], "cannot be skipped"),
    (["word pred gold\na B-X B-X\nb O O\n\nc B-X O\nd O\n"], "cannot be skipped"),
    ([SOUND + SOUND[:-9] + "\n" + SOUND], "cannot be skipped"),
    (['[[0, 3, "X"]]\n' * 2, SOUND + '{"text": "A", "pred": [[0, 1, "X"]]}'], "past the end"),
    ([SOUND * 2, "Ada B-X\n\nBob B-X\n"], "a:2"),
    ([TAGGED % "A" + TAGGED % "B", TAGGED % "b" + TAGGED % "a"], "fits better"),
]


@pytest.mark.usefixtures("in_a_scratch_folder")
@pytest.mark.parametrize(("contents", "cause"), BOTH_AT_STAKE)
def test_a_record_is_not_left_out_for_what_may_be_the_system_s_fault(contents, cause):
    assert cause in refusal(run_on(*contents, flags="--skip-damaged"))


KEYS = "id doc_id text tokens tags pred gold entities spans start end label labels word LOC answer"
KEYS += " entity_group entity data annotations predictions result value annotation_id user length"
ATOMS = [None, True, 0, 1, 3, -100, 0.5, "", " ", "O", "B-LOC", "LOC", "Oslo", "😀 Oslo", "accept"]
RECORDS = [
    {"tokens": ["😀", "Oslo"], "tags": ["O", "B-LOC"]},
    {"text": "😀 Oslo", "spans": [[2, 6, "LOC"]]},
    {"entities": [{"text": "Oslo", "label": "LOC"}]},
    [{"entity_group": "LOC", "word": "Oslo", "start": 2, "end": 6}],
    {"LOC": ["Oslo"]},
    ["😀 Oslo", {"entities": [[2, 6, "LOC"]]}],
    {
        "data": {"text": "😀 Oslo"},
        "annotations": [{"result": [{"value": {"start": 2, "end": 6, "labels": ["LOC"]}}]}],
    },
]


def changed(value, chance):
    if chance.random() < 0.08:
        odd = chance.choice([*ATOMS, [], {}, value, chance.choice(RECORDS)])
        return chance.choice([odd, odd, [odd], {chance.choice(KEYS.split()): odd}])
    if isinstance(value, dict):
        more = {chance.choice(KEYS.split()): chance.choice(ATOMS)} if chance.random() < 0.2 else {}
        return {key: changed(each, chance) for key, each in (value | more).items()}
    return [changed(each, chance) for each in value] if isinstance(value, list) else value


def test_records_of_any_shape_get_a_report_or_a_refusal():
    chance, scored = random.Random(0), 0
    for _ in range(2 * ROUNDS):
        sides = [
            [changed(record, chance) for _ in range(2)] for record in chance.choices(RECORDS, k=2)
        ]
        options = {"skip_damaged": chance.random() < 0.5, "errors": chance.random() < 0.2}
        with suppress(InputError):
            scored += bool(str(roughcut.score(*sides, **options)))
    assert 0 < scored < 2 * ROUNDS
