"""Readings at their own times: gaps, jitter, surveys and trends."""

import numpy as np
import pytest
from generated_signals import coloured
from scipy import signal


def save(phasor, times, values, unit="s"):
    np.savetxt(phasor.folder / "in.csv", np.c_[times, values], delimiter=",", comments="",
               header=f"time ({unit}),v", fmt="%.12g")
    return "in.csv"


def listed(phasor, *arguments):
    peaks = phasor.json("peaks", *arguments)["peaks"]
    return np.array([[peak["frequency"], peak["amplitude"], peak.get("false_alarm")] for peak in peaks],
                    dtype=float).reshape(-1, 3)


def table(phasor, *arguments):
    lines = [line for line in phasor(*arguments, "-o", "-").stdout.splitlines() if line[0] != "#"]
    return np.loadtxt(lines[1:], delimiter=",")


def survey(rng, count=300):
    """Days, in the nights of six seasons."""
    nights = rng.choice(120, count) + 365 * rng.choice(6, count)
    return np.sort(nights + rng.uniform(0, 0.3, count))


SAMPLINGS = {
    "working hours": lambda rng: np.array([h for h in range(1440) if 8 <= h % 24 < 18], float),
    "dropped": lambda rng: np.flatnonzero(rng.random(3000) > 0.3).astype(float),
    "a few lost": lambda rng: np.flatnonzero(rng.random(3000) > 0.02).astype(float),
    "every 40th lost": lambda rng: np.array([i for i in range(3000) if i % 40], float),
    "one outage": lambda rng: np.r_[0:1000, 2200:3000].astype(float),
    "jitter": lambda rng: np.arange(3000) + rng.uniform(-0.3, 0.3, 3000),
    "random": lambda rng: np.sort(rng.uniform(0, 3000, 1500)),
}


@pytest.mark.parametrize("sampling", SAMPLINGS)
def test_two_cycles_are_listed_and_nothing_else(phasor, sampling):
    rng = np.random.default_rng(1)
    t = SAMPLINGS[sampling](rng)
    values = 280 + 5 * np.sin(2 * np.pi * t / 24) + 2 * np.cos(2 * np.pi * t / 3.3) + 0.004 * t
    found = listed(phasor, save(phasor, t, values + 0.1 * rng.standard_normal(t.size), "h"))
    np.testing.assert_allclose(1 / found[:, 0] / 3600, [24, 3.3], rtol=1e-3)
    np.testing.assert_allclose(found[:, 1], [5, 2], rtol=0.02)
    assert (found[:, 2] < 1e-6).all()


def test_the_curve_has_the_true_height_and_no_aliases(phasor):
    t = SAMPLINGS["working hours"](None)
    curve = table(phasor, "spectrum", save(phasor, t, 5 * np.sin(2 * np.pi * t / 24), "h"), "--pad", 8)
    near = abs(curve[:, 0] * 86400 - 1) < 0.2
    assert curve[near, 1].max() == pytest.approx(5, rel=0.01)
    assert curve[~near, 1].max() < 0.01


def test_the_periodogram_is_that_of_least_squares(phasor, engine):
    rng = np.random.default_rng(2)
    t = np.sort(rng.uniform(0, 100, 200))
    values = np.sin(2 * np.pi * 1.7 * t) + rng.standard_normal(200)
    curve = table(phasor, "spectrum", save(phasor, t, values), "--times", "periodogram", "--engine", engine)
    rest = values - np.polyval(np.polyfit(t, values, 2), t)
    for frequency, amplitude in curve[20::197]:
        design = np.c_[np.ones(200), np.cos(2 * np.pi * frequency * t), np.sin(2 * np.pi * frequency * t)]
        fitted = design @ np.linalg.lstsq(design, rest, rcond=None)[0]
        assert amplitude == pytest.approx(np.sqrt(2) * fitted.std(), abs=1e-3)
    classic = signal.lombscargle(t, rest, 2 * np.pi * curve[1:, 0])
    assert classic.argmax() == curve[1:, 1].argmax()


@pytest.mark.parametrize("period", [0.11, 0.57, 3.3, 41])
def test_a_star_is_found_far_above_the_mean_rate(phasor, period):
    rng = np.random.default_rng(3)
    t = 55000 + survey(rng)
    found = listed(phasor, save(phasor, t, 15 + 0.1 * np.sin(2 * np.pi * t / period)
                                + 0.04 * rng.standard_normal(t.size), "d"))
    assert 1 / found[:, 0] / 86400 == pytest.approx([period], rel=2e-3)
    assert found[0, 1] == pytest.approx(0.1, abs=0.012)


def test_outliers_hide_no_cycle(phasor):
    rng = np.random.default_rng(7)
    t = survey(rng)
    values = np.sin(2 * np.pi * t / 3.3) + 0.2 * rng.standard_normal(t.size)
    values[[40, 200]] = 99, -60
    assert 1 / listed(phasor, save(phasor, t, values, "d"))[0, 0] / 86400 == pytest.approx(3.3, rel=1e-3)


@pytest.mark.parametrize("slope", [0, 1, 2])
@pytest.mark.parametrize("sampling", ["working hours", "dropped", "a few lost"])
def test_noise_has_no_cycles(phasor, sampling, slope):
    fooled = 0
    for seed in range(12):
        rng = np.random.default_rng(seed)
        t = SAMPLINGS[sampling](rng)
        fooled += len(listed(phasor, save(phasor, t, coloured(rng, 3000, slope)[t.astype(int)]))) > 0
    assert fooled <= 2


def test_a_filter_shows_in_the_readings_themselves(phasor):
    t = SAMPLINGS["jitter"](np.random.default_rng(4))
    name = save(phasor, t, np.sin(2 * np.pi * 0.01 * t) + np.sin(2 * np.pi * 0.1 * t))
    phasor("filter", name, "--lowpass", 0.03, "-o", "out.csv")
    found = listed(phasor, "out.csv")
    assert found[0, :2] == pytest.approx([0.01, 1], rel=0.01) and (found[1:, 1] < 0.02).all()


@pytest.mark.parametrize("trend", [lambda x: x, lambda x: x**2, lambda x: np.exp(4 * x),
                                   lambda x: np.tanh(8 * x - 4), lambda x: (x - 0.5) ** 2, np.sqrt])
def test_a_trend_is_no_cycle(phasor, trend):
    n = np.arange(600)
    values = 100 * trend(n / 600) / np.ptp(trend(n / 600)) + 3 * np.sin(2 * np.pi * n / 12)
    found = listed(phasor, save(phasor, n, values + 0.2 * np.random.default_rng(5).standard_normal(600)))
    assert 1 / found[:, 0] == pytest.approx([12], rel=1e-3)


def test_folding_lays_the_periods_over_each_other(phasor):
    t = survey(np.random.default_rng(6))
    name = save(phasor, t, np.cos(2 * np.pi * (t - t[0]) / 0.37) + t / 500, "d")
    for options in ([], ["--period", "8.88h"]):
        phase, value = table(phasor, "fold", name, *options).T
        assert np.ptp(value - np.cos(2 * np.pi * phase)) < 0.01
    assert "unit" in phasor("fold", name, "--period", 3, "-o", "x.csv", status=2).stderr


def test_a_real_star(phasor, corpus):
    found = listed(phasor, corpus / "field/signals/light_curve_uneven.csv", "--axis-unit", "d")
    assert 1 / found[0, 0] / 3600 == pytest.approx(2.580, abs=0.001)
    assert len(found) <= 3


def test_the_year_of_mauna_loa(phasor, corpus):
    found = listed(phasor, corpus / "signals/co2_mauna_loa_monthly.csv", "--channel", 1)
    assert 1 / found[:2, 0] / 86400 == pytest.approx([365.25, 182.6], rel=2e-3)


def test_times_that_may_be_julian_days_are_not_taken_for_seconds_in_silence(phasor):
    days = 52650 + np.cumsum(np.random.default_rng(1).exponential(0.2, 200))
    np.savetxt(phasor.folder / "star.csv", np.c_[days, np.sin(days)], "%.5f", ",", header="t,mag")
    assert "--axis-unit" in phasor("peaks", "star.csv").stderr
