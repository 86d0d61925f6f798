#!/usr/bin/env bash
# Checks which edits change the digest by which checkpoints tell builds apart.
# Usage: tests/digest.sh SOURCE-FOLDER
set -euo pipefail
source=$1
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cp -r "$source"/{core,scenarios,sim} "$copy"
cd "$copy"

digest() { cmake -DVERSION=1 -DROOT="$copy" -P "$source/cmake/digest.cmake" && cat source_digest.cpp; }

# expect same|different FILE SED-SCRIPT
expect() {
    local after found=different
    sed -i "$3" "$2"
    after=$(digest)
    if [[ $after == "$before" ]]; then found=same; fi
    before=$after
    [[ $found == "$1" ]] || { echo "the digest is $found after '$3' in $2" >&2 && exit 1; }
}

before=$(digest)
expect same sim/statistics/estimate.cpp '1i int statistic;'
expect same sim/studies/price.cpp '1i int policy;'
expect same core/dice.hpp '1i /// A "comment".'
expect different core/dice.hpp '1i auto text = "a \\" // one"; int half = 4 / 2;'
expect same core/dice.hpp '1s|$| // a remark|'
expect different core/dice.hpp '1s|one|two|'
expect different sim/battles/tally.cpp '1i int count;'
expect different sim/systems/registry.cpp '1i int count;'
expect same scenarios/flintloque/commanders/balanced.toml '1i # a remark'
expect different scenarios/flintloque/commanders/balanced.toml '1i rollouts = 5'
