"""The automatic prover on measures in plain Python: ratios, sets, dicts and reordered sums."""

from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest
from click.testing import CliRunner

from roughcut_proofs.checking.own_claims import claims_in
from roughcut_proofs.claims.background import background
from roughcut_proofs.cli import main
from roughcut_proofs.deciding import decide
from roughcut_proofs.kernel.theorems import NotProvedError
from roughcut_proofs.tactics import strategy
from roughcut_proofs.tactics.automatic import prover
from roughcut_proofs.testing import claim
from roughcut_proofs.verifier.proving import prove
from roughcut_spec import minerr
from roughcut_spec.vocabulary import quotient, total

FOLDER = Path(__file__).parents[1] / "benchmarks" / "new_measures"
TRUE = claims_in(str(FOLDER / "plain_true.py"))


def near(cuts, others):
    return len([cut for cut in cuts if any(abs(cut - other) <= 1 for other in others)])


def tolerant_f1(gold, guess):
    precision, recall = near(guess, gold) / len(guess), near(gold, guess) / len(gold)
    return 2 * precision * recall / (precision + recall)


def overlap(one, other):
    return max(0, min(one[1], other[1]) - max(one[0], other[0]))


def covering(gold, guess):
    covered = 0.0
    for segment in pairwise(gold):
        covered += (segment[1] - segment[0]) * max(
            overlap(segment, other) / (max(segment[1], other[1]) - min(segment[0], other[0]))
            for other in pairwise(guess)
        )
    return covered / gold[-1]


def lengths(cuts):
    return [end - start for start, end in pairwise(cuts)]


def length_at(cuts, token):
    return next(end - start for start, end in pairwise(cuts) if start <= token < end)


def mirrored(cuts):
    return [cuts[-1] - cut for cut in reversed(cuts)]


def disputed(one, other):
    return len(set(one[1:-1]) ^ set(other[1:-1]))


def minerr_range(reference, prediction):
    return 0 <= minerr(reference, prediction) <= reference.length


def f1_symmetric(reference, prediction):
    return tolerant_f1(reference, prediction) == tolerant_f1(prediction, reference)


def f1_range(reference, prediction):
    return 0 <= tolerant_f1(reference, prediction) <= 1


def covering_range(reference, prediction):
    return 0 < covering(reference, prediction) <= 1


def full_marks(reference):
    return tolerant_f1(reference, reference) == covering(reference, reference) == 1


def halves_in_the_vocabulary(reference):
    return total(reference.segments, lambda segment: quotient(segment.length, 2)) >= 0


def mean_rounded_down(reference):
    return 1 <= reference[-1] // (len(reference) - 1) <= reference[-1]


def shares_add_up(reference):
    return sum(length / reference[-1] for length in lengths(reference)) == 1


def mirror_changes_nothing(reference, prediction):
    return near(mirrored(reference), mirrored(prediction)) == near(reference, prediction)


def pairs_in_either_order(reference, prediction):
    by_rows = sum(sum(a < b for b in prediction) for a in reference)
    return by_rows == sum(sum(a < b for a in reference) for b in prediction)


def tokens_or_segments(reference):
    by_token = sum(length_at(reference, token) for token in range(reference[-1]))
    return by_token == sum(length * length for length in lengths(reference))


def disputed_triangle(reference, middle, prediction):
    detour = disputed(reference, middle) + disputed(middle, prediction)
    return disputed(reference, prediction) <= detour


def histogram_counts_all(reference):
    return sum(Counter(lengths(reference)).values()) == len(reference) - 1


def inner_cuts_from_one(reference):
    return sum(at in reference for at in range(1, reference[-1])) == len(reference) - 2


def mean_is_at_most_longest(reference, prediction):
    gaps = [min(abs(cut - other) for other in prediction) for cut in reference]
    return sum(gaps) / len(gaps) <= max(gaps)


def ids_change_at_cuts(reference):
    ids = [number for number, length in enumerate(lengths(reference)) for _ in range(length)]
    gaps = range(1, reference[-1])
    return sum(ids[at - 1] != ids[at] for at in gaps) == sum(at in reference for at in gaps)


def marks_are_the_cuts(reference):
    marks = [0] * (reference[-1] + 1)
    for cut in reference:
        marks[cut] = 1
    return sum(marks) == len(reference)


def unsplit_iff_coarser(reference, prediction):
    is_split = any(a < cut < b for a, b in pairwise(reference) for cut in prediction)
    return is_split != all(cut in reference for cut in prediction)


def decided(text):
    declared = claim(text.__name__.replace("_", "-"), expected="proved")(text)
    declared.background = background
    return decide(declared)


@pytest.mark.parametrize(
    ("text", "needed"),
    [
        (minerr_range, "minerr-range"),
        (f1_symmetric, None),
        (f1_range, None),
        (covering_range, None),
        (full_marks, None),
        (halves_in_the_vocabulary, None),
        (mean_rounded_down, None),
        (shares_add_up, "divisor-comes-out"),
        (mirror_changes_nothing, "sum-reverses"),
        (pairs_in_either_order, "sums-swap"),
        (tokens_or_segments, "sum-by-segments"),
        (disputed_triangle, "sum-by-values"),
        (inner_cuts_from_one, "sum-shifts"),
        (mean_is_at_most_longest, "mean-lies-between-terms"),
        (ids_change_at_cuts, "lengths-find-segment"),
        (marks_are_the_cuts, None),
        (unsplit_iff_coarser, "token-has-segment"),
        (histogram_counts_all, "sum-by-keys"),
    ],
)
def test_true_claims_are_proved(text, needed):
    result = decided(text)
    assert (result.verdict, result.scope.wherever_defined) == ("proved", False), result.problem
    assert needed is None or needed in {lemma.name for lemma in result.proof.lemmas}


@pytest.mark.parametrize("declared", TRUE, ids=lambda each: each.id)
def test_model_written_claims_are_proved_alone(declared, monkeypatch):
    monkeypatch.setattr(declared, "background", background)
    assert prove(declared)[2]


@pytest.mark.parametrize("declared", claims_in(str(FOLDER / "plain_false.py")), ids=lambda c: c.id)
def test_model_written_false_claims_are_not_proved(declared, monkeypatch):
    monkeypatch.setattr(declared, "background", background)
    monkeypatch.setattr(strategy, "large_cases", lambda _: [])
    monkeypatch.setattr(prover, "WORK", 4000)
    with pytest.raises(NotProvedError, match="found no proof"):
        prove(declared)


def test_covering_is_not_symmetric():
    def symmetric(reference, prediction):
        return covering(reference, prediction) == covering(prediction, reference)

    result = decided(symmetric)
    assert (result.verdict, result.scope.description) == ("refuted", "smallest case: 3 tokens")


def test_proofs_on_ratios_have_certificates(tmp_path):
    pytest.importorskip("cvc5")
    (tmp_path / "mine.py").write_text(
        "from itertools import pairwise\n"
        "from roughcut_proofs.testing import claim\n"
        "@claim('shares', expected='proved')\n"
        "def shares(reference):\n"
        "    n = reference[-1]\n"
        "    whole = sum((b - a) / n for a, b in pairwise(reference))\n"
        "    return whole == 1 <= n // (len(reference) - 1)\n"
    )
    for command in ("certify", "recheck"):
        given = [command, "-j1", str(tmp_path / "bundle"), str(tmp_path / "mine.py")]
        result = CliRunner().invoke(main, given)
        assert result.exit_code == 0, result.output
