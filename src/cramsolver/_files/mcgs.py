"""MCGS test files. Each command, such as `{N 3}`, asks about the sum of the games before it."""

import re
from collections.abc import Iterator

from cramsolver._errors import InvalidBoard, TooLarge, quote
from cramsolver._files.entries import Entry, Labelled, Pairs, board_from_text, is_comment, refuse
from cramsolver._files.source import LONG_LINE, MAX_LINE, Source
from cramsolver._model.board import Board
from cramsolver._notation.grid import MAX_SIDE, diagram_rows

_SECTION = "impartial domineering"
_CLOSERS = {"/*": "*/", "[": "]", "{": "}", "(": ")"}
# MCGS ends a comment only at the end of a word. A game or a bracket may follow here too.
_ENDS = {opener: re.compile(re.escape(closer)) for opener, closer in _CLOSERS.items()} | {
    "/*": re.compile(r"\*/(?=[.#|]*+(?:[\s\[{(]|/\*|$))")
}
_START = re.compile(r"/\*|[\[{(]|(?:[^\s\[{(/]|/(?!\*))++")


def read_mcgs(source: Source) -> Iterator[Entry]:
    """A board for each command. The games of a sum stand side by side, a taken column apart."""
    section = ""
    games: list[Board] = []
    width = first_line = 0
    refused = False  # then the rest of the sum is passed over
    for line, opener, text in _tokens(source):
        try:
            if opener == "bad":
                raise TooLarge(LONG_LINE) if len(text) > MAX_LINE else InvalidBoard(_unclosed(text))
            if opener == "[":
                section = " ".join(text.lower().split())
            elif opener == "{":
                if not refused and not text.strip().lower().startswith("version"):
                    board, labels = _side_by_side(games), _stated(text)
                    yield Labelled(board, source, line, labels) if labels else board
                games, width, refused = [], 0, False
            elif not refused:
                if section != _SECTION:
                    place = f"is under {quote(f'[{section}]')}" if section else "is in no section"
                    raise InvalidBoard(f"This game {place}, but Cram is [{_SECTION}].")
                first_line = first_line if games else line
                games.append(board_from_text(text))
                width += games[-1].cols + 1
                if width - 1 > MAX_SIDE:
                    raise TooLarge(f"The games of a sum have at most {MAX_SIDE:,} columns in all.")
        except (InvalidBoard, TooLarge) as error:
            if not refused:
                yield refuse(source, line, text, str(error), type(error))
            # A bad line may have held the command, so it ends the sum.
            games, width, refused = [], 0, opener != "bad"
    if len(games) == 1:
        yield games[0]
    elif games:
        cause = "These games could be one sum or several boards. Put {N} after each board."
        yield refuse(source, first_line, str(games[0]), cause)


def _stated(commands: str) -> Pairs:
    """The values in `N 3` and `B win`. In an impartial game, B and W have the same moves."""
    labels: Pairs = []
    for command in commands.lower().split(","):
        match command.split():
            case ["n", *value] if value:
                labels.append(("nimber", " ".join(value)))
            case ["b" | "w", result]:
                labels.append(("winner", {"win": "first", "loss": "second"}.get(result, result)))
    return [*labels, ("misere", False)] if labels else []


def _unclosed(text: str) -> str:
    return f"'{text[0]}' is not closed by '{_CLOSERS[text[0]]}'."


def _tokens(source: Source) -> Iterator[tuple[int, str, str]]:
    """Each token's line, its opening bracket (or "bad"), and its text. Comments are left out."""
    opener, start, inside = "", 0, ""
    for number, line in source.lines():
        if len(line) > MAX_LINE:
            yield number, "bad", line
            continue
        if not opener and is_comment(line) and "{" not in line:  # but "# {N 0}" is a game
            continue
        place = 0
        while True:
            if opener:
                closer = _ENDS[opener].search(line, place)
                if opener != "/*":
                    inside += line[place : closer.start()] if closer else f"{line[place:]} "
                    # Brackets may span lines, but these signs belong to the next game.
                    if number > start and (opener in inside or "[" in inside or len(inside) > 9999):
                        yield start, "bad", (opener + inside)[:40]
                        opener, place = "", 0
                        continue
                if closer is None:
                    break
                if opener != "/*":
                    yield start, opener, inside
                opener, place = "", closer.end()
            found = _START.search(line, place)
            if found is None:
                break
            place = found.end()
            if found[0] in _CLOSERS:
                opener, start, inside = found[0], number, ""
            else:
                yield number, "", found[0]
    if opener == "/*":
        raise source.error(start, "This comment is not closed by '*/' and a space.")
    if opener:
        yield start, "bad", (opener + inside)[:40]


def _side_by_side(games: list[Board]) -> Board:
    if len(games) == 1:
        return games[0]
    drawings = [diagram_rows(game._grid) for game in games] or [["#"]]
    rows = [
        "#".join(d[row] if row < len(d) else "#" * len(d[0]) for d in drawings)
        for row in range(max(map(len, drawings)))
    ]
    return Board.parse("|".join(rows))
