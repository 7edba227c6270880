"""Results go to stdout or a file; everything else goes to stderr."""

import sys

from namelint.changes.writing import write_file
from namelint.output.text import printable


def note(message: str) -> None:
    print(printable(message), file=sys.stderr)


def write_result(text: str, path: str | None) -> None:
    if path is None:
        print(text, end="", flush=True)
    else:
        write_file(path, text)
