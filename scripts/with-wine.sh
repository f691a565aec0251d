#!/usr/bin/env bash
# Runs a command that starts Windows programs. Wine gets a folder of its own, and one server for them
# all, which would otherwise take seconds to start for each.
set -euo pipefail
WINEPREFIX=$(cd "$(dirname "$0")/.." && pwd)/build/wine
export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
unset DISPLAY
mkdir -p "$WINEPREFIX"
wineserver --persistent
trap 'wineserver --kill' EXIT
wine wineboot </dev/null >/dev/null 2>&1
# Some tests need Golly's rules, in the place where Vivace looks for them.
ln -sfn /usr/share/golly "$WINEPREFIX/drive_c/Program Files/Golly"
# Wine needs the address 0x7ffe0000, and Linux may put the heap there by chance. About one start in
# 8,000 then fails, with no message. So addresses are not randomised.
setarch --addr-no-randomize "$@"
