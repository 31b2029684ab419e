"""Install roughcut from a wheel and from a git URL, each outside the checkout, and use it there.

It needs a package index, so it is a step of CI and not a test. The git URL gives the last commit.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def run(*command, cwd, status=0):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    if done.returncode != status:
        sys.exit(f"{command} ended with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done


def use(requirement, folder):
    shutil.copytree(ROOT / "tests" / "examples", folder)
    programs = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
    run(sys.executable, "-m", "venv", "env", cwd=folder)
    run(programs / "python", "-m", "pip", "install", "--no-compile", requirement, cwd=folder)

    def roughcut(*arguments, status=0):
        return run(programs / "roughcut", *arguments, cwd=folder, status=status)

    proved = json.loads(roughcut("prove", "lemma-1", "impl-minerr", "--json").stdout)
    assert [claim["verdict"] for claim in proved["claims"]] == ["proved", "proved"]
    check = "check", "rewrite.py:my_minerr", "--against", "minerrc", "--json"
    assert json.loads(roughcut(*check, status=1).stdout)["verdict"] == "refuted"
    signature = roughcut("cite", "lemma-1").stdout.splitlines()[-1]
    assert "is the digest of lemma-1" in roughcut("lookup", signature).stdout
    assert json.loads(roughcut("score", "arguments.conll", "--json").stdout)["tokens"] == 28
    roughcut("report", "minerr-symmetric", "-o", "page.html")
    assert "minerr-symmetric" in (folder / "page.html").read_text(encoding="utf-8")
    assert '".[recheck]"' in roughcut("recheck", "certificates-1", status=2).stderr


def main():
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT, cwd=scratch)
        (wheel,) = scratch.glob("*.whl")
        for source, requirement in {"wheel": wheel, "git": f"git+{ROOT.as_uri()}"}.items():
            use(requirement, scratch / source)
            print(f"installed from {source}: prove, check, cite, score and report work")


if __name__ == "__main__":
    main()
