#!/usr/bin/env bash
# Unpacks each package of sources.txt, with Debian's patches, into build/sources/NAME. The files that
# were downloaded stay in build/sources/downloads/NAME. apt checks them against Debian's signature.
set -euo pipefail
cd "$(dirname "$0")/.."
pins=$PWD/packaging/sources.txt
mkdir -p build/sources
cd build/sources

# apt gets lists of its own, so this needs no root and leaves the system's settings alone.
apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/apt/sources.list" -o Dir::Etc::SourceParts=-
  -o "Dir::State::Lists=$PWD/apt/lists" -o "Dir::Cache=$PWD/apt" -o "APT::Sandbox::User=$(id -un)")

update_lists() {
  mkdir -p apt/lists/partial
  for suite in bookworm trixie; do
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]" \
      "http://deb.debian.org/debian $suite main"
  done >apt/sources.list
  "${apt[@]}" update
}

has_lists=false
while read -r name version; do
  [[ -n $name && $name != \#* ]] || continue
  [[ -d $name && -e downloads/$name/$version ]] && continue
  $has_lists || update_lists
  has_lists=true
  echo "fetching $name $version" >&2
  rm -rf "$name" "downloads/$name"
  mkdir -p "downloads/$name"
  (cd "downloads/$name" && "${apt[@]}" source --download-only --only-source "$name=$version" >/dev/null) || {
    echo "Could not fetch $name $version. If Debian has replaced it, change $pins." >&2
    exit 1
  }
  dpkg-source -q --no-check --no-copy --extract "downloads/$name"/*.dsc "$name"
  touch "downloads/$name/$version"
done <"$pins"
