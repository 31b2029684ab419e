"""The claims about the spec, the kernel that proves them, and the `roughcut` command.

The command is the public interface. Nothing is imported here, so that scoring loads no solver.
"""
