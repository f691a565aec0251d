// The viewer as a whole page with no server: its address, Share, and the work that outlasts a reload.
import { askToSave } from "../page/dialogs.js";
import { showMessage } from "../page/panel.js";
import { Link } from "../page/protocol.js";
import { fieldsOf, linkOf, openFields, openLink } from "./address.js";
import { connect } from "./engine.js";
import template from "./index.html";
import { mountOnWorker } from "./keeper.js";

/** @typedef {import("./keeper.js").Keeper} Keeper */

// Every browser takes an address of this length, and so do most programs for mail and messages.
const LONGEST_SHARED_LINK = 16000;
// In milliseconds.
const WARM_UP_TIME = 100;

/** @param {Keeper} keeper */
async function share(keeper) {
  const { app } = keeper;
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
  keeper.onKept();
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
 * Each tab keeps its own work. The browser also keeps the last that was edited, for a later visit.
 * @param {Keeper} keeper
 */
function keepWork(keeper) {
  const { app } = keeper;
  let isKept = true;
  keeper.onKept = () => {
    const work = keeper.fields();
    const text = JSON.stringify({ hash: location.hash, work });
    const wasKept = isKept;
    try {
      for (const storage of app.status.edited ? [sessionStorage, localStorage] : [sessionStorage]) {
        work && storage.setItem(storageKey(), text);
      }
      isKept = !keeper.isTooLarge;
    } catch {
      isKept = false;
    }
    if (wasKept && !isKept) {
      showMessage(app, "notice", "The browser cannot keep this pattern through a reload, so save it before you leave");
    }
  };
  addEventListener("pagehide", keeper.onKept);
  // A phone may end a hidden page with no further event.
  document.addEventListener("visibilitychange", keeper.onKept);
  addEventListener("beforeunload", (event) => {
    if (app.status.edited && (!isKept || keeper.stale(false).start)) {
      event.preventDefault();
    }
  });
}

const storageKey = () => `vivace ${location.pathname.replace(/index\.html$/, "")}`;

/**
 * @param {boolean} hasPattern Whether the address or the file holds a pattern.
 * @returns {?import("./address.js").Fields}
 */
function keptWork(hasPattern) {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  try {
    const text = sessionStorage.getItem(storageKey()) || (hasPattern ? null : localStorage.getItem(storageKey()));
    const { hash, work } = JSON.parse(String(text));
    return !hasPattern || (visit.type !== "navigate" && hash === location.hash) ? work : null;
  } catch {
    return null;
  }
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
  app.offer({ share: () => share(keeper), page: () => pageOf(keeper) });
  app.onAbout = () => Object.assign(document, { title: app.about.name ? `${app.about.name} · Vivace` : "Vivace" });
  app.part("board").focus();
  const work = keptWork(Boolean(location.hash || held));
  keeper.kept = work;
  keepWork(keeper);
  addEventListener("hashchange", () => location.hash && openLink(app, location.hash.slice(1)));
  if (location.hash && !work) {
    await openLink(app, location.hash.slice(1));
  } else if (work || held) {
    await openFields(app, work || fieldsOf(held), Infinity);
  }
  setTimeout(() => app.status.busy || warmUp(), WARM_UP_TIME);
}
