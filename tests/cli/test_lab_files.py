"""Workbooks, archives, and the files of labs, microscopes and telescopes, against other libraries."""

import datetime
import gzip
import io
import subprocess
import zipfile

import h5py
import mrcfile
import numpy as np
import openpyxl
import pytest
import scipy.io
import tifffile
from astropy.io import fits
from instrument_files import edf, edf_signals, gatan, gwyddion
from PIL import Image
from scipy import ndimage

SLOW = np.sin(2 * np.pi * np.arange(1000) / 100)
BUZZING = SLOW + 0.5 * (-1) ** np.arange(1000)
PIXELS = np.random.default_rng(1).uniform(100, 200, (48, 64)).astype("float32")
BLUR = ("--lowpass", "8px", "--rolloff", "gaussian", "--engine", "cpu")
SMOOTHING = ("--lowpass", "5samples", "--engine", "cpu")


def opened(phasor, name, *options):
    phasor("filter", name, "-o", "samples.npy", "--engine", "cpu", *options)
    return phasor.json("info", name, *options), np.load(phasor.folder / "samples.npy")


def assert_blurred(result, source):
    """A Gaussian low-pass is half at its cut-off, here 8 pixels."""
    truth = ndimage.gaussian_filter(source.astype(float), 8 * np.sqrt(2 * np.log(2)) / (2 * np.pi))
    np.testing.assert_allclose(result[8:-8, 8:-8], truth[8:-8, 8:-8], atol=0.6)


def workbook(path):
    book = openpyxl.Workbook()
    book.active.append(["Rig", 4])
    sheet = book.create_sheet("Run")
    sheet.append(["when", "U (mV)", "spare"])
    for i, value in enumerate(BUZZING):
        sheet.append([datetime.datetime(2024, 3, 1) + datetime.timedelta(seconds=2 * i), value]
                     + [value] * (i > 0))
    sheet["B5"].number_format = "0.00"
    book["Sheet"]["A2"] = "=SUM(Run!B2:B9)"
    book.save(path)


def test_a_workbook_opens_its_largest_sheet_and_comes_back_whole(phasor, tmp_path):
    workbook(tmp_path / "in.xlsx")
    info, samples = opened(phasor, "in.xlsx")
    assert (info["rate"], info["datasets"]) == (0.5, ["Sheet", "Run"])
    assert info["channels"][0] == {"name": "U", "unit": "mV"}
    np.testing.assert_allclose(samples[:, 0], BUZZING, atol=1e-9)
    phasor("filter", "in.xlsx", "-o", "out.xlsx", *SMOOTHING)
    old, new = (openpyxl.load_workbook(tmp_path / name) for name in ("in.xlsx", "out.xlsx"))
    assert list(new["Sheet"].values) == list(old["Sheet"].values)
    assert [cell.value for cell in new["Run"]["A"]] == [cell.value for cell in old["Run"]["A"]]
    assert (new["Run"]["B5"].number_format, new["Run"]["C2"].value) == ("0.00", None)
    np.testing.assert_allclose([cell.value for cell in new["Run"]["B"][51:901]], SLOW[50:900], atol=0.003)


def test_a_name_like_a_formula_stays_text_in_a_new_workbook(phasor, tmp_path):
    (tmp_path / "in.csv").write_text("t (s),=A1\n" + "".join(f"{i},{v}\n" for i, v in enumerate(SLOW)))
    phasor("filter", "in.csv", "-o", "out.xlsx")
    column = openpyxl.load_workbook(tmp_path / "out.xlsx").active["B"]
    assert (column[0].value, column[0].data_type) == ("=A1", "s")
    np.testing.assert_allclose([cell.value for cell in column[1:]], SLOW, atol=1e-12)


def test_an_open_document_sheet_repeats_its_cells(phasor, tmp_path):
    def cell(value, repeats=1):
        return (f'<t:table-cell o:value-type="float" o:value="{value}" '
                f't:number-columns-repeated="{repeats}"/>')

    names = "".join(f'<t:table-cell o:value-type="string"><p>{name}</p></t:table-cell>'
                    for name in ("t (ms)", "a", "b"))
    rows = [names] + [cell(i) + cell(value, 2) for i, value in enumerate(SLOW)]
    with zipfile.ZipFile(tmp_path / "in.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("content.xml",
                      '<o:document-content xmlns:o="o" xmlns:t="t"><o:body><o:spreadsheet>'
                      '<t:table t:name="Run">' + "".join(f"<t:table-row>{row}</t:table-row>" for row in rows)
                      + '<t:table-row t:number-rows-repeated="1047575"><t:table-cell/></t:table-row>'
                      "</t:table></o:spreadsheet></o:body></o:document-content>")
    info, samples = opened(phasor, "in.ods")
    assert info["rate"] == 1000
    np.testing.assert_allclose(samples, np.c_[SLOW, SLOW], atol=1e-9)


def test_packed_files_open_as_they_would_unpacked(phasor, tmp_path):
    table = "t (s),v\n" + "".join(f"{i / 4},{v}\n" for i, v in enumerate(SLOW))
    (tmp_path / "in.csv.gz").write_bytes(gzip.compress(table.encode()))
    picture = io.BytesIO()
    tifffile.imwrite(picture, PIXELS)
    with zipfile.ZipFile(tmp_path / "in.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("run/a.csv", table)
        archive.writestr("run/b.tif", picture.getvalue())
        archive.writestr("__MACOSX/run/._a.csv", "x")
    for info, samples in (opened(phasor, "in.csv.gz"), opened(phasor, "in.zip", "--dataset", "run/a.csv")):
        assert info["rate"] == 4
        np.testing.assert_allclose(samples.ravel(), SLOW, atol=1e-9)
    info, samples = opened(phasor, "in.zip", "--dataset", "2")
    assert info["datasets"] == ["run/a.csv", "run/b.tif"] and np.array_equal(samples, PIXELS)
    assert "run/a.csv" in phasor("info", "in.zip", "--dataset", "other", status=1).stderr


@pytest.mark.parametrize("name", ["in.mat", "in.npz", "in.h5"])
def test_a_rate_beside_the_data_is_used(phasor, tmp_path, name):
    arrays = {"volts": np.c_[SLOW, BUZZING], "Fs": 2500.0, "rate": 25.0, "gains": np.arange(9.0)}
    if name == "in.mat":
        scipy.io.savemat(tmp_path / name, {"run": arrays}, do_compression=True)
    elif name == "in.npz":
        np.savez_compressed(tmp_path / name, **arrays)
    else:
        with h5py.File(tmp_path / name, "w") as file:
            file.update(arrays)
    info, samples = opened(phasor, name)
    assert info["rate"] == 2500 and len(info["datasets"]) == 2 and "gains" in info["warnings"][0]
    np.testing.assert_allclose(samples, arrays["volts"], atol=1e-9)


def test_a_matlab_matrix_keeps_its_rows(phasor, tmp_path):
    scipy.io.savemat(tmp_path / "in.mat", {"picture": PIXELS})
    assert np.array_equal(opened(phasor, "in.mat")[1], PIXELS)


def test_matlab_73_names_cells_as_matlab_does_and_skips_sparse_matrices(phasor, tmp_path):
    with h5py.File(tmp_path / "in.mat", "w", userblock_size=512) as file:
        parts = [file.create_dataset(f"#refs#/{name}", data=[values]) for name, values in
                 (("b", SLOW), ("a", BUZZING[:50]))]
        file.create_dataset("runs", data=[[part.ref for part in parts]], dtype=h5py.ref_dtype)
        file["runs"].attrs["MATLAB_class"] = np.bytes_("cell")
        file["holey/data"] = np.arange(5000.0)
        file["holey"].attrs["MATLAB_sparse"] = 9000
    with open(tmp_path / "in.mat", "r+b") as file:
        file.write(b"MATLAB 7.3 MAT-file".ljust(124) + b"\0\2IM")
    assert phasor.json("info", "in.mat")["datasets"] == ["runs{1}", "runs{2}"]
    assert phasor.json("info", "in.mat", "--dataset", "runs{2}")["samples"] == 50


def test_hdf5_reads_nothing_from_other_files(phasor, tmp_path):
    with h5py.File(tmp_path / "other.h5", "w") as file:
        file["values"] = SLOW
    SLOW.tofile(tmp_path / "other.bin")
    with h5py.File(tmp_path / "in.h5", "w") as file:
        file["linked"] = h5py.ExternalLink("other.h5", "values")
        file.create_dataset("outside", (1000,), "f8", external=[("other.bin", 0, 8000)])
        layout = h5py.VirtualLayout((1000,), "f8")
        layout[:] = h5py.VirtualSource("other.h5", "values", (1000,))
        file.create_virtual_dataset("virtual", layout)
        file["own"] = BUZZING[:50]
        file["own"].attrs.update(dt=0.5, units="Pa")
    for name in ("outside", "virtual"):
        assert "other files" in phasor("info", "in.h5", "--dataset", name, status=1).stderr
    info = phasor.json("info", "in.h5", "--dataset", "own")
    assert (info["rate"], info["channels"][0]["unit"]) == (2, "Pa") and "linked" not in info["datasets"]


def test_edf_opens_by_rate_and_keeps_all_else(phasor, tmp_path):
    content = edf([("Fp1", 1000 * BUZZING), ("Breath", np.arange(20)), ("Fp2", -1000 * BUZZING)], 10)
    (tmp_path / "in.edf").write_bytes(content)
    info, samples = opened(phasor, "in.edf")
    assert (info["rate"], [channel["name"] for channel in info["channels"]]) == (100, ["Fp1", "Fp2"])
    np.testing.assert_allclose(samples[:, 0], 100 * BUZZING, atol=0.11)
    assert phasor.json("info", "in.edf", "--dataset", "2 Hz")["samples"] == 20
    phasor("filter", "in.edf", "-o", "out.edf", *SMOOTHING)
    written = (tmp_path / "out.edf").read_bytes()
    old, new = edf_signals(content), edf_signals(written)
    assert written[:1280] == content[:1280]
    assert all(np.array_equal(old[label], new[label]) for label in ("Breath", "EDF Annotations"))
    np.testing.assert_allclose(new["Fp2"][50:900], -100 * SLOW[50:900], atol=0.4)


@pytest.mark.parametrize("name, error", [("out.edf", 3e-5), ("out.bdf", 3e-7)])
def test_a_new_edf_has_the_values_and_the_rate(phasor, tmp_path, name, error):
    np.save(tmp_path / "in.npy", SLOW)
    phasor("filter", "in.npy", "--rate", "250", "-o", name)
    [values] = edf_signals((tmp_path / name).read_bytes()).values()
    np.testing.assert_allclose(values, SLOW, atol=error)
    info, samples = opened(phasor, name)
    assert info["rate"] == 250
    np.testing.assert_allclose(samples.ravel(), SLOW, atol=error)


@pytest.mark.parametrize("dtype", ["float32", "uint16"])
def test_fits_keeps_its_header_and_other_units(phasor, tmp_path, dtype):
    pixels = PIXELS.astype(dtype)
    picture = fits.ImageHDU(pixels, name="SCI")
    picture.header.update(CTYPE1="RA---TAN", CTYPE2="DEC--TAN", CDELT1=-0.001, CDELT2=0.001, CRPIX1=10.0,
                          CRPIX2=20.0, OBSERVER="Leavitt")
    fits.HDUList([fits.PrimaryHDU(), picture, fits.ImageHDU(pixels[:9], name="DQ")]).writeto(
        tmp_path / "in.fits", checksum=True)
    info, samples = opened(phasor, "in.fits")
    assert (info["pixel_size"], info["pixel_unit"], info["datasets"]) == ([3.6, 3.6], "arcsec", ["SCI", "DQ"])
    assert np.array_equal(samples[::-1], pixels)
    phasor("filter", "in.fits", *BLUR, "-o", "out.fits")
    with fits.open(tmp_path / "out.fits") as new:
        assert new["SCI"].verify_checksum() != 0 and new["SCI"].header["OBSERVER"] == "Leavitt"
        assert np.array_equal(new["DQ"].data, pixels[:9]) and new["SCI"].data.dtype.name == dtype
        assert_blurred(new["SCI"].data, pixels)
    phasor("filter", "in.fits", "--crop", "4,6,32,30", "-o", "part.fits")
    part, header = fits.getdata(tmp_path / "part.fits", "SCI", header=True)
    assert part[int(header["CRPIX2"]) - 1, int(header["CRPIX1"]) - 1] == pixels[19, 9]


def test_a_fits_table_is_a_signal(phasor, tmp_path):
    columns = [fits.Column("TIME", "D", "s", array=np.arange(1000) * 2.0),
               fits.Column("FLUX", "D", "e-/s", array=BUZZING)]
    fits.BinTableHDU.from_columns(columns).writeto(tmp_path / "in.fits")
    assert phasor.json("info", "in.fits")["rate"] == 0.5
    phasor("filter", "in.fits", "-o", "out.fits", *SMOOTHING)
    table = fits.getdata(tmp_path / "out.fits")
    assert np.array_equal(table["TIME"], np.arange(1000) * 2.0)
    np.testing.assert_allclose(table["FLUX"][50:900], SLOW[50:900], atol=0.003)


def test_mrc_keeps_its_voxels_size_and_origin(phasor, tmp_path):
    with mrcfile.new(tmp_path / "in.mrc", np.array([PIXELS, PIXELS[::-1]])) as old:
        old.voxel_size = (1.5, 1.5, 3)
        old.header.origin = (4, 5, 6)
    info, samples = opened(phasor, "in.mrc")
    assert (info["pixel_size"], info["pixel_unit"]) == (pytest.approx([0.15, 0.15]), "nm")
    assert np.array_equal(samples[0], PIXELS)
    phasor("filter", "in.mrc", *BLUR, "-o", "out.mrc")
    assert mrcfile.validate(tmp_path / "out.mrc")
    with mrcfile.open(tmp_path / "out.mrc") as new:
        assert (new.voxel_size.item(), new.header.origin.item()) == ((1.5, 1.5, 3), (4, 5, 6))
        assert_blurred(new.data[1], PIXELS[::-1])


@pytest.mark.parametrize("version, step, unit", [(3, 0.25, "nm"), (4, 2.5, "A")])
def test_gatan_opens_the_picture_and_its_scale_reaches_mrc(phasor, tmp_path, version, step, unit):
    (tmp_path / f"in.dm{version}").write_bytes(gatan(PIXELS, step, unit, version))
    phasor("filter", f"in.dm{version}", "-o", "out.mrc")
    assert mrcfile.validate(tmp_path / "out.mrc")
    with mrcfile.open(tmp_path / "out.mrc") as new:
        assert new.voxel_size.x == 2.5 and np.array_equal(new.data, PIXELS)


def test_gwyddion_opens_the_heights(phasor, tmp_path):
    (tmp_path / "in.gwy").write_bytes(gwyddion([("Phase", "deg", -PIXELS), ("Height", "m", PIXELS)], 128e-6))
    info, samples = opened(phasor, "in.gwy")
    assert (info["pixel_size"], info["pixel_unit"], info["value_unit"]) == (pytest.approx([2, 2]), "µm", "m")
    assert np.array_equal(samples, PIXELS)
    assert np.array_equal(opened(phasor, "in.gwy", "--dataset", "Phase")[1], -PIXELS)


def test_a_data_bar_is_neither_filtered_nor_felt(phasor, tmp_path):
    settings = ("[Scan]\r\nPixelWidth=2e-006\r\nPixelHeight=2e-006\r\n"
                "[Image]\r\nResolutionX=64\r\nResolutionY=40\r\n")
    pixels = np.vstack([np.full((40, 64), 90, "uint8"), 255 * (PIXELS[:8] > 150).astype("uint8")])
    tifffile.imwrite(tmp_path / "in.tif", pixels, resolution=(64, 64),
                     extratags=[(34682, "s", 0, settings, True)])
    info = phasor.json("info", "in.tif")
    assert (info["pixel_size"], info["pixel_unit"], info["data_bar_rows"]) == ([2, 2], "µm", 8)
    phasor("filter", "in.tif", *BLUR, "-o", "out.tif")
    assert np.array_equal(tifffile.imread(tmp_path / "out.tif"), pixels)


def test_a_thumbnail_is_not_the_picture(phasor, tmp_path):
    with tifffile.TiffWriter(tmp_path / "in.tif") as tiff:
        tiff.write(PIXELS[::4, ::4], subfiletype=1)
        tiff.write(PIXELS)
    assert np.array_equal(opened(phasor, "in.tif")[1], PIXELS)


@pytest.mark.parametrize("name, options", [("in.heic", []), ("in.avif", ["-A"])])
def test_heic_and_avif(phasor, tmp_path, name, options):
    pixels = np.dstack([np.tile(np.linspace(40, 200, 128), (64, 1)) * share for share in (1, 0.7, 0.4)])
    Image.fromarray(pixels.astype("uint8")).save(tmp_path / "in.png")
    subprocess.run(["heif-enc", *options, "-q", "95", "-o", name, "in.png"], cwd=tmp_path, check=True)
    assert abs(opened(phasor, name)[1] - pixels).mean() < 2


@pytest.mark.parametrize("name, content", [
    ("in.dm4", gatan(PIXELS, 1.0, "nm", 4)), ("in.gwy", gwyddion([("Height", "m", PIXELS)], 1)),
    ("in.edf", edf([("Fp1", SLOW)], 1)), ("in.csv.gz", gzip.compress(repr(list(SLOW)).encode()))],
    ids=["dm4", "gwy", "edf", "gz"])
def test_a_cut_file_is_refused(phasor, tmp_path, name, content):
    for length in (30, len(content) // 2, len(content) - 40):
        (tmp_path / name).write_bytes(content[:length])
        assert "truncated" in phasor("info", name, status=1).stderr


@pytest.mark.parametrize("content, name", [
    (bytes(128) + b"DICM", "DICOM"), (b"v/1\1", "OpenEXR"), (b"TDSm\x0e\0\0\0", "TDMS"),
    (b"II*\0\x10\0\0\0CR", "camera's raw"), (b"#9000200350WAVEDESC\0", "LeCroy"),
    (b":NANONIS_VERSION:\n2\n", "Nanonis")], ids=range(6))
def test_what_is_not_read_is_named_whatever_its_extension(phasor, tmp_path, content, name):
    (tmp_path / "in.dat").write_bytes(content + b"1,2\n3,4\n" * 99)
    assert name in phasor("info", "in.dat", status=1).stderr


def test_fits_tables_of_text_and_compressed_images(phasor, tmp_path):
    fits.TableHDU.from_columns([fits.Column("FLUX", "F12.8", array=SLOW)]).writeto(tmp_path / "text.fits")
    np.testing.assert_allclose(opened(phasor, "text.fits")[1].ravel(), SLOW, atol=1e-7)
    fits.CompImageHDU(PIXELS.astype("int16"), name="SCI").writeto(tmp_path / "in.fits")
    phasor("filter", "in.fits", *BLUR, "-o", "out.fits")
    assert_blurred(fits.getdata(tmp_path / "out.fits", "SCI"), PIXELS.astype("int16"))


def test_a_map_of_round_numbers_is_not_text(phasor, tmp_path):
    with mrcfile.new(tmp_path / "in.map", PIXELS) as file:
        file.set_extended_header(np.frombuffer(b"X,  Y,  Z".ljust(8000), "V1"))
    assert np.array_equal(opened(phasor, "in.map")[1], PIXELS)


def test_ids_of_text_and_numbers_cost_no_rows(phasor, tmp_path):
    rows = [f"{'A' * (i < 60)}{i * 7 % 90},{v:.3f},{-v:.3f},{2 * v:.3f}\n" for i, v in enumerate(SLOW[:75])]
    (tmp_path / "in.csv").write_text("id,a,b,c\n" + "".join(rows))
    np.testing.assert_allclose(opened(phasor, "in.csv")[1][:, 0], SLOW[:75], atol=1e-3)
