"""Denoise on the CPU beside scikit-image's non-local means, on 2.4 megapixels at sigma 25.

Phasor is timed from file to file, start-up included; its peer from memory to memory.
"""

import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from skimage import data, restoration

PHASOR = os.environ.get("PHASOR", str(Path(__file__).resolve().parents[2] / "build/bin/phasor"))
SIGMA = 25


def best_time(work: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def main() -> None:
    clean = np.tile(data.camera(), (3, 3)).astype(np.float32)
    noisy = clean + np.random.default_rng(0).normal(0, SIGMA, clean.shape).astype(np.float32)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        np.save("noisy.npy", noisy)
        command = [PHASOR, "filter", "noisy.npy", "--denoise", "--engine", "cpu", "-o", "out.npy"]
        ours = best_time(lambda: subprocess.run(command, check=True))
        results = [np.load("out.npy")]
    # The settings of scikit-image's own example, which are faster than its defaults.
    theirs = best_time(lambda: results.append(restoration.denoise_nl_means(
        noisy, patch_size=5, patch_distance=6, h=0.6 * SIGMA, sigma=SIGMA, fast_mode=True)))
    for name, seconds, result in ("Phasor", ours, results[0]), ("non-local means", theirs, results[1]):
        psnr = 10 * np.log10(255 ** 2 / np.mean((result - clean) ** 2))
        print(f"Denoise, 1536 x 1536 grey, {name:16}{seconds:6.2f} s {psnr:6.2f} dB")
    print(f"Phasor is {theirs / ours:.1f} times faster (target: 4)")


if __name__ == "__main__":
    main()
