#!/usr/bin/env bash
# Puts 150 tool-calling requests of the Berkeley Function Calling Leaderboard (Patil et al., 2025, Apache 2.0) to two
# sizes of SmolLM2, and checks each of Shotclock's grades against BFCL's own checker.
#
#   $SHOTCLOCK  the command (default: it is built)
#   $PORT       the first of the two ports that the models are served on (default: 18080)
set -euo pipefail
shotclock=${SHOTCLOCK:+$(realpath "$SHOTCLOCK")}
cd "$(dirname "$0")/.."
source scripts/servers.sh
[ -n "$shotclock" ] || cargo build --release --locked --package shotclock
shotclock=${shotclock:-$PWD/target/release/shotclock}

need_python numpy
export PYTHONPATH=$TOOLS/bfcl
[ -d "$PYTHONPATH" ] || pip install --quiet --no-deps --target "$PYTHONPATH" bfcl-eval==2026.3.23
folder=$(mktemp --directory)
python scripts/bfcl.py requests >"$folder/bfcl.jsonl"

port=${PORT:-18080}
players=()
for size in 135M 360M; do
  start_llama "$port" "$size" --jinja --chat-template-file scripts/smol-tools.jinja
  players+=("SmolLM2-$size=llamacpp:smol,url=http://127.0.0.1:$port")
  port=$((port + 1))
done
"$shotclock" run "$folder/bfcl.jsonl" "${players[@]}" --out "$folder/bfcl.db" --full
python scripts/bfcl.py check "$shotclock" "$folder/bfcl.db"
echo "The run is $folder/bfcl.db." >&2
