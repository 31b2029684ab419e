"""Each forgery has fresh checksums and, where it can, the obligations that its steps call for."""

import pytest
from forging import (
    EXAMPLES,
    MINE,
    derivation_in,
    entry_of,
    forge,
    forge_derivation,
    rechecked,
    roughcut,
)

from roughcut_proofs.publishing.certificates import checker

pytestmark = pytest.mark.usefixtures("in_this_process")

PROVED, REFUTED, BOUNDED = "minerr-range", "equation-8-lower", "refinement-is-free"
RULES = "definition", "instantiation", "induction", "solver"


def assert_fails(folder, message, *files, alone=True):
    """With `alone`, the checker must see it without the installed text too."""
    status, report = rechecked(folder, *files)
    assert (status, report["passed"]) == (1, False)
    assert message in "\n".join(report["failures"])
    assert not alone or checker.check(folder, 5) == 1


def by_rule(steps, rule):
    return [number for number, step in enumerate(steps) if step["rule"] == rule]


def dropped(steps, rule):
    """Without every use of the rule, and with the numbers of the other steps mended."""
    kept = [number for number, step in enumerate(steps) if step["rule"] != rule]
    return [
        steps[n] | {"premises": [kept.index(p) for p in steps[n]["premises"] if p in kept]}
        for n in kept
    ]


def borrowed(steps, rule):
    """Its last use keeps its formula, but takes the grounds of its first."""
    first, *_, last = by_rule(steps, rule)
    grounds = {key: steps[first][key] for key in ("premises", "given")}
    return [*steps[:last], steps[last] | grounds, *steps[last + 1 :]]


def reordered(steps, rule):
    """Its first use comes after the steps that rest on it, whose numbers are mended."""
    moved = by_rule(steps, rule)[0]
    order = [n for n in range(len(steps)) if n != moved]
    order.insert(-1, moved)
    return [steps[n] | {"premises": list(map(order.index, steps[n]["premises"]))} for n in order]


def overstated(steps, rule):
    """Its first use states the claim's formula, and is the whole proof."""
    number = by_rule(steps, rule)[0]
    return [*steps[:number], steps[number] | {"formula": steps[-1]["formula"]}]


def test_an_honest_derivation_survives_the_forger(bundle):
    forge_derivation(bundle, PROVED, derivation_in(bundle, PROVED))
    assert rechecked(bundle)[0] == checker.check(bundle, 5) == 0


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("change", [dropped, borrowed, reordered, overstated])
def test_tampering_with_a_rule_fails(bundle, rule, change):
    derivation = derivation_in(bundle, PROVED)
    forge_derivation(bundle, PROVED, derivation | {"steps": change(derivation["steps"], rule)})
    status, report = rechecked(bundle)
    assert (status, checker.check(bundle, 5)) == (1, 1)
    assert "step " in report["failures"][0] or "cvc5 answers sat" in report["failures"][0]


@pytest.mark.parametrize("kept", [slice(-1), slice(1), slice(0)])
def test_a_proof_cut_short_fails(bundle, kept):
    derivation = derivation_in(bundle, PROVED)
    forge_derivation(bundle, PROVED, derivation | {"steps": derivation["steps"][kept]})
    assert_fails(bundle, "its last theorem is not the claim's formula")


def test_a_whole_proof_of_a_lemma_is_not_a_proof_of_the_claim(bundle):
    derivation = derivation_in(bundle, PROVED)
    steps = derivation["steps"][: by_rule(derivation["steps"], "induction")[0] + 1]
    forge_derivation(bundle, PROVED, derivation | {"steps": steps, "formula": steps[-1]["formula"]})
    assert_fails(bundle, "not that of the installed text", alone=False)


@pytest.mark.parametrize("id", [PROVED, REFUTED])
@pytest.mark.parametrize(
    "change",
    [
        lambda names: names[-1:],
        lambda names: names[1:],
        lambda names: names[::-1],
        lambda names: [*names, names[0]],
    ],
)
def test_obligations_are_just_those_of_the_derivation(bundle, id, change):
    def relist(manifest):
        entry = entry_of(manifest, id)
        entry["obligations"] = change(entry["obligations"])

    forge(bundle, relist)
    assert_fails(bundle, "is not the one that its derivation needs")


@pytest.mark.parametrize("keeps_digest", [False, True])
def test_a_false_claim_cannot_borrow_a_whole_proof(bundle, keeps_digest):
    def borrow(manifest):
        proved, false = entry_of(manifest, PROVED), entry_of(manifest, REFUTED)
        digests = {key: false[key] for key in ("digest", "source_digest") if keeps_digest}
        manifest["claims"] = [proved | {"id": REFUTED} | digests]

    forge(bundle, borrow)
    assert_fails(bundle, "not that of the installed text", alone=False)


def test_a_forger_who_blames_a_change_of_the_text_confirms_nothing(bundle):
    def borrow(manifest):
        manifest["claims"] = [entry_of(manifest, PROVED) | {"id": REFUTED, "digest": "0" * 16}]

    forge(bundle, borrow)
    status, report = rechecked(bundle)
    assert (status, report["passed"], report["changed"]) == (3, False, [REFUTED])


def test_a_false_claim_cannot_borrow_obligations(bundle):
    def borrow(manifest):
        taken = {
            key: entry_of(manifest, PROVED)[key] for key in ("verdict", "obligations", "scope")
        }
        entry_of(manifest, REFUTED).update(taken, counterexample=None)

    forge(bundle, borrow)
    assert_fails(bundle, "not that of a proved claim")


@pytest.mark.parametrize(
    ("id", "change", "message"),
    [
        (PROVED, {"verdict": "bounded"}, "not that of a bounded claim"),
        (PROVED, {"scope": {"description": "all sizes, and more"}}, "should read 'all sizes'"),
        (PROVED, {"obligations": []}, "inconsistent"),
        (PROVED, {"id": REFUTED}, "same id"),
        (PROVED, {"id": "a\nPASSED"}, "inconsistent"),
        (PROVED, {"derivation": None}, "inconsistent"),
        (PROVED, {"derivation": {"file": "../a.000000000000.json", "sha256": ""}}, "inconsistent"),
        (REFUTED, {"verdict": "proved"}, "inconsistent"),
        (REFUTED, {"scope": {"description": "smallest case: 1 object"}}, "should read"),
        (REFUTED, {"counterexample": {"classes": [[0], [1], [2]]}}, "does not replay"),
    ],
)
def test_a_forged_entry_fails(bundle, id, change, message):
    forge(bundle, lambda manifest: entry_of(manifest, id).update(change))
    assert_fails(bundle, message, alone=False)


def test_a_counterexample_is_the_one_in_its_file(bundle):
    def relabel(manifest):
        entry_of(manifest, "lemma-1-as-printed")["counterexample"]["labels"] = ["y", "z"]

    forge(bundle, relabel)
    assert_fails(bundle, "lacks the installed text's question: it is false on", alone=False)


def test_smallest_needs_every_smaller_size(bundle):
    derivation = derivation_in(bundle, REFUTED)
    del derivation["questions"][-2]
    forge_derivation(bundle, REFUTED, derivation)
    assert_fails(bundle, "question: no counterexample with 2 objects", alone=False)


def test_a_refutation_without_its_example_is_no_bounded_claim(bundle):
    derivation = derivation_in(bundle, REFUTED)
    del derivation["questions"][-1]
    forge_derivation(bundle, REFUTED, derivation)
    scope = {"description": "up to 3 objects", "max_objects": 3, "regions": [{"max_objects": 3}]}
    verdict = {"verdict": "bounded", "scope": scope, "counterexample": None}
    forge(bundle, lambda manifest: manifest["claims"][0].update(verdict))
    assert_fails(bundle, "question: no counterexample with 3 objects", alone=False)


@pytest.mark.parametrize(
    "change",
    [
        lambda asked: asked[1:],
        lambda asked: asked[:-1],
        lambda asked: [*asked[:9], *asked[10:]],
        lambda asked: asked[::-1],
        lambda asked: [*asked[:-1], asked[-1] | {"terms": asked[0]["terms"]}],
    ],
)
def test_a_bounded_claim_needs_every_question_of_its_scope(mine, change):
    derivation = derivation_in(mine, BOUNDED)
    forge_derivation(mine, BOUNDED, derivation | {"questions": change(derivation["questions"])})
    assert_fails(mine, "lacks the installed text's question", MINE, alone=False)


@pytest.mark.parametrize(
    ("tokens", "segments", "limits_too", "message"),
    [
        (5, 4, True, "no counterexample with 5 tokens"),
        (10**12, 4, True, "no counterexample with 5 tokens"),
        (4, 5, True, "no counterexample with any number of tokens"),
        (4, 10**12, True, "past 100 segments"),
        (5, 4, False, "its scope should read 'up to 4 tokens"),
    ],
)
def test_a_scope_cannot_be_widened(mine, tokens, segments, limits_too, message):
    def widen(manifest):
        scope = entry_of(manifest, BOUNDED)["scope"]
        wider = scope["description"].replace("4 tokens", f"{tokens} tokens")
        scope["description"] = wider.replace("4 segments", f"{segments} segments")
        if limits_too:
            regions = [{"max_tokens": tokens}, {"max_segments": segments}]
            scope.update(max_tokens=tokens, max_segments=segments, regions=regions)

    forge(mine, widen)
    assert_fails(mine, message, MINE, alone=False)


def test_a_proof_cannot_shed_its_caveat(tmp_path):
    file = EXAMPLES / "odd_claims.py"
    assert roughcut("certify", tmp_path, file, "nothing-times-a-share").exit_code == 0
    status, report = rechecked(tmp_path, file)
    assert (status, report["claims"][0]["scope"]["wherever_defined"]) == (0, True)
    total = {"description": "all sizes"}
    forge(tmp_path, lambda manifest: manifest["claims"][0].update(scope=total))
    assert_fails(tmp_path, "not that of the installed text", file, alone=False)


def test_a_bounded_claim_is_not_proved(mine):
    promotion = {"verdict": "proved", "scope": {"description": "all sizes"}}
    forge(mine, lambda manifest: entry_of(manifest, BOUNDED).update(promotion))
    assert_fails(mine, "not that of a proved claim")
