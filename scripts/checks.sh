# What check-install.sh and check-dist.sh share. Each works in a scratch folder outside the checkout.
source=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

readonly board='[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]' next='[[0,0,0],[1,0,1],[0,1,1],[0,1,0]]'
readonly python_job="
import numpy, vivace
board = numpy.array($board)
vivace.step(board)
print(str(board.tolist()).replace(' ', ''))"

expect() {
  if [[ $2 != "$3" ]]; then
    printf '%s: expected\n%s\nbut got\n%s\n' "$1" "$3" "$2" >&2
    exit 1
  fi
  echo "ok: $1"
}

quietly() {
  "$@" >log 2>&1 || { cat log >&2 && exit 1; }
}

# The first line that a viewer prints is its URL.
served_buttons() {
  coproc "$@" view glider --no-open
  local url server=$COPROC_PID
  read -r url <&"${COPROC[0]}"
  python3 -c "import sys, urllib.request as web
print(web.build_opener(web.ProxyHandler({})).open(sys.argv[1]).read().count(b'Step back'))" "${url}browser.js"
  kill "$server"
}
