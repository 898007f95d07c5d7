"""Hum, rumble, erased patches and crops in recordings."""

import json

import numpy as np
import pytest
import soundfile
from scipy import signal

RATE = 8000


def talk(seconds=12, seed=0, rate=RATE):
    """Gliding syllables with pauses between them."""
    rng = np.random.default_rng(seed)
    t = np.arange(seconds * rate) / rate
    phase = 2 * np.pi * np.cumsum(130 + 35 * np.sin(2.1 * t) + 12 * np.sin(7.3 * t)) / rate
    loud = np.interp(t, np.arange(0, seconds, 0.2), rng.random(5 * seconds) > 0.45) ** 2
    return 0.1 * loud * sum(np.sin(k * phase) / k for k in range(1, 20)) + rng.normal(0, 3e-4, t.size)


def hum(sound, rate, mains=50, wander=0.1, harmonics=12, below=10):
    rng = np.random.default_rng(0)
    phase = 2 * np.pi * np.cumsum(mains + wander * np.sin(0.8 * np.arange(len(sound)) / rate)) / rate
    wave = sum(np.sin(k * phase + rng.uniform(0, 6)) / k**0.7 for k in range(1, harmonics + 1))
    return wave * sound.std() / wave.std() * 10 ** (-below / 20)


def filtered(phasor, samples, *options, rate=RATE):
    soundfile.write(phasor.folder / "in.wav", samples, rate, "FLOAT")
    phasor("filter", "in.wav", "-o", "out.wav", *options)
    return soundfile.read(phasor.folder / "out.wav")[0]


def fall(before, after):
    return 10 * np.log10(np.sum(before**2) / np.sum(after**2))


HUMS = [({"wander": 0, "harmonics": 5}, 20), ({"mains": 60}, 20), ({"wander": 0.5}, 20),
        ({"harmonics": 20, "below": 20}, 12)]


@pytest.mark.parametrize("settings, least", HUMS)
def test_hum_under_a_voice(phasor, engine, settings, least):
    clean = talk()
    added = hum(clean, RATE, **settings)
    assert fall(added, filtered(phasor, clean + added, "--remove-hum", "--engine", engine) - clean) > least


@pytest.mark.parametrize("settings, least", HUMS)
@pytest.mark.parametrize("name", ["speech.ogg", "jazz.ogg"])
def test_hum_under_real_sound(phasor, corpus, name, settings, least):
    clean, rate = soundfile.read(corpus / "field/signals" / name)
    added = hum(clean, rate, **settings)
    assert fall(added, filtered(phasor, clean + added, "--remove-hum", rate=rate) - clean) > least


@pytest.mark.parametrize("name", [
    "field/signals/speech.ogg", "field/signals/jazz.ogg", "signals/trumpet.ogg"])
def test_real_sound_has_no_hum(phasor, corpus, name):
    assert "no mains hum" in phasor("filter", corpus / name, "--remove-hum", "-o", "out.wav").stderr


@pytest.mark.parametrize("pitch", [49, 51.91, 58.27, 61.74, 98, 146.8])
def test_a_bass_note_is_not_hum(phasor, pitch):
    t = np.arange(12 * RATE) / RATE
    since = t % 1.7
    notes = (since < 1) * np.exp(-since) * sum(np.sin(2 * np.pi * k * pitch * since) / k for k in (1, 2, 3))
    sound = (talk() + 0.2 * notes).astype("f4")
    np.testing.assert_array_equal(filtered(phasor, sound, "--remove-hum"), sound)


@pytest.mark.parametrize("pitch", [49, 58.27, 61.74])
def test_a_drone_is_not_hum(phasor, pitch):
    sound = (talk() + hum(talk(), RATE, pitch, 0, 4, 0)).astype("f4")
    np.testing.assert_array_equal(filtered(phasor, sound, "--remove-hum"), sound)


def test_hum_in_part_of_one_channel_of_a_padded_record(phasor):
    clean = np.c_[talk(20, 1), talk(20, 2)]
    added = np.c_[hum(clean[:, 0], RATE) * (np.arange(20 * RATE) > 9 * RATE), np.zeros(20 * RATE)]
    padding = (RATE, 3 * RATE), (0, 0)
    clean, added = np.pad(clean, padding).astype("f4"), np.pad(added, padding)
    error = filtered(phasor, clean + added, "--remove-hum") - clean
    assert fall(added, error) > 12
    assert not error[:, 1].any() and not error[:RATE].any() and not error[-3 * RATE:].any()


@pytest.mark.parametrize("seconds", [0.1, 0.3, 1])
def test_hum_in_a_short_capture(phasor, seconds):
    clean = np.random.default_rng(1).normal(0, 0.01, int(seconds * RATE))
    added = hum(clean, RATE, 50.04, 0, 3, -20)
    assert fall(added, filtered(phasor, clean + added, "--remove-hum") - clean) > 20


def test_folded_harmonics_go_and_a_test_tone_stays(phasor):
    t = np.arange(10000) / 1000
    clean = np.random.default_rng(2).normal(0, 0.001, t.size)
    added = sum(size * np.sin(2 * np.pi * 49.9 * k * t) for k, size in ((1, 0.1), (3, 0.003), (13, 0.003)))
    assert np.std(filtered(phasor, clean + added, "--remove-hum", rate=1000) - clean) < 4e-4
    phasor("filter", "in.wav", "--remove-hum", "-o", "again.wav", "--save-recipe", "r.json")
    assert json.loads((phasor.folder / "r.json").read_text())["steps"][0]["parts"][0]["frequency"] == "49.9Hz"
    clean = 0.5 * np.sin(2 * np.pi * np.arange(5 * RATE) / 8) + talk(5) / 10
    added = hum(clean, RATE, 50, 0, 5, 20)
    assert fall(added, filtered(phasor, clean + added, "--remove-hum") - clean) > 20


def rumble(count, rate):
    noise = signal.sosfilt(signal.butter(4, 70, fs=rate, output="sos"),
                           np.random.default_rng(3).normal(size=count))
    return noise / noise.std()


def test_denoise_takes_rumble(phasor):
    clean = talk()
    added = 0.5 * clean.std() * rumble(clean.size, RATE)
    assert fall(added, filtered(phasor, clean + added, "--denoise") - clean) > 10


def test_denoise_takes_rumble_from_real_speech(phasor, corpus):
    clean, rate = soundfile.read(corpus / "field/signals/speech.ogg")
    hiss = np.random.default_rng(4).normal(0, 0.1, clean.size)
    added = clean.std() * (0.5 * rumble(clean.size, rate) + hiss)
    assert fall(added, filtered(phasor, clean + added, "--denoise", rate=rate) - clean) > 10


@pytest.mark.parametrize("level", [0.03, 0.3, 1])
def test_denoise_does_not_take_a_bass_for_rumble(phasor, corpus, level):
    clean, rate = soundfile.read(corpus / "field/signals/jazz.ogg", 12 * 22050)
    hiss = np.random.default_rng(4).normal(0, 0.5, clean.size)
    added = level * clean.std() * (rumble(clean.size, rate) + hiss)
    assert fall(added, filtered(phasor, clean + added, "--denoise", rate=rate) - clean) >= 0


def test_denoise_leaves_an_even_floor(phasor):
    clean = np.r_[talk(6), np.zeros(3 * RATE)]
    hiss = np.random.default_rng(5).normal(0, 0.01, clean.size)
    left = filtered(phasor, clean + hiss, "--denoise")[-2 * RATE:]
    cells = signal.spectrogram(left, RATE, "hann", 256)[2][2:-2]
    assert fall(hiss[-2 * RATE:], left) > 15
    assert np.mean(cells**2) / cells.mean() ** 2 < 3  # 2 for Gaussian noise, and far more if it twitters


def test_an_erased_cough_leaves_the_room(phasor):
    rng = np.random.default_rng(6)
    room = signal.lfilter([0.002], [1, -0.7], rng.normal(size=12 * RATE))
    sound = talk() + room
    cough = np.s_[5 * RATE:int(5.4 * RATE)]
    sound[cough] += rng.normal(0, 0.2, sound[cough].size)
    step = {"step": "erase", "from": 4.95, "to": 5.45, "low": "0Hz", "high": "4kHz"}
    for fill in (True, False):
        recipe = json.dumps({"format": "phasor-recipe", "version": 2, "steps": [step | {"fill": fill}]})
        result = filtered(phasor, sound, "--recipe-json", recipe)
        np.testing.assert_allclose(result[:4 * RATE], sound[:4 * RATE], atol=1e-7)
        levels = signal.welch(result[cough], nperseg=32)[1] / signal.welch(room, nperseg=32)[1]
        assert (abs(10 * np.log10(levels[1:-1])) < 3).all() if fill else levels.max() < 1e-3


def test_a_crop_comes_after_the_filters(phasor):
    sound = talk(3)
    whole = filtered(phasor, sound, "--lowpass", 500)
    np.testing.assert_array_equal(filtered(phasor, sound, "--trim", "1s:2.5s", "--lowpass", 500),
                                  whole[RATE:int(2.5 * RATE)])
    assert "none of the signal" in phasor("filter", "in.wav", "--trim", "4s:", "-o", "o.wav", status=1).stderr


def test_a_cropped_table_keeps_its_own_rows(phasor):
    rows = [f"2024-03-{day:02},{day * day},note {day}" for day in range(1, 30) if day != 12]
    (phasor.folder / "in.csv").write_text("\n".join(["date,v,remark", *rows]) + "\n")
    phasor("filter", "in.csv", "--trim", "9d:14d", "-o", "out.csv")
    assert (phasor.folder / "out.csv").read_text().splitlines()[1:] == rows[9:13]
