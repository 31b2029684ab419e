"""A program that follows a release's user docs keeps working."""

import ast
import inspect
import json
import linecache
import shlex
import sys
from pkgutil import resolve_name
from types import ModuleType

import click
import pytest
from recordings import CORRECTIONS, RELEASES, assert_kept, differences, each_of, invoke

from roughcut_proofs.cli import main

each_release = pytest.mark.parametrize("release", RELEASES)


def broken_calls(function, parameters):
    """Each way to call `function(parameters)`, as the docs give it, that would now fail."""
    shown = ast.parse(f"def shown({parameters}): pass").body[0].args
    positional = [each.arg for each in (*shown.posonlyargs, *shown.args)]
    keywords = dict(zip((each.arg for each in shown.kwonlyargs), shown.kw_defaults, strict=True))
    needed = [name for name, default in keywords.items() if default is None]
    signature = inspect.signature(function)
    instance = ["self"] * ("self" in signature.parameters)
    for arguments, named in [
        (positional[: len(positional) - len(shown.defaults)], needed),
        (positional, keywords),
        (positional[: len(shown.posonlyargs)], [*positional[len(shown.posonlyargs) :], *keywords]),
    ]:
        try:
            signature.bind(*instance, *arguments, **dict.fromkeys(named))
        except TypeError as error:
            yield str(error)


@each_release
def test_names_and_their_parameters(release):
    def departures():
        for name, parameters in RELEASES[release]["names"].items():
            try:
                found = resolve_name(name)
            except (ImportError, AttributeError):
                yield name, "is missing"
            else:
                broken = broken_calls(found, parameters) if parameters else ()
                yield from ((name, cause) for cause in broken)

    assert_kept("names", departures())


@each_of("programs")
@pytest.mark.usefixtures("among_its_files")
def test_a_page_s_python_runs(release, case, recorded, monkeypatch):
    # A claim is read from its source, which must be found as if it stood in a file.
    source, module = "".join(recorded), ModuleType("documented")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    monkeypatch.setitem(linecache.cache, case, (len(source), None, source.splitlines(True), case))
    raised = []
    for statement in ast.parse(source).body:
        try:
            exec(compile(ast.Module([statement], []), case, "exec"), vars(module))
        except Exception as error:
            raised.append((ast.unparse(statement), repr(error)))
    assert_kept(case, raised)


@each_of("flags")
def test_flags(release, case, recorded):
    command = main.get_command(click.Context(main), case)
    flags = {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)}
    assert_kept(case, [(flag, "is missing") for flag in set(recorded) - flags - {"--help"}])


@each_release
@pytest.mark.usefixtures("among_its_files")
def test_command_lines_are_accepted(release):
    for line in RELEASES[release]["commands"]:
        name, *arguments = shlex.split(line)
        main.get_command(click.Context(main), name).make_context(name, arguments)


@each_of("reports")
@pytest.mark.usefixtures("among_its_files")
def test_a_report_has_the_keys_that_it_had(release, case, recorded):
    run = invoke(f"{case} --json")
    now = json.loads(run.stdout) if run.stdout else {}
    changes = differences(recorded, now)
    assert_kept(case, [each for each in changes if each[1].endswith("is missing")])


@each_release
def test_claim_ids(release):
    # Ids are looked up before any claim is decided, so only the last should be complained of.
    ids = " ".join(RELEASES[release]["claims"])
    alone, after_ids = (invoke(f"prove {each} no-such-claim") for each in ("", ids))
    assert (after_ids.exit_code, after_ids.stderr) == (2, alone.stderr)


def test_each_correction_has_a_reason():
    assert all(each.keys() == {"case", "path", "reason"} and each["reason"] for each in CORRECTIONS)


@pytest.mark.parametrize(
    ("parameters", "now", "is_broken"),
    [
        ("a, b=1", lambda a, b=1, c=2, *, d=3: 0, False),
        ("*, a=1", lambda **options: 0, False),
        ("a, b=1", lambda a, *, b=1: 0, True),
        ("a, b=1", lambda x, b=1: 0, True),
        ("a, b=1", lambda a, b: 0, True),
    ],
)
def test_what_breaks_a_call(parameters, now, is_broken):
    assert any(broken_calls(now, parameters)) == is_broken
