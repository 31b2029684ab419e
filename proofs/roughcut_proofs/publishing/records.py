"""Results as JSON, and the table that closes a run.

`prove --json` prints `format_version` (1), the versions of `roughcut` and of the `solver`, and a
list of `claims`.

- `id`, `statement`, `origin`, `source`: the claim; `origin` is `paper`, `slip`, `ours` or `user`.
  A statement is its author's words and its assumptions, or the formula of a cell
- `assumptions`: the conditions that it assumes, quoted from its text
- `verdict`, `expected`: the verdict that was reached, and the one expected
- `scope`: a `description`. A bounded claim has `regions`: an instance is covered if it is within
  all the limits of one region, such as `{"max_items": 4, "max_labels": 4}`. The limits are
  repeated beside it. A proof that does not rule out an error has `wherever_defined`
- `counterexample`: the value of each parameter, or `null`. A set is a list, and a fraction a
  string such as `"1/3"`
- `smallest`, `values`: whether it is smallest, and the values compared; otherwise `null`
- `witnesses`: an instance for each witness
- `lemmas`, `uses`: the names of all the lemmas and claims under the proof, and of those that it
  uses directly
- `automatic`: whether the automatic prover found the proof
- `repairs`: the ids of the false claims that this one repairs
- `by_definition`: whether it merely restates a definition
- `obstacle`: why a bounded claim is not proved, or `null`
- `file`, `tested`: for a claim on code, the file that was read and what was tried of its public
  function
- `problem`: what went wrong, or `null`

`properties --json` gives `measures`, `properties`, the `key` to their statements, and `cells`. A
cell has `measure`, `property`, `claim`, and the keys above except `id` and `expected`.
"""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from importlib.metadata import version
from typing import Any

from roughcut_spec import Partition, Row, Segment, Segmentation, Subset, row_of

from ..deciding import Result
from ..kernel.formulas import REAL
from ..kernel.terms import lift
from ..verifier.cases import Case
from ..verifier.claim import Origin, Verdict
from .explanation import assumptions, found_from, is_automatic, lemmas, summary, used

FORMAT_VERSION = 1

Record = dict[str, Any]


def record(result: Result) -> Record:
    claim, case = result.claim, result.counterexample
    return {
        "id": claim.id,
        "verdict": str(result.verdict),
        "scope": result.scope.to_dict(),
        "counterexample": case and _inputs(case),
        "smallest": result.is_smallest if case else None,
        "values": case and {shown.name: _data(shown.value) for shown in case.statement.shown},
        "expected": str(claim.expected),
        "origin": str(claim.origin),
        "source": claim.source or None,
        "statement": summary(result),
        "assumptions": assumptions(result),
        "by_definition": claim.by_definition,
        "repairs": list(claim.repairs),
        "obstacle": claim.obstacle or None,
        "lemmas": [lemma.name for lemma in lemmas(result)],
        "uses": used(result),
        "automatic": is_automatic(result),
        "witnesses": {name: _inputs(witness) for name, witness in result.witnesses.items()},
        "problem": result.problem or None,
        "file": claim.entry_point and claim.entry_point.file,
        "tested": result.tested or None,
    }


def document(**contents: object) -> str:
    versions = {
        "format_version": FORMAT_VERSION,
        "roughcut": version("roughcut"),
        "solver": f"z3 {version('z3-solver')}",
    }
    return json.dumps(versions | contents, indent=2)


def _inputs(case: Case) -> dict[str, Any]:
    return {name: _data(value) for name, value in case.values.items()}


def restored(template: Any, data: Any) -> Any:
    """The value that `data` records, given an unknown of the same shape."""
    match template:
        case Segmentation():
            return Segmentation(data)
        case Segment():
            return Segment(*data)
        case Partition():
            numbers = {member: n for n, members in enumerate(data) for member in members}
            return Partition(numbers[member] for member in range(template.universe))
        case Subset():
            return Subset.of(data, universe=template.universe)
        case Row():
            return row_of(restored(*pair) for pair in zip(template, data, strict=True))
    return Fraction(data) if lift(template).sort == REAL else data


def _data(value: Any) -> Any:
    match value:
        case Segmentation():
            return list(value.cuts)
        case Segment():
            return [value.start, value.end]
        case Partition():
            return [list(value.class_of(first)) for first in value.representatives]
        case Subset() | Row():
            return [_data(entry) for entry in value]
        case Fraction():
            return str(value)
    return value


def table(records: Sequence[Record]) -> Iterator[tuple[str, str]]:
    """The lines of the table of verdicts, each with its colour or with none."""
    width = max(len(each["id"]) for each in [*records, {"id": "claim"}])
    yield f"{'claim':<{width}}  origin  verdict  scope", ""
    for each in records:
        line = f"{each['id']:<{width}}  {each['origin']:<6}  {each['verdict']:<7}  "
        line += each["scope"]["description"] + "; true by definition" * _is_trivial(each)
        if each["verdict"] != each["expected"]:
            yield f"{line}  <- expected {each['expected']}", "red"
        else:
            yield line, {"proved": "green", "bounded": "yellow"}.get(each["verdict"], "")
    found = [each for each in records if each["automatic"] and each["origin"] == Origin.USER]
    yield from [("", "")] * bool(found)
    for each in found:
        yield f"{each['id']}: {found_from(each['uses'])}", ""
    if any(each["uses"] for each in found):
        yield "`roughcut explain FILE.py ID` says each of these facts in words.", ""
    tally = Counter(each["verdict"] for each in records)
    counts = ", ".join(f"{tally[verdict]} {verdict}" for verdict in Verdict if tally[verdict])
    surprises = sum(each["verdict"] != each["expected"] for each in records)
    yield "", ""
    for file in dict.fromkeys(each["file"] for each in records if each["file"]):
        yield f"The code was read from {file}", ""
    if surprises:
        yield f"{counts}: {surprises} not as expected", "red"
    else:
        yield f"{counts}: all as expected", ""


def _is_trivial(each: Record) -> bool:
    return bool(each["by_definition"] and each["verdict"] == Verdict.PROVED)
