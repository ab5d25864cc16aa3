// The tool that makes moves: two cells are one of the moves that the server listed, or are refused
// with the reason. Either way, nothing stays picked.

import { cells, place, spotOf } from "./board.js";
import { byId, make, whenChanged } from "./dom.js";
import { changing, play } from "./game.js";
import { isOpen, refuse, state, update } from "./state.js";

let partners = new Map(); // for each cell, the legal move that joins it to each other one
let picked = null;

const moveOf = (from, to) => partners.get(from)?.get(to);
export const canMove = () => isOpen() && !changing.running;

function whyNot(from, to) {
  const { position, settings } = state;
  const noun = settings.style === "dots" ? "dot" : "square";
  if (position.winner) return "The game is over. Go back, or start another.";
  if (!isOpen()) return `It is the solver's turn, as ${position.turn}.`;
  if (changing.running) return "The last move is still on its way.";
  for (const name of [from, to ?? from]) {
    const { holds } = cells.get(name).dataset;
    if (holds === "blocked") return `${name} is a hole in the board.`;
    if (holds !== "empty") return `${name} is taken by ${holds}. Each ${noun} is used only once.`;
  }
  if (!to) return `${from} has no free ${noun} beside it.`;
  const isDiagonal = spotOf(from).every((number, axis) => Math.abs(number - spotOf(to)[axis]) === 1);
  const fault = isDiagonal ? "diagonal" : "too far apart";
  return `${from} and ${to} are ${fault}. Choose two ${noun}s that are side by side.`;
}

// Show where a move would lie, or none.
export function preview(move) {
  byId("board").querySelector(".preview")?.remove();
  if (move) byId("board").append(place(make("div", "piece preview"), move));
}

function pick(name) {
  preview(null);
  if (name === picked) return;
  picked = name;
  for (const [each, cell] of cells) {
    cell.classList.toggle("picked", each === name);
    cell.classList.toggle("partner", moveOf(name, each) !== undefined);
    cell.ariaPressed = each === name ? true : null;
  }
  if (name) update({ refusal: null });
}

function attempt(from, to) {
  pick(null);
  if (moveOf(from, to)) play(moveOf(from, to));
  else if (to && to !== from) refuse(whyNot(from, to));
}

export const mover = {
  tap(name) {
    if (picked) attempt(picked, name);
    else if (partners.has(name)) pick(name);
    else refuse(whyNot(name, null));
  },
  drag(from, over) {
    pick(partners.has(from) ? from : null);
    preview(moveOf(from, over));
  },
  drop: attempt,
  hover: (name) => preview(moveOf(picked, name)),
  cancel: () => pick(null),
};

// Take the moves of a position, or of null if none may be made.
export const offer = whenChanged((position) => {
  pick(null);
  partners = new Map();
  for (const { move } of position?.legal ?? []) {
    const ends = move.split("-");
    for (const [from, to] of [ends, [...ends].reverse()]) {
      partners.set(from, (partners.get(from) ?? new Map()).set(to, move));
    }
  }
  for (const [name, cell] of cells) cell.classList.toggle("playable", partners.has(name));
});
