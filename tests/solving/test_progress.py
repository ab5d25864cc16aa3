"""What a search that has not ended says of itself, all of which must be true."""

import json
import pickle
import re
import signal
import time

import numpy as np
import pytest
from positions import ENDLESS, scattered

import cramsolver as cram
from cramsolver._cli import signals
from cramsolver._model.record import Task
from cramsolver._solving import progress_line, reporter
from cramsolver._source import look_at

# 8x9 is won by the half-turn strategy, and its nimber is far out of reach.
WON = "8x9"


@pytest.fixture
def at_every_report(monkeypatch):
    monkeypatch.setattr(reporter, "_LOOK_SHARE", 1e9)


@pytest.mark.parametrize("seed", range(12))
def test_every_outlook_on_the_way_is_true(seed, misere):
    board = cram.Board.parse("|".join(scattered(seed, 5, 6 + seed % 3, 27)))
    truth = cram.Solver(threads=1)
    nimber = truth.nimber(board, misere=misere)
    left = [truth.nimber(board.play(move), misere=misere) for move in board.moves()]
    solver, task = cram.Solver(threads=1, memory="16MB"), Task(("nimber",), misere, "nimber", True)
    is_solved = False
    while not is_solved:
        try:  # With no time, a call expands some sixty nodes.
            is_solved = solver.nimber(board, misere=misere, timeout=0) == nimber
        except cram.TimedOut as error:
            assert nimber not in error.ruled_out
        outlook = look_at(solver._engine, board, task)
        assert nimber not in outlook.record.ruled_out
        assert outlook.record.nimber in (None, nimber)
        assert outlook.moves == len(left)
        assert outlook.moves_settled <= sum(value != outlook.seeking for value in left)
    assert (outlook.record.nimber, outlook.record.ruled_out) == (nimber, tuple(range(nimber)))
    assert outlook.seeking is None


@pytest.mark.usefixtures("at_every_report")
def test_the_reports_of_a_long_search():
    def note(report):
        reports.append(report)
        if report.moves_settled and report.table_full > reports[0].table_full:
            raise cram.Cancelled

    reports = []
    with pytest.raises(cram.Cancelled):  # long before the millions of nodes that show it to be 5
        cram.solve("6x7", nimber=True, threads=1, memory="16MB", progress=note)
    assert {report.winner for report in reports} == {"first"}
    assert all(5 not in report.ruled_out for report in reports)
    last = reports[-1]
    assert last.ruled_out[: last.seeking] == tuple(range(last.seeking))
    assert (last.seeking > 0, last.moves) == (True, 71)
    assert last.moves_settled <= 71
    assert 0 < last.table_full <= 1
    assert last.boards_done is None


def test_a_time_limit_tells_what_is_ruled_out():
    # Beside a strip of nimber 2, a part that is not 0 leaves the board anything but 2.
    board = cram.Board.parse(WON) + cram.Board(1, 4)
    with pytest.raises(cram.TimedOut, match=r"The nimber is not 2\.$") as caught:
        cram.nimber(board, timeout=0)
    assert pickle.loads(pickle.dumps(caught.value)).ruled_out == (2,)
    [unfinished] = cram.solve_many([WON], nimber=True, timeout=0)
    assert (unfinished.winner, unfinished.ruled_out) == ("first", (0,))
    assert cram.analyze(WON, timeout=0).ruled_out == (0,)
    with pytest.raises(cram.TimedOut) as caught:
        cram.solve(WON, nimber=True, timeout=0)
    assert caught.value.ruled_out == (0,)


@pytest.mark.parametrize(
    ("call", "done", "total"),
    [
        (lambda **options: list(cram.solve_many(["2x2", "2x3", ENDLESS], **options)), 2, 3),
        (lambda **options: list(cram.solve_many(iter(["2x2", ENDLESS]), **options)), 1, None),
        (lambda **options: cram.table([2, 13], [2, 13], **options), 3, 4),
        (lambda **options: cram.nimbers(["2x2", ENDLESS, "2x3"], **options), 1, 3),
        (
            lambda **options: cram.nimbers(
                free=np.arange(7)[:, None, None] > np.full((13, 13), 4), **options
            ),
            5,
            7,
        ),
    ],
    ids=["list", "iterator", "table", "few", "stack"],
)
def test_a_batch_counts_its_boards(call, done, total):
    def stop(progress):
        if progress.nodes > 0 and progress.board == cram.Board.parse(ENDLESS):
            raise cram.Cancelled(progress)

    with pytest.raises(cram.Cancelled) as caught:
        call(threads=1, timeout=600, progress=stop)
    [progress] = caught.value.args
    assert (progress.boards_done, progress.boards_total) == (done, total)


def test_a_log_gets_a_line_so_often(cli, monkeypatch):
    def log_a_second_later(line, report):
        if report and report.nodes > 1000:
            seconds.append(len(seconds))
        log(line, report)
        if seconds[-1] == 8:
            raise KeyboardInterrupt

    log, seconds = progress_line.ProgressLine.__call__, [0]
    monkeypatch.setattr(progress_line, "monotonic", lambda: seconds[-1])
    monkeypatch.setattr(progress_line.ProgressLine, "__call__", log_a_second_later)
    run = cli("solve", "2x2", WON, "--nimber", "--progress", "3")
    lines = [line for line in run.stderr.splitlines() if WON in line]
    assert len(lines) == 2
    pattern = (
        r"\d\d:\d\d:\d\d 8x9: the first player wins; seeking 1, \d+ of 127 moves settled; "
        r"[\d.]+[kM]? nodes, [\d.]+[kM]?/s; table \d+% full; 1 of 2 boards done"
    )
    assert re.fullmatch(pattern, lines[-1])
    assert cli("solve", "2x2", "--progress", "-1").exit_code == 2


SIGNALS = {"SIGINT": 130, "SIGTERM": 143, "SIGHUP": 143, "SIGUSR1": 143, "SIGXCPU": 143}


@pytest.fixture(params=SIGNALS)
def interrupted(request, cli, monkeypatch):
    """Run a command, and send it the signal once it is searching a hard board."""
    sent, status, raised = getattr(signal, request.param), SIGNALS[request.param], []
    command = []

    def signal_once(_, progress):
        is_hard = progress.board is not None and progress.board.rows * progress.board.cols > 40
        # A glance at a size polls if the machine is busy, so a table gets it as a later try begins.
        is_glance = "table" in command and progress.table_full is not None
        if is_hard and progress.nodes > 0 and not is_glance and not raised:
            raised.append(sent)
            signal.raise_signal(sent)

    def run(*arguments):
        command[:] = arguments
        before = signal.signal(sent, signal.SIG_DFL)  # The tests may have been told to ignore it.
        try:
            result = cli(*arguments, "--progress", "1h")
        finally:
            signal.signal(sent, before)
        assert result.exit_code == status
        return result

    monkeypatch.setattr(progress_line.ProgressLine, "__call__", signal_once)
    monkeypatch.setattr(reporter, "_REPORT_SECONDS", 0)
    return run


def test_an_interrupted_solve_prints_what_is_proved(interrupted):
    first, second = interrupted("solve", "2x2", WON, "3x3", "--nimber").stdout.splitlines()
    assert first.startswith("2x2: the second player wins")
    assert second == (
        "8x9: the first player (to move) wins, by playing e4-e5. The rest is unknown. "
        "The search of 8x9 was interrupted."
    )


def test_an_interrupted_analysis_prints_what_is_proved(interrupted):
    row = json.loads(interrupted("analyze", WON, "--format", "json").stdout)
    assert (row["status"], row["winner"], row["move"]) == ("timeout", "first", "e4-e5")


def test_an_interrupted_proof_says_what_is_ruled_out(interrupted, tmp_path):
    run = interrupted("prove", "6x9 + 1x4", "--nimber", "-o", str(tmp_path / "proof"))
    assert "was interrupted. The nimber is not 2." in run.stderr
    assert not list(tmp_path.iterdir())


def test_an_interrupted_table_fills_in_what_takes_no_search(interrupted, tmp_path):
    path = str(tmp_path / "run.sqlite")
    cram.solve("9x5", checkpoint=path)
    options = "--rows", "13,9,10", "--cols", "13,5,10", "--nimber", "--checkpoint", path
    grid = [line.split()[1:] for line in interrupted("table", *options).stdout.splitlines()[1:4]]
    # The checkpoint has the winner of 9x5, whose nimber is far more than a glance finds. The
    # half-turn strategy has those with a side of 10.
    assert grid == [["?", "?", ">0"], ["?", ">0", ">0"], [">0", ">0", "0"]]


def test_an_interrupted_table_fills_in_transposed_sizes(interrupted):
    run = interrupted("table", "--rows", "3,5", "--cols", "5,19,3", "--nimber", "--format", "csv")
    rows = {row[0]: row for row in (line.split(",") for line in run.stdout.splitlines())}
    assert rows["5x3"][4:8] == rows["3x5"][4:8] == ["solved", "", "first", "1"]


def test_a_script_can_have_the_commands_line_and_its_times(capsys, monkeypatch):
    monkeypatch.setattr(progress_line, "_QUIET_SECONDS", 0)
    with pytest.raises(cram.TimedOut, match=r"after 0\.6 s"):
        cram.solve(ENDLESS, timeout="0.01m", progress=True, memory="64MB")
    assert re.search(r"^\d\d:\d\d:\d\d 13x13: ", capsys.readouterr().err)
    for bad in {"timeout": "soon"}, {"timeout": "-1"}, {"progress": 3}, {"progress": "often"}:
        with pytest.raises(cram.InvalidOption, match=next(iter(bad))):
            cram.solve("2x2", **bad)


def test_an_interrupted_table_takes_its_time_to_plot(interrupted, monkeypatch, tmp_path):
    def plot_slowly(table, path):
        time.sleep(0.1)
        plotted.append(len(table))

    plotted = []
    monkeypatch.setattr(cram.Table, "plot", plot_slowly)
    monkeypatch.setattr(signals, "_GRACE_SECONDS", 0.01)
    interrupted("table", "--rows", "13", "--cols", "2,13", "--plot", str(tmp_path / "table.png"))
    assert plotted == [2]
