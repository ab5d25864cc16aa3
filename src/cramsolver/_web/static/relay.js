// Chrome lets no page of a plain-HTTP site call loopback, but lets it open a window there. This is
// that window. Pasted players cannot be updated, so its address and its messages must stay:
//
//   player                                window
//   opens /relay.html?site=ORIGIN    ->
//                                    <-   {relay: ID}, again and again
//   a request's body, with a port    ->   POST /api/v1/gamemaster
//                                    <-   on the port: {status, answer}, or null with no server
//
// It hears and answers only `site`. Each request names `site` in a header, so the server judges it
// as it would the site's own, even after a restart with other origins.

const GREETING_MS = 250;
const site = new URLSearchParams(location.search).get("site");
const status = document.getElementById("status");

async function forward({ origin, source, data, ports: [port] }) {
  if (origin !== site || source !== opener || typeof data !== "string" || !port) return;
  try {
    const response = await fetch("/api/v1/gamemaster", {
      method: "POST",
      headers: { "Content-Type": "application/json", "Relayed-Origin": origin },
      body: data,
    });
    port.postMessage({ status: response.status, answer: await response.json() });
  } catch {
    port.postMessage(null);
  }
}

async function connect() {
  const response = await fetch(location.pathname, { headers: { "Relayed-Origin": site } });
  if (!response.ok) throw new Error((await response.json()).error);
  // A player that is reloaded has lost this window, and finds it again by the greeting.
  const greeting = { relay: crypto.randomUUID() };
  const greet = () => opener?.postMessage(greeting, site);
  addEventListener("message", forward);
  greet();
  setInterval(greet, GREETING_MS);
  status.textContent = `Relaying for the player at ${site}. Keep this window open while it plays.`;
}

if (site && opener) {
  connect().catch((error) => (status.textContent = `Not connected. ${error.message}`));
}
