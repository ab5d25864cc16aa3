// The tool that makes moves. A try is two cells, which are one of the moves that the server listed,
// or are refused with the reason. Either way, nothing stays picked.

import { cells, place, spotOf } from "./board.js";
import { byId, make, whenChanged } from "./dom.js";
import { changing, play } from "./game.js";
import { isOpen, refuse, state, update } from "./state.js";

let partners = new Map(); // for each cell, the legal move that joins it to each other one
let picked = null;

const moveOf = (from, to) => partners.get(from)?.get(to);
const distances = (from, to) => spotOf(from).map((number, axis) => Math.abs(number - spotOf(to)[axis]));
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
  const fault = distances(from, to).every((distance) => distance === 1) ? "diagonal" : "too far apart";
  return `${from} and ${to} are ${fault}. Choose two ${noun}s that are side by side.`;
}

// It is said for as long as the same try would get the same answer.
function refuseTry(from, to, cell) {
  const [{ position }, text] = [state, whyNot(from, to)];
  refuse(text, { holds: () => state.position === position && whyNot(from, to) === text, cell });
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
  else if (to && to !== from) refuseTry(from, to);
}

export const mover = {
  // A first cell is refused at once, but a tap next to it still belongs to that try.
  tap(name) {
    const refused = state.refusal?.cell;
    const isSecond = refused && Math.max(...distances(refused, name)) === 1;
    if (picked) attempt(picked, name);
    else if (!partners.has(name)) refuseTry(name, null, isSecond ? null : name);
    else if (isSecond) refuseTry(refused, null);
    else pick(name);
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
