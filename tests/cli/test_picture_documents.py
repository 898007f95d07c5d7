"""A filtered picture is the same document with new samples."""

import io
import subprocess

import numpy as np
import pytest
import tifffile
from other_readers import differences, exiftool, tiff_tags
from PIL import Image, ImageCms, ImageOps, PngImagePlugin
from scipy import ndimage

BLUR = ("--lowpass", "8px", "--rolloff", "gaussian", "--engine", "cpu")
TAGS = [
    "-Artist=Zoë Field", "-Copyright=© 1931 The Archive", "-DateTimeOriginal=2020:02:03 04:05:06",
    "-GPSLatitude=51.5", "-GPSLatitudeRef=N", "-SerialNumber=SN4711", "-ExposureTime=1/250",
    "-XMP-dc:Subject=harbour", "-XMP-dc:Rights=Archive", "-XMP-photoshop:City=Leith", "-IPTC:Keywords=boats"]


def scene(*shape, dtype=np.uint8):
    noise = np.random.default_rng(1).random(shape or (72, 96, 3))
    return (60 + 130 * noise).astype(dtype)


def blurred(plane):
    """What BLUR gives away from the border: half the amplitude at a period of 8 pixels."""
    sigma = 8 * np.sqrt(2 * np.log(2)) / (2 * np.pi)
    return ndimage.gaussian_filter(plane.astype(float), sigma)[12:-12, 12:-12]


def tag(path, *tags):
    subprocess.run(["exiftool", "-q", "-m", "-overwrite_original", *tags, path], check=True)


def by_name(path):
    return {key.split(":")[1]: value for key, value in exiftool(path)[0].items()}


@pytest.fixture(params=["jpg", "png", "tif"])
def tagged(request, tmp_path):
    path = tmp_path / f"in.{request.param}"
    Image.fromarray(scene()).save(path)
    tag(path, *TAGS)
    return path


def test_tags_stay_in_their_own_format(phasor, tagged):
    out = tagged.with_stem("out")
    assert phasor("filter", tagged, *BLUR, "-o", out).stderr == ""
    assert differences(*exiftool(tagged, out)) == {}


@pytest.mark.parametrize("extension", ["jpg", "png", "tif", "webp", "bmp"])
def test_another_format_carries_what_it_can_and_names_the_rest(phasor, tagged, extension):
    said = phasor("filter", tagged, *BLUR, "-o", f"out.{extension}").stderr
    old, new = by_name(tagged), by_name(phasor.folder / f"out.{extension}")
    for block, names in {"EXIF": "Artist Copyright DateTimeOriginal GPSLatitude ExposureTime",
                         "XMP": "Subject City", "IPTC": "Keywords"}.items():
        is_lost = extension == "bmp" or (extension, block) == ("webp", "IPTC")
        assert (block in said) == is_lost
        assert is_lost or [new[name] for name in names.split()] == [old[name] for name in names.split()]


def test_personal_details_can_be_left_out(phasor, tagged):
    out = tagged.with_stem("out")
    phasor("filter", tagged, "--strip-personal", "-o", out)
    for secret in ("Field", "SN4711", "Leith", "2020:02:03", "boats"):
        assert secret.encode() not in out.read_bytes()
    kept = by_name(out)
    assert "GPSLatitude" not in kept and kept["Copyright"] == "© 1931 The Archive" and kept[
        "Rights"] == "Archive"
    np.testing.assert_array_equal(Image.open(out), Image.open(tagged))


def test_a_crop_corrects_orientation_size_and_thumbnail(phasor, tmp_path):
    pixels = scene()
    pixels[:, 48:] = 255
    Image.fromarray(pixels).save(tmp_path / "in.jpg", quality=100)
    Image.fromarray(pixels).save(tmp_path / "small.jpg")
    tag(tmp_path / "in.jpg", "-Orientation#=6", "-ExifImageWidth=96", "-ExifImageHeight=72",
        f"-ThumbnailImage<={tmp_path / 'small.jpg'}", "-XMP-tiff:Orientation#=6")
    phasor("filter", "in.jpg", "--crop", "0,56,64,32", "-o", "out.jpg")
    tags = exiftool(tmp_path / "out.jpg")[0]
    assert [tags["IFD0:Orientation"], tags["XMP-tiff:Orientation"]] == [1, 1]
    assert (tags["ExifIFD:ExifImageWidth"], tags["ExifIFD:ExifImageHeight"]) == (64, 32)
    assert np.array(ImageOps.exif_transpose(Image.open(tmp_path / "out.jpg"))).min() > 250
    thumbnail = subprocess.check_output(["exiftool", "-b", "-ThumbnailImage", tmp_path / "out.jpg"])
    assert np.array(Image.open(io.BytesIO(thumbnail))).min() > 250


@pytest.mark.parametrize("settings", [{
    "quality": 100,
    "subsampling": 0}, {
        "quality": 70,
        "progressive": True}])
def test_a_jpeg_keeps_its_tables_and_its_untouched_blocks(phasor, tmp_path, settings):
    Image.fromarray(scene()).save(tmp_path / "in.jpg", comment="plate 7", **settings)
    recipe = ('{"format": "phasor-recipe", "version": 2, "steps": [{"step": "band", "high": "8px", '
              '"scope": {"protections": [{"rectangle": [0, 0, 48, 72]}]}}]}')
    phasor("filter", "in.jpg", "--recipe-json", recipe, "-o", "out.jpg")
    old, new = (Image.open(tmp_path / name) for name in ("in.jpg", "out.jpg"))
    assert new.quantization == old.quantization
    assert differences(*exiftool(old.filename, new.filename)) == {}
    np.testing.assert_array_equal(np.array(new)[:, :46], np.array(old)[:, :46])
    assert np.array(new)[:, 56:].std() < np.array(old)[:, 56:].std() / 2
    phasor("filter", "in.jpg", "--quality", "50", "-o", "small.jpg")
    old.save(tmp_path / "truth.jpg", quality=50)
    assert Image.open(tmp_path / "small.jpg").quantization == Image.open(tmp_path / "truth.jpg").quantization


def test_a_png_keeps_its_gamma_and_texts(phasor, tmp_path):
    chunks = PngImagePlugin.PngInfo()
    chunks.add(b"gAMA", (100000).to_bytes(4, "big"))
    chunks.add_text("Author", "Zoë", zip=True)
    chunks.add_itxt("Plate", "七")
    Image.fromarray(scene()).save(tmp_path / "in.png", pnginfo=chunks)
    phasor("filter", "in.png", *BLUR, "-o", "out.png")
    assert Image.open(tmp_path / "out.png").info == {"gamma": 1.0, "Author": "Zoë", "Plate": "七"}
    assert "'Plate'" in phasor("filter", "in.png", "-o", "out.tif").stderr
    other = Image.open(tmp_path / "out.tif")
    shown = ImageCms.profileToProfile(other, io.BytesIO(other.info["icc_profile"]),
                                      ImageCms.createProfile("sRGB"))
    np.testing.assert_allclose(shown, 255 * (1.055 * (scene() / 255) ** (1 / 2.4) - 0.055), atol=2)
    assert by_name(tmp_path / "out.tif")["Artist"] == "Zoë"


@pytest.mark.parametrize("extension", ["jpg", "tif"])
def test_cmyk_stays_cmyk_and_each_ink_is_filtered(phasor, tmp_path, extension):
    Image.fromarray(scene(72, 96, 4), "CMYK").save(tmp_path / f"in.{extension}",
                                                   **{"quality": 100} if extension == "jpg" else {})
    phasor("filter", f"in.{extension}", *BLUR, "-o", f"out.{extension}")
    old, new = (Image.open(tmp_path / f"{name}.{extension}") for name in ("in", "out"))
    assert new.mode == "CMYK"
    for ink in range(4):
        np.testing.assert_allclose(
            np.array(new)[12:-12, 12:-12, ink], blurred(np.array(old)[..., ink]), atol=2.1)
    assert "CMYK" in phasor("filter", f"in.{extension}", "-o", "out.png").stderr


@pytest.mark.parametrize("dtype, shape, settings", [
    ("uint16", (72, 96), {
        "compression": "zlib",
        "predictor": True}),
    ("float32", (72, 96), {
        "tile": (32, 48),
        "compression": "zlib",
        "byteorder": ">"}),
    ("uint16", (72, 96), {
        "byteorder": ">",
        "bigtiff": True,
        "rowsperstrip": 5,
        "photometric": "miniswhite"}),
    ("int64", (72, 96), {
        "resolution": ((1234567, 1000), (1234567, 1000))}),
    ("float16", (72, 96), {
        "extratags": [(65000, "s", 0, "a maker's", True), (65001, "d", 2, (1.5, -2), True)]}),
    ("uint8", (72, 96, 4), {
        "photometric": "rgb",
        "extrasamples": ["unspecified"]}),
    ("uint8", (72, 96, 6), {
        "photometric": "rgb",
        "planarconfig": "contig",
        "extrasamples": ["unspecified"] * 3}),
    ("int16", (72, 96, 5), {
        "photometric": "minisblack",
        "planarconfig": "contig"}),
    ("uint8", (3, 72, 96), {
        "photometric": "rgb",
        "planarconfig": "separate"}), ])
def test_a_tiff_keeps_its_layout(phasor, tmp_path, dtype, shape, settings):
    samples = scene(*shape, dtype=dtype)
    tifffile.imwrite(tmp_path / "in.tif", samples, **settings)
    phasor("filter", "in.tif", *BLUR, "-o", "out.tif")
    assert differences(tiff_tags(tmp_path / "in.tif"), tiff_tags(tmp_path / "out.tif")) == {}
    old, new = (np.atleast_3d(np.moveaxis(array, 0, -1) if shape[0] == 3 else array)
                for array in (samples, tifffile.imread(tmp_path / "out.tif")))
    for band in range(old.shape[2]):
        np.testing.assert_allclose(new[12:-12, 12:-12, band], blurred(old[..., band]), atol=0.6)


@pytest.mark.parametrize("compression", ["tiff_lzw", "packbits", "jpeg"])
def test_a_tiff_keeps_its_compression_and_its_other_pages(phasor, tmp_path, compression):
    label = Image.fromarray(scene(20, 30, 3))
    Image.fromarray(scene()).save(tmp_path / "in.tif", compression=compression, save_all=True,
                                  append_images=[label])
    phasor("filter", "in.tif", *BLUR, "-o", "out.tif")
    old, new = (Image.open(tmp_path / name) for name in ("in.tif", "out.tif"))
    assert new.info["compression"] == compression
    np.testing.assert_allclose(np.array(new)[12:-12, 12:-12, 1], blurred(np.array(old)[..., 1]), atol=8)
    old.seek(1), new.seek(1)
    np.testing.assert_array_equal(new, old)


@pytest.mark.parametrize("kind, axes", [("imagej", "TZCYX"), ("ome", "TZCYX"), ("ome", "CTZYX"),
                                        ("ome", "ZCTYX")])
def test_a_volume_is_z_alone(phasor, tmp_path, kind, axes):
    sizes = {"T": 3, "Z": 16, "C": 2, "Y": 16, "X": 16}
    grid = dict(zip(axes, np.indices([sizes[name] for name in axes])))
    level = 1000 * grid["C"] + 100 * grid["T"] + 500
    scale = ({"spacing": 100, "unit": "um", "zunit": "nm", "finterval": 2.5} if kind == "imagej" else
             {"PhysicalSizeX": 100, "PhysicalSizeXUnit": "nm", "PhysicalSizeY": 0.1, "PhysicalSizeZ": 0.1})
    tifffile.imwrite(tmp_path / "in.tif", (level + 50 *
                                           (-1)**grid["Z"]).astype("uint16"), resolution=(10, 10),
                     metadata={"axes": axes} | scale, photometric="minisblack", **{kind: True})
    info = phasor.json("info", "in.tif")
    assert (info["axes"], info["pages"]) == ({"T": 3, "Z": 16, "C": 2}, 96)
    assert info["pixel_size"][0] == info["pixel_size"][1]
    phasor("filter", "in.tif", "--volume", "--lowpass", "4px", "--rolloff", "ideal", "--border", "periodic",
           "-o", "out.tif")
    np.testing.assert_array_equal(tifffile.imread(tmp_path / "out.tif"), level)
    assert differences(tiff_tags(tmp_path / "in.tif"), tiff_tags(tmp_path / "out.tif")) == {}
    phasor("filter", "in.tif", "--channel", "2", "-o", "dye.tif")
    np.testing.assert_array_equal(tifffile.imread(tmp_path / "dye.tif"),
                                  tifffile.imread(tmp_path / "in.tif").take(1, axes.index("C")).reshape(
                                      tifffile.imread(tmp_path / "dye.tif").shape))
    phasor("filter", "in.tif", "--crop", "2,3,8,5", "--depth", "float", "-o", "part.tif")
    with tifffile.TiffFile(tmp_path / "part.tif") as part:
        assert (part.series[0].axes, part.series[0].shape[-2:], part.series[0].dtype) == (axes, (5, 8),
                                                                                          "float32")


def test_times_are_no_volume(phasor, tmp_path):
    frames = np.broadcast_to(np.array([0, 900, 0, 900], "uint16")[:, None, None], (4, 16, 16))
    tifffile.imwrite(tmp_path / "in.tif", frames, imagej=True, metadata={"axes": "TYX"})
    assert "along Z" in phasor("filter", "in.tif", "--volume", *BLUR, "-o", "out.tif").stderr
    np.testing.assert_array_equal(tifffile.imread(tmp_path / "out.tif"), frames)


STEPS = [("--lowpass", "0.1"), ("--denoise",), ("--deconvolve", "gaussian:1"),
         ("--lowpass", "0.1", "--deconvolve", "gaussian:1")]


@pytest.mark.parametrize("steps", STEPS)
@pytest.mark.parametrize("dtype, marker", [("float32", "-9999"), ("float32", "-3.4028235e+38"),
                                           ("int16", "-32768"), ("float64", "nan")])
def test_no_data_leaks_into_nothing(phasor, tmp_path, steps, dtype, marker):
    def result(hole):
        heights = 100 + 0 * scene(64, 64, dtype=dtype) + (scene(64, 64) % 7).astype(dtype)
        heights[20:40, 10:30] = heights[:3] = float(hole)
        tifffile.imwrite(tmp_path / "in.tif", heights, extratags=[(42113, "s", 0, hole, True)])
        phasor("filter", "in.tif", *steps, "-o", "out.tif")
        filtered = tifffile.imread(tmp_path / "out.tif")
        holes = (heights == heights[0, 0]) | np.isnan(heights)
        np.testing.assert_array_equal(filtered[holes], heights[holes])
        return filtered[~holes]

    ground = result(marker)
    assert 95 < ground.min() and ground.max() < 111
    np.testing.assert_allclose(ground, result("5000"), atol=1e-3)


@pytest.mark.parametrize("step, defect",
                         [("--denoise", np.random.default_rng(3).normal(0, 5, (256, 256))),
                          ("--remove-pattern", 8 * np.sin(np.indices((256, 256)).T @ [0.9, 0.4]))])
def test_automatic_tools_work_beside_a_large_hole(phasor, tmp_path, step, defect):
    ground = ndimage.gaussian_filter(np.random.default_rng(1).normal(100, 400, (256, 256)), 12)
    hole = np.add(*np.indices(ground.shape)) < 240
    tifffile.imwrite(tmp_path / "in.tif", np.where(hole, -9999, ground + defect).astype("float32"),
                     extratags=[(42113, "s", 0, "-9999", True)])
    phasor("filter", "in.tif", step, "-o", "out.tif")
    assert (tifffile.imread(tmp_path / "out.tif") - ground)[~hole].std() < 0.2 * defect.std()


def test_a_mask_is_a_hole_and_is_cropped_too(phasor, tmp_path):
    valid = np.hypot(*(np.indices((64, 64)) - 32)) < 25
    with tifffile.TiffWriter(tmp_path / "in.tif") as tiff:
        tiff.write(valid * np.uint8(150), metadata=None)
        tiff.write(valid, subfiletype=4, photometric="mask", metadata=None)
    assert phasor("filter", "in.tif", *BLUR, "--crop", "3,5,40,30", "-o", "out.tif").stderr == ""
    with tifffile.TiffFile(tmp_path / "out.tif") as tiff:
        np.testing.assert_array_equal(tiff.pages[0].asarray(), 150 * valid[5:35, 3:43])
        np.testing.assert_array_equal(tiff.pages[1].asarray(), valid[5:35, 3:43])


def test_no_sample_becomes_no_data(phasor, tmp_path):
    tifffile.imwrite(tmp_path / "in.tif", np.repeat([[1, 255]], 32, 1).repeat(32, 0).astype("uint8"),
                     extratags=[(42113, "s", 0, "0", True)])
    phasor("filter", "in.tif", "--lowpass", "8px", "--rolloff", "ideal", "-o", "out.tif")
    assert tifffile.imread(tmp_path / "out.tif").min() == 1


def test_a_crop_moves_the_georeference(phasor, tmp_path):
    tifffile.imwrite(tmp_path / "in.tif", scene(64, 64), extratags=[
        (33550, "d", 3, (30, 20, 0), True), (33922, "d", 6, (0, 0, 0, 500000, 4000000, 0), True)])
    phasor("filter", "in.tif", "--crop", "10,5,20,30", "-o", "out.tif")
    with tifffile.TiffFile(tmp_path / "out.tif") as tiff:
        assert tiff.pages[0].tags[33922].value == (0, 0, 0, 500300, 3999900, 0)
        np.testing.assert_array_equal(tiff.asarray(), scene(64, 64)[5:35, 10:30])
    assert "georeference" in phasor("filter", "in.tif", "-o", "out.png").stderr


@pytest.mark.parametrize("steps", STEPS)
def test_transparent_pixels_are_absent(phasor, tmp_path, steps):
    disc = np.zeros((64, 64, 4), "uint8")
    disc[np.hypot(*(np.indices((64, 64)) - 32)) < 20] = (200, 120, 40, 255)
    disc[:4, :, :3] = scene(4, 64, 3)
    Image.fromarray(disc).save(tmp_path / "in.png")
    phasor("filter", "in.png", *steps, "-o", "out.png")
    np.testing.assert_array_equal(Image.open(tmp_path / "out.png"), disc)


def test_values_keep_their_meaning(phasor, tmp_path):
    tifffile.imwrite(tmp_path / "lut.tif", np.full((8, 8), 1000, "uint16"), photometric="miniswhite",
                     description="ImageJ=1.54f", metadata=None)
    phasor("filter", "lut.tif", "-o", "lut.npy")
    assert (np.load(tmp_path / "lut.npy") == 1000).all()
    edge = np.repeat([[0, 1023]], 16, 1).repeat(8, 0)
    (tmp_path / "in.pgm").write_bytes(b"P5\n# ten bits\n32 8\n1023\n" + edge.astype(">u2").tobytes())
    phasor("filter", "in.pgm", "--lowpass", "8px", "--rolloff", "ideal", "-o", "out.pgm")
    header, samples = (tmp_path / "out.pgm").read_bytes().split(b"1023\n")
    assert header == b"P5\n# ten bits\n32 8\n" and np.frombuffer(samples, ">u2").max() == 1023
    phasor("filter", "in.pgm", "-o", "out.png")
    assert np.array(Image.open(tmp_path / "out.png")).max() == 65535


def test_depth_compression_and_the_removed_part_can_be_chosen(phasor, tmp_path):
    grey = scene(72, 96)
    Image.fromarray(grey).save(tmp_path / "in.png")
    phasor("filter", "in.png", *BLUR, "--depth", "float", "--compression", "deflate", "-o", "float.tif")
    phasor("filter", "in.png", *BLUR, "--depth", "16", "-o", "deep.png")
    phasor("filter", "in.png", *BLUR, "--removed", "-o", "removed.tif")
    floats = tifffile.imread(tmp_path / "float.tif")
    assert tiff_tags(tmp_path / "float.tif")["0:Compression"].startswith("<COMPRESSION.ADOBE_DEFLATE")
    np.testing.assert_allclose(floats[12:-12, 12:-12], blurred(grey), atol=0.02)
    np.testing.assert_allclose(Image.open(tmp_path / "deep.png"), floats * 257, atol=0.6)
    np.testing.assert_allclose(floats + tifffile.imread(tmp_path / "removed.tif"), grey, atol=1e-4)
    assert "no floats" in phasor("filter", "in.png", "--depth", "float", "-o", "out.png", status=2).stderr


def test_a_folder_is_filtered_into_another_format(phasor, tmp_path):
    for name in ("scans/a.png", "scans/box/a.png", "scans/b.PNG", "scans/b.bmp"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        Image.fromarray(scene()).save(tmp_path / name)
    (tmp_path / "scans/notes.md").write_text("no data")
    for _ in range(2):
        phasor("filter", "scans", *BLUR, "--format", "tif", "-o", "scans/out")
        names = sorted(
            str(path.relative_to(tmp_path / "scans/out")) for path in (tmp_path / "scans/out").rglob("*.*"))
        assert (len(names), names[0], names[-1]) == (4, "a.tif", "box/a.tif")
