"""What the binders of Java and C# share: types, methods, blocks and member lookup."""

from collections import defaultdict
from collections.abc import Iterable

from namelint.languages.binder import MAX_MEMBER_NAMESAKES, Binder
from namelint.languages.scopes import Binding, Scope, Symbol
from namelint.languages.syntax import Node
from namelint.records import Kind

NAME_TYPES = frozenset({"identifier", "implicit_parameter"})


class ClassBasedBinder(Binder):
    def __init__(self, root: Node) -> None:
        super().__init__(root)
        # A function's overloads, or a class's own scope and its constructors'.
        self.bodies: defaultdict[Symbol, list[Scope]] = defaultdict(list)
        # The file's members and top-level types, by namespace and name.
        self._members: defaultdict[tuple[str, str], list[Symbol]] = defaultdict(list)
        self._references: list[tuple[Node, str, bool]] = []
        self._labels: list[tuple[Node, Node]] = []
        self._constructed: set[Symbol] = set()

    def table(self, scope: Scope, namespace: str) -> Scope:
        """Return where a scope keeps its names of this namespace."""
        return scope

    def is_visible(self, symbol: Symbol, leaf: Node) -> bool:
        """Tell whether a declaration in an enclosing scope reaches this use."""
        return True

    def refer(self, leaf: Node, namespace: str, *, qualified: bool = False) -> None:
        """Record a use of a "type", a "method" or any "value"; qualified if it follows a dot."""
        self._references.append((leaf, namespace, qualified))

    def label(self, leaf: Node, callee: Node | None) -> None:
        """Record the `size` of `resize(size: 1)`, a use of what the callee declares."""
        self.skip(leaf)
        if callee:
            self._labels.append((leaf, callee))

    def finish(self) -> None:
        for leaf, namespace, qualified in self._references:
            found = self._find_member if qualified else self._find_bare
            for symbol in found(leaf, namespace):
                self.attach(leaf, symbol)
        self._attach_labels()

    def visit_block(self, node: Node) -> None:
        is_function_body = node.scope.kind == "function" and node.scope.node is node.parent
        if not is_function_body:
            self.open_block(node)

    def open_block(self, node: Node) -> None:
        self.open_scope("block", node)

    def skip_names(self, node: Node) -> None:
        for leaf in node.leaves():
            self.skip(leaf)

    def skip_own_names(self, node: Node) -> None:
        for leaf in node.children_of_type("identifier"):
            self.skip(leaf)

    def declare_name(
        self,
        scope: Scope,
        name: Node | None,
        kind: Kind,
        binding: Binding,
        definition: Node,
        annotation: Node | None = None,
        value: Node | None = None,
    ) -> Symbol | None:
        """Declare a name, unless it is a discard or a syntax error swallowed it."""
        if name is None or name.type not in NAME_TYPES or name.text == "_":
            return None
        symbol = self.declare(
            scope, name, kind, binding, definition, annotation=annotation, value=value
        )
        if symbol.leaf is name and (scope.kind == "class" or kind == "class"):
            self.list_member(symbol, "method" if kind == "function" else "value")
            if kind == "class":
                self.list_member(symbol, "type")
        return symbol

    def declare_local(self, node: Node, binding: Binding, value: Node | None = None) -> None:
        """Declare the variable of a node that has the fields `type` and `name`."""
        name, annotation = node.child("name"), node.child("type")
        self.declare_name(node.scope, name, "local", binding, node, annotation, value)

    def declare_documented(
        self, scope: Scope, node: Node, kind: Kind, annotation: Node | None = None
    ) -> Symbol | None:
        """Declare a type, function, property or enum constant."""
        name, value = node.child("name"), node.child("value")
        symbol = self.declare_name(scope, name, kind, "definition", node, annotation, value)
        if symbol:
            symbol.doc = symbol.doc or node.comment
        return symbol

    def list_member(self, symbol: Symbol, namespace: str) -> None:
        self._members[namespace, symbol.name].append(symbol)

    def open_body(self, node: Node, owner: Symbol | None, *, is_class: bool = False) -> Scope:
        scope = self.open_scope("class" if is_class else "function", node, owner)
        if owner:
            self.bodies[owner].append(scope)
        return scope

    def open_constructor(self, node: Node) -> Scope:
        owner, name = node.scope.nearest("class").owner, node.child("name")
        if owner and name and name.text == owner.name:
            self.attach(name, owner)
        self.skip(name)
        return self.open_body(node, owner)

    def set_constructor(self, owner: Symbol | None, parameters: Iterable[Symbol | None]) -> None:
        """Give a class the parameters of its first constructor."""
        if owner and owner not in self._constructed:
            self._constructed.add(owner)
            owner.parameters = list(parameters)

    def namesakes(self, name: str, namespace: str) -> list[Symbol]:
        return self._members.get((namespace, name), [])

    def find_in_scope(self, leaf: Node, namespace: str) -> Symbol | Scope | None:
        """Return the declaration that a bare name reaches, or the scope that reserves it."""
        for scope in leaf.scope.outward():
            symbol = self.table(scope, namespace).symbols.get(leaf.text)
            fits = symbol and (namespace != "type" or symbol.kind == "class")
            if symbol and fits and self.is_visible(symbol, leaf):
                return symbol
            if leaf.text in scope.reserved:
                return scope
        return None

    def _find_bare(self, leaf: Node, namespace: str) -> list[Symbol]:
        found = self.find_in_scope(leaf, namespace)
        if not isinstance(found, Symbol) or found.scope.kind == "class":
            user = leaf.scope.nearest("class") if namespace == "method" else leaf.scope
            self.table(user, namespace).borrowed.add(leaf.text)
        if found:
            return [found] if isinstance(found, Symbol) else []
        # It may be inherited, imported statically, or an enum constant after `case`.
        return self.namesakes(leaf.text, namespace)[:MAX_MEMBER_NAMESAKES]

    def _find_member(self, leaf: Node, namespace: str) -> list[Symbol]:
        """Without types, `x.size` may be any `size`, unless `x` is `this` or names a class."""
        namesakes = self.namesakes(leaf.text, namespace)
        if len(namesakes) < 2:
            return namesakes
        access = leaf.parent.parent if leaf.parent.type == "generic_name" else leaf.parent
        receiver = access.children[0]
        homes = [
            self.bodies[symbol][0]
            for symbol in receiver.symbols
            if symbol.kind == "class" and symbol in self.bodies
        ]
        is_this = receiver.type == "this" or "this" in access.tokens
        if is_this or len(namesakes) > MAX_MEMBER_NAMESAKES:
            homes.append(leaf.scope.nearest("class"))
        for home in homes:
            if member := self.table(home, namespace).symbols.get(leaf.text):
                return [member]
        return namesakes[:MAX_MEMBER_NAMESAKES]

    def labelled(self, body: Scope) -> Iterable[Symbol]:
        """Return what a label can name in a callee's scope."""
        return body.symbols.values()

    def _attach_labels(self) -> None:
        targets: dict[Symbol, defaultdict[str, list[Symbol]]] = {}
        for leaf, callee in self._labels:
            for owner in callee.symbols:
                if owner not in targets:
                    targets[owner] = defaultdict(list)
                    for body in self.bodies.get(owner, ()):
                        for symbol in self.labelled(body):
                            targets[owner][symbol.name].append(symbol)
                for symbol in targets[owner][leaf.text][:MAX_MEMBER_NAMESAKES]:
                    self.attach(leaf, symbol)
