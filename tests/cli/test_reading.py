"""Files in other makers' styles, and real ones, read as they should."""

import csv
import io
import re

import numpy as np
import pytest
import tifffile
from makers import DRAWINGS, TABLES, wave
from PIL import Image, ImageOps

SECONDS = {"cycles/year": 365.25 * 86400, "cycles/day": 86400}
NUMBER = r"(-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)"


def exported(phasor, path, *options):
    """The header and the numbers of the unfiltered data."""
    text = phasor("filter", path, "-o", "-", "--engine", "cpu", *options).stdout
    header = next(csv.reader(io.StringIO(text)))
    return header, np.loadtxt(io.StringIO(text), delimiter=",", skiprows=1, ndmin=2)


def strokes_of(phasor, path):
    """The strokes of the first drawing and of all, each as x + iy with its closing side."""
    info = phasor.json("info", path)
    header, rows = exported(phasor, path)
    strokes = []
    for index, stroke in enumerate(info["strokes"]):
        points = rows[rows[:, 0] == index, 1:3] @ [1, 1j]
        assert len(points) == stroke["points"]
        strokes.append(np.append(points, points[:1]) if stroke["closed"] else points)
    drawings = rows[:, header.index("drawing")] if "drawing" in header else 0 * rows[:, 0]
    return info, strokes, [int(drawings[rows[:, 0] == i][0]) for i in range(len(strokes))]


def box_and_length(strokes):
    points = np.concatenate(strokes)
    return ((points.real.min(), points.imag.min(), points.real.max(), points.imag.max()),
            sum(np.abs(np.diff(stroke)).sum() for stroke in strokes))


def check_warning(info, expected):
    assert expected in " ".join(info["warnings"]) if expected else not info["warnings"]


@pytest.mark.parametrize("name", TABLES)
def test_table(phasor, tmp_path, name):
    table = TABLES[name]
    (tmp_path / "data.txt").write_bytes(table.content())
    info = phasor.json("info", "data.txt")
    header, rows = exported(phasor, "data.txt")
    assert "|".join(header[1:]) == table.channels
    assert info["rate"] == (table.step and pytest.approx(1 / table.step, rel=1e-4))
    assert info["axis_unit"] == table.unit
    assert len(rows) == (table.rows if table.rows > 120 else 60)
    np.testing.assert_allclose(rows[:, 1], [wave(i) for i in range(len(rows))], atol=1e-9)
    check_warning(info, table.warning)


@pytest.mark.parametrize("name", DRAWINGS)
def test_drawing(phasor, tmp_path, name):
    drawing = DRAWINGS[name]
    (tmp_path / "drawing").write_text(drawing.text)
    info, strokes, _ = strokes_of(phasor, "drawing")
    box, length = box_and_length(strokes)
    assert [stroke["closed"] for stroke in info["strokes"]] == drawing.closed
    assert box == pytest.approx(drawing.box, abs=2e-3)
    assert length == pytest.approx(drawing.length, rel=1e-4)
    check_warning(info, drawing.warning)


def test_the_locale_changes_nothing(phasor, tmp_path):
    (tmp_path / "a.csv").write_text("t,U\n0,20.66\n0.5,1.5\n")
    done = phasor("filter", "a.csv", "-o", "-", env={"LC_ALL": "de_DE.UTF-8"})
    assert done.stdout == "time (s),U\n0,20.66\n0.5,1.5\n"


def manifest(corpus, folder):
    """Each file of a folder with a function that finds numbers in its right reading."""
    with open(corpus / "MANIFEST.tsv", encoding="utf-8") as lines:
        rows = [line.rstrip("\n").split("\t") for line in lines if line.startswith(folder)]
    assert rows
    for row in rows:
        def numbers(pattern, text=row[5]):
            match = re.search(pattern.replace("#", NUMBER), text)
            return [float(group) for group in match.groups()] if match else []
        print(row[0])
        yield corpus / row[0], row[5], numbers


def test_corpus_signals(phasor, tmp_path, corpus):
    for path, reading, numbers in manifest(corpus, "signals"):
        info = phasor.json("info", path)
        phasor("filter", path, "-o", "out.npy", "--engine", "cpu")
        values = np.load(tmp_path / "out.npy").reshape(info["samples"], -1)
        assert info["kind"] == "signal"
        filled = reading.count("-12-31")
        for count in numbers("^# (?:samples|frames)") or numbers(r"shape \(#,"):
            assert info["samples"] == pytest.approx(count + filled, abs=2400 * ("MP3" in reading))
        for count in numbers("# ch"):
            # The manifest leaves out columns of flags and of derived values, which are kept.
            has_more = re.search("co2|tide|accel", path.name)
            assert len(info["channels"]) > count if has_more else len(info["channels"]) == count

        rate = (numbers("rate # (?:Hz|per m)") or numbers("; # Hz")
                or [n / SECONDS["cycles/year"] for n in numbers("rate # cycles/year")]
                or [1 / n for n in numbers("step # s;")] or [1 / 86400] * ("step 1 day" in reading))
        if not rate or "ecg" in path.name:
            assert info["rate"] is None
        else:
            assert info["rate"] == pytest.approx(rate[0], rel=1.1e-4)
        assert info["axis_unit"] == ("m" if "per m" in reading else "s")
        assert ("non-uniform" in reading and "magnetometer" not in path.name) == any(
            "unevenly" in warning for warning in info["warnings"])
        for start in numbers("t0 # [sm];"):
            assert info["start"] == pytest.approx(start, rel=1e-5, abs=1e-12)
        for first in numbers("first value #;"):
            assert values[0, 0] == pytest.approx(first, rel=1e-5)
        for largest in numbers("max abs #"):
            assert np.abs(values).max() == pytest.approx(largest, rel=1e-4)
        for low, high in [numbers(r"range #\.\.#")] * ("range" in reading):
            assert (values.min(), values.max()) == pytest.approx((low, high))

        peaks = re.findall(r"constant|bin (\d+)(?:; near tie with bin (\d+))?\)",
                           reading.split("peak above")[0])
        for channel, (best, tie) in zip(values.T, peaks):
            spectrum = np.abs(np.fft.fft(channel - channel.mean()))[:len(channel) // 2 + 1]
            assert str(spectrum.argmax()) in (best, tie) if best else np.ptp(channel) == 0


def test_corpus_images(phasor, tmp_path, corpus):
    for path, reading, numbers in manifest(corpus, "images"):
        info = phasor.json("info", path)
        assert [info["width"], info["height"]] == (numbers("shown as #x#") or numbers("^#x#"))
        assert [info["pages"]] == (numbers("# page") or [1])
        assert info["dtype"] == ("float32" if "float32" in reading else
                                 "uint16" if "16 bit" in reading else "uint8")
        for size in numbers("; pixel #"):
            assert info["pixel_size"] == pytest.approx([size, size], rel=1e-5)
            assert info["pixel_unit"] == ("inch" if "inch" in reading else "µm")
        if "no physical calibration" in reading:
            assert info["pixel_size"] is None

        phasor("filter", path, "-o", "out.npy", "--engine", "cpu")
        pixels = np.load(tmp_path / "out.npy")
        picture = Image.open(path)
        if path.suffix == ".tif" and "palette" not in path.name:
            np.testing.assert_array_equal(pixels, tifffile.imread(path))
        elif "RGB 16" in reading:  # Pillow keeps only the high bytes.
            np.testing.assert_array_equal(pixels >> 8, picture)
        elif picture.mode == "CMYK":
            assert pixels.shape[2] == 3 and pixels[0, 0].min() >= 250
        else:
            picture = ImageOps.exif_transpose(picture)
            truth = np.array(picture.convert("RGB") if picture.mode == "P" else picture)
            np.testing.assert_allclose(pixels, truth, atol=1 if "JPEG" in reading else 0)


def test_corpus_strokes(phasor, corpus):
    for path, reading, numbers in manifest(corpus, "strokes"):
        info, strokes, drawings = strokes_of(phasor, path)
        first = drawings.count(0)
        assert [first] == numbers("# (?:stroke|subpath)")
        assert [len(set(drawings))] == (numbers("^# (?:drawings|outlines)") or [1])
        for count in numbers("# points"):
            assert sum(stroke["points"] for stroke in info["strokes"][:first]) == count
        for count in numbers(r"\(# closed"):
            assert sum(stroke["closed"] for stroke in info["strokes"]) == count
        if counts := re.search(r"per drawing (\[.*?\])", reading):
            assert str(np.bincount(drawings).tolist()) == counts[1]
        box, length = box_and_length(strokes[:first])
        left, right, top, bottom = numbers(r"x #\.\.#, y #\.\.#")
        assert box == pytest.approx((left, top, right, bottom), abs=6e-4 * (right - left))
        for expected in numbers("total length #"):
            assert length == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize("columns", [1, 3])
def test_a_bare_start_time_and_rate_are_not_samples(phasor, tmp_path, columns):
    samples = np.random.default_rng(1).integers(-60, 60, (50, columns))
    rows = np.vstack([np.full(columns, 1544027337), np.full(columns, 32), samples])
    np.savetxt(tmp_path / "band.csv", rows, fmt="%.6f", delimiter=", ")
    info = phasor.json("info", "band.csv")
    assert (info["samples"], info["rate"], len(info["channels"])) == (50, 32, columns)
    assert "start time" in info["warnings"][0]


def test_a_row_of_pixels_read_as_a_signal_has_its_holes_filled(phasor, tmp_path):
    tifffile.imwrite(tmp_path / "row.tif", np.array([[0, 1, np.nan, 3, 4]], np.float32))
    done = phasor("filter", "row.tif", "--as", "signal", "-o", "-")
    assert np.loadtxt(io.StringIO(done.stdout), delimiter=",", skiprows=1)[:, 1].tolist() == [0, 1, 2, 3, 4]
    assert "warning" in done.stderr


def test_less_than_one_sample_is_not_a_stroke(phasor, tmp_path):
    (tmp_path / "short.cf32").write_bytes(bytes(4))
    assert "empty or truncated" in phasor("info", "short.cf32", "--as", "strokes", status=1).stderr


def test_stamps_at_the_limit_of_a_double_still_give_a_rate(phasor, tmp_path):
    np.save(tmp_path / "far.npy", np.c_[2.0**60 + 256 * np.arange(5), np.ones(5)])
    assert phasor.json("info", "far.npy", "--axis-column", "1")["rate"] == pytest.approx(1 / 256, rel=0.2)
