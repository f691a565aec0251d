// What the page opens, and what it keeps, during one visit.
import { showMessage } from "../page/panel.js";
import { fieldsOf, openFields, openLink } from "./address.js";
import { keep, keptTab, keptWork, sourceOf } from "./storage.js";

/** @typedef {import("./keeper.js").Keeper} Keeper */

/** Keeps the board, the address and the browser's storage in step. */
export class Visit {
  /**
   * @param {Keeper} keeper
   * @param {string} held The link that a saved page holds.
   */
  constructor(keeper, held) {
    this.keeper = keeper;
    this.held = held;
    this.source = "";
    /** The edit that the address, or a reload, brought. A later one is the user's. It is null during an opening. */
    this.opened = /** @type {?number} */ (0);
    /** The edit for which Share made the address. */
    this.shared = 0;
    this.isKept = true;
  }

  keep() {
    const { keeper, keeper: { app } } = this;
    const { editRevision } = app.status;
    if (this.opened === null || editRevision === 0 || keeper.stale(false).start) {
      return;
    }
    const isChanged = editRevision !== this.opened;
    if (location.hash && isChanged && editRevision !== this.shared) {
      history.replaceState(null, "", location.href.split("#")[0]);
    }
    const work = keeper.isTooLarge ? null : keeper.fields();
    const wasKept = this.isKept;
    this.isKept = keep({ work, hash: location.hash, source: this.source }, isChanged || !this.source);
    if (wasKept && !this.isKept) {
      showMessage(app, "notice", "The browser cannot keep this pattern through a reload, so save it before you leave");
    }
  }

  /**
   * @param {string} source
   * @param {?import("./address.js").Fields} work It is opened first, so that Undo leads back to it from the link.
   * @param {string} link
   */
  async open(source, work, link = "") {
    const { keeper, keeper: { app } } = this;
    const before = this.source;
    this.source = source;
    this.opened = null;
    keeper.kept = work || keeper.kept;
    const onOpened = () => Object.assign(this, { opened: app.status.editRevision });
    if (work) {
      await openFields(app, link ? { ...work, generation: "" } : work, Infinity, link ? () => {} : onOpened);
    }
    if (link) {
      await (link === this.held ? openFields(app, fieldsOf(link), Infinity, onOpened) : openLink(app, link, onOpened));
    }
    if (this.opened === null) {
      // Nothing was opened, so the board still holds the work that it did.
      this.source = work ? source : before;
      onOpened();
    }
    if (work && link) {
      showMessage(app, "notice", "You have edited this pattern before; Undo brings your version back");
    }
    this.keep();
  }

  openAddress() {
    const link = location.hash.slice(1) || this.held;
    return this.open(sourceOf(link), keptWork(sourceOf(link)), link);
  }

  async begin() {
    const { keeper, keeper: { app } } = this;
    keeper.onKept = () => this.keep();
    addEventListener("pagehide", keeper.onKept);
    // A phone may end a hidden page with no further event.
    document.addEventListener("visibilitychange", keeper.onKept);
    addEventListener("beforeunload", (event) => {
      if (app.status.edited && (!this.isKept || keeper.stale(false).start)) {
        event.preventDefault();
      }
    });
    addEventListener("hashchange", () => location.hash && this.openAddress());
    const [{ type }] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    const tab = keptTab();
    const isBack = type !== "navigate" || !(location.hash || this.held);
    if (!tab || !isBack || (type !== "reload" && tab.hash !== location.hash)) {
      await this.openAddress();
    } else {
      await this.open(tab.source, tab.work);
      if (!tab.work) {
        showMessage(app, "error", "the last pattern was too large for the browser to keep");
      }
    }
  }
}
