"""A large offset changes no result."""

import numpy as np
import pytest
from arrays import filtered, reported, sine
from pictures import scene

RNG = np.random.default_rng(1)
COUNTS = np.round(3 * sine(0.01, 4000) + 2 * sine(0.05, 4000) + RNG.normal(size=4000))
Y, X = np.mgrid[:96, :128]
PICTURE = np.round(scene(128)[:96] + 30 * np.cos(2 * np.pi * (0.2 * X + 0.1 * Y)))
# As doubles with faint detail, and as whole numbers that a float cannot hold.
IMAGES = pytest.mark.parametrize("scale, dtype", [(2.0**-13, "f8"), (1, "u4")])


@pytest.mark.parametrize("offset", [100, 1e7, 1e12])
@pytest.mark.parametrize("options",
                         ["--lowpass 100", "--lowpass auto", "--denoise", "--notch 50", "--remove-hum",
                          "--bandstop 40:60 --border periodic"])
def test_a_filtered_table_keeps_its_digits(phasor, offset, options):
    def result(values):
        np.savetxt(phasor.folder / "in.csv", np.c_[np.arange(values.size) / 1000, values], "%.15g", ",",
                   header="time (s),f (Hz)", comments="")
        phasor("filter", "in.csv", *options.split(), "-o", "out.csv")
        return np.loadtxt(phasor.folder / "out.csv", delimiter=",", skiprows=1)[:, 1]
    np.testing.assert_allclose(result(offset + COUNTS) - offset, result(COUNTS), atol=1e-3)


def test_a_count_that_climbs_keeps_its_digits(phasor):
    climb = 1e6 * np.arange(4000)
    for option, kept in ("--lowpass", climb), ("--highpass", 0):
        np.testing.assert_allclose(filtered(phasor, climb + COUNTS, option, 0.03) - kept,
                                   filtered(phasor, COUNTS, option, 0.03), atol=1e-3)


def test_readings_of_a_signal(phasor):
    pair = np.c_[COUNTS, np.roll(COUNTS, 5)]
    for command, key, options in ("peaks", "peaks", []), ("measure", "channels", ["--band", "0.005:0.02"]):
        plain, raised = (reported(phasor, command, pair + offset, *options)[key] for offset in (0, 1e12))
        for own, other in zip(plain, raised, strict=True):
            assert other | {"mean": 0} == pytest.approx(own | {"mean": 0}, rel=1e-4)


@IMAGES
def test_peaks_and_shift_of_an_image(phasor, scale, dtype):
    found = []
    for offset in 100, 1e9:
        np.save(phasor.folder / "a.npy", (offset + scale * PICTURE).astype(dtype))
        np.save(phasor.folder / "b.npy", (offset + scale * PICTURE[5:, 9:]).astype(dtype))
        found.append(phasor.json("peaks", "a.npy")["peaks"][0] | phasor.json("shift", "a.npy", "b.npy"))
    assert found[0]["amplitude"] == pytest.approx(30 * scale, rel=0.02)
    assert found[1] == pytest.approx(found[0], rel=1e-4)


@IMAGES
@pytest.mark.parametrize("call",
                         ["deconvolve --kernel gaussian:1", "filter --remove-pattern", "filter --denoise",
                          "filter --lowpass auto", "convolve kernel.npy --mode valid"])
def test_results_of_an_image(phasor, scale, dtype, call):
    np.save(phasor.folder / "kernel.npy", np.full((2, 2), 0.25))
    command, *options = call.split()
    results = []
    for offset in 1000 * scale, 1e9:
        np.save(phasor.folder / "in.npy", (offset + scale * PICTURE).astype(dtype))
        phasor(command, "in.npy", *options, "-o", "out.npy")
        results.append((np.load(phasor.folder / "out.npy").astype(float) - offset) / scale)
    assert results[0].std() > 10
    assert (results[1] - results[0]).std() < 0.2
