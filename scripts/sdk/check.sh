#!/usr/bin/env bash
# Checks that Shotclock's requests agree with those of the providers' official SDKs. Both go to a mock on loopback.
set -euo pipefail
cd "$(dirname "$0")/../.."
venv=$PWD/target/sdk-venv
[ -x "$venv/bin/python" ] || python3 -m venv "$venv"
"$venv/bin/pip" install --quiet --disable-pip-version-check -r scripts/sdk/requirements.txt
"$venv/bin/mypy" --strict --cache-dir target/sdk-mypy scripts/sdk/agreement.py scripts/sdk/endpoint.py
SDK_PYTHON=$venv/bin/python cargo test --quiet -p shotclock-players --test players -- --ignored --nocapture sdk
cargo build --quiet --workspace --bins
env -i "$venv/bin/python" scripts/sdk/endpoint.py target/debug
