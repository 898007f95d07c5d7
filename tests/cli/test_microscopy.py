"""Lattices, spectral densities and the undoing of blur."""

import io

import numpy as np
import pytest
import tifffile
from pictures import eight_bit, filtered, psnr, scene
from PIL import Image
from scipy import ndimage, signal
from specimens import beads, crystals


def save_calibrated(phasor, picture, width, height=None):
    tifffile.imwrite(phasor.folder / "in.tif", picture, imagej=True, metadata={"unit": "nm"},
                     resolution=(1 / width, 1 / (height or width)))


@pytest.mark.parametrize("size, seed", [(512, 1), (512, 2), (600, 3)])
def test_a_lattice_is_kept_and_all_its_spots_are_found(phasor, size, seed):
    picture, truth, fringes = crystals(size, seed)
    result, _ = filtered(phasor, picture, "--keep-lattice")
    assert np.corrcoef(result.ravel(), truth.ravel())[0, 1] > 0.8
    assert result.mean() == pytest.approx(picture.mean(), abs=0.01)
    save_calibrated(phasor, picture, 0.03)
    peaks = phasor.json("peaks", "in.tif")["peaks"]
    assert len(peaks) <= 10
    for period, angle in fringes:
        assert any(abs(peak["spacing"] / (0.03 * period) - 1) < 0.02
                   and abs((peak["angle"] - angle + 90) % 180 - 90) < 1.5 for peak in peaks)
    for peak in peaks:
        turn = peak["angle"] - peaks[0]["angle"]
        assert peak["angle_to_first"] == pytest.approx(abs((turn + 90) % 180 - 90))


def test_keep_lattice_leaves_a_picture_that_has_none(phasor):
    picture = np.random.default_rng(1).normal(size=(256, 256)).astype("f4")
    np.save(phasor.folder / "in.npy", picture)
    assert "no spots" in phasor("filter", "in.npy", "--keep-lattice", "-o", "out.npy").stderr
    np.testing.assert_array_equal(np.load(phasor.folder / "out.npy"), picture)


def density(phasor, *options):
    lines = phasor("spectrum", "in.tif", "--scale", "density", *options, "-o", "-").stdout.splitlines()
    heading, *rows = (line for line in lines if not line.startswith("#"))
    return heading, np.loadtxt(rows, delimiter=",").T


@pytest.mark.parametrize("profile, axis, spacing", [("rows", 1, 2), ("columns", 0, 5)])
def test_the_density_of_lines_is_scipys(phasor, profile, axis, spacing):
    picture = ndimage.gaussian_filter(np.random.default_rng(2).normal(9, 3, (90, 128)), 0.7).astype("f4")
    save_calibrated(phasor, picture, 2, 5)
    heading, found = density(phasor, "--profile", profile)
    frequency, power = signal.periodogram(picture, 1 / spacing, "hann", axis=axis)
    assert "cycles/nm" in heading
    np.testing.assert_allclose(found, [frequency, power.mean(1 - axis)], rtol=2e-3)


def test_white_noise_has_its_variance_times_a_pixels_area_as_its_density(phasor):
    save_calibrated(phasor, np.random.default_rng(3).normal(0, 3, (300, 256)).astype("f4"), 2, 5)
    _, (frequency, power) = density(phasor)
    assert frequency[-1] == pytest.approx(0.1, rel=0.02) and power[10:].mean() == pytest.approx(90, rel=0.05)
    phasor("spectrum", "in.tif", "--scale", "density", "-o", "plane.npy")
    assert np.load(phasor.folder / "plane.npy").sum() / (600 * 256 * 5) == pytest.approx(9, rel=0.05)


@pytest.mark.parametrize("size, seed, offset", [(200, 1, 0), (256, 2, 0), (256, 3, 100)])
def test_beads_are_sharpened_with_their_light_kept(phasor, engine, size, seed, offset):
    picture, truth = beads((size, size), 2, seed)
    np.save(phasor.folder / "in.npy", picture + offset)
    phasor("deconvolve", "in.npy", "--kernel", "gaussian:2", "-o", "out.npy", "--engine", engine)
    result = np.load(phasor.folder / "out.npy") - float(offset)
    assert psnr(result, truth) > psnr(picture, truth) + 7
    assert result.sum() == pytest.approx(picture.sum(), rel=0.02)


@pytest.mark.parametrize("kernel", ["gaussian:1.5:2", "bead.tif"])
def test_a_blur_through_z_is_undone(phasor, kernel):
    stack, truth = beads((24, 64, 64), (2, 1.5, 1.5), 4)
    point = np.zeros((17, 21, 21))
    point[8, 10, 10] = 1e6
    bead = np.random.default_rng(5).poisson(100 + ndimage.gaussian_filter(point, (2, 1.5, 1.5)))
    for name, values in ("in.tif", stack), ("bead.tif", bead.astype("u2")):
        tifffile.imwrite(phasor.folder / name, values, imagej=True, metadata={"axes": "ZYX"})
    phasor("deconvolve", "in.tif", "--kernel", kernel, "-o", "deep.tif")
    phasor("deconvolve", "in.tif", "--kernel", "gaussian:1.5", "-o", "flat.tif")
    deep, flat = (tifffile.imread(phasor.folder / name) for name in ("deep.tif", "flat.tif"))
    assert psnr(deep, truth) > psnr(flat, truth) + 3 and deep.sum() == pytest.approx(stack.sum(), rel=0.02)
    np.save(phasor.folder / "one.npy", stack[0])
    assert "through Z" in phasor("deconvolve", "one.npy", "--kernel", kernel, "-o", "x.npy", status=1).stderr


@pytest.mark.parametrize("sigma, quality", [(1.2, 85), (2, 85), (2, 60)])
def test_a_blurred_jpeg_gets_better(phasor, sigma, quality):
    sharp, file = scene(256), io.BytesIO()
    Image.fromarray(eight_bit(ndimage.gaussian_filter(sharp, sigma))).save(file, "JPEG", quality=quality)
    picture = np.asarray(Image.open(file))
    result, _ = filtered(phasor, picture, "--deconvolve", f"gaussian:{sigma}")
    assert psnr(result, sharp) > psnr(picture, sharp)


@pytest.mark.parametrize("options", [["--keep-lattice"], ["--deconvolve", "gaussian:2"]])
def test_a_blank_frame_changes_nothing_inside_it(phasor, options):
    picture = crystals(512, 1)[0] if len(options) == 1 else beads((128, 128), 2, 1)[0] + 100
    framed = filtered(phasor, np.pad(picture, ((0, 30), (9, 9))), *options)[0]
    np.testing.assert_array_equal(framed, np.pad(filtered(phasor, picture, *options)[0], ((0, 30), (9, 9))))


@pytest.mark.parametrize("width", [255, 256])
def test_the_finest_stripes_have_their_own_amplitude(phasor, width):
    picture = 5 * (-1.0) ** np.arange(width) + np.random.default_rng(6).normal(size=(200, width))
    np.save(phasor.folder / "in.npy", picture)
    assert phasor.json("peaks", "in.npy")["peaks"][0]["amplitude"] == pytest.approx(5, rel=0.02)
