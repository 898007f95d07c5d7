"""The fft, convolve, correlate, engines and bench commands against NumPy and SciPy."""

import json

import numpy as np
import pytest
from scipy import signal

ENGINES = ["compute", "fragment", "radix2", "cpu"]


def noise(shape, dtype, seed=1):
    random = np.random.default_rng(seed)
    values = random.standard_normal(shape)
    if np.dtype(dtype).kind == "c":
        values = values + 1j * random.standard_normal(shape)
    return values.astype(dtype)


def error(found, expected):
    assert found.shape == expected.shape
    return np.linalg.norm(found - expected) / np.linalg.norm(expected)


def run(phasor, command, arrays, *options, status=0):
    names = [f"in{i}.npy" for i in range(len(arrays))]
    for name, array in zip(names, arrays):
        np.save(phasor.folder / name, array)
    output = phasor.folder / "out.npy"
    output.unlink(missing_ok=True)
    done = phasor(command, *names, "-o", output, *options, status=status)
    assert output.exists() == (status == 0)
    return np.load(output) if status == 0 else done.stderr


@pytest.mark.parametrize("name", ENGINES)
@pytest.mark.parametrize("shape,rank", [((3, 64), 1), ((3, 16, 32), 2), ((3, 3, 5, 14), 3)])
def test_every_type_equals_numpy(phasor, name, shape, rank):
    options = ["--engine", name, "--rank", rank]
    z, x = noise(shape, np.complex64), noise(shape, np.float32)
    if name == "radix2" and rank == 3:
        assert "1D and 2D" in run(phasor, "fft", [z], *options, status=1)
        return
    axes = tuple(range(1, rank + 1))
    half = z[..., :shape[-1] // 2 + 1]
    even = x + np.roll(np.flip(x, axes), 1, axes)
    for kind, data, expected, dtype in [
            ("c2c", z, np.fft.fftn(z, axes=axes), np.complex64),
            ("r2c", x, np.fft.rfftn(x, axes=axes), np.complex64),
            ("c2r", half, np.fft.irfftn(half, axes=axes), np.float32),
            ("r2r", even, np.fft.fftn(even, axes=axes).real, np.float32)]:
        found = run(phasor, "fft", [data], "--type", kind, *options)
        assert found.dtype == dtype
        assert error(found, expected) < 5e-7, kind


@pytest.mark.parametrize("name", ENGINES)
def test_doubles_are_exact_or_refused(phasor, name):
    z = noise((8, 4), np.complex128)
    if name in ("fragment", "radix2"):
        assert "double precision" in run(phasor, "fft", [z], "--engine", name, status=1)
    else:
        assert error(run(phasor, "fft", [z], "--engine", name, "--inverse"), np.fft.ifftn(z)) < 1e-14


@pytest.mark.parametrize("length", [1, 7, 16, 17, 30])
def test_length_cuts_or_pads_as_numpy_does(phasor, length):
    half = noise((4, 9), np.complex128)
    found = run(phasor, "fft", [half], "--type", "c2r", "--length", length)
    assert error(found, np.fft.irfftn(half, (4, length), (0, 1))) < 1e-14


def test_real_and_integer_arrays_can_be_centred_and_printed(phasor):
    x = np.arange(35, dtype=np.int16).reshape(5, 7)
    assert error(run(phasor, "fft", [x], "--centred"), np.fft.fftshift(np.fft.fftn(x))) < 1e-14
    table = np.loadtxt(phasor("fft", "in0.npy", "-o", "-").stdout.splitlines()[1:], delimiter=",")
    assert error(table[:, 2] + 1j * table[:, 3], np.fft.fftn(x).ravel()) < 1e-14
    assert list(table[9, :2]) == [1, 2]


@pytest.mark.parametrize("array,options,status,words", [
    (np.arange(8.0), ["--type", "r2r"], 1, "symmetric"),
    (np.ones(8, complex), ["--type", "r2c"], 1, "real data"),
    (np.ones(8), ["--type", "r2c", "--inverse"], 2, "c2r"),
    (np.ones(8), ["--length", "8"], 2, "c2r"),
    (np.ones(8), ["--rank", "2"], 1, "axes"),
    (np.ones((2, 2, 2, 2)), [], 1, "--rank"),
    (np.ones(1, complex), ["--type", "c2r"], 1, "--length"),
    (np.ones(0), [], 1, "in0.npy"),
    (np.ones(12, np.float32), ["--engine", "radix2"], 1, "powers of two"),
])
def test_bad_requests_are_refused(phasor, array, options, status, words):
    assert words in run(phasor, "fft", [array], *options, status=status)


@pytest.mark.parametrize("mode", ["full", "same", "valid"])
@pytest.mark.parametrize("command", ["convolve", "correlate"])
def test_modes_equal_scipy(phasor, command, mode):
    for left, right, dtype in [((50,), (8,), float), ((7,), (20,), complex),
                               ((20, 31), (4, 5), float), ((3, 4), (6, 9), complex)]:
        a, b = noise(left, dtype), noise(right, dtype, 2)
        expected = getattr(signal, command)(a, b, mode, method="direct")
        assert error(run(phasor, command, [a, b], "--mode", mode), expected) < 1e-14


def test_circular_has_lag_zero_first(phasor):
    a, b = noise((9, 14), float), noise((3, 5), complex, 2)
    spectra = np.fft.fft2(a), np.fft.fft2(b, a.shape)
    for command, product in [("convolve", spectra[0] * spectra[1]),
                             ("correlate", spectra[0] * spectra[1].conj())]:
        found = run(phasor, command, [a, b], "--mode", "circular")
        assert error(found, np.fft.ifft2(product)) < 1e-14


@pytest.mark.parametrize("name", ["compute", "cpu"])
def test_polynomials_multiply_exactly(phasor, name):
    a, b = np.random.default_rng(3).integers(0, 1000, (2, 10000))
    assert np.array_equal(np.rint(run(phasor, "convolve", [a, b], "--engine", name)), np.convolve(a, b))


def test_each_channel_of_a_table_is_convolved(phasor):
    x = noise((40, 2), float)
    np.savetxt(phasor.folder / "a.csv", np.c_[np.arange(40) / 10, x], delimiter=",",
               header="time,left,right", comments="")
    np.save(phasor.folder / "b.npy", [0.25, 0.5, 0.25])
    lines = phasor("convolve", "a.csv", "b.npy", "--mode", "same", "-o", "-").stdout.splitlines()
    assert lines[0].endswith("left,right")
    table = np.loadtxt(lines[1:], delimiter=",")
    assert error(table[:, 1:], signal.convolve(x, [[0.25], [0.5], [0.25]], "same")) < 1e-12
    assert table[-1, 0] == pytest.approx(3.9)


def test_a_colour_image_keeps_its_depth(phasor):
    pixels = np.random.default_rng(4).integers(0, 256, (12, 20, 3), dtype=np.uint8)
    (phasor.folder / "a.ppm").write_bytes(b"P6 20 12 255\n" + pixels.tobytes())
    np.save(phasor.folder / "b.npy", np.full((3, 3), 1 / 9))
    phasor("convolve", "a.ppm", "b.npy", "--mode", "same", "-o", "out.ppm")
    found = np.frombuffer((phasor.folder / "out.ppm").read_bytes()[-pixels.size:], np.uint8)
    expected = signal.convolve(pixels.astype(float), np.full((3, 3, 1), 1 / 9), "same")
    assert np.array_equal(found, np.rint(expected).ravel())


def test_unlike_operands_are_refused(phasor):
    assert "axes" in run(phasor, "convolve", [np.ones(8), np.ones((5, 5))], status=1)
    assert "NaN" in run(phasor, "convolve", [np.ones(8), np.full(2, np.nan)], status=1)
    assert "valid" in run(phasor, "correlate", [np.ones((2, 9)), np.ones((5, 5))], "--mode", "valid",
                          status=1)


def test_engines_reports_each_one(phasor):
    report = phasor.json("engines")
    assert [(row["name"], row["available"]) for row in report["engines"]] == [(n, True) for n in ENGINES]
    software = "llvmpipe" in report["engines"][0]["renderer"]
    assert report["auto"] == ("cpu" if software else "compute")


def test_opengl_33_has_no_compute_engine(phasor):
    old = {"MESA_GL_VERSION_OVERRIDE": "3.3", "MESA_GLSL_VERSION_OVERRIDE": "330"}
    rows = json.loads(phasor("engines", "--json", env=old).stdout)["engines"]
    if "llvmpipe" not in rows[1]["renderer"]:
        pytest.skip("only Mesa can be made to claim OpenGL 3.3")
    assert [row["available"] for row in rows] == [False, True, True, True]
    np.save(phasor.folder / "in.npy", np.ones(8))
    done = phasor("fft", "in.npy", "-o", "-", "--engine", "compute", env=old, status=1)
    assert "OpenGL 4.3" in done.stderr and done.stdout == ""


def test_bench_times_lone_and_batched_transforms(phasor):
    rows = phasor.json("bench", "--engine", "cpu", "--largest", 256)["rows"]
    jobs = {(tuple(row["shape"]), row["batch"]) for row in rows}
    assert jobs >= {((32,), 1), ((256,), 256), ((256, 256), 1)}
    assert all(row["milliseconds"]["cpu"] > 0 for row in rows)
    assert rows[0]["auto"] == "cpu"
