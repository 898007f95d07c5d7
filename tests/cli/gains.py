"""The gains that the manual states."""

import numpy as np


def gaussian(f, cutoff):
    return 2.0 ** -((f / cutoff) ** 2)


def butterworth(f, cutoff, order=4):
    return 1 / (1 + (f / cutoff) ** (2 * order))


def off_centre(f, low, high):
    """Where a band-pass takes the low-pass gain, for a cut-off of 1."""
    return abs(f**2 - low * high) / (np.maximum(abs(f), 1e-12) * (high - low))
