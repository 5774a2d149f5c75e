name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        script: [test, check-installs]
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # cargo installs from no shallow clone
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v7
        with:
          node-version: 22
      - uses: mamba-org/setup-micromamba@v3
      - run: rustup toolchain install 1.95.0 --component clippy,rustfmt --target wasm32-unknown-unknown
      - run: rustup default 1.95.0
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.script }}
      - run: sudo apt-get update && sudo apt-get install --yes fonts-noto-cjk
        if: matrix.script == 'test'
      - run: scripts/${{ matrix.script }}.sh
