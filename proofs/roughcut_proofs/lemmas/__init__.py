"""Reusable lemmas, each proved by the kernel for all sizes when it is first used.

A lemma's statement is its assumptions and the step that it returns.
"""
