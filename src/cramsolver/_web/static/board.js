// The board's elements: a grid of buttons, one a cell, with the pieces laid over it.

import { byId, make } from "./dom.js";

const root = byId("board");
const LETTERS = "abcdefghijklmnopqrstuvwxyz";

export const cells = new Map(); // each button by its name. They outlive a move, and so does the focus.
const spots = new Map(); // each name's [row, col]
let pieces = new Map();
let size = "";

const columnName = (col) => (LETTERS[Math.floor(col / 26) - 1] ?? "") + LETTERS[col % 26];

export const spotOf = (name) => spots.get(name);
export const nameAt = ([row, col]) => (col < 0 ? null : `${columnName(col)}${row + 1}`);

// Lay an element over one cell, as "a1", or over the two of a move. Line 1 of the grid holds labels.
export function place(element, where) {
  const [[top, left], [bottom, right] = [top, left]] = where.split("-").map(spotOf);
  element.style.gridArea = `${top + 2} / ${left + 2} / ${bottom + 3} / ${right + 3}`;
  element.classList.toggle("down", bottom > top);
  if (where.includes("-")) element.dataset.move = where;
  return element;
}

function labels(kind, length, name) {
  const strip = make("div", kind, ...Array.from({ length }, (_, index) => make("span", "", name(index))));
  strip.ariaHidden = true;
  return strip;
}

function build(rows, cols) {
  size = `${rows}x${cols}`;
  root.style.setProperty("--rows", rows);
  root.style.setProperty("--cols", cols);
  for (const map of [cells, spots, pieces]) map.clear();
  for (let index = 0; index < rows * cols; index++) {
    const spot = [Math.floor(index / cols), index % cols];
    const name = nameAt(spot);
    spots.set(name, spot);
    const cell = place(make("button", "cell", make("span", "")), name);
    cell.dataset.cell = name;
    cell.tabIndex = index === 0 ? 0 : -1;
    cells.set(name, cell);
  }
  const strips = [labels("letters", cols, columnName), labels("numbers", rows, (row) => row + 1)];
  root.replaceChildren(...strips, ...cells.values(), make("div", "frame"));
}

// A piece stays in the page for as long as it is on the board, so that it lands only once.
function drawPieces(dominoes, guesses) {
  const before = pieces;
  pieces = new Map();
  for (const [index, { side, move }] of dominoes.entries()) {
    const key = `${side} ${move}`;
    const piece = before.get(key) ?? root.appendChild(place(make("div", `piece fresh ${side}`), move));
    piece.classList.toggle("last", index === dominoes.length - 1);
    piece.classList.toggle("guess", guesses.includes(move));
    before.delete(key);
    pieces.set(key, piece);
  }
  for (const piece of before.values()) piece.remove();
}

export function drawBoard({ diagram, dominoes, turn }, guesses) {
  if (size !== `${diagram.length}x${diagram[0].length}`) build(diagram.length, diagram[0].length);
  root.dataset.turn = turn;
  const owners = new Map(dominoes.flatMap(({ move, side }) => move.split("-").map((name) => [name, side])));
  for (const [name, cell] of cells) {
    const [row, col] = spotOf(name);
    const holds = owners.get(name) ?? (diagram[row][col] === "." ? "empty" : "blocked");
    if (cell.dataset.holds === holds) continue;
    cell.classList.remove(cell.dataset.holds);
    cell.classList.add((cell.dataset.holds = holds));
    cell.firstChild.textContent = { red: "R", blue: "B" }[holds] ?? "";
  }
  drawPieces(dominoes, guesses);
}
