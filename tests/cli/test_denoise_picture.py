"""--denoise on pictures whose clean original is known."""

import json

import numpy as np
import pytest
from pictures import eight_bit, filtered, load, psnr, scene
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage


def denoised(phasor, picture, **settings):
    recipe = {"format": "phasor-recipe", "version": 2, "steps": [{"step": "denoise", **settings}]}
    return filtered(phasor, picture, "--recipe-json", json.dumps(recipe))[0]


@pytest.mark.parametrize("name, target", [("house", 32.2), ("peppers", 30.2), ("boat", 29.7)])
def test_denoise_at_sigma_25(phasor, corpus, name, target):
    clean = load(corpus / f"images/clean_set12_{name}.png")
    noisy = clean + np.random.default_rng(4).normal(0, 25, clean.shape)
    # Other noise moves these figures by 0.1 dB, and clipping it costs up to 0.2 more.
    for picture, spread in (noisy, 0.1), (eight_bit(noisy), 0.3):
        assert psnr(filtered(phasor, picture, "--denoise")[0], clean) >= target - spread


def test_denoise_gains_from_colour(phasor, engine):
    clean = scene(96)[..., None] * [1, 0.9, 0.7]
    noisy = eight_bit(clean + np.random.default_rng(5).normal(0, 15, clean.shape))
    together = filtered(phasor, noisy, "--denoise", "--engine", engine)[0]
    alone = filtered(phasor, noisy[..., 1], "--denoise")[0]
    assert psnr(together[..., 1], clean[..., 1]) > psnr(alone, clean[..., 1]) + 1


def test_denoise_sees_noise_that_was_smoothed(phasor):
    clean = scene(160)
    noise = ndimage.gaussian_filter(np.random.default_rng(6).normal(size=clean.shape), 0.7)
    noisy = clean + 12 * noise / noise.std()
    assert psnr(filtered(phasor, noisy, "--denoise")[0], clean) > psnr(noisy, clean) + 1.5


def test_real_cameras_gain_and_clean_photographs_keep_their_texture(phasor, corpus):
    gains = []
    for path in sorted(corpus.glob("field/denoise/cc15/*_real.png"))[2::3]:
        noisy, truth = load(path), load(path.with_name(path.name.replace("real", "mean")))
        gains.append(psnr(denoised(phasor, noisy.astype("u1")), truth) - psnr(noisy, truth))
    assert min(gains) > 0.5 and np.mean(gains) > 2.5
    clean = [load(path) for path in sorted(corpus.glob("field/denoise/bsd68/*.png"))[::6]]
    kept = [psnr(denoised(phasor, one), one) for one in clean]
    assert np.median(kept) > 44 and min(kept) > 30


@pytest.mark.parametrize("peak, gain, offset, better",
                         [(30, 1, 0, 0), (200, 1, 0, 1.5), (2000, 3.7, 100, 1.5)])
def test_photon_noise_goes_from_the_bright_and_from_the_dark(phasor, peak, gain, offset, better):
    y, x = np.indices((256, 256))
    cells = sum(level * (np.hypot(x - cx, y - cy) < 30) for cx, cy, level in
                [(50, 60, 1), (150, 50, 0.5), (200, 170, 0.8), (80, 190, 0.4)])
    light = peak * (ndimage.gaussian_filter(cells, 1.5) * (1 + 0.1 * np.sin(x / 4) * np.sin(y / 5)) + 0.01)
    picture, truth = (offset + gain * one for one in (np.random.default_rng(7).poisson(light), light))
    blur = max(psnr(ndimage.gaussian_filter(1.0 * picture, s), truth) for s in np.arange(0.4, 3, 0.2))
    result = denoised(phasor, picture)
    assert psnr(result, truth) > blur + better and result.sum() == pytest.approx(picture.sum(), rel=0.005)


@pytest.mark.parametrize("level", [0, 128, 255])
def test_a_wide_blank_margin_does_not_hide_the_noise(phasor, level):
    clean = scene(160)
    noisy = eight_bit(clean + np.random.default_rng(8).normal(0, 12, clean.shape))
    padded = denoised(phasor, np.pad(noisy, 160, constant_values=level))
    assert psnr(padded[160:-160, 160:-160], clean) > psnr(denoised(phasor, noisy), clean) - 0.7
    assert (padded[:100] == level).all()


def test_a_drawing_is_left_alone(phasor):
    sheet = Image.new("L", (400, 300), 255)
    font = ImageFont.truetype("DejaVuSans.ttf", 12)
    for y in range(10, 120, 14):
        ImageDraw.Draw(sheet).text((10, y), "Dense small print, " * 4, 0, font)
    np.testing.assert_array_equal(denoised(phasor, np.asarray(sheet)), np.asarray(sheet))


def test_colour_noise_is_removed_apart_from_brightness_noise(phasor):
    clean = np.dstack([scene(128)] * 3)
    noisy = clean + np.random.default_rng(9).normal(0, 10, clean.shape)
    colour_only, brightness_only = denoised(phasor, noisy, lightness=0), denoised(phasor, noisy, colour=0)
    np.testing.assert_allclose(colour_only.mean(2), noisy.mean(2), atol=1e-3)
    np.testing.assert_allclose(np.diff(brightness_only), np.diff(noisy), atol=1e-3)
    assert np.diff(colour_only).std() < 1.5


def test_a_calm_patch_shows_noise_that_looks_like_texture(phasor):
    clean = scene(256)
    clean[:90, :90] = 100
    noise = ndimage.gaussian_filter(np.random.default_rng(10).normal(size=clean.shape), 1.6)
    noisy = clean + 8 * noise / noise.std()
    assert psnr(denoised(phasor, noisy, patch=[4, 4, 80, 80]), clean) > psnr(noisy, clean) + 1.5
    recipe = {"format": "phasor-recipe", "version": 2, "steps": [{"step": "denoise", "patch": [0, 0, 9, 9]}]}
    assert "24 × 24" in phasor("filter", "in.npy", "--recipe-json", json.dumps(recipe), "-o", "x.npy",
                               status=1).stderr


def test_scattered_holes_do_not_hide_the_noise(phasor):
    clean, random = scene(200), np.random.default_rng(11)
    noisy = clean + random.normal(0, 10, clean.shape)
    noisy[random.random(clean.shape) < 0.02] = np.nan
    assert np.nanstd(denoised(phasor, noisy) - clean) < 6
