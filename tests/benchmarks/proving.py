"""Time `roughcut prove` on two cores, beside release 0.1.0, on the claims of that release.

Linux only. It needs a clone with its history, and fails if a verdict or a scope has shrunk.
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
RELEASE = "4d032bd"
ROUNDS = int(sys.argv[1]) if sys.argv[1:] else 2


def roughcut(tree, cache, *arguments):
    """Seconds on the clock, CPU seconds with those of the workers, and the output."""
    path = os.pathsep.join(str(tree / folder) for folder in ("spec", "impl", "proofs"))
    settings = {"PYTHONPATH": path, "PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, "-c", "from roughcut_proofs.cli import run; run()", *arguments]
    start, cpu = time.perf_counter(), cpu_of_children()
    output = subprocess.check_output(command, env=os.environ | settings, text=True)
    return time.perf_counter() - start, cpu_of_children() - cpu, output


def cpu_of_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def shows_as_much(now, then):
    if (then["verdict"], now["verdict"]) == ("bounded", "proved"):
        return True
    limits = {name: limit for name, limit in then["scope"].items() if name.startswith("max_")}
    is_as_wide = all(now["scope"].get(name, 0) >= limit for name, limit in limits.items())
    return is_as_wide and (now["verdict"], now["smallest"]) == (then["verdict"], then["smallest"])


def main():
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    runs = {"release": [], "now": []}
    with tempfile.TemporaryDirectory() as release, tempfile.TemporaryDirectory() as cache:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "x"], input=archive, cwd=release, check=True)
        for tree in Path(release), ROOT:  # An installed package is compiled already.
            roughcut(tree, cache, "prove", "alpha-range")
        for _ in range(ROUNDS):
            runs["release"].append(roughcut(Path(release), cache, "prove", "--json"))
            earlier = json.loads(runs["release"][-1][2])["claims"]
            ids = [each["id"] for each in earlier]
            runs["now"].append(roughcut(ROOT, cache, "prove", "--json", *ids))
            pairs = zip(json.loads(runs["now"][-1][2])["claims"], earlier, strict=True)
            if weaker := [now["id"] for now, then in pairs if not shows_as_much(now, then)]:
                sys.exit(f"less is shown than in the release: {', '.join(weaker)}")
    (old_wall, old_cpu, _), (wall, cpu, _) = (min(each) for each in runs.values())
    print(f"{len(ids)} claims{'clock':>11}{'CPU':>9}")
    print(f"release    {old_wall:8.1f} s{old_cpu:7.1f} s")
    print(f"now        {wall:8.1f} s{cpu:7.1f} s")
    print(f"ratio      {old_wall / wall:8.1f}  {old_cpu / cpu:7.1f}")


if __name__ == "__main__":
    main()
