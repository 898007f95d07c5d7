"""Writes the fuzzers' first inputs into the folder given: the tests' samples and small arrays."""

import io
import json
import struct
import sys
import tarfile
from pathlib import Path

import numpy as np
from PIL import Image

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "cli"))
from instrument_files import edf, gatan, gwyddion  # noqa: E402
from makers import DRAWINGS, TABLES  # noqa: E402


def binary_seeds() -> list[bytes]:
    seeds = [b"P1 2 2 0 1 1 0", b"P2 #c\n2 1 300 7 9", b"P4 9 1 \xff\x80", b"P6 1 1 65535 abcdef",
             b"Pf 1 2 -1.0 abcdefgh", b"ImageJ=1.5\nunit=\\u00B5m\nspacing=2\n"]
    for dtype in ("<f4", ">f8", "u1", ">i2", "<c8", "<f2", "i8", "?"):
        for shape in ((12,), (6, 2), (5, 5), (2, 5, 3)):
            stream = io.BytesIO()
            np.save(stream, np.arange(np.prod(shape)).astype(dtype).reshape(shape, order="F"))
            seeds.append(stream.getvalue())
    for datatype in ("cf32_le", "ci16_be", "ru8"):
        meta = {"global": {"core:datatype": datatype, "core:sample_rate": 1e6,
                           "core:num_channels": 2, "core:trailing_bytes": 0},
                "captures": [{"core:header_bytes": 8}, {"core:frequency": 1}]}
        stream = io.BytesIO()
        with tarfile.open(fileobj=stream, mode="w", format=tarfile.USTAR_FORMAT) as archive:
            for name, content in (("a.sigmf-meta", json.dumps(meta).encode()),
                                  ("a.sigmf-data", bytes(range(72)))):
                member = tarfile.TarInfo(name)
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
        seeds.append(stream.getvalue()[:1700])
    exif = Image.Exif()
    exif.update({0x112: 6, 0x11A: 600.0, 0x11B: 600.0, 0x128: 2})
    pixels = np.arange(30.0).reshape(5, 6)
    mrc = struct.pack("<10i6f3i", 6, 5, 1, 2, 0, 0, 0, 6, 5, 1, 6, 5, 1, 90, 90, 90, 1, 2, 3)
    return seeds + [exif.tobytes(), edf([("a", pixels)], 2), gwyddion([("z", "m", pixels)], 1e-6),
                    gatan(pixels, 1.0, "nm", 3), gatan(pixels, 1.0, "nm", 4),
                    (mrc.ljust(208, b"\0") + b"MAP DD").ljust(1024, b"\0") + pixels.astype("<f4").tobytes()]


def main() -> None:
    groups = {"table": [table.content(12) for table in TABLES.values()],
              "strokes": [drawing.text.encode() for drawing in DRAWINGS.values()],
              "binary": binary_seeds()}
    for name, seeds in groups.items():
        folder = Path(sys.argv[1]) / name
        folder.mkdir(parents=True, exist_ok=True)
        for number, seed in enumerate(seeds):
            (folder / f"seed{number}").write_bytes(seed)


if __name__ == "__main__":
    main()
