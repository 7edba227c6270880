"""Five programs whose names are hard to rename, each with what it prints."""

import json
import shutil
import sys
from pathlib import Path

import pytest

CASES = Path(__file__).parents[1] / "cases" / "rename"
TRAPS = json.loads((CASES / "traps.json").read_text())
RUNNERS = {"orders.py": [sys.executable], "tasks.js": ["node"], "Main.java": ["java"]}


def take(trap, namelint):
    return namelint("rename", f"{trap['file']}:{trap['line']}", trap["name"], trap["to"])


@pytest.mark.parametrize("trap", TRAPS, ids=lambda it: f"{it['file']}:{it['line']}")
def test_answer(folder, namelint, trap):
    original = (CASES / trap["file"]).read_bytes()
    folder.write({trap["file"]: original})
    outcome = take(trap, namelint)
    is_changed = (folder.root / trap["file"]).read_bytes() != original
    assert (outcome.status, is_changed) == (
        (0, True) if trap["expect"] == "renamed" else (1, False)
    )


@pytest.mark.parametrize("program", RUNNERS)
def test_program_prints_the_same(folder, namelint, program):
    if not shutil.which(RUNNERS[program][0]):
        pytest.skip(f"needs {RUNNERS[program][0]}")
    folder.write({program: (CASES / program).read_bytes()})
    for trap in TRAPS:
        if trap["file"] == program and trap["expect"] == "renamed":
            assert take(trap, namelint).status == 0
    printed = folder.run(*RUNNERS[program], program, LC_ALL="C.UTF-8").stdout
    assert printed == (CASES / f"{program}.stdout").read_text()
