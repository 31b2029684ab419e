from roughcut_proofs.testing import assume, claim, show, witness
from roughcut_spec import minerr, refines


@claim("refinement-is-free")
def refinement_is_free(reference, prediction):
    """A prediction that only adds cuts has MINERR 0."""
    assume(refines(prediction, reference))
    witness("a cut is added", prediction != reference)
    return minerr(reference, prediction) == 0


@claim("at-most-half", expected="refuted")
def at_most_half(reference, prediction):
    """MINERR never exceeds half of the tokens."""
    return 2 * show("MINERR", minerr(reference, prediction), "token") <= reference.length
