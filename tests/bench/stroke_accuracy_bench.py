"""How near `--lowpass auto` brings four jittered shapes to the truth, beside SciPy's smoothers.

Each SciPy smoother gets its best setting for each shape, picked with the truth in hand.
"""

import io
import os
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage, signal, spatial

Reals = NDArray[np.float64]
Curve = Callable[[Reals], Any]

PHASOR = os.environ.get("PHASOR", str(Path(__file__).resolve().parents[2] / "build/bin/phasor"))
SHAPES: dict[str, tuple[Curve, bool]] = {
    "circle": (lambda u: 100 * np.exp(2j * np.pi * u), True),
    "flower": (lambda u: (100 + 30 * np.cos(10 * np.pi * u)) * np.exp(2j * np.pi * u), True),
    "spiral": (lambda u: (30 + 90 * u) * np.exp(5j * np.pi * u), False),
    "wave": (lambda u: 400 * u + 50j * np.sin(5 * np.pi * u + 0.7), False),
}


def pairs(points: NDArray[np.complex128]) -> Reals:
    return np.column_stack([points.real, points.imag])


def area(points: Reals) -> float:
    return float(np.sum(np.cross(points, np.roll(points, -1, axis=0))) / 2)


def smoothed(strokes: list[Reals]) -> list[Reals]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "strokes.csv"
        rows = [f"{i},{x},{y}" for i, stroke in enumerate(strokes) for x, y in stroke]
        path.write_text("\n".join(["stroke,x,y", *rows]))
        text = subprocess.check_output(
            [PHASOR, "filter", str(path), "--lowpass", "auto", "--ends", "free", "-o", "-"],
            text=True)
    table = np.loadtxt(io.StringIO(text), delimiter=",", skiprows=1)
    return [table[table[:, 0] == i, 1:3] for i in range(len(strokes))]


def report(name: str, curve: Curve, closed: bool) -> None:
    truth = pairs(curve(np.linspace(0, 1, 40000)))
    nearest = spatial.KDTree(truth)

    def error(results: Iterable[Reals]) -> float:
        return float(np.median([np.sqrt(np.mean(nearest.query(r)[0] ** 2)) for r in results]))

    clean = pairs(curve(np.linspace(0, 1, 400, endpoint=not closed)))
    noisy = [clean + np.random.default_rng(seed).normal(0, 1.5, clean.shape) for seed in range(20)]
    results = smoothed(noisy)
    gaussian = min(
        error(ndimage.gaussian_filter1d(s, sigma, axis=0, mode="wrap" if closed else "nearest")
              for s in noisy) for sigma in (1.5, 2, 2.5, 3, 4, 5, 6, 8))
    savitzky = min(
        error(signal.savgol_filter(s, width, 3, axis=0, mode="wrap" if closed else "interp")
              for s in noisy) for width in (15, 21, 27, 35, 45, 61, 81, 101))
    drift = np.median([abs(area(r) / area(truth) - 1) for r in results])
    print(f"{name:8}{error(results):8.2f}{gaussian:10.2f}{savitzky:16.2f}"
          + (f"{drift:21.2%}" if closed else ""))


if __name__ == "__main__":
    print("shape     Phasor  Gaussian  Savitzky-Golay  Phasor's area error")
    for shape, (function, is_closed) in SHAPES.items():
        report(shape, function, is_closed)
