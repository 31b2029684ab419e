"""The claims under their papers, in the catalogue's order."""

from collections.abc import Iterable
from dataclasses import dataclass

from ...claims.catalogue import sections
from ...claims.sources import GUILLUY, PAROUBEK
from ..citing.papers import PAPERS
from .entries import Entry

PAPER_OF_SECTION = {"Segmentation": GUILLUY, "Rough evaluation": PAROUBEK, "Equation 8": PAROUBEK}


@dataclass(frozen=True)
class Group:
    title: str
    note: str
    entries: list[Entry]


def by_paper(entries: Iterable[Entry]) -> list[Group]:
    left = {entry.claim: entry for entry in entries}
    groups = []
    for title, claims in sections().items():
        found = [left.pop(claim) for claim in claims if claim in left]
        if paper := PAPER_OF_SECTION.get(title):
            groups.append(Group(f"{paper}: {title}", f"On {PAPERS[paper].reference}.", found))
        else:
            groups.append(Group(title, "", found))
    note = "These do not ship with roughcut, and are no claims of the papers."
    groups.append(Group("Users' own claims", note, list(left.values())))
    return [group for group in groups if group.entries]
