"""Figures have the size, the text and the ranges that were asked for."""

import re
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
import tifffile
from PIL import Image


@pytest.fixture
def tone(phasor):
    np.save(phasor.folder / "tone.npy", np.sin(2 * np.pi * 125 * np.arange(4000) / 1000))
    return lambda *options, **more: phasor("spectrum", "tone.npy", "--rate", 1000, *options, **more)


@pytest.fixture
def fringes(phasor):
    y, x = np.indices((200, 300))
    noise = np.random.default_rng(1).normal(size=x.shape)
    tifffile.imwrite(phasor.folder / "in.tif", (100 + 20 * np.cos(2 * np.pi * x / 10) + noise).astype("f4"))
    return lambda *options, **more: phasor("spectrum", "in.tif", "--pixel-size", "0.02nm", *options, **more)


def texts_of(path):
    return [(node.text or "").strip() for node in ElementTree.parse(path).iterfind(".//{*}text")]


@pytest.mark.parametrize("options, pixels, dpi", [
    (["--size", "85x60mm"], (1004, 709), 300),
    (["--size", "8,5 × 6 cm", "--dpi", 600], (2008, 1417), 600),
    (["--size", "7x4in", "--dpi", 150], (1050, 600), 150),
    (["--size", "801x603px"], (801, 603), 96),
    ([], (1800, 1120), 192),
])
def test_a_png_has_its_size_and_says_its_resolution(phasor, tone, options, pixels, dpi):
    tone(*options, "-o", "out.png")
    picture = Image.open(phasor.folder / "out.png")
    assert picture.size == pixels
    assert picture.info["dpi"] == pytest.approx((dpi, dpi), abs=0.1)


def test_vector_figures_have_their_size_and_real_text(phasor, tone):
    title = "5 < 6 & <b>%1</b>"
    for name in "out.svg", "out.pdf":
        tone("--size", "85x60mm", "--title", title, "--x-range", "100:0.15kHz", "--marks", "peaks",
             "--y-label", "Sway", "-o", name)
    root = ElementTree.parse(phasor.folder / "out.svg").getroot()
    assert (root.get("width"), root.get("height")) == ("85mm", "60mm")
    texts = texts_of(phasor.folder / "out.svg")
    assert {title, "100", "150", "125 Hz", "Sway"} <= set(texts) and "200" not in texts
    # A label is 13 units high, and in a journal's column 8 points.
    assert 13 * 85 / float(root.get("viewBox").split()[2]) * 72 / 25.4 == pytest.approx(8, abs=0.1)
    assert title in subprocess.check_output(["pdftotext", phasor.folder / "out.pdf", "-"], text=True)
    box = re.search(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)", (phasor.folder / "out.pdf").read_bytes())
    assert [float(side) * 25.4 / 72 for side in box.groups()] == pytest.approx([85, 60], abs=0.2)


def test_logarithmic_axes_have_decades_and_an_empty_title_is_none(phasor, tone):
    tone("--log-x", "--log-y", "--y-range", "0.001:1", "--title", "", "-o", "out.svg")
    texts = texts_of(phasor.folder / "out.svg")
    assert {"10", "100", "0.001", "0.01"} <= set(texts) and "Spectrum" not in texts


@pytest.mark.parametrize("step, options, expected", [
    ("1s", [], {"Time, from 2024-02-28", "23:00", "23:30"}),
    ("10m", ["--x-range", "2024-03-01:2024-03-05"], {"Time", "2024-03-02", "2024-03-04"}),
    ("10m", ["--x-range", "2024-02-29:2024-03-01"], {"2024-02-29", "12:00", "2024-03-01"}),
    ("4h", [], {"2024-07", "2025-01"}),
])
def test_a_dated_record_has_dates_on_its_axis(phasor, step, options, expected):
    times = np.datetime64("2024-02-28T22:50:00") + np.arange(3000) * np.timedelta64(int(step[:-1]), step[-1])
    rows = [f"{time},{np.sin(n):.4f}\n" for n, time in enumerate(times)]
    (phasor.folder / "log.csv").write_text("time,level\n" + "".join(rows))
    phasor("spectrogram", "log.csv", *options, "-o", "out.svg")
    assert expected <= set(texts_of(phasor.folder / "out.svg"))


def test_a_record_of_years_takes_a_range_of_dates(phasor):
    days = np.datetime64("1981-01-01") + np.arange(3650)
    rows = [f"{day},{np.sin(n):.4f}\n" for n, day in enumerate(days)]
    (phasor.folder / "log.csv").write_text("date,level\n" + "".join(rows))
    phasor("spectrogram", "log.csv", "--x-range", "1982-12-01:1986-02-01", "-o", "out.svg")
    texts = set(texts_of(phasor.folder / "out.svg"))
    assert {"1983", "1986"} <= texts and not {"1982", "1987"} & texts


@pytest.mark.parametrize("options", [[], ["--log-y"]])
def test_a_spectrogram_is_bright_at_its_tone_alone(phasor, options):
    noise = np.random.default_rng(1).normal(0, 1e-4, 40000)
    np.save(phasor.folder / "in.npy", np.sin(2 * np.pi * 50 * np.arange(40000) / 1000) + noise)
    phasor("spectrogram", "in.npy", "--rate", 1000, *options, "--heading", "none", "-o", "out.png")
    grey = np.asarray(Image.open(phasor.folder / "out.png").convert("L"))
    column = grey[60:-140, grey.shape[1] // 2]
    assert column.max() > 200 and np.median(column[:len(column) // 4]) < 60


def test_a_long_label_keeps_its_unit(phasor, tone):
    tone("--size", "85x60mm", "--x-label", "Frequency of the sway " * 5, "-o", "out.svg")
    assert any(text.startswith("Frequency") and text.endswith("(Hz)")
               for text in texts_of(phasor.folder / "out.svg"))


def test_a_dark_figure_has_a_ground(phasor, tone):
    tone("--dark", "-o", "out.png")
    assert max(Image.open(phasor.folder / "out.png").getpixel((0, 0))) < 40


@pytest.mark.parametrize("options, cause", [
    (["--size", "85x60"], "not a size"), (["--size", "9000x9000in"], "dots"), (["--dpi", "5"], "from 30"),
    (["--x-range", "9:1"], "empty"), (["--x-range", "600:"], "empty"), (["--x-range", "7"], "not a range"),
    (["--x-range", "1000:2000"], "from 0 Hz to 500 Hz"),
    (["--font", "No Such Font"], "not installed"), (["--layout", "inset"], "picture"),
    (["--size", "20x20mm", "--font-size", 30], "do not suit"),
])
def test_a_style_that_cannot_be_had_is_refused(phasor, tone, options, cause):
    assert cause in tone(*options, "-o", "out.png", status=2).stderr
    assert not (phasor.folder / "out.png").exists()


def test_a_style_is_not_dropped_in_silence(tone, fringes):
    assert ".png" in tone("--title", "Mine", "-o", "out.csv", status=2).stderr
    assert "below zero" in fringes("--log-x", "-o", "out.png", status=2).stderr


@pytest.mark.parametrize("layout", ["beside", "inset"])
def test_a_picture_has_a_scale_bar_and_its_spots_their_spacing(phasor, fringes, layout):
    fringes("--layout", layout, "--marks", "peaks", "-o", "out.svg")
    assert {"1 nm", "0.2 nm"} <= set(texts_of(phasor.folder / "out.svg"))


def test_the_scale_bar_is_as_long_as_it_says(phasor):
    Image.fromarray(np.full((200, 300), 90, "u1")).save(phasor.folder / "flat.png")
    phasor("spectrum", "flat.png", "--pixel-size", "0.02nm", "--layout", "picture", "-o", "out.png")
    grey = np.asarray(Image.open(phasor.folder / "out.png").convert("L"))
    rows, columns = np.nonzero(grey == 90)
    picture = grey[rows.min():rows.max(), columns.min():columns.max() + 1]
    assert (picture == 255).sum(1).max() / picture.shape[1] == pytest.approx(1 / 6, abs=0.003)


def test_a_spectrum_saved_as_tiff_is_calibrated(phasor, fringes):
    fringes("-o", "out.tif")
    with tifffile.TiffFile(phasor.folder / "out.tif") as file:
        assert file.imagej_metadata["unit"] == "1/nm"
        bins, unit = file.pages[0].tags["XResolution"].value
        spot = file.asarray()[100, 151:].argmax() + 1
    assert spot * unit / bins == pytest.approx(1 / 0.2)


def test_a_tone_between_two_bins_is_labelled(phasor):
    np.save(phasor.folder / "in.npy", np.sin(2 * np.pi * 125.5 * np.arange(1000) / 1000))
    phasor("spectrum", "in.npy", "--rate", 1000, "--marks", "peaks", "-o", "out.svg")
    assert "125.5 Hz" in texts_of(phasor.folder / "out.svg")
