"""nltk's WindowDiff as it is, with a precondition and a property for an audit."""

from nltk.metrics import segmentation

WINDOW = 2


def windowdiff(reference, prediction):
    return segmentation.windowdiff(reference, prediction, k=WINDOW)


def fits(reference, prediction):
    """Long enough for a window, and short enough for a model."""
    return WINDOW <= len(reference) < 512


def mirrored(measure, reference, prediction):
    """Reading from the right changes nothing."""
    return measure(reference, prediction) == measure(reference[::-1], prediction[::-1])
