// The methods of docs/in-place.md, written so that they can pause after each cell.

/** @typedef {number[][]} Board */

/**
 * What is on show after one cell has been dealt with.
 * @typedef {object} Frame
 * @property {Board} board
 * @property {string} note
 * @property {number[]} [cell] The row and column.
 * @property {number[][]} [counted] The neighbours that were counted as alive.
 * @property {(?number)[][]} [counts]
 * @property {number[][]} [changes]
 */

/**
 * @typedef {object} Method
 * @property {string} name
 * @property {(board: Board) => Iterable<Frame>} steps It changes the board as it goes.
 * @property {string[]} [captions] What each value in a cell stands for.
 * @property {Partial<Frame>} [start] What it holds beside the board before it begins.
 */

/** @param {Board} board */
const cellsOf = (board) => board.flatMap((cells, row) => cells.map((_, column) => [row, column]));

/** @param {boolean} isAlive @param {number} count */
const lives = (isAlive, count) => count === 3 || (count === 2 && isAlive);

/**
 * The neighbours whose lowest bit is set.
 * @param {Board} board
 * @param {number[]} cell
 */
const liveNeighbors = (board, [row, column]) => cellsOf(board).filter(
  ([r, c]) => Math.max(Math.abs(r - row), Math.abs(c - column)) === 1 && board[r][c] % 2 === 1,
);

/** @param {boolean} isAlive @param {number} count */
function reasoning(isAlive, count) {
  const fate = ["stays dead", "dies", "is born", "survives"][Number(isAlive) + 2 * Number(lives(isAlive, count))];
  return `This ${isAlive ? "live" : "dead"} cell has ${count} live neighbour${count === 1 ? "" : "s"}, so it ${fate}.`;
}

/** @param {Board} board @param {number[]} cell */
function decide(board, cell) {
  const counted = liveNeighbors(board, cell);
  const isAlive = board[cell[0]][cell[1]] % 2 === 1;
  return { counted, isAlive, willLive: lives(isAlive, counted.length), why: reasoning(isAlive, counted.length) };
}

/** @param {Board} board @returns {Board} */
export const nextBoard = (board) => board.map(
  (cells, row) => cells.map((_, column) => Number(decide(board, [row, column]).willLive)),
);

/** @param {Board} board @returns {Iterable<Frame>} */
function* naive(board) {
  const old = board.map((cells) => [...cells]);
  for (const cell of cellsOf(board)) {
    const { counted, willLive, why } = decide(board, cell);
    const truth = decide(old, cell);
    board[cell[0]][cell[1]] = Number(willLive);
    let note = why;
    if (truth.counted.length !== counted.length) {
      note += ` But cells before it have been overwritten, and the true count is ${truth.counted.length}.`;
      note += truth.willLive === willLive ? " By luck the result is the same." : " The result is wrong.";
    }
    yield { board, cell, counted, note };
  }
}

/** @param {Board} board @returns {Iterable<Frame>} */
function* byChanges(board) {
  const changes = [];
  for (const cell of cellsOf(board)) {
    const { counted, isAlive, willLive, why } = decide(board, cell);
    if (willLive !== isAlive) {
      changes.push(cell);
    }
    const outcome = willLive === isAlive ? "There is nothing to list." : "It goes on the list.";
    yield { board, cell, counted, changes, note: `First pass. ${why} ${outcome}` };
  }
  for (const cell of changes) {
    board[cell[0]][cell[1]] ^= 1;
    yield { board, cell, changes, note: "Second pass. This cell is on the list, so it is flipped." };
  }
}

/** @param {Board} board @returns {Iterable<Frame>} */
function* byCounts(board) {
  /** @type {(?number)[][]} */
  const counts = board.map((cells) => cells.map(() => null));
  for (const cell of cellsOf(board)) {
    const counted = liveNeighbors(board, cell);
    counts[cell[0]][cell[1]] = counted.length;
    yield { board, cell, counted, counts, note: `First pass. This cell's count is ${counted.length}. It is stored.` };
  }
  for (const [row, column] of cellsOf(board)) {
    const [isAlive, count] = [board[row][column] === 1, Number(counts[row][column])];
    board[row][column] = Number(lives(isAlive, count));
    yield { board, cell: [row, column], counts, note: `Second pass. ${reasoning(isAlive, count)}` };
  }
}

/**
 * The two methods that keep both states in a cell differ only in their codes.
 * @param {number[]} codes For a cell that stays dead, dies, is born and survives.
 * @param {(code: number) => string} writing
 * @param {(code: number, state: number) => string} reading
 */
const byCodes = (codes, writing, reading) => /** @param {Board} board */ function* (board) {
  for (const cell of cellsOf(board)) {
    const { counted, isAlive, willLive, why } = decide(board, cell);
    const code = codes[Number(isAlive) + 2 * Number(willLive)];
    board[cell[0]][cell[1]] = code;
    const outcome = code === Number(isAlive) ? `It keeps its ${code}.` : writing(code);
    yield { board, cell, counted, note: `First pass. ${why} ${outcome}` };
  }
  for (const [row, column] of cellsOf(board)) {
    const code = board[row][column];
    board[row][column] = codes.indexOf(code) >> 1;
    yield { board, cell: [row, column], note: `Second pass. ${reading(code, board[row][column])}` };
  }
};

const BITS = ["00", "01", "10", "11"];
const TRANSITIONS = ["STAYS_DEAD", "SURVIVES", "BORN", "DIES"];

/** @type {Record<string, Method>} */
export const METHODS = {
  naive: { name: "The naive loop", steps: naive },
  changes: { name: "The list of changes", steps: byChanges, start: { changes: [] } },
  counts: { name: "The matrix of counts", steps: byCounts, start: { counts: [] } },
  "two-bits": {
    name: "Two bits in a cell",
    captions: BITS,
    steps: byCodes(
      [0, 1, 2, 3],
      (code) => `Bit 1 is set, which makes ${code}, or ${BITS[code]} in binary.`,
      (code, state) => `Shifting ${BITS[code]} right by one bit leaves ${state}.`,
    ),
  },
  transitions: {
    name: "Four transitions",
    captions: ["", "", "born", "dies"],
    steps: byCodes(
      [0, 3, 2, 1],
      (code) => `It gets the code ${code}, ${TRANSITIONS[code]}.`,
      (code, state) => `The code ${code}, ${TRANSITIONS[code]}, becomes ${state}.`,
    ),
  },
};

/**
 * One step on the infinite plane.
 * @param {number[][]} live The rows and columns of the live cells.
 */
export function nextCells(live) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const [row, column] of live) {
    for (const place of [0, 1, 2, 3, 5, 6, 7, 8]) {
      const key = String([row + Math.floor(place / 3) - 1, column + place % 3 - 1]);
      counts.set(key, (counts.get(key) || 0) + 1);
    }
  }
  const before = new Set(live.map(String));
  return [...counts]
    .filter(([key, count]) => lives(before.has(key), count))
    .map(([key]) => key.split(",").map(Number))
    .sort((first, second) => first[0] - second[0] || first[1] - second[1]);
}
