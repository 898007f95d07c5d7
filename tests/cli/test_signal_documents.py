"""A filtered table, sound or array is the same document with new values."""

import csv
import json
import subprocess

import numpy as np
import pytest
import soundfile
from other_readers import decoded, differences, exiftool, ffprobe
from PIL import Image

LOW = ("--lowpass", "8samples", "--engine", "cpu")


def slow(count):
    return np.sin(2 * np.pi * np.arange(count) / 100)


def buzzing(count):
    return slow(count) + 0.5 * (-1.0) ** np.arange(count)


def rows_of(text, separator=","):
    return list(csv.reader(text.splitlines(), delimiter=separator))


@pytest.mark.parametrize("encoding, separator, mark, end", [("utf-8", ",", ".", "\n"),
                                                            ("utf-8-sig", ";", ",", "\r\n"),
                                                            ("utf-16", "\t", ".", "\r\n"),
                                                            ("cp1252", ";", ",", "\r")])
def test_a_log_keeps_all_but_its_channel(phasor, tmp_path, encoding, separator, mark, end):
    lines = [["# Bench: 3"], ["timestamp", "id", "temp (°C)", "flag", "event"]]
    for i, value in enumerate(20 + buzzing(400)):
        lines.append([f"2024-03-01T10:{i // 60:02}:{i % 60:02}+02:00", f"{7 * i % 400:04}",
                      "" if i == 350 else f"{value:.2f}".replace(".", mark), str(i % 2), '"ok, é"'])
    lines.insert(30, ["# door opened"])
    (tmp_path / "in.csv").write_bytes("".join(separator.join(line) + end for line in lines).encode(encoding))
    phasor("filter", "in.csv", *LOW, "-o", "out.csv")
    written = [
        line.split(separator, 4) for line in (tmp_path / "out.csv").read_bytes().decode(encoding).split(end)]
    assert [line[:2] + line[3:] for line in written] == [line[:2] + line[3:] for line in lines] + [[""]]
    values = [line[2] for line in written[2:] if len(line) > 1]
    assert values[350] == "" and all(mark in value for value in values[:350])
    np.testing.assert_allclose([float(value.replace(mark, ".")) for value in values[50:300]],
                               20 + slow(400)[50:300], atol=0.01)
    printed = rows_of(phasor("filter", "in.csv", *LOW, "-o", "-").stdout)
    assert printed[0] == ["time", "id", "temp (°C)", "flag", "event"]
    assert (printed[2][0], printed[2][3:], printed[351][2]) == ("2024-03-01T10:00:01+02:00", ["1",
                                                                                              "ok, é"], "")


@pytest.mark.parametrize("header, stamp, printed", [
    ("date", lambda i: f"{2000 + i // 12}-{i % 12 + 1:02}-01", "2001-02-01"),
    ("year", lambda i: str(1900 + i), "1913"),
    ("year,month,day", lambda i: f"{2000 + i // 12},{i % 12 + 1},1", "2001-02-01"),
    ("when", lambda i: f"25/12/2020 {i // 60:02}:{i % 60:02}:30", "2020-12-25T00:13:30")])
def test_dates_stay_dates(phasor, tmp_path, header, stamp, printed):
    (tmp_path / "in.csv").write_text(f"{header},v\n" + "".join(f"{stamp(i)},{v:.3f}\n"
                                                               for i, v in enumerate(buzzing(120))))
    phasor("filter", "in.csv", *LOW, "-o", "out.csv")
    old, new = (rows_of((tmp_path / name).read_text()) for name in ("in.csv", "out.csv"))
    assert [row[:-1] for row in new] == [row[:-1] for row in old]
    assert float(new[61][-1]) == pytest.approx(slow(120)[60], abs=0.01)
    assert rows_of(phasor("filter", "in.csv", "-o", "-").stdout)[14][0] == printed


@pytest.mark.parametrize("header, stamp, step", [
    ("Month,Day,Hour", lambda i: f"1,{1 + i // 24},{i % 24}", 3600),
    ("Year,DOY,MST", lambda i: f"2018,291,{i // 60 * 100 + i % 60}", 60),
    ("when", lambda i: f"2023-10-29 {i // 60 - (i >= 180):02}:{i % 60:02}", 60)])
def test_a_loggers_clock_is_the_axis(phasor, tmp_path, header, stamp, step):
    values = np.where(np.arange(400) == 20, -7999, buzzing(400))
    (tmp_path / "in.csv").write_text(f"{header},v\n" + "".join(f"{stamp(i)},{v:.3f}\n"
                                                               for i, v in enumerate(values)))
    assert phasor.json("info", "in.csv")["rate"] == pytest.approx(1 / step)
    phasor("filter", "in.csv", *LOW, "-o", "out.csv")
    rows = rows_of((tmp_path / "out.csv").read_text())[1:]
    assert [",".join(row[:-1]) for row in rows] == [stamp(i)
                                                    for i in range(400)] and rows[20][-1] == "-7999.000"
    np.testing.assert_allclose([float(row[-1]) for row in rows[50:350]], slow(400)[50:350], atol=0.01)


RANDOM = np.random.default_rng(2)
TIMES = {
    "dropped": np.flatnonzero(RANDOM.random(4000) > 0.05) / 200,
    "two bursts": np.r_[np.arange(2000), 400000 + np.arange(1800)] / 200,
    "many bursts": (np.arange(1000) + 30000 * np.arange(5)[:, None]).ravel() / 200,
    "jittered": (np.arange(4000) + RANDOM.uniform(-0.4, 0.4, 4000)) / 200,
    "backwards": np.arange(4000)[::-1] / 200,
}


@pytest.mark.parametrize("name", TIMES)
def test_rows_are_filtered_at_their_own_times(phasor, tmp_path, name):
    times = TIMES[name]
    low, high = np.sin(2 * np.pi * times), 0.5 * np.sin(2 * np.pi * 25 * times + 1)
    np.savetxt(tmp_path / "in.csv", np.c_[times, low + high], "%.6f", ",", header="time (s),v", comments="")
    for option, truth in (("--lowpass", low), ("--highpass", high)):
        phasor("filter", "in.csv", option, "6", "-o", "out.csv")
        printed = phasor("filter", "in.csv", option, "6", "-o", "-").stdout
        for lines in ((tmp_path / "out.csv").read_text().splitlines(), printed.splitlines()):
            table = np.loadtxt(lines[1:], delimiter=",")
            np.testing.assert_allclose(table[:, 0], times, atol=1e-6)
            assert np.sqrt(np.mean((table[:, 1] - truth) ** 2)) < 0.025


@pytest.mark.parametrize("layout", ["rows", "aligned", "units", "sensors", "placeholder"])
def test_each_layout_of_a_table_is_kept(phasor, tmp_path, layout):
    def text(values):
        return {
            "rows":
            ",".join(f"{v:.4f}" for v in values) + "\n",
            "aligned":
            "".join(f"{i / 10:8.2f}{v:9.4f}\n" for i, v in enumerate(values)),
            "units":
            "t (s),U\n" + "".join(f"{i},{v:.4f} V\n" if i % 3 < 2 else f"{i},{1000 * v:.1f} mV\n"
                                  for i, v in enumerate(values)),
            "sensors":
            "t (s),sensor,v\n" + "".join(f"{i},a,{v:.4f}\n{i},b,{-v:.4f}\n" for i, v in enumerate(values)),
            "placeholder":
            "t (s),v\n" + "".join(f"{i},{-999 if i == 3 else v:.4f}\n" for i, v in enumerate(values)),
        }[layout]

    (tmp_path / "in.dat").write_text(text(buzzing(400)))
    phasor("filter", "in.dat", *LOW, "-o", "out.dat")
    written, truth = (tmp_path / "out.dat").read_text(), text(slow(400))
    assert written.translate(dict.fromkeys(b"0123456789-. ")) == truth.translate(
        dict.fromkeys(b"0123456789-. "))
    assert ("-999.0000" in written) == (layout == "placeholder")
    assert layout != "aligned" or {len(line) for line in written.splitlines()} == {17}
    phasor("filter", "out.dat", "-o", "out.npy")
    np.testing.assert_allclose(
        np.load(tmp_path / "out.npy").reshape(400, -1)[50:350, 0],
        slow(400)[50:350], atol=0.003)


def test_a_code_is_filtered_when_it_is_asked_for(phasor, tmp_path):
    (tmp_path / "in.csv").write_text("t (s),v,valve\n" + "".join(f"{i},{v:.3f},{i % 2}\n"
                                                                 for i, v in enumerate(slow(99))))
    phasor("filter", "in.csv", *LOW, "--channel", "valve", "-o", "out.csv")
    row = rows_of((tmp_path / "out.csv").read_text())[51]
    assert row[1] == f"{slow(99)[50]:.3f}" and float(row[2]) == pytest.approx(0.5, abs=0.01)


def test_outlines_keep_their_names(phasor, tmp_path):
    turn = np.exp(2j * np.pi * np.arange(24) / 24)
    lines = [
        f"QR-{k},robur,{z.real:.3f},{z.imag:.3f}" for k in (17, 18) for z in turn * (k + (-1)**np.arange(24))]
    (tmp_path / "in.csv").write_text("\n".join(["specimen_id,species,x (mm),y (mm)", *lines, "Total,,0,0"])
                                     + "\n")
    phasor("filter", "in.csv", "--lowpass", "5", "-o", "out.csv")
    old, new = (rows_of((tmp_path / name).read_text()) for name in ("in.csv", "out.csv"))
    assert [row[:2] for row in new] == [row[:2] for row in old] and (new[0], new[-1]) == (old[0], old[-1])
    assert np.ptp([np.hypot(float(row[2]), float(row[3])) for row in new[1:25]]) < 0.1
    printed = rows_of(phasor("filter", "in.csv", "--lowpass", "5", "-o", "-").stdout)
    assert printed[0][:3] == ["stroke", "x (mm)", "y (mm)"] and printed[-1][-2:] == ["QR-18", "robur"]


def test_a_blemish_in_the_first_row_does_not_cost_the_names(phasor, tmp_path):
    (tmp_path / "in.csv").write_text("t (s),U (V)\n0,about 3\n" + "".join(f"{i},{i % 7}.5\n"
                                                                          for i in range(1, 30)))
    info = phasor.json("info", "in.csv")
    assert info["channels"] == [{"name": "U", "unit": "V"}] and "about 3" in info["warnings"][0]


@pytest.mark.parametrize("array", [
    np.array([buzzing(400)] * 3),
    np.asfortranarray(np.array([buzzing(400)] * 2, ">f4").T),
    (1000 * buzzing(400)).astype("int64")[None, :, None],
    np.array([buzzing(400) * (1 + 1j)] * 2, "complex64")])
def test_an_array_keeps_its_shape_and_type(phasor, tmp_path, array):
    np.save(tmp_path / "in.npy", array)
    phasor("filter", "in.npy", "--as", "signal", *LOW, "-o", "out.npy")
    result = np.load(tmp_path / "out.npy")
    assert (result.shape, result.dtype) == (array.shape, array.dtype)
    series = np.moveaxis(result.real, result.shape.index(400), -1).reshape(-1, 400) / abs(
        array.real).max() * 1.5
    np.testing.assert_allclose(series[:, 50:350],
                               np.broadcast_to(slow(400), series.shape)[:, 50:350], atol=0.005)


def ffmpeg(*arguments):
    subprocess.run(["ffmpeg", "-v", "error", *map(str, arguments)], check=True)


SOUND = ("-f", "lavfi", "-i", "anoisesrc=d=1:a=0.3:r=48000:seed=1")
TAGS = ("-ac", "2", "-metadata", "title=Blåsut", "-metadata", "artist=The Band", "-metadata",
        "copyright=1931")


@pytest.fixture(params=["wav", "flac", "mp3", "ogg", "aiff", "caf"])
def sound(request, tmp_path):
    Image.new("RGB", (24, 24), "red").save(tmp_path / "cover.png")
    cover = ("-i", tmp_path / "cover.png", "-map", "0", "-map", "1", "-c:v", "copy", "-disposition:v",
             "attached_pic")
    path = tmp_path / f"in.{request.param}"
    ffmpeg(
        *SOUND, *{
            "wav": ("-c:a", "pcm_s24le", "-write_bext", "1", "-metadata", "time_reference=5000000000"),
            "flac": (*cover, "-sample_fmt", "s32"),
            "mp3": (*cover, "-b:a", "320k"),
            "ogg": ("-q:a", "8"),
            "aiff": ("-write_id3v2", "1"),
            "caf": ("-c:a", "pcm_f32be")}[request.param], *TAGS, path)
    return path


def test_a_sound_keeps_its_tags_cover_and_encoding(phasor, sound):
    out = sound.with_stem("out")
    assert phasor("filter", sound, *LOW, "-o", out).stderr == ""
    assert [key for key in differences(ffprobe(sound), ffprobe(out)) if not key.endswith(":encoder")] == []
    assert sound.suffix in (".mp3", ".ogg") or differences(*exiftool(sound, out)) == {}
    old, new = (abs(np.fft.rfft(decoded(path)[:48000, 0], 48000)) ** 2 for path in (sound, out))
    assert new[:2000].sum() == pytest.approx(old[:2000].sum(),
                                             rel=0.1) and new[15000:].sum() < old.sum() / 1000


@pytest.mark.parametrize("extension", ["wav", "flac", "mp3", "opus"])
def test_tags_go_along_to_another_format(phasor, sound, extension):
    phasor("filter", sound, *LOW, "-o", f"out.{extension}")
    new = {key.split(":")[-1]: value for key, value in ffprobe(phasor.folder / f"out.{extension}").items()}
    assert (new["title"], new["artist"]) == ("Blåsut", "The Band")
    assert new.get("time_reference") == ("5000000000" if sound.suffix == ".wav" else None)
    assert new.get("width") == (24 if sound.suffix in (".flac", ".mp3") else None)
    assert "tags" in phasor("filter", sound, "-o", "out.npy").stderr


def test_a_sound_can_be_shared_without_names(phasor, sound):
    out = sound.with_stem("out")
    phasor("filter", sound, "--strip-personal", "-o", out)
    assert b"The Band" not in out.read_bytes() and "Blåsut" in ffprobe(out).values()


def test_depth_and_bit_rate_are_kept_or_chosen(phasor, tmp_path):
    soundfile.write(tmp_path / "in.caf", buzzing(48000) / 2, 48000, "ALAC_24")
    phasor("filter", "in.caf", *LOW, "-o", "out.caf")
    assert soundfile.info(tmp_path / "out.caf").subtype == "ALAC_24"
    phasor("filter", "in.caf", "--depth", "float", "-o", "out.wav")
    assert ffprobe(tmp_path / "out.wav")["0:codec_name"] == "pcm_f32le"
    for rate in (64, 128, 256):
        phasor("filter", "in.caf", "--bit-rate", rate, "-o", "out.mp3")
        assert ffprobe(tmp_path / "out.mp3")["bit_rate"] == 1000 * rate


@pytest.mark.parametrize("layout, channels", [("5.1", 6), ("7.1", 8), ("3.0", 3)])
def test_each_channel_keeps_its_loudspeaker(phasor, tmp_path, layout, channels):
    tones = "|".join(f"0.2*sin(2*PI*{40 + 10 * channel}*t)" for channel in range(channels))
    ffmpeg("-f", "lavfi", "-i", f"aevalsrc={tones}:c={layout}:d=1:s=48000", tmp_path / "0.wav")
    names = ["0.wav", "1.ogg", "2.opus", "3.flac", "4.wav"]
    for source, result in zip(names, names[1:]):
        phasor("filter", source, "-o", result)
        peaks = abs(np.fft.rfft(decoded(tmp_path / result), 48000, axis=0)).argmax(0)
        assert peaks.tolist() == list(range(40, 40 + 10 * channels, 10)), result


def test_a_recording_keeps_its_captures_and_annotations(phasor, tmp_path):
    meta = {
        "global": {
            "core:datatype": "ci16_be",
            "core:sample_rate": 1e6,
            "core:version": "1.0.0",
            "core:author": "me",
            "core:geolocation": {
                "type": "Point",
                "coordinates": [1, 2]}},
        "captures": [{
            "core:sample_start": 0,
            "core:frequency": 433.92e6}],
        "annotations": [{
            "core:sample_start": 10,
            "core:sample_count": 100,
            "core:label": "burst"}]}
    (tmp_path / "in.sigmf-meta").write_text(json.dumps(meta))
    (1000 * buzzing(400)).repeat(2).astype(">i2").tofile(tmp_path / "in.sigmf-data")
    phasor("filter", "in.sigmf-data", *LOW, "-o", "out.sigmf-meta")
    assert json.loads((tmp_path / "out.sigmf-meta").read_text()) == meta
    np.testing.assert_allclose(
        np.fromfile(tmp_path / "out.sigmf-data", ">i2")[100:700:2], 1000 * slow(400)[50:350], atol=3)
    phasor("filter", "in.sigmf-meta", "--strip-personal", "-o", "shared.sigmf-meta")
    shared = (tmp_path / "shared.sigmf-meta").read_text()
    assert "geolocation" not in shared and "author" not in shared and "core:frequency" in shared
    assert "annotations" in phasor("filter", "in.sigmf-meta", "-o", "out.npy").stderr
