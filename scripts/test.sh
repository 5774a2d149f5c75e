#!/usr/bin/env bash
# Runs every linter, type checker and test, installing what they need under target/tools.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh

need_python --requirement scripts/requirements.txt
need_conda ffmpeg "ffmpeg=*=gpl*"
need_conda actionlint actionlint
need_browser
need_japanese_font

# The built page is committed. A stale one is only reported, and then built again so that the tests see the sources.
cargo xtask web --check || cargo xtask web

cargo fmt --all --check
cargo clippy --locked --workspace --all-targets -- --deny warnings
ruff check
ruff format --check
mypy
actionlint
npm --prefix web run --silent lint

cargo test --locked --workspace
cargo build --locked --workspace --bins
npm --prefix web run --silent test
VIRTUAL_ENV="$TOOLS/python" maturin develop --locked --quiet
pytest --quiet
