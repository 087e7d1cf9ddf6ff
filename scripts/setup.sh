# shellcheck shell=bash
# What the other scripts share, mostly to install packages, which source this file. It writes to standard error only.

root=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")
cache=${XDG_CACHE_HOME:-$HOME/.cache}/vacuity
# shellcheck disable=SC2034 # for those that source this
conda_prefix=$cache/conda

say() { printf 'vacuity: %s\n' "$*" >&2; }

# Status 1 means findings to a caller of scripts/vacuity.
fail() {
  say "$@"
  exit 2
}

# packages_in LIST...: in a list, @ stands for the value of `major`.
packages_in() {
  local list
  for list; do
    sed -e 's/ *#.*//' -e '/^$/d' -e "s/@/${major:-}/" "$root/scripts/packages/$list.txt"
  done
}

# Debian 12 has LLVM 22 only in its security archive, which a minimal system does not list. If it is missing, this
# prints a new folder with apt's sources and that archive, on the mirror that is in use.
sources_with_security() {
  local archives mirror parts
  # shellcheck disable=SC2016 # apt-get expands these
  archives=$(apt-get indextargets --format '$(CODENAME) $(REPO_URI)' 'Origin: Debian') || return 0
  mirror=$(sed -n 's|^bookworm \(.*/debian\)/$|\1|p' <<<"$archives" | sed 1q)
  [[ -n $mirror && $archives != *bookworm-security* ]] || return 0
  parts=$(mktemp -d)
  cp -r "$(apt-config shell PARTS Dir::Etc::SourceParts/d | sed "s/^PARTS='\(.*\)'$/\1/")". "$parts"
  echo "deb $mirror-security bookworm-security main" >"$parts/vacuity-security.list"
  echo "$parts"
}

# install_debian LIST...
install_debian() {
  local package parts missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=600)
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
  parts=$(sources_with_security)
  if [[ -n $parts ]]; then
    say "using Debian's security archive for this installation; apt's own sources stay as they are"
    apt+=(-o "Dir::Etc::SourceParts=$parts")
    "${apt[@]}" update >&2 || say "apt-get update failed for the security archive"
  fi
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2 ||
    fail "could not install: ${missing[*]}. Debian 12 has LLVM 22 in bookworm-security;" \
      "to use an LLVM that is already here, set LLVM_DIR to its lib/cmake/llvm folder."
  [[ -z $parts ]] || rm -r "$parts"
}

conda_program() { type -P micromamba || type -P mamba || type -P conda; }

# install_conda PREFIX PACKAGE...: fails if it cannot.
install_conda() {
  local program verb=create
  [[ $(cat "$1/packages.txt" 2>/dev/null) != "${*:2}" ]] || return 0
  program=$(conda_program) || return
  say "installing from conda-forge into $1: ${*:2}"
  [[ ! -d $1/conda-meta ]] || verb=install
  "$program" "$verb" -q -y -p "$1" --override-channels -c conda-forge "${@:2}" >&2 && echo "${*:2}" >"$1/packages.txt"
}

# Prints the processor's name as a release has it.
release_architecture() {
  local system
  system=$(uname -sm)
  [[ $system =~ ^Linux\ (x86_64|aarch64)$ ]] || fail "there is no release for $system, only for Linux on x86_64 and aarch64"
  getconf GNU_LIBC_VERSION &>/dev/null || fail "there is no release for a Linux without glibc, such as Alpine"
  echo "${BASH_REMATCH[1]}"
}

# Prints a digest of all that goes into the programs.
source_digest() (
  cd "$root" || exit
  find CMakeLists.txt checks cmake docs/checks docs/prove lib tools -type f -print0 | LC_ALL=C sort -z |
    xargs -0 sha256sum | sha256sum | cut -c1-32
)
