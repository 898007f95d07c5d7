"""The source tree keeps its layers, and the manual's commands and links work."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("layer, forbidden", [
    ("gpu", r'"(app|ui|tests)/|"\.\./|<Q\w*Widgets?>|<QApplication>'),
    ("app", r'"(ui|tests)/|"\.\./|<Q\w*Widgets?>|<QApplication>|<qcustomplot'),
    ("ui", r'"tests/|"\.\./'),
])
def test_no_include_points_upwards(layer, forbidden):
    sources = [path for path in (ROOT / layer).rglob("*") if path.suffix in (".h", ".cpp")]
    assert sources
    assert [path for path in sources if re.search(rf"#include ({forbidden})", path.read_text())] == []


def commands_in(page):
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)
    return [block for block in blocks if re.search(r"(^|\s)phasor ", block) and "scripts/" not in block]


@pytest.mark.parametrize("page", filter(commands_in, PAGES), ids=lambda page: page.name)
def test_the_commands_of_a_page_run(phasor, tmp_path, page):
    phasor("demo", "-o", ".")
    environment = os.environ | {"PATH": f"{Path(phasor.path).parent}:/usr/bin:/bin",
                                "PARALLEL_HOME": str(tmp_path)}
    for block in commands_in(page):
        done = subprocess.run(["bash", "-euo", "pipefail", "-c", block], cwd=tmp_path, env=environment,
                              stdin=subprocess.DEVNULL, capture_output=True, text=True)
        assert done.returncode == 0, block + done.stderr


def test_every_link_leads_somewhere():
    prose = {page: re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.DOTALL) for page in PAGES}
    links = [page.parent / target for page, text in prose.items()
             for target in re.findall(r"\]\((?!https?:)([^)#]+)", text)]
    assert links
    assert [link for link in links if not link.exists()] == []
