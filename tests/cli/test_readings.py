"""A reading is true or absent."""

import numpy as np
import pytest
from arrays import reported, sine
from generated_signals import coloured
from scipy import signal, stats

MODES = [120, 340, 780]


def measured(phasor, values, *options):
    return reported(phasor, "measure", values, *options)["channels"]


def noise(shape, seed=1):
    return np.random.default_rng(seed).standard_normal(shape)


def hammer_blow(at):
    """The force, and a response that rings in three modes; two seconds at 4096 Hz."""
    time = np.arange(8192) / 4096
    force = np.zeros(8192)
    force[at:at + 3] = 50, 100, 50
    ring = sum(np.exp(-0.01 * w * time) * np.sin(w * time) * w / 4096 for w in 2 * np.pi * np.array(MODES))
    return np.c_[force, signal.fftconvolve(force, ring)[:8192]] + noise((8192, 2)) * [0.02, 0.05]


def test_the_meter_equals_scipy(phasor):
    values = 1e6 + noise(5000) ** 3
    [found] = measured(phasor, values)
    assert found["mean"] == pytest.approx(values.mean(), abs=1e-6)
    assert found["rms"] == pytest.approx(values.std())
    assert found["crest_factor"] == pytest.approx(abs(values - values.mean()).max() / values.std())
    assert found["kurtosis"] == pytest.approx(stats.kurtosis(values, fisher=False))
    for key in ("band_rms", "thd_db", "snr_db", "sinad_db", "sfdr_db", "enob"):
        assert found[key] is None


@pytest.mark.parametrize("at", [5, 164, 4000, 7500])
def test_band_rms_of_a_blow_is_that_of_parseval(phasor, at):
    record = hammer_blow(at)
    f, power = signal.periodogram(record, 4096, "boxcar", scaling="spectrum", axis=0)
    found = [channel["band_rms"] for channel in measured(phasor, record, "--rate", 4096, "--band", "10:2000")]
    np.testing.assert_allclose(found, np.sqrt(power[(f >= 10) & (f <= 2000)].sum(0)), rtol=0.01)


@pytest.mark.parametrize("count", [1000, 2_300_000])
def test_band_rms_takes_nothing_from_a_strong_tone_outside(phasor, count):
    record = 5 + sine(0.1004, count) + 1e-3 * sine(0.2007, count)
    [found] = measured(phasor, record, "--band", "0.15:0.3")
    assert found["band_rms"] == pytest.approx(1e-3 / 2**0.5, rel=0.01)
    assert measured(phasor, record, "--band", "0:0.5")[0]["band_rms"] == pytest.approx(record.std(), rel=1e-4)


@pytest.mark.parametrize("cycles", [2, 5, 10.4, 50])
@pytest.mark.parametrize("band, rms",
                         [("45:55", 1), ("40:60", 1), ("50:400", 1), ("20:50", 1), ("60:400", 0)])
def test_band_rms_of_a_few_cycles(phasor, cycles, band, rms):
    record = sine(50, int(200 * cycles), 10000, 2.8)
    found = measured(phasor, record, "--rate", 10000, "--band", band)[0]["band_rms"]
    assert found / record.std() == pytest.approx(rms, abs=0.005)


def test_band_rms_of_a_complex_signal_is_one_sided(phasor):
    record = 2 * np.exp(0.6j * np.arange(3000)) + 3 * np.exp(-0.62j * np.arange(3000))
    for band, rms in ("0.05:0.15", 2), ("-0.15:-0.05", 3), ("-0.15:0.15", 13**0.5):
        assert measured(phasor, record, f"--band={band}")[0]["band_rms"] == pytest.approx(rms, rel=1e-3)


@pytest.mark.parametrize("at", [5, 164, 4000, 7000])
def test_the_default_window_spares_a_blow(phasor, at):
    record = hammer_blow(at)
    peaks = reported(phasor, "peaks", record, "--rate", 4096)["peaks"]
    assert sorted(peak["frequency"] for peak in peaks) == pytest.approx(MODES, rel=0.005)
    tops = 2 * abs(np.fft.rfft(record[:, 1], 16 * 8192)) / 8192
    for peak in peaks:
        assert peak["amplitude"] == pytest.approx(tops[round(32 * peak["frequency"])], rel=0.02)
    default, plain = (phasor("spectrum", "in.npy", "-o", "-", *window).stdout
                      for window in ([], ["--window", "rect"]))
    assert default == plain and "# window: rect\n" in default


def test_the_default_window_is_hann_for_all_that_lasts(phasor):
    ramp = np.linspace(0, 1, 2000)
    record = np.c_[noise(2000), noise(2000).cumsum(), sine(0.001, 2000), 50 * ramp**2 + sine(0.1, 2000),
                   signal.square(60 * ramp), (1 + 0.5 * sine(0.002, 2000)) * sine(0.2, 2000)]
    np.save(phasor.folder / "in.npy", record)
    assert "# window: hann\n" in phasor("spectrum", "in.npy", "--as", "signal", "-o", "-").stdout


@pytest.mark.parametrize("count, frequency", [(48000, 10007), (5000, 17001), (300, 10007), (64, 9100)])
def test_a_harmonic_that_folds_counts_as_distortion(phasor, count, frequency):
    record = sine(frequency, count, 48000) + 0.01 * sine(3 * frequency, count, 48000) + 1e-5 * noise(count)
    [found] = measured(phasor, record, "--rate", 48000)
    assert found["thd_db"] == pytest.approx(-40, abs=0.05)
    assert found["snr_db"] == pytest.approx(10 * np.log10(0.5e10), abs=0.2 + 12 / count**0.5)
    assert found["enob"] == pytest.approx((40 - 1.76) / 6.02, abs=0.01)


def test_noise_is_not_distortion(phasor):
    [found] = measured(phasor, sine(0.0123, 2000) + 0.1 * noise(2000))
    assert found["thd_db"] is None and found["snr_db"] == pytest.approx(17, abs=0.5)


@pytest.mark.parametrize("days", [7, 30, 365])
def test_tides_have_no_distortion(phasor, days):
    constituents = {12.4206: 1.2, 12: 0.35, 12.6583: 0.22, 23.9345: 0.16, 25.8193: 0.11}
    tide = sum(height * sine(1 / hours, 24 * days, phase=hours) for hours, height in constituents.items())
    [found] = measured(phasor, tide + 0.02 * noise(tide.size))
    assert [found[key] for key in ("thd_db", "snr_db", "sinad_db", "sfdr_db", "enob")] == [None] * 5


def test_real_tides_have_no_distortion(phasor, corpus):
    channels = phasor.json("measure", corpus / "signals/tide_hourly_1998.dtf")["channels"]
    assert [channel["thd_db"] for channel in channels] == [None] * len(channels)


def test_a_ringing_mode_has_no_distortion(phasor):
    [found] = measured(phasor, np.exp(-np.arange(4000) / 600) * sine(0.05, 4000))
    assert found["snr_db"] is None


@pytest.mark.parametrize("count", [60, 300, 5000])
@pytest.mark.parametrize("kind", ["white", "walks", "trends"])
def test_unrelated_columns_have_no_delay(phasor, count, kind):
    columns = noise((count, 41))
    columns = {"white": columns, "walks": columns.cumsum(0),
               "trends": columns + np.arange(count)[:, None]}[kind]
    assert sum(channel["delay"] is not None for channel in measured(phasor, columns)) <= 1


@pytest.mark.parametrize("kind", ["bursts", "spikes", "heavy tails"])
def test_unrelated_events_have_no_delay(phasor, kind):
    shape = 9000, 21
    columns = {"bursts": noise(shape) * (abs(np.arange(9000) - 3000) < 150)[:, None],
               "spikes": noise(shape) > 3.2,
               "heavy tails": np.random.default_rng(2).standard_t(2, shape)}[kind] + 0.01 * noise(shape, 3)
    assert sum(channel["delay"] is not None for channel in measured(phasor, columns)) <= 1


@pytest.mark.parametrize("lag", [33, 37])
def test_shared_hum_does_not_set_the_delay(phasor, lag):
    pair = np.c_[noise(20100)[100:], noise(20100)[100 - lag:-lag]] + 5 * sine(0.05, 20000)[:, None]
    assert measured(phasor, pair)[1]["delay"] == pytest.approx(lag, abs=0.05)


def test_related_columns_have_their_delay(phasor):
    n = np.arange(2200)
    for shape in noise(2200).cumsum(), np.tanh((n - 900) / 30), sine(0.0013, 2200), noise(2200):
        pair = np.c_[shape[100:2100], 2 * shape[83:2083]] + 0.01 * noise((2000, 2), 5)
        assert measured(phasor, pair, "--rate", 100)[1]["delay"] == pytest.approx(0.17, abs=0.01)


@pytest.mark.parametrize("count, slope, options", [
    (100_000, 0, ""), (300, 0, ""), (20000, 1, ""), (5000, 2, ""), (5000, -2, ""),
    (5000, 0, "--window flattop"),
    (5000, 0, "--window rect --pad 4"), (20000, 0, "--segment 1024")])
def test_noise_has_no_peaks_in_19_records_of_20(phasor, count, slope, options):
    rng = np.random.default_rng(count + slope)
    records = np.column_stack([coloured(rng, count, slope) for _ in range(100)])
    assert len({peak["channel"]
                for peak in reported(phasor, "peaks", records, *options.split())["peaks"]}) <= 5


def test_a_band_of_noise_has_no_peak(phasor):
    records = signal.sosfilt(signal.butter(6, [0.108, 0.294], "band", output="sos"), noise((32768, 40)), 0)
    assert len({peak["channel"] for peak in reported(phasor, "peaks", records)["peaks"]}) <= 2


@pytest.mark.parametrize("cycles", [2.5, 3, 3.5, 4, 7.3])
@pytest.mark.parametrize("shape, harmonics",
                         [("pulse", [1, 2, 3]), ("sawtooth", [1, 2, 3]), ("square", [1, 3, 5])])
def test_a_few_cycles_list_their_harmonics(phasor, cycles, shape, harmonics):
    angle = 2 * np.pi * cycles * np.arange(2500) / 2500 + 0.1
    record = {"sawtooth": signal.sawtooth(angle), "square": signal.square(angle),
              "pulse": signal.square(angle, 0.1)}[shape]
    peaks = reported(phasor, "peaks", record + 0.001 * noise(2500), "--rate", 2500)["peaks"]
    assert sorted(peak["frequency"] / cycles for peak in peaks[:3]) == pytest.approx(harmonics, abs=0.06)


def test_uneven_beats_have_their_harmonics_listed(phasor):
    beats = 200 + 400 * np.arange(8) + np.random.default_rng(0).normal(0, 5, 8)
    record = np.exp(-0.5 * ((np.arange(3200)[:, None] - beats) / 6) ** 2).sum(1) + 0.02 * noise(3200)
    harmonics = [400 * peak["frequency"] for peak in reported(phasor, "peaks", record)["peaks"]]
    assert {1, 2, 3, 4, 5} <= set(np.round(harmonics))
    assert np.allclose(harmonics, np.round(harmonics), atol=0.2)


def test_two_cycles_of_real_mains(phasor, corpus):
    file = corpus / "signals/siglent_mains_voltage_current.csv", "--channel", 1
    peaks = phasor.json("peaks", *file)["peaks"]
    assert [round(peak["frequency"], -1) for peak in peaks[:3]] == [50, 350, 250]
    [found] = phasor.json("measure", *file, "--band", "45:55")["channels"]
    assert found["band_rms"] == pytest.approx(found["rms"], rel=0.002)


def test_a_tone_17_db_above_the_noise_in_its_bin_is_a_peak(phasor):
    records = noise((20000, 40)) + (4 * 50 / 20000) ** 0.5 * sine(0.20003, 20000)[:, None]
    peaks = reported(phasor, "peaks", records)["peaks"]
    assert sum(abs(peak["frequency"] - 0.20003) < 1e-4 for peak in peaks) >= 36


@pytest.mark.parametrize("scale, unit, level", [("db", "dBV peak", 3.0103), ("dbrms", "dBV RMS", 0)])
def test_decibels_say_what_they_are_of(phasor, scale, unit, level):
    np.savetxt(phasor.folder / "in.csv", np.c_[np.arange(1000) / 1000, 2**0.5 * sine(0.05, 1000)],
               delimiter=",", header="time (s),U (V)", comments="")
    rows = [row for row in phasor("spectrum", "in.csv", "--scale", scale, "-o", "-").stdout.splitlines()
            if not row.startswith("#")]
    assert rows[0] == f"frequency (Hz),U ({unit})"
    assert float(rows[51].split(",")[1]) == pytest.approx(level, abs=1e-3)


@pytest.mark.parametrize("header, row",
                         [("time (s),v", "{},nan"), ("time,v", "{},"), ("index;t (s);v", "{1};{0};#N/A")])
def test_an_axis_is_not_taken_for_a_channel_that_has_no_values(phasor, header, row):
    (phasor.folder / "in.csv").write_text("\n".join([header, *(row.format(i / 100, i) for i in range(50))]))
    assert "'v' has no values" in phasor("info", "in.csv", status=1).stderr


def test_a_channel_without_values_is_named_beside_others(phasor):
    (phasor.folder / "in.csv").write_text("\n".join(["t,u,v",
                                                     *(f"{i / 100},{i % 3},nan" for i in range(50))]))
    assert phasor.json("info", "in.csv")["warnings"] == ["'v' has no values and was left out"]
