#!/usr/bin/env bash
# Builds everything for release and times it. With no arguments it runs every part; docs/performance.md names them.
# It needs Linux, GNU time and node.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh

need_python --requirement scripts/requirements.txt
need_conda ffmpeg "ffmpeg=*=gpl*"
cargo build --release --locked --package shotclock --package shotclock-mock
python bench "$@"
