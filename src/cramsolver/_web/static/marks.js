// What the coach, a hint and a review lay over the board, and the same in the cells' spoken labels.

import { mistakeHere, regionsOf, resultOf, turnsOf } from "./advice.js";
import { cells, place } from "./board.js";
import { byId, make, whenChanged } from "./dom.js";
import { state } from "./state.js";
import * as words from "./words.js";

const TINTS = 6;

// Each mark has its `move`, its `kind` as classes, and what is `spoken` of it.
function valueMarks(analysis, withFigures) {
  const values = analysis.moves.filter(({ wins }) => (withFigures ? wins !== null : wins));
  return values.map((value) => {
    const result = resultOf(value, analysis);
    const kind = result === "fastest" ? "winning fastest" : result;
    const spoken = words.RESULTS[result].toLowerCase();
    if (!withFigures) return { move: value.move, kind, spoken };
    const figures = [make("b", "", turnsOf(value) ?? "?"), make("span", "", words.nimber(value.nimber))];
    const spokenFigures = `turns ${turnsOf(value) ?? "unknown"}, leaves nimber ${value.nimber ?? "unknown"}`;
    return { move: value.move, kind: `${kind} value`, spoken: `${spoken}, ${spokenFigures}`, figures };
  });
}

function reviewMarks({ move, better }) {
  const kept = better.map((each) => ({ move: each, kind: "better", spoken: "would have kept the win" }));
  return [...kept, { move, kind: "thrown", spoken: "threw away the win" }];
}

const draw = whenChanged((position, analysis, hint, mistake, { winning, values, regions }) => {
  const parts = regions && position.regions ? regionsOf(position, analysis) : [];
  const marks = [
    ...(mistake ? reviewMarks(mistake) : []),
    ...(hint ? [{ move: hint.move, kind: hint.wins ? "hint winning" : "hint", spoken: "is the hint" }] : []),
    ...(analysis && (winning || values) ? valueMarks(analysis, values) : []),
  ];
  for (const old of byId("board").querySelectorAll(".mark, .nimber")) old.remove();
  byId("board").append(
    ...marks.map(({ move, kind, figures = [] }) => place(make("div", `mark ${kind}`, ...figures), move)),
    ...parts.map((part) => place(make("div", "nimber", words.nimber(part.nimber)), part.cells[0])),
  );
  for (const element of byId("board").querySelectorAll(".mark, .nimber")) element.ariaHidden = true;

  const labels = new Map([...cells].map(([name, cell]) => [name, [`${name}, ${cell.dataset.holds}`]]));
  const tints = new Map();
  for (const [index, part] of parts.entries()) {
    for (const name of part.cells) {
      tints.set(name, index % TINTS);
      labels.get(name).push(`region ${index + 1}, nimber ${part.nimber ?? "unknown"}`);
    }
  }
  for (const { move, spoken } of marks) for (const name of move.split("-")) labels.get(name).push(`${move} ${spoken}`);
  for (const [name, cell] of cells) {
    cell.dataset.tint = tints.get(name) ?? "";
    cell.ariaLabel = labels.get(name).join("; ");
  }
});

// A board that is being set up has labels, but no marks.
export function drawMarks(position) {
  const { analysis, hint } = state.draft ? {} : state.advice;
  draw(position, analysis, hint, state.draft ? null : mistakeHere(), state.settings);
}
