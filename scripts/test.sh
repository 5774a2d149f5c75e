#!/usr/bin/env bash
# Runs every linter, type checker and test, installing what they need under target/tools.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh

need_tools() {
  need_python --requirement scripts/requirements.txt
  need_conda ffmpeg "ffmpeg=*=gpl*"
  need_conda actionlint actionlint
  need_browser
  need_japanese_font
}

step() {
  echo "[${SECONDS} s] $*"
  "$@"
}

# The tools download while Rust compiles. The second call only puts them on the PATH.
need_tools &
downloads=$!
step cargo xtask web --check
step cargo test --locked --workspace --no-run --quiet
wait "$downloads"
step need_tools

step cargo fmt --all --check
step cargo clippy --locked --workspace --all-targets -- --deny warnings
step ruff check
step ruff format --check
step mypy
step actionlint
step npm --prefix web run --silent lint

step cargo test --locked --workspace
step cargo build --locked --workspace --bins

VIRTUAL_ENV="$TOOLS/python" step maturin develop --locked --quiet

step pytest --quiet
step npm --prefix web run --silent test
echo "Passed in ${SECONDS} s."
