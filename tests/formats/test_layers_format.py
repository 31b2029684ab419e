"""The model's own JSON Lines form."""

import json
import re
from pathlib import Path
from random import Random

import pytest

from roughcut import InputError
from score_runs import Run

EXAMPLES = Path(__file__).parent.parent / "examples"
GOLD, GUESS = (EXAMPLES / f"chunks-{side}.jsonl" for side in ("reference", "prediction"))


def scored(reference, prediction, **options):
    return Run("layers", reference, prediction, **options)


def counts(run):
    return {name: layer.counts for name, layer in run.figures.layers.items()}


def line(*relations, **more):
    return json.dumps({"layers_version": 1, "units": 4, "layers": {"x": relations}} | more)


def over(*arguments, **more):
    return {"label": "A", "over": arguments} | more


@pytest.fixture
def saved(tmp_path):
    def save(name, *lines):
        (tmp_path / name).write_text("\n".join(lines), encoding="utf-8")
        return tmp_path / name

    return save


def test_relations_over_chunks_follow_the_matching_of_the_chunks():
    assert counts(scored(GOLD, GUESS)) == {"chunks": (2, 1, 2), "relations": (1, 2, 3)}
    loosely = scored(GOLD, GUESS, match="overlap")
    assert counts(loosely) == {"chunks": (3, 0, 1), "relations": (2, 1, 2)}
    assert loosely.figures.layers["relations"].confusions == {("SUJ-V", "COD-V"): 1}


def test_layers_may_be_listed_in_any_order(saved):
    record = json.loads(GOLD.read_text(encoding="utf-8"))
    record["layers"] = dict(reversed(record["layers"].items()))
    assert counts(scored(saved("gold", json.dumps(record)), GUESS)) == counts(scored(GOLD, GUESS))


def test_a_file_saved_on_windows_reads_as_the_clean_one(tmp_path):
    text = "\r\n" + GOLD.read_text(encoding="utf-8").replace("\n", "\r\n\r\n")
    (tmp_path / "gold").write_bytes(text.encode("utf-16"))
    assert counts(scored(tmp_path / "gold", GUESS)) == counts(scored(GOLD, GUESS))


@pytest.mark.parametrize("indent", [None, 1])
def test_an_array_of_passages_and_padded_labels_read_as_the_clean_file(saved, indent):
    array = json.dumps([json.loads(line(over(0, label=" A ")))] * 2, indent=indent)
    gold, guess = saved("gold", array), saved("guess", line(over(0)), line())
    assert counts(Run(None, gold, guess)) == {"x": (1, 0, 1)}


def test_the_same_units_match_however_they_are_spelt(saved):
    gold = saved("gold", line(over(1), over([0, 3]), over([[0, 1], [3, 4]]), over({"name": "d"})))
    guess = line(over([1, 2]), over([[2, 3], [0, 2]]), over([[3, 4], [0, 1]]), over({"name": "d"}))
    assert counts(scored(gold, saved("guess", guess))) == {"x": (4, 0, 0)}


def test_possible_relations_and_universes(saved):
    guess = saved("guess", line(over(0), over(1)))
    rough = scored(saved("gold", line(over(1, possible=True), over(0), over(2))), guess)
    assert rough.figures.layers["x"].rough_counts == (1, 0, 1, 1, 1)
    assert (
        scored(saved("gold", line(over(0), universe={"x": 4})), guess).figures.layers["x"].tn == 2
    )


def test_only_meta_may_hold_keys_of_ones_own(saved):
    guess = saved("guess", line(over(0, meta=1), meta={"any": "thing"}))
    assert counts(scored(guess, guess)) == {"x": (1, 0, 0)}
    for text in line(over(0, posible=True)), line(univers={"x": 4}):
        with pytest.raises(InputError, match=r'gold:1: .*unknown field .*under "meta"'):
            scored(saved("gold", text), guess)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[]", "expected `object`, got `array`"),
        ('{"layers": {}}', "missing required field `layers_version`"),
        (line(layers_version=2), "is 2, but this roughcut reads 1"),
        (line(over("gone")), 'relation 1 has a dangling reference: no relation has the id "gone"'),
        (line(over("b", id="a"), over("a", id="b")), 'in a cycle: "a" -> "b" -> "a"'),
        (line(over(0, id="a"), over("a")), 'over lower layers, but these refer as "x" -> "x"'),
        (line(over(0, id="a"), over(1, id="a")), 'relation 2 repeats the id "a"'),
        (line(over(4)), "is over 4, and that runs past the end, which is at 4"),
        (line(over(4), units=None), "which is at 4"),
        (line(over([2, 2])), "and that is empty"),
        (line(over(True)), "got `bool` at `layers[...][0].over[0]`"),
        (line(over([0, 1, 2])), "which is not [start, end]"),
        (line(over()), "expected `array` of length >= 1 at `layers[...][0].over`"),
        (line(over(0, possible=True)), "only a reference's can be"),
        (line(units=5), "their number is 5, not 4"),
        (line(id="other"), 'the id is "other", but "s2"'),
        ("[" * 5_000, "nested more than"),
    ],
)
def test_a_fault_is_located(saved, text, message):
    gold, guess = saved("gold", line(), line(id="s2")), saved("guess", line(), "", text)
    with pytest.raises(InputError, match=f"guess:3: .*{re.escape(message)}"):
        scored(gold, guess)


def test_files_of_different_lengths_are_refused(saved):
    short, long, empty = saved("short", line()), saved("long", line(), line()), saved("empty")
    with pytest.raises(InputError, match=r"short:1: the records end here, but .*long:2"):
        scored(long, short)
    with pytest.raises(InputError, match=r"short:1: the records end here, but .*long:2"):
        scored(short, long)
    with pytest.raises(InputError, match="empty: the file holds no records"):
        scored(empty, empty)


def test_a_damaged_line_is_left_out_of_a_reference_and_empty_in_a_prediction(saved):
    gold = saved("gold", line(over(0)), "{", line(over(2)))
    guess = saved("guess", line(over(9)), line(over(1)), line(over(2)))
    run = scored(gold, guess, skip_damaged=True)
    assert (len(run.rows), counts(run), len(run.warnings.skipped)) == (2, {"x": (1, 0, 1)}, 1)


ODD = [None, True, -1, 0, 3, 10**30, 1.5, "", "chat", "dort", [], [[]], [1, 2], {}, {"name": 1}]


def mutated(value, random):
    if not value or not isinstance(value, dict | list) or random.random() < 0.1:
        return random.choice(ODD)
    copy = value.copy()
    key = random.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if random.random() < 0.1:
        del copy[key]
    else:
        copy[key] = mutated(copy[key], random)
    return copy


def test_a_mutated_file_matches_itself_or_gets_a_located_error(saved):
    random, record = Random(0), json.loads(GOLD.read_text(encoding="utf-8"))
    record["universe"] = {"chunks": 100}
    read, errors = 0, []
    for trial in range(600):
        changed = record | {"layers": mutated(record["layers"], random)}
        path = saved("fuzzed", json.dumps(changed if trial % 3 else mutated(record, random)))
        try:
            figures = scored(path, path, match=random.choice(["exact", "overlap"]))
        except InputError as error:
            errors.append(str(error))
        else:
            assert all(each.fp == each.fn == 0 for each in counts(figures).values())
            read += 1
    assert all(error.startswith(f"{path}:1: ") for error in errors)
    assert min(read, len(errors)) > 50


def test_the_docs_show_the_example_file():
    page = (EXAMPLES.parent.parent / "docs/reference/formats.md").read_text(encoding="utf-8")
    shown = re.findall(r"```json\n(.*?)```", page, re.DOTALL)[-1]
    assert json.loads(shown) == json.loads((EXAMPLES / "translation-reference.jsonl").read_bytes())
