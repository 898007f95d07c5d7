"""shift and deconvolve, on pictures that SciPy moved and blurred."""

import itertools

import numpy as np
import pytest
from pictures import psnr, scene
from PIL import Image
from scipy import ndimage, signal


def save(phasor, **pictures):
    for name, picture in pictures.items():
        np.save(phasor.folder / f"{name}.npy", picture.astype("f4"))


@pytest.mark.parametrize("dx, dy", [(0, 0), (3.25, -1.5), (-0.37, 0.12), (-41.8, 27.46)])
def test_shift_between_two_views_of_a_scene(phasor, dx, dy):
    whole = scene(256)
    moved = np.fft.ifft2(ndimage.fourier_shift(np.fft.fft2(whole), (dy, dx))).real
    noise = np.random.default_rng(1).normal(0, 2, (2, 120, 150))
    save(phasor, a=whole[60:180, 50:200] + noise[0], b=0.6 * moved[60:180, 50:200] + 40 + noise[1])
    found = phasor.json("shift", "a.npy", "b.npy")
    assert (found["dx"], found["dy"]) == pytest.approx((dx, dy), abs=0.05)


def test_shift_finds_a_small_part_on_each_engine(phasor, engine):
    whole = scene(200)
    save(phasor, a=whole, b=whole[120:180, 110:190])
    found = phasor.json("shift", "a.npy", "b.npy", "--engine", engine)
    assert (found["dx"], found["dy"]) == pytest.approx((-110, -120), abs=0.05)


def test_shift_says_when_it_means_nothing(phasor):
    noise = np.random.default_rng(2).normal(0, 1, (2, 128, 128))
    save(phasor, a=noise[0], b=noise[1], even=np.ones((128, 128)), line=np.arange(50))
    assert "no detail" in phasor("shift", "a.npy", "b.npy", status=1).stderr
    assert "no detail" in phasor("shift", "a.npy", "even.npy", status=1).stderr
    assert "line.npy" in phasor("shift", "a.npy", "line.npy", status=1).stderr


def test_shift_is_refused_between_unrelated_photographs(phasor, corpus):
    for a, b in itertools.combinations(sorted(corpus.glob("**/images/clean_*.png")), 2):
        assert "no detail" in phasor("shift", a, b, status=1).stderr


def test_shift_is_found_under_heavy_noise(phasor):
    whole = scene(420)
    noise = np.random.default_rng(3).normal(0, 60, (2, 400, 400))
    save(phasor, a=whole[:400, :400] + noise[0], b=whole[7:407, 20:] + noise[1])
    found = phasor.json("shift", "a.npy", "b.npy")
    assert found["match"] < 0.1 and (found["dx"], found["dy"]) == pytest.approx((-20, -7), abs=0.3)


def kernels():
    y, x = np.mgrid[-8:9, -8:9]
    hook = np.zeros((7, 7))
    hook[3, 1:] = hook[1:3, 6] = 1
    return {"gaussian:2": np.exp(-(x * x + y * y) / 8), "disc:4": np.clip(4.5 - np.hypot(x, y), 0, 1),
            "motion:9": np.ones((1, 9)), "motion:9:90": np.ones((9, 1)), "k.npy": hook}


@pytest.mark.parametrize("name", kernels())
def test_deconvolve_sharpens_up_to_the_edges(phasor, name):
    kernel = kernels()[name]
    whole = scene(200)
    sharp = whole[20:-20, 20:-20]
    blurred = signal.fftconvolve(whole, kernel / kernel.sum(), "same")[20:-20, 20:-20]
    blurred += np.random.default_rng(3).normal(0, 0.5, blurred.shape)
    save(phasor, a=blurred, k=kernel)
    phasor("deconvolve", "a.npy", "--kernel", name, "-o", "out.npy")
    result = np.load(phasor.folder / "out.npy")
    assert psnr(result, sharp) > psnr(blurred, sharp) + 4
    rim = np.ones(sharp.shape, bool)
    rim[6:-6, 6:-6] = False
    assert psnr(result[rim], sharp[rim]) > psnr(blurred[rim], sharp[rim])


def test_deconvolve_undoes_a_circular_blur(phasor, engine):
    sharp = scene(96)
    save(phasor, a=ndimage.gaussian_filter(sharp, 0.8, mode="wrap"))
    phasor("deconvolve", "a.npy", "--kernel", "gaussian:0.8", "--border", "periodic", "-o", "out.npy",
           "--engine", engine)
    assert psnr(np.load(phasor.folder / "out.npy"), sharp) > 60


def test_deconvolve_keeps_depth_and_alpha(phasor):
    pixels = np.dstack([ndimage.gaussian_filter(scene(64, seed), 1) for seed in range(4)]).astype("u1")
    Image.fromarray(pixels).save(phasor.folder / "a.png")
    phasor("deconvolve", "a.png", "--kernel", "gaussian:1", "-o", "out.png")
    result = np.asarray(Image.open(phasor.folder / "out.png"))
    assert (result[..., 3] == pixels[..., 3]).all()
    assert psnr(result[..., 1], scene(64, 1)) > psnr(pixels[..., 1], scene(64, 1)) + 3


@pytest.mark.parametrize("kernel, status, words", [
    ("gaussian:0", 2, "above 0"), ("disc:wide", 2, "not a kernel"), ("absent.png", 1, "absent.png"),
    ("zero.npy", 1, "sum to zero")])
def test_a_bad_kernel_writes_nothing(phasor, kernel, status, words):
    save(phasor, a=scene(32), zero=np.array([[1, -1], [-1, 1]]))
    assert words in phasor("deconvolve", "a.npy", "--kernel", kernel, "-o", "out.npy", status=status).stderr
    assert not (phasor.folder / "out.npy").exists()
