#!/usr/bin/env bash
# packaging/archive.sh PLATFORM leaves that platform's archive in dist/.
set -euo pipefail
cd "$(dirname "$0")/.."
platform=$1
packaging/build.sh "$platform" vivace_command

name=vivace-$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "build/$platform/build/CMakeCache.txt")-$platform
stage=build/$platform/stage
rm -rf "$stage" dist/vivace-*-"$platform".*
mkdir -p "$stage/$name" dist
cp -r README.md CHANGELOG.md CONTRIBUTING.md LICENSE docs examples "$stage/$name"
# The manual links to these, and `life.hpp` is meant to be copied.
cp -r --parents include/vivace/*.hpp "$stage/$name"
packaging/notices.sh "$platform" "$stage/$name/licenses"

if [[ $platform == windows-* ]]; then
  cp "build/$platform/build/vivace.exe" "$stage/$name"
  (cd "$stage" && cmake -E tar cf "$OLDPWD/dist/$name.zip" --format=zip "$name")
else
  cp "build/$platform/build/vivace" "$stage/$name"
  tar --create --gzip --file "dist/$name.tar.gz" --sort=name --owner=0 --group=0 -C "$stage" "$name"
fi
ls dist/"$name".*
