"""The automatic prover. It only chooses facts: the kernel shows each, and the goal from them.

The solver is asked for values on which the goal fails. Facts that rule those values out are added,
and it is asked again. They come from the definitions of words (`quantifiers`), the library
(`premises`), algebra (`algebra`) and induction on sums (`sums`).
"""
