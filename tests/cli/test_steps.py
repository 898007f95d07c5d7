"""A recipe is an ordered list of steps, each with a switch, a strength and a scope."""

import json

import numpy as np
import pytest
import tifffile
from PIL import Image
from scipy import ndimage

from pictures import psnr, scene

LOWPASS = {"step": "band", "high": "8px", "rolloff": "gaussian"}
DEBLUR = {"step": "deconvolve", "blur": "gaussian", "size": 1.5}


def applied(phasor, data, *steps, options=(), **settings):
    np.save(phasor.folder / "in.npy", data)
    recipe = {"format": "phasor-recipe", "version": 2, "steps": steps, **settings}
    phasor("filter", "in.npy", "--recipe-json", json.dumps(recipe), *options, "-o", "out.npy")
    return np.load(phasor.folder / "out.npy")


def crop(x, y, width, height):
    return {"step": "crop", "x": x, "y": y, "width": width, "height": height}


def gaussian_lowpass(picture, period):
    fy, fx = np.meshgrid(*map(np.fft.fftfreq, picture.shape), indexing="ij")
    return np.fft.ifft2(np.fft.fft2(picture) * 2 ** -((np.hypot(fx, fy) * period) ** 2)).real


@pytest.fixture(scope="module")
def picture():
    return scene(96).astype("f4")


@pytest.mark.parametrize("dtype", ["u1", "u2", "i4", "f8"])
def test_a_crop_keeps_samples_depth_pages_and_calibration(phasor, dtype):
    stack = np.random.default_rng(0).integers(0, 250, (3, 20, 30, 3)).astype(dtype)
    tifffile.imwrite(phasor.folder / "in.tif", stack, photometric="rgb", resolution=(600, 600))
    phasor("filter", "in.tif", "--crop", "4,5,26,9", "-o", "out.tif")
    result = tifffile.imread(phasor.folder / "out.tif")
    assert result.dtype == stack.dtype
    assert np.array_equal(result, stack[:, 5:14, 4:])
    assert phasor.json("info", "out.tif")["pixel_size"] == pytest.approx([1 / 600] * 2)


@pytest.mark.parametrize("box, status, message", [
    ("90,0,7,7", 1, "96 × 96"), ("0,0,0,5", 2, "from 1 up"), ("-1,0,5,5", 2, "from 0 up"),
    ("1,2,3", 2, "X,Y,W,H"), ("1.5,0,5,5", 2, "whole"), ("2000000000,0,2000000000,1", 1, "outside")])
def test_a_crop_that_does_not_fit_is_refused(phasor, picture, box, status, message):
    np.save(phasor.folder / "in.npy", picture)
    assert message in phasor("filter", "in.npy", f"--crop={box}", "-o", "out.npy", status=status).stderr
    assert not (phasor.folder / "out.npy").exists()


def test_steps_run_in_their_order(phasor, picture, engine):
    box = np.s_[10:74, 20:68]
    options = dict(options=("--engine", engine), border="periodic")
    first = applied(phasor, picture, crop(20, 10, 48, 64), LOWPASS, **options)
    last = applied(phasor, picture, LOWPASS, crop(20, 10, 48, 64), **options)
    assert first == pytest.approx(gaussian_lowpass(picture[box], 8), abs=1e-3)
    assert last == pytest.approx(gaussian_lowpass(picture, 8)[box], abs=1e-3)


@pytest.mark.parametrize("steps", [
    ({"step": "denoise"}, LOWPASS), (LOWPASS, DEBLUR), (DEBLUR, {"step": "denoise"}, LOWPASS)])
def test_a_recipe_equals_its_steps_one_by_one(phasor, picture, steps):
    result = noisy = picture + np.random.default_rng(1).normal(0, 10, picture.shape).astype("f4")
    for step in steps:
        result = applied(phasor, result, step)
    assert applied(phasor, noisy, *steps) == pytest.approx(result, abs=0.02)


def test_samples_are_not_rounded_or_clipped_between_steps(phasor):
    edges = np.tile(np.repeat([0, 255], 16), (40, 2)).astype("u1")
    steps = ({"step": "band", "high": "6px", "rolloff": "ideal"}, DEBLUR | {"strength": 0.5}, LOWPASS)
    exact = applied(phasor, edges.astype("f4"), *steps)
    result = applied(phasor, edges, *steps)
    assert result.dtype == np.uint8
    assert np.abs(result - exact.clip(0, 255)).max() <= 0.51


def test_options_give_a_sensible_order_for_each_kind(phasor, picture):
    np.save(phasor.folder / "picture.npy", picture)
    np.save(phasor.folder / "signal.npy", picture.ravel())

    def order(*arguments):
        phasor("filter", *arguments, "-o", "out.npy", "--save-recipe", "r.json")
        return [step["step"] for step in json.loads((phasor.folder / "r.json").read_text())["steps"]]

    assert order("picture.npy", "--denoise", "--deconvolve", "disc:2", "--lowpass", "0.3",
                 "--crop", "0,0,50,50") == ["crop", "band", "deconvolve", "denoise"]
    assert order("signal.npy", "--lowpass", "0.3", "--denoise") == ["denoise", "band"]


@pytest.mark.parametrize("kind", ["picture", "signal"])
def test_a_recipe_of_format_1_runs_as_its_options_do(phasor, picture, kind):
    noisy = picture + np.random.default_rng(1).normal(0, 10, picture.shape).astype("f4")
    np.save(phasor.folder / "in.npy", noisy if kind == "picture" else noisy.ravel())
    old = {"format": "phasor-recipe", "version": 1, "denoise": {"enabled": True},
           "filters": [{"shape": "band", "high": "0.3"}]}
    phasor("filter", "in.npy", "--recipe-json", json.dumps(old), "-o", "old.npy")
    phasor("filter", "in.npy", "--lowpass", "0.3", "--denoise", "-o", "new.npy")
    assert np.array_equal(np.load(phasor.folder / "old.npy"), np.load(phasor.folder / "new.npy"))


@pytest.mark.parametrize("step", [LOWPASS, DEBLUR])
def test_switch_strength_and_area(phasor, picture, step):
    full = applied(phasor, picture, step)
    assert np.array_equal(applied(phasor, picture, step | {"enabled": False}), picture)
    assert applied(phasor, picture, step | {"strength": 0.25}) == pytest.approx(
        0.75 * picture + 0.25 * full, abs=1e-3)

    expected = picture.copy()
    expected[30:70, 20:50] = full[30:70, 20:50]
    scoped = step | {"scope": {"protections": [{"rectangle": [20, 30, 30, 40], "inverted": True}]}}
    assert applied(phasor, picture, scoped) == pytest.approx(expected, abs=1e-3)
    changed = applied(phasor, picture, crop(10, 10, 80, 80), scoped) != picture[10:90, 10:90]
    assert changed[20:60, 10:40].sum() == changed.sum() > 1000, "an area stays where it is under a crop"


def test_a_scope_of_time_and_channels(phasor):
    time = np.arange(4000) / 1000
    slow = 1e6 + np.sin(2 * np.pi * 3 * time)
    mixed = np.stack([slow + np.sin(2 * np.pi * 50 * time)] * 2, 1)
    notch = {"step": "notch", "frequency": "50Hz", "width": "4Hz",
             "scope": {"start": "1s", "end": "3000samples", "channels": [2]}}
    result = applied(phasor, mixed, notch, options=("--rate", 1000, "--as", "signal"))
    assert np.array_equal(result[:, 0], mixed[:, 0])
    assert np.array_equal(result[:1000], mixed[:1000]) and np.array_equal(result[3000:], mixed[3000:])
    assert result[1100:2900, 1] == pytest.approx(slow[1100:2900], abs=1e-3)


def test_a_scope_of_strokes(phasor):
    turn = np.linspace(0, 2 * np.pi, 200, endpoint=False)
    loop = (50 + np.sin(20 * turn)) * np.exp(1j * turn)
    rows = [(stroke, z.real, z.imag) for stroke in range(3) for z in loop]
    np.savetxt(phasor.folder / "in.csv", rows, delimiter=",", header="stroke,x,y", comments="")
    recipe = {"format": "phasor-recipe", "version": 2,
              "steps": [{"step": "band", "high": 5, "scope": {"strokes": [2]}}]}
    phasor("filter", "in.csv", "--recipe-json", json.dumps(recipe), "-o", "out.csv")
    result = np.loadtxt(phasor.folder / "out.csv", delimiter=",", skiprows=1)
    ripples = [np.hypot(*result[result[:, 0] == stroke, 1:3].T).std() for stroke in range(3)]
    assert ripples == pytest.approx([0.5 ** 0.5, 0, 0.5 ** 0.5], abs=0.01)


@pytest.mark.parametrize("scope", [{"pages": [2]}, {"channels": [1]}, {"start": "1s"}, {"strokes": [1]},
                                   {"protections": [{"rectangle": [200, 0, 9, 9], "inverted": True}]}])
def test_a_scope_that_the_file_lacks_is_refused(phasor, picture, scope):
    np.save(phasor.folder / "in.npy", picture)
    recipe = {"format": "phasor-recipe", "version": 2, "steps": [LOWPASS | {"scope": scope}]}
    done = phasor("filter", "in.npy", "--recipe-json", json.dumps(recipe), "-o", "o.npy", status=1)
    assert "which this file lacks" in done.stderr


def test_a_recipe_can_find_the_pattern_of_each_file(phasor):
    clean = scene(160)
    y, x = np.mgrid[:160, :160]
    for name, (fx, fy) in {"a": (0.21, 0.08), "b": (-0.1, 0.3), "c": (0, 0)}.items():
        np.save(phasor.folder / f"{name}.npy", clean + 20 * np.sin(2 * np.pi * (fx * x + fy * y)))
    phasor("filter", "a.npy", "b.npy", "--remove-pattern", "-o", "first", "--save-recipe", "r.json")
    phasor("filter", "b.npy", "c.npy", "--recipe", "r.json", "-o", "second")
    assert psnr(np.load(phasor.folder / "second/b.npy"), clean) > 55
    assert np.array_equal(np.load(phasor.folder / "second/c.npy"), clean)


def test_a_measured_kernel_travels_in_the_recipe_and_is_never_overwritten(phasor, picture):
    kernel = np.array([[0, 0, 0, 0, 0], [1, 2, 3, 2, 1], [0, 0, 2, 0, 0]], "u1")
    Image.fromarray(kernel).save(phasor.folder / "kernel.png")
    blurred = ndimage.convolve(picture, kernel / kernel.sum())
    np.save(phasor.folder / "in.npy", blurred)
    phasor("filter", "in.npy", "--deconvolve", "kernel.png", "-o", "kernel.png", status=2)
    phasor("filter", "in.npy", "--deconvolve", "kernel.png", "-o", "a.npy", "--save-recipe", "r.json")
    (phasor.folder / "kernel.png").unlink()
    phasor("filter", "in.npy", "--recipe", "r.json", "-o", "b.npy")
    result = np.load(phasor.folder / "b.npy")
    assert np.array_equal(result, np.load(phasor.folder / "a.npy"))
    assert psnr(result, picture) > psnr(blurred, picture) + 6


@pytest.mark.parametrize("own, shared, first, last", [
    ({"start": "0", "end": "500ms"}, {}, 1000, 1499),
    ({"start": "-0.5s", "end": "1200samples"}, {}, 500, 1199),
    ({"start": "-0.5s", "end": "0.5s"}, {"start": "0.25s", "end": "0.75s"}, 1250, 1499)])
def test_a_scope_is_on_the_time_axis_and_within_that_of_the_recipe(phasor, own, shared, first, last):
    table = np.column_stack([np.arange(-1000, 1000) / 1000, np.random.default_rng(0).normal(size=2000)])
    np.savetxt(phasor.folder / "in.csv", table, "%.3f", ",", header="time (s),x", comments="")
    recipe = {"format": "phasor-recipe", "version": 2, "scope": shared,
              "steps": [{"step": "band", "high": "20Hz", "scope": own}]}
    phasor("filter", "in.csv", "--recipe-json", json.dumps(recipe), "-o", "out.csv")
    before, after = (np.loadtxt(phasor.folder / name, delimiter=",", skiprows=1)[:, 1]
                     for name in ("in.csv", "out.csv"))
    changed = np.flatnonzero(abs(after - before) > 1e-6)
    assert (changed[0], changed[-1]) == (first, last)
