"""What counts as an input, and so is never written over."""

import pytest

from roughcut import InputError
from roughcut.files.writing import protecting_inputs, write_atomically


def test_a_new_file_is_no_input_for_having_the_inode_of_a_deleted_one(tmp_path):
    scratch, output = tmp_path / "scratch", tmp_path / "output"
    scratch.write_text("read")
    output.hardlink_to(scratch)  # The sure way to share an inode; a file system may reuse one.
    with protecting_inputs():
        scratch.read_text()
        with pytest.raises(InputError, match="this is an input"):
            write_atomically(output, "written")
        scratch.unlink()
        write_atomically(output, "written")
    assert output.read_text() == "written"
