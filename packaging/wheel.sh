#!/usr/bin/env bash
# packaging/wheel.sh PYTHON leaves a wheel in dist/. From Python 3.12 on it has the stable ABI, and so
# serves every later Python too.
set -euo pipefail
cd "$(dirname "$0")/.."
python=$1
platform=manylinux-$(uname -m)
packaging/toolchain.sh "$platform"
folder=$PWD/build/$platform
packaging/notices.sh "$platform" "$folder/licenses"

rm -rf "$folder/unchecked"
# CMake looks at a Python afresh only if its path has changed.
venv=$folder/venv-$("$python" -c 'import platform; print(platform.python_version())')
"$python" -m venv "$venv"
pip=("$venv/bin/pip" --quiet --disable-pip-version-check)
"${pip[@]}" install --constraint requirements-dev.txt nanobind scikit-build-core

# Debian's Python.h includes a file from this folder, and the compiler looks in none of the system's.
mkdir -p "$folder/include/$(uname -m)-linux-gnu"
ln -sfn /usr/include/"$(uname -m)"-linux-gnu/python3* "$folder/include/$(uname -m)-linux-gnu/"

# At exit, Python has glibc unwind each daemon thread with this library. A module with Zig's own
# unwinder would crash then. Every manylinux system has it.
unwinder=$(gcc -print-file-name=libgcc_s.so.1)

CMAKE_BUILD_PARALLEL_LEVEL=${JOBS:-$(nproc)} "${pip[@]}" wheel . --no-deps --no-build-isolation \
  --wheel-dir "$folder/unchecked" --config-settings "build-dir=$folder/build" \
  --config-settings "cmake.toolchain-file=$folder/toolchain.cmake" \
  --config-settings "cmake.define.CMAKE_CXX_FLAGS=-isystem \"$folder/include\"" \
  --config-settings "cmake.define.CMAKE_MODULE_LINKER_FLAGS=-s $unwinder" \
  --config-settings "cmake.define.VIVACE_NOTICES=$folder/licenses"

# This refuses a wheel that needs more of the system than its tag says.
PATH=$PWD/build/packaging/bin:$PATH auditwheel repair --only-plat --plat "manylinux_2_28_$(uname -m)" \
  --wheel-dir dist "$folder"/unchecked/*.whl
