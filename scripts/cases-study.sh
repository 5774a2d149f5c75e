#!/usr/bin/env bash
# Puts the 450 banking queries of CLINC150 (Larson et al., EMNLP 2019, CC BY 3.0) to three sizes of SmolLM2, to
# all-MiniLM-L6-v2 and to `learned`, and reports on the answers. Run it on a machine that is otherwise idle.
#
#   scripts/cases-study.sh [CASES.csv]
#
# The file has the columns `text` and `intent`. With none, it is made from github.com/clinc/oos-eval.
#
#   $RUN        the run file, which is resumed if it exists (default: target/cases-study.db)
#   $LIMIT      how many cases to take (default: all)
#   $DEADLINES  the deadlines to report on (default: "1ms 500ms 3s")
#   $SHOTCLOCK  the command (default: it is built)
#   $PORT       the first of the three ports that the models are served on (default: 18080)
set -euo pipefail
cases=${1:+$(realpath "$1")}
run=${RUN:+$(realpath --canonicalize-missing "$RUN")}
shotclock=${SHOTCLOCK:+$(realpath "$SHOTCLOCK")}
cd "$(dirname "$0")/.."
source scripts/servers.sh
run=${run:-$PWD/target/cases-study.db}
mkdir -p "$(dirname "$run")"

[ -n "$shotclock" ] || cargo build --release --locked --package shotclock
shotclock=${shotclock:-$PWD/target/release/shotclock}
need_python huggingface_hub numpy onnxruntime "tokenizers<1"
embedding=Xenova/all-MiniLM-L6-v2
[ -f "$TOOLS/minilm/onnx/model.onnx" ] ||
  hf download $embedding tokenizer.json onnx/model.onnx --local-dir "$TOOLS/minilm" >/dev/null
if [ -z "$cases" ]; then
  cases=${run%.db}.csv
  python scripts/clinc_banking.py >"$cases"
fi

players=(learned "learned-MiniLM=learned:$embedding" "cascade=cascade:learned+learned-MiniLM,below=0.5")
players+=("MiniLM-untrained=exec:python scripts/nearest_option.py '$TOOLS/minilm'")
port=${PORT:-18080}
for size in 135M 360M 1.7B; do
  start_llama "$port" "$size"
  players+=("SmolLM2-$size=llamacpp:smol,url=http://127.0.0.1:$port,temperature=0")
  port=$((port + 1))
done
if [ -f "$run" ]; then
  "$shotclock" resume "$run" ${LIMIT:+--limit "$LIMIT"}
else
  "$shotclock" run "$cases" "${players[@]}" --label intent --out "$run" ${LIMIT:+--limit "$LIMIT"}
fi

# The reports save their charts beside the run.
cd "$(dirname "$run")"
for deadline in ${DEADLINES:-1ms 500ms 3s}; do
  printf '\n# At a deadline of %s\n\n' "$deadline"
  "$shotclock" report "$run" --deadline "$deadline" --markdown --full
done
"$shotclock" report "$run" --markdown --full >"${run%.db}.md"

printf '\n# From fewer examples\n\n'
players=()
for examples in 5 10; do
  players+=("learned-$examples=learned,examples=$examples" "learned-MiniLM-$examples=learned:$embedding,examples=$examples")
done
"$shotclock" run "$cases" "${players[@]}" --label intent --out "$(mktemp --directory)/fewer.db" --full
echo "The run is $run." >&2
