#!/usr/bin/env bash
# Builds everything for release and times it. With no arguments it runs every part; docs/performance.md names them.
# It needs Linux and GNU time.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh

need_python --requirement scripts/requirements.txt
need_conda ffmpeg "ffmpeg=*=gpl*"
need_browser
cargo build --release --locked --package shotclock --package shotclock-mock
if [ $# = 0 ] || [[ " $* " = *" python "* ]]; then
  VIRTUAL_ENV="$TOOLS/python" maturin develop --release --locked --quiet
fi
python bench "$@"
