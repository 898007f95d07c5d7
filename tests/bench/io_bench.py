"""Reading and writing large files, beside NumPy, tifffile and SciPy.

Each figure is the best of three whole processes, start-up included. Needs 1 GB of scratch disk.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

PHASOR = os.environ.get("PHASOR", str(Path(__file__).resolve().parents[2] / "build/bin/phasor"))

# Inputs are made by child processes, as a child's peak memory starts from its parent's.
MAKE_CSV = """
import math
values = [f"{math.sin(0.37 * i) + 0.1 * math.sin(i * i):.6f}" for i in range(1000)]
with open("data.csv", "w") as out:
    out.write("time (s),U (V)\\n")
    block = "".join(f"#.{i:03},{value}\\n" for i, value in enumerate(values))
    out.writelines(block.replace("#", str(second)) for second in range(ROWS // 1000))
"""
MAKE_TIFF = """
import numpy, tifffile
tifffile.imwrite("in.tif", numpy.random.default_rng(0).integers(0, 65536, (4000, 6000), "u2"))
"""
MAKE_WAV = """
import os, wave
with wave.open("hour.wav", "wb") as out:
    out.setparams((2, 2, 48000, 0, "NONE", ""))
    minute = os.urandom(4 * 48000 * 60)
    for _ in range(60):
        out.writeframesraw(minute)
"""
LOAD_CSV = "import numpy; numpy.loadtxt('data.csv', delimiter=',', skiprows=1)"
COPY_TIFF = "import tifffile; tifffile.imwrite('out.tif', tifffile.imread('in.tif'))"
LOAD_WAV = "from scipy.io import wavfile; wavfile.read('hour.wav')[1].astype('f4')"


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:5.2f} s ({self.cpu_seconds:5.2f} s CPU) {self.megabytes:5.0f} MB"


def measure(*command: str) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"failed: {' '.join(command)}")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime,
                usage.ru_maxrss * 1024 / 1e6)


def compare(work: str, make: str, arguments: list[str], peer: str, script: str) -> None:
    measure(sys.executable, "-c", make)
    ours = min(measure(PHASOR, *arguments) for _ in range(3))
    theirs = min(measure(sys.executable, "-c", script) for _ in range(3))
    print(f"{work:32} phasor {ours} | {peer:13} {theirs} | "
          f"time {ours.seconds / theirs.seconds:.2f}x", flush=True)
    for path in Path().iterdir():
        path.unlink()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for rows in (1_000_000, 5_000_000, 10_000_000):
            compare(f"read CSV, {rows:,} rows", MAKE_CSV.replace("ROWS", str(rows)),
                    ["info", "data.csv"], "numpy.loadtxt", LOAD_CSV)
        compare("copy 6000 x 4000 16-bit TIFF", MAKE_TIFF,
                ["filter", "in.tif", "-o", "out.tif", "--engine", "cpu"], "tifffile", COPY_TIFF)
        compare("read 1 h of 48 kHz stereo WAV", MAKE_WAV, ["info", "hour.wav"], "scipy.io",
                LOAD_WAV)


if __name__ == "__main__":
    main()
