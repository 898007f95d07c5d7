"""What scanners and microscopes make of known things. Each gives the picture and its truth."""

import numpy as np
from pictures import eight_bit, scene, wave
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage

FINE = 3  # printing and blurring are done at this many times the scan's resolution


def printed(tones, period, degrees):
    """Dots whose area follows the tones, at the fine resolution: 1 is paper."""
    f = np.exp(1j * np.radians(degrees)) / period / FINE
    fine = np.kron(tones, np.ones((FINE, FINE)))
    spots = wave(fine.shape, f.real, f.imag) + wave(fine.shape, -f.imag, f.real)
    return 1.0 * (fine > spots.ravel().argsort().argsort().reshape(fine.shape) * 255 / fine.size)


def page(size, pictures, seed):
    """Text on paper, with `pictures` of (x, y, side, period, degrees) and a clear border around each."""
    sheet = Image.new("L", (size[0] * FINE, size[1] * FINE), 255)
    font = ImageFont.truetype("DejaVuSerif.ttf", 22 * FINE)
    random = np.random.default_rng(seed)
    for y in range(20, size[1] - 40, 30):
        words = random.choice("minimum of the wall fine serifs in 1932 while halftone Figure".split(), 30)
        ImageDraw.Draw(sheet).text((24 * FINE, y * FINE), " ".join(words), 0, font)
    ink = np.asarray(sheet) / 255
    truth = ink.copy()
    for index, (x, y, side, period, degrees) in enumerate(pictures):
        tones = ndimage.gaussian_filter(scene(side, seed + index), 1)
        for layer, values in (ink, printed(tones, period, degrees)), \
                (truth, np.kron(tones / 255, np.ones((FINE, FINE)))):
            layer[(y - 14) * FINE:(y + side + 14) * FINE, (x - 14) * FINE:(x + side + 14) * FINE] = 1
            layer[y * FINE:(y + side) * FINE, x * FINE:(x + side) * FINE] = values
    scan, truth = (20 + 215 * ndimage.gaussian_filter(p, 0.6 * FINE)[1::FINE, 1::FINE] for p in (ink, truth))
    return eight_bit(scan + random.normal(0, 1.5, scan.shape)), truth


def particles(size, seed):
    """Caps 5 nm high on a floor with 0.05 nm of noise."""
    random = np.random.default_rng(seed)
    y, x = np.indices((size, size))
    caps = [1 - ((x - cx) ** 2 + (y - cy) ** 2) / random.uniform(4, 11) ** 2
            for cx, cy in random.uniform(0, size, (size * size // 2500, 2))]
    return 5 * np.sqrt(np.max(caps, 0).clip(0)) + random.normal(0, 0.05, x.shape)


def shadowed_specimen(size, seed):
    """An oval of 3,000 counts in a dark field of 100, under upright shadows of 20%."""
    random = np.random.default_rng(seed)
    y, x = np.indices((size, size)) / size - 0.5
    grain, shadows = (ndimage.gaussian_filter(random.normal(size=shape), width)
                      for shape, width in ((x.shape, 2.5), (size, 1.2)))
    light = 3000 * ndimage.gaussian_filter(1.0 * (np.hypot(x / 0.35, y / 0.27) < 1), 2) * (1 + 1.5 * grain)
    shadows = 0.2 * (shadows - shadows[abs(x[0]) < 0.33].mean()) / shadows.std()
    return random.poisson(100 + light * np.exp(shadows)).astype("u2"), 100 + light


def crystals(size, seed):
    """Three grains under a film. Also gives the period and the degrees of each set of fringes."""
    random = np.random.default_rng(seed)
    y, x = np.indices((size, size))
    truth, fringes = np.zeros(x.shape), []
    for (cx, cy, radius), turn in zip([(0.27, 0.3, 88), (0.72, 0.33, 68), (0.5, 0.76, 92)], (0, 23, 41)):
        grain = ndimage.gaussian_filter(1.0 * (np.hypot(x - cx * size, y - cy * size) < radius), 3)
        for period, angle, strength in (7.85, 0, 30), (7.85, 70.5, 30), (6.8, 125.3, 20):
            fringes.append((period, (7 * seed + turn + angle) % 180))
            f = np.exp(-1j * np.radians(fringes[-1][1])) / period
            truth += strength * grain * wave(x.shape, f.real, f.imag)
    noise = random.normal(size=x.shape)
    film = ndimage.gaussian_filter(noise, 1.5) - ndimage.gaussian_filter(noise, 5)
    return random.poisson(1000 + truth + 50 * film / film.std()).astype("u2"), truth, fringes


def beads(shape, blur, seed):
    """Points of light on a glow of 5, blurred by a Gaussian and counted."""
    random = np.random.default_rng(seed)
    truth = np.zeros(shape)
    count = truth.size // 1000
    truth[tuple(random.integers(6, n - 6, count) for n in shape)] = random.uniform(2000, 20000, count)
    truth = ndimage.gaussian_filter(truth, 0.8) + 5
    return random.poisson(ndimage.gaussian_filter(truth, blur)).astype("u2"), truth
