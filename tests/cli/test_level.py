"""Level, and the stripes that Remove Pattern gives to it."""

import numpy as np
import pytest
from pictures import cleaned, filtered, grey, load, psnr, scene
from scipy import ndimage
from specimens import particles, shadowed_specimen


def scan_lines(size, drift, seed):
    random = np.random.default_rng(seed)
    return (random.normal(size=size) + random.normal(0, drift, size).cumsum())[:, None]


@pytest.mark.parametrize("size, seed", [(128, 1), (256, 2), (400, 3)])
@pytest.mark.parametrize("drift", [0, 0.3])
def test_a_probe_scan_is_levelled_with_no_trenches(phasor, size, seed, drift):
    truth = particles(size, seed)
    scan = truth + scan_lines(size, drift, seed)
    result, shapes = cleaned(phasor, scan)
    assert shapes == ["level"] and (result - truth).std() < 0.02
    assert result.mean() == pytest.approx(scan.mean(), abs=0.02)
    assert (filtered(phasor, scan.T, "--level", "columns")[0] - truth.T).std() < 0.02


def test_levelling_is_the_same_in_metres_on_an_offset_and_with_holes(phasor):
    truth = particles(200, 4)
    scan = truth + scan_lines(200, 0.3, 4)
    scan[50:70, 30:90] = np.nan
    np.save(phasor.folder / "in.npy", 1e-9 * scan + 2e-6)
    for option in ["--level", "rows"], ["--remove-pattern"]:
        phasor("filter", "in.npy", *option, "-o", "out.npy")
        result = 1e9 * np.load(phasor.folder / "out.npy")
        assert (np.isnan(result) == np.isnan(scan)).all() and np.nanstd(result - truth) < 0.02


def test_the_plane_is_that_of_the_floor(phasor):
    truth = particles(200, 5)
    truth[:70, :90] += 8
    y, x = np.indices(truth.shape)
    result, _ = filtered(phasor, truth + 0.2 * x - 0.07 * y, "--level", "plane")
    assert (result - truth).std() < 0.01


@pytest.mark.parametrize("shape", [(1, 1), (1, 40), (40, 1), (3, 5), (20, 20)])
@pytest.mark.parametrize("option", ["--level=plane", "--level=rows", "--level=columns", "--keep-lattice"])
def test_tiny_and_even_pictures_stay_as_they_are(phasor, shape, option):
    assert (filtered(phasor, np.full(shape, 7, "u1"), option)[0] == 7).all()


@pytest.mark.parametrize("size, seed", [(384, 1), (384, 2), (512, 3)])
def test_shadows_go_and_the_dark_field_stays(phasor, size, seed):
    picture, truth = shadowed_specimen(size, seed)
    result, shapes = cleaned(phasor, picture)
    assert shapes == ["level"] and np.sqrt(np.mean((result - truth)[truth > 1000] ** 2)) < 200
    np.testing.assert_array_equal(result[truth < 101], picture[truth < 101])


@pytest.mark.parametrize("name", ["images/clean_set12_boat", "images/clean_kodak03_caps",
                                  "field/images/clean_kodak01", "field/images/clean_kodak08"])
@pytest.mark.parametrize("sigma", [0.5, 2, 8])
def test_column_offsets_never_come_back_worse(phasor, corpus, name, sigma):
    clean = grey(load(corpus / f"{name}.png"))
    picture = (clean + np.random.default_rng(6).normal(0, sigma, clean.shape[1])).astype("f4")
    assert psnr(cleaned(phasor, picture)[0], clean) >= psnr(picture, clean) + (3 if sigma > 1 else 0)


def test_broad_bands_go_and_a_gradient_stays(phasor):
    clean = scene(400) + np.linspace(-30, 30, 400)[:, None]
    bands = ndimage.gaussian_filter1d(np.random.default_rng(7).normal(size=400), 4)[:, None]
    picture = clean + 6 * bands / bands.std()
    assert psnr(cleaned(phasor, picture)[0], clean) > psnr(picture, clean) + 4


def test_scan_lines_are_found_on_a_steep_tilt(phasor):
    y, x = np.indices((256, 256))
    truth = particles(256, 8) + 3 * y + 2 * x
    scan = truth + 0.5 * scan_lines(256, 0, 8)
    assert (filtered(phasor, cleaned(phasor, scan)[0] - truth, "--level", "plane")[0]).std() < 0.1


@pytest.mark.parametrize("option", ["--remove-pattern", "--level=rows"])
@pytest.mark.parametrize("lines", [[130], [40, 41, 200], slice(10, 250, 13)], ids=["one", "three", "many"])
def test_a_few_bad_lines_are_levelled(phasor, option, lines):
    truth = particles(256, 9)
    scan = truth.copy()
    scan[lines] += 3
    assert (filtered(phasor, scan, option)[0] - truth).std() < 0.02


@pytest.mark.parametrize("width", [60, 128])
def test_terraces_stay_flat(phasor, width):
    y, x = np.indices((256, 256))
    truth = particles(256, 10) + 2 * (x // width)
    scan = truth + 0.05 * x - 0.02 * y
    assert (filtered(phasor, scan, "--level", "plane")[0] - truth).std() < 0.03
    scan += scan_lines(256, 0, 10)
    assert (filtered(phasor, scan, "--level", "rows", "--level", "plane")[0] - truth).std() < 0.03


@pytest.mark.parametrize("seed", [9, 10, 11])
def test_particles_on_a_clean_floor_are_no_shadows(phasor, seed):
    assert cleaned(phasor, particles(256, seed))[1] == []


@pytest.mark.parametrize("width, strength", [(0, 3), (6, 25)])
def test_stripes_are_found_in_a_picture_so_large_that_it_is_sampled_first(phasor, width, strength):
    random = np.random.default_rng(5)
    truth = ndimage.zoom(ndimage.gaussian_filter(random.normal(128, 300, (300, 400)), 4), 8, order=1)
    truth += random.normal(0, 2, truth.shape)
    stripes = ndimage.gaussian_filter(random.normal(0, strength, truth.shape[1]), width)
    result, shapes = cleaned(phasor, truth + stripes)
    assert shapes == ["level"]
    assert np.diff(result - truth).std() < 0.3 * np.diff(stripes).std()
