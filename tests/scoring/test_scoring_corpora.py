"""The figures of docs/guides/scoring.md. Span counts are those of the Perl conlleval."""

import pytest

from score_runs import counts, report, run

WNUT = {
    "uh_ritual": ((355, 262, 724), (2492, 594, 2970), (1334, 947, 387), 0),
    "spinningbytes.txt": ((388, 436, 691), (2091, 845, 2802), (1345, 817, 528), 34),
    "mic-cis.txt": ((365, 526, 714), (2063, 1283, 3190), (1560, 831, 729), 13),
}


def figures(saved):
    return (
        counts(saved),
        tuple(saved["segmentation"][name] for name in ("minerr", "minerr_reversed", "minerrc")),
        tuple(saved["errors"][name] for name in ("total", "segmentation", "labelling")),
        saved["repairs"]["prediction"],
    )


@pytest.mark.parametrize("name", ["output.txt", "ground_truth_inv.txt"])
def test_conll_2000_with_prefixes_and_with_suffixes(corpora, name):
    saved = report(run(corpora / "conll2000-chunking" / name))
    assert figures(saved)[:3] == ((371, 168, 88), (7, 101, 107), (50, 5, 45))
    assert (saved["tokens"], round(100 * saved["tags"]["accuracy"], 2)) == (961, 84.08)


def test_wnut_2017_side_by_side(corpora):
    folder = corpora / "wnut17"
    result = run(
        folder / "emerging.test.annotated", *(folder / "submissions" / name for name in WNUT)
    )
    systems = report(result)["systems"]
    assert [figures(each) for each in systems] == list(WNUT.values())
    rewritten = [
        [notice["count"] for notice in each["warnings"] if notice["kind"] == "rewritten-tokens"]
        for each in systems
    ]
    assert rewritten == [[], [], [1283]]
    assert "mic-cis.txt:2: the token differs" in result.stderr
