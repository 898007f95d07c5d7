"""Runs fft_bench and times cuFFT, through CuPy, on the same jobs.

usage: cufft_bench.py [PATH_OF_FFT_BENCH]
"""

import importlib
import math
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

CALLS = 20


def milliseconds(cupy: Any, work: Callable[[], object]) -> float:
    """The median, by the GPU's clock, of runs of 20 calls."""
    ballast = cupy.empty(1 << 28, cupy.float32)
    start, end = cupy.cuda.Event(), cupy.cuda.Event()
    times: list[float] = []
    began = time.monotonic()
    while len(times) < 3 or time.monotonic() - began < 0.3:
        # The calls queue up behind this, so that Python's overhead stays out of the figure.
        for _ in range(3):
            ballast.fill(1)
        start.record()
        for _ in range(CALLS):
            work()
        end.record()
        end.synchronize()
        times.append(cupy.cuda.get_elapsed_time(start, end) / CALLS)
    return statistics.median(times[len(times) // 2:])


def time_peer(cupy: Any, work: str, shape: tuple[int, ...], batch: int) -> tuple[float, float]:
    """cuFFT's time, and that of a copy which moves as many bytes as one pass does."""
    cufft = importlib.import_module("cupy.cuda.cufft")
    planner = importlib.import_module("cupyx.scipy.fft")

    def noise(sides: tuple[int, ...], is_complex: bool) -> Any:
        values = cupy.random.rand(*sides[:-1], sides[-1] * (1 + is_complex), dtype=cupy.float32) - 0.5
        return values.view(cupy.complex64) if is_complex else values

    whole = shape if batch == 1 else (batch, *shape)
    half = (*whole[:-1], whole[-1] // 2 + 1)
    source = noise(half if work == "mask" else whole, work != "r2c")
    target = noise(half if work == "r2c" else whole, work != "mask")
    kind = {"c2c": "C2C", "r2c": "R2C", "mask": "C2R"}[work]
    plan = planner.get_fft_plan(source, axes=tuple(range(-len(shape), 0)), value_type=kind)
    gain, spare = noise(source.shape, False), cupy.empty_like(source)

    def masked_inverse() -> None:
        cupy.multiply(source, gain, out=spare)
        plan.fft(spare, target, cufft.CUFFT_INVERSE)

    def forward() -> None:
        plan.fft(source, target, cufft.CUFFT_FORWARD)

    return (milliseconds(cupy, masked_inverse if work == "mask" else forward),
            milliseconds(cupy, lambda: cupy.copyto(spare, source)))


def main() -> int:
    built = Path(__file__).resolve().parent / "../../build/bin/fft_bench"
    lines = subprocess.run([sys.argv[1] if len(sys.argv) > 1 else built], text=True,
                           stdout=subprocess.PIPE, check=True).stdout.splitlines()
    print(*lines, sep="\n", flush=True)
    rows = [line.split() for line in lines if not line.startswith("#")]
    if not rows:
        return 0
    try:
        cupy = importlib.import_module("cupy")
    except ImportError:
        print("# CuPy is not installed, so cuFFT was not timed")
        return 0

    print(f"\n# CUDA {cupy.cuda.runtime.runtimeGetVersion()}, CuPy {cupy.__version__}")
    print("work      shape       batch  Phasor ms   cuFFT ms  ratio  copy ms  copies    error")
    ratios: dict[str, list[float]] = {"mask": [], "transform": []}
    accurate = True
    for work, sides, batch, ours, error in rows:
        accurate = accurate and float(error) <= (1.5e-6 if "4099" in sides else 5e-7)
        figures = " " * 35
        if work in ("mask", "c2c", "r2c"):
            peer, copy = time_peer(cupy, work, tuple(map(int, sides.split("x"))), int(batch))
            ratios["mask" if work == "mask" else "transform"].append(float(ours) / peer)
            figures = f"{peer:11.4f}{float(ours) / peer:7.2f}{copy:9.4f}{float(ours) / copy:8.1f}"
        print(f"{work:10}{sides:11}{batch:>6}{ours:>11}{figures}{error:>9}", flush=True)
    for name, values in ratios.items():
        print(f"{name}: geometric mean {statistics.geometric_mean(values):.2f}, worst {max(values):.2f}")
    times = {row[0]: float(row[3]) for row in rows}
    print(f"fragment / radix2: {times['fragment'] / times.get('radix2', math.nan):.2f}")
    return 0 if accurate else 1


if __name__ == "__main__":
    sys.exit(main())
