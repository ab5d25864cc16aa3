// The server knows the rules and does the thinking. Each request carries the whole game.

const BUSY_MS = 300;

export class Refused extends Error {}

export function pause(milliseconds, signal) {
  return new Promise((resume) => setTimeout(resume, milliseconds)).then(() => signal.throwIfAborted());
}

// `body` is an object, or a file of JSON.
export async function post(route, body, signal) {
  const response = await fetch(`/api/v1/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: body instanceof Blob ? body : JSON.stringify(body),
    signal,
  });
  if (response.status === 429) {
    await pause(BUSY_MS, signal);
    return post(route, body, signal);
  }
  const answer = await response.json();
  signal.throwIfAborted();
  if (!response.ok) throw new (response.status < 500 ? Refused : Error)(answer.error);
  return answer;
}
