"""Remove Pattern acts where the pattern is, and nowhere else."""

import json

import numpy as np
import pytest
from pictures import cleaned, eight_bit, filtered, load, psnr, saved_steps, scene, wave
from scipy import ndimage
from specimens import page


def rectangles(phasor):
    return sorted(step["scope"]["protections"][0]["rectangle"] for step in saved_steps(phasor))


@pytest.mark.parametrize("seed, size, pictures", [
    (1, (600, 520), [(40, 50, 280, 4, 45)]), (2, (700, 700), [(300, 200, 330, 6.3, 15)]),
    (3, (800, 640), [(30, 40, 260, 4.2, 45), (400, 280, 320, 7, 75)])])
def test_a_page_keeps_its_text_and_loses_its_screens(phasor, seed, size, pictures):
    scan, truth = page(size, pictures, seed)
    result, _ = cleaned(phasor, scan)
    outside = np.ones(scan.shape, bool)
    for found, (x, y, side, *_) in zip(rectangles(phasor), pictures, strict=True):
        assert found == pytest.approx([x, y, side, side], abs=3)
        own = np.s_[y:y + side, x:x + side]
        outside[y - 3:y + side + 3, x - 3:x + side + 3] = False
        blurs = [psnr(ndimage.gaussian_filter(1.0 * scan, s)[own], truth[own]) for s in np.arange(1, 4, 0.25)]
        assert psnr(result[own], truth[own]) > max(blurs)
        assert result[own].mean() == pytest.approx(scan[own].mean(), abs=0.6)
    np.testing.assert_array_equal(result[outside], scan[outside])
    phasor("filter", "in.png", "--recipe", "recipe.json", "-o", "again.png")
    np.testing.assert_array_equal(load(phasor.folder / "again.png"), result)


@pytest.mark.parametrize("seed", [1, 2])
def test_a_page_of_text_is_left_alone(phasor, seed):
    scan, truth = page((640, 600), [], seed)
    for picture in scan, eight_bit(truth), np.where(truth > 128, 255, 0).astype("u1"):
        assert cleaned(phasor, picture)[1] == []


@pytest.mark.parametrize("box", [(0, 0, 150, 320), (70, 100, 190, 160)])
def test_a_wave_in_one_part_is_subtracted_there(phasor, box):
    x, y, width, height = box
    clean = scene(320)
    picture = clean.copy()
    picture[y:y + height, x:x + width] += 15 * wave((height, width), 0.17, 0.05)
    result, shapes = cleaned(phasor, picture)
    assert shapes == ["wave"] and rectangles(phasor) == [pytest.approx(box, abs=2)]
    assert psnr(result, clean) > psnr(picture, clean) + 12


def test_margins_stay_blank(phasor):
    clean = np.pad(scene(200), 40, constant_values=250)
    picture = clean + np.pad(12 * wave((200, 200), 0.11, 0.19), 40)
    result, _ = cleaned(phasor, picture)
    assert (result[:40] == 250).all() and (result[:, -40:] == 250).all() and psnr(result, clean) > 55


def test_a_region_limits_the_search_and_places_are_the_sources(phasor):
    scan, _ = page((800, 640), [(30, 40, 260, 4.2, 45), (400, 280, 320, 7, 75)], 3)
    region = {"protections": [{"rectangle": [360, 230, 420, 400], "inverted": True}]}
    recipe = {"format": "phasor-recipe", "version": 2, "steps": [
        {"step": "crop", "x": 10, "y": 20, "width": 780, "height": 610},
        {"step": "pattern", "scope": region}]}
    result, _ = filtered(phasor, scan, "--recipe-json", json.dumps(recipe))
    np.testing.assert_array_equal(result[:200, :340], scan[20:220, 10:350])
    [found] = saved_steps(phasor)[1]["scope"]["protections"]
    assert found["rectangle"] == pytest.approx([400, 280, 320, 320], abs=3)


def test_coloured_moire_is_filtered_in_chroma_alone(phasor):
    luma = np.array([0.299, 0.587, 0.114])
    clean = np.dstack([scene(200)] * 3)
    picture = clean + 20 * wave((200, 200), 0.12, 0.07)[..., None] * [1, -0.299 / 0.587, 0]
    result, _ = filtered(phasor, picture, "--lowpass", "0.03", "--colour", "chroma")
    np.testing.assert_allclose(result @ luma, picture @ luma, atol=1e-3)
    assert psnr(result, clean) > 45


@pytest.mark.parametrize("names", ["field/images/clean_kodak*.png", "field/denoise/bsd68/*.png"])
def test_clean_photographs_are_untouched(phasor, corpus, names):
    paths = sorted(corpus.glob(names))
    assert paths
    for path in paths:
        assert cleaned(phasor, load(path).astype("u1"))[1] == [], path.name
