// Draws a position, and turns mouse, touch and keys into one of the moves that the server listed.

import { make } from "./dom.js";

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const TINTS = 6;
const LARGEST_DRAGGED = 10; // cells a side. Beyond that, a finger scrolls.

function place(element, [top, left], [bottom, right] = [top, left]) {
  element.style.gridArea = `${top + 2} / ${left + 2} / ${bottom + 3} / ${right + 3}`;
  return element;
}

function across(kind, { move, start, end }) {
  const element = place(make("div", kind), start, end);
  element.classList.toggle("down", start[1] === end[1]);
  element.dataset.move = move;
  return element;
}

export class BoardView {
  #root;
  #onMove;
  #size = "";
  #grid = []; // the buttons, by row and column. They outlive a move, and so does the focus.
  #spots = new Map(); // each button's [row, col]
  #partners = new Map(); // for each button, the legal move that joins it to each other one
  #pieces = new Map();
  #picked = null;
  #repicked = false;

  constructor(root, onMove) {
    this.#root = root;
    this.#onMove = onMove;
    root.addEventListener("pointerdown", (event) => this.#press(event));
    root.addEventListener("pointermove", (event) => this.#preview(this.#under(event)));
    root.addEventListener("pointerleave", () => this.#preview(null));
    root.addEventListener("pointerup", (event) => this.#release(event));
    root.addEventListener("keydown", (event) => this.#key(event));
    root.addEventListener("focusin", ({ target }) => this.#focus(target));
    // Enter, Space and screen readers click with no pointer.
    root.addEventListener("click", ({ detail, target }) => {
      const cell = target.closest(".cell");
      if (detail === 0) this.#choose(cell === this.#picked ? null : cell);
    });
  }

  // `marks` has: style, open (whether a human may move), guesses, winning, hint and regions.
  draw(position, marks) {
    if (this.#size !== `${position.rows}x${position.cols}`) this.#build(position);
    for (const style of ["squares", "dots"]) this.#root.classList.toggle(style, style === marks.style);
    this.#root.dataset.turn = position.turn;
    this.#offer(marks.open ? position.legal : []);
    this.#drawCells(position, marks.regions);
    this.#drawPieces(position.dominoes, marks.guesses);
    this.#drawMarks(position.legal, marks);
    this.#pick(this.#partners.has(this.#picked) ? this.#picked : null);
  }

  #build({ rows, cols, columns }) {
    this.#size = `${rows}x${cols}`;
    this.#root.style.setProperty("--rows", rows);
    this.#root.style.setProperty("--cols", cols);
    this.#root.classList.toggle("drags", Math.max(rows, cols) <= LARGEST_DRAGGED);
    this.#spots.clear();
    this.#pieces.clear();
    const labels = columns.map((name, col) => place(make("div", "label", name), [-1, col]));
    this.#grid = Array.from({ length: rows }, (_, row) => {
      labels.push(place(make("div", "label", row + 1), [row, -1]));
      return columns.map((name, col) => {
        const cell = place(make("button", "cell", make("span", "")), [row, col]);
        cell.dataset.cell = `${name}${row + 1}`;
        cell.tabIndex = row + col === 0 ? 0 : -1;
        this.#spots.set(cell, [row, col]);
        return cell;
      });
    });
    for (const label of labels) label.setAttribute("aria-hidden", true);
    const frame = place(make("div", "frame"), [0, 0], [rows - 1, cols - 1]);
    this.#root.replaceChildren(...labels, ...this.#spots.keys(), frame);
  }

  #at([row, col]) {
    return this.#grid[row]?.[col];
  }

  #offer(legal) {
    this.#partners.clear();
    for (const move of legal) {
      const ends = [this.#at(move.start), this.#at(move.end)];
      for (const [cell, other] of [ends, [...ends].reverse()]) {
        this.#partners.set(cell, (this.#partners.get(cell) ?? new Map()).set(other, move));
      }
    }
  }

  #drawCells({ diagram, dominoes }, regions) {
    const owners = new Map();
    for (const { start, end, side } of dominoes) owners.set(this.#at(start), side).set(this.#at(end), side);
    const tints = new Map(regions.flatMap(({ cells }, index) => cells.map((name) => [name, index % TINTS])));
    for (const [cell, [row, col]] of this.#spots) {
      const name = cell.dataset.cell;
      const state = owners.get(cell) ?? (diagram[row][col] === "." ? "empty" : "blocked");
      cell.className = `cell ${state}`;
      cell.classList.toggle("playable", this.#partners.has(cell));
      if (tints.has(name)) cell.classList.add(`tint-${tints.get(name)}`);
      cell.firstChild.textContent = { red: "R", blue: "B" }[state] ?? "";
      cell.setAttribute("aria-label", `${name}, ${state}`);
    }
  }

  // A piece stays in the page for as long as it is on the board, so that it lands only once.
  #drawPieces(dominoes, guesses) {
    const before = this.#pieces;
    this.#pieces = new Map();
    for (const [index, domino] of dominoes.entries()) {
      const key = `${domino.side} ${domino.move}`;
      const piece = before.get(key) ?? this.#root.appendChild(across(`piece fresh ${domino.side}`, domino));
      piece.classList.toggle("last", index === dominoes.length - 1);
      piece.classList.toggle("guess", guesses.includes(index));
      before.delete(key);
      this.#pieces.set(key, piece);
    }
    for (const piece of before.values()) piece.remove();
  }

  #drawMarks(legal, { winning, hint, regions }) {
    for (const old of this.#root.querySelectorAll(".mark, .nimber")) old.remove();
    for (const move of legal) {
      const hinted = move.move === hint?.move;
      const wins = winning.includes(move.move) || (hinted && hint.wins);
      if (hinted || wins) {
        this.#root.append(across(`mark ${hinted ? "hint" : ""} ${wins ? "winning" : ""}`, move));
      }
    }
    for (const { cells, nimber } of regions) {
      const first = this.#root.querySelector(`[data-cell="${cells[0]}"]`);
      this.#root.append(place(make("div", "nimber", `*${nimber ?? "?"}`), this.#spots.get(first)));
    }
  }

  #moveTo(cell) {
    return this.#partners.get(this.#picked)?.get(cell);
  }

  #pick(picked) {
    this.#picked = picked;
    for (const cell of this.#spots.keys()) {
      cell.classList.toggle("picked", cell === picked);
      cell.classList.toggle("partner", this.#moveTo(cell) !== undefined);
      cell.setAttribute("aria-pressed", cell === picked);
    }
    this.#preview(null);
  }

  #choose(cell) {
    const move = this.#moveTo(cell);
    this.#pick(!move && this.#partners.has(cell) ? cell : null);
    if (move) this.#onMove(move.move);
  }

  #preview(cell) {
    this.#root.querySelector(".preview")?.remove();
    if (this.#moveTo(cell)) this.#root.append(across("piece preview", this.#moveTo(cell)));
  }

  // A touch reports the cell where it began, wherever it is now.
  #under({ clientX, clientY }) {
    return document.elementFromPoint(clientX, clientY)?.closest(".cell") ?? null;
  }

  // A move is made on release, so a touch that turns into a scroll makes none.
  #press(event) {
    const cell = this.#under(event);
    this.#repicked = cell === this.#picked;
    if (event.button === 0 && !this.#moveTo(cell)) this.#choose(cell);
  }

  #release(event) {
    const cell = this.#under(event);
    if (event.button !== 0) return;
    if (this.#moveTo(cell)) this.#choose(cell);
    else if (this.#repicked && cell === this.#picked) this.#pick(null);
  }

  #focus(focused) {
    for (const cell of this.#spots.keys()) cell.tabIndex = cell === focused ? 0 : -1;
    this.#preview(focused);
  }

  #key(event) {
    if (event.key === "Escape") this.#pick(null);
    const step = STEPS[event.key];
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const [row, col] = this.#spots.get(event.target);
    const next = this.#at([row + step[0], col + step[1]]);
    if (event.shiftKey && this.#partners.get(event.target)?.has(next)) {
      this.#pick(event.target);
      this.#choose(next);
    }
    next?.focus();
  }
}
