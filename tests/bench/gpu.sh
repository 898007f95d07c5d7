#!/usr/bin/env bash
# Measures every GPU row of docs/performance.md. The cuFFT columns need a python3 with CuPy.
# usage: tests/bench/gpu.sh [FOLDER]   FOLDER holds the programs, if they are built already.
set -euo pipefail
here=$(dirname "$0")
bin=${1:-$here/../../build/bin}

if (($# == 0)); then
    # shellcheck source=../../scripts/setup.sh
    source "$here/../../scripts/setup.sh"
    install_packages build test
    build_target "$root/build" phasor -DPHASOR_BUILD_TESTS=ON
    build_target "$root/build" benchmarks
fi

# shellcheck source=measure.sh
source "$here/measure.sh"
measure "Transforms beside cuFFT" python3 "$here/cufft_bench.py" "$bin/fft_bench"
measure "The engines, with and without transfers" "$bin/phasor" bench
measure "Denoise" "$bin/denoise_gpu_bench"
if [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; then
    measure "Dragging a mask in the window" "$bin/image_live_bench"
    measure "Holds of the GUI thread" "$bin/responsiveness_bench"
else
    echo "The window was not measured: it needs a display that the GPU draws to."
fi
finish
