// The flow of a game: each change goes to the server, and takes effect when it comes back.

import { showAddress } from "./address.js";
import { pause } from "./api.js";
import { contains, isBlank, shown, sideOf, withMove } from "./line.js";
import { bestMove, learnBestMove } from "./proved.js";
import { isHuman, isOpen, isPlaying, isWatching, sidesOf, state, update } from "./state.js";
import { storeGame, storePage } from "./storage.js";
import { Task } from "./task.js";

const WATCH_MS = 500; // between the moves of two solvers, so that they can be followed

export const changing = new Task();
export const solving = new Task();
let wanted = null; // the line that is on its way

// A step counts from the line that is on its way, so an Undo takes back just the move before it.
export const latest = () => (changing.running ? wanted : state.line);

export function keep() {
  if (!state.line) return;
  showAddress(state.line);
  storePage(state);
}

// Go to a line. `changes` are made to the state along with it.
function change(line, changes) {
  solving.stop();
  changing.start(async (ask) => {
    wanted = line;
    const position = await ask("game", shown(line));
    if (line.at === line.moves.length) line = { ...line, winner: position.winner };
    const before = state.line;
    const isOver = state.position?.winner && line.at === 0;
    const leaves = before && !isBlank(before) && !contains(line, before) && !isOver;
    update({ line, position, hint: null, ...changes, ...(leaves && { left: before }) });
    storeGame(line, before);
    keep();
  });
}

// The solver never answers a position that the user has only come to look at.
export function show(line, { held = true, ...changes } = {}) {
  update({ refusal: null });
  change(line, { held, left: null, draft: null, ...changes });
}

// Go to another game, which brings its own sides if it has any.
export const enter = (line, changes) => show(line, { sides: line.sides ?? sidesOf(state.settings), ...changes });

export function goTo(at) {
  const line = latest();
  if (line && !state.draft && at >= 0 && at <= line.moves.length) show({ ...line, at });
}

export const step = (moves) => goTo(latest()?.at + moves);

// Where Undo leads: to the last turn of a human, or with none at play, one move back.
export function undoPoint() {
  const { at } = latest();
  return isWatching() || isHuman(sideOf(at - 1)) ? at - 1 : at - 2;
}

// It may be made for a solver that waits, which keeps its side.
export function play(move) {
  if (state.review) state.review.fresh = false;
  show(withMove(state.line, move, state.sides, false), { held: false });
}

export function hold(held) {
  if (changing.running) show(wanted, { held });
  else update({ held, refusal: null });
  keep();
}

// Set the solver to work if it is its turn, and else stop it.
export function runSolver() {
  if (!isPlaying() || isOpen() || !changing.idle) return solving.stop();
  if (!solving.idle) return;
  solving.start(async (ask, signal) => {
    const { line, settings } = state;
    const [best] = await Promise.all([
      ask("best-move", { ...shown(line), seconds: Number(settings.seconds) }),
      pause(isWatching() ? WATCH_MS : 0, signal),
    ]);
    learnBestMove(line, best);
    const { move, isGuess } = bestMove(best.move);
    change(withMove(line, move, state.sides, isGuess));
  });
}
