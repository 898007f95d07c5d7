"""Reads data back through the program."""

import csv
import io
import re

import numpy as np

NUMBER = re.compile(r"-?\d+(\.\d+)?(e[-+]?\d+)?")


def exported(phasor, path, *options):
    """The header and the cells of the unfiltered data, with NaN for those that are no numbers."""
    text = phasor("filter", path, "-o", "-", "--engine", "cpu", *options).stdout
    header, *rows = csv.reader(io.StringIO(text))
    return header, np.array([[float(cell) if NUMBER.fullmatch(cell) else np.nan for cell in row]
                             for row in rows])


def strokes_of(phasor, path):
    """The strokes of the first drawing and of all, each as x + iy with its closing side."""
    info = phasor.json("info", path)
    header, rows = exported(phasor, path)
    strokes = []
    for index, stroke in enumerate(info["strokes"]):
        points = rows[rows[:, 0] == index, 1:3] @ [1, 1j]
        assert len(points) == stroke["points"]
        strokes.append(np.append(points, points[:1]) if stroke["closed"] else points)
    drawings = rows[:, header.index("drawing")] if "drawing" in header else 0 * rows[:, 0]
    return info, strokes, [int(drawings[rows[:, 0] == i][0]) for i in range(len(strokes))]


def box_and_length(strokes):
    points = np.concatenate(strokes)
    return ((points.real.min(), points.imag.min(), points.real.max(), points.imag.max()),
            sum(np.abs(np.diff(stroke)).sum() for stroke in strokes))
