#!/usr/bin/env bash
# Builds all the code with clang and libc++, and checks that it answers as the given program does.
# Usage: tests/libcxx.sh PROGRAM
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "$(readlink -f "$0")")/../tools/setup.sh"
program=$(realpath "$1")
folder=$root/build-libcxx
library=$folder/libc++/usr/lib/llvm-16

need build sanitize
# Debian's versions of libc++ conflict, so this one is unpacked here and not installed.
if [[ ! -e $library ]]; then
    mkdir -p "$folder"
    (cd "$folder" && apt-get -o APT::Sandbox::User="$(id -un)" download -qq libc++{,abi}-16-dev libc++{,abi}1-16 libunwind-16{,-dev}) ||
        fail "could not download libc++"
    for package in "$folder"/*.deb; do dpkg-deb --extract "$package" "$folder/libc++"; done
fi
configure "$folder" -DCMAKE_CXX_COMPILER=clang++-16 -DCMAKE_BUILD_TYPE=None -DMUSTER_TESTS=ON \
    -DMUSTER_WERROR=ON -DMUSTER_LIBCXX="$library"
build "$folder" portable muster_program

cd "$root"
while read -ra request; do
    expected=$("$program" "${request[@]}" --format=json --quiet)
    [[ $("$folder/portable" "${request[@]}") == "$expected" ]] ||
        fail "the build with libc++ gives another answer to: ${request[*]}"
done <<'END'
duel orc-redcoats elf-voltigeurs --battles=40 --practice=64
matrix swedish imperial --battles=20 --practice=0 --vary=scenario.turns=8,12
replay examples/orcs.toml examples/elves.csv --battle=3 --practice=0
tune --against=orc-redcoats --points=300 --battles=200 --practice=0
check examples/supplement.toml tests/fixtures/release-1.1.0/flintloque-workbook/catalogue.xlsx
END
