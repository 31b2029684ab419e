"""One model-written corpus, saved as people save it: its figure, or a refusal with the cause."""

import json

import pytest

from score_runs import counts, refusal, report, run_on

pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")


def cells(*sentences):
    return [each.split() for each in sentences]


WORDS = cells("Zoë Holt left Oslo", "Rain hit Lyon Bonn", "Ask Tom now")
GOLD = cells("B-PER I-PER O B-LOC", "O O B-LOC B-LOC", "O B-PER O")
GUESS = cells("B-PER O O B-LOC", "O O B-LOC B-LOC", "O B-PER O")
CHUNKS = cells("B-NP I-NP B-VP B-NP", "B-NP B-VP B-NP B-NP", "B-VP B-NP O")
IDS = cells("0 0 0 0", "1 1 1 1", "2 2 2")
CLEAN = (4, 1, 1)
SWAPPED = (1, 0, 2)


def changed(change, sentences):
    return [[*map(change, each)] for each in sentences]


def table(*columns, head="", between=" ", end="\n", order=(0, 1, 2), comment=""):
    rows = ((at, zip(*(each[at] for each in columns), strict=True)) for at in order)
    return head + "".join(
        comment.format(at) + "".join(between.join(row) + "\n" for row in own) + end
        for at, own in rows
    )


def lines(*values):
    return "".join(json.dumps(each) + "\n" for each in values)


def records(key, *values):
    return lines(*({"text": " ".join(a), key: b} for a, b in zip(WORDS, values, strict=True)))


def figure(*contents, flags=""):
    return counts(report(run_on(*contents, flags=flags)))


REFERENCE = table(WORDS, GOLD)
SPANS = records(
    "spans", [[0, 8, "PER"], [14, 18, "LOC"]], [[9, 13, "LOC"], [14, 18, "LOC"]], [[4, 7, "PER"]]
)


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("flags", ["", "--columns 3,3", "--scheme iob2"])
def test_marks_and_types_in_two_columns(step, flags):
    def split(tags):
        pair = changed(lambda tag: tag[0], tags), changed(lambda tag: tag[2:] or "O", tags)
        return table(WORDS, *pair[::step])

    files = split(GOLD), split(GUESS)
    assert "holds marks and column" in refusal(run_on(*files, flags=flags))
    marks = "2,2" if step == 1 else "3,3"
    assert figure(*files, flags=f"--columns {marks} --scheme iob2") == CLEAN


def test_marks_and_types_under_two_keys():
    record = lines({"tokens": ["a", "b", "c"], "iob": ["B", "B", "O"], "type": ["LOC", "LOC", ""]})
    assert "'iob' holds marks and 'type' their types" in refusal(run_on(record, record))


def test_without_words_the_ids_must_come_in_one_order():
    def column(tags, ids=IDS, **order):
        return table(ids, tags, head="sentence_id,tag\n", between=",", end="", **order)

    def commented(tags, **order):
        return table(tags, comment="# sent_id = {}\n", **order)

    for saved in column, commented:
        assert figure(saved(GOLD), saved(GUESS)) == CLEAN
        message = refusal(run_on(saved(GOLD), saved(GUESS, order=SWAPPED)))
        assert "sentence '1' comes before '0'" in message
    assert figure(column(GOLD), column(GUESS, changed(lambda n: str(int(n) + 1), IDS))) == CLEAN


def test_ids_count_after_the_sentences_that_are_surveyed():
    gold, guess = ([f"# id {at}\nB-X\nO\n\n" for at in (*range(80), *end)] for end in ("ab", "ba"))
    assert "'b' comes before 'a'" in refusal(run_on("".join(gold), "".join(guess)))


def test_token_numbers_out_of_order():
    numbers = cells("1 2 3 4", "1 2 3 4", "1 2 3")
    head = "token_id token gold pred\n"
    assert figure(table(numbers, WORDS, GOLD, GUESS, head=head)) == CLEAN
    columns = ([row[1:] + row[:1] for row in each] for each in (numbers, WORDS, GOLD, GUESS))
    assert "'token_id' seems to number the tokens" in refusal(run_on(table(*columns, head=head)))


def test_last_columns_that_agree_beside_columns_that_differ():
    files = table(WORDS, GOLD, CHUNKS), table(WORDS, GUESS, CHUNKS)
    assert "the prediction could be column 2" in refusal(run_on(*files))
    assert figure(*files, flags="--columns 2,2") == CLEAN
    assert figure(table(WORDS, CHUNKS, GOLD), table(WORDS, CHUNKS, GOLD)) == (5, 0, 0)


@pytest.mark.parametrize("order", [SWAPPED, (0, 2, 1)])
def test_sentences_in_another_order_are_not_aligned(order):
    guess = table(WORDS, GUESS, order=order)
    message = refusal(run_on(REFERENCE, guess))
    assert "one order" in message
    assert "--align" not in message
    assert "is in another place" in refusal(run_on(REFERENCE, guess, flags="--align"))


def test_offsets_that_count_bytes():
    def saved(last):
        spans = [[0, 4, "PER"], last], [[9, 13, "LOC"], [14, 18, "LOC"]], [[4, 7, "PER"]]
        return records("spans", *spans)

    for guess in saved([15, 19, "LOC"]), saved([10, 14, "LOC"]):
        assert "--offsets code-points,utf-8 if only" in refusal(run_on(SPANS, guess))
    assert figure(SPANS, saved([15, 19, "LOC"]), flags="--offsets code-points,utf-8") == CLEAN


def test_entities_by_type_in_strings():
    def saved(places):
        first, last = {"PER": "Zoë", "LOC": "Oslo"}, {"PER": "Tom", "LOC": ""}
        return records("entities", first, {"PER": "", "LOC": places}, last)

    assert figure(SPANS, saved(["Lyon", "Bonn"])) == CLEAN
    assert figure(SPANS, saved(["Lyon, Bonn"])) == (2, 2, 3)
    assert "several entities in one string" in refusal(run_on(SPANS, saved("Lyon, Bonn")))


def test_a_type_under_another_name():
    def renamed(name):
        return table(WORDS, changed(lambda tag: tag.replace("LOC", name), GUESS))

    assert "use --map LOCATION=LOC;" in refusal(run_on(REFERENCE, renamed("LOCATION")))
    assert figure(REFERENCE, renamed("LOCATION"), flags="--map LOCATION=LOC") == CLEAN
    assert figure(REFERENCE, renamed("LOCATION"), flags="--map LOCATION=LOCATION") == (1, 4, 4)
    assert figure(REFERENCE, renamed("GPE")) == (1, 4, 4)
    assert figure(REFERENCE * 4, renamed("GPE") * 4) == (4, 16, 16)
    assert figure(REFERENCE * 4, renamed("PER") * 4) == (4, 16, 16)


BOTH = WORDS, GOLD, GUESS
LISTS = {"tokens": WORDS, "labels": GOLD, "predictions": GUESS}
NAMES = ["O", "B-PER", "B-LOC"]
LABEL_IDS = lines(*changed(lambda tag: f"LABEL_{NAMES.index(tag)}", GUESS))


def sentence_rows(cell):
    rows = (",".join(f'"{cell(each)}"' for each in row) for row in zip(*BOTH, strict=True))
    return "\n".join(["tokens,labels,predictions", *rows])


@pytest.mark.parametrize(
    ("contents", "flags"),
    [
        ([table(*BOTH, head="NER results;;\n;;\ntoken;gold;pred\n", between=";")], ""),
        ([table(*BOTH, head="Word True Pred\n==========\n")], ""),
        ([table(*BOTH, head="0,1,2\n", between=",")], ""),
        ([REFERENCE, table(WORDS, GUESS, GOLD, head="token mine other\n")], "--columns 2,mine"),
        ([table(*BOTH, changed(lambda word: f"0.{len(word)}", WORDS))], ""),
        ([table(GOLD, WORDS, between="\t"), table(GUESS, WORDS, between="\t")], ""),
        ([table(WORDS, tags, changed(lambda _: "O", WORDS)) for tags in (GOLD, GUESS)], ""),
        ([table(WORDS, tags, changed(lambda _: "-", WORDS)) for tags in (GOLD, GUESS)], ""),
        ([lines({"y_pred": GUESS, "y_true": GOLD})], ""),
        ([lines({key: dict(enumerate(own)) for key, own in LISTS.items()})], ""),
        ([lines({"columns": [*LISTS], "data": [*zip(*BOTH, strict=True)]})], ""),
        ([lines({at: {key: own[at] for key, own in LISTS.items()} for at in range(3)})], ""),
        ([table(*BOTH, comment="Word True Pred\n==========\n")], ""),
        ([sentence_rows(" ".join).replace('"', "")], ""),
        ([sentence_rows(str)], ""),
        ([sentence_rows(" ".join)], ""),
        ([lines(*GOLD), LABEL_IDS], "--map LABEL_0=O --map LABEL_1=B-PER --map LABEL_2=B-LOC"),
    ],
)
def test_the_clean_figure(contents, flags):
    assert figure(*contents, flags=flags) == CLEAN


@pytest.mark.parametrize("word", ["left", "#", "#left", '"'])
def test_empty_tags_keep_their_token(word):
    text = table(*BOTH, between="\t").replace("\tO", "\t").replace("left", word)
    saved = report(run_on(text, flags="--delimiter tab --map =O"))
    assert (counts(saved), saved["tokens"]) == (CLEAN, 11)


NOTES = [["", '"see\nthis, later"', "", ""], [""] * 4, [""] * 3]
JOINED = "".join("\t".join(map(",".join, row)) + "\n" for row in zip(*BOTH, strict=True))
PAIRS = lines(*([*zip(*row, strict=True)] for row in zip(WORDS, GOLD, strict=True)))
BY_TYPE = {"text": "Ask Tom in Oslo", "gold": {"PER": ["Tom"], "LOC": ["Oslo"]}}


@pytest.mark.parametrize(
    ("contents", "flags", "cause"),
    [
        ([table(*BOTH, NOTES, head="token,gold,pred,note\n", between=",")], "", "end on its line"),
        ([table(*BOTH, head="Results on dev\n\n")], "", "Remove a title"),
        ([table(WORDS, GOLD, changed("{}/0.9".format, GUESS))], "", "a tag joined to a score"),
        ([JOINED], "--alternatives ,", "looks like a sentence of tags"),
        ([lines(*GOLD), lines(*(tags[:3] for tags in GUESS))], "", "none cut off or added"),
        ([lines(*GOLD), LABEL_IDS], "", "id2label: --map LABEL_1=TAG"),
        ([PAIRS.replace("Tom", "O")] * 2, "", "is a word and its tag"),
        ([SPANS, records("entities", {"Oslo": "LOC"}, {}, {})], "--skip-damaged", "must be a list"),
        ([SPANS, lines({at: [{"text": "a", "type": "X"}] for at in "abc"})], "", "many sentences"),
        (
            [lines({"text": "Tom", "gold_PER": ["Tom"], "gold_LOC": [], "pred_PER": []})],
            "",
            "by type",
        ),
        (["('Ada', 'B-PER', 'O')\n('left', 'O', 'O')\n"], "", "what Python prints"),
        (["TEXT: a b c d e\nGOLD: O O O O B-X\nPRED: O O O O O\n"], "", "a line for each side"),
        (["source,start,end,label\ngold,0,3,PER\npred,4,9,PER\n"], "", "looks like a span"),
        ([table(*BOTH).replace("\n", "\n\n")], "--scheme iob2", "only between sentences"),
        (
            [table(WORDS, changed("gold={}".format, GOLD), changed("pred={}".format, GUESS))],
            "",
            "leave only the tag",
        ),
        ([REFERENCE, REFERENCE.replace("B-LOC", "B-LOC,", 1)], "", "mend the label"),
        ([REFERENCE, records("entities", [["LOC", "Oslo"]], [], [])], "", "has its label first"),
        (
            [SPANS, records("ents", [{"text": "Oslo", "labels": [{}]}], [], [])],
            "",
            "give just its name",
        ),
    ],
)
def test_the_true_cause(contents, flags, cause):
    assert cause in refusal(run_on(*contents, flags=flags))


@pytest.mark.parametrize(
    "answer", ["Here:\n```json\n[]\n```", "Oslo (loc)", "**Location**: Oslo", {"Oslo": "LOC"}]
)
def test_a_models_answer_beside_a_copy_of_the_reference(answer):
    def beside(value):
        return lines(*(json.loads(each) | {"model": value} for each in SPANS.splitlines()))

    assert "repeats the reference" in refusal(run_on(SPANS, beside(answer)))
    assert figure(SPANS, beside("local-llama")) == (5, 0, 0)


def test_entities_that_belong_to_other_records():
    names = ["Ada", "Bob", "Cleo", "Dan", "Eve", "Fay"]
    gold = lines(*({"text": f"{each} left", "entities": [[each, "PER"]]} for each in names))
    moved = [{"entities": [[each, "PER"]]} for each in reversed(names)]
    assert "put the records in one order" in refusal(run_on(gold, lines(*moved)))
    quoting = (own | {"text": f"{each} left"} for own, each in zip(moved, names, strict=True))
    invented = ({"entities": [[f"Mr {each}", "PER"]]} for each in names)
    assert figure(gold, lines(*quoting)) == figure(gold, lines(*invented)) == (0, 6, 6)


def test_tags_in_the_last_column_of_conllu():
    row = "1\tOslo\t_\tPROPN\t_\t_\t{}\troot\t_\tname=B-LOC\n\n"
    assert "there are no trees" in refusal(run_on(*[row.format("_")] * 2))
    assert "name= in the last column" in str(report(run_on(*[row.format(0)] * 2)))


@pytest.mark.parametrize(("key", "advice"), [("NER=", "a column alone"), ("", "--format conll ")])
def test_a_tagger_that_copies_the_trees(key, advice):
    def saved(misc, relation="root"):
        return f"1\tOslo\t_\tPROPN\t_\t_\t0\t{relation}\t_\t{misc}\n\n"

    gold, flags = saved(f"{key}B-LOC"), "--format conllu"
    for tag in "B-PER", "O":
        assert advice in refusal(run_on(gold, saved(key + tag), flags=flags))
    for parsed in saved("_"), saved(f"{key}B-PER", "dep"):
        assert "in the last column" in str(report(run_on(gold, parsed, flags=flags)))


@pytest.mark.parametrize("times", [1, 40])
def test_several_runs_in_one_table(times):
    def run(name, **order):
        return table(*BOTH, changed(lambda _: name, WORDS), **order) * times

    first = "token gold pred model\n" + run("bert")
    assert "'model' goes on to 'crf'" in refusal(run_on(first + run("crf", order=SWAPPED)))
    assert figure(first) == tuple(times * n for n in CLEAN)
    record = {"gold": GOLD[0], "pred": GUESS[0]}
    runs = lines(*[record | {"seed": 1}] * times, record | {"seed": 2})
    assert "'seed' goes on to 2" in refusal(run_on(runs))


def test_spans_with_tags_for_labels():
    marked = SPANS.replace('"PER"', '"B-PER"').replace('"LOC"', '"B-LOC"')
    for files in (SPANS, marked), (marked, SPANS), (marked, marked):
        assert "give each entity one span" in refusal(run_on(*files))
    assert figure(SPANS, marked, flags="--map B-PER=PER --map B-LOC=LOC") == (5, 0, 0)


def test_a_span_with_unknown_keys():
    spans = records("spans", [{"Type": "PER", "BeginOffset": 0, "EndOffset": 3}], [], [])
    assert "a span with 'start'" in refusal(run_on(spans, spans))


ROWS = [
    [str(at), *row]
    for at, sentence in enumerate([*zip(*BOTH, strict=True)] * 5)
    for row in zip(*sentence, strict=True)
]


def frame(rows, *, index=False):
    rows = [["", "sentence_id", "token", "gold", "pred"], *([str(at), *row] for at, row in rows)]
    return "".join(",".join(row[not index :]) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("rows", "with_index", "without"),
    [
        ([each for each in enumerate(ROWS) if each[1][2] != "O"], "skips", "filtered out"),
        (sorted(enumerate(ROWS), key=lambda each: each[1][1]), "goes on after", "goes on after"),
        ([*enumerate(ROWS)][::-1], "out of order", "none has begun"),
        ([*enumerate(ROWS)] * 2, "goes on after", "goes on after"),
    ],
)
def test_a_data_frame_that_was_filtered_sorted_or_stacked(rows, with_index, without):
    assert figure(frame(enumerate(ROWS), index=True)) == (20, 5, 5)
    assert with_index in refusal(run_on(frame(rows, index=True)))
    assert without in refusal(run_on(frame(rows)))


def test_a_second_run_under_any_name():
    def run(name, **order):
        return table(*BOTH, changed(lambda _: name, WORDS), **order)

    first = "token gold pred source\n" + run("a")
    assert "'source' goes on to 'b'" in refusal(run_on(first + run("b")))
    assert figure(first + run("b", order=SWAPPED)) == (8, 2, 2)
    record = {"id": 1, "gold": GOLD[0], "pred": GUESS[0]}
    assert "same id and reference" in refusal(run_on(lines(record, record | {"pred": GOLD[0]})))


@pytest.mark.parametrize(
    ("own", "other"),
    [("pmid", "pmid"), ("file", "name"), ("text", "input"), ("text", "text"), ("note", "id")],
)
def test_whatever_tells_records_apart_shows_their_order(own, other):
    def saved(key, tags, order=(0, 1, 2)):
        names = range(3) if key == "id" else ["x" * len(key)] * 3 if key == "note" else "abc"
        return lines(*({key: names[at], "tags": tags[at]} for at in order))

    assert figure(saved(own, GOLD), saved(other, GUESS)) == CLEAN
    assert "in one order" in refusal(run_on(saved(own, GOLD), saved(other, GUESS, SWAPPED)))


def test_ids_are_compared_between_columns_and_records():
    gold = table(WORDS, GOLD, comment="# sent_id = {}\n")
    guess = [{"id": at + 1, "tags": tags} for at, tags in enumerate(GUESS)]
    assert figure(gold, lines(*guess)) == CLEAN
    assert "in one order" in refusal(run_on(gold, lines(*(guess[at] for at in SWAPPED))))


def spans_at(*starts, shift=0):
    return [[start + shift, start + shift + 4, "X"] for start in starts]


def test_offsets_that_belong_to_other_records_or_are_all_off_by_one():
    gold = [spans_at(at, 10 * at) for at in range(2, 8)]
    assert "fit another record" in refusal(run_on(lines(*gold), lines(*gold[::-1])))
    files = lines(*gold), lines(*(spans_at(at, 10 * at, shift=1) for at in range(2, 8)))
    assert "if all are 1 less" in refusal(run_on(*files))
    assert figure(*files, flags="--offsets code-points") == (0, 12, 12)


def test_entities_in_another_case():
    found = [["zoë holt", "PER"], ["oslo", "LOC"]], [["lyon", "LOC"]], [["tom", "PER"]]
    assert "in another case" in refusal(run_on(SPANS, records("entities", *found)))


def test_another_set_of_types():
    def renamed(names, tags=GUESS):
        return table(WORDS, changed(lambda tag: tag[:2] + names.get(tag[2:], tag[2:]), tags))

    both = REFERENCE * 2, renamed({"PER": "NAME", "LOC": "GPE"}) * 2
    assert "--map GPE=LOC --map NAME=PER" in refusal(run_on(*both))
    gold, guess = (each + "\nIBM B-ORG\n" for each in (REFERENCE, renamed({"LOC": "GPE"})))
    assert "--map GPE=LOC" in refusal(run_on(gold, guess))
    untyped = table(WORDS, changed(lambda tag: tag[0], GUESS))
    assert "--collapse" in refusal(run_on(REFERENCE, untyped))
    assert figure(REFERENCE, untyped, flags="--collapse") == CLEAN


def test_two_files_that_differ_in_two_layers_or_are_swapped():
    files = table(WORDS, GOLD, CHUNKS), table(WORDS, GUESS, [each[::-1] for each in CHUNKS])
    assert "differ in two layers" in refusal(run_on(*files))
    named = table(WORDS, GUESS, head="token pred\n"), table(WORDS, GOLD, head="token gold\n")
    assert "Swap the files" in refusal(run_on(*named))


def test_lists_as_numpy_prints_them_are_not_joined_into_one_tag():
    refusal(run_on(sentence_rows(lambda cells: str(cells).replace(",", ""))))


def test_another_layer_is_never_scored_for_want_of_spans_or_of_a_prediction():
    blank = table(WORDS, CHUNKS, changed(lambda _: "O", WORDS))
    assert "could be column 3" in refusal(run_on(blank, blank))
    alone = table(WORDS, GOLD, CHUNKS, head="token gold chunk\n")
    assert "no label in common" in refusal(run_on(alone))


def test_a_token_that_looks_like_a_tag_makes_no_header():
    assert report(run_on("gold NN NN\ne-mail NN VB\nis VB VB\nhere NN NN"))["tokens"] == 4


@pytest.mark.parametrize(
    "mark",
    [
        lambda at: {"custom_id": f"request-{at + 9}"},
        lambda at: {"row": at},
        lambda at: {"prompt": f"Tag this: {' '.join(WORDS[at])}. Answer in JSON."},
    ],
)
def test_a_number_or_a_text_in_a_template_shows_the_order(mark):
    def saved(order):
        return lines(*(mark(at) | {"pred": GUESS[at]} for at in order))

    assert figure(REFERENCE, saved(range(3))) == CLEAN
    assert "in one order" in refusal(run_on(REFERENCE, saved(SWAPPED)))


def test_two_answers_that_changed_places():
    gold = [
        {"text": f"A{at}x B{at}x", "entities": [[f"A{at}x", "X"], [f"B{at}x", "X"]]}
        for at in range(50)
    ]
    guess = [each["entities"] for each in gold]
    assert figure(lines(*gold), lines(*guess)) == (100, 0, 0)
    assert "in one order" in refusal(run_on(lines(*gold), lines(*guess[:48], *guess[:47:-1])))


def test_the_same_texts_numbered_afresh():
    def numbered(first):
        rows = enumerate(SPANS.splitlines(), first)
        return lines(*(json.loads(each) | {"id": at} for at, each in rows))

    assert figure(numbered(1), numbered(2)) == (5, 0, 0)


ANSWERS = {"PER": ["Zoë"], "LOC": ["Oslo"]}, {"PER": [], "LOC": ["Lyon", "Bonn"]}, {"PER": ["Tom"]}


@pytest.mark.parametrize(
    ("filler", "name"),
    [({"ORG": ["None"]}, "ORG"), ({"notes": ["unsure"]}, "notes"), ({"none": ["left"]}, "none")],
)
def test_a_list_that_holds_no_type(filler, name):
    files = SPANS, records("entities", ANSWERS[0] | filler, *ANSWERS[1:])
    assert f"--map {name}=O" in refusal(run_on(*files))
    assert figure(*files, flags=f"--map {name}=O") == CLEAN
    assert figure(*files, flags=f"--map {name}={name} --map None=None --map unsure=unsure") == (
        4,
        2,
        1,
    )


@pytest.mark.parametrize("word", ["None", "keine", "-"])
def test_a_word_that_stands_for_no_entity(word):
    filled = ({"PER": each["PER"] or [word], "LOC": each.get("LOC", [word])} for each in ANSWERS)
    files = SPANS * 2, records("entities", *filled) * 2
    assert "may mean no entity" in refusal(run_on(*files))
    assert figure(*files, flags=f"--map={word}=O") == (8, 2, 2)
    assert figure(*files, flags=f"--map={word}={word}") == (8, 6, 2)


@pytest.mark.parametrize("form", ["Sure:\n```json\n{}\n```\nDone.", "<think>Or []?</think>{}"])
def test_an_answer_amid_prose(form):
    answers = [form.format(json.dumps(each)) for each in ANSWERS]
    assert figure(SPANS, records("response", *answers)) == CLEAN
    twice = records("response", *answers[:2], "```json\n[]\n```\nNo:\n```json\n{}\n```")
    assert "keep one" in refusal(run_on(SPANS, twice, flags="--skip-damaged"))


def test_an_answer_in_another_form_is_never_taken_for_none():
    found = (
        [{"text": "Oslo", "type": "LOC"}],
        [["Lyon", 9, 13, "LOC"]],
        [{"text": "Tom", "type": "PER"}],
    )
    assert figure(SPANS, records("output", found[0], {"entities": found[1]}, *found[2])) == (
        3,
        0,
        2,
    )
    drifting = lines({"spans": found[0]}, {"names": found[2]}, {"spans": found[2]})
    assert "one key" in refusal(
        run_on(SPANS, drifting, flags="--columns spans,spans --skip-damaged")
    )


def test_spans_in_parallel_lists_and_both_sides_by_type():
    kept = {"start": [14], "end": [18], "label": ["LOC"]}
    assert figure(SPANS, records("entities", kept, kept, dict.fromkeys(kept, ()))) == (2, 0, 3)
    assert figure(lines(BY_TYPE | {"pred": {"PER": ["Tom", "Oslo"]}})) == (1, 1, 1)


def test_a_line_of_tags_for_each_sentence():
    tags = [["B-X", *"O" * size] for size in range(1, 5)]
    assert figure(lines(*tags), "".join(" ".join(each) + "\n" for each in tags)) == (4, 0, 0)


@pytest.mark.parametrize("tokens", ["Ask Tom ##my", "Ask Tom@@ my", "▁Ask ▁Tom my", "ĠAsk ĠTom my"])
def test_word_pieces_are_not_scored_as_words(tokens):
    saved = table([*WORDS[:2], tokens.split()], GOLD, GUESS)
    for flags in "", "--map X=O --scheme iob2":
        assert "word pieces" in refusal(run_on(saved, flags=flags))


def test_word_ids_that_repeat():
    record = {"gold": GOLD[2], "pred": GUESS[2]}
    assert figure(lines(record | {"word_ids": [0, 1, 2]})) == (1, 0, 0)
    assert "word pieces" in refusal(run_on(lines(record | {"word_ids": [0, 1, 1]})))


@pytest.mark.parametrize("label", ["PER.", "PE", "PER</s>", "B-PER"])
def test_a_damaged_type_on_either_side(label):
    damaged = table(WORDS, GUESS).replace("Tom B-PER", f"Tom B-{label}")
    for files in (REFERENCE, damaged), (damaged, REFERENCE):
        assert "If they are one" in refusal(run_on(*files))
    assert figure(REFERENCE, damaged, flags=f"--map {label}=PER") == CLEAN


def test_most_records_cannot_be_skipped():
    guess = records("spans", [[14, 18, "LOC"]], [[9, 99, "LOC"]], [[4, 99, "PER"]]) * 3
    assert "6 of 9 records are damaged" in refusal(run_on(SPANS * 3, guess, flags="--skip-damaged"))
