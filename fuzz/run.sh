#!/usr/bin/env bash
# Usage: fuzz/run.sh [SECONDS [TARGET...]]. Needs a C++ compiler, for libFuzzer.
# A find is saved in fuzz/corpus/TARGET/, where `cargo test` runs it from then on.
set -euo pipefail
cd "$(dirname "$0")/.."
seconds=${1:-120}
targets=("${@:2}")
[ $# -gt 1 ] || targets=(spec extract reply replay)

RUSTC_WORKSPACE_WRAPPER="$PWD/fuzz/instrument.sh" cargo build --release --package shotclock-fuzz --features libfuzzer
for target in "${targets[@]}"; do
  mkdir -p "target/corpus/$target"
  FUZZ_TARGET=$target "${CARGO_TARGET_DIR:-target}/release/fuzz" "target/corpus/$target" "fuzz/corpus/$target" \
    -max_total_time="$seconds" -max_len=4096 -timeout=20 -artifact_prefix="fuzz/corpus/$target/"
done
