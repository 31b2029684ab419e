"""Random input files for the recorder. A recording keeps its own copy of them."""

import gzip
import json
import random
from itertools import pairwise

TYPES = ["PER", "LOC", "ORG-GOV", "ORG-COM"]
WORDS = ["the", "river", "Ada", "café", "runs", "north", "of", "地方", "well-known", ".", "can't"]
# The prefixes of a span of one token, and of the first, an inner and the last of a longer one.
SCHEMES = {"iob2": "BBII", "io": "IIII", "bioes": "SBIE", "bilou": "UBIL", "plain": [""] * 4}


def input_files():
    draw = random.Random(1)
    sentences = [_sentence(draw) for _ in range(60)]
    texts = _columns(draw, sentences) | _offsets(draw, sentences[:25]) | _others(draw, sentences)
    return {name: text.encode() for name, text in texts.items()} | _as_people_save(texts)


def _sentence(draw):
    words = draw.choices(WORDS, k=draw.randint(1, 12))
    gold = _spans(draw, len(words))
    guesses = [gold if draw.random() < 0.4 else _spans(draw, len(words)) for _ in "ab"]
    guesses = [[(*s[:2], "LOC") if draw.random() < 0.2 else s for s in each] for each in guesses]
    return {"words": words, "gold": gold, "a": guesses[0], "b": guesses[1]}


def _spans(draw, length):
    cuts = sorted({0, length, *draw.choices(range(length), k=length // 2)})
    return [(*pair, draw.choice(TYPES)) for pair in pairwise(cuts) if draw.random() < 0.6]


def _tags(sentence, side, scheme="iob2"):
    tags, (single, first, inner, last) = ["O"] * len(sentence["words"]), SCHEMES[scheme]
    for start, end, label in sentence[side]:
        marks = [single] if end - start == 1 else [first, *[inner] * (end - start - 2), last]
        tags[start:end] = [f"{mark}-{label}".lstrip("-") for mark in marks]
    return tags


def _conll(sentences):
    return "\n".join("".join(" ".join(row) + "\n" for row in rows) for rows in sentences)


def _lines(records):
    return "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in records)


def _columns(draw, sentences):
    def table(part, *sides, scheme="iob2"):
        columns = ([s["words"], *(_tags(s, side, scheme) for side in sides)] for s in part)
        return [list(zip(*each, strict=True)) for each in columns]

    def changed(change):
        rows = table(sentences, "a", "b")
        return _conll([new for row in each for new in change(*row)] for each in rows)

    def stray(word, tag, _):
        return [(word, draw.choice(["I-PER", "I-LOC", "O"]) if draw.random() < 0.2 else tag)]

    def undecided(word, one, other):
        return [(word, f"{one}|{other}" if one != other and draw.random() < 0.3 else one)]

    def split(word, tag, _):
        if "-" in word:
            return [("well", tag), *((piece, tag.replace("B-", "I-")) for piece in ("-", "known"))]
        return [(word.replace("é", "e").replace("river", "rivers"), tag)]

    files = {f"{name}.conll": table(sentences, "gold", "a", scheme=name) for name in SCHEMES}
    for side in ("gold", "a", "b"):
        files[f"{side}.conll"] = table(sentences, side)
        files[f"{side}-1.conll"] = table(sentences[:25], side)
        files[f"{side}-2.conll"] = table(sentences[25:], side)
    files["a-bioes.conll"] = table(sentences, "a", scheme="bioes")
    texts = {name: _conll(rows) for name, rows in files.items()}
    records = [
        {"tokens": s["words"], "reference": _tags(s, "gold"), "prediction": _tags(s, "a")}
        for s in sentences
    ]
    return texts | {
        "stray.conll": changed(stray),
        "undecided.conll": changed(undecided),
        "split.conll": changed(split),
        "rewritten.conll": texts["a.conll"].replace("café", "cafe"),
        "header.conll": "word gold guess\n" + texts["iob2.conll"],
        "documents.conll": "-DOCSTART- O O\n\n" + texts["iob2.conll"],
        "ragged.conll": texts["iob2.conll"] + "\nAda B-PER B-PER\nruns\n",
        "tags.jsonl": _lines(records),
        "tags-array.json": json.dumps(records, indent=1),
        "tags-spread.jsonl": "\n".join(json.dumps(each, indent=1) for each in records[:5]),
        "tags-cut.jsonl": _lines(records[:4]) + '{"tokens": ["a"\n' + _lines(records[4:9]),
        "tags-twice.jsonl": _lines(records[:3]) + '{"reference": [], "reference": []}\n',
        "labels.map": "PER NAME\nLOC NAME\n",
        "order.txt": "1:2 2:2\n1:1\n",
        "empty.conll": "",
    }


def _offsets(draw, sentences):
    files = {}
    for side in ("gold", "a", "b"):
        spans, layers = [], []
        for number, sentence in enumerate(sentences):
            words, text = sentence["words"], " ".join(sentence["words"])
            starts = [sum(len(word) + 1 for word in words[:n]) for n in range(len(words) + 1)]
            found = [(starts[s], starts[e] - 1, label) for s, e, label in sentence[side]]
            if number % 7 == 0:
                found.append((0, len(text), "ALL"))
            links = [(n, n + 1, draw.choice("XXY")) for n in range(len(sentence[side]) - 1)]
            spans.append({"id": number, "text": text, "spans": found})
            ann = [f"T{n}\t{t} {s} {e}\t{text[s:e]}\n" for n, (s, e, t) in enumerate(found)]
            ann += [f"R{one}\t{label} Arg1:T{one} Arg2:T{other}\n" for one, other, label in links]
            ann += [f"A1\tStance T0 {draw.choice(['For', 'Against'])}\n"] * bool(found)
            files[f"brat-{side}/{number}.ann"] = "".join(ann)
            files[f"brat-{side}/{number}.txt"] = text
            chunks = [
                {"id": f"c{n}", "label": label, "over": [[start, end]]}
                for n, (start, end, label) in enumerate(sentence[side])
            ]
            arcs = [{"label": label, "over": [f"c{i}", f"c{j}"]} for i, j, label in links]
            if side == "gold" and number % 3 == 0:
                arcs = [arc | {"possible": True} for arc in arcs]
            tokens = [{"label": draw.choice("NV"), "over": [n]} for n in range(len(words))]
            named = {"chunks": chunks, "arcs": arcs, "tags": tokens}
            extra = {"universe": {"tags": 2 * len(words)}} if side == "gold" else {}
            layers.append({"layers_version": 1, "units": words, "layers": named} | extra)
        files[f"spans-{side}.jsonl"] = _lines(spans)
        files[f"layers-{side}.jsonl"] = _lines(layers)
    files["layers-dangling.jsonl"] = files["layers-a.jsonl"].replace('"id": "c1"', '"id": "d"', 1)
    files["layers-unknown.jsonl"] = files["layers-a.jsonl"].replace('"units"', '"x": 1, "units"', 2)
    return files


def _others(draw, sentences):
    files = {}
    for side in ("gold", "a"):
        senses, links, ranked, words = [], [], [], []
        for number, sentence in enumerate(sentences[:30]):
            answers = (f"s{n}/{draw.randint(1, 5)}" for n in draw.sample(range(4), number % 2 + 1))
            senses.append(f"w{number % 3}.n w{number % 3}.n.{number} {' '.join(answers)}\n")
            marks = "--p" if side == "gold" else "-"
            pairs = (f"{n}{draw.choice(marks)}{draw.randint(n, n + 1)}" for n in range(4))
            links.append(" ".join(pairs) + "\n")
            if side == "gold":
                ranked.append(f"{number % 6} 0 d{number} {draw.randint(0, 2)}\n")
            elif draw.random() < 0.7:
                ranked.append(f"{number % 6} Q0 d{number} {number} {draw.random():.3f} run\n")
            for n, word in enumerate(sentence["words"], 1):
                head, tag = draw.randint(max(n - 2, 1), n - 1) if n > 1 else 0, draw.choice("XXY")
                label = draw.choice(["obj", "det", "nmod:poss"]) if head else "root"
                words.append(f"{n}\t{word}\t{word}\t{tag}\t_\t_\t{head}\t{label}\t_\t_\n")
            words.append("\n")
        files[f"{side}.key"] = "".join(senses)
        files[f"{side}.links"] = "".join(links)
        files[f"{side}.trec"] = "".join(ranked)
        files[f"{side}.conllu"] = "".join(words)
    return files


def _as_people_save(texts):
    text = texts["iob2.conll"]
    halves = [f"\ufeff{texts[f'a-{half}.conll']}\n" for half in (1, 2)]
    return {
        "saved/utf-8-sig": text.encode("utf-8-sig"),
        "saved/utf-16": text.encode("utf-16"),
        "saved/utf-16-be": f"\ufeff{text}".encode("utf-16-be"),
        "saved/utf-32": text.encode("utf-32"),
        "saved/unmarked-utf-16": text.encode("utf-16-le"),
        "saved/latin-1": text.encode("latin-1", "replace"),
        "saved/crlf": text.replace("\n", "\r\n").encode(),
        "saved/crcrlf": text.replace("\n", "\r\r\n").encode(),
        "saved/cr": text.replace("\n", "\r").encode(),
        "saved/tabs": text.replace(" ", "\t").rstrip().encode(),
        "saved/gzip": gzip.compress(text.encode(), mtime=0),
        "saved/gzip-utf-16.gz": gzip.compress(text.encode("utf-16"), mtime=0),
        "saved/gzip-cut.gz": gzip.compress(text.encode(), mtime=0)[:-20],
        "saved/long-line": f"{text}\n{'x' * 100_001} O O\n".encode(),
        "joined.conll": "".join(halves).encode(),
    }
