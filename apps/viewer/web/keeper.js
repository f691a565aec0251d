// Keeps a copy of the user's work outside the worker, as the fields of a link. The copy serves Share,
// a saved page, a reload, and a worker that has failed.
import { mount } from "../page/mount.js";
import { showMessage } from "../page/panel.js";
import { openFields } from "./address.js";
import { toBase64 } from "./base64.js";
import { connect } from "./engine.js";

/** @typedef {import("../page/app.js").App} App */
/** @typedef {import("./address.js").Fields} Fields */
/** @typedef {import("../page/protocol.js").Status} Status */
/** @typedef {{status: Status, text: string}} Copy A pattern that is too large has no text. */

// A copy of more cells than this may hold up the worker for over a frame.
const LARGE_POPULATION = 100000;
// A large pattern is copied this many milliseconds after a change, so that a series of changes shares one copy. A
// small one is copied at once, or at this interval while it plays.
const COPY_INTERVAL = 1000;

export class Keeper {
  /** @param {App} app */
  constructor(app) {
    this.app = app;
    /** @type {?Copy} The pattern as it was last opened or edited. */
    this.start = null;
    /** @type {?Copy} A later generation of it. */
    this.later = null;
    /** @type {?Fields} The latest work that could be copied. */
    this.kept = null;
    this.onKept = () => {};
    this.lastEnd = 0;
    /** Whether `onKept` has yet to hear of the copy of an edit. */
    this.isUntold = false;
    this.isWaiting = false;
    this.queue = Promise.resolve();
    app.beforeStatus = (status) => this.copyEdit(status);
    app.onStatus = () => this.follow();
  }

  /** Whether `kept` lacks the last edit, because the pattern is too large. */
  get isTooLarge() {
    return this.start !== null && !this.start.text && !(this.later && this.later.text);
  }

  /** @param {boolean} mayRun Whether to include a later generation. */
  stale(mayRun) {
    const { status } = this.app;
    const isNew = !this.start || this.start.status.editRevision !== status.editRevision;
    const isLater = mayRun && status.generation !== status.editGeneration
      && (isNew || !this.later || this.later.status.revision !== status.revision);
    // Revision 0 is the empty pattern of a new session, which must not replace the user's work.
    return { start: isNew && status.editRevision > 0, later: isLater && status.editRevision > 0 };
  }

  /**
   * An edit of a small pattern is copied before it is shown, so no reload can come too soon.
   * @param {Status} status
   */
  async copyEdit({ editRevision, population }) {
    const copied = this.start ? this.start.status.editRevision : 0;
    if (editRevision > copied && Number(population) <= LARGE_POPULATION) {
      this.start = await this.copy(false);
      this.later = null;
      this.isUntold = true;
    }
  }

  follow() {
    const { status } = this.app;
    if (this.isUntold && !this.stale(false).start) {
      this.isUntold = false;
      this.onKept();
    }
    const isLarge = Number(status.population) > LARGE_POPULATION;
    const isDue = status.playing && !isLarge && performance.now() - this.lastEnd > COPY_INTERVAL;
    const { start, later } = this.stale(isDue || !status.busy);
    if (!this.isWaiting && (start || later)) {
      this.isWaiting = true;
      setTimeout(async () => {
        await this.update(isDue || !this.app.status.busy);
        this.isWaiting = false;
        this.follow();
      }, isLarge ? COPY_INTERVAL : 0);
    }
  }

  /** @param {boolean} later */
  async copy(later) {
    const { app } = this;
    const { status = app.status, bytes, error } = await app.link.send({ do: "pack", later, about: app.about.number });
    return { status, text: error ? "" : toBase64(bytes) };
  }

  /** @param {boolean} mayRun */
  update(mayRun) {
    this.queue = this.queue.then(async () => {
      if (this.stale(mayRun).start) {
        this.start = await this.copy(false);
        this.later = null;
      }
      if (this.stale(mayRun).later) {
        this.later = await this.copy(true);
      }
      this.lastEnd = performance.now();
      this.onKept();
    });
    return this.queue;
  }

  /**
   * The present work, from the copies that there are. If those are out of date, it is the work as it last was.
   * @returns {?Fields}
   */
  fields() {
    const { start, later, app: { status, isLessonOn } } = this;
    // After a step back, the later copy may be too late.
    const leadsHere = later && BigInt(later.status.generation) <= BigInt(status.generation)
      && later.status.generation !== status.editGeneration;
    const texts = (leadsHere ? [start, later] : [start])
      .flatMap((copy) => copy && copy.text && copy.status.editRevision === status.editRevision ? [copy.text] : []);
    if (texts.length > 0) {
      const lesson = isLessonOn ? "1" : undefined;
      this.kept = { cells: texts[0], later: texts[1], generation: status.generation, view: this.app.view(), lesson };
    }
    return this.kept;
  }

  /** The work as it is now, or null if it is too large. */
  async present() {
    await this.update(true);
    const { generation, playing } = this.app.status;
    return this.isTooLarge ? null : { generation, ...this.fields(), play: playing ? "1" : undefined };
  }

  /**
   * @param {string} error
   * @param {number} failures
   */
  async restore(error, failures) {
    const { app } = this;
    const work = this.fields();
    this.start = this.later = null;
    app.about.number = 0;
    app.frameKey = "";
    await app.send({ do: "poll" });
    // Running may be what failed, so the pattern goes no further than its copy. That copy may be at
    // fault too, and then the one before it is tried.
    if (failures <= 2) {
      await openFields(app, { ...work, generation: "", ...(failures > 1 ? { later: "", view: "" } : {}) }, 0);
    }
    showMessage(app, "error", `${error}; the board has gone back to the last copy that was kept`);
  }
}

/**
 * Builds a viewer whose session is in the worker.
 * @param {HTMLElement} host
 * @param {import("../page/mount.js").Setting} setting
 */
export async function mountOnWorker(host, setting) {
  /** @type {?Keeper} */
  let keeper = null;
  const transport = connect({
    onReady: () => keeper && !keeper.app.status.playing && keeper.app.send({ do: "poll" }),
    onRestart: (error, failures) => keeper && keeper.restore(error, failures),
  }, setting.signal);
  const app = await mount(host, transport, setting);
  keeper = app && new Keeper(app);
  return keeper;
}
