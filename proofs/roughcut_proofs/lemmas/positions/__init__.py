"""A prover for two versions of a measure, which reads both as functions of the position.

A row that rises has a rank: how many of its entries are at most some number. Most searches and
counts over cuts have a closed form in ranks (`stretches`, `folds`), and a filtered or sorted
list is one more such row (`lists`). The sums that remain are compared by sweeping through the
sentence (`sweeps`), and their parts are the invariants of loops with pointers (`loops`).
Sample inputs suggest each step, and the kernel checks it.
"""
