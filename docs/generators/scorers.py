"""The table of public scorers."""

from functools import partial
from importlib.metadata import version
from itertools import product
from pathlib import Path

from roughcut.output.layouts import as_markdown
from roughcut.output.table import Table
from roughcut_proofs.checking.own_claims import claims_in
from roughcut_proofs.deciding import Result
from roughcut_proofs.verifier.inputs import DEFAULT_TYPES

SOURCE = Path(__file__).resolve().parents[2] / "examples" / "public_scorers.py"
SCHEMES = "IOB2", "IOBES", "BILOU"
DECODERS = {
    "seqeval": "`get_entities`",
    "seqeval strict": "`scheme.Tokens`",
    "nervaluate": "`collect_named_entities`",
    "conlleval": "`evaluate`",
    "seqscore": "`decode_labels`",
    "iobes": "`parse_spans_bio` and the like",
    "spaCy": "`tags_to_entities`",
}
PAGE = """\
# Public scorers

roughcut reads these decoders from their installed packages, unchanged. The claims are an ordinary
user's file, [`examples/public_scorers.py`](../../examples/public_scorers.py), which also holds the
adapters. After `pip install ".[scorers]"`, `roughcut prove examples/public_scorers.py` decides
them, and they can be [cited and certified](../guides/citing.md).

A rule in a cell is **proved for sequences of every length** over the types {types}. *conlleval's*
rule starts a span at any tag that cannot go on with the one before. The *strict* rule drops each
span that is ill formed. Any other cell has a shortest input that gets the spans of neither rule,
and what it gets as `(start, end, type)`. The conlleval package gives only counts, so there it is a
reference, a prediction, and their TP, FP and FN.

{table}

A difference is not a bug where a library does not claim the scheme. seqeval's default mode and
conlleval have no rule for `L` and `U`, nervaluate looks only for `B`, and spaCy's function is for
BILOU. spaCy first converts other tags with `iob_to_biluo`, which is not proved here. seqscore
refuses ill-formed tags on purpose, and repairs them in a separate step.

In nltk {nltk}, `pk` and `windowdiff` are proved to equal [Pk and WindowDiff](measures.md) on
boundary strings of every length, for each window that is shorter than the text, in exact
arithmetic.
"""

scorers_claims = partial(claims_in, str(SOURCE))


def scorers_page(results: dict[str, Result]) -> str:
    columns = list(product(SCHEMES, ["well-formed", "any"]))
    rows = [
        [
            f"{library} {version(library.split()[0])}: {function}",
            *(_cell(results, library, *column) for column in columns),
        ]
        for library, function in DECODERS.items()
    ]
    table = Table(["Decoder", *(f"{scheme}, {which}" for scheme, which in columns)], rows)
    types = ", ".join(DEFAULT_TYPES)
    return PAGE.format(table=as_markdown(table), types=types, nltk=version("nltk"))


def _cell(results: dict[str, Result], library: str, scheme: str, which: str) -> str:
    ids = (f"{library}-{each}-{scheme}".lower().replace(" ", "-") for each in (which, "any"))
    result = next(results[id] for id in ids if id in results)
    if not (case := result.counterexample):
        rule = "strict" if "strict rule" in result.claim.sentence else "conlleval's"
        types = next(iter(result.claim.kinds.values())).types
        return rule if types == DEFAULT_TYPES else f"{rule}, over {' and '.join(types)} only"
    assert result.is_smallest
    given = " and ".join(f"`{' '.join(tags)}`" for tags in case.values.values())
    found = next(each.value for each in case.statement.shown if each.name == "found")
    written = found if type(found) is str else f"`{found}`".replace("'", "")
    return f"{given} gives {written}"
