"""Definitions by exhaustive search, on plain values only.

No claim speaks of these. The scorer's algorithms are tested against them.
"""
