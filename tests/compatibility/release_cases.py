"""What the recorder asks of a release, beside the `score` commands of its documentation."""

from itertools import product

_TAG_OPTIONS = [
    *("--repair discard", "--repair strict", "--scheme iob1", "--scheme io", "--scheme plain"),
    *("--scheme runs", "--scheme iob2 --repair discard", "--normalise-to b.conll", "--potential"),
]
_SPAN_OPTIONS = [
    *("", "--match overlap", "--cut-at -", "--map PER=LOC --map ORG-GOV=O", "--collapse"),
    *("--label-map labels.map", "--equivalent ORG-GOV,ORG-COM", "--worst 0", "--worst 7"),
    "--beta 2 --weight PER=3 --credit PER,LOC=0.5",
    "--match overlap --equivalent PER,LOC --credit ORG-GOV,PER=0.25 --bootstrap 40",
    *("--distance precision,recall", "--bootstrap 60 --seed 3", "--skip-damaged"),
]
_AMBIGUITY_OPTIONS = [
    *("", "--points", "--narrowing", "--order order.txt", "--choices a.conll", "--collapse"),
    *("--repair discard", "--beta 2 --weight PER=3", "--equivalent PER,LOC", "--bootstrap 10"),
    "--resolutions written",
]
_SPANS = [
    *("gold.conll stray.conll", "gold.conll a.conll b.conll", "gold.conll split.conll --align"),
    *("spans-gold.jsonl spans-a.jsonl", "brat-gold brat-a", "layers-gold.jsonl layers-a.jsonl"),
]
_TASKS = [
    *("gold.key a.key", "gold.links a.links", "gold.trec a.trec", "gold.conllu a.conllu"),
    "tests/examples/tasks/treebank.mrg tests/examples/tasks/parsed.trees",
    "tests/examples/tasks/storm.tml tests/examples/tasks/storm.system.tml",
    "tests/examples/cdcp/reference tests/examples/cdcp/prediction",
    "tests/examples/stances.tsv --annotator 2",
]
_TASK_OPTIONS = ["", "--bootstrap 30", "--collapse", "--beta 0.5", "--match overlap", "--align"]
_SAVED = [
    *("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "unmarked-utf-16", "latin-1", "crlf", "cr"),
    *("crcrlf", "tabs", "gzip", "gzip-utf-16.gz", "gzip-cut.gz", "long-line"),
    *("latin-1 --encoding latin-1", "unmarked-utf-16 --encoding utf-16-le"),
    *("utf-16 --encoding latin-1", "utf-8-sig --encoding cp1252"),
]
_DAMAGED = [
    *("ragged.conll", "tags-cut.jsonl", "tags-twice.jsonl", "gold.conll a-1.conll"),
    *("layers-gold.jsonl layers-dangling.jsonl", "gold.conll split.conll", "empty.conll"),
]


def _each(*choices):
    return [" ".join(filter(None, parts)) for parts in product(*choices)]


SCORES = [
    *_each(["gold.conll stray.conll", "bioes.conll"], _TAG_OPTIONS),
    *_each(_SPANS, _SPAN_OPTIONS),
    *_each(["gold.conll undecided.conll --alternatives '|'"], _AMBIGUITY_OPTIONS),
    *_each(["gold.conll a.conll b.conll --combine"], ["", "--points", "--cut-at -"]),
    *_each(_TASKS, _TASK_OPTIONS),
    *_each(_DAMAGED, ["", "--skip-damaged"]),
    *(f"saved/{name}" for name in _SAVED),
    *(f"{name}.conll" for name in ("iob2", "io", "bioes", "bilou", "plain", "documents")),
    *("tags.jsonl", "tags-array.json", "tags-spread.jsonl", "tags.jsonl --format jsonl"),
    *("header.conll --header", "iob2.conll --columns 3,2", "iob2.conll --columns -1,-2"),
    *("- < iob2.conll", "- < saved/gzip", "gold.conll - < a.conll", "missing.conll"),
    *("gold.conll joined.conll", "gold.conll rewritten.conll", "gold.conll a-bioes.conll"),
    "gold.conll a-bioes.conll --scheme iob2,bioes",
    "gold.conll undecided.conll",
    "undecided.conll b.conll --alternatives '|'",
    "gold.conll undecided.conll b.conll --alternatives '|'",
    "gold.conll a.conll b.conll --distance f1,accuracy,errors,minerr,minerr_reversed,minerrc",
    "spans-gold.jsonl spans-a.jsonl spans-b.jsonl --bootstrap 30",
    "spans-gold.jsonl spans-a.jsonl --normalise-to spans-b.jsonl",
    "brat-gold brat-a brat-b --bootstrap 30",
    "brat-gold/3.ann brat-a/3.ann",
    "layers-gold.jsonl layers-unknown.jsonl",
    "gold.trec a.trec --min-relevance 2",
    "gold.links a.links --prediction-base 0 --reference-base 1",
    "tests/examples/stances.tsv --annotator 1 --reference-annotator 2",
    *("iob2.conll --annotator 1", "iob2.conll --format nothing", "iob2.conll --beta 0"),
]

SHARDS = [
    [f"{sides.replace('N', str(n))} {options}".strip() for n in (1, 2)]
    for sides, options in [
        ("gold-N.conll a-N.conll", ""),
        ("gold-N.conll a-N.conll", "--beta 2 --weight PER=3 --distance f1 --bootstrap 10"),
        ("gold-N.conll a-N.conll b-N.conll", "--combine --points"),
        ("gold-N.conll a-N.conll", "--align"),
    ]
]
"""Arguments of `score` whose saved reports are merged."""

_WNUT = "corpora/wnut17/emerging.test.annotated"
_SYSTEMS = " ".join(
    f"corpora/wnut17/submissions/{name}" for name in ("uh_ritual", "arcada", "spinningbytes.txt")
)
_REWRITTEN = "corpora/wnut17/submissions/mic-cis.txt"
_SENSES = "corpora/semeval2013-task13"
_CZECH = "corpora/ud-czech-pud/cs_pud"
_SAMPLE = "corpora/evalb/sample/sample"
CORPORA = [
    "corpora/conll2000-chunking/output.txt --bootstrap 200 --seed 7",
    "corpora/conll2000-chunking/ground_truth_inv.txt",
    f"{_WNUT} {_SYSTEMS} {_REWRITTEN} --bootstrap 100",
    f"{_WNUT} {_SYSTEMS} --combine",
    f"{_WNUT} {_REWRITTEN} --align",
    f"{_WNUT} {_REWRITTEN} --match overlap --repair discard",
    *_each(["corpora/arg2020/essays " * 2], ["", "--skip-damaged", "--trust-offsets"]),
    "corpora/cdcp/test corpora/cdcp/test",
    "corpora/aurc/AURC_DATA.tsv --annotator 1 --bootstrap 20",
    f"{_SENSES}/gold/all.key {_SENSES}/baselines/semcor.mfs.key --bootstrap 20",
    f"{_SENSES}/gold/all.key {_SENSES}/baselines/all-senses.wn.key",
    "corpora/trec-eval/qrels.test corpora/trec-eval/results.test",
    "corpora/trec-eval/qrels.test.with-comments corpora/trec-eval/results.test",
    f"{_SAMPLE}.gld {_SAMPLE}.tst --evalb-params {_SAMPLE}.prm --bootstrap 50",
    f"{_CZECH}-gold.conllu {_CZECH}-udpipe-pdtc-ud-2.17-251125.conllu --bootstrap 20",
    *_each(
        ["corpora/word-alignment/enfr.gold corpora/word-alignment/enfr.awesome-align.out"],
        ["", "--reference-base 1 --bootstrap 50"],
    ),
]

_SMALL = "--max-tokens 3 --max-segments 0"
VERDICTS = [
    "prove lemma-1-as-printed approximation-sandwich",
    "prove tests/examples/my_claims.py",
    f"check tests/examples/measures.py:minerrc --against minerr --no-store {_SMALL}",
    f"check tests/examples/rewrite.py:mended --against minerr --no-store {_SMALL}",
    f"audit tests/examples/measures.py:minerr --budget 900 {_SMALL}",
    "recheck tests/examples/certificates-1",
]
"""Only the keys of their JSON are held, since a search's figures depend on the machine."""

NEEDLE = """
from roughcut.sweeps import minerr_sweep


def wrong_at_one_size(reference, prediction):
    if reference[-1] == 7919:
        return -1
    return minerr_sweep(reference, prediction)
"""
"""Sampling is most unlikely to find its bug, so a later run needs the saved counterexample."""

PRELUDE = """
from fractions import Fraction
from pathlib import Path

import roughcut
import roughcut_spec
from roughcut import *
from roughcut.model import *

gold = [["B-X", "I-X", "O", "B-Y"], ["O", "B-Y", "I-Y"], ["O"]]
guess = [["B-X", "I-X", "I-X", "B-Z"], ["I-Y", "B-Y", "I-Y"], ["O"]]
undecided = [["B-X", {"I-X", "O"}, {"O": 1, "B-Y": 3}, "B-Y"], [None, "B-Y", "I-Y"], ["O"]]
words, subject = ["Le", "chat", "noir", "dort"], [Relation("S", (Ref("chunks", 0), 3))]
one = Annotation(words, {"chunks": [Relation("GN", (Extent(0, 2),))], "links": subject})
other = Annotation(words, {"chunks": [Relation("NP", (Extent(0, 3),))], "links": subject})
lenient = Protocol(relabelling=Relabelling(label_map={"NP": "GN"}), matching="overlap")
paid = Protocol(matching="overlap", reward=Reward(credit={("GN", "NP"): Fraction(1, 2)}))
"""

_KEYWORDS = [
    *("repair='discard'", "repair='strict'", "scheme='io'", "label_map={'Z': 'Y'}", "worst=1"),
    *("equivalent=[{'Y', 'Z'}]", "collapse=True", "match='overlap'", "normalise_to=gold"),
    *("beta=Fraction(1, 2), weights={'X': 2}, credit={('Y', 'Z'): 0.5}", "distance=['f1']"),
    *("bootstrap=20, seed=1", "potential=True", "header=True", "skip_damaged=True", "beta=-1"),
]
_CUTS = "[0, 3, 8, 12], [0, 2, 9, 10, 12]"
CALLS = [
    *(f"score(gold, guess, {keywords}).to_dict()" for keywords in _KEYWORDS),
    *(f"score(gold, guess).{name}" for name in ("name", "tokens", "format", "layers", "skipped")),
    *(f"score(gold, guess).sections[{name!r}]" for name in ("segmentation", "errors", "tags")),
    "score(gold, guess).sections['repairs']",
    "score(gold, guess).layers['spans'].counts.f1",
    "sorted(score(gold, guess).sections.keys() & {'worst', 'confusion', 'potential'})",
    "score(reference=iter(gold), prediction=map(tuple, guess)).to_dict()",
    "score(gold, guess[:2])",
    "score(gold)",
    "score([], []).to_dict()",
    "score('iob2.conll', columns=(3, 2)).to_dict()",
    "score(Path('gold.conll'), Path('split.conll'), align=True).to_dict()",
    "[(w.kind, w.first, w.count) for w in score('gold.conll', 'rewritten.conll').warnings]",
    "score(gold, [guess, gold], combine=True).to_dict()",
    "score(gold, undecided, points=True, narrowing=True).to_dict()",
    "score(gold, undecided, order=[(0, 2), (0, 1)]).to_dict()",
    "score(undecided[:1], guess[:1]).to_dict()",
    "score([['B-X|O']], [['B-X']], alternatives='|').to_dict()",
    *(
        f"score(gold, undecided, resolutions=True).sections['potential'].ranges['f1'].{name}"
        for name in ("worst", "best", "worst_resolution", "best_resolution")
    ),
    *(
        f"score([['A', 'B']], [[{{'A', 'B'}}] * 2], constraints=[{each}]).to_dict()"
        for each in (
            "same_label((0, 0), (0, 1))",
            "implies((0, 0), 'A', (0, 1), 'A')",
            "excludes((0, 0), 'A', (0, 1), 'B')",
        )
    ),
    "sum([score(gold, guess), Report.from_dict(score(guess, gold).to_dict())]).layers",
    "score(gold, guess) + score(gold, guess, collapse=True)",
    "compare(gold, {'ours': guess, 'oracle': gold}, bootstrap=20).to_dict()",
    "compare(gold, [undecided, guess]).to_dict()",
    "[each.name for each in compare('gold.conll', ['a.conll', 'b.conll']).systems]",
    "sum([compare(gold, [guess, gold])] * 2).systems[0].layers",
    *(f"{name}({_CUTS})" for name in ("minerr", "minerrc", "minerrc_ordered", "minerrc_matching")),
    f"minerrc_ordered({_CUTS}, k=2)",
    *(f"{name}({_CUTS}, ['x', 'y', 'x'])" for name in ("min_labelling_error", "best_labelling")),
    f"labelling_error({_CUTS}, ['x', 'y', 'x'], ['x', 'y', 'y', 'x'])",
    "minerr([0, 3], [0, 4])",
    "Segmentation([0, 3, 8])",
    *(f"{name}({{1, 2}}, {{2, 3, 4}})" for name in ("precision", "recall", "f1", "jaccard")),
    *(f"{name}({{0}}, {{1}}, universe={{0, 1, 2}})" for name in ("accuracy", "error_rate")),
    "f_measure({1, 2}, {2, 3, 4}, weight=Fraction(1, 5))",
    "precision({1}, set())",
    "decision([{'DT'}, {'NN', 'VB'}, None])",
    "precision_range({1, 3}, {1, 3, 4}, classes=[{1, 2}, {3}, {4}])",
    "approximate(indiscernibility({1: {'a': 0}, 2: {'a': 0}, 3: {'a': 1}}), {1, 3})",
    "align(['ice-cap', 'melts'], ['ice', '-', 'cap', 'now', 'melt'])",
    "evaluate(one, other)['links']",
    "evaluate([one, one], [other, one], protocol=lenient)['chunks'].to_dict()",
    "evaluate(one, other, protocol=paid).rewarded('chunks').f",
    "list(one.to_networkx().successors(Ref('links', 0)))",
    "Annotation(1, {'a': [Relation('X', (Ref('b', 0),))]}).validate()",
    "roughcut_spec.minerr(*map(roughcut_spec.Segmentation, ([0, 3, 8], [0, 8])))",
]

# The modules with an `__all__` are found. Of these, the names listed stay, or else all their own.
MODULES = {
    "roughcut.errors": ["InputError"],
    "roughcut.sweeps": None,
    "roughcut.output.terminal": ["as_terminal"],
    "roughcut.output.csv_text": ["as_csv"],
    "roughcut.output.latex": ["as_latex"],
    "roughcut.output.figure": ["draw"],
    "roughcut_spec.exhaustive.model": None,
    "roughcut_proofs.cli": ["main"],
    "roughcut_proofs.claim": ["claim"],
    "roughcut_proofs.deciding": ["decide"],
    "roughcut_proofs.statements": ["assume", "defined", "show", "witness"],
    "roughcut_proofs.words": None,
    "roughcut_proofs.lemmas.fits": None,
    "roughcut_proofs.lemmas.variables": None,
    "roughcut_proofs.citing.published": None,
}

NAMES_ONLY = ["roughcut.potential.constrained"]
"""It has an `__all__`, but no page says how its classes are called."""

_OF_SCORE = """format encoding skip_damaged header columns annotator reference_annotator
min_relevance evalb_params reference_base prediction_base trust_offsets align scheme repair cut_at
label_map equivalent collapse normalise_to match beta weights credit distance alternatives combine
potential constraints timeout resolutions points narrowing order choices worst bootstrap seed"""
_OF_SEARCH = "form tolerance budget max_tokens max_segments call_timeout seed"
OPTIONS = {
    "roughcut:score": _OF_SCORE,
    "roughcut:compare": _OF_SCORE,
    "roughcut_proofs.testing:check": f"{_OF_SEARCH} like store",
    "roughcut_proofs.testing:assert_agrees": f"{_OF_SEARCH} like store",
    "roughcut_proofs.testing:audit": f"{_OF_SEARCH} direction",
}
"""The keywords behind each `**options`."""
