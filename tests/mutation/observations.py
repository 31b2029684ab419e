"""The inputs on which a definition is compared with its mutant, and what is observed of it.

An observation takes the definition, and then parameters annotated as those of a claim are.
"""

import inspect
from fractions import Fraction

from roughcut_proofs.lemmas.variables import within
from roughcut_proofs.verifier.inputs import (
    AnyIntegers,
    Attributes,
    LabelNumbers,
    PredictedLabelNumbers,
    PredictedLabels,
    ReferenceLabels,
    SecondSentence,
    Tolerance,
    Window,
)
from roughcut_proofs.verifier.statements import assume
from roughcut_spec import (
    Partition,
    Segment,
    Segmentation,
    Subset,
    can_add_cut,
    f_beta_reward,
    row_of,
    token_labels,
)
from roughcut_spec.runs import Run
from roughcut_spec.vocabulary import sequences

# Where a type alone does not say what a parameter ranges over.
BY_NAME = {
    "attributes": Attributes,
    "back": SecondSentence,
    "cuts": AnyIntegers,
    "k": Window,
    "labels": ReferenceLabels,
    "predicted_labels": PredictedLabels,
    "tolerance": Tolerance,
}


def observation_of(function):
    """A special observation, or else the function's value on whatever its signature allows."""
    if function.__qualname__ in SPECIAL:
        return SPECIAL[function.__qualname__]

    def value(definition, **arguments):
        return definition(**arguments)

    known = {**BY_NAME, "self": function.__globals__.get(function.__qualname__.split(".")[0])}
    parameters = [
        parameter.replace(annotation=known.get(name, parameter.annotation))
        for name, parameter in inspect.signature(function, eval_str=True).parameters.items()
    ]
    first = inspect.Parameter("definition", inspect.Parameter.POSITIONAL_ONLY)
    value.__signature__ = inspect.Signature([first, *parameters])
    return value


def class_of(definition, classes: Partition, x: int):
    assume(within(x, classes.universe))
    return definition(classes, x)


def median(definition, reference: Segmentation):
    return definition(Run(reference.cuts))


def coarsenings(definition, reference: Segmentation, prediction: Segmentation):
    assume(reference.size <= prediction.size)
    return row_of(definition(prediction, reference.size))


def is_matching(definition, reference: Segmentation, prediction: Segmentation):
    pairings = sequences(prediction.size, reference.size + 1)
    return pairings.map(lambda partners: definition(reference, partners))


def matching_weight(definition, reference: Segmentation, prediction: Segmentation):
    pairings = sequences(prediction.size, reference.size + 1)
    return pairings.map(lambda partners: definition(reference, prediction, partners))


def evaluate(definition, reference: Subset, prediction: Subset, beta: Fraction):
    return row_of(vars(definition(reference, prediction, reward=f_beta_reward(beta))).values())


def majority_label(definition, reference: Segmentation, labels: ReferenceLabels, span: Segment):
    return definition(token_labels(reference, labels), span)


def with_cut(definition, cut: Segmentation, position: int):
    assume(can_add_cut(cut, position))
    return definition(cut, position)


def first_fault(sweep, cuts: AnyIntegers):
    return sweep(list(cuts))


def two_segmentations(sweep, reference: Segmentation, prediction: Segmentation):
    return sweep(list(reference.cuts), list(prediction.cuts))


def window_sweep(sweep, reference: Segmentation, prediction: Segmentation, k: Window):
    return row_of(sweep(list(reference.cuts), list(prediction.cuts), k))


def boundary_sweep(sweep, reference: Segmentation, prediction: Segmentation, tolerance: Tolerance):
    return sweep(list(reference.cuts), list(prediction.cuts), tolerance)


def mislabelled_sweep(
    sweep,
    reference: Segmentation,
    prediction: Segmentation,
    labels: LabelNumbers,
    predicted_labels: PredictedLabelNumbers,
):
    return sweep(*map(list, (reference.cuts, prediction.cuts, labels, predicted_labels)))


def majority_sweep(sweep, reference: Segmentation, prediction: Segmentation, labels: LabelNumbers):
    """The result and the winners; the scratch space is nobody's concern."""
    kinds, seen = max(labels) + 1, []
    # Enumeration always numbers the first label 0, and the sweep could depend on that.
    for shift in range(kinds):
        renamed, winners = [(label + shift) % kinds for label in labels], [0] * prediction.size
        cuts = list(reference.cuts), list(prediction.cuts)
        seen.append((sweep(*cuts, renamed, [7] * kinds, [-1] * kinds, winners), winners))
    return seen


SPECIAL = {
    "Partition.class_of": class_of,
    "Run.median": median,
    "coarsenings": coarsenings,
    "is_matching": is_matching,
    "matching_weight": matching_weight,
    "evaluate": evaluate,
    "majority_label": majority_label,
    "with_cut": with_cut,
    "first_fault": first_fault,
    "minerr_sweep": two_segmentations,
    "minerrc_sweep": two_segmentations,
    "mislabelled_sweep": mislabelled_sweep,
    "majority_sweep": majority_sweep,
    "window_sweep": window_sweep,
    "boundary_sweep": boundary_sweep,
    "segment_sweep": two_segmentations,
}
