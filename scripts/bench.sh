#!/usr/bin/env bash
# Builds everything for release and times it. With no arguments it runs every part; docs/reference/performance.md names them.
# It needs Linux, GNU time, iproute2 and wrk. The parts `peers` and `learned` also need $BANKING77, the path of Banking77's test.csv with
# train.csv beside it, from github.com/PolyAI-LDN/task-specific-datasets. It installs the peers under target/tools, or
# under $PEER_TOOLS.
set -euo pipefail
export BANKING77=${BANKING77:+$(realpath "$BANKING77")}
cd "$(dirname "$0")/.."
source scripts/tools.sh

need_python --requirement scripts/requirements.txt
need_conda ffmpeg "ffmpeg=*=gpl*"
need_browser
cargo build --release --locked --package shotclock --package shotclock-mock
if [ $# = 0 ] || [[ " $* " = *" python "* ]]; then
  VIRTUAL_ENV="$TOOLS/python" maturin develop --release --locked --quiet
fi
export PEER_TOOLS=${PEER_TOOLS:-$TOOLS}
if [ -n "$BANKING77" ] && [ ! -x "$PEER_TOOLS/inspect/bin/inspect" ]; then
  python -m venv "$PEER_TOOLS/inspect"
  "$PEER_TOOLS/inspect/bin/pip" install --quiet --disable-pip-version-check inspect-ai==0.3.299 openai
fi
if [ -n "$BANKING77" ] && [ ! -x "$PEER_TOOLS/promptfoo/node_modules/.bin/promptfoo" ]; then
  mkdir -p "$PEER_TOOLS/promptfoo"
  npm install --prefix "$PEER_TOOLS/promptfoo" --no-audit --no-fund promptfoo@0.121.20
fi
if [ $# = 0 ] || [[ " $* " = *" gateways "* ]] && [ ! -x "$PEER_TOOLS/litellm/bin/litellm" ]; then
  mkdir -p "$PEER_TOOLS/portkey"
  npm install --prefix "$PEER_TOOLS/portkey" --no-audit --no-fund --ignore-scripts @portkey-ai/gateway@1.15.2
  python -m venv "$PEER_TOOLS/litellm"
  "$PEER_TOOLS/litellm/bin/pip" install --quiet --disable-pip-version-check "litellm[proxy]==1.108.22"
fi
[ -z "$BANKING77" ] || need_python fasttext-numpy2 huggingface_hub onnxruntime "tokenizers<1"
python bench "$@"
