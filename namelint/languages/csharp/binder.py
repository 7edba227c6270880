"""C#'s declaration forms and scope rules."""

from collections.abc import Iterable

from namelint.languages.class_based import ClassBasedBinder
from namelint.languages.csharp.forms import (
    anonymous_labels,
    callee_of,
    designated_names,
    initial_value,
    is_member_label,
    is_type_position,
    parameter_parts,
)
from namelint.languages.csharp.imposed import CSharpImposedNames
from namelint.languages.scopes import Binding, Scope, Symbol
from namelint.languages.syntax import Node
from namelint.records import Kind

_BINDING_BY_STATEMENT: dict[str, Binding] = {
    "for_statement": "loop",
    "using_statement": "resource",
    "fixed_statement": "resource",
}
_ACCESS_TYPES = ("member_access_expression", "member_binding_expression")


class CSharpBinder(ClassBasedBinder):
    def finish(self) -> None:
        super().finish()
        CSharpImposedNames(self.module, self.bodies).mark()

    def list_member(self, symbol: Symbol, namespace: str) -> None:
        super().list_member(symbol, "value" if namespace == "method" else namespace)

    def is_visible(self, symbol: Symbol, leaf: Node) -> bool:
        """In an initialiser, a primary constructor's parameter hides a member of its name."""
        outer = symbol.scope.parent
        if outer and outer.node is symbol.scope.node and leaf.text in outer.symbols:
            return leaf.scope.nearest("function", "class") is not symbol.scope
        return True

    def labelled(self, body: Scope) -> Iterable[Symbol]:
        primary = body.parent if body.parent and body.parent.node is body.node else body
        symbols = primary.symbols.values()
        return (symbol for symbol in symbols if symbol.binding == "parameter")

    def visit_identifier(self, node: Node) -> None:
        name = node.parent if node.parent.type == "generic_name" else node
        parent = name.parent
        if is_type_position(name):
            is_qualified = name.field == "name" and parent.type.endswith("qualified_name")
            self.refer(node, "type", qualified=is_qualified)
        elif parent.type == "argument" and name.field == "name":
            self.label(node, callee_of(parent))
        elif (name.field == "name" and parent.type in _ACCESS_TYPES) or is_member_label(name):
            self.refer(node, "value", qualified=True)
        elif name.field != "name":
            self.refer(node, "value")
            # In `Color Color`, the `Color` of `Color.Red` may be the type or the property.
            if parent.type == "member_access_expression" and node.text[:1].isupper():
                self.refer(node, "type")

    def visit_anonymous_object_creation_expression(self, node: Node) -> None:
        for label in anonymous_labels(node):
            self.skip(label)

    def visit_using_directive(self, node: Node) -> None:
        if alias := node.child("name"):
            self.reserve(node.scope, alias)
        elif "static" not in node.tokens:
            self.skip_names(node)

    def visit_namespace_declaration(self, node: Node) -> None:
        if name := node.child("name"):
            self.skip_names(name)

    visit_file_scoped_namespace_declaration = visit_namespace_declaration

    def visit_type_parameter(self, node: Node) -> None:
        if name := node.child("name"):
            self.reserve(node.scope, name)

    def visit_goto_statement(self, node: Node) -> None:
        if "case" not in node.tokens:
            self.skip_own_names(node)

    visit_labeled_statement = ClassBasedBinder.skip_own_names
    visit_for_statement = visit_while_statement = visit_do_statement = ClassBasedBinder.open_block
    visit_using_statement = visit_fixed_statement = ClassBasedBinder.open_block
    visit_catch_clause = visit_switch_expression_arm = ClassBasedBinder.open_block
    visit_switch_body = visit_switch_section = ClassBasedBinder.open_block

    def visit_if_statement(self, node: Node) -> None:
        """A statement's `out` and pattern variables join its block, if it is directly in one."""
        if node.field in ("consequence", "alternative"):
            self.open_block(node)

    visit_expression_statement = visit_return_statement = visit_if_statement

    def visit_class_declaration(self, node: Node) -> None:
        symbol = self.declare_documented(node.scope, node, "class")
        scope = self.open_body(node, symbol, is_class=True)
        for parameters in node.children_of_type("parameter_list"):
            if node.type == "record_declaration":
                declared = self._declare_parameters(parameters, scope, "field")
            else:
                declared = self._declare_parameters(parameters, _wrap(scope))
            self.set_constructor(symbol, declared)

    visit_struct_declaration = visit_interface_declaration = visit_class_declaration
    visit_enum_declaration = visit_record_declaration = visit_class_declaration

    def visit_enum_member_declaration(self, node: Node) -> None:
        self.declare_documented(node.scope, node, "field")

    def visit_method_declaration(self, node: Node) -> None:
        kind: Kind = "class" if node.type == "delegate_declaration" else "function"
        returned = node.child("returns") or node.child("type")
        symbol = self.declare_documented(_home_of(node), node, kind, returned)
        declared = self._declare_parameters(node.child("parameters"), self.open_body(node, symbol))
        if symbol and symbol.definition is node:
            symbol.parameters = declared

    visit_local_function_statement = visit_delegate_declaration = visit_method_declaration

    def visit_constructor_declaration(self, node: Node) -> None:
        scope = self.open_constructor(node)
        declared = self._declare_parameters(node.child("parameters"), scope)
        if all(modifier.text != "static" for modifier in node.children_of_type("modifier")):
            self.set_constructor(scope.owner, declared)

    def visit_destructor_declaration(self, node: Node) -> None:
        self.open_constructor(node)

    def visit_operator_declaration(self, node: Node) -> None:
        self._declare_parameters(node.child("parameters"), self.open_scope("function", node))

    visit_conversion_operator_declaration = visit_indexer_declaration = visit_operator_declaration

    visit_extension_declaration = ClassBasedBinder.open_block

    def visit_receiver_parameter(self, node: Node) -> None:
        name, annotation = node.child("name"), node.child("type")
        self.declare_name(node.scope, name, "parameter", "parameter", node, annotation)

    def visit_lambda_expression(self, node: Node) -> None:
        scope = self.open_scope("function", node)
        self._declare_parameters(node.child("parameters"), scope, binding="inline")

    visit_anonymous_method_expression = visit_lambda_expression

    def visit_property_declaration(self, node: Node) -> None:
        self.declare_documented(_home_of(node), node, "field", node.child("type"))

    visit_event_declaration = visit_property_declaration

    def visit_accessor_declaration(self, node: Node) -> None:
        if node.child("body"):
            scope = self._open_accessor(node, node.parent.parent)
            if "get" not in node.tokens:
                scope.reserved.add("value")

    def visit_arrow_expression_clause(self, node: Node) -> None:
        if node.parent.type == "property_declaration":
            self._open_accessor(node, node.parent)

    def visit_variable_declaration(self, node: Node) -> None:
        statement = node.parent
        is_field = statement.type.endswith("field_declaration")
        kind: Kind = "field" if is_field else "local"
        binding: Binding = "resource" if "using" in statement.tokens else "assignment"
        binding = _BINDING_BY_STATEMENT.get(statement.type, binding)
        is_plain = statement.type == "local_declaration_statement"
        home = _home_of(statement) if is_plain else node.scope
        for declarator in node.children_of_type("variable_declarator"):
            value = initial_value(declarator)
            for name in designated_names(declarator):
                how = binding if name.parent is declarator else "unpacking"
                symbol = self.declare_name(
                    home, name, kind, how, declarator, node.child("type"), value
                )
                if symbol and is_field:
                    symbol.doc = statement.comment

    def visit_variable_declarator(self, node: Node) -> None:
        # A field's initialiser may declare pattern and `out` variables.
        if node.scope.kind == "class" and node.children and node.children[-1].children:
            self.open_block(node)

    def visit_foreach_statement(self, node: Node) -> None:
        scope, items = self.open_scope("block", node), node.child("right")
        self.place(items, node.scope)
        name, annotation = node.child("left"), node.child("type")
        self.declare_name(scope, name, "local", "loop", node, annotation, items)

    def visit_catch_declaration(self, node: Node) -> None:
        self.declare_local(node, "catch")

    def visit_declaration_expression(self, node: Node) -> None:
        """Declare `out var x`, or the targets of a deconstruction."""
        target = node
        while target.parent.type in ("argument", "tuple_expression"):
            target = target.parent
        value = target.parent.child("right") if target.field == "left" else None
        binding: Binding = "unpacking" if value else "assignment"
        if target.parent.type == "foreach_statement":
            binding = "loop"
        self._declare_designated(node, binding, value)

    def visit_declaration_pattern(self, node: Node) -> None:
        self._declare_designated(node, "pattern", node.parent.child("expression"))

    visit_recursive_pattern = visit_list_pattern = visit_declaration_pattern
    visit_var_pattern = visit_declaration_pattern

    def visit_query_expression(self, node: Node) -> None:
        scope = self.open_scope("block", node)
        for clause in node.children:
            if clause.field == "name":
                # `into` starts a new query, which sees none of the earlier variables.
                scope = Scope("block", node, node.scope)
                node.scope.children.append(scope)
                self.declare_name(scope, clause, "local", "inline", node)
            self.place(clause, scope)

    def visit_from_clause(self, node: Node) -> None:
        name = node.child("name")
        source = next(iter(node.children[name.index + 1 :]), None) if name else None
        self.declare_local(node, "inline", source)
        if node.index == 0:
            self.place(source, node.parent.scope)

    visit_join_clause = visit_let_clause = visit_join_into_clause = visit_from_clause

    def _open_accessor(self, node: Node, member: Node) -> Scope:
        name = member.child("name")
        return self.open_scope("function", node, name.symbols[0] if name and name.symbols else None)

    def _declare_designated(self, node: Node, binding: Binding, value: Node | None) -> None:
        for name in designated_names(node):
            self.declare_name(node.scope, name, "local", binding, node, node.child("type"), value)

    def _declare_parameters(
        self,
        parameters: Node | None,
        scope: Scope,
        kind: Kind = "parameter",
        binding: Binding = "parameter",
    ) -> list[Symbol | None]:
        return [
            self.declare_name(scope, name, kind, binding, parameter, annotation, default)
            for parameter, name, annotation, default in parameter_parts(parameters)
        ]


def _home_of(statement: Node) -> Scope:
    """A declaration under one `case` reaches them all; only patterns stay in theirs."""
    if statement.parent.type == "extension_body":
        return statement.scope.nearest("class")
    return statement.parent.scope if statement.parent.type == "switch_section" else statement.scope


def _wrap(scope: Scope) -> Scope:
    """Put a new scope around the one just opened, for a primary constructor's parameters."""
    outer = Scope("block", scope.node, scope.parent, children=[scope])
    scope.node.scope.children[-1] = scope.parent = outer
    return outer
