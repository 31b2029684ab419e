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
    # What is loaded stays to the end. Searching it for garbage would be a fifth of a short run.
    gc.freeze()
    main()
