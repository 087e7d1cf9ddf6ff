# shellcheck shell=bash
# source setup.sh VACUITY TEST SCRATCH
# Enters a new git repository that holds project/ and the parts of TEST, all committed on `main`.
# Its path has a space and an accent. Parts below `later/` are kept out of it, in $later.

inputs=$(dirname "${BASH_SOURCE[0]}")
PATH=$(dirname "$1"):$PATH
scratch=$3
later=$scratch/later
out=$scratch/out
export XDG_CACHE_HOME=$scratch/cache GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_SYSTEM=/dev/null
export GIT_AUTHOR_NAME=test GIT_AUTHOR_EMAIL=test@example.org
export GIT_COMMITTER_NAME=test GIT_COMMITTER_EMAIL=test@example.org

# database [FLAG...]: writes build/compile_commands.json for the sources in src/ and the test folders.
# shellcheck disable=SC2120 # the tests pass the flags
database() {
  local file flag flags='' separator='['
  for flag in "$@"; do flags+="\"$flag\", "; done
  mkdir -p build
  while IFS= read -r file; do
    printf '%s{"directory": "%s/build", "file": "%s", "arguments": ["cc", "-I../src", %s"-c", "%s"]}\n' \
      "$separator" "$PWD" "$PWD/$file" "$flags" "$PWD/$file"
    separator=,
  done < <(find src test* -name '*.c' -o -name '*.cpp' | sort) >build/compile_commands.json
  echo ']' >>build/compile_commands.json
}

commit() { git add -A && git commit -qm change; }
undo() { git reset -q --hard && git clean -qfd && database; }

# exits STATUS COMMAND...: keeps both streams in $out.
exits() {
  local status=0
  "${@:2}" >"$out" 2>&1 || status=$?
  cat "$out"
  [[ $status == "$1" ]] || ! echo "the exit status is $status, not $1"
}

# gate STATUS ARGUMENT...
gate() { exits "$1" vacuity check "${@:2}"; }

# report ARGUMENT...: as JSON, without the counts of files, since --full-parse skips none.
report() { vacuity check --format json "$@" | grep -vE '"(files|skipped)":'; }

# Each reads what the last `exits` or `gate` printed.
says() { grep -qF -- "$1" "$out" || ! echo "it does not say: $1"; }
lacks() { ! grep -F -- "$1" "$out"; }
# reports [FILE:LINE...]: the places of all findings.
reports() {
  diff <(sed -nE 's/^(.*:[0-9]+):[0-9]+: (warning|error): .*\[vacuity-[a-z-]+\]$/\1/p' "$out") \
    <((($# == 0)) || printf '%s\n' "$@")
}

rm -rf "$scratch"
mkdir -p "$scratch"
cp -r "$inputs/project" "$scratch/café bar"
cd "$scratch/café bar" || return
if grep -q '^#--- ' "$2"; then
  split-file "$2" "$scratch/parts"
  [[ ! -d $scratch/parts/later ]] || mv "$scratch/parts/later" "$later"
  cp -r "$scratch/parts/." .
fi
echo build/ >.gitignore
# Stops the search for a configuration, which would go on into the checkout.
echo 'Checks: ""' >../.clang-tidy
git init -q -b main --template= && commit && database
