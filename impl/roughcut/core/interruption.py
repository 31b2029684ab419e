"""Ctrl-C stops the work, and is never taken for an answer."""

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


class _Listener:
    """A handler that remembers Ctrl-C, and raises it again until it gets through."""

    was_pressed, is_over = False, False

    def __call__(self, *_: object) -> None:
        if not self.was_pressed:
            self.was_pressed = True
            _thread.start_new_thread(self._insist, ())  # Unlike `threading`, this takes no lock.
        is_cleaning_up = isinstance(sys.exception(), KeyboardInterrupt)
        if not is_cleaning_up and not self.is_over:
            raise KeyboardInterrupt

    def _insist(self) -> None:
        time.sleep(GLANCE)
        while not self.is_over:
            _thread.interrupt_main()
            time.sleep(GLANCE)


@contextmanager
def interruptible() -> Iterator[None]:
    """After Ctrl-C, the block soon ends, and always with KeyboardInterrupt.

    Python raises that only once, wherever it happens to be: `__del__` would drop it, and ctypes
    would turn it into an ordinary error. A handler that the calling program set is left in place.
    """
    is_main = threading.current_thread() is threading.main_thread()
    handler, report = signal.getsignal(signal.SIGINT), sys.unraisablehook
    is_outermost = is_main and handler is signal.default_int_handler
    listener = handler if is_main and isinstance(handler, _Listener) else _Listener()
    try:
        if is_outermost:
            sys.unraisablehook = lambda lost: None if listener.was_pressed else report(lost)
            signal.signal(signal.SIGINT, listener)
        yield
    finally:
        if is_outermost:
            listener.is_over = True
            if listener.was_pressed:
                _let_go(sys.exception())
            sys.unraisablehook = report
            signal.signal(signal.SIGINT, handler)
        if listener.was_pressed:
            raise KeyboardInterrupt from None


def _let_go(error: BaseException | None) -> None:
    """Free the half-built objects that tracebacks hold, while their `__del__` may fail quietly."""
    while error:
        traceback.clear_frames(error.__traceback__)
        error = error.__context__


def z3_check(solver: Any, *assumptions: Any) -> Any:
    """`solver.check()`. Left to itself, Z3 would swallow Ctrl-C and answer `unknown`."""
    solver.set(ctrl_c=False)
    if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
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
