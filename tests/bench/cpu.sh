#!/usr/bin/env bash
# Measures every row of docs/performance.md that needs no GPU. Run it on an idle machine.
set -euo pipefail
here=$(dirname "$0")
# shellcheck source=../../scripts/setup.sh
source "$here/../../scripts/setup.sh"

install_packages build test bench
build_target "$root/build" phasor -DPHASOR_BUILD_TESTS=ON
build_target "$root/build" benchmarks
bin=$root/build/bin

# shellcheck source=measure.sh
source "$here/measure.sh"
measure "Start" with_display /usr/bin/python3 "$here/start_bench.py"
measure "Strokes" "$bin/stroke_bench" cpu
measure "Images, file to file" /usr/bin/python3 "$here/image_file_bench.py"
measure "Growth" /usr/bin/python3 -B "$here/growth_bench.py"
measure "Denoise" /usr/bin/python3 "$here/denoise_cpu_bench.py"
measure "Dragging a mask" with_display "$bin/image_live_bench" cpu
measure "Dragging on software OpenGL" with_display "$bin/image_live_bench" compute
measure "Holds of the GUI thread" with_display "$bin/responsiveness_bench" cpu
measure "An hour of stereo" with_display "$bin/signal_size_bench"
measure "Reading and writing" /usr/bin/python3 "$here/io_bench.py"
finish
