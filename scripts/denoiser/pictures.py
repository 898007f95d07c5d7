"""Generated pictures with the statistics of photographs, and noise to put on them."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
DRAWN = 384  # pixels a side, before halving


def filtered(values: Floats, gains: Floats) -> Floats:
    result: Floats = np.fft.irfft2(np.fft.rfft2(values) * gains, values.shape[-2:]).astype("f4")
    return result


def frequencies(size: int) -> tuple[Floats, Floats]:
    return np.fft.fftfreq(size, 1).astype("f4")[:, None], np.fft.rfftfreq(size, 1).astype("f4")[None]


def blurred(values: Floats, sigma: float) -> Floats:
    fy, fx = frequencies(values.shape[-1])
    return filtered(values, np.exp(-2 * (np.pi * sigma) ** 2 * (fx ** 2 + fy ** 2)))


def texture(random: np.random.Generator) -> Floats:
    """Noise that falls as a power of the frequency, with a grain or without, and perhaps blotchy."""
    fy, fx = frequencies(DRAWN)
    turned = (fx + 1j * fy) * np.exp(1j * random.uniform(0, np.pi))
    radius = np.hypot(turned.real, turned.imag * random.choice([1, 1, 2, 5])) + random.uniform(0.004, 0.05)
    values = filtered(random.normal(size=(DRAWN, DRAWN)).astype("f4"), radius ** -random.uniform(0.7, 2))
    values = np.tanh(values / values.std() * random.choice([0.2, 0.2, 1, 3]) + random.normal(0, 0.7))
    result: Floats = (values - values.mean()) / values.std()
    return result


def picture(random: np.random.Generator, textures: list[Floats]) -> Floats:
    """Shapes of many sizes over one another: their lightness and one colour difference, from 0 to 255."""
    canvas = np.zeros((2, DRAWN, DRAWN), "f4")
    count = int(np.exp(random.uniform(np.log(15), np.log(900))))
    radii = np.sort(random.uniform(3, 14) * random.uniform(1e-4, 1, count) ** -0.6)[::-1].clip(0, DRAWN / 2)
    rough, upright = random.uniform(0.1, 1), random.uniform(0, np.pi)
    ground = textures[random.integers(len(textures))] + 0.2 * random.normal(size=(DRAWN, DRAWN))
    for radius in [3 * DRAWN, *radii[:count // 4], *random.permutation(radii[count // 4:])]:
        cx, cy = random.uniform(0, DRAWN, 2)
        rows, columns = (slice(max(int(c - 1.5 * radius), 0), min(int(c + 1.5 * radius) + 1, DRAWN))
                         for c in (cy, cx))
        y, x = np.ogrid[rows, columns]
        turn = random.choice([0, upright, random.uniform(0, np.pi), random.uniform(0, np.pi)])
        place = ((x - cx + 1j * (y - cy)) * np.exp(1j * turn)).astype("c8")
        u, v = place.real / radius, place.imag / radius
        narrow = 1 if radius > DRAWN else random.choice([1, 1.5, 2, 4, 15, 40])
        wobble = textures[random.integers(len(textures))][rows, columns]
        distance = np.hypot(u, v * narrow) if random.random() < 0.6 else np.maximum(abs(u), abs(v * narrow))
        distance = distance + wobble * random.choice([0, 0, 0.02, 0.12])
        cover = ((1 - distance) * radius / narrow / random.choice([1, 1, 1, 3, 8]) + 0.5).clip(0, 1)
        detail = random.normal(0, 18) * u + random.normal(0, 18) * v
        if random.random() < rough:
            detail = detail + random.exponential(13) * textures[random.integers(len(textures))][rows, columns]
        if random.random() < 0.12:
            phase = place.real * 2 * np.pi / random.uniform(5, 36) * (1 + random.normal(0, 0.1) * v)
            bars = np.cos(phase + wobble * random.choice([0, 0.3, 1])) + random.normal(0, 0.4)
            detail = detail + random.exponential(20) * np.tanh(bars * random.choice([1, 4]))
        light = np.clip(128 + 45 * ground[int(cy), int(cx)] + random.normal(0, 32), 15, 240)
        tint = random.laplace(0, 0.09)
        fill = np.stack([light + detail, tint * (128 + detail) + random.exponential(1) * wobble])
        canvas[:, rows, columns] += cover * (fill - canvas[:, rows, columns])
    canvas = blurred(canvas, random.choice([0.3, 0.5, 0.8, 1.2, 2]))
    halved: Floats = canvas.reshape(2, DRAWN // 2, 2, DRAWN // 2, 2).mean((2, 4))
    halved[0] = halved[0].clip(0, 255)
    return halved


def pictures(random: np.random.Generator, count: int) -> Floats:
    textures = [texture(random) for _ in range(96)]
    return np.stack([picture(random, textures) for _ in range(count)])


def smoothed_noise(random: np.random.Generator, size: int) -> Floats:
    """Noise as demosaicing, compression and resampling leave it."""
    fy, fx = frequencies(size)
    gains = (1 + (fx ** 2 + fy ** 2) / random.uniform(0.06, 0.5) ** 2) ** -random.uniform(0.5, 2.5)
    values = filtered(random.normal(size=(size, size)).astype("f4"), gains + random.uniform(0.01, 0.1))
    result: Floats = values / values.std()
    return result
