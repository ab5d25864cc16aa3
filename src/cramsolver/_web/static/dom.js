// Elements are built from text nodes only, so nothing that a file or a link holds can become markup.

export const byId = (id) => document.getElementById(id);

export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

export function button(onClick, ...children) {
  const element = make("button", "", ...children);
  element.addEventListener("click", onClick);
  return element;
}

export function onClicks(actions) {
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", () => action());
}

export const isTyping = ({ target }) => target.matches?.("textarea, input[type=number]");

// The parts of a text, so that no line breaks at the hyphen of a move or of a command.
export function prose(text) {
  const parts = text.split(/(\b[a-z]{1,2}\d{1,2}-[a-z]{1,2}\d{1,2}\b|--port \d+)/);
  return parts.map((part, index) => (index % 2 ? make("span", "whole", part) : part));
}

// A screen reader reads out each text that is set, even if it is the same again.
export function say(id, text) {
  if (byId(id).textContent !== text) byId(id).replaceChildren(...prose(text));
}

// Makes a function that calls `work` only with new arguments, and else gives its last result. What
// it drew keeps its focus and its scrolling meanwhile.
export function whenChanged(work) {
  let [last, result] = [null];
  return (...values) => {
    if (!last || values.some((value, index) => value !== last[index])) result = work(...values);
    last = values;
    return result;
  };
}
