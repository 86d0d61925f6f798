# shellcheck shell=bash
# What the scripts share: installing packages and building. Everything here writes to standard
# error, so that standard output holds only the program's result.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# packages_for build|test|lint|mpi|sanitize|node|browser|timings prints Debian's names, one to a line.
packages_for() {
    case $1 in
    build)
        printf '%s\n' g++ cmake ninja-build libcsv-dev libeigen3-dev libfmt-dev libkainjow-mustache-dev libtbb-dev \
            libtomlplusplus-dev libutf8proc-dev libzip-dev libpugixml-dev libxlsxwriter-dev nlohmann-json3-dev \
            libcpp-httplib-dev pkg-config "$(boost_package)"
        ;;
    test) printf '%s\n' doctest-dev librapidcheck-dev dpkg-dev file groff-base ;;
    lint) printf '%s\n' clang-16 clang-format-16 clang-tidy-16 shellcheck ;;
    mpi) printf '%s\n' libopenmpi-dev openmpi-bin ;;
    sanitize) printf '%s\n' clang-16 libclang-rt-16-dev ;;
    timings) printf '%s\n' curl time ;;
    node) command -v npm >/dev/null || printf '%s\n' nodejs npm ;;
    browser) command -v "${CHROMIUM:-chromium}" >/dev/null || echo chromium ;;
    esac
}

# Prints those of the named packages that are installed.
installed() {
    dpkg-query --show --showformat '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null |
        sed -n 's/^installed //p' || true
}

# Debian's Boost versions conflict, so asking for the default one would remove a newer one.
boost_package() {
    local version
    version=$(installed 'libboost1.*-dev' | sed -n 's/^libboost\(1\.[0-9]*\)-dev$/\1/p' | tail -n 1)
    echo "libboost-program-options$version-dev"
}

has_apt() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }

# need GROUP... installs what is missing. Without apt it only remembers the names, for `fail`.
need() {
    local group missing sudo=()
    mapfile -t wanted < <(for group; do packages_for "$group"; done | sort -u)
    has_apt || return 0
    mapfile -t missing < <(comm -23 <(printf '%s\n' "${wanted[@]}") <(installed "${wanted[@]}" | sort -u))
    ((${#missing[@]})) || return 0
    if ((EUID != 0)); then
        command -v sudo >/dev/null || fail "there is no sudo. As root, run: apt-get install ${missing[*]}"
        sudo=(sudo)
    fi
    echo "Installing with ${sudo[*]:+sudo }apt-get: ${missing[*]}" >&2
    # One unreachable source fails the update, though the others may have all that we need.
    "${sudo[@]}" apt-get update -qq >&2 </dev/null || true
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
        --no-remove "${missing[@]}" >&2 </dev/null || fail "could not install: ${missing[*]}"
}

# The tools that lint and test the HTML pages, at the versions in package-lock.json.
need_page_tools() {
    [[ $root/node_modules/.package-lock.json -nt $root/package-lock.json ]] && return
    echo "Installing with npm, into node_modules: the tools in package.json" >&2
    (cd "$root" && npm ci --no-audit --no-fund --ignore-scripts >&2) || fail "npm could not install"
}

fail() {
    echo "${0##*/}: $1" >&2
    if ! has_apt; then
        echo "Install your system's forms of these Debian packages, then try again: ${wanted[*]}" >&2
    fi
    exit 1
}

cores() { nproc 2>/dev/null || getconf _NPROCESSORS_ONLN; }

# configure FOLDER [CMAKE-OPTION...]
configure() {
    local folder=$1 generator=()
    shift
    if [[ ! -e $folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
    cmake -S "$root" -B "$folder" "${generator[@]}" --log-level=WARNING "$@" >/dev/null ||
        fail "CMake could not configure $folder"
}

# build FOLDER [TARGET...] prints one line if it has to compile, and after that only what goes wrong.
build() {
    local folder=$1 step='^\[[ 0-9/%]+\] '
    shift
    # Large pages of memory make the compiler a little quicker.
    GLIBC_TUNABLES=glibc.malloc.hugetlb=1 cmake --build "$folder" --parallel "$(cores)" ${1:+--target} "$@" 2>&1 </dev/null |
        sed -u -E -e "0,\#${step}Building.*#s##Building Muster. This takes a minute or two.#" \
            -e "\#$step|^-- |^ninja: no work to do#d" >&2 || fail "the build failed"
}
