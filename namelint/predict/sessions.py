"""Runs ONNX graphs. No other module imports onnxruntime."""

import os
from typing import Any

from numpy.typing import NDArray

# Read at import: without it, onnxruntime stores a device id and uploads usage data.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

# Older Windows builds ignore the variable.
onnxruntime.disable_telemetry_events()

_MAX_THREADS = 4
_ERRORS_ONLY = 3


class Graph:
    def __init__(self, content: bytes, threads: int | None = None) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads or min(os.cpu_count() or 1, _MAX_THREADS)
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        options.log_severity_level = _ERRORS_ONLY
        self._session = onnxruntime.InferenceSession(
            content, options, providers=["CPUExecutionProvider"], enable_fallback=0
        )

    def __call__(self, **inputs: NDArray[Any]) -> list[NDArray[Any]]:
        outputs: list[NDArray[Any]] = self._session.run(None, inputs)
        return outputs
