# Installs and starts real model servers on loopback. Source it from the repository's root.
# Everything is installed under target/tools, or under $SERVER_TOOLS if that is set.

source scripts/tools.sh
TOOLS=${SERVER_TOOLS:-$TOOLS}
mkdir -p "$TOOLS"

servers=()
trap '[ ${#servers[@]} = 0 ] || kill "${servers[@]}" || true' EXIT

# need_smol SIZE: makes $TOOLS/smol-SIZE.gguf from SmolLM2 of that size, which is 135M, 360M or 1.7B.
need_smol() {
  local folder="$TOOLS/smol-$1"
  [ -f "$folder.gguf" ] && return
  need_python gguf numpy huggingface_hub
  hf download "HuggingFaceTB/SmolLM2-$1-Instruct" config.json tokenizer.json tokenizer_config.json model.safetensors \
    --local-dir "$folder" >/dev/null
  python scripts/smol_to_gguf.py "$folder" "$folder.part"
  mv "$folder.part" "$folder.gguf"
}

# start_server NAME HEALTH_URL COMMAND...: runs a server until the script ends, and waits until it answers.
start_server() {
  local log="$TOOLS/$1.log"
  local health_url=$2
  shift 2
  "$@" >"$log" 2>&1 &
  local server=$!
  servers+=("$server")
  until curl --silent --fail --noproxy '*' "$health_url" >/dev/null; do
    kill -0 "$server" || { cat "$log" >&2; exit 1; }
    sleep 0.2
  done
}

# start_llama PORT [SIZE] [FLAG...]: serves SmolLM2 with llama.cpp, by default at 135M. Its one slot keeps the last
# prompt, so a shared opening is read only once. Its threads sleep between calls, which leaves the cores to other
# servers.
start_llama() {
  local size=${2:-135M}
  need_conda llama-server llama.cpp
  need_smol "$size"
  start_server "llama-$size" "http://127.0.0.1:$1/health" llama-server --model "$TOOLS/smol-$size.gguf" \
    --host 127.0.0.1 --port "$1" --ctx-size 4096 --parallel 1 --threads "${THREADS:-2}" --poll 0 --cache-ram 0 "${@:3}"
}
