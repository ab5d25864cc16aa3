// A line is a game, and a point in it: { board, misere, moves, guesses, at }. The first `at` moves
// are on the board, and the rest can be redone. `guesses` are the moves that the solver made without
// a proof. No line is changed in place.

export function lineOf({ board, misere = false, moves = [], guesses = [], at = moves.length }) {
  return { board, misere, moves, guesses, at };
}

// As the server takes them: the whole game, and the game as far as it is shown.
export const whole = ({ board, misere, moves }) => ({ board, misere, moves });
export const shown = ({ board, misere, moves, at }) => ({ board, misere, moves: moves.slice(0, at) });

export const sideOf = (index) => (index % 2 ? "blue" : "red");
export const hasHoles = ({ board }) => board.includes("#");
export const isBlank = (line) => line.moves.length === 0 && !hasHoles(line);

// The number of moves that two lines begin with alike, or -1 if their boards or rules differ.
export function shared(one, another) {
  if (one.board !== another.board || one.misere !== another.misere) return -1;
  const parting = one.moves.findIndex((move, index) => move !== another.moves[index]);
  return parting < 0 ? one.moves.length : parting;
}

export const contains = (line, part) => shared(line, part) === part.moves.length;

// The move that comes next anyway keeps the rest of the line. Any other takes its place.
export function withMove(line, move, isGuess) {
  if (line.moves[line.at] === move) return { ...line, at: line.at + 1 };
  const earlier = line.moves.slice(0, line.at);
  const guesses = line.guesses.filter((guess) => earlier.includes(guess)).concat(isGuess ? move : []);
  return { ...line, moves: [...earlier, move], guesses, at: line.at + 1 };
}
