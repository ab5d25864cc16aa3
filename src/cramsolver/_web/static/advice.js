// Asks the server for an analysis, a hint and a review. The first two end with their position. A
// review lasts for as long as the board and the rule.

import { changing, goTo, solving } from "./game.js";
import { shared, shown, whole } from "./line.js";
import { isOpen, isPlaying, isWatching, state, update } from "./state.js";
import { Task } from "./task.js";

const GLANCE_SECONDS = 0.1; // a first analysis, shown while a longer one runs
const REVIEW_SECONDS = 3;
export const MOST_SECONDS = 10;

export const analysing = new Task();
export const hinting = new Task();
export const reviewing = new Task();
let advised = null; // the `state.advice` that the running analysis and hint are for
let reviewed = null; // the line that the running review is for

export const wantsAnalysis = () => ["outlook", "winning", "regions", "values"].some((name) => state.settings[name]);

export function analyse(seconds) {
  const { advice, line } = state;
  analysing.start(async (ask) => {
    advice.analysis = await ask("analysis", { ...shown(line), seconds });
    advice.seconds = seconds;
  });
}

// Start the analysis that the position calls for, and stop whatever has lost its subject.
export function runAdvice() {
  const { advice, line, settings } = state;
  if (advice !== advised) for (const task of [analysing, hinting]) task.stop();
  advised = advice;
  if (!isOpen()) hinting.stop();
  if (reviewed && shared(reviewed, line) < 0) reviewing.stop();

  // The solver has the machine to itself while a human waits for its move.
  if (!wantsAnalysis() || !(isOpen() || (isPlaying() && isWatching()))) return analysing.stop();
  if (!analysing.idle || !changing.idle) return;
  if (!advice.analysis) analyse(GLANCE_SECONDS);
  else if (advice.analysis.status === "timeout" && advice.seconds < settings.seconds) analyse(Number(settings.seconds));
}

export function hint() {
  const { advice, line, settings } = state;
  update({ refusal: null });
  if (hinting.running) return;
  hinting.start(async (ask) => {
    advice.hint = await ask("best-move", { ...shown(line), seconds: Number(settings.seconds) });
  });
}

// It goes to the first mistake, unless the game has moved on meanwhile or is about to.
export function review() {
  const { line, settings } = state;
  update({ refusal: null });
  if (reviewing.running) return;
  reviewed = line;
  reviewing.start(async (ask) => {
    const { moves } = await ask("review", { ...whole(line), seconds: Math.max(REVIEW_SECONDS, settings.seconds) });
    state.review = { line, verdicts: moves, fresh: true };
    if (state.line === line && changing.idle && solving.idle && mistakes().length > 0) goTo(mistakes()[0]);
  });
}

// The review's verdicts on those moves that the line still has.
export function verdicts() {
  const { line, review } = state;
  return review ? review.verdicts.slice(0, Math.max(shared(review.line, line), 0)) : [];
}

export const mistakes = () => verdicts().flatMap((verdict, index) => (verdict.threw_away_win ? index : []));

// The verdict on the reviewed move from the position shown, if it threw away a win.
export function mistakeHere() {
  const { line, review } = state;
  const verdict = review && shared(review.line, line) >= line.at && review.verdicts[line.at];
  return verdict?.threw_away_win ? verdict : null;
}

// The turns that are left if a move is played, itself included; and whether no win is faster.
export const turnsOf = ({ remoteness }) => (remoteness === null ? null : remoteness + 1);
const isFastest = (value, { remoteness }) => value.wins && remoteness !== null && turnsOf(value) === remoteness;

export function resultOf(value, analysis) {
  if (value.wins === null) return "unproved";
  if (!value.wins) return "losing";
  return isFastest(value, analysis) ? "fastest" : "winning";
}

// The regions that hold a move, each with its nimber or null.
export function regionsOf(position, analysis) {
  const nimbers = new Map(analysis?.regions.map(({ cells, nimber }) => [cells[0], nimber]));
  return position.regions
    .filter((cells) => cells.length > 1)
    .map((cells) => ({ cells, nimber: nimbers.get(cells[0]) ?? null }));
}
