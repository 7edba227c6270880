"""Results go to stdout or a file; everything else goes to stderr."""

import sys
from pathlib import Path

from namelint.errors import NamelintError
from namelint.output.text import printable


def note(message: str) -> None:
    print(printable(message), file=sys.stderr)


def write_result(text: str, path: str | None) -> None:
    if path is None:
        print(text, end="", flush=True)
        return
    try:
        Path(path).write_text(text, encoding="utf-8", newline="\n")
    except OSError as error:
        raise NamelintError(f"{path}: cannot be written: {error.strerror}") from error
