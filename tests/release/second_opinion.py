"""Certify every proved claim, and require cvc5 to confirm enough of the obligations."""

import sys
import tempfile
from pathlib import Path

from roughcut_proofs.claims.catalogue import claims
from roughcut_proofs.publishing.certificates.certifying import certify
from roughcut_proofs.publishing.certificates.rechecking import recheck
from roughcut_proofs.verifier.claim import Verdict
from roughcut_proofs.verifier.deciding import decide

IN_FULL = "lemma-1", "precision-bound", "impl-minerr"
LEAST_SHARE = 0.95


def main():
    results = [decide(claim) for claim in claims().values() if claim.expected is Verdict.PROVED]
    if open_ids := [result.claim.id for result in results if not result.is_expected]:
        sys.exit(f"not proved: {', '.join(open_ids)}")
    with tempfile.TemporaryDirectory() as folder:
        certify(results, Path(folder))
        outcome = recheck(Path(folder), claims(), seconds=10)
    print("\n".join(outcome.lines()))
    report = outcome.to_dict()
    by_id, proved = (
        {claim["id"]: claim for claim in report["claims"]},
        report["by_verdict"]["proved"],
    )
    short = [id for id in IN_FULL if by_id[id]["confirmed"] < by_id[id]["obligations"]]
    if outcome.failures or short or proved["confirmed"] < LEAST_SHARE * proved["obligations"]:
        sys.exit(f"cvc5 confirms too little: {proved}; not in full: {short}")


if __name__ == "__main__":
    main()
