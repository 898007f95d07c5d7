"""Made-up pictures, and their comparison."""

import numpy as np


def scene(size, seed=0):
    """Discs of many sizes over one another, which have the statistics of a photograph."""
    random = np.random.default_rng(seed)
    y, x = np.mgrid[:size, :size]
    picture = np.full((size, size), 128.0)
    for radius in np.geomspace(size / 4, 2, 150):
        cx, cy = random.uniform(0, size, 2)
        cover = np.clip(radius - np.hypot(x - cx, y - cy), 0, 1)
        picture += cover * (random.uniform(30, 220) - picture)
    return picture


def psnr(a, b):
    return 10 * np.log10(255 ** 2 / np.mean((a - b) ** 2))
