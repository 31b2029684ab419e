"""A proof is rechecked under the reading of its loops that it was made under."""

from forging import rechecked, roughcut

FROM_THE_END = """
from roughcut_proofs.testing import assume, claim


@claim("from-the-end", expected="proved")
def from_the_end(reference, index: int):
    assume(index == -1)
    return reference[index] == reference.length
"""

COUNTS = """
def by_loop(reference, prediction):
    at = count = 0
    while at < len(prediction):
        at, count = at + 1, count + 2
    return count


def by_formula(reference, prediction):
    return 2 * len(prediction)
"""


def outcomes(folder, *arguments):
    made = roughcut("certify", folder, *arguments, "--jobs", 1)
    assert made.exit_code == 0, made.output
    status, report = rechecked(folder, *arguments, "--jobs", 1)
    return status, [(each["outcome"], each["formulas"]) for each in report["claims"]]


def test_a_claim_whose_index_counts_from_the_end(tmp_path):
    (file := tmp_path / "from_the_end.py").write_text(FROM_THE_END)
    assert outcomes(tmp_path / "bundle", file) == (0, [("confirmed", "same")])


def test_a_loop_that_was_verified(tmp_path):
    (file := tmp_path / "counts.py").write_text(COUNTS)
    arguments = f"{file}:by_loop", "--against", f"{file}:by_formula"
    assert outcomes(tmp_path / "bundle", *arguments) == (0, [("confirmed", "same")])
