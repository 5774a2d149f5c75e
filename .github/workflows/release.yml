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
  # The built page is committed, and every run file stores it, so a stale one must not ship.
  page:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - run: cargo xtask web --check

  build:
    needs: page
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-latest, windows-latest]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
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
      - uses: actions/upload-artifact@v7
        with:
          name: shotclock-${{ matrix.os }}
          path: dist
