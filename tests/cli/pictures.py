"""Made-up pictures, their way through the program, and their comparison."""

import json

import numpy as np
from PIL import Image, ImageOps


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


def load(path):
    return np.asarray(ImageOps.exif_transpose(Image.open(path))).astype(float)


def grey(picture):
    return picture if picture.ndim == 2 else picture @ [0.299, 0.587, 0.114]


def saved_steps(phasor):
    return json.loads((phasor.folder / "recipe.json").read_text())["steps"]


def filtered(phasor, picture, *options):
    """Returns the result and the shapes of the filters. 8-bit pictures go through PNG."""
    if picture.dtype == np.uint8:
        Image.fromarray(picture).save(phasor.folder / "in.png")
    else:
        np.save(phasor.folder / "in.npy", picture.astype("f4"))
    kind, read = ("png", load) if picture.dtype == np.uint8 else ("npy", np.load)
    phasor("filter", f"in.{kind}", *options, "-o", f"out.{kind}", "--save-recipe", "recipe.json")
    filters = [part for step in saved_steps(phasor) for part in step.get("parts", [])]
    return read(phasor.folder / f"out.{kind}"), [entry["step"] for entry in filters]


def cleaned(phasor, picture):
    return filtered(phasor, picture, "--remove-pattern")


def eight_bit(picture):
    return np.clip(np.round(picture), 0, 255).astype("u1")


def wave(shape, fx, fy, phase=0):
    y, x = np.mgrid[:shape[0], :shape[1]]
    return np.cos(2 * np.pi * (fx * x + fy * y) + phase)
