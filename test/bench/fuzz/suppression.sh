#!/usr/bin/env bash
# Fuzzes the reader of suppression comments, under AddressSanitizer and UBSan.
#
#   test/bench/fuzz/suppression.sh [SECONDS]
set -euo pipefail
root=$(realpath "$(dirname "$0")/../../..")
work=$root/build/fuzz/suppression
llvm=$(llvm-config-22 --prefix)
mkdir -p "$work/corpus"
grep -rh -B1 -A1 NOLINT "$root/lit/suppression" | split --lines=4 - "$work/corpus/"
clang++-22 -std=c++17 -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -I"$root" -isystem "$llvm/include" \
  "$root/test/bench/fuzz/suppression_fuzzer.cpp" "$root"/lib/suppression/{FileComments,NoLint}.cpp "$root"/lib/catalog/{Names,Reason}.cpp \
  -L"$llvm/lib" -lclangTidy -lclang-cpp -lLLVM -o "$work/fuzzer"
# LLVM's own libraries are not instrumented, and share inline functions with our code.
ASAN_OPTIONS=allow_user_poisoning=0 "$work/fuzzer" -max_total_time="${1:-120}" -artifact_prefix="$work/" "$work/corpus"
