"""Certify every proved claim, and require the re-check to confirm enough of them."""

import json
import subprocess
import sys
import tempfile

from roughcut_proofs.claims.catalogue import claims
from roughcut_proofs.verifier.claim import Verdict

IN_FULL = "lemma-1", "precision-bound", "impl-minerr"
LEAST_SHARE = 0.95
ROUGHCUT = sys.executable, "-c", "from roughcut_proofs.cli import main; main()"


def main():
    ids = [claim.id for claim in claims().values() if claim.expected is Verdict.PROVED]
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([*ROUGHCUT, "certify", folder, *ids], check=True)
        command = [*ROUGHCUT, "recheck", folder, "--json"]
        report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)
    if report["failures"]:
        sys.exit("\n".join(report["failures"]))
    outcomes = {claim["id"]: (claim["outcome"], claim["formulas"]) for claim in report["claims"]}
    left = [id for id in ids if outcomes[id] != ("confirmed", "same")]
    print(f"{len(ids) - len(left)} of {len(ids)} proved claims are confirmed; not: {left}")
    print(f"cvc5's share of their obligations: {report['by_verdict']['proved']}")
    if set(left) & set(IN_FULL) or len(ids) - len(left) < LEAST_SHARE * len(ids):
        sys.exit("too little is confirmed")


if __name__ == "__main__":
    main()
