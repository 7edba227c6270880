"""JavaScript names that the author cannot choose."""

from collections.abc import Mapping

from namelint.languages.scopes import Scope, Symbol


def mark_imposed(symbols: list[Symbol], bodies: Mapping[Symbol, Scope]) -> None:
    for symbol in symbols:
        if symbol.leaf.type == "shorthand_property_identifier_pattern":
            symbol.imposed = "destructured field"
