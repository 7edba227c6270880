"""Where Python's grammar is too slow, or too lenient."""

import re
from collections.abc import Iterator

from namelint.languages.syntax import Node

_COMMENT_RUN = re.compile(rb"^[ \t]*#.*(?:\n\s*#.*)*", re.MULTILINE)
_KEPT_LINES = 100


def join_long_comments(content: bytes) -> bytes:
    """Make one line of the start of a long run: at each comment the parser scans all the rest."""

    def join(run: re.Match[bytes]) -> bytes:
        start, *kept = run[0].rsplit(b"\n", _KEPT_LINES)
        return b"\n".join([start.replace(b"\n", b" "), *kept])

    return _COMMENT_RUN.sub(join, content)


def indentation_errors(root: Node, content: bytes) -> Iterator[Node]:
    """Yield empty blocks and misaligned statements. The grammar guesses at their scopes."""
    for node in root.walk():
        if node.type == "block" and not node.children:
            yield node
        elif node.type == "block" or node is root:
            yield from _misaligned(node, content, b"" if node is root else None)


def _misaligned(block: Node, content: bytes, expected: bytes | None) -> Iterator[Node]:
    for statement in block.children:
        indent = _indent_before(statement.start, content)
        if expected is None:
            expected = indent
        elif indent is not None and len(indent) != len(expected):
            yield statement


def _indent_before(offset: int, content: bytes) -> bytes | None:
    """Return None for a statement that does not start its line."""
    start = offset
    while start and content[start - 1] in b" \t":
        start -= 1
    starts_line = start == 0 or content.endswith(b"\n", 0, start)
    is_continued = content.endswith(b"\\\n", 0, start)
    return content[start:offset] if starts_line and not is_continued else None
