"""Tracing, describing and matching shapes."""

import csv

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage
from test_strokes import save

COLOURS = [(40, 90, 30), (225, 205, 70), (90, 60, 30), (235, 225, 170)]
ANGLES = np.linspace(0, 2 * np.pi, 300, endpoint=False)


def rows_of(phasor, *arguments):
    return list(csv.DictReader(line for line in phasor(*arguments, "-o", "-").stdout.splitlines()
                               if line[0] != "#"))


def radius(angle, size):
    return size * (1 + 0.15 * np.cos(5 * angle))


def leaves(path, sizes=(70, 60, 12, 50), fine=1, blur=0, noise=0, **saving):
    y, x = (np.mgrid[:200 * fine, :800 * fine] + 0.5) / fine
    picture = np.full((*x.shape, 3), 245.0)
    for i, (size, colour) in enumerate(zip(sizes, COLOURS)):
        z = x + 1j * y - (100 + 200 * i + 100j)
        picture[abs(z) < radius(np.angle(z), size)] = colour
    picture = picture.reshape(200, fine, 800, fine, 3).mean(axis=(1, 3))
    picture = ndimage.gaussian_filter(picture, (blur, blur, 0))
    picture += np.random.default_rng(0).normal(0, noise, picture.shape)
    Image.fromarray(picture.round().clip(0, 255).astype("u1")).save(path, **saving)
    return path


@pytest.mark.parametrize("look, most", [
    ({}, 0.15), ({"fine": 4}, 0.06), ({"fine": 2, "blur": 1, "noise": 2}, 0.2)])
def test_pale_and_dark_leaves_in_millimetres(phasor, look, most):
    rows = rows_of(phasor, "trace", leaves(phasor.folder / "a.png", dpi=(254, 254), **look))
    assert {row["stroke"] for row in rows} == set("0123")
    for stroke, (place, size) in enumerate([(0, 70), (1, 60), (3, 50), (2, 12)]):
        z = 10 * np.array([complex(float(row["x (mm)"]), float(row["y (mm)"])) for row in rows
                           if row["stroke"] == str(stroke)]) - (100 + 200 * place + 100j)
        assert np.sqrt(np.mean((abs(z) - radius(np.angle(z), size)) ** 2)) < most * (2 if size < 20 else 1)


def test_many_pictures_make_one_table(phasor):
    leaves(phasor.folder / "a.png", (70, 60), dpi=(254, 254))
    leaves(phasor.folder / "=b.png", (40,), dpi=(127, 127))
    phasor("trace", "a.png", "=b.png", "-o", "all.csv")
    rows = rows_of(phasor, "descriptors", "all.csv")
    assert [row["picture"].lstrip("'") for row in rows] == ["a.png", "a.png", "=b.png"]
    assert [float(row["area (mm²)"]) for row in rows] == pytest.approx(
        np.pi * np.array([7, 6, 8]) ** 2 * (1 + 0.15**2 / 2), rel=3e-3)
    leaves(phasor.folder / "c.png")
    assert "c.png" in phasor("trace", "a.png", "c.png", "-o", "all.csv", status=1).stderr
    assert len({row["stroke"] for row in rows_of(phasor, "trace", "c.png", "--threshold", 0.7)}) == 2


def kuhl_giardina(z, count):
    steps = np.roll(z, -1) - z
    times = np.r_[0, np.cumsum(abs(steps))]
    n = np.arange(1, count + 1)[:, None]
    turns = np.diff(np.exp(2j * np.pi * n * times / times[-1])) * times[-1] / (2 * np.pi**2 * n**2)
    x, y = turns @ (steps.real / abs(steps)), turns @ (steps.imag / abs(steps))
    start = np.angle(x[0] ** 2 + y[0] ** 2) / 2
    x, y = (part * np.exp(-1j * n[:, 0] * start) for part in (x, y))
    axis = x[0].real + 1j * y[0].real
    cosines, sines = (x.real + 1j * y.real) / axis, (x.imag + 1j * y.imag) / axis
    return np.c_[cosines.real, sines.real, cosines.imag, sines.imag]


def test_elliptic_coefficients_rebuild_the_shape(phasor, engine):
    z = (np.exp(1j * ANGLES) + 0.3 * np.exp(-1j * ANGLES + 1j) + 0.1j * np.exp(2j * ANGLES))
    z = z * (4 + 3j) + 9 - 2j
    lines = [f"QR-1,oak,{point.real},{point.imag}" for point in z]
    (phasor.folder / "in.csv").write_text("\n".join(["specimen_id,species,x (mm),y (mm)", *lines]))
    [row] = rows_of(phasor, "descriptors", "in.csv", "--elliptic", "--harmonics", 20, "--engine", engine)
    found = np.array([[float(row[f"{letter}{n}"]) for letter in "abcd"] for n in range(1, 21)])
    np.testing.assert_allclose(found, kuhl_giardina(z, 20), atol=2e-5)
    assert (row["specimen_id"], row["species"]) == ("QR-1", "oak")
    assert float(row["area (mm²)"]) == pytest.approx(25 * np.pi * (1 - 0.09 + 0.02), rel=1e-3)

    turns = np.outer(np.linspace(0, 2 * np.pi, 5000), np.arange(1, 21))
    unit = np.cos(turns) @ (found[:, 0] + 1j * found[:, 2]) + np.sin(turns) @ (found[:, 1] + 1j * found[:, 3])
    rebuilt = (unit * float(row["size (mm)"]) * np.exp(1j * np.radians(float(row["angle (degrees)"])))
               + complex(float(row["x0 (mm)"]), float(row["y0 (mm)"])))
    assert abs(rebuilt[:, None] - z).min(axis=0).max() < 0.01
    assert rows_of(phasor, "spectrum", "in.csv")[5]["species"] == "oak"
    assert phasor.json("match", "in.csv", "in.csv")["matches"][0]["labels"]["species"] == "oak"


def test_a_bracket_is_not_its_mirror_image(phasor):
    left = np.interp(np.linspace(0, 3, 60), range(4), [20, 0, 60j, 20 + 60j])
    shapes = save(phasor.folder / "shapes.csv", -left.conj(), left * (2 + 1j) + 5)
    found = phasor.json("match", save(phasor.folder / "query.csv", left), shapes)["matches"]
    assert found[0]["stroke"] == 1 and found[0]["distance"] < 1e-3 and found[1]["distance"] > 0.3


def test_gestures_are_named_from_one_template_each(phasor, corpus):
    strokes = {}
    for row in csv.DictReader((corpus / "field/strokes/gestures.csv").open()):
        strokes.setdefault((row["person"], row["gesture"], row["stroke"]), []).append(
            complex(float(row["x"]), float(row["y"])))
    right = []
    for person in sorted({key[0] for key in strokes}):
        own = [key for key in strokes if key[0] == person]
        name = save(phasor.folder / "own.csv", *(strokes[key] for key in own))
        labels = np.array([key[1] for key in own])
        tries = np.array([np.flatnonzero(labels == label) for label in np.unique(labels)])
        for templates in tries.T[:3]:
            distances = np.zeros((16, len(own)))
            for row, template in enumerate(templates):
                found = phasor.json("match", name, name, "--stroke", template, "--engine", "cpu")
                for match in found["matches"]:
                    distances[row, match["stroke"]] = match["distance"]
            right += list(np.delete(labels[templates][distances.argmin(axis=0)] == labels, templates))
    print(np.mean(right))
    assert np.mean(right) >= 0.975


def test_names_that_look_like_numbers_stay_names(phasor):
    names = ["1.1", "1.10", "007", "1e3"]
    lines = [f"{name},012,{z.real},{z.imag}" for name in names for z in np.exp(1j * ANGLES)]
    (phasor.folder / "in.csv").write_text("\n".join(["specimen,site,x,y", *lines]))
    rows = rows_of(phasor, "descriptors", "in.csv")
    assert [(row["specimen"], row["site"]) for row in rows] == [(name, "012") for name in names]


@pytest.mark.parametrize("edge, fall", [(6, 0), (0, 0.55)])
def test_a_scanners_edge_and_uneven_light_are_no_subjects(phasor, edge, fall):
    picture = np.array(Image.open(leaves(phasor.folder / "a.png", (70, 60), noise=2)), float)
    y, x = np.mgrid[-1:1:200j, -1:1:800j]
    picture *= 1 - fall / 2 * (x**2 + y**2)[..., None]
    picture[:edge] = picture[:, :edge] = 20
    Image.fromarray(picture.astype("u1")).save(phasor.folder / "a.png")
    areas = [float(row["area"]) for row in rows_of(phasor, "descriptors", "a.png", "--elliptic")]
    assert areas == pytest.approx(np.pi * np.array([70, 60]) ** 2 * (1 + 0.15**2 / 2), rel=0.01)


def test_a_blank_scan_has_no_outlines(phasor):
    blank = leaves(phasor.folder / "a.png", (), noise=2)
    assert "nothing" in phasor("trace", blank, "-o", "-", status=1).stderr
