"""spectrum and peaks for images, against NumPy and SciPy."""

import numpy as np
import pytest
import tifffile
from PIL import Image
from scipy.signal import get_window


def waves(width, height, *terms):
    y, x = np.mgrid[:height, :width]
    return sum(a * np.cos(2 * np.pi * (fx * x + fy * y) + 0.7) for fx, fy, a in terms)


def expected_spectrum(picture, window="hann"):
    taper = np.outer(*(get_window(window, n) for n in picture.shape))
    return np.fft.fftshift(np.fft.fft2(picture * taper)) / taper.sum()


def spectrum(phasor, picture, *options):
    np.save(phasor.folder / "in.npy", picture)
    phasor("spectrum", "in.npy", "-o", "out.npy", *options)
    return np.load(phasor.folder / "out.npy")


def peaks(phasor, picture, *options):
    np.save(phasor.folder / "in.npy", picture.astype("f4"))
    return phasor.json("peaks", "in.npy", *options)["peaks"]


@pytest.mark.parametrize("shape", [(48, 64), (37, 51)])
def test_complex_spectrum_equals_numpys(phasor, engine, shape):
    picture = np.random.default_rng(1).integers(0, 65536, shape).astype("u2")
    found = spectrum(phasor, picture, "--part", "complex", "--engine", engine)
    np.testing.assert_allclose(found, expected_spectrum(picture - picture.mean()), atol=0.01)


@pytest.mark.parametrize("name, window", [("rect", "boxcar"), ("flattop", "flattop"),
                                          ("kaiser:8", ("kaiser", 8)), ("tukey:0.3", ("tukey", 0.3))])
def test_windows_and_phase(phasor, name, window):
    picture = np.random.default_rng(2).normal(5, 1, (30, 41))
    expected = expected_spectrum(picture, window)
    options = ["--window", name, "--detrend", "none"]
    phase = spectrum(phasor, picture, *options, "--part", "phase")
    found = spectrum(phasor, picture, *options) * np.exp(1j * phase)
    np.testing.assert_allclose(found, expected, atol=1e-5)


def test_linear_detrending_leaves_nothing_of_a_tilt(phasor):
    y, x = np.mgrid[:20, :31]
    assert spectrum(phasor, 3.0 * x - 2 * y + 7, "--detrend", "linear").max() < 1e-5


def test_colour_is_measured_as_luma(phasor):
    pixels = np.random.default_rng(3).integers(0, 256, (40, 50, 3)).astype("u1")
    Image.fromarray(pixels).save(phasor.folder / "in.png")
    phasor("spectrum", "in.png", "-o", "out.tif")
    luma = pixels @ [0.299, 0.587, 0.114]
    np.testing.assert_allclose(tifffile.imread(phasor.folder / "out.tif"),
                               abs(expected_spectrum(luma - luma.mean())), atol=1e-4)


def test_odd_size_is_centred(phasor):
    picture = np.tile(1 + np.cos(2 * np.pi * 2 * np.arange(11) / 11), (11, 1))
    expected = np.zeros((11, 11))
    expected[5, [3, 5, 7]] = 0.5, 1, 0.5
    found = spectrum(phasor, picture, "--window", "rect", "--detrend", "none")
    np.testing.assert_allclose(found, expected, atol=1e-6)


def test_diagonal_wave_in_a_picture_that_is_not_square(phasor):
    picture = 128 + waves(300, 200, (0.1, 0.1, 20))
    found = spectrum(phasor, picture)
    assert np.argwhere(found > 9.99).tolist() == [[80, 120], [120, 180]]
    assert peaks(phasor, picture) == [
        pytest.approx({"fx": 0.1, "fy": 0.1, "period": 7.0711, "amplitude": 20, "angle": 135,
                       "angle_to_first": 0}, rel=1e-3)]
    rows = [line.split(",") for line in phasor("spectrum", "in.npy", "-o", "-").stdout.splitlines()
            if line[0].isdigit()]
    assert float(max(rows, key=lambda row: float(row[1]))[0]) == pytest.approx(0.1414, abs=0.002)
    phasor("spectrum", "in.npy", "-o", "out.png")
    shown = np.asarray(Image.open(phasor.folder / "out.png").convert("L"))
    assert shown.shape == (200, 300) and shown[120, 180] == shown[80, 120] == shown.max()


@pytest.mark.parametrize("window", ["hann", "rect", "blackmanharris", "flattop"])
def test_peaks_between_bins(phasor, window):
    terms = [(0.1237, -0.0712, 20), (0.0, 0.3119, 14), (0.4021, 0.2566, 10)]
    noise = np.random.default_rng(4).normal(100, 3, (181, 256))
    found = peaks(phasor, noise + waves(256, 181, *terms), "--window", window)
    assert len(found) == 3
    for peak, (fx, fy, amplitude) in zip(found, terms):
        assert (peak["fx"], peak["fy"]) == pytest.approx((fx, fy), abs=2e-4)
        assert peak["amplitude"] == pytest.approx(amplitude, rel=0.02)


def test_noise_and_even_pictures_have_no_peaks(phasor):
    assert peaks(phasor, np.random.default_rng(5).normal(0, 1, (200, 300))) == []
    assert peaks(phasor, np.full((16, 16), 7)) == []


def test_a_nan_is_counted_and_the_spectrum_is_finite(phasor):
    picture = waves(32, 32, (0.25, 0, 1))
    picture[3, 4] = np.nan
    np.save(phasor.folder / "in.npy", picture)
    assert "NaN" in phasor("spectrum", "in.npy", "-o", "out.npy").stderr
    assert np.isfinite(np.load(phasor.folder / "out.npy")).all()


@pytest.mark.parametrize("name, fx, fy", [
    ("moonlanding.png", 0.2810, 0), ("football_periodic_noise.png", 0, 0.2188),
    ("halftone_colour_scan.png", 0.175, 0.175), ("halftone_ship_aliased.png", 0.445, 0.4333),
    ("crystal_lattice.png", 0.0633, 0.0967), ("png_rgb16_chessboard.png", 0.02, 0.02)])
def test_real_pictures_list_their_known_peak_near_the_top(phasor, corpus, name, fx, fy):
    found = phasor.json("peaks", corpus / "images" / name)["peaks"][:4]
    assert min(np.hypot(peak["fx"] - fx, peak["fy"] - fy) for peak in found) < 0.003
