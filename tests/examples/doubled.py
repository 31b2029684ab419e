"""A right rewrite of MINERR that counts in half tokens, which no guessed invariant does."""


def in_halves(reference, prediction):
    halves = 0
    for j in range(len(prediction) - 1):
        start, end = prediction[j], prediction[j + 1]
        best = 0
        for i in range(len(reference) - 1):
            best = max(best, min(end, reference[i + 1]) - max(start, reference[i]))
        halves += 2 * (end - start - best)
    return halves // 2
