#!/usr/bin/env bash
# Installs the command as a newcomer would, from this repository's last commit and from the output
# of `cargo package`, in a path with spaces, and uses each copy outside the checkout.
# It takes some minutes, so it is not part of `cargo test`. The argument `git` or `packages` runs
# only that half.
set -euo pipefail
repository=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d -t 'ti89 install.XXXXXX')
trap 'rm -rf "$scratch"' EXIT
declare -ra install=(cargo install --debug --target-dir "$repository/target/install")

try() {
    local -r root=$1
    (
        cd "$root"
        export PATH="$root/bin:$PATH" CARGO_TARGET_DIR="$scratch/target"
        cargo ti89 run --demo --headless --seconds 2 --screenshot demo.png
        cargo ti89 new snake
        cd snake
        cargo ti89 run --headless --seconds 2
        cargo ti89 build --web
        cargo ti89 test
        cargo clippy --all-targets -- -D warnings
    )
}

from_git() {
    "${install[@]}" --root "$scratch/from git" --git "file://${scratch// /%20}/clone" cargo-ti89
    try "$scratch/from git"
}

from_packages() {
    local -a libraries patches=()
    local package library
    cd "$scratch/clone"
    mapfile -t libraries < <(cargo tree --package=cargo-ti89 --edges=normal,build --prefix=none |
        grep -F "($PWD/" | cut -d' ' -f1 | sort -u)
    cargo package --quiet --no-verify --package=cargo-ti89 "${libraries[@]/#/--package=}"
    mkdir "$scratch/packages"
    cd "$scratch/packages"
    for package in "$scratch"/clone/target/package/*.crate; do
        tar -xzf "$package"
    done
    rm -rf "$scratch/clone"
    # None of them is published, so each has to stand in for the registry's crate of its name.
    for library in "${libraries[@]}"; do
        patches+=(--config "patch.crates-io.$library.path='$(echo "$PWD/$library"-[0-9]*)'")
    done
    "${install[@]}" --root "$scratch/from packages" --path cargo-ti89-[0-9]* "${patches[@]}"
    try "$scratch/from packages"
}

git clone --quiet "$repository" "$scratch/clone"
for source in ${1:-git packages}; do
    "from_$source"
    echo "Installing from $source works."
done
