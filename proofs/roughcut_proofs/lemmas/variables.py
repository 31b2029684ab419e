"""The running variables of all proofs, and a shorthand for ranges."""

from roughcut_spec.vocabulary import all_of

from ..verifier.unknowns import integers

i, j, k, t, x, y = integers("i j k t x y")


def within(position: int, size: int) -> bool:
    return all_of(0 <= position, position < size)
