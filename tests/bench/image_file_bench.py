"""`phasor filter` from file to file on the CPU: against a SciPy script, and as images grow."""

import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PHASOR = os.environ.get("PHASOR", str(Path(__file__).resolve().parents[2] / "build/bin/phasor"))
SIZES = [(1900, 1264), (6000, 4000), (18900, 12700)]

# Each runs in a process of its own, so that this one's memory is not counted.
MAKE = """
import sys, numpy as np, tifffile
width, height = map(int, sys.argv[2:])
image = np.random.default_rng(1).integers(0, 9000, (height, width), np.uint16)
image += np.linspace(0, 50000, width).astype(np.uint16)
tifffile.imwrite(sys.argv[1], image)
"""
PATTERNED = """
import sys, numpy as np, tifffile
from scipy import ndimage
random = np.random.default_rng(1)
y, x = np.ogrid[:4000, :6000]
image = ndimage.zoom(ndimage.gaussian_filter(random.normal(size=(500, 750)), 4), 8, order=1) * 80000 + 30000
image += random.normal(0, 600, image.shape) + 3000 * np.cos(2 * np.pi * (0.1137 * x + 0.0713 * y))
image += 3000 * np.cos(2 * np.pi * (0.1137 * y - 0.0713 * x))
tifffile.imwrite(sys.argv[1], image.clip(0, 65535).astype(np.uint16))
"""
SCIPY = """
import sys, numpy as np, tifffile
from scipy import fft
image = tifffile.imread(sys.argv[1])
spectrum = fft.rfft2(image.astype(np.float32), workers=2)
fy = fft.fftfreq(image.shape[0]).astype(np.float32)[:, None]
fx = fft.rfftfreq(image.shape[1]).astype(np.float32)
gain = (fx * fx + fy * fy) * np.float32(100)
gain *= gain
gain *= gain
gain += 1
spectrum /= gain
del gain
result = fft.irfft2(spectrum, image.shape, workers=2, overwrite_x=True)
del spectrum
np.clip(np.rint(result, out=result), 0, 65535, out=result)
tifffile.imwrite(sys.argv[2], result.astype(np.uint16))
"""
COMPARE = """
import sys, numpy as np, tifffile
first, second = (tifffile.imread(name).astype(np.int32) for name in sys.argv[1:])
assert np.abs(first - second).max() <= 1, "the results differ"
"""


def measure(command: list[str]) -> tuple[float, float, float]:
    """Wall seconds, processor seconds and peak megabytes."""
    start = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(command[0], command, os.environ), 0)
    if status != 0:
        raise SystemExit(f"{command[0]} failed")
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def medians(commands: dict[str, list[str]], repeats: int) -> dict[str, list[float]]:
    """The commands take turns, so that a busy spell falls on all alike."""
    rounds = [{name: measure(command) for name, command in commands.items()} for _ in range(repeats)]
    return {name: [statistics.median(run[name][i] for run in rounds) for i in range(3)] for name in commands}


def python(script: str, *arguments: object) -> list[str]:
    return [sys.executable, "-c", script, *map(str, arguments)]


def low_pass(border: str) -> list[str]:
    return [PHASOR, "filter", "in.tif", "-o", f"{border}.tif", "--engine", "cpu",
            "--lowpass", "0.1", "--border", border]


def against_scipy() -> None:
    subprocess.run(python(MAKE, "in.tif", *SIZES[1]), check=True)
    subprocess.run(python(PATTERNED, "patterned.tif"), check=True)
    cleaning = [PHASOR, "filter", "patterned.tif", "-o", "clean.tif", "--engine", "cpu", "--remove-pattern"]
    rows = medians({"SciPy": python(SCIPY, "in.tif", "scipy.tif"), "phasor, periodic": low_pass("periodic"),
                    "phasor, auto border": low_pass("auto"), "phasor, Remove Pattern": cleaning}, 5)
    subprocess.run(python(COMPARE, "scipy.tif", "periodic.tif"), check=True)
    print(f"{'6000 x 4000, 16-bit':22} {'s':>6} {'CPU s':>6} {'MB':>6} "
          f"{'time / SciPy':>13} {'memory / SciPy':>15}")
    for name, (wall, cpu, memory) in rows.items():
        print(f"{name:22} {wall:6.2f} {cpu:6.2f} {memory:6.0f} {wall / rows['SciPy'][0]:13.2f} "
              f"{memory / rows['SciPy'][2]:15.2f}")


def growth() -> None:
    print(f"\n{'auto border':22} {'s':>6} {'CPU s':>6} {'MB':>6} {'ns / n log2 n':>13} {'bytes / pixel':>15}")
    for width, height in SIZES:
        pixels = width * height
        subprocess.run(python(MAKE, "in.tif", width, height), check=True)
        wall, cpu, memory = medians({"": low_pass("auto")}, 3)[""]
        print(f"{f'{pixels / 1e6:.1f} megapixels':22} {wall:6.2f} {cpu:6.2f} {memory:6.0f} "
              f"{1e9 * wall / (pixels * math.log2(pixels)):13.2f} {memory * 2**20 / pixels:15.1f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        against_scipy()
        growth()
