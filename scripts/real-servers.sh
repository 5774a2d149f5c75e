#!/usr/bin/env bash
# Plays SmolLM2 through servers that other people wrote. They stay on loopback, with telemetry and downloads off.
#
#   scripts/real-servers.sh ollama    checks that two models on an Ollama that holds only one at a time are as fast
#                                     together as alone, and that a prompt one token over the context is refused.
#                                     Run it on a machine that is otherwise idle.
#   scripts/real-servers.sh litellm   plays each chat adapter through LiteLLM's proxy, in front of llama.cpp.
#
# $SHOTCLOCK names the program to test. By default it is built.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/servers.sh

port=${PORT:-18080}
# The cap fits a move. It cuts a playbook short, which would take these models minutes.
options="max_tokens=${MAX_TOKENS:-80},timeout=10m"

# play NAME ARGUMENT...: makes a run, verifies it, and saves its report as NAME.json.
play() {
  local run="$runs/$1"
  shift
  "$shotclock" "$@" --out "$run.db" --json >"$run.json"
  "$shotclock" verify "$run.db"
}

# ollama_context PLAYER: a case is answered if the context is as long as its prompt, and refused if it is one token less.
ollama_context() {
  printf 'text,team\n%s,a\n%s,b\n' "$(seq -s ' ' 100 199)" "$(seq -s ' ' 200 299)" >"$runs/long.csv"
  local cases=(run "$runs/long.csv" --label team --limit 1)
  play context "${cases[@]}" "$1"
  local tokens
  tokens=$(python3 scripts/judge_real_runs.py tokens "$runs")
  play context-exact "${cases[@]}" "$1,body.options.num_ctx=$tokens"
  "$shotclock" "${cases[@]}" "$1,body.options.num_ctx=$((tokens - 1))" --out "$runs/context-short.db" \
    >"$runs/context-short.log" 2>&1 || true
  echo "A prompt of $tokens tokens fits a context of $tokens. With one token less:"
  grep "exceeds the context length" "$runs/context-short.log" || { cat "$runs/context-short.log"; return 1; }
}

ollama_turns() {
  need_conda ollama "ollama=*=cpu*"
  export OLLAMA_HOST="127.0.0.1:$port" OLLAMA_MODELS="$TOOLS/ollama-models"
  export OLLAMA_NO_CLOUD=1 OLLAMA_MAX_LOADED_MODELS=1
  start_server ollama "http://$OLLAMA_HOST/api/version" env HOME="$runs" ollama serve
  local players=()
  for size in 135M 360M; do
    need_smol "$size"
    printf 'FROM %s\nPARAMETER num_thread %s\n' "$TOOLS/smol-$size.gguf" "${THREADS:-2}" >"$runs/Modelfile"
    ollama create "smol-$size" --file "$runs/Modelfile" 2>"$runs/create.log"
    players+=("$size=ollama:smol-$size,url=http://$OLLAMA_HOST,temperature=0,$options")
  done
  ollama_context "${players[0]}"
  local drill=(drill hockey --seeds "${POSITIONS:-3}")
  local match=(run hockey --seeds 1 --set "max_seconds=${MATCH_SECONDS:-2}")
  for player in "${players[@]}"; do
    play "drill-alone-${player%%=*}" "${drill[@]}" "$player"
    play "match-alone-${player%%=*}" "${match[@]}" "$player" cpu
  done
  play drill-together "${drill[@]}" "${players[@]}"
  play match-together "${match[@]}" "${players[@]}"
  python3 scripts/judge_real_runs.py latency "$runs"
}

litellm_routes() {
  if [ ! -x "$TOOLS/litellm/bin/litellm" ]; then
    python3 -m venv "$TOOLS/litellm"
    "$TOOLS/litellm/bin/pip" install --quiet --disable-pip-version-check 'litellm[proxy]'
  fi
  start_llama "$port"
  cat >"$runs/litellm.yaml" <<CONFIG
model_list:
  - model_name: smol
    litellm_params: {model: hosted_vllm/smol, api_base: "http://127.0.0.1:$port/v1", api_key: unused}
CONFIG
  PROXY_KEY="sk-$(python3 -c 'import secrets; print(secrets.token_hex(24))')"
  export PROXY_KEY
  local proxy="http://127.0.0.1:$((port + 1))"
  start_server litellm "$proxy/health/liveliness" env -i PATH="$PATH" HOME="$runs" LITELLM_MASTER_KEY="$PROXY_KEY" \
    LITELLM_LOCAL_{MODEL_COST_MAP,ANTHROPIC_BETA_HEADERS,AUTOROUTER_PRESETS,BLOG_POSTS,POLICY_TEMPLATES}=True \
    "$TOOLS/litellm/bin/litellm" --config "$runs/litellm.yaml" --host 127.0.0.1 --port $((port + 1)) --telemetry False
  local players=(
    "anthropic=anthropic:smol,url=$proxy,key_env=PROXY_KEY,$options"
    "gemini=gemini:smol,url=$proxy/v1beta,key_env=PROXY_KEY,$options"
    "openai=openai:smol,url=$proxy/v1,key_env=PROXY_KEY,$options"
    "llamacpp=llamacpp:smol,url=http://127.0.0.1:$port,$options"
  )
  play drill drill hockey "${players[@]}" --seeds "${POSITIONS:-3}"
  play match run hockey "${players[@]:0:2}" --seeds 1 --set "max_seconds=${MATCH_SECONDS:-2}"
  python3 scripts/judge_real_runs.py answers "$runs"
}

case "${1:-}" in
  ollama) check=ollama_turns ;;
  litellm) check=litellm_routes ;;
  *) echo "Usage: $0 ollama|litellm" >&2; exit 2 ;;
esac
mkdir -p target
runs=$(mktemp -d "$PWD/target/real-servers.XXXXXX")
echo "The runs go in $runs." >&2
[ -n "${SHOTCLOCK:-}" ] || cargo build --locked
# A copy, so that a rebuild cannot change the program in the middle of the runs.
shotclock="$runs/shotclock"
cp "${SHOTCLOCK:-target/debug/shotclock}" "$shotclock"
"$check"
