"""How the time of each step and measurement grows, from its usual size to ten times that."""

import math
import os
import subprocess
import tempfile
from pathlib import Path

from image_file_bench import PHASOR, measure, python

RATE = 48_000
PICTURE = """
import sys, numpy as np, tifffile
from scipy import ndimage
side = int(int(sys.argv[2]) ** 0.5)
random = np.random.default_rng(1)
y, x = np.ogrid[:side, :side]
disc = np.hypot(x / side - 0.5, y / side - 0.5) < 0.3
image = 9000 + 20000 * disc + 6000 * ndimage.gaussian_filter(random.normal(size=disc.shape), 3)
image += 900 * (np.cos(0.71 * x + 0.45 * y) + np.cos(0.31 * x - 0.9 * y)) + random.normal(0, 200, side)
tifffile.imwrite(sys.argv[1], (image + random.normal(0, 300, disc.shape)).astype(np.uint16))
"""
SOUND = f"""
import sys, numpy as np, soundfile
from scipy import signal
random = np.random.default_rng(1)
t = np.arange(int(sys.argv[2])) / {RATE}
noise = random.normal(0, 0.05, t.size) * (1.2 + np.sin(5 * t))
answer = signal.lfilter([0.05], [1, -1.9, 0.98], noise) + 0.05 * np.sin(2 * np.pi * 50 * t)
soundfile.write(sys.argv[1], np.stack([noise, answer], 1), {RATE})
"""
UNEVEN = """
import sys, numpy as np
random = np.random.default_rng(1)
t = np.cumsum(random.exponential(1, int(sys.argv[2])) ** 3)
table = np.stack([t + 1e-3 * np.arange(t.size), np.sin(0.3 * t) + random.normal(0, 0.5, t.size)], 1)
np.savetxt(sys.argv[1], table, delimiter=",", header="time (s),value", comments="")
"""
STROKE = """
import sys, numpy as np
t = np.linspace(0, 2 * np.pi, int(sys.argv[2]))
z = (300 + 60 * np.cos(5 * t)) * np.exp(1j * t) * t.size / 1000
points = np.stack([z.real, z.imag], 1) + np.random.default_rng(1).normal(0, 0.4, (t.size, 2))
np.savetxt(sys.argv[1], points, delimiter=",", header="x,y", comments="")
"""
# A file's name, what makes it, its usual number of samples, and the commands that are run on it.
WORK = [
    ("in.tif", PICTURE, 1_500_000,
     ["filter --remove-pattern -o out.tif", "filter --denoise -o out.tif", "filter --level plane -o out.tif",
      "filter --level columns -o out.tif", "filter --keep-lattice -o out.tif",
      "filter --deconvolve gaussian:2 -o out.tif", "spectrum --scale density -o out.csv", "peaks -o out.csv",
      "trace -o out.svg"]),
    ("in.wav", SOUND, 60 * RATE,
     ["filter --remove-hum -o out.wav", "filter --denoise -o out.wav", "spectrogram -o out.npy",
      "bands -o out.csv", "transfer --input 1 --output 2 -o out.csv", "fold --period 0.02s -o out.csv",
      "spectrum --envelope -o out.npy", "measure --integrate 1 -o out.csv"]),
    ("uneven.csv", UNEVEN, 2000, ["spectrum -o out.npy", "peaks -o out.csv"]),
    ("stroke.csv", STROKE, 10_000, ["filter --lowpass auto -o out.svg", "descriptors --elliptic -o out.csv"]),
]


def run(command: str, name: str) -> tuple[float, float, float]:
    verb, *options = command.split()
    return measure([PHASOR, verb, name, "--engine", "cpu", *options])


def main() -> None:
    print(f"{'processor seconds':62} {'usual':>6} {'x 10':>6} {'ratio':>6} {'n log n':>8}")
    for name, maker, size, commands in WORK:
        for folder, factor in ("usual", 1), ("large", 10):
            Path(folder).mkdir(exist_ok=True)
            subprocess.run(python(maker, f"{folder}/{name}", size * factor), check=True)
        for command in commands:
            usual, large = (run(command, f"{folder}/{name}")[1] for folder in ("usual", "large"))
            print(f"{f'{name}, {size:,}: ' + command.split(' -o')[0]:62} {usual:6.2f} {large:6.2f} "
                  f"{large / usual:6.1f} {10 * math.log(10 * size) / math.log(size):8.1f}", flush=True)
    megabytes = run("filter --notch 50 -o out.wav", "large/in.wav")[2]
    print(f"--notch 50 on ten minutes: {megabytes * 2**20 / (600 * RATE * 8):.1f} times its float samples")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        main()
