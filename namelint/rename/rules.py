"""What a language must say for a rename in it to be proved safe."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sized
from typing import NoReturn

from namelint.languages.scopes import Symbol
from namelint.languages.source import SourceFile
from namelint.languages.syntax import Node
from namelint.rename.mentions import Mentions
from namelint.rename.other_files import ProjectText, Search
from namelint.rename.plans import Refusal


class Rules(ABC):
    """The binder's answers are only a claim. `covers` bounds a scope from outside and
    `surely_sees` from inside, and a name that falls between the two stops the rename.
    """

    def __init__(self, source: SourceFile, project: ProjectText) -> None:
        """The source's path is from the project's root."""
        self.source = source
        self.root = source.tree.root
        self.mentions = Mentions(source)
        self.project = project

    @abstractmethod
    def is_variable(self, leaf: Node) -> bool:
        """Tell a name that scopes resolve from a member, a label or the like."""

    def reach(self, symbol: Symbol) -> Node:
        """Return a node that holds the whole of a symbol's scope."""
        return symbol.scope.node

    @abstractmethod
    def covers(self, symbol: Symbol, leaf: Node) -> bool:
        """Tell whether a place may be in a symbol's scope."""

    def surely_sees(self, symbol: Symbol, leaf: Node) -> bool:
        """Confirm that a leaf which the binder gave to a symbol is in its scope."""
        return symbol.scope.node.contains(leaf)

    @abstractmethod
    def check_variable(self, symbol: Symbol, uses: list[Node], new: str) -> None:
        """Refuse if the program can observe the name of a local, parameter or plain function."""

    @abstractmethod
    def parameter_labels(self, parameter: Symbol, new: str) -> list[Node]:
        """Return where calls name a parameter. Refuse if some may be out of view."""

    @abstractmethod
    def method_uses(self, method: Symbol, new: str) -> list[Node]:
        """Return every leaf that names a method. Refuse if some may be out of view."""

    @abstractmethod
    def doc_entries(self, parameter: Symbol) -> Iterable[int]:
        """Yield the offsets at which its function's documentation names a parameter."""

    def label_for(self, use: Node, new: str) -> str:
        """Return what must precede the new name where the old one also names a member."""
        return ""

    def variables(self, name: str, region: Node) -> list[Node]:
        return [leaf for leaf in self.mentions.names(name, region) if self.is_variable(leaf)]

    def declaration_of(self, leaf: Node) -> Symbol | None:
        """Of the symbols that a bare name is given, the members come last."""
        return min(leaf.symbols, key=lambda it: it.scope.kind == "class", default=None)

    def refuse(self, reason: str, place: Node | int) -> NoReturn:
        offset = place if isinstance(place, int) else place.start
        raise Refusal(f"{reason} (line {self.source.line_at(offset)})")

    def forbid(self, reason: str, places: Iterable[Node | int]) -> None:
        for place in places:
            self.refuse(reason, place)

    def forbid_elsewhere(self, search: Search, word: str) -> None:
        for path in self.project.holders(search, word):
            if path != self.source.path:
                raise Refusal(f"`{word}` also appears in {path}")

    def forbid_unused(self, function: Symbol, references: Sized) -> None:
        if not references:
            raise Refusal(f"nothing here calls `{function.name}`, so a framework may, by name")

    def forbid_in_strings(self, name: str) -> None:
        self.forbid(f"a string may refer to `{name}`", self.mentions.strings(name, self.root))

    def forbid_anywhere(self, new: str) -> None:
        self.forbid(f"the file already uses `{new}`", self.mentions.names(new, self.root))
        self.forbid_in_strings(new)
