// What the browser keeps. Each value has a version, and no key is a name that a Gamemaster player
// could have, since a player takes whatever is stored under its name for a message.
//
//   cramsolver/page      { line, held, settings, address }: in sessionStorage for this tab, and in
//                        localStorage for the next new one
//   cramsolver/game/...  { line, time }: a key a game, so that no tab writes over another's

import { addressOf } from "./address.js";
import { contains, isBlank, lineOf, whole } from "./line.js";

const VERSION = 2;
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

function read(area, key) {
  return tolerate(() => {
    const { version, line, ...rest } = JSON.parse(window[area].getItem(key));
    const isSound = version === VERSION && line.board.trim() && [line.moves, line.guesses].every(Array.isArray);
    return isSound ? { ...rest, line: lineOf(line) } : null;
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
  const own = read("sessionStorage", PAGE);
  const page = migrate() ?? own ?? read("localStorage", PAGE);
  return { ...page, address: own?.address };
}

export function storePage({ line, held, settings }) {
  for (const area of ["sessionStorage", "localStorage"]) {
    write(area, PAGE, { line, held, settings, address: location.hash });
  }
}

const keyOf = (line) => GAME + addressOf(lineOf(whole(line)));

function forget(key) {
  unstored.delete(key);
  tolerate(() => localStorage.removeItem(key));
}

function shelve(line) {
  if (isBlank(line)) return;
  const game = { line, time: Date.now() };
  if (!write("localStorage", keyOf(line), game)) unstored.set(keyOf(line), game);
}

// Keep a line, and the one before it unless it only grew.
export function storeGame(line, before) {
  if (before && contains(line, before)) forget(keyOf(before));
  else if (before) shelve(before);
  shelve(line);
  for (const game of storedGames().slice(MOST_GAMES)) forget(keyOf(game.line));
}

// The newest first.
export function storedGames() {
  const keys = tolerate(() => Object.keys(localStorage)) ?? [];
  const games = keys.filter((key) => key.startsWith(GAME)).map((key) => read("localStorage", key));
  return [...games, ...unstored.values()].filter(Boolean).sort((one, another) => another.time - one.time);
}
