"""From a function's source to the conditions under which it is right. This package is trusted.

`lowering` rewrites Python in the eight statements of `core`, and `execution` runs those.
"""
