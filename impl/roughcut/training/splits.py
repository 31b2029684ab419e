"""A corpus's parts for training, development and testing, with no document in two of them."""

import csv
import random
import re
from bisect import bisect
from collections.abc import Callable, Sequence
from itertools import chain, groupby
from pathlib import Path
from typing import NamedTuple

from ..core.errors import InputError
from ..core.messages import counted, location
from ..core.options import Options
from ..files.source import Source
from ..formats import format_named
from ..formats.aurc import HASH
from .corpus import Corpus, Passage, digest, read_corpus

SEED = 0

_NAMES = ("train(?:ing)?", "dev(?:elopment)?|val(?:id|idation)?", "test")
_NEW_DOCUMENT = re.compile(r"#\s*(?:newdoc|begin document)|(?:.*\s)?-DOCSTART-", re.IGNORECASE)


class Split(NamedTuple):
    train: list[Passage]
    dev: list[Passage]
    test: list[Passage]

    def __str__(self) -> str:
        sizes = ", ".join(f"{len(part):,} {name}" for name, part in self._asdict().items())
        return f"{sizes}; digest {digest(self)}"


def split_of(
    given: Path, options: Options, log: Callable[[str], None], *, shuffled: bool = False
) -> Split:
    """The corpus's own parts if it has them, and else 70, 10 and 20% of its documents.

    If `shuffled`, the user has said that each passage is a document.
    """
    if paths := _own_parts(given):
        training, *dev, test = (read_corpus(path, options, log) for path in paths)
        parts = [training.passages, dev[0].passages] if dev else held_out(training, [0.1], SEED)
        split = Split(parts[0], parts[1], test.passages)
    else:
        path = table if (table := given / "AURC_DATA.tsv").is_file() else given
        corpus, own = read_corpus(path, options, log), path.parent / "AURC_DOMAIN_SPLITS.tsv"
        if corpus.format == "aurc" and own.is_file():
            split = _in_domain(corpus, own)
        elif shuffled or _documents(corpus):
            split = Split(*held_out(corpus, [0.1, 0.2], SEED))
        else:
            raise corpus.source.error(
                None,
                "nothing here says which passages are of one document, so a split could put a "
                "document on both sides. Give the corpus's own parts, as TRAIN,DEV,TEST or as a "
                "folder of them; if each passage is a document, give --shuffle-passages",
            )
    seen = {tuple(each.words) for each in split.train if each.words}
    if twice := [each for each in split.test if tuple(each.words) in seen]:
        place = twice[0].item.reference.location()
        log(f"Warning: {place}: the training data has {counted(len(twice), 'test passage')} too")
    return split


def held_out(corpus: Corpus, shares: Sequence[float], seed: int) -> list[list[Passage]]:
    """The documents, or else the passages, shuffled and dealt: the rest, and then each share."""
    groups = _documents(corpus) or [[each] for each in corpus.passages if each.words]
    random.Random(seed).shuffle(groups)
    sizes = [max(1, round(share * len(groups))) for share in shares]
    if sum(sizes) >= len(groups):
        raise corpus.source.error(None, "there are too few passages or documents to hold some out")
    dealt = [[groups.pop() for _ in range(size)] for size in sizes]
    return [list(chain.from_iterable(part)) for part in (groups, *dealt)]


def _documents(corpus: Corpus) -> list[list[Passage]] | None:
    """None unless each has a file, or lines mark where they begin."""
    passages = [each for each in corpus.passages if each.words]
    if format_named(corpus.format).in_folders:
        return [[each] for each in passages]
    if corpus.format not in ("conll", "disrpt") or corpus.source.is_stream:
        return None
    starts = [at for at, line in corpus.source.afresh().lines() if _NEW_DOCUMENT.match(line)]
    groups = groupby(passages, lambda each: bisect(starts, each.item.reference.line or 0))
    documents = [list(own) for _, own in groups]
    return documents if len(documents) > 1 else None


def _own_parts(given: Path) -> list[Path]:
    """Train, perhaps dev, and test: listed with commas, or so named in a folder."""
    if "," in str(given) and not given.exists():
        paths = [Path(each) for each in str(given).split(",")]
        if len(paths) > 3 or len({each.resolve() for each in paths}) < len(paths):
            cause = "give different files or folders, as TRAIN,TEST or TRAIN,DEV,TEST"
            raise InputError(f"{location(given)}: {cause}")
        return paths
    entries = sorted(given.iterdir()) if given.is_dir() else []
    patterns = (rf"(?i)(?:{name})(?:\.\w+)?(?:\.gz|\.bz2|\.xz|\.zst)?" for name in _NAMES)
    found = [[each for each in entries if re.fullmatch(own, each.name)] for own in patterns]
    if not (found[0] and found[2]):
        return []
    if rivals := next((own for own in found if len(own) > 1), None):
        cause = f"it could be this or {location(rivals[1])}; give the parts as TRAIN,DEV,TEST"
        raise InputError(f"{location(rivals[0])}: {cause}")
    return list(chain.from_iterable(found))


def _in_domain(corpus: Corpus, parts: Path) -> Split:
    rows = csv.DictReader(Source(parts).text().splitlines(), delimiter="\t", restval="")
    part_of = {row.get(HASH): row.get("In-Domain", "").lower() for row in rows}
    usable = [each for each in corpus.passages if each.words]
    split = Split(*([p for p in usable if part_of.get(p.item.name) == n] for n in Split._fields))
    if not all(split):
        raise InputError(f"{location(parts)}: In-Domain leaves Train, Dev or Test with no sentence")
    return split
