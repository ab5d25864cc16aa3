// What the page says. Whatever the solver has not proved is called a guess or unknown.

import { hasHoles } from "./line.js";
import { other } from "./state.js";

const MOST_LISTED = 6;

export const RESULTS = { fastest: "Wins fastest", winning: "Wins", losing: "Loses" };
export const LATE = "The server is slow to answer. If it is suspended, type fg in its terminal.";

const title = (side) => side[0].toUpperCase() + side.slice(1);
const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

function list(items) {
  const rest = items.length - MOST_LISTED;
  return rest > 1 ? `${items.slice(0, MOST_LISTED).join(", ")} and ${rest} more` : items.join(", ");
}

export const nimber = (value) => `*${value ?? "?"}`;

export function unreachable(port) {
  return `The server does not answer. Your game is kept: run cramsolver serve --port ${port || 80}`;
}

// The game

export function heading({ rows, cols, game }) {
  return `${rows}x${cols} ${game.misere ? "Misère " : ""}Cram`;
}

export function turn({ turn, winner }, thinking) {
  if (winner) return `${title(winner)} wins!`;
  return `Turn: ${turn}${thinking ? " (thinking…)" : ""}`;
}

export function sides({ game }, { red, blue }) {
  let who = `You are ${red === "solver" ? "blue" : "red"}.`;
  if (red === blue) who = red === "solver" ? "The solver plays both sides." : "You play both sides.";
  return `${who} Whoever moves last ${game.misere ? "loses" : "wins"}.`;
}

export function lastMove({ dominoes }, guesses) {
  const last = dominoes.at(-1);
  return last ? `${title(last.side)} played ${last.move}${guesses.includes(last.move) ? ", a guess" : ""}.` : "";
}

export function task({ turn }, { red, blue, style }) {
  const whose = red === blue ? `Your turn, as ${turn}` : "Your turn";
  return `${whose}: ${style === "dots" ? "join two adjacent free dots" : "cover two adjacent empty squares"}.`;
}

export function ending({ turn, winner, game }, settings) {
  const rule = game.misere ? "under misère play the last to move loses" : "the last to move wins";
  const you = settings.red === settings.blue ? "" : ` You ${settings[winner] === "solver" ? "lose" : "win"}.`;
  return `${title(turn)} has no move left, and ${rule}.${you}`;
}

// A stored game's name and length.
export function summary(line) {
  const { board, misere, moves } = line;
  const rows = board.split("|").filter(Boolean);
  const name = hasHoles(line) ? `${rows.length}x${rows[0].length} with holes` : board;
  const length = moves.length > 0 ? `${count(moves.length, "move")}, to ${moves.at(-1)}` : "no moves";
  return [misere ? `${name}, misère` : name, length];
}

// The coach

export function hint({ move, wins, remoteness }) {
  if (wins === null) return `Try ${move}. It is a guess: the solver could not prove who wins in time.`;
  if (wins) return `${move} wins${remoteness ? `, in ${count(remoteness, "turn")}` : ""}.`;
  return `Every move loses against best play. ${move} ${remoteness ? "holds out longest" : "is one to try"}.`;
}

export function verdict({ turn }, { winner }) {
  return winner ? `${title(winner === "first" ? turn : other(turn))} wins with best play.` : "Who wins is not known.";
}

export function turnsLeft({ shortest, longest, remoteness }) {
  let range = "not known";
  if (longest !== null) range = shortest === null ? `at most ${longest}` : `${shortest} to ${longest}`;
  if (longest !== null && shortest === longest) return `Turns left: exactly ${longest}.`;
  return `Turns left: ${range}${remoteness === null ? "" : `; ${remoteness} with best play`}.`;
}

export function winning({ legal }, { moves, remoteness }) {
  const wins = moves.filter((move) => move.wins);
  const fastest = wins.filter((move) => move.remoteness === remoteness - 1).length;
  const unproved = legal.length - moves.filter((move) => move.wins !== null).length;
  const sentences = [];
  if (wins.length > 0) sentences.push(`${count(wins.length, "winning move")}, in green.`);
  if (fastest > 0 && fastest < wins.length) {
    sentences.push(`The fastest, in solid green, ${fastest === 1 ? "wins" : "win"} in ${count(remoteness, "turn")}.`);
  }
  if (unproved > 0) sentences.push(`${unproved} of ${count(legal.length, "move")} not proved.`);
  return sentences.join(" ") || "No move wins.";
}

// The Sprague-Grundy theorem holds under normal play alone.
export function regions(parts, { misere, nimber: total }) {
  const nimbers = parts.map((part) => nimber(part.nimber));
  if (parts.length === 1) return `1 region, of nimber ${nimbers[0]}.`;
  if (!misere) return `${parts.length} regions: ${nimbers.join(" ⊕ ")} = ${nimber(total)} in total.`;
  const alone = `${parts.length} regions, of nimbers ${list(nimbers)} if each were alone.`;
  return `${alone} Under misère play they do not combine: the whole has ${nimber(total)}.`;
}

// A review

export function better({ better }) {
  return better.length > 0 ? `${list(better)} would have kept it.` : "";
}

export function mistake(verdict) {
  const { side, move } = verdict;
  return `Here ${side} threw away the win with ${move}. ${better(verdict)}`;
}

export function review(verdicts, { moves }) {
  const thrown = verdicts.filter((move) => move.threw_away_win).map(({ number }) => number);
  const unknown = verdicts.filter((move) => move.threw_away_win === null).length;
  const redCouldWin = verdicts[0].could_win;
  const where = `move${thrown.length === 1 ? "" : "s"} ${list(thrown)}`;
  const reach = verdicts.length < moves.length ? ` up to move ${verdicts.length}` : "";
  const sentences = [];
  if (redCouldWin !== null) sentences.push(`${redCouldWin ? "Blue" : "Red"} was lost from the start, against best play.`);
  if (thrown.length > 0) sentences.push(`A win was thrown away at ${where}.`);
  else if (unknown === 0) sentences.push(`No win was thrown away${reach}.`);
  if (unknown > 0) sentences.push(`${count(unknown, "move")} could not be judged in time.`);
  return sentences.join(" ");
}
