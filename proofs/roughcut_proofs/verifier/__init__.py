"""Trusted: from a claim's text, or a function's source, to a formula, a verdict and a scope.

It takes theorems from the kernel alone, and nothing on trust from whatever searched for them.
"""
