"""Ctrl-C, or a request to terminate, stops the work and is never taken for an answer."""

import _thread
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

GLANCE = 0.05
"""Seconds between looks for Ctrl-C while waiting, since not every wait is woken by it."""

TERMINATIONS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class _Listener:
    """A handler that remembers a signal, and raises it as Ctrl-C until it gets through."""

    heard, is_over = 0, False

    def __call__(self, number: int, _: object) -> None:
        if not self.heard:
            self.heard = number
            _thread.start_new_thread(self._insist, ())  # Unlike `threading`, this takes no lock.
        is_cleaning_up = isinstance(sys.exception(), KeyboardInterrupt)
        if not is_cleaning_up and not self.is_over:
            raise KeyboardInterrupt

    def _insist(self) -> None:
        time.sleep(GLANCE)
        while not self.is_over:
            _thread.interrupt_main(signal.Signals(self.heard))
            time.sleep(GLANCE)


def _listener() -> _Listener | None:
    handlers = map(signal.getsignal, (signal.SIGINT, *TERMINATIONS))
    return next((each for each in handlers if isinstance(each, _Listener)), None)


@contextmanager
def interruptible(*others: int) -> Iterator[None]:
    """After Ctrl-C, the block soon ends, and always with KeyboardInterrupt.

    Python raises that only once, wherever it happens to be: `__del__` would drop it, and ctypes
    would turn it into an ordinary error. A handler that the calling program set is left in place.
    The `others` signals clean up in the same way, and then exit with the status that a shell gives.
    """
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    outer, report = _listener(), sys.unraisablehook
    listener = outer or _Listener()
    usual = {signal.SIGINT: signal.default_int_handler} | dict.fromkeys(others, signal.SIG_DFL)
    taken = {number: each for number, each in usual.items() if signal.getsignal(number) is each}
    try:
        sys.unraisablehook = lambda lost: None if listener.heard else report(lost)
        for number in taken:
            signal.signal(number, listener)
        yield
    finally:
        listener.is_over = not outer
        if listener.heard and not outer:
            _let_go(sys.exception())
        sys.unraisablehook = report
        for number, handler in taken.items():
            signal.signal(number, handler)
        if listener.heard in others:
            raise SystemExit(128 + listener.heard) from None
        if listener.heard:
            raise KeyboardInterrupt from None


def _let_go(error: BaseException | None) -> None:
    """Free the half-built objects that tracebacks hold, while their `__del__` may fail quietly."""
    while error:
        traceback.clear_frames(error.__traceback__)
        error = error.__context__


def z3_check(solver: Any, *assumptions: Any) -> Any:
    """`solver.check()`. Left to itself, Z3 would swallow Ctrl-C and answer `unknown`."""
    solver.set(ctrl_c=False)
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN and not _listener():
        return solver.check(*assumptions)
    outcome: list[Any] = []
    running = threading.Lock()  # A plain lock, which an interruption cannot leave half taken.
    running.acquire()

    def check() -> None:
        try:
            outcome.append(solver.check(*assumptions))
        except Exception as error:
            outcome.append(error)
        running.release()

    try:
        _thread.start_new_thread(check, ())
        while not outcome:
            running.acquire(timeout=GLANCE)
    finally:
        deadline = time.monotonic() + 1
        while not outcome and time.monotonic() < deadline:
            solver.ctx.interrupt()  # Again and again: Z3 forgets it if it has not yet begun.
            running.acquire(timeout=GLANCE)
    if isinstance(outcome[0], Exception):
        raise outcome[0]
    return outcome[0]
