// The dialogs and forms: built-in patterns, saving, the rule and grid, and going to a generation.
import { element, setText } from "./elements.js";
import { download, fileOf, open } from "./files.js";
import { setThumbnail } from "./icons.js";
import { parseCount } from "./numbers.js";
import { hideMessages, showMessage } from "./panel.js";

/** @typedef {import("./app.js").App} App */

// The size that the form suggests for a pattern that has no grid yet.
const USUAL_SIDE = 100;

/**
 * @param {App} app
 * @param {string} form
 * @param {string} name
 */
const field = (app, form, name) =>
  /** @type {HTMLInputElement} */ (app.part(form).querySelector(`[name="${name}"]`));

/**
 * @param {App} app
 * @param {string} name
 */
export function showDialog(app, name) {
  const dialog = /** @type {HTMLDialogElement} */ (app.part(`${name}Dialog`));
  dialog.querySelectorAll(".form-error").forEach((line) => line.replaceChildren());
  dialog.showModal();
  const input = dialog.querySelector("input");
  if (input) {
    input.focus();
    input.select();
  }
}

/** @param {App} app */
export function closeDialogs(app) {
  app.root.querySelectorAll("dialog").forEach((dialog) => dialog.close());
}

/**
 * @param {App} app
 * @param {string} [format] The one to suggest.
 * @param {string} reason
 */
export function askToSave(app, format, reason = "") {
  const words = app.about.name.replace(/\.\w+$/, "").match(/[\p{L}\p{N}]+/gu) || [];
  const stem = words.join("-").slice(0, 60);
  field(app, "saveForm", "stem").value = stem || "pattern";
  field(app, "saveForm", "format").value = format || field(app, "saveForm", "format").value;
  showDialog(app, "save");
  setText(app.part("saveReason"), reason);
}

/** @param {App} app */
export function askForRule(app) {
  const { rule, grid, gridWidth, gridHeight } = app.about;
  const sides = grid ? [gridWidth, gridHeight] : [USUAL_SIDE, USUAL_SIDE];
  const values = { rule, kind: grid.slice(1, 2), width: sides[0], height: sides[1] };
  for (const [name, value] of Object.entries(values)) {
    field(app, "ruleForm", name).value = String(value);
  }
  field(app, "ruleForm", "size").disabled = !grid;
  showDialog(app, "rule");
}

/**
 * A grid suffix that is typed after the rule overrides the form's other fields. If the user has not
 * changed those fields, the present grid is sent as it is, with any shift or twist.
 * @param {App} app
 */
function ruleRequest(app) {
  const [text, kind, width, height] = ["rule", "kind", "width", "height"]
    .map((name) => field(app, "ruleForm", name).value);
  const [rule, ...suffix] = text.split(":");
  const { grid, gridWidth, gridHeight } = app.about;
  const isSame = [kind, width, height].join() === [grid[1], gridWidth, gridHeight].join();
  const sides = kind === "S" ? width : `${width}${kind === "K" ? "*" : ""},${height}`;
  return { do: "rule", rule, grid: suffix.join(":") || (isSame ? grid : kind && kind + sides) };
}

/**
 * Sends a form's request. After an error the dialog stays open, and keeps what was typed.
 * @param {App} app
 * @param {string} name
 * @param {() => Promise<import("./protocol.js").Reply>} ask
 * @param {(reply: import("./protocol.js").Reply) => void} finish
 */
function attachForm(app, name, ask, finish) {
  const form = app.part(name);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const reply = await ask();
    if (reply.error) {
      setText(/** @type {HTMLElement} */ (form.querySelector(".form-error")), reply.error);
    } else {
      closeDialogs(app);
      finish(reply);
    }
  });
}

/** @param {App} app */
function attachGallery(app) {
  const blank = { name: "empty board", description: "Start again, with the same rule and grid.", cells: [] };
  const buttons = [blank, ...app.menus.patterns].map((item) => {
    const words = element("span", [element("span", [item.name]), element("span", [item.description], "faint")]);
    const button = element("button", [words]);
    setThumbnail(button, item.cells);
    button.addEventListener("click", () => {
      closeDialogs(app);
      open(app, item === blank ? { do: "clear" } : { do: "builtin", name: item.name });
    });
    return button;
  });
  app.part("gallery").append(...buttons);
  const filter = /** @type {HTMLInputElement} */ (app.part("filter"));
  /** @param {?string} text */
  const plain = (text) => String(text).toLowerCase().replace(/-/g, " ");
  const names = [blank, ...app.menus.patterns].map(({ name }) => plain(name));
  let ranked = buttons;
  filter.addEventListener("input", () => {
    const typed = plain(filter.value);
    const best = [
      ...buttons.filter((_, index) => names[index] === typed),
      ...buttons.filter((_, index) => names[index].includes(typed)),
    ];
    ranked = [...new Set([...best, ...buttons])];
    app.part("gallery").append(...ranked);
    for (const button of buttons) {
      button.hidden = !plain(button.textContent).includes(typed);
    }
  });
  filter.addEventListener("keydown", (event) => {
    const first = ranked.find((button) => !button.hidden);
    if (event.key === "Enter" && first) {
      event.preventDefault();
      first.click();
    }
  });
}

/** @param {App} app */
function attachGoTo(app) {
  app.part("goTo").addEventListener("submit", async (event) => {
    event.preventDefault();
    const target = field(app, "goTo", "target");
    const generation = parseCount(target.value);
    hideMessages(app);
    if (generation === null) {
      showMessage(app, "error", "type a generation such as 1103, 1e6 or 2^40, up to 2^4000");
    } else if (await app.send({ do: "goTo", generation })) {
      target.value = "";
      app.part("board").focus();
    }
  });
}

/** @param {App} app */
export function attachDialogs(app) {
  attachGallery(app);
  attachGoTo(app);
  const format = field(app, "saveForm", "format");
  // A typed extension picks the format.
  field(app, "saveForm", "stem").addEventListener("input", () => {
    const typed = field(app, "saveForm", "stem").value.toLowerCase();
    const named = [...format.querySelectorAll("option")].find(({ value }) => typed.endsWith(`.${value}`));
    format.value = named ? named.value : format.value;
  });
  attachForm(app, "saveForm", () => fileOf(app, format.value), ({ bytes }) => {
    const stem = field(app, "saveForm", "stem").value;
    download(bytes, stem.endsWith(`.${format.value}`) ? stem : `${stem}.${format.value}`);
  });
  attachForm(app, "ruleForm", () => app.ask(ruleRequest(app)), () => app.fit());
  const kind = field(app, "ruleForm", "kind");
  kind.addEventListener("change", () => Object.assign(field(app, "ruleForm", "size"), { disabled: !kind.value }));
  for (const dialog of app.root.querySelectorAll("dialog")) {
    dialog.addEventListener("close", () => app.part("board").focus());
  }
}
