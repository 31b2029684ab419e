"""The papers that claims are about, as a bibliography lists them."""

from dataclasses import dataclass

from ...claims.sources import GUILLUY, PAROUBEK, PEVZNER


@dataclass(frozen=True)
class Paper:
    key: str
    authors: str
    reference: str
    bibtex: str


# The copy of the first paper gives no venue and no year, so neither does its entry.
PAPERS = {
    GUILLUY: Paper(
        "guilluy-minerr",
        GUILLUY,
        'Guilluy, Méhats and Chouli, "Enhancing Transfer Learning Across Annotation Schemes '
        'with MINERR: A Novel Metric"',
        r"""@misc{guilluy-minerr,
  author = {Guilluy, Samuel and M{\'e}hats, Florian and Chouli, Billal},
  title = {Enhancing Transfer Learning Across Annotation Schemes with {MINERR}: A Novel Metric},
}""",
    ),
    PAROUBEK: Paper(
        "paroubek-tannier-rough-sets",
        PAROUBEK,
        'Paroubek and Tannier, "A Rough Set Formalization of Quantitative Evaluation with '
        'Ambiguity", LREC 2012, pages 2311-2317',
        """@inproceedings{paroubek-tannier-rough-sets,
  author = {Paroubek, Patrick and Tannier, Xavier},
  title = {A Rough Set Formalization of Quantitative Evaluation with Ambiguity},
  booktitle = {{LREC} 2012},
  year = {2012},
  pages = {2311--2317},
}""",
    ),
    PEVZNER: Paper(
        "pevzner-hearst-critique",
        PEVZNER,
        'Pevzner and Hearst, "A Critique and Improvement of an Evaluation Metric for Text '
        'Segmentation", Computational Linguistics 28(1), 2002, pages 19-36',
        """@article{pevzner-hearst-critique,
  author = {Pevzner, Lev and Hearst, Marti A.},
  title = {A Critique and Improvement of an Evaluation Metric for Text Segmentation},
  journal = {Computational Linguistics},
  volume = {28},
  number = {1},
  year = {2002},
  pages = {19--36},
}""",
    ),
}


def located(source: str) -> tuple[Paper | None, str]:
    """The paper that a claim's source names, if it is one of these, and the place in it."""
    authors, _, place = source.partition(", ")
    return (PAPERS[authors], place) if authors in PAPERS and place else (None, source)
