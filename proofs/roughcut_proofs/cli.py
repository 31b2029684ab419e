"""A public path to the `roughcut` command."""

import atexit
import signal

# Once the program is ending, a Ctrl-C could only replace its exit status.
atexit.register(signal.signal, signal.SIGINT, signal.SIG_IGN)

try:  # Loading takes long enough to be interrupted, before the command itself can see to that.
    from roughcut.core.interruption import interruptible

    with interruptible():
        from .commands.main import main
except KeyboardInterrupt:
    raise SystemExit(130) from None

__all__ = ["main"]
