"""MCGS test files. Each command, such as `{N 3}`, asks about the sum of the games before it."""

import re
from collections.abc import Iterator

from cramsolver._errors import InvalidBoard, TooLarge, quote
from cramsolver._files.entries import Entry, Labelled, Pairs, board_from_text, is_comment, refuse
from cramsolver._files.source import LONG_LINE, MAX_LINE, Source
from cramsolver._model.board import Board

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
    total: Board | None = None  # of the games since the last command
    games: list[int] = []  # their lines
    refused = False  # then the rest of the sum is passed over
    for token in _tokens(source):
        if token is None:
            yield None
            continue
        line, opener, text = token
        try:
            if opener == "bad":
                if len(text) > MAX_LINE:
                    raise TooLarge(LONG_LINE)
                raise InvalidBoard(f"'{text[0]}' is not closed by '{_CLOSERS[text[0]]}'.")
            if opener == "[":
                section = " ".join(text.lower().split())
            elif opener == "{":
                if not refused and not text.strip().lower().startswith("version"):
                    board, labels = total or Board.parse("#"), _stated(text)
                    yield Labelled(board, source, line, labels) if labels else board
                total, games, refused = None, [], False
            elif not refused:
                if section != _SECTION:
                    place = f"is under {quote(f'[{section}]')}" if section else "is in no section"
                    raise InvalidBoard(f"This game {place}, but Cram is [{_SECTION}].")
                total = total + board_from_text(text) if total else board_from_text(text)
                games.append(line)
        except (InvalidBoard, TooLarge) as error:
            if not refused:
                yield refuse(source, line, text, str(error), type(error))
            # A bad line may have held the command, so it ends the sum.
            total, games, refused = None, [], opener != "bad"
    if len(games) > 1:
        cause = "These games could be one sum or several boards. Put {N} after each board."
        yield refuse(source, games[0], str(total), cause)
    elif total:
        yield total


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


def _tokens(source: Source) -> Iterator[tuple[int, str, str] | None]:
    """Each token's line, its opening bracket (or "bad"), and its text. Comments are left out."""
    opener, start, inside = "", 0, ""
    for numbered in source.lines():
        if numbered is None:
            yield None
            continue
        number, line = numbered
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
