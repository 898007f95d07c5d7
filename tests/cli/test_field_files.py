"""Files from instruments open as the corpus's independent readers found them."""

import json
import subprocess

import numpy as np
import pytest

METRES = {"m": 1, "mm": 1e-3, "µm": 1e-6, "nm": 1e-9, "Å": 1e-10}


def check_signal(info, samples, expected):
    assert (info["samples"], len(info["channels"])) == (expected["samples"], expected["channels"])
    assert info["rate"] == pytest.approx(expected["rate"], rel=1e-6)
    assert info["axis_unit"] == expected.get("axis_unit", "s")
    first = samples.reshape(info["samples"], -1)[:, 0].astype(float)
    assert first.mean() == pytest.approx(expected["mean"], rel=1e-6, abs=1e-5 * first.std())


def check_image(info, samples, expected):
    assert all(info[key] == expected[key] for key in ("width", "height", "channels", "pages"))
    sizes = [size * METRES[info["pixel_unit"]] for size in info["pixel_size"]] \
        if info["pixel_unit"] in METRES else None
    size = expected["pixel_size_m"]
    assert sizes == (size and pytest.approx([size, expected.get("pixel_size_y_m", size)], rel=1e-5, abs=0))
    first = samples.reshape(-1, info["channels"])[:, 0].astype(float)
    first = first[np.isfinite(first) & (first != expected.get("nodata"))]
    assert first.mean() == pytest.approx(expected["mean"], rel=1e-6,
                                         abs=1 if "decoders" in expected.get("note", "") else 0)


def test_every_file_is_as_expected(phasor, corpus):
    for name, expected in json.loads((corpus / "field/expected.json").read_text()).items():
        print(name)
        path = corpus / "field" / name
        if expected.get("may_be_refused_by_name"):
            done = subprocess.run([phasor.path, "info", path], capture_output=True, text=True)
            assert done.returncode == 1 and "which Phasor does not read; " in done.stderr
            continue
        info = phasor.json("info", path)
        assert info["kind"] == expected["kind"]
        if info["kind"] == "strokes":
            assert len(info["strokes"]) == expected["strokes"]
            continue
        phasor("filter", path, "-o", "samples.npy", "--engine", "cpu")
        check = check_signal if info["kind"] == "signal" else check_image
        check(info, np.load(phasor.folder / "samples.npy"), expected)
