"""Reading takes linear time, whatever character is repeated.

A run is read in hundredths of a second, and by a quadratic pattern in ten seconds or more. The
limit between them counts this process's CPU time, so a busy machine cannot reach it.
"""

import io
import signal
from contextlib import contextmanager, suppress

import pytest

import cramsolver as cram

RUN = 50_000
CPU_SECONDS = 2
SIGNS = ' \t\n\r._#x|/1a?,;"\\[]{}()*+-`…'

# Each starts a file, and leaves its reader in another state for the run.
STARTS = {
    "text": ["", ". #", "|.", "1", "0-1 1-2", "1x1 wrap", "|.|.|\n|"],
    "csv": ["", 'id,board\n1,".', "rows,cols\n1"],
    "json": ['{"board": "', "[1"],
    "mcgs": ["[impartial domineering] .", "/* */", "{N"],
    "sparse6": [":"],
    None: ["", "[1"],
}


@contextmanager
def in_linear_time(text):
    def stop(*_):
        pytest.fail(f"This took too long: {text[:40]!r}")

    before = signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def read(text, format):
    """Read the start of a file, and count its boards and its errors."""
    boards = cram.read_boards(io.BytesIO(text.encode()), format=format)
    count = 0
    with in_linear_time(text):
        while count < 100:
            with suppress(cram.InvalidBoard, cram.TooLarge):
                if next(boards, None) is None:
                    break
            count += 1
    return count


@pytest.mark.parametrize(("format", "start"), [(f, s) for f in STARTS for s in STARTS[f]])
def test_a_run_of_any_character_in_a_file(format, start):
    for sign in SIGNS:
        assert read(f"{start}{sign * RUN}?", format) > 0


@pytest.mark.parametrize("format", STARTS)
@pytest.mark.parametrize("unit", [" #", "# ", ". ", ".|", "*/", '""', 'a","\n'])
def test_a_run_of_pairs_in_a_file(format, unit):
    header = "id,board\n" if format == "csv" else ""
    assert read(f"{header}?{unit * (RUN // len(unit))}?", format) > 0


@pytest.mark.parametrize("parse", [cram.Board.parse, cram.Move.parse])
@pytest.mark.parametrize("start", ["", ".", "1x", "a1", "a1-b1"])
def test_a_run_of_any_character_in_a_board_or_a_move(parse, start):
    for sign in SIGNS:
        text = f"{start}{sign * RUN}?"
        with in_linear_time(text), pytest.raises(cram.CramError):
            parse(text)
