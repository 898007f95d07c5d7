"""Denoise, Auto Low-pass and Remove Pattern take what they are for, and never make things worse."""

import json

import numpy as np
import pytest
import tifffile
from arrays import amplitudes, filtered, sine
from generated_signals import coloured, noisy_record, voice
from PIL import Image
from scipy import signal

TOOLS = pytest.mark.parametrize("tool", [["--denoise"], ["--lowpass", "auto"]], ids=["denoise", "lowpass"])


def gain(truth, record, result):
    """In dB. An error 120 dB below the truth is a float's rounding."""
    rounding = 1e-12 * truth.var()
    return 10 * np.log10((np.mean(abs(record - truth) ** 2) + rounding)
                         / (np.mean(abs(result - truth) ** 2) + rounding))


def sound(phasor, path):
    phasor("filter", path, "--channel", 1, "-o", "sound.npy")
    return np.load(phasor.folder / "sound.npy").ravel().astype(float)[:250_000]


@TOOLS
def test_the_error_never_grows(phasor, tool):
    records = [noisy_record(seed) for seed in range(600)]
    for seed, (_, _, record) in enumerate(records):
        np.save(phasor.folder / f"{seed}.npy", record)
    phasor("filter", *(f"{seed}.npy" for seed in range(600)), *tool, "-o", "out")
    gains = {name: gain(truth, record, np.load(phasor.folder / f"out/{seed}.npy").ravel())
             for seed, (name, truth, record) in enumerate(records)}
    assert {name: value for name, value in gains.items() if value < -0.05} == {}
    assert np.mean([value for name, value in gains.items() if " 10.0 dB, slope 0" in name]) > 3


@pytest.mark.parametrize("count", [40, 100, 300, 1000, 2000, 9000, 300_000])
def test_denoise_keeps_four_clean_sines_at_any_length(phasor, count):
    frequencies = [0.013, 0.029, 0.047, 0.071]
    record = sum(sine(f, count) for f in frequencies) + np.random.default_rng(1).normal(0, 0.01, count)
    before, after = (amplitudes(x, frequencies) for x in (record, filtered(phasor, record, "--denoise")))
    np.testing.assert_allclose(after, before if count < 100 else 1, atol=0.01)


@TOOLS
@pytest.mark.parametrize("padding", ["silence", "dither"])
def test_padding_changes_nothing(phasor, tool, padding):
    rng = np.random.default_rng(2)
    truth = 0.1 * voice(rng, 64000)
    record = truth + 0.02 * rng.standard_normal(truth.size)
    pad = rng.integers(-1, 2, 48000) / 32768 * (padding == "dither")
    alone = gain(truth, record, filtered(phasor, record, *tool))
    padded = filtered(phasor, np.r_[pad[:5000], record, pad], *tool)[5000:-48000]
    assert alone > 1 and gain(truth, record, padded) == pytest.approx(alone, abs=0.1)


@TOOLS
def test_a_clean_high_tone_is_unchanged(phasor, tool):
    tone = sine(400, 2000, 1000)
    np.testing.assert_allclose(filtered(phasor, tone, *tool), tone, atol=1e-6)


def test_the_automatic_cut_off_keeps_a_faint_tone_that_stands_clear(phasor):
    record = sine(0.003, 20000) + 0.05 * sine(0.2, 20000) + np.random.default_rng(3).normal(0, 0.1, 20000)
    result = filtered(phasor, record, "--lowpass", "auto")
    assert amplitudes(result, [0.003, 0.2])[1] > 0.044
    assert np.diff(result, 4).std() < np.diff(record, 4).std() / 3


@TOOLS
def test_a_clean_channel_is_spared_beside_a_noisy_one(phasor, tool):
    truth = np.c_[sine(0.003, 5000), np.arange(5000) // 100 % 2]
    record = truth + np.random.default_rng(4).normal(0, [0.2, 0], truth.shape)
    result = filtered(phasor, record, *tool)
    assert gain(truth[:, 0], record[:, 0], result[:, 0]) > 10
    np.testing.assert_array_equal(result[:, 1], truth[:, 1])


@TOOLS
def test_noise_whose_level_changes_is_followed(phasor, tool):
    rng = np.random.default_rng(10)
    counts = 50 + 45 * sine(0.0005, 20000)
    switched = rng.normal(0, np.repeat([0.1, 0.2], 10000))
    tone = sine(0.005, 20000)
    for truth, record in (counts, rng.poisson(counts) * 1.0), (tone, tone + switched):
        assert gain(truth, record, filtered(phasor, record, *tool)) > 10


@TOOLS
@pytest.mark.parametrize("floor", [0.03, 0.15, 0.3])
def test_a_random_burst_is_not_a_swell_of_the_noise(phasor, tool, floor):
    rng = np.random.default_rng(11)
    truth = rng.standard_normal(20000) * (np.arange(20000) % 5000 < 2500)
    record = truth + rng.normal(0, floor, truth.size)
    assert gain(truth, record, filtered(phasor, record, *tool)) > -0.05


@TOOLS
def test_a_complex_signal_gains_too(phasor, tool):
    truth = np.exp(-0.03j * np.arange(8000))
    record = truth + np.random.default_rng(5).normal(0, 0.2, (8000, 2)) @ [1, 1j]
    assert gain(truth, record, filtered(phasor, record, *tool)) > 10


@TOOLS
def test_a_random_process_is_not_noise(phasor, tool):
    rng = np.random.default_rng(6)
    for truth in (coloured(rng, 30000, 1), rng.standard_normal(30000),
                  signal.sosfilt(signal.butter(8, 0.3, output="sos"), rng.standard_normal(30000)),
                  signal.lfilter([0.1], [1, -1.96 * np.cos(0.6), 0.98**2], rng.standard_normal(30000)),
                  signal.lfilter(*signal.iirpeak(0.2, 20), rng.standard_normal(30000)),
                  signal.lfilter(*signal.butter(1, [0.18, 0.22], "band"), rng.standard_normal(30000))):
        record = truth + 1e-3 * rng.standard_normal(truth.size)
        assert gain(truth, record, filtered(phasor, record, *tool)) > -0.05


@TOOLS
@pytest.mark.parametrize("name",
                         ["field/signals/speech.ogg", "field/signals/jazz.ogg", "signals/trumpet.ogg"])
def test_real_sound_is_never_worse(phasor, corpus, tool, name):
    truth = sound(phasor, corpus / name)
    for snr in (0, 10, 25, 40):
        for slope in (0, 1):
            added = coloured(np.random.default_rng(7), truth.size, slope)
            record = truth + truth.std() * 10 ** (-snr / 20) * added
            assert gain(truth, record, filtered(phasor, record, *tool)) >= 0, (snr, slope)


@pytest.mark.parametrize("name", ["field/images/clean_kodak01.png", "field/images/clean_kodak08.png",
                                  "images/clean_kodak03_caps.png"])
def test_the_automatic_cut_off_leaves_fine_detail_alone(phasor, corpus, name):
    picture = np.asarray(Image.open(corpus / name).convert("L"), "f4")
    assert np.mean((filtered(phasor, picture, "--lowpass", "auto") - picture) ** 2) < 1


@pytest.mark.parametrize("patterned", [[1, 2], [2], [0, 1, 2]])
def test_each_page_of_a_stack_loses_its_own_pattern(phasor, patterned):
    y, x = np.mgrid[:96, :96]
    clean = np.random.default_rng(9).normal(100, 1, (3, 96, 96)).astype("f4")
    stack = clean.copy()
    for page in patterned:
        stack[page] += 20 * np.cos(2 * np.pi * (0.21 * x + 0.08 * y) + page)
    tifffile.imwrite(phasor.folder / "in.tif", stack, photometric="minisblack")
    phasor("filter", "in.tif", "--remove-pattern", "--save-recipe", "r.json", "-o", "out.tif")
    errors = (tifffile.imread(phasor.folder / "out.tif") - clean).std((1, 2))
    right = [error < 0.1 if page in patterned else error == 0 for page, error in enumerate(errors)]
    assert right == [True] * 3

    [wave] = json.loads((phasor.folder / "r.json").read_text())["steps"][0]["parts"]
    assert wave.get("scope", {}).get("pages", [1, 2, 3]) == [page + 1 for page in patterned]
    phasor("filter", "in.tif", "--recipe", "r.json", "-o", "again.tif")
    assert (phasor.folder / "again.tif").read_bytes() == (phasor.folder / "out.tif").read_bytes()
