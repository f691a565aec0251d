// The state of one viewer, and the loop that keeps it in step with its session.
import { Board } from "./board.js";
import { Camera } from "./camera.js";
import { Chart } from "./chart.js";
import { Frame } from "./frame.js";
import { Palette } from "./palette.js";
import { showAnswer, showMessage } from "./panel.js";
import { boundsOf } from "./protocol.js";
import { showAbout, showStatus } from "./readouts.js";

/** @typedef {import("./protocol.js").Bounds} Bounds */
/** @typedef {import("./protocol.js").Cell} Cell */
/** @typedef {import("./protocol.js").Reply} Reply */
/** @typedef {{share?: () => unknown, page?: () => Promise<?string>}} Offers What only some hosts can do. */
/** @typedef {"hand" | "pen" | "eraser" | "marquee"} Tool */

// The lesson writes a digit in each cell, so it needs cells of at least this many pixels.
export const LEAST_LESSON_CELL = 12;
// An animated zoom covers two thirds of the remaining distance in this many milliseconds.
const GLIDE_TIME = 45;
// These requests change the pattern, so what the panel says about the pattern is then out of date.
const EDITING_REQUESTS = ["draw", "erase", "fill", "paste", "rule", "undo", "redo"];

export class App {
  /**
   * @param {HTMLElement} root
   * @param {import("./protocol.js").Link} link
   * @param {Required<Pick<Reply, "status" | "about" | "menus">>} first
   */
  constructor(root, link, { status, about, menus }) {
    this.root = root;
    /** @type {Map<string, HTMLElement>} */
    this.found = new Map();
    /** @type {Offers} */
    this.offers = {};
    /** @type {(status: import("./protocol.js").Status) => ?Promise<void>} The status waits for it. */
    this.beforeStatus = () => null;
    this.onStatus = () => {};
    this.onAbout = () => {};
    this.link = link;
    this.status = status;
    this.about = about;
    this.menus = menus;
    this.camera = new Camera();
    this.palette = new Palette(root, about.colors);
    this.board = new Board(/** @type {HTMLCanvasElement} */ (this.part("board")));
    this.chart = new Chart(/** @type {HTMLCanvasElement} */ (this.part("chart")));
    /** @type {?Frame} */
    this.frame = null;
    this.frameKey = "";
    /** @type {Tool} */
    this.tool = "hand";
    this.penState = 1;
    /** @type {?Cell} The cell that the arrow keys have moved to. */
    this.cursor = null;
    /** @type {?import("./camera.js").Pixel} Where the mouse is, while it is over the board. */
    this.pointer = null;
    /** @type {?Bounds} The selection while a drag is making it or moving it. */
    this.draggedSelection = null;
    /** @type {Bounds[]} The rectangles of the matches that Find has outlined. */
    this.matches = [];
    /**
     * How the view moves with the pattern. "ship" goes along with one that still fits, and "all"
     * also zooms out.
     * @type {"nothing" | "ship" | "all"}
     */
    this.follows = "nothing";
    this.isLessonOn = false;
    /** Whether the view is to be fitted when the board next gets a size. */
    this.needsFit = true;
    this.isVisible = true;
    this.isDirty = true;
    this.pausesUnderWay = 0;
    this.isScheduled = false;
    this.isFetching = false;
    this.lastDrawn = 0;
    this.chart.add(BigInt(status.generation), BigInt(status.population));
    showAbout(this);
  }

  /** @param {string} selector */
  find(selector) {
    const target = this.found.get(selector) || /** @type {HTMLElement} */ (this.root.querySelector(selector));
    this.found.set(selector, target);
    return target;
  }

  /** @param {string} name */
  part(name) {
    return this.find(`[data-part="${name}"]`);
  }

  /** @param {Offers} offers */
  offer(offers) {
    this.offers = offers;
    this.find('[data-do="share"]').hidden = !offers.share;
    if (offers.page) {
      this.find('select[name="format"]').append(new Option("Web page that can be edited (.html)", "html"));
    }
  }

  get selection() {
    return this.draggedSelection || boundsOf(this.status.selection);
  }

  /** @returns {Bounds} The grid's rectangle. A width or height of 0 means that side is infinite. */
  get grid() {
    const [width, height] = [BigInt(this.about.gridWidth), BigInt(this.about.gridHeight)];
    return { x: -(width / 2n), y: -(height / 2n), width, height };
  }

  /**
   * Sends a request and shows its reply. The caller must show the reply's error, if it has one.
   * @param {import("./protocol.js").Request} request
   * @param {Uint8Array} [bytes]
   */
  async ask(request, bytes) {
    // A worker answers only between the turns of a step, but a pause always succeeds, so it is shown at once.
    const pauses = request.do === "pause" ? 1 : 0;
    this.pausesUnderWay += pauses;
    if (pauses > 0) {
      this.setStatus(this.status);
    }
    const reply = await this.link.send({ ...request, about: this.about.number }, bytes);
    await (reply.status && this.beforeStatus(reply.status));
    this.pausesUnderWay -= pauses;
    const wasQuerying = this.status.querying;
    if (reply.about) {
      this.about = reply.about;
      this.repaint();
      showAbout(this);
      this.onAbout();
    }
    this.setStatus(reply.status || { ...this.status, busy: false, playing: false, slow: false });
    // A query that fails ends with an error in the reply to a poll.
    if (reply.error ? wasQuerying && !this.status.querying : EDITING_REQUESTS.includes(request.do)) {
      this.part("panel").hidden = true;
    }
    if (reply.answer) {
      showAnswer(this, reply.answer);
      this.schedule();
    }
    if (reply.notices) {
      showMessage(this, "notice", reply.notices.join("; "));
    }
    return reply;
  }

  /**
   * Like `ask`, but an error is shown too, and the result is then null.
   * @param {import("./protocol.js").Request} request
   * @param {Uint8Array} [bytes]
   */
  async send(request, bytes) {
    const reply = await this.ask(request, bytes);
    if (reply.error) {
      showMessage(this, "error", reply.error);
    }
    return reply.error ? null : reply;
  }

  /** @param {import("./protocol.js").Status} received */
  setStatus(received) {
    const status = this.pausesUnderWay > 0 ? { ...received, playing: false, slow: false } : received;
    const bounds = boundsOf(status.bounds);
    if (status.revision !== this.status.revision) {
      this.matches = [];
      this.chart.add(BigInt(status.generation), BigInt(status.population));
      if (this.follows === "all" && bounds) {
        this.camera.zoom = Math.min(this.camera.zoom, this.camera.zoomFor(bounds));
        this.camera.keepNear(bounds, 0.06);
      } else if (this.follows === "ship" && bounds && this.camera.zoomFor(bounds) >= this.camera.zoom) {
        this.camera.keepNear(bounds, 0.2);
      }
    }
    const isChanged = JSON.stringify(status) !== JSON.stringify(this.status);
    this.status = status;
    if (isChanged) {
      showStatus(this);
      this.schedule();
    }
    this.onStatus();
  }

  /** The rectangle of the pattern. The lesson also writes in the cells all round it. */
  get extent() {
    const cells = boundsOf(this.status.bounds);
    return cells && this.isLessonOn
      ? { x: cells.x - 1n, y: cells.y - 1n, width: cells.width + 2n, height: cells.height + 2n }
      : cells;
  }

  showsAll() {
    return this.extent !== null && this.camera.shows(this.extent);
  }

  /** Fits a finite grid in the view if each cell then gets a pixel. Otherwise fits the pattern. */
  fit() {
    const { camera, grid, extent: live } = this;
    const showsGrid = grid.width > 0n && grid.height > 0n && (!live || camera.zoomFor(grid) >= 0);
    camera.fit(showsGrid ? grid : live || { x: -16n, y: -16n, width: 32n, height: 32n });
    camera.zoom = Math.max(camera.zoom, this.isLessonOn ? Math.log2(LEAST_LESSON_CELL) : -Infinity);
    this.needsFit = camera.width <= 1;
    this.schedule();
  }

  /** The view as text. It ends in `,all` if it shows the whole pattern, as a smaller screen then should. */
  view() {
    return this.camera.text() + (this.showsAll() ? ",all" : "");
  }

  /**
   * The inverse of `view`. For any other text it fits the pattern, and returns false.
   * @param {string} view
   */
  lookAt(view) {
    const isRead = this.camera.read(view.replace(/,all$/, ""));
    this.needsFit = false;
    if (!isRead || (view.endsWith(",all") && !this.showsAll())) {
      this.fit();
    }
    this.schedule();
    return isRead;
  }

  /** Picks up the new colours after a change of theme or rule. */
  repaint() {
    this.palette = new Palette(this.root, this.about.colors);
    this.schedule();
  }

  /** Draws at the screen's next refresh. */
  schedule() {
    this.isDirty = true;
    this.wake();
  }

  /** Polls at the screen's next refresh, and draws only if something has changed. */
  wake() {
    if (!this.isScheduled && this.isVisible) {
      this.isScheduled = true;
      requestAnimationFrame((time) => this.draw(time));
    }
  }

  /** @param {number} time */
  draw(time) {
    const { camera, board } = this;
    this.isScheduled = false;
    if (camera.width <= 1) {
      return;
    }
    if (this.isDirty) {
      this.isDirty = false;
      camera.advance(1 - Math.exp(-Math.min(time - this.lastDrawn, GLIDE_TIME) / GLIDE_TIME));
      this.lastDrawn = time;
      board.draw(this);
      this.chart.draw(this.palette);
      showStatus(this);
    }
    if (camera.glide) {
      this.schedule();
    }
    if (!this.isFetching) {
      this.fetch();
    }
  }

  /** Polls the session, and fetches a frame if the last is stale. A hidden page never polls. */
  async fetch() {
    this.isFetching = true;
    const wasBusy = this.status.busy;
    if (wasBusy) {
      await this.send({ do: "poll" });
    }
    const viewport = this.camera.viewport();
    const isLesson = this.isLessonOn && this.about.legend !== null && this.camera.cellPixels >= LEAST_LESSON_CELL;
    const key = [this.status.revision, isLesson, ...Object.values(viewport)].join();
    const isStale = key !== this.frameKey;
    if (isStale) {
      const reply = await this.link.send({ do: "frame", ...viewport, lesson: isLesson });
      if (reply.error) {
        showMessage(this, "error", reply.error);
      } else {
        this.frame = new Frame(viewport, reply.bytes, isLesson);
      }
      this.frameKey = key;
    }
    this.isFetching = false;
    if (isStale) {
      this.schedule();
    } else if (wasBusy || this.status.busy) {
      this.wake();
    }
  }
}
