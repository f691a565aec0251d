// A chart of the population in the most recent frames.
import { fittedContext } from "./elements.js";
import { shortened } from "./numbers.js";

const MOST_POINTS = 240;
// The space round the line, in pixels. The label goes in the space at the top.
const MARGIN = 10;
const TOP = 26;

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
    const context = fittedContext(this.canvas);
    const populations = this.points.map((point) => point.population);
    const least = populations.reduce((one, two) => (one < two ? one : two), populations[0]);
    const most = populations.reduce((one, two) => (one > two ? one : two), 0n);
    const width = this.canvas.clientWidth - 2 * MARGIN;
    const height = this.canvas.clientHeight - TOP - MARGIN;
    context.font = `11px ${palette.font}`;
    context.fillStyle = palette.css("faint");
    const range = least < most ? `${shortened(least, 6)} to ${shortened(most, 6)}` : shortened(most);
    context.fillText(`Population ${range}`, MARGIN, TOP - 9);

    const line = new Path2D();
    const values = populations.length === 1 ? [most, most] : populations;
    values.forEach((population, index) => {
      const share = least < most ? Number(((population - least) * 1000n) / (most - least)) / 1000 : 0.5;
      line.lineTo(MARGIN + (width * index) / (values.length - 1), TOP + height * (1 - share));
    });
    context.strokeStyle = palette.css("accent");
    context.lineWidth = 1.5;
    context.lineJoin = "round";
    context.stroke(line);
    line.lineTo(MARGIN + width, TOP + height);
    line.lineTo(MARGIN, TOP + height);
    context.fillStyle = `${palette.css("accent")}22`;
    context.fill(line);
  }
}
