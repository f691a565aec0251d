#!/usr/bin/env bash
# Installs the missing packages of the named groups: scripts/setup.sh build test python
# The groups `python` and `cross` also keep a virtual environment in step with its requirements,
# and `web` installs Emscripten.
set -euo pipefail
cd "$(dirname "$0")/.."

packages_of() {
  case $1 in
    build) echo g++ cmake ninja-build pkg-config libabsl-dev libasmjit-dev libboost-dev libcli11-dev \
      libfmt-dev libgif-dev libgmp-dev libhwy-dev libmd-dev libncurses-dev libpng-dev libtbb-dev \
      libutfcpp-dev nlohmann-json3-dev zlib1g-dev libcadical-dev esbuild ;;
    browser) echo chromium fonts-dejavu-core ;;
    test) echo ccache libgtest-dev libgmock-dev librapidcheck-dev golly time tmux ;;
    # The earlier releases, which the benchmarks build, need cgif and cpp-httplib.
    bench) echo libbenchmark-dev git golly time libcgif-dev libcpp-httplib-dev ;;
    mpi) echo libopenmpi-dev openmpi-bin ;;
    sanitize) echo clang-19 libclang-rt-19-dev llvm-19 ;;
    package) echo dpkg-dev file git ;;
    cross) echo cmake ninja-build esbuild gcc libc6-dev m4 llvm-19 dpkg-dev debian-archive-keyring \
      python3 python3-dev python3-venv ;;
    wine) echo wine wine64 golly time ;;
    web) echo cmark-gfm gzip ;;
    emulators) echo debootstrap qemu-user ;;
    lint) echo clang-format-19 clang-tidy-19 eslint node-typescript ;;
    python) echo python3 python3-dev python3-venv ;;
    *) fail "there is no package group '$1'" ;;
  esac
}

fail() {
  echo "setup: $*" >&2
  exit 1
}

is_installed() {
  [[ $(dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null) =~ (^|$'\n')installed ]]
}

install_missing() {
  local package missing=() as_root=()
  for package in "$@"; do
    is_installed "$package" || missing+=("$package")
  done
  if ((${#missing[@]} == 0)); then
    return
  fi
  echo "setup: these packages are missing: ${missing[*]}" >&2
  if ((EUID != 0)); then
    command -v sudo >/dev/null || fail "there is no sudo; as root, run: apt-get install ${missing[*]}"
    as_root=(sudo)
  fi
  # One unreachable source fails the update, yet the others may have all that is needed.
  "${as_root[@]}" apt-get update -qq >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --yes --no-install-recommends "${missing[@]}" >&2
}

# update_venv FOLDER REQUIREMENTS
update_venv() {
  if cmp -s "$2" "$1/requirements.txt"; then
    return
  fi
  echo "setup: installing $2 into $1" >&2
  python3 -m venv --clear "$1"
  "$1/bin/pip" install --quiet --disable-pip-version-check -r "$2"
  cp "$2" "$1/requirements.txt"
}

update_emscripten() {
  if cmp -s packaging/emscripten.txt build/emscripten/emscripten.txt; then
    return
  fi
  command -v micromamba >/dev/null ||
    fail "Emscripten comes from conda-forge, and installing it needs micromamba:" \
      "https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"
  echo "setup: installing packaging/emscripten.txt into build/emscripten" >&2
  rm -rf build/emscripten
  micromamba create --yes --quiet --prefix "$PWD/build/emscripten" --override-channels \
    --channel conda-forge --file packaging/emscripten.txt >&2
  cp packaging/emscripten.txt build/emscripten
}

packages=()
for group in "$@"; do
  names=$(packages_of "$group")
  read -ra group_packages <<<"$names"
  packages+=("${group_packages[@]}")
done

if [[ -z ${VIVACE_SKIP_PACKAGES:-} ]]; then
  command -v apt-get >/dev/null ||
    fail "this system has no apt. Install its versions of these Debian packages," \
      "then run again with VIVACE_SKIP_PACKAGES=1: ${packages[*]}"
  install_missing "${packages[@]}"
fi
if [[ " $* " == *" python "* ]]; then
  update_venv build/venv requirements-dev.txt
fi
if [[ " $* " == *" cross "* ]]; then
  update_venv build/packaging packaging/requirements.txt
fi
if [[ " $* " == *" web "* ]]; then
  update_emscripten
fi
