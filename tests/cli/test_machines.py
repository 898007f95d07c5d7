"""Frequency responses, envelopes, integrals, levels and units, against closed forms and SciPy."""

import numpy as np
import pytest
import soundfile
from scipy import signal

RATE = 4096
MODES = (120, 340, 780)


def save(phasor, columns, rate=RATE, name="in.csv"):
    values = np.column_stack(list(columns.values()))
    np.savetxt(phasor.folder / name, np.c_[np.arange(len(values)) / rate, values], delimiter=",",
               comments="", header=",".join(["time (s)", *columns]), fmt="%.12g")
    return name


def table(phasor, *arguments):
    lines = [line for line in phasor(*arguments, "-o", "-").stdout.splitlines() if line[0] != "#"]
    return lines[0].split(","), np.genfromtxt(lines[1:], delimiter=",")


def ring(count, modes, damping):
    t = np.arange(count) / RATE
    return sum(np.exp(-damping * w * t) * np.sin(w * np.sqrt(1 - damping**2) * t) * w / RATE
               for w in 2 * np.pi * np.array(modes))


def struck(force, modes=MODES, damping=0.01, noise=0.05):
    rng = np.random.default_rng(1)
    answer = signal.fftconvolve(force, ring(force.size, modes, damping))[:force.size]
    return {"force (N)": force + rng.normal(0, 0.02, force.size),
            "a (g)": answer + rng.normal(0, noise, force.size)}


def blows(count, *places):
    force = np.zeros(count)
    for number, place in enumerate(places):
        force[place:place + 3] = np.array([50, 100, 50]) * (1 - 0.1 * number)
    return force


@pytest.mark.parametrize("force, modes, damping", [
    (blows(8192, 164), MODES, 0.01), (blows(8192, 0), MODES, 0.05), (blows(8192, 5000), MODES, 0.002),
    (-blows(8192, 164, 180) + 7, (200, 212), 0.01), (blows(32768, 300, 8000, 15000, 23500), MODES, 0.01),
    (blows(16384, 200, 446), (42, 180, 455), 0.01), (blows(16384, 200), (100, 103), 0.01),
    (5 * signal.chirp(np.arange(1 << 15) / RATE, 10, 8, 1000), (42, 180), 0.01),
    (np.random.default_rng(2).normal(0, 5, 1 << 17), MODES, 0.01),
    (5 * signal.chirp(np.arange(1 << 16) / RATE, 10, 16, 1500), MODES, 0.02)])
def test_modes_and_their_damping(phasor, force, modes, damping):
    found = phasor.json("transfer", save(phasor, struck(force, modes, damping)))["modes"]
    assert [mode["frequency"] for mode in found] == pytest.approx(modes, rel=0.002)
    assert [mode["damping"] for mode in found] == pytest.approx([damping] * len(modes), rel=0.06)


def test_one_blow_gives_the_response_at_each_bin(phasor, engine):
    name = save(phasor, dict(reversed(struck(blows(8192, 164)).items())))
    names, values = table(phasor, "transfer", name, "--input", "force", "--output", "a", "--engine", engine)
    assert names == ["frequency (Hz)", "magnitude (g/N)", "phase (rad)", "coherence"]
    truth = np.fft.rfft(ring(8192, MODES, 0.01))
    strong = abs(truth) > 3
    np.testing.assert_allclose((values[:, 1] * np.exp(1j * values[:, 2]))[strong], truth[strong], rtol=0.04)
    assert values[strong, 3].min() > 0.99 and np.median(values[-50:, 3]) < 0.3
    assert phasor.json("transfer", name) == phasor.json("transfer", name, "--input", 2)


def test_noise_gives_scipys_estimate(phasor):
    columns = struck(np.random.default_rng(3).normal(0, 1, 20000), noise=1)
    _, values = table(phasor, "transfer", save(phasor, columns), "--segment", 512)
    settings = {"fs": RATE, "nperseg": 512, "noverlap": 384}
    x, y = columns.values()
    gains = signal.csd(x, y, **settings)[1] / signal.welch(x, **settings)[1]
    np.testing.assert_allclose(values[:, 1] * np.exp(1j * values[:, 2]), gains, rtol=1e-3)
    np.testing.assert_allclose(values[:, 3], signal.coherence(x, y, **settings)[1], atol=1e-4)


@pytest.mark.parametrize("force", [blows(8192, 164), np.random.default_rng(4).normal(0, 1, 30000)])
def test_no_mode_is_invented(phasor, force):
    noise = np.random.default_rng(5).normal(0, 0.05, force.size)
    for answer in (noise, np.roll(force, 7) + noise, signal.lfilter([0.1], [1, -0.9], force) + noise):
        assert phasor.json("transfer", save(phasor, {"f": force, "a": answer}))["modes"] == []


def test_a_response_needs_two_channels(phasor):
    assert "two" in phasor("transfer", save(phasor, {"v": blows(999, 9)}), status=1).stderr
    name = save(phasor, {"f": np.ones(999), "a": blows(999, 9)})
    assert "never changes" in phasor("transfer", name, "--input", "f", status=1).stderr


def test_the_envelope_finds_a_fault_under_gears_and_a_knock(phasor):
    rng = np.random.default_rng(6)
    t = np.arange(100000) / 20000
    strikes = np.zeros(t.size)
    strikes[np.cumsum(rng.normal(20000 / 87.3, 0.5, 430)).astype(int)] = 1
    knock = np.zeros(t.size)
    knock[40000] = 60
    values = (signal.lfilter([1], [1, -1.9 * np.cos(2 * np.pi * 0.3), 0.9025], strikes)
              + signal.lfilter([1], [1, -1.9 * np.cos(2 * np.pi * 0.15), 0.9025], knock)
              + 5 * np.sin(2 * np.pi * 600 * t) + 3 * np.sin(2 * np.pi * 913 * t)
              + rng.normal(0, 0.4, t.size))
    name = save(phasor, {"a": values}, 20000)
    first = phasor.json("peaks", name, "--envelope", "--shaft-speed", "1500rpm")["peaks"][0]
    assert (first["frequency"], first["order"]) == pytest.approx((87.3, 87.3 / 25), rel=2e-3)


@pytest.mark.parametrize("options", [["--envelope"], ["--envelope-band", "900:1100"]])
def test_the_envelope_reads_the_depth_of_a_modulation(phasor, engine, options):
    t = np.arange(8192) / RATE
    values = 2 * (1 + 0.3 * np.cos(2 * np.pi * 17.3 * t)) * np.sin(2 * np.pi * 1000 * t)
    first = phasor.json("peaks", save(phasor, {"a": values}), *options, "--engine", engine)["peaks"][0]
    assert (first["frequency"], first["amplitude"]) == pytest.approx((17.3, 0.6), rel=2e-3)


def test_a_real_bearing(phasor, corpus):
    peaks = phasor.json("peaks", corpus / "field/signals/matlab_v5_bearing_struct.mat", "--envelope")["peaks"]
    assert any(abs(peak["frequency"] - 118.5) < 1.5 for peak in peaks[:2])


@pytest.mark.parametrize("times, unit, factor", [(1, "mm/s", 9806.65), (2, "µm", 9.80665e6)])
@pytest.mark.parametrize("frequency", [4.3, 49.7])
def test_integration(phasor, times, unit, factor, frequency):
    t = np.arange(4 * RATE) / RATE
    noise = np.random.default_rng(7).normal(0, 0.005, t.size)
    volts = 0.1 * (1 + 0.5 * np.sin(2 * np.pi * frequency * t) + noise)
    options = save(phasor, {"a (mV)": 1000 * volts}), "--sensitivity", "100mV/g", "--integrate", times
    amplitude = 0.5 * factor / (2 * np.pi * frequency) ** times
    assert phasor.json("peaks", *options)["peaks"][0]["amplitude"] == pytest.approx(amplitude, rel=2e-3)
    names, values = table(phasor, "spectrum", *options)
    assert names[1] == f"a ({unit})" and abs(values[values[:, 1].argmax(), 0] - frequency) < 0.3
    reading = phasor.json("measure", *options)["channels"][0]
    assert reading["unit"] == unit and reading["rms"] == pytest.approx(amplitude / np.sqrt(2), rel=0.01)
    assert reading["crest_factor"] == pytest.approx(np.sqrt(2), rel=0.03)


@pytest.mark.parametrize("frequency, a, c", [(31.623, -39.4, -3.0), (100, -19.1, -0.3), (1000, 0, 0),
                                             (3981, 1.0, -0.8), (10000, -2.5, -4.4)])
def test_weightings_are_those_of_the_standard(phasor, frequency, a, c):
    soundfile.write(phasor.folder / "in.wav", 0.5 * np.sin(2 * np.pi * frequency * np.arange(48000) / 48000),
                    48000, "FLOAT")
    for weighting, level in (("a", a), ("c", c)):
        options = "in.wav", "--weighting", weighting, "--sensitivity", "0.5/Pa"
        rms = phasor.json("measure", *options)["channels"][0]["rms"]
        assert 20 * np.log10(rms * np.sqrt(2)) == pytest.approx(level, abs=0.06)
        band = max(phasor.json("bands", *options)["bands"], key=lambda band: band["rms"])
        assert band["frequency"] == pytest.approx(frequency, rel=0.01)
        assert band["level_db"] == pytest.approx(90.97 + level, abs=0.1)


@pytest.mark.parametrize("bands", [1, 3])
def test_bands_and_density_of_white_noise(phasor, bands):
    name = save(phasor, {"v (V)": np.random.default_rng(8).normal(0, 1, 1 << 17)})
    names, values = table(phasor, "spectrum", name, "--bands", bands)
    high = values[values[:, 0] > 90]
    width = high[:, 0] * (10 ** (0.15 / bands) - 10 ** (-0.15 / bands))
    assert names[1] == "v (V)" and 1000 in values[:, 0]
    np.testing.assert_allclose(high[:, 1], np.sqrt(width / (RATE / 2)), rtol=0.06)
    names, root = table(phasor, "spectrum", name, "--scale", "asd", "--segment", 256)
    truth = signal.welch(np.loadtxt(phasor.folder / name, delimiter=",", skiprows=1)[:, 1], RATE)[1]
    assert names[1] == "v (V/√Hz)"
    np.testing.assert_allclose(root[:, 1], np.sqrt(truth), rtol=1e-4)


def test_max_hold_keeps_what_came_once(phasor):
    values = np.random.default_rng(9).normal(0, 0.1, 20000)
    values[9000:10000] += np.sin(2 * np.pi * np.arange(1000) / 8)
    _, held = table(phasor, "spectrum", save(phasor, {"v": values}), "--max-hold", "--segment", 256,
                    "--scale", "power")
    frames = signal.spectrogram(values, RATE, "hann", 256, 128, scaling="spectrum")[2]
    np.testing.assert_allclose(held[:, 1], frames.max(axis=1), rtol=1e-3)


def test_names_units_and_sensitivities(phasor):
    wave = np.sin(np.arange(2000) / 7)
    name = save(phasor, {"CH1 (V)": wave, "CH2": wave, "T (°C)": wave})
    options = ("--sensitivity", "CH1=2.5 mV/N", "--unit", "2=mV", "--sensitivity", "2=10mV/(m/s²)",
               "--name", "1=F")
    found = phasor.json("measure", name, *options)["channels"]
    assert [(one["name"], one["unit"]) for one in found] == [("F", "N"), ("CH2", "m/s²"), ("T", "°C")]
    assert [one["rms"] for one in found] == pytest.approx(wave.std() * np.array([400, 0.1, 1]))
    names, values = table(phasor, "filter", name, *options)
    assert names[1] == "F (N)" and values[:, 1] == pytest.approx(400 * wave, abs=1e-4)
    assert "°C" in phasor("measure", name, "--sensitivity", "1mV/g", status=1).stderr
    assert "100mV/g" in phasor("measure", name, "--sensitivity", "0,5mV/g", status=2).stderr


def test_sound_goes_back_to_its_own_scale(phasor):
    soundfile.write(phasor.folder / "in.wav", 0.5 * np.sin(np.arange(8000) / 7), 8000, "PCM_16")
    phasor("filter", "in.wav", "--sensitivity", "0.01/Pa", "--lowpass", 3000, "-o", "out.wav")
    np.testing.assert_allclose(*(soundfile.read(phasor.folder / name)[0] for name in ("in.wav", "out.wav")),
                               atol=1e-4)


def test_runs_at_different_rates_are_compared(phasor):
    rng = np.random.default_rng(10)
    for name, rate, gain in (("a.csv", 4000, 1), ("b.csv", 6000, 2)):
        tone = np.sin(2 * np.pi * 440 * np.arange(10 * rate) / rate)
        save(phasor, {"v (V)": gain * (tone + rng.normal(0, 0.002 * np.sqrt(rate), tone.size))}, rate, name)
    both = "a.csv", "--compare", "b.csv"
    _, apart = table(phasor, "difference", *both)
    assert np.median(apart[:, 1]) == pytest.approx(6.02, abs=0.2)
    assert apart[abs(apart[:, 0] - 440).argmin(), 1] == pytest.approx(6.02, abs=0.05)
    assert [(peak["channel"], round(peak["amplitude"], 1)) for peak in phasor.json("peaks", *both)["peaks"]] \
        == [("b.csv", 2), ("v", 1)]
    assert [one["name"] for one in phasor.json("measure", *both)["channels"]] == ["v", "b.csv"]
    names, values = table(phasor, "spectrum", *both)
    assert names[2:] == ["frequency of b.csv (Hz)", "b.csv (V)"] and values[-1, 2] == 3000
