"""Put small faults into the spec and the proved loops, and report which `pytest proofs` rejects.

Exit status: 0 if every mutant is rejected or shown equivalent; 1 if one survives unexplained, an
explanation is stale, or the unmutated copy fails; 2 on bad usage; 3 if time ran out on a mutant.

Example: dev.py mutate --verbose sweeps.py residual.minerr 'ordered.*:swap:*'

Every function, method and table of the spec is mutated, and all the proved loops. No claim speaks
of the vocabulary, the `exhaustive` package, `tags.py`, `__repr__`, `__bool__`, the methods that
imitate lists and sets, or code that only validates, so those are left to the tests. An id such as
measures.f1:swap:175a9f names the definition, the operator and a hash of the changed statement, so
edits to other statements leave it alone.

  operator  + and -, & and |, `and` and `or` exchanged; * to +; // to *; a comparison changed
  word      a word replaced by its opposite, such as `min`, `all`, `.start` or `True`
  bound     a constant, index, slice end or size of a range, plus or minus 1
  swap      two arguments of one type, unless they commute; the branches of a conditional
  drop      an operand, a condition, a negation, an `abs`, a filter; a statement in an `if` or loop
  result    an integer result plus or minus 1; a condition's result negated

Method. Every claim is first decided on the unmutated copy, which records what each executes. A
mutant is then put to the claims that execute its definition, cheapest first, in a fresh process.
The first to lose its verdict rejects it: by a counterexample, a lost counterexample, a crash,
vacuity, or a proof only. The last is the weakest, since an equivalent mutant can break a proof.
Running out of time is never a rejection. A mutant that survives, is rejected by a proof only, or
is listed in equivalents.toml is compared with the original, by enumeration and where possible by
the solver. An entry there is stale if its mutant is gone, cannot be shown to agree, or is rejected
by more than a proof. observations.py has the inputs for definitions whose signatures give none.

Limits. The check cannot show that a definition is what a paper meant, and a few of the claims are
true by definition. A mutant has one fault, and no variable is replaced except by a swap. Machines
show equivalence only within the printed scope. Only the first rejection is found, in an order that
follows measured times, so the split between kinds varies a little. A lemma is proved once in a
process, which could make a rejected mutant look like a survivor, never the reverse. The check
forks, and has been run only on Linux.
"""

import argparse
import compileall
import hashlib
import os
import shutil
import sys
import tempfile
import time
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

from baseline import baseline, claims_on
from comparing import compare
from findings import Finding, exit_status, read_equivalents, summary
from judging import Judgement, Outcome, judge
from mutants import module_of, mutants
from workers import PACKAGES, Job, WorkerError, results

ROOT = Path(__file__).resolve().parents[2]
EQUIVALENTS = Path("tests/mutation/equivalents.toml")
# A mutant may take this much CPU, and three times what its claims take on the unmutated copy.
SPARE_SECONDS = 90
COMPARING_SECONDS = 30


def command_line():
    def positive(text):
        if int(text) < 1:
            raise ValueError(text)
        return int(text)

    parser = argparse.ArgumentParser(
        "dev.py mutate", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("only", nargs="*", help="a file, a definition, a mutant's id, or a pattern with *")
    add("--sample", type=positive, metavar="N", help="try only N of the mutants")
    add("--seed", type=int, default=0, help="which sample to draw (default: 0)")
    add("--jobs", type=positive, default=os.cpu_count() or 1, help="default: one for each core")
    add("--list", action="store_true", help="print the mutants without trying them")
    add("--verbose", action="store_true", help="print every mutant, and what rejected it")
    add("--root", type=Path, default=ROOT, help="the checkout to copy (default: this one)")
    return parser


def matches(mutant, wanted):
    file = Path(wanted).parts
    is_its_file = bool(file) and mutant.file.parts[-len(file) :] == file
    return is_its_file or any(fnmatchcase(mutant.id, wanted + rest) for rest in ("", "[.:]*"))


def sample(chosen, size, seed):
    """Rank by a hash of the id, so that adding a definition hardly disturbs the sample."""
    ranked = sorted(chosen, key=lambda m: hashlib.sha256(f"{seed} {m.id}".encode()).digest())
    drawn = set(ranked[:size])
    return [mutant for mutant in chosen if mutant in drawn]


def examine(copy, chosen, records, reasons, workers):
    """Judge each mutant; then compare with the original those that no instance tells apart."""

    def judging(mutant):
        claims = claims_on(mutant.definition, records)
        seconds = SPARE_SECONDS + 3 * sum(record.seconds for record in claims)
        call = partial(judge, [record.claim for record in claims])
        return Job(mutant, call, seconds, {module_of(mutant.file): mutant.source(copy)})

    judgements = {}
    for mutant, judgement in results(copy, map(judging, chosen), workers):
        judgements[mutant] = judgement = judgement or Judgement(Outcome.TIMED_OUT)
        progress(f"{len(judgements)}/{len(chosen)} {mutant.id}: {judgement.outcome}")
    comparing = (
        Job(mutant, partial(compare, mutant, copy), COMPARING_SECONDS)
        for mutant in chosen
        if mutant.id in reasons
        or judgements[mutant].outcome in (Outcome.SURVIVED, Outcome.PROOF_ONLY)
    )
    comparisons = dict(results(copy, comparing, workers))
    return [Finding(m, judgements[m], reasons.get(m.id, ""), comparisons.get(m)) for m in chosen]


def progress(message):
    print(message, file=sys.stderr, flush=True)


def check(copy, options, parser):
    every, reasons = mutants(copy), read_equivalents(options.root / EQUIVALENTS)
    for wanted in options.only:
        if not any(matches(mutant, wanted) for mutant in every):
            parser.error(f"no mutant matches {wanted!r}; --list shows them all")
    chosen = [m for m in every if any(matches(m, wanted) for wanted in options.only or ["*"])]
    chosen = sample(chosen, options.sample, options.seed)
    if options.list:
        for mutant in chosen:
            print(f"{mutant.id}\n    - {mutant.before}\n    + {mutant.after}")
        return 0

    progress("Deciding every claim on the unmutated copy")
    compileall.compile_dir(copy, quiet=2)
    records = baseline(copy, options.jobs)
    if failures := [record for record in records if record.problem]:
        for record in failures:
            print(f"The unmutated copy fails {record.claim}: {record.problem}")
        return 1
    findings = examine(copy, chosen, records, reasons, options.jobs)
    for finding in findings:
        if options.verbose or finding.is_notable:
            print(finding, end="\n\n")
    gone = sorted(set(reasons) - {mutant.id for mutant in every})
    for id in gone:
        print(f"STALE  {id}\n    {EQUIVALENTS} lists it, but there is no such mutant\n")
    print(f"{len(chosen)} of {len(every)} mutants, against {len(records)} claims")
    print(summary(findings))
    return 1 if gone else exit_status(findings)


def main():
    parser = command_line()
    options, started = parser.parse_args(), time.monotonic()
    if not all((options.root / package).is_dir() for package in PACKAGES):
        parser.error(f"{options.root} is not a checkout of roughcut")
    with tempfile.TemporaryDirectory(prefix="roughcut-mutation-") as folder:
        copy = Path(folder)
        for package in PACKAGES:
            no_caches = shutil.ignore_patterns("__pycache__")
            shutil.copytree(options.root / package, copy / package, ignore=no_caches)
        try:
            status = check(copy, options, parser)
        except WorkerError as error:
            print(f"The check could not finish: {error}")
            return 1
    progress(f"Took {time.monotonic() - started:.0f} s")
    return status


if __name__ == "__main__":
    sys.exit(main())
