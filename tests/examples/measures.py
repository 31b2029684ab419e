"""Four segmentation measures, each as a function of two lists of cut points."""

from nltk.metrics import segmentation

from roughcut.sweeps import minerr_sweep, minerrc_sweep

WINDOW = 2


def minerr(reference, prediction):
    return minerr_sweep(reference, prediction)


def minerrc(reference, prediction):
    return minerrc_sweep(reference, prediction)


def boundaries(cuts):
    """nltk's form: a 1 for each token that ends a segment."""
    ends = set(cuts)
    return "".join("1" if token + 1 in ends else "0" for token in range(cuts[-1]))


def pk(reference, prediction):
    return segmentation.pk(boundaries(reference), boundaries(prediction), k=WINDOW)


def windowdiff(reference, prediction):
    return segmentation.windowdiff(boundaries(reference), boundaries(prediction), k=WINDOW)
