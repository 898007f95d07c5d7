"""Blind Denoise with its defaults, as mean PSNR, on the sets under PHASOR_CORPUS/field/denoise."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

PHASOR = os.environ.get("PHASOR", str(Path(__file__).resolve().parents[2] / "build/bin/phasor"))
Picture = NDArray[Any]


def psnr(result: Picture, truth: Picture, peak: float = 255) -> float:
    return float(10 * np.log10(peak ** 2 / max(np.mean((result - truth.astype(float)) ** 2), 1e-6)))


def load(path: Path) -> Picture:
    return np.asarray(Image.open(path))


def denoised(picture: Picture) -> Picture:
    with tempfile.TemporaryDirectory() as folder:
        np.save(f"{folder}/in.npy", picture)
        subprocess.run([PHASOR, "filter", "in.npy", "--denoise", "-o", "out.npy"], check=True, cwd=folder,
                       capture_output=True)
        result: Picture = np.load(f"{folder}/out.npy")
        return result


def cells(peak: float) -> Picture:
    """Textured discs on a dark field, in photons."""
    random = np.random.default_rng(1)
    y, x = np.indices((256, 256))
    discs = np.max([random.uniform(0.4, 1) * (np.hypot(x - cx, y - cy) < random.uniform(14, 28))
                    for cx, cy in random.uniform(20, 236, (9, 2))], 0)
    texture = ndimage.gaussian_filter(random.normal(size=x.shape), 3)
    light: Picture = ndimage.gaussian_filter(discs, 1.5) * (1 + 2 * texture)
    return np.asarray(peak * (light / light.max() + 0.01))


def main() -> None:
    if "PHASOR_CORPUS" not in os.environ:
        sys.exit("Set PHASOR_CORPUS to the folder of real files.")
    sets = Path(os.environ["PHASOR_CORPUS"]) / "field/denoise"
    random = np.random.default_rng(0)
    photographs = [load(path) for path in sorted(sets.glob("bsd68/*.png"))]
    for sigma in 15, 25, 50:
        scores = [psnr(denoised((one + random.normal(0, sigma, one.shape)).astype("f4")), one)
                  for one in photographs]
        print(f"BSD68, sigma {sigma}: {np.mean(scores):.2f}", flush=True)
    pairs = [(load(path), load(path.with_name(path.name.replace("real", "mean"))))
             for path in sorted(sets.glob("cc15/*_real.png"))]
    print(f"CC15: {np.mean([psnr(denoised(noisy), truth) for noisy, truth in pairs]):.2f}",
          f"(noisy: {np.mean([psnr(noisy, truth) for noisy, truth in pairs]):.2f})")
    for peak in 30, 200, 2000:
        truth = cells(peak)
        counts = random.poisson(truth).astype("u2")
        blur = max(psnr(ndimage.gaussian_filter(1.0 * counts, width), truth, peak)
                   for width in np.arange(0.4, 3, 0.1))
        print(f"Cells of {peak} photons: {psnr(denoised(counts.astype('f4')), truth, peak):.2f},",
              f"rounded to counts {psnr(denoised(counts), truth, peak):.2f} (best blur: {blur:.2f})")
    scores = [psnr(denoised(one), one) for one in photographs]
    print(f"BSD68 with no noise added: median {np.median(scores):.1f}, worst {min(scores):.1f}")


if __name__ == "__main__":
    main()
