// The flow of a game: each change goes to the server, and the page draws what comes back.

import { pause, post, Refused } from "./api.js";
import { BoardView } from "./board.js";
import { byId, make } from "./dom.js";
import { FIRST_GAME, load, store } from "./storage.js";
import * as words from "./words.js";

const WATCH_MS = 500; // between the moves of two solvers, so that they can be followed
const GLANCE_SECONDS = 0.1; // a first analysis, shown while a longer one runs
const REVIEW_SECONDS = 3;

const kept = load();
const { settings } = kept;
const board = new BoardView(byId("board"), (move) => attempt(() => play(move)));

let position = null; // the server's description of kept.game
let advice = {}; // about that position: its analysis, hint and review, and a note that one is due
let changing = false; // whether a new position is on its way
let work = new AbortController(); // ends every request about the position

const isHuman = (side) => settings[side] !== "solver";
const isOpen = () => !position.winner && isHuman(position.turn);
const lastHumanMove = () => position.dominoes.findLastIndex(({ side }) => isHuman(side));
const wantsAnalysis = () => settings.outlook || settings.winning || settings.regions;

function ask(route, seconds = Number(settings.seconds)) {
  return post(route, { ...kept.game, seconds }, work.signal);
}

function dropWork() {
  work.abort();
  work = new AbortController();
}

// Show a game, if the server accepts it. Otherwise the old one stays.
async function show(game, guesses) {
  dropWork();
  const { signal } = work;
  changing = true;
  try {
    position = await post("game", game, signal);
  } catch (error) {
    if (error instanceof Refused && position) proceed();
    throw error;
  } finally {
    if (!signal.aborted) changing = false;
  }
  kept.game = position.game;
  kept.guesses = guesses.filter((index) => index < position.dominoes.length);
  advice = {};
  store(kept);
  draw();
  proceed();
}

async function play(move, isGuess = false) {
  if (changing) return;
  const { moves } = kept.game;
  await show({ ...kept.game, moves: [...moves, move] }, kept.guesses.concat(isGuess ? moves.length : []));
}

function rewind(length) {
  return show({ ...kept.game, moves: kept.game.moves.slice(0, length) }, kept.guesses);
}

// Set the server to whatever the position calls for: the solver's move, or the coach's analysis.
function proceed() {
  if (position.winner) return;
  const watching = !isHuman("red") && !isHuman("blue");
  if (!isOpen()) report(moveForSolver(watching ? WATCH_MS : 0));
  if ((isOpen() || watching) && wantsAnalysis()) report(analyse());
}

async function moveForSolver(leastMilliseconds) {
  const [best] = await Promise.all([ask("best-move"), leastMilliseconds && pause(leastMilliseconds, work.signal)]);
  await play(best.move, best.wins === null);
}

async function analyse() {
  for (const seconds of new Set([GLANCE_SECONDS, Number(settings.seconds)])) {
    if (advice.analysis && advice.analysis.status !== "timeout") return;
    advice.analysis = await ask("analysis", seconds);
    draw();
  }
}

async function consult(kind, route, seconds) {
  const asked = advice;
  asked.note = "Thinking…";
  draw();
  try {
    asked[kind] = await ask(route, seconds);
    asked.note = kind === "hint" ? words.hint(asked.hint) : words.review(asked.review.moves);
  } catch (error) {
    asked.note = null;
    throw error;
  } finally {
    draw();
  }
}

function report(promise) {
  promise.catch((error) => {
    if (error.name === "AbortError") return;
    const refused = error instanceof Refused;
    byId("error").firstChild.textContent = refused
      ? error.message
      : "The server does not answer. Your game is kept: run cramsolver serve again.";
    byId("retry").hidden = refused;
    byId("error").hidden = false;
  });
}

function attempt(action) {
  byId("error").hidden = true;
  report(action());
}

// Take up the stored game. One that the server refuses gives way to a new one.
async function resume() {
  try {
    await show(kept.game, kept.guesses);
  } catch (error) {
    if (error instanceof Refused) await show(FIRST_GAME, []);
    throw error;
  }
}

function draw() {
  const { analysis, hint, review } = advice;
  const nimbers = new Map(analysis?.regions.map(({ cells, nimber }) => [cells[0], nimber]));
  const regions = position.regions
    .filter((cells) => settings.regions && cells.length > 1)
    .map((cells) => ({ cells, nimber: nimbers.get(cells[0]) }));
  const winning = settings.winning && analysis ? analysis.moves.filter(({ wins }) => wins) : [];
  board.draw(position, {
    style: settings.style,
    open: isOpen(),
    guesses: kept.guesses,
    winning: winning.map(({ move }) => move),
    hint,
    regions,
  });

  const thinking = !position.winner && !isOpen();
  document.title = byId("title").textContent = words.heading(position);
  byId("turn").textContent = words.turn(position, thinking);
  byId("turn").className = `${position.winner ?? position.turn} ${thinking ? "thinking" : ""}`;
  byId("note").textContent = advice.note ?? words.note(position, settings.style, kept.guesses);
  byId("undo").disabled = lastHumanMove() < 0;
  byId("hint").disabled = !isOpen();
  byId("hint").hidden = Boolean(position.winner);
  byId("again").hidden = !position.winner;
  byId("review").disabled = position.dominoes.length === 0;
  byId("moves").replaceChildren(...position.dominoes.map((domino, index) => listed(domino, index, review)));
  drawCoach(analysis, regions);
}

function drawCoach(analysis, regions) {
  const lines = [];
  if (position.winner) lines.push("The game is over. Review shows where it was decided.");
  else if (!wantsAnalysis()) lines.push("The coach is silent. Choose what to see.");
  else if (!analysis) lines.push("Thinking…");
  else {
    if (settings.outlook) lines.push(...words.outlook(position, analysis));
    if (settings.winning) lines.push(words.winning(position, analysis));
    if (settings.regions) lines.push(words.regions(regions));
  }
  byId("coach").replaceChildren(...lines.map((line) => make("li", "", line)));
}

function listed({ move, side }, index, review) {
  const item = make("li", "", `${index + 1}. `, make("b", side, move));
  if (kept.guesses.includes(index)) item.append(make("small", "", " guess"));
  if (review?.moves[index].threw_away_win) {
    const button = make("button", "", "Go back to here");
    button.addEventListener("click", () => attempt(() => rewind(index)));
    const better = review.moves[index].better.flatMap((name) => [", ", make("span", "move", name)]).slice(1);
    item.append(" threw away the win. ", ...better, better.length > 0 ? " would have kept it. " : "", button);
    item.className = "mistake";
  }
  return item;
}

function bindSettings() {
  for (const name of Object.keys(settings)) {
    for (const input of document.getElementsByName(name)) {
      const isSwitch = input.type === "checkbox";
      input.checked = isSwitch ? settings[name] : settings[name] === input.value;
      input.addEventListener("change", () => {
        settings[name] = isSwitch ? input.checked : input.value;
        store(kept);
        if (!position || changing) return;
        draw();
        // A change of view must not make the solver start its move again.
        if (name === "style" || (isSwitch && !isOpen())) return;
        dropWork();
        proceed();
      });
    }
  }
}

function bindButtons() {
  const form = byId("new");
  const actions = {
    undo: () => rewind(lastHumanMove()),
    hint: () => consult("hint", "best-move"),
    review: () => consult("review", "review", Math.max(REVIEW_SECONDS, settings.seconds)),
    again: () => rewind(0),
    retry: resume,
    open: async () => byId("file").click(),
    save: async () => {
      const link = Object.assign(make("a", ""), { download: "cram-game.json" });
      link.href = `data:application/json,${encodeURIComponent(JSON.stringify(kept.game, null, 2))}`;
      link.click();
    },
  };
  for (const [id, action] of Object.entries(actions)) {
    byId(id).addEventListener("click", () => attempt(action));
  }
  const begin = (game) => {
    const inProgress = position && !position.winner && lastHumanMove() >= 0;
    if (inProgress && !confirm("Leave the game in progress? It is lost unless you have saved it.")) return;
    attempt(() => show(game, []).then(fillForm).then(() => scrollTo(0, 0)));
  };
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const size = `${form.rows.valueAsNumber}x${form.cols.valueAsNumber}`;
    begin({ board: size, misere: form.rule.value === "misere" });
  });
  byId("file").addEventListener("change", ({ target }) => {
    if (target.files.length > 0) begin(target.files[0]);
    target.value = "";
  });
  addEventListener("keydown", ({ key, ctrlKey, metaKey, altKey }) => {
    const id = { u: "undo", h: "hint" }[key.toLowerCase()];
    if (id && !ctrlKey && !metaKey && !altKey) byId(id).click();
  });
}

function fillForm() {
  const form = byId("new");
  form.rows.value = position.rows;
  form.cols.value = position.cols;
  form.rule.value = position.game.misere ? "misere" : "normal";
}

bindSettings();
bindButtons();
attempt(() => resume().then(fillForm));
