#!/usr/bin/env bash
# Shows that each of an installation's three programs finds a planted defect. It needs no compiler and no C library headers.
#
#   test/release/smoke.sh PREFIX
set -euo pipefail
bin=$(cd "$1/bin" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

echo "Checks: '-*,vacuity-*'" >.clang-tidy
printf '%s\n' -std=gnu11 -ffreestanding >compile_flags.txt
# <stddef.h> is one of Clang's own headers.
cat >size_test.c <<'END'
#include <stddef.h>
_Noreturn void abort(void);
#define assert(condition) ((condition) ? (void)0 : abort())
size_t size(void);
void test_size(void) {
  size_t n = size();
  assert(n == n);
}
END

# finds NAME COMMAND...
finds() {
  local output
  output=$("${@:2}" 2>&1) || true
  [[ $output == *vacuity-tautology* && $output != *'not found'* ]] || { printf '%s does not find the defect:\n%s\n' "$1" "$output" && exit 1; }
  echo "$1 finds the defect"
}

send() { printf 'Content-Length: %d\r\n\r\n%s' "${#1}" "$1"; }
edit() {
  local text
  text=$(<size_test.c)
  {
    send '{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"capabilities":{}}}'
    send '{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":{"uri":"file://'"$PWD"'/size_test.c",
          "languageId":"c","text":"'"${text//$'\n'/\\n}"'"}}}'
  } | "$bin/vacuity-clangd" --sync --log=error
}

finds vacuity "$bin/vacuity" check --no-cache size_test.c
finds vacuity-tidy "$bin/vacuity-tidy" size_test.c
finds vacuity-clangd edit
help=$("$bin/vacuity" check --help)
[[ $help == *--base* && $help != *--dump-config* ]] || { echo "the help is not the gate's own" && exit 1; }
[[ -f $bin/../include/vacuity/scoped_seed.h ]] || { echo 'the run-time headers are missing' && exit 1; }
