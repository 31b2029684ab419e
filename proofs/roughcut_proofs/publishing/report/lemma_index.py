"""The lemmas under the proofs of a run, and what rests on each."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ...deciding import Result
from ...tactics.reasoning import Lemma
from ..explanation import lemmas


class LemmaIndex:
    def __init__(self, results: Sequence[Result]) -> None:
        self.claims_on: dict[Lemma, list[str]] = {}
        for result in results:
            for lemma in lemmas(result):
                self.claims_on.setdefault(lemma, []).append(result.claim.id)
        self.all = by_name(self.claims_on)
        self.uses = {lemma: by_name(lemma.uses) for lemma in self.all}
        self.anchors: dict[Lemma, str] = {}
        namesakes: Counter[str] = Counter()
        for lemma in self.all:
            count = namesakes[lemma.name] = namesakes[lemma.name] + 1
            self.anchors[lemma] = f"lemma-{lemma.name}" + f"--{count}" * (count > 1)


def by_name(found: Iterable[Lemma]) -> list[Lemma]:
    return sorted(found, key=lambda lemma: (lemma.name, lemma.sentence))
