"""Valid TypeScript that the grammar lacks, rewritten to forms that it has."""

import re

# What the group `gap` of each pattern matches is overwritten with the filler.
_GAPS = [
    (re.compile(pattern, re.MULTILINE), filler)
    for pattern, filler in [
        # Variance: `interface Box<in out T>`.
        (rb"(?:[<,]|^)[ \t]*(?P<gap>in out|in|out) (?=[A-Z]\w*\s*(?:extends\b|[,=>]))", b" "),
        # `export type * from "x"`.
        (rb"\bexport (?P<gap>type) (?=\*)", b" "),
        # Import types: `typeof import("x")` and `import("x").Cell[]`.
        (rb"\btypeof (?P<gap>import\(\s*['\"][^()\n]*['\"]\s*\))", b"_"),
        (rb"\b(?P<gap>import\(['\"][^()\n]*['\"]\))(?=\.[A-Z])", b"_"),
        # An object type as the argument of a template's tag: sql<{ id: number }>`...`.
        (rb"(?<=[\w)])(?P<gap><\{(?:(?!<\{)[^`])*?\}(?:\[\])?>)(?=`)", b" "),
        # Contextual keywords as plain names.
        (rb"\b(?P<gap>using)(?=[:,;.)?]| [=:?]|$)", b"_"),
        (rb"\b(?P<gap>as)(?=\??:)", b"_"),
    ]
]


def bridge_gaps(content: bytes) -> bytes:
    """Return text for the parser alone. Offsets are kept, so names are read from the original."""
    bridged = bytearray(content)
    for pattern, filler in _GAPS:
        for match in pattern.finditer(content):
            start, end = match.span("gap")
            bridged[start:end] = filler * (end - start)
    return bytes(bridged)
