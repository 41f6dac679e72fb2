#!/bin/sh
# Referees the example games in a scratch folder, and solves a layout.
set -eu
examples=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

show() {
  printf '\n$ referee %s\n' "$*"
  referee "$@"
}

cp "$examples"/*.ref .
show run election.ref
show status
show run island.ref
show ledger Ann
show escape solve PML/LCC/MLC
show simulate election --players 4 --games 50 --seed 1 --lang zh-TW
show page table.html
