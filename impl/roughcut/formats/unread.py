"""Formats that are known and not read. Naming one says more than an error in its columns would.

These are refused by name: WebAnno TSV, XML other than TimeML, PARSEME, DISRPT's `.rels`, PubTator,
M2, GIZA++, AMR, NEGRA, TextGrid, RTTM, RST trees, Choi's segments, Label Studio's CSV, what Python
prints, word/TAG, logs with a line for each side, and the JSON of segeval, BioC and spaCy 2.
"""

import re

from ..core.errors import NotUnderstoodError
from ..core.spelling import spelt
from ..files.source import Source

_JOINED = r"(?>(?![BI][-_])\S+(?:/[\w$.,:+*-]+|[_|](?:[A-Z][\w$-]*|[.,:]))(?!\S))"
_OPENINGS = {
    "WebAnno TSV": r"#FORMAT=WebAnno|# ?(?:de\.tudarmstadt\.|webanno\.custom\.)",
    "XML other than TimeML": r"(?!(?s:.*)<TimeML\b)(?:<\?xml\s|<!DOCTYPE\s"
    r"""|<([\w:.-]+)(?:\s+[\w:.-]+\s*=\s*["'][^>]*>|>\s*<(?s:.*)</\w|>(?s:.*)</\1>\s*$))""",
    "PARSEME's .cupt": r"# global\.columns.*PARSEME:MWE",
    "DISRPT's table of relations": r"doc\tunit1_toks\t",
    "PubTator": r"\d+\|t\|",
    "M2, for grammatical errors": r"S .*\nA -?\d+ -?\d+\|\|\|",
    "GIZA++'s A3": r"# Sentence pair \(\d+\)",
    "AMR": r"(?:#.*\n|\n)*# ::snt ",
    "NEGRA's export format": r"(?:%%.*\n)*#(?:BOS \d|FORMAT \d|BOT )",
    "a Praat TextGrid": r'File type = "ooTextFile',
    "RTTM": r"SPEAKER \S+ \d+ [\d.]+ [\d.]+ <NA>",
    "Choi's format of topic segments": r"={10}\s*\n",
    "Label Studio's CSV": r"(?![\[{])(?=.*\bannotation_id\b).*[,;\t]\"?lead_time\"?(?:[,;\t]|\n)",
    "segeval's JSON": r'(?s:\{.*"segmentation_type"\s*:|\{\s*"items"\s*:\s*\{)',
    "BioC's JSON": r'(?s:[\[{](?=.*"infons"\s*:).*"passages"\s*:)',
    "spaCy 2's JSON for training": r'(?s:[\[{].*"paragraphs"\s*:.*"sentences"\s*:)',
    "what Python prints": r"(?:\[\]\n)*[(\[{]+'[^'\n]*'[,:] .*[]})],?\n",
    "a log with a line for each side": r"(?:.*\n){0,3}(?:\w+:(?:\s+(?:O|[BI]-\S+)){5,}\n){2}",
    "word/TAG text": rf"(?=\S+ \S)(?:{_JOINED}(?:\s+|\Z)){{2,12}}+(?:(?={_JOINED})|\Z)",
    "an RST tree": r"\( ?Root \((?:span|leaf) ",
}


def refuse_if_unread(source: Source) -> None:
    opening = source.opening().replace("\r\n", "\n").lstrip()
    for name, form in _OPENINGS.items():
        if re.match(form, opening):
            raise NotUnderstoodError(
                f"{source.location(1)}: this is {name}, which is not read; convert it to CoNLL "
                f"columns or JSON Lines. If it is something else, name that with {spelt('format')}"
            )
