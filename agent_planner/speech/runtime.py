"""The one place that loads ONNX Runtime, whose builds would otherwise report to their maker."""

import os
from pathlib import Path
from typing import Any


def open_session(model: Path | str) -> Any:
    """It runs on its caller's thread alone."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read as it loads: see its Privacy.md
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # in case the user's program loaded it first
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
