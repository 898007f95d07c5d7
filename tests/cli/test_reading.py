"""Files in other makers' styles read as they should."""

import io

import numpy as np
import pytest
import tifffile
from exports import box_and_length, exported, strokes_of
from makers import DRAWINGS, TABLES, wave


def check_warning(info, expected):
    assert expected in " ".join(info["warnings"]) if expected else not info["warnings"]


@pytest.mark.parametrize("name", TABLES)
def test_table(phasor, tmp_path, name):
    table = TABLES[name]
    (tmp_path / "data.txt").write_bytes(table.content())
    info = phasor.json("info", "data.txt")
    header, _ = exported(phasor, "data.txt")
    assert ("|".join(header[1:]) + "|").startswith(table.channels + "|")
    assert len(info["channels"]) * (1 + info["complex"]) == len(table.channels.split("|"))
    phasor("filter", "data.txt", "-o", "samples.npy", "--engine", "cpu")
    rows = np.load(tmp_path / "samples.npy").reshape(info["samples"], -1).real
    assert info["rate"] == (table.step and pytest.approx(1 / table.step, rel=1e-4))
    assert info["axis_unit"] == table.unit
    assert len(rows) == (table.rows if table.rows > 120 else 60)
    np.testing.assert_allclose(rows[:, 0], [wave(i) for i in range(len(rows))], atol=1e-9)
    phasor("filter", "data.txt", "--highpass", "20samples", "-o", "out.txt", "--engine", "cpu")
    again = phasor.json("info", "out.txt")
    assert [again[key] for key in ("samples", "rate", "channels")
            ] == [info[key] for key in ("samples", "rate", "channels")]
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
