#!/usr/bin/env bash
# packaging/toolchain.sh PLATFORM writes build/PLATFORM/toolchain.cmake, and builds GMP beside it.
# Zig's clang serves every system, and brings libc++ and each system's C library. Emscripten serves `web`.
set -euo pipefail
cd "$(dirname "$0")/.."
root=$PWD
platform=$1

# Zig turns off every feature that it is not asked for. With `evex512` off, not even a function that
# asks for AVX-512 may use 512-bit vectors.
x86="-mcpu=baseline+evex512 -fomit-frame-pointer"
case $platform in
  linux-x86_64) system=Linux target=x86_64-linux-musl host=$target flags=$x86 ;;
  linux-aarch64) system=Linux target=aarch64-linux-musl host=$target flags= emulator=qemu-aarch64 ;;
  windows-x86_64) system=Windows target=x86_64-windows-gnu host=x86_64-w64-mingw32 flags=$x86 emulator=wine ;;
  macos-arm64) system=Darwin target=aarch64-macos.13.0 host=aarch64-apple-darwin flags= ;;
  manylinux-x86_64) system=Linux target=x86_64-linux-gnu.2.28 host=x86_64-linux-gnu flags="$x86 -fPIC" ;;
  manylinux-aarch64) system=Linux target=aarch64-linux-gnu.2.28 host=aarch64-linux-gnu flags=-fPIC ;;
  web) system=Generic target=wasm32 host=wasm32-unknown-linux flags="-msimd128 -fwasm-exceptions" level=-O1 ;;
  *) echo "there is no platform '$platform'" >&2 && exit 1 ;;
esac

packaging/fetch-sources.sh
# A build is current only for the compiler, the flags and the sources that made it.
inputs=$(cat packaging/{toolchain.sh,sources.txt,requirements.txt,emscripten.txt} | sha256sum)
folder=$root/build/$platform
[[ -e $folder/inputs && $(<"$folder/inputs") == "$inputs" ]] && exit
rm -rf "$folder"
mkdir -p "$folder"/{tools,gmp}
cd "$folder"

# wrap TOOL COMMAND...
wrap() {
  printf '#!/bin/sh\nexec %s "$@"\n' "${*:2}" >"tools/$1"
  chmod +x "tools/$1"
}
if [[ $platform == web ]]; then
  bin=$root/build/emscripten/bin
  # Emscripten's commands run on the first Python in the path. It also gives them a Node.js.
  run="env PATH=\"$bin:\$PATH\""
  # Its Binaryen is older than it expects, and serves only for a link at -O1.
  wrap cc "$run" emcc "$flags" -Wno-version-check
  wrap c++ "$run" em++ "$flags" -Wno-version-check -fexperimental-library
  wrap ar "$run" emar
  wrap ranlib "$run" emranlib
  # The tests of the tallest trees need more stack than a browser gives.
  emulator="\"$bin/node\" --stack-size=7000"
else
  zig=$(echo "$root"/build/packaging/lib/*/site-packages/ziglang/zig)
  ln -s "$(dirname "$zig")" zig
  # Unlike clang, Zig adds debugging data and a sanitizer unless it is told not to.
  for tool in cc c++; do
    wrap $tool "\"$zig\"" $tool -target "$target" "$flags" -g0 -fno-sanitize=undefined
  done
  wrap ar "\"$zig\"" ar
  wrap ranlib "\"$zig\"" ranlib
fi

cat >toolchain.cmake <<END
set(CMAKE_SYSTEM_NAME $system)
set(CMAKE_SYSTEM_PROCESSOR ${target%%-*})
set(CMAKE_C_COMPILER "$folder/tools/cc")
set(CMAKE_CXX_COMPILER "$folder/tools/c++")
set(CMAKE_AR "$folder/tools/ar" CACHE FILEPATH "")
set(CMAKE_RANLIB "$folder/tools/ranlib" CACHE FILEPATH "")
set(CMAKE_CROSSCOMPILING_EMULATOR ${emulator:-})
set(VIVACE_PLATFORM_DIR "$folder")
include("$root/packaging/toolchain.cmake")
END

# GMP's assembly gains nothing on numbers as short as ours, and it uses a register that macOS reserves.
echo "building GMP for $platform" >&2
cd gmp
# Debian leaves out the manual, which the configure script still expects.
mkdir -p ../../sources/gmp/doc && touch ../../sources/gmp/doc/Makefile.in
PATH=$folder/tools:$PATH
{
  ../../sources/gmp/configure --host="$host" --build="$(uname -m)-linux-gnu" --prefix=/ --enable-cxx \
    --disable-assembly --disable-shared CC=cc CXX=c++ AR=ar RANLIB=ranlib NM=llvm-nm-19 \
    CC_FOR_BUILD=/usr/bin/gcc CFLAGS="${level:--O2}" CXXFLAGS="${level:--O2}" &&
    make -j "$(nproc)" SUBDIRS="mpn mpz mpq mpf printf scanf rand cxx"
} >log 2>&1 || { tail -n 40 log >&2 && exit 1; }
mkdir include
cp gmp.h ../../sources/gmp/gmpxx.h include
echo "$inputs" >../inputs
