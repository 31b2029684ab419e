"""The kinds of line in brat's stand-off format (brat.nlplab.org/standoff.html)."""

import re
from typing import NamedTuple

from ..core.errors import InputError
from ..core.messages import quoted
from .offsets import Piece, Quotation


class TextBound(NamedTuple):
    id: str
    label: str
    pieces: list[Piece]
    quotation: Quotation | None


class Statement(NamedTuple):
    """A relation of one of the model's layers, over other lines that it names by their ids."""

    id: str | None
    layer: str
    label: str
    targets: tuple[str, ...]


class Unscored(NamedTuple):
    kind: str


Annotation = TextBound | Statement | Unscored

_ID_AND_REST = re.compile(r"(\*|[TEARMN][^\s0-9]*[0-9]\S*)[ \t]+(.*)", re.DOTALL)
_PIECE = r"-?[0-9]{1,18}[ \t]+-?[0-9]{1,18}"
_TEXT_BOUND = re.compile(rf"(\S+)[ \t]+({_PIECE}(?: *; *{_PIECE})*)(?:( *\t| )(.*))?", re.DOTALL)
_ROLES = re.compile(r"(?:\s*[^\s:]+:[TE][0-9]++)+\s*")

_FORMS = {
    "T": "a span, like 'T1<tab>Claim 0 4<tab>text' or with fragments '0 4;9 12'",
    "E": "an event, like 'E1<tab>Attack:T1 Target:T2'",
    "R": "a relation, like 'R1<tab>Support Arg1:T1 Arg2:T2'",
    "A": "an attribute, like 'A1<tab>Negated T1' or 'A1<tab>Stance T1 For'",
    "M": "an attribute, like 'M1<tab>Negated T1'",
    "N": "a normalisation, like 'N1<tab>Reference T1 Wikidata:Q90<tab>Paris'",
    "*": "an equivalence, like '*<tab>Equiv T1 T2'",
}


def annotations_in(line: str, location: str) -> list[Annotation]:
    """What a line says. An event's line gives the event and each of its roles."""
    if line.startswith("#"):
        return [Unscored("notes")]
    if not (parts := _ID_AND_REST.fullmatch(line)):
        raise InputError(
            f"{location}: {quoted(line)} does not start with an id such as T1, R1, E1, A1 or N1 "
            "and a tab; each annotation takes one line"
        )
    name, rest = parts.groups()
    if found := _text_bound(name, rest) if name[0] == "T" else _without_tail(name, rest):
        return found
    raise InputError(f"{location}: {quoted(line)} is not {_FORMS[name[0]]}")


def _text_bound(name: str, rest: str) -> list[Annotation]:
    if not (parts := _TEXT_BOUND.fullmatch(rest)):
        return []
    label, offsets, separator, text = parts.groups("")
    pieces = [(int(start), int(end)) for start, end in map(str.split, offsets.split(";"))]
    quoted_length = sum(end - start + 1 for start, end in pieces) - 1
    if (tail := text.find("\t", max(quoted_length, 0))) >= 0:  # Such as a confidence.
        text = text[:tail]
    # If tabs were typed as spaces, there is no telling where the quotation starts.
    quotation = Quotation(pieces, text, is_trimmed=separator == " ") if text.strip() else None
    return [TextBound(name, label, pieces, quotation)]


def _without_tail(name: str, rest: str) -> list[Annotation]:
    """brat ignores what follows a second tab. But some tools write tabs between the arguments."""
    data, _, tail = rest.partition("\t")
    has_roles = name[0] == "E" and _ROLES.fullmatch(tail)
    found = [] if has_roles else _statements(name, data.split())
    return found or _statements(name, rest.split())


def _statements(name: str, words: list[str]) -> list[Annotation]:
    match name[0], words:
        case "E", [trigger, *roles] if pairs := _arguments([trigger, *roles]):
            (label, target), *fillers = pairs
            return [
                Statement(name, "events", label, (target,)),
                # brat numbers the fillers of one role: Theme, Theme2.
                *(
                    Statement(None, "roles", role.rstrip("0123456789") or role, (name, filler))
                    for role, filler in fillers
                ),
            ]
        case "R", [label, *ends] if len(ends) == len(dict(pairs := _arguments(ends))) == 2:
            return [Statement(name, "links", label, tuple(target for _, target in sorted(pairs)))]
        case "A" | "M", [label, target, *value]:
            label = f"{label}={' '.join(value)}" if value else label
            return [Statement(name, "attributes", label, (target,))]
        # The variant of the BioNLP shared tasks.
        case "N", [resource, entry, target, *_] if entry.startswith("Referent:") and ":" in target:
            return _statements(name, [resource, f"Annotation:{target.partition(':')[2]}", entry])
        case "N", [resource, target, entry, *_] if target.startswith("Annotation:"):
            label = f"{resource}:{entry.removeprefix('Referent:')}".removeprefix("Reference:")
            return [Statement(name, "normalisations", label, (target.partition(":")[2],))]
        case "N", [_, target, entry, *_] if ":" in entry:
            return [Statement(name, "normalisations", entry, (target,))]
        case "*", [_, _, *_]:
            return [Unscored("equivalences")]
    return []


def _arguments(words: list[str]) -> list[tuple[str, str]]:
    """Each `role:id`, or nothing if a word has another form."""
    pairs = [(role, target) for role, _, target in (word.rpartition(":") for word in words)]
    return pairs if all(role and target for role, target in pairs) else []
