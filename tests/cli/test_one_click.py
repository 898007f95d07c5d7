"""--remove-pattern on images whose clean original is known, and on real ones."""

import numpy as np
import pytest
from manual import figures_in
from pictures import cleaned, eight_bit, grey, load, psnr, scene, wave
from scipy import ndimage

PHOTOGRAPHS = ["set12_house", "set12_peppers", "set12_boat", "kodak03_caps", "cat"]


@pytest.fixture(params=PHOTOGRAPHS + ["made-up"])
def photograph(request):
    if request.param == "made-up":
        return scene(256)
    return grey(load(request.getfixturevalue("corpus") / f"images/clean_{request.param}.png"))


def three_waves(shape):
    return (20 * wave(shape, 0.1137, 0.0621, 1) + 14 * wave(shape, -0.0713, 0.1894, 2)
            + 10 * wave(shape, 0.2779, -0.0342, 3))


def strength(shape, envelope):
    v, u = np.meshgrid(*(np.linspace(0, 1, n) for n in shape), indexing="ij")
    patch = np.exp(-((u - 0.6) ** 2 + (v - 0.45) ** 2) / 0.1)
    return {"ramp": 0.5 + u, "patch": 0.5 + patch}.get(envelope, 1)


@pytest.mark.parametrize("column, name", enumerate(["even", "ramp", "patch", "clipped"]))
@pytest.mark.parametrize("title, file", {"Set12 house": "set12_house", "Set12 peppers": "set12_peppers",
                                         "Set12 boat": "set12_boat", "Kodak 3": "kodak03_caps"}.items())
def test_remove_pattern_reaches_the_figures_of_the_manual(phasor, corpus, title, file, column, name):
    photograph = grey(load(corpus / f"images/clean_{file}.png"))
    patterned = photograph + strength(photograph.shape, name) * three_waves(photograph.shape)
    result, _ = cleaned(phasor, eight_bit(patterned) if name == "clipped" else patterned)
    assert psnr(result, photograph) >= figures_in("image-analysis.md", title)[column] - 0.5


def test_three_sinusoids_are_three_filters_that_a_recipe_repeats(phasor, photograph):
    patterned = photograph + three_waves(photograph.shape)
    assert psnr(patterned, photograph) == pytest.approx(22.7, abs=0.1)
    result, shapes = cleaned(phasor, patterned)
    assert psnr(result, photograph) >= 64.4 and shapes == ["wave"] * 3
    phasor("filter", "in.npy", "--recipe", "recipe.json", "-o", "again.npy")
    np.testing.assert_array_equal(np.load(phasor.folder / "again.npy"), result)


@pytest.mark.parametrize("envelope, least", [("ramp", 62), ("patch", 53.4)])
def test_sinusoids_that_vary_threefold(phasor, photograph, envelope, least):
    result, _ = cleaned(phasor,
                        photograph + strength(photograph.shape, envelope) * three_waves(photograph.shape))
    assert psnr(result, photograph) >= least


def test_each_colour_channel_has_its_own_amplitude(phasor):
    clean = np.dstack([scene(160, seed) for seed in range(3)])
    result, _ = cleaned(phasor, eight_bit(clean + three_waves((160, 160))[..., None] * [0.6, 0, -0.3]))
    assert psnr(result, clean) >= 45


def test_a_photograph_is_left_alone(phasor, photograph):
    noise = np.random.default_rng(1).normal(0, 15, photograph.shape)
    for picture in eight_bit(photograph), eight_bit(photograph + noise):
        result, shapes = cleaned(phasor, picture)
        assert shapes == [] and (result == picture).all()


def test_a_rectangle_is_no_pattern_and_stays_sharp_under_a_screen(phasor):
    clean = np.full((512, 512), 225.0)
    clean[150:330, 120:400] = 40
    assert cleaned(phasor, eight_bit(clean))[1] == []
    f = np.sqrt(0.5) / 6
    screen = 12 * (wave(clean.shape, f, f) + wave(clean.shape, f, -f))
    error = cleaned(phasor, clean + screen)[0] - clean
    assert 20 * np.log10(screen.std() / error.std()) >= 30 and abs(error).max() < 3


@pytest.mark.parametrize("period, degrees", [(4.3, 45), (6.7, 15)])
def test_a_halftone_comes_out_better_than_any_blur(phasor, period, degrees):
    clean = ndimage.gaussian_filter(scene(256), 1)
    fine = np.kron(clean, np.ones((3, 3)))
    f = np.exp(1j * np.radians(degrees)) / period / 3
    spots = wave(fine.shape, f.real, f.imag) + wave(fine.shape, -f.imag, f.real)
    thresholds = spots.ravel().argsort().argsort().reshape(fine.shape) * 255 / fine.size
    scan = ndimage.gaussian_filter(255.0 * (fine > thresholds), 1.5)[1::3, 1::3]
    best_blur = max(psnr(ndimage.gaussian_filter(scan, s), clean) for s in np.arange(1, 4, 0.25))
    assert psnr(cleaned(phasor, eight_bit(scan))[0], clean) > best_blur


def test_paper_texture_gets_notches(phasor):
    clean = scene(320)
    fy, fx = np.meshgrid(*[np.fft.fftfreq(320)] * 2, indexing="ij")
    lobes = sum(np.exp(-abs(fx + 1j * fy - 0.14 * np.exp(1j * t)) ** 2 / 1e-4) for t in (0.3, 1.35, 2.4))
    texture = np.fft.ifft2(lobes * np.fft.fft2(np.random.default_rng(2).normal(size=lobes.shape))).real
    scan = clean + 10 * texture / texture.std()
    result, shapes = cleaned(phasor, scan)
    assert "image_notch" in shapes and psnr(result, clean) > psnr(scan, clean) + 6


@pytest.mark.parametrize("axis, length", [(1, 2000), (0, 40)], ids=["scan lines", "curtaining"])
def test_stripes_of_no_fixed_spacing(phasor, axis, length):
    clean = scene(320)
    noise = np.random.default_rng(3).normal(size=clean.shape)
    stripes = ndimage.gaussian_filter1d(noise, length, axis, mode="wrap")
    striped = clean + 10 * stripes / stripes.std()
    result, shapes = cleaned(phasor, striped)
    assert shapes == ["level"] and psnr(result, clean) > psnr(striped, clean) + 4


@pytest.mark.parametrize("name", ["moonlanding.png", "clown_striped.jpg", "football_periodic_noise.png",
                                  "halftone_colour_scan.png", "halftone_ship_aliased.png"])
def test_real_patterns_fall_by_20_db(phasor, corpus, name):
    picture = load(corpus / "images" / name)
    result, _ = cleaned(phasor, picture.astype("u1"))
    fy, fx = np.meshgrid(*map(np.fft.fftfreq, picture.shape[:2]), indexing="ij")
    taper = np.outer(*map(np.hanning, picture.shape[:2]))
    before, after = (abs(np.fft.fft2((grey(p) - grey(p).mean()) * taper))[np.hypot(fx, fy) > 0.12]
                     for p in (picture, result))
    assert after[before > before.max() / 3].max() < before.max() / 10
    broad = [ndimage.gaussian_filter(grey(p), 6).ravel() for p in (picture, result)]
    assert np.corrcoef(*broad)[0, 1] > 0.99


@pytest.mark.parametrize("name, along", [("afm_scan_lines.jpg", 1), ("sem_curtaining.jpeg", 0)])
def test_real_stripes_are_all_that_is_removed(phasor, corpus, name, along):
    picture = load(corpus / "images" / name)
    removed = grey(picture - cleaned(phasor, picture.astype("u1"))[0])
    assert removed.std() > 1
    assert np.diff(removed, 1, 1 - along).std() > 3 * np.diff(removed, 1, along).std()
