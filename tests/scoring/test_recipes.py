"""The recipes of the documentation, taken from their pages and run as they stand."""

import json
import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

from dask.distributed import Client

import roughcut

DOCS = Path(__file__).parents[2] / "docs" / "guides"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def test_a_new_format_and_a_new_metric_are_each_a_module_and_a_line(tmp_path):
    package = shutil.copytree(Path(roughcut.__file__).parent, tmp_path / "roughcut")
    for module in blocks("developing.md", "python"):
        (package / re.match(r"# impl/roughcut/(\S+)", module)[1]).write_text(module, "utf-8")
    for change in blocks("developing.md", "diff"):
        name, before, added = change.splitlines()
        registry = package / name.partition("impl/roughcut/")[2]
        text = registry.read_text("utf-8")
        assert text.count(f"\n{before[1:]}\n") == 1
        registry.write_text(text.replace(before[1:], f"{before[1:]}\n{added[1:]}"), "utf-8")
    for name, text in zip(("gold", "guess"), blocks("developing.md", "text"), strict=True):
        (tmp_path / f"{name}.inline").write_text(text, "utf-8")

    code = (
        "import json, roughcut;"
        "report = roughcut.score('gold.inline', 'guess.inline', bootstrap=5);"
        "print(json.dumps((report + roughcut.Report.from_dict(report.to_dict())).to_dict()))"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    twice = json.loads(done.stdout)
    assert "|format:inline|" in twice["signature"]
    assert [twice["layers"]["spans"][name] for name in ("tp", "fp", "fn")] == [2, 2, 2]
    assert twice["segmentation"]["minerr"] == 2
    assert twice["whole_passages"] == {"right": 2, "total": 4, "share": 0.5}


def test_dask_gives_the_report_of_a_single_run():
    chance, tags = random.Random(0), ["O", "O", "O", "B-x", "I-x", "B-y"]
    lengths = [chance.randint(1, 9) for _ in range(400)]
    reference, prediction = ([chance.choices(tags, k=n) for n in lengths] for _ in range(2))
    reference[:100] = prediction[:100] = [["O"] * length for length in lengths[:100]]
    (recipe,) = (each for each in blocks("scoring.md", "python") if "dask" in each)
    names = {"reference": reference, "prediction": prediction}
    with Client(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as client:
        exec(recipe, names)
        assert len(client.nthreads()) == 2
    assert (
        names["report"].to_dict() == roughcut.score(reference, prediction, scheme="iob2").to_dict()
    )
