"""What TypeScript adds to JavaScript's declaration forms and scope rules."""

from collections import defaultdict

from namelint.languages.javascript.binder import JavaScriptBinder
from namelint.languages.scopes import Binding, Scope, Symbol
from namelint.languages.syntax import Node
from namelint.languages.typescript.imposed import mark_described

_QUALIFIED_NAMES = ("member_expression", "nested_identifier", "nested_type_identifier")


class TypeScriptBinder(JavaScriptBinder):
    def __init__(self, root: Node) -> None:
        super().__init__(root)
        # What `Shapes.area` may mean: the names declared in each namespace, over all its parts.
        self._namespaces: defaultdict[Symbol, list[Scope]] = defaultdict(list)
        # Types and values of one name in one scope are one symbol; these have a type among them.
        self._types: set[Symbol] = set()
        self._ambient: list[Node] = []

    def finish(self) -> None:
        for namespace, bodies in self._namespaces.items():
            members = {name: symbol for body in bodies for name, symbol in body.symbols.items()}
            for leaf in list(namespace.occurrences):
                qualified = leaf.parent if leaf.index == 0 else leaf.parent.parent
                name = qualified.children[-1]
                if qualified.type in _QUALIFIED_NAMES and name is not leaf and name.text in members:
                    self.attach(name, members[name.text])
        super().finish()
        mark_described(self.module, self._ambient)

    def visit_ambient_declaration(self, node: Node) -> None:
        if not self._ambient or not self._ambient[-1].contains(node):
            self._ambient.append(node)

    def visit_assignment_expression(self, node: Node) -> None:
        # This grammar reads `using file = open()` as an assignment.
        if "using" in node.tokens:
            self._bind(node.scope, node.child("left"), "resource", node, node.child("right"))
        else:
            super().visit_assignment_expression(node)

    def visit_type_identifier(self, node: Node) -> None:
        if node.parent.type != "nested_type_identifier":
            self.use(node)

    def visit_string_fragment(self, node: Node) -> None:
        literal = node.parent.parent
        if literal.type == "literal_type" and literal.parent.type == "lookup_type":
            self.use_member(node)
        super().visit_string_fragment(node)

    def visit_type_parameter(self, node: Node) -> None:
        self.reserve(node.scope, node.child("name") or next(node.leaves()))

    visit_mapped_type_clause = visit_type_parameter
    visit_infer_type = visit_type_parameter
    visit_import_alias = visit_type_parameter

    def visit_index_signature(self, node: Node) -> None:
        """Pass over a label: the `key` of `[key: string]`, or the `x` of `[x: number]`."""
        if label := node.child("name"):
            self.skip(next(label.leaves()))

    visit_required_parameter = visit_index_signature
    visit_optional_parameter = visit_index_signature

    def visit_decorator(self, node: Node) -> None:
        # A parameter's decorator cannot see the parameters.
        if node.parent.parent.type == "formal_parameters" and node.scope.parent:
            for child in node.children:
                self.place(child, node.scope.parent)

    def visit_function_type(self, node: Node) -> None:
        self._open_function(node)

    visit_constructor_type = visit_function_type
    visit_call_signature = visit_function_type
    visit_construct_signature = visit_function_type
    visit_function_signature = JavaScriptBinder.visit_function_declaration
    visit_method_signature = JavaScriptBinder.visit_method_definition
    visit_abstract_method_signature = JavaScriptBinder.visit_method_definition

    def visit_class_declaration(self, node: Node) -> None:
        super().visit_class_declaration(node)
        if symbol := self._owners.get(node):
            self._types.add(symbol)

    visit_abstract_class_declaration = visit_class_declaration
    visit_interface_declaration = visit_class_declaration
    visit_enum_declaration = visit_class_declaration

    def visit_type_alias_declaration(self, node: Node) -> None:
        self.visit_class_declaration(node)
        if (symbol := self._owners.get(node)) and symbol.definition is node:
            symbol.value = node.child("value")

    visit_interface_body = JavaScriptBinder.visit_class_body
    visit_enum_body = JavaScriptBinder.visit_class_body

    def visit_object_type(self, node: Node) -> None:
        is_aliased = node.parent.type == "type_alias_declaration"
        scope = node.scope if is_aliased else self.open_scope("class", node)
        for member in node.children:
            self._declare_member(scope, member)

    def visit_internal_module(self, node: Node) -> None:
        path = node.child("name")
        names = [leaf for leaf in path.leaves() if "identifier" in leaf.type] if path else []
        symbol = self._define(node.scope, names[0], "class", node) if names else None
        scope = self.open_scope("module", node, symbol)
        self.place(path, node.scope)
        if symbol:
            self._namespaces[symbol].append(scope)

    visit_module = visit_internal_module

    def _is_visible(self, symbol: Symbol, scope: Scope, use: Node) -> bool:
        if use.type == "type_identifier":
            return symbol in self._types or (symbol.kind == "class" and scope.kind != "class")
        return scope.node.type == "enum_declaration" or super()._is_visible(symbol, scope, use)

    def _declare_parameter(self, scope: Scope, name: Node, binding: Binding, node: Node) -> Symbol:
        modifiers = node.children_of_type("accessibility_modifier", "override_modifier")
        if not (modifiers or "readonly" in node.tokens) or scope.node.scope.kind != "class":
            return super()._declare_parameter(scope, name, binding, node)
        # A parameter property is one name, seen from the class and from its constructor.
        symbol = self.declare(scope.node.scope, name, "field", binding, node)
        scope.symbols[name.text] = symbol
        return symbol
