#!/usr/bin/env bash
# Runs every linter, type checker and test, installing what they need under target/tools.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh

need_python --requirement scripts/requirements.txt
need_conda ffmpeg "ffmpeg=*=gpl*"

cargo fmt --all --check
cargo clippy --locked --workspace --all-targets -- --deny warnings
ruff check
ruff format --check
mypy

cargo test --locked --workspace
