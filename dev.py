"""Set up a virtual environment in .venv if need be, and run one of the project's tasks in it.

python3 dev.py proofs [PYTEST OPTIONS]   decide every claim (`pytest proofs`)
python3 dev.py tests [PYTEST OPTIONS]    run the tests, and the examples in the docs
python3 dev.py training [PYTEST OPTIONS] the same for training, with torch, in .venv/training
python3 dev.py lint                      ruff, mypy and import-linter
python3 dev.py docs [--check]            write the errata, or check that they are fresh
python3 dev.py site                      build the docs as a site with search, in build/site
python3 dev.py recheck                   have cvc5 confirm the proofs
python3 dev.py install                   try the wheel, and a git URL, in clean environments
python3 dev.py mutate [OPTIONS]          see which faults the proofs notice
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = "Scripts" if os.name == "nt" else "bin"

TASKS = {
    "proofs": [["pytest", "proofs", "-n", "auto"]],
    "tests": [["pytest"]],
    "training": [["pytest", "tests/training", "impl/roughcut/training", "docs/guides/training.md"]],
    "lint": [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"]],
    "docs": [["python", "docs/generate.py"]],
    "site": [
        ["python", "docs/generate.py", "--check"],
        ["sphinx-build", "--quiet", "--fail-on-warning", "--fresh-env", "docs", "build/site"],
        ["pytest", "--quiet", "tests/release/site_search.py"],
    ],
    "recheck": [["python", "tests/release/second_opinion.py"]],
    "install": [["python", "tests/release/install.py"]],
    "mutate": [["python", "tests/mutation/run.py"]],
}
EXTRAS = dict.fromkeys(["tests", "lint", "recheck", "site"], "dev")
EXTRAS |= {"training": "train-tests"}


def call(*command: "str | Path") -> None:
    if status := subprocess.call(command, cwd=ROOT):
        sys.exit(status)


def set_up(environment: Path, extra: str) -> None:
    """Install the checkout, unless it is already installed from the same pyproject.toml."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamps = [environment / f"installed-{name}" for name in (extra, "dev")]
    if any(stamp.is_file() and stamp.read_text() == wanted for stamp in stamps):
        return
    print(f"Installing roughcut[{extra}] into {environment}", file=sys.stderr)
    call(sys.executable, "-m", "venv", environment)
    python = environment / PROGRAMS / "python"
    call(python, "-m", "pip", "install", "--quiet", "--editable", f".[{extra}]")
    stamps[0].write_text(wanted)


def main(arguments: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python meets first.
        print("roughcut needs Python 3.11 or later", file=sys.stderr)
        return 2
    if not arguments or arguments[0] not in TASKS:
        print(__doc__, file=sys.stderr)
        return 2
    task, *options = arguments
    # Apart, so that the other tasks go on showing that they need no torch.
    environment = ENVIRONMENT / "training" if task == "training" else ENVIRONMENT
    set_up(environment, EXTRAS.get(task, "proofs"))
    for program, *fixed in TASKS[task]:
        call(environment / PROGRAMS / program, *fixed, *options)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
