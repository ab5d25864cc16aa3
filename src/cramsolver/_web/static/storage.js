// What the browser keeps. Each value has a version, and no key is a name that a Gamemaster player
// could have, since a player takes whatever is stored under its name for a message.
//
//   cramsolver/page      { line, held, sides, settings, address }: in sessionStorage for this tab, and
//                        in localStorage for the next new one
//   cramsolver/game/...  { line }: a key a game, so that no tab writes over another's

import { contains, isBlank, lineOf, shared } from "./line.js";

const VERSION = 3;
const PAGE = "cramsolver/page";
const GAME = "cramsolver/game/";
const PAGE_1 = "cramsolver";
const MOST_GAMES = 200;

const unstored = new Map(); // the games that storage would not take, for as long as the tab lives

// Storage may be forbidden, full or damaged. The game goes on without it.
function tolerate(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

// Version 2 kept no sides or winner, and had a game's time beside its line.
function read(area, key) {
  return tolerate(() => {
    const { version, line: fields, time, ...rest } = JSON.parse(window[area].getItem(key));
    const line = lineOf({ time, ...fields });
    const isSound = line.board.trim() && [line.moves, line.guesses].every(Array.isArray) && Number.isFinite(line.time);
    return isSound && [2, VERSION].includes(version) ? { ...rest, line, key } : null;
  });
}

function write(area, key, value) {
  return tolerate(() => {
    window[area].setItem(key, JSON.stringify({ version: VERSION, ...value }));
    return true;
  });
}

// Version 1 had one game for all tabs, and numbered the guesses.
function migrate() {
  return tolerate(() => {
    const { version, game, guesses, settings } = JSON.parse(localStorage.getItem(PAGE_1));
    if (version !== 1) return null;
    const page = { line: lineOf({ ...game, guesses: guesses.map((index) => game.moves[index]) }), settings };
    shelve(page.line);
    if (write("localStorage", PAGE, page)) localStorage.removeItem(PAGE_1);
    return page;
  });
}

export function loadPage() {
  for (const { key, line } of storedGames()) {
    if (key !== keyOf(line) && write("localStorage", keyOf(line), { line })) forget(key); // a key of version 2
  }
  const own = read("sessionStorage", PAGE);
  const page = migrate() ?? own ?? read("localStorage", PAGE);
  return { ...page, address: own?.address };
}

export function storePage({ line, held, sides, settings }) {
  for (const area of ["sessionStorage", "localStorage"]) {
    write(area, PAGE, { line, held, sides, settings, address: location.hash });
  }
}

function keyOf({ board, misere, moves, sides }) {
  return `${GAME}#${[board, misere ? "misere" : "normal", sides?.red, sides?.blue, moves].join(";")}`;
}

function forget(key) {
  unstored.delete(key);
  tolerate(() => localStorage.removeItem(key));
}

function shelve(line) {
  if (isBlank(line)) return;
  const key = keyOf(line);
  if (!write("localStorage", key, { line })) unstored.set(key, { line, key });
}

// Keep a line, and the one before it unless it only grew.
export function storeGame(line, before) {
  if (before && contains(line, before)) forget(keyOf(before));
  else if (before) shelve(before);
  shelve(line);
  for (const { key } of storedGames().slice(MOST_GAMES)) forget(key);
}

// The newest first.
export function storedGames() {
  const keys = tolerate(() => Object.keys(localStorage)) ?? [];
  const games = keys.filter((key) => key.startsWith(GAME)).map((key) => read("localStorage", key));
  return [...games, ...unstored.values()].filter(Boolean).sort((one, another) => another.line.time - one.line.time);
}

// A link or a file names no sides, but the browser may have kept the same game.
export function recalled(line) {
  const isSame = (kept) => kept.moves.length === line.moves.length && shared(kept, line) === line.moves.length;
  const { sides, time } = storedGames().find((game) => isSame(game.line))?.line ?? line;
  return { ...line, sides, time };
}
