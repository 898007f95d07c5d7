"""The source tree keeps its layers, and the manual's commands and links work."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from conftest import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def sources_in(*layers):
    return [path for layer in layers for path in (ROOT / layer).rglob("*") if path.suffix in (".h", ".cpp")]


@pytest.mark.parametrize("layer, forbidden", [
    ("gpu", r'"(app|ui|tests)/|"\.\./|<Q\w*Widgets?>|<QApplication>'),
    ("app", r'"(ui|tests)/|"\.\./|<Q\w*Widgets?>|<QApplication>|<qcustomplot'),
    ("ui", r'"tests/|"\.\./'),
])
def test_no_include_points_upwards(layer, forbidden):
    sources = sources_in(layer)
    assert sources
    assert [path for path in sources if re.search(rf"#include ({forbidden})", path.read_text())] == []


MAY_INCLUDE = {
    "data": "",
    "report": "data",
    "formats": "data report",
    "steps": "data report measure",
    "measure": "data report steps",
    "pipeline": "data report steps measure",
    "document": "data report formats steps measure pipeline",
    "cli": "data report formats steps measure pipeline document",
}


@pytest.mark.parametrize("folder", sorted(path.name for path in (ROOT / "app").iterdir() if path.is_dir()))
def test_the_folders_of_app_keep_their_order(folder):
    included = {name for path in sources_in(f"app/{folder}")
                for name in re.findall(r'#include "app/(\w+)/', path.read_text())}
    assert included <= {folder, *MAY_INCLUDE[folder].split()}


def test_the_examples_of_the_architecture_are_real_code():
    page = (ROOT / "docs/architecture.md").read_text()
    examples = re.findall(r"from\s+`(app/[^`]+)`:\s+```cpp\n(.*?)```", page, re.DOTALL)
    assert len(examples) == 3
    for name, example in examples:
        source = "".join(path.read_text() for path in sources_in(name) or [ROOT / name])
        assert [line for line in example.splitlines() if line.strip() != "..." and line not in source] == []


@pytest.mark.parametrize("sign", [
    r"\b(Q_OS_\w+|__linux(__)?|__unix(__)?|__APPLE__|__MACH__|__\w+BSD__|_WIN(32|64))\b",
    r"#\s*include <((sys|linux|mach|X11|xcb|EGL|GL)/|epoxy/(egl|glx|wgl)|wayland"
    r"|(unistd|fcntl|dlfcn|dirent|malloc|poll|pthread|sched|[wW]indows)\.h)",
    r'"/(proc|sys|dev)[/"]',
], ids=["macros", "headers", "paths"])
def test_platform_code_is_in_one_folder(sign):
    folders = {path.parent for path in sources_in("gpu", "app", "ui") if re.search(sign, path.read_text())}
    assert folders == {ROOT / "gpu" / "platform"}


def commands_in(page):
    blocks = re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)
    return [block for block in blocks if re.search(r"(^|\s)phasor ", block) and "scripts/" not in block]


@pytest.mark.parametrize("page", filter(commands_in, PAGES), ids=lambda page: page.name)
def test_the_commands_of_a_page_run(phasor, tmp_path, page):
    phasor("demo", "-o", ".")
    environment = os.environ | {"PATH": f"{Path(phasor.path).parent}:/usr/bin:/bin",
                                "PARALLEL_HOME": str(tmp_path), "XDG_DATA_HOME": f"{tmp_path}-data"}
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
