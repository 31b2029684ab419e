"""The generated index of the lemmas."""

import inspect
import pkgutil
from collections.abc import Callable
from importlib import import_module
from textwrap import fill

from roughcut_proofs import lemmas
from roughcut_proofs.kernel.formulas import variables
from roughcut_proofs.tactics.facts import Fact
from roughcut_proofs.tactics.patterns import conjuncts, sides
from roughcut_proofs.tactics.reasoning import LEMMAS, sentence_of, unknowns_of
from roughcut_proofs.tactics.wording import all_written, written

LONGEST_STATEMENT = 600


def lemma_sections() -> str:
    parts = []
    for found in pkgutil.iter_modules(lemmas.__path__, f"{lemmas.__name__}."):
        module = import_module(found.name)
        if entries := [_entry(each) for each in LEMMAS if each.__module__ == found.name]:
            parts += [f"## `{found.name}`", str(inspect.getdoc(module)).split("\n\n")[0], *entries]
    return "\n\n".join(parts) + "\n"


def _entry(lemma: Callable[..., Fact]) -> str:
    _, *parameters = inspect.signature(lemma).parameters
    heading = fill(f"**`{lemma.__name__}({', '.join(parameters)})`** {sentence_of(lemma)}", 100)
    formula = lemma(*unknowns_of(lemma)).theorem.formula
    assumed, conclusion = sides(formula)
    lines = [f"if    {', '.join(all_written(assumed))}"] * any(map(variables, assumed))
    lines += [f"then  {written(each)}" for each in conjuncts(conclusion)]
    if sum(map(len, lines)) > LONGEST_STATEMENT:
        return heading
    statement = "\n".join(fill(line, 100, subsequent_indent=" " * 8) for line in lines)
    return f"{heading}\n\n```text\n{statement}\n```"
