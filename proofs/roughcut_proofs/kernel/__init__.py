"""The trusted core: formulas, their translation for the solver, and the rules that make theorems.

A fault here could prove a falsehood. A fault in a lemma or a tactic can only fail to prove a truth.
"""
