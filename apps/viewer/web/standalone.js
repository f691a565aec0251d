// The viewer as a whole page with no server, which can be shared as a link or saved as a file.
import { askToSave } from "../page/dialogs.js";
import { showMessage } from "../page/panel.js";
import { Link } from "../page/protocol.js";
import { linkOf } from "./address.js";
import { connect } from "./engine.js";
import template from "./index.html";
import { mountOnWorker } from "./keeper.js";
import { Visit } from "./visit.js";

/** @typedef {import("./keeper.js").Keeper} Keeper */

// Far below what a browser takes, since a link must also pass through mail and messages.
const LONGEST_SHARED_LINK = 16000;
// In milliseconds.
const WARM_UP_TIME = 100;

/** @param {Visit} visit */
async function share(visit) {
  const { keeper, keeper: { app } } = visit;
  const work = await keeper.present();
  // If both generations do not fit, one will do: the one on show, or else the one that it was run from.
  const link = (work ? [work, { ...work, cells: work.later || work.cells, later: "" }, { ...work, later: "" }] : [])
    .map(linkOf)
    .find(({ length }) => length <= LONGEST_SHARED_LINK);
  if (link === undefined) {
    askToSave(app, work ? "html" : "mc", "This pattern is too large for a link. Save it as a file, and send that.");
    return;
  }
  history.replaceState(null, "", `#${link}`);
  visit.shared = app.status.editRevision;
  visit.keep();
  try {
    await navigator.clipboard.writeText(location.href);
    const isFile = location.protocol === "file:";
    showMessage(app, "notice", `Link copied${isFile ? ". It names a file here; for other people, save a page" : ""}`);
  } catch {
    showMessage(app, "notice", "The link is in the address bar; copy it from there");
  }
}

/**
 * A page in one file that holds the work, or null if that is too large.
 * @param {Keeper} keeper
 */
export async function pageOf(keeper) {
  const work = await keeper.present();
  const head = template.slice(0, template.indexOf("<script"));
  return work && `${head}<script data-page="${linkOf(work).replace(/&/g, "&amp;")}">(${vivaceScript})()</script>\n`;
}

/**
 * A browser optimises only code that has run for a while. So while the page is idle, a spare session
 * runs the engines, which takes some tens of milliseconds off the user's first long step.
 */
async function warmUp() {
  const lifetime = new AbortController();
  const link = new Link(connect({ onReady() {}, onRestart() {} }, lifetime.signal));
  await link.send({ do: "builtin", name: "gosper-gun" });
  await link.send({ do: "select", x: "-200", y: "-200", width: "100", height: "100" });
  await link.send({ do: "fill", density: 0.5 });
  await link.send({ do: "goTo", generation: "1000000" });
  setTimeout(() => lifetime.abort(), WARM_UP_TIME);
}

/** @param {string} held The link that a saved page holds. */
export async function showPage(held) {
  const isLight = matchMedia("(prefers-color-scheme: light)").matches;
  const keeper = await mountOnWorker(document.body, { isLight });
  if (!keeper) {
    return;
  }
  const { app } = keeper;
  const visit = new Visit(keeper, held);
  app.offer({ share: () => share(visit), page: () => pageOf(keeper) });
  app.onAbout = () => Object.assign(document, { title: app.about.name ? `${app.about.name} · Vivace` : "Vivace" });
  app.part("board").focus();
  await visit.begin();
  setTimeout(() => app.status.busy || warmUp(), WARM_UP_TIME);
}
