"""Constraints as users write them, in a file or in Python."""

import random
import subprocess
import sys

import pytest

from roughcut.ambiguity.constraint_files import read_constraints
from roughcut.core.constraints import excludes, implies, same_label
from roughcut.core.errors import InputError
from roughcut.files.source import Source

TEXT = "# A comment.\n\nimplies 1:2 B-X 1:3 I-X\nexcludes 2:1 # 10:4 a=b:c\nsame 1:1 2:2 3:3\n"
CONSTRAINTS = (
    implies((0, 1), "B-X", (0, 2), "I-X"),
    excludes((1, 0), "#", (9, 3), "a=b:c"),
    same_label((0, 0), (1, 1), (2, 2)),
)


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def written(text, encoding="utf-8"):
        (tmp_path / "rules.txt").write_bytes(text.encode(encoding))
        return Source((tmp_path / "rules.txt").relative_to(tmp_path))

    return written


def test_a_file_counts_from_1_and_keeps_its_lines(source):
    found = read_constraints(source(TEXT))
    assert found == CONSTRAINTS
    assert [each.location for each in found] == ["rules.txt:3", "rules.txt:4", "rules.txt:5"]
    assert list(map(str, found)) == TEXT.splitlines()[2:]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (TEXT.replace("\n", "\r\n").rstrip(), "utf-8-sig"),
        (TEXT.replace(" ", "\t").replace("\n", "\t\t\n"), "utf-16"),
        (TEXT.replace(" ", "   ").replace("\n", "\n  "), "utf-8"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(source, text, encoding):
    assert read_constraints(source(text, encoding)) == CONSTRAINTS


def test_between_tabs_a_tag_may_hold_spaces(source):
    (found,) = read_constraints(source("implies\t1:1\tproper noun\t1:2\tverb"))
    assert found.tags == ("proper noun", "verb")


def test_a_file_without_constraints_is_noted(source):
    empty = source("# Nothing yet.\n")
    assert read_constraints(empty) == ()
    assert list(empty.warnings.found) == ["no-constraints"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1:1 N implies 1:2 V", "starts with implies, excludes or same"),
        ("implies 1:1 N 1:2", "takes an item, a tag, an item and a tag"),
        ("excludes 1:1 N 1:2 V # why", "takes an item, a tag, an item and a tag"),
        ("same 1:1", "two or more items"),
        ("same 0:1 1:1", "'0:1' is not an item.*counted from 1"),
        ("same 1:1 1.2", "'1.2' is not an item"),
        ("same 1:1 1:" + "9" * 5000, "is not an item"),
    ],
    ids=lambda text: text[:25],
)
def test_a_faulty_line_is_located_and_never_skipped(source, line, cause):
    faulty = source(f"same 1:1 1:2\n{line}\n")
    faulty.warnings.skip_damaged = True
    with pytest.raises(InputError, match=rf"^rules\.txt:2: .*{cause}"):
        read_constraints(faulty)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: implies((0, -1), "N", (0, 1), "V"), r"implies: item 1: \(0, -1\)"),
        (lambda: excludes((0, 0), "N", 3, "V"), "excludes: item 2: 3 is not"),
        (lambda: implies((0, 0), "N", (0, 1), {"V"}), "implies: tag 2 is of type set"),
        (lambda: same_label((0, 0), (0, True)), "same_label: item 2"),
        (lambda: same_label([(0, 0), (0, 1)]), "two or more items"),
    ],
)
def test_a_faulty_argument_is_named(make, message):
    with pytest.raises(InputError, match=message):
        make()


def test_fuzzed_files_are_read_or_refused_with_their_line(source):
    generator = random.Random(0)
    read, faults = [], []
    for _ in range(400):
        text = list(TEXT)
        for _ in range(generator.randrange(3)):
            text[generator.randrange(len(text))] = generator.choice([*"0:1 \t\n#é\0\x85", ""])
        try:
            read.append(read_constraints(source("".join(text))))
        except InputError as fault:
            faults.append(str(fault))
    assert len(set(read)) > 10
    assert {fault.startswith("rules.txt:") for fault in faults} == {True}


def test_the_solver_is_loaded_only_when_it_is_needed():
    code = "import sys, roughcut.ambiguity.constrained; sys.exit('z3' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
