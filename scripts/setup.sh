# shellcheck shell=bash
# What the other scripts share: installing packages and building. Source it; it sets $root.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Installs the missing packages of the given groups of packages.txt.
install_packages() {
    local wanted package missing=() sudo=()
    wanted=$(awk -v groups=" $* " '!/^#/ && NF && index(groups, " " $2 " ") {print $1}' \
        "$root/scripts/packages.txt")
    if ! command -v apt-get >/dev/null; then
        echo "There is no apt here. If the build fails, install your system's equivalents of:" \
            "${wanted//$'\n'/ }" >&2
        return
    fi
    for package in $wanted; do
        [[ $(dpkg-query -W -f='${db:Status-Status}\n' "$package" 2>/dev/null) =~ (^|$'\n')installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing: ${missing[*]}" >&2
    ((EUID == 0)) || sudo=(sudo)
    "${sudo[@]}" apt-get update -qq >&2
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# build_target FOLDER TARGET [CMAKE_OPTION...]. Output goes to standard error, which leaves standard
# output to the program.
build_target() {
    local folder=$1 target=$2 first=()
    shift 2
    [[ -f $folder/CMakeCache.txt ]] || first=(-G Ninja -DCMAKE_BUILD_TYPE=Release -DCMAKE_UNITY_BUILD=ON)
    if [[ ! -f $folder/build.ninja ]] || (($#)); then
        cmake -S "$root" -B "$folder" --log-level=WARNING "${first[@]}" "$@" >&2
    fi
    cmake --build "$folder" --target "$target" --parallel "$(nproc)" >&2
}

# Runs a command on a virtual display of its own.
with_display() {
    env -u WAYLAND_DISPLAY QT_QPA_PLATFORM=xcb \
        xvfb-run --auto-servernum --server-args='-screen 0 2560x1600x24 -noreset' "$@"
}
