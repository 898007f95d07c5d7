"""`spectrum` and `peaks` on signals, against SciPy and closed forms."""

import numpy as np
import pytest
from scipy import signal

RATE = 1000.0
WINDOWS = {"hann": "hann", "rect": "boxcar", "hamming": "hamming", "blackman": "blackman",
           "blackmanharris": "blackmanharris", "flattop": "flattop",
           "kaiser:8.6": ("kaiser", 8.6), "tukey:0.3": ("tukey", 0.3)}
DETRENDS = {"none": False, "mean": "constant", "linear": "linear"}


def record(count, seed=1):
    """A tone, noise and a slope, with plenty at DC and Nyquist."""
    n = np.arange(count)
    noise = np.random.default_rng(seed).standard_normal(count)
    return 0.7 + np.sin(0.77 * n) + 0.4 * (-1.0) ** n + 0.2 * noise + n / count


def spectrum(phasor, samples, *options, rate=RATE):
    np.save(phasor.folder / "in.npy", samples)
    text = phasor("spectrum", "in.npy", "--rate", rate, "-o", "-", *options).stdout
    rows = [line for line in text.splitlines() if not line.startswith("#")]
    return np.loadtxt(rows[1:], delimiter=",", ndmin=2).T


def peaks(phasor, samples, *options, rate=RATE):
    np.save(phasor.folder / "in.npy", samples)
    return phasor.json("peaks", "in.npy", "--rate", rate, *options)["peaks"]


def reference(samples, window, scale, segment, overlap=0.5, detrend="constant"):
    scaling = "density" if scale == "density" else "spectrum"
    if segment:
        f, power = signal.welch(samples, RATE, window, segment, int(segment * overlap),
                                detrend=detrend, scaling=scaling)
    else:
        f, power = signal.periodogram(samples, RATE, window, detrend=detrend, scaling=scaling)
    if scale in ("power", "density"):
        return f, power
    if scale == "rms":
        return f, np.sqrt(power)
    return f, np.sqrt(power * np.where((f == 0) | np.isclose(f, RATE / 2), 1, 2))


def assert_close(found, expected):
    np.testing.assert_allclose(found, expected, rtol=0, atol=1e-5 * np.max(expected))


@pytest.mark.parametrize("count, segment", [(1000, 0), (1001, 0), (1000, 128), (1001, 125)])
@pytest.mark.parametrize("window", WINDOWS)
def test_every_window_and_scale_equals_scipy(phasor, window, count, segment):
    samples = record(count)
    averaging = ["--segment", segment] if segment else []
    for scale in ("amplitude", "db", "rms", "power", "density"):
        f, values = spectrum(phasor, samples, "--window", window, "--scale", scale, *averaging)
        expected_f, expected = reference(samples, WINDOWS[window], scale, segment)
        np.testing.assert_allclose(f, expected_f)
        assert_close(10 ** (values / 20) if scale == "db" else values, expected)


@pytest.mark.parametrize("detrend, segment, overlap", [("none", 0, 0), ("linear", 200, 0.75),
                                                       ("mean", 211, 0)])
def test_detrending_and_overlap_on_each_engine(phasor, engine, detrend, segment, overlap):
    samples = record(2003)
    averaging = ["--segment", segment, "--overlap", overlap] if segment else []
    _, values = spectrum(phasor, samples, "--engine", engine, "--detrend", detrend, *averaging)
    assert_close(values, reference(samples, "hann", "", segment, overlap, DETRENDS[detrend])[1])


@pytest.mark.parametrize("count", [500, 501])
def test_complex_signals_are_two_sided_and_centred(phasor, engine, count):
    samples = record(count) + 1j * record(count, 2) + 3 * np.exp(-1j * np.arange(count))
    f, values = spectrum(phasor, samples, "--scale", "density", "--engine", engine)
    expected_f, expected = signal.periodogram(samples, RATE, "hann", return_onesided=False)
    np.testing.assert_allclose(f, np.fft.fftshift(expected_f))
    assert_close(values, np.fft.fftshift(expected))


def test_padding_equals_scipy(phasor):
    samples = record(301)
    _, values = spectrum(phasor, samples, "--pad", 4, "--scale", "density")
    assert_close(values, signal.periodogram(samples, RATE, "hann", nfft=1204)[1])


def test_channels_stay_apart_in_an_array(phasor):
    samples = np.column_stack([record(400), -2 * record(400)])
    np.save(phasor.folder / "in.npy", samples)
    phasor("spectrum", "in.npy", "--rate", RATE, "-o", "out.npy")
    table = np.load(phasor.folder / "out.npy")
    assert table.shape == (201, 3)
    for channel in range(2):
        assert_close(table[:, channel + 1], reference(samples[:, channel], "hann", "", 0)[1])


def test_five_samples_give_the_known_density(phasor):
    _, values = spectrum(phasor, np.array([1, 2, 1, -1, 1.5]), "--window", "rect",
                         "--detrend", "none", "--scale", "density", rate=1)
    np.testing.assert_allclose(values, [4.05, 2.8236, 2.3764], atol=1e-4)


def test_a_tone_120_db_below_another_reads_true(phasor, engine):
    phase = 2 * np.pi * np.arange(65536) / 65536
    samples = np.sin(3001 * phase) + 1e-6 * np.sin(11003 * phase + 1)
    _, levels = spectrum(phasor, samples, "--scale", "db", "--engine", engine)
    assert levels[3001] == pytest.approx(0, abs=0.001)
    assert levels[11003] == pytest.approx(-120, abs=0.1)

    samples = np.sin(3001.37 * phase) + 1e-6 * np.sin(11003.5 * phase + 1)
    weak = peaks(phasor, samples, "--engine", engine, rate=65536)[1]
    assert weak["frequency"] == pytest.approx(11003.5, abs=0.01)
    assert 20 * np.log10(weak["amplitude"]) == pytest.approx(-120, abs=0.02)


def test_a_small_tone_on_a_large_mean(phasor):
    samples = 9.81 + 0.05 * np.sin(2 * np.pi * 2 * np.arange(300) / 100)
    top = peaks(phasor, samples, rate=100)[0]
    assert (top["frequency"], top["amplitude"]) == pytest.approx((2, 0.05), rel=1e-4)
    assert "# removed mean: 9.81" in phasor("spectrum", "in.npy", "-o", "-").stdout


def test_missing_rows_do_not_move_a_peak(phasor):
    t = np.delete(np.arange(10000), np.s_[9::10]) / 1000
    np.savetxt(phasor.folder / "gaps.csv", np.column_stack([t, np.sin(2 * np.pi * 100 * t)]),
               delimiter=",", header="t,v", comments="")
    assert phasor.json("peaks", "gaps.csv")["peaks"][0]["frequency"] == pytest.approx(100, abs=0.01)


@pytest.mark.parametrize("extension, magic", [("png", b"PNG"), ("svg", b"<svg"), ("pdf", b"%PDF")])
def test_plots(phasor, extension, magic):
    np.save(phasor.folder / "in.npy", record(500))
    phasor("spectrum", "in.npy", "--scale", "db", "-o", f"out.{extension}")
    assert magic in (phasor.folder / f"out.{extension}").read_bytes()[:400]


def test_a_wrong_extension_writes_nothing(phasor):
    np.save(phasor.folder / "in.npy", record(50))
    assert ".csv" in phasor("spectrum", "in.npy", "-o", "out.wav", status=2).stderr
    assert not (phasor.folder / "out.wav").exists()


def test_the_sunspot_cycle(phasor, corpus):
    top = phasor.json("peaks", corpus / "signals/sunspots_monthly.csv")["peaks"][0]
    assert 1 / (top["frequency"] * 365.25 * 86400) == pytest.approx(11, abs=0.3)
