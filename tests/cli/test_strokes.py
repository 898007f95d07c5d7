"""Strokes through the command line, against NumPy and closed forms."""

import io

import numpy as np
import pytest
from gains import gaussian, off_centre

SQUARE = np.array([0, 50, 50 + 50j, 50j])


def save(path, *strokes):
    rows = [f"{i},{z.real!r},{z.imag!r}" for i, points in enumerate(strokes)
            for z in map(complex, points)]
    path.write_text("\n".join(["stroke,x,y", *rows]) + "\n")
    return path


def table(text):
    lines = [line for line in text.splitlines() if not line.startswith("#")]
    return np.genfromtxt(io.StringIO("\n".join(lines)), delimiter=",", names=True, ndmin=1)


def strokes_in(text):
    rows = table(text)
    points = rows["x"] + 1j * rows["y"]
    return [points[rows["stroke"] == i] for i in np.unique(rows["stroke"])]


def walk(count, seed):
    return np.cumsum(np.random.default_rng(seed).normal(size=(count, 2)) @ [3, 3j]) + 500


def area(points):
    return np.sum(np.conj(points) * np.roll(points, -1)).imag / 2


@pytest.mark.parametrize("options, gain", [
    ("--lowpass 6 --rolloff gaussian", lambda k: gaussian(k, 6)),
    ("--highpass 4", lambda k: 1 - 1 / (1 + (k / 4) ** 8)),
    ("--bandpass 2:9 --rolloff gaussian", lambda k: gaussian(off_centre(k, 2, 9), 1)),
    ("--bandstop 2.5:9.5 --rolloff ideal", lambda k: (abs(k) < 2.5) | (abs(k) > 9.5)),
])
def test_periodic_border_is_the_plain_dft(phasor, tmp_path, engine, options, gain):
    strokes = [walk(count, count) for count in (129, 64, 2, 1, 129)]
    done = phasor("filter", save(tmp_path / "in.csv", *strokes), "-o", "-", "--engine", engine,
                  "--border", "periodic", *options.split())
    for points, result in zip(strokes, strokes_in(done.stdout), strict=True):
        harmonics = np.fft.fftfreq(len(points), 1 / len(points))
        np.testing.assert_allclose(result, np.fft.ifft(np.fft.fft(points) * gain(harmonics)),
                                   atol=2e-4)


def test_no_filter_changes_nothing(phasor, tmp_path):
    strokes = [walk(77, 1), np.array([1 + 1j, 1 + 1j, 2]), SQUARE]
    done = phasor("filter", save(tmp_path / "in.csv", *strokes), "-o", "-")
    for points, result in zip(strokes, strokes_in(done.stdout), strict=True):
        np.testing.assert_array_equal(result, points)


def test_open_and_closed_override_the_guess(phasor, tmp_path):
    path = save(tmp_path / "in.csv", SQUARE)
    [loop] = strokes_in(phasor("filter", path, "-o", "-", "--lowpass", 2).stdout)
    assert len(loop) > 30 and area(loop) == pytest.approx(2500)
    [line] = strokes_in(phasor("filter", path, "-o", "-", "--lowpass", 2, "--open").stdout)
    assert (line[0], line[-1]) == (0, 50j)
    half = 10 * np.exp(1j * np.linspace(0, np.pi, 50))
    [loop] = strokes_in(phasor("filter", save(path, half), "-o", "-", "--lowpass", 2,
                               "--closed").stdout)
    assert abs(loop[0] - loop[-1]) < 1 and area(loop) == pytest.approx(area(half))


def test_spectrum_is_the_fourier_series_along_arc_length(phasor, tmp_path, engine):
    circle = 3 + 4j + 10 * np.exp(1j * (0.5 + 2 * np.pi * np.linspace(0, 1, 2000) ** 2))
    path = save(tmp_path / "in.csv", SQUARE, circle, np.array([0, 10, 100]))
    rows = table(phasor("spectrum", path, "-o", "-", "--engine", engine).stdout)
    assert rows.dtype.names == ("stroke", "harmonic", "magnitude", "phase")
    series = (rows["magnitude"] * np.exp(1j * rows["phase"])).reshape(3, -1)
    k = rows["harmonic"].reshape(3, -1)[0]
    safe = np.where(k == 0, 1, k)
    truth = [np.where(k % 4 == 1, -200 * (1 + 1j) / (np.pi * safe) ** 2, (k == 0) * (25 + 25j)),
             (k == 0) * (3 + 4j) + (k == 1) * 10 * np.exp(0.5j),
             np.where(k == 0, 50, 100j / (2 * np.pi * safe))]
    np.testing.assert_allclose(series, truth, atol=5e-4)

    phasor("spectrum", path, "-o", "series.npy", "--engine", engine)
    np.testing.assert_allclose(np.load(tmp_path / "series.npy"), series, atol=1e-4)


@pytest.mark.parametrize("command", ["filter", "spectrum"])
@pytest.mark.parametrize("name, mark", [("out.png", b"\x89PNG"), ("out.svg", b"<svg")])
def test_pictures(phasor, tmp_path, command, name, mark):
    phasor(command, save(tmp_path / "in.csv", SQUARE, walk(40, 1)), "-o", name)
    assert mark in (tmp_path / name).read_bytes()[:400]


def test_match_ranks_by_the_distance_between_series(phasor, tmp_path):
    circle = np.exp(2j * np.pi * np.arange(60) / 60)
    query = save(tmp_path / "query.csv", np.roll(SQUARE[::-1], 1) * (2 - 3j) + 7)
    first = save(tmp_path / "first.csv", walk(50, 1), circle)
    second = save(tmp_path / "second.csv", np.array([5j]), SQUARE)
    matches = phasor.json("match", query, first, second)["matches"]
    assert [(m["file"], m["stroke"]) for m in matches[:2]] == [(str(second), 1), (str(first), 1)]
    assert len(matches) == 4 and matches[0]["distance"] < 1e-4

    # A square's harmonics 1, -3, 5, ... fall as their squares, and a circle has only the first.
    overlap = 1 / np.linalg.norm(np.arange(1, 16, 2) ** -2.0)
    assert matches[1]["distance"] == pytest.approx(np.sqrt(2 - 2 * overlap), rel=1e-3)


def test_bad_requests_are_named(phasor, tmp_path):
    path = save(tmp_path / "in.csv", np.array([5j, 5j]), SQUARE)
    (tmp_path / "signal.csv").write_text("t,v\n0,1\n1,2\n2,0\n")
    assert "dot" in phasor("match", path, path, status=1).stderr
    assert "no stroke 2" in phasor("match", path, path, "--stroke", 2, status=1).stderr
    assert "signal.csv" in phasor("match", path, "signal.csv", "--stroke", 1, status=1).stderr
    assert ".npy" in phasor("spectrum", path, "-o", "out.wav", status=2).stderr
    assert not (tmp_path / "out.wav").exists()


def test_keep_corners_and_order(phasor, tmp_path):
    path = save(tmp_path / "in.csv", SQUARE)
    [kept] = strokes_in(phasor("filter", path, "-o", "-", "--lowpass", 2, "--keep-corners").stdout)
    np.testing.assert_allclose(kept, SQUARE, atol=0.01)
    # In sample order a circle drawn at an uneven pace has many harmonics; along its arc it has one.
    u = np.linspace(0, 1, 300, endpoint=False)
    save(path, 10 * np.exp(1j * (2 * np.pi * u + 0.8 * np.sin(2 * np.pi * u))))
    misses = [np.ptp(abs(strokes_in(phasor("filter", path, "-o", "-", "--lowpass", 2, "--order",
                                           order).stdout)[0]))
              for order in ("arc_length", "samples")]
    assert misses[0] < 0.01 and misses[1] > 0.5


def test_an_image_is_traced_and_matched(phasor, tmp_path):
    picture = np.zeros((60, 80), np.uint8)
    picture[10:40, 25:55] = 200
    np.save(tmp_path / "block.npy", picture)
    [outline] = strokes_in(phasor("trace", "block.npy", "-o", "-").stdout)
    assert area(outline) == pytest.approx(900, abs=1)
    assert outline.mean() == pytest.approx(40 + 25j)
    shapes = save(tmp_path / "shapes.csv", np.exp(2j * np.pi * np.arange(60) / 60), SQUARE)
    assert phasor.json("match", "block.npy", shapes)["matches"][0]["stroke"] == 1
    assert "takes image data" in phasor("trace", shapes, "-o", "out.csv", status=1).stderr
