"""Writes a file whole or not at all."""

import os
import shutil
from pathlib import Path

from namelint.errors import NamelintError


def write_file(path: str, text: str) -> None:
    target, content = Path(path), text.encode()
    try:
        # Replacing `/dev/stdout`, a pipe or a link would cut it off from what it leads to.
        if target.is_symlink() or (target.exists() and not target.is_file()):
            target.write_bytes(content)
        else:
            _replace(target, content)
    except OSError as error:
        raise NamelintError(f"{path}: cannot be written: {error.strerror}") from error


def _replace(target: Path, content: bytes) -> None:
    draft = target.with_name(f".namelint-{os.urandom(8).hex()}.tmp")
    try:
        draft.write_bytes(content)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
