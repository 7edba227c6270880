"""Reading the C# grammar's nodes, where a field alone does not say what a child is."""

from collections.abc import Iterator
from itertools import pairwise

from namelint.languages.syntax import Node

_TYPE_FIELDS = frozenset({"type", "returns", "qualifier"})
_TYPE_HOLDERS = frozenset(
    {"base_list", "type_argument_list", "qualified_name", "alias_qualified_name", "attribute"}
    | {"explicit_interface_specifier", "primary_constructor_base_type", "using_directive"}
    | {"type_parameter_constraint", "type_parameter_constraints_clause"}
)
_OBJECT_INITIALISER_HOLDERS = frozenset(
    {"object_creation_expression", "implicit_object_creation_expression", "assignment_expression"}
)
_SELF_NAMING_TYPES = ("identifier", "member_access_expression", "conditional_access_expression")
_DESIGNATION_GROUPS = frozenset({"parenthesized_variable_designation", "tuple_pattern"})


def is_type_position(name: Node) -> bool:
    if name.field == "right":
        return name.parent.type in ("as_expression", "is_expression")
    return name.field in _TYPE_FIELDS or name.parent.type in _TYPE_HOLDERS


def is_member_label(name: Node) -> bool:
    """Tell whether this is the `Size` of `new Box { Size = 1 }` or of `box is { Size: 1 }`."""
    parent = name.parent
    if parent.type == "assignment_expression":
        return (
            name.field == "left"
            and parent.parent.type == "initializer_expression"
            and parent.parent.parent.type in _OBJECT_INITIALISER_HOLDERS
        )
    if parent.type == "attribute_argument":
        return name.field == "name"
    while parent.type == "member_access_expression":
        name, parent = parent, parent.parent
    is_first_of_two = name.index == 0 and len(parent.children) > 1
    return parent.type in ("with_initializer", "subpattern") and is_first_of_two


def anonymous_labels(creation: Node) -> Iterator[Node]:
    """Yield the `Size` of `new { Size = size, count }`.

    The tree does not say where the `=` stands, so the members' forms and spacing decide.
    """
    members = creation.children if "=" in creation.tokens else []
    alternates = len(members) % 2 == 0 and all(m.type == "identifier" for m in members[::2])
    label = None
    for member, following in pairwise(members):
        if member.type != "identifier" or (label and label.index + 1 == member.index):
            continue
        gap = following.start - member.end
        is_spaced_as_label = gap == len(" = ") or (alternates and gap != len(", "))
        if is_spaced_as_label or following.type not in _SELF_NAMING_TYPES:
            label = member
            yield label


def last_name(node: Node | None) -> Node | None:
    """Return the `Resize` of `box?.Inner.Resize<int>`."""
    while node and node.children:
        node = node.children[0] if node.type == "generic_name" else node.children[-1]
    return node


def callee_of(argument: Node) -> Node | None:
    """Return the leaf that names the function or class to which this argument goes."""
    arguments = argument.parent
    call = arguments.parent
    if arguments.type != "argument_list":
        return None
    if call.type == "constructor_initializer":
        return call.parent.child("name") if "this" in call.tokens else _base_of(call)
    if call.type == "implicit_object_creation_expression":
        is_variable = call.parent.type == "variable_declarator"
        return last_name((call.parent.parent if is_variable else call.parent).child("type"))
    return last_name(call.children[0])


def initial_value(declarator: Node) -> Node | None:
    """Return what follows the `=` of a declarator or parameter."""
    has_value = "=" in declarator.tokens and len(declarator.children) > 1
    return declarator.children[-1] if has_value else None


def designated_names(node: Node) -> Iterator[Node]:
    """Yield the `x` of `int x`, or the `x` and `y` of `var (x, y)`."""
    pending = node.children[::-1]
    while pending:
        child = pending.pop()
        if child.type in _DESIGNATION_GROUPS:
            pending += child.children[::-1]
        elif child.field == "name":
            yield child


def parameter_parts(
    parameters: Node | None,
) -> Iterator[tuple[Node, Node | None, Node | None, Node | None]]:
    """Yield each parameter's node, name, type and default."""
    if parameters is None:
        return
    if parameters.type == "implicit_parameter":
        yield parameters, parameters, None, None
    for child in parameters.children:
        if child.type == "parameter":
            yield child, child.child("name"), child.child("type"), initial_value(child)
        elif child.field == "name":
            # The grammar gives a `params` array no node of its own.
            yield child, child, parameters.child("type"), None


def _base_of(initialiser: Node) -> Node | None:
    for bases in initialiser.scope.nearest("class").node.children_of_type("base_list"):
        return last_name(bases.children[0]) if bases.children else None
    return None
