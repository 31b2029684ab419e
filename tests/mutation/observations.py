"""The inputs on which a definition is compared with its mutant, and what is observed of it.

An observation takes the definition, and then parameters annotated as those of a claim are.
"""

import inspect
from fractions import Fraction
from typing import Annotated

from roughcut_proofs.claims.implementation.rough_sets import as_row
from roughcut_proofs.claims.implementation.spans import (
    GOLDS,
    GUESSES,
    Marks,
    OfGolds,
    OfGuesses,
    Switch,
    are_tags,
    numbered,
    spans_of,
)
from roughcut_proofs.claims.spans import ends_rise
from roughcut_proofs.lemmas.variables import within
from roughcut_proofs.verifier.inputs import (
    AllowedChoices,
    AnyIntegers,
    Attributes,
    Bonuses,
    Integers,
    LabelNumbers,
    Numbers,
    PredictedLabelNumbers,
    PredictedLabels,
    ReferenceLabels,
    SecondSentence,
    Tolerance,
    Window,
)
from roughcut_proofs.verifier.sizes import ITEMS, TOKENS
from roughcut_proofs.verifier.statements import assume
from roughcut_spec import (
    Answers,
    InformationSystem,
    Partition,
    Point,
    Row,
    Segment,
    Segmentation,
    Span,
    Subset,
    Tagging,
    answered,
    can_add_cut,
    can_move_cut,
    f_beta_reward,
    listed,
    row_of,
    token_labels,
)
from roughcut_spec.ordered import ordered_step
from roughcut_spec.runs import Run
from roughcut_spec.vocabulary import Collection, all_of, exists, for_all, indices, sequences

Types = Annotated[Row[int], Integers(each=TOKENS, samples=(0, 1, 2))]
GoldEnds = Annotated[Row[int], Integers(each=GOLDS, samples=(1, 2, 3))]
GuessedEnds = Annotated[Row[int], Integers(each=GUESSES, samples=(1, 2, 3))]
Choice = Annotated[Row[int], Integers(each=ITEMS, samples=(0, 1))]
Rule = Annotated[int, Numbers("a rule for one edge of a span", 0, 1, 2)]

# Where a type alone does not say what a parameter ranges over.
BY_NAME = {
    "attributes": Attributes,
    "back": SecondSentence,
    "cuts": AnyIntegers,
    "k": Window,
    "labels": ReferenceLabels,
    "predicted_labels": PredictedLabels,
    "row": AnyIntegers,
    "tolerance": Tolerance,
}


def observation_of(function):
    """A special observation, or else the function's value on whatever its signature allows."""
    if function.__qualname__ in SPECIAL:
        return SPECIAL[function.__qualname__]

    def value(definition, **arguments):
        return definition(**arguments)

    owner = function.__globals__.get(function.__qualname__.split(".")[0])
    known = {**BY_NAME, "self": owner} | ({"other": owner} if inspect.isclass(owner) else {})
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


def relates(definition, classes: Partition, x: int, y: int):
    assume(all_of(within(x, classes.universe), within(y, classes.universe)))
    return definition(classes, x, y)


def indiscernible(definition, system: InformationSystem, attributes: Attributes, x: int, y: int):
    assume(all_of(within(x, system.size), within(y, system.size)))
    return definition(system, attributes, x, y)


def subset_of(definition, target: Subset):
    return definition(list(target), universe=target.universe)


def subset_where(definition, target: Subset):
    return definition(target.universe, target.has)


def has(definition, target: Subset):
    return Row(target.universe, lambda x: definition(target, x))


def iterated(definition, target: Subset):
    return list(definition(target))


def share(definition, part: int, whole: int):
    return definition(part, whole)


def two_points(definition, p: Fraction, r: Fraction, q: Fraction, s: Fraction):
    return definition(Point(p, r), Point(q, s))


def chosen(prediction, choice):
    assume(for_all(choice, lambda label: within(label, prediction[0].universe)))
    return choice


def resolves(definition, prediction: Answers, choice: Choice):
    return definition(prediction, chosen(prediction, choice))


def resolutions(definition, prediction: Answers):
    return row_of(definition(prediction))


def of_a_choice(definition, reference: Answers, prediction: Answers, choice: Choice):
    assume(all_of(answered(reference) > 0, answered(prediction) > 0))
    return definition(reference, prediction, chosen(prediction, choice))


def performance_space(definition, reference: Answers, prediction: Answers, allowed: AllowedChoices):
    assume(all_of(answered(reference) > 0, answered(prediction) > 0))
    choices = sequences(prediction.size, prediction[0].universe)

    def is_allowed(choice):
        return exists(indices(choices.size).where(allowed.has), lambda n: choices[n] == choice)

    spaces = (definition(reference, prediction, **how) for how in ({}, {"dependency": is_allowed}))
    return row_of(map(row_of, spaces))


def f_beta_worth(definition, reference: Subset, prediction: Subset, beta: Fraction):
    return definition(beta)(reference, prediction)


def bonus_worth(definition, reference: Subset, prediction: Subset, bonuses: Bonuses):
    return definition(bonuses)(reference, prediction)


def constructed(definition, reference: Segmentation):
    blank = object.__new__(Segmentation)
    definition(blank, reference.cuts)
    return blank.cuts


def token_labels_of(definition, reference: Segmentation, labels: ReferenceLabels):
    return definition(reference, labels)


def labellings(
    definition, reference: Segmentation, prediction: Segmentation, labels: ReferenceLabels
):
    return definition(prediction, labels)


def all_distinct(definition, row: AnyIntegers):
    return definition(row)


def without_more_predicted(definition, reference: Segmentation, prediction: Segmentation):
    assume(prediction.size <= reference.size)
    return definition(reference, prediction)


def equally_many(definition, reference: Segmentation, prediction: Segmentation):
    assume(prediction.size == reference.size)
    return definition(reference, prediction)


def matchings(definition, reference: Segmentation, prediction: Segmentation):
    return row_of(definition(reference, prediction))


def basic_association(definition, reference: Segmentation, prediction: Segmentation):
    assume(prediction.size == reference.size)
    return definition(reference.segments, prediction.segments)


def cheapest_pairing(definition, reference: Segmentation, prediction: Segmentation):
    assume(prediction.size <= reference.size)
    return definition(reference.segments, prediction.segments)


def pairing_cost(definition, reference: Segmentation, prediction: Segmentation):
    pairings = sequences(prediction.size, reference.size)
    return pairings.map(lambda each: definition(reference.segments, prediction.segments, each))


def selections(definition, reference: Segmentation, prediction: Segmentation):
    return row_of(definition(prediction.size - 1, reference.size - 1))


def best_fit(definition, reference: Segmentation, guess: Segment):
    return definition(reference.segments, guess)


def two_runs(definition, reference: Segmentation, prediction: Segmentation):
    return definition(Run(reference.cuts), Run(prediction.cuts))


def relaxed_cost(definition, reference: Segmentation, prediction: Segmentation, k: Window):
    return definition(Run(reference.cuts), Run(prediction.cuts), k)


def recurse_on_runs(definition, reference: Segmentation, prediction: Segmentation):
    return definition(ordered_step, Run(reference.cuts), Run(prediction.cuts))


def segment_of_run(definition, reference: Segmentation):
    return Row(reference.size, lambda index: definition(Run(reference.cuts), index))


def part_of_run(definition, reference: Segmentation, index: int):
    assume(within(index, reference.size))
    return definition(Run(reference.cuts), index).cuts


def with_cut_moved(definition, cut: Segmentation, position: int, step: int):
    assume(can_move_cut(cut, position, step))
    return definition(cut, position, step)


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


def votes(definition, reference: Segmentation, labels: ReferenceLabels, span: Segment):
    return labels.map(lambda label: definition(token_labels(reference, labels), span, label))


def normalise_labels(
    definition, reference: Segmentation, prediction: Segmentation, labels: ReferenceLabels
):
    return definition(token_labels(reference, labels), prediction)


def cuts_in_window(definition, reference: Segmentation, start: int, k: Window):
    assume(within(start, reference.length - k))
    return definition(reference, start, k)


def with_cut(definition, cut: Segmentation, position: int):
    assume(can_add_cut(cut, position))
    return definition(cut, position)


def of_a_run(definition, reference: Segmentation):
    return definition(Run(reference.cuts))


def two_spans(definition, one: Segment, other: Segment, label: Switch, other_label: Switch):
    return definition(Span(one, label), Span(other, other_label))


def tagging(types, marks):
    assume(are_tags(types, marks))
    return Tagging(types, marks)


def of_each_token(definition, types: Types, marks: Marks):
    tags = tagging(types, marks)
    return Row(types.size, lambda token: definition(tags, token))


def has_type_of(definition, types: Types, marks: Marks, neighbour: int):
    tags = tagging(types, marks)
    return Row(types.size, lambda token: definition(tags, token, neighbour))


def is_well_formed(definition, types: Types, marks: Marks, opening: Rule, closing: Rule):
    tags = tagging(types, marks)
    return Row(types.size, lambda token: definition(tags, token, opening, closing))


def decoded(definition, types: Types, marks: Marks, opening: Rule, closing: Rule):
    return listed(definition(tagging(types, marks), opening, closing))


def members(definition, target: Subset):
    return definition(Collection(target.universe, lambda x: x, target.has))


def on_two_lists_of_spans(observe):
    """Gives `observe` each side's starts, ends and labels."""

    def observation(
        definition,
        starts: OfGolds,
        ends: GoldEnds,
        labels: OfGolds,
        predicted_starts: OfGuesses,
        predicted_ends: GuessedEnds,
        predicted_labels: OfGuesses,
    ):
        guesses = predicted_starts, predicted_ends, predicted_labels
        return observe(definition, (starts, ends, labels), guesses)

    return observation


@on_two_lists_of_spans
def exact_matches(definition, golds, guesses):
    return definition(spans_of(*golds), spans_of(*guesses))


def decode_sweep(
    sweep, types: Types, marks: Marks, opening: Rule, closing: Rule, is_strict: Switch
):
    written = [[-1] * types.size for _ in ("starts", "ends", "repairs")]
    given = list(numbered(types, marks)), [at for at, kind in enumerate(types) if kind]
    return sweep(*given, opening, closing, is_strict, *written), written


@on_two_lists_of_spans
def match_sweep(sweep, golds, guesses):
    assume(all_of(ends_rise(spans_of(*golds)), ends_rise(spans_of(*guesses))))
    partners = [7] * golds[0].size
    return sweep(*map(list, (*golds, *guesses)), partners), partners


def approximation_sweep(sweep, classes: Partition, target: Subset):
    met, left, *written = ([0] * classes.universe for _ in ("met", "left", "lower", "upper"))
    return sweep(list(classes.class_numbers), list(as_row(target)), met, left, *written), written


def extremes_sweep(sweep, reference: Subset, lower: Subset, upper: Subset):
    assume(lower <= upper)
    return sweep(*(list(as_row(each)) for each in (reference, lower, upper)))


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
    "share": share,
    "Partition.class_of": class_of,
    **dict.fromkeys(["Run.size", "Run.is_empty", "Run.segments", "Run.median"], of_a_run),
    **dict.fromkeys(["Run.before", "Run.after", "Run.merging"], part_of_run),
    "Run.__getitem__": segment_of_run,
    "recurse_on_runs": recurse_on_runs,
    **dict.fromkeys(["ordered_cost", "unconstrained_cost"], two_runs),
    "relaxed_cost": relaxed_cost,
    "Partition.relates": relates,
    "indiscernible": indiscernible,
    "Subset.of": subset_of,
    "Subset.where": subset_where,
    "Subset.has": has,
    "Subset.__iter__": iterated,
    **dict.fromkeys(["Point.__eq__", "Point.__ne__"], two_points),
    "resolves": resolves,
    "resolutions": resolutions,
    **dict.fromkeys(["correct_choices", "performance"], of_a_choice),
    "potential_performance_space": performance_space,
    "f_beta_reward": f_beta_worth,
    "bonus_reward": bonus_worth,
    "Segmentation.__init__": constructed,
    "token_labels": token_labels_of,
    "labellings": labellings,
    "all_distinct": all_distinct,
    "minerrc_closed": without_more_predicted,
    "total_shift": equally_many,
    "matchings": matchings,
    "basic_association": basic_association,
    "cheapest_pairing": cheapest_pairing,
    "pairing_cost": pairing_cost,
    "selections": selections,
    "best_fit": best_fit,
    "with_cut_moved": with_cut_moved,
    "coarsenings": coarsenings,
    "is_matching": is_matching,
    "matching_weight": matching_weight,
    "evaluate": evaluate,
    "majority_label": majority_label,
    "votes": votes,
    "normalise_labels": normalise_labels,
    "cuts_in_window": cuts_in_window,
    "with_cut": with_cut,
    **dict.fromkeys(["Span.__eq__", "Span.__ne__"], two_spans),
    **{
        f"Tagging.{name}": of_each_token
        for name in ("begins", "ends", "goes_on", "start_of", "span_to", "is_last")
    },
    "Tagging.has_type_of": has_type_of,
    "Tagging.is_well_formed": is_well_formed,
    "decoded": decoded,
    "listed": members,
    "exact_matches": exact_matches,
    "decode_sweep": decode_sweep,
    "match_sweep": match_sweep,
    "approximation_sweep": approximation_sweep,
    "extremes_sweep": extremes_sweep,
    "first_fault": first_fault,
    "minerr_sweep": two_segmentations,
    "minerrc_sweep": two_segmentations,
    "mislabelled_sweep": mislabelled_sweep,
    "majority_sweep": majority_sweep,
    "window_sweep": window_sweep,
    "boundary_sweep": boundary_sweep,
    "segment_sweep": two_segmentations,
}
