# shellcheck shell=bash
# What cpu.sh and gpu.sh share. One benchmark's failure does not stop the rest.

status=0
measure() {
    printf '\n== %s\n' "$1"
    "${@:2}" || status=1
}
finish() { exit "$status"; }
