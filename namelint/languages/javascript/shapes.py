"""Questions about the shape of a JavaScript or TypeScript node."""

from collections.abc import Iterator

from namelint.languages.syntax import Node, decorators_of
from namelint.records import Kind

FUNCTION_VALUES = frozenset({"arrow_function", "function_expression", "generator_function"})
METHODS = frozenset({"method_definition", "method_signature", "abstract_method_signature"})
MEMBER_NAMES = frozenset({"property_identifier", "private_property_identifier"})
_VARIABLE_NAMES = frozenset({"identifier", "shorthand_property_identifier_pattern"})
_PATTERN_GROUPS = frozenset({"array_pattern", "object_pattern", "rest_pattern"})
_DOC_HOLDERS = frozenset(
    {"lexical_declaration", "variable_declaration", "expression_statement"}
    | {"export_statement", "ambient_declaration"}
)


def pattern_names(pattern: Node | None) -> Iterator[tuple[Node, Node | None]]:
    """Yield each name that a pattern or parameter binds, with its own default value."""
    pending: list[tuple[Node | None, Node | None]] = [(pattern, None)]
    while pending:
        node, default = pending.pop()
        if node is None:
            continue
        if node.type in _VARIABLE_NAMES:
            yield node, default
        elif node.type in _PATTERN_GROUPS:
            pending += [(child, None) for child in reversed(node.children)]
        elif node.type == "pair_pattern":
            pending.append((node.child("value"), None))
        elif node.type in ("assignment_pattern", "object_assignment_pattern"):
            pending.append((node.child("left"), node.child("right")))
        elif node.type in ("required_parameter", "optional_parameter"):
            pending.append((node.child("pattern"), node.child("value")))


def is_destructuring(parameter: Node) -> bool:
    pattern = parameter.child("pattern") or parameter.child("left") or parameter
    if pattern.type == "rest_pattern" and pattern.children:
        pattern = pattern.children[0]
    return pattern.type in ("array_pattern", "object_pattern")


def parameters_of(function: Node) -> list[Node]:
    if parameters := function.child("parameters"):
        return parameters.children
    only = function.child("parameter")
    return [only] if only else []


def member_name(member: Node) -> Node | None:
    """Return the name of a member of a class, object or type, unless quoted or computed."""
    name = member.child("name") or member.child("property") or member.child("key") or member
    return name if name.type in MEMBER_NAMES else None


def declared_type(node: Node, field: str = "type") -> Node | None:
    annotation = node.child(field)
    is_wrapped = annotation and annotation.type.endswith("annotation") and annotation.children
    return annotation.children[0] if annotation and is_wrapped else annotation


def kind_of_value(value: Node | None) -> Kind | None:
    """Tell whether a value makes its variable a function or a class."""
    if value and value.type in FUNCTION_VALUES:
        return "function"
    return "class" if value and value.type == "class" else None


def dotted_name(node: Node | None) -> str:
    """Return `a.b.c` as written; nothing for any other expression."""
    parts: list[str] = []
    while node and node.type in ("member_expression", "nested_type_identifier") and node.children:
        parts.append(node.children[-1].text)
        node = node.children[0]
    if node is None or node.type not in ("identifier", "type_identifier", "this"):
        return ""
    return ".".join([node.text, *reversed(parts)])


def is_import(value: Node | None) -> bool:
    """Recognise `require("x")`, `require("x").y` and `await import("x")`."""
    wrappers = (
        "member_expression",
        "await_expression",
        "parenthesized_expression",
        "as_expression",
    )
    while value and value.type in wrappers and value.children:
        value = value.children[0]
    callee = value.child("function") if value and value.type == "call_expression" else None
    return callee is not None and callee.text in ("require", "import")


def doc_comment(definition: Node) -> str:
    node = definition
    while True:
        comment = next((part.comment for part in [node, *decorators_of(node)] if part.comment), "")
        if comment or node.index or node.parent.type not in _DOC_HOLDERS:
            return comment
        node = node.parent


def called_name(node: Node) -> str:
    """Return the last name of what a call, `new` or decorator invokes: `get` for `a.b.get()`."""
    invocations = ("decorator", "call_expression", "new_expression", "await_expression")
    while node.type in invocations and node.children:
        node = node.children[0]
    return (node.child("property") or node).text
