"""Times the web page in Chromium, as a user would drive it, and prints a line of JSON.

usage: page_run.py start | run FILE GENERATION | open FILE | pan FILE | pause FILE
"""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

PAGE = Path(__file__).parents[1] / "dist/web/index.html"

# The page keeps the time, since Playwright's own waiting is coarse.
HELPERS = """
const part = (name) => document.querySelector(`[data-part="${name}"]`);
const number = (name) => part(name).textContent.replaceAll(",", "");
const frame = () => new Promise(requestAnimationFrame);
const sleep = (time) => new Promise((resolve) => setTimeout(resolve, time));
let changed = () => {};
new MutationObserver(() => changed()).observe(document, { subtree: true, childList: true });
async function until(test) {
  while (!test()) {
    if (part("error") && !part("error").hidden) throw new Error(part("error").textContent);
    await new Promise((resolve) => requestAnimationFrame(changed = resolve));
  }
  return performance.now();
}
function goTo(text) {
  part("goTo").elements.target.value = text;
  part("goTo").requestSubmit();
}
let painted = 0;
const put = CanvasRenderingContext2D.prototype.putImageData;
CanvasRenderingContext2D.prototype.putImageData = function (...given) {
  painted += 1;
  window.firstFrame ??= performance.now();
  put.apply(this, given);
};
let chosen = 0;
addEventListener("change", () => { chosen = performance.now(); }, true);
Object.assign(window, {
  async opened() {
    await until(() => number("population") !== "0");
    const before = painted;
    return { seconds: (await until(() => painted > before) - chosen) / 1000 };
  },
  async run(generation) {
    await until(() => number("population") !== "0");
    goTo(generation);
    const seconds = (await until(() => number("generation") === generation) - chosen) / 1000;
    return { seconds, population: number("population") };
  },
  async pan() {
    let slowest = 0;
    const press = (key) =>
      part("board").dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    // From the whole pattern in, for as long as each move brings other cells into view.
    while (!/\\d\\d(\\.\\d)?:1$/.test(part("place").textContent)) {
      const [start, before] = [performance.now(), painted];
      for (let move = 0; painted < before + 30; move += 1) {
        press(move % 30 < 15 ? "ArrowLeft" : "ArrowRight");
        await frame();
      }
      slowest = Math.max(slowest, (performance.now() - start) / 30);
      [..."+++"].forEach(press);
      await sleep(500);
    }
    return { seconds: slowest / 1000 };
  },
  async pause() {
    // The slowest reply of the worker to any request, while it is deep in a step.
    let [slowest, sent] = [0, 0];
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (...given) {
      sent = performance.now();
      const note = () => { slowest = Math.max(slowest, performance.now() - sent); };
      const { onmessage } = this;
      this.onmessage = (event) => (note(), (this.onmessage = onmessage)(event));
      post.apply(this, given);
    };
    goTo("2^60");
    await sleep(8000);
    return { seconds: slowest / 1000 };
  },
  started: async () => (await until(() => window.firstFrame), { seconds: firstFrame / 1000 }),
});
"""


def measure(page: Page, action: str, file: str = "", generation: str = "") -> Any:
    page.add_init_script(HELPERS)
    page.goto(PAGE.as_uri())
    started = page.evaluate("started()")
    if action == "start":
        return started
    # Nobody picks a file sooner.
    page.wait_for_timeout(1000)
    page.locator("[data-part=file]").set_input_files(file)
    if action == "run":
        base, _, exponent = generation.partition("^")
        return page.evaluate("run", str(int(base) ** int(exponent or 1)))
    opened = page.evaluate("opened()")
    page.wait_for_timeout(1000)
    return opened if action == "open" else page.evaluate(f"{action}()")


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        print(json.dumps(measure(page, *sys.argv[1:])))


if __name__ == "__main__":
    main()
