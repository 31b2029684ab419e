"""The `roughcut` command: `main` for a program to call, and `run` for a shell."""

import atexit
import gc
import signal

try:  # Loading takes long enough to be interrupted, before the command itself can see to that.
    from roughcut.core.interruption import interruptible

    with interruptible():
        from .commands.main import main
except KeyboardInterrupt:
    raise SystemExit(130) from None

__all__ = ["main", "run"]


def run() -> None:
    """`main`, in a process that is ours alone."""
    # Once the program is ending, a Ctrl-C could only replace its exit status.
    atexit.register(signal.signal, signal.SIGINT, signal.SIG_IGN)
    # Searching what is loaded for garbage, as it grows and at the end, would be a fifth of a run.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    main()
