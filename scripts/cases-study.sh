#!/usr/bin/env bash
# Puts the 450 banking queries of CLINC150 (Larson et al., EMNLP 2019, CC BY 3.0) to three sizes of SmolLM2 and to
# all-MiniLM-L6-v2, and reports on the answers at several deadlines. Run it on a machine that is otherwise idle.
#
#   scripts/cases-study.sh [CASES.csv]
#
# The file has the columns `text` and `intent`. With none, it is made from github.com/clinc/oos-eval.
#
#   $RUN        the run file, which is resumed if it exists (default: target/cases-study.db)
#   $LIMIT      how many cases to take (default: all)
#   $DEADLINES  the deadlines to report on (default: "100ms 500ms 1s 3s")
#   $PYTHON     an interpreter that has the shotclock package (default: it is built)
#   $PORT       the first of the three ports that the models are served on (default: 18080)
set -euo pipefail
cases=${1:+$(realpath "$1")}
run=${RUN:+$(realpath --canonicalize-missing "$RUN")}
# A virtual environment's interpreter is a link, which must not be followed.
python=${PYTHON:+$(realpath --no-symlinks "$(command -v "$PYTHON")")}
cd "$(dirname "$0")/.."
source scripts/servers.sh
run=${run:-$PWD/target/cases-study.db}
mkdir -p "$(dirname "$run")"

need_python huggingface_hub
if [ -z "$python" ]; then
  need_python maturin
  VIRTUAL_ENV="$TOOLS/python" maturin develop --release --locked --quiet
  python="$TOOLS/python/bin/python"
fi
# These go in a folder of their own, so that the interpreter's environment is left as it is.
packages="$TOOLS/embedding-$("$python" -c 'import sys; print(sys.implementation.cache_tag)')"
[ -d "$packages" ] || pip --python "$python" install --quiet --target "$packages" onnxruntime "tokenizers<1"
[ -f "$TOOLS/minilm/onnx/model.onnx" ] ||
  hf download Xenova/all-MiniLM-L6-v2 tokenizer.json onnx/model.onnx --local-dir "$TOOLS/minilm" >/dev/null

port=${PORT:-18080}
players=()
for size in 135M 360M 1.7B; do
  start_llama "$port" "$size"
  players+=("SmolLM2-$size=llamacpp:smol,url=http://127.0.0.1:$port,temperature=0")
  port=$((port + 1))
done

PYTHONPATH="$packages${PYTHONPATH:+:$PYTHONPATH}" "$python" scripts/cases_study.py "$run" "$TOOLS/minilm" "${players[@]}" \
  ${cases:+--cases "$cases"} ${LIMIT:+--limit "$LIMIT"}
# The reports save their charts beside the run.
cd "$(dirname "$run")"
for deadline in ${DEADLINES:-100ms 500ms 1s 3s}; do
  printf '\n# At a deadline of %s\n\n' "$deadline"
  "$python" -m shotclock report "$run" --deadline "$deadline" --markdown
done
echo "The run is $run." >&2
