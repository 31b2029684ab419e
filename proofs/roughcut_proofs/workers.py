"""Worker processes, and sharing work among them with the answers in the order of the work.

Each worker is a fresh interpreter, on every system. Unlike those of `multiprocessing`, it does not
run the caller's script again, and unlike loky's, it does not outlive a parent that is killed. It
has a session of its own, so that only the parent sees Ctrl-C.
"""

import gc
import os
import pickle
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any, BinaryIO, NamedTuple, Self, TypeVar

from roughcut import InputError
from roughcut.core.interruption import GLANCE

T = TypeVar("T")
U = TypeVar("U")

_SERVE = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import _serve; _serve()"
_PATH = list(sys.path)  # Before loading a user's file puts its folder first.
_KILL_GROUP_AT_END_OF_INPUT = ["/bin/sh", "-c", 'read _; kill -s KILL -- "-$0" 2> /dev/null']
_to_parent: BinaryIO


class LostWorkerError(Exception):
    """A worker ended without answering: it crashed, or the system killed it."""


class Ended(NamedTuple):
    """A worker's last message."""

    status: int


class Worker:
    """A process that puts `(worker, message)` into `inbox` for each thing that it has to say.

    That is what a call returns, or the `InputError` or `MemoryError` that it raises, and whatever
    it passes to `tell`. All are pickled. What the worker prints goes to standard error.
    """

    def __init__(self, inbox: "SimpleQueue[tuple[Worker, Any]]") -> None:
        self._process: Any = subprocess.Popen(
            [sys.executable, "-c", _SERVE, *dict.fromkeys([*_PATH, *sys.path])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        # Its input ends when we close it or are killed. Then the worker goes, even if it is inside
        # a solver, and so does every process that it has started.
        self._guard = os.name == "posix" and subprocess.Popen(
            [*_KILL_GROUP_AT_END_OF_INPUT, str(self._process.pid)],
            stdin=subprocess.PIPE,
            start_new_session=True,
        )
        Thread(target=self._listen, args=(inbox,), daemon=True).start()

    def call(self, function: Callable[..., object], *arguments: object) -> None:
        with suppress(OSError):  # It has ended, and the inbox will say so.
            _send((function, arguments), self._process.stdin)

    def _listen(self, inbox: "SimpleQueue[tuple[Worker, Any]]") -> None:
        with self._process.stdout as messages:
            try:
                while True:
                    inbox.put((self, pickle.load(messages)))
            except (EOFError, pickle.UnpicklingError):
                inbox.put((self, Ended(self._process.wait())))
            except Exception as error:  # A message that cannot be rebuilt here.
                inbox.put((self, error))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._guard:
            self._guard.communicate()
        self._process.kill()
        self._process.wait()
        with suppress(OSError):  # It may hold part of a request.
            self._process.stdin.close()


def tell(message: object) -> None:
    """In a worker, send the parent a message in the middle of a call."""
    sys.stderr.flush()
    _send(message, _to_parent)


def _send(message: object, pipe: BinaryIO) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _serve() -> None:
    global _to_parent
    requests, _to_parent = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    del sys.argv[1:]
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(100_000)  # Formulas are never freed, so looking through them often is wasted.
    while requests.peek():
        function, arguments = pickle.load(requests)
        try:
            tell(function(*arguments))
        except (InputError, MemoryError) as error:
            tell(error)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def in_parallel(
    function: Callable[[T], U], work: Sequence[T], *, jobs: int | None = None, description: str
) -> list[U]:
    """`[function(item) for item in work]`, in `jobs` workers or one for each core."""
    count = min(jobs or cores(), len(work))
    inbox: SimpleQueue[tuple[Worker, Any]] = SimpleQueue()
    in_hand: dict[Worker, int] = {}
    answers: dict[int, U] = {}

    def hand_out(worker: Worker) -> None:
        """Its own share, and then the ends of the others: neighbours rest on the same lemmas."""
        if own := shares[worker]:
            in_hand[worker] = own.popleft()
        elif longest := max(shares.values(), key=len):
            in_hand[worker] = longest.pop()
        else:
            return
        worker.call(function, work[in_hand[worker]])

    with ExitStack() as cleanup:
        workers = [cleanup.enter_context(Worker(inbox)) for _ in range(count)]
        shares = {worker: deque[int]() for worker in workers}
        for position in range(len(work)):
            shares[workers[position * count // len(work)]].append(position)
        for worker in workers:
            hand_out(worker)
        for _ in tracked(work, description):
            worker, answer = _next(inbox)
            if isinstance(answer, Ended):
                item = f"{work[in_hand[worker]]!r:.80}"
                raise LostWorkerError(f"a worker ended with status {answer.status} on {item}")
            if isinstance(answer, Exception):
                raise answer
            answers[in_hand[worker]] = answer
            hand_out(worker)
    return [answers[position] for position in range(len(work))]


def _next(inbox: SimpleQueue[T]) -> T:
    while True:
        with suppress(Empty):
            return inbox.get(timeout=GLANCE)


def tracked(work: Sequence[T], description: str) -> Iterable[T]:
    """Show progress on standard error, if that is a terminal."""
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    return track(
        work, description, console=console, transient=True, disable=not console.is_terminal
    )
