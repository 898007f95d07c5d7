"""Every real file comes back from `filter` as the same document, to other programs' eyes."""

import json
import re
import subprocess

import numpy as np
import openpyxl
from astropy.io import fits
from other_readers import cells, decoded, differences, exiftool, ffprobe, tiff_tags
from PIL import Image
from scipy.spatial import KDTree

# Formats that Phasor does not write, and the files that only describe the corpus.
UNREAD = re.compile(r"\.(dcm|exr|dm4|gwy|heic|mat|dng|bin|tdms|trc|hdf5|hea|mp4|md)$"
                    r"|test01_00s|MANIFEST|expected\.json")
INSTRUMENTS = (".map", ".fits", ".edf", ".xlsx")
PICTURES = (".png", ".jpg", ".jpeg", ".tif")
SOUNDS = (".wav", ".flac", ".mp3", ".ogg", ".opus")
INK = (".inkml", ".xml", ".ndjson")
NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")


def files_of(corpus, wanted):
    files = sorted(
        path for path in corpus.rglob("*")
        if path.is_file() and not UNREAD.search(path.name) and path.suffix != ".svg" and wanted(path))
    assert files
    return files


def filtered(phasor, files, *steps):
    """The results, and what was said of each."""
    said = phasor("filter", *files, "-o", "out/", "--engine", "cpu", *steps).stderr
    return [
        (path, phasor.folder / "out" / path.name, "".join(re.findall(f"{re.escape(str(path))}: (.*)", said)))
        for path in files]


def test_with_no_step_every_file_is_the_same_byte_for_byte(phasor, corpus):
    for source, result, _ in filtered(phasor, files_of(corpus, lambda path: path.suffix != ".sigmf-meta")):
        assert result.read_bytes() == source.read_bytes(), source.name
    [meta] = files_of(corpus, lambda path: path.suffix == ".sigmf-meta")
    assert json.loads((phasor.folder / "out" / meta.name).read_text()) == json.loads(meta.read_text())


def test_pictures_keep_every_tag(phasor, corpus):
    results = filtered(phasor, files_of(corpus, lambda path: path.suffix in PICTURES), "--lowpass", "8px")
    before, after = (exiftool(*(result[side] for result in results)) for side in (0, 1))
    for (source, result, said), old, new in zip(results, before, after, strict=True):
        is_blank = source.name == "sem_fei_helios_16bit.tif"  # all zero above its data bar
        assert (result.read_bytes() == source.read_bytes()) == is_blank, source.name
        changed = differences(old, new)
        if source.suffix == ".tif":
            changed |= differences(tiff_tags(source), tiff_tags(result))
        excused = ["^$"]
        if "palette" in said:
            assert Image.open(source).mode == "P"
            excused += [
                "Palette|ColorType|ColorMap|Photometric|SamplesPerPixel|BitsPerSample|BitDepth|series",
                "BackgroundColor" if "PNG:BackgroundColor" in new else "^$"]
        if old.get("IFD0:Orientation", 1) != 1:
            assert new["IFD0:Orientation"] == 1 and new["File:ImageWidth"] == old["File:ImageHeight"]
            excused += ["Orientation|Image(Width|Height)$"]
        if ".ome." in source.name:
            assert old["IFD0:ImageDescription"].count("<") == new["IFD0:ImageDescription"].count("<")
            unnamed = [re.sub(r'FileName="[^"]*"', "", tags["IFD0:ImageDescription"]) for tags in (old, new)]
            excused += ["ImageDescription"] * (unnamed[0] == unnamed[1])
        assert {key: pair
                for key, pair in changed.items() if not re.search("|".join(excused), key)} == {}, source.name


def test_sounds_keep_their_tags_encoding_and_length(phasor, corpus):
    results = filtered(phasor, files_of(corpus, lambda path: path.suffix in SOUNDS), "--lowpass", "8samples")
    for source, result, _ in results:
        old, new = ffprobe(source), ffprobe(result)
        assert new.pop("bit_rate") >= old.pop("bit_rate"), source.name
        assert [key for key in differences(old, new) if not key.endswith(":encoder")] == [], source.name
        assert phasor.json("info", result)["samples"] == phasor.json("info", source)["samples"]
        assert len(decoded(source)) < 3 or not np.array_equal(decoded(source), decoded(result))
        if source.suffix in (".wav", ".flac"):
            assert differences(*exiftool(source, result)) == {}, source.name


def test_tables_keep_all_but_their_channels_values(phasor, corpus):
    others = PICTURES + SOUNDS + INK + INSTRUMENTS + (".npy", ".sigmf-meta", ".sigmf-data")
    tables = files_of(corpus, lambda path: path.suffix not in others)
    drawings = [path for path in tables if "strokes" in path.parts]
    signals = [path for path in tables if path not in drawings]
    for source, result, _ in (filtered(phasor, signals, "--lowpass", "8samples")
                              + filtered(phasor, drawings, "--lowpass", "auto")):
        columns = set()
        for old, new in zip(cells(source), cells(result), strict=True):
            for column, pair in enumerate(zip(old, new, strict=True)):
                if pair[0] != pair[1]:
                    assert all(NUMBER.fullmatch(cell.strip()) for cell in pair), (source.name, pair)
                    columns.add(column)
        old, new = (phasor.json("info", path) for path in (source, result))
        assert 0 < len(columns) <= len(old.get("channels",
                                               "xy")) or "six_per_line" in source.name, source.name
        for key in ("samples", "rate", "start", "channels"):
            assert new.get(key) == old.get(key), source.name


def test_arrays_recordings_and_ink_keep_their_form(phasor, corpus):
    for source, result, _ in filtered(phasor, files_of(corpus, lambda path: path.suffix == ".npy"),
                                      "--lowpass", "8samples"):
        old, new = np.load(source), np.load(result)
        assert (new.shape, new.dtype) == (old.shape, old.dtype) and not np.array_equal(old, new)
    for source, result, _ in filtered(phasor, files_of(corpus, lambda path: path.suffix == ".sigmf-meta"),
                                      "--lowpass", "8samples"):
        old, new = (json.loads(path.read_text()) for path in (source, result))
        if old["global"].pop("core:sha512", None):
            digest = subprocess.check_output(["sha512sum", result.with_suffix(".sigmf-data")], text=True)
            assert new["global"].pop("core:sha512") == digest.split()[0]
        assert new == old
    for source, result, _ in filtered(phasor, files_of(corpus, lambda path: path.suffix in INK), "--lowpass",
                                      "40px"):
        old, new = (re.sub(r"[-+\d.'\"! ]|\de", "", path.read_text()) for path in (source, result))
        assert new == old and result.read_text() != source.read_text(), source.name
        direct = np.loadtxt(phasor("filter", source, "--lowpass", "40px", "-o", "-").stdout.splitlines()[1:],
                            delimiter=",")
        again = np.loadtxt(phasor("filter", result, "-o", "-").stdout.splitlines()[1:], delimiter=",")
        assert len(again) == sum(stroke["points"] for stroke in phasor.json("info", source)["strokes"])
        distances, _ = KDTree(direct[:, :3]).query(again[:, :3])
        assert distances.max() < (0.71 if 'type="integer"' in source.read_text() else 0.01), source.name


def test_instruments_files_and_workbooks_keep_all_but_their_samples(phasor, corpus):
    files = files_of(corpus, lambda path: path.suffix in INSTRUMENTS)
    for source, result, _ in filtered(phasor, files, "--lowpass", "8samples"):
        old, new = source.read_bytes(), result.read_bytes()
        assert new != old and phasor.json("info", result) == phasor.json("info", source), source.name
        if source.suffix == ".fits":
            changed = differences(*(dict(fits.getheader(path)) for path in (source, result)))
            assert changed.keys() <= {"DATAMIN", "DATAMAX", "BLANK"}
        elif source.suffix == ".xlsx":
            for before, after in zip(*map(openpyxl.load_workbook, (source, result)), strict=True):
                for pair in zip(sum(before.values, ()), sum(after.values, ()), strict=True):
                    assert pair[0] == pair[1] or all(isinstance(value, (int, float)) for value in pair)
        else:
            kept = slice(76) if source.suffix == ".map" else slice(256)
            assert len(new) == len(old) and new[kept] == old[kept]
