#!/usr/bin/env bash
# Installs passlens in one of three ways, and uses it. Usage: check.sh moved|deb|tarball BUILD
set -euo pipefail
here=$(dirname "$(realpath "$0")")
way=$1 build=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

pack() { cpack --config "$build/CPackConfig.cmake" -G "$1" -B "$scratch/packed"; }

check_reference() {
  MANWIDTH=200 man --warnings -l "$prefix/share/man/man1/passlens.1" >page.txt 2>warnings.txt
  grep -q -- --pipeline page.txt
  test ! -s warnings.txt
  zsh -n "$prefix/share/zsh/vendor-completions/_passlens"
  # shellcheck source=/dev/null
  source "$prefix/share/bash-completion/completions/passlens"
  COMP_WORDS=(passlens graph --kind d) COMP_CWORD=3
  _passlens passlens d --kind || true
  test "${COMPREPLY[*]}" = dataflow
}

case $way in
moved)
  cmake --install "$build" --prefix "$scratch/first" >/dev/null
  prefix="$scratch/moved to here"
  mv first "$prefix"
  check_reference
  ;;
deb)
  pack DEB
  dpkg-deb --field packed/*.deb Depends | grep 'libmlir-22' | grep 'lld-22' | grep libglfw3
  dpkg-deb --extract packed/*.deb .
  prefix=$scratch/usr
  ;;
tarball)
  pack TGZ
  prefix=$scratch/unpacked
  mkdir "$prefix"
  tar -xf packed/*.tar.gz -C "$prefix" --strip-components=1
  test -z "$(find "$prefix" -type l)"
  ldd "$prefix"/bin/* "$prefix/libexec/passlens/ld.lld" | grep '=>' | grep -vF "=> $prefix/" >system.txt
  if grep -vE '^\s*lib(c|m|dl|rt|resolv|pthread|gcc_s|stdc\+\+)\.so' system.txt; then
    echo "The tarball takes those libraries from the system."
    exit 1
  fi
  ;;
esac

for file in include/passlens/CustomCall.h share/applications/passlens.desktop \
  share/icons/hicolor/scalable/apps/passlens.svg share/man/man1/passlens.1 \
  share/bash-completion/completions/passlens share/passlens/fonts/fonts-inter.copyright \
  share/doc/passlens/licenses/libmlir-22-dev.copyright share/doc/passlens/docs/commands.md; do
  test -s "$prefix/$file" || { echo "$file is missing" && exit 1; }
done
"$here/main-job.sh" "$prefix"
