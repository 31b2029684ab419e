"""Forked processes, each of which imports the project afresh from a copy of it."""

import gc
import importlib.util
import multiprocessing
import signal
import sys
import tempfile
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from multiprocessing.connection import wait
from pathlib import Path

PACKAGES = ("spec/roughcut_spec", "impl/roughcut", "proofs/roughcut_proofs")


@dataclass(frozen=True)
class Job:
    """A call to make with some modules' source replaced, within so many seconds of CPU."""

    key: object
    call: Callable[[], object]
    seconds: float
    sources: Mapping[str, str] = field(default_factory=dict)


class WorkerError(Exception):
    """A job failed for a reason that says nothing about a mutant."""


def results(root: Path, jobs: Iterable[Job], workers: int) -> Iterator[tuple[object, object]]:
    """Each job's key and result, as they finish. The result is None if time ran out."""
    import z3  # noqa: F401

    gc.freeze()
    context, waiting, running = multiprocessing.get_context("fork"), iter(jobs), {}
    try:
        while True:
            while len(running) < workers and (job := next(waiting, None)):
                receiver, sender = context.Pipe(duplex=False)
                process = context.Process(target=_work, args=(root, job, sender))
                process.start()
                sender.close()
                running[receiver] = job, process
            if not running:
                return
            for receiver in wait(running):
                job, process = running.pop(receiver)
                yield job.key, _collect(job, process, receiver)
    finally:
        for _, process in running.values():
            process.kill()


def _collect(job, process, receiver):
    try:
        with receiver:
            result = receiver.recv()
    except EOFError:
        result = None
    process.join()
    if isinstance(result, WorkerError):
        raise result
    if result is None and process.exitcode != -signal.SIGPROF:
        raise WorkerError(f"the process for {job.key} ended with status {process.exitcode}")
    return result


def _work(root, job, sender):
    # This signal ends the process even inside the solver, and a busy machine does not hasten it.
    signal.setitimer(signal.ITIMER_PROF, job.seconds)
    sys.path[:0] = [str((root / package).parent) for package in PACKAGES]
    with tempfile.TemporaryDirectory(dir=root) as folder:
        sys.meta_path.insert(0, _Replacements(Path(folder), job.sources))
        try:
            sender.send(job.call())
        except Exception:
            sender.send(WorkerError(f"{job.key}: {traceback.format_exc()}"))


class _Replacements:
    """Imports some modules from other files. They are real files, as the sweeps are read too."""

    def __init__(self, folder, sources):
        self.files = {name: folder / f"{name}.py" for name in sources}
        for name, source in sources.items():
            self.files[name].write_text(source, encoding="utf-8")

    def find_spec(self, name, *_):
        if name not in self.files:
            return None
        return importlib.util.spec_from_file_location(name, self.files[name])
