"""The walk that every language shares: declare names, then resolve their uses."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from operator import attrgetter

from namelint.languages.scopes import Binding, Scope, ScopeKind, Symbol
from namelint.languages.syntax import Node
from namelint.records import Kind

# `x.size` counts as a use of this many members called `size` at most, which keeps cost linear.
MAX_MEMBER_NAMESAKES = 4


class Binder:
    """A language subclasses this, with a method `visit_<node type>` for each form it knows.

    Nodes are visited in source order. A node is in its parent's scope unless a visit of one of
    its ancestors placed it elsewhere.
    """

    def __init__(self, root: Node) -> None:
        self.module = root.scope = Scope("module", root, None)
        self.symbols: list[Symbol] = []
        self._placed: dict[Node, Scope] = {root: self.module}
        self._settled: set[Node] = set()
        self._uses: list[Node] = []
        self._member_uses: list[Node] = []

    def bind(self) -> list[Symbol]:
        """Return the declared names in source order."""
        visitors: Mapping[str, Callable[[Node], None]] = {
            name.removeprefix("visit_"): getattr(self, name)
            for name in dir(self)
            if name.startswith("visit_")
        }
        for node in self.module.node.walk():
            node.scope = self._placed.get(node) or node.parent.scope
            if node.type in visitors and node not in self._settled:
                visitors[node.type](node)
        self._resolve_uses()
        self._resolve_member_uses()
        self.finish()
        for symbol in self.symbols:
            symbol.occurrences.sort(key=attrgetter("start"))
        return sorted(self.symbols, key=attrgetter("leaf.start"))

    def finish(self) -> None:
        """Do what needs resolved uses, such as marking imposed names."""

    def lookup(self, leaf: Node) -> Symbol | None:
        """Find what a bare name refers to. Override where scopes do not simply nest."""
        for scope in leaf.scope.outward():
            if leaf.text in scope.symbols or leaf.text in scope.reserved:
                return scope.symbols.get(leaf.text)
        return None

    def open_scope(self, kind: ScopeKind, node: Node, owner: Symbol | None = None) -> Scope:
        """Start a scope that holds all children of the node being visited."""
        scope = Scope(kind, node, node.scope, owner)
        node.scope.children.append(scope)
        for child in node.children:
            self._placed[child] = scope
        return scope

    def place(self, node: Node | None, scope: Scope) -> None:
        """Have a node that is still to be visited evaluated in another scope."""
        if node:
            self._placed[node] = scope

    def declare(
        self,
        scope: Scope,
        leaf: Node,
        kind: Kind,
        binding: Binding,
        definition: Node,
        *,
        annotation: Node | None = None,
        value: Node | None = None,
    ) -> Symbol:
        """Declare a name, or record one more binding of it."""
        symbol = scope.symbols.get(leaf.text)
        if symbol is None:
            symbol = Symbol(leaf.text, kind, binding, scope, leaf, definition, annotation, value)
            scope.symbols[leaf.text] = symbol
            self.symbols.append(symbol)
        self.attach(leaf, symbol)
        return symbol

    def attach(self, leaf: Node, symbol: Symbol) -> None:
        """Record that this leaf spells this symbol."""
        self._settled.add(leaf)
        if symbol not in leaf.symbols:
            leaf.symbols += (symbol,)
            symbol.occurrences.append(leaf)

    def reserve(self, scope: Scope, leaf: Node) -> None:
        """Take a name without declaring it for review."""
        scope.reserved.add(leaf.text)
        self._settled.add(leaf)

    def skip(self, leaf: Node | None) -> None:
        """Mark an identifier that is still to be visited as no use of any name."""
        if leaf:
            self._settled.add(leaf)

    def use(self, leaf: Node) -> None:
        """Record a bare name, to be looked up once all declarations are known."""
        self._uses.append(leaf)

    def use_member(self, leaf: Node) -> None:
        """Record the `size` of `x.size`. Without types, it may be any member of that name."""
        if leaf not in self._settled:
            self._settled.add(leaf)
            self._member_uses.append(leaf)

    def _resolve_uses(self) -> None:
        for leaf in self._uses:
            symbol = self.lookup(leaf)
            if symbol:
                self.attach(leaf, symbol)
            if not symbol or symbol.scope.kind == "class":
                leaf.scope.borrowed.add(leaf.text)

    def _resolve_member_uses(self) -> None:
        members: defaultdict[str, list[Symbol]] = defaultdict(list)
        for symbol in self.symbols:
            if symbol.scope.kind == "class":
                members[symbol.name].append(symbol)
        for leaf in self._member_uses:
            namesakes = members.get(leaf.text, [])
            if len(namesakes) > MAX_MEMBER_NAMESAKES:
                own = leaf.scope.nearest("class").symbols.get(leaf.text)
                namesakes = [own] if own else namesakes[:MAX_MEMBER_NAMESAKES]
            for symbol in namesakes:
                self.attach(leaf, symbol)
