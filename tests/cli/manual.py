"""Figures as the manual gives them, so that a test cannot fall behind it."""

import re

from conftest import ROOT


def figures_in(page, row):
    """The first number of each later cell, in the table row that starts with `row`."""
    [line] = [line for line in (ROOT / "docs" / page).read_text().splitlines() if line.startswith(f"| {row}")]
    return [float(found[0]) for cell in line.split("|")[2:] if (found := re.search(r"-?\d+(\.\d+)?", cell))]
