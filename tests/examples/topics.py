"""nltk's WindowDiff as it is, with a precondition and a property for an audit."""

from nltk.metrics import segmentation

WINDOW = 2


def windowdiff(reference, prediction):
    return segmentation.windowdiff(reference, prediction, k=WINDOW)


def fits_a_window(reference, prediction):
    return len(reference) >= WINDOW


def mirrored(measure, reference, prediction):
    """Reading from the right changes nothing."""
    return measure(reference, prediction) == measure(reference[::-1], prediction[::-1])
