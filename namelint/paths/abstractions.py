"""Abstractions keep part of a path, so that similar paths count as the same."""

from collections.abc import Callable

from namelint.paths.ast_paths import Path

Abstraction = Callable[[Path], str]

# The predictor reads each path through all of these; a rare path is still known by its parts.
ABSTRACTIONS: dict[str, Abstraction] = {
    "whole": lambda path: " ".join((*path.up, "^", path.top, *path.down)),
    "way-up": lambda path: " ".join((*path.up, path.top)),
    "way-down": lambda path: " ".join((path.top, *path.down)),
    "turn": lambda path: " ".join((*path.up[-1:], path.top, *path.down[:1])),
    "first-top-last": lambda path: " ".join((*path.up[:1], path.top, *path.down[-1:])),
    "start": lambda path: " ".join(path.up[:2]),
    "end": lambda path: " ".join(path.down[-2:]),
}
