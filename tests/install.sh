#!/usr/bin/env bash
# Installs a build, and unpacks its Debian package, then uses each from an empty folder.
# Usage: tests/install.sh BUILD-FOLDER
set -euo pipefail
build=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'echo "install.sh: line $LINENO failed: $BASH_COMMAND" >&2' ERR
set -o errtrace
cd "$scratch"

duel() { "$1" duel orc-redcoats elf-voltigeurs --battles 20 --format html; }

# completed WORD... prints what bash offers for the last word.
completed() {
    trap - ERR # compgen fails when it has nothing to offer
    # shellcheck disable=SC2034 # _muster reads them
    COMP_WORDS=(muster "$@") COMP_CWORD=$#
    _muster
    echo "${COMPREPLY[*]}"
}

# serves PROGRAM checks that the workbench's page, and a module of it, come from the program alone.
serves() {
    local address port token path
    coproc server { exec "$1" serve --no-open --quiet; }
    # shellcheck disable=SC2154 # coproc sets it
    local process=$server_PID found=0
    read -r address <&"${server[0]}"
    port=${address#*127.0.0.1:} token=${address#*token=}
    port=${port%%/*}
    for path in "/?token=$token" "/page/$token/main.js"; do
        exec 3<>"/dev/tcp/127.0.0.1/$port"
        printf 'GET %s HTTP/1.1\r\nHost: 127.0.0.1:%s\r\n\r\n' "$path" "$port" >&3
        if [[ $(cat <&3) == 'HTTP/1.1 200'*workbench* ]]; then found=$((found + 1)); fi
    done
    kill "$process"
    wait "$process"
    test "$found" = 2
}

check_prefix() {
    local prefix=$1 manual
    cmp <(duel "$prefix/bin/muster") <(duel "$build/muster")
    "$prefix/bin/muster" check "$prefix/share/doc/muster/examples/orcs.toml" >/dev/null
    serves "$prefix/bin/muster"
    test -s "$prefix/share/doc/muster/docs/result.schema.json"
    test -z "$(find "$prefix" -name '*.hpp')"

    manual=$(zcat --force "$prefix"/share/man/man1/muster.1* | groff -man -ww -Tascii -P-cbou 2>warnings)
    test ! -s warnings
    grep -q 'muster duel orc-redcoats elf-voltigeurs' <<<"$manual"
    grep -q -- '--checkpoint FILE' <<<"$manual"

    # shellcheck source=/dev/null
    source "$prefix/share/bash-completion/completions/muster"
    test "$(completed du)" = duel
    test "$(completed duel orc-red)" = orc-redcoats
    test "$(completed duel --che)" = --checkpoint
    test "$(completed odds --che)" = ''
    test "$(completed duel --format h)" = html
    test "$(completed duel --commander bo)" = bold
}

cmake --install "$build" --prefix installed >/dev/null
check_prefix installed

if command -v dpkg-shlibdeps >/dev/null; then
    cpack --config "$build/CPackConfig.cmake" -B package >/dev/null
    dpkg-deb --extract package/muster_*.deb unpacked
    check_prefix unpacked/usr
    depends=$(dpkg-deb --field package/muster_*.deb Depends)
    for library in libtbb libboost-program-options libcsv libfmt libtomlplusplus libutf8proc libcpp-httplib; do
        grep -q "$library" <<<"$depends"
    done
fi
