"""Which other files give a file its project context. Linting and training share this choice."""

import posixpath
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Iterator, Sequence

from namelint.generated import is_vendored
from namelint.languages import language_name_of

MAX_NEIGHBOURS = 24
MAX_NEIGHBOUR_BYTES = 64_000
# The search stops here, so that its cost does not grow with the repository.
MAX_FOLDERS = 48

# The names of a folder's files and of its subfolders, in any order.
Listing = tuple[Sequence[str], Sequence[str]]


def nearest_paths(path: str, list_folder: Callable[[str], Listing]) -> list[str]:
    """Return the nearest other files of the same language, nearest first.

    Paths are relative to the project root, which is "". Folders are searched by their distance in
    the tree, and each folder's entries by their alphabetical distance from the way in.
    """
    language = language_name_of(path)
    chosen: list[str] = []
    # Each folder to search, with the entry that led up to it.
    pending = deque([posixpath.split(path)])
    for _ in range(MAX_FOLDERS):
        if not pending:
            break
        folder, origin = pending.popleft()
        files, subfolders = list_folder(folder)
        for name in _outward(files, origin):
            candidate = posixpath.join(folder, name)
            if language_name_of(name) == language and not is_vendored(candidate):
                chosen.append(candidate)
                if len(chosen) == MAX_NEIGHBOURS:
                    return chosen
        if folder and origin:
            pending.append(posixpath.split(folder))
        for name in _outward(subfolders, origin):
            subfolder = posixpath.join(folder, name)
            if len(pending) >= MAX_FOLDERS:
                break
            if not name.startswith(".") and not is_vendored(file_inside(subfolder)):
                pending.append((subfolder, ""))
    return chosen


def file_inside(folder: str) -> str:
    """Return a path that stands for any ordinary file of this folder."""
    return posixpath.join(folder, "file")


def _outward(names: Sequence[str], origin: str) -> Iterator[str]:
    """Yield the other names in turn from either side of the origin's place in sorted order."""
    others = sorted(name for name in names if name != origin)
    middle = bisect_left(others, origin)
    for distance in range(max(middle, len(others) - middle)):
        for index in (middle + distance, middle - distance - 1):
            if 0 <= index < len(others):
                yield others[index]
