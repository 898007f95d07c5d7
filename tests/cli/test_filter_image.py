"""`filter` on images, against NumPy."""

import json

import numpy as np
import pytest
import tifffile
from gains import butterworth, gaussian, off_centre


def picture(shape, seed=1):
    return np.random.default_rng(seed).uniform(0, 255, shape).astype(np.float32)


def frequencies(shape):
    return np.meshgrid(*map(np.fft.fftfreq, shape), indexing="ij")


def radius(shape):
    return np.sqrt(sum(f**2 for f in frequencies(shape)))


def masked(values, gain):
    values = values.astype(np.float64)
    return np.fft.ifftn(np.fft.fftn(values - values.mean()) * gain).real + values.mean()


def filtered(phasor, values, *options, **tiff):
    tifffile.imwrite(phasor.folder / "in.tif", values, **tiff)
    phasor("filter", "in.tif", "-o", "out.tif", *options)
    return tifffile.imread(phasor.folder / "out.tif")


BANDS = {
    "--lowpass 0.1 --rolloff gaussian": lambda r: gaussian(r, 0.1),
    "--highpass 8px --rolloff gaussian": lambda r: 1 - gaussian(r, 0.125),
    "--bandpass 0.05:0.2 --rolloff gaussian": lambda r: gaussian(off_centre(r, 0.05, 0.2), 1),
    "--bandstop 0.1:0.3 --rolloff ideal": lambda r: (r < 0.1) | (r > 0.3),
    "--bandstop 0.2:0.24": lambda r: 1 - butterworth(off_centre(r, 0.2, 0.24), 1),
    "--lowpass 0.2": lambda r: 1 / (1 + (r / 0.2) ** 8),
}


@pytest.mark.parametrize("options", BANDS)
def test_pass_bands_equal_numpy(phasor, engine, options):
    values = picture((45, 64) if "low" in options else (48, 37))
    found = filtered(phasor, values, "--engine", engine, "--border", "periodic", *options.split())
    assert found.dtype == np.float32
    np.testing.assert_allclose(found, masked(values, BANDS[options](radius(values.shape))), atol=1e-3)


def test_notch_equals_numpy(phasor, engine):
    values = picture((45, 64))
    fy, fx = frequencies(values.shape)
    gain = np.prod([1 - gaussian(np.hypot(fx - s * 0.2, fy + s * 0.13), 0.03) for s in (1, -1)], axis=0)
    found = filtered(phasor, values, "--engine", engine, "--border", "periodic", "--notch", "0.2,-0.13:0.03")
    np.testing.assert_allclose(found, masked(values, gain), atol=1e-3)


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
def test_no_mask_gives_the_same_pixels(phasor, engine, dtype):
    values = np.random.default_rng(2).integers(0, np.iinfo(dtype).max, (19, 31, 3), dtype, endpoint=True)
    found = filtered(phasor, values, "--engine", engine, photometric="rgb")
    assert found.dtype == dtype
    np.testing.assert_array_equal(found, values)


@pytest.mark.parametrize("colour", ["all", "luminance", "green"])
def test_colour_modes(phasor, colour):
    values = picture((30, 41, 3))
    gain = gaussian(radius(values.shape[:2]), 0.1)
    expected = values.astype(np.float64)
    if colour == "luminance":
        luma = expected @ [0.299, 0.587, 0.114]
        expected += (masked(luma, gain) - luma)[..., None]
    else:
        for channel in range(3) if colour == "all" else [1]:
            expected[..., channel] = masked(values[..., channel], gain)
    found = filtered(phasor, values, "--colour", colour, "--lowpass", 0.1, "--rolloff", "gaussian",
                     "--border", "periodic", photometric="rgb")
    np.testing.assert_allclose(found, expected, atol=1e-3)


def test_a_stack_is_filtered_page_by_page_or_as_a_volume(phasor, engine):
    values = picture((6, 20, 25))
    options = ["--engine", engine, "--lowpass", 0.2, "--rolloff", "gaussian", "--border", "periodic"]
    pages = [masked(page, gaussian(radius(page.shape), 0.2)) for page in values]
    np.testing.assert_allclose(filtered(phasor, values, *options, photometric="minisblack"), pages, atol=1e-3)
    np.testing.assert_allclose(filtered(phasor, values, *options, "--volume", photometric="minisblack"),
                               masked(values, gaussian(radius(values.shape), 0.2)), atol=1e-3)


def test_colour_and_volume_are_saved_in_the_recipe(phasor):
    values = picture((5, 12, 14, 3))
    first = filtered(phasor, values, "--lowpass", 0.2, "--colour", "red", "--volume",
                     "--save-recipe", "r.json", photometric="rgb")
    assert "red" in json.dumps(json.loads((phasor.folder / "r.json").read_text()))
    np.testing.assert_array_equal(filtered(phasor, values, "--recipe", "r.json", photometric="rgb"), first)
    np.testing.assert_array_equal(first[..., 1:], values[..., 1:])
