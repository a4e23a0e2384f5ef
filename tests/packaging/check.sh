#!/usr/bin/env bash
# usage: check.sh installed|deb|fetched BUILD
# Uses nimprove from outside the checkout. The .deb is only unpacked, unless NIMPROVE_INSTALL_DEB lets apt install it.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
set -x

consume() {
  cp -r "$root/tests/packaging/consumer" .
  cmake -S consumer -B consumer/build "$@" >/dev/null
  cmake --build consumer/build --parallel "$("$root/dev" cores)" >/dev/null
  [ "$(consumer/build/consumer)" = "22 4 2 13 holds holds proved refuted a=9" ]
  [ "$(consumer/build/figures)" = "Proved for every a >= 1. proved Proof.lean %PDF" ]
}

completion() {
  COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
  _nimprove "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
  echo "${COMPREPLY[*]}"
}

case $1 in
  installed)
    cmake --install "$build" --prefix "$work/first" >/dev/null
    mv first "a prefix"
    consume -DCMAKE_PREFIX_PATH="$work/a prefix"
    PATH="$work/a prefix/bin:$PATH"
    man --warnings -l "a prefix/share/man/man1/nimprove.1" >page.txt 2>warnings.txt
    [ ! -s warnings.txt ]
    grep -q -- '--shard' page.txt
    source "a prefix/share/bash-completion/completions/nimprove"
    [ "$(completion nimprove ver)" = verify ]
    [ "$(completion nimprove verify --sh)" = --shard ]
    [ "$(completion nimprove seq 2,5,7 --of o)" = outcome ]
    [ "$(completion nimprove prove "a prefix/share/nimprove/proofs/additive.thm" --only den)" = densities ]
    ;;
  deb)
    command -v dpkg-shlibdeps >/dev/null || exit 77
    cpack --config "$build/CPackConfig.cmake" -B "$work" >/dev/null
    for library in libz3 libfmt libhwy libsqlite3 libcsv libpng librsvg2-bin fontconfig fonts-dejavu-core 'libstdc++'; do
      [[ $(dpkg-deb --field nimprove_*.deb Depends) = *"$library"* ]]
    done
    prefix=$work/unpacked/usr
    if [ -n "${NIMPROVE_INSTALL_DEB:-}" ]; then
      trap 'dpkg --remove nimprove; rm -rf "$work"' EXIT
      apt-get install -y -qq --no-install-recommends ./nimprove_*.deb >/dev/null
      prefix=/usr
    else
      dpkg-deb --extract nimprove_*.deb unpacked
    fi
    "$prefix/bin/nimprove" verify "$prefix/share/nimprove/proofs/additive.thm" | grep '^10 statements: 10 as declared'
    ;;
  fetched)
    git init -q -b main origin
    tar -C "$root" -c CMakeLists.txt cmake packaging include solver verify | tar -C origin -x
    git -C origin add .
    git -C origin -c user.name=test -c user.email=test@localhost commit -q -m 'The working tree'
    if [ -n "${NIMPROVE_LONG:-}" ]; then
      consume -DNIMPROVE_GIT_URL="file://$work/origin"
    else # The user's own sources, and the least of our libraries.
      cmake -G 'Unix Makefiles' -S "$root/tests/packaging/consumer" -B build -DNIMPROVE_GIT_URL="file://$work/origin" >/dev/null
      make -s -C build main.o figures.o nimprove_solver
    fi
    ;;
esac
