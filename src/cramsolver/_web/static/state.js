// All that the page shows. Whoever changes it calls `update`, and the page is drawn from it anew.

export const state = {
  settings: {
    red: "human",
    blue: "solver",
    seconds: "1",
    style: "squares",
    outlook: true,
    winning: false,
    regions: false,
    values: false,
  },
  line: null, // the game, and the point of it that is shown: see line.js
  position: null, // the server's description of that point
  held: false, // whether the solver waits to be told to move
  left: null, // the line that this one has just replaced
  draft: null, // the rows of a board that is being set up
  refusal: null, // { text, lasting }: why the last try came to nothing. A lasting one outlives a reply.
  advice: {}, // about the position: its hint, its analysis, and the seconds that this was allowed
  review: null, // { line, verdicts, fresh }. It is fresh until somebody plays on.
};

export const other = (side) => (side === "red" ? "blue" : "red");
export const isHuman = (side) => state.settings[side] !== "solver";
export const isWatching = () => !isHuman("red") && !isHuman("blue");
export const isPlaying = () => Boolean(state.position) && !state.position.winner && !state.draft;
export const isOpen = () => isPlaying() && (state.held || isHuman(state.position.turn));

const listeners = [];
let due = false;

export function onUpdate(...functions) {
  listeners.push(...functions);
}

export function update(changes = {}) {
  Object.assign(state, changes);
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    for (const listener of listeners) listener();
  });
}

export function refuse(text, lasting = false) {
  update({ refusal: { text, lasting } });
}
