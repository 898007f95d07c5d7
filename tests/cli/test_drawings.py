"""SVG documents, and what Automatic makes of drawings."""

import re
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage, spatial
from test_strokes import save, strokes_in

TURNS = 2 * np.pi * np.arange(80) / 80
HEAD = ('<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        'xmlns:s="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd" '
        'width="200mm" height="150mm" viewBox="-100 -75 200 150">')


def shaky(seed=0, size=0.6, radius=50):
    return radius * np.exp(1j * TURNS) + np.random.default_rng(seed).normal(size=(80, 2)) @ [size, size * 1j]


def listed(points):
    return " ".join(f"{z.real:.5g},{z.imag:.5g}" for z in points)


def through(nodes):
    """A closed Catmull-Rom curve, as a pencil tool stores one."""
    after = np.roll(nodes, -1)
    handles = (after - np.roll(nodes, 1)) / 6
    curves = zip(nodes + handles, after - np.roll(handles, -1), after)
    return f"M{listed(nodes[:1])}" + "".join(f"C{listed(curve)}" for curve in curves) + "Z"


def smoothed(phasor, body, *options):
    (phasor.folder / "in.svg").write_text(HEAD + body + "</svg>")
    phasor("filter", "in.svg", *(options or ("--lowpass", "auto")), "-o", "out.svg")
    return (phasor.folder / "out.svg").read_text()


def outlines(phasor, name):
    return strokes_in(phasor("filter", name, "-o", "-").stdout)


def rendered(path):
    target = path.with_suffix(".png")
    subprocess.run(["rsvg-convert", "-b", "white", "-w", "400", "-o", target, path], check=True)
    return np.asarray(Image.open(target).convert("RGB"), float)


def along(points, closed=True):
    points = np.r_[points, points[:1]] if closed else points
    lengths = np.r_[0, np.cumsum(abs(np.diff(points)))]
    return np.interp(np.linspace(0, lengths[-1], 3000), lengths, points)


def apart(points, curve):
    return spatial.KDTree(np.c_[curve.real, curve.imag]).query(np.c_[points.real, points.imag])[0]


def test_only_the_shaky_outline_changes(phasor):
    body = f'''<!-- mine --><style>.a{{fill:gold}}</style>
<g id="layer" s:insensitive="true" transform="rotate(30) scale(1 .7)">
  <path  id='sun' class="a" fill-rule="evenodd"
    d="{through(shaky())} m-45,5 10,0 0,10z l-3,9 -5,0z"><title>S</title></path>
  <rect x="60" y="-9" width="20" height="35" fill="brown"/></g>
<text y="70" font-size="9">My &amp; your sun</text><g style="display:none"><path d="M0,5H29"/></g>
<image href="http://example.invalid/a.png"/><script>fail()</script>'''
    result = smoothed(phasor, body)
    assert re.sub(' d="[^"]*"', "", result) == re.sub(' d="[^"]*"', "", HEAD + body + "</svg>")
    before, after = outlines(phasor, "in.svg"), outlines(phasor, "out.svg")
    assert len(after) == 4
    for old, new in zip(before[1:], after[1:]):
        np.testing.assert_allclose(new, old, atol=1e-8)
    circle = along(after[0]) * np.exp(-1j * np.pi / 6)
    assert np.std(abs(circle.real + 1j * circle.imag / 0.7)) < 0.3
    change = abs(rendered(phasor.folder / "in.svg") - rendered(phasor.folder / "out.svg")).max(axis=2)
    assert 0 < np.mean(change > 8) < 0.02


def test_shapes_keep_their_paint_and_clones_stay_clones(phasor):
    body = ('<style>rect{fill:red}</style><defs><polygon id="p" points="0,0 30,0 30,30 0,30"/></defs>'
            '<use xlink:href="#p" fill="blue"/><use xlink:href="#p" x="40" fill="green"/>'
            '<rect id="r" x="-60" width="30" height="30" style=\'stroke:#000\'></rect>')
    root = ElementTree.fromstring(smoothed(phasor, body, "--lowpass", 2))
    assert [element.tag.split("}")[1] for element in root] == ["style", "defs", "use", "use", "path"]
    assert set(root[4].attrib) == {"id", "style", "d"}
    picture = rendered(phasor.folder / "out.svg")
    assert [tuple(picture[180, x]) for x in (110, 230, 310)] == [(255, 0, 0), (0, 0, 255), (0, 128, 0)]
    assert [picture[152, x].min() for x in (82, 202, 282)] == [255] * 3


def test_a_small_mark_is_as_exact_as_a_large_one(phasor):
    smoothed(phasor, f'<polygon points="{listed(shaky())}"/><path d="M{listed(shaky() / 1000)}z"/>')
    large, small = outlines(phasor, "out.svg")
    assert apart(1000 * along(small), along(large)).max() < 0.2


def test_real_drawings_come_back_as_they_were(phasor, corpus):
    for path in corpus.glob("**/strokes/*.svg"):
        phasor("filter", path, "-o", "out.svg")
        assert (phasor.folder / "out.svg").read_bytes() == path.read_bytes()


def gear(teeth, height):
    steps = np.arange(4 * teeth)
    return (50 - height * (steps % 4 > 1)) * np.exp(2j * np.pi * steps / steps.size)


EXACT = {
    "stamp": '<path d="M0 0{}"/>'.format("h4v4h4v-4" * 30),
    "leaf": '<polygon points="{}"/>'.format(listed(
        (lambda a: (1 + 0.04 * (a * 30 / (2 * np.pi) % 1)) * (80 * np.cos(a) + 50j * np.sin(a)))(
            np.linspace(0, 2 * np.pi, 900, endpoint=False)))),
    "burst": '<polygon points="{}"/>'.format(listed(
        (gear(12, 0) * (1 - 0.3 * (np.arange(48) % 2))) * np.random.default_rng(2).uniform(0.9, 1.1, 48))),
    "key": '<path d="M0 0h9v3h4v-2h3v5h5v-6h4v9h-7v2h-3v-3h-6v4h-2v5h-4v-7h-3z"/>',
    "gear": f'<polygon points="{listed(gear(40, 4))}"/>',
    "fine gear": f'<polygon points="{listed(gear(120, 1))}"/>',
    "zigzag": f'<polyline points="{listed(np.arange(80) * 2.1 + 3j * (np.arange(80) % 2))}"/>',
    "saw": f'<polyline points="{listed(np.arange(90) // 2 * 3 + 2j * (np.arange(90) % 2))}"/>',
    "scallops": f'<path d="{through((50 + 0.8 * (-1) ** np.arange(80)) * np.exp(1j * TURNS))}"/>',
    "ellipse": '<ellipse rx="40" ry="9"/><rect width="50" height="20" rx="4"/>',
    "spiral": f'<polyline points="{listed(np.linspace(5, 50, 400) * np.exp(np.linspace(0, 20j, 400)))}"/>',
    "coast": '<polyline points="{}"/>'.format(
        listed(np.cumsum(np.random.default_rng(1).normal(size=(600, 2)) @ [1, 1j] + 0.2)))}


@pytest.mark.parametrize("name", EXACT)
def test_what_is_meant_stays(phasor, name):
    assert smoothed(phasor, EXACT[name]) == HEAD + EXACT[name] + "</svg>"


@pytest.mark.parametrize("seed", range(8))
def test_shake_goes_however_it_is_stored(phasor, seed):
    smoothed(phasor, f'<polygon points="{listed(shaky(seed))}"/><path d="{through(shaky(seed))}"/>')
    flattened = save(phasor.folder / "flat.csv", outlines(phasor, "in.svg")[1])
    results = outlines(phasor, "out.svg")
    results += strokes_in(phasor("filter", flattened, "--lowpass", "auto", "-o", "-").stdout)
    for result in results:
        assert np.sqrt(np.mean((abs(along(result)) - 50) ** 2)) < 0.3


def drawn_with_a_mouse(phasor, points):
    rows = [f"{z.real:.0f},{z.imag:.0f},{8 * i}" for i, z in enumerate(points)]
    (phasor.folder / "in.csv").write_text("\n".join(["x,y,time (ms)", *rows]))
    return along(strokes_in(phasor("filter", "in.csv", "--lowpass", "auto", "-o", "-").stdout)[0], False)


def test_a_square_wave_stays_square(phasor):
    wave = along(np.array([0, 80j, 60 + 80j, 60, 120, 120 + 80j, 180 + 80j, 180, 240]), False)
    result = drawn_with_a_mouse(phasor, wave[::25])
    assert apart(result, wave).max() < 0.8 and apart(wave[:-30], result).max() < 2.5


@pytest.mark.parametrize("seed", range(6))
def test_a_trembling_line_comes_straight(phasor, seed):
    tremor = ndimage.gaussian_filter1d(np.random.default_rng(seed).normal(size=(100, 2)), 1.3, axis=0)
    points = np.linspace(0, 250, 100) + 2.5 * (tremor / tremor.std()) @ [1, 1j]
    result = drawn_with_a_mouse(phasor, points)[300:-300]
    assert np.abs(np.diff(result.imag)).sum() < 0.3 * np.abs(np.diff(points[10:-10].imag)).sum()


def test_a_low_pass_for_some_strokes_replaces_that_for_all(phasor):
    name = save(phasor.folder / "in.csv", shaky(1), shaky(2))
    recipe = ('{"format": "phasor-recipe", "version": 2, "steps": ['
              '{"step": "band", "type": "lowpass", "high": "2"},'
              '{"step": "band", "type": "lowpass", "high": "30", "scope": {"strokes": [2]}}]}')
    both = strokes_in(phasor("filter", name, "--recipe-json", recipe, "-o", "-").stdout)
    for stroke, cutoff in enumerate((2, 30)):
        alone = strokes_in(phasor("filter", name, "--lowpass", cutoff, "-o", "-").stdout)
        np.testing.assert_allclose(both[stroke], alone[stroke])


def test_several_drawings_lie_side_by_side(phasor):
    rows = [f"{drawing},{z.real},{z.imag}" for drawing in range(4) for z in shaky(size=0)]
    (phasor.folder / "in.csv").write_text("\n".join(["drawing,x,y", *rows]))
    phasor("filter", "in.csv", "-o", "out.svg")
    assert ndimage.label(rendered(phasor.folder / "out.svg")[..., 0] < 200, np.ones((3, 3)))[1] == 4


def test_pressure_becomes_width(phasor):
    rows = [f"{x},{0.2 * abs(x - 150)},{x / 300}" for x in range(0, 301, 3)]
    (phasor.folder / "in.csv").write_text("\n".join(["x,y,pressure", *rows]))
    phasor("filter", "in.csv", "--as", "strokes", "-o", "out.svg")
    ink = (255 - rendered(phasor.folder / "out.svg")[..., 0]).sum(axis=0)
    assert ink[338] / ink[61] == pytest.approx((0.3 + 1.4 * 0.874) / (0.3 + 1.4 * 0.126), rel=0.12)


def test_a_pdf_has_the_page_and_the_colours(phasor):
    smoothed(phasor, '<rect width="50" height="50" fill="#f00"/>')
    phasor("filter", "in.svg", "-o", "out.pdf")
    box = re.search(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)", (phasor.folder / "out.pdf").read_bytes())
    assert [float(side) * 25.4 / 72 for side in box.groups()] == pytest.approx([200, 150], abs=0.4)
    phasor("filter", "in.svg", "-o", "out.png")
    assert Image.open(phasor.folder / "out.png").getpixel((1000, 800)) == (255, 0, 0)


def test_a_pdf_has_the_text_of_its_svg_and_does_not_say_otherwise(phasor):
    (phasor.folder / "in.svg").write_text(HEAD + '<text y="20">Sun</text><path d="M1 1L50 60L90 20"/></svg>')
    assert "text" not in phasor("filter", "in.svg", "--lowpass", "auto", "-o", "out.pdf").stderr
    assert b"/Font" in (phasor.folder / "out.pdf").read_bytes()
