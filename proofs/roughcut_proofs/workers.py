"""Sharing work among processes, with the answers in the order of the work.

Each worker is a fresh interpreter, on every system. Unlike those of `multiprocessing`, it does not
run the caller's script again. It has a session of its own, so that only the parent sees Ctrl-C.
"""

import ctypes
import gc
import os
import pickle
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, TypeVar

from roughcut import InputError
from roughcut.core.interruption import GLANCE

T = TypeVar("T")
U = TypeVar("U")

_SERVE = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import _serve; _serve()"
_PATH = list(sys.path)  # Before loading a user's file puts its folder first.
_SET_PARENT_DEATH_SIGNAL = 1  # PR_SET_PDEATHSIG in prctl(2).


class LostWorkerError(Exception):
    """A worker ended without answering: it crashed, or the system killed it."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def in_parallel(
    function: Callable[[T], U], work: Sequence[T], *, jobs: int | None = None, description: str
) -> list[U]:
    """`[function(item) for item in work]`, in `jobs` workers or one for each core.

    The function, the items and the answers are pickled. An `InputError` or a `MemoryError` is
    raised again here.
    """
    count = min(jobs or cores(), len(work))
    shares = [deque[tuple[int, T]]() for _ in range(count)]
    for position, item in enumerate(work):
        shares[position * count // len(work)].append((position, item))
    replies: SimpleQueue[tuple[int, Any]] = SimpleQueue()
    answers: dict[int, U] = {}
    with ExitStack() as cleanup:
        for share in shares:
            worker = _Worker(function)
            cleanup.callback(worker.stop)
            Thread(target=worker.feed, args=(_taken(share, shares), replies), daemon=True).start()
        for _ in tracked(work, description):
            position, answer = _next(replies)
            if isinstance(answer, Exception):
                raise answer
            answers[position] = answer
    return [answers[position] for position in range(len(work))]


def _taken(own: deque[T], shares: list[deque[T]]) -> Iterator[T]:
    """A worker's own share, and then the ends of the others: neighbours rest on the same lemmas."""
    while any(shares):
        with suppress(IndexError):  # Another worker took the last one.
            yield own.popleft() if own else max(shares, key=len).pop()


def _next(replies: SimpleQueue[T]) -> T:
    while True:
        with suppress(Empty):
            return replies.get(timeout=GLANCE)


def tracked(work: Sequence[T], description: str) -> Iterable[T]:
    """Show progress on standard error, if that is a terminal."""
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    return track(
        work, description, console=console, transient=True, disable=not console.is_terminal
    )


def end_with_parent(wait_for_its_end: Callable[[], object]) -> None:
    """In a worker: leave Ctrl-C to the parent, and never outlive it, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "linux":  # This also reaches code that lets no thread run, such as cvc5.
        ctypes.CDLL(None).prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)

    def watch() -> None:
        try:
            wait_for_its_end()
        finally:
            os._exit(1)

    Thread(target=watch, daemon=True).start()


class _Worker:
    def __init__(self, function: Callable[[Any], Any]) -> None:
        self.function = function
        self.process: Any = subprocess.Popen(
            [sys.executable, "-c", _SERVE, *dict.fromkeys([*_PATH, *sys.path])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )

    def feed(self, pending: Iterator[tuple[int, Any]], replies: SimpleQueue[Any]) -> None:
        for position, item in pending:
            try:
                replies.put((position, self._answer(item)))
            except Exception as error:
                replies.put((position, error))
                return

    def _answer(self, item: Any) -> Any:
        try:
            pickle.dump(pickle.dumps((self.function, item)), self.process.stdin)
            self.process.stdin.flush()
            return pickle.load(self.process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            status = self.process.wait()
            raise LostWorkerError(f"a worker ended with status {status} on {item!r:.80}") from None

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
        with suppress(OSError):  # It may hold part of a request.
            self.process.stdin.close()


def _serve() -> None:
    # What the work prints goes to standard error, so that it cannot be taken for an answer.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    received: SimpleQueue[bytes] = SimpleQueue()  # Still pickled, since unpickling imports.

    def receive() -> None:
        while True:
            received.put(pickle.load(requests))

    end_with_parent(receive)
    gc.set_threshold(100_000)  # Formulas are never freed, so looking through them often is wasted.
    while True:
        function, item = pickle.loads(received.get())
        try:
            answer = function(item)
        except (InputError, MemoryError) as error:
            answer = error
        pickle.dump(answer, replies)
        replies.flush()
