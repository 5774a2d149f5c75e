#!/usr/bin/env bash
# Installs the last commit in each of the three ways, and tries each in an empty folder with a clean environment.
# Usage: scripts/check-installs.sh [git|crates|wheel]... The builds are unoptimised, to save time.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh

export CARGO_TARGET_DIR="$PWD/target/installs" CARGO_PROFILE_DEV_DEBUG=false
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

from_git() {
  cargo install --locked --debug --root "$1" --git "file://$PWD" --rev "$(git rev-parse HEAD)" shotclock
}

# The .crate files stand in for a registry.
from_crates() {
  local unpacked="$scratch/unpacked" patches=()
  mkdir "$unpacked"
  rm -f "$CARGO_TARGET_DIR"/package/*.crate
  cargo package --locked --no-verify --workspace --exclude=shotclock-{extract-wasm,fuzz,mock,python,wasm} --exclude xtask
  for crate in "$CARGO_TARGET_DIR"/package/*.crate; do
    tar --extract --gzip --file "$crate" --directory "$unpacked"
  done
  for folder in "$unpacked"/shotclock-[a-z]*; do
    patches+=(--config "patch.crates-io.$(basename "${folder%-*}").path='$folder'")
  done
  cargo install --debug --root "$1" --path "$unpacked"/shotclock-[0-9]* "${patches[@]}"
}

# By way of the source archive, so that is checked too.
from_wheel() {
  need_python maturin
  maturin sdist --out "$scratch/dist"
  tar --extract --gzip --file "$scratch"/dist/*.tar.gz --directory "$scratch/dist"
  (cd "$scratch"/dist/shotclock-*/ && maturin build --out "$scratch/dist")
  python3 -m venv "$1"
  "$1/bin/pip" install --quiet --disable-pip-version-check --no-index "$scratch"/dist/*.whl
}

try() (
  cd "$(mktemp -d "$scratch/empty.XXXXXX")"
  local shotclock=(env -i "$1/bin/shotclock")
  "${shotclock[@]}" run hockey --seeds 2
  "${shotclock[@]}" run tetris --seeds 2 --set pieces=50
  "${shotclock[@]}" run dash --seeds 2
  mkfifo said
  "${shotclock[@]}" serve >said &
  server=$!
  trap 'kill "$server"' EXIT
  read -r address <said
  curl --silent --show-error --fail "$address" | cmp - "$2"
)

[ $# -gt 0 ] || set -- git crates wheel
for way in "$@"; do
  # Cargo would take another copy's builds of our crates for this one's.
  cargo clean --quiet --workspace
  "from_$way" "$scratch/$way"
  try "$scratch/$way" "$PWD/crates/page/built/page.html"
  echo "$way: works"
done
