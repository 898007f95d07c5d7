"""Compressed, streamed and cut-off sound, and radio recordings."""

import io
import json
import os
import struct
import subprocess
import tarfile

import numpy as np
import pytest
from scipy.io import wavfile

TONE = ("-f", "lavfi", "-i", "sine=440:d=3:r=48000")
IQ = np.exp(-2j * np.pi * 12_000 / 96_000 * np.arange(4096))


def ffmpeg(*arguments):
    return subprocess.run(["ffmpeg", "-v", "error", *arguments], check=True, capture_output=True).stdout


def assert_tone(phasor, name, seconds):
    """Encoders pad to whole frames."""
    info = phasor.json("info", name)
    assert info["samples"] / info["rate"] == pytest.approx(seconds, abs=0.06)
    assert phasor.json("peaks", name)["peaks"][0]["frequency"] == pytest.approx(440, abs=1)


@pytest.mark.parametrize("name, options", [
    ("in.m4a", ()), ("in.aac", ()), ("in.opus", ()), ("in.webm", ()),
    ("in.mp4", ("-f", "lavfi", "-i", "color=s=32x32:d=3")), ("in.mp3", ("-q:a", "2", "-write_xing", "0"))])
def test_sound_tracks_are_read_to_their_end(phasor, tmp_path, name, options):
    ffmpeg(*TONE, *options, tmp_path / name)
    assert_tone(phasor, name, 3)


@pytest.mark.parametrize("kind", ["wav", "flac", "ogg"])
def test_a_stream_does_not_know_its_length(phasor, tmp_path, kind):
    copies = 2 if kind == "ogg" else 1
    (tmp_path / f"in.{kind}").write_bytes(b"".join(ffmpeg(*TONE, "-f", kind, "-") for _ in range(copies)))
    assert_tone(phasor, f"in.{kind}", 3 * copies)


def test_a_recording_that_was_cut_off_opens_and_says_so(phasor, tmp_path):
    ffmpeg(*TONE, tmp_path / "in.wav")
    os.truncate(tmp_path / "in.wav", 96_078)
    assert_tone(phasor, "in.wav", 1)
    assert "truncated" in phasor("info", "in.wav").stderr


def test_a_playlist_opens_no_other_file(phasor, tmp_path):
    ffmpeg(*TONE, tmp_path / "other.m4a")
    (tmp_path / "in.m4a").write_text("#EXTM3U\n#EXT-X-TARGETDURATION:3\n#EXTINF:3,\nother.m4a\n")
    assert phasor("info", "in.m4a", status=1).stdout == ""


@pytest.mark.parametrize("has_chunk", [True, False])
def test_a_radio_wav_is_complex(phasor, tmp_path, has_chunk):
    plain = io.BytesIO()
    wavfile.write(plain, 96_000, (9000 * np.c_[IQ.real, IQ.imag]).astype("int16"))
    chunk = b"auxi" + struct.pack("<I32xI", 36, 7_100_000) if has_chunk else b""
    body = plain.getvalue()[8:36] + chunk + plain.getvalue()[36:]
    (tmp_path / "in.wav").write_bytes(b"RIFF" + struct.pack("<I", len(body)) + body)
    peak = phasor.json("peaks", "in.wav", *[] if has_chunk else ["--iq"])["peaks"][0]
    assert peak["frequency"] == pytest.approx(-12_000, abs=1)
    assert peak.get("radio_frequency") == (pytest.approx(7_088_000, abs=1) if has_chunk else None)


def test_each_recording_of_a_sigmf_archive_has_its_own_rate(phasor, tmp_path):
    names = ["a", "b" * 120]
    with tarfile.open(tmp_path / "in.sigmf", "w") as archive:
        for number, name in enumerate(names, 1):
            meta = {"global": {"core:datatype": "cf32_le", "core:sample_rate": 1e6 * number},
                    "captures": [{"core:sample_start": 0, "core:frequency": 4e8 * number}]}
            for kind, content in (("meta", json.dumps(meta).encode()),
                                  ("data", IQ[:1000 * number].astype("<c8").tobytes())):
                member = tarfile.TarInfo(f"{name}/{name}.sigmf-{kind}")
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
    for number, name in enumerate(names, 1):
        info = phasor.json("info", "in.sigmf", "--dataset", name)
        assert [info[key] / number for key in ("samples", "rate", "centre_frequency")] == [1000, 1e6, 4e8]


@pytest.mark.parametrize("name", ["x_cf32.iq", os.fsdecode(b"caf\xe9.cf32")], ids=["type", "latin-1"])
def test_odd_names_open(phasor, tmp_path, name):
    IQ.astype("<c8").tofile(tmp_path / name)
    assert phasor.json("peaks", name)["peaks"][0]["frequency"] == pytest.approx(-0.125, abs=1e-4)
