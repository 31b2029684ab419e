"""A public path to the `roughcut` command."""

import atexit
import gc
import signal

# Once the program is ending, a Ctrl-C could only replace its exit status.
atexit.register(signal.signal, signal.SIGINT, signal.SIG_IGN)

try:  # Loading takes long enough to be interrupted, before the command itself can see to that.
    from roughcut.core.interruption import interruptible

    with interruptible():
        from .commands.main import main
except KeyboardInterrupt:
    raise SystemExit(130) from None

# What is loaded stays to the end. Searching it for garbage would be a fifth of a short run.
gc.freeze()

__all__ = ["main"]
