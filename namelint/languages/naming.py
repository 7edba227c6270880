"""Which names are legal where a symbol stands, and how they are written there."""

import re
from collections.abc import Collection, Sequence

from namelint.languages.language import CaseStyle, Language
from namelint.languages.scopes import Scope, Symbol
from namelint.records import VARIABLE_KINDS

_SIGIL = re.compile(r"[ms]_(?=[A-Za-z]{3})|[_#$]*")


class TakenNames:
    """Answers whether a new name for a symbol would collide with, hide or be hidden by another.

    The answer never depends on the symbol's own spelling, nor on those of `unknown` symbols.
    """

    def __init__(self, language: Language, unknown: Collection[Symbol] = ()) -> None:
        self._language = language
        self._unknown = unknown
        self._borrowed: dict[Scope, set[str]] = {}
        self._declared_inside: dict[Scope, set[str]] = {}

    def legal_among(self, names: Sequence[str], symbol: Symbol) -> list[str]:
        taken = self.among(set(names), symbol)
        is_member = symbol.scope.kind == "class"
        return [
            name
            for name in names
            if name.lstrip("#").replace("$", "_").isidentifier()
            and name not in taken
            and name not in self._language.keywords
            and (is_member or name not in self._language.builtins)
        ]

    def among(self, names: set[str], symbol: Symbol) -> set[str]:
        """Return those of `names` that are taken."""
        home = symbol.scope
        taken = self._declared(home, names) | (home.reserved & names)
        if home.symbols.get(symbol.name) is symbol and symbol not in self._unknown:
            taken.discard(symbol.name)
        if home.kind == "class":
            return taken
        self._survey(home)
        taken |= self._borrowed[home] & names
        for scope in self._scopes_in_view(symbol):
            taken |= self._declared(scope, names) | (scope.reserved & names)
        if not self._language.allows_shadowing:
            taken |= self._declared_inside[home] & names
        return taken

    def _declared(self, scope: Scope, names: set[str]) -> set[str]:
        declared = scope.symbols.keys() & names
        if self._unknown:
            return {name for name in declared if scope.symbols[name] not in self._unknown}
        return declared

    def _scopes_in_view(self, symbol: Symbol) -> set[Scope]:
        """Return the scopes around the symbol and around each of its uses, but for classes."""
        scopes = {symbol.scope}
        for start in (symbol.scope.parent, *(leaf.scope for leaf in symbol.occurrences)):
            if start is symbol.scope.parent or (start and symbol.scope.node.contains(start.node)):
                while start and start not in scopes:
                    scopes.add(start)
                    start = start.parent
        return {scope for scope in scopes if scope.kind != "class" and scope is not symbol.scope}

    def _survey(self, home: Scope) -> None:
        if home not in self._borrowed:
            scopes = list(home.inward())
            self._borrowed[home] = {name for scope in scopes for name in scope.borrowed}
            self._declared_inside[home] = {
                name
                for scope in scopes[1:]
                if scope.kind != "class"
                for name, symbol in scope.symbols.items()
                if symbol not in self._unknown
            }


def sigil_of(name: str) -> str:
    """Return the mark that a name starts with, such as `_`, `#` or `m_`."""
    match = _SIGIL.match(name)
    return match[0] if match else ""


def case_style_of(symbol: Symbol, language: Language) -> CaseStyle:
    """Return the style that a name shows, else the usual one for its kind."""
    usual = language.case_styles[symbol.kind]
    name = symbol.name.removeprefix(sigil_of(symbol.name)).rstrip("_")
    is_variable = symbol.kind in VARIABLE_KINDS
    if name.isupper():
        is_constant = symbol.kind in ("global", "field") and (len(name) > 2 or usual != "pascal")
        return "upper" if is_constant or (is_variable and len(name) > 2) else usual
    if name[:1].isupper():
        return "pascal"
    if "_" in name and name.islower():
        return "snake"
    return "camel" if usual in ("pascal", "upper") or not name.islower() else usual


def spell(words: Sequence[str], style: CaseStyle) -> str:
    if style in ("snake", "upper"):
        name = "".join(word if word.isdigit() else f"_{word}" for word in words).lstrip("_")
        return name.upper() if style == "upper" else name
    capitalised = [word.capitalize() for word in words]
    return "".join([*words[:1], *capitalised[1:]] if style == "camel" else capitalised)


def spell_like(words: Sequence[str], symbol: Symbol, language: Language) -> str:
    """Write words as a name that could replace this symbol's."""
    name = spell(words, case_style_of(symbol, language))
    ending = "__" if symbol.name.startswith("__") and symbol.name.endswith("__") else ""
    return sigil_of(symbol.name) + name + ending


def swap_words(name: str, present: Sequence[str], wanted: Sequence[str]) -> str:
    """Change some of a name's words in place, so that `parseHTTPResponce` keeps its `HTTP`."""
    end = len(sigil_of(name))
    parts = [name[:end]]
    for old, new in zip(present, wanted, strict=True):
        start = name.lower().index(old, end)
        parts.append(name[end:start])
        end = start + len(old)
        if new == old:
            parts.append(name[start:end])
        elif name.isupper():
            parts.append(new.upper())
        else:
            parts.append(new.capitalize() if name[start].isupper() else new)
    return "".join([*parts, name[end:]])
