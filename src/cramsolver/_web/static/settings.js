// The inputs that are named for a setting.

import { analysing } from "./advice.js";
import { keep, solving } from "./game.js";
import { isWatching, state, update } from "./state.js";

const inputs = Object.keys(state.settings).flatMap((name) => [...document.getElementsByName(name)]);

function change({ target: { name, type, checked, value } }) {
  update({ settings: { ...state.settings, [name]: type === "checkbox" ? checked : value } });
  if (name in state.sides) {
    state.sides = { ...state.sides, [name]: value };
    Object.assign(state.settings, state.sides);
    state.held = isWatching(); // two solvers wait to be told, since one passes that way to change sides
  }
  if (name === "seconds") for (const task of [solving, analysing]) task.stop();
  keep();
}

export function drawSettings() {
  for (const input of inputs) {
    const setting = state.sides[input.name] ?? state.settings[input.name];
    input.checked = input.type === "checkbox" ? setting : setting === input.value;
  }
}

export function bindSettings() {
  for (const input of inputs) input.addEventListener("change", change);
}
