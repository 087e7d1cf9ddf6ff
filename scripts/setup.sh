# shellcheck shell=bash
# Installs packages for the other scripts, which source this file. It writes to standard error only.

root=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
conda_prefix=${XDG_CACHE_HOME:-$HOME/.cache}/vacuity/conda

say() { printf 'vacuity: %s\n' "$*" >&2; }

# Status 1 means findings to a caller of scripts/vacuity.
fail() {
  say "$@"
  exit 2
}

# packages_in LIST...
packages_in() {
  local list
  for list; do
    sed -e 's/ *#.*//' -e '/^$/d' "$root/scripts/packages/$list.txt"
  done
}

# install_debian LIST...
install_debian() {
  local package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=600)
  if ! command -v apt-get >/dev/null; then
    say "there is no apt-get here; this needs what Debian calls: $(packages_in "$@" | xargs)"
    return
  fi
  for package in $(packages_in "$@"); do
    [[ $(dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null) == installed* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  if (($(id -u) != 0)); then
    command -v sudo >/dev/null || fail "there is no sudo here; install these as root, and run again: ${missing[*]}"
    apt=(sudo "${apt[@]}")
  fi
  say "installing with apt-get: ${missing[*]}"
  "${apt[@]}" update >&2 || say "apt-get update failed; trying the package lists that are here"
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2 ||
    fail "could not install: ${missing[*]}. Debian 12 has LLVM 22 in bookworm-security;" \
      "to use an LLVM that is already here, set LLVM_DIR to its lib/cmake/llvm folder."
}

install_conda() {
  local wanted
  mapfile -t wanted < <(packages_in conda)
  [[ $(cat "$conda_prefix/packages.txt" 2>/dev/null) != "${wanted[*]}" ]] || return 0

  if command -v micromamba >/dev/null; then
    say "installing from conda-forge into $conda_prefix: ${wanted[*]}"
    local verb=create
    [[ ! -d $conda_prefix/conda-meta ]] || verb=install
    if micromamba "$verb" -q -y -p "$conda_prefix" --override-channels -c conda-forge "${wanted[@]}" >&2; then
      echo "${wanted[*]}" >"$conda_prefix/packages.txt"
      return
    fi
  fi
  [[ ${CI:-} != true ]] || fail "CI needs a working micromamba, to install: ${wanted[*]}"
  say "without a working micromamba, the tests that need these are left out: ${wanted[*]}"
}
