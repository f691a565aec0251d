#!/usr/bin/env bash
# packaging/web.sh FOLDER fills FOLDER with the web page. The script holds the library, the worker and
# the styles, so that it works from any host, from the disk, and copied alone.
set -euo pipefail
cd "$(dirname "$0")/.."
folder=$1
packaging/build.sh web vivace_worker
built=build/web/build/apps/viewer
rm -rf "$folder"
mkdir -p "$folder"

bundle() { NODE_PATH=$built esbuild --bundle --minify --log-level=warning "$@"; }
gzip --best --no-name <$built/library.wasm >$built/library.wasm.gz
bundle apps/viewer/worker/worker.js --outfile=$built/worker.js.txt
# The notice is inside the function, so that each saved page has it too.
bundle apps/viewer/web/main.js --loader:.{html,css}=text --loader:.gz=base64 --outfile="$folder/vivace.js" \
  --banner:js="(function vivaceScript() {/* $(<packaging/web-notice.txt) */" --footer:js='})()'

cp apps/viewer/web/index.html "$folder"
{
  sed '/<script/d' apps/viewer/web/index.html
  echo '<script data-page="">'
  cat "$folder/vivace.js"
  echo '</script>'
} >"$folder/vivace.html"

# The lesson is a page of the manual. The rest of the manual is not here, so links to it become plain text.
{
  cat apps/lesson/head.html
  echo "<style>$(bundle apps/lesson/lesson.css)</style><main>"
  grep -v 'manual only' docs/in-place.md | cmark-gfm --unsafe --extension table |
    sed -E 's,<a href="[^#"][^"]*">(([^<]|</?code>)*)</a>,\1,g'
  echo "</main><script>$(bundle apps/lesson/main.js)</script>"
} >"$folder/learn.html"
packaging/notices.sh web "$folder/licenses"
