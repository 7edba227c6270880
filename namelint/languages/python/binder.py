"""Python's declaration forms and scope rules."""

from collections.abc import Iterator

from namelint.languages.binder import Binder
from namelint.languages.python.imposed import mark_imposed
from namelint.languages.scopes import Binding, Scope, Symbol
from namelint.languages.syntax import Node
from namelint.records import Kind

_TARGET_GROUPS = frozenset(
    {"pattern_list", "tuple_pattern", "list_pattern", "tuple", "list", "expression_list"}
    | {"parenthesized_expression", "as_pattern_target"}
    | {"list_splat_pattern", "dictionary_splat_pattern", "list_splat"}
)
_RECEIVER_NAMES = frozenset({"self", "cls", "mcs", "mcls", "metacls"})
_VARIABLE_KINDS: dict[str, Kind] = {"module": "global", "class": "field"}


class PythonBinder(Binder):
    def __init__(self, root: Node) -> None:
        super().__init__(root)
        # Where `global` and `nonlocal` send a function's names; None is an enclosing function.
        self._redirects: dict[tuple[Scope, str], Scope | None] = {}
        # The class that a method's `self` or `cls` stands for.
        self._receivers: dict[tuple[Scope, str], Scope] = {}
        self._bodies: dict[Symbol, Scope] = {}
        self._keyword_arguments: list[Node] = []

    def lookup(self, leaf: Node) -> Symbol | None:
        for scope in leaf.scope.outward():
            if self._redirects.get((scope, leaf.text)):
                return self.module.symbols.get(leaf.text)
            # A class body's names are not visible from the functions inside it.
            if scope.kind == "class" and scope is not leaf.scope:
                continue
            symbol = scope.symbols.get(leaf.text)
            if scope.kind == "class" and symbol and not _is_bound_in_body(symbol, leaf):
                continue
            if symbol or leaf.text in scope.reserved:
                return symbol
        return None

    def finish(self) -> None:
        for keyword in self._keyword_arguments:
            self._attach_keyword(keyword)
        for symbol, body in self._bodies.items():
            if symbol.kind == "class" and "__init__" in body.symbols:
                symbol.parameters = body.symbols["__init__"].parameters
        mark_imposed(self.symbols, self._bodies)

    def visit_identifier(self, node: Node) -> None:
        if node.field == "attribute":
            self.use_member(node)
        elif node.field == "name" and node.parent.type == "keyword_argument":
            self._keyword_arguments.append(node)
        else:
            self.use(node)

    def visit_function_definition(self, node: Node) -> None:
        symbol, scope = self._define(node, "function")
        parameters = self._declare_parameters(node, scope, "parameter")
        if symbol and symbol.definition is node:
            symbol.annotation = node.child("return_type")
            symbol.parameters = parameters

    def visit_class_definition(self, node: Node) -> None:
        self._define(node, "class")

    def visit_lambda(self, node: Node) -> None:
        self._declare_parameters(node, self.open_scope("function", node), "inline")

    def visit_list_comprehension(self, node: Node) -> None:
        self.open_scope("block", node)
        for first_clause in node.children_of_type("for_in_clause")[:1]:
            self.place(first_clause.child("right"), node.scope)

    visit_set_comprehension = visit_list_comprehension
    visit_dictionary_comprehension = visit_list_comprehension
    visit_generator_expression = visit_list_comprehension

    def visit_for_in_clause(self, node: Node) -> None:
        self._bind_targets(node.child("left"), "inline", node, node.child("right"))

    def visit_for_statement(self, node: Node) -> None:
        self._bind_targets(node.child("left"), "loop", node, node.child("right"))

    def visit_assignment(self, node: Node) -> None:
        target = node.child("left")
        is_group = target is not None and target.type in _TARGET_GROUPS
        self._bind_targets(
            target, "unpacking" if is_group else "assignment", node, node.child("right")
        )

    def visit_named_expression(self, node: Node) -> None:
        # In an f-string, `{size:=8}` is a format.
        is_format = node.parent.type in ("interpolation", "format_expression")
        if not is_format and (name := node.child("name")):
            scope = node.scope.nearest("function", "class")
            self._bind(scope, name, "assignment", node, node.child("value"))

    def visit_as_pattern(self, node: Node) -> None:
        if len(node.children) > 1:
            bindings: dict[str, Binding] = {"with_item": "resource", "case_pattern": "pattern"}
            is_handler = node.parent.type.startswith("except")
            binding = "catch" if is_handler else bindings.get(node.parent.type, "resource")
            self._bind_targets(node.children[-1], binding, node, node.children[0])

    def visit_dotted_name(self, node: Node) -> None:
        is_capture = node.parent.type in ("case_pattern", "keyword_pattern", "union_pattern")
        if is_capture and len(node.children) == 1:
            self._bind(node.scope, node.children[0], "pattern", node, None)
        for attribute in node.children[1:]:
            self.use_member(attribute)

    def visit_splat_pattern(self, node: Node) -> None:
        for name in node.children:
            self._bind(node.scope, name, "pattern", node, None)

    def visit_keyword_pattern(self, node: Node) -> None:
        for attribute in node.children[:1]:
            self.use_member(attribute)

    def visit_type_alias_statement(self, node: Node) -> None:
        target = node.child("left")
        # The grammar also reads `type(mock).size = 1` as an alias.
        if target and target.children_of_type("identifier", "generic_type"):
            name, *type_parameters = target.leaves()
            self._bind(node.scope, name, "assignment", node, node.child("right"))
            for type_parameter in type_parameters:
                self.skip(type_parameter)

    def visit_global_statement(self, node: Node) -> None:
        if node.scope is not self.module:
            target = self.module if node.type == "global_statement" else None
            for name in node.children:
                self._redirects[node.scope, name.text] = target

    visit_nonlocal_statement = visit_global_statement

    def visit_import_statement(self, node: Node) -> None:
        for imported in node.children:
            if imported.field == "name":
                self.reserve(node.scope, imported.child("alias") or next(imported.leaves()))
            for part in imported.walk():
                self.skip(part)

    visit_import_from_statement = visit_import_statement
    visit_future_import_statement = visit_import_statement

    def _define(self, node: Node, kind: Kind) -> tuple[Symbol | None, Scope]:
        name = node.child("name")
        home = self._home(node.scope, name) if name else None
        symbol = self.declare(home, name, kind, "definition", node) if home and name else None
        scope = self.open_scope("class" if kind == "class" else "function", node, symbol)
        for field in ("name", "superclasses", "return_type"):
            self.place(node.child(field), node.scope)
        if type_parameters := node.child("type_parameters"):
            for type_parameter in type_parameters.children:
                self.reserve(scope, next(type_parameter.leaves()))
        if symbol:
            symbol.doc = symbol.doc or _docstring(node)
            self._bodies[symbol] = scope
        return symbol, scope

    def _declare_parameters(
        self, function: Node, scope: Scope, binding: Binding
    ) -> list[Symbol | None]:
        declared: list[Symbol | None] = []
        parameters = function.child("parameters")
        for parameter in parameters.children if parameters else ():
            name = next(parameter.leaves())
            if name.type != "identifier":
                continue
            annotation, default = parameter.child("type"), parameter.child("value")
            self.place(annotation, function.scope)
            self.place(default, function.scope)
            if _is_receiver(name, parameter, function):
                self.reserve(scope, name)
                self._receivers[scope, name.text] = function.scope
                continue
            symbol = self.declare(
                scope, name, "parameter", binding, parameter, annotation=annotation, value=default
            )
            declared.append(symbol)
        return declared

    def _bind_targets(
        self, target: Node | None, binding: Binding, statement: Node, value: Node | None
    ) -> None:
        for single in _single_targets(target):
            if single.type == "identifier":
                self._bind(statement.scope, single, binding, statement, value)
            elif single.type == "attribute" and (home := self._class_of(single, statement.scope)):
                self._bind(home, single.children[-1], binding, statement, value)

    def _bind(
        self, scope: Scope, name: Node, binding: Binding, statement: Node, value: Node | None
    ) -> None:
        if home := self._home(scope, name):
            kind = _VARIABLE_KINDS.get(home.kind, "local")
            annotation = statement.child("type")
            self.declare(home, name, kind, binding, statement, annotation=annotation, value=value)

    def _home(self, scope: Scope, name: Node) -> Scope | None:
        """Return the scope that a binding declares in; None if it only rebinds."""
        home = self._redirects.get((scope, name.text), scope)
        return home if home and name.text not in home.reserved else None

    def _class_of(self, attribute: Node, scope: Scope) -> Scope | None:
        """Return the class scope if this is `self.something`."""
        receiver = attribute.children[0].text
        for enclosing in scope.outward():
            if (enclosing, receiver) in self._receivers:
                return self._receivers[enclosing, receiver]
            if receiver in enclosing.symbols:
                break
        return None

    def _attach_keyword(self, keyword: Node) -> None:
        """Count the `size` of `resize(size=1)` as a use of the parameter, if it is in this file."""
        callee = keyword.parent.parent.parent.child("function")
        if callee is None:
            return
        for symbol in (callee.child("attribute") or callee).symbols:
            body = self._bodies.get(symbol)
            if body and body.kind == "class" and "__init__" in body.symbols:
                body = self._bodies.get(body.symbols["__init__"])
            target = body.symbols.get(keyword.text) if body else None
            if target and target.kind in ("parameter", "field"):
                self.attach(keyword, target)


def _single_targets(target: Node | None) -> Iterator[Node]:
    pending = [target] if target else []
    while pending:
        node = pending.pop()
        if node.type in _TARGET_GROUPS:
            pending += node.children[::-1]
        else:
            yield node


def _is_receiver(name: Node, parameter: Node, function: Node) -> bool:
    if parameter.index or function.scope.kind != "class" or function.type == "lambda":
        return False
    decorators = function.parent.children_of_type("decorator")
    is_static = any(leaf.text == "staticmethod" for node in decorators for leaf in node.leaves())
    is_splat = name.parent.type.endswith("splat_pattern")
    return name.text in _RECEIVER_NAMES or not (is_static or is_splat)


def _is_bound_in_body(member: Symbol, use: Node) -> bool:
    """Tell whether a class body has bound this name by the time it reads it."""
    is_instance_field = member.leaf.field == "attribute"
    return not is_instance_field and member.definition.end <= use.start


def _docstring(definition: Node) -> str:
    body = definition.child("body")
    statement = body.children[0] if body and body.children else None
    if statement and statement.type == "expression_statement" and statement.children:
        statement = statement.children[0]
    if statement is None or statement.type != "string":
        return ""
    return "".join(part.text for part in statement.children)
