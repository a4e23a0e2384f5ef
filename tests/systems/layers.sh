#!/usr/bin/env bash
# usage: layers.sh LAYER,USED,USED... ...
# Fails if a layer includes a header of one that it does not use, or if code compares a convention with == and so
# would take a new one for another.
set -euo pipefail
status=0
for list in "$@"; do
  layer=${list%%,*}
  folder=$(ls -d "$layer" "verify/$layer" "cli/$layer" 2>/dev/null || true)
  [ -n "$folder" ] || { echo "the layer $layer has no folder" && exit 1; }
  if grep -rnE '^#include "(solver|verify|cli)/' "$folder" | grep -vE "#include \"((verify|cli)/)?(${list//,/|})/"; then status=1; fi
done
if grep -rnE '[!=]= *(solver::)?Convention::' solver verify cli; then status=1; fi
exit $status
