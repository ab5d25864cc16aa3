// All that the page shows. Whoever changes it calls `update`, and the page is drawn from it anew.

export const state = {
  settings: {
    red: "human", // in a new game
    blue: "solver",
    seconds: "1",
    style: "squares",
    outlook: true,
    winning: false,
    regions: false,
    values: false,
  },
  sides: null, // { red, blue }: who plays each from here on
  line: null, // the game, and the point of it that is shown: see line.js
  position: null, // the server's description of that point
  held: false, // whether the solver waits to be told to move
  left: null, // the line that this one has just replaced
  draft: null, // the rows of a board that is being set up
  refusal: null, // { text, holds, cell }: why the last try came to nothing. See `refuse`.
  hint: null, // the server's answer, if a hint was asked for here
  review: null, // { line, fresh }. It is fresh until somebody plays on.
};

export const other = (side) => (side === "red" ? "blue" : "red");
export const sidesOf = ({ red, blue }) => ({ red, blue });
export const isHuman = (side) => state.sides[side] !== "solver";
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
    if (state.refusal?.holds?.() === false) state.refusal = null;
    for (const listener of listeners) listener();
  });
}

// A refusal lasts until the next try, or until `holds()` is false. `cell` began a try that is not over.
export function refuse(text, { holds, cell } = {}) {
  update({ refusal: { text, holds, cell } });
}
