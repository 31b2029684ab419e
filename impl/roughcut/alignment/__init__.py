"""Different segmentations of nearly the same text (Paroubek and Tannier, equation 3).

White space counts only if both sides are texts. If both have tokens, `layers.tokens` and
`alignment` score the tokenisation itself. With plain labels, each token is a span.

Where the texts differ, tokens that agree but for case are linked first. Each gap between them gets
the links of greatest total similarity: 1 − Levenshtein distance / the longer length, or 0 under a
half, whatever the case, accents or stand-ins such as `-LRB-`. This is tested, not proved, and need
not be the best alignment of the whole.

- A linked token counts as its counterpart. Text on one side only is `O` on the other, and a span
  that holds any is wrong. So is a gap too costly to search. Outside spans such text lowers no span
  figure, so the report counts it apart.
- Sentences that a predicted span joins are one passage.
- It is an error if over half of the characters have no counterpart, or if the prediction stops
  early; with `--skip-damaged` the rest is then missed. A damaged CoNLL sentence cannot be skipped.
- A sentence that has moved is refused. Marks such as `##` are text, and both files are in memory.
- Records and documents still come one for one. Their texts are aligned end to end, and relations
  within each document.
- Alternatives, unanswered tags and `--normalise-to` are refused.

`roughcut.align` takes a `similarity` of your own. It uses anchors only once its `effort` has run
out, and links runs of at most `longest_run` tokens.
"""

from .aligner import Link
from .aligning import TokenAlignment, align
from .similarity import Similarity, spelling_similarity

__all__ = ["Link", "Similarity", "TokenAlignment", "align", "spelling_similarity"]
