"""What public code calls a boolean that controls a loop. The predictor has seen too few."""

from namelint.evidence.subject import Words
from namelint.languages.scopes import Symbol
from namelint.languages.syntax import Node

# Shares of such flags in the `train` split, counting each name once in a repository.
_ENDING: dict[Words, float] = {("done",): 18 / 119, ("finished",): 8 / 119, ("stop",): 6 / 119}
_CONTINUING: dict[Words, float] = {("running",): 4 / 98, ("has", "more"): 3 / 98}
_LOOPS = ("while_statement", "do_statement")
_WRAPPERS = frozenset("( ) && and".split())


def usual_flag_names(symbol: Symbol) -> dict[Words, float]:
    """Return names with their shares, for the `x` of `while not x` or `while x`."""
    if symbol.value is None or symbol.value.text.lower() not in ("true", "false"):
        return {}
    for use in symbol.occurrences:
        is_negated = use.parent.tokens in (("not",), ("!",))
        if _is_loop_condition(use.parent if is_negated else use):
            return _ENDING if is_negated else _CONTINUING
    return {}


def _is_loop_condition(node: Node) -> bool:
    while node.field != "condition" and node.parent.tokens and {*node.parent.tokens} <= _WRAPPERS:
        node = node.parent
    return node.field == "condition" and node.parent.type in _LOOPS
