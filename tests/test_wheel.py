"""The installed package, away from the checkout."""

import json
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
RUN_OFFLINE = """
import socket, sys
sys.path.insert(0, "site")
sys.modules["torch"] = sys.modules["models"] = socket.socket = None
import namelint.cli.main as cli
assert "site" in cli.__file__
status = cli.main(["check", "worker.py", "--format=json"])
import os
assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"
"""


def test_the_wheel_runs_without_torch_or_the_checkout(folder, polling_loop):
    build = folder.run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", ".", ROOT)
    assert build.returncode == 0, build.stderr
    with zipfile.ZipFile(next(folder.root.glob("*.whl"))) as wheel:
        assert not [name for name in wheel.namelist() if "training" in name]
        wheel.extractall("site")
    folder.write({"worker.py": polling_loop})
    result = folder.run(sys.executable, "-I", "-c", RUN_OFFLINE)
    assert result.returncode == 0, result.stderr
    assert [finding["name"] for finding in json.loads(result.stdout)["findings"]] == ["d"]
