"""Fuzz the board parsers with atheris. `run.sh boards` starts it.

Any input must give boards that print and parse back, or one of our own errors in one line.
"""

import io
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["cramsolver"]):
    import cramsolver as cram

NAMES = ["", "a.txt", "a.csv", "a.tsv", "a.json", "a.jsonl", "a.test"]
ENCODINGS = [None, "utf-8-sig", "utf-16", "utf-16-be", "cp1252"]
MOST_BOARDS = 200
SEEDS = [
    "5 x 7",
    "..#|_xX/...",
    "# a comment\n3x4\r\n..#|...\n\n..#\n...\n",
    "+---+\n|..#|  # a remark\n|...|\n+---+\n",
    '{"format": "cramsolver-game", "board": "1x4", "moves": ["b1-c1"]}\n{"board": ["..", ".#"]}',
    'Title\n\nname;Rows;Columns\n"a;b";3;4\n;;\n',
    'board,note\n"..#\n...",two\n5×7,one\n',
    '["3x3", [2, 4], {"rows": 1, "cols": 2}, {"board": "..|.#"}]',
    '{"board": "2x2", "status": "solved"}\n[3, 4]\n"1x\\u0035"\n',
    "{version 1.5}\n/* a comment */\n[impartial domineering]\n..#|... {N 3}\n(.. | #.) {N}\n",
]


def check_board(board):
    assert cram.Board.parse(str(board)) == board


def check_error(error):
    assert str(error).isprintable(), ascii(str(error))
    assert 0 < len(str(error)) < 1000


def fuzz(data):
    """The first byte chooses the file's name and encoding, and the rest is its content."""
    if not data:
        return
    encoding, name = divmod(data[0] % (len(NAMES) * len(ENCODINGS)), len(NAMES))
    content = data[1:]
    text = content.decode(errors="surrogateescape")
    try:
        check_board(cram.Board.parse(text))
    except (cram.InvalidBoard, cram.TooLarge) as error:
        check_error(error)

    if ENCODINGS[encoding]:
        content = text.encode(ENCODINGS[encoding], errors="replace")
    file = io.BytesIO(content)
    file.name = NAMES[name]
    boards = cram.read_boards(file)
    for _ in range(MOST_BOARDS):
        try:
            check_board(next(boards))
        except StopIteration:
            break
        except (cram.InvalidBoard, cram.TooLarge) as error:
            check_error(error)


if __name__ == "__main__":
    for number, seed in enumerate(SEEDS):
        Path(sys.argv[1], f"seed-{number}").write_bytes(b"\0" + seed.encode())
    atheris.Setup(sys.argv, fuzz)
    atheris.Fuzz()
