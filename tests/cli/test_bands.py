"""A band filter does what its name says, with the default settings, on every kind of data."""

import numpy as np
import pytest
from arrays import filtered, sine
from gains import butterworth, off_centre


def share(part, whole):
    return np.sqrt(np.mean(abs(part) ** 2) / np.mean(abs(whole) ** 2))


@pytest.mark.parametrize("rate, seconds", [(1000, 1), (1000, 10.37), (8000, 0.5), (48000, 2)])
def test_a_narrow_band_takes_or_keeps_a_whole_tone(phasor, engine, rate, seconds):
    tone = sine(50, int(rate * seconds), rate)
    options = "--rate", rate, "--engine", engine
    assert share(filtered(phasor, tone, "--bandstop", "48:52", *options), tone) < 0.001
    assert share(filtered(phasor, tone, "--bandpass", "49:51", *options) - tone, tone) < 0.001


@pytest.mark.parametrize("rolloff", ["gaussian", "butterworth:1", "butterworth:4"])
@pytest.mark.parametrize("frequency, gain", [(40, 0.5), (60, 1), (90, 0.5)])
def test_a_band_is_whole_at_its_centre_and_half_at_its_edges(phasor, rolloff, frequency, gain):
    tone = sine(frequency, 3000, 1000)
    result = filtered(phasor, tone, "--rate", 1000, "--bandpass", "40:90", "--rolloff", rolloff)
    np.testing.assert_allclose(result, gain * tone, atol=2e-3)


@pytest.mark.parametrize("size, degrees", [(256, 0), (128, 90), (300, 33), (1200, 20)])
def test_a_narrow_band_takes_or_keeps_a_whole_grating(phasor, size, degrees):
    y, x = np.mgrid[:size, :size]
    turn = np.radians(degrees)
    wave = 20 * np.cos(2 * np.pi * 0.125 * (x * np.cos(turn) + y * np.sin(turn)) + 1)
    picture = (100 + wave).astype("f4")
    assert filtered(phasor, picture, "--bandstop", "0.12:0.13").std() < 0.001 * wave.std()
    assert (filtered(phasor, picture, "--bandpass", "0.1225:0.1275") - picture).std() < 0.001 * wave.std()


def test_a_narrow_band_takes_a_whole_ripple_from_a_stroke(phasor):
    turn = np.exp(2j * np.pi * np.arange(1000) / 1000)
    points = 100 * turn + 0.5 * turn**50
    np.savetxt(phasor.folder / "in.csv", np.c_[points.real, points.imag], delimiter=",", header="x,y",
               comments="")
    for option, kept in ("--bandstop=48:52", 100 * turn), ("--bandpass=49:51", 0.5 * turn**50):
        phasor("filter", "in.csv", "--closed", "--order", "samples", option, "-o", "out.csv")
        result = np.loadtxt(phasor.folder / "out.csv", delimiter=",", skiprows=1) @ [1, 1j]
        radii = abs(np.fft.fft(result)) / len(result)
        assert radii[50] == pytest.approx(abs(np.fft.fft(kept))[50] / 1000, abs=0.0005)


@pytest.mark.parametrize("cycles", [50, 49.7, 20])
def test_a_narrow_band_takes_a_whole_ripple_from_an_open_stroke(phasor, cycles):
    along = np.linspace(0, 1, 1000)
    ripple = 0.5 * np.sin(2 * np.pi * cycles * along)
    np.savetxt(phasor.folder / "in.csv", np.c_[1000 * along, ripple], delimiter=",", header="x,y",
               comments="")

    def heights(option, width):
        phasor("filter", "in.csv", "--ends", "free", "--order", "samples", option,
               f"{cycles * (1 - width)}:{cycles * (1 + width)}", "-o", "out.csv")
        return np.loadtxt(phasor.folder / "out.csv", delimiter=",", skiprows=1)[:, 1]
    # Chords between samples depart from the curve by (2 pi f)^2 / 8 of it, or 1.2% at 50 cycles.
    assert heights("--bandstop", 0.04).std() < 0.01 * ripple.std()
    assert abs(heights("--bandpass", 0.02)).max() == pytest.approx(0.5, rel=0.01)


@pytest.mark.parametrize("option, kept", [
    ("--bandpass 80kHz:120kHz", [100e3]), ("--bandpass -120kHz:-80kHz", [-103e3]),
    ("--bandstop 80kHz:120kHz", [-103e3, 5e3]), ("--bandpass -20kHz:40kHz", [5e3])])
def test_a_band_acts_on_one_side_of_a_complex_signal(phasor, engine, option, kept):
    def tones(frequencies):
        return np.exp(2j * np.pi * np.outer(np.arange(5000) / 1e6, frequencies)).sum(1)
    result = filtered(phasor, tones([100e3, -103e3, 5e3]), "--rate", "1MHz", "--engine", engine,
                      *option.split())
    np.testing.assert_allclose(result, tones(kept), atol=2e-3)


def test_a_complex_band_equals_numpy(phasor):
    samples = np.random.default_rng(1).normal(size=(601, 2)) @ [1, 1j]
    f = np.fft.fftfreq(601)
    expected = np.fft.ifft(np.fft.fft(samples) * butterworth(off_centre(f, -0.3, -0.1), 1) * (f < 0))
    result = filtered(phasor, samples, "--bandpass=-0.3:-0.1", "--border", "periodic")
    np.testing.assert_allclose(result, expected, atol=1e-5)


@pytest.mark.parametrize("shape, options, cause", [
    ((40, 40), "--highpass 30", "write 30px"),
    ((40, 40), "--lowpass 8", "write 8px"),
    ((40, 40), "--bandstop 4:6", "write 4px"),
    ((40, 40), "--notch 12,5", "write 12px"),
    ((40, 40), "--highpass 1px", "would leave nothing"),
    ((40, 40), "--bandpass=-0.1:0.2", "negative edge"),
    ((100,), "--lowpass 40", "--rate"),
    ((100,), "--rate 50 --highpass 40", "25 Hz"),
    ((100,), "--rate 50 --bandpass 30:40", "would leave nothing"),
    ((100,), "--rate 50 --bandpass=-10:10", "negative edge")])
def test_a_frequency_that_the_data_cannot_hold_is_refused(phasor, shape, options, cause):
    np.save(phasor.folder / "in.npy", np.random.default_rng(1).random(shape))
    assert cause in phasor("filter", "in.npy", *options.split(), "-o", "out.npy", status=1).stderr
    assert not (phasor.folder / "out.npy").exists()


@pytest.mark.parametrize("count", [2_400_000, 2_400_037])
def test_a_low_notch_in_a_long_record_takes_its_tone_alone(phasor, count):
    t = np.arange(count) / 48000
    kept = 3 + 0.01 * t + np.sin(2 * np.pi * 53.1 * t) + np.sin(2 * np.pi * 799 * t)
    np.save(phasor.folder / "in.npy", (kept + np.cos(2 * np.pi * 50 * t + 1)).astype("f4"))
    phasor("filter", "in.npy", "--rate", 48000, "--notch", 50, "-o", "out.npy")
    np.testing.assert_allclose(np.load(phasor.folder / "out.npy"), kept, atol=1e-3)
