// What the page says. Whatever the solver has not proved is called a guess or unknown.

const title = (side) => side[0].toUpperCase() + side.slice(1);
const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export function heading({ rows, cols, game }) {
  return `${rows}x${cols} ${game.misere ? "Misère " : ""}Cram`;
}

export function turn({ turn, winner }, thinking) {
  if (winner) return `${title(winner)} wins!`;
  return `Turn: ${turn}${thinking ? " (thinking…)" : ""}`;
}

export function note({ dominoes, game, turn, winner }, style, guesses) {
  const last = dominoes.at(-1);
  const guess = guesses.includes(dominoes.length - 1) ? ", a guess" : "";
  const news = last
    ? `${title(last.side)} played ${last.move}${guess}.`
    : `Whoever moves last ${game.misere ? "loses" : "wins"}.`;
  const task = style === "dots" ? "Join two adjacent free dots." : "Cover two adjacent empty squares.";
  return `${news}\n${winner ? `${title(turn)} has no move left.` : task}`;
}

export function hint({ move, wins, remoteness }) {
  if (wins === null) return `Try ${move}. It is a guess: the solver could not prove who wins in time.`;
  if (wins) return `${move} wins.`;
  return `Every move loses against best play. ${move} ${remoteness ? "holds out longest" : "is one to try"}.`;
}

export function outlook({ turn }, { winner, shortest, longest, remoteness }) {
  const other = turn === "red" ? "blue" : "red";
  const verdict = winner
    ? `${title(winner === "first" ? turn : other)} wins with best play.`
    : "Who wins is not known yet.";
  let range = "not known yet";
  if (longest !== null) range = shortest === null ? `at most ${longest}` : `${shortest} to ${longest}`;
  if (longest !== null && shortest === longest) range = `exactly ${longest}`;
  const best = remoteness === null || shortest === longest ? "" : `; ${remoteness} with best play`;
  return [verdict, `Turns left: ${range}${best}.`];
}

export function winning({ legal }, { moves }) {
  const wins = moves.filter((move) => move.wins).length;
  const unproved = legal.length - moves.filter((move) => move.wins !== null).length;
  const found = wins > 0 ? `${count(wins, "winning move")}, in green.` : "";
  if (unproved > 0) return `${found} ${unproved} of ${count(legal.length, "move")} not proved.`.trim();
  return found || "No move wins.";
}

export function regions(parts) {
  return `${count(parts.length, "region")}. *n marks a nimber.`;
}

export function review(moves) {
  const thrown = moves.filter((move) => move.threw_away_win).map(({ number }) => number);
  const unknown = moves.filter((move) => move.threw_away_win === null).length;
  const rest = unknown > 0 ? ` ${count(unknown, "move")} could not be judged in time.` : "";
  const where = `move${thrown.length === 1 ? "" : "s"} ${thrown.join(", ")}`;
  if (thrown.length > 0) return `A win was thrown away at ${where}.${rest}`;
  return rest.trim() || "No win was thrown away.";
}
