"""Fixtures for tests that run the built program."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


class Program:
    """Runs phasor with no display, in a scratch folder."""

    def __init__(self, folder):
        self.folder = folder
        self.path = os.environ.get("PHASOR", str(ROOT / "build/bin/phasor"))

    def __call__(self, *arguments, status=0, env=None):
        environment = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY")}
        environment["XDG_DATA_HOME"] = f"{self.folder}-data"
        done = subprocess.run([self.path, *map(str, arguments)], cwd=self.folder, text=True,
                              capture_output=True, env=environment | (env or {}), timeout=600)
        assert done.returncode == status, done.stderr
        return done

    def json(self, *arguments):
        return json.loads(self(*arguments, "--json").stdout)


@pytest.fixture
def phasor(tmp_path):
    return Program(tmp_path)


@pytest.fixture(params=["compute", "fragment", "cpu"])
def engine(request):
    return request.param


@pytest.fixture
def corpus():
    if not os.environ.get("PHASOR_CORPUS"):
        pytest.skip("PHASOR_CORPUS is not set")
    return Path(os.environ["PHASOR_CORPUS"])
