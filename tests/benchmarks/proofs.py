"""Time `pytest proofs` on one core and on two, beside a run that only collects the claims."""

import subprocess
import sys
import time
from pathlib import Path

RUNS = {"collecting only": ["--collect-only"], "one core": [], "two cores": ["-n", "2"]}


def main():
    for name, options in RUNS.items():
        start = time.perf_counter()
        command = [sys.executable, "-m", "pytest", "proofs", "-q", *options]
        subprocess.run(command, cwd=Path(__file__).parents[2], check=True, capture_output=True)
        print(f"{name:16}{time.perf_counter() - start:6.1f} s")


if __name__ == "__main__":
    main()
