"""What NumPy, SciPy, tifffile and Pillow write is read rightly, and they read what is written."""

import json
import os
import resource
import signal
import subprocess
import xml.etree.ElementTree as ElementTree

import numpy as np
import pytest
import tifffile
from PIL import Image, ImageCms, ImageOps
from scipy.io import wavfile


def noise(shape, dtype):
    random = np.random.default_rng(4)
    if np.dtype(dtype).kind in "iu":
        limits = np.iinfo(dtype)
        return random.integers(limits.min, limits.max, shape, endpoint=True).astype(dtype)
    values = random.uniform(-1, 1, shape)
    return (values + 1j * values[::-1] if np.dtype(dtype).kind == "c" else values).astype(dtype)


@pytest.fixture
def convert(phasor, tmp_path):
    def run(source, target, *options):
        run.warnings = phasor("filter", source, "-o", target, "--engine", "cpu", *options).stderr
        return tmp_path / target
    return run


@pytest.mark.parametrize("dtype, shape, options", [
    ("u1", (37, 41, 3), dict(planarconfig="contig", compression="zlib", predictor=True)),
    ("u2", (37, 41), dict(byteorder=">", rowsperstrip=5)),
    ("u2", (37, 41, 4), dict(tile=(16, 32), extrasamples=["unassalpha"])),
    ("i1", (37, 41), dict(bigtiff=True)),
    ("i2", (5, 37, 41), dict(tile=(16, 16), compression="zlib")),
    ("u4", (37, 41), {}), ("i4", (37, 41), dict(byteorder=">")),
    ("f4", (6, 37, 41), dict(imagej=True)), ("f8", (37, 41), dict(byteorder=">"))])
def test_tiff(convert, tmp_path, dtype, shape, options):
    pixels = noise(shape, dtype)
    tifffile.imwrite(tmp_path / "in.tif", pixels, **options)
    result = tifffile.imread(convert("in.tif", "out.tif"))
    assert result.dtype == pixels.dtype
    np.testing.assert_array_equal(result, pixels)


def test_tiff_planes_bits_and_half_floats(convert, tmp_path):
    planes = noise((3, 20, 21), "u2")
    tifffile.imwrite(tmp_path / "a.tif", planes, photometric="rgb", planarconfig="separate")
    np.testing.assert_array_equal(np.load(convert("a.tif", "a.npy")), planes.transpose(1, 2, 0))
    bits = planes[0] > 30000
    Image.fromarray(bits).save(tmp_path / "b.tif", compression="group4")
    np.testing.assert_array_equal(np.load(convert("b.tif", "b.npy")), 255 * bits)
    tifffile.imwrite(tmp_path / "c.tif", noise((9, 9), "f2"))
    np.testing.assert_array_equal(np.load(convert("c.tif", "c.npy")), noise((9, 9), "f2"))


@pytest.mark.parametrize("extension, channels", [
    ("png", 1), ("png", 2), ("png", 4), ("bmp", 3), ("webp", 3), ("webp", 4), ("ppm", 3), ("pgm", 1)])
def test_lossless_pictures(convert, tmp_path, extension, channels):
    pixels = noise((13, 17, channels), "u1").squeeze() | 1
    Image.fromarray(pixels).save(tmp_path / f"in.{extension}", lossless=True)
    np.testing.assert_array_equal(Image.open(convert(f"in.{extension}", f"out.{extension}")), pixels)


def test_16_bit_pgm_keeps_its_depth(convert, tmp_path):
    pixels = noise((5, 7), "u2")
    (tmp_path / "in.pgm").write_bytes(b"P5\n# scan\n7 5\n65535\n" + pixels.astype(">u2").tobytes())
    np.testing.assert_array_equal(Image.open(convert("in.pgm", "out.png")), pixels)


@pytest.mark.parametrize("orientation", range(2, 9))
def test_exif_orientation(convert, tmp_path, orientation):
    exif = Image.Exif()
    exif[0x112] = orientation
    Image.fromarray(noise((16, 24), "u1")).save(tmp_path / "in.jpg", exif=exif)
    truth = ImageOps.exif_transpose(Image.open(tmp_path / "in.jpg"))
    np.testing.assert_allclose(np.load(convert("in.jpg", "out.npy")), truth, atol=1)


@pytest.mark.parametrize("extension", ["tif", "png", "jpg"])
def test_resolution_and_profile_are_kept(phasor, convert, tmp_path, extension):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    picture = Image.fromarray(noise((16, 16, 3), "u1"))
    picture.save(tmp_path / f"scan.{extension}", dpi=(600, 600), icc_profile=profile)
    result = Image.open(convert(f"scan.{extension}", f"out.{extension}"))
    assert [float(dots) for dots in result.info["dpi"]] == pytest.approx([600, 600], rel=1e-4)
    assert result.info["icc_profile"] == profile
    picture.save(tmp_path / f"screen.{extension}", dpi=(72, 72))
    assert phasor.json("info", f"screen.{extension}")["pixel_size"] is None


def test_imagej_calibration_is_kept(convert, tmp_path):
    tifffile.imwrite(tmp_path / "in.tif", noise((5, 8, 8), "u2"), imagej=True, resolution=(4, 2),
                     metadata={"unit": "nm", "spacing": 3, "axes": "ZYX"})
    with tifffile.TiffFile(convert("in.tif", "out.tif")) as result:
        assert (result.imagej_metadata["unit"], result.imagej_metadata["spacing"]) == ("nm", 3)
        assert result.pages[0].tags["YResolution"].value == (2, 1)


@pytest.mark.parametrize("dtype", ["u1", "i2", "i4", "f4", "f8"])
def test_wav(convert, tmp_path, dtype):
    samples = noise((500, 3), dtype)
    wavfile.write(tmp_path / "in.wav", 22050, samples)
    rate, result = wavfile.read(convert("in.wav", "out.wav"))
    assert (rate, result.dtype) == (22050, samples.dtype)
    np.testing.assert_array_equal(result, samples)


def test_clipped_samples_are_counted(convert, tmp_path):
    square = np.where(np.arange(800) % 100 < 50, 32767, -32768).astype("i2")
    wavfile.write(tmp_path / "in.wav", 8000, square)
    options = ("--lowpass", "500", "--rolloff", "ideal", "--border", "periodic")
    convert("in.wav", "out.wav", *options)
    truth = np.fft.irfft(np.fft.rfft(square) * (np.fft.rfftfreq(800, 1 / 8000) < 500))
    assert f"{np.sum(np.abs(truth) > 32768.5)} samples" in convert.warnings


@pytest.mark.parametrize("dtype, shape, order", [
    (">f8", (50,), "C"), ("<c8", (50,), "C"), (">i2", (50, 3), "F"), (">u2", (9, 11), "F"),
    ("<f4", (5, 9, 11), "F"), ("u1", (9, 11, 3), "C")])
def test_npy(convert, tmp_path, dtype, shape, order):
    array = np.asarray(noise(shape, dtype), order=order)
    np.save(tmp_path / "in.npy", array)
    result = np.load(convert("in.npy", "out.npy"))
    assert result.dtype.str[1:] == array.dtype.str[1:]
    np.testing.assert_array_equal(result, array)


def test_sigmf_and_raw_iq(phasor, convert, tmp_path):
    words = noise((40, 2), "i2")
    (tmp_path / "a.sigmf-data").write_bytes(words.astype(">i2").tobytes())
    (tmp_path / "a.sigmf-meta").write_text(json.dumps(
        {"global": {"core:datatype": "ci16_be", "core:sample_rate": 2e6}, "captures": []}))
    assert phasor.json("info", "a.sigmf-meta")["rate"] == 2e6
    truth = words @ [1, 1j] / 32768
    np.testing.assert_array_equal(np.fromfile(convert("a.sigmf-data", "a.cf32"), "c8"), truth)
    (tmp_path / "b.bin").write_bytes(bytes([0, 255, 255, 0]))
    np.testing.assert_array_equal(np.load(convert("b.bin", "b.npy", "--raw-type", "cu8")),
                                  [-1 + 1j, 1 - 1j])


def test_names_stay_text(phasor, convert, tmp_path):
    rows = "".join(f"{i},{i % 3},{i % 5}\n" for i in range(32))
    (tmp_path / "in.csv").write_text("time (s),=1+1,<b>&\n" + rows)
    assert convert("in.csv", "out.tsv").read_text().startswith("time (s)\t'=1+1\t<b>&\n")
    assert [c["name"] for c in phasor.json("info", "out.tsv")["channels"]] == ["=1+1", "<b>&"]
    phasor("spectrum", "in.csv", "-o", "plot.svg", "--engine", "cpu")
    assert {"=1+1", "<b>&"} <= set(ElementTree.parse(tmp_path / "plot.svg").getroot().itertext())


@pytest.mark.parametrize("command, shape, extension", [
    *[("filter", (20000,), extension) for extension in ("csv", "npy", "wav", "flac", "ogg", "mp3")],
    *[("filter", (200, 200), extension) for extension in ("tif", "png", "jpg", "bmp", "webp", "pgm")],
    *[("spectrum", (20000,), extension) for extension in ("png", "svg", "pdf")]])
def test_a_failed_write_leaves_the_old_file(phasor, tmp_path, command, shape, extension):
    def fill_up_early():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (3000, 3000))

    np.save(tmp_path / "in.npy", noise(shape, "u1"))
    (tmp_path / f"out.{extension}").write_text("old")
    done = subprocess.run(
        [phasor.path, command, "in.npy", "-o", f"out.{extension}", "--engine", "cpu"],
        cwd=tmp_path, capture_output=True, text=True, preexec_fn=fill_up_early)
    assert done.returncode == 1 and f"out.{extension}: cannot be written" in done.stderr
    assert (tmp_path / f"out.{extension}").read_text() == "old"
    assert sorted(os.listdir(tmp_path)) == ["in.npy", f"out.{extension}"]
