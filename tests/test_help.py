"""Each command's help starts with an example, and says what each option is for."""

import shlex

import click
import pytest
from click.testing import CliRunner

from roughcut_proofs.cli import main


@pytest.mark.parametrize("name", sorted(main.commands))
def test_help_starts_with_an_example_that_the_command_takes(name):
    command = main.commands[name]
    _usage, example, *_ = CliRunner().invoke(main, [name, "--help"]).output.split("\n\n")
    assert example.startswith(f"  Example: roughcut {name}")
    command.make_context(name, shlex.split(example)[3:])  # Raises on bad usage, and runs nothing.


@pytest.mark.parametrize("name", sorted(main.commands))
def test_each_option_is_explained_in_a_sentence(name):
    options = [each for each in main.commands[name].params if isinstance(each, click.Option)]
    assert [each.opts for each in options if len((each.help or "").split()) < 4] == []


def test_the_list_of_commands_starts_with_an_example_and_cuts_no_summary_short():
    printed = CliRunner().invoke(main, ["--help"]).output
    assert printed.split("\n\n")[1].startswith("  Example: roughcut ")
    assert "..." not in printed.partition("Commands:")[2]
