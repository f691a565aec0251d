#!/usr/bin/env bash
# packaging/build.sh PLATFORM TARGET... builds those CMake targets in build/PLATFORM/build.
set -euo pipefail
cd "$(dirname "$0")/.."
folder=$PWD/build/$1
packaging/toolchain.sh "$1"
if [[ $1 == web ]]; then
  left_out=(-DVIVACE_{BUILD_COMMAND,BUILD_BENCHMARKS,BUILD_SAT,THREADS}=OFF)
fi
shift

# `play` would need ncurses and its database of terminals, and `vivace-mpi` the cluster's own MPI.
cmake -S . -B "$folder/build" -G Ninja --toolchain "$folder/toolchain.cmake" --log-level=WARNING \
  -DVIVACE_{BUILD_TESTS,BUILD_BENCHMARKS,WARNINGS_AS_ERRORS}=ON \
  -DVIVACE_{BUILD_PLAY,BUILD_MPI,INSTALL}=OFF "${left_out[@]}" >/dev/null
cmake --build "$folder/build" -j "${JOBS:-$(nproc)}" --target "$@"
