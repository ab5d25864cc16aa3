// The server knows the rules and does the thinking. Each request carries the whole game.

const BUSY_MS = 300;
const LATE_SECONDS = 4; // beyond the thinking time

export class Refused extends Error {}
export class Unreachable extends Error {}

export function pause(milliseconds, signal) {
  return new Promise((resume) => setTimeout(resume, milliseconds)).then(() => signal.throwIfAborted());
}

// `body` is an object, or a file of JSON. A late answer is still awaited.
export async function post(route, body, signal, onLate) {
  const timer = setTimeout(onLate, 1000 * ((body.seconds ?? 0) + LATE_SECONDS));
  let response, answer;
  try {
    response = await fetch(`/api/v1/${route}`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: body instanceof Blob ? body : JSON.stringify(body),
      signal,
    });
    answer = await response.json();
  } catch {
    throw new Unreachable();
  } finally {
    clearTimeout(timer);
  }
  signal.throwIfAborted();
  if (response.ok) return answer;
  if (response.status !== 429) throw new (response.status < 500 ? Refused : Unreachable)(answer.error);
  await pause(BUSY_MS, signal);
  return post(route, body, signal, onLate);
}
