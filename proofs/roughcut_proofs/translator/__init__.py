"""The one reader of Python: it runs source on symbolic values, and so turns it into formulas.

It is trusted. Whatever it cannot model exactly, it refuses, or makes a condition to be proved.
"""
