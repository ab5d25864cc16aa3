"""Time limits, Ctrl-C, cancellation and progress. How soon a search stops is a benchmark."""

import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from positions import ENDLESS

import cramsolver as cram

SEARCHES = {
    "nimber": lambda solver, **options: solver.nimber(ENDLESS, **options),
    "misere": lambda solver, **options: solver.solve(ENDLESS, misere=True, **options),
    "alphabeta": lambda solver, **options: solver.solve(ENDLESS, engine="alphabeta", **options),
    "winning moves": lambda solver, **options: solver.winning_moves(ENDLESS, **options),
    "remoteness": lambda solver, **options: solver.remoteness(ENDLESS, **options),
}


@pytest.fixture(params=SEARCHES)
def search(request):
    return SEARCHES[request.param]


@pytest.fixture(params=[1, 3])
def solver(request):
    """A solver that must still give right answers when the test is done with it."""
    solver = cram.Solver(threads=request.param, memory="64MB")
    yield solver
    answers = solver.nimber("5x6"), solver.nimber("5x5", misere=True), solver.remoteness("4x5")
    assert answers == (2, 2, 9)


def test_a_time_limit_stops_a_search(solver, search):
    with pytest.raises(cram.TimedOut, match=r"13x13 ran out of time after 0\.02 s") as caught:
        search(solver, timeout=0.02)
    assert isinstance(caught.value, TimeoutError)


def test_ctrl_c_stops_a_search(solver, search):
    timer = threading.Timer(0.05, signal.pthread_kill, (threading.get_ident(), signal.SIGINT))
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            search(solver, timeout=60)
    finally:
        timer.join()
        signal.signal(signal.SIGINT, previous)


def test_ctrl_c_at_any_point_of_a_short_call_leaves_the_solver_unlocked(solver):
    previous = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    try:
        for _ in range(60):
            with pytest.raises(KeyboardInterrupt):
                signal.setitimer(signal.ITIMER_VIRTUAL, 0.001)
                while True:
                    solver.nimber("2x2")
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)
    answers = []
    other = threading.Thread(target=lambda: answers.append(solver.nimber("2x3")), daemon=True)
    other.start()
    other.join(60)
    assert answers == [1]


def test_another_thread_can_cancel(solver):
    running = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        call = pool.submit(solver.nimber, ENDLESS, timeout=60, progress=lambda _: running.set())
        assert running.wait(60)
        solver.cancel()
        with pytest.raises(cram.Cancelled):
            call.result()


@pytest.mark.parametrize(
    "call",
    [
        lambda solver, **options: solver.table(13, [13, 15], timeout=60, **options),
        lambda solver, **options: solver.analyze(ENDLESS, timeout=60, **options),
        lambda solver, **options: solver.best_move(ENDLESS, seconds=60, **options),
    ],
)
def test_cancelling_ends_calls_that_outlive_a_time_limit(solver, call):
    with pytest.raises(cram.Cancelled):
        call(solver, progress=lambda _: solver.cancel())


def test_what_a_callback_raises_reaches_the_caller(solver, search):
    with pytest.raises(ZeroDivisionError):
        search(solver, timeout=60, progress=lambda _: 1 / 0)


def test_a_callback_that_calls_its_own_solver_fails_and_does_not_hang(solver):
    with pytest.raises(cram.CramError, match="one call at a time"):
        solver.nimber(ENDLESS, timeout=60, progress=lambda _: solver.nimber("2x2"))


def reports_until(enough, ask):
    reports = []

    def note(progress):
        reports.append(progress)
        if enough(reports):
            raise cram.Cancelled

    with pytest.raises(cram.Cancelled):
        ask(ENDLESS, timeout=60, progress=note)
    return reports


def test_progress_counts_nodes_and_seconds():
    first, *_, last = reports_until(lambda reports: len(reports) == 4, cram.nimber)
    assert (last.board, last.depth) == (cram.Board.parse(ENDLESS), None)
    assert first.nodes < last.nodes
    assert 0 < first.seconds < last.seconds


def test_progress_shows_the_depth_reached():
    reports = reports_until(lambda reports: (reports[-1].depth or 0) >= 2, cram.remoteness)
    depths = [report.depth or 0 for report in reports]
    assert depths == sorted(depths)


def test_python_runs_while_a_search_does():
    # If the search held the GIL, this thread would get at most one turn for each report.
    solver, started, turns = cram.Solver(threads=1), threading.Event(), []
    with ThreadPoolExecutor(1) as pool:
        call = pool.submit(
            solver.nimber, ENDLESS, timeout=60, progress=lambda _: (started.set(), turns.append(0))
        )
        assert started.wait(60)
        for _ in range(100):
            threading.Event().wait(0.0001)  # each wait gives up the GIL, and must win it back
        reports = len(turns)
        solver.cancel()
        assert isinstance(call.exception(), cram.Cancelled)
    assert reports < 50


def test_threads_that_share_a_solver_take_turns():
    solver, boards = cram.Solver(threads=2), ["4x5", "5x6", "3x8", "4x7", "3x6"] * 3
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(solver.nimber, boards)) == [2, 2, 3, 3, 4] * 3
