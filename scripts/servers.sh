# Installs and starts real model servers on loopback. Source it from the repository's root.
# Everything is installed under target/tools, or under $SERVER_TOOLS if that is set.

source scripts/tools.sh
TOOLS=${SERVER_TOOLS:-$TOOLS}
mkdir -p "$TOOLS"

servers=()
trap '[ ${#servers[@]} = 0 ] || kill "${servers[@]}" || true' EXIT

# need_smol SIZE: makes $TOOLS/smol-SIZE.gguf from SmolLM2 of that size, which is 135M or 360M.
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

# start_llama PORT: serves SmolLM2 135M with llama.cpp.
start_llama() {
  need_conda llama-server llama.cpp
  need_smol 135M
  start_server llama "http://127.0.0.1:$1/health" llama-server --model "$TOOLS/smol-135M.gguf" \
    --host 127.0.0.1 --port "$1" --ctx-size 4096 --parallel 1 --threads "${THREADS:-2}"
}
