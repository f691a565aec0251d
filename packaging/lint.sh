#!/usr/bin/env bash
# Runs clang-tidy on the files that no Linux build compiles, with Zig's headers for their systems.
set -euo pipefail
cd "$(dirname "$0")/.."
zig=$(echo build/packaging/lib/*/site-packages/ziglang/zig)

# tidy ZIG_TARGET CLANG_TARGET FILE...
tidy() {
  local flags
  # Zig prints the command that it would run. clang-tidy needs its own compiler's headers there.
  flags=$("$zig" c++ -target "$1" -### -c "$3" -o build/packaging/empty.o 2>&1 |
    grep -oE '"-(isystem|D)" "[^"]*"' |
    sed -E 's,"[^"]*ziglang/lib/include",/usr/lib/llvm-19/lib/clang/19/include,' || true)
  xargs clang-tidy-19 --quiet "${@:3}" -- "--target=$2" -std=c++20 -nostdlibinc -Isrc -Iinclude \
    -DNOMINMAX -DWIN32_LEAN_AND_MEAN <<<"$flags"
}

tidy x86_64-windows-gnu x86_64-w64-windows-gnu src/support/os/windows/*.cpp
tidy aarch64-macos.13.0 arm64-apple-macos13 src/support/os/macos/*.cpp

# Emscripten's own headers only add a few macros, so the machine's serve for the rest.
clang-tidy-19 --quiet src/support/os/web/*.cpp src/compiler/wasm_assembly.cpp apps/viewer/worker/*.cpp -- \
  -std=c++20 -Isrc -Iinclude -Iapps/viewer -w -idirafter build/emscripten/lib/emscripten-*/system/include
