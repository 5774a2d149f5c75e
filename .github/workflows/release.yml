# Builds a binary and a wheel for each platform, and keeps them as artifacts. It publishes nothing.
name: Release builds

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - name: Build the binary
        run: cargo install --locked --path crates/shotclock --root installed
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          args: --release --locked --out dist
          manylinux: 2_28
          rust-toolchain: 1.95.0
      - name: Play each game with both
        run: |
          python -m pip install dist/*.whl
          for game in hockey tetris dash; do
            installed/bin/shotclock run "$game" --seeds 2
            python -m shotclock run "$game" --seeds 2
          done
      # An artifact keeps no file modes, and an archive does.
      - run: tar -czf "dist/shotclock-$RUNNER_OS-$RUNNER_ARCH.tar.gz" LICENSE-* crates/raster/fonts/OFL.txt -C installed/bin .
      - uses: actions/upload-artifact@v4
        with:
          name: shotclock-${{ matrix.os }}
          path: dist
