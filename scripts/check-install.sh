#!/usr/bin/env bash
# Runs the main job, outside the checkout, from each way of installing Vivace.
# `make check-install` builds the Debian package and the Python module first. FetchContent gets the last commit.
# With the argument `all`, it goes on to two whole builds: by pip from git, and the minimal one.
set -euo pipefail
source "$(dirname "$0")/checks.sh"
readonly next_rows=$'000\n101\n011\n010'

dpkg-deb --extract "$source"/dist/vivace_*.deb root
expect "the package's command" "$(echo "$board" | root/usr/bin/vivace step)" "$next"
expect "the package's dependencies" \
  "$(dpkg-deb --field "$source"/dist/vivace_*.deb Depends | grep -v mpi | grep -c 'libgmp.*libtbb')" 1
expect "the package's licences" \
  "$(find root -path '*/doc/vivace/bundled/*' | grep -cE '/lib(cadical|cli11|hwy)-dev$')" 3
expect "the package's viewer" "$(served_buttons root/usr/bin/vivace)" 1
expect "the manual" "$(zgrep -c '^\.SS "vivace run' root/usr/share/man/man1/vivace.1.gz)" 1
expect "completion" "$(
  source root/usr/share/bash-completion/completions/vivace
  COMP_WORDS=(vivace run --thr) COMP_CWORD=2
  _vivace
  echo "${COMPREPLY[@]}"
)" --threads

cp -r "$source/examples" .
quietly cmake -S examples -B found -G Ninja -DCMAKE_PREFIX_PATH="$scratch/root/usr"
quietly cmake --build found
quietly ctest --test-dir found --no-tests=error --output-on-failure
expect find_package "$(found/game_of_life)" "$next_rows"

read -ra flags < <(PKG_CONFIG_PATH=$(dirname "$(find root -name vivace.pc)") pkg-config --cflags --libs vivace)
quietly c++ -std=c++20 examples/game_of_life.cpp -o by-hand "${flags[@]}"
expect pkg-config "$(./by-hand)" "$next_rows"

mkdir consumer
cat >consumer/CMakeLists.txt <<END
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)
include(FetchContent)
FetchContent_Declare(vivace GIT_REPOSITORY "file://$source" GIT_TAG $(git -C "$source" rev-parse HEAD))
FetchContent_MakeAvailable(vivace)
add_executable(game_of_life ../examples/game_of_life.cpp)
target_link_libraries(game_of_life PRIVATE vivace::vivace)
END
# Asking for a package that only the command or the tests need is an error here.
quietly cmake -S consumer -B fetched -G Ninja -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG= \
  -DCMAKE_DISABLE_FIND_PACKAGE_{CLI11,GTest}=ON
quietly cmake --build fetched -j "$(getconf _NPROCESSORS_ONLN)"
expect FetchContent "$(fetched/game_of_life)" "$next_rows"
expect "FetchContent looks for no terminal or MPI" "$(grep -ciE '^\w*(ncurses|MPI_CXX)' fetched/CMakeCache.txt)" 0
expect "no flag reaches the consumer" \
  "$(ninja -C fetched -t commands game_of_life | grep -e '-c .*game_of_life' | grep -cE ' -(W|O|f|m)')" 0

check_module() {
  expect "$2's licences" \
    "$(find "$1" -path '*/licenses/bundled/*' | grep -cE '/(libgmp-dev|libtbb-dev|nanobind|robin-map|LGPL-3)$')" 5
  expect "$2" "$("$1"/bin/python -c "$python_job")" "$next"
}

python3 -m venv venv
quietly venv/bin/pip install "$(echo "$source"/build/module/vivace-*.whl)[notebook]"
check_module venv "the module"
expect "the module's viewer" "$(venv/bin/python -c "
import vivace
shown = vivace.view(vivace.builtin('glider'))
print(shown.pattern.population, shown.get_state()['_esm'].count('Step back'))")" "5 1"

[[ ${1:-} == all ]] || exit 0

python3 -m venv from-git
quietly from-git/bin/pip install "git+file://$source"
check_module from-git "the module from git"

quietly cmake -S "$source" -B minimal -G Ninja -DVIVACE_BUILD_{VIEWER,PLAY,SAT,MPI}=OFF \
  -DVIVACE_{JIT,THREADS}=OFF
quietly cmake --build minimal
quietly cmake --install minimal --prefix least
expect "the minimal build" "$(echo "$board" | least/bin/vivace step)" "$next"
expect "its programs" "$(ls least/bin)" vivace
expect "what it looks for" "$(grep -ciE '^\w*(cadical|asmjit|TBB|BOOST|ncurses|esbuild|MPI_CXX)' minimal/CMakeCache.txt)" 0
expect "its reverse" "$(least/bin/vivace reverse glider 2>&1 | grep -c VIVACE_BUILD_SAT)" 1
expect "its viewer" "$(least/bin/vivace view glider 2>&1 | grep -c "viewer is not installed")" 1
expect "its play" "$(least/bin/vivace play glider 2>&1 | grep -c "needs ncurses")" 1
