#!/usr/bin/env bash
# Fuzzes the parser of baselines, under AddressSanitizer and UBSan. It needs a build.
#
#   test/bench/fuzz/baseline.sh [SECONDS]
set -euo pipefail
root=$(realpath "$(dirname "$0")/../../..")
work=$root/build/fuzz/baseline
llvm=$(llvm-config-22 --prefix)
mkdir -p "$work/corpus"
printf '%s\n' '{"format":"vacuity-baseline","version":1}' \
  '{"file":"a.c","test":"T","check":"vacuity-tautology","code":"f(\"\u00e9\")","hidden":true}' >"$work/corpus/seed"
clang++-22 -std=c++17 -g1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -I"$root" -isystem "$llvm/include" \
  "$root/test/bench/fuzz/baseline_fuzzer.cpp" "$root/lib/gate/findings/Baseline.cpp" "$root"/lib/support/{Nesting,Utf8}.cpp \
  "$root/build/lib/gate/libvacuity_gate.a" "$root/build/lib/support/libvacuity_support.a" \
  -L"$llvm/lib" -Wl,-rpath,"$llvm/lib" -lclang-cpp -lLLVM -o "$work/fuzzer"
"$work/fuzzer" -max_total_time="${1:-120}" -artifact_prefix="$work/" "$work/corpus"
