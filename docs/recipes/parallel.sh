#!/usr/bin/env bash
# Runs four shards with GNU parallel, and merges them. The arguments go to `vacuity check`.
# For other machines with the same checkout, set PARALLEL='--sshlogin HOST,HOST --workdir .'.
set -euo pipefail
shards=$(mktemp -d)
trap 'rm -rf "$shards"' EXIT
# The merge gives the verdict, also on a shard that failed.
parallel --quote --results "$shards/{}" vacuity check --shard {}/4 "$@" ::: 1 2 3 4 >/dev/null || true
vacuity merge "$shards"/{1..4}
