// The game and the settings, kept across a reload.

const KEY = "cramsolver";
const VERSION = 1;

export const FIRST_GAME = { board: "4x4", misere: false, moves: [] };
const SETTINGS = {
  red: "human",
  blue: "solver",
  seconds: "1",
  style: "squares",
  outlook: true,
  winning: false,
  regions: false,
};

// `guesses` has the indexes of the moves that the solver made without a proof.
export function load() {
  try {
    const { version, game, guesses, settings } = JSON.parse(localStorage.getItem(KEY));
    if (version === VERSION) return { game, guesses: [...guesses], settings: { ...SETTINGS, ...settings } };
  } catch {
    // Nothing is stored, or nothing readable.
  }
  return { game: FIRST_GAME, guesses: [], settings: { ...SETTINGS } };
}

export function store(kept) {
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: VERSION, ...kept }));
  } catch {
    // The browser forbids storage. The game goes on without it.
  }
}
