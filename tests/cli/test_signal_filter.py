"""`filter` on signals, against NumPy and clean originals."""

import numpy as np
import pytest
from gains import butterworth, gaussian, off_centre
from manual import figures_in
from scipy import signal
from scipy.io import wavfile

RATE = 1000


def filtered(phasor, samples, *options, rate=RATE):
    np.save(phasor.folder / "in.npy", samples)
    phasor("filter", "in.npy", "--rate", rate, "-o", "out.npy", *options)
    return np.load(phasor.folder / "out.npy").reshape(samples.shape)


def noise(count, seed=1):
    return np.random.default_rng(seed).standard_normal(count)


def decibels(power):
    return 10 * np.log10(power)


def improvement(clean, noisy, result):
    return decibels(np.sum((noisy - clean) ** 2) / np.sum((result - clean) ** 2))


GAINS = {
    "--lowpass 80 --rolloff gaussian": lambda f, n: gaussian(f, 80),
    "--highpass 0.1kHz": lambda f, n: 1 - butterworth(f, 100),
    "--bandpass 50:200 --rolloff ideal": lambda f, n: (f >= 50) & (f <= 200),
    "--bandstop 50:200 --rolloff butterworth:2": lambda f, n: 1 - butterworth(off_centre(f, 50, 200), 1, 2),
    "--notch 60 --notch 120:10":
        lambda f, n: (1 - gaussian(f - 60, 2 * RATE / n)) * (1 - gaussian(f - 120, 5)),
}


@pytest.mark.parametrize("options, count", zip(GAINS, [1001, 1000, 1009, 1000, 1001]))
def test_a_periodic_border_equals_numpy(phasor, engine, options, count):
    samples = np.column_stack([3 + noise(count), noise(count, 2)])
    gain = GAINS[options](np.fft.rfftfreq(count, 1 / RATE), count)
    expected = np.fft.irfft(np.fft.rfft(samples, axis=0) * gain[:, None], count, axis=0)
    result = filtered(phasor, samples, "--border", "periodic", "--engine", engine, *options.split())
    np.testing.assert_allclose(result, expected, atol=1e-5)


def test_a_notch_takes_one_side_of_a_complex_signal(phasor, engine):
    samples = noise(601) + 1j * noise(601, 2)
    f = np.fft.fftfreq(601, 1 / RATE)
    expected = np.fft.ifft(np.fft.fft(samples) * (1 - gaussian(f + 100, 20)) * butterworth(f, 300))
    result = filtered(phasor, samples, "--notch=-100:40", "--lowpass", 300, "--border", "periodic",
                      "--engine", engine)
    np.testing.assert_allclose(result, expected, atol=1e-5)


def test_no_filter_changes_nothing(phasor):
    samples = 1e6 + noise(333)
    np.testing.assert_array_equal(filtered(phasor, samples), samples)


@pytest.mark.parametrize("rolloff", ["ideal", "gaussian", "butterworth:4"])
def test_a_ramp_comes_through_a_low_pass(phasor, engine, rolloff):
    ramp = np.linspace(0, 1, 500)
    result = filtered(phasor, ramp, "--lowpass", 10, "--rolloff", rolloff, "--engine", engine)
    np.testing.assert_allclose(result, ramp, atol=1e-5)


def test_a_large_baseline_costs_no_digits(phasor):
    wave = 1e-3 * np.sin(0.05 * np.arange(2000))
    np.testing.assert_allclose(filtered(phasor, 1e6 + wave, "--lowpass", 200) - 1e6, wave, atol=1e-6)
    np.testing.assert_allclose(filtered(phasor, 1e6 + wave, "--highpass", 200), 0, atol=1e-6)


def test_a_cut_off_beyond_nyquist_is_pointed_out(phasor):
    np.save(phasor.folder / "in.npy", noise(100))
    assert "25 Hz" in phasor("filter", "in.npy", "--rate", 50, "--lowpass", 40, "-o", "o.npy").stderr


@pytest.mark.parametrize("top", [3, 40])
def test_the_automatic_cut_off_is_near_the_best(phasor, top):
    t = np.arange(6000) / RATE
    clean = np.sin(2 * np.pi * top * t) + np.sin(2 * np.pi * 0.37 * top * t + 1) + t
    noisy = clean + 0.3 * noise(t.size)
    error = np.fft.rfft(noisy - clean)
    f = np.fft.rfftfreq(t.size, 1 / RATE)
    best = min(np.mean(np.fft.irfft(error * butterworth(f, cutoff)) ** 2)
               + (1 - butterworth(top, cutoff)) ** 2 / 2 for cutoff in np.geomspace(1, 500, 200))
    assert np.mean((filtered(phasor, noisy, "--lowpass", "auto") - clean) ** 2) < 1.5 * best


@pytest.mark.parametrize("mains, rate, seconds, harmonics", [
    (49.83, 1000, 8, [1, 3, 5]), (60.21, 8000, 5, range(1, 25)), (50.05, 44100, 3, [2, 4]),
    (59.9, 360, 120, [1])])
def test_hum_goes_right_up_to_the_ends(phasor, mains, rate, seconds, harmonics):
    t = np.arange(rate * seconds) / rate
    clean = np.sin(2 * np.pi * 17 * t) + np.sin(2 * np.pi * 83 * t) + 0.01 * noise(t.size)
    hum = sum(np.sin(2 * np.pi * mains * n * t + n) / n for n in harmonics)
    result = filtered(phasor, clean + hum, "--remove-hum", rate=rate)
    for part in (np.s_[:], np.s_[:rate // 10], np.s_[-rate // 10:]):
        assert improvement(clean[part], (clean + hum)[part], result[part]) > 30


def test_no_hum_is_invented(phasor):
    samples = noise(20000) + np.sin(2 * np.pi * 0.073 * np.arange(20000))
    np.testing.assert_array_equal(filtered(phasor, samples, "--remove-hum"), samples)
    assert "--rate" in phasor("filter", "in.npy", "--remove-hum", "-o", "o.npy", status=1).stderr


@pytest.mark.parametrize("window, fall, change", [("hann", 46.5, 0.001), ("boxcar", 30, 0.1)])
def test_the_hum_in_a_real_ecg(phasor, corpus, window, fall, change):
    samples = np.loadtxt(corpus / "signals/ecg_50hz_hum.dat")
    f, before = signal.periodogram(samples, RATE, window)
    _, after = signal.periodogram(filtered(phasor, samples, "--remove-hum"), RATE, window)
    hum = abs(f - 50) < 2
    assert decibels(before[hum].max() / after[hum].max()) > fall
    rest = (abs(f - 50 * np.round(f / 50)) > 2) | (f < 25)
    assert abs(decibels(after[rest].sum() / before[rest].sum())) < change


def test_denoising_notes_on_each_engine(phasor, engine):
    t = np.arange(24000) / 8000
    pitch = np.array([330, 440, 392, 523, 262, 587])[(2 * t).astype(int)]
    clean = np.sin(2 * np.pi * t) ** 2 * sum(np.sin(2 * np.pi * n * pitch * t) / n for n in (1, 2, 3))
    noisy = clean + np.std(clean) / np.sqrt(10) * noise(t.size)
    assert improvement(clean, noisy, filtered(phasor, noisy, "--denoise", "--engine", engine)) > 10


def test_denoising_a_real_trumpet(phasor, corpus):
    phasor("filter", corpus / "signals/trumpet.ogg", "-o", "trumpet.wav")
    rate, clean = wavfile.read(phasor.folder / "trumpet.wav")
    clean = clean / abs(clean).max()
    noisy = clean + np.std(clean) / np.sqrt(10) * noise(clean.size)
    gained = improvement(clean, noisy, filtered(phasor, noisy, "--denoise", rate=rate))
    assert gained > figures_in("signals.md", "Denoise on `trumpet.ogg`")[0] - 0.15


def test_the_automatic_cutoff_ignores_hum_that_is_removed(phasor):
    t = np.arange(8000) / 1000
    clean = np.sin(2 * np.pi * 3 * t)
    noisy = clean + 0.1 * noise(t.size) + 0.3 * np.sin(2 * np.pi * 350 * t)
    result = filtered(phasor, noisy, "--notch", "350:2", "--lowpass", "auto", rate=1000)
    assert np.std(result - clean) < 0.03
