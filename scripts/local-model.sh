#!/usr/bin/env bash
# Plays a real model, SmolLM2 on llama.cpp, under every clock, has it write bots, and verifies each run.
# It sets itself up under target/.
# With a command as its arguments, it serves the model and runs that instead, with the player in $LOCAL_MODEL.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/tools.sh

model="$TOOLS/smol.gguf"
port=${PORT:-18080}

need_conda llama-server llama.cpp
if [ ! -f "$model" ]; then
  need_python gguf numpy huggingface_hub
  hf download HuggingFaceTB/SmolLM2-135M-Instruct config.json tokenizer.json tokenizer_config.json model.safetensors \
    --local-dir "$TOOLS/smol" >/dev/null
  python scripts/smol_to_gguf.py "$TOOLS/smol" "$model.part"
  mv "$model.part" "$model"
fi

llama-server --model "$model" --host 127.0.0.1 --port "$port" --ctx-size 4096 --parallel 1 --threads "${THREADS:-2}" \
  >"$TOOLS/llama.log" 2>&1 &
server=$!
trap 'kill "$server"' EXIT
until curl --silent --fail "http://127.0.0.1:$port/health" >/dev/null; do
  kill -0 "$server" || { cat "$TOOLS/llama.log" >&2; exit 1; }
  sleep 0.2
done
export LOCAL_MODEL="smol=openai:smol,url=http://127.0.0.1:$port/v1,timeout=10m"

if [ $# -gt 0 ]; then
  "$@"
  exit
fi

cargo build --release --locked
runs=$(mktemp -d target/local-model.XXXXXX)
# A copy, so that a rebuild cannot change the program in the middle of the runs.
cp target/release/shotclock "$runs"
shotclock="$runs/shotclock"

# play NAME ARGUMENT...
play() {
  local run="$runs/$1.db"
  shift
  $shotclock "$@" --out "$run"
  $shotclock verify "$run"
}

$shotclock check "$LOCAL_MODEL"
play dash-paused run dash "$LOCAL_MODEL" cpu --seeds 1 --clock paused --set decision_ticks=24
play dash-charged run dash "$LOCAL_MODEL" cpu --seeds 1 --clock charged --pace 0.1
play dash-live run dash "$LOCAL_MODEL" --seeds 1 --clock live --pace 0.25

play drill drill hockey "$LOCAL_MODEL" cpu random --seeds 12
play sweep sweep dash "$LOCAL_MODEL" --seeds 1 --delays 400ms,1s,4s
$shotclock report "$runs/drill.db" --html "$runs/drill.html"
$shotclock report "$runs/sweep.db" --html "$runs/sweep.html"

play hockey-paused run hockey "$LOCAL_MODEL" cpu random --seeds 1 --clock paused
play hockey-charged run hockey "$LOCAL_MODEL" cpu random --seeds 1 --clock charged --pace 0.02

$shotclock write "$LOCAL_MODEL,max_tokens=600" --samples 2 --out "$runs/bots"
play tetris-bots run tetris "$runs/bots" example:tidy --seeds 2
play tetris-direct run tetris "$LOCAL_MODEL" random --seeds 1 --set pieces=10
echo "The runs and reports are in $runs." >&2
