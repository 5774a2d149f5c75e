#!/usr/bin/env bash
# Plays a real model, SmolLM2 on llama.cpp, under every clock, has it write bots, and verifies each run.
# It sets itself up under target/.
# With a command as its arguments, it serves the model and runs that instead, with the player in $LOCAL_MODEL.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/servers.sh

port=${PORT:-18080}
start_llama "$port"
export LOCAL_MODEL="smol=llamacpp:smol,url=http://127.0.0.1:$port,timeout=10m"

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
  $shotclock verify "$run" --trust
}

$shotclock check "$LOCAL_MODEL"
play dash-paused run dash "$LOCAL_MODEL" cpu --seeds 1 --clock paused --set decision_ticks=24
play dash-charged run dash "$LOCAL_MODEL" cpu --seeds 1 --clock charged --pace 0.1
play dash-live run dash "$LOCAL_MODEL" --seeds 1 --clock live --pace 0.25

for clock in paused charged live; do
  play "robot-$clock" run "sim:python3 examples/robot.py" "$LOCAL_MODEL" random --seeds 1 --clock "$clock"
done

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
