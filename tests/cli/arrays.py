"""Sends arrays through the program."""

import numpy as np


def filtered(phasor, values, *options):
    np.save(phasor.folder / "in.npy", values)
    phasor("filter", "in.npy", "-o", "out.npy", *options)
    return np.load(phasor.folder / "out.npy").reshape(values.shape)


def reported(phasor, command, values, *options):
    """The JSON of a command, for a signal with a channel in each column."""
    np.save(phasor.folder / "in.npy", values)
    return phasor.json(command, "in.npy", "--as", "signal", *options)


def sine(frequency, count, rate=1, phase=0.3):
    return np.sin(2 * np.pi * frequency * np.arange(count) / rate + phase)


def amplitudes(values, frequencies, rate=1):
    """Of sines at known frequencies, by least squares."""
    angles = 2 * np.pi * np.outer(np.arange(len(values)) / rate, frequencies)
    weights = np.linalg.lstsq(np.c_[np.cos(angles), np.sin(angles)], values, rcond=None)[0]
    return np.hypot(*np.split(weights, 2))
