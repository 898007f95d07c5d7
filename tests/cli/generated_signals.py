"""Seeded signals of many kinds, whose truth is known, and ways to make them noisy."""

import numpy as np
from scipy import signal


def tones(rng, n):
    count = int(np.exp(rng.uniform(0, np.log(n / 12))))
    frequencies = rng.uniform(0.002, rng.choice([0.05, 0.3, 0.498]), count)
    amplitudes = 10 ** rng.uniform(-rng.choice([0, 1, 3]), 0, count)
    t = np.arange(n)
    return sum(a * np.sin(2 * np.pi * (f * t + rng.random())) for a, f in zip(amplitudes[:300], frequencies))


def chirp(rng, n):
    return signal.chirp(np.arange(n), rng.uniform(0.001, 0.1), n, rng.uniform(0.02, 0.49),
                        rng.choice(["linear", "logarithmic"]))


def square(rng, n):
    return signal.square(2 * np.pi * np.arange(n) / rng.uniform(6, max(n / 3, 7)), rng.uniform(0.1, 0.9))


def sawtooth(rng, n):
    return signal.sawtooth(2 * np.pi * np.arange(n) / rng.uniform(6, max(n / 3, 7)), rng.choice([0.5, 1]))


def bits(rng, n):
    return np.repeat(rng.integers(0, 2, n), rng.integers(1, 20))[:n] - 0.5 + (np.arange(n) == 0)


def clicks(rng, n):
    values = np.zeros(n)
    values[rng.integers(0, n, rng.integers(1, 2 + n // 50))] = 1
    return values


def rings(rng, n):
    t = np.arange(n)
    ring = np.exp(-t / rng.uniform(3, n / 3)) * np.sin(rng.uniform(0.05, 3) * t)
    strikes = np.zeros(n)
    strikes[rng.integers(0, n // 2, rng.integers(1, 5))] = 1
    return signal.fftconvolve(strikes, ring)[:n]


def drift(rng, n):
    u = np.linspace(-1, 1, n)
    return np.polyval(rng.normal(size=4), u) + np.tanh(rng.uniform(2, 40) * (u - rng.uniform(-1, 1)))


def voice(rng, n):
    t = np.arange(n)
    phase = 2 * np.pi * np.cumsum(rng.uniform(0.01, 0.03) * (1 + 0.1 * np.sin(t / rng.uniform(50, 900))))
    loudness = np.maximum(np.sin(2 * np.pi * rng.uniform(1, 9) * t / n), 0)
    return loudness * sum(np.sin(k * phase) / k for k in range(1, 15))


def multisine(rng, n):
    bins = np.exp(2j * np.pi * rng.random(n // 2 + 1))
    bins[0] = 0
    return np.fft.irfft(bins * (np.arange(bins.size) < rng.choice([0.3, 0.8, 1]) * bins.size), n)


KINDS = [tones, tones, tones, chirp, square, sawtooth, bits, clicks, rings, drift, voice, multisine]


def coloured(rng, n, slope):
    """Noise of variance 1 whose power falls as the frequency to `slope`."""
    frequencies = np.maximum(np.arange(n // 2 + 1), n / 2000 + 1)
    bins = np.fft.rfft(rng.standard_normal(n)) / frequencies ** (slope / 2)
    values = np.fft.irfft(bins, n)
    return values / values.std()


def noisy_record(seed):
    """A description, the truth and the record. Some are clean, padded, dithered or offset."""
    rng = np.random.default_rng(seed)
    kind = KINDS[seed % len(KINDS)]
    n = int(np.exp(rng.uniform(np.log(24), np.log(40000))))
    truth = kind(rng, n)
    truth = truth / truth.std()
    snr = rng.choice([0, 10, 20, 30, 40, 60, 90, np.inf])
    # Broad random truth under pink noise is the same record as pink truth under white noise.
    slope = rng.choice([0, 0, 0, 1]) * (kind is not multisine)
    record = truth + 10 ** (-snr / 20) * coloured(rng, n, slope)
    padding = rng.choice(["no", "no", "silent", "dithered"])
    if padding != "no":
        ends = rng.integers(0, 2 * n, 2) * rng.permutation([1, rng.integers(2)])
        truth, record = np.pad(truth, ends), np.pad(record, ends)
    if padding == "dithered":
        record = record + rng.integers(-1, 2, record.size) / 32768
    scale, offset = 10.0 ** rng.integers(-6, 7), rng.choice([0, 0, 3, 1e6])
    name = f"seed {seed}: {kind.__name__}, {n} samples, {snr} dB, slope {slope}, {padding} padding"
    return name, scale * (truth + offset), scale * (record + offset)
