"""A table's axis is read rightly, or what was assumed is named and can be set."""

from datetime import datetime, timedelta

import numpy as np
import pytest


def read(phasor, header, rows, *options, encoding="utf-8"):
    lines = [header, *(",".join(map(str, row)) for row in rows)]
    (phasor.folder / "in.csv").write_text("\n".join(lines).strip() + "\n", encoding=encoding)
    return phasor.json("info", "in.csv", *options)


def names(info):
    return [channel["name"] for channel in info["channels"]]


def clocked(times):
    return [(time, round(np.sin(i), 4)) for i, time in enumerate(times)]


@pytest.mark.parametrize("name", ["data", "Data 1", "updates", "validated"])
def test_a_channel_is_not_taken_for_dates(phasor, name):
    info = read(phasor, f"time (s),{name},v", [(i / 10, 200001 + i % 12, i % 5) for i in range(60)])
    assert names(info) == [name, "v"] and info["rate"] == 10


@pytest.mark.parametrize("start", [7 * 10**11, 17 * 10**11, 17 * 10**14])
def test_an_uptime_that_looks_like_a_date_can_be_given_its_unit(phasor, start):
    rows = clocked(start + 10**6 * np.arange(64))
    [warning] = read(phasor, "time,v", rows)["warnings"]
    assert "seconds since 1970" in warning and "--axis-unit" in warning
    info = read(phasor, "time,v", rows, "--axis-unit", "ns")
    assert info["rate"] == pytest.approx(1000) and not info["warnings"]


@pytest.mark.parametrize("header", ["time,v", "n,v", "x,y", ""])
@pytest.mark.parametrize("unit, rate, axis", [("us", 1e6, "s"), ("h", 1 / 3600, "s"), ("nm", 1, "nm")])
def test_a_given_unit_sets_the_rate(phasor, header, unit, rate, axis):
    info = read(phasor, header, clocked(range(64)), "--axis-unit", unit)
    assert (info["rate"], info["axis_unit"], info["warnings"]) == (pytest.approx(rate), axis, [])


def test_a_given_unit_sets_an_arrays_axis(phasor):
    np.save(phasor.folder / "in.npy", clocked(2.0 * np.arange(64)))
    assert phasor.json("info", "in.npy", "--axis-column", 1, "--axis-unit", "ms")["rate"] == 500


def test_a_unit_that_cannot_apply_is_reported(phasor):
    info = read(phasor, "time (ms),v", clocked(range(64)), "--axis-unit", "s")
    assert info["rate"] == 1000 and "its own unit" in info["warnings"][0]
    info = read(phasor, "v", [(i % 3,) for i in range(9)], "--axis-unit", "s")
    assert "no axis column" in info["warnings"][0]
    assert "not a unit" in phasor("info", "in.csv", "--axis-unit", "furlong", status=2).stderr


@pytest.mark.parametrize("rate", [16, 30, 32, 50, 60, 64, 100, 120, 128, 256])
def test_seconds_of_the_day_are_not_a_spreadsheets_days(phasor, rate):
    assert read(phasor, "time,v", clocked(40000 + np.arange(256) / rate))["rate"] == pytest.approx(rate)


@pytest.mark.parametrize("step", [1, 10, 60, 300, 900, 3600])
def test_a_spreadsheets_days_are_days(phasor, step):
    info = read(phasor, "time,v", clocked(45300 + np.arange(256) * step / 86400))
    assert info["rate"] == pytest.approx(1 / step, rel=1e-5)


def test_a_foreign_encoding_is_named(phasor):
    rows = clocked(2 * np.arange(64))
    assert "encoding" in read(phasor, "Время (мс),U (В)", rows, encoding="cp1251")["warnings"][0]
    assert read(phasor, "Время (мс),U (В)", rows, "--axis-unit", "ms", encoding="cp1251")["rate"] == 500


@pytest.mark.parametrize("zone", ["JST", "IST", "MSK", "AEDT", "AKST"])
def test_stamps_may_end_in_any_zone(phasor, zone):
    times = (f"{datetime(2024, 3, 1) + timedelta(minutes=i)} {zone}" for i in range(90))
    info = read(phasor, "time,v", clocked(times))
    assert info["rate"] == pytest.approx(1 / 60) and not info["warnings"]


@pytest.mark.parametrize("name, bits, step, lowest", [
    ("time_us", 32, 2000, 0), ("time_us", 32, 2000, -2**31), ("millis", 16, 200, 0),
    ("time_us", 24, 2000, 0)])
def test_a_clock_that_overflows_is_one_record(phasor, name, bits, step, lowest):
    times = (step * np.arange(-400, 600)) % 2**bits + lowest
    info = read(phasor, f"{name},v", clocked(times))
    assert (info["samples"], names(info)) == (1000, ["v"])
    assert info["rate"] == pytest.approx((1e3 if name == "millis" else 1e6) / step)


def test_a_lock_in_amplifier_draws_no_stroke(phasor):
    rows = [(i / 1000, np.cos(i), np.sin(i), 1 + i % 2, i % 6) for i in range(200)]
    assert names(read(phasor, "time (s),X,Y,R,theta", rows)) == ["X", "Y", "R", "theta"]


@pytest.mark.parametrize("start", [datetime(2016, 1, 1), datetime(2016, 1, 9), datetime(2019, 8, 31, 22)])
def test_a_day_of_the_year_among_unnamed_date_columns(phasor, start):
    moments = [start + timedelta(minutes=i) for i in range(300)]
    info = read(phasor, "", [(m.year, m.timetuple().tm_yday, m.month, m.day, m.hour, m.minute, np.sin(i))
                             for i, m in enumerate(moments)])
    assert info["rate"] == pytest.approx(1 / 60) and names(info) == ["column 7"]


@pytest.mark.parametrize("name, rate, unit, samples, first", [
    ("noaa_surfrad_fixed_width.dat", 1 / 60, "s", 1440, "column 8"),
    ("iris_slist_six_per_line.ascii", 40, "s", 635, "column 1"),
    ("nsrdb_zone_and_ymd_columns.csv", 1 / 300, "s", 288, "Temperature"),
    ("actigraph_epoch_period.csv", 1 / 5, "s", 990, "column 1"),
    ("oceanview_spectrum.txt", 1.238, "nm", 2389, "column 2")])
def test_real_tables(phasor, corpus, name, rate, unit, samples, first):
    info = phasor.json("info", corpus / "field/signals" / name)
    assert info["rate"] == pytest.approx(rate, rel=1e-3)
    assert (info["axis_unit"], info["samples"], names(info)[0]) == (unit, samples, first)
