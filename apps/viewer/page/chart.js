// A chart of the population against the generation, for the most recent frames.
import { fittedContext } from "./elements.js";
import { shortened } from "./numbers.js";

const MOST_POINTS = 240;
// The space round the plot, in pixels. The title goes at the top, and the generations at the bottom.
const MARGIN = 10;
const TOP = 30;
const BOTTOM = 22;
// Between an axis and its labels.
const GAP = 5;

/**
 * The least and the greatest of some values, and the share of the way between them at which each lies.
 * @param {bigint[]} values
 */
function scaleOf(values) {
  const least = values.reduce((one, two) => (one < two ? one : two));
  const most = values.reduce((one, two) => (one > two ? one : two));
  const shares = values.map((value) => least < most ? Number(((value - least) * 1000n) / (most - least)) / 1000 : 0);
  return { labels: (least < most ? [least, most] : [most]).map((value) => shortened(value, 6)), shares };
}

export class Chart {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    /** @type {{generation: bigint, population: bigint}[]} */
    this.points = [];
  }

  /**
   * Adds a point. If the user has gone back, the points from this generation onwards are dropped.
   * @param {bigint} generation
   * @param {bigint} population
   */
  add(generation, population) {
    const earlier = this.points.filter((point) => point.generation < generation);
    this.points = [...earlier.slice(1 - MOST_POINTS), { generation, population }];
  }

  /** @param {import("./palette.js").Palette} palette */
  draw(palette) {
    if (this.canvas.hidden) {
      return;
    }
    const context = fittedContext(this.canvas);
    const across = scaleOf(this.points.map((point) => point.generation));
    const populations = this.points.map((point) => point.population);
    // A population that has not changed is measured from 0.
    const up = scaleOf(populations.every((each) => each === populations[0]) ? [...populations, 0n] : populations);
    context.font = `11px ${palette.font}`;
    const left = Math.ceil(MARGIN + GAP + Math.max(...up.labels.map((label) => context.measureText(label).width)));
    const [right, bottom] = [this.canvas.clientWidth - MARGIN, this.canvas.clientHeight - BOTTOM];
    /** @type {(text: string, x: number, y: number, textAlign: CanvasTextAlign) => void} */
    const write = (text, x, y, textAlign) => Object.assign(context, { textAlign }).fillText(text, x, y);

    context.fillStyle = palette.css("faint");
    context.textBaseline = "middle";
    write("Population by generation", MARGIN, TOP / 2 - 1, "left");
    up.labels.forEach((label, isLast) => write(label, left - GAP, isLast ? TOP : bottom, "right"));
    across.labels.forEach((label, isLast) =>
      write(label, isLast ? right : left, bottom + BOTTOM / 2, isLast ? "right" : "left"));
    context.fillRect(left - 1, TOP, 1, bottom - TOP + 1);
    context.fillRect(left, bottom, right - left, 1);

    const line = new Path2D();
    // A lone point is drawn as a level line.
    const places = this.points.length > 1 ? across.shares : [0, 1];
    places.forEach((share, index) =>
      line.lineTo(left + (right - left) * share, bottom - (bottom - TOP) * up.shares[index % populations.length]));
    Object.assign(context, { strokeStyle: palette.css("accent"), lineWidth: 1.5, lineJoin: "round" });
    context.stroke(line);
    line.lineTo(right, bottom);
    line.lineTo(left, bottom);
    context.fillStyle = `${palette.css("accent")}22`;
    context.fill(line);
  }
}
