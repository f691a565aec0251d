// The mouse, fingers and the wheel, on the board.
import { hideMessages, showMessage } from "./panel.js";

/** @typedef {import("./app.js").App} App */
/** @typedef {import("./camera.js").Pixel} Pixel */
/** @typedef {import("./protocol.js").Cell} Cell */
/** @typedef {{move: (pixel: Pixel) => void, end: (isClick: boolean) => void}} Drag */

// A press that moves fewer pixels than this is a click.
const CLICK_SLOP = 5;
// With the hand tool, a click flips only a cell of at least this many pixels.
const LEAST_CLICKED_CELL = 3;
// A notch of a wheel is about 100 pixels, and doubles or halves the zoom.
const WHEEL_PIXELS = 100;

/**
 * @param {Cell} one
 * @param {Cell} two
 */
export function boundsBetween(one, two) {
  const [x, east] = one.x < two.x ? [one.x, two.x] : [two.x, one.x];
  const [y, south] = one.y < two.y ? [one.y, two.y] : [two.y, one.y];
  return { x, y, width: east - x + 1n, height: south - y + 1n };
}

/**
 * @param {App} app
 * @param {Pixel} start
 * @param {boolean} mayFlip
 * @returns {Drag}
 */
function panning(app, start, mayFlip) {
  let last = start;
  return {
    move(pixel) {
      app.follows = "nothing";
      app.camera.pan(last.x - pixel.x, last.y - pixel.y);
      last = pixel;
    },
    end(isClick) {
      if (isClick && mayFlip && app.camera.cellPixels >= LEAST_CLICKED_CELL) {
        app.send({ do: "draw", ...app.camera.cellAt(start), state: app.penState });
      }
    },
  };
}

/**
 * A stroke flips its first cell, and gives every other cell the first cell's new state. Nothing is
 * drawn until the pointer moves or is released, because a first finger may be starting a pinch.
 * @param {App} app
 * @param {Pixel} start
 * @returns {Drag}
 */
function drawing(app, start) {
  let last = app.camera.cellAt(start);
  /** @type {?ReturnType<App["send"]>} */
  let first = null;
  const state = app.tool === "pen" ? app.penState : 0;
  const begin = () => (first = first || app.send({ do: "draw", ...last, state }));
  return {
    async move(pixel) {
      const flipped = begin();
      const [from, to] = [last, app.camera.cellAt(pixel)];
      last = to;
      const reply = await flipped;
      if (reply && (from.x !== to.x || from.y !== to.y)) {
        app.send({ do: "draw", fromX: from.x, fromY: from.y, ...to, state: reply.state || 0 });
      }
    },
    end: (isClick) => isClick && begin(),
  };
}

/**
 * A drag that starts inside the selection moves it. Any other drag makes a new selection.
 * @param {App} app
 * @param {Pixel} start
 * @returns {Drag}
 */
function selecting(app, start) {
  const from = app.camera.cellAt(start);
  const held = app.selection;
  const isInside = held !== null && from.x >= held.x && from.x < held.x + held.width
    && from.y >= held.y && from.y < held.y + held.height;
  return {
    move(pixel) {
      const to = app.camera.cellAt(pixel);
      app.draggedSelection = isInside
        ? { ...held, x: held.x + to.x - from.x, y: held.y + to.y - from.y }
        : boundsBetween(from, to);
    },
    async end(isClick) {
      const dragged = app.draggedSelection;
      if (dragged) {
        await app.send(isInside
          ? { do: "move", x: dragged.x - held.x, y: dragged.y - held.y }
          : { do: "select", ...dragged });
      } else if (isClick && !isInside) {
        await app.send({ do: "deselect" });
      }
      app.draggedSelection = null;
      app.schedule();
    },
  };
}

/**
 * @param {App} app
 * @param {Pixel} start
 * @param {number} button
 */
function dragFrom(app, start, button) {
  if (button !== 0 || app.tool === "hand") {
    return panning(app, start, button === 0);
  }
  if (app.tool === "marquee") {
    return selecting(app, start);
  }
  if (app.camera.zoom < 0) {
    showMessage(app, "notice", "Zoom in to draw");
    return panning(app, start, false);
  }
  return drawing(app, start);
}

/**
 * Pans and zooms while one of two fingers moves, so that each finger stays over the same cells.
 * @param {App} app
 * @param {Pixel} still
 * @param {Pixel} from
 * @param {Pixel} to
 */
function pinch(app, still, from, to) {
  /** @param {Pixel} pixel */
  const gap = (pixel) => Math.max(Math.hypot(pixel.x - still.x, pixel.y - still.y), 1);
  app.follows = "nothing";
  // A zoom that is still under way would undo the pinch.
  app.camera.glide = null;
  app.camera.pan((from.x - to.x) / 2, (from.y - to.y) / 2);
  const between = { x: (still.x + to.x) / 2, y: (still.y + to.y) / 2 };
  app.camera.zoomTo(app.camera.zoom + Math.log2(gap(to) / gap(from)), between);
}

class Pointers {
  /** @param {App} app */
  constructor(app) {
    this.app = app;
    /** @type {Map<number, Pixel>} The position of each pointer that is pressed, by its id. */
    this.places = new Map();
    /** @type {?Drag} */
    this.drag = null;
    this.isClick = false;
  }

  /**
   * @param {PointerEvent} event
   * @param {Pixel} pixel
   */
  press(event, pixel) {
    const { app } = this;
    hideMessages(app);
    app.cursor = app.draggedSelection = null;
    app.board.canvas.setPointerCapture(event.pointerId);
    this.places.set(event.pointerId, pixel);
    this.isClick = true;
    this.drag = this.places.size === 1 ? dragFrom(app, pixel, event.button) : null;
  }

  /**
   * @param {PointerEvent} event
   * @param {Pixel} pixel
   */
  move(event, pixel) {
    const last = this.places.get(event.pointerId);
    this.app.pointer = pixel;
    if (!last || (this.isClick && Math.hypot(pixel.x - last.x, pixel.y - last.y) < CLICK_SLOP)) {
      return;
    }
    this.isClick = false;
    const other = [...this.places.values()].find((place) => place !== last);
    this.places.set(event.pointerId, pixel);
    if (other) {
      pinch(this.app, other, last, pixel);
    } else if (this.drag) {
      this.drag.move(pixel);
    }
  }

  /** @param {PointerEvent} event */
  release(event) {
    this.places.delete(event.pointerId);
    if (this.drag) {
      this.drag.end(this.isClick && event.type === "pointerup");
    }
    this.drag = null;
  }
}

/**
 * @param {App} app
 * @param {(event: WheelEvent) => boolean} takesWheel Whether the wheel zooms, or scrolls the page around the viewer.
 */
export function attachPointer(app, takesWheel) {
  const { canvas } = app.board;
  const pointers = new Pointers(app);
  /** @param {MouseEvent} event */
  const pixelOf = (event) => {
    const { left, top } = canvas.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  };
  /** @type {Record<string, (event: PointerEvent) => void>} */
  const handlers = {
    pointerdown: (event) => pointers.press(event, pixelOf(event)),
    pointermove: (event) => pointers.move(event, pixelOf(event)),
    pointerup: (event) => pointers.release(event),
    pointercancel: (event) => pointers.release(event),
    pointerleave: () => Object.assign(app, { pointer: null }),
    contextmenu: (event) => (event.preventDefault(), event.stopPropagation()),
  };
  for (const [type, handle] of Object.entries(handlers)) {
    canvas.addEventListener(type, (event) => {
      handle(/** @type {PointerEvent} */ (event));
      app.schedule();
    });
  }
  canvas.addEventListener("wheel", (event) => {
    if (takesWheel(event)) {
      event.preventDefault();
      // The browser reports a pinch on a touchpad as the wheel with Ctrl, in much smaller steps.
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33) * (event.ctrlKey ? 2 : 1);
      app.camera.glideBy(-pixels / WHEEL_PIXELS, pixelOf(event));
      app.schedule();
    }
  }, { passive: false });
}
