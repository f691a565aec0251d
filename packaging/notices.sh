#!/usr/bin/env bash
# packaging/notices.sh PLATFORM FOLDER fills FOLDER with the licences of all that a package of that
# platform holds, and with the sources that GMP's licence asks for.
set -euo pipefail
cd "$(dirname "$0")/.."
platform=$1 folder=$2
zig=build/$platform/zig
rm -rf "$folder"
mkdir -p "$folder/source"
cp packaging/notice.txt "$folder/README.txt"

for name in $(sed '/^# Only the tests/,$d; /^#/d; s/ .*//' packaging/sources.txt); do
  cp "build/sources/$name/debian/copyright" "$folder/$name.txt"
done
# Debian's notice for Boost lists every file of it, and takes 2 MB.
cp build/sources/boost1.81/LICENSE_1_0.txt "$folder/boost1.81.txt"
# Debian's notices cite these, rather than quote them.
for name in Apache-2.0 GPL-2 GPL-3 LGPL-3; do
  cp "/usr/share/common-licenses/$name" "$folder/$name.txt"
done

if [[ $platform == web ]]; then
  compiler=$(echo build/emscripten/lib/emscripten-*) libraries=$compiler/system/lib
  cp "$compiler/LICENSE" "$folder/emscripten.txt"
else
  libraries=$zig/lib
  cp "$zig/LICENSE" "$folder/zig.txt"
fi
for name in libcxx libcxxabi libunwind; do
  cp "$libraries/$name/LICENSE.TXT" "$folder/$name.txt"
done
case $platform in
  linux-* | web) cp "$libraries/libc/musl/COPYRIGHT" "$folder/musl.txt" ;;
  manylinux-*) cp "$libraries/libc/glibc/LICENSES" "$folder/glibc.txt" ;;
  windows-*) cp "$libraries/libc/mingw/COPYING" "$folder/mingw-w64.txt" ;;
esac

cp build/sources/downloads/gmp/gmp_* "$folder/source"
tar --create --xz --file "$folder/source/vivace.tar.xz" --sort=name --owner=0 --group=0 \
  --exclude=__pycache__ --transform 's,^,vivace/,' \
  apps bench cmake docs examples include packaging python scripts src tests \
  CHANGELOG.md CMakeLists.txt CMakePresets.json CONTRIBUTING.md LICENSE Makefile README.md \
  pyproject.toml requirements-dev.txt
