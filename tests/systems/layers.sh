#!/usr/bin/env bash
# usage: layers.sh FOLDER,FOLDER...:ALLOWED,ALLOWED... ...
# Fails if a layer includes a header from a folder that it may not use, or if code compares a convention with == and so
# would take a new one for another.
set -euo pipefail
status=0
for arrow in "$@"; do
  IFS=, read -ra folders <<<"${arrow%%:*}"
  allowed=${arrow#*:}
  includes=$(find "${folders[@]}" -maxdepth 1 -type f -exec grep -HnE '^#include "(solver|verify|cli)/' {} +)
  if grep -vE "#include \"(${allowed//,/|})/[^/]+\"" <<<"$includes"; then status=1; fi
done
if grep -rnE '[!=]= *(solver::)?Convention::' solver verify cli; then status=1; fi
exit $status
