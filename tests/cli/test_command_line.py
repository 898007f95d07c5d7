"""What every command shares: exit statuses, safe writing, batches, recipes and projects."""

import json
import os
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

from conftest import ROOT


def write_tones(path, rate, count):
    time = np.arange(count) / rate
    values = np.sin(2 * np.pi * 5 * time) + np.sin(2 * np.pi * 100 * time)
    np.savetxt(path, np.c_[time, values], delimiter=",", header="time,volts", comments="")
    return np.sin(2 * np.pi * 5 * time)


def values_in(path):
    return np.loadtxt(path, delimiter=",", skiprows=1)[:, 1]


@pytest.fixture
def tones(tmp_path):
    return write_tones(tmp_path / "in.csv", 1000, 1000)


def test_version_and_help(phasor):
    assert phasor("--version").stdout.startswith("phasor 0.")
    listed = phasor("--help").stdout.split()
    fixed = "info spectrum peaks filter fft convolve correlate shift deconvolve match engines demo bench"
    for command in fixed.split():
        assert command in listed


def test_no_display_is_explained(phasor):
    assert "no display" in phasor(status=1, env={"QT_QPA_PLATFORM": ""}).stderr


def test_a_good_run_says_nothing(phasor, tones):
    done = phasor("filter", "in.csv", "--lowpass", "20", "-o", "out.csv")
    assert (done.stdout, done.stderr) == ("", "")


@pytest.mark.parametrize("arguments, status, cause", [
    ("flter in.csv", 2, "flter"),
    ("filter in.csv", 2, "--output"),
    ("filter in.csv -o out.csv --lowpass fast", 2, "fast"),
    ("filter in.csv -o out.csv --lowpass -3", 2, "above zero"),
    ("filter in.csv -o out.csv --bandpass 9:3", 2, "LO must be below HI"),
    ("filter in.csv -o out.csv --rolloff steep", 2, "steep"),
    ("filter in.csv -o out.csv --engine vulkan", 2, "vulkan"),
    ("filter in.csv -o out.xyz", 2, "out.xyz"),
    ("filter in.csv -o ./in.csv", 2, "never overwritten"),
    ("spectrum in.csv -o in.csv", 2, "never overwritten"),
    ("filter in.csv -o out.csv --save-recipe in.csv", 2, "never overwritten"),
    ("filter in.csv -o out.csv --lowpass 8px", 1, "in.csv"),
    ("filter in.csv -o out.csv --remove-pattern", 1, "does not apply to signal data"),
    ("filter in.csv -o out.csv --recipe in.csv", 1, "not a Phasor recipe"),
    ("filter in.csv -o out.csv --save-recipe nowhere/r.json", 1, "nowhere/r.json"),
    ("filter gone.csv -o out.csv", 1, "gone.csv"),
])
def test_a_failure_names_its_cause_and_writes_nothing(phasor, tones, tmp_path, arguments, status, cause):
    before = (tmp_path / "in.csv").read_bytes()
    assert cause in phasor(*arguments.split(), status=status).stderr
    assert os.listdir(tmp_path) == ["in.csv"]
    assert (tmp_path / "in.csv").read_bytes() == before


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_an_input_is_safe_under_another_name(phasor, tones, tmp_path, link):
    link(tmp_path / "in.csv", tmp_path / "alias.csv")
    assert "never overwritten" in phasor("filter", "in.csv", "-o", "alias.csv", status=2).stderr


@pytest.mark.parametrize("read, written", [("meta", "data"), ("data", "meta")])
def test_a_sigmf_recording_is_safe_under_its_other_name(phasor, tones, tmp_path, read, written):
    phasor("filter", "in.csv", "-o", "a.sigmf-meta")
    before = (tmp_path / "a.sigmf-data").read_bytes()
    done = phasor("filter", f"a.sigmf-{read}", "--lowpass", "10", "-o", f"a.sigmf-{written}", status=2)
    assert "never overwritten" in done.stderr
    assert (tmp_path / "a.sigmf-data").read_bytes() == before


@pytest.mark.parametrize("command", ["spectrum", "descriptors", "trace"])
def test_the_source_of_a_project_is_an_input_too(phasor, tmp_path, command):
    shutil.copytree(ROOT / "tests/fixtures/format1", tmp_path, dirs_exist_ok=True)
    before = (tmp_path / "samples.csv").read_bytes()
    assert "never overwritten" in phasor(command, "signal.phasor", "-o", "samples.csv", status=2).stderr
    assert (tmp_path / "samples.csv").read_bytes() == before


def test_a_recipe_means_the_same_at_another_rate(phasor, tones, tmp_path):
    phasor("filter", "in.csv", "--lowpass", "20", "--border", "periodic", "--save-recipe", "r.json",
           "-o", "a.csv")
    slow_tone = write_tones(tmp_path / "other.csv", 4000, 8000)
    phasor("filter", "other.csv", "--recipe", "r.json", "-o", "b.csv")
    phasor("filter", "other.csv", "--recipe-json", (tmp_path / "r.json").read_text(), "-o", "c.csv")
    np.testing.assert_allclose(values_in(tmp_path / "a.csv"), tones, atol=1e-4)
    np.testing.assert_allclose(values_in(tmp_path / "b.csv"), slow_tone, atol=1e-4)
    assert (tmp_path / "b.csv").read_bytes() == (tmp_path / "c.csv").read_bytes()


def test_a_newer_recipe_is_refused_by_name(phasor, tones, tmp_path):
    (tmp_path / "r.json").write_text(json.dumps({"format": "phasor-recipe", "version": 3}))
    message = phasor("filter", "in.csv", "--recipe", "r.json", "-o", "out.csv", status=1).stderr
    assert "r.json" in message and "version 3" in message


def test_a_batch_goes_on_past_a_bad_file_and_keeps_names_apart(phasor, tones, tmp_path):
    (tmp_path / "bad.csv").write_text("")
    (tmp_path / "more").mkdir()
    slow_tone = write_tones(tmp_path / "more/in.csv", 2000, 2000)
    done = phasor("filter", "in.csv", "bad.csv", "more/in.csv", "--lowpass", "20", "--border", "periodic",
                  "-o", "out", status=1)
    assert "1 of 3 files failed: bad.csv" in done.stderr
    results = list((tmp_path / "out").iterdir())
    [from_more] = [path for path in results if path.name.startswith("in-more-")]
    assert len(results) == 2
    np.testing.assert_allclose(values_in(from_more), slow_tone, atol=1e-4)


def test_a_project_is_filtered_by_its_own_recipe(phasor, tmp_path):
    shutil.copytree(ROOT / "tests/fixtures/format1", tmp_path, dirs_exist_ok=True)
    phasor("filter", "signal.phasor", "-o", "a.csv")
    phasor("filter", "samples.csv", "--rate", "100", "--lowpass", "10", "-o", "b.csv")
    assert (tmp_path / "a.csv").read_bytes() == (tmp_path / "b.csv").read_bytes()
    assert "never overwritten" in phasor("filter", "signal.phasor", "-o", "samples.csv", status=2).stderr
    assert "of its own" in phasor("filter", "signal.phasor", "--lowpass", "1", "-o", "c.csv", status=1).stderr


def test_a_decimal_comma_locale_changes_nothing(phasor, tones, tmp_path, engine):
    subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", tmp_path / "de_DE"], check=True)
    german = {"LOCPATH": str(tmp_path), "LC_ALL": "de_DE", "XDG_CACHE_HOME": str(tmp_path / "cache")}
    assert subprocess.check_output(["locale", "decimal_point"], env=os.environ | german) == b",\n"
    arguments = ("filter", "in.csv", "--lowpass", "20.5", "--engine", engine, "-o", "-")
    assert phasor(*arguments, env=german).stdout == phasor(*arguments).stdout


def test_the_demo_takes_the_gratings_out_of_its_picture(phasor, tmp_path):
    phasor("demo", "-o", "demo")
    for name in ("picture", "signal", "stroke"):
        for stage in ("before", "spectrum", "after"):
            assert np.std(Image.open(tmp_path / f"demo/{name}-{stage}.png").convert("L")) > 1
    pictures = [Image.open(tmp_path / f"demo/picture-{stage}.png") for stage in ("before", "after")]
    before, after = (np.abs(np.fft.rfft2(picture.convert("L")))[20:-20, 50:] for picture in pictures)
    assert after.max() < before.max() / 30
