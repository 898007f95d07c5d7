"""Real files read as their manifest says. A statement of it that no check takes up fails the test."""

import re

import numpy as np
import pytest
import tifffile
from exports import box_and_length, strokes_of
from PIL import Image, ImageOps

YEAR = 365.25 * 86400
NUMBER = r"(-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)"


class Reading:
    """What a file holds, as statements between semicolons."""

    def __init__(self, text):
        self.text = text
        self.statements = re.split(r"; (?![^(]*\))", text)
        self.unchecked = set(self.statements)

    def numbers(self, pattern):
        """Those where `pattern` has a #, in the first statement that it matches."""
        for statement in self.statements:
            if match := re.search(pattern.replace("#", NUMBER), statement):
                self.unchecked.discard(statement)
                return [float(group) for group in match.groups()] or [True]
        return []

    def finish(self, descriptions):
        """`descriptions` matches the statements that say how the file is stored, not what it holds."""
        assert [statement for statement in self.unchecked if not re.search(descriptions, statement)] == []


def manifest(corpus, folder):
    with open(corpus / "MANIFEST.tsv", encoding="utf-8") as lines:
        rows = [line.rstrip("\n").split("\t") for line in lines if line.startswith(folder)]
    assert rows
    for row in rows:
        print(row[0])
        yield corpus / row[0], Reading(row[5])


def check_peaks(reading, values):
    spectra = [abs(np.fft.fft(channel - channel.mean()))[:len(channel) // 2 + 1] for channel in values.T]
    for statement in reading.statements:
        peaks = re.findall(r"constant|bin (\d+)(?:; near tie with bin (\d+))?\)", statement)
        if not peaks:
            continue
        reading.unchecked.discard(statement)
        assert len(peaks) <= len(spectra)
        above = re.match(f"peak above {NUMBER} .* {NUMBER} ", statement)
        for spectrum, (best, tie) in zip(spectra, peaks):
            first = int(int(best) * float(above[1]) / float(above[2])) if above else 0
            assert str(first + spectrum[first:].argmax()) in (best, tie) if best else spectrum.max() == 0


def test_signals(phasor, tmp_path, corpus):
    for path, reading in manifest(corpus, "signals"):
        numbers = reading.numbers
        info = phasor.json("info", path)
        phasor("filter", path, "-o", "out.npy", "--engine", "cpu")
        values = np.load(tmp_path / "out.npy").reshape(info["samples"], -1)
        assert info["kind"] == "signal"

        filled = reading.text.count("-12-31") if numbers("missing dates") else 0
        # A SigMF pair's length stands with its data file.
        [count] = (numbers("^# (?:samples|frames)") or numbers(r"shape \(#,")
                   or [1700] * ("-meta" in path.name))
        assert info["samples"] == pytest.approx(count + filled, abs=2400 * ("MP3" in reading.text))
        [count] = numbers("# ch") or [1] * (path.suffix == ".npy")
        # The manifest leaves out columns of flags and of derived values, which are kept.
        has_more = re.search("co2|tide|accel", path.name)
        assert len(info["channels"]) > count if has_more else len(info["channels"]) == count

        rate = (numbers("rate # (?:Hz|per m)") or numbers("^# Hz")
                or [n / YEAR for n in numbers("rate # cycles/year")]
                or [1 / n for n in numbers("^step # s")] or [1 / 86400 for _ in numbers("step 1 day")])
        if numbers("no rate stored|sample_rate absent") or "ecg" in path.name:
            assert info["rate"] is None
        else:
            assert [info["rate"]] == pytest.approx(rate, rel=1.1e-4)
        assert info["axis_unit"] == ("m" if "per m" in reading.text else "s")
        assert (bool(numbers("non-uniform")) and "magnetometer" not in path.name) == any(
            "unevenly" in warning for warning in info["warnings"])

        for start in numbers("t0 # [sm]$"):
            assert info["start"] == pytest.approx(start, rel=1e-5, abs=1e-12)
        for year in numbers("t0 # year"):
            assert info["start"] / YEAR % 1970 == pytest.approx(year % 1970, abs=0.1)
        for first in numbers(r"first value \(?#(?:\+0j\))?$") or numbers(r"values \[#"):
            assert values[0, 0] == pytest.approx(first, rel=1e-5)
        for largest in numbers("max abs #"):
            assert np.abs(values).max() == pytest.approx(largest, rel=1e-4)
        if extremes := numbers(r"range #\.\.#"):
            assert [values.min(), values.max()] == pytest.approx(extremes)
        check_peaks(reading, values)
        reading.finish(r"^(WAV|FLAC|OGG|MP3|dtype|datatype|fortran_order|printed steps|frame count depends)"
                       r"|rows left out|flagged|values of 9.990|captures|annotations")


def test_images(phasor, tmp_path, corpus):
    for path, reading in manifest(corpus, "images"):
        numbers = reading.numbers
        info = phasor.json("info", path)
        stored = numbers("^#x#")
        assert [info["width"], info["height"]] == (numbers("shown as #x#") or stored)
        assert [info["pages"]] == (numbers("# page") or [1])
        [bits] = numbers("# bit")
        assert info["dtype"] == {8: "uint8", 16: "uint16", 32: "float32"}[bits]
        for size in numbers("^pixel #"):
            assert info["pixel_size"] == pytest.approx([size, size], rel=1e-5)
            assert info["pixel_unit"] == ("inch" if "inch" in reading.text else "µm")
        if numbers("no physical calibration"):
            assert info["pixel_size"] is None

        phasor("filter", path, "-o", "out.npy", "--engine", "cpu")
        pixels = np.load(tmp_path / "out.npy")
        picture = Image.open(path)
        if path.suffix == ".tif" and "palette" not in path.name:
            np.testing.assert_array_equal(pixels, tifffile.imread(path))
        elif "RGB 16" in reading.text:  # Pillow keeps only the high bytes.
            np.testing.assert_array_equal(pixels >> 8, picture)
        elif picture.mode == "CMYK":
            assert pixels.shape[2] == 3 and pixels[0, 0].min() >= 250
        else:
            picture = ImageOps.exif_transpose(picture)
            truth = np.array(picture.convert("RGB") if picture.mode == "P" else picture)
            np.testing.assert_allclose(pixels, truth, atol=1 if "JPEG" in reading.text else 0)
        for spacing in numbers("slice spacing #"):
            phasor("filter", path, "-o", "out.tif")
            written = tifffile.TiffFile(tmp_path / "out.tif").imagej_metadata
            assert written["spacing"] == pytest.approx(spacing)
        # Figures of the pixels follow from the comparison with another reader.
        reading.finish(r"^(RGB|MINISBLACK|PALETTE|\w+-endian|uncompressed|LZW|Adobe|mean|alpha"
                       r"|top-left|strongest)"
                       r"|range")


def test_strokes(phasor, corpus):
    for path, reading in manifest(corpus, "strokes"):
        numbers = reading.numbers
        info, strokes, drawings = strokes_of(phasor, path)
        first = drawings.count(0)
        assert [first] == numbers("# (?:stroke|subpath)")
        assert [len(set(drawings))] == (numbers("^# (?:drawings|outlines)") or [1])
        box, length = box_and_length(strokes[:first])
        left, right, top, bottom = numbers(r"x #\.\.#, y #\.\.#")
        assert box == pytest.approx((left, top, right, bottom), abs=6e-4 * (right - left))
        if path.suffix == ".svg":
            assert [sum(stroke["closed"] for stroke in info["strokes"])] == numbers(r"\(# closed")
            assert [length] == pytest.approx(numbers("total length #"), rel=1e-3)
        else:
            assert [sum(stroke["points"] for stroke in info["strokes"][:first])] == numbers("# points")
        if numbers("per drawing"):
            assert str(np.bincount(drawings).tolist()) in reading.text
        reading.finish(r"^(commands|channels|duration|step|peak of)|arrays per stroke|repeated consecutive")
