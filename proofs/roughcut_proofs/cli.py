"""A public path to the `roughcut` command."""

try:  # Loading takes long enough to be interrupted, before the command itself can see to that.
    from roughcut.core.interruption import interruptible

    with interruptible():
        from .commands.main import main
except KeyboardInterrupt:
    raise SystemExit(130) from None

__all__ = ["main"]
