import os
import shutil
import subprocess
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

import pytest

MISSING = [name for name in ("av", "onnx", "tiktoken", "piper") if not find_spec(name)]


class Unavailable(pytest.Module):
    def collect(self):
        pytest.skip(f"the [speech] and [dev] extras are needed: {', '.join(MISSING)} missing")


def pytest_pycollect_makemodule(module_path, parent):
    return Unavailable.from_parent(parent, path=module_path) if MISSING else None


@pytest.fixture(scope="session")
def french_voice():
    if not shutil.which("npm"):
        pytest.skip("the French voice comes in an npm package")


@pytest.fixture
def virtual_microphone(monkeypatch):
    """A PulseAudio server of our own, whose only input hears its only output.

    Programs reach it as the device "pulse". This gives the server's process.
    """
    from ctypes.util import find_library

    if not (shutil.which("pulseaudio") and shutil.which("paplay") and find_library("portaudio")):
        pytest.skip("it needs pulseaudio, pulseaudio-utils, libasound2-plugins and libportaudio2")
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        socket = Path(folder) / "socket"
        server = subprocess.Popen(
            [
                *("pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"),
                "--load=module-null-sink norewinds=1",
                f"--load=module-native-protocol-unix socket={socket} auth-anonymous=1",
            ],
            env={"PATH": os.environ["PATH"], "HOME": folder, "XDG_RUNTIME_DIR": folder},
            stderr=subprocess.DEVNULL,
        )
        try:
            while not socket.exists():
                assert server.poll() is None, "PulseAudio did not start"
                time.sleep(0.02)
            monkeypatch.setenv("PULSE_SERVER", f"unix:{socket}")
            yield server
        finally:
            server.kill()
            server.wait()
