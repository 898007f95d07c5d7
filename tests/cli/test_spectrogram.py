"""`phasor spectrogram`, against SciPy."""

import numpy as np
import pytest
from PIL import Image
from scipy import signal

RATE = 1000


def chirp(count=6000):
    time = np.arange(count) / RATE
    noise = np.random.default_rng(1).normal(0, 0.05, count)
    return 3 + signal.chirp(time, 20, time[-1], 400) + noise


@pytest.mark.parametrize("segment, overlap", [(256, 0.5), (100, 0.75), (125, 0)])
def test_levels_are_scipys(phasor, segment, overlap):
    np.save(phasor.folder / "in.npy", chirp())
    for name in ("out.npy", "out.csv"):
        phasor("spectrogram", "in.npy", "--rate", RATE, "--segment", segment, "--overlap", overlap,
               "-o", name)
    frequency, time, power = signal.spectrogram(chirp(), RATE, "hann", segment, int(segment * overlap),
                                                scaling="spectrum")
    amplitude = np.sqrt(2 * power)
    levels = np.load(phasor.folder / "out.npy")
    np.testing.assert_allclose(10 ** (levels[1:-1] / 20), amplitude[1:-1], atol=2e-6, rtol=1e-4)

    lines = [line for line in (phasor.folder / "out.csv").read_text().splitlines() if line[0] != "#"]
    assert lines[0].startswith("time (s),")
    np.testing.assert_allclose(np.array(lines[0].split(",")[1:], float), frequency)
    rows = np.loadtxt(lines[1:], delimiter=",")
    np.testing.assert_allclose(rows[:, 0], time)
    np.testing.assert_allclose(rows[:, 1:].T, levels, atol=1e-4)


def test_a_complex_signal_has_both_signs(phasor):
    np.save(phasor.folder / "in.npy", 0.5 * np.exp(-2j * np.pi * np.arange(1024) / 8))
    phasor("spectrogram", "in.npy", "--segment", 64, "-o", "out.npy")
    levels = np.load(phasor.folder / "out.npy")
    assert levels.shape == (64, 31) and set(levels.argmax(axis=0)) == {32 - 8}
    assert levels.max() == pytest.approx(20 * np.log10(0.5), abs=1e-3)


def test_it_is_drawn_as_a_figure(phasor):
    np.save(phasor.folder / "in.npy", chirp())
    phasor("spectrogram", "in.npy", "--rate", RATE, "-o", "out.svg")
    assert "Frequency (Hz)" in (phasor.folder / "out.svg").read_text()
    phasor("spectrogram", "in.npy", "--rate", RATE, "-o", "out.png")
    assert len(Image.open(phasor.folder / "out.png").convert("RGB").getcolors(1 << 24)) > 100


def test_a_frame_longer_than_the_record_is_refused(phasor):
    np.save(phasor.folder / "in.npy", chirp(100))
    refused = phasor("spectrogram", "in.npy", "--segment", 128, "-o", "out.csv", status=1)
    assert "the 100 that" in refused.stderr
    assert not (phasor.folder / "out.csv").exists()


@pytest.mark.parametrize("slow", [0, 0.1])
def test_the_figures_lowest_rows_show_only_what_is_there(phasor, slow):
    count = np.arange(8192)
    values = 3 + np.sin(2 * np.pi * count * 40.5 / 128) + slow * np.sin(2 * np.pi * count / 128)
    np.save(phasor.folder / "in.npy", values)
    phasor("spectrogram", "in.npy", "--segment", 128, "--y-range", "0:0.01", "--size", "600x400px",
           "-o", "out.png")
    brightness = np.asarray(Image.open(phasor.folder / "out.png").convert("L"))[150:250, 200:400].mean()
    assert brightness > 120 if slow else brightness < 20
