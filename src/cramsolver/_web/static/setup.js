// A new game: by its size, or set up cell by cell or from a diagram.

import { Refused } from "./api.js";
import { spotOf } from "./board.js";
import { byId, isTyping, onClicks, say, whenChanged } from "./dom.js";
import { hasHoles, lineOf } from "./line.js";
import { openLine } from "./opening.js";
import { refuse, state, update } from "./state.js";
import { Task } from "./task.js";
import { revealBoard } from "./viewport.js";

const form = byId("new");
const { rows, cols, rule, holes, diagram } = form.elements;
const parsing = new Task();
let paint = null; // what the drag under way makes of each cell

const isSameSize = () => rows.valueAsNumber === state.position.rows && cols.valueAsNumber === state.position.cols;

function showSize(height, width) {
  if (rows.valueAsNumber !== height) rows.value = height;
  if (cols.valueAsNumber !== width) cols.value = width;
}

function edit(draft, text = draft.join("\n")) {
  parsing.stop();
  if (diagram.value !== text) diagram.value = text;
  say("misread", "");
  showSize(draft.length, draft[0].length);
  update({ draft, refusal: null });
}

function resized(draft) {
  const [length, width] = [rows.valueAsNumber, cols.valueAsNumber];
  return Array.from({ length }, (_, row) => (draft[row] ?? "").padEnd(width, ".").slice(0, width));
}

// The server reads diagrams, so that the page takes just those that the terminal takes.
function parse(text, onRead, onRefused) {
  parsing.start(async (ask) => {
    try {
      onRead((await ask("game", { board: text })).diagram);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      onRefused(error.message);
    }
  });
}

function flipped(name) {
  const [row, col] = spotOf(name);
  return state.draft[row][col] === "." ? "#" : ".";
}

function fill(mark, ...names) {
  const draft = state.draft.map((text) => [...text]);
  for (const [row, col] of names.filter(Boolean).map(spotOf)) draft[row][col] = mark;
  edit(draft.map((marks) => marks.join("")));
}

// The tool that makes and fills holes: see gestures.js.
export const painter = {
  tap: (name) => fill(flipped(name), name),
  drag: (from, over) => fill((paint ??= flipped(from)), from, over),
  drop(from, over) {
    painter.drag(from, over);
    paint = null;
  },
  hover() {},
  cancel: () => (paint = null),
};

function begin(sides, changes) {
  if (!form.reportValidity()) return;
  let board = `${rows.valueAsNumber}x${cols.valueAsNumber}`;
  if (state.draft) board = diagram.value;
  else if (holes.checked && !holes.disabled) board = state.line.board;
  parsing.stop();
  openLine("this board", lineOf({ board, misere: rule.value === "misere", sides }), { held: false, ...changes });
  revealBoard();
}

function enter(draft) {
  edit(draft);
  byId("tab-games").checked = true;
  revealBoard();
}

const fillForm = whenChanged((_board, misere, isDraft) => {
  if (isDraft) return;
  showSize(state.position.rows, state.position.cols);
  rule.value = misere ? "misere" : "normal";
  holes.checked = true;
});

export function drawSetup() {
  const { line, draft } = state;
  fillForm(line.board, line.misere, Boolean(draft));
  byId("holes").hidden = !hasHoles(line) || Boolean(draft);
  holes.disabled = !hasHoles(line) || !isSameSize();
  say("holes-text", isSameSize() ? "Keep the holes" : "Another size has no holes");
}

export function bindSetup() {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!state.draft) begin();
  });
  form.addEventListener("input", ({ target }) => {
    const text = diagram.value;
    if (target === diagram) parse(text, (draft) => edit(draft, text), (why) => say("misread", why));
    update();
  });
  // Not at each key, or the 1 on the way to 12 would cut off the holes.
  form.addEventListener("change", ({ target }) => {
    if (state.draft && [rows, cols].includes(target) && form.checkValidity()) edit(resized(state.draft));
  });
  addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text");
    if (event.target === diagram && text) diagram.select(); // so that the paste replaces the board
    if (isTyping(event) || !state.position || !text) return;
    parse(text, enter, (why) => refuse(`What you pasted is not a board. ${why}`));
  });
  onClicks({
    edit: () => form.reportValidity() && enter(resized(isSameSize() ? state.position.diagram : [])),
    clear: () => edit(state.draft.map((text) => text.replaceAll("#", "."))),
    cancel() {
      parsing.stop();
      update({ draft: null, refusal: null });
    },
    play: begin,
    study() {
      begin({ red: "human", blue: "human" }, { settings: { ...state.settings, outlook: true, values: true } });
      byId("tab-coach").checked = true;
    },
  });
}
