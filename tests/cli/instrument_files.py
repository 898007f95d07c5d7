"""Makes instruments' files from their specifications, where no library here writes them."""

import struct
from typing import Any

import numpy as np


def edf(signals: list[tuple[str, Any]], records: int) -> bytes:
    """EDF+ with records of a second. Each signal is (label, digital samples), at 0.1 uV a step."""
    labels = [label for label, _ in signals] + ["EDF Annotations"]
    blocks = [np.asarray(samples, "<i2").reshape(records, -1) for _, samples in signals]
    blocks.append(np.frombuffer(b"+0\x14\x14".ljust(32, b"\0") * records, "<i2").reshape(records, -1))
    head = (f"{0:<8}{'MCH-0234 F 02-MAY-1951 X':<80}{'Startdate X X X X':<80}02.03.0210.15.00"
            f"{256 * (len(labels) + 1):<8}{'EDF+C':<44}{records:<8}{1:<8}{len(labels):<4}")
    head += "".join(f"{label:<16}" for label in labels)
    for width, value in ((80, ""), (8, "uV"), (8, -3276.8), (8, 3276.7), (8, -32768), (8, 32767), (80, "")):
        head += f"{value:<{width}}" * len(labels)
    head += "".join(f"{block.shape[1]:<8}" for block in blocks) + " " * 32 * len(labels)
    return head.encode() + np.hstack(blocks).tobytes()


def edf_signals(content):
    """The physical values of each signal of an EDF or BDF file, by its label."""
    count, width = int(content[252:256]), 2 if content[:1] == b"0" else 3

    def column(place, size=8):
        return [content[256 + place * count + size * i:][:size].decode().strip() for i in range(count)]

    low, high, least, most, lengths = (np.array(column(place), float) for place in (104, 112, 120, 128, 216))
    words = np.frombuffer(content[256 * (count + 1):], "u1").reshape(-1, width)
    digital = np.pad(words, ((0, 0), (4 - width, 0))).view("<i4") >> 8 * (4 - width)
    parts = np.split(digital.reshape(int(content[236:244]), -1), np.cumsum(lengths, dtype=int), axis=1)
    return {label: low[i] + (parts[i].ravel() - least[i]) * (high[i] - low[i]) / (most[i] - least[i])
            for i, label in enumerate(column(0, 16))}


def gatan(pixels: Any, step: float, unit: str, version: int) -> bytes:
    """DM3 or DM4, with a thumbnail before the picture."""
    size = ">I" if version == 3 else ">Q"

    def numbers(*values):
        return b"".join(struct.pack(size, value) for value in values)

    def body(value):
        if isinstance(value, list):
            return b"\0\1" + numbers(len(value)) + b"".join(tag("", one) for one in value)
        if isinstance(value, dict):
            return b"\1\0" + numbers(len(value)) + b"".join(tag(*pair) for pair in value.items())
        if isinstance(value, str):
            return b"%%%%" + numbers(3, 20, 4, len(value)) + value.encode("utf-16-le")
        if isinstance(value, np.ndarray):
            return b"%%%%" + numbers(3, 20, 6, value.size) + value.astype("<f4").tobytes()
        kind, code = (6, "<f") if isinstance(value, float) else (5, "<I")
        return b"%%%%" + numbers(1, kind) + struct.pack(code, value)

    def tag(name, value):
        content = body(value)
        return (struct.pack(">BH", 20 if isinstance(value, (list, dict)) else 21, len(name)) + name.encode()
                + (numbers(len(content)) if version == 4 else b"") + content)

    def image(values):
        return {"ImageData": {"Calibrations": {"Dimension": [{"Scale": step, "Units": unit}] * values.ndim},
                              "Data": values, "DataType": 2, "Dimensions": list(values.shape[::-1])}}

    root = body({"ImageList": [image(np.zeros((4, 4))), image(pixels)], "Thumbnails": [{"ImageIndex": 0}]})
    return struct.pack(">I", version) + numbers(len(root)) + struct.pack(">I", 1) + root + bytes(8)


def gwyddion(channels: list[tuple[str, str, Any]], width_in_metres: float) -> bytes:
    """Each channel is (title, unit, values), with square pixels."""
    def serialised(kind, *parts):
        content = b"".join(name.encode() + b"\0" + value for name, value in parts)
        return kind.encode() + b"\0" + struct.pack("<I", len(content)) + content

    def unit_of(text):
        return b"o" + serialised("GwySIUnit", ("unitstr", b"s" + text.encode() + b"\0"))

    parts = []
    for number, (title, unit, values) in enumerate(channels):
        rows, columns = values.shape
        field = serialised(
            "GwyDataField", ("xres", b"i" + struct.pack("<i", columns)),
            ("yres", b"i" + struct.pack("<i", rows)), ("xreal", b"d" + struct.pack("<d", width_in_metres)),
            ("yreal", b"d" + struct.pack("<d", width_in_metres * rows / columns)),
            ("si_unit_xy", unit_of("m")), ("si_unit_z", unit_of(unit)),
            ("data", b"D" + struct.pack("<I", values.size) + values.astype("<f8").tobytes()))
        parts += [(f"/{number}/data", b"o" + field), (f"/{number}/data/title", b"s" + title.encode() + b"\0")]
    return b"GWYP" + serialised("GwyContainer", *parts)
