#!/bin/sh
# Wraps rustc for this workspace's crates alone, so that the dependencies need no second build.
exec "$@" -Cdebug-assertions -Coverflow-checks -Cstrip=none \
  -Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
  -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
  -Cllvm-args=-sanitizer-coverage-trace-compares
