"""cvc5's answer to one SMT-LIB file."""

from typing import Any

from roughcut import InputError

# A bundle may come from anyone, and other commands could set options or write files.
_STATING = {"set-info", "set-logic", "declare-sort", "declare-fun", "define-fun", "assert"}


class UnreadableError(Exception):
    """The file is not a plain statement followed by one question."""


def cvc5_module() -> Any:
    try:
        import cvc5
    except ImportError:
        raise InputError(
            'rechecking needs cvc5: in a clone of roughcut, run pip install ".[recheck]"'
        ) from None
    return cvc5


def answer(text: str, seconds: float) -> str:
    """`sat`, `unsat` or `unknown`."""
    cvc5 = cvc5_module()
    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("tlimit-per", str(max(round(1000 * seconds), 1)))
    solver.setOption("incremental", "false")
    if " Int" not in text:  # Pure algebra, on which cvc5's complete method beats its default.
        solver.setOption("nl-ext", "none")
        solver.setOption("nl-cov", "true")
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, text, "obligation")
    try:
        while not (command := parser.nextCommand()).isNull():
            name = command.getCommandName()
            if name == "check-sat" and parser.nextCommand().isNull():
                result = solver.checkSat()
                return "sat" if result.isSat() else "unsat" if result.isUnsat() else "unknown"
            if name not in _STATING:
                raise UnreadableError(f"it has the command {name} out of place")
            # We compare the recorded status ourselves: cvc5 would end the process on a mismatch.
            if name != "set-info" and (said := command.invoke(solver, parser.getSymbolManager())):
                raise UnreadableError(said.strip())
    except RuntimeError as error:
        raise UnreadableError(" ".join(str(error).split())) from None
    raise UnreadableError("it asks nothing")
