"""Compares devices for speed and for equal findings, by running `namelint check`. Linux only."""

import json
import os
import re
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median_low
from threading import Event, Thread
from time import perf_counter
from typing import Any

from namelint.cli.common import parse_count
from namelint.errors import NamelintError
from namelint.output.text import counted
from namelint.scheduling import usable_cores

# The others' findings are compared with those of the first.
_SETUPS = ("--device cpu --jobs 1", "--device cpu", "--device cuda")
_COLUMNS = ("options", "seconds", "names/s", "peak MB", "findings", "differing", "largest shift")
_SAMPLE_SECONDS = 0.1


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: int
    summary: dict[str, Any]
    # Each finding's confidence, by all else that a user sees of it.
    findings: dict[tuple[object, ...], float]


def main(argv: Sequence[str]) -> int:
    parser = ArgumentParser("python -m models.training.benchmark", description=__doc__)
    parser.add_argument("paths", nargs="+", metavar="PATH")
    parser.add_argument("--runs", type=parse_count, default=3, help="of each setup (default: 3)")
    options = parser.parse_args(argv)
    print(_row(_COLUMNS), _row(["---"] * len(_COLUMNS)), sep="\n")
    reference, is_equal = None, True
    for setup in _SETUPS:
        try:
            runs = [measure([*setup.split(), "--", *options.paths]) for _ in range(options.runs)]
        except NamelintError as error:
            print(f"{setup}: not measured: {error}", file=sys.stderr)
            if "cannot use --device cuda" in str(error):
                continue
            return 2
        reference = reference or runs[0]
        differing, shift = max(compare(reference, run) for run in runs)
        is_equal &= not differing
        seconds = median_low(run.seconds for run in runs)
        speed = f"{runs[0].summary['names'] / seconds:,.0f}"
        costs = (f"{seconds:.1f}", speed, max(run.megabytes for run in runs))
        print(_row((f"`{setup}`", *costs, len(runs[0].findings), differing, f"{shift:.2f}")))
    assert reference
    names, files = reference.summary["names"], reference.summary["files"]
    print(f"\n{counted(names, 'name')} in {counted(files, 'file')}; cores: {usable_cores()}")
    return int(not is_equal)


def measure(arguments: Sequence[str]) -> Run:
    peaks: dict[int, int] = {}
    is_over = Event()
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "findings.json")
        command = [sys.executable, "-m", "namelint", "check", "--format=json", f"--output={output}"]
        start = perf_counter()
        process = subprocess.Popen([*command, *arguments], stderr=subprocess.PIPE, text=True)
        Thread(target=_watch_memory, args=(process.pid, peaks, is_over), daemon=True).start()
        complaint = process.communicate()[1]
        seconds = perf_counter() - start
        is_over.set()
        if process.returncode not in (0, 1):
            raise NamelintError(complaint.strip())
        document = json.loads(output.read_bytes())
    findings = {
        (
            *(it[key] for key in ("path", "line", "column", "rule", "level", "message")),
            *(suggestion["name"] for suggestion in it["suggestions"]),
        ): it["confidence"]
        for it in document["findings"]
    }
    return Run(seconds, sum(peaks.values()) // 1024, document["summary"], findings)


def compare(first: Run, second: Run) -> tuple[int, float]:
    """Count the findings that only one run has, and give the others' largest confidence shift."""
    shared = first.findings.keys() & second.findings.keys()
    shift = max((abs(first.findings[key] - second.findings[key]) for key in shared), default=0.0)
    return len(first.findings.keys() ^ second.findings.keys()), shift


def _watch_memory(parent: int, peaks: dict[int, int], is_over: Event) -> None:
    """Record the peak resident kilobytes of a process and of each child but git."""
    while not is_over.wait(_SAMPLE_SECONDS):
        for pid in map(int, filter(str.isdecimal, os.listdir("/proc"))):
            # A process may end at any moment, and an ended one has no memory.
            with suppress(OSError, KeyError):
                text = Path(f"/proc/{pid}/status").read_text(errors="replace")
                status = dict(re.findall(r"^(Name|PPid|VmHWM):\s*(\S+)", text, re.MULTILINE))
                if parent in (pid, int(status["PPid"])) and status["Name"] != "git":
                    peaks[pid] = int(status["VmHWM"])


def _row(cells: Sequence[object]) -> str:
    return f"| {' | '.join(map(str, cells))} |"


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
