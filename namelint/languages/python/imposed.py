"""Python names that the author cannot choose."""

from collections.abc import Mapping

from namelint.languages.scopes import Scope, Symbol


def mark_imposed(symbols: list[Symbol], bodies: Mapping[Symbol, Scope]) -> None:
    for symbol in symbols:
        if symbol.name.startswith("__") and symbol.name.endswith("__"):
            symbol.imposed = "special name"
