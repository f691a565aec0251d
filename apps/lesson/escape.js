// A glider on a board with edges, beside the same glider as a set of cells.
import { element } from "../viewer/page/elements.js";
import { nextCells } from "./methods.js";
import { button, cellsText, grid, panel, player, setClasses } from "./parts.js";

const GLIDER = [[0, 1], [1, 2], [2, 0], [2, 1], [2, 2]];
const BOARD_SIDE = 6;
const VIEW_SIDE = 14;
const GENERATION_MILLISECONDS = 250;

/** @param {number[]} cell */
const isOnBoard = (cell) => cell.every((index) => index >= 0 && index < BOARD_SIDE);

export function escapingGlider() {
  let [generation, bounded, free] = [0, GLIDER, GLIDER];
  const [boardView, setView] = ["A board with edges", "A set of cells"].map(
    (caption) => grid(caption, VIEW_SIDE, VIEW_SIDE, () => element("span")),
  );
  const play = player(advance, GENERATION_MILLISECONDS);
  const next = button("Next generation", () => {
    play.pause();
    advance();
  });
  const reset = button("Reset", () => {
    play.pause();
    [generation, bounded, free] = [0, GLIDER, GLIDER];
    show();
  });
  play.control.className = "main";
  const { section, note } = panel("A glider leaves", [boardView.figure, setView.figure], [play.control, next, reset]);
  section.className = "plane";

  function advance() {
    [generation, bounded, free] = [generation + 1, nextCells(bounded).filter(isOnBoard), nextCells(free)];
    show();
    return true;
  }

  /**
   * @param {{paint: (each: (cell: HTMLElement, row: number, column: number) => void) => void}} view
   * @param {number[][]} cells
   */
  function draw(view, cells) {
    // The view jumps when the cells reach its far side, so that they are seen to move.
    const stride = VIEW_SIDE - 4;
    const first = stride * Math.floor(Math.min(...cells.flat()) / stride) - 1;
    const live = new Set(cells.map(String));
    view.paint((cell, row, column) => {
      const place = [first + row, first + column];
      setClasses(cell, { "value-1": live.has(String(place)), outside: !isOnBoard(place) });
    });
  }

  function show() {
    draw(boardView, bounded);
    draw(setView, free);
    const fate = String(bounded) === String(free) ? "The two agree." : "The edge has broken the glider on the board.";
    const left = free.some(isOnBoard) ? "" : " The other has left the board, and flies on.";
    note.textContent = `Generation ${generation}. ${fate}${left} The set is ${cellsText(free)}.`;
  }

  show();
  return section;
}
