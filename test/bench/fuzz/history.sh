#!/usr/bin/env bash
# Fuzzes the parser of the seed history, under AddressSanitizer and UBSan.
#
#   test/bench/fuzz/history.sh [SECONDS]
set -euo pipefail
root=$(realpath "$(dirname "$0")/../../..")
work=$root/build/fuzz/history
mkdir -p "$work/corpus"
cp "$root/test/runtime/inputs/history-1.txt" "$work/corpus/"
clang++-22 -std=c++17 -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS \
  -I"$root" -I"$root/lib/runtime/include" "$root/test/bench/fuzz/history_fuzzer.cpp" -o "$work/fuzzer"
"$work/fuzzer" -max_total_time="${1:-120}" -artifact_prefix="$work/" "$work/corpus"
