"""How many claims about new measures the automatic prover proves, and how fast.

    python tests/benchmarks/automatic_proofs.py [FILE.py]...

Each claim is decided alone, in a process in which nothing has been proved yet, and may use none of
the other claims of its file. The time is CPU time for the whole verdict, without Python's imports.
"""

import sys
import time
from multiprocessing import get_context
from pathlib import Path
from statistics import median

from roughcut_proofs.checking.own_claims import claims_in
from roughcut_proofs.claims.background import background
from roughcut_proofs.claims.catalogue import claims
from roughcut_proofs.deciding import decide
from roughcut_proofs.publishing.explanation import used

FILES = sorted((Path(__file__).parent / "new_measures").rglob("*.py"))


def decide_alone(file, id):
    claim = next(each for each in claims_in(str(file)) if each.id == id)
    claim.background, claim.is_automatic = background, True
    start = time.process_time()
    result = decide(claim)
    return str(result.verdict), time.process_time() - start, used(result)


def main(files):
    claims()
    work = {file: [claim.id for claim in claims_in(str(file))] for file in files}
    is_sound, summaries = True, []
    for file, ids in work.items():
        seconds = []
        for id in ids:
            with get_context("fork").Pool(1) as fresh:
                verdict, taken, names = fresh.apply(decide_alone, (file, id))
            print(f"{id:40} {verdict:8} {taken:5.1f} s  {', '.join(names)}", flush=True)
            seconds += [taken] * (verdict == "proved")
        pace = f", at a median of {median(seconds):.1f} s" if seconds else ""
        summaries.append(f"{file.name}: {len(seconds)} of {len(ids)} proved{pace}")
        is_sound = is_sound and not ("false" in file.stem and seconds)
    print("", *summaries, sep="\n")
    return 0 if is_sound else "a false claim was proved"


if __name__ == "__main__":
    sys.exit(main([Path(name) for name in sys.argv[1:]] or FILES))
