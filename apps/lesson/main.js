// Brings docs/in-place.md to life. A comment such as `<!-- live: counts -->` marks the place of a board.
import { element } from "../viewer/page/elements.js";
import { escapingGlider } from "./escape.js";
import { METHODS } from "./methods.js";
import { button } from "./parts.js";
import { stepper } from "./stepper.js";

const LANGUAGES = { Python: "language-python", "C++": "language-c++" };

/** @param {string} name */
function liveBoard(name) {
  if (name === "gun") {
    const viewer = document.createElement("vivace-life");
    viewer.setAttribute("pattern", "gosper-gun");
    return viewer;
  }
  return name === "glider" ? escapingGlider() : stepper(METHODS[name]);
}

/** @param {Element} block */
function copyButton(block) {
  const copy = button("Copy", async () => {
    try {
      await navigator.clipboard.writeText(block.textContent || "");
      copy.textContent = "Copied";
    } catch (refused) {
      // A page that is served without HTTPS has no clipboard.
      (/** @type {Selection} */ (getSelection())).selectAllChildren(block);
      copy.textContent = "Selected";
    }
  });
  copy.onblur = () => copy.replaceChildren("Copy");
  copy.className = "copy";
  return copy;
}

/** @type {((language: string) => void)[]} */
const switches = [];

/** Where a method is given in both languages, one is shown at a time, and it is the same all down the page. */
function offerLanguages(/** @type {HTMLElement[]} */ blocks) {
  const buttons = Object.keys(LANGUAGES).map((language) => button(language, () => {
    const top = bar.getBoundingClientRect().top;
    switches.forEach((show) => show(language));
    scrollBy(0, bar.getBoundingClientRect().top - top);
  }));
  const bar = element("div", buttons, "languages");
  blocks[0].before(bar);
  switches.push((language) => buttons.forEach((each, index) => {
    blocks[index].hidden = each.textContent !== language;
    each.setAttribute("aria-pressed", String(!blocks[index].hidden));
  }));
}

const page = /** @type {HTMLElement} */ (document.querySelector("main"));
for (const node of [...page.childNodes]) {
  const name = node instanceof Comment && node.data.match(/^ live: (\S+) $/);
  if (name) {
    node.replaceWith(liveBoard(name[1]));
  }
}
for (const heading of page.querySelectorAll("h2")) {
  heading.id = (heading.textContent || "").toLowerCase().replace(/[^\w -]/g, "").replace(/ /g, "-");
}
/** @param {?Element} block @param {string} kind */
const isIn = (block, kind) => block instanceof HTMLPreElement && block.children[0].className === kind;
for (const block of page.querySelectorAll("pre")) {
  if (Object.values(LANGUAGES).some((kind) => isIn(block, kind))) {
    block.append(copyButton(block.children[0]));
  }
  if (isIn(block, LANGUAGES.Python) && isIn(block.nextElementSibling, LANGUAGES["C++"])) {
    offerLanguages([block, /** @type {HTMLElement} */ (block.nextElementSibling)]);
  }
}
switches.forEach((show) => show("Python"));
