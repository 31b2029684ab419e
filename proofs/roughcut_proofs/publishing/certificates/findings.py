"""What a re-check found, as JSON and in words.

`recheck --json` gives `format_version` (1), `bundle_format_version`, `passed` (nothing failed or
changed), what it `shows`, `checksum`, `failures`, the `changed` claims, the `unconfirmed` files,
`by_verdict` and `claims`. Each claim has:

- `id`, `verdict`, `scope`: as the bundle records them
- `outcome`: `confirmed`, `unconfirmed`, `changed` or `failed`
- `obligations`, `confirmed`: how many it has, and to how many cvc5 gave the recorded answer
- `formulas`: `same` as the installed text's, `reworded` (the same statement in another form),
  `asked anew` (cvc5 answered the installed text's questions, where the bundle has others),
  `different`, or `null` if they were not compared
- `installed`: whether its digest is the `same` as the installed claim's, is `changed`, or the
  claim is `absent`
- `replayed`: whether its counterexample was run on the installed text
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from textwrap import fill

from ..citing.editions import code_fingerprint, versions_with
from ..explanation import WIDTH
from .bundles import CHECKER, has_derivations
from .checker import Json

FORMAT_VERSION = 1
SHOWS = (
    "A claim is confirmed when every step of its derivation was repeated, and cvc5 gave the "
    "recorded answer to every obligation. Still trusted: cvc5, the checker, and that roughcut "
    "turns a claim's text into the right formulas."
)
REWORDED = {
    True: "its conditions for raising no error are not today's",
    False: "cvc5 also answered today's questions",
}
"""What follows when a statement's formulas have changed their form, by whether it is proved."""
CHANGED = (
    "The steps of a changed claim were repeated without a fault, but they are about the bundle's "
    "own formula. Whether that means the same as today's was not decided, so this neither confirms "
    "nor refutes the installed claim. Certify it again, or recheck with the text and the roughcut "
    "that wrote the bundle."
)
OF_0_2_0 = (
    " Expect this of a bundle from before 0.3.0 that is about code: loops and a few definitions "
    "now give other formulas for the same text."
)
FORMAT_1_SHOWS = (
    "This bundle is of format 1, which holds no derivations. The re-check shows only that cvc5 "
    "gives the recorded answer to each confirmed file. It does not show that the files say what "
    "the claims say, that none is missing, or that they join into a proof: it would pass with "
    "another claim's files. To show that, make a new bundle with `roughcut certify`."
)


@dataclass
class ClaimCheck:
    installed: str  # By its digest: same, changed or absent.
    formulas: str | None = None  # As in the JSON.
    difference: str = ""
    is_replayed: bool = False  # Its counterexample, on plain values.
    failure: str = ""


@dataclass
class Recheck:
    manifest: Json = field(default_factory=lambda: {"claims": [], "files": {}, "checksum": None})
    answers: dict[str, bool | str] = field(default_factory=dict)  # Confirmed, or what is wrong.
    checks: list[ClaimCheck] = field(default_factory=list)
    has_our_checker: bool = False
    damage: str = ""  # To the manifest, so that nothing else could be checked.

    @property
    def failures(self) -> list[str]:
        of_files = [answer for answer in self.answers.values() if isinstance(answer, str)]
        of_claims = [f"{entry['id']}: {c.failure}" for entry, c in self._claims() if c.failure]
        return [self.damage] if self.damage else of_files + of_claims

    @property
    def changed(self) -> list[str]:
        """The claims whose certificates are whole, and are about other formulas than today's."""
        return [entry["id"] for entry, c in self._claims() if self._outcome(entry, c) == "changed"]

    @property
    def unconfirmed(self) -> list[str]:
        return [name for name, answer in self.answers.items() if answer is False]

    @property
    def confirms_anything(self) -> bool:
        if has_derivations(self.manifest):
            return any(self._outcome(*claim) == "confirmed" for claim in self._claims())
        return True in self.answers.values()

    def _claims(self) -> Iterator[tuple[Json, ClaimCheck]]:
        return zip(self.manifest["claims"], self.checks, strict=True)

    def _outcome(self, entry: Json, check: ClaimCheck) -> str:
        answers = {self.answers[name] for name in entry["obligations"]}
        if check.failure or answers - {True, False}:
            return "failed"
        if check.formulas == "different":
            return "changed"
        is_whole = has_derivations(self.manifest) and False not in answers
        return "confirmed" if is_whole else "unconfirmed"

    def _tally(self, entries: Iterable[Json]) -> dict[str, int]:
        names = {name for entry in entries for name in entry["obligations"]}
        return {"obligations": len(names), "confirmed": sum(self.answers[n] is True for n in names)}

    def _by_verdict(self) -> dict[str, dict[str, int]]:
        entries = self.manifest["claims"]
        return {
            verdict: self._tally(entry for entry in entries if entry["verdict"] == verdict)
            for verdict in dict.fromkeys(entry["verdict"] for entry in entries)
        }

    def to_dict(self) -> Json:
        claims = [
            {
                "id": entry["id"],
                "verdict": entry["verdict"],
                "scope": entry["scope"],
                "outcome": self._outcome(entry, check),
                **self._tally([entry]),
                "installed": check.installed,
                "formulas": check.formulas,
                "replayed": check.is_replayed,
            }
            for entry, check in self._claims()
        ]
        return {
            "format_version": FORMAT_VERSION,
            "bundle_format_version": self.manifest.get("format_version"),
            "passed": not self.failures and not self.changed,
            "shows": None if self.damage else self._shows(),
            "checksum": self.manifest["checksum"],
            "failures": self.failures,
            "changed": self.changed,
            "unconfirmed": self.unconfirmed,
            "by_verdict": self._by_verdict(),
            "claims": claims,
        }

    def _shows(self) -> str:
        return SHOWS if has_derivations(self.manifest) else FORMAT_1_SHOWS

    def lines(self) -> Iterator[str]:
        yield from [f"FAILED: {failure}" for failure in self.failures] or [self._headline()]
        if self.damage:
            return
        yield f"\nBundle {self.manifest['checksum']}"
        code = f", code {self.manifest['code']}" if "code" in self.manifest else ""
        if self.manifest.get("code") != code_fingerprint():
            yield ascii(f"  written by roughcut {self.manifest.get('roughcut')}{code}")[1:-1]
        for verdict, count in self._by_verdict().items():
            share = f"{count['confirmed']:,} of {count['obligations']:,}"
            yield f"  {verdict} claims: cvc5 confirms {share} obligations"
        if self.unconfirmed:
            yield "\nUnconfirmed, since cvc5 gave no answer in time (see --timeout):"
            for entry in self.manifest["claims"]:
                if left := [name for name in entry["obligations"] if self.answers[name] is False]:
                    yield f"  {entry['id']}: {', '.join(left)}"
        yield from self._formulas() if has_derivations(self.manifest) else self._digests()
        replayed = sum(check.is_replayed for check in self.checks)
        yield f"Counterexamples also replayed on the installed text, on plain values: {replayed}"
        if has_derivations(self.manifest) and not self.has_our_checker:
            yield f"\nThe bundle's {CHECKER} is missing or is not this roughcut's. It was not run."
        yield "\n" + fill(self._shows(), WIDTH)

    def _headline(self) -> str:
        if self.changed:
            return (
                f"CHANGED: the bundle is undamaged, but for {len(self.changed)} of "
                f"{len(self.checks)} claims its formulas are not the installed text's"
            )
        if not self.confirms_anything:
            return "INCONCLUSIVE: nothing is contradicted, but no claim is confirmed"
        if not has_derivations(self.manifest):
            return "PASSED: no file is altered or contradicted, but format 1 confirms no claim"
        confirmed = [c for entry, c in self._claims() if self._outcome(entry, c) == "confirmed"]
        word = "PASSED" if len(confirmed) == len(self.checks) else "PASSED IN PART"
        alone = sum(check.formulas is None for check in confirmed)
        caveat = f", {alone} of them compared with no installed text" * bool(alone)
        if partly := sum(_is_partly_compared(*claim) for claim in self._claims()):
            caveat += f", {partly} of them compared only wherever the text has a value"
        return f"{word}: {len(confirmed)} of {len(self.checks)} claims are confirmed{caveat}"

    def _formulas(self) -> Iterator[str]:
        same = sum(check.formulas == "same" for check in self.checks)
        yield f"\nClaims whose formulas are the installed text's: {same} of {len(self.checks)}"
        for entry, check in self._claims():
            if check.installed == "absent":
                yield f"  {entry['id']}: not installed, so its formulas were compared with nothing"
            elif check.formulas == "reworded":
                rest = REWORDED[entry["verdict"] == "proved"]
                yield f"  {entry['id']}: the same statement; {rest}"
            elif check.formulas == "asked anew":
                yield f"  {entry['id']}: other questions than today's, which cvc5 also answered"
            elif check.formulas != "same":
                yield f"  {entry['id']}: {check.difference or 'not compared'}"
        if self.changed:
            yield "\n" + fill(CHANGED + OF_0_2_0 * ("code" not in self.manifest), WIDTH) + "\n"

    def _digests(self) -> Iterator[str]:
        yield "\nThe digests that the manifest records, which nothing ties to the files:"
        for entry, check in self._claims():
            wording = {
                "same": "that of the installed claim",
                "changed": "not that of the installed claim",
                "absent": "not installed, so compared with nothing",
            }
            earlier = versions_with(entry["id"], entry["digest"])
            known = f", but the one that it had in roughcut {', '.join(earlier)}"
            is_earlier = check.installed == "changed" and bool(earlier)
            yield f"  {entry['id']}: {wording[check.installed]}" + known * is_earlier


def _is_partly_compared(entry: Json, check: ClaimCheck) -> bool:
    is_total = entry["verdict"] == "proved" and not entry["scope"].get("wherever_defined")
    return is_total and check.formulas == "reworded"
