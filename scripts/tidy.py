"""Runs clang-tidy on the given sources, and remembers clean results by content.

Most of clang-tidy's time goes on Qt's headers, so the sources of a folder are read as one
translation unit. Names in anonymous namespaces must therefore be unique within a folder.
"""

import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "phasor-tidy"
ENTRY_POINT = re.compile(r"\bint (main|LLVMFuzzerTestOneInput)\(")


def compiler_flags() -> list[str]:
    """The definitions and include folders of every target together."""
    flags: dict[str, None] = {}
    for entry in json.loads((ROOT / "build/compile_commands.json").read_text()):
        words = shlex.split(entry["command"].replace("-isystem ", "-isystem"))
        flags.update((word, None) for word in words
                     if word.startswith(("-I", "-isystem", "-D")) and "_autogen" not in word)
    # The analyser's shallow mode follows only short calls, and takes a fraction of the time.
    shallow = ["-Xclang", "-analyzer-config", "-Xclang", "mode=shallow,max-nodes=10000"]
    return ["-std=c++20", "-fPIC", *shallow, *flags]


@functools.cache
def included_by(path: Path) -> list[Path]:
    names = re.findall(r'^#include "(.+)"', path.read_text(), re.MULTILINE)
    candidates = [folder / name for name in names for folder in (ROOT, path.parent)]
    return [candidate.resolve() for candidate in candidates if candidate.is_file()]


def fingerprint(unit: list[Path], tool: str) -> str:
    """Changes with the unit's sources, the project headers that they reach, and the checks."""
    reached = set(unit)
    waiting = list(unit)
    while waiting:
        found = set(included_by(waiting.pop())) - reached
        reached |= found
        waiting += found
    digest = hashlib.sha256(tool.encode())
    for path in sorted(reached | {ROOT / ".clang-tidy"}):
        digest.update(str(path.relative_to(ROOT)).encode() + path.read_bytes())
    return digest.hexdigest()


def check(unit: list[Path], flags: list[str], tool: str) -> bool:
    marker = CACHE / fingerprint(unit, tool)
    if marker.exists():
        return True
    # The analyser looks into included sources only under this name.
    with tempfile.NamedTemporaryFile("w", prefix="UnifiedSource", suffix=".cpp") as joined:
        joined.writelines(f'#include "{path}" // NOLINT\n' for path in unit)
        joined.flush()
        done = subprocess.run(
            ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}",
             f"--header-filter=^{re.escape(str(ROOT))}/", joined.name, "--", *flags],
            capture_output=True, text=True)
    if done.returncode == 0:
        marker.touch()
    else:
        print(done.stdout or done.stderr, flush=True)
    return done.returncode == 0


def main() -> int:
    units: dict[Path, list[Path]] = {}
    for source in sorted(Path(name).resolve() for name in sys.argv[1:]):
        alone = ENTRY_POINT.search(source.read_text())
        units.setdefault(source if alone else source.parent, []).append(source)
    CACHE.mkdir(parents=True, exist_ok=True)
    tool = subprocess.check_output(["clang-tidy", "--version"], text=True)
    run = functools.partial(check, flags=compiler_flags(), tool=tool)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        clean = list(pool.map(run, sorted(units.values(), key=len, reverse=True)))
    return 0 if all(clean) else 1


if __name__ == "__main__":
    sys.exit(main())
