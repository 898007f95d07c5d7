"""Times Phasor from its start until its window has opened a dialog at a key press. Needs a display."""

import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

PROGRAM = os.environ.get("PHASOR", str(Path(__file__).resolve().parents[2] / "build/bin/phasor"))


def wait_for_window(title: str) -> str:
    while True:
        found = subprocess.run(["xdotool", "search", "--onlyvisible", "--name", title],
                               capture_output=True, text=True).stdout.split()
        if found:
            return found[0]
        time.sleep(0.02)


def seconds_to_answer(home: str) -> float:
    started = time.perf_counter()
    with subprocess.Popen([PROGRAM], env=os.environ | {"XDG_CONFIG_HOME": home, "XDG_DATA_HOME": home},
                          stderr=subprocess.DEVNULL) as program:
        subprocess.run(["xdotool", "windowfocus", wait_for_window("^Phasor$"), "key", "F1"], check=True)
        wait_for_window("^Shortcuts$")
        seconds = time.perf_counter() - started
        program.kill()
    return seconds


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        seconds = statistics.median(seconds_to_answer(home) for _ in range(9))
    print(f"start to a window that answers a key: {seconds:.2f} s (median of 9)")


if __name__ == "__main__":
    main()
