#!/usr/bin/env python3
"""Install this checkout of namelint in a virtual environment, for the GPU if there is one."""

import argparse
import hashlib
import os
import platform
import subprocess
import sys
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent
STAMP_NAME = "namelint-install-key"
CPU_WHEEL, GPU_WHEEL = "onnxruntime", "onnxruntime-gpu"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="the virtual environment, which is made if it is missing")
    add("--device", choices=("auto", "cpu", "cuda"), default="auto", help="default: auto")
    add("--system-cuda", action="store_true", help="use this machine's CUDA and cuDNN libraries")
    add("--print-key", action="store_true", help="install nothing; print a key for a cache")
    options = parser.parse_args()
    runtime = CPU_WHEEL
    if options.device == "cuda" or (options.device == "auto" and has_nvidia_gpu()):
        runtime = GPU_WHEEL if options.system_cuda else f"{GPU_WHEEL}[cuda,cudnn]"
    folder = options.folder.absolute()
    try:
        key = install_key(folder, runtime)
        if options.print_key:
            print(key)
            return 0
        stamp = folder / STAMP_NAME
        if not (stamp.exists() and stamp.read_text() == key):
            stamp.unlink(missing_ok=True)
            installed = install(folder, runtime, may_fall_back=options.device == "auto")
            # After a fallback there is no stamp, so the next run tries the GPU wheel again.
            if installed == runtime:
                stamp.write_text(key)
            runtime = installed
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"error: cannot install namelint in {folder}: {error}", file=sys.stderr)
        return 2
    print(f"namelint is installed in {folder}, with {runtime}")
    return 0


def has_nvidia_gpu() -> bool:
    try:
        listing = subprocess.run(["nvidia-smi", "-L"], capture_output=True, timeout=60)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return listing.returncode == 0 and listing.stdout.startswith(b"GPU ")


def install_key(folder: Path, runtime: str) -> str:
    """Digest what an install depends on. An environment works only where it was made."""
    setting = (str(folder), runtime, sys.base_prefix, sys.version, platform.machine())
    digest = hashlib.sha256(repr((setting, platform.libc_ver())).encode())
    patterns = ("pyproject.toml", "hooks/*", "namelint/**/*", "models/**/*")
    for path in sorted(path for pattern in patterns for path in SOURCE.glob(pattern)):
        name = path.relative_to(SOURCE)
        if path.is_file() and "__pycache__" not in name.parts:
            digest.update(os.fsencode(name) + hashlib.sha256(path.read_bytes()).digest())
    return f"namelint-{digest.hexdigest()[:32]}"


def install(folder: Path, runtime: str, *, may_fall_back: bool) -> str:
    """Return the runtime that was installed."""
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

    def pip(*arguments: str) -> None:
        # -I keeps the current folder, which may be someone's pull request, off the import path.
        command = [str(python), "-I", "-m", "pip", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*command, *arguments], check=True)

    # Both wheels own the `onnxruntime` package, so one must be gone before the other comes.
    if python.exists():
        pip("uninstall", "--quiet", "--yes", CPU_WHEEL, GPU_WHEEL)
    else:
        subprocess.run([sys.executable, "-I", "-m", "venv", str(folder)], check=True)
    pip("install", str(SOURCE))
    if runtime == CPU_WHEEL:
        return runtime
    pip("uninstall", "--yes", CPU_WHEEL)
    try:
        pip("install", "--no-warn-conflicts", runtime)
    except subprocess.CalledProcessError:
        pip("install", str(SOURCE))
        if not may_fall_back:
            raise
        print(f"warning: {runtime} cannot be installed; using the CPU", file=sys.stderr)
        return CPU_WHEEL
    return runtime


if __name__ == "__main__":
    sys.exit(main())
