"""A right rewrite of MINERR that keeps a flag in its count, as no guessed invariant does."""


def in_halves(reference, prediction):
    halves = 0
    for j in range(len(prediction) - 1):
        start, end = prediction[j], prediction[j + 1]
        best = 0
        for i in range(len(reference) - 1):
            best = max(best, min(end, reference[i + 1]) - max(start, reference[i]))
        halves += 2 * (end - start - best) - halves % 2 + (best == 1)
    return halves // 2
