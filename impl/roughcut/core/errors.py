"""The error that roughcut raises for what a caller passes in."""


class InputError(ValueError):
    """An argument or a file that cannot be scored. The message says which, where and why."""


class NotUnderstoodError(InputError):
    """What may be sound, in a form that is not read. Skipping it would flatter a system."""
