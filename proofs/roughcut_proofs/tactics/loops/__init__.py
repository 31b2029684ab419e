"""Finding the invariants of a function's loops, and why the loops end. None of it is trusted.

Runs on small inputs (`traces`) suggest candidates (`guessing`) in the terms that a definition
brings (`hints`). The solver keeps those that hold together (`search`), and the kernel proves them.
"""
