#!/usr/bin/env bash
# Runs what `make dist` and `make wheel` left in dist/, as far as one x86-64 Linux machine can. It
# needs root, for `chroot`, and micromamba, because Debian 11's own Python is too old for the module.
set -euo pipefail
source "$(dirname "$0")/checks.sh"

# Every package must give the cells that the build for this machine gives.
soup=(step --soup 1500x1500 --rule B36/S23 --threads 2 -g 200)
ash=$("$source"/build/release/vivace "${soup[@]}" | sha256sum)

for archive in "$source"/dist/vivace-*.{tar.gz,zip}; do
  cmake -E tar xf "$archive"
done
for folder in vivace-*/; do
  expect "the licences of $folder" \
    "$(find "$folder"licenses | grep -cE '/((onetbb|libcxx|LGPL-3)\.txt|gmp_.*\.orig\..*|vivace\.tar\.xz)$')" 5
done

mkdir empty
cp vivace-*-linux-x86_64/vivace empty
expect "x86-64 Linux, in an empty root" "$(echo "$board" | chroot empty /vivace step)" "$next"
expect "its threads and compiled rules" "$(chroot empty /vivace "${soup[@]}" | sha256sum)" "$ash"
mkdir empty/dev && mknod empty/dev/urandom c 1 9 # For the token in the viewer's URL.
expect "its viewer" "$(served_buttons chroot empty /vivace)" 1

expect "Arm Linux" "$(echo "$board" | qemu-aarch64 vivace-*-linux-aarch64/vivace step)" "$next"
expect "its threads and compiled rules" "$(qemu-aarch64 vivace-*-linux-aarch64/vivace "${soup[@]}" | sha256sum)" "$ash"

wine=("$source/scripts/with-wine.sh" wine vivace-*-windows-x86_64/vivace.exe)
expect Windows "$(echo "$board" | "${wine[@]}" step)" "$next"
expect "its threads and compiled rules" "$("${wine[@]}" "${soup[@]}" | sha256sum)" "$ash"

expect "what macOS must supply" \
  "$(llvm-objdump-19 --macho --dylibs-used vivace-*-macos-arm64/vivace | awk 'NR > 1 { print $1 }')" \
  /usr/lib/libSystem.B.dylib
expect "the signature that macOS asks for" \
  "$(llvm-objdump-19 --macho --private-headers vivace-*-macos-arm64/vivace | grep -c LC_CODE_SIGNATURE)" 1

quietly debootstrap --variant=minbase bullseye bullseye
for version in 3.11 3.13; do
  # pip picks the wheel that suits each Python. Only a Python from 3.12 on can build one for 3.13.
  [[ $version == 3.11 ]] && tag=cp311 || tag=abi3
  wheel=$(compgen -G "$source/dist/vivace-*-$tag-*.whl") || continue
  python=/opt/python$version/bin/python
  quietly micromamba create --yes --prefix "$scratch/bullseye/opt/python$version" \
    --override-channels --channel conda-forge "python=$version" pip
  quietly "bullseye$python" -m pip install "$wheel"
  expect "the $tag wheel, on Debian 11" "$(chroot bullseye "$python" -c "$python_job")" "$next"
  has_wheel=true
done
expect "there is a wheel" "${has_wheel:-false}" true
